//! Files of any format. Several are read as one list of cases.

use serde_json::json;
use snakepath::Limits;
use snakepath::format::front_end::Block;
use snakepath::format::{Case, Format, InputError, NoMaps, Reader, Report};
use wasm_bindgen::prelude::*;

use crate::planner;

/// More errors are only counted.
const MOST_ERRORS: usize = 100;
/// The page lists this many cases round the one in hand.
const MOST_LISTED: usize = 500;

/// Texts, and their names for messages; pasted text has an empty name.
#[wasm_bindgen]
pub struct Files(Vec<(String, String)>);

/// A case that is cut out of its file, but not yet read.
struct Entry<'a> {
    file: &'a str,
    found: Result<(&'a Block, usize), &'a InputError>,
}

impl Entry<'_> {
    fn read(&self) -> Result<Case, Box<InputError>> {
        let mut case = Case::default();
        let found = self.found.map_err(|error| Box::new(error.clone()));
        found.and_then(|(block, index)| block.parse(index, &NoMaps, &mut case)).map(|()| case).map_err(|mut error| {
            error.file = Some(self.file.to_owned()).filter(|name| !name.is_empty());
            error
        })
    }
}

impl Files {
    fn for_each(&self, mut visit: impl FnMut(usize, Entry<'_>)) -> usize {
        let mut count = 0;
        for (file, text) in &self.0 {
            let mut reader = Reader::new(text.trim_start_matches('\u{feff}').as_bytes(), None);
            while let Some(block) = reader.next_block(MOST_LISTED).transpose() {
                for index in 0..block.as_ref().map_or(1, Block::len) {
                    visit(
                        count,
                        Entry { file, found: block.as_ref().map(|block| (block, index)).map_err(|error| &**error) },
                    );
                    count += 1;
                }
            }
        }
        count
    }
}

#[wasm_bindgen]
impl Files {
    #[wasm_bindgen(constructor)]
    pub fn new(names: Vec<String>, texts: Vec<String>) -> Self {
        Self(names.into_iter().zip(texts).collect())
    }

    /// The number of cases and of bad ones, the first errors, and the first good case.
    pub fn survey(&self) -> String {
        let (mut errors, mut bad, mut first) = (Vec::new(), 0, None);
        let count = self.for_each(|index, entry| match entry.read() {
            Ok(_) => first = first.or(Some(index)),
            Err(error) => {
                errors.extend((bad < MOST_ERRORS).then(|| error.with_excerpt()));
                bad += 1;
            }
        });
        json!({"count": count, "bad": bad, "errors": errors, "first": first}).to_string()
    }

    /// One case as JSON, or its error, and the names of those round it.
    pub fn pick(&self, wanted: usize) -> String {
        let (from, mut names, mut picked) =
            (wanted.saturating_sub(MOST_LISTED / 2), Vec::new(), json!({"error": "there is no such case"}));
        self.for_each(|index, entry| {
            let Some(read) = (from..from + MOST_LISTED).contains(&index).then(|| entry.read()) else { return };
            let name = read.as_ref().ok().and_then(Case::name).unwrap_or_else(|| format!("case {}", index + 1));
            names.push(if read.is_ok() { name } else { name + " (invalid)" });
            if index == wanted {
                let written = read.map_err(|error| error.with_excerpt()).and_then(|case| {
                    let json = Format::Json.write(&case).map_err(|error| error.to_string())?;
                    Ok(json!({"json": json, "unmodelled": case.unmodelled}))
                });
                picked = written.unwrap_or_else(|error| json!({"error": error}));
            }
        });
        (picked["from"], picked["names"]) = (from.into(), names.into());
        picked.to_string()
    }

    /// What `snakepath solve --output json` prints for them.
    #[wasm_bindgen(js_name = solveAll)]
    pub fn solve_all(&self) -> String {
        let (mut planner, mut results) = (planner(Limits::DEFAULT_TIME.as_secs_f64()), String::new());
        self.for_each(|_, entry| {
            let line = match &entry.read() {
                Ok(case) => serde_json::to_string(&Report::new(case, planner.solve(&case.puzzle))),
                Err(error) => serde_json::to_string(error),
            };
            results.extend([&line.expect("results have string keys"), "\n"]);
        });
        results
    }
}

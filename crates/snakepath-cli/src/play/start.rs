//! The file that a game starts from.

use std::io::Read;

use snakepath::format::{MAX_CASE_BYTES, Reader, read_map};
use snakepath::{Grid, Puzzle};

use crate::input::{MapCache, MapsIn, Source};

pub enum Start {
    Position(Puzzle),
    /// The map and its rules. The snake and the goal are there only because a puzzle needs them.
    Map(Puzzle),
}

impl Start {
    pub fn read(source: &Source) -> Result<Self, String> {
        let (name, mut bytes) = (source.name(), Vec::new());
        let read = source
            .open("a position or a map")
            .and_then(|text| text.take(MAX_CASE_BYTES as u64 + 1).read_to_end(&mut bytes));
        read.map_err(|error| format!("cannot read {name}: {error}"))?;
        if bytes.len() > MAX_CASE_BYTES {
            return Err(format!("{name} has more than {} MB, which is over the limit", MAX_CASE_BYTES >> 20));
        }
        let text = String::from_utf8_lossy(&bytes);
        let words: Vec<_> = text.split_whitespace().collect();
        let is_header = |word: &&str| ["type", "height", "width"].iter().any(|name| word.eq_ignore_ascii_case(name));
        let grid = if words.first().is_some_and(is_header) {
            read_map(&text).map_err(|error| format!("{name}:{}: {}", error.line, error.cause))?
        } else if !words.is_empty() && words.iter().all(|word| word.chars().all(|mark| ".#".contains(mark))) {
            let rows: Vec<String> = text.lines().map(|line| line.split_whitespace().collect()).collect();
            Grid::from_rows(rows.iter().filter(|row| !row.is_empty()).collect::<Vec<_>>())
                .map_err(|error| format!("{name}: {error}"))?
        } else {
            return position(source, &bytes).map(Self::Position);
        };
        let cells = grid.cells().filter(|&cell| grid.is_open(cell)).count();
        if cells > Puzzle::MAX_LENGTH {
            return Err(format!(
                "no snake can fill the {cells} cells of {name}: the limit is {} segments",
                Puzzle::MAX_LENGTH
            ));
        }
        let open = grid.cells().find(|&cell| grid.is_open(cell)).ok_or_else(|| format!("{name} has no open cell"))?;
        Puzzle::new(grid, [open], open).map(Self::Map).map_err(|error| format!("{name}: {error}"))
    }
}

fn position(source: &Source, text: &[u8]) -> Result<Puzzle, String> {
    let (mut reader, maps) = (Reader::new(text, None), MapCache::default());
    let mut cases = std::iter::from_fn(|| reader.next_cases(&MapsIn(source.folder(), &maps))).flatten();
    let is_ordered = |puzzle: &Puzzle| puzzle.tour_food().windows(2).any(|pair| pair[0].rank != pair[1].rank);
    match (cases.next(), cases.next()) {
        (Some(Err(mut error)), _) => {
            error.file = Some(source.name());
            Err(error.to_string())
        }
        (Some(Ok(case)), None) if case.puzzle.pose().is_some() || is_ordered(&case.puzzle) => {
            Err("this is a tour with ranks or a pose, not a game; `show --play` plays its route".into())
        }
        (Some(Ok(case)), None) => Ok(case.puzzle),
        _ => Err(format!("{} must hold one position", source.name())),
    }
}

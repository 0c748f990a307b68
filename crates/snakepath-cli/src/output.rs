//! Files that an option names for writing. None of them may destroy anything of the user's.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use same_file::Handle;
use snakepath::format::{Format, NoMaps, Reader};

use crate::input;

/// An SVG names its root element within this many bytes.
const SVG_START: u64 = 4096;

/// What is to be written.
#[derive(Clone, Copy)]
pub enum Kind {
    Svg,
    Cases(Format),
}

pub struct Target<'a> {
    option: &'static str,
    path: &'a Path,
    kind: Kind,
}

impl<'a> Target<'a> {
    /// Refuses a file that is one of `inputs`, or is standard input, or that holds something of another kind.
    pub fn new(option: &'static str, path: &'a Path, kind: Kind, inputs: &[PathBuf]) -> Result<Self, String> {
        let target = Self { option, path, kind };
        if let Some(own) = target.existing().and_then(|file| Handle::from_file(file).ok()) {
            let files = inputs.iter().filter(|input| input.is_file()).map(Handle::from_path);
            if files.chain([Handle::stdin()]).any(|input| input.is_ok_and(|input| input == own)) {
                return Err(format!("{option} names {}, an input, which it would overwrite", path.display()));
            }
        }
        target.check_kind().map(|()| target)
    }

    /// Writes the file, or standard output for `-`.
    pub fn write(&self, text: &str) -> Result<(), String> {
        if self.path == Path::new("-") {
            crate::sink::print(text.as_bytes());
            return Ok(());
        }
        self.check_kind()?;
        std::fs::write(self.path, text).map_err(|error| format!("cannot write {}: {error}", self.path.display()))
    }

    /// The file, if it is a plain one with something in it.
    fn existing(&self) -> Option<File> {
        let has_content =
            self.path != Path::new("-") && self.path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
        has_content.then(|| File::open(self.path).ok())?
    }

    fn check_kind(&self) -> Result<(), String> {
        let Some(file) = self.existing().map(input::decode) else { return Ok(()) };
        let (is_same_kind, what) = match self.kind {
            Kind::Svg => {
                let mut start = Vec::new();
                let _ = file.take(SVG_START).read_to_end(&mut start);
                let start = String::from_utf8_lossy(&start);
                let is_svg = ["<svg", "<?xml"].iter().any(|first| start.trim_start().starts_with(first))
                    && start.contains("<svg");
                (is_svg, "no SVG".into())
            }
            Kind::Cases(format) => {
                let cases = Reader::new(file, Some(format)).next_cases(&NoMaps);
                (cases.is_some_and(|cases| cases.iter().all(Result::is_ok)), format!("no {} file", format.name()))
            }
        };
        if is_same_kind {
            return Ok(());
        }
        Err(format!(
            "{} names {}, which is {what}, so it is left alone; name another file, or delete that one",
            self.option,
            self.path.display()
        ))
    }
}

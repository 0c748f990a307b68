#![allow(dead_code, reason = "each test file uses some of these")]

use std::io::{Seek, Write};
use std::process::{Child, Command, Stdio};

pub const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/examples");

#[derive(Debug, PartialEq, Eq)]
pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

pub fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_snakepath"));
    command.args(arguments).current_dir(EXAMPLES).env_remove("CLICOLOR_FORCE");
    command
}

pub fn spawn(arguments: &[&str]) -> Child {
    command(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

pub fn run_with(arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input.as_ref()).and_then(|()| file.rewind()).unwrap();
    let output = command(arguments).stdin(file).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

/// Runs a command line whose words have no blanks in them.
pub fn run(line: &str, input: impl AsRef<[u8]>) -> Run {
    run_with(&line.split(' ').collect::<Vec<_>>(), input)
}

pub fn example(name: &str) -> String {
    std::fs::read_to_string(format!("{EXAMPLES}/{name}")).unwrap()
}

pub const CONTEST_OUTPUT: &str = "Case 1: 7\nCase 2: -1\nCase 3: 12\n";
pub const SMALL: &str = r#"{"id": "a", "map": ["....", ".#..", "...."], "snake": [[2,1],[2,2],[2,3]], "goal": [0,3]}"#;

/// A folder for the files of one test.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().into()
    }

    pub fn write(&self, name: &str, text: &str) -> String {
        std::fs::write(self.path(name), text).unwrap();
        self.path(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }
}

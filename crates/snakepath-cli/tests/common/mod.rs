#![allow(dead_code, reason = "each test file uses some of these")]

use std::io::{Seek, Write};
use std::process::{Child, Command, Stdio};

pub const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples");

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

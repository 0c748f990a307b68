//! `stress` against small shell programs with one fault each. Most wrap our own `solve`, which is given as `$0`.
#![cfg(unix)]

mod common;

use common::{Folder, Run, run, run_with, spawn};

fn stress(format: &str, seconds: &str, script: &str) -> Run {
    let options = ["stress", "--format", format, "--seconds", seconds, "--case-time", "1"];
    run_with(&[&options[..], &["--", "sh", "-c", script, env!("CARGO_BIN_EXE_snakepath")]].concat(), "")
}

fn assert_finds(kind: &str, script: &str) -> String {
    let found = stress("poj", "60", script);
    assert!(found.code == 1 && found.out.starts_with(kind), "{found:?}");
    found.out
}

#[test]
fn a_right_program_passes() {
    for format in ["poj", "cdoj", "codeforces"] {
        let found =
            stress(format, "0.3", &format!("\"$0\" solve --format {format} | sed 's/$/ /'; echo; echo noise >&2"));
        assert!(found.code == 0 && found.out.starts_with("no fault found in "), "{found:?}");
    }
}

#[test]
fn a_wrong_answer_is_shrunk_until_no_cut_still_fails() {
    let report = assert_finds("wrong answer", "\"$0\" solve | sed 's/: [1-9][0-9]$/: -1/'");
    let input = report.split_once("Input:\n").unwrap().1.split_once("\nExpected:").unwrap().0;
    let is_long = |puzzle: &snakepath::Puzzle| snakepath::solve(puzzle).lower_bound() >= Some(10);
    let puzzle = snakepath::format::Case::restore(input).unwrap().puzzle;
    assert!(is_long(&puzzle) && run("solve", input).out.lines().count() == 1);
    assert!(snakepath::generate::smaller(&puzzle).all(|smaller| smaller.snake().len() < 2 || !is_long(&smaller)));
}

#[test]
fn the_other_faults_are_told_apart() {
    assert!(
        assert_finds("wrong output format", "\"$0\" solve | sed 's/Case /Case #/'")
            .contains("the judge expects \"Case 1: \"")
    );
    assert!(assert_finds("wrong output format", "true").contains("there is no line for case 1"));
    assert!(assert_finds("wrong output format", "yes").contains("far more than the answers"));
    assert!(assert_finds("crash", "echo oops >&2; kill -ABRT $$").contains("oops"));
}

#[test]
fn a_fault_that_needs_an_earlier_case_keeps_it() {
    let report = assert_finds("wrong answer", "\"$0\" solve | sed '2,$s/: -1/: 0/'");
    assert!(
        report.contains("only after an earlier case") && report.contains("Case 2: -1") && !report.contains("Case 3")
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_hang_is_reported_and_no_process_is_left() {
    let folder = tempfile::tempdir().unwrap();
    let pids = folder.path().join("pids");
    assert_finds("hang", &format!("setsid sleep 90 & echo $! $$ >> '{}'; exec sleep 90", pids.display()));
    let pids = std::fs::read_to_string(pids).unwrap();
    assert!(!pids.is_empty() && pids.split_whitespace().all(|pid| !std::path::Path::new("/proc").join(pid).exists()));
}

#[test]
fn the_command_does_not_go_through_a_shell() {
    let found = run_with(&["stress", "--format", "poj", "--", "echo $0; true"], "");
    assert!(found.code == 2 && found.err.contains("cannot run echo $0; true"));
}

const OURS: &str = env!("CARGO_BIN_EXE_snakepath");
const ALWAYS_WRONG: &str = "\"$0\" solve | sed 's/: [0-9]*$/: 999/'";

#[test]
fn a_process_that_it_did_not_start_is_left_alone() {
    let folder = Folder::new();
    let line = format!("exec \"$0\" stress --format poj -- true > >(sleep 0.3; cat > '{}')", folder.path("log"));
    // This waits for all that holds standard error open, the logger too.
    let output = std::process::Command::new("bash").args(["-c", &line, OURS]).output().unwrap();
    assert!(output.status.code() == Some(1) && folder.read("log").starts_with("wrong output format"));
}

#[test]
fn a_finding_is_saved_and_counts_when_nothing_reads_the_report() {
    let folder = Folder::new();
    let mut child =
        spawn(&["stress", "--format", "poj", "--save", &folder.path("a.in"), "--", "sh", "-c", ALWAYS_WRONG, OURS]);
    drop(child.stdout.take());
    assert_eq!(child.wait().unwrap().code(), Some(1));
    assert!(folder.read("a.in").ends_with("0 0 0\n"));
    let source = folder.write("solution.cpp", "int main() {}");
    assert_eq!(run_with(&["stress", "--format", "poj", "--save", &source, "--", "true"], "").code, 2);
    assert_eq!(folder.read("solution.cpp"), "int main() {}");
}

#[test]
fn a_corner_case_is_labelled_and_hides_no_ordinary_fault() {
    // Only a snake on the exit is there in no moves.
    let corner = "\"$0\" solve | sed 's/: 0$/: 1/'";
    let found = stress("poj", "1", corner);
    assert!(found.code == 1 && found.out.contains("This is a corner case"), "{found:?}");
    let skipping = ["stress", "--format", "poj", "--seconds", "0.3", "--skip-corners", "--", "sh", "-c", corner, OURS];
    assert_eq!(run_with(&skipping, "").code, 0);
    let report = assert_finds("wrong answer", &format!("{corner} | sed 's/: 2[0-9]$/: -1/'"));
    assert!(!report.contains("This is a corner case") && report.contains("Got:\nCase 1: -1"), "{report}");
}

#[test]
fn a_counter_that_overflows_gives_a_report_of_one_screen() {
    let folder = Folder::new();
    let script = "\"$0\" solve | awk '{ print $1, NR % 256 \":\", $3 }'";
    let found =
        run_with(&["stress", "--format", "poj", "--save", &folder.path("a.in"), "--", "sh", "-c", script, OURS], "");
    assert!(found.out.lines().count() < 50 && found.out.contains("Got:\nCase 0: "), "{found:?}");
    assert_eq!(run("solve", folder.read("a.in")).out.lines().count(), 256);
}

#[test]
fn a_failure_on_the_first_case_gets_a_hint() {
    assert!(assert_finds("wrong output format", "true").contains("freopen"));
    assert!(run("stress --format poj -- one-visit.py", "").err.contains("is run as ./one-visit.py"));
}

#[test]
fn a_hangup_that_is_to_be_ignored_does_not_end_it() {
    let program = "kill -HUP $PPID; \"$0\" solve";
    let script = format!("trap '' HUP; exec \"$0\" stress --format poj --seconds 0 -- sh -c '{program}' \"$0\"");
    let ended = std::process::Command::new("sh").args(["-c", &script, env!("CARGO_BIN_EXE_snakepath")]).output();
    assert!(ended.unwrap().stdout.starts_with(b"no fault found"));
}

#[test]
fn shrinking_ends_soon_after_the_time_is_up() {
    // The one run that fits into the time fails, and each further one would take nearly as long as shrinking may.
    let arguments = ["stress", "--format", "poj", "--seconds", "0", "--case-time", "9", "--", "sh", "-c", "sleep 2.1"];
    let found = run_with(&arguments, "");
    assert!(found.code == 1 && found.out.contains("Time ran out while it was being shrunk"), "{found:?}");
}

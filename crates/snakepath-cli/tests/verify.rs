//! `verify` passes only what it has checked.

mod common;

use common::{CONTEST_OUTPUT, Folder, Run, SMALL, run, run_with, spawn};
use serde_json::{Value, json};

fn verify(puzzles: &str, options: &[&str], results: &str) -> Run {
    let folder = Folder::new();
    run_with(&[&["verify", &folder.write("puzzles", puzzles), "-"], options].concat(), results)
}

fn grades(puzzles: &str, results: &str) -> Vec<Value> {
    verify(puzzles, &["--json"], results).out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_judges_lines_are_checked_with_their_labels() {
    let json = run("solve contest.in --output json", "").out;
    for right in [CONTEST_OUTPUT, &json, &CONTEST_OUTPUT.replace('\n', " \r\n\r\n")] {
        assert_eq!(run("verify contest.in -", right).out, "3 cases, all right\n");
    }
    for (wrong, expected) in [
        ("Case 1: 9\nCase 2: -1\nCase 3: 12", "case 1: 9 moves is longer than needed"),
        ("Case #1: 7\nCase 2: -1\nCase 3: 12", "case 1: the line starts with \"Case #1: \""),
        ("U\nCase 2: -1\nCase 3: 12", "case 1: move 1 (U) hits the wall at [0, 2]"),
        ("Case 1: 7\nCase 3: 12", "case 2: there is no result for it"),
        (&format!("{CONTEST_OUTPUT}Case 4: 1"), "there are more results than puzzles"),
    ] {
        let found = run("verify contest.in -", wrong);
        assert!(found.code == 1 && found.out.starts_with(expected), "{found:?}");
    }
    assert_eq!(run("verify contest.in -", "Case 1: seven").code, 2);
}

#[test]
fn a_line_is_read_whole_or_not_at_all() {
    for (answer, verdict, code) in [
        ("LUURRR", "right", 0),
        ("L U U R R R", "right", 0),
        ("l, u, u, r, r, r", "right", 0),
        ("left up Up RIGHT right right", "right", 0),
        ("←↑↑→→→", "right", 0),
        (r#"["L", "U", "up", "R", "R", "R"]"#, "right", 0),
        (r#"{"id": "a", "route": ["left", "up", "up", "right", "right", "right"]}"#, "right", 0),
        ("6", "right", 0),
        ("LUURRDRU", "longer", 1),
        ("R R LUURRR", "illegal", 1),
        ("LUURR", "unfinished", 1),
        ("unreachable", "wrong", 1),
        ("I give up at step 6", "unreadable", 2),
        ("The answer is LUURRR", "unreadable", 2),
        (r#"{"status": "stopped", "lower_bound": 4}"#, "unanswered", 3),
        (r#"{"status": "stopped", "lower_bound": 4, "moves": 2}"#, "wrong", 1),
        (r#"{"status": "shortest", "moves": 6, "route": "LUURRR", "lower_bound": 99}"#, "wrong", 1),
        (r#"{"status": "shortest", "moves": 6, "route": "LUURRR", "count": 5}"#, "wrong", 1),
        (r#"{"status": "shortest", "moves": 6, "reason": "walls"}"#, "wrong", 1),
    ] {
        assert_eq!(
            (&grades(SMALL, answer)[0]["verdict"], verify(SMALL, &[], answer).code),
            (&json!(verdict), code),
            "{answer}"
        );
    }
    let expected = json!({"id": "a", "verdict": "longer", "moves": 8, "optimum": 6, "legal_moves": 8, "eaten": 0, "message": "8 moves is longer than needed: LUURRR takes 6"});
    assert_eq!(grades(SMALL, "LUURRDRU"), [expected]);
}

#[test]
fn a_reason_must_be_the_true_one() {
    for (reason, code) in [("sealed_in", 0), ("walls", 1), ("bad_luck", 1)] {
        assert_eq!(
            run("verify sealed.txt -", json!({"status": "unreachable", "reason": reason}).to_string()).code,
            code
        );
    }
}

#[test]
fn a_grader_can_demand_routes() {
    assert_eq!(
        verify(SMALL, &["--routes"], "6").out,
        "case 1 (a): it gives a number, but no route\n1 case, 1 unanswered\n"
    );
    assert_eq!(verify(SMALL, &["--routes"], "LUURRR").code, 0);
}

#[test]
fn results_are_matched_by_id_in_any_order() {
    let puzzles = ["a", "b", "c"].map(|id| SMALL.replace("\"a\"", &format!("{id:?}"))).join("\n");
    let results = [("c", "LUURRR"), ("x", "L"), ("a", "L"), ("c", "L")]
        .map(|(id, route)| json!({"id": id, "route": route}).to_string());
    let verdicts: Vec<_> = grades(&puzzles, &results.join("\n")).iter().map(|grade| grade["verdict"].clone()).collect();
    assert_eq!(verdicts, ["unfinished", "unanswered", "right"]);
    let out = verify(&puzzles, &[], &results.join("\n")).out;
    assert!(
        out.contains("no puzzle has the id \"x\" (<stdin>:2)\na second result has the id \"c\" (<stdin>:4)"),
        "{out}"
    );
    assert!(out.ends_with("3 cases, 1 right, 1 unfinished, 1 unanswered, 2 results left over\n"), "{out}");
}

#[test]
fn one_missing_answer_is_one_finding() {
    let puzzles = run("generate --count 200 --size 9 --length 4 --walls 0", "").out;
    let solved = run("solve", &puzzles).out;
    let mut routes: Vec<_> = solved
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap()["route"].as_str().unwrap_or("-1").to_owned())
        .collect();
    routes[57].clear();
    let blank = verify(&puzzles, &[], &routes.join("\n"));
    assert!(
        blank.code == 1 && blank.out.starts_with("case 58 ") && blank.out.ends_with("199 right, 1 unanswered\n"),
        "{blank:?}"
    );
    routes.remove(57);
    let missing = verify(&puzzles, &[], &routes.join("\n")).out;
    assert!(
        missing.contains("the results slip at case 58") && missing.ends_with("199 right, 1 unanswered\n"),
        "{missing}"
    );
}

#[test]
fn a_route_of_millions_of_moves_is_replayed() {
    let puzzle = "closed: 0 2 3000000\n>H@\n..#";
    assert_eq!(verify(puzzle, &[], &run("solve", puzzle).out).out, "1 case, all right\n");
    let too_long = verify(SMALL, &["--memory-limit", "1"], &"LUURRDDL".repeat(500_000));
    assert!(too_long.code == 1 && too_long.out.contains("which is no goal"), "{too_long:?}");
}

#[test]
fn a_finding_counts_when_nothing_reads_the_output() {
    let folder = Folder::new();
    let puzzles = folder.write("puzzles", &format!("{SMALL}\n").repeat(3000));
    let results = folder.write("results", &format!("{}L\n", "6\n".repeat(2999)));
    let mut child = spawn(&["verify", "--json", &puzzles, &results]);
    drop(child.stdout.take());
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn nothing_to_check_is_no_pass() {
    assert_eq!(verify("", &[], "").code, 2);
    assert_eq!(verify(SMALL, &[], "").code, 1);
}

#[test]
fn generated_contest_files_keep_the_judges_limits() {
    for format in ["poj", "cdoj"] {
        let file = run(&format!("generate --format {format} --count 500"), "").out;
        assert_eq!(run("verify --judge-limits -", file).out, "500 cases, all within the judge's limits\n");
    }
    let large = run("generate --format poj --rows 21", "");
    assert!(large.err.contains("past the limits of the poj judge") && run("generate --format poj", "").err.is_empty());
    let found = run("verify --judge-limits -", large.out);
    assert_eq!((found.code, found.out.lines().next()), (1, Some("case 1: the judge allows 1 to 20 rows, not 21")));
}

#[test]
fn every_field_that_is_read_is_checked() {
    let open = r#"{"map": ["...", "...", "..."], "snake": [[0, 0]], "goal": [2, 2], "safe": true}"#;
    let cut_off = r#"{"map": [".#."], "snake": [[0, 0]], "food": [[0, 2]]}"#;
    let behind = r#"{"map": [".....", "....."], "snake": [[0, 3], [0, 2], [0, 1]], "food": [[0, 0]]}"#;
    let whole = r#""status": "shortest", "moves": 4, "route": "RRDD", "lower_bound": 4"#;
    for (puzzle, fields, verdict) in [
        (open, r#""route": "RRDD", "count": 6"#, "right"),
        (open, r#""route": "RRDD", "count": 1"#, "wrong"),
        (open, r#""route": "RRDD", "count": 5"#, "wrong"),
        (open, r#""route": "RRDD", "count": 7"#, "wrong"),
        (open, r#""route": "RRDD", "count": 2, "count_up_to": 2"#, "right"),
        (open, r#""route": "RRDD", "count": 6, "count_up_to": 2"#, "wrong"),
        (open, &format!(r#"{whole}, "count": 2"#), "right"),
        (open, &format!(r#"{whole}, "count": 1"#), "wrong"),
        (open, &format!(r#"{whole}, "count": 2, "count_up_to": 9"#), "wrong"),
        (open, r#""route": "RRDD", "count_at_least": 3, "limit": "time""#, "right"),
        (open, r#""route": "RRDD", "count_at_least": 7"#, "wrong"),
        (open, r#""route": "RRDD", "limit": "time""#, "wrong"),
        (open, r#""moves": 9, "route": 4"#, "wrong"),
        (open, r#""status": "shortest", "moves": 4, "route": "stopped""#, "wrong"),
        (open, r#""route": "RRDD", "escape": {"lead": "RRRRR", "loop": ""}"#, "wrong"),
        (open, r#""moves": 4, "escape": {"lead": "", "loop": "RR"}"#, "wrong"),
        (open, r#""moves": 4, "move": "D""#, "right"),
        (open, r#""moves": 4, "move": "U""#, "wrong"),
        (SMALL, r#""moves": 6, "move": "R""#, "wrong"),
        (open, r#""route": "RRDD", "move": "RU""#, "unreadable"),
        (open, r#""moves": 4, "body_cost": 0"#, "right"),
        (open, r#""moves": 4, "body_cost": -1"#, "wrong"),
        (open, r#""moves": 4, "food": [2, 2]"#, "wrong"),
        (open, r#""moves": 4, "head_to_head": "win""#, "wrong"),
        (cut_off, r#""status": "unreachable", "reason": "food_cut_off", "food": [0, 2]"#, "right"),
        (cut_off, r#""status": "unreachable", "reason": "no_tour""#, "wrong"),
        (cut_off, r#""status": "unreachable", "move": "R""#, "wrong"),
        (behind, r#""moves": 5, "body_cost": 2"#, "right"),
        (behind, r#""moves": 5, "body_cost": 0"#, "wrong"),
        (cut_off, r#""status": "unreachable", "body_cost": 0"#, "wrong"),
    ] {
        assert_eq!(grades(puzzle, &format!("{{{fields}}}"))[0]["verdict"], verdict, "{fields}");
    }
    for most in ["1", "2", "6", "9"] {
        assert_eq!(grades(open, &run(&format!("solve --count {most}"), open).out)[0]["verdict"], "right");
    }
}

#[test]
fn an_id_that_two_puzzles_have_is_named_and_convicts_no_answer() {
    let puzzles = format!("{SMALL}\n{}", SMALL.replace("[0,3]", "[2,0]"));
    let [first, second] = ["LUURRR", "L"].map(|route| json!({"id": "a", "route": route}));
    let (in_place, swapped) = (
        verify(&puzzles, &[], &format!("{first}\n{second}")),
        verify(&puzzles, &["--json"], &format!("{second}\n{first}")),
    );
    assert_eq!((in_place.code, swapped.code, swapped.out.matches("several puzzles have this id").count()), (0, 2, 2));
    assert!([in_place, swapped].iter().all(|run| run.err.contains("ids repeat, such as \"a\"")));
}

#[test]
fn orders_with_other_options_give_other_ids() {
    let id =
        |options| serde_json::from_str::<Value>(&run(&format!("generate {options}"), "").out).unwrap()["id"].clone();
    let ids = ["--size 5", "--size 7", "--size 7 --food 1", "--size 7 --seed 1"].map(|options| id(options).to_string());
    assert_eq!((std::collections::HashSet::from(ids).len(), id("--size 5 --count 1")), (4, id("--size 5")));
}

#[test]
fn the_copy_of_piped_puzzles_is_no_file_that_could_be_left_behind() {
    use std::io::Write;
    let (folder, temporary) = (Folder::new(), Folder::new());
    let mut command = common::command(&["verify", "-", &folder.write("results", "6")]);
    let mut child = command.env("TMPDIR", temporary.path("")).stdin(std::process::Stdio::piped()).spawn().unwrap();
    // More than a pipe holds, so the copy has begun by the time that this returns.
    child.stdin.as_mut().unwrap().write_all(&vec![b' '; 1 << 20]).unwrap();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!(std::fs::read_dir(temporary.path("")).unwrap().count(), 0);
}

#[test]
fn a_verdict_has_the_puzzles_meta_and_says_how_far_the_answer_got() {
    let level = r#"{"map": ["....#"], "snake": [[0, 0]], "food": [[0, 1], [0, 3]], "meta": {"tier":
        "easy"}}"#;
    for (answer, verdict, legal_moves, eaten) in [
        ("RRR", "right", 3, 2),
        ("RR", "unfinished", 2, 1),
        ("RLRR", "illegal", 1, 1),
        ("U", "illegal", 0, 0),
        ("RRRRR", "illegal", 3, 2),
        ("(0,1) (0,3)", "illegal", 1, 1),
        ("no idea", "unreadable", 0, 0),
        ("", "unanswered", 0, 0),
    ] {
        let grade = &grades(level, answer)[0];
        let found = json!([grade["verdict"], grade["legal_moves"], grade["eaten"], grade["meta"]]);
        assert_eq!(found, json!([verdict, legal_moves, eaten, {"tier": "easy"}]), "{answer}");
    }
}

#[test]
fn several_answers_to_a_puzzle_are_graded_when_asked_for() {
    let puzzles = ["a", "b", "c"].map(|id| SMALL.replace("\"a\"", &format!("{id:?}"))).join("\n");
    let results = [("c", "LUURRR", "x"), ("a", "L", "x"), ("c", "U", "y"), ("a", "LUURRR", "y")]
        .map(|(id, route, model)| format!("{:#}", json!({"id": id, "route": route, "model": [model]})))
        .join("\n");
    let found = verify(&puzzles, &["--json", "--several"], &results);
    let brief = |line| {
        let grade: Value = serde_json::from_str(line).unwrap();
        json!([grade["id"], grade["answer"], grade["verdict"], grade["extra"]])
    };
    let expected = json!([
        ["a", 1, "unfinished", {"model": ["x"]}],
        ["a", 2, "right", {"model": ["y"]}],
        ["b", null, "unanswered", null],
        ["c", 1, "right", {"model": ["x"]}],
        ["c", 2, "illegal", {"model": ["y"]}],
    ]);
    assert_eq!(found.out.lines().map(brief).collect::<Value>(), expected);
    assert_eq!(found.err, "snakepath: 3 cases, 5 verdicts, 2 right, 1 illegal, 1 unfinished, 1 unanswered\n");
    assert!(verify(&puzzles, &["--several"], &results).out.contains("case 3 (c), answer 2: move 1 (U) hits"));
    assert!(verify(&puzzles, &[], &results).out.contains("use `verify --several`"));
    assert_eq!(run("verify --several contest.in -", CONTEST_OUTPUT.repeat(2)).out, "3 cases, 6 verdicts, all right\n");
}

#[test]
fn one_of_a_thing_is_not_in_the_plural() {
    let found = verify(SMALL, &[], "6\n6").out;
    assert!(
        found.starts_with("there are 2 results for 1 puzzle\n") && found.ends_with("1 result left over\n"),
        "{found}"
    );
    assert!(verify(&format!("{SMALL}\n{SMALL}"), &[], "6").out.starts_with("there is 1 result for 2 puzzles\n"));
}

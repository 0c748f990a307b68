//! An answer is read in the wrappers that models put round it, and never searched for.

mod common;

use std::collections::HashSet;

use common::{Folder, SMALL, run, run_with};
use serde_json::{Value, json};
use snakepath::Planner;
use snakepath::format::Case;
use snakepath::grade::{Demand, Key, Results};

/// Each says LUURRR.
const RIGHT: &[&str] = &[
    "LUURRR.",
    "\"LUURRR\"",
    "'LUURRR'",
    "“LUURRR”",
    "\"LUURRR\".",
    "**LUURRR**",
    "*LUURRR*",
    "__LUURRR__",
    "**L**, **U**, **U**, **R**, **R**, **R**",
    "`LUURRR`",
    "`L` `U` `U` `R` `R` `R`",
    "```LUURRR```",
    "```\nLUURRR\n```",
    "```text\r\nL U U\r\n\r\nR R R\r\n```",
    "```LUU\nRRR\n```",
    "```json\n[\"L\", \"U\", \"U\", \"R\", \"R\", \"R\"]\n```",
    "```json\n{\n  \"route\": \"LUURRR\"\n}\n```",
    "\\boxed{LUURRR}",
    "$\\boxed{\\text{LUURRR}}$",
    "\\[ \\boxed{L \\to U \\to U \\to R \\to R \\to R} \\]",
    "<answer>LUURRR</answer>",
    "<ANSWER>\nLUURRR\n</ANSWER>",
    "<answer>{\"route\": \"LUURRR\"}</answer>",
    "Answer: LUURRR",
    "answer:LUURRR",
    "Final Answer: **LUURRR**.",
    "**Answer:** `LUURRR`",
    "**Answer**: left, up, up, right, right, right.",
    "**Answer: LUURRR**",
    "## Answer:\n\nLUURRR",
    "Answer:\n```\nLUURRR\n```",
    "Route: (L, U, U, R, R, R)",
    "L-U-U-R-R-R",
    "left - up - up - right - right - right",
    "L -> U -> U -> R -> R -> R",
    "L→U→U→R→R→R",
    "[Left => Up => Up => Right => Right => Right]",
    "L; U; U; R; R; R",
    "(2,1) (2,0) (1,0) (0,0) (0,1) (0,2) (0,3)",
    "(2, 0) -> (1, 0) -> (0, 0) -> (0, 1) -> (0, 2) -> (0, 3).",
    "Path: [(2, 1), (2, 0), (1, 0), (0, 0), (0, 1), (0, 2), (0, 3)]",
    "[[2,1],[2,0],[1,0],[0,0],[0,1],[0,2],[0,3]]",
    "1. L 2. U 3. U 4. R 5. R 6. R",
    "1) left, 2) up, 3) up, 4) right, 5) right, 6) right.",
    "1. Left\n2. Up\n3. Up\n4. Right\n5. Right\n6. Right",
    "Answer:\nStep 1: **←**\nStep 2: **↑**\nStep 3: **↑**\nStep 4: **→**\nStep 5: **→**\nStep 6: **→**",
];

const UNREADABLE: &[&str] = &[
    "The answer is LUURRR",
    "The answer is **LUURRR**.",
    "I think so. Answer: LUURRR",
    "Answer: LUURRR is the shortest",
    "First <answer>LUURRR</answer>",
    "<answer>LUURRR</answer> or <answer>LUURRR</answer>",
    "\\boxed{LUURRR} \\boxed{LUURRR}",
    "**LUURRR",
    "LUURRR...",
    "LUURRR?",
    "(2,1) (2,0) ... (0,3)",
    "(2,1) L (2,0)",
    "(2,1) -> (2,0) ->",
    "not LUURRR",
    "L -> U -> U -> R -> R -> R ->",
    "L → U U → R R R",
    "< -> ^ -> ^",
    "L-U-U;R;R;R",
    "1. L 2. U 4. U 5. R 6. R 7. R",
    "1. LUU 2. RRR",
    "1. L because of the wall",
    ".",
];

fn verdicts(puzzles: &str, results: &str) -> Vec<String> {
    let folder = Folder::new();
    let found = run_with(&["verify", "--json", &folder.write("puzzles", puzzles), "-"], results);
    let verdict = |line| serde_json::from_str::<Value>(line).unwrap()["verdict"].as_str().unwrap().to_owned();
    found.out.lines().map(verdict).collect()
}

fn as_field(answer: &str) -> String {
    json!({"id": "a", "route": answer}).to_string()
}

#[test]
fn each_spelling_is_read_alone_and_in_a_field() {
    for (answers, verdict) in [(RIGHT, "right"), (UNREADABLE, "unreadable")] {
        for answer in answers {
            assert_eq!(verdicts(SMALL, answer), [verdict], "{answer}");
            if !answer.contains("\"route\"") {
                assert_eq!(verdicts(SMALL, &as_field(answer)), [verdict], "{answer} in a field");
            }
        }
    }
    assert_eq!(verdicts(SMALL, &as_field("- left\n- up\n- up\n- right\n- right\n- right")), ["right"]);
}

#[test]
fn answers_of_many_lines_keep_their_places_in_a_file() {
    let answers: Vec<_> = RIGHT.iter().flat_map(|&answer| [answer, "L"]).collect();
    let found = verdicts(&format!("{SMALL}\n").repeat(answers.len()), &answers.join("\n"));
    assert_eq!(found, ["right", "unfinished"].repeat(RIGHT.len()));
    let blank_then_right = verdicts(&format!("{SMALL}\n{SMALL}"), "Answer:\nAnswer: LUURRR");
    assert_eq!(blank_then_right, ["unanswered", "right"]);
    let open_tag = verdicts(&format!("{SMALL}\n{SMALL}"), "<answer>LU\n<answer>LUURRR</answer>");
    assert_eq!(open_tag, ["unreadable", "right"]);
}

#[test]
fn a_fence_may_hold_many_objects() {
    let puzzles = format!("{}\n{SMALL}", SMALL.replace("\"a\"", "\"b\""));
    let results = format!("```jsonl\n{}\n{{\"id\": \"b\", \"route\": \"L\"}}\n```\n", as_field("LUURRR"));
    assert_eq!(verdicts(&puzzles, &results), ["unfinished", "right"]);
}

#[test]
fn numbers_and_words_have_wrappers_too_but_not_for_a_judge() {
    for (answer, verdict) in [("6.", "right"), ("\\boxed{6}", "right"), ("**Unreachable**.", "wrong")] {
        assert_eq!(verdicts(SMALL, answer), [verdict], "{answer}");
    }
    for wrapped in ["Case 1: 7.\nCase 2: -1\nCase 3: 12", "Case 1: 7\nCase 2: **-1**\nCase 3: 12"] {
        let found = run("verify contest.in -", wrapped);
        assert!(found.code == 1 && found.out.contains("the judge expects the number alone"), "{found:?}");
    }
}

#[test]
fn an_answers_own_fields_do_it_no_harm() {
    for own in [
        r#""model": "m", "reasoning": "go {left}\nthen \"up\"", "usage": {"moves": [1, null]}"#,
        r#""logprob": NaN, "cost": [-Infinity, Infinity], "why": "NaN \" NaN""#,
        r#""reasoning": "cut off in a pair \ud83d", "tokens": 1e999"#,
    ] {
        let puzzles = format!("{}\n{SMALL}", SMALL.replace("\"a\"", "\"b\""));
        let answer = format!(r#"{{{own}, "id": "a", "route": "LUURRR"}}"#);
        assert_eq!(verdicts(&puzzles, &answer), ["unanswered", "right"], "{own}");
    }
    assert_eq!(verdicts(SMALL, r#"{"moves": NaN}"#), ["unreadable"]);
}

#[test]
fn cells_are_in_the_puzzles_axes_and_must_be_neighbours() {
    let upward = r#"{"map": ["..", ".."], "snake": [[0, 0]], "goal": [1, 1], "axes": "x-y-up"}"#;
    let wrapped = r#"{"map": ["...", "...", "..."], "snake": [[0, 0]], "goal": [2, 0], "wrap": true}"#;
    for (puzzle, answer, expected) in [
        (upward, r#"{"route": [[0, 0], [0, 1], [1, 1]], "moves": 2, "move": "U"}"#, "all right"),
        (upward, r#"{"route": ["(1, 0)", "(1, 1)"], "moves": 3}"#, "it says 3 moves, but its route has 2"),
        (upward, "(0, 0) (0, -1)", "move 1 (D) leaves the board"),
        (upward, "(0, 1) (1, 0)", "move 2 jumps to [1, 0]"),
        (upward, r#"{"route": [[0, 1], "R"]}"#, "item 2 of the list is not one cell"),
        (wrapped, "(2, 0)", "all right"),
        (SMALL, "(2,1) (2,0) (2,0)", "move 2 jumps to [2, 0]"),
        (SMALL, "(1,1) (0,3)", "move 1 (U) hits the wall at [1, 1]"),
    ] {
        let folder = Folder::new();
        let found = run_with(&["verify", &folder.write("puzzles", puzzle), "-"], answer);
        assert!(found.out.contains(expected), "{answer}: {found:?}");
    }
}

#[test]
fn any_jumble_of_wrappers_is_graded_without_a_panic() {
    const PIECES: [&str; 24] = [
        "```",
        "json",
        "\n",
        "\r\n",
        " ",
        "<answer>",
        "</answer>",
        "Answer:",
        "**",
        "\\boxed{",
        "{",
        "}",
        "[",
        "]",
        "\"",
        "1. ",
        "2. ",
        "L",
        "→",
        "(2,0)",
        "-",
        ".",
        "NaN",
        "é",
    ];
    let (case, mut planner) = (SMALL.parse::<Case>().unwrap(), Planner::new());
    let mut verdicts = HashSet::new();
    for seed in 0..30_000u64 {
        let bytes = (seed + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15).to_be_bytes();
        let pieces = bytes[..1 + seed as usize % 8].iter().map(|&byte| PIECES[usize::from(byte) % PIECES.len()]);
        let results = Results::new(pieces.collect());
        for index in 0..results.len() {
            assert_eq!(results.key(index), Key::None);
            verdicts.insert(planner.grade(&case, Some(&results.answer(index)), Demand::Route).verdict.name());
        }
    }
    assert!(verdicts.contains("unfinished") && verdicts.contains("unreadable") && !verdicts.contains("right"));
}

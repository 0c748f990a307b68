//! `show` draws someone's answer.

mod common;

use common::{Folder, SMALL, run, run_with};

#[test]
fn an_answer_is_drawn_up_to_where_it_fails() {
    let expected = "\
a: illegal: move 3 (R) hits the wall at [1, 1]
· · · @
→ ██· ·
↑ ●━━━╸
LUR
after move 2
· · · @
● ██· ·
┗━╸ · ·

";
    let found = run("show --answer LURRRU", SMALL);
    assert_eq!((found.code, found.out.as_str()), (1, expected));
    let frames = run("show --play --answer LURRRU", SMALL).out;
    assert!(frames.contains("move 2 of 2") && frames.matches("a: illegal").count() == 3, "{frames}");
    assert!(
        run("show --svg - --answer LURRRU", SMALL).out.contains(">a: illegal: move 3 (R) hits the wall at [1, 1]<")
    );
}

#[test]
fn every_verdict_has_a_picture_and_the_status_of_verify() {
    for (answer, headline, code) in [
        ("**LUURRR**", "a: right: 6 moves", 0),
        ("LUURRDRU", "a: longer: 8 moves is longer than needed", 1),
        ("LU", "a: unfinished: the route ends at [1, 0]", 1),
        ("D", "a: illegal: move 1 (D) leaves the board", 1),
        ("LUURRRDD", "a: illegal: the route goes on after it reaches a goal in 6 moves", 1),
        ("(2,0)(0,0)", "a: illegal: move 2 jumps to [0, 0]", 1),
        ("-1", "a: wrong: it says unreachable", 1),
        ("<b>\u{1b}", "a: unreadable", 2),
    ] {
        let found = run_with(&["show", "--answer", answer], SMALL);
        assert!(found.code == code && found.out.starts_with(headline) && found.out.contains("●━━━╸"), "{found:?}");
        let svg = run_with(&["show", "--svg", "-", "--answer", answer], SMALL).out;
        assert!(svg.contains(headline) && !svg.contains("<b>") && !svg.contains('\u{1b}'), "{svg}");
    }
}

#[test]
fn a_file_of_answers_is_matched_to_its_puzzles() {
    let folder = Folder::new();
    let puzzles = format!("{SMALL}\n{}", SMALL.replace("\"a\"", "\"b\""));
    let answers = r#"{"id": "b", "route": "L"} {"id": "a", "route": "LUURRR"} {"id": "b", "moves": 6}"#;
    let answers = folder.write("answers", answers);
    let all = run_with(&["show", "--answers", &answers], &puzzles).out;
    let headlines: Vec<_> = all.lines().filter(|line| line.contains(':')).map(|line| &line[..17]).collect();
    assert_eq!(headlines, ["a: right: 6 moves", "b, answer 1: unfi", "b, answer 2: righ"]);
    let one = run_with(&["show", "--answers", &answers, "--case", "a"], &puzzles);
    assert!(one.code == 0 && one.err.is_empty() && all.starts_with(&one.out), "{one:?}");
    assert_eq!(run_with(&["show", "--answers", &answers, "--svg", &answers], &puzzles).code, 2);
}

//! `play` and `next`.

mod common;

use common::run;

const ROOM: &str = "....#...\n....#...\n........\n........\n";

#[test]
fn play_takes_a_map_with_any_rules() {
    let moving_ai = format!("type octile\nheight 4\nwidth 8\nmap\n{}", ROOM.replace('#', "@"));
    for map in [ROOM.into(), moving_ai, format!("\u{feff}\r\n{}", ROOM.replace('\n', " \r\n"))] {
        for rules in ["", " --tail blocks --growth 4", " --wrap"] {
            let found = run(&format!("play - --games 3{rules}"), &map);
            assert!(found.code == 0 && found.out.contains("won          3 "), "{found:?}");
        }
    }
}

#[test]
fn play_says_what_is_wrong_with_its_start() {
    let position = r#"{"map": ["..", ".."], "snake": [[0, 0]], "food": [[1, 1]]}"#;
    assert!(run("play -", position).out.ends_with("at length 4\n"));
    for (line, input, cause) in [
        ("play -", "##\n##\n", "has no open cell"),
        ("play -", "...\n..\n", "ragged"),
        ("play -", "type octile\nheight 2\nwidth 2\nmap\n..\n", "ends after 1 of its 2 rows"),
        ("play - --wrap", "..\n..\n", "3"),
        ("play - --tail blocks", position, "rules of its own"),
        ("play --growth 0", "", "--growth"),
    ] {
        let found = run(line, input);
        assert!(found.code == 2 && found.err.contains(cause), "{found:?}");
    }
}

#[test]
fn next_promises_less_where_food_may_come_at_any_time() {
    let off_the_streets =
        r#"{"map": ["....", "....", "....", "...."], "snake": [[1,1],[1,2],[2,2],[2,3]], "goal": [0, 0]}"#;
    assert!(run("next", off_the_streets).out.contains("\"wins\""));
    assert!(run("next --extra-food", off_the_streets).out.contains("\"survives\""));
}

//! Bad input is told its cause, in the user's words.

use snakepath::format::{Case, NoMaps, Report, read_all};

#[test]
fn errors_give_the_line_the_case_and_the_cause() {
    let good = r#"{"map": [".."], "snake": [[0, 0]], "goal": [0, 1]}"#;
    let deep = format!("{{\"meta\": {}{}}}", "[".repeat(100_000), "]".repeat(100_000));
    for (text, expected) in [
        ("2 2 2\n1 1\n2 2\n0", "line 3: case 1: the snake is broken: segment 2 is not next to segment 1"),
        ("2 2 3\n1 1\n1 2\n1 1\n0", "line 4: case 1: the snake crosses itself: segment 3 is on the cell of segment 1"),
        ("2 2 2\n1 2\n1 2\n0", "line 3: case 1: the snake crosses itself"),
        ("2 2 1\n1 2\n1\n1 2", "line 2: case 1: segment 1 of the snake is on a wall"),
        ("2 2 1\n0 1\n0", "line 2: case 1: segment 1 of the snake is off the board"),
        ("2 2 1\n1 2\n1\n3 1", "line 4: case 1: a stone is off the board"),
        ("2 2 1\n1 2\n1\n4294967297 1", "line 4: case 1: a stone is off the board"),
        ("2 2 1\n1 2\n0\n2 2 1\n1 2\n2\n2 1", "line 7: case 2: the file ends before the last stone"),
        ("2 2 1\n1 -2\n0", "line 2: case 1: expected a whole number, but found \"-2\""),
        ("2 2 1000000000\n1 1", "line 1: case 1: a snake of 1000000000 segments is over the limit"),
        ("1000000000 2\n1@", "line 1: case 1: a board of 1000000000 x 2 is outside the limit"),
        ("1 3\n13@", "line 2: case 1: the snake has no digit 2"),
        ("1 3\n12.", "line 1: case 1: there is no goal '@'"),
        ("1 3\n@1@", "line 2: case 1: a second '@'"),
        ("2 3\n1.@\n..", "line 3: case 1: the rows are ragged"),
        ("3 3\n1.@\n...", "line 3: case 1: the board ends after 2 of its 3 rows"),
        ("H@\n<.", "line 2: case 1: the snake is broken"),
        (">H<\n.@.", "line 1: case 1: the snake forks"),
        ("H@\n\n..\n\nH@", "line 5: case 1: a second head"),
        ("tale: blocks\nH@", "line 1: case 1: unknown setting `tale`; did you mean `tail`?"),
        ("type octile\nheight 1", "line 1: case 1: this is a Moving AI map"),
        (
            &format!("{good}\n{}", good.replace("goal", "gaol")),
            "line 2: case 2: unknown field `gaol`; did you mean `goal`?",
        ),
        (
            &good.replace("[0, 1]", "[0, 2]").replace(", \"", ",\n\""),
            "line 3: case 1: the goal [0, 2] is off the board",
        ),
        (&good.replace("[0, 1]", "[0, 1], \"goals\": []"), "line 1: case 1: give `goal` or `goals`, not both"),
        (&good.replace("[0, 1]", "[0, 1], \"wrap\": true"), "line 1: case 1: a board that wraps needs"),
        (&good[..30], "line 1: case 1: the object is cut off"),
        (&format!("[{good},\n"), "line 1: case 2: the file ends before the array's closing `]`"),
        (&deep, "line 1: case 1: the JSON is nested more than 127 deep"),
    ] {
        let found = read_all(text, None, &NoMaps).pop().unwrap().unwrap_err().to_string();
        assert!(found.starts_with(expected), "{text:.80}: {found}");
    }
}

#[test]
fn a_field_is_told_what_is_wrong_with_it() {
    for (fields, expected) in [
        (r#""food": [[0, 2], [0, 2, 1]]"#, "there is food twice on [0, 2]"),
        (r#""width": 3"#, "unknown field `width`; the known ones are"),
        (r#""queue": [[0, 2]]"#, "a `queue` needs `food` to start from"),
        (r#""food": [[1, 2, 1]], "queue": [[0, 2]]"#, "a `queue` does not go with ranks"),
        (r#""food": [[1, 2]], "queue": [[2, 2]]"#, "the queued food [2, 2] is off the board"),
        (r#""pose": [[0, 0]]"#, "the pose has 1 segment,"),
        (r#""pose": [[0, 0]], "food": [[1, 1]]"#, "grows by 1 for its 1 food"),
        (r#""pose": [[0, 0], [0, 2]]"#, "the pose is no snake"),
        (r#""pose": [[0, 0], [0, 1]], "goal": [0, 2]"#, "on a goal or in a pose"),
        (r#""food": [], "health": 3"#, "cannot have a health"),
        (r#""goal": [0, 2], "hazards": [[0, 2, 5]]"#, "health"),
        (r#""goal": [2, 0]"#, "the goal [2, 0] is off the board of 2 x 3"),
        (r#""goal": [-1, 0]"#, "the goal [-1, 0] is off the board of 2 x 3"),
        (r#""goal": {"x": 2, "y": 0}"#, "needs `axes`"),
        (r#""goal": [[0, 2]]"#, "in `goal[0]`: expected a whole number, but found a list"),
        (r#""goals": {"row": 0}"#, "expected a list of goals, but found an object"),
    ] {
        let cause = Case::restore(&format!(r#"{{"map": ["...", "..."], "snake": [[0, 1], [0, 0]], {fields}}}"#))
            .unwrap_err()
            .cause;
        assert!(cause.contains(expected), "{fields}: {cause}");
    }
}

#[test]
fn what_is_no_board_is_told_so() {
    for (text, expected) in [
        (r#"{"map": [[0, 1, 2]], "snake": [[0, 0]], "goal": [0, 2]}"#, "the map has the values 0, 1, 2"),
        ("Dear reader,\nhere is my level.", "none of the formats"),
        ("#####\n#H @#\n#####", "blank"),
        ("#########\n# > H @ #\n#########", "space all rows alike"),
    ] {
        let cause = Case::restore(text).unwrap_err().cause;
        assert!(cause.contains(expected), "{text}: {cause}");
    }
}

#[test]
fn a_goal_that_is_a_wall_says_so() {
    let case = Case::restore(r#"{"map": [".#"], "axes": "x-y", "snake": [[0, 0]], "goal": [1, 0]}"#).unwrap();
    let result = serde_json::to_value(Report::new(&case, &snakepath::solve(&case.puzzle))).unwrap();
    assert_eq!(result["note"], "the goal [1, 0] is itself a wall");
}

#[test]
fn a_map_of_numbers_has_only_0_and_1() {
    for row in ["0, 2, 0", "0, -1, 0", "0, 0.5, 0", "1, 255, 0"] {
        let error = Case::restore(&format!(r#"{{"map": [[{row}], [0, 0, 0]], "snake": [[1, 0]], "goal": [1, 2]}}"#));
        assert!(error.unwrap_err().cause.contains("only floor (0) and walls (1)"), "{row}");
    }
}

#[test]
fn a_food_line_gives_a_drawn_food_its_rank() {
    let puzzle = Case::restore("food: 0 1 2\nHFF").unwrap().puzzle;
    assert_eq!(puzzle.food().iter().map(|food| food.rank).collect::<Vec<_>>(), [2, 0]);
}

#[test]
fn one_puzzle_is_neither_none_nor_two() {
    let refusal = |text: &str| text.parse::<Case>().unwrap_err().to_string();
    assert_eq!(refusal(" \n"), "line 1: there is no puzzle");
    assert_eq!(refusal("H@\n\n@H"), "line 3: case 2: a second puzzle, where only one is wanted");
    assert!("\u{feff}2 2 1\n1 2\n0\n0 0 0\n".parse::<Case>().is_ok());
}

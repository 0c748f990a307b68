//! Every parser against round trips, junk, and input that arrives in pieces.

mod common;

use std::io::Read;

use common::{generated, seeded};
use proptest::prelude::*;
use snakepath::format::{Case, Format, NoMaps, Reader, read_all, read_map};
use snakepath::generate::Recipe;
use snakepath::{Cell, Tail, solve};

/// Hands out a few bytes at a time.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let most = self.1.min(buffer.len());
        self.0.read(&mut buffer[..most])
    }
}

/// Each case as JSON, or its error.
fn read(bytes: &[u8], piece: usize, format: Option<Format>) -> Vec<String> {
    let mut reader = Reader::new(Trickle(bytes, piece), format);
    let show = |case: Result<Case, Box<snakepath::format::InputError>>| {
        case.map_or_else(|error| error.to_string(), |case| format!("{:?}", case.puzzle))
    };
    std::iter::from_fn(|| reader.next_cases(&NoMaps)).flatten().map(show).collect()
}

fn any_format() -> impl Strategy<Value = Format> {
    prop::sample::select(&Format::ALL[..])
}

prop_compose! {
    /// A puzzle that `format` can hold, and often one with rules that others cannot.
    fn case_in(format: Format)(seed: u64, side in prop::sample::select(&[4, 7, 70, 130][..]), rules in 0..64u32, id in "\\PC{0,6}|[\"\\\\ \n:1H]{0,3}") -> Case {
        let (is_free, has) = (matches!(format, Format::Json | Format::Drawing), |bit: u32| rules >> bit & 1 != 0);
        let usual = Recipe::for_format(format);
        let (wrap, safe) = (has(0) && !format.is_contest(), usual.safe || is_free && has(1));
        let recipe = Recipe { rows: 3..=side.min(40), cols: 3..=side, length: 3..=8, walls: 0..=30, wrap, safe, ..usual };
        let mut puzzle = generated(recipe, seed);
        if is_free {
            let (tail, corner) = (puzzle.snake()[puzzle.snake().len() - 1], Cell::new(0, 0));
            let goals = [puzzle.goals()[0], corner, tail].into_iter().take(if has(2) { 3 } else { 1 });
            let snake: Vec<_> = puzzle.snake().iter().copied().chain(has(3).then_some(tail)).collect();
            puzzle = puzzle.with_goals(goals).unwrap().with_snake(snake).unwrap().with_closed(has(4).then_some((corner, 5))).unwrap();
            puzzle = puzzle.with_tail(if has(5) { Tail::Blocks } else { Tail::Vacates });
        }
        Case::from(puzzle.with_health(usual.safe.then_some(100))).with_name(&id)
    }
}

fn file() -> impl Strategy<Value = (Format, Vec<Case>, String)> {
    any_format().prop_flat_map(|format| {
        prop::collection::vec(case_in(format), 1..4).prop_map(move |cases| {
            let text = cases.iter().map(|case| format.write(case).unwrap()).collect::<String>() + format.footer();
            (format, cases, text)
        })
    })
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn what_is_written_reads_back((format, cases, text) in file()) {
        for given in [None, Some(format)] {
            let found = read_all(&text, given, &NoMaps);
            prop_assert_eq!(found.len(), cases.len());
            for (found, case) in found.into_iter().zip(&cases) {
                let found = found.unwrap();
                prop_assert_eq!(&found.puzzle, &case.puzzle);
                prop_assert!(!matches!(format, Format::Json | Format::Drawing) || found.name() == case.name());
            }
        }
    }

    #[test]
    fn converting_keeps_the_answer_or_is_refused((_, cases, _) in file(), target in any_format()) {
        if let Ok(text) = target.write(&cases[0]) {
            prop_assert_eq!(solve(&Case::restore(&text).unwrap().puzzle).lower_bound(), solve(&cases[0].puzzle).lower_bound());
        }
    }

    #[test]
    fn blanks_and_line_ends_change_nothing((_, _, text) in file(), piece in 1..200usize) {
        let clean = read(text.as_bytes(), usize::MAX, None);
        let forms = ["\n", "\r\n", "\r", " \t\n", "\n  "].map(|end| text.replace('\n', end));
        for form in forms.iter().chain(&[format!("\n\n{}", text.trim_end()), format!("{text}\n\n\x1a")]) {
            prop_assert_eq!(&read(form.as_bytes(), piece, None), &clean, "{:?}", form);
        }
    }

    #[test]
    fn damage_gives_errors_and_never_a_panic(
        (format, _, text) in file(),
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..20usize, "[0-9 \n.#@H>v{}\\[\\]\",:é-]{0,4}"), 1..4),
        piece in 1..50usize,
    ) {
        let mut bytes = text.into_bytes();
        for (at, removed, added) in edits {
            let at = at.index(bytes.len() + 1);
            bytes.splice(at..bytes.len().min(at + removed), added.bytes());
        }
        for given in [None, Some(format)] {
            prop_assert_eq!(read(&bytes, piece, given), read(&bytes, usize::MAX, given));
        }
    }

    #[test]
    fn junk_is_an_error_in_every_format(mut junk in prop::collection::vec(any::<u8>(), 0..300), format in any_format()) {
        junk.insert(0, b'?');
        prop_assert!(read(&junk, usize::MAX, Some(format))[0].starts_with("line "));
        prop_assert!(read_map(&String::from_utf8_lossy(&junk)).is_err());
        if let Ok(Some(block)) = Reader::of_results(&junk[..]).next_block(9) {
            (0..block.len()).for_each(|index| drop(block.answer(index)));
        }
    }
}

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
        let found = read(text.as_bytes(), usize::MAX, None);
        assert!(found[found.len() - 1].starts_with(expected), "{text:.80}: {found:?}");
    }
}

#[test]
fn one_bad_case_loses_no_other() {
    let json = "{\"map\": [\"..\"], \"snake\": [[0, 0]], \"goal\": [0, 1]}\n";
    let cuts = (1..json.len() - 1).map(|cut| format!("{}\n", &json[..cut]));
    let json_cases = cuts.chain(["nonsense\n".into()]).map(|bad| (json, bad));
    let others = [
        ("1 2\n1@\n", "2 2\n1@\n"),
        ("1 2\n1@\n", "1 x\n1@\n"),
        ("1 2\n1@\n", "0 0\n"),
        ("1 2\n1@\n", "1000000000 2\n1@\n"),
        ("1 2 1 1 2 0\n", "1 2 1 9 9 0\n"),
        ("H@\n\n", "H?\n\n"),
    ];
    for (good, bad) in json_cases.chain(others.map(|(good, bad)| (good, bad.into()))) {
        let found = read_all(&format!("{good}{bad}{good}{good}"), None, &NoMaps);
        assert_eq!(found.iter().map(Result::is_ok).collect::<Vec<_>>(), [true, false, true, true], "{bad}");
    }
}

#[test]
fn typed_forms_read_like_the_clean_one() {
    for (clean, typed) in [
        ("2 2 2\n2 2\n2 1\n1\n1 2\n0 0 0\n", "2 2 2 2 2 2 1 1 1 2"),
        ("2 2 2\n2 2\n2 1\n1\n1 2\n0 0 0\n", "2\t2\t2\n\n002 2\n2\n1\n1 1 2\n0 0 0\nnotes"),
        ("2 3\n21.\n#.@\n", "2  3\n\n2 1 .\n\n#\t.\t@\n"),
        ("tail: blocks\nv.\nH@\n", "V .\n\nh @\nTail : Blocks"),
        (
            r#"{"map":[".."],"snake":[[0,0]],"goal":[0,1],"tail":"blocks"}"#,
            "[\n{\n\"map\": [\n\"..\"\n],\n\"meta\": [\n{\n}\n],\"snake\":[[0.0,0]],\"goal\":[0,1],\"wrap\":null,\"tail\":\"Blocks\"\n}\n]",
        ),
    ] {
        assert_eq!(read(typed.as_bytes(), 3, None), [format!("{:?}", Case::restore(clean).unwrap().puzzle)], "{typed}");
    }
    assert_eq!(
        read_map("Type octile\r\nwidth 3\r\nheight 2\r\nmap\r\n.GS \r\n\r\n@TW").unwrap().to_rows(),
        ["...", "###"]
    );
}

#[test]
fn a_format_refuses_what_it_cannot_say() {
    for (board, format, what) in [
        ("@>>>H", Format::Poj, "a tail that vacates"),
        ("tail: blocks/.>>>H@", Format::Poj, "a goal anywhere but in the top left corner"),
        (">>>>>>>>>H@", Format::Cdoj, "a snake of more than 9 segments"),
        ("goal: 0 0/>H", Format::Cdoj, "a goal under the snake or under a wall"),
        ("safe: yes/>H@", Format::Codeforces, "safe meals"),
        (">>H@", Format::Battlesnake, "a goal that is not a safe meal"),
    ] {
        assert_eq!(format.write(&common::drawn(board).into()).unwrap_err().what, what);
    }
}

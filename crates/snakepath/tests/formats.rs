//! Every parser against round trips, junk, and input that arrives in pieces.

mod common;

use std::io::Read;

use common::{generated, seeded};
use proptest::prelude::*;
use snakepath::format::{Case, Format, NoMaps, Reader, read_all, read_map};
use snakepath::generate::Recipe;
use snakepath::grade::Results;
use snakepath::{Axes, Cell, Food, Limits, Planner, Puzzle, Tail};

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

/// The goals become food.
fn as_tour(puzzle: Puzzle, has_ranks: bool, has_pose: bool) -> Puzzle {
    let food = (0..).zip(puzzle.goals()).map(|(rank, &cell)| Food { cell, rank: if has_ranks { rank } else { 0 } });
    let tour = puzzle.clone().with_food(food).unwrap().with_growth(if has_pose { 0 } else { 2 }).unwrap();
    if has_pose { tour.with_goals::<Cell>([]).unwrap().with_pose(puzzle.snake().to_vec()).unwrap() } else { tour }
}

prop_compose! {
    /// A puzzle that `format` can hold, and often one with rules that others cannot.
    fn case_in(format: Format)(seed: u64, side in prop::sample::select(&[4, 7, 70, 130][..]), rules in 0..2048u32, id in "\\PC{0,6}|[\"\\\\ \n:1H]{0,3}") -> Case {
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
            puzzle = if has(6) { as_tour(puzzle, has(7), has(8)) } else { puzzle.with_health(has(7).then_some(30)).unwrap() };
            if puzzle.health().is_some() && has(8) {
                puzzle = puzzle.with_hazards([(corner, 14), (tail, -3)]).unwrap();
            }
            puzzle = puzzle.with_axes(if has(9) && format == Format::Json { Axes::XyUp } else { Axes::RowCol });
        } else {
            puzzle = puzzle.with_health(usual.safe.then_some(100)).unwrap();
            puzzle = puzzle.with_ruleset(if usual.safe { snakepath::Ruleset::Solo } else { Default::default() });
        }
        Case::from(puzzle).with_name(&id)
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
    fn converting_keeps_the_answer_or_is_refused((format, cases, _) in file(), target in any_format()) {
        let answer = |puzzle: &Puzzle| Planner::new().with_limits(Limits::default().with_nodes(2000)).solve(puzzle).clone();
        match target.write(&cases[0]) {
            Ok(text) => {
                let (found, expected) = (answer(&Case::restore(&text).unwrap().puzzle), answer(&cases[0].puzzle));
                prop_assert_eq!((found.status(), found.lower_bound()), (expected.status(), expected.lower_bound()));
            }
            // Our own two formats say everything.
            Err(refusal) => prop_assert!(![format, Format::Json, Format::Drawing].contains(&target), "{}", refusal),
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
        let results = Results::new(String::from_utf8_lossy(&junk).into());
        prop_assert!(results.answer(0).claim().is_none());
        (0..results.len()).for_each(|index| drop((results.key(index), results.answer(index))));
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

#[test]
fn boards_are_taken_as_programs_hold_them() {
    let clean =
        Case::restore(r##"{"map": ["..#", "..."], "snake": [[1, 0], [0, 0]], "goal": [0, 1]}"##).unwrap().puzzle;
    for held in [
        r#""map": [[0, 0, 1], [0, 0, 0]], "snake": [[1, 0], [0, 0]], "goal": [0, 1]"#,
        r#""map": [[false, false, true], [0.0, 0, 0]], "snake": [{"row": 1, "col": 0}, [0, 0]], "goal": {"col": 1, "row": 0}"#,
        r##""map": [[".", ".", "#"], "..."], "axes": "x-y", "snake": [[0, 1], {"x": 0, "y": 0}], "goal": [1, 0]"##,
        r##""map": ["..#", "..."], "snake": [{"x": 0, "y": 0}, [0, 1]], "goal": [1, 1], "axes": "x-y-up""##,
    ] {
        assert_eq!(Case::restore(&format!("{{{held}}}")).unwrap().puzzle.with_axes(Axes::RowCol), clean, "{held}");
    }
}

#[test]
fn a_map_has_the_letters_of_public_maps_and_no_others() {
    let map = |kind: &str, row: &str| read_map(&format!("type {kind}\nheight 1\nwidth {}\nmap\n{row}\n", row.len()));
    assert_eq!(map("octile", ".GSE@OTW").unwrap().to_rows(), ["....####"]);
    assert!(map("octile", ".X.").unwrap_err().cause.contains("'X'"));
    assert!(map("octile-corner", "...").unwrap_err().cause.contains("octile-corner"));
}

#[test]
fn json_keeps_the_meta_on_one_line() {
    let case = Case::restore("{\"meta\": {\"par\":\n 1.50}, \"map\": [\"..\"], \"snake\": [[0, 0]], \"goal\": [0, 1]}");
    let written = Format::Json.write(&case.unwrap()).unwrap();
    assert!(written.ends_with(",\"meta\":{\"par\": 1.50}}\n"), "{written}");
}

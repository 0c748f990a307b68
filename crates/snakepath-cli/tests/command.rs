//! The command, run as users run it.

mod common;

use std::io::{BufRead, BufReader, Write};

use common::{CONTEST_OUTPUT, Folder, SMALL, command, example, run, run_with, spawn};

#[test]
fn contest_files_get_the_judges_output_from_every_engine() {
    for engine in ["auto", "bfs", "astar"] {
        assert_eq!(run(&format!("solve contest.in --engine {engine}"), "").out, CONTEST_OUTPUT);
    }
    assert_eq!(run("solve", "1 3\n1.@\n1 3\n12@\n").out, "Case #1: 2\nCase #2: -1\n");
    assert_eq!(run("solve --format codeforces", "1 3\n1.@\n").out, "2\n");
    assert_eq!(
        run("solve --output json", "1 3\n1.@\n").out,
        "{\"case\":1,\"status\":\"shortest\",\"moves\":2,\"route\":\"RR\",\"lower_bound\":2}\n"
    );
}

#[test]
fn encodings_do_not_matter() {
    let text = format!("\u{feff}{}", example("contest.in").replace('\n', "\r\n"));
    let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [text.as_bytes(), &little, &big] {
        assert_eq!(run("solve", bytes).out, CONTEST_OUTPUT);
    }
    assert!(run("solve", &little[2..]).err.contains("save it with a byte-order mark"));
}

#[test]
fn bad_input_is_shown_and_the_rest_is_solved() {
    let found = run("solve - missing.json contest.in", format!("{}\n{SMALL}", SMALL.replace("goal", "gole")));
    let lines: Vec<_> = found.out.lines().collect();
    assert_eq!(
        lines[0],
        r#"{"id":"a","status":"invalid","error":"<stdin>:1: case 1: unknown field `gole`; did you mean `goal`?"}"#
    );
    assert_eq!(lines[1], r#"{"id":"a","status":"shortest","moves":6,"route":"LUURRR","lower_bound":6}"#);
    assert_eq!((found.code, lines.len()), (2, 5));
    assert!(
        found.err.contains("\"gole\": [0,3]}\n") && found.err.contains("cannot read missing.json"),
        "{}",
        found.err
    );
}

#[test]
fn a_limit_is_no_answer_and_names_its_option() {
    let found = run("solve contest.in --engine bfs --node-limit 3", "");
    assert_eq!((found.code, found.out.as_str()), (3, "Case 1: stopped\nCase 2: -1\nCase 3: stopped\n"));
    assert!(found.err.contains("contest.in:1: case 1: stopped: the node limit was reached; raise --node-limit"));
    assert!(run("moves crowded.txt --time-limit 0", "").err.contains("--time-limit"));
    assert!(run("solve crowded.txt --memory-limit 0", "").err.contains("--memory-limit"));
}

#[test]
fn results_do_not_depend_on_the_threads() {
    let quick = run("generate --count 3000 --size 9 --length 30", "").out;
    let puzzles = format!("{quick}{}{quick}", run("convert crowded.txt --to json", "").out.repeat(3));
    let [one, many] = [1, 5].map(|jobs| run(&format!("solve --jobs {jobs} --node-limit 20000"), &puzzles));
    assert_eq!((one.out.lines().count(), one.code), (6003, 3));
    assert!(one == many);
}

#[test]
fn a_map_file_is_found_beside_its_puzzle() {
    let folder = Folder::new();
    folder.write("a.map", "\u{feff}type octile\r\nheight 2\r\nwidth 3\r\nmap\r\n.T.\r\n...\r\n");
    let puzzle = folder.write("a.json", r#"{"map_file": "a.map", "snake": [[0, 0]], "goal": [0, 2]}"#);
    assert!(run_with(&["solve", &puzzle], "").out.contains("DRRU"));
    // A file that is no map is not quoted.
    let found = run("solve", r#"{"map_file": "trap.txt", "snake": [[0, 0]], "goal": [0, 2]}"#);
    assert!(found.out.contains("trap.txt:1: expected `type`") && !found.err.contains("id: trap"));
}

#[test]
fn each_line_of_a_pipe_is_answered_at_once() {
    for jobs in ["1", "3"] {
        let mut child = spawn(&["moves", "--jobs", jobs]);
        let (mut input, mut lines) =
            (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
        for (line, expected) in
            [(SMALL, r#""L":{"fate":"survives","moves":6}"#), ("{\"id\": \"cut", "invalid"), (SMALL, r#""move":"L""#)]
        {
            writeln!(input, "{line}").unwrap();
            assert!(lines.next().unwrap().unwrap().contains(expected));
        }
        drop(input);
        assert_eq!(child.wait().unwrap().code(), Some(2));
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_prints_what_is_known() {
    use rustix::process::{Pid, Signal, kill_process};
    let mut child =
        spawn(&["solve", "--engine", "bfs", "--time-limit", "inf", "--memory-limit", "100000", "--jobs", "2"]);
    let (mut input, mut lines) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    writeln!(input, "{SMALL}").unwrap();
    lines.next();
    // One thread searches while the other reads. Once that has taken more than a pipe holds, the search has begun.
    write!(input, "{}{}", run("convert thousand.txt --to json", "").out, " ".repeat(1 << 20)).unwrap();
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert!(lines.next().unwrap().unwrap().contains(r#""limit":"cancelled""#));
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let mut child = spawn(&["generate", "--count", "100000000"]);
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0));
}

#[test]
fn an_endless_line_is_refused() {
    for start in ["", "3 3\n", "3 3 3 ", "{\"id\": \""] {
        let mut child = spawn(&["solve"]);
        let mut input = child.stdin.take().unwrap();
        input.write_all(start.as_bytes()).unwrap();
        while input.write_all(&[b'7'; 1 << 16]).is_ok() {}
        let output = child.wait_with_output().unwrap();
        assert!(output.status.code() == Some(2) && String::from_utf8_lossy(&output.stderr).contains("more than 64 MB"));
    }
}

#[test]
fn show_draws_a_route_that_crosses_itself_in_stretches() {
    let expected = "\
case 1: 8 moves; the body costs 6 over the 2 that walls alone allow
moves 1 to 4    moves 5 to 8
@ ██→ ↓         @ ██· ╻
╺━● ↑ ←         ↑ ← ← ●
RURDLLLU

";
    assert_eq!(run("show", "@#..\n>H..\n").out, expected);
    assert!(run("show sealed.txt", "").out.starts_with("sealed: unreachable: the body seals the head in"));
    assert_eq!(run("show --play --case 1 contest.in", "").out.matches("\nmove ").count(), 8);
    assert_eq!(run("show --case 9 contest.in", "").code, 2);
}

#[test]
fn colour_can_be_forced_and_forbidden() {
    let has_colour = |no_color| {
        command(&["show", "trap.txt"])
            .env("CLICOLOR_FORCE", "1")
            .env("NO_COLOR", no_color)
            .output()
            .unwrap()
            .stdout
            .contains(&0x1b)
    };
    assert_eq!((has_colour(""), has_colour("1")), (true, false));
}

#[test]
fn an_id_stays_text() {
    let puzzle = SMALL.replace("\"a\"", "\"</text><script>\\u001b[2J\u{9b}\u{202e}\"");
    let svg = run("show --svg -", &puzzle).out;
    assert!(svg.contains("&lt;/text&gt;&lt;script&gt;\\u001b[2J\\u009b\\u202e: 6 moves") && !svg.contains("<script"));
    for line in
        ["show", "show --play", "solve", "moves", "convert --to drawing", "convert --to json", "verify - contest.in"]
    {
        for input in [puzzle.clone(), puzzle.replace("goal", "\\u001b\u{9b}")] {
            let found = run(line, input);
            assert!(!(found.out + &found.err).contains(['\x1b', '\u{9b}', '\u{202e}']), "{line}");
        }
    }
}

#[test]
fn convert_goes_there_and_back_or_refuses() {
    let drawing = run("convert contest.in --to drawing", "").out;
    assert_eq!(run("convert --to poj", run("convert --to json", drawing).out).out, example("contest.in"));
    let refused = run("convert trap.txt --to cdoj", "");
    assert_eq!(
        (refused.code, refused.err.as_str()),
        (2, "snakepath: trap.txt:1: case 1: the cdoj format cannot say safe meals\n")
    );
}

#[test]
fn it_has_the_usual_habits() {
    assert!(run("--version", "").out.starts_with("snakepath "));
    assert!(run("completions zsh", "").out.contains("--time-limit"));
    assert!(run("solve --time-limt 1", "").err.contains("--time-limit"));
    for name in ["solve", "moves", "next", "play", "show", "verify", "convert", "generate", "stress"] {
        assert!(run(&format!("{name} --help"), "").out.contains("Examples:\n"), "{name}");
    }
}

#[test]
fn a_picture_never_replaces_anything_but_a_picture() {
    let folder = Folder::new();
    let map = "type octile\nheight 1\nwidth 2\nmap\n..\n";
    let files =
        [("a.json", SMALL), ("b.json", r#"{"map_file": "b.map", "snake": [[0, 0]], "goal": [0, 1]}"#), ("b.map", map)];
    let [first, second, map] = files.map(|(name, text)| folder.write(name, text));
    std::fs::hard_link(&second, folder.path("link.svg")).unwrap();
    for out in [&first, &second, &map, &folder.path("link.svg")] {
        let found = run_with(&["show", "--svg", out, &second], "");
        assert!(found.code == 2 && found.err.starts_with("snakepath: --svg names "), "{found:?}");
    }
    let from_input = command(&["show", "--svg", &first]).stdin(std::fs::File::open(&first).unwrap()).output().unwrap();
    assert_eq!(from_input.status.code(), Some(2));
    assert!(files.iter().all(|(name, text)| folder.read(name) == *text));
    for input in [&first, &second] {
        assert_eq!(run_with(&["show", "--svg", &folder.path("new.svg"), input], "").code, 0);
    }
    assert!(folder.read("new.svg").contains("1 move"));
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_a_slow_play() {
    use rustix::process::{Pid, Signal, kill_process};
    let mut child = spawn(&["show", "--play", "--delay", "100000", "trap.txt"]);
    let mut frames = BufReader::new(child.stdout.take().unwrap());
    frames.read_line(&mut String::new()).unwrap();
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

#[test]
fn writing_a_format_needs_no_search() {
    let request = run("convert crowded.txt --to battlesnake", "");
    assert_eq!(run("convert --to drawing", request.out).out, run("convert crowded.txt --to drawing", "").out);
}

#[test]
fn shortest_routes_are_counted_and_fates_come_alone() {
    assert!(run("solve --count 100", "H..\n...\n..@").out.ends_with("\"count\":6,\"count_up_to\":100}\n"));
    assert!(run("solve --count 2", "H..\n...\n..@").out.ends_with("\"count\":2,\"count_up_to\":2}\n"));
    let fates = r#"{"id":"a","fates":{"U":"illegal","D":"illegal","L":"survives","R":"illegal"}}"#;
    assert_eq!(run("moves --fates", SMALL).out.trim_end(), fates);
}

#[test]
fn the_player_answers_a_position_and_plays_whole_games() {
    assert_eq!(run("next", ">H@\n...").out, "{\"route\":\"R\",\"promise\":\"wins\",\"eats\":true}\n");
    assert!(
        run("play --size 4", "")
            .out
            .lines()
            .last()
            .is_some_and(|line| line.starts_with("won after ") && line.ends_with("length 16"))
    );
    assert!(run("play -", ">H@\n...").out.ends_with("length 6\n"));
    let [one, many] = [1, 3].map(|jobs| run(&format!("play --size 5 --games 7 --jobs {jobs}"), "").out);
    assert!(one.contains("won          7") && one.lines().take(4).eq(many.lines().take(4)), "{one}");
    assert!(run("play --size 4 --svg -", "").out.contains("won after "));
    assert_eq!(run("play --size 4 --svg trap.txt", "").code, 2);
}

#[test]
fn an_order_that_cannot_be_met_ends_with_a_message() {
    let found = run("generate --size 3 --length 2 --moves 40..50", "");
    assert!(found.code == 2 && found.err.contains("no new one was found"), "{found:?}");
    assert!(run("generate --food 5 --moves 3", "").err.contains("at least 6 moves"));
}

#[test]
fn a_snake_that_must_die_has_not_stalled() {
    assert!(run("play sealed.txt", "").out.contains("\ndied after"));
    let hungry = "health: 60\nH.#@\n..##";
    assert!(run("play -", hungry).out.contains("\ndied after 59 moves"));
    assert!(run("play -", &hungry[11..]).out.contains("\nstalled after"));
}

/// The most memory that a command held, in MB, by the time that it had answered `puzzle`.
#[cfg(target_os = "linux")]
fn peak_megabytes(arguments: &[&str], puzzle: &str) -> u64 {
    let mut child = spawn(arguments);
    writeln!(child.stdin.as_mut().unwrap(), "{puzzle}").unwrap();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    child.wait().unwrap();
    let kilobytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    kilobytes.trim().trim_end_matches(" kB").parse::<u64>().unwrap() / 1024
}

#[test]
#[cfg(target_os = "linux")]
fn cells_all_over_a_large_map_keep_to_the_memory_limit() {
    let folder = Folder::new();
    let rows = (".".repeat(4096) + "\n").repeat(4096);
    let map = folder.write("open.map", &format!("type octile\nheight 4096\nwidth 4096\nmap\n{rows}"));
    let cells: Vec<_> = (1..=100_000).map(|index| index * 167).map(|index| [index / 4096, index % 4096]).collect();
    let doors: Vec<_> = cells.iter().map(|&[row, col]| [row, col, 5]).collect();
    for more in [
        serde_json::json!({"food": cells}),
        serde_json::json!({"food": [[9, 9]], "goals": cells}),
        serde_json::json!({"goal": [4095, 4095], "closed": doors}),
    ] {
        let puzzle = format!(r#"{{"map_file": {map:?}, "snake": [[0, 0]], {}"#, &more.to_string()[1..]);
        let to_read = peak_megabytes(&["solve", "-j1", "--engine=bfs", "--memory-limit=0"], &puzzle);
        let to_solve = peak_megabytes(&["solve", "-j1", "--memory-limit=16"], &puzzle);
        assert!(to_solve <= to_read + 16, "{to_solve} MB against {to_read} MB");
    }
}

#[test]
fn battles_repeat_and_a_wrong_opening_is_refused() {
    let rows = || {
        let table = run("battle --games 2 --size 7 --ruleset constrictor", "").out;
        table
            .lines()
            .skip(1)
            .map(|row| row.split_whitespace().take(3).collect::<Vec<_>>().join(" "))
            .collect::<Vec<_>>()
    };
    assert!(rows()[0].starts_with("won ") && rows() == rows());
    let refused = run("battle --snakes 9", "");
    assert!(refused.code == 2 && refused.err.contains("1 to 8 snakes"), "{refused:?}");
}

#[test]
fn a_batch_of_battles_gets_the_answers_of_each_alone() {
    let duel = r#"{"map": [".......", ".......", ".......", ".......", ".......", ".......", "......."], "safe": true,
        "snake": [[1, 1], [1, 0], [0, 0]], "goal": [3, 3], "rivals": [[[5, 5], [5, 6], [6, 6]]]}"#;
    let alone = run("moves", duel).out;
    assert_eq!(run("moves", format!("{SMALL}\n").repeat(50) + &duel.repeat(3)).out.matches(&alone).count(), 3);
    assert!(run("moves --think 0.01", duel).out.contains("\"depth\":"));
}

#[test]
fn totals_count_in_the_singular() {
    assert!(run("solve --stats", SMALL).err.contains(" 1 puzzle, "));
}

//! One board for each rule, and for each way in which simpler planners go wrong, through every engine.

mod common;

use common::drawn;
use snakepath::{Cell, Claim, Engine, Planner, Reason, Replay, Route, RouteFault, Verdict};

const CASES: &[(&str, &str, Result<usize, Reason>)] = &[
    ("one cell moves freely", "closed: 0 2 4/.H@", Ok(5)),
    ("the head starts on a goal", "goal: 0 1/>H", Ok(0)),
    ("the goal is under the body", "goal: 0 0/>H/..", Ok(3)),
    ("the goal is under a wall", "goal: 0 0/#H", Err(Reason::Walls)),
    ("the first goal ends the route", "@..>H.@", Ok(2)),
    ("the edges join", "wrap: yes/@.#>H/.####/.####", Ok(1)),
    ("an odd side changes the parity", "wrap: yes/closed: 0 1 4/H@./.../...", Ok(4)),
    ("owed growth keeps the tail in place", "grow: 1/@#/>v/H<", Err(Reason::SealedIn)),
    ("a closed cell opens too late", "closed: 0 4 4/>H..@", Err(Reason::ClosedIn)),
    ("the snake circles until a cell opens", "closed: 0 2 500/>H@/..#", Ok(501)),
];

const TOURS: &[(&str, &str, Result<usize, Reason>)] = &[
    ("the nearest food first is not the best", "growth: 0/F..HF...F", Ok(11)),
    ("the body cannot turn", "F.>H.", Err(Reason::FoodOutOfReach(Cell::new(0, 0)))),
    ("a goal is an ordinary cell until the food is gone", "growth: 0/H@F", Ok(3)),
    ("food of a later rank is not there yet", "growth: 0/food: 0 1 1/H.F", Ok(3)),
    ("each meal brings the next food of the queue", "growth: 0/queue: 0 0, 0 2/.H.F", Ok(7)),
    ("queued food comes under the snake", "queue: 0 0/>HF/...", Ok(5)),
    ("one move eats one of two foods on a cell", "growth: 0/queue: 0 2/HFF", Ok(4)),
    ("walls cut a queued food off", "queue: 0 3/HF#.", Err(Reason::FoodCutOff(Cell::new(0, 3)))),
    ("food under the head is eaten only by coming back", "food: 0 1/>H/..", Ok(4)),
    ("growth holds the tail back", "growth: 3/>HF/@##", Err(Reason::DeadEnd(Cell::new(0, 2)))),
    ("one line through every cell ends on the goal", "tail: blocks/food: all/H../.../..@", Ok(8)),
    ("walls cut one food off", "HF#F", Err(Reason::FoodCutOff(Cell::new(0, 3)))),
    ("the route ends in the pose", "pose: 0 0, 0 1/>H./...", Ok(5)),
    ("the health runs out one move short", "health: 2/H..@", Err(Reason::Starves)),
    ("a hazard makes the way round shorter in health", "health: 9/hazard: 0 1 8/H.@/...", Ok(4)),
];

const BOT_FAULTS: &[(&str, &str, Result<usize, Reason>)] = &[
    ("the goal is behind the body, which moves out of the way", "v<../v^#./H^@./....", Ok(2)),
    ("the head must wait for the tail", ".v<./@v^</.>H.", Ok(7)),
    ("the body seals the head in", ".v<./Hv^@/^<^.", Err(Reason::SealedIn)),
    ("the nearest meal is a trap", "safe: yes/@.../H<<</..v^/..>^", Ok(9)),
    ("no meal is safe", "safe: yes/.@.#/H<<./>>^#/^...", Err(Reason::NoSafeMeal)),
    ("the head follows its tail", "v<.@/H^../.^<#", Ok(6)),
    ("the same with a tail that blocks", "tail: blocks/v<.@/H^../.^<#", Err(Reason::SealedIn)),
    ("of two shortest routes, one is fatal", "safe: yes/@.>v/..^v/.H<<", Ok(3)),
    ("two cells never turn back", "@/v/H/.", Err(Reason::CannotTurn)),
    ("with no health, only healing saves the first move", "health: 0/hazard: 0 0 -5/.H.@", Ok(4)),
];

#[test]
fn every_engine_gives_the_known_answer() {
    for engine in Engine::ALL {
        let mut planner = Planner::new().with_engine(engine);
        for &(name, board, expected) in CASES.iter().chain(TOURS).chain(BOT_FAULTS) {
            let puzzle = drawn(board);
            let outcome = planner.solve(&puzzle);
            assert_eq!(
                outcome.route().map(Route::len).ok_or(outcome.reason()),
                expected.map_err(Some),
                "{name}, {engine:?}"
            );
            assert!(outcome.route().is_none_or(|route| Replay::check(&puzzle, route).is_ok()), "{name}, {engine:?}");
        }
    }
}

#[test]
fn verify_names_the_first_fault() {
    let (puzzle, mut planner) = (drawn("..../.#../.H<</...@"), Planner::new());
    let mut wrong = |claim: Claim| match planner.verify(&puzzle, &claim) {
        Verdict::Right => "right".into(),
        other => format!("{}: {other}", other.name()),
    };
    let route = |letters: &str| letters.parse::<Route>().unwrap();
    assert_eq!(wrong(route("DRR").into()), "right");
    assert_eq!(wrong(route("LLU").into()), "illegal: move 2 (L) leaves the board");
    assert_eq!(wrong(route("R").into()), "illegal: move 1 (R) hits the body at [2, 2]");
    assert_eq!(wrong(route("DR").into()), "unfinished: the route ends at [3, 2], which is no goal");
    assert_eq!(wrong(route("DRRU").into()), "illegal: the route goes on after it reaches a goal in 3 moves");
    assert_eq!(wrong(route("LDRRR").into()), "longer: 5 moves is longer than needed: DRR takes 3");
    assert_eq!(
        wrong(Claim::Shortest { moves: 3, route: Some(route("LDRRR")) }),
        "wrong: it says 3 moves, but its route has 5"
    );
    assert_eq!(
        wrong(Claim::Shortest { moves: 1, route: None }),
        "wrong: it says 1 move, but no route has fewer than 3"
    );
    assert_eq!(wrong(Claim::Unreachable), "wrong: it says unreachable, but DRR takes 3");
    assert_eq!(
        wrong(Claim::Stopped { lower_bound: 3, route: Some(route("LDRRR")) }),
        "unanswered: it stopped before it had an answer"
    );
    assert_eq!(
        wrong(Claim::Stopped { lower_bound: 4, route: None }),
        "wrong: it says at least 4 moves, but DRR takes 3"
    );
}

#[test]
fn verify_finds_an_escape_itself_and_checks_one_that_is_given() {
    let (puzzle, mut planner) = (drawn("safe: yes/.v</@H^"), Planner::new());
    let meal = planner.solve(&puzzle).route().unwrap().clone();
    let bare = Route::new(meal.moves().to_vec());
    assert_eq!(planner.verify(&puzzle, &bare.clone().into()), Verdict::Right);
    assert_eq!(planner.verify_route(&puzzle, &"L".parse().unwrap()), Verdict::Illegal(RouteFault::Dies));
    let mut escape = meal.escape().unwrap().clone();
    escape.cycle.pop();
    assert_eq!(planner.verify(&puzzle, &bare.with_escape(escape).into()), Verdict::Illegal(RouteFault::OpenLoop));
}

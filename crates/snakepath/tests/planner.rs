//! Limits, reuse and size.

mod common;

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell as Counter;
use std::ops::ControlFlow;
use std::time::Duration;

use common::{drawn, generated};
use snakepath::format::Case;
use snakepath::generate::{Game, Generator, Kind, Recipe, RecipeError};
use snakepath::{
    Cancel, Direction, Engine, Grid, Limit, Limits, Outcome, Planner, Puzzle, PuzzleError, Reason, Replay,
};

thread_local! {
    static ALLOCATIONS: Counter<u64> = const { Counter::new(0) };
    /// The bytes in use, and the most that there have been.
    static BYTES: Counter<(isize, isize)> = const { Counter::new((0, 0)) };
    static TICKS: Counter<u64> = const { Counter::new(0) };
}

struct Counting;

// SAFETY: it only counts, and passes each call on to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        let now = BYTES.get().0 + layout.size() as isize;
        BYTES.set((now, now.max(BYTES.get().1)));
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        BYTES.set((BYTES.get().0 - layout.size() as isize, BYTES.get().1));
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn mixed_puzzles() -> Vec<Puzzle> {
    let recipe = |seed: u64| {
        let kind = [Kind::Random, Kind::Waiting, Kind::Sealed, Kind::Detour][seed as usize % 4];
        Recipe {
            kind,
            rows: 8..=40,
            cols: 8..=70,
            length: 20..=60,
            safe: seed.is_multiple_of(3),
            steps: 60,
            ..Recipe::default()
        }
    };
    (0..60).map(|seed| generated(recipe(seed), seed)).collect()
}

/// A clock that each reading moves on by a second.
fn ticking() -> Duration {
    Duration::from_secs(TICKS.replace(TICKS.get() + 1))
}

fn crowded() -> Puzzle {
    Case::restore(include_str!("crowded.txt")).unwrap().puzzle
}

/// A tour on which every engine fills tables.
fn tangled_tour() -> Puzzle {
    drawn(
        "...#....v</#.F.#.#.H^/@.v..F...^/.v<##....^/.v..F.FF.^/#v#FF..F>^/#>>v#.#F^</.#Fv##.#.^/..#>>>vFF^/.#.#..>>>^",
    )
}

#[test]
fn a_warm_planner_does_not_allocate_on_quick_puzzles() {
    // A quick puzzle is settled before the safety net starts, which is after six readings of the clock.
    let limits = Limits::default().with_time(Duration::from_secs(5), ticking);
    let (mut puzzles, mut planner) = (mixed_puzzles(), Planner::new().with_limits(limits));
    puzzles.retain(|puzzle| planner.solve(puzzle).limit().is_none() && planner.moves(puzzle).limit().is_none());
    assert!(puzzles.len() > 20);
    let mut planner = Planner::new();
    let mut allocations_of_a_round = || {
        let before = ALLOCATIONS.get();
        for puzzle in &puzzles {
            planner.solve(puzzle);
            planner.moves(puzzle);
        }
        ALLOCATIONS.get() - before
    };
    assert!(allocations_of_a_round() > 0);
    // Routes change hands between calls, so their buffers take a few rounds to all reach full size.
    assert!((0..8).any(|_| allocations_of_a_round() == 0));
}

#[test]
fn an_answer_does_not_depend_on_the_puzzles_before_or_the_thread() {
    let planner = || Planner::new().with_limits(Limits::default().with_nodes(3000));
    let mut reused = planner();
    let check = move || {
        for (index, puzzle) in mixed_puzzles().iter().enumerate() {
            // A search that was cut short leaves its tables in use.
            reused.set_limits(Limits::default().with_nodes(7 * index as u64));
            reused.solve(&crowded());
            reused.set_limits(Limits::default().with_nodes(3000));
            assert_eq!(reused.solve(puzzle), planner().solve(puzzle));
        }
    };
    std::thread::spawn(check).join().unwrap();
}

#[test]
fn each_limit_stops_each_engine() {
    let (puzzle, cancel) = (crowded(), Cancel::default());
    cancel.cancel();
    for engine in Engine::ALL {
        for (limits, limit) in [
            (Limits::default().with_time(Duration::from_secs(5), ticking), Limit::Time),
            (Limits::default().with_nodes(500), Limit::Nodes),
            (Limits::default().with_memory(50_000), Limit::Memory),
            (Limits::default().with_cancel(cancel.clone()), Limit::Cancelled),
        ] {
            assert_eq!(
                Planner::new().with_engine(engine).with_limits(limits).solve(&puzzle).limit(),
                Some(limit),
                "{engine:?}"
            );
        }
    }
}

#[test]
fn a_watcher_sees_the_bounds_close_and_the_best_route_is_kept() {
    let (puzzle, mut planner, mut lower) = (crowded(), Planner::new(), 0);
    planner.set_watcher(move |progress| {
        assert!(progress.lower_bound >= std::mem::replace(&mut lower, progress.lower_bound));
        if progress.upper_bound.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    let Outcome::Stopped { lower_bound, best: Some(best), limit: Limit::Cancelled } = planner.solve(&puzzle) else {
        panic!("it should stop with a route")
    };
    assert!(*lower_bound < best.len());
    assert_eq!(Replay::check(&puzzle, best), Ok(()));
}

#[test]
fn a_hard_first_move_does_not_starve_an_easy_one() {
    // Breadth-first search cannot finish after `Up`, which comes first, but `Right` reaches the goal at once.
    let puzzle = Puzzle::new(Grid::open(60, 60).unwrap(), (0..40).map(|row| (20 + row, 30)), (20, 31)).unwrap();
    let puzzle = puzzle.with_closed([((19, 31), 50), ((20, 32), 50), ((21, 31), 50)]).unwrap();
    let mut planner = Planner::new().with_engine(Engine::Bfs).with_limits(Limits::default().with_nodes(100_000));
    let moves = planner.moves(&puzzle);
    let status = |first| moves[first].as_ref().map(|verdict| verdict.outcome.status());
    assert_eq!([Direction::Up, Direction::Right].map(status), [Some("stopped"), Some("shortest")]);
    assert_eq!(moves.limit(), Some(Limit::Nodes));
}

#[test]
fn the_longest_snake_on_the_largest_board() {
    // Folded in 250 rows of 400, with the head at the bottom right and the goal just above the top row.
    let fold = |index: u32| {
        (2000 + index / 400, 2000 + if (index / 400).is_multiple_of(2) { 399 - index % 400 } else { index % 400 })
    };
    let grid = Grid::open(4096, 4096).unwrap();
    let puzzle = Puzzle::new(grid, (0..100_000).rev().map(fold), (1999, 2200)).unwrap();
    for puzzle in [puzzle.clone(), puzzle.clone().with_safe(true)] {
        let route = snakepath::solve(&puzzle).route().unwrap().clone();
        assert_eq!((route.len(), Replay::check(&puzzle, &route)), (451, Ok(())));
    }
    assert_eq!(puzzle.with_snake((0..100_001).map(fold)), Err(PuzzleError::TooLong { length: 100_001 }));
    assert!(Grid::open(4097, 1).is_err());
}

#[test]
fn a_goal_in_a_closet_does_not_need_the_whole_map() {
    let mut grid = Grid::open(4096, 4096).unwrap();
    [(0, 1), (1, 0)].into_iter().for_each(|wall| grid.set_wall(wall.into(), true));
    let mut planner = Planner::new().with_limits(Limits::default().with_memory(8 << 20));
    assert_eq!(planner.solve(&Puzzle::new(grid, [(3000, 3000)], (0, 0)).unwrap()).reason(), Some(Reason::Walls));
}

#[test]
fn a_cell_that_opens_very_late_costs_nothing_if_there_is_another_way() {
    let puzzle = drawn("closed: 1 3 1000000000/...../.>H.@/.....");
    assert_eq!(snakepath::solve(&puzzle).lower_bound(), Some(4));
}

#[test]
fn each_kind_of_generated_puzzle_is_what_it_says() {
    for (kind, seed) in Kind::ALL.into_iter().flat_map(|kind| (0..5).map(move |seed| (kind, seed))) {
        let recipe = Recipe { kind, rows: 5..=6, cols: 6..=6, length: 8..=8, steps: 100, ..Recipe::default() };
        let (puzzle, mut planner) = (generated(recipe.clone(), seed), Planner::new());
        let (moves, walls) = (planner.solve(&puzzle).lower_bound(), planner.wall_distance(&puzzle));
        let holds = match kind {
            Kind::Random | Kind::Played => !puzzle.body().contains(&puzzle.goals()[0]),
            Kind::Long => moves > Some(10),
            Kind::Detour | Kind::Waiting => moves > walls,
            Kind::Sealed => moves.is_none() && walls.is_some(),
            Kind::Tail => moves != planner.solve(&puzzle.clone().with_tail(snakepath::Tail::Blocks)).lower_bound(),
            Kind::States => {
                planner.set_engine(Engine::Bfs);
                let [searched, random] =
                    [&puzzle, &generated(Recipe { kind: Kind::Random, ..recipe }, seed)].map(|puzzle| {
                        planner.solve(puzzle);
                        planner.nodes()
                    });
                searched > 2 * random
            }
            _ => false,
        };
        assert!(holds && puzzle.snake().len() == 8, "{kind:?}: {puzzle:?}");
    }
}

#[test]
fn a_seed_gives_these_puzzles_on_every_platform() {
    let recipe = |kind| Recipe { kind, rows: 4..=4, cols: 5..=5, length: 6..=6, ..Recipe::default() };
    for (kind, expected) in [(Kind::Random, "#H<../.#^<./.@.^#/...^."), (Kind::Long, "@#>v./.#^v./...v./#.#H.")] {
        assert_eq!(Generator::new(recipe(kind), 42).unwrap().puzzle(), Ok(drawn(expected)));
    }
}

/// A snake that nearly fills a ring, and food on all the rest of it.
fn ring_of_food(side: u32) -> Puzzle {
    let last = side - 1;
    let ring = (0..last).map(|i| (0, i)).chain((0..last).map(|i| (i, last)));
    let ring: Vec<_> =
        ring.chain((0..last).map(|i| (last, last - i))).chain((0..last).map(|i| (last - i, 0))).collect();
    let grid =
        Grid::from_fn(side as usize, side as usize, |cell| cell.row % last != 0 && cell.col % last != 0).unwrap();
    let (body, food) = ring.split_at(ring.len() / 2);
    let puzzle = Puzzle::new(grid, body.iter().rev().copied(), food[0]).unwrap();
    puzzle.with_goals(food.iter().copied()).unwrap().with_safe(true)
}

#[test]
fn a_meal_takes_constant_memory() {
    let (puzzle, mut planner) =
        (ring_of_food(4096), Planner::new().with_limits(Limits::default().with_memory(64 << 20)));
    let route = planner.solve(&puzzle).route().unwrap();
    assert_eq!((route.len(), Replay::check(&puzzle, route)), (1, Ok(())));
}

#[test]
fn the_memory_limit_is_for_all_tables_together_and_is_given_back() {
    const LIMIT: usize = 4 << 20;
    let puzzle = tangled_tour();
    for engine in Engine::ALL {
        let mut planner = Planner::new().with_engine(engine).with_limits(Limits::default().with_memory(LIMIT));
        let before = BYTES.get().0;
        BYTES.set((before, before));
        assert_eq!(planner.solve(&puzzle).limit(), Some(Limit::Memory));
        let (now, most) = BYTES.get();
        // This counts the room that a table has doubled into but not yet touched, and its old block while it moves.
        assert!(most - before < 2 * LIMIT as isize && now - before < LIMIT as isize / 8, "{engine:?}: {most}, {now}");
    }
}

#[test]
fn the_clock_is_read_all_along_a_route_of_millions_of_moves() {
    let mut planner = Planner::new().with_limits(Limits::default().with_time(Duration::MAX, ticking));
    assert_eq!(planner.solve(&drawn("closed: 0 2 3000000/>H@/..#")).route().map(|route| route.len()), Some(3_000_001));
    assert!(TICKS.get() > 3_000_000 / 10_000);
}

#[test]
fn a_limit_on_memory_stops_a_puzzle_alike_whatever_came_before() {
    let planner = || Planner::new().with_limits(Limits::default().with_memory(300_000).with_nodes(50_000));
    let (mut reused, hard) = (planner(), tangled_tour());
    let alone = planner().moves(&hard).clone();
    assert_eq!(alone.limit(), Some(Limit::Memory));
    for other in mixed_puzzles().iter().take(10) {
        reused.moves(other);
        assert_eq!(reused.moves(&hard), &alone);
    }
}

#[test]
fn levels_are_made_to_order_and_never_twice() {
    let recipe = Recipe {
        rows: 5..=5,
        cols: 5..=5,
        length: 3..=3,
        food: 2..=3,
        moves: Some(12..=14),
        unique: true,
        ..Recipe::default()
    };
    for kind in [Kind::Random, Kind::Played, Kind::Detour] {
        let (mut generator, mut plain) = (
            Generator::new(Recipe { kind, steps: 100, ..recipe.clone() }, 1).unwrap(),
            Planner::new().with_engine(Engine::Bfs),
        );
        for level in std::iter::repeat_with(|| generator.puzzle().unwrap()).take(10) {
            let found = plain.count(&level, 9);
            assert!(
                (12..=14).contains(&found.outcome.lower_bound().unwrap()) && found.count.unwrap().exact() == Some(1)
            );
            assert!((2..=3).contains(&level.food().len()));
        }
    }
    // A board of three cells in a row has only two such levels.
    let recipe = Recipe { rows: 1..=1, cols: 3..=3, length: 1..=1, moves: Some(2..=2), ..Recipe::default() };
    let mut generator = Generator::new(recipe, 1).unwrap();
    assert_ne!(generator.puzzle().unwrap(), generator.puzzle().unwrap());
    assert!(matches!(generator.puzzle(), Err(RecipeError::NoMoreLevels { made: 2, .. })));
}

#[test]
fn a_game_opens_its_doors_and_keeps_its_other_food() {
    let mut game = Game::new(drawn("closed: 0 3 3/>H@.@/....."), 1);
    assert_eq!(game.play_moves(&[Direction::Right; 2]), Ok(1));
    assert!(game.position().goals().len() == 2 && game.position().is_goal((0, 4).into()));
    assert_eq!(game.position().closed(), [((0, 3).into(), 2)]);
}

#[test]
fn a_limit_while_checking_a_count_is_no_verdict() {
    use snakepath::grade::{Answer, Demand};

    let (case, mut planner) = (Case::from(drawn(">H./..@")), Planner::new());
    let outcome = planner.solve(&case.puzzle).clone();
    let answer = Answer::read(r#"{"route": "RD", "count": 2}"#);
    let verdict = |planner: &mut Planner| planner.grade_against(&case, &outcome, Some(&answer), Demand::Route).verdict;
    assert_eq!(verdict(&mut planner), snakepath::Verdict::Right);
    planner.set_limits(Limits::default().with_nodes(0));
    assert_eq!(verdict(&mut planner), snakepath::Verdict::Unchecked(Limit::Nodes));
}

//! A puzzle is the same in whichever order it is built.

use snakepath::format::{Case, Format};
use snakepath::{Cell, Direction, Engine, Grid, Objective, Planner, Puzzle, PuzzleError, Rival, Tail};

type Step = fn(Puzzle) -> Result<Puzzle, PuzzleError>;

fn bare() -> Puzzle {
    Puzzle::build(Grid::open(4, 4).unwrap().into(), vec![Cell::new(0, 1), Cell::new(0, 0)], vec![], false).unwrap()
}

/// The result of each order of the steps.
fn in_every_order(puzzle: Puzzle, steps: &[Step]) -> Vec<Result<Puzzle, PuzzleError>> {
    if steps.is_empty() {
        return vec![Ok(puzzle)];
    }
    let starting_with = |first: usize| match steps[first](puzzle.clone()) {
        Ok(next) => in_every_order(next, &[&steps[..first], &steps[first + 1..]].concat()),
        Err(error) => vec![Err(error)],
    };
    (0..steps.len()).flat_map(starting_with).collect()
}

fn the_one_result(steps: &[Step]) -> Result<Puzzle, PuzzleError> {
    let results = in_every_order(bare(), steps);
    assert!(results.iter().all(|result| *result == results[0]), "{results:?}");
    results[0].clone()
}

const POSE: Step = |puzzle| puzzle.with_pose([(1, 2), (1, 3), (0, 3), (0, 2)]);
const FOOD: Step = |puzzle| puzzle.with_food([(0, 2)]);
const GROWTH: Step = |puzzle| puzzle.with_growth(2);
const SAFE: Step = |puzzle| Ok(puzzle.with_safe(true));
const HEALTH: Step = |puzzle| puzzle.with_health(Some(5));
const HAZARDS: Step = |puzzle| puzzle.with_hazards([((1, 1), 3)]);
const GOAL: Step = |puzzle| puzzle.with_goals([(3, 3)]);

#[test]
fn the_order_of_calls_never_matters() {
    let tour = the_one_result(&[POSE, FOOD, GROWTH, SAFE, |puzzle| Ok(puzzle.with_tail(Tail::Blocks))]).unwrap();
    assert_eq!((tour.check(), snakepath::solve(&tour).lower_bound()), (Ok(()), Some(4)));
    let rival: Step = |puzzle| puzzle.with_rivals([Rival { snake: vec![Cell::new(2, 0); 3], health: Some(2) }]);
    let meal = the_one_result(&[GOAL, HEALTH, HAZARDS, GROWTH, rival, |puzzle| Ok(puzzle.with_safe(false))]).unwrap();
    assert_eq!((meal.objective(), meal.growth(), meal.damage(Cell::new(1, 1))), (Objective::Meal, 2, 3));
    assert_eq!(the_one_result(&[FOOD, HEALTH, SAFE]), Err(PuzzleError::HealthInTour));
}

#[test]
fn settings_that_do_not_go_together_are_checked_at_the_end() {
    let short_pose = the_one_result(&[POSE, FOOD]).unwrap();
    assert!(matches!(short_pose.check(), Err(PuzzleError::PoseLength { found: 4, .. })));
    assert!(Format::Json.write(&Case::from(short_pose.clone())).is_err());
    for engine in Engine::ALL {
        assert_eq!(Planner::new().with_engine(engine).solve(&short_pose).status(), "unreachable");
    }
    assert_eq!(the_one_result(&[GOAL, HAZARDS]).unwrap().check(), Err(PuzzleError::HazardsWithoutHealth));
}

#[test]
fn growth_alone_makes_fates_reckon_with_the_meal() {
    let puzzle = Puzzle::new(Grid::open(2, 2).unwrap(), [(0, 1), (0, 0), (1, 0)], (1, 1)).unwrap();
    let fate = |puzzle: &Puzzle| Planner::new().fate(puzzle, Direction::Down).unwrap().name();
    assert_eq!(fate(&puzzle.clone().with_growth(1).unwrap()), "survives");
    assert_eq!(fate(&puzzle.clone().with_growth(2).unwrap()), "dies");
    assert_eq!(fate(&puzzle.clone().with_tail(Tail::Blocks)), "survives");
    assert_eq!(fate(&puzzle.with_tail(Tail::Blocks).with_growth(1).unwrap()), "dies");
}

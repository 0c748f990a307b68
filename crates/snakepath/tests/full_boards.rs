//! Puzzles that anyone can see through must take the default engine only a few positions.

use snakepath::format::Case;
use snakepath::{Cell, Grid, Limits, Planner, Puzzle, Reason, Replay, Tail};

fn quick() -> Planner {
    Planner::new().with_limits(Limits::default().with_nodes(5000))
}

fn filled(side: usize, head: (u32, u32)) -> Puzzle {
    let grid = Grid::open(side, side).unwrap();
    let food: Vec<_> = grid.cells().filter(|&cell| cell != Cell::from(head)).collect();
    Puzzle::tour(grid, [head], food).unwrap()
}

#[test]
fn what_is_plainly_impossible_is_refuted_at_once() {
    let open = |side| Grid::open(side, side).unwrap();
    let row: Vec<_> = (0..12).map(|col| (6, col)).collect();
    let shaft = Grid::from_fn(12, 12, |cell| cell.row < 2 && cell.col != 5).unwrap();
    let exit_in_a_dead_end = Puzzle::tour(shaft, row, [(9, 9)]).unwrap().with_goals([(0, 5)]).unwrap();
    let outgrows = Puzzle::tour(open(8), [(3, 3)], [(0, 0), (7, 7), (0, 7)]).unwrap().with_growth(25).unwrap();
    let odd_loop = Puzzle::new(open(7), vec![(3, 3); 48], (6, 6)).unwrap();
    for puzzle in [exit_in_a_dead_end, outgrows, odd_loop] {
        assert_eq!(quick().solve(&puzzle.with_safe(true)).status(), "unreachable");
    }
    // The tail's end can be reached only through the corner, and that only through the pose.
    let pose = [(0, 5), (0, 4), (0, 3), (0, 2), (0, 1), (1, 1), (2, 1), (2, 0), (1, 0)];
    let unreachable =
        Puzzle::tour(open(11), (0..9).map(|col| (8, col)), [] as [Cell; 0]).unwrap().with_pose(pose).unwrap();
    assert_eq!(quick().solve(&unreachable).reason(), Some(Reason::NoTour));
}

#[test]
fn one_line_through_a_large_board_is_found_or_refuted() {
    let puzzle = filled(41, (20, 20)).with_tail(Tail::Blocks);
    let route = quick().solve(&puzzle).route().cloned().unwrap();
    assert_eq!((route.len(), Replay::check(&puzzle, &route)), (41 * 41 - 1, Ok(())));
    // From the rarer colour there is no line, but a tail that vacates can be followed for one move.
    assert_eq!(quick().solve(&filled(41, (20, 21)).with_tail(Tail::Blocks)).status(), "unreachable");
    let outcome = quick().solve(&filled(41, (20, 21))).clone();
    assert_eq!((outcome.status(), outcome.lower_bound()), ("shortest", Some(41 * 41)));
}

#[test]
fn routes_are_counted_without_listing_them() {
    let count = |puzzle: &Puzzle| quick().count(puzzle, u64::MAX).count.and_then(|count| count.exact());
    assert_eq!(count(&filled(6, (0, 0))), Some(22_144));
    let long_snake = Puzzle::new(Grid::open(16, 16).unwrap(), vec![(0, 0); 40], (15, 15)).unwrap();
    assert_eq!(count(&long_snake), Some(155_117_520), "{}", Case::from(long_snake.clone()).store().unwrap());
}

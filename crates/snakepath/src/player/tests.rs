//! Tries to break each promise, from every position of small boards.
//!
//! A promise holds if each move of the route, with any food that may follow, leads to a position with as good a promise,
//! and if a snake that is to win never comes back to a position. The moves are played by [`Puzzle::after`].

use std::collections::{HashMap, HashSet};

use super::{Plan, Player, Promise};
use crate::{Cell, Direction, Grid, Puzzle, Tail};

const BOARDS: [&str; 9] = [
    "../..",
    "...../.....",
    ".../.../...",
    "..../..../....",
    "#.../..../....",
    "..../.#../....",
    "..#../...../##...",
    "wrap/.../.../...",
    "wrap/#.../..#./....",
];

struct Referee {
    player: Player,
    plans: HashMap<(Vec<Cell>, Vec<Cell>), Plan>,
    /// How many positions got each promise.
    promises: [usize; 3],
}

fn free_cells(position: &Puzzle) -> impl Iterator<Item = Cell> {
    let is_free = |cell: &Cell| !position.body().contains(cell) && !position.is_goal(*cell);
    position.grid().cells().filter(|&cell| position.grid().is_open(cell)).filter(is_free)
}

/// The position with one more food, in every way.
fn served(position: &Puzzle) -> impl Iterator<Item = Puzzle> {
    let lying = position.food().iter().map(|food| food.cell);
    free_cells(position).map(move |new| position.clone().with_goals(lying.clone().chain([new])).unwrap())
}

/// Every body on a board, with no food.
fn bodies(board: &str, tail: Tail, growth: u32) -> Vec<Puzzle> {
    let grid = Grid::from_rows(board.trim_start_matches("wrap/").split('/').collect::<Vec<_>>()).unwrap();
    let lone = |head| Puzzle::build(grid.clone().into(), vec![head], vec![head], board.starts_with("wrap")).ok();
    let mut all: Vec<_> =
        grid.cells().filter_map(lone).map(|one| one.with_tail(tail).with_growth(growth).unwrap()).collect();
    let mut done = 0;
    while let Some(short) = all.get(done).cloned() {
        let behind = Direction::ALL.into_iter().filter_map(|way| short.neighbor(*short.body().last()?, way));
        let behind = behind.filter(|cell| !short.body().contains(cell));
        all.extend(behind.filter_map(|cell| short.clone().with_snake([short.body(), &[cell]].concat()).ok()));
        done += 1;
    }
    all
}

impl Referee {
    fn new(player: Player) -> Self {
        Self { player, plans: HashMap::new(), promises: [0; 3] }
    }

    fn plan(&mut self, position: &Puzzle) -> Plan {
        let key = (position.snake().to_vec(), position.food().iter().map(|food| food.cell).collect());
        self.plans.entry(key).or_insert_with(|| self.player.next(position)).clone()
    }

    fn expect(&mut self, promise: Promise, position: &Puzzle, start: &Puzzle) {
        let is_won = position.body().len() == position.grid().open_cells();
        assert!(
            is_won || self.plan(position).promise >= promise,
            "{promise:?} is lost\nfrom {start:?}\nto {position:?}"
        );
    }

    fn check(&mut self, start: &Puzzle) {
        let plan = self.plan(start);
        self.promises[plan.promise as usize] += 1;
        assert!(plan.promise < Promise::Wins || plan.eats, "{start:?}");
        assert!(plan.promise == Promise::Neither || !plan.route.is_empty(), "{start:?}");
        let (mut position, is_loop_enough) = (start.clone(), start.tail() == Tail::Vacates && start.growth() == 1);
        for (moves, &way) in (1..).zip(plan.route.moves()) {
            position = position.after(&[way]).unwrap();
            let has_eaten = position.food().len() < start.food().len();
            assert_eq!(has_eaten, plan.eats && moves == plan.route.len(), "{start:?}");
            if plan.promise == Promise::Neither {
                continue;
            }
            if !has_eaten {
                self.expect(plan.promise, &position, start);
            }
            if has_eaten || self.player.style.has_extra_food {
                served(&position).for_each(|next| self.expect(plan.promise, &next, start));
            } else if is_loop_enough && start.snake() == start.body() {
                served(&position).for_each(|next| self.expect(Promise::Survives, &next, start));
            }
        }
        if plan.promise == Promise::Wins {
            self.arrives(start);
        }
    }

    /// Asks after every move.
    fn arrives(&mut self, start: &Puzzle) {
        let (mut position, mut seen) = (start.clone(), HashSet::new());
        while position.food().len() == start.food().len() {
            assert!(seen.insert(position.snake().to_vec()), "it circles from {start:?}");
            position = position.after(&self.plan(&position).route.moves()[..1]).unwrap();
        }
    }
}

/// Returns how many positions got each promise.
fn check_boards(boards: &[&str], tail: Tail, growth: u32, foods: usize, player: fn() -> Player) -> [usize; 3] {
    let mut promises = [0; 3];
    for board in boards {
        let (mut referee, mut starts) = (Referee::new(player()), bodies(board, tail, growth));
        let owing =
            |body: &Puzzle| body.clone().with_snake([body.body(), &body.body()[body.body().len() - 1..]].concat());
        let owing: Vec<_> = starts.iter().filter(|body| growth > 1 || body.body().len() < 4).flat_map(owing).collect();
        starts.extend(owing);
        for _ in 0..foods {
            starts = starts.iter().flat_map(served).collect();
        }
        starts.iter().for_each(|start| referee.check(start));
        promises = std::array::from_fn(|promise| promises[promise] + referee.promises[promise]);
    }
    promises
}

/// The hasty player has the same promises, and spends less time where it has none.
fn bold() -> Player {
    let mut player = Player::hasty();
    player.style.is_always_roomy = true;
    player
}

#[test]
fn promises_hold_with_a_tail_that_vacates() {
    let [_, survives, wins] = check_boards(&BOARDS, Tail::Vacates, 1, 1, Player::hasty);
    assert!(survives > 3000 && wins > 10_000, "{survives} {wins}");
}

#[test]
fn promises_hold_with_a_tail_that_blocks() {
    let [careful, bold] = [Player::hasty, bold].map(|player| check_boards(&BOARDS, Tail::Blocks, 1, 1, player)[2]);
    assert!(careful > 3000 && bold > careful, "{careful} {bold}");
}

#[test]
fn promises_hold_with_more_growth() {
    for (tail, growth) in [(Tail::Vacates, 2), (Tail::Blocks, 3)] {
        let wins = check_boards(&BOARDS[..5], tail, growth, 1, bold)[2];
        assert!(wins > 1000, "{wins}");
    }
}

#[test]
fn promises_hold_with_two_foods_and_with_food_at_any_time() {
    for tail in [Tail::Vacates, Tail::Blocks] {
        let wins = check_boards(&BOARDS[..3], tail, 1, 2, Player::hasty)[2];
        let careful_wins = check_boards(&BOARDS[..5], tail, 1, 1, || Player::hasty().with_extra_food(true))[2];
        assert!(wins > 1000 && careful_wins > 500, "{wins} {careful_wins}");
    }
}

/// Whether free cells lead from the head to the tail, round at least three cells.
fn has_loop(position: &Puzzle) -> bool {
    let (body, mut paths) = (position.body(), vec![vec![position.head()]]);
    while let Some(path) = paths.pop() {
        for next in Direction::ALL.into_iter().filter_map(|way| position.neighbor(path[path.len() - 1], way)) {
            if next == body[body.len() - 1] && path.len() + body.len() > 3 {
                return true;
            } else if position.grid().is_open(next) && !body.contains(&next) && !path.contains(&next) {
                paths.push([&path[..], &[next]].concat());
            }
        }
    }
    false
}

fn can_eat_with_loop(start: &Puzzle) -> bool {
    let (mut open, mut seen) = (vec![start.clone()], HashSet::new());
    while let Some(position) = open.pop() {
        if position.food().is_empty() {
            return true;
        }
        let after = Direction::ALL.into_iter().filter_map(|way| position.after(&[way]).ok());
        open.extend(after.filter(|next| seen.insert(next.snake().to_vec()) && has_loop(next)));
    }
    false
}

#[test]
fn a_snake_that_survives_eats_whatever_it_can_without_losing_its_loop() {
    let mut meals = 0;
    for board in ["..../.#../..../#...", "...../.#.#./.....", "..#../...../..#..", ".../.../..#/.../..."] {
        let mut referee = Referee::new(Player::hasty());
        for start in bodies(board, Tail::Vacates, 1).iter().filter(|body| has_loop(body)).flat_map(served) {
            if can_eat_with_loop(&start) {
                referee.arrives(&start);
                meals += 1;
            }
        }
    }
    assert!(meals > 3000, "{meals}");
}

#[test]
#[ignore = "takes minutes"]
fn promises_hold_on_larger_boards() {
    for tail in [Tail::Blocks, Tail::Vacates] {
        assert!(
            check_boards(&["..../..../..../....", "......./.......", "..#../...../...../.#..."], tail, 1, 1, bold)[2]
                > 10_000
        );
    }
}

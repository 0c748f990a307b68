//! Battles and their proofs against a plain model of the game, and the moves that the search must find.

use std::time::Duration;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use snakepath::{
    Battle, Cell, Direction, Grid, Limits, Moves, Opening, Outlook, Planner, Puzzle, Rival, Ruleset, Shrink,
};

use Direction::{Down, Left, Right, Up};

/// The game as lists, stage by stage. A dead snake has no body.
#[derive(Clone, Debug, PartialEq)]
struct Model {
    side: u32,
    wraps: bool,
    is_constrictor: bool,
    snakes: Vec<(Vec<Cell>, u32)>,
    food: Vec<Cell>,
    hazards: Vec<(Cell, i32)>,
}

impl Model {
    fn of(battle: &Battle) -> Self {
        let (start, snakes) = (battle.start(), battle.snakes().iter());
        Self {
            side: start.grid().rows(),
            wraps: start.wraps(),
            is_constrictor: start.ruleset() == Ruleset::Constrictor,
            snakes: snakes.map(|snake| (snake.body().collect(), snake.health().unwrap_or(100))).collect(),
            food: battle.food().collect(),
            hazards: battle.hazards().collect(),
        }
    }

    fn after(&self, moves: &[Direction]) -> Self {
        let mut next = self.clone();
        for ((body, health), way) in next.snakes.iter_mut().zip(moves).filter(|((body, _), _)| !body.is_empty()) {
            let along = |at: u32, by: i32| (at + self.side).wrapping_add_signed(by);
            let (row, col) = (along(body[0].row, way.offset().0), along(body[0].col, way.offset().1));
            let head = Cell::new(row % self.side, col % self.side);
            let is_inside = self.wraps || row / self.side == 1 && col / self.side == 1;
            body.insert(0, head);
            body.pop();
            let damage = self.hazards.iter().find(|hazard| hazard.0 == head).map_or(0, |hazard| hazard.1);
            *health = health.saturating_add_signed(-1 - damage).min(100);
            if is_inside && self.food.contains(&head) {
                body.push(body[body.len() - 1]);
                *health = 100;
                next.food.retain(|&food| food != head);
            }
            if !is_inside || *health == 0 {
                body.clear();
            }
        }
        let moved = next.snakes.clone();
        for (number, (body, health)) in next.snakes.iter_mut().enumerate() {
            let kills = |(other, (rival, _)): (usize, &(Vec<Cell>, u32))| {
                rival.iter().skip(1).any(|cell| Some(cell) == body.first())
                    || other != number && rival.first() == body.first() && rival.len() >= body.len()
            };
            if body.is_empty() || moved.iter().enumerate().any(kills) {
                (*body, *health) = (Vec::new(), 0);
            } else if self.is_constrictor {
                let tail = body[body.len() - 1];
                body.extend((tail != body[body.len() - 2]).then_some(tail));
                *health = 100;
            }
        }
        next.food.retain(|_| !self.is_constrictor);
        next
    }

    fn is_alive(&self, snake: usize) -> bool {
        !self.snakes[snake].0.is_empty()
    }

    fn has_rivals(&self) -> bool {
        (1..self.snakes.len()).any(|snake| self.is_alive(snake))
    }

    /// What follows our move after each mix of the rivals' moves. `only_open` leaves out their needless suicides.
    fn replies(&self, first: Direction, only_open: bool) -> Vec<Self> {
        let mut mixes = vec![vec![first]];
        for (body, health) in &self.snakes[1..] {
            let is_open = |&way: &Direction| {
                let alone = Self { snakes: vec![(body.clone(), *health)], ..self.clone() }.after(&[way]);
                let hits =
                    |head| self.snakes.iter().any(|(other, _)| other.iter().rev().skip(1).any(|cell| cell == head));
                alone.snakes[0].0.first().is_some_and(|head| !hits(head))
            };
            let mut ways: Vec<_> = Direction::ALL.into_iter().filter(|way| only_open && is_open(way)).collect();
            if ways.is_empty() {
                ways = Direction::ALL[..if body.is_empty() { 1 } else { 4 }].into();
            }
            mixes = mixes.iter().flat_map(|mix| ways.iter().map(|&way| [&mix[..], &[way]].concat())).collect();
        }
        mixes.iter().map(|moves| self.after(moves)).collect()
    }

    /// Whether we can be sure to be alive after `turns` turns, and if `must_win` to be alone by then.
    fn is_sure(&self, first: Direction, turns: u32, must_win: bool) -> bool {
        self.replies(first, false).iter().all(|next| match turns {
            _ if !next.is_alive(0) || !next.has_rivals() => next.is_alive(0),
            1 => !must_win,
            _ => Direction::ALL.into_iter().any(|way| next.is_sure(way, turns - 1, must_win)),
        })
    }

    fn has_hope(&self, first: Direction, turns: u32) -> bool {
        self.replies(first, true).iter().any(|next| {
            let goes_on = || turns == 1 || Direction::ALL.into_iter().any(|way| next.has_hope(way, turns - 1));
            !next.has_rivals() || next.is_alive(0) && goes_on()
        })
    }
}

fn below(rng: &mut Pcg32, bound: usize) -> usize {
    rng.next_u32() as usize % bound
}

/// A small board on which stacked snakes start among food and hazards.
fn any_battle(rng: &mut Pcg32, side: u32, snakes: usize, ruleset: Ruleset) -> Battle {
    let grid = Grid::open(side as usize, side as usize).unwrap();
    let mut cells: Vec<_> = grid.cells().collect();
    (1..cells.len()).for_each(|index| cells.swap(index, below(rng, index + 1)));
    let (heads, others) = cells.split_at(snakes);
    let mut snake =
        |&head: &Cell| Rival { snake: vec![head; 3 + below(rng, 4)], health: Some(4 + below(rng, 40) as u32) };
    let (own, rivals): (_, Vec<_>) = (snake(&heads[0]), heads[1..].iter().map(snake).collect());
    let hazards: Vec<_> = others[1..1 + below(rng, 6)].iter().map(|&cell| (cell, [14, 3, -9][below(rng, 3)])).collect();
    let puzzle = Puzzle::build(grid.into(), own.snake, others[..below(rng, 6)].into(), below(rng, 4) == 0).unwrap();
    let puzzle = puzzle.with_safe(true).with_ruleset(ruleset).with_health(own.health).unwrap();
    Battle::new(&puzzle.with_hazards(hazards).unwrap().with_rivals(rivals).unwrap())
}

/// Open moves, but one in `slip_every` is any move.
fn any_moves(rng: &mut Pcg32, battle: &Battle, slip_every: usize) -> Vec<Direction> {
    let any_move = |snake| {
        let open: Vec<_> = battle.open_moves(snake).collect();
        let ways = if open.is_empty() || below(rng, slip_every) == 0 { &Direction::ALL[..] } else { &open };
        ways[below(rng, ways.len())]
    };
    (0..battle.snakes().len()).map(any_move).collect()
}

#[test]
fn turns_are_those_of_the_plain_model_and_can_be_taken_back() {
    let rng = &mut Pcg32::new(1, 0);
    for game in 0..1500 {
        let royale = Ruleset::Royale(Shrink { next: 2, every: 5, damage: 7 });
        let ruleset = [Ruleset::Standard, Ruleset::Constrictor, royale][game % 3];
        let (mut battle, mut past) = (any_battle(rng, 4 + game as u32 % 5, 1 + game % 4, ruleset), Vec::new());
        while !battle.is_over() && battle.turns() < 200 {
            let (before, moves) = (Model::of(&battle), any_moves(rng, &battle, 30));
            battle.play(&moves);
            assert_eq!(Model::of(&battle), before.after(&moves), "{moves:?} from {before:?}");
            assert_eq!(battle.is_shrink_due(), ruleset == royale && battle.turns() % 5 == 2);
            battle.deal(game as u64);
            past.push(before);
            if below(rng, 5) == 0 {
                assert!(battle.undo());
                assert_eq!(Some(Model::of(&battle)), past.pop());
            }
        }
        while battle.undo() {
            assert_eq!(Some(Model::of(&battle)), past.pop());
        }
        assert!(past.is_empty());
    }
}

#[test]
fn a_position_starts_the_same_game() {
    let rng = &mut Pcg32::new(2, 0);
    for ruleset in [Ruleset::Standard, Ruleset::Constrictor, Ruleset::Royale(Shrink { next: 1, every: 3, damage: 5 })] {
        let mut battle = Opening { ruleset, size: 9, ..Opening::default() }.battle(3).unwrap();
        while !battle.is_over() {
            let (mut copy, moves) = (Battle::new(&battle.position(0).unwrap()), any_moves(rng, &battle, usize::MAX));
            for game in [&mut battle, &mut copy] {
                game.play(&moves);
                if game.is_shrink_due() {
                    game.shrink(moves[0]);
                }
            }
            assert_eq!(Model::of(&copy), Model::of(&battle));
        }
    }
}

#[test]
fn every_proof_holds_in_the_plain_model() {
    let (rng, mut planner, mut proofs) = (&mut Pcg32::new(3, 0), Planner::new(), [0; 4]);
    for game in 0..160 {
        let snakes = if game % 4 == 0 { 3 } else { 2 };
        let deepest = if snakes == 2 { 5 } else { 3 };
        let mut battle = any_battle(rng, 4 + game % 3, snakes, Ruleset::Standard);
        (0..below(rng, 7)).for_each(|_| battle.play(&any_moves(rng, &battle, usize::MAX)));
        if battle.is_over() || !battle.snakes()[0].is_alive() {
            continue;
        }
        let model = Model::of(&battle);
        for (first, judged) in planner.moves(&battle.position(0).unwrap()).legal() {
            let (outlook, context) = (judged.outlook.unwrap(), format!("{first:?} from {model:?}"));
            let claims = [
                (
                    Some(outlook.horizon.min(deepest)),
                    &(|turns| model.is_sure(first, turns, false)) as &dyn Fn(u32) -> bool,
                ),
                (outlook.at_risk_in, &|turns| !model.is_sure(first, turns, false)),
                (outlook.loses_in, &|turns| !model.has_hope(first, turns)),
                (outlook.wins_in, &|turns| model.is_sure(first, turns, true)),
            ];
            for ((turns, holds), count) in claims.into_iter().zip(&mut proofs) {
                if let Some(turns) = turns.filter(|turns| (1..=deepest).contains(turns)) {
                    assert!(holds(turns), "{outlook:?} for {context}");
                    *count += 1;
                }
            }
        }
    }
    assert!(proofs.iter().all(|&count| count >= 5), "{proofs:?}");
}

/// Each snake is its head, the moves from there back to its tail, and its health.
fn position(side: usize, snakes: &[((u32, u32), &str, u32)], food: &[(u32, u32)]) -> Puzzle {
    let grid = Grid::open(side, side).unwrap();
    let snake = |&(head, back, health): &((u32, u32), &str, u32)| {
        let mut snake = vec![Cell::from(head)];
        for letter in back.chars() {
            snake.extend(grid.neighbor(snake[snake.len() - 1], Direction::from_letter(letter).unwrap(), false));
        }
        Rival { snake, health: Some(health) }
    };
    let (own, rivals): (_, Vec<_>) = (snake(&snakes[0]), snakes[1..].iter().map(snake).collect());
    let puzzle = Puzzle::build(grid.into(), own.snake, food.iter().copied().map(Cell::from).collect(), false).unwrap();
    puzzle.with_safe(true).with_health(own.health).unwrap().with_rivals(rivals).unwrap()
}

fn judge(puzzle: &Puzzle) -> Moves {
    Planner::new().moves(puzzle).clone()
}

fn outlook(moves: &Moves, first: Direction) -> Outlook {
    moves[first].as_ref().unwrap().outlook.unwrap()
}

#[test]
fn a_risk_is_better_than_a_longer_rivals_only_cell() {
    let moves = judge(&position(9, &[((4, 8), "LLL", 90), ((3, 7), "LURUU", 90), ((6, 8), "LLL", 90)], &[(1, 1)]));
    assert_eq!((moves.best(), outlook(&moves, Up).loses_in), (Some(Down), Some(1)));
    assert_eq!((outlook(&moves, Down).at_risk_in, outlook(&moves, Down).loses_in), (Some(1), None));
}

#[test]
fn the_horizon_knows_that_a_rival_may_eat_twice() {
    let snakes = [((3, 2), "RDRDRRURUUR", 86), ((5, 0), "URUUURRRDD", 99)];
    let moves = judge(&position(11, &snakes, &[(6, 0), (7, 0), (8, 0), (2, 3)]));
    assert_eq!(moves.best(), Some(Down));
    assert!(outlook(&moves, Up).horizon < Outlook::MAX_HORIZON && outlook(&moves, Up).at_risk_in.is_some());
}

#[test]
fn a_rival_along_a_wall_is_shut_in() {
    let moves = judge(&position(7, &[((1, 3), "LLLDDD", 90), ((0, 2), "LL", 90)], &[]));
    assert!(outlook(&moves, moves.best().unwrap()).wins_in.is_some(), "{moves:?}");
}

#[test]
fn with_no_legal_move_it_runs_into_a_rival_that_may_starve() {
    let snakes = [((0, 0), "DDD", 90), ((3, 1), "UUUR", 1)];
    let moves = judge(&position(7, &snakes, &[(3, 2)]));
    assert_eq!((moves.best(), moves.best_or_last_resort()), (None, Right));
}

#[test]
fn alone_it_keeps_out_of_hazards_that_it_cannot_cross() {
    let hazards = (0..5).flat_map(|row| (0..11).map(move |col| ((row, col), 14)));
    let puzzle =
        position(11, &[((5, 5), "DD", 16)], &[(0, 5)]).with_ruleset(Ruleset::Solo).with_hazards(hazards).unwrap();
    let moves = judge(&puzzle);
    assert_eq!((moves.best(), outlook(&moves, Up).at_risk_in), (Some(Left), Some(2)));
}

#[test]
fn alone_it_eats_only_when_it_must() {
    let best = |health| judge(&position(7, &[((3, 3), "DD", health)], &[(3, 4)]).with_ruleset(Ruleset::Solo)).best();
    assert_ne!(best(80), Some(Right));
    assert_eq!(best(1), Some(Right));
}

#[test]
fn a_shrink_is_foreseen() {
    // On the top row, the next hazards could starve the snake.
    let royale = |next| {
        let ruleset = Ruleset::Royale(Shrink { next, every: 25, damage: 60 });
        judge(&position(7, &[((1, 2), "LLD", 50), ((6, 6), "LL", 90)], &[]).with_ruleset(ruleset))
    };
    assert!(outlook(&royale(25), Up).horizon >= 2);
    assert_eq!((outlook(&royale(1), Up).at_risk_in, royale(1).best() == Some(Up)), (Some(2), false));
}

#[test]
fn any_size_of_board_is_searched() {
    for side in [7, 19, 25, 33, 300] {
        let far = side as u32 - 2;
        let moves = judge(&position(side, &[((far, far - 2), "UU", 90), ((far, far), "UUU", 90)], &[(far, far - 1)]));
        assert!(moves.best() != Some(Right) && moves.depth() >= Some(3), "{side}: {moves:?}");
    }
}

#[test]
fn a_time_to_think_is_used_and_kept() {
    // A clock that ticks whenever it is read.
    thread_local!(static TICKS: std::cell::Cell<u64> = const { std::cell::Cell::new(0) });
    let clock = || Duration::from_micros(TICKS.replace(TICKS.get() + 10));
    let puzzle = Opening::default().battle(1).unwrap().position(0).unwrap();
    let depths = [2, 100].map(|milliseconds| {
        let (think, started) = (Duration::from_millis(milliseconds), clock());
        let mut planner =
            Planner::new().with_limits(Limits::default().with_time(Duration::MAX, clock).with_thinking(think));
        let depth = planner.moves(&puzzle).depth();
        assert!((think * 3 / 4..think).contains(&(clock() - started)));
        depth
    });
    assert!(depths[0] < depths[1], "{depths:?}");
}

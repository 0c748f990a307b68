//! Looks two turns ahead at the worst that the nearest rivals can do, and rates what is left by who reaches which cells
//! first.

use super::Outlook;
use super::bits::{Bits, Stepper, Window};
use crate::{Cell, Direction, Puzzle};

const TURNS: u32 = 2;
/// Only this many rivals are played, the nearest; the bodies of the others are still in the way.
const MOST_RIVALS: usize = 3;
const SNAKES: usize = MOST_RIVALS + 1;
/// A flood ends after this many moves, by when it has settled who gets what.
const FLOOD_MOVES: u32 = 40;

// The worth of things, in sixteenths of a cell of room. They are estimates, and were not fitted to any opponent.
const CELL: i32 = 16;
const HAZARD_CELL: i32 = 5;
const RIVAL_CELL: i32 = 8;
const SEGMENT: i32 = 400;
/// A lead in length counts in full up to this many segments.
const AMPLE_LEAD: i32 = 4;
const MOVE_TO_FOOD: i32 = 24;
const FAR_FOOD: i32 = 14;
const HEALTH: i32 = 4;
const HUNGER: i32 = 150;
const TRAPPED: i32 = 4000;
const RIVAL_GONE: i32 = 3000;
const DEATH: i32 = 100_000;

/// What one first move leads to.
pub struct View {
    pub score: i32,
    pub room: u32,
    /// The cells that a rival can reach first within the horizon: each with that move, and with the rival's length.
    pub claims: Vec<(Cell, u32, u32)>,
}

#[derive(Clone, Copy, Default)]
struct Snake {
    head: usize,
    length: u32,
    health: i32,
    meals: u32,
    is_alive: bool,
}

#[derive(Clone, Copy)]
struct State<const N: usize> {
    /// Ours is the first.
    snakes: [Snake; SNAKES],
    /// The cells that heads have entered since the start.
    fresh: Bits<N>,
    food: Bits<N>,
    turn: u32,
}

/// What stays the same through the look.
struct Arena<'a, const N: usize> {
    puzzle: &'a Puzzle,
    window: Window,
    stepper: Stepper<N>,
    /// For each move, the cells that are open by then, and for each snake the cells of its starting body that are not.
    open: Vec<Bits<N>>,
    bodies: [Vec<Bits<N>>; SNAKES],
    hazards: Bits<N>,
    start: State<N>,
}

/// Who reaches what first, for our snake and for all rivals together.
struct Shares<const N: usize> {
    cells: [Bits<N>; 2],
    moves_to_food: Option<u32>,
    is_trapped: [bool; 2],
}

pub fn views(puzzle: &Puzzle, is_legal: [bool; 4]) -> [Option<View>; 4] {
    match Window::of(puzzle).cells() {
        ..=128 => Arena::<2>::new(puzzle).views(is_legal),
        129..=448 => Arena::<7>::new(puzzle).views(is_legal),
        _ => Arena::<16>::new(puzzle).views(is_legal),
    }
}

impl<'a, const N: usize> Arena<'a, N> {
    fn new(puzzle: &'a Puzzle) -> Self {
        let (window, head) = (Window::of(puzzle), puzzle.head());
        let mut rivals: Vec<_> = puzzle
            .rivals()
            .iter()
            .filter(|rival| window.index(rival.snake[0]).is_some() && puzzle.starves_by(rival) != Some(1))
            .collect();
        rivals.sort_by_key(|rival| rival.snake[0].row.abs_diff(head.row) + rival.snake[0].col.abs_diff(head.col));
        let played = [(puzzle.snake(), puzzle.health())]
            .into_iter()
            .chain(rivals.iter().map(|rival| (&rival.snake[..], rival.health)));
        let (mut snakes, mut bodies) = ([Snake::default(); SNAKES], [const { Vec::new() }; SNAKES]);
        let last = (TURNS + FLOOD_MOVES) as usize;
        let by_move = |cells: &mut dyn Iterator<Item = (Cell, usize)>| {
            let mut closed = vec![Bits::NONE; last + 1];
            cells.for_each(|(cell, opens)| closed[opens.saturating_sub(1).min(last)] |= window.set([cell]));
            (0..last).rev().for_each(|time| closed[time] = closed[time] | closed[time + 1]);
            closed
        };
        for (index, (cells, health)) in played.take(SNAKES).enumerate() {
            let (head, health) =
                (window.index(cells[0]).unwrap_or(0), health.map_or(i32::MAX / 2, |health| health.min(1 << 20) as i32));
            snakes[index] = Snake { head, length: cells.len() as u32, health, meals: 0, is_alive: true };
            bodies[index] = by_move(&mut cells.iter().rev().copied().zip(1..));
        }
        let floor =
            window.set((0..window.cells()).map(|index| window.cell(index)).filter(|&cell| puzzle.grid().is_open(cell)));
        let closed = by_move(&mut puzzle.closed().iter().map(|&(cell, opens)| (cell, opens as usize)));
        let hazards = window.set(puzzle.hazards().iter().filter(|hazard| hazard.1 > 0).map(|hazard| hazard.0));
        let start =
            State { snakes, fresh: Bits::NONE, food: window.set(puzzle.food().iter().map(|food| food.cell)), turn: 0 };
        let open = closed.into_iter().map(|closed| floor & !closed).collect();
        Self { puzzle, window, stepper: Stepper::new(window), open, bodies, hazards, start }
    }

    fn views(&self, is_legal: [bool; 4]) -> [Option<View>; 4] {
        Direction::ALL.map(|first| {
            let cell = self.puzzle.neighbor(self.puzzle.head(), first).filter(|_| is_legal[first as usize])?;
            // Only a wrap past the window's edge leaves it.
            let Some(to) = self.window.index(cell) else { return Some(View { score: 0, room: 0, claims: Vec::new() }) };
            let (room, claims) = self.claims(to);
            Some(View { score: self.worst(&self.start, to, i32::MIN), room, claims })
        })
    }

    /// The cells that a head may enter on move `time`.
    #[inline]
    fn free(&self, state: &State<N>, time: u32) -> Bits<N> {
        let snakes = state.snakes.iter().zip(&self.bodies).filter(|(snake, _)| snake.is_alive);
        // A meal keeps the tail where it is on the move after it.
        let taken =
            snakes.fold(state.fresh, |taken, (snake, body)| taken | body[time.saturating_sub(snake.meals) as usize]);
        self.open[time as usize] & !taken
    }

    fn moves(&self, state: &State<N>, snake: usize) -> Bits<N> {
        self.stepper.around(Bits::only(state.snakes[snake].head)) & self.free(state, state.turn + 1)
    }

    /// The worth of our best move.
    fn best(&self, state: &State<N>, enough: i32) -> i32 {
        if !state.snakes[0].is_alive {
            // To take every rival along is a draw.
            let is_draw = state.snakes.iter().all(|snake| !snake.is_alive);
            return (state.turn as i32 + 4 * i32::from(is_draw) - 16) * DEATH;
        } else if state.turn == TURNS {
            return self.rate(state);
        }
        let mut best = (state.turn as i32 - 15) * DEATH;
        for to in self.moves(state, 0).members() {
            best = best.max(self.worst(state, to, best));
            if best >= enough {
                break;
            }
        }
        best
    }

    /// The worth of our move to `to` against the rivals' worst replies, or any value below `beaten` if it is.
    fn worst(&self, state: &State<N>, to: usize, beaten: i32) -> i32 {
        let mut worst = i32::MAX;
        self.reply(state, [Some(to), None, None, None], 1, (beaten, &mut worst));
        worst
    }

    fn reply(
        &self,
        state: &State<N>,
        mut heads: [Option<usize>; SNAKES],
        rival: usize,
        (beaten, worst): (i32, &mut i32),
    ) {
        if rival == SNAKES {
            *worst = self.best(&self.play(state, heads), *worst).min(*worst);
            return;
        }
        let moves = if state.snakes[rival].is_alive { self.moves(state, rival) } else { Bits::NONE };
        if moves.is_empty() {
            return self.reply(state, heads, rival + 1, (beaten, worst));
        }
        // A rival that cannot come near within the look makes just one move.
        let is_far =
            rival > 1 && self.apart(state.snakes[0].head, state.snakes[rival].head) > 2 * (TURNS - state.turn) + 1;
        for to in moves.members().take(if is_far { 1 } else { 4 }) {
            heads[rival] = Some(to);
            if *worst > beaten {
                self.reply(state, heads, rival + 1, (beaten, worst));
            }
        }
    }

    fn apart(&self, one: usize, other: usize) -> u32 {
        crate::engine::state::Board::new(self.puzzle).manhattan(self.window.cell(one), self.window.cell(other))
    }

    /// One turn. A snake with no move dies.
    fn play(&self, state: &State<N>, heads: [Option<usize>; SNAKES]) -> State<N> {
        let (mut next, full) = (State { turn: state.turn + 1, ..*state }, self.puzzle.full_health() as i32);
        for (index, snake) in next.snakes.iter_mut().enumerate() {
            let Some(head) = heads[index] else {
                snake.is_alive = false;
                continue;
            };
            let loses_to = |other: usize| {
                other != index && heads[other] == Some(head) && state.snakes[other].length >= snake.length
            };
            snake.is_alive = !(0..SNAKES).any(loses_to);
            if state.food.has(head) {
                (snake.length, snake.meals, snake.health) = (snake.length + 1, snake.meals + 1, snake.health.max(full));
            } else {
                snake.health = (snake.health - 1)
                    .saturating_sub(self.puzzle.damage(self.window.cell(head)))
                    .min(snake.health.max(full));
            }
            (snake.head, snake.is_alive) = (head, snake.is_alive && snake.health > 0);
            next.fresh |= Bits::only(head);
        }
        State { food: next.food & !next.fresh, ..next }
    }

    /// Floods from all heads at once. A tie goes to the longer snake. A side is trapped once it has had to wait for more
    /// moves than it has cells.
    fn share(&self, state: &State<N>) -> Shares<N> {
        let (us, rivals) = (&state.snakes[0], state.snakes[1..].iter().filter(|snake| snake.is_alive));
        let heads = |is_stronger: bool| {
            rivals
                .clone()
                .filter(|rival| (rival.length >= us.length) == is_stronger)
                .fold(Bits::NONE, |set, rival| set | Bits::only(rival.head))
        };
        // In the order in which they win ties.
        let mut cells = [heads(true), Bits::only(us.head), heads(false)];
        let (mut moves_to_food, mut is_trapped) = (None, [false; 2]);
        for moves in 1..=FLOOD_MOVES {
            let (mut free, before) = (self.free(state, state.turn + moves) & !(cells[0] | cells[1] | cells[2]), cells);
            for (side, cells) in cells.iter_mut().enumerate() {
                if !is_trapped[usize::from(side != 1)] {
                    *cells |= self.stepper.around(*cells) & free;
                    free = free & !*cells;
                }
            }
            if moves_to_food.is_none() && !(cells[1] & state.food).is_empty() {
                moves_to_food = Some(moves);
            }
            let grew = [cells[1] != before[1], (cells[0] | cells[2]) != (before[0] | before[2])];
            let counts = [cells[1], cells[0] | cells[2]].map(Bits::count);
            for side in 0..2 {
                is_trapped[side] |=
                    !grew[side] && counts[side] <= moves && moves < us.length.max(state.snakes[1].length);
            }
            if grew == [false; 2] && (0..2).all(|side| is_trapped[side] || counts[side] > us.length + 1) {
                break;
            }
        }
        Shares { cells: [cells[1], cells[0] | cells[2]], moves_to_food, is_trapped }
    }

    fn rate(&self, state: &State<N>) -> i32 {
        let (us, shares) = (&state.snakes[0], self.share(state));
        let rivals = state.snakes[1..].iter().filter(|snake| snake.is_alive);
        let gone = self.start.snakes[1..].iter().filter(|snake| snake.is_alive).count() - rivals.clone().count();
        let room = |cells: Bits<N>| {
            CELL * (cells & !self.hazards).count() as i32 + HAZARD_CELL * (cells & self.hazards).count() as i32
        };
        let lead = us.length as i32 - rivals.map(|rival| rival.length).max().unwrap_or(0) as i32;
        let to_food = shares.moves_to_food.map_or(FAR_FOOD, |moves| FAR_FOOD.min(moves as i32));
        let spare_health = us.health.min(100) - if self.hazards.is_empty() { 2 } else { 5 } * to_food;
        room(shares.cells[0]) - room(shares.cells[1]) * RIVAL_CELL / CELL
            + SEGMENT * lead.min(AMPLE_LEAD)
            + SEGMENT / 4 * us.meals as i32
            - MOVE_TO_FOOD * to_food * if lead < AMPLE_LEAD { 4 } else { 1 } / 4
            + HEALTH * us.health.min(100)
            + HUNGER * (spare_health - 10).min(0)
            + TRAPPED * (i32::from(shares.is_trapped[1]) - 2 * i32::from(shares.is_trapped[0])) / 2
            + RIVAL_GONE * gone as i32
    }

    /// Our room after a move to `to`, and the cells that rivals can reach first.
    fn claims(&self, to: usize) -> (u32, Vec<(Cell, u32, u32)>) {
        let (snakes, mut claims) = (&self.start.snakes, Vec::new());
        let mut order: Vec<_> = (0..SNAKES).filter(|&index| snakes[index].is_alive).collect();
        order.sort_by_key(|&index| (std::cmp::Reverse(snakes[index].length), index == 0));
        let (mut cells, mut taken) = (snakes.map(|snake| Bits::only(snake.head)), Bits::NONE);
        cells[0] = Bits::only(to);
        let mut lengths = snakes.map(|snake| snake.length);
        for time in 1..=FLOOD_MOVES {
            let free = self.free(&self.start, time);
            for &index in &order {
                let reach = if (index, time) == (0, 1) { cells[0] } else { self.stepper.around(cells[index]) };
                let new = reach & free & !taken;
                (cells[index], taken) = (cells[index] | new, taken | new);
                if index > 0 && time <= Outlook::MAX_HORIZON {
                    lengths[index] += u32::from(!(new & self.start.food).is_empty());
                    claims.extend(new.members().map(|cell| (self.window.cell(cell), time, lengths[index])));
                }
            }
        }
        (cells[0].count(), claims)
    }
}

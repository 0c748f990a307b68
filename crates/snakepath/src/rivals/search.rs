//! Chooses a move by alpha-beta search of a battle, a turn deeper each time.
//!
//! On each turn we move first, and the rivals reply knowing our move. Of several rivals only one replies at a time, and
//! only a near one; the others make a plain move. Nothing here is a proof.

use std::cmp::Reverse;

use super::Battle;
use super::budget::{Budget, Spent};
use super::measure::{MOST_WORTH, Measure, UNIT};
use crate::{Cell, Direction, Limit};

/// A win on turn n is worth this less n, and a loss the negative of that.
const WIN: i32 = 10 * MOST_WORTH;
/// Beyond every worth.
const ENDLESS: i32 = 2 * WIN;
/// All die together. The search prefers that only to a game that it would seldom win.
const DRAW: i32 = -2 * UNIT;
/// The search goes no deeper than this many turns.
const MOST_DEPTH: u32 = 48;
/// Nor deeper than this once all moves but one lose.
const FORCED_DEPTH: u32 = 5;
/// A rival that is not the nearest replies only from within this distance.
const NEAR: u32 = 4;
/// With this many turns still to search, moves after the first get a cheaper try before a full one.
const REDUCED_FROM: u32 = 3;
/// The replies of four rivals.
const MOST_OPTIONS: usize = 12;
// The sizes of the two tables that order the steps.
const HINTS: usize = 1 << 13;
const MERITS: usize = 1 << 10;

/// What a search has found.
#[derive(Clone, Copy)]
pub struct Choice {
    pub best: Direction,
    pub worth: i32,
    /// The turns that it looked ahead.
    pub depth: u32,
    /// What stopped it before its effort was spent.
    pub limit: Option<Limit>,
}

impl Choice {
    pub fn is_decided(&self) -> bool {
        is_won(self.worth) || is_lost(self.worth)
    }

    /// The turns in which the search expects to win.
    pub fn wins_in(&self) -> Option<u32> {
        is_won(self.worth).then(|| WIN.abs_diff(self.worth))
    }
}

fn is_won(worth: i32) -> bool {
    worth > WIN / 2
}

fn is_lost(worth: i32) -> bool {
    worth < -WIN / 2
}

/// A first move to choose from.
pub struct First {
    way: Direction,
    /// It is taken off the worth, unless that is a win or a loss.
    handicap: i32,
    /// For any but the best move, it may be too high.
    worth: i32,
}

impl First {
    pub fn new(way: Direction, handicap: i32) -> Self {
        Self { way, handicap, worth: 0 }
    }
}

/// One snake's move.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Step {
    snake: u16,
    way: Direction,
}

/// The steps that one side may choose from.
#[derive(Clone, Copy)]
struct Options {
    steps: [Step; MOST_OPTIONS],
    count: usize,
}

impl Options {
    const NONE: Self = Self { steps: [Step { snake: 0, way: Direction::Up }; MOST_OPTIONS], count: 0 };

    #[inline]
    fn push(&mut self, snake: usize, way: Direction) {
        if self.count < MOST_OPTIONS {
            self.steps[self.count] = Step { snake: snake as u16, way };
            self.count += 1;
        }
    }

    #[inline]
    fn put_first(&mut self, index: usize) {
        (0..index).rev().for_each(|before| self.steps.swap(before, before + 1));
    }
}

/// A place in the tree, and the worths between which it matters.
#[derive(Clone, Copy)]
struct Node {
    /// A hash of the steps that lead here. It only finds hints.
    path: u32,
    depth: u32,
    alpha: i32,
    beta: i32,
}

impl Node {
    const ROOT: Self = Self { path: 1, depth: 0, alpha: -ENDLESS, beta: ENDLESS };

    #[inline]
    fn after(self, step: Step) -> Self {
        let path =
            (self.path.rotate_left(11) ^ (u32::from(step.snake) << 2 | step.way as u32)).wrapping_mul(0x9e37_79b1);
        Self { path, ..self }
    }

    #[inline]
    fn slot(self) -> usize {
        (self.path >> (32 - HINTS.ilog2())) as usize
    }
}

pub struct Search<'a> {
    battle: &'a mut Battle,
    budget: Budget<'a>,
    measure: &'a mut dyn Measure,
    us: usize,
    first_turn: u32,
    /// The moves of all snakes, for each turn of the present line.
    moves: Vec<Direction>,
    /// By path, the step that was best when the search was last there.
    hints: Vec<Option<Step>>,
    /// By snake, cell and direction: how often a step was the best.
    merits: Vec<u32>,
}

impl<'a> Search<'a> {
    pub fn new(battle: &'a mut Battle, us: usize, measure: &'a mut dyn Measure, budget: Budget<'a>) -> Self {
        let moves = vec![Direction::Up; battle.snakes().len() * (MOST_DEPTH as usize + 1)];
        let first_turn = battle.turns();
        Self { battle, budget, measure, us, first_turn, moves, hints: vec![None; HINTS], merits: vec![0; MERITS] }
    }

    pub fn spent(&self) -> u64 {
        self.budget.spent()
    }

    /// Chooses among first moves, of which there is at least one. Of equals it takes the first.
    pub fn choose(&mut self, firsts: &mut [First]) -> Choice {
        let mut depth = 0;
        let mut ended = self.deepen_until_clear(firsts, &mut depth);
        // The budget may have ended just as the best move was found to lose.
        let &First { mut way, worth, .. } = firsts.iter().find(|first| !is_lost(first.worth)).unwrap_or(&firsts[0]);
        if ended.is_ok() && is_lost(worth) && self.battle.snakes().len() > 1 {
            ended =
                (1..=MOST_DEPTH.min(depth + 2)).try_for_each(|depth| self.gamble(firsts, depth).map(|best| way = best));
        }
        Choice { best: way, worth, depth, limit: ended.err().and_then(Spent::limit) }
    }

    fn deepen_until_clear(&mut self, firsts: &mut [First], depth: &mut u32) -> Result<(), Spent> {
        loop {
            self.deepen(firsts, *depth + 1)?;
            *depth += 1;
            let playable = firsts.iter().filter(|first| !is_lost(first.worth)).count();
            let is_forced = playable == 1 && *depth >= FORCED_DEPTH;
            let is_clear = playable == 0 || is_won(firsts[0].worth) || is_forced;
            if is_clear || *depth == MOST_DEPTH || self.budget.is_half_spent() {
                return Ok(());
            }
        }
    }

    /// Puts the best move first. The best so far is tried first, so what an unfinished search has found is no worse.
    fn deepen(&mut self, firsts: &mut [First], depth: u32) -> Result<(), Spent> {
        let (mut replies, mut best) = (self.replies(), -ENDLESS);
        for index in 0..firsts.len() {
            let first = &mut firsts[index];
            if !is_lost(first.worth) {
                let step = Step { snake: self.us as u16, way: first.way };
                let worth = self.our_step(step, &mut replies, Node { depth, alpha: best, ..Node::ROOT }, index)?;
                first.worth = if is_won(worth) || is_lost(worth) { worth } else { worth - first.handicap };
            }
            if first.worth > best {
                best = first.worth;
                firsts[..=index].rotate_right(1);
            }
        }
        Ok(())
    }

    /// Where the rivals can beat every move, the one that the fewest replies beat, and the latest. A rival may even die
    /// on this turn and clear the way.
    fn gamble(&mut self, firsts: &[First], depth: u32) -> Result<Direction, Spent> {
        // Chances are in thousandths. A reply that does not beat us counts as an even game at best, so that the rivals'
        // blunders do not tempt us, and one that is not open counts for a hundredth of one that is.
        const EVEN_CHANCE: i32 = 500;
        const PER_TURN: i32 = 30;
        const OPEN_WEIGHT: i32 = 100;
        let (near, mut best) = (self.replies(), (i32::MIN, firsts[0].way));
        let mut rivals: Vec<_> = near.steps[..near.count].iter().map(|step| step.snake).collect();
        rivals.sort_unstable();
        rivals.dedup();
        for &First { way, .. } in firsts {
            let (step, mut sum) = (Step { snake: self.us as u16, way }, 0);
            *self.move_of(self.us) = way;
            for reply in rivals.iter().flat_map(|&snake| Direction::ALL.map(|way| Step { snake, way })) {
                let worth = self.play(reply, Node { depth, ..Node::ROOT }.after(step))?;
                let chance = match is_lost(worth) {
                    true => (PER_TURN * (worth + WIN - 1)).min(EVEN_CHANCE / 2),
                    false => (EVEN_CHANCE + worth / 10).clamp(EVEN_CHANCE / 2, EVEN_CHANCE),
                };
                let is_open = self.battle.open_moves(reply.snake.into()).any(|open| open == reply.way);
                sum += chance * if is_open { OPEN_WEIGHT } else { 1 };
            }
            if sum > best.0 {
                best = (sum, way);
            }
        }
        Ok(best.1)
    }

    /// The worth of the position, with us to move.
    fn our_turn(&mut self, mut node: Node) -> Result<i32, Spent> {
        let turns = (self.battle.turns() - self.first_turn) as i32;
        let (is_alive, others) = (self.battle.snakes()[self.us].is_alive(), self.battle.snakes().len() - 1);
        match (is_alive, self.battle.living().count()) {
            (false, 0) if others > 0 => return Ok(DRAW),
            (false, _) => return Ok(turns - WIN),
            (true, 1) if others > 0 => return Ok(WIN - turns),
            _ => {}
        }
        if node.depth == 0 {
            let (worth, work) = self.measure.worth(self.battle);
            return self.budget.spend(work).map(|()| worth);
        }
        let mut options = Options::NONE;
        self.battle.open_moves(self.us).for_each(|way| options.push(self.us, way));
        if options.count == 0 {
            options.push(self.us, Direction::Up);
        }
        self.order(&mut options);
        self.follow_hint(&mut options, node);
        let (mut replies, mut best) = (self.replies(), (-ENDLESS, options.steps[0]));
        for index in 0..options.count {
            let worth = self.our_step(options.steps[index], &mut replies, node, index)?;
            if worth > best.0 {
                (best, node.alpha) = ((worth, options.steps[index]), node.alpha.max(worth));
            }
            if worth >= node.beta {
                break;
            }
        }
        self.remember(best.1, node);
        Ok(best.0)
    }

    /// The worth of our step, the `index`th that is tried. A later one is first only asked whether it is any better.
    #[inline]
    fn our_step(&mut self, step: Step, replies: &mut Options, node: Node, index: usize) -> Result<i32, Spent> {
        *self.move_of(self.us) = step.way;
        let node = node.after(step);
        if index > 0 && node.depth >= REDUCED_FROM {
            let worth = self.their_turn(replies, Node { beta: node.alpha + 1, ..node })?;
            if worth <= node.alpha {
                return Ok(worth);
            }
        }
        self.their_turn(replies, node)
    }

    /// The worth of the rivals' best reply, which is then the first to be tried against our next step.
    fn their_turn(&mut self, replies: &mut Options, mut node: Node) -> Result<i32, Spent> {
        self.follow_hint(replies, node);
        let mut worst = (ENDLESS, 0);
        for index in 0..replies.count {
            let reply = replies.steps[index];
            // A later reply is seldom the best, so it is dropped if a shallower search finds it harmless.
            if index > 0 && node.depth >= REDUCED_FROM {
                let shallower = Node { alpha: node.beta - 1, depth: node.depth - 1, ..node };
                if self.play(reply, shallower)? >= node.beta {
                    worst.0 = worst.0.min(node.beta);
                    continue;
                }
            }
            let worth = self.play(reply, node)?;
            (worst, node.beta) = (worst.min((worth, index)), node.beta.min(worth));
            if worth <= node.alpha {
                break;
            }
        }
        replies.put_first(worst.1);
        self.remember(replies.steps[0], node);
        Ok(worst.0)
    }

    /// Plays our move, the reply and the other rivals' plain moves, and searches on.
    #[inline]
    fn play(&mut self, reply: Step, node: Node) -> Result<i32, Spent> {
        self.budget.turn(self.battle)?;
        let (snakes, replier) = (self.battle.snakes().len(), usize::from(reply.snake));
        let moves = &mut self.moves[(self.battle.turns() - self.first_turn) as usize * snakes..][..snakes];
        let plain = moves[replier];
        if replier != self.us {
            moves[replier] = reply.way;
        }
        self.battle.play(moves);
        moves[replier] = plain;
        if self.battle.is_shrink_due() {
            // The side that is worst for us is most likely the nearest.
            let margins = self.battle.zone.margins(self.battle.snakes()[self.us].head());
            let side = Direction::ALL.into_iter().min_by_key(|&side| margins[side as usize]);
            self.battle.shrink(side.unwrap_or(Direction::Up));
        }
        let worth = self.our_turn(Node { depth: node.depth - 1, ..node.after(reply) });
        self.battle.undo();
        worth
    }

    /// Sets each rival's plain move for this turn, and lists the replies. With no rival, the one reply changes nothing.
    fn replies(&mut self) -> Options {
        let (battle, us, mut replies) = (&*self.battle, self.us, Options::NONE);
        let distance = |head: Cell| battle.distance(battle.snakes()[us].head(), head);
        let rivals = battle.living().filter(|&(number, _)| number != us);
        let near = rivals.clone().map(|(_, rival)| distance(rival.head())).min().unwrap_or(0).max(NEAR);
        let (is_crowd, offset) =
            (rivals.clone().count() > 1, (battle.turns() - self.first_turn) as usize * battle.snakes().len());
        for (number, rival) in rivals {
            let plain = is_crowd.then(|| plain_move(battle, number));
            self.moves[offset + number] = plain.unwrap_or(Direction::Up);
            if distance(rival.head()) <= near {
                // All plain moves together are one reply, which the first rival's list has.
                let (known, repeat) = (replies.count, plain.filter(|_| replies.count > 0));
                battle.open_moves(number).filter(|&way| Some(way) != repeat).for_each(|way| replies.push(number, way));
                if replies.count == known && known == 0 {
                    replies.push(number, Direction::Up);
                }
            }
        }
        if replies.count == 0 {
            replies.push(us, Direction::Up);
        }
        self.order(&mut replies);
        replies
    }

    #[inline]
    fn move_of(&mut self, snake: usize) -> &mut Direction {
        &mut self.moves[(self.battle.turns() - self.first_turn) as usize * self.battle.snakes().len() + snake]
    }

    #[inline]
    fn order(&self, options: &mut Options) {
        for index in 1..options.count {
            let merit = |step: Step| Reverse(self.merits[self.merit_slot(step)]);
            let own = merit(options.steps[index]);
            for before in (0..index).rev() {
                if merit(options.steps[before]) <= own {
                    break;
                }
                options.steps.swap(before, before + 1);
            }
        }
    }

    #[inline]
    fn follow_hint(&self, options: &mut Options, node: Node) {
        if let Some(index) =
            options.steps[..options.count].iter().position(|&step| Some(step) == self.hints[node.slot()])
        {
            options.put_first(index);
        }
    }

    #[inline]
    fn remember(&mut self, best: Step, node: Node) {
        self.hints[node.slot()] = Some(best);
        let slot = self.merit_slot(best);
        self.merits[slot] = self.merits[slot].wrapping_add(node.depth * node.depth);
    }

    #[inline]
    fn merit_slot(&self, Step { snake, way }: Step) -> usize {
        let spot = self.battle.spot(self.battle.snakes()[usize::from(snake)].head());
        ((spot * 2 + usize::from(usize::from(snake) == self.us)) * 4 + way as usize) % MERITS
    }
}

/// What a rival does when it is not replying: it eats, or else takes the cell with the most ways on.
fn plain_move(battle: &Battle, snake: usize) -> Direction {
    let appeal = |&way: &Direction| {
        let cell = battle.step(battle.snakes()[snake].head(), way)?;
        let is_free = |&onward: &Direction| battle.step(cell, onward).is_some_and(|next| !battle.is_blocked(next));
        let ways_on = Direction::ALL.into_iter().filter(is_free).count();
        Some((ways_on > 0, battle.has_food(cell), battle.damage(cell) <= 0, ways_on))
    };
    battle.open_moves(snake).max_by_key(appeal).unwrap_or(Direction::Up)
}

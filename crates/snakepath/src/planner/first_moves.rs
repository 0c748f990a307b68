//! Judges the four first moves together, under one set of limits.
//!
//! Each move has up to three questions: its fate, its route, and how long it lasts. They take ever longer turns, so that
//! a hard one does not use up the limits before an easy one is asked, and each turn starts from the bounds of the last.
//! The answers feed each other: a safe route shows that its move survives, and a move that dies has no safe route.

use std::cmp::Reverse;

use super::{Planner, limit_of};
use crate::engine::best;
use crate::engine::meter::Halt;
use crate::engine::{Proof, Question};
use crate::{Direction, Fate, FirstMove, Limit, Limits, Moves, Objective, Outcome, Puzzle, Route, Tally, rivals};

/// The work of a question's first turn, about half a millisecond, and the factor by which turns grow.
const FIRST_TURN: u64 = 1 << 17;
const TURN_GROWTH: u64 = 8;
/// The part of a time to think after which all searches stop, so that the answer is ready within it.
const THINKING_PERCENT: u32 = 97;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Topic {
    Fate,
    Route,
    Lasts,
}

/// The answers for one legal move. An `Err` is the halt that the last try ended with.
struct Inquiry {
    first: [Direction; 1],
    fate: Result<Fate, Halt>,
    proof: Result<Proof, Halt>,
    lasts: (u32, Result<(), Halt>),
}

impl Inquiry {
    fn new(puzzle: &Puzzle, first: Direction) -> Self {
        let (first, unasked) = ([first], Halt::TurnOver);
        if puzzle.health().is_some() && puzzle.health_along(&first).is_none() {
            return Self { first, fate: Ok(Fate::Dies), proof: Ok(Proof::Starved), lasts: (0, Ok(())) };
        }
        Self { first, fate: Err(unasked), proof: Err(unasked), lasts: (1, Err(unasked)) }
    }

    fn is_open(&self, topic: Topic) -> bool {
        let halt = match topic {
            Topic::Fate => self.fate.as_ref().err().copied(),
            Topic::Route => self.proof.err(),
            Topic::Lasts => self.lasts.1.err().filter(|_| self.fate == Ok(Fate::Dies)),
        };
        halt == Some(Halt::TurnOver)
    }
}

impl Planner {
    /// Judges each first move. The limits are for all of them together.
    pub fn moves(&mut self, puzzle: &Puzzle) -> &Moves {
        let Limits { time: usual, thinking, .. } = self.account.limits;
        let thinking = usual.zip(thinking).filter(|&((time, _), thinking)| thinking <= time);
        if let Some(((_, clock), thinking)) = thinking {
            self.account.limits.time = Some((thinking / 100 * THINKING_PERCENT, clock));
        }
        self.judge_first_moves(puzzle);
        self.account.limits.time = usual;
        // A search that was given a time to think is meant to end by the clock.
        self.moves.battle_limit.take_if(|&mut limit| limit == Limit::Time && thinking.is_some());
        &self.moves
    }

    fn judge_first_moves(&mut self, puzzle: &Puzzle) {
        for old in std::mem::take(&mut self.moves).options.into_iter().flatten() {
            self.recycle(old.outcome);
            if let Fate::Survives(escape) = old.fate {
                self.spare_escapes.push(escape);
            }
        }
        let mut inquiries = self.begin(puzzle);
        // Fates come first, since a bot needs them most. The search of a battle comes next, and leaves the routes some time.
        self.take_turn(puzzle, &mut inquiries, &[Topic::Fate], FIRST_TURN);
        let is_doomed =
            inquiries.each_ref().map(|inquiry| inquiry.as_ref().map(|inquiry| inquiry.fate == Ok(Fate::Dies)));
        let advice = rivals::advise(puzzle, is_doomed, &mut self.account);
        let outlooks = advice.as_ref().map_or([None; 4], |advice| advice.outlooks);
        self.inquire(puzzle, &mut inquiries, &[Topic::Fate, Topic::Route, Topic::Lasts]);
        for inquiry in inquiries.into_iter().flatten() {
            let (index, question) = (inquiry.first[0] as usize, Question { puzzle, opening: &inquiry.first });
            self.best.swap_bounds(&mut self.first_routes[index]);
            let (outcome, fate) = (self.word(question, inquiry.proof), fate_of(inquiry.fate));
            let lasts = Tally { at_least: inquiry.lasts.0.into(), limit: inquiry.lasts.1.err().map(limit_of) };
            let lasts = (fate == Fate::Dies).then_some(lasts);
            self.moves.options[index] = Some(FirstMove { fate, outcome, lasts, outlook: outlooks[index] });
        }
        self.moves.best = match advice {
            Some(advice) => self.follow(puzzle, &advice),
            None => choose(puzzle, &self.moves),
        };
        self.moves.nodes = self.account.nodes();
        self.tidy(puzzle);
    }

    /// The best legal move of a battle.
    fn follow(&mut self, puzzle: &Puzzle, advice: &rivals::Advice) -> Option<Direction> {
        (self.moves.depth, self.moves.last_resort) = (Some(advice.depth), Some(advice.best));
        self.moves.battle_limit = advice.limit;
        // Alone and doomed by lack of room, the snake knows exactly which move lasts longest.
        let lasts = |first: &FirstMove| Some(first.lasts?.at_least);
        if puzzle.rivals().is_empty() && self.moves.legal().all(|(_, first)| first.fate == Fate::Dies) {
            return self
                .moves
                .legal()
                .max_by_key(|&(way, first)| (lasts(first), way == advice.best))
                .map(|(way, _)| way);
        }
        Some(advice.best).filter(|&best| self.moves[best].is_some())
    }

    /// The fate of each first move, without the routes; `None` for an illegal one. Index it by `direction as usize`.
    ///
    /// ```
    /// use snakepath::{Direction, Grid, Planner, Puzzle};
    ///
    /// let puzzle = Puzzle::new(Grid::from_rows(["...", "..#"])?, [(0, 1), (0, 0), (1, 0)], (1, 1))?;
    /// let fates = Planner::new().fates(&puzzle).map(|fate| fate.map(|fate| fate.name()));
    /// assert_eq!(fates, [None, Some("survives"), None, Some("dies")]);
    /// # Ok::<(), snakepath::PuzzleError>(())
    /// ```
    pub fn fates(&mut self, puzzle: &Puzzle) -> [Option<Fate>; 4] {
        let mut inquiries = self.begin(puzzle);
        self.inquire(puzzle, &mut inquiries, &[Topic::Fate]);
        self.tidy(puzzle);
        inquiries.map(|inquiry| Some(fate_of(inquiry?.fate)))
    }

    /// Whether the snake can go on for ever after one move; `None` if that move is illegal.
    pub fn fate(&mut self, puzzle: &Puzzle, first: Direction) -> Option<Fate> {
        let mut only = [self.begin(puzzle)[first as usize].take()];
        self.inquire(puzzle, &mut only, &[Topic::Fate]);
        self.tidy(puzzle);
        only.into_iter().flatten().next().map(|inquiry| fate_of(inquiry.fate))
    }

    fn begin(&mut self, puzzle: &Puzzle) -> [Option<Inquiry>; 4] {
        self.account.start();
        for route in &mut self.first_routes {
            route.reset(best::ceiling(puzzle));
            route.raise(1);
        }
        Direction::ALL.map(|first| puzzle.allows(first).then(|| Inquiry::new(puzzle, first)))
    }

    /// Gives out turns until no question is open.
    fn inquire(&mut self, puzzle: &Puzzle, inquiries: &mut [Option<Inquiry>], topics: &[Topic]) {
        let mut effort = FIRST_TURN;
        loop {
            let open = |inquiry: &Inquiry| topics.iter().filter(|&&topic| inquiry.is_open(topic)).count();
            match inquiries.iter().flatten().map(open).sum() {
                0 => return,
                1 => self.take_turn(puzzle, inquiries, topics, u64::MAX),
                _ => self.take_turn(puzzle, inquiries, topics, effort),
            }
            effort = effort.saturating_mul(TURN_GROWTH);
        }
    }

    fn take_turn(&mut self, puzzle: &Puzzle, inquiries: &mut [Option<Inquiry>], topics: &[Topic], effort: u64) {
        for &topic in topics {
            for inquiry in inquiries.iter_mut().flatten().filter(|inquiry| inquiry.is_open(topic)) {
                let first = inquiry.first;
                let question = Question { puzzle, opening: &first };
                match topic {
                    Topic::Fate => inquiry.fate = self.find_fate(question, effort),
                    Topic::Lasts => inquiry.lasts.1 = self.find_lasts(question, effort, &mut inquiry.lasts.0),
                    Topic::Route if puzzle.is_safe() && inquiry.fate == Ok(Fate::Dies) => {
                        inquiry.proof = Ok(Proof::Exhausted)
                    }
                    Topic::Route => self.ask_route(question, effort, inquiry),
                }
            }
        }
    }

    fn ask_route(&mut self, question: Question<'_>, effort: u64, inquiry: &mut Inquiry) {
        let index = inquiry.first[0] as usize;
        self.best.swap_bounds(&mut self.first_routes[index]);
        inquiry.proof = self.find_route(question, effort);
        if let Some((route, escape)) = self.best.route().and_then(|route| Some((route, route.escape()?)))
            && inquiry.fate.is_err()
        {
            let lead = [&route.moves()[1..], &escape.lead].concat();
            inquiry.fate = Ok(Fate::Survives(crate::Escape { lead, cycle: escape.cycle.clone() }));
        }
        self.best.swap_bounds(&mut self.first_routes[index]);
    }
}

fn fate_of(answer: Result<Fate, Halt>) -> Fate {
    answer.unwrap_or_else(|halt| Fate::Unknown(limit_of(halt)))
}

/// The move to play in a puzzle that is no battle.
fn choose(puzzle: &Puzzle, moves: &Moves) -> Option<Direction> {
    let rank = |first: &FirstMove| {
        let fate = match first.fate {
            Fate::Survives(_) => 0,
            Fate::Unknown(_) => 1,
            Fate::Dies => 2,
        };
        let route_moves = first.outcome.route().map_or(usize::MAX, Route::len);
        let route = (route_moves, matches!(first.outcome, Outcome::Unreachable(_)));
        // A tour may end in death; to a goal, staying alive comes first.
        let before_fate = match puzzle.objective() {
            Objective::Goal | Objective::Meal => None,
            Objective::Tour => Some(route),
        };
        (before_fate, fate, route, Reverse(first.lasts.map(|lasts| lasts.at_least)))
    };
    moves.legal().min_by_key(|(_, first)| rank(first)).map(|(direction, _)| direction)
}

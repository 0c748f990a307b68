//! Can the snake go on for ever? It can exactly if some position repeats.

use super::Resumable;
use super::state::{Mover, State};
use crate::engine::Question;
use crate::engine::key_set::KeySet;
use crate::engine::meter::{Account, Halt, Held};
use crate::{Direction, Escape};

/// A search of fewer positions than this counts as narrow.
const NARROW: usize = 1 << 12;

#[derive(Clone, Copy)]
enum Mark {
    /// It is on the current path, at this depth.
    OnPath(u32),
    /// Every way on ends; the longest has this many moves.
    Doomed(u32),
}

struct Frame {
    number: u32,
    /// The number of directions tried.
    tried: usize,
    lasts: u32,
}

/// Depth-first search for a position that repeats. One that it has left behind is doomed, and stays known.
#[derive(Default)]
pub struct Cycles {
    seen: KeySet,
    marks: Vec<Mark>,
    path: Vec<Frame>,
    /// The position to enter next.
    next: State,
    state: State,
    key: Vec<u32>,
    /// The depth at which the cycle starts or, if there is none, the most moves.
    found: u32,
}

impl Cycles {
    pub fn begin(&mut self, start: &State) {
        // A search that found a cycle left its path behind, and those positions are not doomed.
        if !self.path.is_empty() {
            *self = Self::default();
        }
        self.next.clone_from(start);
        self.next.health = None;
    }

    /// Enters one position. Returns whether the snake survives, once that is known.
    pub fn step(&mut self, mover: &Mover<'_>, account: &mut Account) -> Result<Option<bool>, Halt> {
        self.next.pack(&mut self.key);
        let (number, is_new) = self.seen.insert(&self.key);
        let mut below = None;
        if is_new {
            self.marks.push(Mark::OnPath(self.path.len() as u32));
            self.path.push(Frame { number, tried: 0, lasts: 0 });
        } else {
            match self.marks[number as usize] {
                Mark::OnPath(depth) => {
                    self.found = depth;
                    return Ok(Some(true));
                }
                Mark::Doomed(lasts) => below = Some(lasts),
            }
        }
        self.next.count(account)?;
        while let Some(frame) = self.path.last_mut() {
            frame.lasts = frame.lasts.max(below.map_or(0, |lasts| lasts + 1));
            mover.unpack(self.seen.get(frame.number), &mut self.state);
            account.work(self.state.work())?;
            if let Some(way) =
                (frame.tried..4).find(|&way| mover.step(&self.state, Direction::ALL[way], &mut self.next))
            {
                frame.tried = way + 1;
                return Ok(None);
            }
            self.marks[frame.number as usize] = Mark::Doomed(frame.lasts);
            below = self.path.pop().map(|frame| frame.lasts);
        }
        self.found = below.unwrap_or(0);
        Ok(Some(false))
    }

    /// After a step that says that the snake survives.
    pub fn write_escape(&self, escape: &mut Escape) {
        let mut moves = self.path.iter().map(|frame| Direction::ALL[frame.tried - 1]);
        escape.clear();
        escape.lead.extend(moves.by_ref().take(self.found as usize));
        escape.cycle.extend(moves);
    }

    pub fn bytes(&self) -> usize {
        self.seen.bytes() + self.marks.len() * 8 + self.path.len() * size_of::<Frame>()
    }
}

/// The fate of the position after a question's opening.
pub struct Survival<'a> {
    question: Question<'a>,
    search: Option<Box<(Mover<'a>, Cycles)>>,
    held: Held,
    /// How the snake goes on for ever, or else the most moves that it can still make.
    pub answer: Option<Result<Escape, u32>>,
}

impl<'a> Survival<'a> {
    pub fn new(question: Question<'a>) -> Self {
        Self { question, search: None, held: Held::default(), answer: None }
    }
}

impl Resumable for Survival<'_> {
    fn advance(&mut self, account: &mut Account, until: u64) -> Result<bool, Halt> {
        while self.answer.is_none() && account.spent() < until {
            let Some((mover, cycles)) = self.search.as_deref_mut() else {
                let (mover, mut cycles) = (Mover::new(self.question.puzzle), Cycles::default());
                cycles.begin(&mover.start(self.question, account)?);
                self.search = Some((mover, cycles).into());
                continue;
            };
            account.hold(&mut self.held, cycles.bytes())?;
            self.answer = cycles.step(mover, account)?.map(|survives| {
                let mut escape = Escape::default();
                if !survives {
                    return Err(cycles.found);
                }
                cycles.write_escape(&mut escape);
                Ok(escape)
            });
        }
        Ok(self.answer.is_some())
    }

    fn is_narrow(&self) -> bool {
        self.search.as_ref().is_none_or(|search| search.1.marks.len() < NARROW)
    }

    fn bytes(&self) -> usize {
        self.search.as_ref().map_or(0, |search| search.1.bytes())
    }

    fn release(&mut self, account: &mut Account) {
        self.search = None;
        account.release(&mut self.held);
    }
}

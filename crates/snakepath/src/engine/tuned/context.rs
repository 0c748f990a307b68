//! All that the parts of the engine share: the board, the trail, the meter and the random numbers.

use std::ops::{Deref, DerefMut};

use super::rule::{Rule, Switches};
use super::tuning;
use crate::Route;
use crate::engine::Question;
use crate::engine::best::Best;
use crate::engine::meter::{Halt, Held, Meter};
use crate::engine::state::{Board, Trail};
use crate::random::Rng;

/// The answer to "is there a walk that does this?"
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    /// The trail now ends with one.
    Yes,
    No,
    /// The effort ran out, or a bound cannot tell.
    Open,
}

impl Decision {
    /// Whether it is yes, unless it is open.
    pub fn known(self) -> Option<bool> {
        (self != Self::Open).then_some(self == Self::Yes)
    }
}

/// The memory that contexts reuse.
#[derive(Default)]
pub struct Shared {
    trail: Trail,
    held: Held,
    pub switches: Switches,
}

pub struct Context<'a> {
    pub board: Board<'a>,
    pub trail: &'a mut Trail,
    pub meter: Meter<'a>,
    /// Always seeded alike, so that an answer repeats exactly.
    pub rng: Rng,
    pub switches: &'a mut Switches,
    held: &'a mut Held,
}

impl<'a> Context<'a> {
    /// The position after the question's opening.
    pub fn new(question: Question<'a>, shared: &'a mut Shared, meter: Meter<'a>) -> Self {
        let (board, Shared { trail, held, switches }) =
            (Board::new(question.puzzle).for_search(meter.puzzle()), shared);
        trail.load(&board);
        for &direction in question.opening {
            let spot = board.around(trail.head())[direction as usize];
            debug_assert!(trail.may_enter(&board, spot), "an opening is legal");
            trail.advance(spot);
        }
        Self { board, trail, meter, rng: Rng::new(1), switches, held }
    }

    /// Counts the position as examined.
    #[inline]
    pub fn count_node(&mut self) -> Result<(), Halt> {
        self.meter.look_at(|| self.board.cell(self.trail.head()));
        self.hold_trail()?;
        self.meter.node()
    }

    #[inline]
    pub fn hold_trail(&mut self) -> Result<(), Halt> {
        self.meter.hold(self.held, self.trail.bytes())
    }

    /// A guard that takes the trail back to where it is now, unless told to keep the moves.
    #[inline]
    pub fn branch(&mut self) -> Branch<'_, 'a> {
        Branch { mark: self.trail.mark(), cx: self }
    }

    /// Runs `work` for about this much effort; `None` if that was not enough.
    pub fn turn<T>(&mut self, effort: u64, work: impl FnOnce(&mut Self) -> Result<T, Halt>) -> Result<Option<T>, Halt> {
        let outer = self.meter.begin_turn(effort);
        let result = work(self);
        self.meter.end_turn(outer, result)
    }

    /// Runs `work` without the safety net. That is for one flood of the map, which plain search begins with too.
    pub fn alone<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.meter.set_alone(true);
        let result = work(self);
        self.meter.set_alone(false);
        result
    }

    pub fn first_effort(&self) -> u64 {
        if self.switches.uses(Rule::HeadStart) { tuning::first_effort(self.trail) } else { 1 }
    }

    /// Plays the rest of a route that starts with the moves of the trail.
    pub fn follow(&mut self, route: &Route) {
        for &direction in &route.moves()[self.trail.now() as usize..] {
            self.trail.advance(self.board.around(self.trail.head())[direction as usize]);
        }
    }

    /// Offers the trail up to `end` as a route, with the rest as its escape.
    pub fn offer(&self, best: &mut Best, end: usize) {
        best.offer((end - self.trail.start()) as u32, |route| self.trail.write_route(&self.board, end, route));
    }
}

pub struct Branch<'b, 'a> {
    cx: &'b mut Context<'a>,
    mark: usize,
}

impl Branch<'_, '_> {
    /// The mark that it goes back to.
    #[inline]
    pub fn root(&self) -> usize {
        self.mark
    }

    /// Keeps the moves if `decision` is yes.
    #[inline]
    pub fn settle(self, decision: Decision) -> Decision {
        self.keep_if(decision == Decision::Yes);
        decision
    }

    #[inline]
    pub fn keep_if(mut self, keeps: bool) -> bool {
        if keeps {
            self.mark = self.cx.trail.mark();
        }
        keeps
    }
}

impl Drop for Branch<'_, '_> {
    #[inline]
    fn drop(&mut self) {
        self.cx.trail.rewind(self.mark);
    }
}

impl<'a> Deref for Branch<'_, 'a> {
    type Target = Context<'a>;

    #[inline]
    fn deref(&self) -> &Context<'a> {
        self.cx
    }
}

impl<'a> DerefMut for Branch<'_, 'a> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Context<'a> {
        self.cx
    }
}

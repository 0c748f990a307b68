//! Can the snake go on for ever?
//!
//! A walk without end comes back to some cell, and the first time that it does, it closes a cycle that holds the
//! snake. So the search is for one return to the trail, and the pocket's room says when none can come.

use std::cmp::Reverse;

use super::depth_first::{DepthFirst, Quest, ways_on};
use crate::Escape;
use crate::engine::Proof;
use crate::engine::best::Best;
use crate::engine::meter::Halt;
use crate::engine::state::{Board, Table, Trail};
use crate::engine::tuned::bounds::longest_path::LongestPath;
use crate::engine::tuned::bounds::pocket::{Door, Extent, Flooded, Pocket, Scope};
use crate::engine::tuned::bounds::targets::Targets;
use crate::engine::tuned::context::{Context, Decision};
use crate::engine::tuned::padding::{Padder, Terms};
use crate::engine::tuned::rule::Rule;
use crate::engine::tuned::schedule::{Share, take_turns};
use crate::engine::tuned::tuning;
use crate::grid::Spot;

/// With this many moves to spare, a door is as easy to reach as with more.
const AMPLE_ROOM: u32 = 8;

/// A long search first tries this much work, and then the longest path, which mostly settles what that has not.
const QUICK_EFFORT: u64 = 1 << 15;

/// What counts as getting away.
#[derive(Clone, Copy)]
pub enum Aim<'a> {
    Loop,
    /// From a loop the snake reaches all that walls allow, so a snake that reaches neither has no route.
    LoopOr(&'a Targets),
}

#[derive(Default)]
pub struct Survival {
    depth_first: DepthFirst,
    scout: Scout,
    longest: LongestPath,
}

/// Looks at one position.
#[derive(Default)]
struct Scout {
    pocket: Pocket,
    padder: Padder,
    walk: Vec<Spot>,
    /// If it is wanted: each cell of the trail that was in the way, with the last move that might have entered it.
    fence: Option<Table>,
}

struct GetAway<'a> {
    scout: &'a mut Scout,
    aim: Aim<'a>,
    root: usize,
    most_cells: usize,
    stirs: u32,
}

impl Scope for Aim<'_> {
    #[inline]
    fn is_end(&self, board: &Board<'_>, trail: &Trail, spot: Spot) -> bool {
        trail.would_close_loop(spot) || self.targets().is_some_and(|targets| targets.contains(board, spot))
    }
}

impl<'a> Aim<'a> {
    #[inline]
    fn targets(self) -> Option<&'a Targets> {
        if let Self::LoopOr(targets) = self { Some(targets) } else { None }
    }

    /// Whether the moves since `root` have got away.
    fn is_met(self, cx: &Context<'_>, root: usize) -> bool {
        cx.trail.mark() > root && cx.trail.closed_loop().is_some()
            || self.targets().is_some_and(|targets| targets.contains(&cx.board, cx.trail.head()))
    }
}

impl Survival {
    /// Searches with about this much work. On `Yes` the trail ends in a loop, or on a target.
    pub fn search(&mut self, cx: &mut Context<'_>, aim: Aim<'_>, effort: u64) -> Result<Decision, Halt> {
        let is_long = effort > 4 * QUICK_EFFORT;
        let mut decision = self.by_moves(cx, aim, if is_long { QUICK_EFFORT } else { effort })?;
        if decision == Decision::Open {
            decision = self.by_longest_path(cx, aim, effort)?;
        }
        if decision == Decision::Open && is_long {
            decision = self.by_moves(cx, aim, effort)?;
        }
        Ok(decision)
    }

    fn by_moves(&mut self, cx: &mut Context<'_>, aim: Aim<'_>, effort: u64) -> Result<Decision, Halt> {
        let most_cells = tuning::longer_look(cx.trail, effort);
        let (root, stirs) = (cx.trail.mark(), tuning::stirs(cx.trail, effort));
        let mut quest = GetAway { scout: &mut self.scout, aim, root, most_cells, stirs };
        self.depth_first.search(cx, &mut quest, effort)
    }

    /// Offers the trail if a route ends there and, where the snake must survive, this much work finds an escape.
    pub fn offer_if_done(&mut self, cx: &mut Context<'_>, effort: u64, best: &mut Best) -> Result<bool, Halt> {
        let (end, mut cx) = (cx.trail.mark(), cx.branch());
        let is_route = cx.trail.is_done(&cx.board)
            && (!cx.board.puzzle.is_safe() || self.search(&mut cx, Aim::Loop, effort)? == Decision::Yes);
        if is_route {
            cx.offer(best, end);
        }
        Ok(is_route)
    }

    /// Settles a puzzle whose route must end where it starts.
    pub fn end_here(&mut self, cx: &mut Context<'_>, best: &mut Best) -> Result<Proof, Halt> {
        let (end, mut cx) = (cx.trail.mark(), cx.branch());
        if !cx.board.puzzle.is_safe() || self.decide(&mut cx)? {
            cx.offer(best, end);
        }
        Ok(best.conclude())
    }

    /// Searches until it knows whether there is a loop.
    fn decide(&mut self, cx: &mut Context<'_>) -> Result<bool, Halt> {
        let step =
            |survival: &mut Self, cx: &mut Context<'_>, effort| Ok(survival.search(cx, Aim::Loop, effort)?.known());
        take_turns(cx, self, &[Share { quarters: 4, step }])
    }

    /// Like [`Survival::decide`], but writes the proof down and leaves the trail as it was.
    pub fn find_escape(&mut self, cx: &mut Context<'_>, escape: &mut Escape) -> Result<bool, Halt> {
        let mut cx = cx.branch();
        let survives = self.decide(&mut cx)?;
        if survives {
            cx.trail.write_escape(&cx.board, cx.root(), escape);
        }
        Ok(survives)
    }

    /// A quick look: whether a pocket of at most `most_cells` shows that the snake cannot get away.
    pub fn is_doomed(&mut self, cx: &mut Context<'_>, aim: Aim<'_>, most_cells: usize) -> Result<bool, Halt> {
        Ok(self.scout.look_for_room(cx, aim, most_cells)?.is_none())
    }

    /// The head's pocket, measured, unless it is large or the head can walk out of it to a loop.
    pub fn closed_pocket(&mut self, cx: &mut Context<'_>) -> Result<Option<&Pocket>, Halt> {
        let flooded = self.scout.look_for_room(cx, Aim::Loop, tuning::longer_look(cx.trail, 0))?;
        Ok((flooded == Some(Flooded::Closed)).then_some(&self.scout.pocket))
    }

    /// From here on, notes the fence: the cells of the trail that are in the way.
    pub fn start_fence(&mut self, cx: &Context<'_>) {
        self.scout.fence.get_or_insert_default().reset(&cx.board);
    }

    /// The cells of the fence, each with the last move that might have entered it. A snake that dies does so with any
    /// trail that keeps those cells closed as long.
    pub fn fence(&self) -> impl Iterator<Item = (Spot, u32)> {
        self.scout.fence.iter().flat_map(|fence| fence.filled().iter().map(|&spot| (spot, fence.or_max(spot))))
    }

    fn by_longest_path(&mut self, cx: &mut Context<'_>, aim: Aim<'_>, effort: u64) -> Result<Decision, Halt> {
        let (most, Scout { pocket, walk, fence, .. }) = (LongestPath::most_cells(cx, effort), &mut self.scout);
        if most == 0 || pocket.flood(cx, &aim, Extent::at_most(most))? != Flooded::Closed {
            return Ok(Decision::Open);
        }
        pocket.measure(cx, &aim)?;
        note_doors(fence, cx, pocket);
        Ok(match self.longest.reach_door(cx, pocket, effort, walk)? {
            Decision::No if !pocket.can_loop() => Decision::No,
            Decision::Yes if self.scout.play(cx, aim, 0)? => Decision::Yes,
            _ => Decision::Open,
        })
    }
}

#[inline]
fn note(fence: &mut Table, cx: &Context<'_>, spot: Spot, time: u32) {
    if cx.trail.covers(spot) && fence.get(spot) < Some(time) {
        fence.set(spot, time);
    }
}

#[inline]
fn note_doors(fence: &mut Option<Table>, cx: &Context<'_>, pocket: &Pocket) {
    if let Some(fence) = fence {
        pocket
            .doors()
            .iter()
            .for_each(|door| note(fence, cx, door.spot, pocket.cells()[door.from as usize].latest + 1));
    }
}

impl Scout {
    /// Floods the pocket and measures it. `None` if the head can neither outlast a door nor loop.
    fn look_for_room(
        &mut self,
        cx: &mut Context<'_>,
        aim: Aim<'_>,
        most_cells: usize,
    ) -> Result<Option<Flooded>, Halt> {
        let flooded = self.pocket.flood(cx, &aim, Extent::at_most(most_cells))?;
        if let Some(fence) = &mut self.fence {
            cx.board.around(cx.trail.head()).into_iter().for_each(|next| note(fence, cx, next, cx.trail.now() + 1));
        }
        if flooded != Flooded::Closed {
            return Ok(Some(flooded));
        } else if cx.switches.uses(Rule::Room) {
            self.pocket.measure(cx, &aim)?;
        }
        note_doors(&mut self.fence, cx, &self.pocket);
        let has_room = self.pocket.open_doors(&cx.board, cx.trail).next().is_some() || self.pocket.can_loop();
        cx.switches.credit(Rule::Room, !has_room);
        Ok(has_room.then_some(flooded))
    }

    /// Pads and plays the walk, and keeps it if it gets away.
    fn play(&mut self, cx: &mut Context<'_>, aim: Aim<'_>, stirs: u32) -> Result<bool, Halt> {
        let (mut cx, terms) = (cx.branch(), Terms { stirs, targets: aim.targets(), ..Terms::default() });
        let gets_away = self.padder.play(&mut cx, &mut self.walk, terms)? && aim.is_met(&cx, cx.root());
        Ok(cx.keep_if(gets_away))
    }

    /// The door with the shortest wait among those with ample room, or else the one with the most room to spare.
    fn likeliest_door(&self, cx: &Context<'_>, aim: Aim<'_>) -> Option<Door> {
        let doors = self.pocket.open_doors(&cx.board, cx.trail);
        let best = doors.filter(|(door, _)| aim.is_end(&cx.board, cx.trail, door.spot)).min_by_key(|&(door, time)| {
            let from = &self.pocket.cells()[door.from as usize];
            let (spare, wait) = (from.latest + 1 - time, time - from.time);
            ((spare < wait).then_some(Reverse(spare.min(AMPLE_ROOM))), wait)
        });
        best.map(|(door, _)| door)
    }
}

impl Quest for GetAway<'_> {
    fn judge(&mut self, cx: &mut Context<'_>) -> Result<Decision, Halt> {
        if self.aim.is_met(cx, self.root) {
            return Ok(Decision::Yes);
        }
        let door = match self.scout.look_for_room(cx, self.aim, self.most_cells)? {
            None => return Ok(Decision::No),
            Some(Flooded::End(door)) => Some(door),
            Some(Flooded::Large | Flooded::Closed) => self.scout.likeliest_door(cx, self.aim),
        };
        let Some(door) = door else { return Ok(Decision::Open) };
        self.scout.pocket.write_way(door, &mut self.scout.walk);
        let stirs = if cx.trail.mark() == self.root { self.stirs } else { 0 };
        Ok(if self.scout.play(cx, self.aim, stirs)? { Decision::Yes } else { Decision::Open })
    }

    fn rank(&self, cx: &Context<'_>, spot: Spot) -> Option<u32> {
        Some(ways_on(cx, spot, |_| true))
    }
}

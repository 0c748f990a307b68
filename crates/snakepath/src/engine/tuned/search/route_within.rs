//! Is there a route of at most so many moves?

use super::depth_first::{DepthFirst, Quest, ways_on};
use super::way_on::WayOn;
use crate::engine::meter::Halt;
use crate::engine::tuned::bounds::arrivals::Arrivals;
use crate::engine::tuned::bounds::deadlines::Deadlines;
use crate::engine::tuned::bounds::longest_path::LongestPath;
use crate::engine::tuned::bounds::pocket::{Extent, Flooded, Pocket};
use crate::engine::tuned::bounds::targets::Targets;
use crate::engine::tuned::context::{Context, Decision};
use crate::engine::tuned::padding::{Padder, Terms};
use crate::engine::tuned::rule::Rule;
use crate::engine::tuned::tuning;
use crate::grid::Spot;

/// A limit on the moves, as the deadlines that it sets, and the cells on which a route ends.
#[derive(Clone, Copy)]
pub struct Within<'a> {
    pub deadlines: &'a Deadlines,
    pub targets: &'a Targets,
}

impl<'a> Within<'a> {
    fn terms(self, by: u32, stirs: u32) -> Terms<'a> {
        Terms { by: Some(by), stirs, targets: Some(self.targets), ..Terms::default() }
    }
}

#[derive(Default)]
pub struct RouteWithin {
    depth_first: DepthFirst,
    probe: Probe,
    way_on: WayOn,
}

/// Bounds the routes from one position, and tries the one that the bound suggests.
#[derive(Default)]
pub struct Probe {
    pocket: Pocket,
    /// Arrivals past the pocket's doors.
    beyond: Arrivals,
    padder: Padder,
    /// The walk to try; empty if the bound suggests none.
    walk: Vec<Spot>,
}

struct Reach<'a> {
    probe: &'a mut Probe,
    within: Within<'a>,
    /// Whether the cells far from the goal come first, when two moves have as many ways on.
    far_first: bool,
    root: usize,
    stirs: u32,
    least: u32,
}

impl RouteWithin {
    /// Searches with about this much work. Also returns a length that no route within the limit is shorter than.
    pub fn decide(&mut self, cx: &mut Context<'_>, within: Within<'_>, effort: u64) -> Result<(Decision, u32), Halt> {
        let (decision, least) = self.dive(cx, within, effort)?;
        if decision != Decision::Open {
            return Ok((decision, least));
        }
        let decision = match self.outlast(cx, within.deadlines, effort)? {
            Decision::Yes if self.go_on_from_door(cx, within, effort / 2)? => Decision::Yes,
            Decision::No => Decision::No,
            _ => Decision::Open,
        };
        Ok((decision, least))
    }

    fn dive(&mut self, cx: &mut Context<'_>, within: Within<'_>, effort: u64) -> Result<(Decision, u32), Halt> {
        let (far_first, root, stirs) = (cx.rng.one_in(2), cx.trail.mark(), tuning::stirs(cx.trail, effort));
        let mut quest = Reach { probe: &mut self.probe, within, far_first, root, stirs, least: 0 };
        Ok((self.depth_first.search(cx, &mut quest, effort)?, quest.least))
    }

    /// Can the head last in its pocket until some door opens? On `Yes`, the probe's walk is a path to that door.
    fn outlast(&mut self, cx: &mut Context<'_>, deadlines: &Deadlines, effort: u64) -> Result<Decision, Halt> {
        let (most, Probe { pocket, walk, .. }) = (LongestPath::most_cells(cx, effort), &mut self.probe);
        if most == 0 || pocket.flood(cx, deadlines, Extent::at_most(most))? != Flooded::Closed {
            return Ok(Decision::Open);
        }
        pocket.measure(cx, deadlines)?;
        let gap = cx.trail.gap();
        let can_loop = pocket.cells().iter().any(|cell| cell.can_loop && deadlines.allows(cell.spot, cell.time + gap));
        Ok(match self.way_on.search(cx, pocket, deadlines, effort, walk)? {
            Decision::No if can_loop => Decision::Open,
            decision => decision,
        })
    }

    /// Plays the long path to a door, and searches on from there.
    fn go_on_from_door(&mut self, cx: &mut Context<'_>, within: Within<'_>, effort: u64) -> Result<bool, Halt> {
        let (mut cx, Probe { padder, walk, .. }) = (cx.branch(), &mut self.probe);
        let deadline = within.deadlines.limit() - self.way_on.moves_from(walk[walk.len() - 1]);
        padder.shorten(&cx.board, walk, (deadline - cx.trail.now()) as usize);
        let arrives = padder.play(&mut cx, walk, within.terms(deadline, 0))?
            && self.dive(&mut cx, within, effort)?.0 == Decision::Yes;
        Ok(cx.keep_if(arrives))
    }
}

impl Quest for Reach<'_> {
    fn judge(&mut self, cx: &mut Context<'_>) -> Result<Decision, Halt> {
        let Some(least) = self.probe.bound(cx, self.within.deadlines)? else { return Ok(Decision::No) };
        let mut stirs = 0;
        if cx.trail.mark() == self.root {
            (self.least, stirs) = (least, self.stirs);
        }
        Ok(if self.probe.play(cx, self.within, stirs)? { Decision::Yes } else { Decision::Open })
    }

    fn rank(&self, cx: &Context<'_>, spot: Spot) -> Option<u32> {
        let (deadlines, time) = (self.within.deadlines, cx.trail.now() + 1);
        let ways = ways_on(cx, spot, |next| deadlines.allows(next, time + 1));
        let nearer = self.far_first && deadlines.to_go(spot) < deadlines.to_go(cx.trail.head());
        deadlines.allows(spot, time).then_some(2 * ways + u32::from(nearer))
    }
}

impl Probe {
    /// A length that no route from here is shorter than; `None` if there is none within the limit.
    pub fn bound(&mut self, cx: &mut Context<'_>, deadlines: &Deadlines) -> Result<Option<u32>, Halt> {
        let (board, head, now, turn) = (cx.board, cx.trail.head(), cx.trail.now(), cx.rng.below(4));
        if !deadlines.allows(head, now) {
            return Ok(None);
        }
        let mut least = now + deadlines.to_go(head);
        self.walk.clear();
        if deadlines.is_exit(head) {
            self.walk.push(head);
        } else if let Flooded::End(exit) = self.pocket.flood(cx, deadlines, Extent::default())? {
            self.pocket.write_way(exit, &mut self.walk);
        } else {
            let Some(exit) = self.pass_doors(cx, deadlines)? else { return Ok(None) };
            least = self.beyond.level();
            self.trace_back(cx, deadlines, exit, turn);
        }
        if let Some(&exit) = self.walk.last() {
            self.walk.extend(deadlines.descent(&board, exit, turn));
        }
        Ok(Some(least))
    }

    /// Pads and plays the walk that [`Probe::bound`] suggests.
    fn play(&mut self, cx: &mut Context<'_>, within: Within<'_>, stirs: u32) -> Result<bool, Halt> {
        let terms = within.terms(within.deadlines.limit(), stirs);
        Ok(!self.walk.is_empty() && self.padder.play(cx, &mut self.walk, terms)?)
    }

    /// Lets the head wait, but only once it is through a door that it can live to see open, or round a loop that fits.
    /// Returns the exit that finishes first.
    fn pass_doors(&mut self, cx: &mut Context<'_>, deadlines: &Deadlines) -> Result<Option<Spot>, Halt> {
        if cx.switches.uses(Rule::Room) {
            self.pocket.measure(cx, deadlines)?;
        }
        let (board, gap, guide) = (cx.board, cx.trail.gap(), deadlines.guide(cx.trail));
        self.beyond.reset(&board, Some(deadlines.limit()));
        for (door, time) in self.pocket.open_doors(&board, cx.trail) {
            self.beyond.offer(&guide, door.spot, time);
        }
        if cx.trail.now() + gap <= deadlines.limit() {
            for cell in self.pocket.cells().iter().filter(|cell| cell.can_loop) {
                self.beyond.offer(&guide, cell.spot, board.wait(cell.time, cell.time + gap));
            }
        }
        self.beyond.next_end(&board, &guide, &mut cx.meter)
    }

    /// Writes the waiting head's way to `exit`, unless that starts with a loop.
    fn trace_back(&mut self, cx: &Context<'_>, deadlines: &Deadlines, exit: Spot, turn: usize) {
        let (board, guide) = (cx.board, deadlines.guide(cx.trail));
        let mut next = Some(exit);
        while let Some(spot) = next {
            self.walk.push(spot);
            let (time, release) = (self.beyond.time(spot), cx.trail.release(spot));
            let beside = board.around(spot).into_iter().filter_map(|from| self.pocket.index_of(from));
            let cell = |from: &u32| self.pocket.cells()[*from as usize];
            let in_time = |from: &u32| cell(from).time < time && release <= cell(from).latest + 1;
            next = self.beyond.before(&board, &guide, spot, turn);
            // Half of the tries leave the pocket as late as they can, and half as early.
            if let Some(from) = beside.filter(in_time).max_by_key(|from| (cell(from).latest, from ^ turn as u32))
                && (next.is_none() || turn < 2)
            {
                self.walk.extend(self.pocket.way_back(from));
                return self.walk.reverse();
            }
        }
        self.walk.clear();
    }
}

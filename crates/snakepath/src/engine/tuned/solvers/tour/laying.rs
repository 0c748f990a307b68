//! Lays a real route along an order of the food, leg by leg. It only finds routes.
//!
//! A good order does not cross itself, so the body mostly costs little. Each leg has several ways that tie, and the one
//! is taken that leaves the next legs shortest.

use crate::engine::best::Best;
use crate::engine::meter::Halt;
use crate::engine::state::{Board, Trail};
use crate::engine::tuned::bounds::arrivals::{Arrivals, Guide};
use crate::engine::tuned::bounds::targets::Targets;
use crate::engine::tuned::context::{Context, Decision};
use crate::engine::tuned::padding::{Padder, Terms};
use crate::engine::tuned::search::survival::{Aim, Survival};
use crate::engine::tuned::solvers::shortest::Shortest;
use crate::engine::tuned::tuning;
use crate::grid::Spot;

/// The legs that a choice looks ahead.
const LOOKAHEAD: usize = 2;
/// A pocket of this many cells is taken to have room; a longer look at every leg would cost more than a step back does.
const GLANCE: usize = 48;
/// It gives up after this many steps back, besides one for every few foods.
const SETBACKS: usize = 16;
const STIRS: u32 = 2;

/// Steers a head that may wait to one cell.
struct Toward<'a> {
    board: Board<'a>,
    trail: &'a Trail,
    target: Spot,
    /// Cells that are released later than this are walls.
    patience: u32,
}

impl Guide for Toward<'_> {
    #[inline]
    fn to_go(&self, spot: Spot) -> Option<u32> {
        let is_usable = self.trail.release(spot) <= self.patience || spot == self.trail.head();
        is_usable.then(|| self.board.manhattan(self.board.cell(spot), self.board.cell(self.target)))
    }

    #[inline]
    fn release(&self, spot: Spot) -> u32 {
        self.trail.due(spot)
    }

    #[inline]
    fn is_end(&self, _: Spot, to_go: u32) -> bool {
        to_go == 0
    }
}

#[derive(Default)]
pub struct Laying {
    stops: Vec<Spot>,
    /// The mark before each leg that has been laid.
    marks: Vec<usize>,
    /// One for each leg of the lookahead.
    finders: [WayFinder; LOOKAHEAD + 1],
    chosen: Vec<Spot>,
    survival: Survival,
    shortest: Shortest,
    targets: Targets,
}

#[derive(Default)]
struct WayFinder {
    arrivals: Arrivals,
    /// The different ways that tie.
    ways: [Vec<Spot>; 4],
    padder: Padder,
}

impl Laying {
    /// Offers a route that eats the food in about this order, if it finds one. A hard leg gets about this much work.
    pub fn lay(
        &mut self,
        cx: &mut Context<'_>,
        food: impl Iterator<Item = Spot>,
        effort: u64,
        best: &mut Best,
    ) -> Result<(), Halt> {
        let cx = &mut cx.branch();
        self.stops.clear();
        self.stops.extend(food);
        self.marks.clear();
        let (mut setbacks, mut furthest, mut retreat) = (SETBACKS + self.stops.len() / 8, 0, 0);
        while best.would_improve(cx.trail.now()) {
            let (leg, mark) = (self.marks.len(), cx.trail.mark());
            if leg == self.stops.len() && self.finish(cx, effort, best)? {
                break;
            } else if leg < self.stops.len() && self.lay_leg(cx, leg, effort)? {
                self.marks.push(mark);
                continue;
            } else if setbacks == 0 || leg == 0 && self.stops.len() < 2 {
                break;
            }
            // Go back further each time that the same place is in the way, and try another order from there.
            (retreat, furthest) =
                (if leg > furthest { 1 } else { 2 * retreat.min(self.stops.len()) + 1 }, furthest.max(leg));
            let from = leg.saturating_sub(1 + cx.rng.below(retreat));
            cx.trail.rewind(self.marks.get(from).copied().unwrap_or(mark));
            self.marks.truncate(from);
            self.shuffle(cx, from, leg);
            setbacks -= 1;
        }
        Ok(())
    }

    /// Brings the food that could not be had forward, or else swaps two foods before it.
    fn shuffle(&mut self, cx: &mut Context<'_>, from: usize, failed: usize) {
        let last = (failed + cx.rng.below(2)).min(self.stops.len().saturating_sub(1));
        let rank =
            |spot: &Spot| cx.trail.food().uneaten().find(|food| food.0 == cx.board.cell(*spot)).map(|food| food.1);
        if let Some(stretch) =
            self.stops.get_mut(from..=last).filter(|stretch| stretch.first().map(rank) == stretch.last().map(rank))
        {
            if cx.rng.one_in(2) { stretch.reverse() } else { stretch.rotate_right(1) }
        }
    }

    fn lay_leg(&mut self, cx: &mut Context<'_>, leg: usize, effort: u64) -> Result<bool, Halt> {
        let target = self.stops[leg];
        if !cx.trail.food().is_uneaten(target) {
            return Ok(true);
        }
        cx.count_node()?;
        let (first, rest) = self.finders.split_first_mut().expect("there is a finder");
        let mut least = None;
        for way in 0..first.find(cx, target)? {
            let mut cx = cx.branch();
            if !first.play(&mut cx, way)?
                || cx.trail.food().left() > 0
                    && self.survival.is_doomed(&mut cx, Aim::Loop, GLANCE)?
                    && cx.trail.food().left() > GLANCE
            {
                continue;
            }
            let score = Some((look_ahead(&mut cx, rest, &self.stops[leg + 1..])?, cx.rng.below(256)));
            if least.is_none() || score < least {
                least = score;
                self.chosen.clone_from(&first.ways[way]);
            }
        }
        if least.is_some() {
            self.chosen[1..].iter().for_each(|&spot| cx.trail.advance(spot));
            return Ok(true);
        }
        Ok(self.search_way(cx, &[target], effort)? && !cx.trail.food().is_uneaten(target))
    }

    /// Takes any way to one of `ends` that the exact search finds with this much work.
    fn search_way(&mut self, cx: &mut Context<'_>, ends: &[Spot], effort: u64) -> Result<bool, Halt> {
        let (board, mut way) = (cx.board, Best::default());
        self.targets.set(&board, ends.iter().map(|&end| board.cell(end)));
        cx.turn(effort, |cx| self.shortest.solve(cx, &mut self.targets, &mut way))?;
        way.route().inspect(|way| cx.follow(way)).map_or(Ok(false), |_| Ok(true))
    }

    /// Goes on from the last meal to the end, and offers the route.
    fn finish(&mut self, cx: &mut Context<'_>, effort: u64, best: &mut Best) -> Result<bool, Halt> {
        let (board, puzzle, cx) = (cx.board, cx.board.puzzle, &mut cx.branch());
        let pose: Vec<_> = puzzle.pose_cells().iter().rev().map(|&cell| board.spot(cell)).collect();
        let goals: Vec<_> = puzzle.goals().iter().map(|&goal| board.spot(goal)).collect();
        if !cx.trail.is_done(&board) && pose.is_empty() {
            self.search_way(cx, &goals, effort)?;
        } else if !cx.trail.is_done(&board) {
            let stirs = tuning::stirs(cx.trail, effort);
            self.finders[0].lay_pose(cx, &pose, stirs)?;
        }
        let end = cx.trail.mark();
        let is_route = cx.trail.is_done(&board)
            && (!puzzle.is_safe() || self.survival.search(cx, Aim::Loop, effort)? == Decision::Yes);
        if is_route {
            cx.offer(best, end);
        }
        Ok(is_route)
    }
}

/// The move on which the next few foods would be eaten at best. Each that cannot be had counts as very late.
fn look_ahead(cx: &mut Context<'_>, finders: &mut [WayFinder], stops: &[Spot]) -> Result<u64, Halt> {
    let Some((finder, rest)) = finders.split_first_mut() else { return Ok(cx.trail.now().into()) };
    let Some((&target, later)) = stops.split_first() else { return Ok(cx.trail.now().into()) };
    if !cx.trail.food().is_uneaten(target) {
        return look_ahead(cx, rest, later);
    }
    let mut least = (rest.len() as u64 + 1) << u32::BITS;
    for way in 0..finder.find(cx, target)?.min(if rest.is_empty() { 1 } else { 4 }) {
        let mut cx = cx.branch();
        if finder.play(&mut cx, way)? {
            least = least.min(look_ahead(&mut cx, rest, later)?);
        }
    }
    Ok(least)
}

impl WayFinder {
    /// Lists the ways to `target` that tie, and returns how many there are. They go round the body unless it has nearly
    /// gone by the time that the head could be there.
    fn find(&mut self, cx: &mut Context<'_>, target: Spot) -> Result<usize, Halt> {
        let (board, head, now) = (cx.board, cx.trail.head(), cx.trail.now());
        let near = board.manhattan(board.cell(head), board.cell(target));
        for patience in [now + near + 4, u32::MAX].into_iter().filter(|_| head != target) {
            let guide = Toward { board, trail: cx.trail, target, patience };
            self.arrivals.reset(
                &board,
                Some(now + near.saturating_mul(4) + cx.trail.gap().min(1024)).filter(|_| patience < u32::MAX),
            );
            self.arrivals.offer(&guide, head, now);
            if self.arrivals.next_end(&board, &guide, &mut cx.meter)?.is_none() {
                continue;
            }
            self.arrivals.extend(&board, &guide, self.arrivals.time(target), &mut cx.meter)?;
            let mut ways = 0;
            for turn in 0..4 {
                let (known, [way, ..]) = self.ways.split_at_mut(ways) else { break };
                self.arrivals.write_way(&board, &guide, target, turn, way);
                ways += usize::from(!known.contains(way));
            }
            return Ok(ways);
        }
        Ok(0)
    }

    fn play(&mut self, cx: &mut Context<'_>, way: usize) -> Result<bool, Halt> {
        self.padder.play(cx, &mut self.ways[way], Terms { stirs: STIRS, ..Terms::default() })
    }

    /// Goes to the tail of the pose and along it, up to where the snake first lies so.
    fn lay_pose(&mut self, cx: &mut Context<'_>, pose: &[Spot], stirs: u32) -> Result<(), Halt> {
        let (mark, ways) = (cx.trail.mark(), self.find(cx, pose[0])?);
        let way = &mut self.ways[cx.rng.below(ways.max(1))];
        if ways == 0 {
            way.clear();
            way.push(cx.trail.head());
        }
        way.extend(&pose[1..]);
        let terms = Terms { fixed: pose.len() - 1, stirs, ..Terms::default() };
        if (ways > 0 || way[0] == pose[0]) && self.padder.play(cx, way, terms)? {
            cx.trail.rewind(mark);
            for &spot in &way[1..] {
                if !cx.trail.is_done(&cx.board) {
                    cx.trail.advance(spot);
                }
            }
        }
        Ok(())
    }
}

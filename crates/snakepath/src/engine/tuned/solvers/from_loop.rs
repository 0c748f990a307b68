//! From a loop, the snake reaches all that walls allow: it circles to the cell nearest a target, until all closed cells
//! on the way are open, and the way from there never meets the loop. That gives a first route, however long.

use crate::engine::best::Best;
use crate::engine::meter::Halt;
use crate::engine::tuned::bounds::arrivals::Arrivals;
use crate::engine::tuned::bounds::targets::Targets;
use crate::engine::tuned::context::Context;
use crate::engine::tuned::padding::{Padder, Terms};
use crate::grid::Spot;

/// A closed cell that the best route avoids may open far too late to wait for. So the snake circles only for twice the
/// lower bound, a few laps, and this many moves.
const PATIENCE: u32 = 4096;

#[derive(Default)]
pub struct FromLoop {
    arrivals: Arrivals,
    way: Vec<Spot>,
    padder: Padder,
    walk: Vec<Spot>,
}

impl FromLoop {
    /// The moves since `root` end in a loop. Offers the route that leaves it for a target.
    pub fn offer(&mut self, cx: &mut Context<'_>, targets: &Targets, root: usize, best: &mut Best) -> Result<(), Halt> {
        let (board, guide) = (cx.board, targets.wall_guide(&cx.board));
        let (lap, end) = (cx.trail.closed_loop().expect("the trail ends in a loop"), cx.trail.mark());
        self.arrivals.reset(&board, None);
        cx.trail.since(lap).for_each(|spot| self.arrivals.offer(&guide, spot, 0));
        let Some(target) = self.arrivals.next_end(&board, &guide, &mut cx.meter)? else { return Ok(()) };
        self.arrivals.write_way(&board, &guide, target, 0, &mut self.way);
        let waits = (0..).zip(&self.way).skip(1).map(|(moves, &spot)| cx.trail.release(spot).saturating_sub(moves));
        let departure = waits.max().unwrap_or(0);
        if departure > best.lower().saturating_mul(2).saturating_add(4 * cx.trail.gap() + PATIENCE) {
            return Ok(());
        }

        let (period, mut is_circling, mut way) = (end - lap, true, self.way[1..].iter());
        let mut has_spare_lap = false;
        while !targets.contains(&board, cx.trail.head()) {
            cx.meter.work(2)?;
            cx.hold_trail()?;
            is_circling &= cx.trail.head() != self.way[0] || cx.trail.now() < departure;
            let next = if is_circling { cx.trail.since(cx.trail.mark() - period).next() } else { way.next().copied() };
            let next = next.expect("the way ends on a target");
            // Food on the way makes the snake longer, which can spoil it.
            if !cx.trail.may_enter(&board, next) {
                return Ok(());
            }
            cx.trail.advance(next);
            has_spare_lap |= is_circling && cx.trail.mark() == end + period;
        }
        cx.offer(best, cx.trail.mark());

        // Whole laps overshoot a wait. With one lap less, side steps can fill it exactly.
        if has_spare_lap && best.proof().is_none() {
            let terms = Terms { by: Some(cx.trail.now() - 1), targets: Some(targets), ..Terms::default() };
            self.walk.clear();
            self.walk.extend(cx.trail.since(root - 1).take(end + 1 - root).chain(cx.trail.since(end + period)));
            cx.trail.rewind(root);
            if self.padder.play(cx, &mut self.walk, terms)? {
                cx.offer(best, cx.trail.mark());
            }
        }
        Ok(())
    }
}

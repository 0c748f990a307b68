//! Finds good routes where the proof is far off. It follows a walk that is known to survive, the best route or else
//! any escape, and turns off for the food here and there.

use crate::engine::best::Best;
use crate::engine::meter::Halt;
use crate::engine::tuned::bounds::targets::Targets;
use crate::engine::tuned::context::Context;
use crate::engine::tuned::search::depth_first::ways_on;
use crate::engine::tuned::search::survival::Survival;
use crate::engine::tuned::solvers::first_way::FirstWay;
use crate::grid::Spot;

/// It strays for fewer than 2 to the power of this many moves before it heads for the food.
const STRAY_SCALES: usize = 6;
/// The fate of each try gets this share of the effort.
const GLANCE: u64 = 32;

#[derive(Default)]
pub struct TurnOffs {
    walk: Vec<Spot>,
    first_way: FirstWay,
    survival: Survival,
}

impl TurnOffs {
    /// Makes the moves since `root`, which end in a loop, and one more lap, the walk to follow while there is no route.
    pub fn start(&mut self, cx: &Context<'_>, root: usize) {
        let lap = cx.trail.closed_loop().expect("the trail ends in a loop");
        self.walk.clear();
        self.walk.extend(cx.trail.since(root).chain(cx.trail.since(lap)));
    }

    /// Tries for about this much work.
    pub fn search(
        &mut self,
        cx: &mut Context<'_>,
        targets: &Targets,
        effort: u64,
        best: &mut Best,
    ) -> Result<(), Halt> {
        let (until, cx) = (cx.meter.spent() + effort, &mut cx.branch());
        let (root, mut upper) = (cx.root(), None);
        while cx.meter.spent() < until && best.proof().is_none() {
            cx.trail.rewind(root);
            if let Some(route) = best.route().filter(|_| upper != best.upper()) {
                cx.follow(route);
                self.walk.clear();
                self.walk.extend(cx.trail.since(root));
                upper = best.upper();
                cx.trail.rewind(root);
            }
            let moves = cx.rng.below(self.walk.len() + 1);
            cx.meter.work(moves + 16)?;
            let board = cx.board;
            self.walk[..moves]
                .iter()
                .take_while(|&&spot| !targets.contains(&board, spot))
                .for_each(|&spot| cx.trail.advance(spot));
            self.stray(cx, targets);
            self.turn_off(cx, targets, effort / GLANCE, best)?;
        }
        Ok(())
    }

    /// Makes a few moves at random, along what is in the way.
    fn stray(&self, cx: &mut Context<'_>, targets: &Targets) {
        for _ in 0..(1 << cx.rng.below(STRAY_SCALES)) - 1 {
            let around = cx.board.around(cx.trail.head()).map(|spot| (spot, cx.rng.below(3) as u32));
            let legal = around
                .into_iter()
                .filter(|&(spot, _)| cx.trail.may_enter(&cx.board, spot) && !targets.contains(&cx.board, spot));
            let Some((spot, _)) =
                legal.min_by_key(|&(spot, luck)| ways_on(cx, spot, |_| true).wrapping_sub(1).saturating_add(luck))
            else {
                return;
            };
            cx.trail.advance(spot);
        }
    }

    fn turn_off(&mut self, cx: &mut Context<'_>, targets: &Targets, effort: u64, best: &mut Best) -> Result<(), Halt> {
        cx.count_node()?;
        let Some(food) = self.first_way.find(cx, targets, &mut Best::default())? else { return Ok(()) };
        let (time, turn) = (self.first_way.earliest.time(food), cx.rng.below(4));
        if time >= best.lower() && best.would_improve(time) && self.first_way.play_way(cx, targets, food, turn)? {
            self.survival.offer_if_done(cx, effort, best)?;
        }
        Ok(())
    }
}

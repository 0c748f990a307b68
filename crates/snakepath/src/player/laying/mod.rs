//! Lays one-way streets on a map: a cycle through its cells, and then as many switches as fit.

mod circuit;
mod layout;
mod map;
mod switches;

use std::sync::{Arc, OnceLock};

use self::circuit::Circuit;
pub use self::layout::{Layout, Street};
pub use self::map::{Map, NOWHERE};
use self::switches::{Annealing, Switches};
use crate::random::Rng;

/// The starts of a careful search together have at most this many cells, and make at most this many steps.
const MOST_CELLS: u32 = 40_000;
const MOST_STEPS: u32 = 4_000_000;
const MOST_STARTS: u32 = 12;
const MOST_SWEEPS: u32 = 150;
const HASTY_SWEEPS: u32 = 4;

/// The streets of one map. They depend on nothing else.
pub struct Town {
    /// The streets, and the same ones the other way round.
    pub layouts: [Layout; 2],
    /// One cycle through the same cells.
    circuit: Circuit,
    rings: OnceLock<[Layout; 2]>,
}

impl Town {
    /// `None` if no cycle is found.
    pub fn lay(map: &Arc<Map>, is_hasty: bool) -> Option<Self> {
        let starts = if is_hasty { 1 } else { (MOST_CELLS / map.len().max(1)).clamp(1, MOST_STARTS) };
        let sweeps = if is_hasty { HASTY_SWEEPS } else { MOST_SWEEPS.min(MOST_STEPS / (starts * map.len() + 1)) };
        let (first, mut rng) = (*map.graph.cells().first()?, Rng::new(0));
        let mut best: Option<(Circuit, Switches)> = None;
        for start in 0..starts {
            let offset = ((first.row + start) % 2, (first.col + start / 2) % 2);
            let Some(circuit) = Circuit::find(map, offset, &mut rng) else { break };
            if best.as_ref().is_some_and(|(best, _)| circuit.worth() < best.worth()) {
                continue;
            }
            let switches = Annealing::new(map, circuit.clone(), offset).run(sweeps as usize, &mut rng);
            let is_perfect = switches::is_perfect(map, &switches);
            if best.as_ref().is_none_or(|best| (circuit.worth(), switches.score) > (best.0.worth(), best.1.score)) {
                best = Some((circuit, switches));
            }
            if is_perfect {
                break;
            }
        }
        best.map(|(circuit, switches)| Self { layouts: both_ways(map, &switches), circuit, rings: OnceLock::new() })
    }

    /// Streets with no switches: one fixed cycle, both ways round.
    pub fn rings(&self) -> &[Layout; 2] {
        let map = &self.layouts[0].map;
        self.rings.get_or_init(|| both_ways(map, &Switches::none(map, &self.circuit)))
    }

    /// Whether a snake on a ring comes to any food on it within this many moves.
    pub fn feeds_within(&self, moves: u32) -> bool {
        self.circuit.cycle.len() - usize::from(self.circuit.stand_ins.is_empty()) <= moves as usize
    }
}

fn both_ways(map: &Arc<Map>, switches: &Switches) -> [Layout; 2] {
    [Layout::new(map, switches), Layout::new(map, &switches.reversed())]
}

//! Adds switches to a cycle, and looks for more by annealing.
//!
//! Where a -> b and d -> c run against each other along two sides of a square, a **switch** lets a and d both lead to b
//! and c. A step of the search takes one switch out, or puts one in, in place of those that a and d were in. The score
//! is the number of neighbours that a street joins, in either direction; on an open board that can be all of them.

use super::circuit::{Circuit, StandIn};
use super::map::{Map, NOWHERE};
use crate::Direction;
use crate::random::Rng;

/// The chance that a step which loses one point is taken, at the start and at the end.
const FIRST_CHANCE: f32 = 0.12;
const LAST_CHANCE: f32 = 0.02;
/// A switch goes only if a search of this many cells finds that its two ways still meet.
const NEARBY: usize = 64;

/// Two diagonal cells, and the two others that they would lead to.
type Square = ([u32; 2], [u32; 2]);

#[derive(Clone)]
pub struct Switches {
    /// For each cell, one of its exits. No two cells have the same.
    next: Vec<u32>,
    /// For each cell, the other one of its switch.
    twins: Vec<u32>,
    pub stand_ins: Vec<StandIn>,
    pub score: i32,
}

impl Switches {
    /// The bare cycle.
    pub fn none(map: &Map, circuit: &Circuit) -> Self {
        let mut next = vec![NOWHERE; map.sides.len()];
        circuit.steps().for_each(|(from, to)| next[from as usize] = to);
        let (twins, score) = (vec![NOWHERE; next.len()], circuit.cycle.len() as i32);
        Self { next, twins, stand_ins: circuit.stand_ins.clone(), score }
    }

    /// The same streets, the other way round.
    pub fn reversed(&self) -> Self {
        let (mut next, mut twins) = (vec![NOWHERE; self.next.len()], vec![NOWHERE; self.next.len()]);
        for cell in (1..self.next.len() as u32).filter(|&cell| self.next[cell as usize] != NOWHERE) {
            let [own, other] = self.exits(cell);
            (next[own as usize], twins[own as usize]) = (cell, other);
        }
        let turn = |old: &StandIn| StandIn { before: old.after, after: old.before, ..*old };
        Self { next, twins, stand_ins: self.stand_ins.iter().map(turn).collect(), score: self.score }
    }

    /// The second is [`NOWHERE`] outside a switch, and both are for a cell off the streets.
    #[inline]
    pub fn exits(&self, cell: u32) -> [u32; 2] {
        [self.next[cell as usize], self.next[self.twins[cell as usize] as usize]]
    }

    #[inline]
    fn leads(&self, from: u32, to: u32) -> bool {
        self.exits(from).contains(&to)
    }

    /// Whether a snake may take this exit: not if the only way on is straight back.
    pub fn is_usable(&self, from: u32, to: u32) -> bool {
        to != NOWHERE && self.exits(to) != [from, NOWHERE]
    }

    /// Whether a stand-in can replace its double: nothing else may follow `before`, or lead to `after`.
    fn suits(&self, map: &Map, &StandIn { before, double, after, .. }: &StandIn) -> bool {
        let is_street = |from, to| self.leads(from, to) && self.is_usable(from, to);
        map.around(before).all(|to| is_street(before, to) == (to == double))
            && map.around(after).all(|from| is_street(from, after) == (from == double))
    }

    /// What a street from `from` to `to` adds to the score.
    #[inline]
    fn worth(&self, from: u32, to: u32) -> i32 {
        i32::from(!self.leads(to, from))
    }

    /// What the score loses if `cell` keeps only its exit `kept`.
    #[inline]
    fn loss(&self, cell: u32, kept: u32) -> i32 {
        let (twin, [own, other]) = (self.twins[cell as usize], self.exits(cell));
        if twin == NOWHERE { 0 } else { self.worth(cell, own ^ other ^ kept) + self.worth(twin, kept) }
    }

    /// Leaves `cell` only its exit `kept`. Returns its former twin.
    fn part(&mut self, cell: u32, kept: u32) -> u32 {
        let (twin, [own, other]) = (self.twins[cell as usize], self.exits(cell));
        if twin != NOWHERE {
            (self.next[cell as usize], self.next[twin as usize]) = (kept, own ^ other ^ kept);
            (self.twins[cell as usize], self.twins[twin as usize]) = (NOWHERE, NOWHERE);
        }
        twin
    }
}

pub struct Annealing<'a> {
    map: &'a Map,
    switches: Switches,
    squares: Vec<Square>,
    /// For each cell, the stand-ins that a change of its exits could spoil.
    watchers: Vec<Vec<usize>>,
    /// The search that last came to each cell.
    seen: Vec<u32>,
    search: u32,
    queue: Vec<u32>,
}

impl<'a> Annealing<'a> {
    /// Starts from the switches that the cycle shares with the streets of an open board, whose even rows run left and
    /// whose even columns run down, counted from `offset` before the board.
    pub fn new(map: &'a Map, mut circuit: Circuit, offset: (u32, u32)) -> Self {
        let is_regular = |from: u32, to: u32| {
            let cell = map.cell(from);
            let along_row = if (cell.row + offset.0).is_multiple_of(2) { Direction::Left } else { Direction::Right };
            let along_col = if (cell.col + offset.1).is_multiple_of(2) { Direction::Down } else { Direction::Up };
            to == map.side(from, along_row) || to == map.side(from, along_col)
        };
        if 2 * circuit.steps().filter(|&(from, to)| is_regular(from, to)).count() < circuit.cycle.len() {
            circuit.reverse();
        }
        let switches = Switches::none(map, &circuit);
        let squares_of = |&cell: &u32| map.squares(cell).map(move |[one, twin, other]| ([cell, twin], [one, other]));
        let is_whole = |(from, to): &Square| {
            from[0] < from[1] && from.iter().chain(to).all(|&cell| switches.next[cell as usize] != NOWHERE)
        };
        let squares: Vec<_> = circuit.cycle.iter().flat_map(squares_of).filter(is_whole).collect();
        let mut watchers = vec![Vec::new(); map.sides.len()];
        for (index, stand_in) in circuit.stand_ins.iter().enumerate() {
            for end in [stand_in.before, stand_in.after] {
                map.around(end).chain([end]).for_each(|cell| watchers[cell as usize].push(index));
            }
        }
        let seen = vec![0; map.sides.len()];
        let mut annealing = Self { map, switches, squares, watchers, seen, search: 0, queue: Vec::new() };
        for index in 0..annealing.squares.len() {
            let square @ ([cell, _], exits) = annealing.squares[index];
            if exits.iter().all(|&to| is_regular(cell, to)) {
                annealing.step(square, false, 0);
            }
        }
        annealing
    }

    /// Tries each square `sweeps` times, and returns the best streets that it has seen.
    pub fn run(mut self, sweeps: usize, rng: &mut Rng) -> Switches {
        let mut best = self.switches.clone();
        for sweep in 0..=sweeps {
            if is_perfect(self.map, &best) {
                break;
            }
            let chance = FIRST_CHANCE + (LAST_CHANCE - FIRST_CHANCE) * sweep as f32 / sweeps.max(1) as f32;
            let limits = [1, 2].map(|points| if sweep < sweeps { (chance.powi(points) * 65536.0) as usize } else { 0 });
            for index in 0..self.squares.len() {
                let dice = rng.below(1 << 17);
                let allowed_loss = limits.iter().filter(|&&limit| dice / 2 < limit).count() as i32;
                self.step(self.squares[index], dice % 2 == 1, allowed_loss);
            }
            if self.switches.score > best.score {
                best.clone_from(&self.switches);
            }
        }
        best
    }

    /// Takes the switch on a square out, or puts one in. `crosses` chooses between the two ways to pair its cells.
    #[inline]
    fn step(&mut self, ([one, other], exits): Square, crosses: bool, allowed_loss: i32) {
        let switches = &self.switches;
        let pairings = [[exits[0], exits[1]], [exits[1], exits[0]]];
        let mut pairings = [pairings[usize::from(crosses)], pairings[usize::from(!crosses)]].into_iter();
        let Some([first, second]) = pairings.find(|to| switches.leads(one, to[0]) && switches.leads(other, to[1]))
        else {
            return;
        };
        let is_new = switches.twins[one as usize] != other;
        let mut gain = -switches.loss(one, first);
        if is_new {
            gain += switches.worth(one, second) + switches.worth(other, first) - switches.loss(other, second);
        }
        if gain + allowed_loss >= 0 && self.change([(one, first), (other, second)], is_new) {
            self.switches.score += gain;
        }
    }

    /// Leaves two cells one exit each, and then `pairs` them or not. Takes that back if it spoils the streets.
    fn change(&mut self, kept: [(u32, u32); 2], pairs: bool) -> bool {
        let (switches, [(one, _), (other, _)]) = (&mut self.switches, kept);
        let touched = [one, other, switches.twins[one as usize], switches.twins[other as usize]];
        let before = touched.map(|cell| (cell, switches.next[cell as usize], switches.twins[cell as usize]));
        let parted = kept.map(|(cell, exit)| (cell, switches.part(cell, exit)));
        if pairs {
            (switches.twins[one as usize], switches.twins[other as usize]) = (other, one);
        }
        let mut watchers = touched.iter().flat_map(|&cell| &self.watchers[cell as usize]);
        let is_sound = watchers.all(|&index| self.switches.suits(self.map, &self.switches.stand_ins[index]))
            && parted.into_iter().all(|(cell, twin)| twin == NOWHERE || self.soon_leads(cell, twin));
        if !is_sound {
            for (cell, next, twin) in before {
                (self.switches.next[cell as usize], self.switches.twins[cell as usize]) = (next, twin);
            }
        }
        is_sound
    }

    fn soon_leads(&mut self, from: u32, to: u32) -> bool {
        self.search += 1;
        self.seen[NOWHERE as usize] = self.search;
        self.queue.clear();
        self.queue.push(from);
        for done in 0..NEARBY {
            let Some(&cell) = self.queue.get(done) else { break };
            for exit in self.switches.exits(cell) {
                if exit == to {
                    return true;
                } else if std::mem::replace(&mut self.seen[exit as usize], self.search) != self.search {
                    self.queue.push(exit);
                }
            }
        }
        false
    }
}

/// Whether a street joins each pair of neighbours.
pub fn is_perfect(map: &Map, switches: &Switches) -> bool {
    2 * switches.score as usize == map.sides.as_flattened().iter().filter(|&&side| side != NOWHERE).count()
}

//! A dynamic programme for a long path from the head to a door.
//!
//! It takes the cells one by one. Of the pieces of path among the cells taken, the rest needs to know only which
//! frontier links they use and how those pair up, so states that agree on that are merged. A state that has given up
//! more than the Lagrangian bound's slack leads to no long enough path. If it never has to drop any other state, its "no" is a
//! proof; if it does, it is still a good way to find a path. By adding up the ways to each state, it can also count.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::FxBuildHasher;

use super::lagrangian::{ENDS, Lagrangian, NEVER, Node};
use crate::engine::meter::{Halt, Held, Meter};
use crate::engine::tuned::bounds::pocket::NONE;
use crate::engine::tuned::context::Decision;

/// A step keeps its choice in this many bits, and the index of the step before it in the rest.
const CHOICE_BITS: u32 = 5;
/// A state, its place in the table, and up to four successors.
const BYTES_PER_STATE: usize = 320;
/// The most links across the frontier.
pub const SLOTS: usize = 39;

/// Byte 0 says whether a door is chosen. Each other byte is a frontier link: 0 if unused, else the slot at the other
/// end of its piece of path, or `TIED` if that piece ends at the head or at the door.
type Mates = [u8; SLOTS + 1];
const TIED: u8 = u8::MAX;

#[derive(Clone, Copy)]
struct State {
    mates: Mates,
    ways: u64,
    given_up: u32,
    /// The index in `history` of the state that it came from, and its cell's choice in the low bits.
    step: u32,
}

impl State {
    #[inline]
    fn merge(&mut self, other: Self) {
        let ways = self.ways.saturating_add(other.ways);
        if other.given_up < self.given_up {
            *self = other;
        }
        self.ways = ways;
    }
}

/// One choice of a cell, in terms of slots.
#[derive(Clone, Copy)]
struct Choice {
    bits: u32,
    given_up: u32,
    /// Its two ends: a slot and whether that comes from an earlier cell. `TIED` is the head or the door.
    ends: [(u8, bool); 2],
}

/// What to sweep over, and how much to keep.
#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub nodes: &'a [Node],
    pub order: &'a [u32],
    pub bound: &'a Lagrangian,
    /// The most that a path may give up.
    pub slack: u32,
    /// The most states.
    pub beam: usize,
}

enum Purpose<'a> {
    /// It stops at the first path, and drops the states that it has no room for.
    Find,
    /// It adds up all paths, and stops when it has no room.
    Count(&'a mut u64),
}

#[derive(Default)]
pub struct Frontier {
    states: Vec<State>,
    next: Vec<State>,
    table: HashTable<u32>,
    history: Vec<u32>,
    /// The slot of each node's links; 0 until one of its two cells is taken.
    slots: Vec<[u8; 4]>,
    /// The choices of the cell in hand, by which links from earlier cells they use.
    choices: [Vec<Choice>; 16],
    /// The links that each node takes in the path found.
    taken: Vec<u8>,
    held: Held,
}

impl Frontier {
    /// After `Yes`, [`Frontier::path`] has the path.
    pub fn find(&mut self, task: Task<'_>, meter: &mut Meter) -> Result<Decision, Halt> {
        self.sweep(task, Purpose::Find, meter)
    }

    /// The number of paths, where the slack is 0; `None` if the beam is too narrow.
    pub fn count(&mut self, task: Task<'_>, meter: &mut Meter) -> Result<Option<u64>, Halt> {
        let mut paths = 0;
        let has_all = self.sweep(task, Purpose::Count(&mut paths), meter)? == Decision::No;
        Ok(has_all.then_some(paths))
    }

    fn sweep(&mut self, task: Task<'_>, mut purpose: Purpose<'_>, meter: &mut Meter) -> Result<Decision, Halt> {
        let Task { nodes, order, bound, slack, beam } = task;
        let stay_out = |node: u32| if node == 0 { 0 } else { bound.best(nodes, node as usize) };
        let mut rest_out: i64 = order.iter().map(|&node| stay_out(node)).sum();
        self.slots.clear();
        self.slots.resize(nodes.len(), [0; 4]);
        self.history.clear();
        self.states.clear();
        self.states.push(State { mates: [0; SLOTS + 1], ways: 1, given_up: 0, step: 0 });
        let (mut in_use, mut decision) = (1, Decision::No);
        for (done, &node) in order.iter().enumerate() {
            let earlier = self.list_choices(nodes, node as usize, bound, slack, &mut in_use);
            rest_out -= stay_out(node);
            self.next.clear();
            self.table.clear();
            meter.hold(&mut self.held, 4 * self.history.len() + BYTES_PER_STATE * self.states.len())?;
            if self.history.len() + self.states.len() >= 1 << (32 - CHOICE_BITS) {
                return Ok(Decision::Open);
            }
            for state in &self.states {
                meter.work(8)?;
                let from = (self.history.len() as u32) << CHOICE_BITS;
                self.history.push(state.step);
                let arriving = (0..4).fold(0, |bits, way| {
                    bits | usize::from(earlier[way] != 0 && state.mates[usize::from(earlier[way])] != 0) << way
                });
                for choice in &self.choices[arriving] {
                    let mut new =
                        State { given_up: state.given_up + choice.given_up, step: from | choice.bits, ..*state };
                    if new.given_up > slack {
                        break;
                    }
                    match join(&mut new.mates, choice) {
                        Joined::Illegal => {}
                        Joined::Whole if i64::from(new.given_up) + rest_out > slack.into() => {}
                        Joined::Whole => match &mut purpose {
                            Purpose::Count(paths) => **paths = paths.saturating_add(new.ways),
                            Purpose::Find => {
                                self.trace(nodes.len(), &order[..=done], new.step);
                                return Ok(Decision::Yes);
                            }
                        },
                        Joined::Part => keep(new, &mut self.next, &mut self.table),
                    }
                }
            }
            std::mem::swap(&mut self.states, &mut self.next);
            if self.states.len() > beam && matches!(purpose, Purpose::Count(_)) {
                return Ok(Decision::Open);
            } else if self.states.len() > beam {
                self.states.select_nth_unstable_by_key(beam, |state| state.given_up);
                self.states.truncate(beam);
                decision = Decision::Open;
            }
        }
        Ok(decision)
    }

    /// Gives slots to the node's new links and lists its choices, cheapest first. Returns the slots of its old links.
    fn list_choices(
        &mut self,
        nodes: &[Node],
        node: usize,
        bound: &Lagrangian,
        slack: u32,
        in_use: &mut u64,
    ) -> [u8; 4] {
        let earlier = self.slots[node];
        earlier.iter().filter(|&&slot| slot != 0).for_each(|slot| *in_use ^= 1 << slot);
        for (way, link) in
            nodes[node].links.into_iter().enumerate().filter(|&(way, link)| link != NONE && earlier[way] == 0)
        {
            let slot = in_use.trailing_ones() as u8;
            *in_use |= 1 << slot;
            (self.slots[node][way], self.slots[link as usize][way ^ 1]) = (slot, slot);
        }
        self.choices.iter_mut().for_each(Vec::clear);
        let best = bound.best(nodes, node);
        for bits in 0..2 * ENDS {
            let worth = bound.worth(nodes, node, bits);
            if worth == NEVER || best - worth > slack.into() {
                continue;
            }
            let ways = (0..4).filter(|way| bits >> way & 1 != 0);
            let mut ends = ways.clone().map(|way| (self.slots[node][way], earlier[way] != 0));
            let ends = [(); 2].map(|()| ends.next().unwrap_or((TIED, false)));
            let arriving: usize = ways.filter(|&way| earlier[way] != 0).map(|way| 1 << way).sum();
            self.choices[arriving].push(Choice { bits: bits as u32, given_up: (best - worth) as u32, ends });
        }
        self.choices
            .iter_mut()
            .for_each(|choices| choices.sort_unstable_by_key(|choice| (choice.given_up, choice.bits)));
        earlier
    }

    fn trace(&mut self, nodes: usize, order: &[u32], mut step: u32) {
        self.taken.clear();
        self.taken.resize(nodes, 0);
        for &node in order.iter().rev() {
            self.taken[node as usize] = (step % ENDS as u32) as u8;
            step = self.history[(step >> CHOICE_BITS) as usize];
        }
    }

    /// The nodes of the path that the last search found, from the head.
    pub fn path(&self, nodes: &[Node]) -> impl Iterator<Item = u32> {
        let on = |&(node, back): &(u32, u8)| {
            let way = (self.taken[node as usize] & !back).trailing_zeros() as usize;
            (way < 4).then(|| (nodes[node as usize].links[way], 1 << (way ^ 1)))
        };
        std::iter::successors(Some((0, 0)), on).map(|(node, _)| node)
    }
}

/// Adds a state to `states`, or merges it with its like.
#[inline]
fn keep(new: State, states: &mut Vec<State>, table: &mut HashTable<u32>) {
    let hash = |mates: &Mates| FxBuildHasher.hash_one(mates);
    let mates_of = |index: &u32| &states[*index as usize].mates;
    match table.entry(hash(&new.mates), |other| *mates_of(other) == new.mates, |other| hash(mates_of(other))) {
        Entry::Occupied(other) => states[*other.get() as usize].merge(new),
        Entry::Vacant(vacant) => {
            vacant.insert(states.len() as u32);
            states.push(new);
        }
    }
}

enum Joined {
    Illegal,
    Part,
    /// One path from the head to the door, and nothing else.
    Whole,
}

#[inline]
fn join(mates: &mut Mates, choice: &Choice) -> Joined {
    if choice.bits == 0 {
        return Joined::Part;
    }
    if choice.bits >= ENDS as u32 && std::mem::replace(&mut mates[0], 1) == 1 {
        return Joined::Illegal;
    }
    let [a, b] = choice
        .ends
        .map(|(slot, is_earlier)| if is_earlier { std::mem::take(&mut mates[usize::from(slot)]) } else { slot });
    if choice.ends[1].1 && choice.ends[0].1 && a == choice.ends[1].0 {
        // The two ends of one piece would close a cycle.
        return Joined::Illegal;
    }
    if a == TIED && b == TIED {
        return if mates[1..].iter().all(|&mate| mate == 0) { Joined::Whole } else { Joined::Illegal };
    }
    for (end, other) in [(a, b), (b, a)] {
        if let Some(mate) = mates.get_mut(usize::from(end)) {
            *mate = other;
        }
    }
    Joined::Part
}

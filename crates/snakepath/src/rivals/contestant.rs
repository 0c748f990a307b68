//! One snake of a battle, with its past.

use crate::Cell;

/// The health of a snake that cannot starve.
const ENDLESS: u32 = u32::MAX;

/// One snake of a [`crate::Battle`].
#[derive(Clone, Debug)]
pub struct Contestant {
    /// Its body at the start, tail first, and then each cell that its head has entered.
    trail: Vec<Cell>,
    full_health: u32,
    now: State,
    /// Its state before each turn.
    past: Vec<State>,
}

#[derive(Clone, Copy, Debug)]
struct State {
    head: Cell,
    /// Where in the trail the segment before the last is.
    rear: u32,
    health: u32,
    /// Whether the last segment is new, and so lies on the one before it.
    has_grown: bool,
    is_alive: bool,
}

impl Contestant {
    pub(super) fn new(body: &[Cell], health: Option<u32>, full_health: u32) -> Self {
        let (trail, health) = (body.iter().rev().copied().collect(), health.unwrap_or(ENDLESS));
        let now = State { head: body[0], rear: 1, health, has_grown: false, is_alive: true };
        Self { trail, full_health: full_health.max(health), now, past: Vec::new() }
    }

    /// Whether it is still in the game.
    #[inline]
    pub fn is_alive(&self) -> bool {
        self.now.is_alive
    }

    /// Its segments, head first, with the last cell repeated for growth still owed. A dead snake has none.
    pub fn body(&self) -> impl Iterator<Item = Cell> + '_ {
        let last = self.trail[self.now.rear as usize - usize::from(!self.now.has_grown)];
        self.staying().iter().rev().copied().chain([last]).filter(|_| self.is_alive())
    }

    /// The number of its segments; of a dead snake, before its last turn.
    #[inline]
    pub fn length(&self) -> usize {
        self.staying().len() + 1
    }

    /// Its head; of a dead snake, the last cell that it reached.
    #[inline]
    pub fn head(&self) -> Cell {
        self.now.head
    }

    /// Its health, if it can starve; 0 once it is dead.
    #[inline]
    pub fn health(&self) -> Option<u32> {
        Some(self.now.health).filter(|&health| health != ENDLESS)
    }

    /// All segments but the last, tail first: those that are in the way on the next turn.
    #[inline]
    pub(super) fn staying(&self) -> &[Cell] {
        &self.trail[self.now.rear as usize..]
    }

    /// The health after a meal.
    #[inline]
    pub(super) fn fed(&self) -> u32 {
        self.full_health
    }

    /// The health after a move without a meal.
    #[inline]
    pub(super) fn hurt(&self, damage: i32) -> u32 {
        let left = |health: u32| (i64::from(health) - 1 - i64::from(damage)).clamp(0, self.full_health.into()) as u32;
        self.health().map_or(ENDLESS, left)
    }

    #[inline]
    pub(super) fn begin_turn(&mut self) {
        self.past.push(self.now);
    }

    /// Moves the head alone.
    #[inline]
    pub(super) fn aim(&mut self, head: Cell, health: u32, eats: bool) {
        self.now = State { head, health, has_grown: eats, ..self.now };
    }

    /// Lets the body follow the head. Returns the cell of the segment that has become the last, unless the snake grows.
    #[inline]
    pub(super) fn advance(&mut self, is_constrictor: bool) -> Option<Cell> {
        self.trail.push(self.now.head);
        let rear = self.now.rear as usize;
        if is_constrictor {
            self.now.health = self.full_health;
            self.now.has_grown |= self.trail.get(rear + 1) != Some(&self.trail[rear]);
        }
        self.now.rear += u32::from(!self.now.has_grown);
        (!self.now.has_grown).then(|| self.trail[rear])
    }

    pub(super) fn die(&mut self) {
        self.now = State { health: 0, has_grown: false, is_alive: false, ..self.now };
    }

    /// Goes back one turn. Returns what [`Contestant::advance`] did on it.
    #[inline]
    pub(super) fn take_back(&mut self) -> Option<Cell> {
        let before = self.past.pop()?;
        let undone = std::mem::replace(&mut self.now, before);
        let tail = (undone.rear > before.rear).then(|| self.trail[before.rear as usize]);
        if undone.is_alive {
            self.trail.pop();
        }
        tail
    }
}

//! What a position is worth to one snake.

use super::bits::{Bits, window_cells};
use super::network::{INPUTS, Network};
use super::territory::{Fronts, Hazards, OURS, THEIRS, Territory};
use super::{Battle, Contestant, Ruleset};
use crate::Direction;

/// A worth among rivals is the logarithm of the odds of a win, in these units.
pub const UNIT: i32 = 1000;
/// No worth is further from 0.
pub const MOST_WORTH: i32 = 100 * UNIT;
/// The work of a rating, besides its flood.
const RATING_WORK: u64 = 40;
/// The features that each side has.
const SIDE_FEATURES: usize = 18;

/// The moves that a food is taken to be away if none is in a side's territory.
const FAR_FOOD: u32 = 20;

// The worth of things to a snake that is alone.
const HEALTH: i32 = 4;
/// More than a full health, so that it puts off each meal.
const SEGMENT: i32 = 150 * HEALTH;
/// For each move from the head to the tail's wake. Food cannot appear in a tight loop, so it need not be eaten.
const SLACK: i32 = 8;
/// Once food has nearly filled the board, one that appears in the snake's wake during a meal leaves it no move that does
/// not eat. A snake of odd length has a gap in its loop, and so one cell to spare.
const NO_GAP: i32 = 3 * SEGMENT / 2;
const SCARCE_ROOM: u32 = 20;
/// It cannot go on without eating.
const HEMMED_IN: i32 = 6 * SEGMENT;
/// For each point of health that it lacks to reach a food.
const SHORTFALL: i32 = 2 * SEGMENT;
const TRAPPED: i32 = 20 * SEGMENT;
/// It wants this much health left when it reaches a food.
const RESERVE: i32 = 6;

/// Rates positions of one game for one snake.
pub trait Measure {
    /// The worth of a game that is not over, and the work that it took to find.
    fn worth(&mut self, battle: &Battle) -> (i32, u64);

    /// The cells that we reach before any rival if we start with `first`.
    fn room(&mut self, battle: &Battle, first: Direction) -> u32;

    /// What the network is told: the same figures for us and for the rivals, then those of the whole game. Most are from
    /// 0 to 1. The rivals share one territory, and the nearest speaks for their heads.
    fn features(&mut self, battle: &Battle) -> [f32; INPUTS];
}

/// The measure for snake `us`, on sets of as few words as the board needs.
pub fn measure<'a>(battle: &Battle, us: usize, network: &'a Network) -> Box<dyn Measure + 'a> {
    match window_cells(battle.start()) {
        ..=128 => Box::new(ByFloods::<2>::new(battle, us, network)),
        129..=448 => Box::new(ByFloods::<7>::new(battle, us, network)),
        _ => Box::new(ByFloods::<16>::new(battle, us, network)),
    }
}

struct ByFloods<'a, const N: usize> {
    network: &'a Network,
    territory: Territory<N>,
    per_cell: f32,
    us: usize,
    start_length: usize,
}

impl<const N: usize> Measure for ByFloods<'_, N> {
    fn worth(&mut self, battle: &Battle) -> (i32, u64) {
        let worth = match battle.snakes().len() {
            1 => self.worth_alone(battle),
            _ => (self.network.log_odds(&self.features(battle)) * UNIT as f32) as i32,
        };
        let step = N as u64 + battle.snakes().len() as u64 / 2;
        let work = RATING_WORK + self.territory.moves as u64 * step + self.territory.window.crop_work();
        (worth.clamp(-MOST_WORTH, MOST_WORTH), work)
    }

    fn room(&mut self, battle: &Battle, first: Direction) -> u32 {
        let cell = battle.start().neighbor(battle.snakes()[self.us].head(), first);
        let entered = cell.map_or(Bits::NONE, |cell| self.territory.window.only(cell));
        let mut fronts = self.fronts(battle);
        fronts.first[OURS] = entered;
        self.territory.flood(battle, fronts);
        (self.territory.cells(OURS) | entered).count()
    }

    fn features(&mut self, battle: &Battle) -> [f32; INPUTS] {
        self.territory.flood(battle, self.fronts(battle));
        let (own, nearest) = (&battle.snakes()[self.us], self.nearest_rival(battle));
        let (hazards, food) = (self.territory.hazards(battle), self.territory.window.crop(&battle.food));
        let longest = self.rivals(battle).map(Contestant::length).max().unwrap_or(0);
        let (lead, near_lead) = (own.length() as f32 - longest as f32, own.length() as f32 - nearest.length() as f32);
        let (closeness, rivals) =
            (2.0 / battle.distance(own.head(), nearest.head()).max(1) as f32, self.rivals(battle).count());
        let shrink =
            if let Ruleset::Royale(shrink) = battle.ruleset() { 6.0 / (5.0 + shrink.next as f32) } else { 0.0 };
        let ours = self.side(battle, OURS, own, food, &hazards);
        let theirs = self.side(battle, THEIRS, nearest, food, &hazards);
        let whole: [f32; INPUTS - 2 * SIDE_FEATURES] = [
            near_lead.clamp(-1.0, 1.0),
            lead / (lead.abs() + 3.0),
            closeness,
            closeness * near_lead.clamp(-1.0, 1.0),
            (ours[0] - theirs[0]) / (ours[0] + theirs[0] + self.per_cell),
            rivals.clamp(1, 4) as f32 - 1.0,
            hazards.count as f32 * self.per_cell,
            shrink,
            f32::from(battle.is_constrictor()),
            f32::from(battle.start().wraps()),
        ];
        let mut features = [0.0; INPUTS];
        features[..SIDE_FEATURES].copy_from_slice(&ours);
        features[SIDE_FEATURES..2 * SIDE_FEATURES].copy_from_slice(&theirs);
        features[2 * SIDE_FEATURES..].copy_from_slice(&whole);
        features
    }
}

impl<'a, const N: usize> ByFloods<'a, N> {
    fn new(battle: &Battle, us: usize, network: &'a Network) -> Self {
        let own = &battle.snakes()[us];
        let territory = Territory::new(battle, own.head());
        let per_cell = 1.0 / territory.floor.count().max(1) as f32;
        Self { network, territory, per_cell, us, start_length: own.length() }
    }

    #[inline]
    fn side(
        &self,
        battle: &Battle,
        side: usize,
        snake: &Contestant,
        food: Bits<N>,
        hazards: &Hazards<N>,
    ) -> [f32; SIDE_FEATURES] {
        let (territory, cells) = (&self.territory, self.territory.cells(side));
        let count = |cells: Bits<N>| cells.count() as f32;
        let nearness = |moves: Option<u32>| moves.map_or(0.0, |moves| 4.0 / (3.0 + moves as f32));
        let (room, meals, to_food) = (count(cells), count(cells & food), territory.moves_to(side, food));
        let health = snake.health().map_or(100, |health| health.min(100)) as f32;
        let (mut hurting, mut to_safety, mut cheap_meals, mut to_cheap_food) = (0.0, 0, meals, to_food);
        let mut cost = to_food.unwrap_or(FAR_FOOD) as f32;
        if hazards.count > 0 {
            hurting = count(cells & hazards.cells);
            to_safety = territory.moves_to(side, !hazards.cells | food).map_or(8, |moves| moves - 1);
            cheap_meals = count(cells & food & hazards.shallows);
            to_cheap_food = territory.moves_to(side, food & hazards.shallows);
            // The next meal is reached through hazards all the way, or after leaving them.
            let damage = hazards.worst_damage as f32;
            let round_about = to_cheap_food.unwrap_or(FAR_FOOD) as f32 + to_safety as f32 * damage;
            cost = round_about.min(cost + (cost - 1.0) * damage);
        }
        let spare_health = health - cost;
        let [top, bottom, left, right] = battle.zone.margins(snake.head());
        let margin = |margin: i32| if battle.start().wraps() { 0.0 } else { 2.0 / (2.0 + margin.max(0) as f32) };
        [
            2.0 * (room - hurting) * self.per_cell,
            2.0 * hurting * self.per_cell,
            8.0 / (8.0 + room),
            count(territory.within(side, 1)).min(4.0) / 3.0,
            count(territory.within(side, 4)).min(40.0) / 20.0,
            2.0 * count(cells & hazards.rim) / (room + 1.0),
            nearness(territory.moves_to(side, territory.bodies)),
            f32::from(territory.is_trapped[side]),
            2.0 * meals / (meals + 3.0),
            nearness(to_food),
            health / 100.0,
            10.0 / (10.0 + spare_health.max(0.0)) - spare_health.clamp(-30.0, 0.0) / 30.0,
            to_safety.min(8) as f32 / 4.0,
            margin(top.min(bottom)) + margin(left.min(right)) - 1.0,
            (4.0 * snake.length() as f32 * self.per_cell).min(2.0),
            (2.0 * room / (room + snake.length() as f32)).min(2.0) - 1.0,
            2.0 * cheap_meals / (cheap_meals + 3.0),
            nearness(to_cheap_food),
        ]
    }

    /// Long life: few meals and late ones, with the next still in reach.
    fn worth_alone(&mut self, battle: &Battle) -> i32 {
        self.territory.flood(battle, self.fronts(battle));
        let (own, hazards) = (&battle.snakes()[self.us], self.territory.hazards(battle));
        let (territory, food) = (&self.territory, self.territory.window.crop(&battle.food));
        let room = territory.cells(OURS).count() as i32;
        if battle.is_constrictor() {
            return room;
        }
        let mut worth = -SEGMENT * (own.length() - self.start_length) as i32;
        if let Some(health) = own.health().map(|health| health.min(1000) as i32) {
            // If there are hazards on the way, each move but the last is taken to cost their damage.
            let to_food = territory.moves_to(OURS, food).unwrap_or(FAR_FOOD) as i32;
            let is_crossing = territory.within(OURS, (to_food as usize - 1).max(1)).meets(hazards.cells);
            let need = to_food + RESERVE + if is_crossing { (to_food - 1) * hazards.worst_damage.min(100) } else { 0 };
            worth += HEALTH * health - SHORTFALL * (need - health).max(0) / (1 + hazards.worst_damage.min(100));
        }
        if territory.is_trapped[OURS] {
            return worth - TRAPPED + room;
        }
        self.territory.flood(battle, Fronts { shunned: food, ..self.fronts(battle) });
        let free = (self.territory.floor & !(self.territory.bodies | food)).count();
        if free < SCARCE_ROOM && free < food.count() && own.length() % 2 == 0 {
            worth -= NO_GAP;
        }
        match self.territory.is_trapped[OURS] {
            true => worth - HEMMED_IN,
            false => worth - SLACK * self.territory.moves_to(OURS, self.territory.bodies).unwrap_or(0) as i32,
        }
    }

    #[inline]
    fn fronts(&self, battle: &Battle) -> Fronts<N> {
        let (own, window) = (&battle.snakes()[self.us], &self.territory.window);
        let heads = self.rivals(battle).fold(Bits::NONE, |heads, rival| heads | window.only(rival.head()));
        let first = [window.around(window.only(own.head())), window.around(heads)];
        Fronts { first, lengths: [own.length(), self.nearest_rival(battle).length()], shunned: Bits::NONE }
    }

    #[inline]
    fn rivals<'b>(&self, battle: &'b Battle) -> impl Iterator<Item = &'b Contestant> + use<'b, N> {
        let us = self.us;
        battle.living().filter(move |&(number, _)| number != us).map(|(_, rival)| rival)
    }

    /// Our own snake, if there is no rival.
    #[inline]
    fn nearest_rival<'b>(&self, battle: &'b Battle) -> &'b Contestant {
        let own = &battle.snakes()[self.us];
        self.rivals(battle).min_by_key(|rival| battle.distance(own.head(), rival.head())).unwrap_or(own)
    }
}

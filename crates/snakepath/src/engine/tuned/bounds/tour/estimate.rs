//! The moves that remain for a mover without a body, from any cell and with any food left.

use super::dead_ends::DeadEnds;
use super::food_order::{FoodOrder, FoodSet, members};
use super::prices::{Menu, Prices};
use crate::engine::meter::Halt;
use crate::engine::tuned::bounds::distances::{Distances, FAR};
use crate::engine::tuned::context::Context;
use crate::engine::tuned::rule::Rule;
use crate::grid::Spot;

#[derive(Default)]
pub struct Estimate {
    /// The food that a route must still eat, sorted.
    pub food: Vec<Spot>,
    /// For each, a move before which the head cannot be there.
    pub not_before: Vec<u32>,
    /// The pose, tail first.
    pub pose: Vec<Spot>,
    pub order: FoodOrder,
    to_food: Vec<Distances>,
    /// To the goals, or to the tail of the pose.
    to_end: Distances,
}

impl Estimate {
    /// The most food that it takes.
    pub const MOST_FOOD: usize = FoodSet::BITS as usize;

    /// Whether it takes the food that is left, with floods that fit into `bytes`. A route of `moves` limits their size.
    pub fn fits(cx: &Context<'_>, moves: Option<u32>, bytes: usize) -> bool {
        let within_reach = moves.map_or(u64::MAX, |moves| 2 * u64::from(moves).pow(2));
        let (foods, flooded) = (cx.trail.food().left(), within_reach.min(cx.board.spots() as u64));
        foods <= Self::MOST_FOOD && 8 * flooded * foods as u64 <= bytes as u64
    }

    /// Food in a dead end is put last.
    pub fn prepare(&mut self, cx: &mut Context<'_>, dead_ends: Option<&DeadEnds>) -> Result<(), Halt> {
        let (board, puzzle) = (cx.board, cx.board.puzzle);
        // Food that is a goal is an end, and no stage.
        let food = cx.trail.food().uneaten().filter(|_| puzzle.meals() > 0);
        let appears: Vec<_> = food.clone().map(|(_, appears)| appears as usize).collect();
        self.food = food.map(|(cell, _)| board.spot(cell)).collect();
        self.not_before = vec![0; self.food.len()];
        self.pose = puzzle.pose_cells().iter().rev().map(|&cell| board.spot(cell)).collect();
        self.to_end
            .start(&board, puzzle.goals().iter().map(|&goal| board.spot(goal)).chain(self.pose.first().copied()));
        let foods = self.food.len();
        if self.to_food.len() < foods {
            self.to_food.resize_with(foods, Distances::default);
        }
        let (mut from_head, mut to_end) = (Vec::with_capacity(foods), Vec::with_capacity(foods));
        self.order.matrix.foods = foods;
        self.order.matrix.between.clear();
        self.order.matrix.between.resize(foods * foods, 0);
        for food in 0..foods {
            self.to_food[food].start(&board, [self.food[food]]);
            for other in 0..food {
                let distance = self.moves_to_food(cx, food, self.food[other])?;
                self.order.matrix.between[food * foods + other] = distance;
                self.order.matrix.between[other * foods + food] = distance;
            }
            from_head.push(self.moves_to_food(cx, food, cx.trail.head())?);
            // The pose may be under way at the last meal.
            let laid = self.pose.iter().position(|&spot| spot == self.food[food]).map_or(0, |index| index + 1);
            to_end.push(self.moves_to_end(cx, self.food[food], laid as u32)?);
        }
        let set_of = |is_member: &dyn Fn(usize) -> bool| {
            (0..foods).filter(|&food| is_member(food)).fold(0, |set: FoodSet, food| set | 1 << food)
        };
        let is_last = |food: usize| dead_ends.is_some_and(|dead_ends| dead_ends.holds(self.food[food]));
        let is_before =
            |one, other| !is_last(one) && is_last(other) || one < other && self.food[one] == self.food[other];
        self.order.earlier = (0..foods).map(|food| set_of(&|other| is_before(other, food))).collect();
        self.order.hidden.clear();
        self.order.hidden.extend((0..=foods).map(|left| set_of(&|food| appears[food] + left > puzzle.meals())));
        self.order.to_end = to_end;
        self.order.prices = None;
        // With one food at a time there is no order to choose.
        if !puzzle.queue().is_empty() && puzzle.food().len() > 1 && foods > 0 && cx.switches.uses(Rule::Prices) {
            let meals = cx.trail.food().meals();
            let appears: Vec<_> = appears.iter().map(|appears| appears.saturating_sub(meals) as u32).collect();
            let FoodOrder { matrix, to_end, prices, .. } = &mut self.order;
            let menu = Menu { matrix, from_start: &from_head, to_end, appears: &appears };
            prices.insert(Prices::default()).fit(menu, &mut cx.meter)?;
        }
        self.order.start(&from_head, &mut cx.meter)
    }

    /// The food that a move to `spot` eats.
    #[inline]
    pub fn meal(&self, spot: Spot, left: FoodSet) -> Option<usize> {
        members(self.order.appeared(left)).find(|&food| self.food[food] == spot)
    }

    pub fn all_food(&self) -> FoodSet {
        FoodSet::MAX.checked_shr(FoodSet::BITS - self.food.len() as u32).unwrap_or(0)
    }

    /// The moves from `spot` to a meal on `food`. Food under the head is eaten only by coming back.
    #[inline]
    pub fn moves_to_food(&mut self, cx: &mut Context<'_>, food: usize, spot: Spot) -> Result<u32, Halt> {
        Ok(match self.to_food[food].to(&cx.board, spot, &mut cx.meter)? {
            0 => 2,
            distance => distance,
        })
    }

    /// The moves from `spot` to the end once all food is gone, with the first `laid` cells of the pose in place.
    #[inline]
    pub fn moves_to_end(&mut self, cx: &mut Context<'_>, spot: Spot, laid: u32) -> Result<u32, Halt> {
        let (puzzle, pose) = (cx.board.puzzle, self.pose.len() as u32);
        Ok(match () {
            () if laid > 0 => pose - laid,
            () if puzzle.ends_anywhere() => 0,
            () => (self.to_end.to(&cx.board, spot, &mut cx.meter)? + pose.saturating_sub(1)).min(FAR),
        })
    }
}

//! Bounds for routes that have more to them than one goal: food to eat, a pose to take, or health to keep.

pub mod dead_ends;
pub mod estimate;
pub mod flood;
pub mod food_order;
pub mod graph;
pub mod one_tree;
pub mod prices;
pub mod timetable;
pub mod ways;

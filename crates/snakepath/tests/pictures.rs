//! What the pictures show of a tour.

mod common;

use common::drawn;
use snakepath::render::{Picture, Screen};

#[test]
fn the_numbers_of_the_food_lie_over_the_route() {
    for (board, number) in [("food: 0 2 7/HF./...", ">7</text>"), ("queue: 1 0, 1 0/HF./...", ">1+</text>")] {
        let puzzle = drawn(board);
        let outcome = snakepath::solve(&puzzle);
        let svg = Picture { title: "", puzzle: &puzzle, outcome: &outcome, wall_distance: None }.svg();
        let (_, after_route) = svg.rsplit_once("<path").unwrap();
        assert!(after_route.split_once("paint-order").unwrap().1.contains(number), "{svg}");
    }
}

#[test]
fn queued_food_is_a_small_letter() {
    let puzzle = drawn("growth: 0/queue: 0 2, 0 3/HF..");
    let outcome = snakepath::solve(&puzzle);
    let picture = Picture { title: "", puzzle: &puzzle, outcome: &outcome, wall_distance: None };
    assert_eq!(picture.text(Screen::default()), "3 moves to eat all 3 foods\n● F→f→f\nRRR\n");
}

#[test]
fn a_position_is_drawn_as_it_is_now() {
    let puzzle = drawn("queue: 1 0, 1 1/>HF/...");
    let mut position = snakepath::Position::new(&puzzle);
    position.play(snakepath::Direction::Right).unwrap();
    assert_eq!(position.to_string(), "╺━━━●\nF f ·\n");
    assert!(position.svg("a < b").unwrap().contains(">a &lt; b</text>"));
}

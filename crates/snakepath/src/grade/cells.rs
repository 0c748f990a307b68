//! A route that is given as the cells of the head.

use serde::de::{self, Deserialize, Deserializer, IgnoredAny, SeqAccess, Visitor};

use super::said::Said;
use crate::format::json::values::Whole;
use crate::{Cell, Direction, Puzzle, Replay, Route, RouteFault};

/// A cell in the puzzle's own axes. It may lie off the board.
pub type Pair = [i32; 2];

/// Reads `(2, 1) -> (2, 0)`, `[[2, 1], [2, 0]]` and their like.
pub fn read(text: &str) -> Option<Vec<Pair>> {
    let in_brackets = || text.strip_prefix(['[', '('])?.strip_suffix([']', ')']);
    read_pairs(text).or_else(|| read_pairs(in_brackets()?.trim()))
}

fn read_pairs(mut text: &str) -> Option<Vec<Pair>> {
    let mut pairs = Vec::new();
    loop {
        let (pair, rest) = text.strip_prefix(['[', '('])?.split_once([']', ')'])?;
        let (first, second) = pair.split_once(',')?;
        pairs.push([first.trim().parse().ok()?, second.trim().parse().ok()?]);
        if rest.is_empty() {
            return Some(pairs);
        }
        text = rest.trim_start_matches(|mark: char| mark.is_whitespace() || ",;-=>→".contains(mark));
    }
}

/// The moves along `pairs`, which may start with the head's own cell. If one is not next to the one before, the moves
/// up to there come with the first fault of the whole.
pub fn walk(puzzle: &Puzzle, pairs: &[Pair]) -> (Route, Option<RouteFault>) {
    let (axes, rows) = (puzzle.axes(), puzzle.grid().rows());
    let mut cells = pairs.iter().map(|&pair| axes.read(pair.map(i32::cast_unsigned), rows)).peekable();
    let (mut moves, mut head) = (Vec::with_capacity(pairs.len()), puzzle.head());
    cells.next_if_eq(&head);
    for cell in cells {
        let Some(direction) = puzzle.direction(head, cell).or_else(|| way_off_the_board(puzzle, head, cell)) else {
            let (number, route) = (moves.len() + 1, Route::new(moves));
            let earlier = Replay::check(puzzle, &route).err().filter(breaks_a_rule);
            return (route, Some(earlier.unwrap_or(RouteFault::Jumps { number, cell })));
        };
        moves.push(direction);
        head = cell;
    }
    (Route::new(moves), None)
}

fn breaks_a_rule(fault: &RouteFault) -> bool {
    !fault.is_unfinished() && *fault != RouteFault::NoEscape
}

/// A step over an edge that does not wrap is a move, though an illegal one.
fn way_off_the_board(puzzle: &Puzzle, from: Cell, to: Cell) -> Option<Direction> {
    let offset = (to.row.wrapping_sub(from.row).cast_signed(), to.col.wrapping_sub(from.col).cast_signed());
    Direction::ALL.into_iter().find(|direction| direction.offset() == offset && !puzzle.wraps())
}

/// One item of a route that is a list.
pub enum Step {
    Move(Direction),
    Cell(Pair),
    Neither,
}

impl<'de> Deserialize<'de> for Step {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        source.deserialize_any(Self::Neither)
    }
}

impl<'de> Visitor<'de> for Step {
    type Value = Self;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("a move, or a cell such as [2, 0]")
    }

    fn visit_str<E: de::Error>(self, words: &str) -> Result<Self, E> {
        Ok(match Said::read(words).map_err(E::custom)? {
            Said::Route(route) if route.len() == 1 => Self::Move(route.moves()[0]),
            Said::Cells(cells) if cells.len() == 1 => Self::Cell(cells[0]),
            _ => Self::Neither,
        })
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self, A::Error> {
        let (first, second) = (list.next_element::<Whole>()?, list.next_element::<Whole>()?);
        match (first, second, list.next_element::<IgnoredAny>()?) {
            (Some(Whole(first)), Some(Whole(second)), None) => Ok(Self::Cell([first, second])),
            _ => Err(de::Error::custom("a cell of a route has two numbers")),
        }
    }
}

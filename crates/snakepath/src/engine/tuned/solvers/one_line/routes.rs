//! The routes with a given number of spare moves.

use rustc_hash::FxHashMap;

use crate::cover::{CellGraph, Node};
use crate::engine::meter::Halt;
use crate::engine::tuned::bounds::line::{LineSearch, Wanted};
use crate::engine::tuned::context::{Context, Decision};
use crate::grid::Spot;
use crate::{Cell, Direction};

/// With spare moves there are many first moves to try, so each gets this share of the effort.
const SHARE: u64 = 16;

/// Takes a route, with which the trail ends. `true` ends the search.
pub type Taker<'t> = dyn FnMut(&Context<'_>) -> bool + 't;

#[derive(Default)]
pub struct Routes {
    /// Whether some line through the whole board starts on a cell, where that is known.
    starts: FxHashMap<Spot, bool>,
}

impl Routes {
    /// Shows `take` the routes with so many spare moves.
    pub fn search(
        &mut self,
        cx: &mut Context<'_>,
        spare: u32,
        wanted: Wanted,
        take: &mut Taker<'_>,
    ) -> Result<Decision, Halt> {
        let wanted = match wanted {
            Wanted::One { effort } if spare > 1 => Wanted::One { effort: effort / SHARE },
            wanted => wanted,
        };
        let (mut cx, mut decision) = (cx.branch(), Decision::No);
        // The first moves are tried one by one, until the body holds the cell on which the tail will end.
        let mut untried = vec![(cx.root(), None, spare)];
        while let Some((mark, spot, spare)) = untried.pop() {
            cx.trail.rewind(mark);
            if let Some(spot) = spot {
                cx.trail.advance(spot);
            }
            cx.count_node()?;
            if spot.is_some() && spare > 0 && cx.trail.is_done(&cx.board) {
                continue;
            }
            let Some(last_tail) = cx.trail.body().nth(spare as usize) else {
                let legal =
                    cx.board.around(cx.trail.head()).into_iter().filter(|&next| cx.trail.may_enter(&cx.board, next));
                let left = |next| spare - u32::from(!cx.trail.has_food(next));
                untried.extend(legal.map(|next| (cx.trail.mark(), Some(next), left(next))));
                continue;
            };
            if spare > 1 && !self.may_start(&mut cx, last_tail, wanted)? {
                continue;
            }
            match lines(&mut cx, spare as usize, wanted, take)? {
                Decision::Yes => return Ok(Decision::Yes),
                Decision::Open => decision = Decision::Open,
                Decision::No => {}
            }
        }
        Ok(decision)
    }

    fn may_start(&mut self, cx: &mut Context<'_>, spot: Spot, wanted: Wanted) -> Result<bool, Halt> {
        if !self.starts.contains_key(&spot) {
            let graph = graph_of(cx, cx.trail.body());
            let mut search = line_from(cx, &graph, spot);
            let decision = search.search(cx, wanted, &mut |_, _| Ok(true))?;
            self.starts.extend(decision.known().map(|starts| (spot, starts)));
        }
        Ok(self.starts.get(&spot) != Some(&false))
    }
}

/// Whether the body can end as a line through the whole board, once its tail has moved. The head has then passed
/// through the cell on which that line starts, which is therefore no dead end; nor is the cell that the tail leaves.
pub fn can_cover_board(cx: &mut Context<'_>, effort: u64) -> Result<Decision, Halt> {
    let (board, graph) = (cx.board, graph_of(cx, cx.trail.body()));
    let is_dead_end = |node| Direction::ALL.into_iter().filter_map(|way| graph.neighbor(node, way)).count() < 2;
    let mut decision = Decision::No;
    if cx.trail.body().take(1).any(|tail| is_dead_end(node_of(cx, &graph, tail))) {
        return Ok(decision);
    }
    for colour in 0..=u32::from(board.two_colours) {
        let is_first =
            |&(node, &cell): &(Node, &Cell)| !is_dead_end(node) && (!board.two_colours || cell.colour() == colour);
        let firsts: Vec<_> = (0..).zip(graph.cells()).filter(is_first).map(|(node, _)| node).collect();
        let mut search = LineSearch::new(&graph, &firsts, &lasts(cx, &graph, colour));
        match search.search(cx, Wanted::One { effort: effort / 2 }, &mut |_, _| Ok(true))? {
            Decision::Yes => return Ok(Decision::Yes),
            Decision::Open => decision = Decision::Open,
            Decision::No => {}
        }
    }
    Ok(decision)
}

/// The lines from the head through the food and the `spare` oldest cells of the body.
fn lines(cx: &mut Context<'_>, spare: usize, wanted: Wanted, take: &mut Taker<'_>) -> Result<Decision, Halt> {
    let (board, head) = (cx.board, cx.trail.head());
    let graph = graph_of(cx, cx.trail.body().take(spare).chain([head]));
    // The search knows nothing of closed cells, and sees the order only where edges are fixed, so each line is played.
    let mut play = |cx: &mut Context<'_>, line: &[Node]| {
        let mut cx = cx.branch();
        cx.meter.work(line.len())?;
        for spot in line[1..].iter().map(|&node| board.spot(graph.cells()[node as usize])) {
            if !cx.trail.may_enter(&board, spot) || cx.trail.is_done(&board) {
                return Ok(false);
            }
            cx.trail.advance(spot);
        }
        Ok(take(&cx))
    };
    let again: Vec<_> = cx.trail.body().take(spare).map(|spot| node_of(cx, &graph, spot)).collect();
    let new_search = |cx: &Context<'_>| line_from(cx, &graph, head).in_order(&again);
    // Spare moves that come in one run are in order, or else in reverse.
    if spare > 2
        && wanted != Wanted::All
        && new_search(cx).through(&again).search(cx, wanted, &mut play)? == Decision::Yes
    {
        return Ok(Decision::Yes);
    }
    new_search(cx).search(cx, wanted, &mut play)
}

/// The food, and some more cells.
fn graph_of(cx: &Context<'_>, more: impl Iterator<Item = Spot>) -> CellGraph {
    let cells = cx.trail.food().uneaten().map(|(cell, _)| cell).chain(more.map(|spot| cx.board.cell(spot)));
    CellGraph::new(cx.board.puzzle.grid(), cx.board.puzzle.wraps(), cells)
}

fn node_of(cx: &Context<'_>, graph: &CellGraph, spot: Spot) -> Node {
    graph.node(cx.board.cell(spot)).expect("the cell is in the graph")
}

fn line_from(cx: &Context<'_>, graph: &CellGraph, first: Spot) -> LineSearch {
    LineSearch::new(graph, &[node_of(cx, graph, first)], &lasts(cx, graph, cx.board.cell(first).colour()))
}

/// The nodes on which a line through all may end, if it starts on this colour.
fn lasts(cx: &Context<'_>, graph: &CellGraph, first_colour: u32) -> Vec<Node> {
    let (puzzle, colour) = (cx.board.puzzle, (first_colour + graph.cells().len() as u32 + 1) % 2);
    let ends = (0..).zip(graph.cells()).filter(|&(_, &cell)| puzzle.ends_anywhere() || puzzle.is_goal(cell));
    ends.filter(|&(_, &cell)| !cx.board.two_colours || cell.colour() == colour).map(|(node, _)| node).collect()
}

use super::{CellGraph, Completion, Cover, Edge, Node};
use crate::Grid;
use crate::random::Rng;

fn random_graph(rows: usize, cols: usize, wrap: bool, one_wall_in: usize, rng: &mut Rng) -> CellGraph {
    let grid = Grid::from_fn(rows, cols, |_| rng.one_in(one_wall_in)).unwrap();
    CellGraph::new(&grid, wrap, grid.cells().filter(|&cell| grid.is_open(cell)))
}

/// Tries every set of edges. Returns whether one is a cover, and whether one is a cover in one piece.
fn brute_force(cover: &Cover, edge: Edge) -> (bool, bool) {
    if edge == cover.edges().end {
        let is_cover = cover.nodes().all(|node| cover.lack(node) == 0);
        return (is_cover, is_cover && is_one_piece(cover));
    }
    let is_starved = |&end: &Node| {
        cover.links(end).iter().filter(|&&(_, later)| later >= edge).count() < usize::from(cover.lack(end))
    };
    if cover.ends(edge).iter().any(is_starved) {
        return (false, false);
    }
    let (mut with, mut found) = (cover.clone(), brute_force(cover, edge + 1));
    with.prefer(edge);
    if with.is_used(edge) != cover.is_used(edge) {
        let other = brute_force(&with, edge + 1);
        found = (found.0 || other.0, found.1 || other.1);
    }
    found
}

fn is_one_piece(cover: &Cover) -> bool {
    let first = cover.nodes().filter(|&node| cover.wanted(node) > 0).min_by_key(|&node| cover.wanted(node));
    let nodes = cover.nodes().filter(|&node| cover.wanted(node) > 0).count();
    first.is_none_or(|first| cover.line_from(first).len() == nodes)
}

#[test]
fn covers_and_lines_agree_with_brute_force() {
    let (mut rng, mut lines, mut refuted) = (Rng::new(1), 0, 0);
    for case in 0..1500 {
        let wrap = case % 3 == 0;
        let (rows, cols) = if wrap { (3, 3 + rng.below(2)) } else { (2 + rng.below(3), 3 + rng.below(3)) };
        let mut cover = random_graph(rows, cols, wrap, 12, &mut rng).cover();
        let (nodes, edges) = (cover.nodes().len(), cover.edges().len());
        if case % 2 == 0 {
            let first = rng.below(nodes);
            let last = (first + 1 + rng.below(nodes - 1)) % nodes;
            assert!(cover.want(first as Node, 1) && cover.want(last as Node, 1));
        }
        let (fixed, banned) = (rng.below(edges) as Edge, rng.below(edges) as Edge);
        assert!(cover.fix(fixed));
        assert_eq!(cover.ban(banned), banned != fixed);
        let (has_cover, has_line) = brute_force(&cover, 0);
        let completion = cover.complete();
        assert_eq!(completion == Completion::Done, has_cover, "case {case}");
        assert!(wrap || completion != Completion::Unsure);
        refuted += usize::from(completion == Completion::Impossible);
        if has_cover {
            assert_eq!(cover.join(&mut rng, 20_000), has_line, "case {case}");
            assert!(cover.nodes().all(|node| cover.partners(node).count() == usize::from(cover.wanted(node))));
            assert!(cover.is_used(fixed) && cover.is_used(banned) == (banned == fixed));
            assert_eq!(is_one_piece(&cover), has_line);
            lines += usize::from(has_line);
        }
    }
    assert!(lines > 300 && refuted > 300, "{lines} lines, {refuted} refuted");
}

#[test]
fn large_covers_among_walls_are_joined_with_little_work() {
    let (mut rng, mut covers, mut joined) = (Rng::new(2), 0, 0);
    for case in 0..600 {
        let graph = random_graph(30 + case % 2, 30, case % 4 < 2, 30, &mut rng);
        let mut cover = graph.cover();
        graph.prefer_blocks(&mut cover, (0, 0));
        if cover.complete() == Completion::Done {
            covers += 1;
            joined += usize::from(cover.join(&mut rng, 300_000) && is_one_piece(&cover));
        }
    }
    assert!(covers > 100 && joined * 100 >= covers * 95, "{joined} of {covers}");
}

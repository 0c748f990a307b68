//! The biconnected components of a graph: its parts that no single node separates. Hopcroft and Tarjan's search, on a
//! stack of its own.

use crate::engine::meter::{Halt, Meter};

/// The components form a tree that hangs from node 0.
#[derive(Default)]
pub struct Components {
    /// Each component's node nearest the root, and the end of its other nodes in `members`. Leaves come first.
    tops: Vec<(u32, u32)>,
    members: Vec<u32>,
    /// For each node: when the search found it, the earliest node that its subtree links to, and its next link.
    marks: Vec<(u32, u32, u32)>,
    path: Vec<u32>,
    unplaced: Vec<u32>,
}

impl Components {
    /// `links` gives a node's neighbours; a number past the last node is no link.
    pub fn split<L: AsRef<[u32]>>(
        &mut self,
        nodes: usize,
        links: impl Fn(u32) -> L,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        self.tops.clear();
        self.members.clear();
        self.unplaced.clear();
        self.path.clear();
        self.marks.clear();
        self.marks.resize(nodes, (0, 0, 0));
        self.marks[0] = (1, 1, 0);
        let (mut at, mut count) = (0, 1);
        'search: loop {
            let (around, (found, mut low, next_link)) = (links(at), self.marks[at as usize]);
            for way in next_link..around.as_ref().len() as u32 {
                let link = around.as_ref()[way as usize];
                let Some(next) = self.marks.get_mut(link as usize) else { continue };
                if next.0 != 0 {
                    low = low.min(next.0);
                    continue;
                }
                meter.work(4)?;
                count += 1;
                *next = (count, count, 0);
                self.marks[at as usize] = (found, low, way + 1);
                self.path.push(std::mem::replace(&mut at, link));
                self.unplaced.push(link);
                continue 'search;
            }
            let Some(parent) = self.path.pop() else { return Ok(()) };
            let above = &mut self.marks[parent as usize];
            above.1 = above.1.min(low);
            if low >= above.0 {
                while let Some(node) = self.unplaced.pop() {
                    self.members.push(node);
                    if node == at {
                        break;
                    }
                }
                self.tops.push((parent, self.members.len() as u32));
            }
            at = parent;
        }
    }

    /// Each component's node nearest the root, with its other nodes. Leaves come first.
    #[inline]
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (u32, &[u32])> {
        (0..self.tops.len()).map(|index| {
            let start = index.checked_sub(1).map_or(0, |before| self.tops[before].1 as usize);
            (self.tops[index].0, &self.members[start..self.tops[index].1 as usize])
        })
    }
}

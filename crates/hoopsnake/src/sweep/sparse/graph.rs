//! A block's cells as numbered nodes.

use std::collections::VecDeque;

use crate::grid::Cell;

/// A cell's index in its block.
pub(super) type Node = u32;

const NOWHERE: Node = Node::MAX;

pub(super) struct Graph {
    /// By side, as [`Cell::neighbours`] orders them.
    neighbours: Vec<[Node; 4]>,
}

impl Graph {
    /// `cells` must be in order, row by row.
    pub(super) fn new(cells: &[Cell]) -> Self {
        let mut neighbours = vec![[NOWHERE; 4]; cells.len()];
        for side in 0..2 {
            let mut other = 0;
            for (node, cell) in cells.iter().enumerate() {
                let Some(wanted) = cell.neighbours()[side] else { continue };
                other += cells[other..].iter().take_while(|&&cell| cell < wanted).count();
                if cells.get(other) == Some(&wanted) {
                    neighbours[node][side] = other as Node;
                    neighbours[other][side ^ 2] = node as Node;
                }
            }
        }
        Self { neighbours }
    }

    pub(super) fn len(&self) -> usize {
        self.neighbours.len()
    }

    /// The number of independent cycles of a connected graph.
    pub(super) fn cycles(&self) -> usize {
        let ends = self.neighbours.iter().flatten().filter(|&&other| other != NOWHERE).count();
        ends / 2 + 1 - self.len()
    }

    /// Each neighbour of `node`, with the side that it is on.
    pub(super) fn neighbours(&self, node: Node) -> impl Iterator<Item = (u8, Node)> {
        (0..).zip(self.neighbours[node as usize]).filter(|&(_, other)| other != NOWHERE)
    }

    /// A node that is as far from `start` as any: the end of a corridor, if there is one.
    pub(super) fn farthest_from(&self, start: Node) -> Node {
        let mut seen = vec![false; self.len()];
        seen[start as usize] = true;
        let mut queue = VecDeque::from([start]);
        let mut last = start;
        while let Some(node) = queue.pop_front() {
            last = node;
            for (_, other) in self.neighbours(node) {
                if !std::mem::replace(&mut seen[other as usize], true) {
                    queue.push_back(other);
                }
            }
        }
        last
    }
}

//! Finds the parts of the board that the line cannot reach, or can reach in only one way.

use super::{Cause, Contradiction, Deducer};
use crate::model::{Line, Lit, Node, Role};

/// A node on the path of the depth-first search.
struct Visit {
    node: Node,
    /// The edge that led here.
    way_in: Lit,
    next_side: usize,
    /// The earliest arrival that an edge from its subtree reaches, and whether the line is in there.
    low: u32,
    has_line: bool,
}

impl Deducer {
    /// Tarjan's search for bridges, over the edges that are not ruled out, from a node on the line.
    pub(super) fn cut(&mut self) -> Result<(), Contradiction> {
        let lattice = self.model.lattice;
        let visited = |node| lattice.lit(node, Role::Visited);
        let Some(root) = lattice.nodes().find(|&node| self.is_true(visited(node))) else {
            return Ok(());
        };
        let (mut arrival, mut clock) = (vec![0; lattice.nodes().end], 1);
        arrival[root] = clock;
        let mut path = vec![Visit {
            node: root,
            way_in: Lit::FALSE,
            next_side: 0,
            low: clock,
            has_line: true,
        }];
        let mut bridge = None;
        while let Some(visit) = path.last_mut() {
            if let Some(&edge) = lattice.edges(visit.node).get(visit.next_side) {
                let node = lattice.neighbours(visit.node)[visit.next_side];
                visit.next_side += 1;
                if self.is_true(!edge) || edge == visit.way_in {
                } else if arrival[node] > 0 {
                    visit.low = visit.low.min(arrival[node]);
                } else {
                    clock += 1;
                    arrival[node] = clock;
                    path.push(Visit {
                        node,
                        way_in: edge,
                        next_side: 0,
                        low: clock,
                        has_line: self.is_true(visited(node)),
                    });
                }
            } else if let Some(done) = path.pop()
                && let Some(parent) = path.last_mut()
            {
                (parent.low, parent.has_line) =
                    (parent.low.min(done.low), parent.has_line || done.has_line);
                // A loop could not get back over a bridge, and a path has no other way.
                let is_loop = self.model.line == Line::Loop;
                if done.low > arrival[parent.node]
                    && self.is_open(done.way_in)
                    && (is_loop || done.has_line)
                {
                    bridge = Some(done.way_in.is(!is_loop));
                }
            }
        }

        let known = self.trail.len();
        for stranded in lattice.nodes().filter(|&node| arrival[node] == 0).map(visited) {
            if self.is_true(stranded) {
                return Err(Contradiction(Cause::CutOff(root)));
            } else if self.is_open(stranded) {
                self.assign(!stranded, Cause::CutOff(root));
            }
        }
        bridge
            .filter(|_| self.trail.len() == known)
            .inspect(|&lit| self.assign(lit, Cause::Bridge));
        Ok(())
    }
}

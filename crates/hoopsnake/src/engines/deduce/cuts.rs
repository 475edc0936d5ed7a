//! Finds the parts of the board that the line cannot reach, or can reach in only one way.
//!
//! A *bridge* is an edge without which the board would fall in two. A depth-first search finds them
//! all: an edge is a bridge if nothing beyond it has another way back (Tarjan, "A note on finding
//! the bridges of a graph", 1974). A loop cannot use a bridge, since it could not return. A path
//! must use one that has a part of it on each side.
//!
//! ```text
//!     ●───·   ·───·
//!     │   │   │   │
//!     ·───·═══·───·      the double edge is a bridge
//! ```

use super::{Cause, Contradiction, Deducer};
use crate::model::{Line, Lit, Role, Strand, Strands};

/// A strand on the path of the depth-first search.
struct Visit {
    strand: Strand,
    /// The edge that led here.
    way_in: Lit,
    next_side: usize,
    /// The earliest arrival that an edge from its subtree reaches, and whether the line is in there.
    low: u32,
    has_line: bool,
}

impl Deducer {
    /// Tarjan's search for bridges, over the edges that are not ruled out, from a strand on the line.
    pub(super) fn cut(&mut self) -> Result<(), Contradiction> {
        if !self.model.line.is_single() {
            return Ok(());
        }
        let strands = self.model.strands.clone();
        let visited = |strand| Strands::lit(strand, Role::Visited);
        let Some(root) = strands.all().find(|&strand| self.is_true(visited(strand))) else {
            return Ok(());
        };
        let (mut arrival, mut clock) = (vec![0; strands.all().end], 1);
        arrival[root] = clock;
        let mut path = vec![Visit {
            strand: root,
            way_in: Lit::FALSE,
            next_side: 0,
            low: clock,
            has_line: true,
        }];
        let mut bridge = None;
        while let Some(visit) = path.last_mut() {
            if let Some(&edge) = strands.edges(visit.strand).get(visit.next_side) {
                let strand = strands.neighbours(visit.strand)[visit.next_side];
                visit.next_side += 1;
                if self.is_true(!edge) || edge == visit.way_in {
                } else if arrival[strand] > 0 {
                    visit.low = visit.low.min(arrival[strand]);
                } else {
                    clock += 1;
                    arrival[strand] = clock;
                    path.push(Visit {
                        strand,
                        way_in: edge,
                        next_side: 0,
                        low: clock,
                        has_line: self.is_true(visited(strand)),
                    });
                }
            } else if let Some(done) = path.pop()
                && let Some(parent) = path.last_mut()
            {
                (parent.low, parent.has_line) =
                    (parent.low.min(done.low), parent.has_line || done.has_line);
                // A loop could not get back over a bridge, and a path has no other way.
                let is_loop = self.model.line == Line::Loop;
                if done.low > arrival[parent.strand]
                    && self.is_open(done.way_in)
                    && (is_loop || done.has_line)
                {
                    bridge = Some(done.way_in.is(!is_loop));
                }
            }
        }

        let known = self.trail.len();
        for stranded in strands.all().filter(|&strand| arrival[strand] == 0).map(visited) {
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

//! Rules on the stretches of the line. A *stretch* is an unbroken piece of it within one region of
//! the board, such as a room. Its length is its number of nodes.
//!
//! ```text
//!     ┌───────────┐
//!   ──┼──●───●    │      one stretch of 3: two edges within the region,
//!     │      │    │      and two across its border
//!     │      ●────┼──
//!     └───────────┘
//! ```

use super::{Lit, Model};
use crate::base::grid::{Cell, Side};

impl Model {
    /// States what follows if the line has one stretch among `nodes`, which is `len` long.
    /// `contains` says whether a node is one of them.
    pub(crate) fn one_stretch(
        &mut self,
        nodes: &[Cell],
        contains: impl Fn(Cell) -> bool,
        len: usize,
    ) {
        let size = self.size();
        let is_within = |node, side| size.step(node, side).is_some_and(&contains);
        let mut edges = Vec::new();
        for &node in nodes {
            let forward = Side::FORWARD.into_iter().filter(|&side| is_within(node, side));
            edges.extend(forward.map(|side| self.edge(node, side)));
            if len > 1 {
                let own = self.edges(node);
                let ways = Side::ALL.into_iter().filter(|&side| is_within(node, side));
                self.any(ways.map(|side| own[side as usize]).chain([!self.visited(node)]));
            }
        }
        self.count(edges, len - 1..=len - 1);
    }

    /// A loop has `stretches` in a region, and so crosses its border twice as often. An edge that
    /// is among the `crossings` twice counts twice.
    pub(crate) fn count_stretches(&mut self, mut crossings: Vec<Lit>, stretches: usize) {
        let mut seen = std::collections::BTreeSet::new();
        for edge in crossings.iter_mut().filter(|edge| !seen.insert(**edge)) {
            // A count may list each variable only once.
            *edge = self.whether_any(&[*edge]);
        }
        self.count(crossings, 2 * stretches..=2 * stretches);
    }
}

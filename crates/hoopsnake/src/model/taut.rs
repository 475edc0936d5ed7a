//! Leaves out the lines that could be pulled tighter.
//!
//! Where no rule cares how the line gets from one place to another, it can wander in countless ways,
//! and a search that finds no solution has to refute each. A line is *taut* if neither of these
//! changes applies to it:
//!
//! ```text
//!     ┌───┐       · · ·          · │        ┌─┘
//!     │ · │   ⇒   ┌───┐         ───┘   ⇒   ─┘ ·
//!
//!   a hollow arch is lowered    a corner folds upward into an empty node
//! ```
//!
//! An arch may have any width and face any way. Each change shortens the line or raises it, so any
//! solution becomes taut in the end. So if no change could have led to any of the taut solutions,
//! there are no others.

use super::Model;
use crate::base::grid::{Cell, Grid, Marks, Side};

/// Wider arches are allowed to be hollow, which costs only time.
const WIDEST_ARCH: usize = 16;
/// Each node takes a few kilobytes of clauses, so a larger board is left as it is.
const MOST_NODES: usize = 1000;

impl Model {
    /// Whether it lacks some of the puzzle's solutions. It still has one if the puzzle has any.
    pub(crate) fn is_narrowed(&self) -> bool {
        self.taut_among.is_some()
    }

    /// Whether one of the changes could have led to `line`. Each leaves a square of free nodes that
    /// has a corner of the line and an empty node, or an edge of it and two empty nodes.
    pub(crate) fn may_have_tightened(&self, line: &Marks) -> bool {
        let Some(is_free) = &self.taut_among else { return false };
        self.size().before(Side::Right).before(Side::Down).cells().any(|Cell { row, col }| {
            let nodes = [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(r, c)| Cell::new(row + r, col + c));
            let edges =
                nodes.iter().zip(Side::ALL).filter(|&(&node, side)| line.has_line(node, side));
            let empty = nodes.iter().filter(|&&node| line.degree(node) == 0);
            nodes.iter().all(|&node| is_free[node])
                && matches!((edges.count(), empty.count()), (2, 1) | (1, 2))
        })
    }

    /// Narrows it to the lines that are taut among the nodes that are `free`. It must make no
    /// difference to any rule whether and how the line passes through those.
    pub(crate) fn keep_taut(&mut self, is_free: impl Fn(Cell) -> bool) {
        let size = self.size();
        if size.area() > MOST_NODES {
            return;
        }
        self.taut_among = Some(Grid::from_fn(size, &is_free));
        let free = |node, side| size.step(node, side).filter(|&next| is_free(next));
        for corner in size.cells().filter(|&node| is_free(node)) {
            for level in [Side::Left, Side::Right] {
                if let Some(crook) = free(corner, level)
                    .and(free(corner, Side::Up))
                    .and_then(|above| free(above, level))
                {
                    self.any([
                        !self.edge(corner, Side::Up),
                        !self.edge(corner, level),
                        self.visited(crook),
                    ]);
                }
            }
            for legs in Side::ALL.into_iter().filter(|&legs| free(corner, legs).is_some()) {
                let along = if legs.is_horizontal() { Side::Down } else { Side::Right };
                let tops = size.ray(corner, along).take(WIDEST_ARCH);
                let mut clause = vec![!self.edge(corner, legs)];
                for (top, below) in
                    tops.map_while(|top| Some((top, free(top, legs).filter(|_| is_free(top))?)))
                {
                    clause.push(!self.edge(top, along.opposite()));
                    self.any(clause.iter().copied().chain([!self.edge(top, legs)]));
                    clause.push(self.visited(below));
                }
            }
        }
    }
}

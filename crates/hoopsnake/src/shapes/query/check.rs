//! Judges a line on a shape by the definitions alone.

use std::collections::HashMap;

use super::{Kind, Query};
use crate::base::grid::{Cell, Marks, Shape};

impl Query {
    /// Whether `marks` are one of the lines that it asks for.
    pub(crate) fn accepts(&self, shape: &Shape, marks: &Marks) -> bool {
        let path = marks.path();
        let (Some(first), Some(last)) = (path.first(), path.last()) else { return false };
        let is_loop = self.kind == Kind::Loops;
        let edges =
            marks.size().edges().filter(|&(cell, side, _)| marks.has_line(cell, side)).count();
        let ends = self.ends(shape);
        edges == path.len() - usize::from(!is_loop)
            && (!is_loop || path.len() >= 4 && marks.linked(*last).any(|next| next == *first))
            && path.iter().all(|&cell| shape.contains(cell))
            && (!self.hamiltonian || path.len() == shape.cells().count())
            && ends.len()
                == [first, last].iter().filter(|end| !is_loop && ends.contains(end)).count()
            && (self.kind != Kind::Snakes || !touches_itself(&path, self.allows_diagonal))
    }
}

/// Cells that share a side must be consecutive, and those that share a corner two apart.
fn touches_itself(snake: &[Cell], allows_diagonal: bool) -> bool {
    let index: HashMap<_, _> = snake.iter().copied().zip(0usize..).collect();
    snake.iter().zip(0..).any(|(cell, own)| {
        let misplaced = |down, right, apart| {
            let col = cell.col.checked_add_signed(right);
            let other = col.and_then(|col| index.get(&Cell::new(cell.row + down, col)));
            other.is_some_and(|other| other.abs_diff(own) != apart)
        };
        misplaced(0, 1, 1)
            || misplaced(1, 0, 1)
            || !allows_diagonal && (misplaced(1, 1, 2) || misplaced(1, -1, 2))
    })
}

//! Cells, as a loop on grid points sees them. A cell has the name of the point at its top left corner.

use crate::genres::prelude::*;

/// A loop that winds through most of the board.
pub(crate) const STYLE: Style = Style::Loop(|around| match around.own {
    own if own.is_visited() => 1 + i32::from(own.is_turn()),
    _ => -around.idle_neighbours(),
});

/// The corners of `cell`, clockwise from the top right one.
pub(crate) fn corners(Cell { row, col }: Cell) -> [Cell; 4] {
    [(0, 1), (1, 1), (1, 0), (0, 0)].map(|(down, right)| Cell::new(row + down, col + right))
}

/// A side of `cell`, as the point at which it begins and the way that it runs clockwise.
pub(crate) fn side_of(cell: Cell, side: Side) -> (Cell, Side) {
    (corners(cell)[side as usize], side.turned())
}

impl Model {
    /// The loop runs along this side of `cell`.
    pub(crate) fn along(&self, cell: Cell, side: Side) -> Lit {
        let (point, way) = side_of(cell, side);
        self.edge(point, way)
    }
}

impl Answer<'_> {
    pub(crate) fn runs_along(&self, cell: Cell, side: Side) -> bool {
        let (point, way) = side_of(cell, side);
        self.has_line(point, way)
    }
}

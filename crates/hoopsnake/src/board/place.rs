//! Where signs can stand, and how the spots of each place are numbered.

use crate::base::grid::{Cell, Side, Size, Spot};

/// Where a [kind of clue](super::ClueKind) stands. A board has a layer for each place, and each
/// layer holds at most one sign at a spot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Place {
    /// In a cell.
    Cell,
    /// In a room. It is printed in the room's first cell.
    Room,
    /// On the middle of the side between two cells, where the line may pass.
    Edge,
    /// Along the side between two cells, where it parts two rooms.
    Border,
    /// On a side of a cell that is a part of the board's outline.
    Rim,
    /// Outside the board, for a row or a column.
    Margin,
    /// On a corner between four cells.
    Corner,
    /// Within a cell, beside one of its four sides.
    Quarter,
    /// In a cell, beside any other sign there. It is where a path starts or ends.
    End,
}

impl Place {
    pub(crate) const ALL: [Self; 9] = [
        Self::Cell,
        Self::Room,
        Self::Edge,
        Self::Border,
        Self::Rim,
        Self::Margin,
        Self::Corner,
        Self::Quarter,
        Self::End,
    ];

    /// How many numbers its spots take.
    pub(super) fn len(self, size: Size) -> usize {
        match self {
            Self::Cell | Self::Room | Self::Corner | Self::End => size.area(),
            Self::Quarter => 4 * size.area(),
            Self::Edge | Self::Border => 2 * size.area(),
            Self::Rim => 2 * (size.rows + size.cols),
            Self::Margin => size.cols + size.rows,
        }
    }

    /// The number of `spot`, if it is one of this place's. The rim has its top first, and then its
    /// bottom, left and right. The margin has its columns first. Links count them in that way too.
    #[inline(always)]
    pub(crate) fn index(self, size: Size, spot: Spot) -> Option<usize> {
        let Size { rows, cols } = size;
        let of_cell = |cell: Cell| size.contains(cell).then(|| cell.row * cols + cell.col);
        match (self, spot) {
            (Self::Cell | Self::Room | Self::End, Spot::Cell(cell)) => of_cell(cell),
            (Self::Corner, Spot::Corner(cell)) => {
                of_cell(cell).filter(|_| cell.row + 1 < rows && cell.col + 1 < cols)
            }
            (Self::Quarter, Spot::Edge(cell, side)) => Some(4 * of_cell(cell)? + side as usize),
            (Self::Edge | Self::Border, Spot::Edge(cell, side)) => {
                let (first, axis) = size.edge(cell, side)?;
                Some(2 * of_cell(first)? + axis)
            }
            (Self::Rim, Spot::Edge(cell, side)) if size.step(cell, side).is_none() => of_cell(cell)
                .map(|_| match side {
                    Side::Up => cell.col,
                    Side::Down => cols + cell.col,
                    Side::Left => 2 * cols + cell.row,
                    Side::Right => 2 * cols + rows + cell.row,
                }),
            (Self::Margin, Spot::Column(col)) => (col < cols).then_some(col),
            (Self::Margin, Spot::Row(row)) => (row < rows).then(|| cols + row),
            _ => None,
        }
    }

    /// The inverse of [`Self::index`].
    #[inline]
    pub(crate) fn spot(self, Size { rows, cols }: Size, index: usize) -> Spot {
        let cell = |index: usize| Cell::new(index / cols, index % cols);
        match self {
            Self::Cell | Self::Room | Self::End => Spot::Cell(cell(index)),
            Self::Corner => Spot::Corner(cell(index)),
            Self::Quarter => Spot::Edge(cell(index / 4), Side::ALL[index % 4]),
            Self::Edge | Self::Border => Spot::Edge(cell(index / 2), Side::FORWARD[index % 2]),
            Self::Rim => match index.checked_sub(2 * cols) {
                None if index < cols => Spot::Edge(Cell::new(0, index), Side::Up),
                None => Spot::Edge(Cell::new(rows - 1, index - cols), Side::Down),
                Some(row) if row < rows => Spot::Edge(Cell::new(row, 0), Side::Left),
                Some(rest) => Spot::Edge(Cell::new(rest - rows, cols - 1), Side::Right),
            },
            Self::Margin => index.checked_sub(cols).map_or(Spot::Column(index), Spot::Row),
        }
    }
}

//! How many solutions use each edge and each cell.

use num_bigint::BigUint;

use super::grid::{Cell, Grid, Side};

/// For each mark, the number of solutions that have it. Nodes are as in [`Marks`](crate::Marks).
///
/// ```
/// use hoopsnake::{Budget, Cell, Query, Shape, Side, Solutions};
///
/// let heat = Solutions::on(&Shape::rectangle(2, 3)?, &Query::loops()).heat(&Budget::default())?;
/// assert_eq!([heat.total(), heat.line(Cell::new(0, 1), Side::Down)], [&3u8.into(), &2u8.into()]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Heat {
    pub(crate) total: BigUint,
    /// Each node's line to the right, its line down, and its visits.
    pub(crate) nodes: Grid<[BigUint; 3]>,
    pub(crate) shading: Option<Grid<BigUint>>,
}

static NONE: BigUint = BigUint::ZERO;

impl Heat {
    /// The number of all solutions.
    pub fn total(&self) -> &BigUint {
        &self.total
    }

    /// The rows of nodes.
    pub fn rows(&self) -> usize {
        self.nodes.size.rows
    }

    /// The columns of nodes.
    pub fn cols(&self) -> usize {
        self.nodes.size.cols
    }

    /// In how many a line leaves `node` on this side.
    pub fn line(&self, node: Cell, side: Side) -> &BigUint {
        let first = node.neighbour(side).and_then(|other| self.nodes.get(node.min(other)));
        first.map_or(&NONE, |counts| &counts[usize::from(!side.is_horizontal())])
    }

    /// In how many the line passes through `node`.
    pub fn visits(&self, node: Cell) -> &BigUint {
        self.nodes.get(node).map_or(&NONE, |counts| &counts[2])
    }

    /// In how many `cell` is shaded, if the genre shades.
    pub fn shaded(&self, cell: Cell) -> Option<&BigUint> {
        self.shading.as_ref().map(|shading| shading.get(cell).unwrap_or(&NONE))
    }
}

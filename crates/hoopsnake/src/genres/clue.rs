//! Clues as values that a setter can add and take away, whatever the genre.

use std::fmt;
use std::sync::Arc;

use super::{Clues, arrow};
use crate::grid::{Cell, Marks, Side, Spot};

/// One clue of a puzzle. It is displayed as a phrase, such as `the white pearl at 3,4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Clue {
    /// Where it stands.
    pub spot: Spot,
    /// What it is, such as `white pearl` or `number`.
    pub kind: &'static str,
    /// The number that it bears.
    pub number: Option<u32>,
    /// Where it points.
    pub side: Option<Side>,
}

impl Clue {
    pub(super) fn new(kind: &'static str, spot: impl Into<Spot>) -> Self {
        Self { spot: spot.into(), kind, number: None, side: None }
    }

    pub(super) fn numbered(kind: &'static str, spot: impl Into<Spot>, number: usize) -> Self {
        Self { number: Some(number as u32), ..Self::new(kind, spot) }
    }

    pub(super) fn pointing(self, side: Side) -> Self {
        Self { side: Some(side), ..self }
    }

    /// Those of `clues` that are of this kind and stand in a cell.
    pub(super) fn in_cells<'a>(
        kind: &'a str,
        clues: &'a [Self],
    ) -> impl Iterator<Item = (Cell, Self)> {
        clues
            .iter()
            .filter(move |clue| clue.kind == kind)
            .filter_map(|&clue| Some((clue.spot.cell()?, clue)))
    }
}

impl fmt::Display for Clue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the {}", self.kind)?;
        if let Some(number) = self.number {
            write!(f, " {number}{}", String::from_iter(self.side.map(arrow)))?;
        }
        match (self.spot, self.side.filter(|_| self.number.is_none())) {
            (Spot::Cell(cell), Some(side)) => {
                write!(f, " at {cell} and {}", cell.neighbour(side).unwrap_or(cell))
            }
            (Spot::Cell(cell), None) => write!(f, " at {cell}"),
            (Spot::Row(row), _) => write!(f, " for row {}", row as u128 + 1),
            (Spot::Column(col), _) => write!(f, " for column {}", col as u128 + 1),
        }
    }
}

pub(crate) trait Edit {
    /// The clues that say something.
    fn clues(&self) -> Vec<Clue>;
    /// The same board with just these clues. All are on the board, but any may be unfit for it.
    fn with_only(&self, clues: &[Clue]) -> Arc<dyn Clues>;
    /// Further clues, each of which would leave `solution`, or one much like it, a solution.
    fn fitting(&self, solution: &Marks) -> Vec<Clue>;
    /// Every clue that could stand in `cell` and would take that cell from the line. Unlike other
    /// clues, these can bring new solutions.
    fn displacing(&self, _cell: Cell) -> Vec<Clue> {
        Vec::new()
    }
}

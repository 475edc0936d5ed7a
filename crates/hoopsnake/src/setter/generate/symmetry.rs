//! Symmetric patterns of clues.

use std::collections::BTreeMap;
use std::str::FromStr;

use super::thin::Group;
use crate::base::grid::{Cell, Size, Spot};
use crate::board::Clue;
use crate::setter::grade::UnknownName;

/// How the places of the clues repeat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symmetry {
    /// They do not.
    #[default]
    None,
    /// They are the same after half a turn.
    Rotational,
    /// Left and right are mirror images.
    Mirror,
    /// So are left and right, and top and bottom.
    Both,
}

impl Symmetry {
    /// The clues, grouped by the places that it maps onto each other.
    pub(super) fn groups(self, clues: impl Iterator<Item = Clue>, size: Size) -> Vec<Group> {
        let first_image = |cell @ Cell { row, col }: Cell| {
            let (other_row, other_col) = (size.rows - 1 - row, size.cols - 1 - col);
            match self {
                Self::None => cell,
                Self::Rotational => cell.min(Cell::new(other_row, other_col)),
                Self::Mirror => Cell::new(row, col.min(other_col)),
                Self::Both => Cell::new(row.min(other_row), col.min(other_col)),
            }
        };
        let mut groups = BTreeMap::<Spot, Group>::new();
        for clue in clues {
            groups
                .entry(clue.spot.cell().map_or(clue.spot, |cell| first_image(cell).into()))
                .or_default()
                .push(clue);
        }
        groups.into_values().collect()
    }
}

impl FromStr for Symmetry {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        match name.to_lowercase().as_str() {
            "none" => Ok(Self::None),
            "rotational" | "180" => Ok(Self::Rotational),
            "mirror" => Ok(Self::Mirror),
            "both" => Ok(Self::Both),
            _ => Err(UnknownName("none, rotational, mirror or both")),
        }
    }
}

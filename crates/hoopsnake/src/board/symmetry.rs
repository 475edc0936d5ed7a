//! Symmetric patterns of clues and rooms.

use super::{Board, Place};
use crate::base::grid::{Cell, Size, Spot};

/// How the places of the clues and the borders of the rooms repeat.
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

/// With fewer signs than this, a board may well be symmetric by chance.
const FEWEST_ON_PURPOSE: usize = 4;

impl Symmetry {
    /// For each image, whether it swaps top and bottom, and whether left and right.
    fn flips(self) -> &'static [[bool; 2]] {
        match self {
            Self::None => &[[false, false]],
            Self::Rotational => &[[false, false], [true, true]],
            Self::Mirror => &[[false, false], [false, true]],
            Self::Both => &[[false, false], [false, true], [true, false], [true, true]],
        }
    }

    /// How many images a cell has, itself included, unless it lies on an axis.
    pub(crate) fn order(self) -> usize {
        self.flips().len()
    }

    /// `cell` and then its images. One on an axis comes more than once.
    pub(crate) fn images(self, size: Size, cell: Cell) -> impl Iterator<Item = Cell> + Clone {
        self.flips().iter().map(move |&flip| flipped(size, cell, flip))
    }

    /// The same for a spot. An image on an edge may be named by the cell on its other side.
    pub(crate) fn spots(self, size: Size, spot: Spot) -> impl Iterator<Item = Spot> {
        self.flips().iter().map(move |&flip| {
            let image = flipped(size, spot.nearest_cell(), flip);
            match spot {
                Spot::Cell(_) => Spot::Cell(image),
                Spot::Corner(_) => {
                    let [up, left] = flip.map(usize::from);
                    Spot::Corner(Cell::new(image.row - up, image.col - left))
                }
                Spot::Row(_) => Spot::Row(image.row),
                Spot::Column(_) => Spot::Column(image.col),
                Spot::Edge(_, side) if flip[usize::from(side.is_horizontal())] => {
                    Spot::Edge(image, side.opposite())
                }
                Spot::Edge(_, side) => Spot::Edge(image, side),
            }
        })
    }
}

fn flipped(size: Size, Cell { row, col }: Cell, [rows, cols]: [bool; 2]) -> Cell {
    let flip = |index, len: usize, is_flipped| if is_flipped { len - 1 - index } else { index };
    Cell::new(flip(row, size.rows, rows), flip(col, size.cols, cols))
}

impl Board {
    /// Where the images of a sign of this `place` stand, beginning with its own spot.
    pub(crate) fn images(
        &self,
        symmetry: Symmetry,
        place: Place,
        spot: Spot,
    ) -> impl Iterator<Item = Spot> {
        symmetry.spots(self.size, spot).filter_map(move |image| self.home(place, image))
    }

    /// Whether a sign that is [a part of the pattern](super::ClueKind::is_patterned) is at `spot`.
    pub(crate) fn has_patterned(&self, place: Place, spot: Spot) -> bool {
        self.sign(place, spot).is_some_and(|sign| sign.kind.is_patterned())
    }

    /// Whether such a sign is printed in `cell`, be it the cell's own or its room's.
    pub(crate) fn shows_a_clue(&self, cell: Cell) -> bool {
        [Place::Cell, Place::Room].iter().any(|&place| self.has_patterned(place, cell.into()))
    }

    /// Whether each image of `spot` has such a sign.
    pub(crate) fn has_all_images(&self, symmetry: Symmetry, place: Place, spot: Spot) -> bool {
        self.images(symmetry, place, spot).all(|image| self.has_patterned(place, image))
    }

    /// The highest symmetry that its setter seems to have meant. The margins play no part in it.
    pub(crate) fn symmetry(&self) -> Symmetry {
        let signs = self.signs().map(|(spot, sign)| (sign.kind, spot));
        let signs = signs.filter(|(kind, _)| kind.is_patterned() && kind.place != Place::Margin);
        let signs = Vec::from_iter(signs);
        let holds = |&symmetry: &Symmetry| {
            signs.len() >= FEWEST_ON_PURPOSE
                && signs.iter().all(|&(kind, spot)| self.has_all_images(symmetry, kind.place, spot))
        };
        let all = [Symmetry::Both, Symmetry::Rotational, Symmetry::Mirror];
        all.into_iter().find(holds).unwrap_or_default()
    }
}

//! What a setter wants of the signs on a new board.

use super::rooms::gaps;
use super::{Board, ClueKind, Number, Passage, Place, Removal, Sign, Symmetry};
use crate::base::grid::{Cell, Grid, Spot};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Wishes {
    pub symmetry: Symmetry,
    /// The cells that have clues. No others do.
    pub cells: Option<Grid<bool>>,
    /// The kinds of sign that may not be added.
    pub banned_kinds: Vec<&'static ClueKind>,
    pub banned_numbers: Vec<u32>,
    /// Unless it is empty, no other numbers may be added.
    pub only_numbers: Vec<u32>,
    /// Whether every room is a rectangle.
    pub has_rectangles: bool,
    /// The signs that the setter has placed, and that stay whatever the other wishes say.
    pub draft: Option<Board>,
}

impl ClueKind {
    /// Whether its signs are a part of the pattern that catches the eye, and so follow a symmetry
    /// or a drawing. Those that only guide the line, such as a start or a gate, are not.
    pub(crate) fn is_patterned(&self) -> bool {
        let is_fixture = matches!(self.removal, Removal::Never)
            && self.passage == Passage::Free
            && self.look.fill.is_none();
        !(self.is_single || is_fixture && self.place == Place::Cell)
    }
}

impl Wishes {
    /// Whether `sign` may be added at `spot` of `board`, if its images are too.
    pub(crate) fn permit(&self, board: &Board, spot: Spot, sign: Sign) -> bool {
        !self.banned_kinds.contains(&sign.kind)
            && sign.count().is_none_or(|count| self.permit_number(count))
            && self.cells.as_ref().is_none_or(|cells| lies_within(cells, board, spot, sign.kind))
    }

    pub(crate) fn permit_number(&self, number: usize) -> bool {
        let is_in = |list: &[u32]| list.iter().any(|&listed| listed as usize == number);
        !is_in(&self.banned_numbers) && (self.only_numbers.is_empty() || is_in(&self.only_numbers))
    }

    /// Whether the setter has placed something at `spot` or has asked for a clue there.
    pub(crate) fn fix(&self, place: Place, spot: Spot) -> bool {
        let is_drawn = |cells: &Grid<bool>| cells[spot.nearest_cell()];
        matches!(place, Place::Cell | Place::Room) && self.cells.as_ref().is_some_and(is_drawn)
            || self.draft.as_ref().is_some_and(|draft| draft.sign(place, spot).is_some())
    }

    /// Where `board` goes against them, or lacks a clue in a cell that is `held` for one.
    pub(crate) fn misfits(&self, board: &Board, held: &Grid<bool>) -> Vec<Cell> {
        let is_own = |spot, sign: Sign| {
            self.draft.as_ref().and_then(|it| it.sign(sign.kind.place, spot)) == Some(sign)
        };
        let is_fit = |&(spot, sign): &(Spot, Sign)| {
            sign.printed_number() != Some(Number::Hidden)
                && (is_own(spot, sign) || self.permit(board, spot, sign))
                && (!sign.kind.is_patterned()
                    || board.has_all_images(self.symmetry, sign.kind.place, spot))
        };
        let unfit = board.signs().filter(|it| !is_fit(it)).map(|(spot, _)| spot.nearest_cell());
        let empty = board.size.cells().filter(|&cell| held[cell] && !board.shows_a_clue(cell));
        let rooms = if self.has_rectangles { &board.rooms().cells[..] } else { &[] };
        let ragged = rooms.iter().filter(|cells| !board.is_blocked(cells[0]) && gaps(cells) > 0);
        unfit.chain(empty).chain(ragged.map(|cells| cells[0])).collect()
    }
}

/// A kind that can stand both in cells and on edges keeps to the edges between two of the `cells`.
/// Any other kind that stands outside the cells is free.
fn lies_within(cells: &Grid<bool>, board: &Board, spot: Spot, kind: &ClueKind) -> bool {
    let has_twin = || board.genre.kinds().any(|it| it.name == kind.name && it.place == Place::Cell);
    match spot {
        Spot::Cell(cell) => cells[cell] || !kind.is_patterned(),
        Spot::Edge(cell, side) if has_twin() => {
            cells[cell] && board.size.step(cell, side).is_some_and(|next| cells[next])
        }
        _ => true,
    }
}

use std::sync::Arc;

use super::Country;
use crate::genres::common::rooms::Rooms;
use crate::genres::{Board, Clues, Extras, Fault, Glyph, Number, Print, Printed};
use crate::grid::Grid;

pub(super) const PRINT: Print = Print {
    rules: "Draw one loop through the centres of cells, without branches or crossings, that visits \
        each room just once. A number says how many of its room's cells the loop visits. Of two \
        cells with a border between them, it visits at least one.",
    glyphs: &[Glyph::Number(Number::Known(3))],
    extras: Extras::Rooms,
    read: |board| {
        let rooms = Rooms::new(board.size(), |cell, side| board.has_border(cell, side));
        let mut country = Country::new(rooms, board.variants.has_first());
        country
            .place(&board.glyphs.map(|glyph| glyph.and_then(Glyph::number)))
            .map_err(|cell| Fault::new(cell, "this number is the second in its room"))?;
        Ok(Arc::new(country))
    },
};

impl Printed for Country {
    fn board(&self) -> Board {
        let glyphs = Grid::from_fn(self.size(), |cell| self.number(cell).map(Glyph::Number));
        Board {
            borders: self.rooms.borders.clone(),
            variants: self.variants(),
            ..Board::new(glyphs)
        }
    }
}

use std::sync::Arc;

use super::DoubleBack;
use crate::genres::common::blocks::Blocks;
use crate::genres::{Board, Extras, Glyph, Print, Printed};

pub(super) const PRINT: Print = Print {
    rules: "Draw one loop through the centres of cells, without branches or crossings, that passes \
        through every cell but the blocked ones. It visits each room exactly twice.",
    glyphs: &[Glyph::Block],
    extras: Extras::Rooms,
    read: |board| {
        let blocks = Blocks(board.glyphs.map(Option::is_some));
        Ok(Arc::new(DoubleBack::new(blocks, |cell, side| board.has_border(cell, side))))
    },
};

impl Printed for DoubleBack {
    fn board(&self) -> Board {
        Board { borders: self.rooms.borders.clone(), ..Board::new(self.blocks.glyphs()) }
    }
}

use std::sync::Arc;

use super::SimpleLoop;
use crate::genres::common::blocks::Blocks;
use crate::genres::{Board, Extras, Glyph, Print, Printed};

pub(super) const PRINT: Print = Print {
    rules: "Draw one loop through the centres of cells, without branches or crossings, that passes \
        through every cell but the blocked ones.",
    glyphs: &[Glyph::Block],
    extras: Extras::None,
    read: |board| Ok(Arc::new(SimpleLoop(Blocks(board.glyphs.map(Option::is_some))))),
};

impl Printed for SimpleLoop {
    fn board(&self) -> Board {
        Board::new(self.0.glyphs())
    }
}

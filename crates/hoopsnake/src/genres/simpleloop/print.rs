use std::sync::Arc;

use super::SimpleLoop;
use crate::genres::{Board, Extras, Glyph, Print, Printed};

pub(super) const PRINT: Print = Print {
    rules: "Draw one loop through the centres of cells, without branches or crossings, that passes \
        through every cell but the blocked ones.",
    glyphs: &[Glyph::Block],
    extras: Extras::None,
    read: |board| Ok(Arc::new(SimpleLoop { blocked: board.glyphs.map(Option::is_some) })),
};

impl Printed for SimpleLoop {
    fn board(&self) -> Board {
        Board::new(self.blocked.map(|is_blocked| is_blocked.then_some(Glyph::Block)))
    }
}

use std::sync::Arc;

use super::Koburin;
use crate::genres::common::small_numbers;
use crate::genres::{Board, Clues, Extras, Glyph, Number, Print, Printed};

pub(super) const PRINT: Print = Print {
    rules: "Shade some cells, no two of which share a side, and draw one loop through the centres \
        of all the other cells that have no clue. It has no branches or crossings. A number counts \
        the shaded cells that share a side with its own.",
    glyphs: &[Glyph::Number(Number::Known(1))],
    extras: Extras::None,
    read: |board| Ok(Arc::new(Koburin::new(small_numbers::on(board)?, board.variants))),
};

impl Printed for Koburin {
    fn board(&self) -> Board {
        small_numbers::board(self.numbers(), self.variants())
    }
}

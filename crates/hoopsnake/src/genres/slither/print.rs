use std::sync::Arc;

use super::Slither;
use crate::genres::common::small_numbers;
use crate::genres::{Board, Clues, Extras, Glyph, Number, Print, Printed};

pub(super) const PRINT: Print = Print {
    rules: "Join neighbouring dots to make one loop, without branches or crossings. A number says \
        how many of its cell's four sides are part of the loop.",
    glyphs: &[Glyph::Number(Number::Known(3))],
    extras: Extras::None,
    read: |board| {
        Ok(Arc::new(Slither {
            numbers: small_numbers::on(board)?,
            is_full: board.variants.has_first(),
        }))
    },
};

impl Printed for Slither {
    fn board(&self) -> Board {
        small_numbers::board(&self.numbers, self.variants())
    }
}

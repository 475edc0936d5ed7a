use std::sync::Arc;

use super::Slither;
use crate::genres::{Board, Extras, Fault, Glyph, Number, Print, Printed};

pub(super) const PRINT: Print = Print {
    rules: "Join neighbouring dots to make one loop, without branches or crossings. A number says \
        how many of its cell's four sides are part of the loop.",
    glyphs: &[Glyph::Number(Number::Known(3))],
    extras: Extras::None,
    read: |board| {
        let numbers = board.glyphs.map(|glyph| glyph.and_then(Glyph::number));
        if let Some((cell, _)) = numbers.iter().find(|(_, n)| n.and_then(Number::known) > Some(4)) {
            return Err(Fault::new(cell, "a cell has only four sides"));
        }
        Ok(Arc::new(Slither { numbers, is_full: board.is_variant }))
    },
};

impl Printed for Slither {
    fn board(&self) -> Board {
        let glyphs = self.numbers.map(|number| number.map(Glyph::Number));
        Board { is_variant: self.is_full, ..Board::new(glyphs) }
    }
}

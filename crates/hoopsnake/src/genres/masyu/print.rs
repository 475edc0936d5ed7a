use std::sync::Arc;

use super::{Masyu, Pearl};
use crate::genres::{Board, Clues, Extras, Glyph, Print, Printed};

pub(super) const PRINT: Print = Print {
    rules: "Draw one loop through the centres of cells, without branches or crossings, that passes \
        through every pearl. It goes straight through a white pearl, and turns in the cell before \
        or after. It turns on a black pearl, and goes straight in the cells before and after.",
    glyphs: &[Glyph::WhiteCircle, Glyph::BlackCircle],
    extras: Extras::None,
    read: |board| {
        let pearl = |glyph| if glyph == Glyph::WhiteCircle { Pearl::White } else { Pearl::Black };
        let pearls = board.glyphs.map(|glyph| glyph.map(pearl));
        Ok(Arc::new(Masyu { pearls, is_full: board.variants.has_first() }))
    },
};

impl Printed for Masyu {
    fn board(&self) -> Board {
        let glyphs = self.pearls.map(|pearl| pearl.map(|pearl| PRINT.glyphs[pearl as usize]));
        Board { variants: self.variants(), ..Board::new(glyphs) }
    }
}

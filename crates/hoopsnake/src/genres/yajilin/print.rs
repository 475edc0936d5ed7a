use std::sync::Arc;

use super::{Sign, Yajilin};
use crate::genres::{Board, Clues, Extras, Fault, Glyph, Number, Print, Printed};
use crate::grid::Side;

pub(super) const PRINT: Print = Print {
    rules: "Shade some cells, no two of which share a side, and draw one loop through the centres \
        of all the other cells that have no clue. It has no branches or crossings. A number counts \
        the shaded cells that its arrow points at, up to the rim.",
    glyphs: &[
        Glyph::Arrow(Side::Right, Number::Known(2)),
        Glyph::Number(Number::Hidden),
        Glyph::Block,
    ],
    extras: Extras::None,
    read,
};

fn read(board: &Board) -> Result<Arc<dyn Clues>, Fault> {
    let sign = |glyph: Glyph| glyph.number().map_or(Sign::Blank, |n| Sign::new(glyph.side(), n));
    let clues = board.glyphs.map(|glyph| glyph.map(sign));
    Ok(Arc::new(Yajilin { clues, is_outside: board.variants.has_first() }))
}

impl Printed for Yajilin {
    fn board(&self) -> Board {
        let glyph = |sign| match sign {
            Sign::Arrow(side, number) => Glyph::Arrow(side, number),
            Sign::Bare(number) => Glyph::Number(number),
            Sign::Blank => Glyph::Block,
        };
        Board { variants: self.variants(), ..Board::new(self.clues.map(|sign| sign.map(glyph))) }
    }
}

use std::sync::Arc;

use super::{Sign, Yajilin};
use crate::genres::{Board, Clues, Extras, Fault, Glyph, Number, Print, Printed};
use crate::grid::{Grid, Side};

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
    let sign = |(cell, glyph)| match glyph {
        None => Ok(None),
        Some(Glyph::Arrow(side, number)) => Ok(Some(Sign::Arrow(side, number))),
        Some(Glyph::Number(Number::Hidden)) => Ok(Some(Sign::Question)),
        Some(Glyph::Block) => Ok(Some(Sign::Blank)),
        Some(_) => Err(Fault::new(cell, "this number has no arrow")),
    };
    let signs = board.glyphs.iter().map(sign).collect::<Result<_, _>>()?;
    Ok(Arc::new(Yajilin {
        clues: Grid::from_vec(board.size(), signs),
        is_outside: board.is_variant,
    }))
}

impl Printed for Yajilin {
    fn board(&self) -> Board {
        let glyph = |sign| match sign {
            Sign::Arrow(side, number) => Glyph::Arrow(side, number),
            Sign::Question => Glyph::Number(Number::Hidden),
            Sign::Blank => Glyph::Block,
        };
        Board { is_variant: self.is_outside, ..Board::new(self.clues.map(|sign| sign.map(glyph))) }
    }
}

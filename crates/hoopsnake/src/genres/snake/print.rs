use std::sync::Arc;

use super::{Snake, Square};
use crate::genres::{Board, Extras, Glyph, Print, Printed};

pub(super) const PRINT: Print = Print {
    rules: "Shade cells to make a snake, one cell wide, that never touches itself, not even at a \
        corner. A black circle is one of its ends, and a white circle is a part of it that is no \
        end. A number counts the snake's cells in its row or column.",
    glyphs: &[Glyph::BlackCircle, Glyph::WhiteCircle, Glyph::Block],
    extras: Extras::Margins,
    read: |board| {
        let spots = board.glyphs.map(|glyph| match glyph {
            None => Square::Water,
            Some(Glyph::WhiteCircle) => Square::Middle,
            Some(Glyph::BlackCircle) => Square::End,
            Some(_) => Square::Rock,
        });
        let (col_counts, row_counts) = (board.col_counts.clone(), board.row_counts.clone());
        Ok(Arc::new(Snake { spots, col_counts, row_counts, lake: None }))
    },
};

impl Printed for Snake {
    fn board(&self) -> Board {
        let glyphs = self.spots.map(|square| match square {
            Square::Water => None,
            Square::Middle => Some(Glyph::WhiteCircle),
            Square::End => Some(Glyph::BlackCircle),
            Square::Rock => Some(Glyph::Block),
        });
        let (col_counts, row_counts) = (self.col_counts.clone(), self.row_counts.clone());
        Board { col_counts, row_counts, ..Board::new(glyphs) }
    }
}

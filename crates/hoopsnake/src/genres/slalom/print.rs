use std::sync::Arc;

use super::{Slalom, Tile};
use crate::genres::{Board, Clues, Extras, Fault, Glyph, Number, Print, Printed};
use crate::grid::Side;

pub(super) const PRINT: Print = Print {
    rules: "Draw one loop through the centres of white cells, without branches or crossings, that \
        passes through the circle and goes straight across each dotted gate just once. A number \
        on a gate's post says which in turn that gate is, counted from the circle in one of the \
        two directions. The circle shows how many gates there are.",
    glyphs: &[
        Glyph::Block,
        Glyph::LevelGate,
        Glyph::UprightGate,
        Glyph::Start,
        Glyph::Post(None, 2),
    ],
    extras: Extras::None,
    read,
};

fn read(board: &Board) -> Result<Arc<dyn Clues>, Fault> {
    let mut starts = board.size().cells().filter(|&cell| board.glyphs[cell] == Some(Glyph::Start));
    let start = starts.next().ok_or_else(|| Fault::new(None, "a Slalom needs a start"))?;
    starts.next().map_or(Ok(()), |second| Err(Fault::new(second, "this is a second start")))?;
    let tiles = board.glyphs.map(|glyph| match *glyph {
        Some(Glyph::Block) => Tile::Block(None),
        Some(Glyph::Post(side, number)) => Tile::block(side, Number::Known(number)),
        Some(Glyph::LevelGate) => Tile::Gate(Side::Right),
        Some(Glyph::UprightGate) => Tile::Gate(Side::Down),
        _ => Tile::Empty,
    });
    Ok(Arc::new(Slalom::new(tiles, start).map_err(|(cell, flaw)| Fault::new(cell, flaw))?))
}

impl Printed for Slalom {
    fn board(&self) -> Board {
        let mut glyphs = self.tiles.map(|tile| match *tile {
            Tile::Empty => None,
            Tile::Block(None) => Some(Glyph::Block),
            Tile::Block(Some((side, number))) => Some(Glyph::Post(side, number)),
            Tile::Gate(Side::Down) => Some(Glyph::UprightGate),
            Tile::Gate(_) => Some(Glyph::LevelGate),
        });
        glyphs[self.start] = Some(Glyph::Start);
        Board::new(glyphs)
    }
}

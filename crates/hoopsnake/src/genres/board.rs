//! A puzzle as it is printed, whatever its genre. Drawings are made from this, and a drawing that
//! is read or edited becomes a puzzle through it.

use std::fmt;
use std::mem::discriminant;
use std::sync::Arc;

use super::{Clues, Fault, Genre, Variants};
use crate::grid::{Cell, Grid, Side, Size};

/// A number that a setter may have hidden behind a question mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Number {
    /// It is printed.
    Known(u32),
    /// A question mark is printed.
    Hidden,
}

impl Number {
    /// The largest that every format can hold.
    pub(crate) const MOST: u32 = 0xfff;

    pub(crate) fn known(self) -> Option<usize> {
        match self {
            Self::Known(number) => Some(number as usize),
            Self::Hidden => None,
        }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Known(number) => write!(f, "{number}"),
            Self::Hidden => f.write_str("?"),
        }
    }
}

/// What is printed in a cell. It is displayed as a phrase, such as `arrow 2 up`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Glyph {
    /// A white pearl, or a middle cell of a snake.
    WhiteCircle,
    /// A black pearl, or an end of a snake.
    BlackCircle,
    /// A cell that the line cannot enter.
    Block,
    /// A number alone.
    Number(Number),
    /// A number with an arrow.
    Arrow(Side, Number),
    /// A block with the number of a gate next to it, and perhaps an arrow to that gate.
    Post(Option<Side>, u32),
    /// Part of a gate that runs along a row.
    LevelGate,
    /// Part of a gate that runs along a column.
    UprightGate,
    /// Where a Slalom's loop starts.
    Start,
}

impl Glyph {
    /// What kind it is, such as `white circle`.
    pub fn name(self) -> &'static str {
        match self {
            Self::WhiteCircle => "white circle",
            Self::BlackCircle => "black circle",
            Self::Block => "block",
            Self::Number(_) => "number",
            Self::Arrow(..) => "arrow",
            Self::Post(..) => "gate number",
            Self::LevelGate => "level gate",
            Self::UprightGate => "upright gate",
            Self::Start => "start",
        }
    }

    /// The number that it bears.
    pub fn number(self) -> Option<Number> {
        match self {
            Self::Number(number) | Self::Arrow(_, number) => Some(number),
            Self::Post(_, number) => Some(Number::Known(number)),
            _ => None,
        }
    }

    /// Where it points.
    pub fn side(self) -> Option<Side> {
        match self {
            Self::Arrow(side, _) => Some(side),
            Self::Post(side, _) => side,
            _ => None,
        }
    }
}

impl fmt::Display for Glyph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())?;
        self.number().map_or(Ok(()), |number| write!(f, " {number}"))?;
        self.side().map_or(Ok(()), |side| write!(f, " {}", side.name()))
    }
}

/// How a genre is printed.
pub(crate) struct Print {
    /// Its rules, for a solver who has not met it.
    pub rules: &'static str,
    /// One of each kind that it has.
    pub glyphs: &'static [Glyph],
    pub extras: Extras,
    /// The puzzle on a board that has nothing but what the genre has.
    pub read: fn(&Board) -> Result<Arc<dyn Clues>, Fault>,
}

/// What a genre's boards have outside their cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Extras {
    None,
    /// Borders between cells.
    Rooms,
    /// A number for each row and column.
    Margins,
}

pub(crate) trait Printed {
    fn board(&self) -> Board;
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Board {
    pub glyphs: Grid<Option<Glyph>>,
    /// Each cell's border to the right, and below. The rim has none.
    pub borders: Grid<[bool; 2]>,
    pub col_counts: Vec<Option<u32>>,
    pub row_counts: Vec<Option<u32>>,
    pub variants: Variants,
}

impl Board {
    /// One with nothing but these glyphs, under the standard rules.
    pub(crate) fn new(glyphs: Grid<Option<Glyph>>) -> Self {
        let size = glyphs.size;
        Self {
            glyphs,
            borders: Grid::filled(size, [false; 2]),
            col_counts: vec![None; size.cols],
            row_counts: vec![None; size.rows],
            variants: Variants::default(),
        }
    }

    pub(crate) fn size(&self) -> Size {
        self.glyphs.size
    }

    pub(crate) fn has_border(&self, cell: Cell, side: Side) -> bool {
        self.size().edge(cell, side).is_some_and(|(first, index)| self.borders[first][index])
    }

    /// At the rim or off the board, it does nothing.
    pub(crate) fn set_border(&mut self, cell: Cell, side: Side, is_there: bool) {
        if let Some((first, index)) = self.size().edge(cell, side) {
            self.borders[first][index] = is_there;
        }
    }

    pub(crate) fn has_borders(&self) -> bool {
        self.borders.values().as_flattened().contains(&true)
    }

    /// How many gates it has.
    pub(crate) fn gates(&self) -> usize {
        let begins = |glyph, back| {
            let has = |cell| self.glyphs[cell] == Some(glyph);
            let is_first =
                |&cell: &Cell| has(cell) && !self.size().step(cell, back).is_some_and(has);
            self.size().cells().filter(is_first).count()
        };
        begins(Glyph::LevelGate, Side::Left) + begins(Glyph::UprightGate, Side::Up)
    }

    pub(crate) fn counts(&self) -> impl Iterator<Item = u32> {
        self.col_counts.iter().chain(&self.row_counts).flatten().copied()
    }
}

impl Genre {
    /// The clues on `board`, or the first thing on it that has no meaning in this genre.
    pub(crate) fn read(self, board: &Board) -> Result<Arc<dyn Clues>, Fault> {
        let print = &self.0.print;
        let lacks = |place, what: &str| Err(Fault::new(place, format!("{self} has no {what}")));
        let too_large = format!("numbers above {}", Number::MOST);
        for (cell, glyph) in board.glyphs.iter().filter_map(|(cell, glyph)| Some((cell, glyph?))) {
            if !print.glyphs.iter().any(|own| discriminant(own) == discriminant(&glyph)) {
                return lacks(Some(cell), glyph.name());
            } else if glyph.number().and_then(Number::known) > Some(Number::MOST as usize) {
                return lacks(Some(cell), &too_large);
            }
        }
        if board.has_borders() && print.extras != Extras::Rooms {
            lacks(None, "borders")
        } else if board.counts().next().is_some() && print.extras != Extras::Margins {
            lacks(None, "numbers outside the board")
        } else if board.counts().any(|count| count > Number::MOST) {
            lacks(None, &too_large)
        } else {
            (print.read)(board)
        }
    }
}

//! Released items that the declarations do not need, kept as thin views of signs and variants.

use std::fmt;
use std::sync::LazyLock;

use super::Puzzle;
use super::change::lacks;
use crate::base::fault::Fault;
use crate::base::grid::{Side, Spot};
use crate::board::{Figure, Fill, Genre, Number, Place, Sign};
use crate::draw::picture::Picture;

/// What is printed in a cell. It is displayed as a phrase, such as `arrow 2 up`.
///
/// Only some genres' signs are glyphs. A [`Sign`] can be anything in any genre.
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

impl Glyph {
    /// It alone in a cell, as an icon.
    pub fn picture(self) -> Picture {
        let (number, side) = (self.number(), self.side());
        let kinds = Genre::all().flat_map(Genre::kinds);
        let mut signs = kinds.map(|kind| Sign { number, side, ..kind.sign() });
        signs
            .find(|&sign| Self::of(sign) == Some(self))
            .expect("each glyph is some genre's")
            .picture()
    }

    fn of(Sign { kind, number, side, .. }: Sign) -> Option<Self> {
        let is_in_a_cell = matches!(kind.place, Place::Cell | Place::Room | Place::Margin);
        let fits = is_in_a_cell
            && kind.numbers.is_some() == number.is_some()
            && kind.sides_at(Spot::Row(0)).any(|own| own == side);
        Some(match (kind.look.fill, kind.look.figure, number, side) {
            _ if !fits => return None,
            (None, Some(Figure::WhiteDisc), ..) => Self::WhiteCircle,
            (None, Some(Figure::BlackDisc), ..) => Self::BlackCircle,
            (None, Some(Figure::Total(_)), ..) => Self::Start,
            (None, Some(Figure::Dashes(Side::Right)), ..) => Self::LevelGate,
            (None, Some(Figure::Dashes(_)), ..) => Self::UprightGate,
            (None, None | Some(Figure::Badge | Figure::Clearing), Some(number), None) => {
                Self::Number(number)
            }
            (None, _, Some(number), Some(side)) => Self::Arrow(side, number),
            (Some(Fill::Black | Fill::Hatched), _, None, None) => Self::Block,
            (Some(Fill::Black), _, Some(Number::Known(number)), side) => Self::Post(side, number),
            _ => return None,
        })
    }

    /// The sign that it is in `genre`, at this kind of spot.
    pub(super) fn sign(self, genre: Genre, spot: Spot) -> Result<Sign, Fault> {
        let is_outside = spot.cell().is_none();
        if is_outside && !matches!(self, Self::Number(Number::Known(_))) {
            return Err(Fault::new(None, "only a number can stand outside the board"));
        }
        let kinds = genre.kinds().filter(|kind| (kind.place == Place::Margin) == is_outside);
        let mut signs =
            kinds.map(|kind| Sign { number: self.number(), side: self.side(), ..kind.sign() });
        let what = if is_outside { "numbers outside the board" } else { self.name() };
        signs
            .find(|&sign| Self::of(sign) == Some(self))
            .ok_or_else(|| lacks(genre, spot.cell(), what))
    }
}

impl Genre {
    /// One of each kind of glyph that its cells can have. [`Self::kinds`] has the rest too.
    pub fn glyphs(self) -> &'static [Glyph] {
        static ALL: LazyLock<Vec<Vec<Glyph>>> = LazyLock::new(|| {
            let in_cells = |genre: Genre| genre.kinds().filter(|kind| kind.place != Place::Margin);
            Genre::all()
                .map(|genre| in_cells(genre).filter_map(|kind| Glyph::of(kind.example())).collect())
                .collect()
        });
        Self::all().zip(&*ALL).find(|&(genre, _)| genre == self).map_or(&[], |(_, glyphs)| glyphs)
    }

    /// The first of its [variants](Self::variants), if it has any.
    pub fn variant(self) -> Option<&'static str> {
        self.variants().next()
    }
}

impl Puzzle {
    /// What is printed at `spot`, if that is a glyph. [`Self::signs`] has the rest too.
    pub fn glyph(&self, spot: Spot) -> Option<Glyph> {
        self.signs(spot).find_map(Glyph::of)
    }

    /// Whether it has its genre's first [variant](Genre::variant).
    pub fn is_variant(&self) -> bool {
        self.board.variants.has(0)
    }
}

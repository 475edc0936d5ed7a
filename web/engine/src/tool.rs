//! The tools that a document can be worked on with.

use hoopsnake::{Glyph, Number, Puzzle};
use serde::Serialize;
use tsify::Tsify;

use crate::address::Document;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Tool {
    Glyph(Glyph),
    /// The numbers beside rows and columns.
    Margin,
    Border,
    Eraser,
    /// A player's line, or the cross that rules one out.
    Line(bool),
    /// A player's shading, or the ring that rules it out.
    Shade(bool),
    /// A shape's cell.
    Cell,
}

/// How a tool is handled.
#[derive(Clone, Copy, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Handling {
    /// It acts on each place that it is dragged over.
    Stamp,
    /// It acts on each step from one place to the next.
    Trace,
    /// A place is chosen, and a number typed.
    Keypad,
}

/// What the page needs to know of a tool.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ToolFace {
    name: &'static str,
    /// An SVG, if it puts a glyph.
    icon: Option<String>,
    handling: Handling,
    /// Whether its places are grid points, rather than cells.
    is_on_points: bool,
    /// Whether its numbers can point somewhere.
    has_arrows: bool,
}

impl Tool {
    pub(crate) fn all(document: &Document) -> Vec<Self> {
        let mut tools = Vec::new();
        match document {
            Document::Edit(puzzle) => {
                let genre = puzzle.genre();
                tools.extend(genre.has_rooms().then_some(Self::Border));
                tools.extend(genre.glyphs().iter().copied().map(Self::Glyph));
                tools.extend(genre.has_margins().then_some(Self::Margin));
                tools.push(Self::Eraser);
            }
            Document::Play(puzzle, marks) => {
                if !puzzle.genre().shades_its_line() {
                    tools.extend([Self::Line(true), Self::Line(false)]);
                }
                if marks.has_shading() {
                    tools.extend([Self::Shade(true), Self::Shade(false)]);
                }
            }
            Document::Shape(_) => tools.push(Self::Cell),
        }
        tools
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Glyph(Glyph::Number(Number::Hidden)) => "question mark",
            Self::Glyph(glyph) => glyph.name(),
            Self::Margin => "margin number",
            Self::Border => "border",
            Self::Eraser => "eraser",
            Self::Line(true) => "line",
            Self::Line(false) => "no line",
            Self::Shade(true) => "shade",
            Self::Shade(false) => "no shade",
            Self::Cell => "cell",
        }
    }

    pub(crate) fn face(self, document: &Document) -> ToolFace {
        let glyph = match self {
            Self::Glyph(glyph) => Some(glyph),
            Self::Margin => Some(Glyph::Number(Number::Known(3))),
            _ => None,
        };
        let runs_on_points = |puzzle: &Puzzle| puzzle.marks().rows() > puzzle.rows();
        ToolFace {
            name: self.name(),
            icon: glyph.map(|glyph| glyph.picture().to_svg()),
            handling: match (self, glyph.and_then(Glyph::number)) {
                (Self::Border | Self::Line(_), _) => Handling::Trace,
                (_, Some(Number::Known(_))) => Handling::Keypad,
                _ => Handling::Stamp,
            },
            is_on_points: match self {
                Self::Line(_) => document.puzzle().is_ok_and(runs_on_points),
                _ => self == Self::Border,
            },
            has_arrows: matches!(glyph, Some(Glyph::Arrow(..) | Glyph::Post(..))),
        }
    }
}

//! How a kind of clue looks. Pictures, the terminal and Penpa+ each draw these few parts.
//!
//! A sign's number and its arrow are drawn on top, and need not be declared.

use super::{Board, Ways};
use crate::base::grid::Side;

#[derive(Clone, Copy)]
pub(crate) struct Look {
    pub fill: Option<Fill>,
    pub figure: Option<Figure>,
}

/// The colour of a whole cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fill {
    Black,
    Grey,
    /// With an outline, since the paper is white too.
    White,
    /// A block in a genre whose solver makes cells black.
    Hatched,
    /// Or water.
    Ice,
    Violet,
}

#[derive(Clone, Copy)]
pub(crate) enum Figure {
    /// Discs that the line is drawn over.
    WhiteDisc,
    BlackDisc,
    /// Small discs: a black one, a grey one and a white one.
    Dot,
    GreyDot,
    WhiteDot,
    /// A white disc that covers the line, so that its number can be read.
    Badge,
    /// The same in black.
    DarkBadge,
    /// A white one without an outline.
    Clearing,
    /// A clearing whose number is printed as a letter.
    Letter,
    /// A clearing with this text.
    Word(&'static str),
    /// A badge with a number that follows from the rest of the board.
    Total(fn(&Board) -> usize),
    /// A dashed line through the cell, along the axis of this side.
    Dashes(Side),
    /// A thick line along a cell's side.
    Wall,
    /// A word beside a sign on the rim.
    Caption(&'static str),
    /// A piece that is missing from the rim.
    Gap,
    /// A wall from corner to corner, which goes up or down towards the right.
    Diagonal(Side),
    /// Thin lines along both diagonals.
    Quartering,
    /// A piece of the line that is given.
    Pipe(Ways),
    /// A black half of a cell, which leaves these two sides open.
    Mirror(Ways),
    /// It points up or down.
    Triangle(Side),
    Sun,
    Moon,
    Sheep,
    Wolf,
}

impl Look {
    /// Nothing but its number or its arrow.
    pub(crate) const PLAIN: Self = Self { fill: None, figure: None };

    pub(crate) const fn filled(fill: Fill) -> Self {
        Self { fill: Some(fill), figure: None }
    }

    pub(crate) const fn figure(figure: Figure) -> Self {
        Self { fill: None, figure: Some(figure) }
    }
}

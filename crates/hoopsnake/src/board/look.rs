//! How a kind of clue looks. Pictures, the terminal and Penpa+ each draw these few parts.
//!
//! A sign's number and its arrow are drawn on top, and need not be declared.

use super::Board;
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
    Ice,
}

#[derive(Clone, Copy)]
pub(crate) enum Figure {
    /// Discs that the line is drawn over.
    WhiteDisc,
    BlackDisc,
    /// A small black disc.
    Dot,
    /// A white disc that covers the line, so that its number can be read.
    Badge,
    /// The same without an outline.
    Clearing,
    /// A badge with a number that follows from the rest of the board.
    Total(fn(&Board) -> usize),
    /// A dashed line through the cell, along the axis of this side.
    Dashes(Side),
    /// A thick line along a cell's side.
    Wall,
    /// A word beside a sign on the rim.
    Caption(&'static str),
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

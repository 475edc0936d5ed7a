//! What a genre tells the generator: what its lines look like, and how to put clues around one.

use std::sync::Arc;

use super::Clues;
use crate::grid::{Grid, Marks, Side};

pub(crate) struct Design {
    pub style: Style,
    /// A puzzle that the sketch's line solves, with every clue that it might need. It has none if
    /// the line does not suit the genre.
    pub dress: fn(&Sketch) -> Option<Arc<dyn Clues>>,
    /// The kinds of clue that may then go. Each further list is turned to
    /// only if the puzzle is still too easy.
    pub spare: &'static [&'static [&'static str]],
    /// In a genre with none to spare, the most clues that setters tend to use for a hundred cells.
    pub most_clues: Option<usize>,
    /// Whether clues are placed symmetrically by custom.
    pub has_symmetry: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Style {
    /// A loop that is drawn to what pleases at each node. Four points make it twice as likely.
    Loop(fn(Around) -> i32),
    Snake,
}

/// A line, and the chance that goes into its clues.
///
/// A choice at a node is made by that node's luck. So a sketch that is changed in one place keeps
/// its clues in the others.
#[derive(Clone)]
pub(crate) struct Sketch {
    pub line: Marks,
    pub luck: Grid<u32>,
}

/// The sides on which a line leaves a node, as bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Ways(pub u8);

impl Ways {
    /// Stands for a node that is not on the board.
    pub(crate) const OFF: Self = Self(1 << 4);

    pub(crate) fn has(self, side: Side) -> bool {
        self.0 >> side as u8 & 1 == 1
    }

    pub(crate) fn is_visited(self) -> bool {
        self.0 & 0b1111 != 0
    }

    /// It is on the board, and off the line.
    pub(crate) fn is_idle(self) -> bool {
        self.0 == 0
    }

    pub(crate) fn is_straight(self) -> bool {
        matches!(self.0, 0b0101 | 0b1010)
    }

    pub(crate) fn is_turn(self) -> bool {
        self.is_visited() && !self.is_straight()
    }
}

/// A node and its neighbours, by side.
#[derive(Clone, Copy)]
pub(crate) struct Around {
    pub own: Ways,
    pub next: [Ways; 4],
}

impl Around {
    pub(crate) fn of(line: &Marks, node: crate::grid::Cell) -> Self {
        let ways = |node| Ways(line.ways(node) as u8);
        Self {
            own: ways(node),
            next: Side::ALL.map(|side| line.size().step(node, side).map_or(Ways::OFF, ways)),
        }
    }

    /// The neighbours that the line joins it to.
    pub(crate) fn linked(self) -> impl Iterator<Item = Ways> {
        Side::ALL
            .into_iter()
            .filter(move |&side| self.own.has(side))
            .map(move |side| self.next[side as usize])
    }

    pub(crate) fn idle_neighbours(self) -> i32 {
        self.next.iter().map(|next| i32::from(next.is_idle())).sum()
    }
}

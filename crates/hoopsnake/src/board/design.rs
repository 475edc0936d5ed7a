//! What a genre tells the generator: what its lines look like, and how to put clues around one.

use super::{Answer, Board, Clue, ClueKind, Sketch, Wishes};
use crate::base::grid::{Cell, Marks, Side};
use crate::model::{Model, Technique};

pub(crate) struct Design {
    pub style: Style,
    /// Fills an empty board with every clue that the sketch's line might need to be its only
    /// solution. It gives none if the line does not suit the genre. It heeds the sketch's wishes as
    /// far as it easily can, and the generator changes the line wherever it has not.
    pub add_clues: fn(Board, &Sketch) -> Option<Board>,
    /// The kinds of clue that may then go again. Each further list is turned to only if the puzzle
    /// is still too easy. Taking one away must leave the line a solution.
    pub spare: &'static [&'static [&'static ClueKind]],
    /// The most clues that setters tend to use for a hundred cells, where few can be spared.
    pub most_clues: Option<usize>,
    /// A kind of clue that setters do without wherever they can.
    pub last_resort: Option<&'static ClueKind>,
    /// Whether `add_clues` has no choice, so that a line with a second solution can have no puzzle.
    pub leaves_no_choice: bool,
    /// The sign that keeps a cell for a clue while the line is not known, without its number.
    pub stand_in: Option<&'static ClueKind>,
    /// Where no sign can do that, this states that some clue fits the line in a cell.
    pub make_room: Option<fn(&mut Model, Cell, &Wishes)>,
    /// Like `add_clues`, for a board that has a setter's signs or stand-ins, which the line meets.
    pub fill_in: fn(Board, &Sketch) -> Option<Board>,
    /// Whether `add_clues` draws the rooms as the setter wishes, so that they need not come first.
    pub lays_out_rooms: bool,
    /// Whether one of the `spare` clues may go. Some give others their meaning.
    pub can_spare: fn(&Board, Clue) -> bool,
    /// What even an easy puzzle needs, in a genre whose clues say nothing to easier techniques.
    pub easiest: Technique,
    /// The places where a board from `add_clues` breaks the rules, for a genre in which few lines
    /// suit everywhere. The generator changes the line there.
    pub blemishes: Option<fn(&Answer) -> Vec<Cell>>,
    /// Whether its loop passes once through every cell, which it cannot on a board with an odd number.
    pub needs_an_even_board: bool,
    /// Changes how a finished puzzle looks, but not what it says.
    pub polish: fn(&mut Board),
    /// Whether it takes longer to prove that a solution is the only one than to grade the puzzle.
    /// Such a genre can have no `spare` clues.
    pub is_slow_to_prove: bool,
}

impl Design {
    /// A loop that is spread over the board, with a clue wherever one fits.
    pub(crate) const PLAIN: Self = Self {
        style: Style::Loop(
            |around| if around.own.is_idle() { -2 * around.idle_neighbours() } else { 0 },
        ),
        add_clues: |board, sketch| Some(sketch.with_fitting_clues(board)),
        spare: &[],
        most_clues: None,
        last_resort: None,
        leaves_no_choice: false,
        stand_in: None,
        make_room: None,
        fill_in: |board, sketch| Some(sketch.filled_in(board)),
        lays_out_rooms: false,
        can_spare: |_, _| true,
        easiest: Technique::Closure,
        blemishes: None,
        needs_an_even_board: false,
        polish: |_| {},
        is_slow_to_prove: false,
    };
}

/// Scores the line at one node. Each four points make a line twice as likely.
pub(crate) type Score = fn(Around) -> i32;

/// The random lines that a genre's puzzles are made from.
#[derive(Clone, Copy)]
pub(crate) enum Style {
    Loop(Score),
    /// A path from one cell on the rim to another, which may cross itself.
    CrossingPath(Score),
    /// A long path that never touches itself.
    Snake,
    /// Paths that fill the board, none of which runs alongside itself. They have at most so many cells
    /// on average.
    Cover(usize),
    /// Paths that fill the board in compact coils, and whose ends do not touch.
    Coils,
    /// Lines that begin by filling the board, and so can be kept full by their score.
    Weave(Weave),
    /// Rectangles that may cross, but share no edge and no corner.
    Rectangles(Score),
}

#[derive(Clone, Copy)]
pub(crate) struct Weave {
    pub ends: Ends,
    pub may_cross: bool,
    pub score: Score,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ends {
    /// It is one loop.
    None,
    /// It is one path.
    Anywhere,
    /// It is several loops, with about so many cells of the board for each.
    NoneOfSeveral(usize),
}

impl Weave {
    /// One loop through every node that it can reach, which likes to go straight.
    pub(crate) const FULL_LOOP: Self = Self {
        ends: Ends::None,
        may_cross: false,
        score: |around| match around.own {
            own if own.is_idle() => -100,
            own => 4 * i32::from(own.is_crossing()) + i32::from(own.is_straight()),
        },
    };
}

impl Style {
    pub(crate) fn score(self) -> Option<Score> {
        match self {
            Self::Loop(score) | Self::CrossingPath(score) | Self::Rectangles(score) => Some(score),
            Self::Weave(weave) => Some(weave.score),
            Self::Snake | Self::Cover(_) | Self::Coils => None,
        }
    }
}

/// The sides on which a line leaves a node, as bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Ways(pub u8);

impl Ways {
    /// Stands for a node that is not on the board.
    pub(crate) const OFF: Self = Self(1 << 4);

    pub(crate) const ALL: Self = Self(0b1111);

    pub(crate) const fn of(one: Side, other: Side) -> Self {
        Self(1 << one as u8 | 1 << other as u8)
    }

    pub(crate) fn sides(self) -> impl Iterator<Item = Side> {
        Side::ALL.into_iter().filter(move |&side| self.has(side))
    }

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
        self.is_visited() && !self.is_straight() && !self.is_crossing()
    }

    /// It has both a level edge and an upright one.
    pub(crate) fn bends(self) -> bool {
        self.0 & 0b0101 != 0 && self.0 & 0b1010 != 0
    }

    pub(crate) fn is_crossing(self) -> bool {
        self.0 == 0b1111
    }
}

/// A node and its neighbours, by side.
#[derive(Clone, Copy)]
pub(crate) struct Around {
    pub own: Ways,
    pub next: [Ways; 4],
}

impl Around {
    pub(crate) fn of(line: &Marks, node: Cell) -> Self {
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

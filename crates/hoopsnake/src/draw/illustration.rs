//! What a hint shows on the board, for a picture and a terminal alike.

use std::sync::Arc;

use crate::base::grid::{Cell, Mark, Marks, Side};

/// The names of the places that a hint speaks of. An I would look like a 1.
pub(crate) const LETTERS: &str = "ABCDEFGHJKLM";

/// A place on a board, in halves of a cell from its top left corner.
///
/// ```text
///     0,0 ── 0,1 ── 0,2      grid points have two even numbers, and the middles of cells
///      │             │       two odd ones
///     1,0    1,1    1,2
/// ```
pub(crate) type Locus = Cell;

pub(crate) fn locus_of_cell(cell: Cell) -> Locus {
    Cell::new(2 * cell.row + 1, 2 * cell.col + 1)
}

pub(crate) fn locus_of_node(node: Cell, is_on_points: bool) -> Locus {
    if is_on_points { Cell::new(2 * node.row, 2 * node.col) } else { locus_of_cell(node) }
}

/// Something that is known, or supposed, of one place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Fact {
    pub token: Token,
    pub at: Locus,
}

/// How a solver writes a fact down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Token {
    Line,
    Cross,
    Shaded,
    /// The line passes through the node.
    Visited,
    /// It misses the node, and that does not make the node shaded.
    Missed,
    Inside,
    Outside,
    End,
    NoEnd,
    /// The line runs this way along the edge.
    Heading(Side),
}

impl Token {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        use Token::*;
        let plain = [Line, Cross, Shaded, Visited, Missed, Inside, Outside, End, NoEnd];
        plain.into_iter().chain(Side::ALL.map(Heading))
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Line => "line",
            Self::Cross => "cross",
            Self::Shaded => "shaded",
            Self::Visited => "visited",
            Self::Missed => "missed",
            Self::Inside => "inside",
            Self::Outside => "outside",
            Self::End => "end",
            Self::NoEnd => "no-end",
            Self::Heading(side) => side.name(),
        }
    }
}

impl Fact {
    pub(crate) fn of_mark(mark: Mark, is_on_points: bool, is_snake: bool) -> Self {
        let node = locus_of_node(mark.node, is_on_points && mark.side.is_some());
        let token = match (mark.side, mark.is_present) {
            (Some(_), true) => Token::Line,
            (Some(_), false) => Token::Cross,
            (None, true) => Token::Shaded,
            (None, false) if is_snake => Token::Missed,
            (None, false) if is_on_points => Token::Inside,
            (None, false) => Token::Visited,
        };
        Self { token, at: mark.side.and_then(|side| node.neighbour(side)).unwrap_or(node) }
    }

    /// The mark that writes it down, given that there is one.
    fn mark(self, is_on_points: bool) -> Mark {
        let before = |halves: usize| halves.saturating_sub(usize::from(!is_on_points)) / 2;
        let side =
            matches!(self.token, Token::Line | Token::Cross).then(|| self.along(is_on_points));
        let is_present = matches!(self.token, Token::Line | Token::Shaded);
        Mark { node: Cell::new(before(self.at.row), before(self.at.col)), side, is_present }
    }

    /// For a fact on an edge, the way along that edge.
    pub(crate) fn along(self, is_on_points: bool) -> Side {
        if self.at.row.is_multiple_of(2) == is_on_points { Side::Right } else { Side::Down }
    }
}

/// How much of a [`Hint`](crate::Hint) is given away. Each includes those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Reveal {
    /// Where to look.
    Look,
    /// Why something follows there.
    Why,
    /// The marks that follow.
    #[default]
    Marks,
}

/// What a [`Hint`](crate::Hint) shows on the board: its lettered places, the marks that it rests
/// on, those that it supposes, and those that follow. A [`Picture`](crate::Picture) can draw it.
///
/// It can be serialized, and deserialized to be drawn later.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Illustration {
    /// The cells or nodes to look at.
    pub(crate) area: Vec<Locus>,
    /// The places of the [`LETTERS`], and how many of those say where to look.
    pub(crate) letters: Vec<Locus>,
    pub(crate) first_letters: usize,
    pub(crate) premises: Vec<Fact>,
    /// The supposition of a what-if, and what each further step of it adds.
    pub(crate) supposed: Vec<Vec<Fact>>,
    /// Where a rule then breaks.
    pub(crate) broken: Option<Locus>,
    pub(crate) conclusions: Vec<Fact>,
    /// What it works out on the way, and is no mark. Notes stay on the board.
    pub(crate) notes: Vec<Fact>,
    pub(crate) earlier_notes: EarlierNotes,
}

/// The first so many of the notes that the hints of one walkthrough share.
#[derive(Clone, Debug, Default)]
pub(crate) struct EarlierNotes(pub Arc<[Fact]>, pub usize);

impl EarlierNotes {
    pub(crate) fn facts(&self) -> &[Fact] {
        &self.0[..self.1]
    }
}

impl PartialEq for EarlierNotes {
    fn eq(&self, other: &Self) -> bool {
        self.facts() == other.facts()
    }
}

impl Eq for EarlierNotes {}

impl Illustration {
    /// Without what it must not give away yet.
    pub(crate) fn revealing(&self, reveal: Reveal) -> Self {
        match reveal {
            Reveal::Look => Self {
                area: self.area.clone(),
                letters: self.letters.iter().copied().take(self.first_letters).collect(),
                supposed: self.supposed.iter().take(1).cloned().collect(),
                earlier_notes: self.earlier_notes.clone(),
                ..Self::default()
            },
            Reveal::Why => Self { conclusions: Vec::new(), ..self.clone() },
            Reveal::Marks => self.clone(),
        }
    }

    /// The marks `before`, with its conclusions.
    pub(crate) fn added_to(&self, before: &Marks, is_on_points: bool) -> Marks {
        let mut after = before.clone();
        self.conclusions.iter().for_each(|fact| after.set(fact.mark(is_on_points)));
        after
    }

    pub(crate) fn all_notes(&self) -> impl Iterator<Item = Fact> + Clone {
        self.earlier_notes.facts().iter().chain(&self.notes).copied()
    }

    /// Each supposed fact, with the number of its step.
    pub(crate) fn numbered(&self) -> impl Iterator<Item = (usize, Fact)> + Clone {
        let steps = self.supposed.iter().zip(1..);
        steps.flat_map(|(facts, number)| facts.iter().map(move |&fact| (number, fact)))
    }

    pub(crate) fn lettered(&self) -> impl Iterator<Item = (char, Locus)> {
        LETTERS.chars().zip(self.letters.iter().copied())
    }

    /// How many places it holds.
    pub(crate) fn len(&self) -> usize {
        let facts = self.premises.len() + self.conclusions.len() + 2 * self.notes.len();
        facts + self.area.len() + self.letters.len() + self.numbered().count()
    }
}

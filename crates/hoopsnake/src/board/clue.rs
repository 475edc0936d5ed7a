//! Clues as values that a setter can add and take away, whatever the genre.

use std::fmt;

use super::{
    Answer, Board, ClueKind, List, Measure, Number, Passage, Place, Pointing, Removal, Sign,
};
use crate::base::grid::{Cell, Side, Spot};

/// One clue of a puzzle. It is displayed as a phrase, such as `the white pearl at 3,4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Clue {
    /// Where it stands.
    pub spot: Spot,
    /// What it is, such as `white pearl` or `number`.
    pub kind: &'static str,
    /// The number that it bears.
    pub number: Option<u32>,
    /// Where it points. A pair of things has its second one on this side.
    pub side: Option<Side>,
    /// The values that it bears, if they are a list.
    pub list: List,
}

/// The kinds of clue that stand for two signs side by side begin with these words.
const PAIR: &str = "pair of ";

impl Clue {
    /// Its cell or, in the margin, the first cell of its row or column.
    pub(crate) fn cell(self) -> Cell {
        self.spot.nearest_cell()
    }

    pub(crate) fn count(self) -> Option<usize> {
        self.number.map(|number| number as usize)
    }

    /// Its cell, and where it points or else the side that it stands on.
    pub(crate) fn ray(self) -> (Cell, Side) {
        match (self.spot, self.side) {
            (Spot::Edge(cell, own), Some(side)) if side != own => {
                (cell.neighbour(own).unwrap_or(cell), side)
            }
            (Spot::Edge(cell, side), _) => (cell, side),
            (Spot::Column(_), _) => (self.cell(), Side::Down),
            (_, side) => (self.cell(), side.unwrap_or(Side::Right)),
        }
    }

    /// A clue that stands for two signs, in `cell` and on this side of it. Its `kind` begins with
    /// "pair of".
    pub(crate) fn pair(kind: &'static str, cell: Cell, side: Side) -> Self {
        invariant!(kind.starts_with(PAIR));
        Self { spot: cell.into(), kind, number: None, side: Some(side), list: List::default() }
    }
}

impl fmt::Display for Clue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_pair = self.kind.starts_with(PAIR);
        let number = self.number.map(|number| number.to_string()).unwrap_or_default();
        let listed = Vec::from_iter(self.list.to_string().chars().map(String::from)).join(" ");
        let values =
            number + &listed + &String::from_iter(self.side.filter(|_| !is_pair).map(Side::arrow));
        write!(f, "the {}{}{values}", self.kind, if values.is_empty() { "" } else { " " })?;
        let next = |cell: Cell, side| cell.neighbour(side).unwrap_or(cell);
        match (self.spot, self.side.filter(|_| is_pair)) {
            (Spot::Cell(cell), Some(side)) => write!(f, " at {cell} and {}", next(cell, side)),
            (Spot::Cell(cell), None) => write!(f, " at {cell}"),
            (Spot::Corner(cell), _) => write!(f, " on the bottom right corner of {cell}"),
            // A number by a side belongs to one cell, and its arrow says which side that is.
            (Spot::Edge(cell, _), _) if self.number.is_some() => write!(f, " at {cell}"),
            (Spot::Edge(cell, side), _) => write!(f, " between {cell} and {}", next(cell, side)),
            (Spot::Row(row), _) => write!(f, " for row {}", row as u128 + 1),
            (Spot::Column(col), _) => write!(f, " for column {}", col as u128 + 1),
        }
    }
}

/// How a setter's tools see and change a genre's clues. Most genres take [`Self::USUAL`].
pub(crate) struct Editing {
    /// The clues that can be taken away.
    pub clues: fn(&Board) -> Vec<Clue>,
    /// The same board with just these clues. Any of them may be unfit for it.
    pub with_only: fn(&Board, &[Clue]) -> Board,
    /// Further clues, each of which would leave the answer, or one much like it, a solution.
    pub fitting: fn(&Answer) -> Vec<Clue>,
    /// Whether `fitting` gives every clue that a setter could add, and not just the likely ones.
    pub offers_every_clue: bool,
    /// The clues that could stand in a cell and, unlike others, might bring new solutions.
    pub displacing: fn(&Board, Cell) -> Vec<Clue>,
}

impl Editing {
    /// Each sign is a clue of its own.
    pub(crate) const USUAL: Self = Self {
        clues: |board| {
            let is_removable =
                |(_, sign): &(Spot, Sign)| !matches!(sign.kind.removal, Removal::Never);
            board.stated_signs().filter(is_removable).map(|(spot, sign)| sign.clue(spot)).collect()
        },
        with_only: Board::with_only_signs,
        fitting: |answer| {
            answer.fitting_signs().into_iter().map(|(at, sign)| sign.clue(at)).collect()
        },
        offers_every_clue: true,
        displacing: |_, _| Vec::new(),
    };
}

impl Board {
    pub(crate) fn clues(&self) -> Vec<Clue> {
        (self.genre.0.editing.clues)(self)
    }

    pub(crate) fn with_only(&self, clues: &[Clue]) -> Self {
        (self.genre.0.editing.with_only)(self, clues)
    }

    /// The signs of one kind that say something, as clues.
    pub(crate) fn all(&self, kind: &'static ClueKind) -> impl Iterator<Item = Clue> {
        let own = self.layer(kind.place).filter(move |(_, sign)| sign.kind == kind);
        own.filter(|(_, sign)| sign.says_something()).map(|(spot, sign)| sign.clue(spot))
    }

    /// [`Self::with_only`], for clues that are single signs.
    pub(crate) fn with_only_signs(&self, clues: &[Clue]) -> Self {
        let mut board = Self { lake: None, ..self.clone() };
        for (spot, sign) in self.clues().into_iter().filter_map(|clue| self.sign_of(clue)) {
            board.set(sign.kind.place, spot, sign.remains());
        }
        clues
            .iter()
            .filter_map(|&clue| self.sign_of(clue))
            .for_each(|(at, sign)| board.put(at, sign));
        // A clue may call for tidying, but cannot take the sense from a board.
        if (self.genre.0.tidy)(&mut board).is_ok() { board } else { self.clone() }
    }

    fn sign_of(&self, clue: Clue) -> Option<(Spot, Sign)> {
        let is_named =
            |kind: &&ClueKind| kind.name == clue.kind && !matches!(kind.removal, Removal::Never);
        self.genre.kinds().filter(is_named).find_map(|kind| {
            let spot = self.home(kind.place, clue.spot)?;
            let sign = kind.with(spot, clue.number.map(Number::Known), clue.side)?;
            Some((spot, sign.listing(clue.list)?))
        })
    }
}

impl Answer<'_> {
    pub(crate) fn fitting_clues(&self) -> Vec<Clue> {
        (self.board.genre.0.editing.fitting)(self)
    }

    /// Every sign that could be added as a clue, with the values that the line gives it.
    pub(crate) fn fitting_signs(&self) -> Vec<(Spot, Sign)> {
        let (board, mut signs) = (self.board, Vec::new());
        let is_offered = |kind: &&ClueKind| {
            !matches!(kind.removal, Removal::Never) && !matches!(kind.measure, Measure::Nothing)
        };
        for place in Place::ALL.into_iter().filter(|&place| board.genre.has(place)) {
            let kinds = Vec::from_iter(
                board.genre.kinds().filter(is_offered).filter(|it| it.place == place),
            );
            for spot in (!kinds.is_empty()).then(|| board.spots(place)).into_iter().flatten() {
                for &kind in kinds.iter().filter(|kind| self.is_free_for(kind, spot)) {
                    let fitting =
                        kind.sides_at(spot).filter_map(|side| self.fitted(kind, spot, side));
                    signs.extend(fitting.map(|sign| (spot, sign)));
                }
            }
        }
        signs
    }

    /// The signs that could take the place of `old`, whose number is hidden. A stand-in may give way
    /// to another kind, unless it `is_meant` as the kind that it is.
    pub(super) fn numberings(
        &self,
        spot: Spot,
        old: Sign,
        is_meant: bool,
    ) -> impl Iterator<Item = Sign> {
        let is_stand_in = !is_meant && self.board.genre.0.design.stand_in == Some(old.kind);
        let kinds = self.board.genre.kinds().filter(move |&kind| {
            let is_alike = kind.place == old.kind.place && kind.passage == old.kind.passage;
            let is_numbered = kind.numbers.is_some() && !matches!(kind.measure, Measure::Nothing);
            is_numbered && (kind == old.kind || is_stand_in && is_alike)
        });
        let signs = kinds.flat_map(move |kind| kind.sides_at(spot).map(move |side| (kind, side)));
        signs
            .filter(move |&(_, side)| old.side.is_none() || side == old.side)
            .filter_map(move |(kind, side)| self.fitted(kind, spot, side))
            .filter(|sign| sign.count().is_some())
    }

    /// A clue can stand at an empty spot, or in place of a sign that says no more than it would.
    fn is_free_for(&self, kind: &ClueKind, spot: Spot) -> bool {
        let (cell, blocks) = (spot.nearest_cell(), kind.passage == Passage::Blocked);
        match self.board.sign(kind.place, spot) {
            None => !(blocks && self.visits(cell)) && (kind.has_room)(self, cell),
            Some(old)
                if !blocks && matches!(kind.removal, Removal::Leaves(it) if it == old.kind) =>
            {
                true
            }
            Some(old) if old.kind == kind => !old.says_something(),
            Some(old) => {
                blocks
                    && old.kind.passage == kind.passage
                    && matches!(old.kind.removal, Removal::Never)
            }
        }
    }

    fn fitted(&self, kind: &'static ClueKind, spot: Spot, side: Option<Side>) -> Option<Sign> {
        let mut sign = kind.sign().pointing(side);
        if let Some(listing) = kind.listing {
            sign = sign.listing((listing.measure)(self, spot.nearest_cell())?)?;
        }
        let (cell, towards) = sign.clue(spot).ray();
        if side.is_some() && self.board.size.step(cell, towards).is_none() {
            return None;
        }
        let found = self.measure(sign, sign.clue(spot))?;
        // Where the arrow is optional, so is the number that it goes with.
        let has_number =
            kind.numbers.is_some() && (side.is_some() || kind.pointing != Pointing::Maybe);
        let number = has_number.then_some(Number::Known(found as u32));
        let sign = Sign { list: sign.list, ..kind.with(spot, number, side)? };
        sign.says_something().then_some(sign)
    }
}

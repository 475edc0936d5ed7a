//! The page's state, all of which its address holds.

use std::error::Error;
use std::str::FromStr;

use hoopsnake::{Address, Marks, Picture, Puzzle, Query, Shape, Solutions};
use serde::Deserialize;
use tsify::Tsify;

use crate::Answer;

/// Which lines on a shape are counted. They are all its loops, unless something else is said.
#[derive(Clone, Copy, Default, Deserialize, Tsify)]
#[serde(default, rename_all = "camelCase")]
pub struct Lines {
    are_paths: bool,
    are_hamiltonian: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Document {
    Edit(Puzzle),
    Play(Puzzle, Marks),
    Shape(Shape),
}

impl Document {
    pub(crate) fn play(puzzle: Puzzle) -> Self {
        let marks = puzzle.marks().clone();
        Self::Play(puzzle, marks)
    }

    pub(crate) fn shape(shape: Shape) -> Answer<Self> {
        check_size(shape.rows(), shape.cols()).map(|()| Self::Shape(shape))
    }

    pub(crate) fn puzzle(&self) -> Answer<&Puzzle> {
        match self {
            Self::Edit(puzzle) | Self::Play(puzzle, _) => Ok(puzzle),
            Self::Shape(_) => Err("this is a shape, not a puzzle".into()),
        }
    }

    pub(crate) fn game(&self) -> Answer<(&Puzzle, &Marks)> {
        let Self::Play(puzzle, marks) = self else { return Err("no game is on".into()) };
        Ok((puzzle, marks))
    }

    /// A puzzle's solutions, or these `lines` on a shape.
    pub(crate) fn solutions(&self, lines: Lines) -> Solutions {
        match self {
            Self::Edit(puzzle) | Self::Play(puzzle, _) => puzzle.solutions(),
            Self::Shape(shape) => {
                let query = if lines.are_paths { Query::paths() } else { Query::loops() };
                Solutions::on(shape, &query.hamiltonian(lines.are_hamiltonian))
            }
        }
    }

    pub(crate) fn picture(&self) -> Picture {
        match self {
            Self::Edit(puzzle) => puzzle.picture(),
            Self::Play(puzzle, marks) => puzzle.picture().with_marks(marks),
            Self::Shape(shape) => shape.picture(),
        }
    }

    /// The rows and columns of cells.
    pub(crate) fn size(&self) -> (usize, usize) {
        match self {
            Self::Edit(puzzle) | Self::Play(puzzle, _) => (puzzle.rows(), puzzle.cols()),
            Self::Shape(shape) => (shape.rows(), shape.cols()),
        }
    }

    pub(crate) fn title(&self) -> String {
        let (rows, cols) = self.size();
        let kind = self.puzzle().map_or("Shape".into(), |puzzle| puzzle.genre().to_string());
        format!("{kind} {rows}×{cols}")
    }

    pub(crate) fn to_file(&self) -> Answer<String> {
        Ok(match self {
            Self::Edit(puzzle) => puzzle.to_text().or_else(|_| puzzle.to_pzprv3(puzzle.marks()))?,
            // Only an address can hold the marks on a board that pzprv3 cannot.
            Self::Play(puzzle, marks) => {
                puzzle.to_pzprv3(marks).or_else(|_| self.address().map(|address| address + "\n"))?
            }
            Self::Shape(shape) => shape.to_string(),
        })
    }

    pub(crate) fn address(&self) -> Answer<String> {
        let address = match self {
            Self::Edit(puzzle) => Address::Edit(puzzle.clone()),
            Self::Play(puzzle, marks) => Address::Play(puzzle.with_marks(marks)),
            Self::Shape(shape) => Address::Shape(shape.clone()),
        };
        Ok(address.to_fragment()?)
    }
}

impl FromStr for Document {
    type Err = Box<dyn Error>;

    fn from_str(address: &str) -> Answer<Self> {
        match Address::parse(address).map_err(|error| error.message)? {
            Address::Edit(puzzle) => Ok(Self::Edit(puzzle)),
            Address::Play(puzzle) => {
                let blank = Puzzle::blank(puzzle.genre(), puzzle.rows(), puzzle.cols())?;
                Ok(Self::Play(puzzle.with_marks(blank.marks()), puzzle.marks().clone()))
            }
            Address::Shape(shape) => Self::shape(shape),
            _ => Err("this address is of a kind that the page cannot show".into()),
        }
    }
}

/// A shape has the limits of a puzzle, since it is drawn like one.
pub(crate) fn check_size(rows: usize, cols: usize) -> Answer<()> {
    let fits = [rows, cols].iter().all(|side| (1..=Puzzle::MAX_SIDE).contains(side));
    fits.then_some(())
        .ok_or_else(|| format!("each side must be from 1 to {} cells", Puzzle::MAX_SIDE).into())
}

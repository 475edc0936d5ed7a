//! Makes up puzzles.
//!
//! The generator works backward, from the solution to the clues.
//!
//! ```text
//!     a random line ─▶ every clue that fits it ─▶ few clues ─▶ a puzzle of the right grade
//!   `lines`, `frame`          `draft`              `thin`
//!           ▲                    │                    │
//!           └── `repair` changes it where deductions  │
//!           │   get stuck, or a wish is not met       │
//!           └── `tune` changes it anywhere, while its score is off
//! ```
//!
//! A setter's [`Theme`] is checked and becomes a [`plan`], and [`climb`] carries that out. Deductions
//! that never guess have solved most candidates, and a search confirms that the last has no second
//! solution.

mod batch;
mod climb;
mod coils;
mod covers;
mod crossing_paths;
mod draft;
mod frame;
mod given_line;
mod kinds;
mod likeness;
mod lines;
mod loops;
mod plan;
mod proofs;
mod random;
mod rectangles;
mod refusal;
mod repair;
mod rooms;
mod snakes;
#[cfg(test)]
mod tests;
mod theme;
mod thin;
mod tune;
mod weaves;

use std::str::FromStr;

pub use self::batch::Batch;
use self::lines::RandomLine;
use self::random::Random;
pub use self::refusal::{Refusal, Unmet};
pub use self::theme::Theme;
use super::grade::{Difficulty, Grade, UnknownName};
use crate::base::budget::Budget;
use crate::base::grid::{Marks, Size};
use crate::board::{Genre, Symmetry};
use crate::puzzle::Puzzle;

/// A series of puzzles. Within one [release](crate::RELEASE), each depends only on these settings
/// and its place in the series. A [`Theme`] takes more wishes.
///
/// ```
/// use hoopsnake::{Budget, Difficulty, Generator};
///
/// let generator = Generator::new("masyu".parse()?, 8, 8).difficulty(Difficulty::Hard).seed(1);
/// let made = generator.puzzle(0, &Budget::default())?;
/// assert_eq!(made.puzzle.grade(&Budget::default())?.unwrap().difficulty(), Difficulty::Hard);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Generator {
    genre: Genre,
    size: Size,
    difficulty: Difficulty,
    /// No difficulty was asked for, so an easier puzzle will do where the board allows no other.
    is_lenient: bool,
    symmetry: Symmetry,
    seed: u64,
}

/// A new puzzle. A fresh search has found its solution to be the only one, and the checker has passed it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Generated {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// Its solution.
    pub solution: Marks,
    /// What it takes to solve.
    pub grade: Grade,
}

impl Generator {
    /// The rows and the columns that a board may have.
    pub const SIDES: std::ops::RangeInclusive<usize> = 2..=50;

    /// Medium puzzles of this many cells, without symmetry, from the seed 0. If the board is
    /// too small for that, they are easy.
    pub fn new(genre: Genre, rows: usize, cols: usize) -> Self {
        let (size, symmetry) = (Size::new(rows, cols), Symmetry::None);
        Self { genre, size, difficulty: Difficulty::Medium, is_lenient: true, symmetry, seed: 0 }
    }

    /// Each puzzle has just this difficulty.
    #[must_use]
    pub fn difficulty(self, difficulty: Difficulty) -> Self {
        Self { difficulty, is_lenient: false, ..self }
    }

    /// Places the clues and the rooms symmetrically.
    #[must_use]
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// Another seed gives another series.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The puzzle at this place in the series, on any thread and platform. On a small board it may
    /// be the same as an earlier one; a [`Batch`] replaces those.
    pub fn puzzle(&self, index: u64, budget: &Budget) -> Result<Generated, Unmet> {
        Theme::from(*self).puzzle(index, budget).map_err(|refusal| refusal.unmet)
    }
}

impl FromStr for Symmetry {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        match name.to_lowercase().as_str() {
            "none" => Ok(Self::None),
            "rotational" | "180" => Ok(Self::Rotational),
            "mirror" => Ok(Self::Mirror),
            "both" => Ok(Self::Both),
            _ => Err(UnknownName("none, rotational, mirror or both")),
        }
    }
}

/// A line in the style of the genre, for a board of this size.
pub(super) fn random_line(genre: Genre, size: Size, seed: u64) -> Marks {
    RandomLine::new(genre.0.design.style, genre.nodes(size), &mut Random::new([seed; 4])).marks()
}

/// A board with every clue that fits a random line, unless that line does not suit the genre.
#[cfg(test)]
pub(crate) fn board_around_a_random_line(
    genre: Genre,
    size: Size,
    seed: u64,
) -> Option<crate::board::Board> {
    let plan = plan::Plan::of(&Generator::new(genre, size.rows, size.cols).into()).ok()?;
    let draft = draft::Draft::new(&plan, 0, &mut Random::new([seed; 4]), &Budget::default());
    draft.ok()?.filter(|draft| draft.misfits.is_empty()).map(|draft| draft.board)
}

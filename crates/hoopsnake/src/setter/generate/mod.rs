//! Makes up puzzles.
//!
//! A [`draft`] is one of the random [`loops`] or [`snakes`] with every clue that fits it. It is
//! repaired until deductions solve it, and then made as hard as is wanted: [`thin`] takes clues
//! away or, in a genre that has none to spare, the draft is changed further.

mod chance;
mod draft;
mod loops;
mod snakes;
mod symmetry;
mod thin;

use std::collections::HashSet;
use std::sync::Arc;

use twox_hash::XxHash64;

use self::chance::Chance;
use self::draft::Draft;
pub use self::symmetry::Symmetry;
use self::thin::Group;
use super::grade::{Difficulty, Grade};
use crate::budget::{Budget, Progress, Stopped};
use crate::genres::{Clue, Clues, Genre};
use crate::grid::{Marks, Size};
use crate::model::Technique;
use crate::puzzle::{Puzzle, Verdict};
use crate::search::{Enumerator, Outcome, Work};

/// How often a puzzle is made anew because the batch has it already.
const MOST_REMAKES: u64 = 100;

/// A series of puzzles. Each depends only on these settings and its place in the series.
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

/// Why a request for a puzzle cannot be met.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unmet {
    /// The board is too small or too large.
    #[error("each side must be from {} to {} cells", Generator::SIDES.start(), Generator::SIDES.end())]
    Size,
    /// The genre has no such custom.
    #[error("{0} has no custom of symmetric clues")]
    Symmetry(Genre),
    /// No attempt gave a sound puzzle, of any difficulty.
    #[error("none of {0} attempts gave a sound puzzle; try a larger board")]
    Unsound(usize),
    /// No attempt gave one of the difficulty that was asked for.
    #[error(
        "none of {attempts} attempts was {wanted}, and the nearest was {nearest}; try another size"
    )]
    Difficulty {
        /// How many were made.
        attempts: usize,
        /// What was asked for.
        wanted: Difficulty,
        /// What came closest.
        nearest: Difficulty,
    },
    /// Only puzzles that the batch has already are turning up.
    #[error("after {0} different puzzles, only those keep turning up; try a larger board")]
    Exhausted(usize),
    /// The budget has run out.
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

impl Generator {
    /// The rows and the columns that a board may have.
    pub const SIDES: std::ops::RangeInclusive<usize> = 2..=50;

    /// Medium puzzles of this many cells, without symmetry, from the seed 0.
    pub fn new(genre: Genre, rows: usize, cols: usize) -> Self {
        let (size, symmetry) = (Size::new(rows, cols), Symmetry::None);
        Self { genre, size, difficulty: Difficulty::Medium, symmetry, seed: 0 }
    }

    /// Each puzzle has just this difficulty.
    #[must_use]
    pub fn difficulty(self, difficulty: Difficulty) -> Self {
        Self { difficulty, ..self }
    }

    /// Places the clues symmetrically, in a genre that has that custom.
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
        self.remake(index, 0, budget)
    }

    fn remake(&self, index: u64, remakes: u64, budget: &Budget) -> Result<Generated, Unmet> {
        if ![self.size.rows, self.size.cols].iter().all(|side| Self::SIDES.contains(side)) {
            return Err(Unmet::Size);
        } else if self.symmetry != Symmetry::None && !self.genre.0.design.has_symmetry {
            return Err(Unmet::Symmetry(self.genre));
        }
        let chance = &mut Chance::new([self.seed, index, remakes, self.difficulty as u64]);
        let (wanted, mut nearest) = (self.difficulty, None);
        let attempts = if self.genre.0.design.spare.is_empty() {
            60
        } else {
            20 + 100_000 / self.size.area().max(50)
        };
        for _ in 0..attempts {
            budget.report(Progress::default())?;
            match self.attempt(chance, budget)? {
                Some(made) if made.grade.difficulty() == wanted => return Ok(made),
                made => {
                    let found = nearest.into_iter().chain(made.map(|made| made.grade.difficulty()));
                    nearest = found.min_by_key(|&found| (found as u8).abs_diff(wanted as u8));
                }
            }
        }
        Err(nearest.map_or(Unmet::Unsound(attempts), |nearest| Unmet::Difficulty {
            attempts,
            wanted,
            nearest,
        }))
    }

    /// A sound puzzle, which is likely to be as hard as is wanted.
    fn attempt(&self, chance: &mut Chance, budget: &Budget) -> Result<Option<Generated>, Stopped> {
        let (design, hardest) = (&self.genre.0.design, hardest_in(self.difficulty));
        let Some(mut draft) = Draft::new(design, self.genre.blank_marks(self.size).size(), chance)
        else {
            return Ok(None);
        };
        if !draft.repair(hardest.min(Technique::Cut), chance, budget)? {
            return Ok(None);
        }
        if design.spare.is_empty() {
            draft.harden(self.difficulty, chance, budget)?;
        }
        let (mut clues, line) = (draft.clues, &draft.sketch.line);
        for (kinds, turn) in design.spare.iter().zip(1..) {
            clues = self.thinned(&*clues, line, kinds, chance, budget)?;
            if turn < design.spare.len()
                && Grade::of(&*clues, line, Technique::WhatIf, budget)?.difficulty()
                    >= self.difficulty
            {
                break;
            }
        }

        let puzzle = Puzzle::new(self.genre, clues, None, Vec::new());
        let Verdict::Unique(solution) = puzzle.solve(budget)? else { return Ok(None) };
        let grade = Grade::of(&*puzzle.clues, &solution, hardest.max(Technique::WhatIf), budget)?;
        Ok(Some(Generated { puzzle, solution, grade }))
    }

    /// Without the clues of these `kinds` that the difficulty can spare.
    fn thinned(
        &self,
        full: &dyn Clues,
        line: &Marks,
        kinds: &[&str],
        chance: &mut Chance,
        budget: &Budget,
    ) -> Result<Arc<dyn Clues>, Stopped> {
        let (spare, fixed): (Vec<_>, Vec<_>) =
            full.clues().into_iter().partition(|clue| kinds.contains(&clue.kind));
        let with = |groups: &[Group]| full.with_only(&[&fixed[..], &groups.concat()].concat());
        let mut groups = self.symmetry.groups(spare.into_iter(), self.size);
        chance.shuffle(&mut groups);
        groups
            .sort_by_key(|group: &Vec<Clue>| kinds.iter().position(|&kind| kind == group[0].kind));

        let hardest = hardest_in(self.difficulty);
        groups = thin::needed(full, line, &groups, hardest.min(Technique::WhatIf), budget)?;
        // Each further clue that goes takes a search to do without. A few are enough.
        let mut to_remove =
            if hardest == Technique::Search { 2 + self.size.area() / 100 } else { 0 };
        for index in (0..groups.len()).rev() {
            let rest = || [&groups[..index], &groups[index + 1..]].concat();
            if to_remove > 0 && has_one_solution(&*with(&rest()), budget)? {
                groups = rest();
                to_remove -= usize::from(
                    Grade::of(&*with(&groups), line, Technique::WhatIf, budget)?.difficulty()
                        == Difficulty::Expert,
                );
            }
        }
        Ok(with(&groups))
    }
}

/// The hardest technique that a puzzle of this difficulty is made to need.
fn hardest_in(difficulty: Difficulty) -> Technique {
    [Technique::Rule, Technique::Cut, Technique::WhatIf, Technique::Search][difficulty as usize]
}

/// Whether a search shows with little work that there is exactly one solution.
fn has_one_solution(clues: &dyn Clues, budget: &Budget) -> Result<bool, Stopped> {
    const EFFORT: Work = 50_000_000;
    let mut search = Enumerator::new(&clues.model(), budget)?;
    Ok(search.next(EFFORT, budget)? == Outcome::Found
        && search.next(EFFORT, budget)? == Outcome::Refuted)
}

/// Keeps the puzzles of a series from repeating, wherever they were made.
#[derive(Clone, Debug)]
pub struct Batch {
    generator: Generator,
    /// Fingerprints of the puzzles so far.
    seen: HashSet<u64>,
}

impl Batch {
    /// One that has no puzzle yet.
    pub fn new(generator: Generator) -> Self {
        Self { generator, seen: HashSet::new() }
    }

    /// Takes the series' [next puzzle](Generator::puzzle), and gives it back or, if it has that
    /// one already, another in its place.
    pub fn admit(&mut self, mut made: Generated, budget: &Budget) -> Result<Generated, Unmet> {
        let index = self.seen.len();
        for remakes in 1..=MOST_REMAKES {
            if self.seen.insert(XxHash64::oneshot(0, made.puzzle.description().as_bytes())) {
                return Ok(made);
            }
            made = self.generator.remake(index as u64, remakes, budget)?;
        }
        Err(Unmet::Exhausted(index))
    }
}

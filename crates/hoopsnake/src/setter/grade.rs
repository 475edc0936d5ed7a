//! How hard a puzzle is.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use super::steps::{Step, Steps};
use crate::base::budget::{Budget, Stopped};
use crate::base::grid::Marks;
use crate::board::Board;
use crate::model::Technique;
use crate::puzzle::{Puzzle, Verdict};

/// A puzzle that needs no more what-ifs than this is still medium.
const FEW_WHAT_IFS: usize = 2;

/// How deep a puzzle's logic goes. It has not been calibrated on people.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Difficulty {
    /// Single rules are enough.
    Easy,
    /// It takes reasoning about the line as a whole, or a what-if or two.
    Medium,
    /// It takes more what-ifs.
    Hard,
    /// It takes a search.
    Expert,
}

/// A word that is none of those expected.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected {0}")]
pub struct UnknownName(pub(super) &'static str);

/// What it takes to solve a puzzle, by the easiest step at each point.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grade {
    /// How many steps use each technique. There are no zeros.
    pub steps: BTreeMap<Technique, usize>,
    /// Adds up the what-ifs, with a weight that lets the longest count most.
    pub(super) what_if_load: usize,
}

impl Grade {
    /// By the hardest step, and how often it is needed.
    pub fn difficulty(&self) -> Difficulty {
        match self.steps.last_key_value() {
            None | Some((Technique::Rule, _)) => Difficulty::Easy,
            Some((Technique::Search, _)) => Difficulty::Expert,
            Some((Technique::WhatIf, &steps)) if steps > FEW_WHAT_IFS => Difficulty::Hard,
            Some(_) => Difficulty::Medium,
        }
    }

    /// The grade of `board`, whose only solution is `solution`. It ends at the step that makes it
    /// harder than `hardest`.
    pub(super) fn of(
        board: &Board,
        solution: &Marks,
        hardest: Difficulty,
        budget: &Budget,
    ) -> Result<Self, Stopped> {
        let deducer = board.deducer(Some(solution), budget)?;
        let truth = deducer.line_of(solution);
        let (mut path, mut grade) = (Steps::new(deducer, truth, true), Self::default());
        while let Some(step) = path.next(budget)? {
            let technique = path.technique(&step);
            *grade.steps.entry(technique).or_default() += 1;
            if let Step::WhatIf(_, steps) = step {
                grade.what_if_load += 1 << (3 * steps);
            }
            if grade.difficulty() > hardest {
                break;
            }
        }
        Ok(grade)
    }
}

impl Puzzle {
    /// Its grade, if it has exactly one solution. [Givens](Self::given) are left aside.
    pub fn grade(&self, budget: &Budget) -> Result<Option<Grade>, Stopped> {
        let Verdict::Unique(solution) = self.without_givens().solve(budget)? else {
            return Ok(None);
        };
        Grade::of(self.board(), &solution, Difficulty::Expert, budget).map(Some)
    }
}

impl Difficulty {
    /// From the easiest to the hardest.
    pub const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Expert];

    /// Its name, such as `hard`.
    pub fn name(self) -> &'static str {
        ["easy", "medium", "hard", "expert"][self as usize]
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Difficulty {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        let found =
            Self::ALL.into_iter().find(|difficulty| difficulty.name().eq_ignore_ascii_case(name));
        found.ok_or(UnknownName("easy, medium, hard or expert"))
    }
}

impl Technique {
    /// Its name, such as `what-if`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Rule => "rule",
            Self::Closure => "closure",
            Self::InsideOutside => "inside-outside",
            Self::Order => "order",
            Self::Cut => "cut",
            Self::WhatIf => "what-if",
            Self::Search => "search",
        }
    }
}

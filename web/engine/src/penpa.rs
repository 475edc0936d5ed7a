//! Links to Penpa+'s page for solvers.

use hoopsnake::Puzzle;
use serde::Serialize;
use tsify::Tsify;

use crate::analysis::explained;
use crate::{Answer, budget};

/// A link for solvers.
#[derive(Serialize, Tsify)]
pub struct SolverLink {
    url: String,
    /// Why it lacks the answer check that was asked for.
    warning: Option<&'static str>,
}

impl SolverLink {
    pub(crate) fn of(puzzle: &Puzzle, is_checked: bool) -> Answer<Self> {
        let mut link = puzzle.to_penpa_solver()?;
        if is_checked {
            link = link.with_answer_check(&budget()).map_err(explained)?;
        }
        Ok(Self { url: link.url(), warning: link.warning() })
    }
}

//! The audit of a puzzle without a solution: the few clues that contradict each other.

use super::Audit;
use crate::base::budget::{Budget, Stopped};
use crate::base::rank::SortByRank;
use crate::board::Clue;
use crate::model::Technique;
use crate::puzzle::Puzzle;
use crate::setter::hint::steps_to_a_broken_rule;

/// A longer chain of deductions explains nothing.
const MOST_STEPS: usize = 12;

impl Puzzle {
    pub(super) fn audit_impossible(&self, budget: &Budget) -> Result<Audit, Stopped> {
        let (mut conflict, undecided) = self.conflict(budget)?;
        let chain_in = |puzzle: &Self| {
            // A pattern would draw many marks that have nothing to do with the fault.
            let mut deducer = puzzle.board().plain_deducer(budget)?;
            let broken = deducer.settle(Technique::Cut).err();
            let chain = broken.map(|broken| {
                steps_to_a_broken_rule(puzzle.board(), &deducer, &deducer.chain(broken, 0))
            });
            Ok::<_, Stopped>(chain.filter(|chain| chain.len() <= MOST_STEPS))
        };
        let chain = match chain_in(&self.with_only(&conflict))? {
            Some(chain) => chain,
            None => chain_in(self)?.unwrap_or_default(),
        };
        conflict.sort_slowly();
        Ok(Audit::Impossible { conflict, chain, undecided })
    }

    /// Clues that have no solution, and those of them that are not known to be needed for that.
    fn conflict(&self, budget: &Budget) -> Result<(Vec<Clue>, Vec<Clue>), Stopped> {
        const LIKELY_TRIALS: usize = 40;
        let patience = self.patience(1200);
        let is_impossible = |clues: &[Clue]| {
            // Where each line needs a clue, a bare board lacks a line, but has no fault.
            if clues.is_empty() && !self.with_only(clues).model(budget)?.has_a_place_to_begin() {
                return Ok(Some(false));
            }
            patience.within(patience.share(LIKELY_TRIALS), budget, |budget| {
                Ok(self.with_only(clues).first_solutions(1, budget)?.is_empty())
            })
        };
        let (mut conflict, mut undecided) = (self.clues(), Vec::new());
        // Runs of clues go first, in halving lengths. A block that goes can make another one
        // needless, so single clues are tried until none goes.
        let mut run = conflict.len().div_ceil(2);
        while run > 0 {
            let (before, mut start) = (conflict.len(), 0);
            undecided.clear();
            while start < conflict.len() {
                let end = conflict.len().min(start + run);
                let rest = [&conflict[..start], &conflict[end..]].concat();
                match is_impossible(&rest)? {
                    Some(true) => conflict = rest,
                    Some(false) => start = end,
                    None => {
                        undecided.extend(&conflict[start..end]);
                        start = end;
                    }
                }
            }
            run = (run / 2).max(usize::from(conflict.len() < before));
        }
        Ok((conflict, undecided))
    }
}

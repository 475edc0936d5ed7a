//! Finds every solution once, in memory that does not grow with their number.
//!
//! The decisions that led to a solution are a path in a binary tree. They become assumptions, and
//! the last that has had only one value gets the other. No clause excludes a solution, so all that
//! the solver learns stays true of the whole model.

use super::{Outcome, Solver};
use crate::base::budget::{Budget, Stopped, Work};
use crate::model::{Line, Lit, Model, Role};

pub(crate) struct Enumerator {
    solver: Solver,
    line: Line,
    /// The part of the tree that is being searched.
    branch: Vec<Lit>,
    /// For each of those literals, whether its other value has been searched already.
    is_second: Vec<bool>,
    is_at_solution: bool,
    is_finished: bool,
    pub found: u64,
}

impl Enumerator {
    pub(crate) fn new(model: &Model, budget: &Budget) -> Result<Self, Stopped> {
        Ok(Self {
            solver: Solver::new(model, budget)?,
            line: model.line,
            branch: Vec::new(),
            is_second: Vec::new(),
            is_at_solution: false,
            is_finished: false,
            found: 0,
        })
    }

    pub(crate) fn solver(&self) -> &Solver {
        &self.solver
    }

    pub(crate) fn work(&self) -> Work {
        self.solver.work
    }

    /// How many choices at the top of the tree have had only their first value. The more there
    /// are, the further it is likely to be from its end.
    pub(crate) fn untried_depth(&self) -> usize {
        self.is_second.iter().take_while(|&&is_second| !is_second).count()
    }

    /// Looks for another solution, until its work reaches `deadline`.
    pub(crate) fn next(&mut self, deadline: Work, budget: &Budget) -> Result<Outcome, Stopped> {
        self.leave_solution();
        while !self.is_finished {
            match self.solver.solve_under(&self.branch, deadline, budget)? {
                Outcome::Refuted => self.turn(),
                outcome => {
                    self.is_at_solution = outcome == Outcome::Found;
                    self.found += u64::from(self.is_at_solution);
                    return Ok(outcome);
                }
            }
        }
        Ok(Outcome::Refuted)
    }

    /// [`Solver::fix_forced`], which does not disturb the enumeration.
    pub(crate) fn fix_forced(
        &mut self,
        lits: Vec<Lit>,
        deadline: Work,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        self.leave_solution();
        self.solver.fix_forced(lits, deadline, budget)
    }

    fn leave_solution(&mut self) {
        if !std::mem::take(&mut self.is_at_solution) {
            return;
        }
        // Once the line is whole, no other solution has it, so later decisions are no choices.
        let Solver { trail, strands, .. } = &self.solver;
        let draws = |lit: &&Lit| match strands.owner(**lit) {
            // There may always be room for one more of several loops.
            _ if self.line == Line::Loops => true,
            Some((_, Role::Right | Role::Down)) => lit.is_positive(),
            Some((_, Role::Extra)) => lit.is_positive() && self.line != Line::Loop,
            _ => false,
        };
        let depth = trail.lits.iter().rfind(draws).map_or(0, |&lit| trail.entry(lit).level);
        let decisions = trail.decisions[..depth as usize].iter().skip(self.branch.len());
        self.branch.extend(decisions.map(|&at| trail.lits[at]));
        self.is_second.resize(self.branch.len(), false);
        self.turn();
    }

    /// Goes on to the next part of the tree.
    fn turn(&mut self) {
        match self.is_second.iter().rposition(|&is_second| !is_second) {
            Some(last) => {
                self.branch.truncate(last + 1);
                self.is_second.truncate(last + 1);
                (self.branch[last], self.is_second[last]) = (!self.branch[last], true);
                self.solver.backtrack(last);
            }
            None => self.is_finished = true,
        }
    }
}

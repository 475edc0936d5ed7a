//! Solves a model by conflict-driven clause learning. It knows no genre.
//!
//! [`load`] and [`counter`] write the model as [`tables`], [`tallies`] and [`clauses`], and [`line`] keeps the
//! line in one piece. They all assign on one [`trail`]. [`probe`] fixes what is easy, then the
//! search decides by [`activity`], and each conflict goes to [`learn`]. [`enumerate`] goes on from
//! one solution to all.

mod activity;
mod clauses;
mod counter;
mod enumerate;
mod learn;
mod line;
mod load;
mod probe;
mod regions;
mod tables;
mod tallies;
#[cfg(test)]
mod tests;
mod trail;

use std::sync::Arc;

use self::activity::Activity;
use self::clauses::Clauses;
pub(crate) use self::counter::Counters;
pub(crate) use self::enumerate::Enumerator;
use self::learn::Analysis;
use self::line::OneLine;
use self::tables::Tables;
use self::tallies::Tallies;
use self::trail::{Conflict, Reason, Trail};
use crate::base::budget::{Budget, Stopped, Work};
use crate::base::grid::Size;
use crate::model::{Lit, Role, Strands};

/// An upper bound on what a variable and its share of the constraints take.
const BYTES_PER_VAR: u64 = 256;
/// How many probes, decisions and conflicts pass between two looks at the budget.
const REPORT_EVERY: u64 = 256;
const RESTART_UNIT: u64 = 100;

const WORK_PER_ASSIGNMENT: Work = 50;
const WORK_PER_DECISION: Work = 200;
const WORK_PER_WATCH: Work = 10;
const WORK_PER_CONFLICT: Work = 2000;

/// How a search within a limit on its work ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    /// [`Solver::value`] reads the solution.
    Found,
    Refuted,
    OutOfWork,
}

/// The bytes that the search takes on so many nodes, before any clue.
pub(crate) fn least_memory(nodes: Size) -> u64 {
    const VARS_PER_NODE: u64 = 4;
    BYTES_PER_VAR * VARS_PER_NODE * (nodes.area() + nodes.cols + 1) as u64
}

#[derive(Clone)]
pub(crate) struct Solver {
    strands: Arc<Strands>,
    /// Which variables of each strand are probed.
    probed: &'static [Role],
    trail: Trail,
    /// How much of the trail the tables and clauses have seen.
    head: usize,
    tables: Tables,
    tallies: Tallies,
    clauses: Clauses,
    line: OneLine,
    activity: Activity,
    analysis: Analysis,
    /// There is no solution, or none but those that were excluded.
    is_exhausted: bool,
    conflicts: u64,
    ticks: u64,
    work: Work,
    /// How much of that the budget has been told of.
    reported: Work,
    counters: Counters,
    schedule: Schedule,
}

/// When, in conflicts, the search next tidies up.
#[derive(Clone, Default)]
struct Schedule {
    restarts: u64,
    next_restart: u64,
    next_reduction: u64,
}

impl Solver {
    /// Whether there is a solution that has not been excluded. If so, [`Self::value`] reads it.
    pub(crate) fn solve(&mut self, budget: &Budget) -> Result<bool, Stopped> {
        Ok(self.solve_under(&[], Work::MAX, budget)? == Outcome::Found)
    }

    /// Like [`Self::solve`], with at most this much more `work`.
    pub(crate) fn solve_within(&mut self, work: Work, budget: &Budget) -> Result<Outcome, Stopped> {
        let outcome = self.solve_under(&[], self.work.saturating_add(work), budget)?;
        self.report(budget).map(|()| outcome)
    }

    /// Like [`Self::solve_within`], for a model that has grown. It first probes again.
    pub(crate) fn solve_afresh(&mut self, work: Work, budget: &Budget) -> Result<Outcome, Stopped> {
        self.schedule.restarts = 0;
        self.restart(budget)?;
        self.solve_within(work, budget)
    }

    pub(crate) fn value(&self, lit: Lit) -> Option<bool> {
        self.trail.value(lit)
    }

    /// The value that `lit` is known to have in every solution.
    pub(crate) fn fact(&self, lit: Lit) -> Option<bool> {
        self.value(lit).filter(|_| self.trail.entry(lit).level == 0)
    }

    /// Whether `lit` is known to hold in every solution that has not been excluded.
    pub(crate) fn is_forced(&self, lit: Lit) -> bool {
        self.is_exhausted || self.fact(lit) == Some(true)
    }

    pub(crate) fn bytes(&self) -> u64 {
        BYTES_PER_VAR * self.trail.vars() as u64 + 2 * self.clauses.bytes() as u64
    }

    /// Excludes the solution just found. Its decisions imply all the rest, so they name it.
    pub(crate) fn exclude(&mut self) {
        let clause: Vec<_> =
            self.trail.decisions.iter().rev().map(|&at| !self.trail.lits[at]).collect();
        if clause.is_empty() { self.is_exhausted = true } else { self.assert_clause(&clause, 0) }
    }

    /// Excludes the solution that has all of `lits`, which may have been found elsewhere.
    pub(crate) fn forbid(&mut self, lits: &[Lit]) {
        self.backtrack(0);
        self.settle();
        let clause = Vec::from_iter(lits.iter().map(|&lit| !lit));
        self.is_exhausted = self.is_exhausted || self.add_clause(&clause).is_err();
        self.settle();
    }

    /// Goes to the solution that has all of `lits`, so that the search goes on near it. It says
    /// whether there is one that has not been excluded.
    pub(crate) fn visit(&mut self, lits: &[Lit], budget: &Budget) -> Result<bool, Stopped> {
        self.backtrack(0);
        self.start_activity();
        Ok(self.solve_under(lits, Work::MAX, budget)? == Outcome::Found)
    }

    /// Makes it try these literals before any other choice, those of a later list first.
    pub(crate) fn prefer(&mut self, lists: &[&[Lit]]) {
        self.backtrack(0);
        self.start_activity();
        for &lits in lists {
            self.activity.decay();
            for &lit in lits.iter().filter(|&&lit| self.trail.is_open(lit)) {
                self.activity.offer(lit);
                self.activity.bump(lit.var());
            }
        }
    }

    /// Turns into facts those of `lits` that hold in every solution that has not been excluded,
    /// or as many as it gets to before its work reaches `deadline`.
    pub(crate) fn fix_forced(
        &mut self,
        mut lits: Vec<Lit>,
        deadline: Work,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        while let Some(lit) = lits.pop() {
            // One that is known to be false still needs a solution to show it, as there may be none.
            if self.is_forced(lit) {
                continue;
            }
            self.backtrack(0);
            // A solution that differs in many places clears many at once. So their opposites are
            // decided first, before other decisions can rule them out.
            if self.activity.is_started() {
                self.activity.decay();
                for &lit in &lits {
                    self.activity.offer(!lit);
                    self.activity.bump(lit.var());
                }
            }
            match self.solve_under(&[!lit], deadline, budget)? {
                Outcome::Found => lits.retain(|&lit| self.trail.is_true(lit)),
                Outcome::Refuted => {}
                Outcome::OutOfWork => break,
            }
        }
        self.backtrack(0);
        self.settle();
        Ok(())
    }

    /// Looks for a solution in which `assumptions` hold. Each has a level of its own, and the
    /// levels that the trail has already must be those of the first.
    fn solve_under(
        &mut self,
        assumptions: &[Lit],
        deadline: Work,
        budget: &Budget,
    ) -> Result<Outcome, Stopped> {
        while !self.is_exhausted {
            self.tick(budget)?;
            if self.propagate().is_err() {
                self.learn();
            } else if self.work >= deadline {
                return Ok(Outcome::OutOfWork);
            } else if self.conflicts >= self.schedule.next_restart {
                self.restart(budget)?;
            } else if let Some(&assumption) = assumptions.get(self.trail.level()) {
                if self.trail.is_false(assumption) {
                    break;
                }
                self.decide(assumption);
            } else if let Some(lit) = self.next_decision() {
                self.work += WORK_PER_DECISION;
                self.decide(lit);
            } else {
                return Ok(Outcome::Found);
            }
        }
        Ok(Outcome::Refuted)
    }

    fn next_decision(&mut self) -> Option<Lit> {
        if self.trail.lits.len() == self.trail.vars() {
            return None;
        }
        self.start_activity();
        std::iter::from_fn(|| self.activity.pop()).find(|&lit| self.trail.is_open(lit))
    }

    fn start_activity(&mut self) {
        if !self.activity.is_started() {
            let vars = (0..self.trail.vars()).map(Lit::of);
            self.activity.start(vars.filter(|&lit| self.trail.is_open(lit)));
        }
    }

    /// Goes back to the root, which is also how the search begins.
    fn restart(&mut self, budget: &Budget) -> Result<(), Stopped> {
        self.backtrack(0);
        let schedule = &mut self.schedule;
        schedule.restarts += 1;
        schedule.next_restart = self.conflicts + RESTART_UNIT * luby(schedule.restarts);
        if self.conflicts >= schedule.next_reduction {
            schedule.next_reduction = self.conflicts + 2000 + 10 * self.conflicts.isqrt();
            if schedule.restarts > 1 {
                self.clauses.reduce(&self.trail);
            }
        }
        if schedule.restarts.is_power_of_two() { self.probe(budget) } else { Ok(()) }
    }

    /// Opens a level. It stays empty if `lit` is an assumption that already holds.
    fn decide(&mut self, lit: Lit) {
        self.trail.decisions.push(self.trail.lits.len());
        self.line.begin_level();
        if self.trail.is_open(lit) {
            self.trail.assign(lit, Reason::Given);
        }
    }

    fn propagate_locally(&mut self) -> Result<(), Conflict> {
        while let Some(&lit) = self.trail.lits.get(self.head) {
            self.head += 1;
            self.tables.propagate(lit, &mut self.trail)?;
            self.clauses.propagate(!lit, &mut self.trail)?;
            self.tallies.propagate(lit, &mut self.trail)?;
        }
        Ok(())
    }

    fn propagate(&mut self) -> Result<(), Conflict> {
        loop {
            self.propagate_locally()?;
            self.line.propagate(&mut self.trail)?;
            if self.head == self.trail.lits.len() {
                return Ok(());
            }
        }
    }

    /// Propagates at the root.
    fn settle(&mut self) {
        self.is_exhausted = self.is_exhausted || self.propagate().is_err();
    }

    fn backtrack(&mut self, level: usize) {
        self.undo(level, self.activity.is_started());
    }

    /// A probe takes no variable off the heap, and its values are no hint: it need offer nothing.
    fn undo(&mut self, level: usize, offers_decisions: bool) {
        if level < self.trail.level() {
            let undone = self.trail.lits.len() - self.trail.decisions[level];
            self.work += WORK_PER_ASSIGNMENT * undone as Work;
            self.trail.backtrack(level, |lit| {
                if offers_decisions {
                    self.activity.offer(lit)
                }
            });
            self.head = self.trail.lits.len();
            self.line.backtrack(&self.trail);
        }
    }

    fn tick(&mut self, budget: &Budget) -> Result<(), Stopped> {
        self.work += WORK_PER_WATCH * std::mem::take(&mut self.clauses.visits) as Work;
        if self.ticks.is_multiple_of(REPORT_EVERY) {
            budget.allow(self.bytes())?;
            self.report(budget)?;
        }
        self.ticks += 1;
        Ok(())
    }

    fn report(&mut self, budget: &Budget) -> Result<(), Stopped> {
        budget.spend(self.work - std::mem::replace(&mut self.reported, self.work))
    }
}

/// The `index`th of 1, 1, 2, 1, 1, 2, 4, ..., counted from 1.
fn luby(index: u64) -> u64 {
    let half = 1 << index.ilog2();
    if index == 2 * half - 1 { half } else { luby(index - half + 1) }
}

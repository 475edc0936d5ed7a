//! Solves a model by conflict-driven clause learning. It knows no genre.
//!
//! [`load`] and [`counter`] write the model as [`tables`] and [`clauses`], and [`line`] keeps the
//! line in one piece. They all assign on one [`trail`]. [`probe`] fixes what is easy, then the
//! search decides by [`activity`], and each conflict goes to [`learn`].

mod activity;
mod clauses;
mod counter;
mod learn;
mod line;
mod load;
mod probe;
mod regions;
mod tables;
#[cfg(test)]
mod tests;
mod trail;

use self::activity::Activity;
use self::clauses::Clauses;
use self::learn::Analysis;
use self::line::OneLine;
use self::tables::Tables;
use self::trail::{Conflict, Reason, Trail};
use crate::budget::{Budget, Progress, Stopped};
use crate::grid::Size;
use crate::model::{Lattice, Lit};

/// An upper bound on what a variable and its share of the constraints take.
const BYTES_PER_VAR: u64 = 256;
/// How many probes, decisions and conflicts pass between two looks at the budget.
const REPORT_EVERY: u64 = 256;
const RESTART_UNIT: u64 = 100;

/// The bytes that the search takes on a lattice of this size, before any clue.
pub(crate) fn least_memory(nodes: Size) -> u64 {
    BYTES_PER_VAR * Lattice::new(nodes).vars() as u64
}

pub(crate) struct Solver<'a> {
    budget: &'a Budget<'a>,
    lattice: Lattice,
    trail: Trail,
    /// How much of the trail the tables and clauses have seen.
    head: usize,
    tables: Tables,
    clauses: Clauses,
    line: OneLine,
    activity: Activity,
    analysis: Analysis,
    /// There is no solution, or none but those that were excluded.
    is_exhausted: bool,
    conflicts: u64,
    ticks: u64,
    schedule: Schedule,
}

/// When, in conflicts, the search next tidies up.
#[derive(Default)]
struct Schedule {
    restarts: u64,
    next_restart: u64,
    next_reduction: u64,
}

impl Solver<'_> {
    /// Whether there is a solution that has not been excluded. If so, [`Self::value`] reads it.
    pub(crate) fn solve(&mut self) -> Result<bool, Stopped> {
        self.solve_with(Lit::TRUE)
    }

    pub(crate) fn value(&self, lit: Lit) -> Option<bool> {
        self.trail.value(lit)
    }

    /// Excludes the solution just found. Its decisions imply all the rest, so they name it.
    pub(crate) fn exclude(&mut self) {
        let clause: Vec<_> =
            self.trail.decisions.iter().rev().map(|&at| !self.trail.lits[at]).collect();
        if clause.is_empty() { self.is_exhausted = true } else { self.assert_clause(&clause, 0) }
    }

    /// Those of `lits` that hold in every solution that has not been excluded.
    pub(crate) fn keep_forced(&mut self, mut lits: Vec<Lit>) -> Result<Vec<Lit>, Stopped> {
        let mut forced = Vec::new();
        while let Some(lit) = lits.pop() {
            self.backtrack(0);
            if self.is_exhausted || self.trail.is_true(lit) {
                forced.push(lit);
                continue;
            }
            // A solution that differs in many places clears many at once.
            lits.iter().for_each(|&lit| self.activity.offer(!lit));
            if self.solve_with(!lit)? {
                lits.retain(|&lit| self.trail.is_true(lit));
            } else {
                forced.push(lit);
            }
        }
        Ok(forced)
    }

    /// Like [`Self::solve`], for solutions in which `assumption` holds.
    fn solve_with(&mut self, assumption: Lit) -> Result<bool, Stopped> {
        while !self.is_exhausted {
            self.tick()?;
            if self.propagate().is_err() {
                self.learn();
            } else if self.conflicts >= self.schedule.next_restart {
                self.restart()?;
            } else if self.trail.is_false(assumption) {
                return Ok(false);
            } else if self.trail.is_open(assumption) {
                self.decide(assumption);
            } else if let Some(lit) = self.next_decision() {
                self.decide(lit);
            } else {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn next_decision(&mut self) -> Option<Lit> {
        if self.trail.lits.len() == self.trail.vars() {
            return None;
        }
        if !self.activity.is_started() {
            let vars = (0..self.trail.vars()).map(Lit::of);
            self.activity.start(vars.filter(|&lit| self.trail.is_open(lit)));
        }
        std::iter::from_fn(|| self.activity.pop()).find(|&lit| self.trail.is_open(lit))
    }

    /// Goes back to the root, which is also how the search begins.
    fn restart(&mut self) -> Result<(), Stopped> {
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
        if schedule.restarts.is_power_of_two() { self.probe() } else { Ok(()) }
    }

    fn decide(&mut self, lit: Lit) {
        self.trail.decisions.push(self.trail.lits.len());
        self.line.begin_level();
        self.trail.assign(lit, Reason::Given);
    }

    fn propagate_locally(&mut self) -> Result<(), Conflict> {
        while let Some(&lit) = self.trail.lits.get(self.head) {
            self.head += 1;
            self.tables.propagate(lit, &mut self.trail)?;
            self.clauses.propagate(!lit, &mut self.trail)?;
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
            self.trail.backtrack(level, |lit| {
                if offers_decisions {
                    self.activity.offer(lit)
                }
            });
            self.head = self.trail.lits.len();
            self.line.backtrack(&self.trail);
        }
    }

    fn tick(&mut self) -> Result<(), Stopped> {
        if self.ticks.is_multiple_of(REPORT_EVERY) {
            let learned = 2 * self.clauses.bytes() as u64;
            self.budget.allow(BYTES_PER_VAR * self.trail.vars() as u64 + learned)?;
            self.budget.report(Progress::default())?;
        }
        self.ticks += 1;
        Ok(())
    }
}

/// The `index`th of 1, 1, 2, 1, 1, 2, 4, ..., counted from 1.
fn luby(index: u64) -> u64 {
    let half = 1 << index.ilog2();
    if index == 2 * half - 1 { half } else { luby(index - half + 1) }
}

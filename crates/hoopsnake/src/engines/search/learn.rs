//! Turns a conflict into a clause that keeps it from happening again.

use std::mem::take;

use super::trail::Reason;
use super::{Solver, WORK_PER_CONFLICT};
use crate::model::Lit;

const MAX_DEPTH: u32 = 30;

/// What is known of a variable during one analysis.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Seen {
    No,
    /// It is in the clause, or follows from what is.
    Covered,
    NotCovered,
}

#[derive(Default)]
pub(super) struct Analysis {
    seen: Vec<Seen>,
    touched: Vec<usize>,
    /// A stack of reasons being looked at.
    reasons: Vec<Lit>,
    clause: Vec<Lit>,
    levels: Vec<u32>,
}

impl Analysis {
    pub(super) fn new(vars: usize) -> Self {
        Self { seen: vec![Seen::No; vars], ..Self::default() }
    }

    fn mark(&mut self, lit: Lit, seen: Seen) {
        self.seen[lit.var()] = seen;
        self.touched.push(lit.var());
    }
}

impl Solver {
    /// Learns from the conflict, jumps back and asserts the lesson. At the root it gives up.
    pub(super) fn learn(&mut self) {
        self.conflicts += 1;
        self.work += WORK_PER_CONFLICT;
        let level =
            self.trail.conflict.iter().map(|&lit| self.trail.entry(lit).level).max().unwrap_or(0);
        if level == 0 {
            self.is_exhausted = true;
            return;
        }
        // The line may notice a conflict only some levels after it arose.
        self.backtrack(level as usize);
        let mut clause = take(&mut self.analysis.clause);
        self.resolve_to_first_cut(&mut clause);
        self.minimise(&mut clause);
        for var in self.analysis.touched.drain(..) {
            self.analysis.seen[var] = Seen::No;
        }

        let level_of = |lit: &Lit| self.trail.entry(*lit).level;
        if let Some(latest) = (1..clause.len()).max_by_key(|&index| level_of(&clause[index])) {
            clause.swap(1, latest);
        }
        let levels = &mut self.analysis.levels;
        levels.clear();
        levels.extend(clause.iter().map(level_of));
        levels.sort_unstable();
        levels.dedup();
        let glue = levels.len() as u32;
        self.assert_clause(&clause, glue);
        self.analysis.clause = clause;
        self.activity.decay();
    }

    /// Adds a false clause whose two latest literals come first, and goes back to where it forces.
    pub(super) fn assert_clause(&mut self, clause: &[Lit], glue: u32) {
        self.backtrack(clause.get(1).map_or(0, |&lit| self.trail.entry(lit).level as usize));
        let reason = if clause.len() > 1 { self.clauses.add(clause, glue) } else { Reason::Given };
        self.trail.assign(clause[0], reason);
    }

    /// Replaces literals of the present level by their reasons until one is left. It comes first.
    fn resolve_to_first_cut(&mut self, clause: &mut Vec<Lit>) {
        clause.clear();
        clause.push(Lit::FALSE);
        let mut reason = take(&mut self.trail.conflict);
        let (mut unresolved, mut position) = (0, self.trail.lits.len());
        loop {
            for lit in reason.drain(..) {
                let level = self.trail.entry(lit).level as usize;
                if level > 0 && self.analysis.seen[lit.var()] == Seen::No {
                    self.analysis.mark(lit, Seen::Covered);
                    self.activity.bump(lit.var());
                    if level == self.trail.level() { unresolved += 1 } else { clause.push(lit) }
                }
            }
            position -= 1;
            let lit = self.trail.lits[position];
            if self.analysis.seen[lit.var()] == Seen::Covered {
                unresolved -= 1;
                if unresolved == 0 {
                    clause[0] = !lit;
                    self.trail.conflict = reason;
                    return;
                }
                self.explain(lit, &mut reason);
            }
        }
    }

    /// Drops the literals that the others imply.
    fn minimise(&mut self, clause: &mut Vec<Lit>) {
        let first = clause[0];
        let levels = clause.iter().fold(0, |levels, &lit| levels | self.level_bit(lit));
        clause.retain(|&lit| lit == first || !self.follows(lit, levels, 0));
    }

    /// Whether the reasons for `lit` being false are all covered by the clause.
    fn follows(&mut self, lit: Lit, levels: u64, depth: u32) -> bool {
        // The line's reasons are long, and seldom covered.
        let reason = self.trail.entry(lit).reason;
        if depth == MAX_DEPTH
            || matches!(reason, Reason::Given | Reason::Closing | Reason::CutOff(_))
        {
            return false;
        }
        let mut reasons = take(&mut self.analysis.reasons);
        let start = reasons.len();
        self.explain(!lit, &mut reasons);
        let end = reasons.len();
        self.analysis.reasons = reasons;
        let follows = (start..end).all(|index| {
            let cause = self.analysis.reasons[index];
            match self.analysis.seen[cause.var()] {
                _ if self.trail.entry(cause).level == 0 => true,
                Seen::No => {
                    let follows = levels & self.level_bit(cause) != 0
                        && self.follows(cause, levels, depth + 1);
                    self.analysis
                        .mark(cause, if follows { Seen::Covered } else { Seen::NotCovered });
                    follows
                }
                seen => seen == Seen::Covered,
            }
        });
        self.analysis.reasons.truncate(start);
        follows
    }

    fn level_bit(&self, lit: Lit) -> u64 {
        1 << (self.trail.entry(lit).level % u64::BITS)
    }

    /// Lists the false literals that forced `lit`.
    fn explain(&mut self, lit: Lit, out: &mut Vec<Lit>) {
        match self.trail.entry(lit).reason {
            Reason::Given => {}
            Reason::Pair(other) => out.push(other),
            Reason::Clause(index) => out.extend_from_slice(self.clauses.explain(index)),
            Reason::Table(index) => self.tables.explain(index, Some(lit), &self.trail, out),
            Reason::Tally(index) => self.tallies.explain(index, lit, &self.trail, out),
            Reason::Closing => self.line.explain(lit, out),
            Reason::CutOff(note) => out.extend(self.line.note(note)),
        }
    }
}

//! Propagates clauses, through two watched literals, and forgets the less useful learned ones.

use std::mem::take;
use std::ops::Range;

use super::trail::{Conflict, Reason, Trail};
use crate::model::Lit;

const END: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Clause {
    start: u32,
    len: u32,
    /// How many levels a learned clause spanned. Zero for one that must be kept.
    glue: u32,
    was_used: bool,
}

impl Clause {
    fn range(self) -> Range<usize> {
        self.start as usize..(self.start + self.len) as usize
    }
}

#[derive(Clone, Copy)]
struct Watch {
    clause: u32,
    /// A literal of the clause. While it is true, the clause need not be looked at.
    blocker: Lit,
}

/// Where a literal's pairs and watches are. Most literals have neither.
#[derive(Clone, Copy)]
struct Heads {
    pair: u32,
    watches: u32,
}

#[derive(Default)]
pub(super) struct Clauses {
    heads: Vec<Heads>,
    /// Clauses of two, as a list for each literal: the other literal, and the next in the list.
    pairs: Vec<(Lit, u32)>,
    watches: Vec<Vec<Watch>>,
    clauses: Vec<Clause>,
    /// The literals of all clauses. Each clause's first two are watched.
    lits: Vec<Lit>,
}

impl Clauses {
    pub(super) fn grow(&mut self, vars: usize) {
        self.heads.resize(2 * vars, Heads { pair: END, watches: END });
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.lits[..]) + size_of_val(&self.pairs[..]) + 48 * self.clauses.len()
    }

    /// Adds a clause of at least two literals, and returns it as a reason for the first.
    pub(super) fn add(&mut self, lits: &[Lit], glue: u32) -> Reason {
        if let [a, b] = *lits {
            for (lit, other) in [(a, b), (b, a)] {
                let next =
                    std::mem::replace(&mut self.heads[lit.index()].pair, self.pairs.len() as u32);
                self.pairs.push((other, next));
            }
            return Reason::Pair(b);
        }
        let clause = self.clauses.len() as u32;
        self.clauses.push(Clause {
            start: self.lits.len() as u32,
            len: lits.len() as u32,
            glue,
            was_used: false,
        });
        self.lits.extend_from_slice(lits);
        self.watch(lits[0], Watch { clause, blocker: lits[1] });
        self.watch(lits[1], Watch { clause, blocker: lits[0] });
        Reason::Clause(clause)
    }

    fn watch(&mut self, lit: Lit, watch: Watch) {
        let list = &mut self.heads[lit.index()].watches;
        if *list == END {
            *list = self.watches.len() as u32;
            self.watches.push(Vec::new());
        }
        self.watches[*list as usize].push(watch);
    }

    /// Looks at the clauses in which `falsified` has just become false.
    #[inline(always)]
    pub(super) fn propagate(&mut self, falsified: Lit, trail: &mut Trail) -> Result<(), Conflict> {
        let Heads { mut pair, watches } = self.heads[falsified.index()];
        while let Some(&(other, next)) = self.pairs.get(pair as usize) {
            if trail.is_open(other) {
                trail.assign(other, Reason::Pair(falsified));
            } else if trail.is_false(other) {
                return Err(trail.fail([falsified, other]));
            }
            pair = next;
        }
        if watches == END { Ok(()) } else { self.visit_watches(watches as usize, falsified, trail) }
    }

    fn visit_watches(
        &mut self,
        list: usize,
        falsified: Lit,
        trail: &mut Trail,
    ) -> Result<(), Conflict> {
        let mut watches = take(&mut self.watches[list]);
        let mut result = Ok(());
        watches.retain_mut(|watch| {
            if result.is_err() || trail.is_true(watch.blocker) {
                return true;
            }
            let lits = &mut self.lits[self.clauses[watch.clause as usize].range()];
            if lits[0] == falsified {
                lits.swap(0, 1);
            }
            watch.blocker = lits[0];
            if trail.is_true(lits[0]) {
                return true;
            }
            if let Some(spare) = lits[2..].iter().position(|&lit| !trail.is_false(lit)) {
                lits.swap(1, spare + 2);
                let watched = lits[1];
                self.watch(watched, *watch);
                return false;
            }
            if trail.is_open(lits[0]) {
                trail.assign(lits[0], Reason::Clause(watch.clause));
            } else {
                result = Err(trail.fail(lits.iter().copied()));
            }
            true
        });
        self.watches[list] = watches;
        result
    }

    /// The false literals of a clause that has forced its first.
    pub(super) fn explain(&mut self, index: u32) -> &[Lit] {
        let clause = &mut self.clauses[index as usize];
        clause.was_used = true;
        &self.lits[clause.range()][1..]
    }

    /// Forgets the worse half of the learned clauses. It renumbers them, so it is for the root.
    pub(super) fn reduce(&mut self, trail: &Trail) {
        const ALWAYS_KEPT: u32 = 2;
        let (mut clauses, lits) = (take(&mut self.clauses), take(&mut self.lits));
        self.watches.iter_mut().for_each(Vec::clear);
        clauses.retain(|clause| !lits[clause.range()].iter().any(|&lit| trail.is_true(lit)));
        clauses.sort_by_key(|clause| clause.glue * if clause.was_used { 1 } else { 3 });
        let half = clauses.len().midpoint(clauses.partition_point(|clause| clause.glue == 0));
        for (rank, clause) in clauses.into_iter().enumerate() {
            if rank < half || clause.glue <= ALWAYS_KEPT {
                self.add(&lits[clause.range()], clause.glue);
            }
        }
    }
}

//! Unit propagation of clauses by two watched literals, and the forgetting of learned clauses.
//!
//! A clause can force nothing while two of its literals are not false. So it *watches* two such
//! literals, which it keeps in its first two places, and is looked at only when one of them becomes
//! false. Backtracking makes no literal false, so it need not touch the watches.
//!
//! ```text
//!   [a  b] c  d     a and b are watched
//!   [b  c] a  d     a has become false, and c is watched in its place
//!   [b  c] a  d     d has become false, and the clause is not looked at
//!   [b  c] a  d     c has become false, no other literal is left, and so b is forced
//! ```
//!
//! Learned clauses are ranked by their *literal block distance* (LBD), which is the number of
//! decision levels that they spanned when they were learned. Lower is better.
//!
//! Watched literals are from M. Moskewicz, C. Madigan, Y. Zhao, L. Zhang and S. Malik, "Chaff:
//! engineering an efficient SAT solver", DAC 2001. LBD is from G. Audemard and L. Simon,
//! "Predicting learnt clauses quality in modern SAT solvers", IJCAI 2009.

use std::mem::take;
use std::ops::Range;

use super::trail::{Conflict, Reason, Trail};
use crate::base::rank::SortByRank;
use crate::model::Lit;

/// In place of an index, the end of a list, or no list at all.
const END: u32 = u32::MAX;

/// In place of an LBD, the mark of a clause that was not learned, and so must not be forgotten.
const IRREDUNDANT: u32 = 0;
/// Learned clauses up to this LBD, known as glue clauses, are kept too.
const GLUE_LBD: u32 = 2;
/// A clause that conflict analysis has not used since the last reduction ranks as if its LBD were
/// this many times as high.
const UNUSED_PENALTY: u32 = 3;

/// A longer clause is searched from where the last search ended. Searching each time from its start
/// would take quadratic time to make all its literals false.
const LONG: usize = 256;

/// A clause and its two watches, whose lists may have as much room again.
const BYTES_PER_CLAUSE: usize = size_of::<Clause>() + 4 * size_of::<Watch>();

/// A clause of three or more literals.
#[derive(Clone, Copy)]
struct Clause {
    start: u32,
    len: u32,
    /// In a long clause, the place where a literal to watch was last found.
    last_found: u32,
    lbd: u32,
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

/// Where a literal's lists of binary clauses and of watches are. Most literals have neither.
#[derive(Clone, Copy)]
struct Heads {
    binary: u32,
    watches: u32,
}

#[derive(Clone, Default)]
pub(super) struct Clauses {
    heads: Vec<Heads>,
    /// The binary clauses, as a linked list for each literal. An item is the clause's other literal
    /// and the index of the next item.
    binaries: Vec<(Lit, u32)>,
    watches: Vec<Vec<Watch>>,
    clauses: Vec<Clause>,
    /// The literals of all clauses. Each clause's first two are watched.
    lits: Vec<Lit>,
    /// How many watches have been looked at since this was last reset.
    pub visits: usize,
}

impl Clauses {
    pub(super) fn grow(&mut self, vars: usize) {
        self.heads.resize(2 * vars, Heads { binary: END, watches: END });
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.lits[..])
            + size_of_val(&self.binaries[..])
            + BYTES_PER_CLAUSE * self.clauses.len()
    }

    /// Adds a clause of at least two literals, and returns it as a reason for the first.
    /// Its `lbd` is zero if it must never be forgotten.
    pub(super) fn add(&mut self, lits: &[Lit], lbd: u32) -> Reason {
        if let [a, b] = *lits {
            for (lit, other) in [(a, b), (b, a)] {
                let next = std::mem::replace(
                    &mut self.heads[lit.index()].binary,
                    self.binaries.len() as u32,
                );
                self.binaries.push((other, next));
            }
            return Reason::Binary(b);
        }
        let clause = self.clauses.len() as u32;
        self.clauses.push(Clause {
            start: self.lits.len() as u32,
            len: lits.len() as u32,
            last_found: 2,
            lbd,
            was_used: false,
        });
        self.lits.extend_from_slice(lits);
        self.watch(lits[0], Watch { clause, blocker: lits[1] });
        self.watch(lits[1], Watch { clause, blocker: lits[0] });
        Reason::Clause(clause)
    }

    #[inline(always)]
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
        let Heads { mut binary, watches } = self.heads[falsified.index()];
        while let Some(&(other, next)) = self.binaries.get(binary as usize) {
            if trail.is_open(other) {
                trail.assign(other, Reason::Binary(falsified));
            } else if trail.is_false(other) {
                return Err(trail.fail([falsified, other]));
            }
            binary = next;
        }
        if watches == END { Ok(()) } else { self.visit_watches(watches as usize, falsified, trail) }
    }

    /// Each clause that watches `falsified` is true already, or finds another literal to watch, or
    /// forces its other watched literal, or is the conflict.
    fn visit_watches(
        &mut self,
        list: usize,
        falsified: Lit,
        trail: &mut Trail,
    ) -> Result<(), Conflict> {
        let mut watches = take(&mut self.watches[list]);
        self.visits += watches.len();
        let (mut result, mut kept, mut next) = (Ok(()), 0, 0);
        while let Some(&(mut watch)) = watches.get(next) {
            next += 1;
            if !trail.is_true(watch.blocker) {
                let clause = &mut self.clauses[watch.clause as usize];
                let lits = &mut self.lits[clause.range()];
                watch.blocker = if lits[0] == falsified { lits[1] } else { lits[0] };
                if !trail.is_true(watch.blocker) {
                    lits[0] = watch.blocker;
                    let (first, is_spare) =
                        (clause.last_found as usize, |&lit: &Lit| !trail.is_false(lit));
                    let spare = lits[first..].iter().position(is_spare).map(|at| first + at);
                    if let Some(spare) =
                        spare.or_else(|| lits[2..first].iter().position(is_spare).map(|at| 2 + at))
                    {
                        if lits.len() > LONG {
                            clause.last_found = spare as u32;
                        }
                        let watched = std::mem::replace(&mut lits[spare], falsified);
                        lits[1] = watched;
                        self.watch(watched, watch);
                        continue;
                    }
                    lits[1] = falsified;
                    if trail.is_false(watch.blocker) {
                        result = Err(trail.fail(lits.iter().copied()));
                        next -= 1;
                        break;
                    }
                    trail.assign(watch.blocker, Reason::Clause(watch.clause));
                }
            }
            watches[kept] = watch;
            kept += 1;
        }
        watches.drain(kept..next);
        self.watches[list] = watches;
        result
    }

    /// The false literals of a clause that has forced its first.
    pub(super) fn explain(&mut self, index: u32) -> &[Lit] {
        let clause = &mut self.clauses[index as usize];
        clause.was_used = true;
        &self.lits[clause.range()][1..]
    }

    /// Forgets the clauses that are true, and the worse half of the learned ones. It renumbers the
    /// rest, so it may be called only at the root, where no reason is needed.
    pub(super) fn reduce(&mut self, trail: &Trail) {
        let (mut clauses, lits) = (take(&mut self.clauses), take(&mut self.lits));
        self.watches.iter_mut().for_each(Vec::clear);
        clauses.retain(|clause| !lits[clause.range()].iter().any(|&lit| trail.is_true(lit)));
        clauses
            .sort_by_rank(|clause| clause.lbd * if clause.was_used { 1 } else { UNUSED_PENALTY });
        let half =
            clauses.len().midpoint(clauses.partition_point(|clause| clause.lbd == IRREDUNDANT));
        for (rank, clause) in clauses.into_iter().enumerate() {
            if rank < half || clause.lbd <= GLUE_LBD {
                self.add(&lits[clause.range()], clause.lbd);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_vars(vars: usize) -> (Clauses, Trail) {
        let mut clauses = Clauses::default();
        clauses.grow(vars);
        (clauses, Trail::with_vars(vars))
    }

    #[test]
    fn watches_move_until_one_literal_is_left_to_force() {
        let ([a, b, c, d], (mut clauses, mut trail)) = ([0, 1, 2, 3].map(Lit::of), with_vars(4));
        clauses.add(&[a, b, c, d], IRREDUNDANT);
        for (falsified, value_of_b) in [(a, None), (d, None), (c, Some(true))] {
            trail.open_level_with(!falsified);
            assert!(clauses.propagate(falsified, &mut trail).is_ok());
            assert_eq!((&clauses.lits[..], trail.value(b)), (&[b, c, a, d][..], value_of_b));
        }
        assert_eq!(clauses.explain(0), [c, a, d]);
    }

    #[test]
    fn reduction_keeps_the_learned_clauses_of_low_lbd_and_those_in_use() {
        let (mut clauses, trail) = with_vars(3);
        for lbd in [7, IRREDUNDANT, 4, 2, 3] {
            clauses.add(&[0, 1, 2].map(Lit::of), lbd);
        }
        clauses.explain(0);
        clauses.reduce(&trail);
        assert_eq!(Vec::from_iter(clauses.clauses.iter().map(|c| c.lbd)), [IRREDUNDANT, 2, 7]);
    }
}

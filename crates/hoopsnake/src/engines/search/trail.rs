//! The present assignment, in the order in which it was made.

use crate::model::Lit;

/// A literal's value, as the two bits that a table's pattern has for it.
const UNKNOWN: u8 = 0;
const TRUE: u8 = 1;
const FALSE: u8 = 2;

/// Why a literal is true. Most reasons are spelled out only if a conflict asks.
#[derive(Clone, Copy, Debug)]
pub(super) enum Reason {
    /// A decision, or a fact at the root, whose reasons are never needed.
    Given,
    /// A clause of two, whose other literal is this false one.
    Pair(Lit),
    Clause(u32),
    Table(u32),
    Tally(u32),
    /// It keeps a piece of the line from closing.
    Closing,
    /// The node is cut off from the line, as this note of the line's says.
    CutOff(u32),
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub level: u32,
    pub position: u32,
    pub reason: Reason,
}

/// The constraints cannot all hold. Whoever says so leaves a clause of false literals behind.
pub(super) struct Conflict;

#[derive(Default)]
pub(super) struct Trail {
    values: Vec<u8>,
    entries: Vec<Entry>,
    /// The true literals.
    pub lits: Vec<Lit>,
    /// For each level above the root, where in `lits` its decision is.
    pub decisions: Vec<usize>,
    /// The clause that the last [`Conflict`] is about.
    pub conflict: Vec<Lit>,
}

impl Trail {
    pub(super) fn grow(&mut self, vars: usize) {
        self.values.resize(2 * vars, UNKNOWN);
        self.entries.resize(vars, Entry { level: 0, position: 0, reason: Reason::Given });
    }

    pub(super) fn vars(&self) -> usize {
        self.entries.len()
    }

    pub(super) fn level(&self) -> usize {
        self.decisions.len()
    }

    #[inline(always)]
    pub(super) fn bits(&self, lit: Lit) -> u8 {
        self.values[lit.index()]
    }

    pub(super) fn value(&self, lit: Lit) -> Option<bool> {
        (!self.is_open(lit)).then(|| self.is_true(lit))
    }

    pub(super) fn is_true(&self, lit: Lit) -> bool {
        self.bits(lit) == TRUE
    }

    pub(super) fn is_false(&self, lit: Lit) -> bool {
        self.bits(lit) == FALSE
    }

    pub(super) fn is_open(&self, lit: Lit) -> bool {
        self.bits(lit) == UNKNOWN
    }

    /// How an assigned literal's variable got its value.
    pub(super) fn entry(&self, lit: Lit) -> Entry {
        self.entries[lit.var()]
    }

    #[inline(always)]
    pub(super) fn assign(&mut self, lit: Lit, reason: Reason) {
        debug_assert!(self.is_open(lit));
        self.values[lit.index()] = TRUE;
        self.values[(!lit).index()] = FALSE;
        let (level, position) = (self.level() as u32, self.lits.len() as u32);
        self.entries[lit.var()] = Entry { level, position, reason };
        self.lits.push(lit);
    }

    /// Takes back every level above `level`, and shows each literal of them to `undone`.
    pub(super) fn backtrack(&mut self, level: usize, mut undone: impl FnMut(Lit)) {
        for lit in self.lits.drain(self.decisions[level]..) {
            self.values[lit.index()] = UNKNOWN;
            self.values[(!lit).index()] = UNKNOWN;
            undone(lit);
        }
        self.decisions.truncate(level);
    }

    #[cold]
    pub(super) fn fail(&mut self, clause: impl IntoIterator<Item = Lit>) -> Conflict {
        self.conflict.clear();
        self.conflict.extend(clause);
        Conflict
    }
}

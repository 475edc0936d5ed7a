//! The trail: the literals that are true at present, in the order in which they were assigned.
//!
//! Each *decision* opens a *level*, which also holds all that the decision forces. Level 0, the
//! *root*, has no decision and holds the facts. Backtracking cuts whole levels off the end.
//!
//! ```text
//!   level       0     │ 1       │ 2
//!   lits        f  g  │ a  p  q │ b  r        a and b are decisions
//!   decisions           2         5
//! ```

use crate::model::Lit;

/// A literal's value in two bits. A table is looked up by these bits of its literals, side by side.
const UNKNOWN: u8 = 0;
const TRUE: u8 = 1;
const FALSE: u8 = 2;

/// Why a literal is true. Most reasons only name a constraint, which is asked for the literals
/// behind it if conflict analysis needs them.
#[derive(Clone, Copy, Debug)]
pub(super) enum Reason {
    /// A decision, or a fact at the root, whose reasons are never needed.
    Given,
    /// A binary clause, whose other literal is this false one.
    Binary(Lit),
    /// The longer clause, the table or the tally that has this index.
    Clause(u32),
    Table(u32),
    Tally(u32),
    /// It keeps a piece of the line from closing.
    Closing,
    /// The node is cut off from the line, as this note of the line's says.
    CutOff(u32),
}

/// When and why a variable got its value. `position` is its index in the trail.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub level: u32,
    pub position: u32,
    pub reason: Reason,
}

/// The constraints cannot all hold. Whoever returns this has left a clause whose literals are all
/// false in [`Trail::conflict`].
pub(super) struct Conflict;

#[derive(Clone, Default)]
pub(super) struct Trail {
    /// For each literal, so that reading a negated one takes no branch.
    values: Vec<u8>,
    /// For each variable. The entry of an unassigned one is stale.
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
        invariant!(self.is_open(lit));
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

    /// Records `clause`, whose literals are all false, as the conflict.
    #[cold]
    pub(super) fn fail(&mut self, clause: impl IntoIterator<Item = Lit>) -> Conflict {
        self.conflict.clear();
        self.conflict.extend(clause);
        Conflict
    }
}

#[cfg(test)]
impl Trail {
    pub(super) fn with_vars(vars: usize) -> Self {
        let mut trail = Self::default();
        trail.grow(vars);
        trail
    }

    pub(super) fn open_level_with(&mut self, decision: Lit) {
        self.decisions.push(self.lits.len());
        self.assign(decision, Reason::Given);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn backtracking_unassigns_whole_levels() {
        let ([fact, a, b, forced], mut trail) = ([0, 1, 2, 3].map(Lit::of), Trail::with_vars(4));
        trail.assign(fact, Reason::Given);
        trail.open_level_with(!a);
        trail.open_level_with(b);
        trail.assign(forced, Reason::Binary(!b));
        assert_eq!([fact, a, b, forced].map(|lit| trail.entry(lit).level), [0, 1, 2, 2]);

        let mut undone = Vec::new();
        trail.backtrack(1, |lit| undone.push(lit));
        assert_eq!(undone, [b, forced]);
        assert_eq!([fact, a, b].map(|lit| trail.value(lit)), [Some(true), Some(false), None]);
    }
}

//! Larger constraints, built from clauses, tables and counts. Any variables that they add are
//! determined by the literals that they are about.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::labels::SAME;
use super::{Lit, Model};

/// That a number in unary is at least `value`.
pub(crate) fn at_least(number: &[Lit], value: usize) -> Lit {
    value.checked_sub(1).map_or(Lit::TRUE, |index| number.get(index).copied().unwrap_or(Lit::FALSE))
}

impl Model {
    /// A new variable, which holds just if any of `lits` does.
    pub(crate) fn whether_any(&mut self, lits: &[Lit]) -> Lit {
        let any = self.fresh();
        lits.iter().for_each(|&lit| self.any([!lit, any]));
        self.any(lits.iter().copied().chain([!any]));
        any
    }

    /// A new variable, which holds just if all of `lits` do.
    pub(crate) fn whether_all(&mut self, lits: impl IntoIterator<Item = Lit>) -> Lit {
        !self.whether_any(&Vec::from_iter(lits.into_iter().map(|lit| !lit)))
    }

    pub(crate) fn equal(&mut self, one: Lit, other: Lit) {
        self.equal_if(Lit::TRUE, one, other);
    }

    pub(crate) fn equal_if(&mut self, condition: Lit, one: Lit, other: Lit) {
        if one == !other {
            self.require(!condition);
        } else if one != other {
            self.table(&SAME, [condition, one, other]);
        }
    }

    /// Like [`Self::count`], but a literal that is among `lits` twice counts twice.
    pub(crate) fn count_with_repeats(&mut self, mut lits: Vec<Lit>, range: RangeInclusive<usize>) {
        let mut seen = BTreeSet::new();
        for lit in lits.iter_mut().filter(|lit| !seen.insert(**lit)) {
            *lit = self.whether_any(&[*lit]);
        }
        self.count(lits, range);
    }

    /// If `condition` holds, so do just `count` of `lits`.
    pub(crate) fn count_if(&mut self, condition: Lit, lits: &[Lit], count: usize) {
        if count > lits.len() {
            return self.require(!condition);
        }
        let mut counted =
            Vec::from_iter(lits.iter().map(|&lit| self.whether_all([condition, lit])));
        counted.extend(std::iter::repeat_n(!condition, count));
        self.count_with_repeats(counted, count..=count);
    }

    /// The sum of two numbers in unary, as far as `most`. Such a number is a literal for each of
    /// "at least one", "at least two" and so on.
    pub(crate) fn sum(&mut self, [one, other]: [&[Lit]; 2], most: usize) -> Vec<Lit> {
        let sum = Vec::from_iter((0..most.min(one.len() + other.len())).map(|_| self.fresh()));
        for a in 0..=one.len().min(most) {
            for b in 0..=other.len().min(most - a) {
                self.any_of([!at_least(one, a), !at_least(other, b), at_least(&sum, a + b)]);
                self.any_of([
                    at_least(one, a + 1),
                    at_least(other, b + 1),
                    !at_least(&sum, a + b + 1),
                ]);
            }
        }
        sum
    }

    /// Two numbers in unary add up to `total`.
    pub(crate) fn add_up(&mut self, [one, other]: [&[Lit]; 2], total: usize) {
        self.require(Lit::TRUE.is(one.len() + other.len() >= total));
        for own in 0..=(total + 1).min(one.len() + 1) {
            let rest = at_least(other, total + 1 - own);
            self.any_of([!at_least(one, own), !rest]);
            self.any_of([at_least(one, own), rest]);
        }
    }

    /// The values of `lits` are one of `rows`, which have a bit for each. This is a table for more
    /// than five literals. Each row gets a variable, so that every value that no row is left for is
    /// ruled out at once (Bacchus, *GAC via unit propagation*, CP 2007).
    pub(crate) fn one_of(&mut self, lits: &[Lit], rows: impl IntoIterator<Item = u32>) {
        let demands = |row: u32| (0..).zip(lits).map(move |(at, lit)| lit.is(row >> at & 1 == 1));
        let rows = rows.into_iter().filter(|&row| demands(row).all(|lit| lit != Lit::FALSE));
        let rows = Vec::from_iter(rows.map(|row| (row, self.fresh())));
        self.any(rows.iter().map(|&(_, is_taken)| is_taken));
        for (at, &lit) in (0..).zip(lits).filter(|(_, lit)| lit.var() != Lit::TRUE.var()) {
            for value in [false, true] {
                let having = rows.iter().filter(|(row, _)| (row >> at & 1 == 1) == value);
                having.clone().for_each(|&(_, is_taken)| self.any([!is_taken, lit.is(value)]));
                self.any(having.map(|&(_, is_taken)| is_taken).chain([!lit.is(value)]));
            }
        }
    }
}

//! The result of a count, and the numbers that it is made in.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use crate::base::modular::Modulus;

/// What a sweep adds up.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Arithmetic {
    pub by_length: bool,
    pub modulus: Option<Modulus>,
}

/// How many lines or solutions there are.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// All of them.
    pub total: BigUint,
    /// If that was asked for, those of each length, with no zeros. A line's length is the number
    /// of its nodes.
    pub by_length: BTreeMap<usize, BigUint>,
}

impl From<BigUint> for Counts {
    fn from(total: BigUint) -> Self {
        Self { total, by_length: BTreeMap::new() }
    }
}

impl Counts {
    pub(crate) fn add(&mut self, length: Option<usize>, count: BigUint) {
        self.total += &count;
        if let Some(length) = length {
            *self.by_length.entry(length).or_default() += count;
        }
    }

    pub(crate) fn merge(&mut self, other: Self) {
        self.total += other.total;
        for (length, count) in other.by_length {
            *self.by_length.entry(length).or_default() += count;
        }
    }

    pub(crate) fn reduced(mut self, modulus: Option<Modulus>) -> Self {
        if let Some(modulus) = modulus {
            self.by_length.values_mut().chain([&mut self.total]).for_each(|n| *n %= modulus.get());
            self.by_length.retain(|_, count| *count != BigUint::ZERO);
        }
        self
    }
}

//! A layer: the states that can be reached between two steps, each with its count.
//!
//! States with the same key are a *group*, and differ only in their pairing. A layer is stored as
//! a sparse matrix is in compressed rows, with a row for each group:
//!
//! ```text
//!   keys       │ key 0 │ key 1     │ key 2 │
//!   starts     0       1           3       4
//!   pairings   │ ()    │ ()() (()) │ ()    │       each by its number
//!   counts     │ 3     │ 5    2    │ 1     │
//! ```

use std::ops::Range;

use super::numbers::Numbers;
use super::pairings::{Pairing, Pairings};
use super::schedule::Schedule;
use crate::base::budget::Stopped;
use crate::base::checkpoint::{Reader, Writer, damaged};
use crate::base::modular::Modulus;

#[derive(Clone, Default)]
pub(super) struct Layer {
    /// The keys of the groups, one after another.
    pub keys: Vec<u64>,
    /// Where the states of each group begin, and then where those of the last one end.
    pub starts: Vec<u32>,
    /// For each state, its pairing and its count.
    pub pairings: Vec<Pairing>,
    pub counts: Numbers,
}

impl Layer {
    /// The layer before the first node: one way to have drawn nothing. Keys have `words` words.
    pub(super) fn start(words: usize) -> Self {
        let counts = Numbers { words: vec![1], limbs: 1, coefficients: 1 };
        Self { keys: vec![0; words], starts: vec![0, 1], pairings: vec![0], counts }
    }

    pub(super) fn groups(&self) -> usize {
        self.starts.len() - 1
    }

    pub(super) fn states(&self, group: usize) -> Range<usize> {
        self.starts[group] as usize..self.starts[group + 1] as usize
    }

    pub(super) fn bytes(&self) -> usize {
        size_of::<u64>() * (self.keys.capacity() + self.counts.words.capacity())
            + size_of::<u32>() * (self.starts.capacity() + self.pairings.capacity())
    }

    pub(super) fn save(&self, writer: &mut Writer) {
        writer.list(&self.keys);
        writer.list(&self.starts);
        writer.list(&self.pairings);
        writer.number(self.counts.limbs as u64);
        writer.number(self.counts.coefficients as u64);
        writer.list(&self.counts.words);
    }

    /// Reads a saved layer, and checks all that a sweep will index by or compute with.
    pub(super) fn load(
        reader: &mut Reader,
        schedule: &Schedule,
        known: &Pairings,
        modulus: Option<Modulus>,
    ) -> Result<Self, Stopped> {
        let (keys, starts, pairings) = (reader.list()?, reader.list()?, reader.list()?);
        let (limbs, coefficients) = (reader.number()?, reader.number()?);
        let counts = Numbers { words: reader.list()?, limbs, coefficients };
        let layer = Self { keys, starts, pairings, counts };

        let has_known_pairings = |(group, key): (usize, &[u64])| {
            let count = known.count(schedule.line.ends.get(key).count_ones() as usize);
            layer.pairings[layer.states(group)].iter().all(|&pairing| (pairing as usize) < count)
        };
        let stride = limbs.checked_mul(coefficients).filter(|&stride| stride > 0);
        let has_residues = |modulus: Modulus| {
            limbs == 1 && layer.counts.words.iter().all(|&residue| residue < modulus.get())
        };
        let is_sound = modulus.is_none_or(has_residues)
            && layer.starts.is_sorted()
            && layer.starts.last().is_some_and(|&end| end as usize == layer.pairings.len())
            && layer.keys.len() == layer.groups() * schedule.words
            && stride.and_then(|s| s.checked_mul(layer.pairings.len()))
                == Some(layer.counts.words.len())
            && layer.keys.chunks(schedule.words).enumerate().all(has_known_pairings);
        is_sound.then_some(layer).ok_or(damaged())
    }
}

/// A layer and its transitions are indexed in 32 bits. A sweep that needs more is out of memory.
#[inline]
pub(super) fn index_of(len: usize) -> Result<u32, Stopped> {
    u32::try_from(len).map_err(|_| Stopped::OutOfMemory)
}

//! The live states between two steps, each with its count.
//!
//! States with the same key are a *group*, and differ only in their pairing. Only keys are hashed.

use std::ops::Range;

use super::numbers::Numbers;
use super::pairings::{Pairing, Pairings};
use super::schedule::Schedule;
use crate::base::budget::Stopped;
use crate::base::checkpoint::{Reader, Writer, damaged};
use crate::base::modular::Modulus;

#[derive(Clone, Default)]
pub(super) struct Layer {
    /// For each group, its key, and where its states begin. A last start follows.
    pub keys: Vec<u64>,
    pub starts: Vec<u32>,
    /// For each state.
    pub pairings: Vec<Pairing>,
    pub counts: Numbers,
}

impl Layer {
    /// The layer before the first node: one way to have no lines.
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
        8 * (self.keys.capacity() + self.counts.words.capacity())
            + 4 * (self.starts.capacity() + self.pairings.capacity())
    }

    pub(super) fn save(&self, writer: &mut Writer) {
        writer.list(&self.keys);
        writer.list(&self.starts);
        writer.list(&self.pairings);
        writer.number(self.counts.limbs as u64);
        writer.number(self.counts.coefficients as u64);
        writer.list(&self.counts.words);
    }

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

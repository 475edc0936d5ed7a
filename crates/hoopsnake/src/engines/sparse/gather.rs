//! The second phase of a step: each new group gathers the counts that its transitions bring.
//!
//! Old states that arrive with the same pairing must be added into one new state. Pairings are
//! small numbers, so an array that is indexed by pairing finds that state without hashing. To
//! spare clearing the array for each group, its entries are generation stamps. Every state of the
//! whole sweep has a serial number, and a pairing's stamp is that of the last state that had it:
//!
//! ```text
//!   serial numbers    ... 40  41  42 │ 43  44         the present group began at 43
//!
//!   stamp 44    the pairing is in this group already, as its second state
//!   stamp 41    it was last seen in an earlier group, so it becomes the new state 45
//! ```

use super::layer::{Layer, index_of};
use super::numbers::add;
use super::pairings::{DEAD, Pairing};
use super::step::Step;
use super::sweep::{Reporter, Sweep};
use crate::base::budget::{Budget, Stopped, Work};

const WORK_PER_STATE: Work = 3;
const WORD_BYTES: usize = size_of::<u64>();
/// How many words of counts are cleared ahead of need, so that most groups find room.
const WORDS_CLEARED_AHEAD: usize = 1024;
/// A layer that has to grow reserves spare room: its present need divided by this.
const SPARE_ROOM_DIVISOR: usize = 8;

impl Sweep<'_> {
    /// Fills the new layer, after lengthening the counts if their sums could overflow.
    #[inline(always)]
    pub(super) fn gather_counts(
        &mut self,
        step: &Step,
        reporter: &mut Reporter,
    ) -> Result<(), Stopped> {
        let terms = self.transitions.most_states_into_one();
        let counts = &self.previous.counts;
        if self.arithmetic.modulus.is_none() && !counts.has_room_for(terms.into()) {
            let more = WORD_BYTES * counts.words.len() / counts.limbs;
            reporter.budget.allow_so_far((self.bytes() + more) as u64)?;
            self.previous.counts.add_limb()?;
        }
        let is_counted = self.arithmetic.by_length && step.site.is_counted;
        // Literal strides let the compiler unroll the additions in the usual cases.
        match (self.arithmetic.modulus, self.previous.counts.stride()) {
            (Some(modulus), stride) => self.gather(stride, is_counted, reporter, |sum, term| {
                sum.iter_mut().zip(term).for_each(|(sum, &term)| *sum = modulus.add(*sum, term));
            }),
            (None, 1) if !is_counted => self.gather(1, false, reporter, add),
            (None, 2) if !is_counted => self.gather(2, false, reporter, add),
            (None, stride) => self.gather(stride, is_counted, reporter, add),
        }
    }

    /// Fills the new layer from counts of `stride` words. If the node `is_counted` towards the
    /// length, visiting it shifts a count's [polynomial](super::numbers) up by one coefficient.
    #[inline(always)]
    fn gather(
        &mut self,
        stride: usize,
        is_counted: bool,
        reporter: &mut Reporter,
        add: impl Fn(&mut [u64], &[u64]),
    ) -> Result<(), Stopped> {
        let (limbs, words) = (self.previous.counts.limbs, self.schedule.words);
        let raise = if is_counted { limbs } else { 0 };
        let new_stride = stride + raise;
        let layer = &mut self.layer;
        layer.keys.clear();
        layer.starts.clear();
        layer.starts.push(0);
        layer.pairings.clear();
        layer.counts.words.clear();
        (layer.counts.limbs, layer.counts.coefficients) = (limbs, new_stride / limbs);

        let share = 1.0 / self.targets.len() as f64;
        let (mut len, mut buffer) = (0, Vec::new());
        for target in 0..self.targets.len() {
            let (start, terms) = (len, self.transitions.states_into(target));
            self.make_room(start + terms, new_stride, reporter.budget)?;
            let Self { layer, previous, pairings, stamps, serial, .. } = self;
            for transition in self.transitions.leading_to(target) {
                let states = previous.states(transition.source as usize);
                let counts = previous.counts.words[states.start * stride..].chunks_exact(stride);
                let mapped =
                    pairings.map(transition.splice, &previous.pairings[states], &mut buffer);
                if stamps.len() < pairings.most {
                    stamps.resize(pairings.most, 0);
                }
                let shift = if transition.choice.adds_length { raise } else { 0 };
                for (&pairing, count) in mapped.iter().zip(counts).filter(|(p, _)| **p != DEAD) {
                    let stamp = &mut stamps[pairing as usize];
                    if *stamp < *serial + start as u64 {
                        (*stamp, layer.pairings[len]) = (*serial + len as u64, pairing);
                        len += 1;
                    }
                    let at = (*stamp - *serial) as usize * new_stride + shift;
                    add(&mut layer.counts.words[at..][..stride], count);
                }
            }
            if len > start {
                self.transitions.renumber(target, layer.groups());
                layer.keys.extend(self.targets.rows[target * words..][..words].iter().copied());
                layer.starts.push(index_of(len)?);
            }
            reporter.share += share;
            reporter.spend(terms as Work * (WORK_PER_STATE + stride as Work), || self.bytes())?;
        }
        self.layer.pairings.truncate(len);
        self.layer.counts.words.truncate(len * new_stride);
        self.serial += len as u64;
        Ok(())
    }

    /// Makes the new layer hold at least `states`, with zeros for the counts that are new.
    #[inline(always)]
    fn make_room(&mut self, states: usize, stride: usize, budget: &Budget) -> Result<(), Stopped> {
        if states <= self.layer.pairings.len() {
            return Ok(());
        }
        let states = states + WORDS_CLEARED_AHEAD / stride;
        let words = states.checked_mul(stride).ok_or(Stopped::OutOfMemory)?;
        if states > self.layer.pairings.capacity() || words > self.layer.counts.words.capacity() {
            let room = states.max(self.previous.pairings.len()) + states / SPARE_ROOM_DIVISOR;
            let held = size_of::<Pairing>() * self.layer.pairings.capacity()
                + WORD_BYTES * self.layer.counts.words.capacity();
            let bytes = room as u64 * (size_of::<Pairing>() + WORD_BYTES * stride) as u64;
            budget.allow_so_far((self.bytes() - held) as u64 + bytes)?;
            let Layer { pairings, counts, .. } = &mut self.layer;
            let granted = pairings.try_reserve_exact(room - pairings.len()).and_then(|()| {
                counts.words.try_reserve_exact(room.saturating_mul(stride) - counts.words.len())
            });
            granted.map_err(|_| Stopped::OutOfMemory)?;
        }
        self.layer.pairings.resize(states, 0);
        self.layer.counts.words.resize(words, 0);
        Ok(())
    }
}

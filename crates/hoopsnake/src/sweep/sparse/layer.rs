//! The live states at one point of the sweep, each with its count.

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use num_bigint::BigUint;

use super::state::State;
use crate::budget::{Budget, Stopped};

/// A count of the next layer sums fewer than 2^35 counts, since a layer has fewer than 2^32 states
/// and each has at most seven successors. So it fits if the highest limbs stay below this.
const TOP_LIMB_LIMIT: u64 = 1 << 28;

/// States, and their counts as little-endian limbs. All counts have the same number of limbs.
#[derive(Default)]
pub(super) struct Layer {
    states: Vec<State>,
    counts: Vec<u64>,
    limbs: usize,
    /// Where in `states` each state is.
    index: HashTable<u32>,
}

impl Layer {
    /// The layer before the first node: one way to have no lines.
    pub(super) fn start() -> Self {
        Self { states: vec![State::default()], counts: vec![1], limbs: 1, ..Self::default() }
    }

    pub(super) fn len(&self) -> usize {
        self.states.len()
    }

    pub(super) fn entry(&self, index: usize) -> (State, &[u64]) {
        (self.states[index], &self.counts[index * self.limbs..][..self.limbs])
    }

    /// Empties this layer, to receive the successors of `previous`.
    pub(super) fn follow(&mut self, previous: &Self) {
        // Clearing takes as long as the index is large, which a narrow stretch should not pay for.
        if self.index.capacity() > 16 * previous.len() + 1024 {
            *self = Self::default();
        }
        let mut top_limbs = previous.counts.iter().skip(previous.limbs - 1).step_by(previous.limbs);
        self.limbs = previous.limbs + usize::from(top_limbs.any(|&limb| limb >= TOP_LIMB_LIMIT));
        self.states.clear();
        self.counts.clear();
        self.index.clear();
    }

    /// Makes room for `more` states, if that fits in `budget` beside `other`.
    pub(super) fn reserve(
        &mut self,
        more: usize,
        other: &Self,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        let Self { states, counts, limbs, index } = self;
        let needed = states.len() + more;
        if needed <= states.capacity() && needed * *limbs <= counts.capacity() {
            return Ok(());
        }
        let room = states.capacity().max(needed + needed / 4);
        let other = Self::bytes(other.states.capacity() as f64, other.limbs);
        budget.allow(Self::bytes(room as f64, *limbs).saturating_add(other))?;
        let granted = u32::try_from(room).is_ok()
            && states.try_reserve_exact(room - states.len()).is_ok()
            && counts.try_reserve_exact(room.saturating_mul(*limbs) - counts.len()).is_ok()
            && index.try_reserve(room - index.len(), |&at| states[at as usize].hash()).is_ok();
        granted.then_some(()).ok_or(Stopped::OutOfMemory)
    }

    /// The bytes of a layer with room for this many states, while its index is being doubled.
    pub(super) fn bytes(states: f64, limbs: usize) -> u64 {
        (states * (size_of::<State>() + 8 * limbs + 18) as f64) as u64
    }

    #[inline(always)]
    pub(super) fn add(&mut self, state: State, count: &[u64]) {
        let Self { states, counts, limbs, index } = self;
        match index.entry(
            state.hash(),
            |&at| states[at as usize] == state,
            |&at| states[at as usize].hash(),
        ) {
            Entry::Occupied(entry) => {
                let sum = &mut counts[*entry.get() as usize * *limbs..][..*limbs];
                let mut carry = false;
                for (sum, &limb) in sum.iter_mut().zip(count) {
                    (*sum, carry) = sum.carrying_add(limb, carry);
                }
                if let Some(new_limb) = sum.get_mut(count.len()) {
                    *new_limb += u64::from(carry);
                }
            }
            Entry::Vacant(entry) => {
                entry.insert(states.len() as u32);
                states.push(state);
                counts.extend((0..*limbs).map(|limb| count.get(limb).copied().unwrap_or(0)));
            }
        }
    }
}

pub(super) fn to_number(limbs: &[u64]) -> BigUint {
    BigUint::new(limbs.iter().flat_map(|&limb| [limb as u32, (limb >> 32) as u32]).collect())
}

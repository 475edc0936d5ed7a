//! The counts of a layer, side by side in one array.
//!
//! A count is a polynomial, whose exponent is the number of dark nodes visited if lengths are
//! wanted, and otherwise zero. All counts have as many coefficients, and all coefficients as many
//! limbs. Limbs are added before a step that could overflow, so a count is added as one long number.

use num_bigint::BigUint;

use crate::base::budget::Stopped;

#[derive(Clone, Default)]
pub(super) struct Numbers {
    pub words: Vec<u64>,
    pub limbs: usize,
    pub coefficients: usize,
}

impl Numbers {
    /// The words of one count.
    pub(super) fn stride(&self) -> usize {
        self.limbs * self.coefficients
    }

    pub(super) fn get(&self, index: usize) -> &[u64] {
        &self.words[index * self.stride()..][..self.stride()]
    }

    /// Whether any `terms` of the counts can be added without another limb.
    pub(super) fn has_room_for(&self, terms: u64) -> bool {
        let top =
            self.words.chunks_exact(self.limbs).fold(0, |top, limbs| top | limbs[self.limbs - 1]);
        // The lower limbs add less than one to the highest.
        top.checked_add(1).and_then(|top| top.checked_mul(terms)).is_some()
    }

    pub(super) fn add_limb(&mut self) -> Result<(), Stopped> {
        let (old, len) = (self.limbs, self.words.len() / self.limbs);
        self.words.try_reserve_exact(len).map_err(|_| Stopped::OutOfMemory)?;
        self.limbs += 1;
        self.words.resize(len * self.limbs, 0);
        for index in (0..len).rev() {
            self.words.copy_within(index * old..(index + 1) * old, index * self.limbs);
            self.words[index * self.limbs + old] = 0;
        }
        Ok(())
    }
}

/// Adds `term` to the start of `sum`. No carry may leave it.
#[inline(always)]
pub(super) fn add(sum: &mut [u64], term: &[u64]) {
    let mut carry = false;
    for (sum, &limb) in sum.iter_mut().zip(term) {
        (*sum, carry) = sum.carrying_add(limb, carry);
    }
    invariant!(!carry);
}

/// Adds `a` times `b` to `sum`. It is as long as `a`, and has room for the result.
pub(super) fn add_product(sum: &mut [u64], a: &[u64], b: &[u64]) {
    for (place, &factor) in b.iter().take(sum.len()).enumerate() {
        let mut carry = 0;
        for (sum, &limb) in sum[place..].iter_mut().zip(a) {
            (*sum, carry) = limb.carrying_mul_add(factor, *sum, carry);
        }
        invariant!(carry == 0);
    }
}

pub(super) fn to_number(limbs: &[u64]) -> BigUint {
    BigUint::new(limbs.iter().flat_map(|&limb| [limb as u32, (limb >> 32) as u32]).collect())
}

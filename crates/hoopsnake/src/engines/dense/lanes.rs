//! The values that programs compute with: a SIMD vector that has a lane for each of several jobs.

use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

use crate::base::modular::Modulus;

/// How many jobs run side by side: a cache line's worth.
pub(super) const LANES: usize = 8;

/// A way to add values.
pub(super) trait Adder: Copy {
    type Value: Copy;
    const ZERO: Self::Value;
    fn plus(self, a: Self::Value, b: Self::Value) -> Self::Value;
}

/// The same entry of several jobs' buffers. The Rust compiler turns its sums into whatever
/// vector instructions the calling function may use, and [`fearless_simd::dispatch`] chooses those.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C, align(64))]
pub(super) struct Lanes(pub [u64; LANES]);

/// Adds digits. [`super::radix`] proves that no sum overflows, and builds with overflow checks
/// confirm it.
#[derive(Clone, Copy)]
pub(super) struct DigitAdder;

impl Adder for DigitAdder {
    type Value = Lanes;
    const ZERO: Lanes = Lanes([0; LANES]);

    #[inline(always)]
    fn plus(self, mut a: Lanes, b: Lanes) -> Lanes {
        for lane in 0..LANES {
            a.0[lane] += b.0[lane];
        }
        a
    }
}

impl Adder for Modulus {
    type Value = Lanes;
    const ZERO: Lanes = Lanes([0; LANES]);

    #[inline(always)]
    fn plus(self, mut a: Lanes, b: Lanes) -> Lanes {
        for lane in 0..LANES {
            a.0[lane] = self.add(a.0[lane], b.0[lane]);
        }
        a
    }
}

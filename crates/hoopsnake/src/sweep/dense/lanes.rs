//! The values that programs compute with.

use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

/// How many jobs run side by side: a cache line's worth.
pub(super) const LANES: usize = 8;

/// Anything that a program can add.
pub(super) trait Value: Copy {
    const ZERO: Self;
    fn plus(self, other: Self) -> Self;
}

/// The same counter of several jobs. The compiler turns its sums into whatever vector
/// instructions the calling function may use, and [`fearless_simd::dispatch`] chooses those.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C, align(64))]
pub(super) struct Lanes(pub [u64; LANES]);

impl Value for Lanes {
    const ZERO: Self = Self([0; LANES]);

    /// [`super::radix`] proves that no sum overflows, and builds with overflow checks confirm it.
    #[inline(always)]
    fn plus(mut self, other: Self) -> Self {
        for lane in 0..LANES {
            self.0[lane] += other.0[lane];
        }
        self
    }
}

//! Large zeroed arrays whose allocation can fail.

use zerocopy::{FromBytes, FromZeros, IntoBytes, KnownLayout};

use super::lanes::Lanes;
use crate::base::budget::Stopped;

const HUGE_PAGE: usize = 2 << 20;

/// Zeroed memory, in whole cache lines.
///
/// On Linux a large array asks for huge pages: faulting in small ones, and missing them in the
/// TLB, would take about as long as the arithmetic.
pub(super) enum Pages {
    Heap(Vec<Lanes>),
    #[cfg(target_os = "linux")]
    Huge(memmap2::MmapMut),
}

impl Default for Pages {
    fn default() -> Self {
        Self::Heap(Vec::new())
    }
}

impl Pages {
    /// The most memory that room for this many bytes takes.
    pub(super) fn footprint(bytes: u64) -> u64 {
        let unit = if bytes < HUGE_PAGE as u64 { size_of::<Lanes>() } else { HUGE_PAGE };
        bytes.next_multiple_of(unit as u64)
    }

    /// Room for at least `len` values of type `T`.
    pub(super) fn zeroed<T>(len: usize) -> Result<Self, Stopped> {
        let bytes = len.checked_mul(size_of::<T>()).ok_or(Stopped::OutOfMemory)?;
        let lines = bytes.div_ceil(size_of::<Lanes>());
        #[cfg(target_os = "linux")]
        if bytes >= HUGE_PAGE {
            // The kernel aligns a mapping to huge pages only if its length is a multiple of one.
            let map = bytes
                .checked_next_multiple_of(HUGE_PAGE)
                .and_then(|bytes| memmap2::MmapMut::map_anon(bytes).ok())
                .ok_or(Stopped::OutOfMemory)?;
            // Only speed depends on the advice being taken.
            let _ = map.advise(memmap2::Advice::HugePage);
            return Ok(Self::Huge(map));
        }
        Lanes::new_vec_zeroed(lines).map(Self::Heap).map_err(|_| Stopped::OutOfMemory)
    }

    /// The first `len` values of type `T`, after growing if need be. Growing loses the contents.
    pub(super) fn scratch<T>(&mut self, len: usize) -> Result<&mut [T], Stopped>
    where
        T: FromBytes + IntoBytes + KnownLayout,
    {
        if self.values::<T>().len() < len {
            *self = Self::default();
            *self = Self::zeroed::<T>(len)?;
        }
        Ok(&mut self.values()[..len])
    }

    pub(super) fn values<T: FromBytes + IntoBytes + KnownLayout>(&mut self) -> &mut [T] {
        let bytes = match self {
            Self::Heap(lines) => lines.as_mut_bytes(),
            #[cfg(target_os = "linux")]
            Self::Huge(map) => map,
        };
        <[T]>::mut_from_bytes(bytes).expect("cache lines hold a whole number of aligned values")
    }
}

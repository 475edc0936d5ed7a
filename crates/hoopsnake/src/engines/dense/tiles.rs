//! Some tiles of a table, in memory, and open to several threads.

use std::sync::{PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use super::lanes::Width;
use super::layout::{Address, Layout, Tile, patches};

/// The bytes of a patch, in each [plane](super::table).
pub(super) type Patch<'a> = Vec<&'a mut [u8]>;

/// Tiles that together make a rectangle. A thread locks one patch at a time, while it copies a few
/// slices to or from its buffer.
pub(super) struct Tiles<'a> {
    pub layout: &'a Layout,
    pub width: Width,
    pub extent: Tile,
    patches: Vec<RwLock<Patch<'a>>>,
}

impl<'a> Tiles<'a> {
    /// They have no plane until [`Self::add`] gives them one.
    pub(super) fn new(layout: &'a Layout, width: Width, extent: Tile) -> Self {
        let patches = patches(&extent).map(|_| RwLock::default()).collect();
        Self { layout, width, extent, patches }
    }

    /// What a patch of so many planes takes, beside its counts.
    pub(super) fn bytes_per_patch(planes: usize) -> u64 {
        (size_of::<RwLock<Patch>>() + (planes + 1) * size_of::<&[u8]>()) as u64
    }

    /// Takes the start of `bytes` as the next plane of a `tile`.
    pub(super) fn add(&mut self, tile: &Tile, mut bytes: &'a mut [u8]) {
        for groups in patches(tile) {
            let len = self.layout.patch_len(groups) as usize * self.width.bytes();
            let index = self.index(groups);
            let patch = self.patches[index].get_mut().unwrap_or_else(PoisonError::into_inner);
            patch.reserve_exact(usize::from(patch.is_empty()));
            patch.push(bytes.split_off_mut(..len).expect("a plane has room for its tile"));
        }
    }

    #[inline(always)]
    fn index(&self, [row, column]: [usize; 2]) -> usize {
        let [rows, columns] = &self.extent;
        invariant!(rows.contains(&row) && columns.contains(&column));
        (row - rows.start) * columns.len() + column - columns.start
    }

    pub(super) fn holds(&self, address: Address) -> bool {
        self.extent.iter().zip(address.patch()).all(|(groups, group)| groups.contains(&group))
    }

    #[inline(always)]
    pub(super) fn read(&self, patch: [usize; 2]) -> RwLockReadGuard<'_, Patch<'a>> {
        self.patches[self.index(patch)].read().unwrap_or_else(PoisonError::into_inner)
    }

    #[inline(always)]
    pub(super) fn write(&self, patch: [usize; 2]) -> RwLockWriteGuard<'_, Patch<'a>> {
        self.patches[self.index(patch)].write().unwrap_or_else(PoisonError::into_inner)
    }

    /// Where in a plane of its patch the bytes of a slice are.
    #[inline(always)]
    pub(super) fn bytes(&self, address: Address) -> std::ops::Range<usize> {
        let slice = self.layout.slice(address);
        slice.start * self.width.bytes()..slice.end * self.width.bytes()
    }

    /// Makes them the tiles above the first row, where there is one way to have just these `ends`.
    /// No other link state is live there. Higher planes must be zero already.
    pub(super) fn start(&self, ends: u32) {
        let address = self.layout.address(ends, 0);
        if self.holds(address) {
            self.width.write(&mut self.write(address.patch())[0][self.bytes(address)], 0, 1);
        }
    }
}

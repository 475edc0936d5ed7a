//! Keys: all that a state says except how its ends are paired, packed into a few words.
//!
//! ```text
//!   ends: a bit for each slot │ full: likewise │ whole │ tips │ dark tips │ the open rules' states
//! ```

/// Some bits of a key, all in one word.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Field {
    word: usize,
    shift: u32,
    mask: u64,
}

impl Field {
    pub(super) fn get(self, key: &[u64]) -> u64 {
        (key[self.word] & self.mask) >> self.shift
    }

    pub(super) fn set(self, key: &mut [u64], value: u64) {
        debug_assert_eq!(value << self.shift & !self.mask, 0);
        key[self.word] = key[self.word] & !self.mask | value << self.shift;
    }

    /// Sets all its bits.
    pub(super) fn cover(self, key: &mut [u64]) {
        key[self.word] |= self.mask;
    }

    pub(super) fn bit(self, index: u8) -> Self {
        let shift = self.shift + u32::from(index);
        Self { shift, mask: 1 << shift, ..self }
    }
}

/// Hands out fields, and takes them back.
#[derive(Default)]
pub(super) struct Allocator {
    used: Vec<u64>,
}

impl Allocator {
    /// The first free run of from 1 to 64 bits.
    pub(super) fn take(&mut self, bits: u32) -> Field {
        let ones = u64::MAX >> (u64::BITS - bits);
        let fit = |(word, &used): (usize, &u64)| {
            let shift = (0..=u64::BITS - bits).find(|shift| used & ones << shift == 0)?;
            Some(Field { word, shift, mask: ones << shift })
        };
        let field = self.used.iter().enumerate().find_map(fit).unwrap_or_else(|| {
            self.used.push(0);
            Field { word: self.used.len() - 1, shift: 0, mask: ones }
        });
        field.cover(&mut self.used);
        field
    }

    pub(super) fn release(&mut self, field: Field) {
        field.set(&mut self.used, 0);
    }

    pub(super) fn words(&self) -> usize {
        self.used.len()
    }
}

/// The fields that say what the line has done.
#[derive(Clone, Copy, Debug)]
pub(super) struct LineFields {
    /// The slots whose nodes have one line, and those with two.
    pub ends: Field,
    pub full: Field,
    /// The line is finished.
    pub whole: Field,
    /// How many of a path's own two ends have been placed, and how many of those on dark nodes.
    pub tips: Field,
    pub dark_tips: Field,
}

impl LineFields {
    pub(super) fn new(slots: usize, allocator: &mut Allocator) -> Self {
        let slots = slots.max(1) as u32;
        let [ends, full, whole, tips, dark_tips] =
            [slots, slots, 1, 2, 2].map(|n| allocator.take(n));
        Self { ends, full, whole, tips, dark_tips }
    }
}

/// Numbers rows of equal length, such as keys, in the order in which they first come.
#[derive(Default)]
pub(super) struct Interner<T> {
    pub rows: Vec<T>,
    index: hashbrown::HashTable<u32>,
}

impl<T: Copy + Eq + Into<u64>> Interner<T> {
    pub(super) fn len(&self) -> usize {
        self.index.len()
    }

    pub(super) fn clear(&mut self) {
        // Clearing takes as long as the index is large, which a narrow stretch should not pay for.
        if self.index.capacity() > 16 * self.len() + 1024 {
            (self.rows, self.index) = Default::default();
        }
        self.rows.clear();
        self.index.clear();
    }

    #[inline(always)]
    pub(super) fn intern(&mut self, row: &[T]) -> usize {
        let Self { rows, index } = self;
        let next = index.len() as u32;
        let stored = |at: &u32| &rows[*at as usize * row.len()..][..row.len()];
        let is_row = |at: &u32| stored(at).iter().zip(row).all(|(a, b)| a == b);
        let own_hash = hash(row);
        if let Some(&at) = index.find(own_hash, is_row) {
            return at as usize;
        }
        index.insert_unique(own_hash, next, |at| hash(stored(at)));
        rows.extend(row.iter().copied());
        next as usize
    }

    /// Its bytes, with those of the next doubling.
    pub(super) fn bytes(&self) -> usize {
        2 * size_of::<T>() * self.rows.capacity() + 3 * self.index.allocation_size()
    }
}

/// A folded multiplication, by digits of pi, spreads every bit over the result.
#[inline(always)]
fn hash<T: Copy + Into<u64>>(row: &[T]) -> u64 {
    row.iter().fold(0x243f_6a88_85a3_08d3, |hash, &item| {
        let product = u128::from(hash ^ item.into()) * 0x1319_8a2e_0370_7345;
        product as u64 ^ (product >> 64) as u64
    })
}

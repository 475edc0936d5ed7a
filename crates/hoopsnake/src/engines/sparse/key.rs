//! Keys: all that a state says except how its ends are paired, packed into a few words.
//!
//! Each node on the frontier has a *slot*, which it keeps until it is visited. A key says how many
//! edges each of those nodes has so far, what the line has done, and what each rule still demands.
//! A rule has bits only between its first variable and its last, and then another rule gets them.
//!
//! ```text
//!   lowest bit
//!   │ ends            │ full            │ whole │ tips   │ dark tips │ rule │ rule │ ...
//!     a bit each slot   a bit each slot   1 bit   2 bits   2 bits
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
        invariant!(value << self.shift & !self.mask == 0);
        key[self.word] = key[self.word] & !self.mask | value << self.shift;
    }

    /// Sets all its bits in `key`, which makes a mask of that.
    pub(super) fn cover(self, key: &mut [u64]) {
        key[self.word] |= self.mask;
    }

    /// One of its bits, as a field of its own.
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
    /// The first free run of so many `bits`, from 1 to 64, that lies within one word.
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
    /// The slots whose nodes have one edge so far, and those whose nodes have two.
    pub ends: Field,
    pub full: Field,
    /// The line is finished.
    pub whole: Field,
    /// A *tip* is one of the two ends of a whole path. These say how many have been placed, and
    /// how many of those lie on the dark squares of a chessboard, which the path's length needs.
    pub tips: Field,
    pub dark_tips: Field,
}

impl LineFields {
    pub(super) fn new(slots: usize, allocator: &mut Allocator) -> Self {
        const TIP_COUNT_BITS: u32 = 2;
        let slots = slots.max(1) as u32;
        let [ends, full, whole, tips, dark_tips] =
            [slots, slots, 1, TIP_COUNT_BITS, TIP_COUNT_BITS].map(|n| allocator.take(n));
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
        // Clearing takes as long as the index is large. So an index that is left from a wide part
        // of the shape is dropped, lest every step in a narrow part pay for it.
        const MOST_ROOM_PER_ROW: usize = 16;
        const ROOM_ALWAYS_KEPT: usize = 1024;
        if self.index.capacity() > MOST_ROOM_PER_ROW * self.len() + ROOM_ALWAYS_KEPT {
            (self.rows, self.index) = Default::default();
        }
        self.rows.clear();
        self.index.clear();
    }

    /// The number of `row`. A row that has not come before gets the next one.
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

/// Multiplies to 128 bits and folds the halves together, which spreads every bit over the result.
#[inline(always)]
fn hash<T: Copy + Into<u64>>(row: &[T]) -> u64 {
    // These are arbitrary: the first hexadecimal digits of pi, with the multiplier made odd.
    const SEED: u64 = 0x243f_6a88_85a3_08d3;
    const MULTIPLIER: u128 = 0x1319_8a2e_0370_7345;
    row.iter().fold(SEED, |hash, &item| {
        let product = u128::from(hash ^ item.into()) * MULTIPLIER;
        product as u64 ^ (product >> 64) as u64
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fields_of_the_line_are_packed_from_the_lowest_bit() {
        let (fields, mut key) = (LineFields::new(3, &mut Allocator::default()), [0]);
        fields.ends.set(&mut key, 0b101);
        fields.full.bit(1).set(&mut key, 1);
        fields.tips.set(&mut key, 2);
        assert_eq!(key, [0b101 | 0b010 << 3 | 2 << 7]);
        assert_eq!([fields.full, fields.whole, fields.tips].map(|f| f.get(&key)), [0b010, 0, 2]);
    }

    #[test]
    fn a_field_never_straddles_words_and_its_bits_are_used_again() {
        let mut allocator = Allocator::default();
        let place = |field: Field| (field.word, field.shift);
        let fields = [60, 8, 4].map(|bits| allocator.take(bits));
        assert_eq!(fields.map(place), [(0, 0), (1, 0), (0, 60)]);
        allocator.release(fields[0]);
        assert_eq!((place(allocator.take(8)), allocator.words()), ((0, 0), 2));
    }

    #[test]
    fn equal_rows_get_equal_numbers() {
        let mut interner = Interner::<u64>::default();
        let numbers = [[7, 1], [1, 7], [7, 1], [0, 0]].map(|row| interner.intern(&row));
        assert_eq!(numbers, [0, 1, 0, 2]);
        assert_eq!(interner.rows, [7, 1, 1, 7, 0, 0]);
    }
}

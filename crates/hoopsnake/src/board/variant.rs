//! Changes of a genre's rules, which a puzzle can have alone or together.

use super::{BoardRule, Genre};

/// A change of the rules, by its name in each format and as a sentence.
pub(crate) struct Variant {
    pub link: char,
    pub pzprv3: &'static str,
    pub text: &'static str,
    pub sentence: &'static str,
    /// What it adds. It has none if it changes what other rules mean, which then ask for it.
    pub rule: Option<&'static BoardRule>,
}

/// Which of its genre's variants a puzzle has: a bit for each, in the genre's order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Variants(u8);

impl Variants {
    /// The variants of `genre` that pass `test`, which is asked about each in turn.
    pub(crate) fn such_that(genre: Genre, mut test: impl FnMut(&Variant) -> bool) -> Self {
        let all = genre.0.variants.iter().enumerate();
        all.fold(Self::default(), |found, (index, variant)| found.with(index, test(variant)))
    }

    pub(crate) fn has(self, index: usize) -> bool {
        self.0 >> index & 1 == 1
    }

    pub(crate) fn with(self, index: usize, is_on: bool) -> Self {
        Self(self.0 & !(1 << index) | u8::from(is_on) << index)
    }

    pub(crate) fn of(self, genre: Genre) -> impl Iterator<Item = &'static Variant> {
        let all = genre.0.variants.iter().enumerate();
        all.filter_map(move |(index, variant)| self.has(index).then_some(*variant))
    }
}

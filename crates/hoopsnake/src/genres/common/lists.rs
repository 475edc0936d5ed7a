//! Clues that are lists of numbers, in any order.

use crate::board::codec::Sheet;
use crate::genres::prelude::*;

/// Whether `list` has just the numbers that were `found`, but for those that it hides.
pub(crate) fn fits(list: List, mut found: Vec<usize>) -> bool {
    list.numbers().count() == found.len()
        && list.numbers().filter_map(Number::known).all(|number| {
            found
                .iter()
                .position(|&it| it == number)
                .map(|index| found.swap_remove(index))
                .is_some()
        })
}

/// In pzprv3 the numbers are parted by commas.
pub(crate) fn read_token(kind: &'static ClueKind, token: &str) -> Option<Option<Sign>> {
    let numbers: Option<Vec<_>> = token.split(',').map(|part| Sheet::number(part)?).collect();
    kind.sign().listing(List::of_numbers(numbers?)?).map(Some)
}

pub(crate) fn token(sign: Sign) -> String {
    let numbers = sign.list.numbers().map(|it| it.known().map_or("-".into(), |it| it.to_string()));
    Vec::from_iter(numbers).join(",")
}

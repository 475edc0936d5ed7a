//! A few small values that one sign bears together.

use std::fmt;
use std::str::FromStr;

use super::Number;
use crate::base::fault::Fault;
use crate::base::grid::Side;

/// Up to four digits or question marks, or some arrows. It is parsed from and displayed as those
/// characters, such as `13?` or `→↑`. Arrows are kept in the order of [`Side::ALL`].
///
/// ```
/// use hoopsnake::{List, Number};
///
/// let list: List = "3?".parse()?;
/// assert!(list.numbers().eq([Number::Known(3), Number::Hidden]));
/// # Ok::<(), hoopsnake::Fault>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct List(u16);

/// A list has four bits for each value, which is its position here, counted from 1.
const VALUES: [char; 15] =
    ['0', '1', '2', '3', '4', '5', '6', '7', '8', '9', '?', '→', '↓', '←', '↑'];
const MOST_VALUES: usize = 4;

impl List {
    /// Whether it has no values, as for a sign that bears no list.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Its numbers, in order.
    pub fn numbers(self) -> impl Iterator<Item = Number> {
        let number = |char: char| char.to_digit(10).map(Number::Known);
        self.chars().filter_map(move |it| number(it).or((it == '?').then_some(Number::Hidden)))
    }

    /// Where its arrows point.
    pub fn sides(self) -> impl Iterator<Item = Side> {
        Side::ALL.into_iter().filter(move |side| self.chars().any(|char| char == side.arrow()))
    }

    /// There is none if they are too many, or one is too large.
    pub(crate) fn of_numbers(numbers: impl IntoIterator<Item = Number>) -> Option<Self> {
        let char = |number| match number {
            Number::Known(digit) => char::from_digit(digit, 10).unwrap_or('!'),
            Number::Hidden => '?',
        };
        Self::of_chars(numbers.into_iter().map(char))
    }

    pub(crate) fn of_counts(counts: impl IntoIterator<Item = usize>) -> Option<Self> {
        Self::of_numbers(counts.into_iter().map(|count| Number::Known(count as u32)))
    }

    pub(crate) fn of_sides(has: impl Fn(Side) -> bool) -> Self {
        Self::of_chars(Side::ALL.into_iter().filter(|&it| has(it)).map(Side::arrow))
            .unwrap_or_default()
    }

    fn of_chars(chars: impl Iterator<Item = char>) -> Option<Self> {
        chars.enumerate().try_fold(Self(0), |list, (index, char)| {
            let value =
                VALUES.iter().position(|&own| own == char).filter(|_| index < MOST_VALUES)?;
            Some(Self(list.0 | (value as u16 + 1) << (4 * index)))
        })
    }

    fn chars(self) -> impl Iterator<Item = char> {
        let value = move |index| usize::from(self.0 >> (4 * index) & 15).checked_sub(1);
        (0..MOST_VALUES).map_while(value).map(|value| VALUES[value])
    }
}

impl FromStr for List {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Self, Fault> {
        let list = Self::of_chars(text.chars());
        let list = list.filter(|it| it.numbers().next().is_none() || it.sides().next().is_none());
        let list = list.ok_or_else(|| {
            Fault::new(None, "a list has up to four digits and question marks, or arrows")
        })?;
        let has_numbers = list.numbers().next().is_some();
        Ok(if has_numbers { list } else { Self::of_sides(|side| text.contains(side.arrow())) })
    }
}

impl fmt::Display for List {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&String::from_iter(self.chars()))
    }
}

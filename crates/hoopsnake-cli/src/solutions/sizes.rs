//! Sizes that stand for several rectangles: `4x1..50`, `2..16` and `4xn`.

use std::ops::RangeInclusive;
use std::path::Path;

use hoopsnake::Shape;

use crate::batch::as_link;

pub(super) enum Sizes {
    One(Shape),
    Squares(RangeInclusive<usize>),
    /// One side is fixed, and the other runs through a range, or through all lengths.
    Strips {
        width: usize,
        lengths: Option<RangeInclusive<usize>>,
        is_rows_fixed: bool,
    },
}

/// The text of `input`, if it is a size or, naming no file, seems meant as one.
pub(super) fn as_size(input: &Path) -> Option<&str> {
    let text = input.to_str()?;
    let seems_a_size =
        text.starts_with(char::is_numeric) && !text.replace("..", "").contains(['.', '/', '\\']);
    (seems_a_size && !input.exists() && as_link(input).is_none() || Sizes::parse(text).is_ok())
        .then_some(text)
}

impl Sizes {
    pub(super) fn parse(text: &str) -> Result<Self, String> {
        let is_many = |side: &str| side.contains("..") || side.trim().eq_ignore_ascii_case("n");
        let sides: Vec<_> = text.split(['x', 'X', '×', '*']).collect();
        let (width, lengths, is_rows_fixed) = match sides[..] {
            [sides] if sides.contains("..") => {
                return range(sides, |side| format!("{side}x{side}")).map(Self::Squares);
            }
            [rows, cols] if is_many(rows) && is_many(cols) => {
                return Err(
                    "only one side may vary; for squares, write a range alone, such as 2..16"
                        .into(),
                );
            }
            [rows, cols] if is_many(cols) => (rows, cols, true),
            [rows, cols] if is_many(rows) => (cols, rows, false),
            _ => return rectangle(text).map(Self::One),
        };
        let size = |len: &str| {
            if is_rows_fixed { format!("{width}x{len}") } else { format!("{len}x{width}") }
        };
        let width = rectangle(&size("1"))?.cells().count();
        let lengths = lengths.contains("..").then(|| range(lengths, size)).transpose()?;
        Ok(Self::Strips { width, lengths, is_rows_fixed })
    }
}

fn rectangle(size: &str) -> Result<Shape, String> {
    Shape::from_size(size).map_err(|error| error.message)
}

/// Both ends are included, and each must make a good `size`.
fn range(text: &str, size: impl Fn(&str) -> String) -> Result<RangeInclusive<usize>, String> {
    let (first, last) = text.split_once("..").unwrap_or_default();
    let end =
        |end: &str| rectangle(&size(end)).map(|_| end.trim().parse::<usize>().unwrap_or_default());
    let range = end(first)?..=end(last.trim_start_matches('='))?;
    if range.is_empty() {
        Err("expected a range from low to high, such as 1..50".into())
    } else {
        Ok(range)
    }
}

//! Sizes, such as `4x30`.

use std::num::IntErrorKind;

use crate::base::grid::Shape;
use crate::base::text::{ParseError, Piece};

impl Shape {
    /// The rectangle of a size written as `ROWSxCOLS`, in cells.
    ///
    /// ```
    /// use hoopsnake::Shape;
    ///
    /// assert_eq!(Shape::from_size("4x30")?, Shape::rectangle(4, 30)?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_size(size: &str) -> Result<Self, ParseError> {
        Self::read_size(Piece::whole(size))
    }

    pub(super) fn read_size(whole: Piece) -> Result<Self, ParseError> {
        let sides: Vec<_> = whole.split(|c| matches!(c, 'x' | 'X' | '×' | '*')).take(3).collect();
        let [rows, cols] = sides[..] else {
            return Err(whole.error("expected a size as ROWSxCOLS, such as 5x7"));
        };
        let (rows, cols) = (side(rows, "rows")?, side(cols, "columns")?);
        whole
            .reserve(rows.checked_mul(cols).filter(|&area| area <= Self::MAX_AREA).unwrap_or(0))?;
        Self::rectangle(rows, cols).map_err(|too_large| whole.error(too_large.to_string()))
    }
}

pub(super) fn side(piece: Piece, of: &str) -> Result<usize, ParseError> {
    match piece.text.trim().parse::<usize>() {
        Ok(side) if side > 0 => Ok(side),
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => Ok(usize::MAX),
        _ => Err(piece.error(format!("expected a number of {of}, at least 1"))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_read_as_people_type_them() {
        for size in ["3x4", "3X4", "3×4", "3*4", " 3 x 4 "] {
            assert_eq!(Shape::from_size(size), Ok(Shape::rectangle(3, 4).unwrap()));
        }
    }

    #[test]
    fn a_bad_size_says_what_was_expected() {
        let error = |size| Shape::from_size(size).unwrap_err().to_string();
        assert_eq!(error("5"), "line 1, column 1: expected a size as ROWSxCOLS, such as 5x7");
        assert_eq!(error("5x0"), "line 1, column 3: expected a number of columns, at least 1");
        assert_eq!(error("-5x5"), "line 1, column 1: expected a number of rows, at least 1");
        assert!(error("4000x4000").contains("limit"));
        assert!(error("99999999999999999999999x2").contains("limit"));
    }
}

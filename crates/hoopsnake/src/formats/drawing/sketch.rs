//! A drawing is first rewritten as a sketch: a line for each row, with one character for each
//! square up to its last mark.

use crate::base::grid::{Cell, Shape, Size, TooLarge};
use crate::base::text::{ParseError, Piece};

pub(super) const CELL: char = '#';
/// A mark that says there is no cell.
pub(super) const GAP: char = '.';
/// A space or an empty field, which may also be mere layout.
pub(super) const BLANK: char = ' ';
/// The cells in which paths end. They are the same in a drawing and in a sketch.
pub(super) const ENDS: [char; 2] = ['S', 'E'];

pub(super) const CELL_MARKS: &str = "#XxOo*1█■●";

/// What a mark of a drawing stands for in a sketch.
pub(super) fn mark(char: char) -> Option<char> {
    match char {
        '#' | 'X' | 'x' | 'O' | 'o' | '*' | '1' | '█' | '■' | '●' => Some(CELL),
        '.' | '0' | '-' | '_' | '□' | '○' => Some(GAP),
        _ => None,
    }
}

/// What a field stands for in a sketch. Spreadsheets and data frames also write `TRUE` and `1.0`.
pub(super) fn square(field: &str) -> Option<char> {
    let is_cell = match field.parse::<char>() {
        Ok(char) => return mark(char),
        _ if field.is_empty() => return Some(BLANK),
        _ if matches!(field.get(1..3), Some(".0" | "e+" | "E+")) => field
            .parse()
            .ok()
            .filter(|value| [0.0, 1.0].contains(value))
            .map(|value: f64| value > 0.0),
        _ => ["false", "true"]
            .iter()
            .position(|word| word.eq_ignore_ascii_case(field))
            .map(|at| at == 1),
    };
    is_cell.map(|is_cell| if is_cell { CELL } else { GAP })
}

#[derive(Default)]
pub(super) struct Sketch {
    pub text: String,
    has_end: [bool; 2],
    empty_rows: usize,
}

impl Sketch {
    /// Adds a row, in which an empty field stands for `empty`.
    pub(super) fn add_row<'a>(
        &mut self,
        row: Piece<'a>,
        fields: impl Iterator<Item = Piece<'a>>,
        empty: char,
    ) -> Result<(), ParseError> {
        // Settling its spaces may take a second copy.
        row.reserve(2 * (self.text.len() + row.text.len()))?;
        for field in fields {
            let square = match square(field.text) {
                Some(BLANK) => empty,
                Some(square) => square,
                None => self.end(field)?,
            };
            self.text.push(square);
        }
        self.text.truncate(self.text.trim_end_matches(BLANK).len());
        self.text.push('\n');
        Ok(())
    }

    /// Any more than a shape may have squares would change nothing but the time taken.
    pub(super) fn add_empty_rows(&mut self, lines: Piece, count: usize) -> Result<(), ParseError> {
        let count = count.min(Shape::MAX_AREA.saturating_sub(self.empty_rows) + 1);
        self.empty_rows += count;
        lines.reserve(2 * (self.text.len() + count))?;
        self.text.push_str(&"\n".repeat(count));
        Ok(())
    }

    fn end(&mut self, field: Piece) -> Result<char, ParseError> {
        let found = field.quoted();
        let Some(index) = ENDS.iter().position(|&end| field.text.chars().eq([end])) else {
            let expected = "expected one square, `#` for a cell or `.` for none";
            let could_be_clue = field.text.starts_with(char::is_alphanumeric);
            let advice = if could_be_clue { NAME_THE_GENRE } else { "" };
            return Err(field.error(format!("{expected}, not {found}{advice}")));
        };
        if std::mem::replace(&mut self.has_end[index], true) {
            return Err(field.error(format!("a path has one {found}, but here is a second")));
        }
        Ok(ENDS[index])
    }
}

/// The blank columns left of every mark.
fn margin(sketch: &str) -> usize {
    sketch.lines().filter_map(|row| row.find(|square| square != BLANK)).min().unwrap_or(0)
}

/// The rows without the margin.
fn rows(sketch: &str) -> impl Iterator<Item = &str> + Clone {
    let margin = margin(sketch);
    sketch.lines().map(move |row| row.get(margin..).unwrap_or_default())
}

pub(super) fn size(sketch: &str) -> Size {
    rows(sketch)
        .fold(Size::new(0, 0), |size, row| Size::new(size.rows + 1, size.cols.max(row.len())))
}

/// The shape of the squares that `is_cell` accepts, in a sketch of this size.
pub(super) fn shape(
    sketch: &str,
    size: Size,
    mut is_cell: impl FnMut(Cell, char) -> bool,
) -> Result<Shape, TooLarge> {
    let mut rows = rows(sketch);
    let mut row = "";
    Shape::from_fn(size.rows, size.cols, |cell| {
        if cell.col == 0 {
            row = rows.next().unwrap_or_default();
        }
        is_cell(cell, row.as_bytes().get(cell.col).map_or(BLANK, |&square| square.into()))
    })
}

/// Decides whether spaces are missing cells or separators, and warns if they could be either.
///
/// They are separators only if no two marks are side by side, when the other reading has no loop.
pub(super) fn settle_spaces(sketch: &mut String) -> Option<&'static str> {
    let has_inner_space = |row: &str| row.trim_start().contains(BLANK);
    let marks_touch = |row: &str| row.split(BLANK).any(|run| run.len() > 1);
    if !sketch.contains(BLANK) || !sketch.lines().any(has_inner_space) {
        return None;
    }
    let gaps_are_marked = sketch.contains(GAP);
    if sketch.lines().any(marks_touch) {
        // A spaced drawing that has lost one space looks like this.
        let spaced = sketch.lines().filter(|row| {
            has_inner_space(row) && !row.trim_start().contains("  ") && !marks_touch(row)
        });
        let is_mostly_spaced = 2 * spaced.count() >= sketch.lines().count();
        return (gaps_are_marked || is_mostly_spaced).then_some(SPACES_AS_GAPS);
    }
    if rows(sketch).all(|row| row.chars().skip(1).step_by(2).all(|square| square == BLANK)) {
        *sketch = rows(sketch).flat_map(|row| row.chars().step_by(2).chain(['\n'])).collect();
        (!gaps_are_marked).then_some(SPACES_AS_SEPARATORS)
    } else if gaps_are_marked {
        sketch.retain(|square| square != BLANK);
        Some(SPACES_AS_SEPARATORS)
    } else {
        Some(SPACES_AS_GAPS)
    }
}

/// Decides whether the empty rows within a drawing are rows without cells or spacing, if it can.
pub(super) fn settle_empty_rows(sketch: &mut String) -> Option<&'static str> {
    if sketch.lines().zip(sketch.lines().skip(1)).all(|(a, b)| a.is_empty() || b.is_empty()) {
        *sketch =
            sketch.lines().filter(|row| !row.is_empty()).flat_map(|row| [row, "\n"]).collect();
        return Some(EMPTY_ROWS_AS_SPACING);
    }
    // Someone who leaves missing cells blank would leave a row of them blank too.
    let leaves_blanks = rows(sketch).any(|row| row.contains(BLANK));
    (leaves_blanks && !sketch.contains(GAP)).then_some(EMPTY_ROWS_AS_GAPS)
}

pub(super) const NAME_THE_GENRE: &str = "; if this is a puzzle, name its genre on a line above it";
pub(super) const SPACES_AS_GAPS: &str = "the spaces could be separators or missing cells, and were read as \
    missing cells; to separate squares, put one space between every two";
pub(super) const SPACES_AS_SEPARATORS: &str = "the spaces could be separators or missing cells, and were \
    read as separators; write `.` for a missing cell";
pub(super) const EMPTY_ROWS_AS_SPACING: &str = "the empty lines could be spacing or rows without cells, and \
    were read as spacing; write `.` for a row without cells";
pub(super) const EMPTY_ROWS_AS_GAPS: &str = "an empty line could be spacing or a row without cells, and was \
    read as a row without cells; delete it if it is spacing";
pub(super) const EMPTY_ROW: &str = "this empty line can be read in two ways: \
    write `.` on it if it is a row without cells, or delete it if it is spacing";

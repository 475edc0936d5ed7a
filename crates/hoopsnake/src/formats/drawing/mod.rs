//! Drawings of shapes, as people type them, spreadsheets save them and programs print them.

mod sketch;
#[cfg(test)]
mod tests;
mod titles;

use self::sketch::{BLANK, CELL, CELL_MARKS, EMPTY_ROW, ENDS, GAP, Sketch};
pub(super) use self::titles::is_heading;
use super::fence::unfenced;
use super::reader::Reader;
use crate::base::grid::{Cell, Shape, Size, TooLarge};
use crate::base::rank::ordered_set;
use crate::base::text::array::{self, Array};
use crate::base::text::{ParseError, Piece, line_ends, separator};

/// A shape read from text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Drawing {
    /// The shape, in the smallest rectangle that holds all of the drawing's marks.
    pub shape: Shape,
    /// The cell marked `S`, in which the paths start.
    pub start: Option<Cell>,
    /// The cell marked `E`, in which they end.
    pub end: Option<Cell>,
    /// Where the text could be read in two ways, which was taken. Show these to the user.
    pub warnings: Vec<String>,
}

impl Drawing {
    /// Reads a [size](Shape::from_size), such as `4x30`, the workbench's address of a shape, or else
    /// a [drawing](Self::parse).
    pub fn parse_or_size(text: &str) -> Result<Self, ParseError> {
        Reader::default().shape(Piece::whole(text))
    }

    /// Reads a drawing in which `#` is a cell, and `.` or a space is none.
    ///
    /// `X`, `O`, `*`, `1`, `█`, `■` and `●` are cells too, and `0`, `-`, `_`, `□` and `○` are none.
    /// `S` and `E` are the cells in which paths end. Rows may be ragged and have a title above them.
    /// Commas, semicolons, tabs or spaces may separate the squares. The drawing may be an array as
    /// JSON or NumPy prints it, and may stand in a code block.
    ///
    /// ```
    /// use hoopsnake::Drawing;
    ///
    /// let saved = Drawing::parse("Corner\r\n1;1;\r\n1;1;1\r\n")?;
    /// assert_eq!(saved.shape.to_string(), "##.\n###\n");
    /// # Ok::<(), hoopsnake::ParseError>(())
    /// ```
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        read(Piece::whole(text), false)
    }

    pub(super) fn of(shape: Shape) -> Self {
        Self { shape, start: None, end: None, warnings: Vec::new() }
    }

    /// For a shape that was not drawn, and so has no ends.
    pub(super) fn inverted_if(self, inverts: bool) -> Self {
        if inverts { Self { shape: self.shape.inverted(), ..self } } else { self }
    }
}

pub(super) fn read_or_size(whole: Piece, inverts: bool) -> Result<Drawing, ParseError> {
    let line = whole.text.trim();
    let could_be_size = line.starts_with(char::is_numeric)
        && !line.contains(['\n', '\r'])
        && line.contains(['x', 'X', '×', '*']);
    match could_be_size.then(|| Shape::read_size(whole)) {
        Some(Ok(shape)) => Ok(Drawing::of(shape).inverted_if(inverts)),
        // A row such as `1,x,1` is no size, but `1x0` is a faulty one.
        Some(Err(error))
            if line.matches(['x', 'X', '×', '*']).count() == 1 && separator(line).is_none() =>
        {
            Err(error)
        }
        Some(Err(error)) => read(whole, inverts).map_err(|_| error),
        None => read(whole, inverts),
    }
}

pub(super) fn read(whole: Piece, inverts: bool) -> Result<Drawing, ParseError> {
    let whole = unfenced(whole)?.trim_end();
    if whole.text.bytes().filter(|byte| matches!(byte, b'#' | b'1' | b'X')).count()
        > Shape::MAX_AREA
    {
        return Err(whole.part(0..0).error(TooLarge.to_string()));
    }
    let array = Array::find(whole).filter(|array| {
        // Anything above it must be a title, and not more rows.
        let above = whole.before(array.piece);
        titles::skip(above.within(above.text.trim_end_matches(|c| c != '\n' && c != '\r')))
            .is_none()
    });
    let Some(body) = array.map(|array| array.piece).or_else(|| titles::skip(whole)) else {
        let line = whole.filled_lines().next().unwrap_or(whole);
        return Err(line.error("expected a drawing, with `#` for a cell and `.` for none"));
    };
    let (titles, first) = (whole.before(body), body.lines().next().unwrap_or(body).trim_end());
    let mut warnings = Vec::new();
    if array.is_none() && titles::look_like_a_row(titles, first) {
        warnings.push(TITLE_LIKE_A_ROW);
    }
    warnings.extend(titles::begins_like_a_title(body).then_some(ROW_LIKE_A_TITLE));
    warnings.extend(doubtful_marks(body, array.is_some()));
    let sketch = match array {
        Some(array) => sketch_of_array(array.check(1)?)?,
        None => sketch_of_lines(body, &mut warnings)?,
    };

    let size = sketch::size(&sketch);
    let area = size.rows.checked_mul(size.cols).filter(|&area| area <= Shape::MAX_AREA);
    whole.reserve(sketch.len() + area.unwrap_or(0))?;
    let mut ends = [None; 2];
    let is_cell = |cell, square| match ENDS.iter().position(|&end| end == square) {
        Some(index) => ends[index].replace(cell).is_none(),
        None => (square == CELL) != inverts,
    };
    let shape = sketch::shape(&sketch, size, is_cell)
        .map_err(|too_large| first.error(too_large.to_string()))?;
    if !inverts && gaps_may_be_cells(titles, body, &sketch, size) {
        warnings.push(GAPS_MAY_BE_CELLS);
    }
    let warnings = warnings.into_iter().map(String::from).collect();
    Ok(Drawing { shape, start: ends[0], end: ends[1], warnings })
}

fn sketch_of_lines(body: Piece, warnings: &mut Vec<&str>) -> Result<String, ParseError> {
    let separator = separator(body.text);
    let (mut sketch, mut first_empty) = (Sketch::default(), None);
    let mut rest = body;
    for line in body.filled_lines().map(Piece::trim_end) {
        let skipped = rest.before(line);
        let empty_rows = line_ends(skipped.text).saturating_sub(1);
        if empty_rows > 0 {
            first_empty = first_empty.or_else(|| skipped.lines().nth(1).map(Piece::trim_end));
            sketch.add_empty_rows(skipped, empty_rows)?;
        }
        let start = sketch.text.len();
        match separator {
            Some(separator) => sketch.add_row(line, line.split(separator).map(unquoted), BLANK)?,
            None => sketch.add_row(line, line.chars().map(unquoted), BLANK)?,
        }
        first_empty = first_empty.or((sketch.text.len() == start + 1).then_some(line));
        rest = body.after(line);
    }
    let mut sketch = sketch.text;
    sketch.truncate(sketch.trim_end().len());
    body.pause(sketch.len())?;
    if separator.is_none() {
        warnings.extend(sketch::settle_spaces(&mut sketch));
    }
    if let Some(line) = first_empty.filter(|_| sketch.lines().any(str::is_empty)) {
        warnings.push(sketch::settle_empty_rows(&mut sketch).ok_or_else(|| line.error(EMPTY_ROW))?);
    }
    body.pause(sketch.len())?;
    Ok(sketch)
}

/// An array says just where each square is, so nothing in it is layout.
fn sketch_of_array(array: Array) -> Result<String, ParseError> {
    let (mut sketch, has_text_rows) = (Sketch::default(), array.has_text_rows());
    for row in array.rows() {
        match has_text_rows {
            true => sketch.add_row(row, row.chars().map(unquoted), GAP)?,
            false => sketch.add_row(row, array::values(row).map(array::as_typed), GAP)?,
        }
    }
    match sketch.text.trim().is_empty() {
        true => Err(array.piece.error("expected a drawing, but the array is empty")),
        false => Ok(sketch.text),
    }
}

/// A quote alone is a stray mark, not an empty field.
fn unquoted(field: Piece) -> Piece {
    match field.text.as_bytes() {
        [byte] if byte.is_ascii_graphic() => field,
        _ => field.unquoted(),
    }
}

/// Marks that are all read alike, though their author may have meant different things.
fn doubtful_marks(body: Piece, is_array: bool) -> Option<&'static str> {
    let has = |mark| body.text.contains(mark);
    // An array's `None` has an `o` in it.
    let kinds = CELL_MARKS
        .chars()
        .filter(|&mark| has(mark) && !(mark == 'o' && is_array && body.text.contains("None")));
    if ordered_set(kinds.map(|mark| mark.to_ascii_lowercase())).len() > 1 {
        Some(SEVERAL_CELL_MARKS)
    } else {
        ((has('○') || has('□')) && ['.', '-', '_'].into_iter().any(has)).then_some(HOLLOW_MARKS)
    }
}

/// Mazes and contest problems write `.` for an open square and `#` or `*` for a wall. They give
/// themselves away by a size above them, or by having ends and few walls.
fn gaps_may_be_cells(titles: Piece, body: Piece, sketch: &str, size: Size) -> bool {
    let count = |square| sketch.bytes().filter(|&byte| char::from(byte) == square).count();
    let (cells, gaps) = (count(CELL), count(GAP));
    let has_walls = body.text.contains('.') && (body.text.contains('#') || body.text.contains('*'));
    let fits = |title| {
        titles::stated_size(title)
            .is_some_and(|stated| [size, Size::new(size.cols, size.rows)].contains(&stated))
    };
    let size_line = titles.filled_lines().find(|&title| fits(title));
    // `5x5` is also what people call a drawing of their own.
    let is_from_contest = size_line.is_some_and(|line| !line.text.contains(['x', 'X', '×']));
    let has_ends = ENDS.iter().any(|&end| sketch.contains(end));
    cells == 0 && gaps > 0
        || has_walls && (is_from_contest || gaps > cells && (size_line.is_some() || has_ends))
}

const TITLE_LIKE_A_ROW: &str = "a line above the drawing could be a title or a row with wrong \
    marks, and was skipped as a title";
const ROW_LIKE_A_TITLE: &str =
    "the first line could be a title or a row with an end of the paths, and was read as a row";
const SEVERAL_CELL_MARKS: &str = "the drawing has different marks that all mean a cell; \
    write `.` for a missing cell, and do not underline a title";
const HOLLOW_MARKS: &str = "`○` and `□` were read as missing cells, like the other blanks; write \
    `#` for a cell, or name the genre above a puzzle";
const GAPS_MAY_BE_CELLS: &str = "marks such as `.` were read as missing cells; if they are the open \
    squares, as in a maze, swap them with `--invert`";

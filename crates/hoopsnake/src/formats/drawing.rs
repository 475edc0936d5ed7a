//! Drawings of shapes, as people type them and spreadsheets save them.

use super::source::{ParseError, Piece, is_separator};
use crate::grid::{Shape, TooLarge};

/// A shape read from text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Drawing {
    /// The shape, in the smallest rectangle that holds all of the drawing's marks.
    pub shape: Shape,
    /// Where the text could be read in two ways, which was taken. Show these to the user.
    pub warnings: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Square {
    Cell,
    /// A mark that says there is no cell.
    Gap,
    /// A space or an empty field, which may also be mere layout.
    Blank,
}

/// The squares of a line, up to its last mark.
type Row = Vec<Square>;

impl Drawing {
    /// Reads a drawing in which `#` is a cell, and `.` or a space is none.
    ///
    /// `X`, `O`, `*`, `1` and `█` are cells too, and `0`, `-` and `_` are none. Rows may be ragged
    /// and have a title above them. Commas, semicolons, tabs or spaces may separate the squares.
    ///
    /// ```
    /// use hoopsnake::Drawing;
    ///
    /// let saved = Drawing::parse("Corner\r\n1;1;\r\n1;1;1\r\n")?;
    /// assert_eq!(saved.shape.to_string(), "##.\n###\n");
    /// # Ok::<(), hoopsnake::ParseError>(())
    /// ```
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        let whole = Piece::whole(text).trim_end();
        let lines = whole.lines().map(Piece::trim_end).skip_while(|&line| is_heading(line));
        let Some(first) = lines.clone().next() else {
            let line = whole.lines().find(|line| !line.text.trim().is_empty()).unwrap_or(whole);
            return Err(line.error("expected a drawing, with `#` for a cell and `.` for none"));
        };
        let too_large = |error: TooLarge| first.error(error.to_string());

        let has_fields = lines.clone().any(|line| line.text.contains(is_separator));
        let mut rows = Vec::new();
        for line in lines.clone() {
            if rows.len() == Shape::MAX_AREA {
                return Err(too_large(TooLarge));
            }
            rows.push(if has_fields { row(line.split(is_separator)) } else { row(line.chars()) }?);
        }
        rows.truncate(rows.iter().rposition(|row| !row.is_empty()).map_or(0, |last| last + 1));

        let mut warnings = Vec::new();
        if !has_fields {
            warnings.extend(settle_spaces(&mut rows));
        }
        if let Some((_, line)) = rows.iter().zip(lines).find(|(row, _)| row.is_empty()) {
            warnings.push(settle_empty_rows(&mut rows).ok_or_else(|| line.error(EMPTY_ROW))?);
        }

        let left = margin(&rows);
        let cols = rows.iter().map(Vec::len).max().unwrap_or(0) - left;
        let shape = Shape::from_fn(rows.len(), cols, |cell| {
            rows[cell.row].get(left + cell.col) == Some(&Square::Cell)
        });
        let warnings = warnings.into_iter().map(String::from).collect();
        Ok(Self { shape: shape.map_err(too_large)?, warnings })
    }
}

fn square(mark: &str) -> Option<Square> {
    match mark {
        "#" | "X" | "x" | "O" | "o" | "*" | "1" | "█" => Some(Square::Cell),
        "." | "0" | "-" | "_" => Some(Square::Gap),
        _ => mark.trim().is_empty().then_some(Square::Blank),
    }
}

/// Whether a line above the drawing is empty, or more words than marks.
/// A row with a slip of the finger in it is neither, and is reported.
fn is_heading(line: Piece) -> bool {
    let (mut marks, mut letters, mut others) = (0, 0, 0);
    for piece in line.chars().filter(|piece| !piece.text.contains(is_separator)) {
        match square(piece.text) {
            Some(Square::Blank) => {}
            Some(_) => marks += 1,
            None if piece.text.contains(char::is_alphanumeric) => letters += 1,
            None => others += usize::from(piece.text != "\""),
        }
    }
    letters > marks || marks + letters + others == 0
}

fn row<'a>(fields: impl Iterator<Item = Piece<'a>>) -> Result<Row, ParseError> {
    let read = |field: Piece| {
        let mark = if field.text == "\"" { field } else { field.unquoted() };
        square(mark.text).ok_or_else(|| {
            let found = mark.quoted();
            mark.error(format!("expected one square, `#` for a cell or `.` for none, not {found}"))
        })
    };
    let mut row: Row = fields.map(read).collect::<Result<_, _>>()?;
    row.truncate(row.iter().rposition(|&s| s != Square::Blank).map_or(0, |last| last + 1));
    Ok(row)
}

/// The blank columns left of every mark.
fn margin(rows: &[Row]) -> usize {
    rows.iter().filter_map(|row| row.iter().position(|&s| s != Square::Blank)).min().unwrap_or(0)
}

fn has_gap_marks(rows: &[Row]) -> bool {
    rows.iter().any(|row| row.contains(&Square::Gap))
}

/// Decides whether spaces are missing cells or separators, and warns if they could be either.
///
/// They are separators only if no two marks are side by side, when the other reading has no loop.
fn settle_spaces(rows: &mut [Row]) -> Option<&'static str> {
    let is_mark = |square: &Square| *square != Square::Blank;
    let has_inner_space = |row: &Row| !row.iter().skip_while(|s| !is_mark(s)).all(is_mark);
    if !rows.iter().any(has_inner_space) {
        return None;
    }
    let marks_touch = rows.iter().flat_map(|row| row.windows(2)).any(|two| two.iter().all(is_mark));
    let left = margin(rows);
    let on_every_other = rows.iter().all(|row| !row.iter().skip(left + 1).step_by(2).any(is_mark));
    let gaps_are_marked = has_gap_marks(rows);
    if marks_touch {
        gaps_are_marked.then_some(SPACES_AS_GAPS)
    } else if gaps_are_marked && !on_every_other {
        rows.iter_mut().for_each(|row| row.retain(is_mark));
        Some(SPACES_AS_SEPARATORS)
    } else if on_every_other {
        for row in rows {
            *row = row.iter().skip(left).step_by(2).copied().collect();
        }
        (!gaps_are_marked).then_some(SPACES_AS_SEPARATORS)
    } else {
        Some(SPACES_AS_GAPS)
    }
}

/// Decides whether the empty rows within a drawing are rows without cells or spacing, if it can.
fn settle_empty_rows(rows: &mut Vec<Row>) -> Option<&'static str> {
    if rows.windows(2).all(|two| two.iter().any(Vec::is_empty)) {
        rows.retain(|row| !row.is_empty());
        return Some(EMPTY_ROWS_AS_SPACING);
    }
    // Someone who leaves missing cells blank would leave a row of them blank too.
    let left = margin(rows);
    let leaves_blanks = rows.iter().any(|row| row.iter().skip(left).any(|&s| s == Square::Blank));
    (leaves_blanks && !has_gap_marks(rows)).then_some(EMPTY_ROWS_AS_GAPS)
}

const SPACES_AS_GAPS: &str = "the spaces could be separators or missing cells, and were read as \
    missing cells; to separate squares, put one space between every two";
const SPACES_AS_SEPARATORS: &str = "the spaces could be separators or missing cells, and were \
    read as separators; write `.` for a missing cell";
const EMPTY_ROWS_AS_SPACING: &str = "the empty lines could be spacing or rows without cells, and \
    were read as spacing; write `.` for a row without cells";
const EMPTY_ROWS_AS_GAPS: &str = "an empty line could be spacing or a row without cells, and was \
    read as a row without cells; delete it if it is spacing";
const EMPTY_ROW: &str = "this empty line can be read in two ways: \
    write `.` on it if it is a row without cells, or delete it if it is spacing";

#[cfg(test)]
mod tests {
    use super::*;

    const HOOK: &str = "###\n#.#\n##.\n";

    #[track_caller]
    fn check(text: &str, shape: &str, warnings: &[&str]) {
        let drawing = Drawing::parse(text).unwrap();
        assert_eq!(drawing.shape.to_string(), shape);
        assert_eq!(drawing.warnings, warnings);
    }

    fn error(text: &str) -> String {
        Drawing::parse(text).unwrap_err().to_string()
    }

    #[test]
    fn every_spelling_gives_the_same_shape() {
        for text in [
            HOOK,
            "###\n# #\n##",
            "XxO\no-*\n█1_",
            "\u{feff}###\r\n#.#\r\n##.\r\n",
            "###\r#.#\r##.\r",
            "\n\n  ###  \n  #.#\t\n  ##.\n\n\n",
            "A hook, drawn on 1 May\n\n###\n#.#\n##.",
            "# my hook\n###\n#.#\n##.",
            "1,1,1\n1,0,1\n1,1,0",
            "sep=;\n;;;\n;x;x;x\n;x;;x\n;x;x;\n;;;\n",
            "x\tx\tx\nx\t\tx\nx\tx\t",
            "\"1\", \"1\", \"1\"\n\"1\", \"\", \"1\"\n\"1\", \"1\", \"\"",
            "# # #\n# . #\n# # .",
        ] {
            check(text, HOOK, &[]);
        }
    }

    #[test]
    fn spaces_with_two_readings_are_reported() {
        check("# # #\n#   #\n# #", HOOK, &[SPACES_AS_SEPARATORS]);
        check("1  1  1\n1  0  1\n1 1 0", HOOK, &[SPACES_AS_SEPARATORS]);
        check("###\n# #\n##.", HOOK, &[SPACES_AS_GAPS]);
        check("# #\n #", "#.#\n.#.\n", &[SPACES_AS_GAPS]);
    }

    #[test]
    fn empty_lines_with_two_readings_are_reported() {
        check("###\n\n#.#\n\n##.", HOOK, &[EMPTY_ROWS_AS_SPACING]);
        check("##\n##\n\n ##", "##.\n##.\n...\n.##\n", &[EMPTY_ROWS_AS_GAPS]);
        assert_eq!(error("Title\n###\n#.#\n\n##."), format!("line 4, column 1: {EMPTY_ROW}"));
    }

    #[test]
    fn a_stray_mark_is_never_skipped() {
        let expected = "expected one square, `#` for a cell or `.` for none, not";
        assert_eq!(error("##a#\n####"), format!("line 1, column 3: {expected} `a`"));
        assert_eq!(error("@@@\n###"), format!("line 1, column 1: {expected} `@`"));
        assert_eq!(error("1,1\n1,11"), format!("line 2, column 3: {expected} `11`"));
        assert_eq!(error("##\n#\u{1b}"), format!("line 2, column 2: {expected} `\\u{{1b}}`"));
        assert_eq!(error("##\n##\nend"), format!("line 3, column 1: {expected} `e`"));
    }

    #[test]
    fn a_text_without_marks_is_no_drawing() {
        for text in ["", " \n\n", "just words", ",,\n,,"] {
            assert!(error(text).contains("expected a drawing"), "{text:?}");
        }
    }

    #[test]
    fn a_ragged_drawing_is_measured_by_its_rectangle() {
        assert!(error(&("#".repeat(4000) + &"\n#".repeat(4000))).contains("limit"));
    }
}

//! Drawings of shapes, as people type them and spreadsheets save them.

use std::collections::BTreeSet;

use super::source::{ParseError, Piece, fields, is_separator, separator};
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

/// A drawing is first rewritten as a sketch: a line for each row, up to its last mark, in these.
const CELL: char = '#';
/// A mark that says there is no cell.
const GAP: char = '.';
/// A space or an empty field, which may also be mere layout.
const BLANK: char = ' ';

const CELL_MARKS: &str = "#XxOo*1█";
const GAP_MARKS: &str = ".0-_";

impl Drawing {
    /// Reads a [size](Shape::from_size), such as `4x30`, or else a [drawing](Self::parse).
    pub fn parse_or_size(text: &str) -> Result<Self, ParseError> {
        let line = text.trim();
        let has_times = line.contains(['x', 'X', '×', '*']) && !line.contains(['\n', '\r']);
        if line.starts_with(char::is_numeric) && has_times {
            return Ok(Self { shape: Shape::from_size(text)?, warnings: Vec::new() });
        }
        Self::parse(text)
    }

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
        if whole.text.bytes().filter(|byte| b"#1X".contains(byte)).count() > Shape::MAX_AREA {
            return Err(whole.part(0..0).error(TooLarge.to_string()));
        }
        let all_lines = whole.lines().map(Piece::trim_end);
        let lines = all_lines.clone().skip_while(|&line| is_heading(line));
        let Some(first) = lines.clone().next() else {
            let line = whole.lines().find(|line| !line.text.trim().is_empty()).unwrap_or(whole);
            return Err(line.error("expected a drawing, with `#` for a cell and `.` for none"));
        };
        let body = whole.from(first);
        let separator = separator(body.text);
        let mut sketch = String::new();
        for line in lines.clone() {
            match separator {
                Some(separator) => add_row(&mut sketch, line.split(separator))?,
                None => add_row(&mut sketch, line.chars())?,
            }
        }
        sketch.truncate(sketch.trim_end().len());

        let mut warnings = Vec::new();
        let width = |line: Piece| line.text.trim_end_matches(is_separator).chars().count();
        let titles = all_lines.take_while(|&line| is_heading(line));
        if titles.clone().any(is_mostly_squares) || titles.last().map(width) == Some(width(first)) {
            warnings.push(TITLE_LIKE_A_ROW);
        }
        let kinds = CELL_MARKS.chars().filter(|&mark| body.text.contains(mark));
        if BTreeSet::from_iter(kinds.map(|mark| mark.to_ascii_lowercase())).len() > 1 {
            warnings.push(SEVERAL_CELL_MARKS);
        }
        if separator.is_none() {
            warnings.extend(settle_spaces(&mut sketch));
        }
        if let Some((_, line)) = sketch.lines().zip(lines).find(|(row, _)| row.is_empty()) {
            warnings.push(settle_empty_rows(&mut sketch).ok_or_else(|| line.error(EMPTY_ROW))?);
        }
        let shape = shape(&sketch).map_err(|too_large| first.error(too_large.to_string()))?;
        Ok(Self { shape, warnings: warnings.into_iter().map(String::from).collect() })
    }
}

fn is_mark(char: char) -> bool {
    CELL_MARKS.contains(char) || GAP_MARKS.contains(char)
}

/// What a field stands for in a sketch. Spreadsheets and data frames also write `TRUE` and `1.0`.
fn square(field: &str) -> Option<char> {
    let is_cell = match field.parse::<char>() {
        Ok(char) => is_mark(char).then(|| CELL_MARKS.contains(char)),
        _ if field.is_empty() => return Some(BLANK),
        _ if field.starts_with("1.0") || field.starts_with("0.0") => field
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

/// Whether a title could as well be a row with a wrong value in it.
fn is_mostly_squares(title: Piece) -> bool {
    let squares = fields(title).filter(|field| square(field.text).is_some()).count();
    let is_separated = separator(title.text).is_some();
    squares > usize::from(!is_separated) && 2 * squares >= fields(title).count()
}

/// Whether a line above the drawing is empty, or has a word, a number or a size in it.
/// A row such as `##a#` has none of those, so its slip is reported.
fn is_heading(line: Piece) -> bool {
    let is_prose = |word: &str| {
        word.contains(|char: char| char.is_alphanumeric() && !is_mark(char))
            && !word.trim_start_matches('#').contains(['#', '*', '█'])
            && square(word).is_none()
    };
    let is_size =
        |word: &str| word.starts_with('1') && word.len() > 3 && Shape::from_size(word).is_ok();
    fields(line).next().is_none()
        || fields(line).any(|word| is_prose(word.text) || is_size(word.text))
}

fn add_row<'a>(
    sketch: &mut String,
    squares: impl Iterator<Item = Piece<'a>>,
) -> Result<(), ParseError> {
    for field in squares {
        let mark = if field.text == "\"" { field } else { field.unquoted() };
        let expected = "expected one square, `#` for a cell or `.` for none";
        let error = || mark.error(format!("{expected}, not {}", mark.quoted()));
        sketch.push(square(mark.text).ok_or_else(error)?);
    }
    sketch.truncate(sketch.trim_end_matches(BLANK).len());
    sketch.push('\n');
    Ok(())
}

/// The blank columns left of every mark.
fn margin(sketch: &str) -> usize {
    sketch.lines().filter_map(|row| row.find([CELL, GAP])).min().unwrap_or(0)
}

/// The rows without the margin.
fn rows(sketch: &str) -> impl Iterator<Item = &str> + Clone {
    let margin = margin(sketch);
    sketch.lines().map(move |row| row.get(margin..).unwrap_or_default())
}

fn shape(sketch: &str) -> Result<Shape, TooLarge> {
    let mut rows = rows(sketch);
    let (height, width) = (rows.clone().count(), rows.clone().map(str::len).max().unwrap_or(0));
    let mut row = "";
    Shape::from_fn(height, width, |cell| {
        if cell.col == 0 {
            row = rows.next().unwrap_or_default();
        }
        row.as_bytes().get(cell.col) == Some(&(CELL as u8))
    })
}

/// Decides whether spaces are missing cells or separators, and warns if they could be either.
///
/// They are separators only if no two marks are side by side, when the other reading has no loop.
fn settle_spaces(sketch: &mut String) -> Option<&'static str> {
    let has_inner_space = |row: &str| row.trim_start().contains(BLANK);
    let marks_touch = |row: &str| row.split(BLANK).any(|run| run.len() > 1);
    if !sketch.lines().any(has_inner_space) {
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
fn settle_empty_rows(sketch: &mut String) -> Option<&'static str> {
    if sketch.lines().zip(sketch.lines().skip(1)).all(|(a, b)| a.is_empty() || b.is_empty()) {
        *sketch =
            sketch.lines().filter(|row| !row.is_empty()).flat_map(|row| [row, "\n"]).collect();
        return Some(EMPTY_ROWS_AS_SPACING);
    }
    // Someone who leaves missing cells blank would leave a row of them blank too.
    let leaves_blanks = rows(sketch).any(|row| row.contains(BLANK));
    (leaves_blanks && !sketch.contains(GAP)).then_some(EMPTY_ROWS_AS_GAPS)
}

const TITLE_LIKE_A_ROW: &str = "a line above the drawing could be a title or a row with wrong \
    marks, and was skipped as a title";
const SEVERAL_CELL_MARKS: &str = "the drawing has different marks that all mean a cell; \
    write `.` for a missing cell, and do not underline a title";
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
            "XxX\nx-X\nXx_",
            "\t███\n\t█0█\n\t██",
            "1,\t1,\t1\n\t1,\t0,\t1\n1,\t1,\t0",
            "Box 1\nNo. 10\n10x10\n# Exported: 2020-04-11\n###\n#.#\n##.",
            "\u{feff}###\r\n#.#\r\n##.\r\n",
            "###\r#.#\r##.\r",
            "\n\n  ###  \n  #.#\t\n  ##.\n\n\n",
            "A hook, drawn on 1 May\n\n###\n#.#\n##.",
            "# my hook\n###\n#.#\n##.",
            "1,1,1\n1,0,1\n1,1,0",
            "TRUE,TRUE,TRUE\nTrue,False,True\ntrue,true,false",
            "1.0,1.0,1.000e+00\n1.0,0.0,1.0\n1.0,1.0,",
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
    fn doubtful_marks_and_titles_are_reported() {
        check("XXX\nXOX", "###\n###\n", &[SEVERAL_CELL_MARKS]);
        check("Shape\n**\n##", "##\n##\n", &[SEVERAL_CELL_MARKS]);
        check("l,l,1\n1,1,1", "###\n", &[TITLE_LIKE_A_ROW]);
        for row in ["NaN,1,1", "1;#DIV/0!;1", "n/a\t1", "1 1 maybe"] {
            check(&format!("{row}\n1,1,1"), "###\n", &[TITLE_LIKE_A_ROW]);
        }
        check("1 1 1\n1 11", "#.#.#\n#.##.\n", &[SPACES_AS_GAPS]);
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

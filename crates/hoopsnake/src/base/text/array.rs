//! Grids as JSON, Python and NumPy print them: `[[1, 0], [1, 1]]`, `array([[1., 0.]])`, `["#.", "##"]`.

use super::{ParseError, Piece};

const QUOTES: [char; 2] = ['"', '\''];

/// One array or several in a row, from the first bracket to the last.
#[derive(Clone, Copy)]
pub(crate) struct Array<'a> {
    pub piece: Piece<'a>,
}

impl<'a> Array<'a> {
    /// The array that `whole` ends with. What lies above it is left to the caller.
    pub(crate) fn find(whole: Piece<'a>) -> Option<Self> {
        // NumPy ends with something like `], dtype=int8)` or `], shape=(9, 9))`.
        let text = whole.text.trim_end_matches(|c: char| c.is_whitespace() || c == ';' || c == ',');
        let end = text.ends_with([']', ')']).then(|| text.rfind(']')).flatten()? + 1;
        let is_name = |c: char| c.is_alphanumeric() || " \t_.=(".contains(c);
        let opening = |line: Piece<'a>| {
            let rest = line.text.trim_start_matches(is_name);
            let before = line.text[..line.text.len() - rest.len()].trim_end();
            let is_code = before.is_empty() || before.ends_with(['=', '(']);
            (is_code && rest.starts_with('[')).then(|| line.within(rest))
        };
        let whole = whole.part(0..end);
        let first = whole.filled_lines().find_map(opening)?;
        let piece = whole.from(first);
        let suffix = text[end..].trim_start_matches([',', ' ', '\r', '\n']);
        let is_call = suffix.starts_with(')') || suffix.contains('=');
        (suffix.is_empty() || is_call).then_some(Self { piece })
    }

    /// Makes sure that it is at most `most_grids` lists of rows, or else rows alone.
    pub(crate) fn check(self, most_grids: usize) -> Result<Self, ParseError> {
        if let Some(at) = self.piece.text.find("...").filter(|_| !self.has_text_rows()) {
            return Err(self.piece.part(at..at + 3).error(
                "a part of the array was left out when it was printed; print `array.tolist()`",
            ));
        }
        let (mut depth, mut grids, mut is_in_row) = (0, 0, false);
        for char in self.piece.chars() {
            let problem = match char.text {
                "[" if depth == 2 => "expected rows of squares, but the lists are nested deeper",
                "[" if depth == 1 && is_in_row && grids == most_grids => {
                    "expected the end of the text after the array"
                }
                "[" => {
                    grids += usize::from(depth == 1 && is_in_row);
                    (depth, is_in_row) = (depth + 1, true);
                    continue;
                }
                "]" if depth > 0 => {
                    (depth, is_in_row) = (depth - 1, false);
                    continue;
                }
                text if is_in_row || text == "," || text.trim().is_empty() => continue,
                _ => "expected a row in brackets",
            };
            return Err(char.error(problem));
        }
        // A value before a list's first row would be lost.
        let mut lists = self.piece.split(|c| c == '[').filter(|list| !list.text.contains(']'));
        match lists.find(|list| !list.text.trim().is_empty()) {
            Some(stray) => Err(stray.error("expected a row in brackets")),
            None if depth > 0 => Err(self.piece.end().error("expected `]`, but the text ends")),
            None => Ok(self),
        }
    }

    /// Whether it is one list of strings, each of which is a row as it would be typed.
    pub(crate) fn has_text_rows(self) -> bool {
        let mut lists = self.innermost_lists();
        let (Some(list), None) = (lists.next(), lists.next()) else { return false };
        list.text.trim_start().starts_with(QUOTES)
            && values(list).any(|value| value.text.chars().nth(1).is_some())
    }

    /// Its rows. Unless they are [text](Self::has_text_rows), [`values`] takes each apart.
    pub(crate) fn rows(self) -> impl Iterator<Item = Piece<'a>> + Clone {
        let has_text_rows = self.has_text_rows();
        let lists = self.innermost_lists();
        let strings = lists.clone().take_while(move |_| has_text_rows).flat_map(values);
        strings.chain(lists.take_while(move |_| !has_text_rows))
    }

    fn innermost_lists(self) -> impl Iterator<Item = Piece<'a>> + Clone {
        self.piece.split(|c| c == '[').filter_map(|list| Some(list.part(0..list.text.find(']')?)))
    }
}

/// The values of a list, without their quotes. NumPy puts no commas between them.
pub(crate) fn values(list: Piece<'_>) -> impl Iterator<Item = Piece<'_>> + Clone {
    let mut rest = list.text;
    std::iter::from_fn(move || {
        rest = rest.trim_start();
        let first = rest.chars().next()?;
        let quoted = rest.strip_prefix(QUOTES).and_then(|inner| inner.split_once(first));
        let (value, after) = quoted.unwrap_or_else(|| {
            rest.split_at(rest.find(|c: char| c == ',' || c.is_whitespace()).unwrap_or(rest.len()))
        });
        let after = after.trim_start();
        rest = after.strip_prefix(',').unwrap_or(after);
        list.advance(value.len()).then(|| list.within(value))
    })
}

/// A value as it would be typed in a grid: empty if it is missing, and `2` for `2.0`.
pub(crate) fn as_typed(value: Piece) -> Piece {
    let text = value.text.trim();
    if ["null", "none", "nan"].iter().any(|word| word.eq_ignore_ascii_case(text)) {
        return value.part(0..0);
    }
    let is_whole = |(digits, zeros): &(&str, &str)| {
        let zeros = zeros.trim_start_matches('0');
        digits.parse::<i32>().is_ok() && (zeros.is_empty() || zeros.eq_ignore_ascii_case("e+00"))
    };
    value.within(text.split_once('.').filter(is_whole).map_or(text, |(digits, _)| digits))
}

//! Pieces of an input text that remember where they came from.

pub(crate) mod array;
pub(crate) mod pace;

use std::ops::Range;

use self::pace::Pace;

/// A text could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {message}")]
#[non_exhaustive]
pub struct ParseError {
    /// What is wrong, and what was expected.
    pub message: String,
    /// The line, counted from 1.
    pub line: usize,
    /// The character within the line, counted from 1.
    pub column: usize,
    /// The bytes of the text that are at fault. Empty where something is missing.
    pub span: Range<usize>,
}

impl ParseError {
    /// An error in a line alone, as one in a text where that is the line `number`, at byte `start`.
    pub(crate) fn relocated(self, start: usize, number: usize) -> Self {
        Self { line: number, span: start + self.span.start..start + self.span.end, ..self }
    }
}

/// A text, a line, or a part of one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece<'a> {
    pub text: &'a str,
    /// The byte of `source` at which `text` starts.
    start: usize,
    source: &'a str,
    /// What keeps the reading within a budget, if it has one.
    pace: Option<&'a Pace<'a>>,
}

impl<'a> Piece<'a> {
    /// All of `source` but a byte order mark.
    pub(crate) fn whole(source: &'a str) -> Self {
        let text = source.trim_start_matches('\u{feff}');
        Self { text, start: source.len() - text.len(), source, pace: None }
    }

    pub(crate) fn with_pace(self, pace: &'a Pace<'a>) -> Self {
        Self { pace: Some(pace), ..self }
    }

    /// Counts `len` bytes as read, and says whether the reading may go on.
    pub(crate) fn advance(self, len: usize) -> bool {
        self.pace.is_none_or(|pace| pace.advance(len))
    }

    /// Asks the budget for this much memory beside the text's, before it is taken. The error only
    /// ends the reading: the caller is told what has stopped it.
    pub(crate) fn reserve(self, bytes: usize) -> Result<(), ParseError> {
        let may_go_on = self.pace.is_none_or(|pace| pace.reserve(bytes));
        may_go_on.then_some(()).ok_or_else(|| Self::whole("").error("the reading was stopped"))
    }

    /// Counts `len` bytes that were gone through in one go, and ends the reading if it is to stop.
    pub(crate) fn pause(self, len: usize) -> Result<(), ParseError> {
        self.advance(len);
        self.reserve(0)
    }

    /// Gives `read` the `text` that this piece encodes. An error in that points at all of the piece.
    pub(crate) fn decoded<T>(
        self,
        text: &str,
        read: impl FnOnce(Piece) -> Result<T, ParseError>,
    ) -> Result<T, ParseError> {
        read(Piece { pace: self.pace, ..Piece::whole(text) })
            .map_err(|error| self.error(error.message))
    }

    /// Its bytes in the source.
    pub(crate) fn span(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    /// Its lines, whichever of LF, CR LF and CR ends them.
    pub(crate) fn lines(self) -> impl Iterator<Item = Self> + Clone {
        self.split(|c| c == '\n').flat_map(|line| {
            line.part(0..line.text.strip_suffix('\r').unwrap_or(line.text).len())
                .split(|c| c == '\r')
        })
    }

    /// Its lines that have more than white space. It passes over the others at little cost.
    pub(crate) fn filled_lines(self) -> impl Iterator<Item = Self> + Clone {
        self.lines_with(|byte| !byte.is_ascii_whitespace())
    }

    /// The same, and those with tabs, which may be a spreadsheet's rows of blanks.
    pub(crate) fn possible_rows(self) -> impl Iterator<Item = Self> + Clone {
        self.lines_with(|byte| byte == b'\t' || !byte.is_ascii_whitespace())
    }

    fn lines_with(
        self,
        is_mark: impl Fn(u8) -> bool + Clone,
    ) -> impl Iterator<Item = Self> + Clone {
        let mut rest = self.text;
        std::iter::from_fn(move || {
            let mark = rest.bytes().position(&is_mark).unwrap_or(rest.len());
            let start = rest[..mark].rfind(['\n', '\r']).map_or(0, |end| end + 1);
            let end = rest.as_bytes()[mark..].iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let end = end.map_or(rest.len(), |len| mark + len);
            let line = &rest[start..end];
            rest = &rest[end..];
            (self.advance(end) && mark < end).then(|| self.within(line))
        })
    }

    /// There is always a first part, even when the reading has been stopped.
    pub(crate) fn split(self, at: fn(char) -> bool) -> impl Iterator<Item = Self> + Clone {
        let parts = self.text.split(at).map(move |part| self.within(part));
        parts.take_while(move |part| self.advance(part.text.len()) || part.start == self.start)
    }

    /// Its start as far as `test` holds, and the rest.
    pub(crate) fn split_while(self, test: fn(char) -> bool) -> (Self, Self) {
        let (start, rest) =
            self.text.split_at(self.text.find(|c| !test(c)).unwrap_or(self.text.len()));
        (self.within(start), self.within(rest))
    }

    pub(crate) fn strip_prefix(self, prefix: &str) -> Option<Self> {
        self.text.strip_prefix(prefix).map(|rest| self.within(rest))
    }

    pub(crate) fn chars(self) -> impl Iterator<Item = Self> + Clone {
        let chars = self.text.char_indices().take_while(move |_| self.advance(1));
        chars.map(move |(at, c)| self.part(at..at + c.len_utf8()))
    }

    /// Without the spaces and quotes that may surround a spreadsheet's field.
    pub(crate) fn unquoted(self) -> Self {
        self.within(self.text.trim_matches(|c: char| c.is_whitespace() || c == '"'))
    }

    pub(crate) fn trim(self) -> Self {
        self.within(self.text.trim())
    }

    pub(crate) fn trim_end(self) -> Self {
        self.within(self.text.trim_end())
    }

    /// What is left of it from the start of `part` on.
    pub(crate) fn from(self, part: Self) -> Self {
        self.part(part.start - self.start..self.text.len())
    }

    /// What is left of it after `part`.
    pub(crate) fn after(self, part: Self) -> Self {
        self.from(part.end())
    }

    /// What it has before `part`.
    pub(crate) fn before(self, part: Self) -> Self {
        self.part(0..part.start - self.start)
    }

    /// What is left of it from this byte of the source on.
    pub(crate) fn rest_from(self, byte: usize) -> Self {
        self.part(byte.saturating_sub(self.start)..self.text.len())
    }

    /// The place just past it.
    pub(crate) fn end(self) -> Self {
        self.part(self.text.len()..self.text.len())
    }

    /// Its text for a message: in backticks, cut short, and with nothing that a terminal obeys.
    pub(crate) fn quoted(self) -> String {
        const SHOWN: usize = 20;
        let shown: String = self.text.chars().take(SHOWN).collect();
        let more = if shown.len() < self.text.len() { "..." } else { "" };
        format!("`{}{more}`", shown.escape_debug())
    }

    pub(crate) fn error(self, message: impl Into<String>) -> ParseError {
        let before = self.source[..self.start].trim_start_matches('\u{feff}');
        let in_line = before.rsplit(['\n', '\r']).next().unwrap_or_default();
        ParseError {
            message: message.into(),
            line: line_ends(before) + 1,
            column: in_line.chars().count() + 1,
            span: self.span(),
        }
    }

    pub(crate) fn part(self, range: Range<usize>) -> Self {
        Self { start: self.start + range.start, text: &self.text[range], ..self }
    }

    /// The piece for `part`, which is a slice of its text.
    pub(crate) fn within(self, part: &'a str) -> Self {
        let offset = part.as_ptr().addr() - self.text.as_ptr().addr();
        self.part(offset..offset + part.len())
    }
}

/// How many lines end in `text`, with LF, CR LF or CR.
pub(crate) fn line_ends(text: &str) -> usize {
    let bytes = text.as_bytes();
    let feeds = bytes.iter().filter(|&&byte| byte == b'\n').count();
    let is_lone = |&(at, _): &(usize, &str)| bytes.get(at + 1) != Some(&b'\n');
    feeds + text.match_indices('\r').filter(is_lone).count()
}

/// What spreadsheets put between fields.
pub(crate) fn is_separator(c: char) -> bool {
    matches!(c, ',' | ';' | '\t')
}

/// What separates the fields of `text`, if it has any. Beside a comma or a semicolon, a tab is
/// only padding, and so is one before the first field of each line.
pub(crate) fn separator(text: &str) -> Option<fn(char) -> bool> {
    if text.contains(',') || text.contains(';') {
        return Some(|c| c == ',' || c == ';');
    }
    let is_inner = |line: &str| line.trim().contains('\t');
    (text.contains('\t') && text.split(['\n', '\r']).any(is_inner)).then_some(|c| c == '\t')
}

/// The words of a line, however they are separated.
pub(crate) fn fields(line: Piece<'_>) -> impl Iterator<Item = Piece<'_>> + Clone {
    line.split(|c| c.is_whitespace() || is_separator(c) || c == '"')
        .filter(|field| !field.text.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn places_are_the_same_with_every_line_end() {
        for text in ["ab\n\né?\n!", "ab\r\n\r\né?\r\n!", "\u{feff}ab\r\ré?\r!"] {
            let places: Vec<_> = Piece::whole(text)
                .lines()
                .flat_map(Piece::chars)
                .map(|piece| piece.error(""))
                .map(|error| (&text[error.span], error.line, error.column))
                .collect();
            assert_eq!(places, [("a", 1, 1), ("b", 1, 2), ("é", 3, 1), ("?", 3, 2), ("!", 4, 1)]);
        }
    }
}

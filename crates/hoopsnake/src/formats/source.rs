//! Pieces of an input text that remember where they came from.

use std::ops::Range;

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

/// A line, or a part of one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece<'a> {
    pub text: &'a str,
    /// The byte of `source` at which `text` starts.
    start: usize,
    source: &'a str,
}

impl<'a> Piece<'a> {
    /// All of `source` but a byte order mark.
    pub(super) fn whole(source: &'a str) -> Self {
        let text = source.trim_start_matches('\u{feff}');
        Self { text, start: source.len() - text.len(), source }
    }

    pub(super) fn source(self) -> &'a str {
        self.source
    }

    /// Its lines, whichever of LF, CR LF and CR ends them.
    pub(super) fn lines(self) -> impl Iterator<Item = Self> + Clone {
        self.split(|c| c == '\n').flat_map(|line| {
            line.part(0..line.text.strip_suffix('\r').unwrap_or(line.text).len())
                .split(|c| c == '\r')
        })
    }

    pub(super) fn split(self, at: fn(char) -> bool) -> impl Iterator<Item = Self> + Clone {
        self.text.split(at).map(move |part| self.within(part))
    }

    pub(super) fn chars(self) -> impl Iterator<Item = Self> + Clone {
        self.text.char_indices().map(move |(at, c)| self.part(at..at + c.len_utf8()))
    }

    /// Without the spaces and quotes that may surround a spreadsheet's field.
    pub(super) fn unquoted(self) -> Self {
        self.within(self.text.trim_matches(|c: char| c.is_whitespace() || c == '"'))
    }

    pub(super) fn trim_end(self) -> Self {
        self.within(self.text.trim_end())
    }

    /// What is left of it from the start of `part` on.
    pub(super) fn from(self, part: Self) -> Self {
        self.part(part.start - self.start..self.text.len())
    }

    /// The place just past it.
    pub(super) fn end(self) -> Self {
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
        let before = Self::whole(&self.source[..self.start]).lines();
        // A final CR ends a line too, though `lines` takes it for half of a CR LF.
        let after_return = self.source[..self.start].ends_with('\r');
        let column = before
            .clone()
            .last()
            .filter(|_| !after_return)
            .map_or(0, |line| line.text.chars().count());
        ParseError {
            message: message.into(),
            line: before.count() + usize::from(after_return),
            column: column + 1,
            span: self.start..self.start + self.text.len(),
        }
    }

    /// An error in its text alone, as one in the source, of which it is the line `number`.
    pub(super) fn relocated(self, error: ParseError, number: usize) -> ParseError {
        let span = self.start + error.span.start..self.start + error.span.end;
        ParseError { line: number, span, ..error }
    }

    pub(super) fn part(self, range: Range<usize>) -> Self {
        Self { start: self.start + range.start, text: &self.text[range], ..self }
    }

    /// The piece for `part`, which is a slice of its text.
    fn within(self, part: &'a str) -> Self {
        let offset = part.as_ptr().addr() - self.text.as_ptr().addr();
        self.part(offset..offset + part.len())
    }
}

/// What spreadsheets put between fields.
pub(super) fn is_separator(c: char) -> bool {
    matches!(c, ',' | ';' | '\t')
}

/// What separates the fields of `text`, if it has any. Beside a comma or a semicolon, a tab is
/// only padding, and so is one before the first field of each line.
pub(super) fn separator(text: &str) -> Option<fn(char) -> bool> {
    if text.contains([',', ';']) {
        return Some(|c| c == ',' || c == ';');
    }
    text.split(['\n', '\r']).any(|line| line.trim().contains('\t')).then_some(|c| c == '\t')
}

/// The words of a line, however they are separated.
pub(super) fn fields(line: Piece<'_>) -> impl Iterator<Item = Piece<'_>> + Clone {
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

//! Takes a text apart into what is read one by one: the lines of a batch, or else all of it.

use std::mem::take;
use std::ops::Range;

use super::reader::{Content, ReadError, Reader};
use super::survey::{Survey, is_comment};
use crate::base::budget::{Budget, Stopped};
use crate::base::text::pace::{self, paced};
use crate::base::text::{Piece, line_ends};
use crate::puzzle::Puzzle;

/// A place among the lines of a batch.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cursor {
    at: usize,
    lines_passed: usize,
}

impl Cursor {
    /// The bytes and the number of the next line of `text` that is no comment.
    pub(super) fn next_line(&mut self, text: &str) -> Option<(Range<usize>, usize)> {
        loop {
            let rest = Piece::whole(text).rest_from(self.at);
            let Some(line) = rest.filled_lines().next() else {
                self.pass(text, text.len());
                return None;
            };
            self.pass(text, line.span().end);
            if !is_comment(line) {
                return Some((line.span(), self.lines_passed + 1));
            }
        }
    }

    fn pass(&mut self, text: &str, to: usize) {
        self.lines_passed += line_ends(&text[self.at..to]);
        self.at = to;
    }
}

/// Takes a text apart as it arrives, so that a batch of any length can stream.
///
/// A text is a batch as soon as what has arrived of it is one. Any other text is held until it ends.
///
/// ```
/// use hoopsnake::{Budget, Reader};
///
/// let (budget, mut splitter) = (Budget::default(), Reader::default().splitter());
/// splitter.push("# Monday\nmashu/3/3/i02\nmashu/3", &budget)?;
/// assert_eq!(splitter.pop().and_then(|part| part.line()), Some(2));
/// assert!(splitter.pop().is_none());
/// splitter.push("/3/000", &budget)?;
/// splitter.end(&budget)?;
/// assert_eq!(splitter.pop().unwrap().text(), "mashu/3/3/000");
/// # Ok::<(), hoopsnake::Stopped>(())
/// ```
#[derive(Clone, Debug)]
pub struct Splitter {
    reader: Reader,
    text: String,
    /// How much of `text` is whole lines.
    complete: usize,
    state: State,
}

#[derive(Clone, Debug)]
enum State {
    Undecided(Survey),
    Batch(Cursor),
    /// The text has ended, and is one part.
    Single,
    Finished,
}

/// One line of a batch, or all of any other text.
#[derive(Clone, Debug)]
pub struct Part {
    reader: Reader,
    text: String,
    line: Option<usize>,
}

impl Reader {
    /// A splitter whose parts are read by this reader.
    pub fn splitter(self) -> Splitter {
        let state = State::Undecided(Survey::default());
        Splitter { reader: self, text: String::new(), complete: 0, state }
    }
}

impl Splitter {
    /// Adds the next stretch of the text, which may end anywhere. The text that is held counts
    /// against the budget's memory.
    pub fn push(&mut self, more: &str, budget: &Budget) -> Result<(), Stopped> {
        if let State::Batch(cursor) = &mut self.state {
            self.complete -= cursor.at;
            self.text.drain(..take(&mut cursor.at));
        }
        pace::allow(budget, self.text.len() + more.len())?;
        self.text.try_reserve(more.len()).map_err(|_| Stopped::OutOfMemory)?;
        let start = self.text.len();
        self.text.push_str(more);
        self.complete_up_to(more.rfind('\n').map_or(self.complete, |at| start + at + 1), budget)
    }

    /// Says that the text has ended.
    pub fn end(&mut self, budget: &Budget) -> Result<(), Stopped> {
        self.complete_up_to(self.text.len(), budget)?;
        if let State::Undecided(survey) = &self.state {
            let is_batch = survey.is_batch(self.reader.may_be_shape());
            self.state = if is_batch { State::Batch(Cursor::default()) } else { State::Single };
        }
        Ok(())
    }

    /// The next part, if one is ready.
    pub fn pop(&mut self) -> Option<Part> {
        let (text, line) = match &mut self.state {
            State::Undecided(_) | State::Finished => return None,
            State::Batch(cursor) => {
                let (span, number) = cursor.next_line(&self.text[..self.complete])?;
                (self.text[span].to_owned(), Some(number))
            }
            State::Single => {
                (self.state, self.complete) = (State::Finished, 0);
                (take(&mut self.text), None)
            }
        };
        Some(Part { reader: self.reader, text, line })
    }

    /// How many bytes of the text it holds.
    pub fn held(&self) -> usize {
        self.text.len()
    }

    fn complete_up_to(&mut self, end: usize, budget: &Budget) -> Result<(), Stopped> {
        if let State::Undecided(survey) = &mut self.state {
            paced(&self.text[..end], budget, |whole| survey.add(whole.rest_from(self.complete)))?;
            if survey.is_batch_so_far(self.reader.may_be_shape()) {
                self.state = State::Batch(Cursor::default());
            }
        }
        self.complete = end;
        Ok(())
    }
}

impl Part {
    /// Its text, to which the span of an error refers.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Its line, counted from 1, if it is one of a batch.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// Like [`Reader::read`].
    pub fn read(&self, budget: &Budget) -> Result<Content, ReadError> {
        match self.line {
            None => self.reader.read(&self.text, budget),
            Some(number) => self.reader.read_line(&self.text, 0..self.text.len(), number, budget),
        }
    }

    /// Like [`Reader::read_puzzle`].
    pub fn read_puzzle(&self, budget: &Budget) -> Result<Puzzle, ReadError> {
        let reader = self.reader.puzzles_only(true);
        match self.line {
            None => reader.read_puzzle(&self.text, budget),
            Some(number) => reader
                .read_line(&self.text, 0..self.text.len(), number, budget)
                .and_then(|content| Ok(content.into_puzzle(Piece::whole(&self.text))?)),
        }
    }
}

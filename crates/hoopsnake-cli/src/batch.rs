//! Finds the puzzles in an argument: a link, a file with one puzzle, or a batch of links.

use std::collections::VecDeque;
use std::mem::replace;
use std::path::Path;

use hoopsnake::LineKind;

use crate::failure::Failure;
use crate::input::{Input, Source};

pub(crate) type Inputs = Box<dyn Iterator<Item = Result<Input, Failure>> + Send>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Expected {
    Puzzles,
    /// A link to anything else may then be in a drawing's title.
    PuzzlesOrShape,
}

/// Reads only as far as it is asked to, so that a batch of any length streams.
pub(crate) fn inputs(argument: &Path, expected: Expected) -> Inputs {
    if let Some(link) = as_link(argument) {
        return just(Ok(Input {
            name: "link".into(),
            text: link.into(),
            line: None,
            is_link: true,
        }));
    }
    Source::open(argument)
        .and_then(|source| batch_or_single(source, expected))
        .unwrap_or_else(|failure| just(Err(failure)))
}

fn just(input: Result<Input, Failure>) -> Inputs {
    Box::new([input].into_iter())
}

/// The text of `argument`, if it names no file and seems meant as a link.
pub(crate) fn as_link(argument: &Path) -> Option<&str> {
    let text = argument.to_str().filter(|_| !argument.exists())?;
    match LineKind::of(text) {
        LineKind::Link => Some(text),
        LineKind::ForeignLink if text.contains("://") || !text.ends_with(".txt") => Some(text),
        _ => None,
    }
}

/// A file is a batch from its first link on, unless a grid has begun before that.
fn batch_or_single(mut source: Source, expected: Expected) -> Result<Inputs, Failure> {
    let mut text = String::new();
    let (mut has_grid, mut has_link, mut has_foreign_link) = (false, false, false);
    let mut start = 0;
    while (has_grid || !has_link) && source.read_line(&mut text)? {
        for kind in text[replace(&mut start, text.len())..].split('\r').map(LineKind::of) {
            has_grid |= kind == LineKind::Grid;
            has_link |= kind == LineKind::Link;
            has_foreign_link |= kind == LineKind::ForeignLink;
        }
    }
    if has_grid || !has_link && (!has_foreign_link || expected == Expected::PuzzlesOrShape) {
        return Ok(just(Ok(Input { name: source.name, text, line: None, is_link: false })));
    }
    let mut batch = Batch { source: Some(source), lines_read: 0, pending: VecDeque::new() };
    batch.take_lines(&text);
    Ok(Box::new(batch))
}

struct Batch {
    /// None once it has ended or failed.
    source: Option<Source>,
    lines_read: usize,
    pending: VecDeque<Input>,
}

impl Batch {
    fn take_lines(&mut self, text: &str) {
        let name = self.source.as_ref().map_or("", |source| &source.name);
        for line in text.lines().flat_map(|line| line.split('\r')) {
            self.lines_read += 1;
            if LineKind::of(line) != LineKind::Comment {
                self.pending.push_back(Input {
                    name: name.into(),
                    text: line.into(),
                    line: Some(self.lines_read),
                    is_link: true,
                });
            }
        }
    }
}

impl Iterator for Batch {
    type Item = Result<Input, Failure>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.pending.is_empty() {
            let mut text = String::new();
            match self.source.as_mut()?.read_line(&mut text) {
                Ok(true) => self.take_lines(&text),
                end => {
                    self.source = None;
                    return end.err().map(Err);
                }
            }
        }
        self.pending.pop_front().map(Ok)
    }
}

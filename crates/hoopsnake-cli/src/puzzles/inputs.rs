//! Finds the puzzles in an argument: a link, a file with one puzzle, or a batch of links.

use std::collections::VecDeque;
use std::path::Path;

use hoopsnake::Puzzle;

use crate::failure::Failure;
use crate::input::{Input, Source};

/// Reads only as far as it is asked to, so that a batch of any length streams.
pub(super) fn inputs(argument: &Path) -> Box<dyn Iterator<Item = Result<Input, Failure>> + Send> {
    if let Some(link) = argument.to_str().filter(|text| Puzzle::is_link(text) && !argument.exists())
    {
        return Box::new(
            [Ok(Input { name: "link".into(), text: link.into(), line: None })].into_iter(),
        );
    }
    match Source::open(argument).and_then(batch_or_single) {
        Ok(inputs) => inputs,
        Err(failure) => Box::new([Err(failure)].into_iter()),
    }
}

/// A file is a batch from its first link on, unless it began as pzprv3.
fn batch_or_single(
    mut source: Source,
) -> Result<Box<dyn Iterator<Item = Result<Input, Failure>> + Send>, Failure> {
    let mut text = String::new();
    let mut is_pzprv3 = false;
    let mut start = 0;
    while source.read_line(&mut text)? {
        let line = &text[std::mem::replace(&mut start, text.len())..];
        is_pzprv3 |= Puzzle::begins_pzprv3(line);
        if !is_pzprv3 && line.split('\r').any(|line| !is_comment(line) && Puzzle::is_link(line)) {
            let mut batch = Batch { source: Some(source), lines_read: 0, pending: VecDeque::new() };
            batch.take_lines(&text);
            return Ok(Box::new(batch));
        }
    }
    Ok(Box::new([Ok(Input { name: source.name, text, line: None })].into_iter()))
}

fn is_comment(line: &str) -> bool {
    let content =
        line.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"'));
    content.is_empty() || content.starts_with('#')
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
            if !is_comment(line) {
                self.pending.push_back(Input {
                    name: name.into(),
                    text: line.into(),
                    line: Some(self.lines_read),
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

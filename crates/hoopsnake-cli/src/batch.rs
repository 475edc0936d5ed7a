//! Finds the inputs in an argument: a link, a file with one shape or puzzle, or a batch of links.

use std::path::Path;
use std::time::Duration;

use hoopsnake::{Budget, Content, LineKind, Part, Puzzle, ReadError, Reader, Splitter};
use hoopsnake_machine::{Allowance, Source};

use crate::failure::Failure;
use crate::input::{open, within};
use crate::limits::Run;

pub(crate) type Items = Box<dyn Iterator<Item = Result<Item, Failure>> + Send>;

/// The text of one shape or puzzle, which is still to be read.
pub(crate) struct Item {
    name: String,
    text: Text,
    /// The time that it has taken to arrive.
    pub spent: Duration,
}

enum Text {
    Argument(Reader, String),
    InFile(Part),
}

/// Reads only as far as it is asked to, so that a batch of any length streams.
pub(crate) fn items(argument: &Path, reader: Reader, allowance: &Allowance) -> Items {
    if let Some(link) = as_link(argument) {
        let text = Text::Argument(reader, link.into());
        return just(Ok(Item { name: "link".into(), text, spent: Duration::ZERO }));
    }
    match open(argument) {
        Ok(source) => Box::new(Stream {
            source,
            splitter: reader.splitter(),
            allowance: *allowance,
            has_ended: false,
        }),
        Err(failure) => just(Err(failure)),
    }
}

fn just(item: Result<Item, Failure>) -> Items {
    Box::new([item].into_iter())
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

impl Item {
    /// Its line, where it is one of many in its file.
    pub(crate) fn line(&self) -> Option<usize> {
        match &self.text {
            Text::Argument(..) => None,
            Text::InFile(part) => part.line(),
        }
    }

    /// Its name, with its line if it has one.
    pub(crate) fn place(&self) -> String {
        self.line().map_or_else(|| self.name.clone(), |line| format!("{}: line {line}", self.name))
    }

    /// It gives up its text, so that the work which follows has that memory too.
    pub(crate) fn read(self, allowance: &Allowance) -> Result<Content, Failure> {
        self.read_by(allowance, Reader::read, Part::read)
    }

    pub(crate) fn read_puzzle(self, allowance: &Allowance) -> Result<Puzzle, Failure> {
        self.read_by(allowance, Reader::read_puzzle, Part::read_puzzle)
    }

    fn read_by<T>(
        self,
        allowance: &Allowance,
        read_argument: fn(Reader, &str, &Budget) -> Result<T, ReadError>,
        read_part: fn(&Part, &Budget) -> Result<T, ReadError>,
    ) -> Result<T, Failure> {
        let (name, place) = (&self.name, self.place());
        match &self.text {
            Text::Argument(reader, text) => {
                within(allowance, name, &place, text, |budget| read_argument(*reader, text, budget))
            }
            Text::InFile(part) => {
                within(allowance, name, &place, part.text(), |budget| read_part(part, budget))
            }
        }
    }
}

struct Stream {
    source: Source,
    splitter: Splitter,
    allowance: Allowance,
    has_ended: bool,
}

impl Stream {
    /// Reads on until a part is ready, or the file ends. Time spent waiting for a pipe is not `spent`.
    fn next_part(&mut self, spent: &mut Duration) -> Result<Option<Part>, Failure> {
        loop {
            if let part @ Some(_) = self.splitter.pop() {
                return Ok(part);
            } else if self.has_ended {
                return Ok(None);
            }
            let name = self.source.name.clone();
            let more = self.source.read_more(self.splitter.held())?;
            self.has_ended = more.is_none();
            let allowance = self.allowance.after(*spent);
            allowance.run(&name, |budget| match more {
                Some(more) => self.splitter.push(more, budget),
                None => self.splitter.end(budget),
            })?;
            *spent = allowance.spent();
        }
    }
}

impl Iterator for Stream {
    type Item = Result<Item, Failure>;

    fn next(&mut self) -> Option<Self::Item> {
        let (name, mut spent) = (self.source.name.clone(), Duration::ZERO);
        let part = self.next_part(&mut spent);
        self.has_ended |= part.is_err();
        Some(part.transpose()?.map(|part| Item { name, text: Text::InFile(part), spent }))
    }
}

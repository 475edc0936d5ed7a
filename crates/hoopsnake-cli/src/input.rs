//! Reads a file, or standard input, as text.

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use hoopsnake::ParseError;

use crate::failure::{Failure, Status, remark};

/// The most text that one shape or puzzle may take: the largest shape, with separators.
const MAX_BYTES: usize = 64 << 20;

/// The text of one shape, lake or puzzle.
pub(crate) struct Input {
    pub name: String,
    pub text: String,
    /// Its line, where it is one of many in its file.
    pub line: Option<usize>,
    /// It is an argument or a line of a batch, and so can only be a link.
    pub is_link: bool,
}

impl Input {
    pub(crate) fn read(path: &Path) -> Result<Self, Failure> {
        let mut source = Source::open(path)?;
        let mut text = String::new();
        while source.read_line(&mut text)? {}
        Ok(Self { name: source.name, text, line: None, is_link: false })
    }

    pub(crate) fn parse<T>(
        &self,
        parse: impl FnOnce(&str) -> Result<T, ParseError>,
    ) -> Result<T, Failure> {
        parse(&self.text).map_err(|mut error| {
            error.line = self.line.unwrap_or(error.line);
            Failure::unreadable(&self.name, &self.text, &error)
        })
    }

    /// Its name, with its line if it has one.
    pub(crate) fn place(&self) -> String {
        self.line.map_or_else(|| self.name.clone(), |line| format!("{}: line {line}", self.name))
    }
}

/// A file's text, or why it cannot be read.
pub fn read_text(path: &Path) -> Result<String, String> {
    Input::read(path).map(|input| input.text).map_err(|failure| failure.message)
}

/// An open file.
pub(crate) struct Source {
    pub name: String,
    reader: Box<dyn BufRead + Send>,
}

impl Source {
    pub(crate) fn open(path: &Path) -> Result<Self, Failure> {
        let (name, bytes): (String, Box<dyn Read + Send>) = if is_dash(path) {
            if io::stdin().is_terminal() {
                remark("Reading standard input. End it with Ctrl-D (on Windows, Ctrl-Z).");
            }
            ("standard input".into(), Box::new(io::stdin()))
        } else {
            let file = File::open(path)
                .map_err(|error| Failure::new(Status::BadInput, path.display(), error))?;
            (path.display().to_string(), Box::new(file))
        };
        let text = DecodeReaderBytesBuilder::new()
            .encoding(Some(encoding_rs::UTF_8))
            .bom_override(true)
            .build(bytes);
        Ok(Self { name, reader: Box::new(BufReader::new(text)) })
    }

    /// Adds a line to `text`, unless the file has ended.
    pub(crate) fn read_line(&mut self, text: &mut String) -> Result<bool, Failure> {
        let room = (MAX_BYTES + 1 - text.len()) as u64;
        let failure = |problem: String| Failure::new(Status::BadInput, &self.name, problem);
        match self.reader.by_ref().take(room).read_line(text) {
            Ok(_) if text.len() > MAX_BYTES => {
                Err(failure(format!("past the limit of {} MiB", MAX_BYTES >> 20)))
            }
            Ok(len) => Ok(len > 0),
            Err(error) => Err(failure(error.to_string())),
        }
    }
}

/// Whether `path` stands for standard input or output.
pub(crate) fn is_dash(path: &Path) -> bool {
    path == Path::new("-")
}

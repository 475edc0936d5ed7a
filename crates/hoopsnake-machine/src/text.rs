//! Reads a file, or standard input, as text.

use std::fmt::{self, Display};
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::allowance::Allowance;

/// The most text that one shape or puzzle may take: the largest shape, with separators.
const MAX_BYTES: usize = 64 << 20;
/// Enough for all that the decoder makes of one read.
const BUFFER: usize = 32 << 10;

/// Why a file gave no text.
#[derive(Debug)]
pub struct Unreadable {
    /// What the user calls the file.
    pub name: String,
    /// What went wrong.
    pub problem: String,
}

impl Unreadable {
    fn new(name: impl Display, problem: impl Display) -> Self {
        Self { name: name.to_string(), problem: problem.to_string() }
    }
}

impl Display for Unreadable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.name, self.problem)
    }
}

/// All of a file's text, if the machine has the memory for it.
pub fn read_text(path: &Path) -> Result<String, Unreadable> {
    let (mut source, mut text) = (Source::open(path)?, String::new());
    let allowance = Allowance::of_machine();
    while let Some(more) = source.read_more(text.len())? {
        text.push_str(more);
        let room = allowance.budget().check(text.len() as u64);
        room.map_err(|stopped| Unreadable::new(&source.name, allowance.explain(stopped)))?;
    }
    Ok(text)
}

/// An open file. Its text is UTF-8, unless a byte order mark says that it is UTF-16.
pub struct Source {
    /// What the user calls it.
    pub name: String,
    reader: Box<dyn BufRead + Send>,
    latest: String,
}

impl Source {
    /// Opens the file at `path`, or standard input if that is `-`.
    pub fn open(path: &Path) -> Result<Self, Unreadable> {
        let (name, bytes): (String, Box<dyn Read + Send>) = if is_dash(path) {
            ("standard input".into(), Box::new(io::stdin()))
        } else {
            let file = File::open(path).map_err(|error| Unreadable::new(path.display(), error))?;
            (path.display().to_string(), Box::new(file))
        };
        let text = DecodeReaderBytesBuilder::new()
            .encoding(Some(encoding_rs::UTF_8))
            .bom_override(true)
            .build(bytes);
        Ok(Self {
            name,
            reader: Box::new(BufReader::with_capacity(BUFFER, text)),
            latest: String::new(),
        })
    }

    /// The text that has arrived since, unless the file has ended. The caller already holds
    /// `held` bytes of the same input.
    pub fn read_more(&mut self, held: usize) -> Result<Option<&str>, Unreadable> {
        if held > MAX_BYTES {
            let problem = format!("past the limit of {} MiB", MAX_BYTES >> 20);
            return Err(Unreadable::new(&self.name, problem));
        }
        // The decoder delivers whole characters.
        let bytes = self.reader.fill_buf().map_err(|error| Unreadable::new(&self.name, error))?;
        self.latest.clear();
        self.latest.push_str(&String::from_utf8_lossy(bytes));
        let len = bytes.len();
        self.reader.consume(len);
        Ok((len > 0).then_some(&self.latest))
    }
}

/// Whether `path` stands for standard input or output.
pub fn is_dash(path: &Path) -> bool {
    path == Path::new("-")
}

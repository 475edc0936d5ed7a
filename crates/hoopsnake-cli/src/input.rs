//! Reads a file, or standard input, as text.

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use hoopsnake::{Budget, ReadError};

use crate::failure::{Failure, Status, remark};
use crate::limits::Allowance;

/// The most text that one shape or puzzle may take: the largest shape, with separators.
const MAX_BYTES: usize = 64 << 20;
/// Enough for all that the decoder makes of one read.
const BUFFER: usize = 32 << 10;

/// All of a file's text.
pub(crate) struct Input {
    pub name: String,
    pub text: String,
}

impl Input {
    /// Also gives the `allowance` with its time running. Waiting for a pipe has taken none of that.
    pub(crate) fn read(path: &Path, allowance: &Allowance) -> Result<(Self, Allowance), Failure> {
        let mut source = Source::open(path)?;
        let (name, mut text, mut spent) = (source.name.clone(), String::new(), allowance.spent());
        while let Some(more) = source.read_more(text.len())? {
            let allowance = allowance.after(spent);
            text.push_str(more);
            allowance.run(&name, |budget| budget.check(text.len() as u64))?;
            spent = allowance.spent();
        }
        Ok((Self { name, text }, allowance.after(spent)))
    }
}

/// Lets `read` make something of `text` within the allowance. The text is at `place` in the input `name`.
pub(crate) fn within<T>(
    allowance: &Allowance,
    name: &str,
    place: &str,
    text: &str,
    read: impl FnOnce(&Budget) -> Result<T, ReadError>,
) -> Result<T, Failure> {
    allowance.run(place, |budget| match read(budget) {
        Ok(content) => Ok(Ok(content)),
        Err(ReadError::Faulty(error)) => Ok(Err(Failure::unreadable(name, text, &error))),
        Err(ReadError::Stopped(stopped)) => Err(stopped),
    })?
}

/// A file's text, or why it cannot be read.
pub fn read_text(path: &Path) -> Result<String, String> {
    Input::read(path, &Allowance::of_machine())
        .map(|(input, _)| input.text)
        .map_err(|failure| failure.message)
}

/// An open file.
pub(crate) struct Source {
    pub name: String,
    reader: Box<dyn BufRead + Send>,
    latest: String,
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
        Ok(Self {
            name,
            reader: Box::new(BufReader::with_capacity(BUFFER, text)),
            latest: String::new(),
        })
    }

    /// The text that has arrived since, unless the file has ended. The caller already holds
    /// `held` bytes of the same input.
    pub(crate) fn read_more(&mut self, held: usize) -> Result<Option<&str>, Failure> {
        let failure = |problem: String| Failure::new(Status::BadInput, &self.name, problem);
        if held > MAX_BYTES {
            return Err(failure(format!("past the limit of {} MiB", MAX_BYTES >> 20)));
        }
        // The decoder delivers whole characters.
        let bytes = self.reader.fill_buf().map_err(|error| failure(error.to_string()))?;
        self.latest.clear();
        self.latest.push_str(&String::from_utf8_lossy(bytes));
        let len = bytes.len();
        self.reader.consume(len);
        Ok((len > 0).then_some(&self.latest))
    }
}

/// Whether `path` stands for standard input or output.
pub(crate) fn is_dash(path: &Path) -> bool {
    path == Path::new("-")
}

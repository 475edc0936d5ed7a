//! Reads a file, or standard input, as text.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use hoopsnake::ParseError;

use crate::failure::{Failure, Status, remark};

/// Room for the largest shape with a separator after each square, in UTF-16.
const MAX_BYTES: u64 = 64 << 20;

pub(crate) struct Input {
    pub name: String,
    text: String,
}

impl Input {
    pub(crate) fn read(path: &Path) -> Result<Self, Failure> {
        let name = if is_dash(path) { "standard input".into() } else { path.display().to_string() };
        match read_bytes(path) {
            Ok(bytes) => Ok(Self { name, text: encoding_rs::UTF_8.decode(&bytes).0.into_owned() }),
            Err(error) => Err(Failure::new(Status::BadInput, name, error)),
        }
    }

    pub(crate) fn parse<T>(
        &self,
        parse: impl FnOnce(&str) -> Result<T, ParseError>,
    ) -> Result<T, Failure> {
        parse(&self.text).map_err(|error| Failure::unreadable(&self.name, &self.text, &error))
    }
}

/// Whether `path` stands for standard input or output.
pub(crate) fn is_dash(path: &Path) -> bool {
    path == Path::new("-")
}

fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    if is_dash(path) && io::stdin().is_terminal() {
        remark("Reading standard input. End it with Ctrl-D (on Windows, Ctrl-Z).");
    }
    let source: Box<dyn Read> =
        if is_dash(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    if source.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_BYTES {
        return Err(io::Error::other(format!("past the limit of {} MiB", MAX_BYTES >> 20)));
    }
    Ok(bytes)
}

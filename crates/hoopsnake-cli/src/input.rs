//! Reads a file, or standard input, within the user's limits.

use std::io::{self, IsTerminal};
use std::path::Path;

use hoopsnake::{Budget, ReadError};
use hoopsnake_machine::{Allowance, Source, is_dash};

use crate::failure::{Failure, remark};
use crate::limits::Run;

/// All of a file's text.
pub(crate) struct Input {
    pub name: String,
    pub text: String,
}

impl Input {
    /// Also gives the `allowance` with its time running. Waiting for a pipe has taken none of that.
    pub(crate) fn read(path: &Path, allowance: &Allowance) -> Result<(Self, Allowance), Failure> {
        let mut source = open(path)?;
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

/// Opens a file or standard input. If that is a terminal, the user is told that it waits for them.
pub(crate) fn open(path: &Path) -> Result<Source, Failure> {
    if is_dash(path) && io::stdin().is_terminal() {
        remark("Reading standard input. End it with Ctrl-D (on Windows, Ctrl-Z).");
    }
    Ok(Source::open(path)?)
}

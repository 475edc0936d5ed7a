//! Times whole processes.

use std::error::Error;
use std::io::{pipe, read_to_string};
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

pub(crate) type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// One run of a program.
pub(crate) struct Run {
    /// Wall time from its start to its exit.
    pub seconds: f64,
    pub peak_bytes: u64,
    /// Both standard output and standard error.
    pub output: String,
}

pub(crate) fn run(command: &mut Command) -> Result<Run> {
    let (reader, writer) = pipe()?;
    let start = Instant::now();
    let child = command.stdout(writer.try_clone()?).stderr(writer).spawn();
    // The pipe ends only once the command has let go of it too.
    command.stdout(Stdio::null()).stderr(Stdio::null());
    let child = child.map_err(|error| format!("{command:?}: {error}"))?;
    let output = read_to_string(reader)?;
    let usage = child.wait4()?;
    if !usage.status.success() {
        return Err(format!("{command:?}: {}", usage.status).into());
    }
    Ok(Run { seconds: start.elapsed().as_secs_f64(), peak_bytes: usage.rusage.maxrss, output })
}

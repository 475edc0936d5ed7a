//! Asks graphillion, through the script beside this file.

use std::path::Path;
use std::process::Command;

use crate::timing::{Result, Run, run};

pub(crate) fn graphillion(python: &Path, question: &str) -> Result<Run> {
    let mut command = Command::new(python);
    command.args(["-c", include_str!("ask.py")]).args(question.split_whitespace());
    run(command.env("OMP_NUM_THREADS", "1"))
}

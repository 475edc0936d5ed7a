//! `hoopsnake count`

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use hoopsnake::{BigUint, Drawing, Query, Shape};
use serde_json::json;

use crate::failure::{Failure, Status, remark, warn};
use crate::input::Input;
use crate::limits::Limits;
use crate::output::print;

#[derive(clap::Args)]
pub(crate) struct Count {
    /// A size in cells as ROWSxCOLS, a file with a drawing, or `-` for standard input
    ///
    /// In a drawing, `#` is a cell and `.` or a space is none. Several inputs are counted in turn.
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// Count only the loops that pass through every cell
    #[arg(long)]
    hamiltonian: bool,
    /// Swap a drawing's cells with its other squares
    #[arg(long)]
    invert: bool,
    /// Print a line of JSON for each input
    #[arg(long)]
    json: bool,
}

impl Count {
    pub(crate) fn run(&self, limits: &Limits) -> Status {
        let mut status = Status::Answered;
        for input in &self.inputs {
            let result = self.count(input, limits);
            if let Err(failure) = &result {
                status = status.max(failure.report());
            }
            let line = match (result, self.json) {
                (Ok(count), false) => count.to_string(),
                (Ok(count), true) => json!({ "count": count.to_string() }).to_string(),
                (Err(failure), true) => failure.json().to_string(),
                (Err(_), false) => continue,
            };
            if let ControlFlow::Break(end) = print(&(line + "\n")) {
                return status.max(end);
            }
        }
        status
    }

    fn count(&self, input: &Path, limits: &Limits) -> Result<BigUint, Failure> {
        let (name, shape) = match as_size(input) {
            Some(size) => (size.to_owned(), self.rectangle(size)?),
            None => self.drawn_shape(input)?,
        };
        let query = Query::loops().hamiltonian(self.hamiltonian);
        limits.allowance().run(&name, |budget| hoopsnake::count(&shape, &query, budget))
    }

    fn rectangle(&self, size: &str) -> Result<Shape, Failure> {
        let refuse = |problem: &str| Failure::new(Status::BadInput, size, problem);
        if self.invert {
            return Err(refuse("--invert needs a drawing, not a size"));
        }
        Shape::from_size(size).map_err(|error| refuse(&error.message))
    }

    fn drawn_shape(&self, path: &Path) -> Result<(String, Shape), Failure> {
        let input = Input::read(path)?;
        let Drawing { shape, warnings, .. } = input.parse(Drawing::parse)?;
        for warning in &warnings {
            warn(&input.name, warning);
        }
        let shape = if self.invert { shape.inverted() } else { shape };
        let cells = shape.cells().count();
        let plural = if cells == 1 { "" } else { "s" };
        remark(format_args!("{} x {}, {cells} cell{plural}", shape.rows(), shape.cols()));
        Ok((input.name, shape))
    }
}

/// The text of `input`, if it is a size or, naming no file, seems meant as one.
fn as_size(input: &Path) -> Option<&str> {
    let text = input.to_str()?;
    let seems_a_size = text.starts_with(char::is_numeric) && !text.contains(['.', '/', '\\']);
    (seems_a_size && !input.exists() || Shape::from_size(text).is_ok()).then_some(text)
}

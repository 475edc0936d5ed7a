//! `hoopsnake s52`

use std::fs::canonicalize;
use std::path::PathBuf;

use hoopsnake::s52::{Lake, PositionOrder};

use crate::failure::{Failure, Status};
use crate::input::{Input, is_dash};
use crate::limits::Limits;
use crate::output::{print, save};

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct S52 {
    /// The lake's file, or `-` for standard input
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The file for the snake's picture or for "No solution", or `-` for standard output
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// Read each position as column and row, not as row and column
    #[arg(long)]
    column_first: bool,
    /// The number that the head gets in the picture
    #[arg(long, value_name = "0|1", default_value_t = 0, value_parser = clap::value_parser!(u8).range(0..=1))]
    head: u8,
}

impl S52 {
    pub(crate) fn run(&self, limits: &Limits) -> Status {
        self.solve(limits).unwrap_or_else(|failure| failure.report())
    }

    fn solve(&self, limits: &Limits) -> Result<Status, Failure> {
        if self.would_overwrite_input() {
            let problem = "this is the input file; name another for the output";
            return Err(Failure::new(Status::BadInput, self.output.display(), problem));
        }
        let order =
            if self.column_first { PositionOrder::ColumnFirst } else { PositionOrder::RowFirst };
        let input = Input::read(&self.input)?;
        let lake = input.parse(|text| Lake::parse(text, order))?;
        let snake = limits.allowance().run(&input.name, |budget| lake.solve(budget))?;
        let picture = lake.picture(snake.as_deref(), self.head);
        if is_dash(&self.output) {
            return Ok(print(&picture).break_value().unwrap_or(Status::Answered));
        }
        save(&self.output, &picture).map(|()| Status::Answered)
    }

    fn would_overwrite_input(&self) -> bool {
        let file = |path: &PathBuf| {
            canonicalize(path).ok().filter(|file| !is_dash(path) && file.is_file())
        };
        file(&self.input).is_some_and(|input| Some(input) == file(&self.output))
    }
}

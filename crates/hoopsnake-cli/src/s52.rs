//! `hoopsnake s52`

use std::path::PathBuf;

use hoopsnake::s52::{Lake, PositionOrder};

use crate::failure::{Failure, Status};
use crate::input::Input;
use crate::limits::Limits;
use crate::output::{is_standard_output, print, save, spare_inputs};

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
        spare_inputs(&self.output, [&*self.input])?;
        let allowance = limits.allowance().started();
        let order =
            if self.column_first { PositionOrder::ColumnFirst } else { PositionOrder::RowFirst };
        let input = Input::read(&self.input)?;
        let lake = input.parse(|text| Lake::parse(text, order))?;
        let snake = allowance.run(&input.name, |budget| lake.solve(budget))?;
        let picture = lake.picture(snake.as_deref(), self.head);
        // Replacing the file that standard output goes to would lose what else is written there.
        if is_standard_output(&self.output) {
            return Ok(print(&picture).break_value().unwrap_or(Status::Answered));
        }
        save(&self.output, picture.as_bytes()).map(|()| Status::Answered)
    }
}

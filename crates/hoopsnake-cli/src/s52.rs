//! `hoopsnake s52`

use std::path::PathBuf;

use hoopsnake::s52::PositionOrder;
use hoopsnake::{Budget, Reader};

use crate::failure::{Failure, Status};
use crate::input::{Input, within};
use crate::limits::{Limits, Run};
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
        let order =
            if self.column_first { PositionOrder::ColumnFirst } else { PositionOrder::RowFirst };
        let (Input { name, text }, allowance) = Input::read(&self.input, &limits.allowance())?;
        let read = |budget: &Budget| Reader::default().read_lake(&text, order, budget);
        let lake = within(&allowance, &name, &name, &text, read)?;
        drop(text);
        let snake = allowance.run(&name, |budget| lake.solve(budget))?;
        let picture = lake.picture(snake.as_deref(), self.head);
        // Replacing the file that standard output goes to would lose what else is written there.
        if is_standard_output(&self.output) {
            return Ok(print(&picture).break_value().unwrap_or(Status::Answered));
        }
        save(&self.output, picture.as_bytes()).map(|()| Status::Answered)
    }
}

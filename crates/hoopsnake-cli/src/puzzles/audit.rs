//! `hoopsnake audit`

use hoopsnake::Report;

use super::Puzzles;
use crate::failure::Status;
use crate::limits::Limits;

#[derive(clap::Args)]
pub(crate) struct Audit {
    #[command(flatten)]
    puzzles: Puzzles,
}

impl Audit {
    pub(crate) fn run(&self, limits: &Limits) -> Status {
        self.puzzles.run(limits, &|puzzle, budget| {
            let audit = puzzle.audit(budget)?;
            Ok(self.puzzles.reply(Status::Answered, Report::of_audit(puzzle, &audit)))
        })
    }
}

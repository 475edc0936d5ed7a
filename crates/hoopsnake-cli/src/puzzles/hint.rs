//! `hoopsnake hint`

use hoopsnake::{Ending, Report, Walkthrough};

use super::{Output, Puzzles};
use crate::failure::Status;
use crate::limits::Limits;

#[derive(clap::Args)]
pub(crate) struct Hint {
    #[command(flatten)]
    puzzles: Puzzles,
    /// Give every step to the solution
    #[arg(long)]
    all: bool,
}

impl Hint {
    pub(crate) fn run(&self, limits: &Limits) -> Status {
        self.puzzles.run(limits, &|puzzle, budget| {
            let walkthrough =
                puzzle.hints(puzzle.marks(), if self.all { usize::MAX } else { 1 }, budget)?;
            budget.check(self.bytes_to_show(&walkthrough))?;
            let is_wrong = matches!(walkthrough.ending, Ending::Mistakes(_));
            let status = if is_wrong { Status::Negative } else { Status::Answered };
            let report = if self.all { Report::of_hints } else { Report::of_hint };
            let mut reply =
                self.puzzles.reply(status, report(puzzle, puzzle.marks(), &walkthrough));
            if let (Ending::Impossible, Output::Report(headline, _)) =
                (&walkthrough.ending, &mut reply.output)
            {
                *headline += "; `audit` says why";
            }
            Ok(reply)
        })
    }

    /// The steps themselves, their text while it is put together, and for JSON a tree of values.
    fn bytes_to_show(&self, Walkthrough { hints, .. }: &Walkthrough) -> u64 {
        const COPIES_OF_TEXT: usize = 5;
        let per_item = if self.puzzles.json { 700 } else { 50 };
        let bytes = |hint: &hoopsnake::Hint| {
            let text: usize = hint.sentences().iter().map(|sentence| sentence.len()).sum();
            COPIES_OF_TEXT * text + per_item * (3 + hint.marks.len() + hint.nodes.len())
        };
        hints.iter().map(bytes).sum::<usize>() as u64
    }
}

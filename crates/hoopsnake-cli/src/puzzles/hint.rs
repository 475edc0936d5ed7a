//! `hoopsnake hint`

use hoopsnake::{Ending, Puzzle, Walkthrough};
use serde_json::{Value, json};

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
            Ok(self.puzzles.reply(
                status,
                || as_json(&walkthrough),
                || self.as_text(puzzle, &walkthrough),
            ))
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

    fn as_text(&self, puzzle: &Puzzle, Walkthrough { hints, ending, .. }: &Walkthrough) -> Output {
        let (mut marks, mut text) = (puzzle.marks().clone(), String::new());
        for (hint, number) in hints.iter().zip(1..) {
            hint.marks.iter().for_each(|&mark| marks.set(mark));
            let label = if self.all {
                format!("{number}. ({}) ", hint.technique.name())
            } else {
                String::new()
            };
            text += &format!("{label}{}\n", hint.sentences().join("\n    "));
        }
        let title = match (ending, &hints[..]) {
            (Ending::Mistakes(faults), _) => {
                text.extend(faults.iter().map(|fault| format!("{fault}\n")));
                if faults.len() == 1 {
                    "a mark is wrong".into()
                } else {
                    format!("{} marks are wrong", faults.len())
                }
            }
            (Ending::Impossible, _) => "no solution; `audit` says why".into(),
            (Ending::Solved, []) => "solved already".into(),
            (_, []) => "nothing more follows, since several solutions fit these marks".into(),
            (_, [hint]) if !self.all => format!("the next step ({})", hint.technique.name()),
            (Ending::Solved, _) => format!("solved in {} steps", hints.len()),
            _ => format!("{} steps, after which several solutions are left", hints.len()),
        };
        Output::Report(title, text + &puzzle.draw_progress(&marks))
    }
}

fn as_json(Walkthrough { hints, ending, .. }: &Walkthrough) -> Value {
    let mut json = json!({ "status": ending.status(), "hints": hints });
    if let Ending::Mistakes(faults) = ending {
        json["mistakes"] = json!(faults);
    }
    json
}

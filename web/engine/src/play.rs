//! Checks and hints for a player.

use hoopsnake::{Ending, Marks, Puzzle, Report};
use serde::Serialize;
use tsify::Tsify;

use crate::address::Document;
use crate::analysis::explained;
use crate::{Answer, budget};

/// How a player's marks stand.
#[derive(Serialize, Tsify)]
#[serde(tag = "status", rename_all = "camelCase")]
pub enum Judgement {
    Solved { svg: String },
    Unfinished,
    Wrong { sentences: Vec<String>, svg: String },
}

impl Judgement {
    pub(crate) fn of(document: &Document) -> Answer<Self> {
        use hoopsnake::Judgement::{Broken, Correct, DeadEnd, Unfinished};
        let (puzzle, marks) = game(document)?;
        let judgement = puzzle.check(marks, &budget()).map_err(explained)?;
        Ok(match judgement {
            Correct => {
                let mut bare = puzzle.marks().clone();
                marks.known().filter(|mark| mark.is_present).for_each(|mark| bare.set(mark));
                Self::Solved { svg: puzzle.picture().with_marks(&bare).to_svg() }
            }
            Unfinished(_) => Self::Unfinished,
            Broken(_) => Self::wrong(Report::of_check(puzzle, marks, &judgement)),
            DeadEnd(_) => {
                // Hints know the solution, and so can name every wrong mark.
                let walkthrough = puzzle.hints(marks, 0, &budget()).map_err(explained)?;
                Self::wrong(match walkthrough.ending {
                    Ending::Mistakes(_) => Report::of_hint(puzzle, marks, &walkthrough),
                    _ => Report::of_check(puzzle, marks, &judgement),
                })
            }
        })
    }

    fn wrong(report: Report) -> Self {
        Self::Wrong { sentences: report.caption(), svg: report.picture().to_svg() }
    }
}

/// The next step, or why there is none.
#[derive(Serialize, Tsify)]
pub struct Help {
    technique: Option<&'static str>,
    sentences: Vec<String>,
    svg: String,
    /// Where taking the step leads.
    pub(crate) address: Option<String>,
}

impl Help {
    pub(crate) fn with(document: &Document) -> Answer<Self> {
        let (puzzle, marks) = game(document)?;
        let walkthrough = puzzle.hints(marks, 1, &budget()).map_err(explained)?;
        let report = Report::of_hint(puzzle, marks, &walkthrough);
        let hint = walkthrough.hints.first();
        let address = hint.map(|hint| {
            let mut after = marks.clone();
            hint.marks.iter().for_each(|&mark| after.set(mark));
            Document::Play(puzzle.clone(), after).address()
        });
        Ok(Self {
            technique: hint.map(|hint| hint.technique.name()),
            sentences: report.caption(),
            svg: report.picture().to_svg(),
            address: address.transpose()?,
        })
    }
}

fn game(document: &Document) -> Answer<(&Puzzle, &Marks)> {
    let Document::Play(puzzle, marks) = document else { return Err("no game is on".into()) };
    Ok((puzzle, marks))
}

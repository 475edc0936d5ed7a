//! Checks and hints for a player.

use hoopsnake::{Ending, Fault, Marks, Puzzle};
use serde::Serialize;
use tsify::Tsify;

use crate::address::Document;
use crate::analysis::explained;
use crate::{Answer, budget};

/// The most mistakes that are named. The picture shows them all.
const MOST_NAMED: usize = 5;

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
        Ok(match puzzle.check(marks, &budget()).map_err(explained)? {
            Correct => {
                let mut bare = puzzle.marks().clone();
                marks.known().filter(|mark| mark.is_present).for_each(|mark| bare.set(mark));
                Self::Solved { svg: puzzle.picture().with_marks(&bare).to_svg() }
            }
            Unfinished(_) => Self::Unfinished,
            Broken(fault) => Self::wrong(document, &[fault]),
            // Hints know the solution, and so can name every wrong mark.
            DeadEnd(fault) => match puzzle.hints(marks, 0, &budget()).map_err(explained)?.ending {
                Ending::Mistakes(faults) => Self::wrong(document, &faults),
                _ => Self::wrong(document, &[fault]),
            },
        })
    }

    fn wrong(document: &Document, faults: &[Fault]) -> Self {
        let Help { sentences, svg, .. } = Help::with_mistakes(document, faults);
        Self::Wrong { sentences, svg }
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
        let Some(hint) = walkthrough.hints.first() else {
            let sentence = match walkthrough.ending {
                Ending::Mistakes(faults) => return Ok(Self::with_mistakes(document, &faults)),
                Ending::Solved => "It is solved.",
                Ending::Impossible => "This puzzle has no solution.",
                _ => "Nothing more follows, since several solutions fit these marks.",
            };
            let sentences = vec![sentence.into()];
            return Ok(Self { sentences, ..Self::with_mistakes(document, &[]) });
        };
        let mut after = marks.clone();
        hint.marks.iter().for_each(|&mark| after.set(mark));
        Ok(Self {
            technique: Some(hint.technique.name()),
            sentences: hint.sentences().into_iter().map(String::from).collect(),
            svg: puzzle.picture().with_hint(marks, &hint.marks, &hint.nodes).to_svg(),
            address: Some(Document::Play(puzzle.clone(), after).address()?),
        })
    }

    fn with_mistakes(document: &Document, faults: &[Fault]) -> Self {
        let sentences = faults.iter().take(MOST_NAMED).map(Fault::to_string).collect();
        let places = faults.iter().filter_map(|fault| fault.place);
        let svg = document.picture().with_faults(places).to_svg();
        Self { technique: None, sentences, svg, address: None }
    }
}

fn game(document: &Document) -> Answer<(&Puzzle, &Marks)> {
    let Document::Play(puzzle, marks) = document else { return Err("no game is on".into()) };
    Ok((puzzle, marks))
}

//! `hoopsnake audit`

use hoopsnake::{Ambiguity, Amount, Audit as Report, Cell, Grade, Marks, Puzzle, Side, Suggestion};
use serde_json::{Value, json};

use super::{Output, Puzzles};
use crate::failure::Status;
use crate::limits::Limits;

/// The most clues of one list that text shows. JSON has them all.
const MOST_SHOWN: usize = 12;

#[derive(clap::Args)]
pub(crate) struct Audit {
    #[command(flatten)]
    puzzles: Puzzles,
}

impl Audit {
    pub(crate) fn run(&self, limits: &Limits) -> Status {
        self.puzzles.run(limits, &|puzzle, budget| {
            let report = puzzle.audit(budget)?;
            Ok(self.puzzles.reply(
                Status::Answered,
                || as_json(puzzle, &report),
                || as_text(puzzle, &report),
            ))
        })
    }
}

fn as_json(puzzle: &Puzzle, report: &Report) -> Value {
    let with_amount = |mut json: Value, amount: &Amount| {
        match amount {
            Amount::Exactly(count) => json["count"] = count.to_string().into(),
            Amount::AtLeast(count) => json["at_least"] = count.to_string().into(),
        }
        json
    };
    match report {
        Report::Unique { solution, grade, redundant, removable, undecided, .. } => json!({
            "status": "unique",
            "difficulty": grade.difficulty().name(),
            "steps": grade,
            "redundant": redundant,
            "removable": removable,
            "undecided": undecided,
            "solution": solution,
        }),
        Report::Ambiguous(Ambiguity { count, forced, suggestions, is_exhaustive, .. }) => {
            let suggestion = |Suggestion { clue, count, .. }: &Suggestion| {
                with_amount(
                    json!({ "clue": clue, "url": puzzle.with(&[*clue]).to_link().ok() }),
                    count,
                )
            };
            let mut json = with_amount(json!({ "status": "multiple" }), count);
            json["region"] = json!(Vec::from_iter(region(forced)));
            json["suggestions"] = suggestions.iter().map(suggestion).collect();
            json["exhaustive"] = (*is_exhaustive).into();
            json["forced"] = json!(forced);
            json
        }
        Report::Impossible { conflict, chain, .. } => {
            json!({ "status": "none", "conflict": conflict, "chain": chain })
        }
    }
}

fn as_text(puzzle: &Puzzle, report: &Report) -> Output {
    match report {
        Report::Unique { solution, grade, redundant, removable, undecided, .. } => {
            let mut text = puzzle.draw(solution) + &steps(grade);
            if redundant.is_empty() && undecided.is_empty() {
                text += "No clue is redundant.\n";
            } else if removable.len() == redundant.len() {
                text += &list("Redundant, and can all go:", redundant);
            } else {
                text += &list("Redundant, each on its own:", redundant);
                text += &list("Can go together:", removable);
            }
            text += &list("Too hard to decide:", undecided);
            Output::Report(format!("unique solution, {}", grade.difficulty()), text)
        }
        Report::Ambiguous(ambiguity) => Output::Report(
            format!("{} solutions; they differ in what is dotted", ambiguity.count),
            puzzle.draw_open(&ambiguity.forced) + &advice(puzzle, ambiguity),
        ),
        Report::Impossible { conflict, chain, .. } => {
            let gone: Vec<_> = puzzle
                .clues()
                .into_iter()
                .filter(|clue| conflict.binary_search(clue).is_err())
                .collect();
            let mut text = puzzle.without(&gone).draw(puzzle.marks());
            text += &match conflict.len() {
                0 => "The board has none even without its clues.\n".into(),
                1 => list("This clue cannot be met:", conflict),
                _ => list("These clues contradict each other, and it takes them all:", conflict),
            };
            Output::Report("no solution".into(), text + &list("Step by step:", chain))
        }
    }
}

fn steps(grade: &Grade) -> String {
    let steps =
        grade.steps.iter().map(|(technique, steps)| format!("{} {steps}", technique.name()));
    format!("Steps: {}.\n", Vec::from_iter(steps).join(", "))
}

fn advice(
    puzzle: &Puzzle,
    Ambiguity { forced, suggestions, is_exhaustive, .. }: &Ambiguity,
) -> String {
    let extent = |of: fn(Cell) -> usize| {
        let places = || region(forced).map(|node| of(node) + 1);
        format!("{} to {}", places().min().unwrap_or(0), places().max().unwrap_or(0))
    };
    let of = if forced.rows() > puzzle.rows() { " of grid points" } else { "" };
    let place = format!(
        "They differ within rows {} and columns {}{of}.\n",
        extent(|node| node.row),
        extent(|node| node.col)
    );
    let is_unique = |suggestion: &Suggestion| suggestion.count == Amount::Exactly(1u8.into());
    let leaves = |Suggestion { clue, count, .. }: &Suggestion| format!("{clue} leaves {count}");
    place
        + &match suggestions.first() {
            None => "No single clue was found that narrows it.\n".into(),
            Some(first) if is_unique(first) => list(
                if *is_exhaustive {
                    "Any one of these makes it unique:"
                } else {
                    "Of the clues tried, any one of these makes it unique:"
                },
                &Vec::from_iter(suggestions.iter().map(|s| s.clue)),
            ),
            Some(_) if *is_exhaustive => list(
                "No single clue makes it unique. These narrow it most:",
                &Vec::from_iter(suggestions.iter().map(leaves)),
            ),
            Some(_) => list(
                "Of the clues tried, these narrow it most:",
                &Vec::from_iter(suggestions.iter().map(leaves)),
            ),
        }
}

/// The nodes at which the solutions differ.
fn region(forced: &Marks) -> impl Iterator<Item = Cell> {
    let nodes =
        (0..forced.rows()).flat_map(|row| (0..forced.cols()).map(move |col| Cell::new(row, col)));
    nodes.filter(|&node| {
        [Side::Right, Side::Down, Side::Left, Side::Up]
            .iter()
            .any(|&side| forced.line(node, side).is_none())
    })
}

fn list(title: &str, items: &[impl std::fmt::Display]) -> String {
    let shown = items.iter().take(MOST_SHOWN).map(|item| format!("  {item}\n"));
    let more =
        (items.len() > MOST_SHOWN).then(|| format!("  and {} more\n", items.len() - MOST_SHOWN));
    (!items.is_empty()).then(|| format!("{title}\n")).into_iter().chain(shown).chain(more).collect()
}

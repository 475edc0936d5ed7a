//! A setter's report, as changes that can be made with a click.

use hoopsnake::{Amount, Audit, Clue, Picture, Puzzle, Suggestion};
use serde::Serialize;
use tsify::Tsify;

use crate::address::Document;
use crate::analysis::explained;
use crate::{Answer, budget};

/// The most clues that are listed. The picture frames them all.
const MOST_LISTED: usize = 60;

/// What to change.
#[derive(Serialize, Tsify)]
pub struct Advice {
    summary: &'static str,
    svg: String,
    pub(crate) offers: Vec<Offer>,
    /// The steps to a broken rule.
    chain: Vec<String>,
}

/// A change, and the address that it leads to.
#[derive(Serialize, Tsify)]
pub(crate) struct Offer {
    verb: &'static str,
    what: String,
    pub(crate) address: String,
}

impl Advice {
    pub(crate) fn on(puzzle: &Puzzle) -> Answer<Self> {
        let picture = puzzle.picture();
        match puzzle.audit(&budget()).map_err(explained)? {
            Audit::Unique { solution, redundant, removable, undecided, .. } => {
                let summary = match (redundant.len(), undecided.len()) {
                    (0, 0) => "No clue is redundant.",
                    (0, _) => "No redundant clue was found, but some were too hard to decide.",
                    _ => "Any one of these can go, and the solution stays the only one.",
                };
                let together = (removable.len() > 1).then(|| {
                    let what = format!("{} clues together", removable.len());
                    Offer::new("Remove", what, puzzle.without(&removable))
                });
                let offers = together.into_iter().chain(removals(puzzle, &redundant));
                Self::new(summary, picture.with_marks(&solution), &redundant, offers)
            }
            Audit::Ambiguous(ambiguity) => {
                let is_unique = |it: &Suggestion| it.count == Amount::Exactly(1u8.into());
                let summary = match ambiguity.suggestions.first() {
                    None => "No single clue was found that narrows it.",
                    Some(first) if is_unique(first) => "Any one of these makes it unique.",
                    Some(_) => "No single clue was found that makes it unique. These narrow it.",
                };
                let offers = ambiguity.suggestions.iter().map(|it| {
                    let left = (!is_unique(it)).then(|| format!(", which leaves {}", it.count));
                    let what = format!("{}{}", it.clue, left.unwrap_or_default());
                    Offer::new("Add", what, puzzle.with(&[it.clue]))
                });
                let clues = Vec::from_iter(ambiguity.suggestions.iter().map(|it| it.clue));
                Self::new(summary, picture.with_forced(&ambiguity.forced), &clues, offers)
            }
            Audit::Impossible { conflict, chain, .. } => {
                let summary = match conflict.len() {
                    0 => "The board has no solution even without its clues.",
                    1 => "This clue cannot be met.",
                    _ => "These clues contradict each other, and it takes them all.",
                };
                let offers = removals(puzzle, &conflict);
                Ok(Self { chain, ..Self::new(summary, picture, &conflict, offers)? })
            }
        }
    }

    fn new(
        summary: &'static str,
        picture: Picture,
        clues: &[Clue],
        offers: impl Iterator<Item = Answer<Offer>>,
    ) -> Answer<Self> {
        let svg = picture.with_highlights(clues.iter().map(|clue| clue.spot)).to_svg();
        let offers = offers.take(MOST_LISTED).collect::<Answer<_>>()?;
        Ok(Self { summary, svg, offers, chain: Vec::new() })
    }
}

impl Offer {
    fn new(verb: &'static str, what: String, result: Puzzle) -> Answer<Self> {
        Ok(Self { verb, what, address: Document::Edit(result).address()? })
    }
}

fn removals(puzzle: &Puzzle, clues: &[Clue]) -> impl Iterator<Item = Answer<Offer>> {
    clues.iter().map(|&clue| Offer::new("Remove", clue.to_string(), puzzle.without(&[clue])))
}

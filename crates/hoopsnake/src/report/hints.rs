//! The wording and the picture of hints, and of why there are no more.

use super::{NO_SOLUTION, sentence};
use crate::base::fault::Fault;
use crate::base::grid::Marks;
use crate::draw::picture::Picture;
use crate::puzzle::Puzzle;
use crate::setter::{Ending, Walkthrough};

/// The most mistakes that a caption names. The picture shows them all.
const MOST_NAMED: usize = 5;

#[derive(Clone, Copy, Debug)]
pub(super) struct Hints<'a> {
    /// The solver's marks, from which the first hint starts.
    pub before: &'a Marks,
    pub walkthrough: &'a Walkthrough,
    pub is_numbered: bool,
}

impl Hints<'_> {
    pub(super) fn headline(&self) -> String {
        let Walkthrough { hints, ending, .. } = self.walkthrough;
        match (ending, &hints[..]) {
            (Ending::Mistakes(faults), _) if faults.len() == 1 => "a mark is wrong".into(),
            (Ending::Mistakes(faults), _) => format!("{} marks are wrong", faults.len()),
            (Ending::Impossible, _) => NO_SOLUTION.into(),
            (Ending::Solved, []) => "solved already".into(),
            (Ending::Unfinished, []) => "right so far".into(),
            (_, []) => "nothing more follows, since several solutions fit these marks".into(),
            (_, [hint]) if !self.is_numbered => {
                format!("the next step ({})", hint.technique.name())
            }
            (Ending::Solved, _) => format!("solved in {} steps", hints.len()),
            (Ending::Unfinished, _) => format!("the next {} steps", hints.len()),
            _ => format!("{} steps, after which several solutions are left", hints.len()),
        }
    }

    pub(super) fn text(&self, puzzle: &Puzzle) -> String {
        let (mut marks, mut text) = (self.before.clone(), String::new());
        for (hint, number) in self.walkthrough.hints.iter().zip(1..) {
            hint.marks.iter().for_each(|&mark| marks.set(mark));
            if self.is_numbered {
                text += &format!("{number}. ({}) ", hint.technique.name());
            }
            text += &format!("{}\n", hint.sentences().join("\n    "));
        }
        text.extend(self.mistakes().iter().map(|fault| format!("{fault}\n")));
        text + &puzzle.draw_progress(&marks)
    }

    pub(super) fn picture(&self, board: Picture) -> Picture {
        match self.walkthrough.hints.first() {
            Some(hint) => board.with_hint(self.before, &hint.marks, &hint.nodes),
            None => {
                let places = self.mistakes().iter().filter_map(|fault| fault.place);
                board.with_marks(self.before).with_faults(places)
            }
        }
    }

    pub(super) fn caption(&self) -> Vec<String> {
        match (self.walkthrough.hints.first(), self.mistakes()) {
            (Some(hint), _) => hint.sentences().into_iter().map(String::from).collect(),
            (None, []) => vec![sentence(self.headline())],
            (None, faults) => faults.iter().take(MOST_NAMED).map(sentence).collect(),
        }
    }

    fn mistakes(&self) -> &[Fault] {
        if let Ending::Mistakes(faults) = &self.walkthrough.ending { faults } else { &[] }
    }
}

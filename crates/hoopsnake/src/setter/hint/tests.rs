//! What hints say and show, as a solver meets them.

use std::collections::BTreeSet;

use super::*;
use crate::draw::illustration::{LETTERS, Token};
use crate::setter::tests::{MADE, all_hints};
use crate::{Difficulty, Generated, Report, Side};

fn walkthroughs() -> impl Iterator<Item = (&'static Puzzle, Walkthrough)> {
    MADE.iter().map(|(_, Generated { puzzle, .. })| (puzzle, all_hints(puzzle, puzzle.marks())))
}

fn first_hint(text: &str) -> Hint {
    let puzzle = Puzzle::parse(text).unwrap();
    puzzle.hints(puzzle.marks(), 1, &Budget::default()).unwrap().hints.remove(0)
}

#[test]
fn one_hint_at_a_time_gives_the_steps_of_all() {
    for (puzzle, Walkthrough { hints, .. }) in walkthroughs().step_by(3) {
        let mut marks = puzzle.marks().clone();
        for (index, hint) in hints.iter().enumerate() {
            if index < 10 || index % 7 == 0 {
                let next = puzzle.hints(&marks, 1, &Budget::default()).unwrap().hints;
                assert_eq!(next, std::slice::from_ref(hint), "{}", puzzle.to_stored_text());
            }
            hint.marks.iter().for_each(|&mark| marks.set(mark));
        }
        assert_eq!(puzzle.hints(&marks, 1, &Budget::default()).unwrap().ending, Ending::Solved);
    }
}

#[test]
fn sentences_are_whole_and_their_letters_and_numbers_are_on_the_board() {
    for hint in walkthroughs().flat_map(|(_, it)| it.hints) {
        let caption = hint.caption(Reveal::Marks);
        for sentence in [&hint.sentences()[..], &caption, &[&hint.look]].concat() {
            let is_odd = ["{", "  ", " .", " ,", "variable", "clause"]
                .iter()
                .any(|it| sentence.contains(it));
            let starts_well =
                !sentence.starts_with(char::is_lowercase) || sentence.starts_with('r');
            assert!(sentence.ends_with('.') && starts_well && !is_odd, "{hint:?}");
        }
        let Illustration { letters, supposed, broken, conclusions, .. } = &hint.illustration;
        let text = format!("{} {}", hint.look, caption.join(" "));
        let words = BTreeSet::from_iter(text.split([' ', ',', '.', ':']));
        for (index, letter) in LETTERS.split_inclusive(|_| true).enumerate() {
            assert!(words.contains(letter) == (index < letters.len()) || letter == "A", "{hint:?}");
        }
        assert!(!text.contains(&format!("({})", supposed.len() + 1)), "{hint:?}");
        assert!(supposed.is_empty() || text.contains(&format!("({})", supposed.len())), "{hint:?}");
        assert!(
            hint.technique != Technique::WhatIf || broken.is_some() && !hint.chain.is_empty(),
            "{hint:?}"
        );
        assert!(conclusions.len() == hint.marks.len() && !hint.nodes.is_empty(), "{hint:?}");
    }
}

#[test]
fn most_hints_are_short() {
    let easier = walkthroughs()
        .filter(|(_, it)| it.grade.as_ref().unwrap().difficulty() <= Difficulty::Medium);
    let hints = easier.flat_map(|(_, it)| it.hints);
    let mut lengths =
        Vec::from_iter(hints.map(|hint| hint.sentences().join(" ").split(' ').count()));
    lengths.sort_unstable();
    assert!(lengths[lengths.len() / 2] <= 25 && lengths[lengths.len() * 9 / 10] <= 60);
}

#[test]
fn no_step_marks_what_goes_without_saying() {
    for (puzzle, Walkthrough { hints, .. }) in walkthroughs() {
        let (board, mut marks) = (puzzle.board(), puzzle.marks().clone());
        for hint in hints {
            for &Mark { node, side, .. } in hint.marks.iter().filter(|mark| !mark.is_present) {
                let is_shut = |node| {
                    let is_block = !board.genre.is_on_points() && board.is_blocked(node);
                    let is_full = marks.degree(node) == 2 && !board.genre.has_crossings();
                    is_block || is_full || marks.is_shaded(node)
                };
                let other = side.and_then(|side| node.neighbour(side));
                assert!(!is_shut(node) && !other.is_some_and(is_shut), "{hint:?}");
            }
            hint.marks.iter().for_each(|&mark| marks.set(mark));
        }
    }
}

#[test]
fn notes_are_true_are_made_once_and_stay() {
    let mut sides = 0;
    for (_, Generated { puzzle, solution, .. }) in &*MADE {
        let mut notes = Vec::new();
        for Hint { illustration, .. } in all_hints(puzzle, puzzle.marks()).hints {
            assert_eq!(illustration.earlier_notes.facts(), notes);
            notes.extend(illustration.notes);
        }
        assert_eq!(
            BTreeSet::from_iter(notes.iter().map(|it| (it.at, it.token))).len(),
            notes.len()
        );
        for note in notes.iter().filter(|it| matches!(it.token, Token::Inside | Token::Outside)) {
            let halves = |index: usize| index - usize::from(!puzzle.genre().is_on_points());
            let (row, col) = (halves(note.at.row) / 2, halves(note.at.col) / 2);
            let crossed =
                (0..=col).filter(|&col| solution.has_line(Cell::new(row, col), Side::Down));
            assert_eq!(crossed.count() % 2 == 1, note.token == Token::Inside);
            sides += 1;
        }
    }
    assert!(sides > 100);
}

#[test]
fn a_hint_is_given_away_in_three_parts() {
    let hint = first_hint("slither\n3 3\n3 . .\n. . .\n. . 3");
    assert_eq!(hint.caption(Reveal::Look), ["Look at A."]);
    assert!(hint.caption(Reveal::Why).concat().starts_with("At A you have a 3 in a corner: "));
    assert_eq!(hint.caption(Reveal::Marks)[1], "So its top and left sides are lines.");
    assert!(hint.text.starts_with("At r1c1 you have"));
    let shown =
        [Reveal::Look, Reveal::Why, Reveal::Marks].map(|it| hint.illustration.revealing(it));
    assert_eq!(shown.map(|it| (it.letters.len(), it.conclusions.len())), [(1, 0), (1, 0), (1, 2)]);
}

#[test]
fn a_hint_stays_near_where_the_solver_has_drawn() {
    let puzzle =
        Puzzle::parse("masyu\n7 7\nb.....b\n.......\n.......\n.......\n.......\n.......\nb.....b")
            .unwrap();
    let budget = Budget::default();
    for (row, col) in [(0, 0), (0, 6), (6, 0), (6, 6), (6, usize::MAX)] {
        let hint =
            &puzzle.hints_near(Cell::new(row, col), puzzle.marks(), 1, &budget).unwrap().hints[0];
        assert!(hint.nodes.contains(&Cell::new(row, col.min(6))));
    }
    let mut marks = puzzle.marks().clone();
    marks.set_line(Cell::new(6, 6), Side::Left, Some(true));
    assert!(puzzle.hints(&marks, 1, &budget).unwrap().hints[0].nodes.contains(&Cell::new(6, 6)));
}

#[test]
fn a_story_has_every_step_once_and_singles_out_the_deepest() {
    for (puzzle, walkthrough) in walkthroughs() {
        let Walkthrough { hints, story, grade, .. } = &walkthrough;
        assert!(story.iter().flat_map(|passage| passage.steps.clone()).eq(0..hints.len()));
        assert!(story[0].kind == PassageKind::Opening && story.len() <= 18);
        let is_routine = |passage: &&Passage| passage.kind == PassageKind::Routine;
        let deepest =
            |passage: &Passage| hints[passage.steps.clone()].iter().map(|it| it.depth).max();
        let of_keys = story.iter().filter(|it| !is_routine(it)).map(deepest).max();
        assert!(story.iter().filter(is_routine).map(deepest).max() <= of_keys);
        assert_eq!(*grade, puzzle.grade(&Budget::default()).unwrap());
        let panels = |report: Report| report.panels().count();
        assert_eq!(panels(Report::of_story(puzzle, puzzle.marks(), &walkthrough)), 1 + story.len());
        assert_eq!(panels(Report::of_hints(puzzle, puzzle.marks(), &walkthrough)), hints.len());
    }
}

#[test]
fn an_illustration_makes_its_hints_marks_and_is_read_back_from_json() {
    for (puzzle, Walkthrough { hints, .. }) in walkthroughs().step_by(3) {
        let mut marks = puzzle.marks().clone();
        for hint in hints {
            let after = hint.illustration.added_to(&marks, puzzle.genre().is_on_points());
            hint.marks.iter().for_each(|&mark| marks.set(mark));
            assert_eq!(after, marks);
            let mut json = serde_json::json!(hint.illustration);
            json["earlier_notes"] = serde_json::json!(hint.illustration.earlier_notes.facts());
            assert_eq!(serde_json::from_value::<Illustration>(json).unwrap(), hint.illustration);
        }
    }
    assert!(serde_json::from_str::<Illustration>("{}").is_err());
}

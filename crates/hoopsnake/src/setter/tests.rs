//! Hints, audits and new puzzles, held against the search and the checker.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::ControlFlow;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::base::choice::scaled;
use crate::puzzle::samples::{is_common, samples};
use crate::{
    Budget, Cell, Genre, Judgement, Mark, Marks, Progress, Puzzle, Side, Symmetry, Technique,
    Verdict,
};

/// Puzzles on boards that are not square: of each difficulty in the common genres, and one of any other.
pub(super) static MADE: LazyLock<Vec<(Difficulty, Generated)>> = LazyLock::new(|| {
    let mut made = Vec::new();
    for genre in Genre::all().filter(|&genre| !is_common(genre)) {
        let new = Generator::new(genre, 5, 6).seed(1).puzzle(0, &Budget::default()).unwrap();
        made.push((new.grade.difficulty(), new));
    }
    let common = Genre::all().filter(|&genre| is_common(genre));
    for (genre, difficulty) in common.flat_map(|genre| Difficulty::ALL.map(|d| (genre, d))) {
        let sizes = match (genre.name(), difficulty) {
            // These take a large board, and many seconds.
            ("numlin" | "slalom", Difficulty::Hard | Difficulty::Expert) => &[][..],
            ("simpleloop" | "nagare", Difficulty::Expert) => &[],
            ("numlin", Difficulty::Medium) | ("simpleloop", Difficulty::Hard) => &[(12, 13)],
            (_, Difficulty::Expert) => &[(12, 13)],
            _ => &[(8, 9), (10, 7)],
        };
        for &(rows, cols) in sizes {
            let generator = Generator::new(genre, rows, cols).difficulty(difficulty).seed(1);
            made.push((difficulty, generator.puzzle(0, &Budget::default()).unwrap()));
        }
    }
    made
});

fn solve(puzzle: &Puzzle) -> Verdict {
    puzzle.solve(&Budget::default()).unwrap()
}

pub(super) fn all_hints(puzzle: &Puzzle, marks: &Marks) -> Walkthrough {
    puzzle.hints(marks, usize::MAX, &Budget::default()).unwrap()
}

#[test]
fn a_new_puzzle_is_unique_and_of_its_grade_when_read_from_its_link() {
    for (difficulty, made) in &*MADE {
        let puzzle = Puzzle::parse(&made.puzzle.to_link().unwrap()).unwrap();
        assert_eq!(
            (solve(&puzzle), puzzle.warnings()),
            (Verdict::Unique(made.solution.clone()), &[][..])
        );
        assert_eq!(puzzle.grade(&Budget::default()).unwrap().as_ref(), Some(&made.grade));
        assert_eq!(made.grade.difficulty(), *difficulty);
        let nodes = made.solution.rows() * made.solution.cols();
        assert!(
            3 * made.solution.paths().concat().len() > nodes,
            "{}",
            puzzle.draw(&made.solution)
        );
    }
}

#[test]
fn hints_alone_finish_every_new_puzzle_and_give_its_grade() {
    let mut fired = BTreeSet::new();
    for (_, Generated { puzzle, solution, grade }) in &*MADE {
        let (mut marks, mut steps) = (puzzle.marks().clone(), BTreeMap::new());
        for hint in all_hints(puzzle, puzzle.marks()).hints {
            let is_new = |&mark: &Mark| solution.has(mark) && !marks.has(mark);
            assert!(hint.marks.iter().all(is_new) && !hint.marks.is_empty());
            hint.marks.iter().for_each(|&mark| marks.set(mark));
            *steps.entry(hint.technique).or_default() += 1;
        }
        assert_eq!(puzzle.check(&marks, &Budget::default()), Ok(Judgement::Correct));
        assert_eq!(steps, grade.steps);
        fired.extend(steps.into_keys());
    }
    let usual = [Technique::Rule, Technique::Pattern, Technique::WhatIf, Technique::Search];
    assert!(usual.iter().all(|technique| fired.contains(technique)), "{fired:?}");
}

#[test]
fn each_argument_about_the_line_fires_and_is_sound() {
    let walled = |with_a_door: bool| {
        let puzzle = Puzzle::parse("masyu/8/8/i").unwrap();
        let mut marks = puzzle.marks().clone();
        let is_within = |cell: Cell| (4..6).contains(&cell.row) && (4..6).contains(&cell.col);
        let walls = marks.size().edges().filter(|&(a, _, b)| is_within(a) != is_within(b));
        walls
            .skip(with_a_door.into())
            .for_each(|(node, side, _)| marks.set_line(node, side, Some(false)));
        (puzzle, marks)
    };
    let blank =
        |link| Puzzle::parse(link).map(|puzzle| (puzzle.clone(), puzzle.marks().clone())).unwrap();
    for ((puzzle, marks), technique, words) in [
        (blank("mashu/7/7/20300a201300a1030"), Technique::Closure, "would close the loop"),
        (blank("mashu/6/6/3200230006i0"), Technique::WhatIf, "closes too early"),
        (blank("slither/5/5/g83di16ah13d7"), Technique::InsideOutside, "is inside"),
        (blank("slalom/d/6/6/625333141d1431513427i2145/13"), Technique::Order, "must be number"),
        (blank("snake/6/6/00006000i000i4j4g24"), Technique::Cut, "only one way between"),
        (walled(false), Technique::Cut, "cannot reach"),
        (walled(true), Technique::Cut, "only way into"),
    ] {
        let forced = puzzle.given(&marks).deduce(&Budget::default()).unwrap().unwrap();
        let hints = all_hints(&puzzle, &marks).hints;
        let says =
            |hint: &Hint| hint.chain.iter().chain([&hint.text]).any(|text| text.contains(words));
        assert!(
            hints.iter().any(|hint| hint.technique == technique && says(hint)),
            "{words}: {hints:?}"
        );
        assert!(hints.iter().flat_map(|hint| &hint.marks).all(|&mark| forced.has(mark)));
    }
}

/// Most of these have many solutions, so a deduction that guessed would be caught.
#[test]
fn hints_give_just_what_all_solutions_share() {
    let mut random = ChaCha8Rng::seed_from_u64(21);
    let thinned = MADE.iter().map(|(_, made)| {
        made.puzzle.without(&made.puzzle.clues()[..2.min(made.puzzle.clues().len())])
    });
    for puzzle in samples(21, 150).flatten().chain(thinned) {
        let Some(solution) = puzzle.searched_solutions(3).pop() else {
            assert_eq!(all_hints(&puzzle, puzzle.marks()).ending, Ending::Impossible);
            continue;
        };
        let mut marks = puzzle.marks().clone();
        let hides_its_line = puzzle.genre().hides_its_line();
        solution
            .known()
            .filter(|mark| random.random_bool(0.1) && !(hides_its_line && mark.side.is_some()))
            .for_each(|mark| marks.set(mark));
        let forced = puzzle.given(&marks).deduce(&Budget::default()).unwrap().unwrap();
        let Walkthrough { hints, ending, .. } = all_hints(&puzzle, &marks);
        for mark in hints.iter().flat_map(|hint| hint.marks.clone()) {
            assert!(forced.has(mark), "{mark:?} in {}", puzzle.to_stored_text());
            marks.set(mark);
        }
        let is_missing = |mark: Mark| {
            mark.is_present && !marks.has(mark) && !(hides_its_line && mark.side.is_some())
        };
        let is_solved = puzzle.faults(&marks).is_clean();
        assert!(is_solved || !forced.known().any(is_missing), "{}", puzzle.to_stored_text());
        assert_eq!(ending, if is_solved { Ending::Solved } else { Ending::Ambiguous });
    }
}

#[test]
fn a_wrong_mark_is_named() {
    let puzzle = Puzzle::parse("masyu\n3 3\nb..\n...\n..b").unwrap();
    let mut marks = puzzle.marks().clone();
    marks.set_line(Cell::new(1, 1), Side::Down, Some(true));
    let Ending::Mistakes(faults) = all_hints(&puzzle, &marks).ending else { panic!() };
    assert_eq!(faults[0].to_string(), "at 2,2: the line to 3,2 is no part of the solution");
}

#[test]
fn each_claim_of_an_audit_holds_when_the_change_is_made() {
    let (budget, mut claims) = (Budget::default(), [0; 4]);
    let count = |puzzle: &Puzzle| Amount::Exactly(puzzle.solutions().count(&budget).unwrap());
    let easy =
        MADE.iter().filter(|(difficulty, _)| *difficulty == Difficulty::Easy).map(|(_, made)| made);
    let changed = easy.flat_map(|Generated { puzzle, solution, .. }| {
        let more = Vec::from_iter(puzzle.clues_that_fit(solution).into_iter().step_by(5));
        let fewer = &puzzle.clues()[..puzzle.clues().len() / 4];
        [puzzle.clone(), puzzle.with(&more), puzzle.without(fewer)]
    });
    for puzzle in samples(22, scaled(40)).flatten().chain(changed) {
        // A setter makes the change in the puzzle's own text.
        let reread = |changed: Puzzle| {
            changed.to_text().map_or(changed, |text| Puzzle::parse(&text).unwrap())
        };
        match puzzle.audit(&budget).unwrap() {
            Audit::Unique { solution, redundant, removable, .. } => {
                let can_go = |clues: &[_]| {
                    solve(&reread(puzzle.without(clues))) == Verdict::Unique(solution.clone())
                };
                assert!(
                    puzzle.clues().iter().all(|clue| can_go(&[*clue]) == redundant.contains(clue))
                );
                assert!(can_go(&removable));
                assert!(redundant.iter().all(|clue| removable.contains(clue)
                    || !can_go(&[&removable[..], &[*clue]].concat())));
                claims[0] += redundant.len();
            }
            Audit::Ambiguous(Ambiguity { count: total, suggestions, .. }) => {
                let unique =
                    suggestions.iter().filter(|s| s.count == Amount::Exactly(1u8.into())).count();
                assert!(unique == 0 || unique == suggestions.len());
                assert_eq!(total, count(&puzzle));
                for Suggestion { clue, count: narrowed, .. } in suggestions {
                    assert!(
                        narrowed < total && narrowed == count(&reread(puzzle.with(&[clue]))),
                        "{clue}"
                    );
                    claims[1 + usize::from(narrowed == Amount::Exactly(1u8.into()))] += 1;
                }
            }
            Audit::Impossible { conflict, .. } => {
                let core = puzzle.with_only(&conflict);
                assert_eq!(solve(&reread(core.clone())), Verdict::None);
                // Without its numbers, a Numberlink has no line, and that is not held against it.
                let is_bare = |rest: &Puzzle| {
                    conflict.len() == 1
                        && !rest.model(&Budget::default()).unwrap().has_a_place_to_begin()
                };
                let mut rests = conflict.iter().map(|&clue| core.without(&[clue]));
                assert!(
                    rests.all(|rest| is_bare(&rest) || solve(&rest) != Verdict::None),
                    "{}",
                    puzzle.to_stored_text()
                );
                claims[3] += conflict.len();
            }
        }
    }
    assert!(claims.iter().all(|&claims| claims > 50), "{claims:?}");
}

#[test]
fn an_audit_of_a_blank_board_ends_with_an_estimate() {
    let work = AtomicU64::new(0);
    let monitor = |progress: Progress| {
        work.fetch_add(progress.work, Relaxed);
        ControlFlow::Continue(())
    };
    let blank = Puzzle::blank("masyu".parse().unwrap(), 20, 20).unwrap();
    let audit = blank.audit(&Budget::default().monitor(&monitor)).unwrap();
    let Audit::Ambiguous(Ambiguity {
        count: Amount::AtLeast(_),
        estimate,
        has_all_forced,
        forced,
        ..
    }) = audit
    else {
        panic!("{audit:?}")
    };
    assert!(estimate.is_some() && has_all_forced && forced.is_blank());
    assert!(work.into_inner() < 1_000_000_000);
}

#[test]
fn an_audit_finds_every_number_that_would_make_a_slitherlink_unique() {
    let mut found = 0;
    for (_, Generated { puzzle, .. }) in
        MADE.iter().filter(|(_, made)| made.puzzle.genre().name() == "slither")
    {
        let puzzle = puzzle.without(&puzzle.clues()[..1]);
        let Audit::Ambiguous(Ambiguity { suggestions, is_exhaustive: true, .. }) =
            puzzle.audit(&Budget::default()).unwrap()
        else {
            continue;
        };
        let some_solution = puzzle.first_solutions(1, &Budget::default()).unwrap().remove(0);
        for mut clue in puzzle.clues_that_fit(&some_solution) {
            for number in 0..=4 {
                clue.number = Some(number);
                let is_unique = matches!(solve(&puzzle.with(&[clue])), Verdict::Unique(_));
                assert_eq!(
                    suggestions
                        .iter()
                        .any(|it| it.clue == clue && it.count == Amount::Exactly(1u8.into())),
                    is_unique
                );
                found += usize::from(is_unique);
            }
        }
    }
    assert!(found > 5);
}

#[test]
fn clues_of_other_boards_and_genres_do_no_harm() {
    let all_clues: Vec<_> = MADE.iter().flat_map(|(_, made)| made.puzzle.clues()).collect();
    for [puzzle, _] in samples(23, 10) {
        let crowded = puzzle.with(&all_clues);
        let read = crowded.to_text().map_or(crowded.clone(), |text| Puzzle::parse(&text).unwrap());
        assert_eq!(solve(&crowded), solve(&read));
    }
}

#[test]
fn a_batch_never_repeats_and_says_when_it_runs_dry() {
    let (generator, budget) = (
        Generator::new("masyu".parse().unwrap(), 3, 3).difficulty(Difficulty::Easy),
        Budget::default(),
    );
    let (mut batch, mut links) = (Batch::new(generator), HashSet::new());
    let end = (0..).find_map(|index| {
        let made = generator.puzzle(index, &budget).unwrap();
        match batch.admit(&made.puzzle, &budget).map(|other| other.unwrap_or(made)) {
            Ok(made) => (!links.insert(made.puzzle.to_link().unwrap())).then_some(Unmet::Unsound),
            Err(unmet) => Some(unmet),
        }
    });
    assert!(end == Some(Unmet::Exhausted(links.len())) && links.len() > 10);
}

#[test]
fn a_request_that_cannot_be_met_gets_its_reason() {
    let (masyu, budget) = ("masyu".parse().unwrap(), Budget::default());
    let unmet = |generator: Generator| generator.puzzle(0, &budget).unwrap_err();
    let expert = unmet(Generator::new(masyu, 3, 3).difficulty(Difficulty::Expert));
    assert!(matches!(expert, Unmet::Difficulty { wanted: Difficulty::Expert, .. }));
    assert_eq!(unmet(Generator::new(masyu, 2, 2)), Unmet::Unsound);
    assert_eq!(unmet(Generator::new(masyu, 1, 9)), Unmet::Size);
}

#[test]
fn without_a_difficulty_a_small_board_gets_an_easy_puzzle_and_any_other_a_medium_one() {
    let (masyu, budget) = ("masyu".parse().unwrap(), Budget::default());
    let difficulty =
        |side| Generator::new(masyu, side, side).puzzle(0, &budget).unwrap().grade.difficulty();
    assert_eq!([3, 8].map(difficulty), [Difficulty::Easy, Difficulty::Medium]);
    assert!(Generator::new(masyu, 3, 3).difficulty(Difficulty::Medium).puzzle(0, &budget).is_err());
}

#[test]
fn an_audit_finds_numbers_for_question_marks() {
    for text in [
        "slither\n3 4\n? ? ? ?\n? ? ? ?\n? ? ? ?",
        "slither\n4 4\n0 . ? ?\n. ? ? ?\n? ? ? .\n? ? . 3",
    ] {
        let draft = Puzzle::parse(text).unwrap();
        let Audit::Ambiguous(Ambiguity { numbers, .. }) = draft.audit(&Budget::default()).unwrap()
        else {
            panic!("{text}")
        };
        assert_eq!(numbers.len(), text.matches('?').count());
        assert!(numbers.iter().all(|clue| clue.number < Some(4)));
        assert!(matches!(solve(&draft.with(&numbers)), Verdict::Unique(_)));
    }
}

#[test]
fn an_audit_keeps_a_drafts_symmetry_and_puts_trivial_clues_last() {
    let (budget, mut partnered) = (Budget::default(), 0);
    let suggestions = |draft: &Puzzle| match draft.audit(&budget).unwrap() {
        Audit::Ambiguous(ambiguity) => ambiguity.suggestions,
        _ => Vec::new(),
    };
    for (genre, seed) in ["slither", "masyu"].into_iter().flat_map(|it| [(it, 1), (it, 2), (it, 3)])
    {
        let generator = Generator::new(genre.parse().unwrap(), 7, 7).seed(seed);
        let puzzle = generator.symmetry(Symmetry::Rotational).puzzle(0, &budget).unwrap().puzzle;
        let clues = puzzle.clues();
        let draft = puzzle.without(&[clues[0], clues[clues.len() - 1]]);
        let mut symmetries = Vec::new();
        for Suggestion { clue, count, partners, .. } in suggestions(&draft) {
            let mended = draft.with(&[&[clue], &partners[..]].concat());
            assert!(
                count > Amount::Exactly(1u8.into()) || matches!(solve(&mended), Verdict::Unique(_))
            );
            symmetries.push(mended.board().symmetry() != Symmetry::None);
            assert!(partners.is_empty() || symmetries.ends_with(&[true]));
            partnered += partners.len();
        }
        assert!(symmetries.is_sorted_by_key(|is_symmetric| !is_symmetric));
    }
    assert!(partnered > 5);

    let sparse =
        suggestions(&Puzzle::parse("slither\n4 4\n0 . . .\n. . . .\n. . . .\n. . . .").unwrap());
    assert!(
        !sparse.is_empty() && sparse.iter().all(|it| it.is_trivial == (it.clue.number == Some(4)))
    );
}

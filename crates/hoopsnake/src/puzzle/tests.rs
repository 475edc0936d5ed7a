//! Each genre's model against its checker, and its formats against each other.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::samples::{candidates, is_common, random_puzzle, samples};
use super::*;
use crate::base::choice::scaled;
use crate::base::grid::{Cell, Side, Size, Spot};
use crate::board::codec::Unwritable;
use crate::board::{Number, Place, Sign};

fn all_solutions(puzzle: &Puzzle) -> Vec<Marks> {
    puzzle.searched_solutions(usize::MAX)
}

#[track_caller]
fn assert_model_matches_checker(puzzle: &Puzzle) -> Vec<Marks> {
    let picture = puzzle.draw(puzzle.marks());
    let expected: HashSet<_> =
        candidates(puzzle).into_iter().filter(|marks| puzzle.faults(marks).is_clean()).collect();
    let found = all_solutions(puzzle);
    assert_eq!(found.len(), expected.len(), "\n{picture}");
    assert_eq!(HashSet::from_iter(found.iter().cloned()), expected, "\n{picture}");

    let shown = match puzzle.solve(&Budget::default()).unwrap() {
        Verdict::None => vec![],
        Verdict::Unique(only) => vec![only],
        Verdict::Multiple(one, other) => Vec::from_iter(HashSet::from([one, other])),
    };
    assert_eq!(shown.len(), found.len().min(2), "\n{picture}");

    let forced = found.first().map(|first| {
        let shared = |mark: &dyn Fn(&Marks) -> Option<bool>| {
            mark(first).filter(|_| found.iter().all(|other| mark(other) == mark(first)))
        };
        Marks::of_lines(first.size(), |node, side| shared(&|marks| marks.line(node, side)))
            .with_shading(first.shading_size(), |cell| shared(&|marks| marks.shaded(cell)))
    });
    assert_eq!(puzzle.deduce(&Budget::default()), Ok(forced), "\n{picture}");
    found
}

#[test]
fn the_model_has_just_the_solutions_that_the_checker_accepts() {
    let mut solvable = Vec::new();
    for [puzzle, transposed] in samples(1, scaled(60)) {
        let count = assert_model_matches_checker(&puzzle).len();
        assert_eq!(assert_model_matches_checker(&transposed).len(), count);
        solvable.extend((count > 0).then_some(puzzle.genre()));
    }
    let count = |genre| solvable.iter().filter(|&&solved| solved == genre).count();
    let rare = Genre::all().filter(|&it| count(it) <= if is_common(it) { 8 } else { 0 });
    assert_eq!(Vec::from_iter(rare), []);
}

#[test]
fn the_search_for_taut_paths_gives_the_verdict_of_the_general_search() {
    let (mut random, budget) = (ChaCha8Rng::seed_from_u64(9), Budget::default());
    // How many boards had no solution, one, and several.
    let mut verdicts = [0; 3];
    for _ in 0..scaled(300) {
        let size = Size::new(random.random_range(3..6), random.random_range(3..7));
        let Some(puzzle) = random_puzzle("numlin".parse().unwrap(), size, &mut random) else {
            continue;
        };
        let Some(quick) = puzzle.first_quickly(2, &budget).unwrap() else { continue };
        let expected = puzzle.searched_solutions(2).len();
        let distinct = HashSet::<_>::from_iter(&quick).len();
        assert_eq!([quick.len(), distinct], [expected; 2], "\n{}", puzzle.draw(puzzle.marks()));
        verdicts[expected] += 1;
    }
    assert!(verdicts.iter().all(|&boards| boards > 5), "{verdicts:?}");
}

#[test]
fn a_search_that_is_stopped_keeps_the_solution_that_it_has_found() {
    let puzzle = Puzzle::parse("numlin\n1 2 . .\n. . . .\n. . 2 .\n. 1 . .").unwrap();
    let stopped_after = |reports: usize| {
        let (seen, mut first) = (AtomicUsize::new(0), None);
        let monitor = |_| match seen.fetch_add(1, Relaxed) < reports {
            true => ControlFlow::Continue(()),
            false => ControlFlow::Break(()),
        };
        let verdict = puzzle.solve_or_keep_first(&mut first, &Budget::default().monitor(&monitor));
        verdict.is_err().then_some(first)
    };
    let kept = Vec::from_iter((0..).map_while(stopped_after));
    assert_eq!(kept[0], None);
    assert!(puzzle.faults(kept.last().unwrap().as_ref().unwrap()).is_clean());
}

#[test]
fn dangling_borders_are_modelled_as_they_are_checked() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    let mut solvable = 0;
    for flags in ["", "e/"].repeat(30) {
        let mut digit = || {
            char::from_digit(random.random_range(0..32) & random.random_range(0..32), 32).unwrap()
        };
        let borders = String::from_iter((0..7).map(|_| digit()));
        let puzzle = Puzzle::parse(&format!("country/{flags}5/4/{borders}")).unwrap();
        solvable += usize::from(!assert_model_matches_checker(&puzzle).is_empty());
    }
    assert!(solvable > 5);
}

#[test]
fn every_format_is_read_back_as_it_was_written() {
    let mut random = ChaCha8Rng::seed_from_u64(3);
    let large = Genre::all().map(|genre| {
        let size = if is_common(genre) { Size::new(23, 17) } else { Size::new(7, 6) };
        let tries = std::iter::repeat_with(|| random_puzzle(genre, size, &mut random));
        tries.take(20).flatten().next().unwrap_or_else(|| panic!("no large {genre}"))
    });
    for puzzle in Vec::from_iter(large.chain(samples(3, 40).flatten())) {
        let mut marks = puzzle.marks().clone();
        for (cell, side, _) in marks.size().edges() {
            let [line, shaded] =
                [(); 2].map(|()| *[None, Some(true), Some(false)].choose(&mut random).unwrap());
            marks.set_shaded(cell, shaded);
            let has_tracks = puzzle.genre().is_on_points() && puzzle.genre().has_rooms();
            let is_drawable = !puzzle.genre().hides_its_line()
                && (!has_tracks || puzzle.board().has_track(cell, side));
            marks.set_line(cell, side, line.filter(|_| is_drawable));
        }
        let clues = format!("{:?}", puzzle.board());
        let has_rocks = puzzle.genre().shades_its_line()
            && puzzle.board().size.cells().any(|cell| puzzle.board().is_blocked(cell));
        let mut texts = vec![puzzle.to_text()];
        for written in [puzzle.to_link(), puzzle.to_pzprv3(&marks)] {
            match has_rocks {
                true => assert_eq!(written, Err(Unwritable::new("rocks"))),
                false => texts.push(written),
            }
        }
        for written in texts {
            let written = written.unwrap_or_else(|error| panic!("{error}\n{clues}"));
            let read = Puzzle::parse(&written).unwrap_or_else(|error| panic!("{error}\n{written}"));
            assert_eq!(
                (format!("{:?}", read.board()), read.warnings()),
                (clues.clone(), puzzle.warnings()),
                "\n{written}"
            );
            if written.starts_with("pzprv3") && !marks.is_complete() {
                assert_eq!(read.marks(), &marks, "\n{written}");
            }
        }
    }
}

#[test]
fn a_part_of_a_solution_is_unfinished_and_one_wrong_mark_spoils_it() {
    let mut random = ChaCha8Rng::seed_from_u64(4);
    let mut judged = [0; 4];
    for [puzzle, _] in samples(4, 150) {
        let solutions = all_solutions(&puzzle);
        let Some(solution) = solutions.choose(&mut random) else { continue };
        let budget = Budget::default();
        assert_eq!(puzzle.check(solution, &budget), Ok(Judgement::Correct));
        for has_mistake in [false, true] {
            let mut list = Vec::from_iter(solution.known());
            list.retain(|mark| {
                random.random_bool(0.5) && (mark.side.is_none() || !puzzle.genre().hides_its_line())
            });
            if let Some(mark) = list.choose_mut(&mut random).filter(|_| has_mistake) {
                mark.is_present ^= true;
            }
            let mut partial = puzzle.marks().clone();
            list.iter().for_each(|&mark| partial.set(mark));
            let fits = |solution: &&Marks| {
                let mut overwritten = Marks::clone(solution);
                list.iter().for_each(|&mark| overwritten.set(mark));
                overwritten == **solution
            };
            let fitting = solutions.iter().filter(fits).count();
            assert_eq!(all_solutions(&puzzle.given(&partial)).len(), fitting);
            let kind = match puzzle.check(&partial, &budget).unwrap() {
                Judgement::Correct => 0,
                Judgement::Unfinished(_) => 1,
                Judgement::Broken(_) => 2,
                Judgement::DeadEnd(_) => 3,
            };
            assert_eq!(kind < 2, fitting > 0, "\n{}", puzzle.draw_open(&partial));
            judged[kind] += 1;
        }
    }
    assert!(judged.iter().all(|&count| count > 5), "{judged:?}");
}

#[test]
fn a_lake_gets_the_same_verdict_from_both_searches() {
    let mut random = ChaCha8Rng::seed_from_u64(5);
    let mut verdicts = [0; 3];
    for _ in 0..8000 {
        let counts: Vec<usize> = (0..6).map(|_| random.random_range(1..5)).collect();
        let [a, b, c, d, e, f] = [(); 6].map(|()| random.random_range(1..=6));
        let text = format!(
            "6 {}\n{a} {b} {c} {d}\n1\n{e} {f}\n{}",
            counts.iter().sum::<usize>(),
            format!("{counts:?}").trim_matches(['[', ']'])
        );
        let puzzle = Puzzle::parse(&text).unwrap();
        let all = all_solutions(&puzzle);
        let found = match puzzle.solve(&Budget::default()).unwrap() {
            Verdict::None => vec![],
            Verdict::Unique(only) => vec![only],
            Verdict::Multiple(a, b) => Vec::from_iter(HashSet::from([a, b])),
        };
        assert!(
            found.len() == all.len().min(2) && found.iter().all(|snake| all.contains(snake)),
            "\n{text}"
        );
        verdicts[found.len()] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 20), "{verdicts:?}");
}

#[test]
fn large_open_boards_get_their_verdict_with_little_work() {
    for genre in Genre::all() {
        for side in if is_common(genre) { [49, 50] } else { [19, 20] } {
            let reports = std::sync::atomic::AtomicU32::new(0);
            let monitor = |_| match reports.fetch_add(1, std::sync::atomic::Ordering::Relaxed) {
                ..1000 => ControlFlow::Continue(()),
                _ => ControlFlow::Break(()),
            };
            let puzzle = Puzzle::blank(genre, side, side).unwrap();
            let verdict = puzzle.solve(&Budget::default().monitor(&monitor)).unwrap();
            // An odd board has no loop through every cell, and a lone room has no second visit.
            // A Numberlink without numbers has no line.
            let is_impossible =
                matches!((genre.name(), side), ("simpleloop", 49) | ("doubleback" | "numlin", _));
            let is_open = matches!(verdict, Verdict::Multiple(..));
            assert!(is_open != is_impossible || !is_common(genre), "{genre} {side}");
        }
    }
}

#[test]
fn paths_that_fill_the_board_must_end_on_the_right_colours() {
    for link in ["arukone/20/20/1g1", "haisu/20/20/1131"] {
        let patience = crate::base::patience::Patience::new(100 * crate::base::budget::MILLISECOND);
        let puzzle = Puzzle::parse(link).unwrap();
        let verdict = patience.attempt(&Budget::default(), |budget| puzzle.solve(budget));
        assert_eq!(verdict, Ok(Some(Verdict::None)), "{link}");
    }
}

#[test]
fn the_budget_stops_a_search() {
    let puzzle = Puzzle::parse("masyu/9/9/").unwrap();
    let stop = |_| ControlFlow::Break(());
    assert_eq!(puzzle.solve(&Budget::default().monitor(&stop)), Err(Stopped::Interrupted));
    assert_eq!(puzzle.deduce(&Budget::default().monitor(&stop)), Err(Stopped::Interrupted));
    assert!(matches!(
        puzzle.solve(&Budget::default().memory(1000)),
        Err(Stopped::OverBudget { .. })
    ));
}

#[test]
fn a_puzzle_can_be_typed_in_sign_by_sign_or_glyph_by_glyph() {
    let mut glyphs = 0;
    for puzzle in samples(7, 40).flatten() {
        let (genre, size) = (puzzle.genre(), puzzle.board().size);
        // What every board has must be out of the way, and a number needs its gate or its room.
        let mut signs = Vec::from_iter(puzzle.board().signs());
        signs.sort_by_key(|(_, sign)| (!sign.kind.is_single, sign.number.is_some()));
        for uses_glyphs in [false, true] {
            let change =
                |&(spot, sign): &(Spot, Sign)| match puzzle.glyph(spot).filter(|_| uses_glyphs) {
                    Some(glyph) if !matches!(sign.kind.place, Place::Border | Place::End) => {
                        glyphs += 1;
                        Change::Glyph(spot, Some(glyph))
                    }
                    _ => Change::Put(spot, sign),
                };
            let variants = genre.variants().enumerate().map(|(index, rule)| {
                Change::NthVariant(index, puzzle.variants().any(|own| own == rule))
            });
            let blank = Puzzle::blank(genre, size.rows, size.cols).unwrap();
            let mut changes = signs.iter().map(change).chain(variants);
            assert_eq!(
                changes.try_fold(blank, |typed, change| typed.changed(change)).as_ref(),
                Ok(&puzzle)
            );
        }
    }
    assert!(glyphs > 1000);
}

#[test]
fn an_edit_takes_the_numbers_that_it_leaves_without_meaning() {
    let changed = |text, change| Puzzle::parse(text).unwrap().changed(change);
    let erase = |row, col| Change::Glyph(Cell::new(row, col).into(), None);
    let slalom = "slalom\n3 3\no . .\n1e = .\n. . .";
    assert_eq!(changed(slalom, erase(1, 1)).ok(), Puzzle::parse("slalom\n3 3\no..\n#..\n...").ok());
    assert_eq!(changed(slalom, erase(0, 0)).unwrap_err().to_string(), "Slalom needs one start");

    let rooms = "country\n1 2\n1 1\n\na b";
    let merged = changed(rooms, Change::Border(Cell::new(0, 0), Side::Right, false));
    assert_eq!(merged.ok(), Puzzle::parse("country\n1 2\n1 .\n\na a").ok());

    let five = Change::Glyph(Cell::new(0, 1).into(), Some(Glyph::Number(Number::Known(5))));
    let refusal = changed("slither\n1 2\n3 3", five).unwrap_err();
    assert_eq!(refusal.to_string(), "at 1,2: Slitherlink has no numbers above 4");
    assert!(changed("masyu\n1 2\nw b", Change::Size(0, 2)).is_err());
    assert!(changed("masyu\n1 2\nw b", erase(1, 0)).is_err());
}

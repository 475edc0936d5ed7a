//! The helpers and shortcuts of the search, each against the search alone.

use std::collections::HashSet;

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::samples::{is_common, random_puzzle};
use super::*;
use crate::base::budget::{MILLISECOND, Work};
use crate::base::choice::{forcing, scaled};
use crate::base::grid::{Cell, Mark, Side, Size, Spot};
use crate::base::patience::Patience;
use crate::board::Place;
use crate::engines::columns::Heading;
use crate::engines::turns::Turns;
use crate::setter::board_around_a_random_line;

const LONG: Work = Work::MAX / 8;
const ALONE: Turns = Turns { head_start: LONG, sweep: 0, searches: [LONG, 0] };
/// The reinforced search alone, the sweep alone, and all three in short turns.
const HELPED: [Turns; 3] = [
    Turns { head_start: 0, sweep: 0, searches: [0, LONG] },
    Turns { head_start: 0, sweep: LONG, searches: [0, 0] },
    Turns { head_start: 1000, sweep: 1000, searches: [1000, 1000] },
];
const MOST: usize = 12;

/// Its first solutions, and what all share.
fn answers(puzzle: &Puzzle, turns: Turns) -> (HashSet<Marks>, Option<Marks>) {
    let mut answers = Default::default();
    forcing(turns, || {
        let found = puzzle.searched_solutions(MOST);
        let distinct = HashSet::from_iter(found.iter().cloned());
        assert_eq!(distinct.len(), found.len());
        answers = (distinct, puzzle.deduce(&Budget::default()).unwrap());
    });
    answers
}

fn with_a_given(puzzle: &Puzzle, random: &mut ChaCha8Rng) -> Puzzle {
    let mut marks = puzzle.marks().clone();
    let node = marks.size().cells().choose(random).unwrap();
    let side = *[None, Some(Side::Right), Some(Side::Down)].choose(random).unwrap();
    marks.set(Mark { node, side, is_present: random.random_bool(0.5) });
    puzzle.given(&marks)
}

#[test]
fn each_helper_finds_what_the_search_alone_does() {
    let (mut random, mut with_solutions) = (ChaCha8Rng::seed_from_u64(21), 0);
    for genre in Genre::all() {
        // How many boards had no solution, and how many had some.
        let mut verdicts = [0; 2];
        let has_own_help =
            matches!(genre.name(), "country" | "slalom" | "nagare" | "icebarn" | "numlin");
        let usual = if is_common(genre) { 30 } else { 8 };
        for nth in 0..scaled(if has_own_help { 150 } else { usual }) {
            let size = Size::new(random.random_range(3..6), random.random_range(4..7));
            let Some(puzzle) = random_puzzle(genre, size, &mut random) else { continue };
            let puzzle = if nth % 4 == 0 { with_a_given(&puzzle, &mut random) } else { puzzle };
            let (expected, forced) = answers(&puzzle, ALONE);
            for turns in HELPED {
                let ((found, deduced), text) = (answers(&puzzle, turns), puzzle.to_stored_text());
                assert_eq!((found.len(), &deduced), (expected.len(), &forced), "{turns:?}\n{text}");
                assert!(found.len() == MOST || found == expected, "{turns:?}\n{text}");
            }
            verdicts[expected.len().min(1)] += 1;
        }
        assert!(verdicts.iter().all(|&it| it > 0) || !is_common(genre), "{genre}: {verdicts:?}");
        with_solutions += usize::from(verdicts[1] > 0);
    }
    assert!(with_solutions > 45, "{with_solutions}");
}

#[test]
fn a_helper_finds_the_loop_that_crosses_itself_where_an_earlier_one_turns() {
    let text = "roundtrip\n. . . 2n\n. . . 1e\n1w . . .\n. . . .\n. . . .";
    let puzzle = Puzzle::parse(text).unwrap();
    for turns in HELPED {
        assert_eq!(answers(&puzzle, turns).0.len(), MOST, "{turns:?}");
    }
}

#[test]
fn what_the_only_two_solutions_share_is_forced() {
    let numbers = ". . . .\n. . . .\n. 5 . .\n. . . .\n. . . .";
    let rooms = "1 2 2 2\n1 1 2 2\n1 3 2 2\n3 3 3 3\n3 3 3 3";
    let puzzle = Puzzle::parse(&format!("country\n5 4\n{numbers}\n{rooms}")).unwrap();
    let mut pairs = 0;
    for mark in puzzle.searched_solutions(usize::MAX).iter().flat_map(Marks::known) {
        let mut marks = puzzle.marks().clone();
        marks.set(mark);
        let given = puzzle.given(&marks);
        if let [one, other] = &given.searched_solutions(3)[..] {
            assert_eq!(given.deduce(&Budget::default()), Ok(Some(one.shared_with(other))));
            pairs += 1;
        }
    }
    assert!(pairs > 0);
}

#[test]
fn a_snake_with_the_clues_of_a_lake_gets_the_same_answers_from_that_search() {
    let (mut random, budget) = (ChaCha8Rng::seed_from_u64(22), &Budget::default());
    let genre: Genre = "snake".parse().unwrap();
    let rock = genre.kinds().find(|kind| kind.name == "rock").unwrap();
    let mut verdicts = [0; 3];
    for _ in 0..scaled(300) {
        let size = Size::new(random.random_range(3..8), random.random_range(3..8));
        let Some(mut board) = board_around_a_random_line(genre, size, random.random()) else {
            continue;
        };
        let is_by_rows = random.random_bool(0.5);
        for (spot, sign) in Vec::from_iter(board.signs()) {
            let is_kept = match spot {
                Spot::Cell(_) => sign.kind.name == "black circle" || random.random_bool(0.05),
                _ => matches!(spot, Spot::Row(_)) == is_by_rows,
            };
            board.set(sign.kind.place, spot, is_kept.then_some(sign));
        }
        let is_free = |&cell: &Cell| board.sign(Place::Cell, cell).is_none();
        let rocks = random.random_range(0..3);
        for cell in size.cells().filter(is_free).choose_multiple(&mut random, rocks) {
            board.put(cell, rock.sign());
        }
        let mut puzzle = Puzzle::new(board);
        if random.random_bool(0.5) {
            puzzle = with_a_given(&puzzle, &mut random);
        }
        let Some(quick) = puzzle.first_quickly(2, budget).unwrap() else { continue };
        let (all, text) = (puzzle.searched_solutions(usize::MAX), puzzle.to_stored_text());
        assert_eq!(HashSet::<_>::from_iter(&quick).len(), all.len().min(2), "{text}");
        assert!(quick.iter().all(|solution| all.contains(solution)), "{text}");
        let shared = all.iter().cloned().reduce(|shared, next| shared.shared_with(&next));
        assert_eq!(puzzle.deduce(budget), Ok(shared), "{text}");
        verdicts[quick.len()] += 1;
    }
    assert!(verdicts.iter().all(|&boards| boards > 20), "{verdicts:?}");
}

#[test]
fn the_search_by_columns_finds_the_same_snakes_in_every_heading() {
    let mut random = ChaCha8Rng::seed_from_u64(23);
    let genre: Genre = "snake".parse().unwrap();
    let rock = genre.kinds().find(|kind| kind.name == "rock").unwrap();
    let (mut verdicts, mut reached) = ([0; 3], 0);
    for _ in 0..scaled(200) {
        let size = Size::new(random.random_range(2..8), random.random_range(3..8));
        let Some(mut board) = board_around_a_random_line(genre, size, random.random()) else {
            continue;
        };
        for (spot, sign) in Vec::from_iter(board.signs()) {
            let share = match sign.kind.name {
                "white circle" => 0.05,
                "black circle" => 0.3,
                _ => 0.6,
            };
            let is_changed = sign.count().is_some() && random.random_bool(0.03);
            let sign = if is_changed { sign.numbered(random.random_range(0..4)) } else { sign };
            board.set(sign.kind.place, spot, random.random_bool(share).then_some(sign));
        }
        let cell = size.cells().choose(&mut random).unwrap();
        if random.random_bool(0.3) && board.sign(Place::Cell, cell).is_none() {
            board.put(cell, rock.sign());
        }
        let mut puzzle = Puzzle::new(board);
        if random.random_bool(0.3) {
            puzzle = with_a_given(&puzzle, &mut random);
        }
        let solutions = |turns| {
            let mut all = Vec::new();
            forcing(turns, || all = puzzle.searched_solutions(5 * MOST));
            (all.len(), (all.len() < 5 * MOST).then(|| HashSet::<_>::from_iter(all)))
        };
        let expected = solutions(ALONE);
        for heading in Heading::ALL {
            let compare = || assert_eq!(solutions(HELPED[1]), expected, "{heading:?}\n{puzzle:?}");
            reached += forcing(heading, compare).min(1);
        }
        verdicts[expected.0.min(2)] += 1;
    }
    assert!(verdicts.iter().all(|&boards| boards > 10) && reached > 400, "{verdicts:?} {reached}");
}

#[test]
fn boards_that_stall_the_search_alone_take_little_work() {
    for (text, solutions) in [
        ("country/8/8/50o000000000304000000000-1e2g", 0),
        ("country/9/9/000000820820810000008100080s00-2d84", 0),
        ("slalom/d/17/17/p1j2j2j141j2j2j1zzzc131t1331r22i41i/285", 2),
        ("snake/10/10/0000000000000000000000000000000000i4555g463454656384", 1),
        ("20 201\n1 13 6 20\n0\n10 10 10 10 10 10 10 15 8 10 10 10 10 10 10 10 10 8 10 10", 0),
    ] {
        let puzzle = Puzzle::parse(text).unwrap();
        let found = Patience::new(500 * MILLISECOND)
            .attempt(&Budget::default(), |budget| puzzle.first_solutions(2, budget));
        assert_eq!(found.unwrap().map(|found| found.len()), Some(solutions), "{text}");
    }
}

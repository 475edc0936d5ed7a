//! The sweep, the enumeration and brute force against each other.

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::count::FirstLook;
use super::race::Pace;
use super::*;
use crate::base::budget::{Pulse, Work};
use crate::base::checkpoint::Journal;
use crate::base::choice::{forcing, scaled};
use crate::base::grid::{Cell, Side, Size};
use crate::engines::search::{Enumerator, Outcome};
use crate::engines::sparse::{Keeping, Network, OrderMethod};
use crate::model::Lit;
use crate::puzzle::samples::{candidates, is_common, random_puzzle, samples};
use crate::shapes::sweep::tests::random_shape;
use crate::{Counts, Genre, Modulus};

const MOST_WORK: Work = 1_000_000_000;

fn listed(solutions: &Solutions) -> Vec<Marks> {
    solutions.list().iter(&Budget::default()).map(Result::unwrap).collect()
}

fn lengths(all: &[Marks]) -> Counts {
    let mut counts = Counts::default();
    all.iter().for_each(|marks| counts.add(Some(marks.paths().concat().len()), 1u8.into()));
    counts
}

/// Holds every question that can be asked of `solutions` against the list of `all`.
#[track_caller]
fn assert_are(solutions: &Solutions, all: &[Marks]) {
    let budget = Budget::default();
    let by_length = Counting::default().by_length(true);
    assert_eq!(solutions.count(&budget), Ok(all.len().into()), "{solutions:?}");
    assert_eq!(solutions.count_with(&by_length, &budget), Ok(lengths(all)), "{solutions:?}");
    let residues = solutions.count_with(&by_length.modulus(Modulus::new(7)), &budget);
    assert_eq!(residues, Ok(lengths(all).reduced(Modulus::new(7))), "{solutions:?}");

    let (found, all_once) = (listed(solutions), HashSet::<_>::from_iter(all));
    assert!(found.len() == all.len() && HashSet::from_iter(&found) == all_once, "{solutions:?}");
    let mut sampler = solutions.sampler(1, &budget).unwrap();
    let drawn =
        sampler.iter(&budget).take(9).filter(|drawn| all_once.contains(drawn.as_ref().unwrap()));
    assert_eq!(drawn.count(), if all.is_empty() { 0 } else { 9 }, "{solutions:?}");

    let heat = solutions.heat(&budget).unwrap();
    let having =
        |mark: &dyn Fn(&Marks) -> bool| BigUint::from(all.iter().filter(|m| mark(m)).count());
    for node in Size::new(heat.rows(), heat.cols()).cells() {
        for side in Side::ALL {
            assert_eq!(
                *heat.line(node, side),
                having(&|m| m.has_line(node, side)),
                "{solutions:?}"
            );
        }
        assert_eq!(*heat.visits(node), having(&|m| m.degree(node) > 0), "{solutions:?}");
        assert_eq!(heat.shaded(node).cloned().unwrap_or_default(), having(&|m| m.is_shaded(node)));
    }
}

/// The sweep's count, with no race, after the search has fixed all that is forced or only the obvious.
/// None if it takes too much work: in a poor order, one step may have to guess dozens of variables.
fn swept(puzzle: &Puzzle, fixes_all: bool, most_work: Work) -> Option<Counts> {
    let budget = Budget::default();
    let model = puzzle.model(&budget).unwrap();
    let mut search = Enumerator::new(&model, &budget).unwrap();
    let mut lits = Vec::new();
    if fixes_all && search.next(Work::MAX, &budget) == Ok(Outcome::Found) {
        lits.extend(
            (0..model.vars).map(Lit::of).map(|lit| lit.is(search.solver().value(lit).unwrap())),
        );
    }
    search.fix_forced(lits, Work::MAX, &budget).unwrap();
    if search.solver().is_forced(Lit::FALSE) {
        return Some(Counts::default());
    }
    let network =
        Network::of_model(&model, &|lit| search.solver().fact(lit), &mut Pulse::unwatched())
            .unwrap();
    let (arithmetic, mut spent) = (Arithmetic { by_length: true, modulus: None }, 0);
    let poll = &mut |work, _| {
        spent += work;
        if spent > most_work { Err(Stopped::Interrupted) } else { Ok(()) }
    };
    let plan = Plan::of_puzzle(network, arithmetic, poll).ok()??;
    plan.run(&mut Journal::default(), &budget, poll).ok()
}

/// The ways in which the race between the engines can go.
const PACES: [Pace; 4] = {
    const ALL: Work = Work::MAX / 4;
    [
        // The sweep wins, with only the obvious marks fixed, or with all that are forced.
        Pace { head_start: (0, 0), forcing: 0, turn: |_, _| 0 },
        Pace { head_start: (1, ALL), forcing: ALL, turn: |_, _| 0 },
        // The enumeration wins in its first turn, or the two take short turns.
        Pace { head_start: (1, ALL), forcing: ALL, turn: |_, _| 1 << 40 },
        Pace { head_start: (2, 100), forcing: 1000, turn: |work, _| work },
    ]
};

#[test]
fn small_puzzles_have_the_solutions_that_the_checker_accepts() {
    let (mut races, mut swept_genres) = ([0; 4], HashSet::new());
    for puzzle in samples(11, scaled(25)).flatten() {
        let all: Vec<_> = candidates(&puzzle)
            .into_iter()
            .filter(|marks| puzzle.faults(marks).is_clean())
            // A path that leaves by the cell where it came in looks like a loop without its route.
            .map(|marks| puzzle.confirmed(marks))
            .collect();
        let solutions = puzzle.solutions();
        assert_are(&solutions, &all);
        // Some genres have so many variables that a sweep which is left alone would never end.
        if !is_common(puzzle.genre()) {
            if let Some(counts) = swept(&puzzle, false, MOST_WORK / 50) {
                assert_eq!(counts, lengths(&all), "{}", puzzle.to_stored_text());
                swept_genres.extend((!all.is_empty()).then_some(puzzle.genre()));
            }
            continue;
        }
        // With fewer than two solutions, the sweep gets a turn only if it has the first.
        for (&pace, races) in PACES.iter().zip(&mut races).take(if all.len() < 2 { 1 } else { 4 }) {
            let picks =
                forcing(pace, || _ = forcing(FirstLook(0), || assert_are(&solutions, &all)));
            *races += usize::from(picks > 0 && all.len() > 2);
        }
    }
    assert!(races.iter().all(|&races| races > 50), "{races:?}");
    assert!(swept_genres.len() > 30, "{swept_genres:?}");
}

#[test]
fn the_sweep_counts_what_the_search_enumerates_on_larger_puzzles() {
    let mut random = ChaCha8Rng::seed_from_u64(12);
    let mut methods = Vec::from_iter(OrderMethod::all()).into_iter().cycle();
    for genre in Genre::all().filter(|&genre| is_common(genre)) {
        let size = if genre.is_on_points() { Size::new(4, 6) } else { Size::new(5, 7) };
        let puzzles = std::iter::repeat_with(|| random_puzzle(genre, size, &mut random)).flatten();
        let solved = puzzles.filter_map(|puzzle| {
            let (mut listing, budget) = (puzzle.solutions().list(), Budget::default());
            let all: Vec<_> = listing.iter(&budget).map(Result::unwrap).take(500).collect();
            (2..500).contains(&all.len()).then_some((puzzle, all))
        });
        let mut given_up = 0;
        for (puzzle, all) in solved.take(scaled(5)) {
            assert_are(&puzzle.solutions(), &all);
            // Each order of the sweep, under a genre's rules.
            for (method, fixes_all) in methods.by_ref().take(3).zip([false, true, false]) {
                forcing(method, || {
                    let text = puzzle.to_stored_text();
                    match swept(&puzzle, fixes_all, MOST_WORK) {
                        Some(counts) => assert_eq!(counts, lengths(&all), "{method:?}\n{text}"),
                        None => given_up += 1,
                    }
                });
            }
        }
        assert!(given_up <= scaled(5) / 20, "{given_up} sweeps of {genre} took too much work");
    }
}

/// On the boards above, nearly every cell is beside the rim, where a clue settles edges at once. A
/// clue far from the rim does not, and leaves too many solutions to list. So the checker judges
/// what the sweep draws, and the counts with and without an edge must add up.
#[test]
fn a_few_clues_far_from_the_rim_are_obeyed() {
    let (mut random, budget) = (ChaCha8Rng::seed_from_u64(16), Budget::default());
    for genre in Genre::all().filter(|&genre| is_common(genre)) {
        let size = if genre.is_on_points() { Size::new(5, 5) } else { Size::new(6, 6) };
        let puzzles = std::iter::repeat_with(|| {
            let board = random_puzzle(genre, size, &mut random)?.board().clone();
            let mut clues = board.clues();
            clues.retain(|clue| {
                let Cell { row, col } = clue.spot.nearest_cell();
                (2..size.rows - 2).contains(&row) && (2..size.cols - 2).contains(&col)
            });
            let puzzle = Puzzle::from_board(board.with_only(&clues), Vec::new()).ok()?;
            let edge = puzzle.marks().size().edges().choose(&mut random)?;
            Some((puzzle, edge))
        });
        let has_several =
            |puzzle: &Puzzle| puzzle.solutions().list().iter(&budget).nth(1).is_some();
        let with_several = puzzles.flatten().filter(|(puzzle, _)| has_several(puzzle));
        for (puzzle, (node, side, _)) in with_several.take(scaled(8)) {
            let text = puzzle.to_stored_text();
            forcing(PACES[0], || {
                let mut sampler = puzzle.solutions().sampler(1, &budget).unwrap();
                for drawn in sampler.iter(&budget).take(20) {
                    assert!(puzzle.faults(&drawn.unwrap()).is_clean(), "{text}");
                }
                let parts = [false, true].map(|is_drawn| {
                    let mut marks = puzzle.marks().clone();
                    marks.set_line(node, side, Some(is_drawn));
                    puzzle.given(&marks).solutions().count(&budget).unwrap()
                });
                assert_eq!(&parts.iter().sum::<BigUint>(), sampler.total(), "{text}");
            });
        }
    }
}

/// All that these rules say of the inside is known before the sweep starts, but no edge is.
#[test]
fn the_sweep_keeps_to_what_is_known_of_the_inside() {
    let count = |genre: &str, clue: &str| {
        let row = ". . . . . . .\n".repeat(2);
        let puzzle = Puzzle::parse(&format!("{genre}\n{row}. . {clue} . . . .\n{row}")).unwrap();
        swept(&puzzle, true, MOST_WORK).unwrap().total
    };
    let [white, black, grey] = ["w", "b", "g"].map(|wall| count("castle", wall));
    assert!(white > BigUint::ZERO && black > BigUint::ZERO);
    assert_eq!(white + black, grey);
    assert_eq!(count("yajilin outside", "2e"), 10u8.into());
}

#[test]
fn a_lake_is_counted_as_its_model_is_swept() {
    let mut random = ChaCha8Rng::seed_from_u64(13);
    let mut most = 0;
    for _ in 0..1500 {
        let counts: Vec<usize> = (0..7).map(|_| random.random_range(1..5)).collect();
        let [a, b, c, d, e, f] = [(); 6].map(|()| random.random_range(1..=7));
        let columns = Vec::from_iter(counts.iter().map(usize::to_string)).join(" ");
        let text =
            format!("7 {}\n{a} {b} {c} {d}\n1\n{e} {f}\n{columns}", counts.iter().sum::<usize>());
        let puzzle = Puzzle::parse(&text).unwrap();
        let all = listed(&puzzle.solutions());
        assert_eq!(swept(&puzzle, false, MOST_WORK), Some(lengths(&all)), "{text}");
        assert_eq!(puzzle.solutions().count(&Budget::default()), Ok(all.len().into()), "{text}");
        most = all.len().max(most);
    }
    assert!(most > 10);
}

/// Every loop and path on `shape`, by walking from each cell in every way.
fn walks(shape: &Shape, has_shading: bool) -> HashSet<Marks> {
    fn extend(shape: &Shape, walk: &mut Vec<Cell>, marks: &mut Marks, all: &mut HashSet<Marks>) {
        let last = walk[walk.len() - 1];
        marks.set_shaded(last, Some(true));
        for side in Side::ALL {
            let Some(next) = last.neighbour(side).filter(|&next| shape.contains(next)) else {
                continue;
            };
            if !walk.contains(&next) || next == walk[0] && walk.len() > 2 {
                marks.set_line(last, side, Some(true));
                if next == walk[0] {
                    all.insert(marks.clone());
                } else {
                    walk.push(next);
                    extend(shape, walk, marks, all);
                    walk.pop();
                }
                marks.set_line(last, side, Some(false));
            }
        }
        all.insert(marks.clone());
        marks.set_shaded(last, Some(false));
    }
    let mut marks =
        Marks::from_fn(shape.size(), |_, _| Some(false), has_shading.then_some(|_| Some(false)));
    let mut all = HashSet::new();
    shape.cells().for_each(|start| extend(shape, &mut vec![start], &mut marks, &mut all));
    all
}

#[test]
fn shapes_have_the_lines_that_a_walk_finds() {
    let mut random = ChaCha8Rng::seed_from_u64(14);
    let mut with_lines = 0;
    for (rows, cols) in [(1, 1), (1, 4), (2, 2), (2, 6), (3, 3), (4, 3), (3, 5), (4, 4)].repeat(5) {
        let mut shape = random_shape(rows, cols, &mut random);
        if random.random_bool(0.3) {
            shape = Shape::from_fn(rows, cols, |_| random.random_bool(0.7)).unwrap();
        }
        for kind in
            [Query::loops(), Query::paths(), Query::snakes(), Query::snakes().allow_diagonal(true)]
        {
            let walks = walks(&shape, kind.is_of_snakes());
            for (ends, hamiltonian) in (0..3).flat_map(|ends| [(ends, false), (ends, true)]) {
                let query = (0..ends).fold(kind.clone().hamiltonian(hamiltonian), |query, _| {
                    query.ending_at(shape.size().cells().choose(&mut random).unwrap())
                });
                let all: Vec<_> =
                    walks.iter().filter(|marks| query.accepts(&shape, marks)).cloned().collect();
                assert_are(&Solutions::on(&shape, &query), &all);
                with_lines += usize::from(!all.is_empty());
            }
        }
    }
    assert!(with_lines > 300);
}

/// A288032, A120443 and A360200 in the OEIS.
#[test]
fn published_counts_of_paths_and_snakes_are_met() {
    let on_6x6 =
        |query| count(&Shape::rectangle(6, 6).unwrap(), &query, &Budget::default()).unwrap();
    assert_eq!(on_6x6(Query::paths()), 436_619_868u32.into());
    assert_eq!(on_6x6(Query::paths().hamiltonian(true)), 229_348u32.into());
    assert_eq!(on_6x6(Query::snakes().allow_diagonal(true)), 334_536u32.into());
}

#[test]
fn counts_of_several_limbs_agree_with_each_other() {
    let (budget, shape) = (Budget::default(), Shape::rectangle(40, 7).unwrap());
    let solutions = Solutions::on(&shape, &Query::loops());
    let counts = solutions.count_with(&Counting::default().by_length(true), &budget).unwrap();
    assert!(counts.total.bits() > 150 && solutions.count(&budget).as_ref() == Ok(&counts.total));

    let heat = solutions.heat(&budget).unwrap();
    let all_cells: BigUint = counts.by_length.iter().map(|(&length, count)| count * length).sum();
    assert_eq!(shape.cells().map(|cell| heat.visits(cell)).sum::<BigUint>(), all_cells);
    assert_eq!(heat.line(Cell::new(0, 2), Side::Down), heat.line(Cell::new(39, 4), Side::Up));

    let residue = |modulus: Modulus| {
        let counts = solutions.count_with(&Counting::default().modulus(Some(modulus)), &budget);
        (counts.unwrap().total.try_into().unwrap(), modulus)
    };
    assert_eq!(
        Modulus::join(&Vec::from_iter(solutions.moduli().into_iter().map(residue))),
        Ok(counts.total)
    );
}

#[test]
fn counts_that_are_worked_out_again_give_the_same_samples_and_heat() {
    let (mut random, budget) = (ChaCha8Rng::seed_from_u64(17), &Budget::default());
    let mut reached = 0;
    for nth in 0..scaled(12) {
        // The counts on a strip grow by several limbs.
        let strip = Shape::rectangle(3, random.random_range(60..200)).unwrap();
        let shape = if nth % 4 == 0 { strip } else { random_shape(5, 6, &mut random) };
        let solutions = Solutions::on(&shape, &Query::loops());
        let results = || {
            let mut sampler = solutions.sampler(3, budget).unwrap();
            (Vec::from_iter(sampler.iter(budget).take(4)), solutions.heat(budget).unwrap())
        };
        let expected = results();
        let keeping = Keeping { most_limbs: 0, one_in: random.random_range(2..40) };
        reached += forcing(keeping, || assert_eq!(results(), expected));
    }
    assert!(reached >= 12);
}

#[test]
fn samples_pass_a_chi_square_test() {
    let budget = Budget::default();
    let puzzle = |text| Puzzle::parse(text).unwrap().solutions();
    for solutions in [
        Solutions::on(&Shape::rectangle(4, 4).unwrap(), &Query::loops()),
        Solutions::on(&Shape::rectangle(3, 4).unwrap(), &Query::snakes()),
        puzzle("masyu\n3 4\nb...\n....\n...."),
        puzzle("slither\n3 4\n. 2 . .\n. . . 1\n3 . . ."),
    ] {
        const EACH: usize = 100;
        let mut sampler = solutions.sampler(15, &budget).unwrap();
        let total = usize::try_from(sampler.total()).unwrap();
        let mut seen = HashMap::<_, usize>::new();
        sampler
            .iter(&budget)
            .take(EACH * total)
            .for_each(|drawn| *seen.entry(drawn.unwrap()).or_default() += 1);
        let chi_square = seen.values().map(|seen| seen.abs_diff(EACH).pow(2)).sum::<usize>() as f64
            / EACH as f64;
        let freedom = total as f64 - 1.0;
        assert_eq!(seen.len(), total);
        assert!(
            (chi_square - freedom).abs() < 3.5 * (2.0 * freedom).sqrt(),
            "{chi_square} of {total}"
        );
    }
}

/// If this changes, so does what users' seeds give them.
#[test]
fn a_seed_draws_the_same_whatever_the_budget() {
    let lengths = |solutions: &Solutions, budget| {
        let mut sampler = solutions.sampler(1, &budget).unwrap();
        Vec::from_iter(sampler.iter(&budget).take(4).map(|drawn| drawn.unwrap().path().len()))
    };
    let shape = Solutions::on(&Shape::rectangle(9, 9).unwrap(), &Query::paths());
    let puzzle = Puzzle::parse("masyu/8/8/0000010000000000200").unwrap().solutions();
    for budget in [Budget::default(), Budget::default().threads(3).memory(1 << 28)] {
        assert_eq!(
            [lengths(&shape, budget), lengths(&puzzle, budget)],
            [[61, 62, 62, 64], [54, 44, 44, 52]]
        );
    }
}

#[test]
fn a_stopped_count_says_how_many_it_has_found() {
    let solutions = Puzzle::parse("masyu/20/20/").unwrap().solutions();
    let reports = AtomicUsize::new(0);
    let monitor = |_| match reports.fetch_add(1, Relaxed) {
        ..1000 => ControlFlow::Continue(()),
        _ => ControlFlow::Break(()),
    };
    let late = solutions.count(&Budget::default().monitor(&monitor)).unwrap_err();
    assert!(late.stopped == Stopped::Interrupted && late.at_least > 15u8.into(), "{late:?}");
    let large = solutions.count(&Budget::default().memory(1 << 21)).unwrap_err();
    assert!(large.stopped == Stopped::Outgrown && large.at_least > late.at_least);
}

#[test]
fn the_first_of_very_many_are_listed_with_little_work() {
    let shape = Shape::rectangle(41, 41).unwrap();
    for query in [Query::loops(), Query::paths().hamiltonian(true), Query::snakes()] {
        let reports = AtomicUsize::new(0);
        let monitor = |_| match reports.fetch_add(1, Relaxed) {
            ..2000 => ControlFlow::Continue(()),
            _ => ControlFlow::Break(()),
        };
        let (mut listing, budget) =
            (Solutions::on(&shape, &query).list(), Budget::default().monitor(&monitor));
        assert_eq!(
            HashSet::<_>::from_iter(listing.iter(&budget).take(10).map(Result::unwrap)).len(),
            10
        );
    }
}

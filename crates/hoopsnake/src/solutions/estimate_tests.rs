//! Estimates, against exact counts.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::Genre;
use crate::base::budget::MILLISECOND;
use crate::base::choice::scaled;
use crate::base::grid::Size;
use crate::puzzle::samples::{is_common, random_puzzle};

/// The factor by which `estimate` is out.
fn error(estimate: Estimate, count: &BigUint) -> f64 {
    let [about, exact] =
        [&estimate.count(), count].map(|it| it.to_string().parse::<f64>().unwrap());
    (about / exact).max(exact / about)
}

#[test]
fn where_no_state_is_dropped_the_estimate_is_the_count() {
    let (mut random, budget) = (ChaCha8Rng::seed_from_u64(31), &Budget::default());
    for genre in Genre::all().filter(|&genre| is_common(genre)) {
        let size = if genre.is_on_points() { Size::new(3, 3) } else { Size::new(4, 4) };
        let puzzles = std::iter::repeat_with(|| random_puzzle(genre, size, &mut random)).flatten();
        let mut estimated = 0;
        for puzzle in puzzles.take(scaled(20)) {
            let count = puzzle.solutions().count(budget).unwrap();
            let estimate = puzzle.solutions().estimate_within(1000 * MILLISECOND, budget).unwrap();
            let is_right = estimate.map_or(count == BigUint::ZERO, |it| error(it, &count) <= 1.05);
            assert!(is_right, "{estimate:?} for {count}\n{}", puzzle.to_stored_text());
            estimated += usize::from(estimate.is_some());
        }
        assert!(estimated > 0, "{genre}");
    }
}

#[test]
fn few_states_give_an_estimate_within_its_factor() {
    let (shape, budget) = (Shape::rectangle(10, 10).unwrap(), &Budget::default());
    for query in [Query::loops(), Query::loops().hamiltonian(true), Query::paths(), Query::snakes()]
    {
        let lines = Solutions::on(&shape, &query);
        let estimate = lines.estimate_within(20 * MILLISECOND, budget).unwrap().unwrap();
        assert!(estimate.factor() > 1.1, "some states must have been dropped");
        assert!(error(estimate, &lines.count(budget).unwrap()) <= estimate.factor(), "{query:?}");
    }
}

#[test]
fn a_count_that_is_refused_or_stopped_leaves_an_estimate_if_asked() {
    let estimating = Counting::default().estimating(true);
    let loops = Solutions::on(&Shape::rectangle(20, 20).unwrap(), &Query::loops());
    let small = &Budget::default().memory(20 << 20);
    assert_eq!(loops.count(small).unwrap_err().estimate, None);
    let of_shape = loops.count_with(&estimating, small).unwrap_err().estimate.unwrap();

    let work = AtomicU64::new(0);
    let monitor = |progress: Progress| match work.fetch_add(progress.work, Relaxed) {
        done if done > 700 * MILLISECOND => ControlFlow::Break(()),
        _ => ControlFlow::Continue(()),
    };
    let blank = Puzzle::blank("masyu".parse().unwrap(), 20, 20).unwrap().solutions();
    let stopped = blank.count_with(&estimating, &Budget::default().monitor(&monitor)).unwrap_err();
    assert_eq!(stopped.stopped, Stopped::Interrupted);
    let of_puzzle = stopped.estimate.unwrap();
    assert!(error(of_puzzle, &of_shape.count()) <= of_puzzle.factor() * of_shape.factor());
}

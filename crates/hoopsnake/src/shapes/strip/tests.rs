//! Strips against counts of one rectangle at a time.

use std::collections::BTreeMap;

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::base::checkpoint::Journal;
use crate::base::choice::{forcing, scaled};
use crate::shapes::sweep;
use crate::{BigInt, count};

fn queries() -> Vec<Query> {
    let with = |query: Query, ends: &[&str]| {
        ends.iter().fold(query, |query, end| query.ending_at(end.parse::<Position>().unwrap()))
    };
    let mut queries = vec![Query::loops()];
    for kind in [Query::paths(), Query::snakes(), Query::snakes().allow_diagonal(true)] {
        let ends =
            [&[][..], &["last,1"], &["1,1", "last,last"], &["last,1", "1,1"], &["1,1", "1,last"]];
        queries.extend(ends.map(|ends| with(kind.clone(), ends)));
    }
    queries.into_iter().flat_map(|query| [query.clone().hamiltonian(true), query]).collect()
}

/// By a sweep of just that rectangle.
fn swept(rows: usize, cols: usize, query: &Query) -> BigUint {
    let (shape, mut journal) = (Shape::rectangle(rows, cols).unwrap(), Journal::default());
    sweep::count(&shape, query, Arithmetic::default(), &mut journal, &Budget::default()).unwrap();
    journal.close().total
}

#[test]
fn one_sweep_and_the_recurrence_both_give_every_length() {
    let budget = Budget::default();
    for (width, query) in
        (1..=4).flat_map(|width| queries().into_iter().map(move |query| (width, query)))
    {
        let Some(strip) = Strip::new(width, &query) else {
            assert_eq!(width, 1, "{query:?}");
            continue;
        };
        let expected: Vec<_> = (1..=9).map(|rows| swept(rows, width, &query)).collect();
        let mut counts = Vec::new();
        strip.counts(9, None, &budget, |count| counts.push(count)).unwrap();
        assert_eq!(counts, expected, "{width} {query:?}");

        let recurrence = strip.recurrence(&budget).unwrap();
        assert!(
            (1..=9).map(|n| recurrence.term(n, &budget).unwrap()).eq(expected),
            "{width} {query:?}"
        );
        let far = 3 * recurrence.states() + 10;
        assert_eq!(
            recurrence.term(far, &budget),
            Ok(swept(far, width, &query)),
            "{width} {query:?}"
        );
    }
}

#[test]
fn a_long_rectangle_is_counted_by_its_recurrence_either_way_round() {
    let budget = Budget::default().threads(2);
    let across = Query::paths().ending_at(Cell::new(0, 1)).ending_at(Cell::new(19_999, 2));
    for query in [Query::loops(), across] {
        let expected = swept(20_000, 4, &query);
        let (tall, wide) =
            (Shape::rectangle(20_000, 4).unwrap(), Shape::rectangle(4, 20_000).unwrap());
        assert_eq!(count(&wide, &query.transposed(), &budget).as_ref(), Ok(&expected));
        let residue = Strip::count_if_long(&tall, &query, Modulus::new(1000), &budget);
        assert_eq!(residue, Ok(Some(expected % 1000u32)));
    }
}

#[test]
fn the_recurrence_gives_the_count_of_any_rectangle_that_it_is_chosen_for() {
    let (mut random, budget) = (ChaCha8Rng::seed_from_u64(1), Budget::default());
    let mut with_lines = BTreeMap::<_, usize>::new();
    for _ in 0..scaled(600) {
        let mut size = [random.random_range(1..=3), random.random_range(1..=12)];
        size.shuffle(&mut random);
        let kinds =
            [("loops", Query::loops()), ("paths", Query::paths()), ("snakes", Query::snakes())];
        let (kind, query) = kinds.choose(&mut random).unwrap().clone();
        let ends = if kind == "loops" { 0 } else { random.random_range(0..=2) };
        let query = query.hamiltonian(random.random_bool(0.3)).allow_diagonal(random.random());
        let query = (0..ends).fold(query, |query, _| {
            let [row, col] = size.map(|len| {
                let places = [0, len - 1, random.random_range(0..len)].map(Coordinate::At);
                *places.get(random.random_range(0..4)).unwrap_or(&Coordinate::Last)
            });
            query.ending_at(Position { row, col })
        });
        let (shape, exact) =
            (Shape::rectangle(size[0], size[1]).unwrap(), swept(size[0], size[1], &query));
        let modulus = Modulus::new(random.random_range(2..100)).filter(|_| random.random());
        forcing(MostStates(1000), || {
            if let Some(count) = Strip::count_if_long(&shape, &query, modulus, &budget).unwrap() {
                let expected = modulus.map_or(exact.clone(), |modulus| &exact % modulus.get());
                assert_eq!(count, expected, "{size:?} {modulus:?} {query:?}");
                let key = (kind, ends, modulus.is_some(), size[0] > size[1]);
                *with_lines.entry(key).or_default() += usize::from(exact != BigUint::ZERO);
            }
        });
    }
    assert_eq!(
        with_lines.values().filter(|&&cases| cases > 0).count(),
        7 * 2 * 2,
        "{with_lines:?}"
    );
}

#[test]
fn the_generating_function_expands_to_the_counts() {
    let recurrence =
        Strip::new(5, &Query::loops()).unwrap().recurrence(&Budget::default()).unwrap();
    let (numerator, denominator) = (recurrence.numerator(), recurrence.denominator());
    let mut series: Vec<BigInt> = Vec::new();
    for n in 0..60 {
        let known: BigInt =
            denominator[1..].iter().zip(series.iter().rev()).map(|(a, b)| a * b).sum();
        series.push(numerator.get(n).cloned().unwrap_or_default() - known);
    }
    assert_eq!([&series[5], &series[59]], [&9349.into(), &swept(59, 5, &Query::loops()).into()]);

    let ladder = Strip::new(2, &Query::loops()).unwrap().recurrence(&Budget::default()).unwrap();
    assert_eq!(ladder.generating_function(), "(x^2) / (1 - 3*x + 3*x^2 - x^3)");
}

#[test]
fn a_strip_too_wide_for_a_recurrence_is_refused() {
    let strip = Strip::new(40, &Query::loops()).unwrap();
    assert!(matches!(strip.recurrence(&Budget::default()), Err(Stopped::OverBudget { .. })));
}

//! Strips against counts of one rectangle at a time.

use super::*;
use crate::checkpoint::Journal;
use crate::{BigInt, count, sweep};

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

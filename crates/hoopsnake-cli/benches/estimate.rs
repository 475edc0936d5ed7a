//! Holds estimates against exact counts. See docs/performance.md.

use std::error::Error;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use clap::Parser;
use hoopsnake::{BigUint, Budget, Cell, Generator, Genre, Progress, Query, Shape, Solutions};
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

#[derive(Parser)]
struct Options {
    /// How many cases of each kind
    #[arg(long, default_value_t = 10)]
    cases: u64,
    /// A square whose loops have been counted, as SIDE=COUNT
    #[arg(long, value_name = "SIDE=COUNT")]
    published: Vec<String>,
    /// Cargo passes this to every benchmark
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let (options, budget) = (Options::parse(), Budget::default());
    let random = &mut ChaCha8Rng::seed_from_u64(0);
    println!(
        "| cases | estimated | within the stated factor | median factor | worst true error | slowest seconds |"
    );
    println!("|---|--:|--:|--:|--:|--:|");
    for (name, query, side) in [
        ("loops", Query::loops(), 18),
        ("Hamiltonian loops", Query::loops().hamiltonian(true), 18),
        ("paths", Query::paths(), 12),
        ("snakes", Query::snakes(), 12),
    ] {
        let case = |_| counted(Solutions::on(&holed(side, random)?, &query));
        row(
            &format!("{name} on {side}x{side} with holes"),
            (0..options.cases).map(case).filter_map(Result::transpose),
        )?;
    }
    for genre in Genre::all().take(15) {
        let case = |index| {
            let puzzle = Generator::new(genre, 10, 10).puzzle(index, &budget)?.puzzle;
            let kept = Vec::from_iter(puzzle.clues().choose_multiple(random, 4).copied());
            let gone = Vec::from_iter(puzzle.clues().into_iter().filter(|it| !kept.contains(it)));
            counted(puzzle.without(&gone).solutions())
        };
        row(
            &format!("{genre}, 10x10 with 4 clues"),
            (0..options.cases).map(case).filter_map(Result::transpose),
        )?;
    }
    let published = options.published.iter().map(|text| {
        let (side, count) = text.split_once('=').ok_or("expected SIDE=COUNT")?;
        Ok((
            count.parse()?,
            Solutions::on(&Shape::rectangle(side.parse()?, side.parse()?)?, &Query::loops()),
        ))
    });
    row("published squares", published)
}

/// With their count, unless that takes more than a few seconds.
fn counted(solutions: Solutions) -> Result<Option<(BigUint, Solutions)>> {
    const MOST_WORK: u64 = 3_000_000_000;
    let work = AtomicU64::new(0);
    let monitor = |progress: Progress| match work.fetch_add(progress.work, Relaxed) {
        ..MOST_WORK => ControlFlow::Continue(()),
        _ => ControlFlow::Break(()),
    };
    Ok(solutions.count(&Budget::default().monitor(&monitor)).ok().map(|count| (count, solutions)))
}

/// A square without a few dominoes, which keeps the two colours of a chessboard even.
fn holed(side: usize, random: &mut ChaCha8Rng) -> Result<Shape> {
    let holes = [(); 4]
        .map(|()| Cell::new(random.random_range(2..side - 2), random.random_range(2..side - 3)));
    let is_hole = |cell: Cell| {
        holes.iter().any(|it| it.row == cell.row && (it.col..it.col + 2).contains(&cell.col))
    };
    Ok(Shape::from_fn(side, side, |cell| !is_hole(cell))?)
}

fn row(name: &str, cases: impl Iterator<Item = Result<(BigUint, Solutions)>>) -> Result<()> {
    let (mut factors, mut total, mut within, mut worst, mut slowest) =
        (Vec::new(), 0, 0, 1f64, 0f64);
    for case in cases {
        let ((count, solutions), start) = (case?, Instant::now());
        let estimate = solutions.estimate(&Budget::default())?;
        (total, slowest) = (total + 1, slowest.max(start.elapsed().as_secs_f64()));
        if let Some(estimate) = estimate {
            let [exact, about] =
                [count, estimate.count()].map(|count| count.to_string().parse::<f64>());
            let ratio = about? / exact?;
            let error = ratio.max(1.0 / ratio);
            (within, worst) = (within + usize::from(error <= estimate.factor()), worst.max(error));
            factors.push(estimate.factor());
        }
    }
    factors.sort_by(f64::total_cmp);
    let (estimated, median) = (factors.len(), factors.get(factors.len() / 2).unwrap_or(&f64::NAN));
    println!(
        "| {name} | {estimated} of {total} | {within} | {median} | {worst:.2} | {slowest:.1} |"
    );
    Ok(())
}

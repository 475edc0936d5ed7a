//! Counts the solutions of puzzles, in this process. See docs/performance.md.

mod graphillion;
#[expect(dead_code, reason = "only the peer's output is used")]
mod timing;

use std::collections::BTreeMap;
use std::fs;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Instant;

use clap::Parser;
use hoopsnake::{Budget, Puzzle, Query, Shape, Solutions};
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use self::graphillion::graphillion;
use self::timing::Result;

const SIDE: usize = 10;

#[derive(Parser)]
struct Options {
    /// Files with a link on each line. Puzzles up to 17x17 lose three clues, and get a second
    links: Vec<PathBuf>,
    /// A Python that has graphillion
    #[arg(long, value_name = "PATH")]
    graphillion: Option<PathBuf>,
    /// Cargo passes this to every benchmark
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let random = &mut ChaCha8Rng::seed_from_u64(1);
    println!(
        "| 10x10 | clues | puzzles | total ms | graphillion ms | times faster: total | least |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|");
    for (genre, clues) in [("masyu", 4), ("masyu", 8), ("slither", 8), ("slither", 16)] {
        sparse(genre, clues, options.graphillion.as_deref(), random)?;
    }
    with_clues_removed(&options.links, random)
}

/// Ten puzzles, each with some of the clues that fit a random loop.
fn sparse(genre: &str, clues: usize, python: Option<&Path>, random: &mut ChaCha8Rng) -> Result<()> {
    let budget = Budget::default();
    let blank = Puzzle::parse(&format!("{genre}/{SIDE}/{SIDE}/"))?;
    let nodes = Shape::rectangle(blank.marks().rows(), blank.marks().cols())?;
    let mut loops = Solutions::on(&nodes, &Query::loops()).sampler(random.random(), &budget)?;
    let (mut ours, mut theirs, mut least) = (0.0, 0.0, f64::INFINITY);
    for solution in loops.iter(&budget).take(10) {
        let mut fitting = blank.clues_that_fit(&solution?);
        let puzzle = blank.with(fitting.partial_shuffle(random, clues).0);
        let start = Instant::now();
        let count = puzzle.solutions().count(&budget)?;
        let seconds = start.elapsed().as_secs_f64();
        ours += 1000.0 * seconds;
        let Some(python) = python else { continue };
        let cells = Vec::from_iter(puzzle.to_text()?.lines().skip(2).map(String::from)).join(" ");
        let reply = graphillion(python, &format!("{genre} {SIDE} {cells}"))?.output;
        let peer: f64 = reply.strip_prefix(&format!("{count} ")).ok_or(&*reply)?.trim().parse()?;
        (theirs, least) = (theirs + 1000.0 * peer, least.min(peer / seconds));
    }
    let against =
        python.map_or("| |".into(), |_| format!("{theirs:.0} | {:.0} | {least:.0}", theirs / ours));
    println!("| {} | {clues} | 10 | {ours:.1} | {against} |", blank.genre());
    Ok(())
}

fn with_clues_removed(files: &[PathBuf], random: &mut ChaCha8Rng) -> Result<()> {
    // For each puzzle, its seconds if it was counted in time.
    let mut genres: BTreeMap<String, Vec<Option<f64>>> = BTreeMap::new();
    for file in files {
        for link in fs::read_to_string(file)?.lines() {
            let puzzle = Puzzle::parse(link)?;
            if puzzle.rows().max(puzzle.cols()) > 17 {
                continue;
            }
            let puzzle = puzzle.without(puzzle.clues().partial_shuffle(random, 3).0);
            let start = Instant::now();
            let seconds = || Some(start.elapsed().as_secs_f64()).filter(|&seconds| seconds < 1.0);
            let monitor =
                |_| seconds().map_or(ControlFlow::Break(()), |_| ControlFlow::Continue(()));
            let count = puzzle.solutions().count(&Budget::default().monitor(&monitor));
            genres.entry(puzzle.genre().to_string()).or_default().push(count.ok().and(seconds()));
        }
    }
    println!("\n| three clues removed | puzzles | counted within a second | median ms |");
    println!("|---|--:|--:|--:|");
    for (genre, times) in genres {
        let mut counted: Vec<_> = times.iter().flatten().collect();
        counted.sort_by(|a, b| a.total_cmp(b));
        let median = counted.get(times.len() / 2).map_or(f64::NAN, |&seconds| 1000.0 * seconds);
        println!("| {genre} | {} | {} | {median:.2} |", times.len(), counted.len());
    }
    Ok(())
}

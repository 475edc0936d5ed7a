//! Solves files of links beside cspuz_core, in this process. See docs/performance.md.

mod cspuz;

use std::collections::BTreeMap;
use std::error::Error;
use std::fs;
use std::path::PathBuf;

use clap::Parser;
use cspuz::{Cspuz, time};
use hoopsnake::{Audit, Budget, Difficulty, Generator, Genre, Puzzle, Verdict};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

#[derive(Parser)]
struct Options {
    /// Files with a link on each line
    links: Vec<PathBuf>,
    /// How many minimal 10x10 puzzles of each of the first fifteen genres to generate and add
    #[arg(long, value_name = "N", default_value_t = 30)]
    minimal: u64,
    /// The shared library `cspuz_solver_backend`
    #[arg(long, value_name = "PATH")]
    cspuz: Option<PathBuf>,
    /// Cargo passes this to every benchmark
    #[arg(long, hide = true)]
    bench: bool,
}

/// Milliseconds for one puzzle, decoding included.
struct Times {
    line: usize,
    solve: f64,
    deduce: f64,
    /// None where the peer is absent, or gives no solution.
    peer: Option<f64>,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let peer = options.cspuz.as_deref().map(Cspuz::load).transpose()?;
    let budget = Budget::default();
    let mut genres: BTreeMap<String, Vec<Times>> = BTreeMap::new();
    let mut batches = Vec::new();
    for file in &options.links {
        batches.push(("", fs::read_to_string(file)?));
    }
    for genre in Genre::all().take(15) {
        let links = (0..options.minimal).map(|index| Ok(minimal(genre, index)?.to_link()? + "\n"));
        batches.push((", minimal", links.collect::<Result<_>>()?));
    }
    for (label, links) in &batches {
        for (link, line) in links.lines().zip(1..) {
            let (solve, verdict) = time(|| Ok(Puzzle::parse(link)?.solve(&budget)?))?;
            let (deduce, _) = time(|| Ok(Puzzle::parse(link)?.deduce(&budget)?))?;
            let answer = peer.as_ref().map(|peer| time(|| peer.is_unique(link))).transpose()?;
            let answer = answer.and_then(|(millis, is_unique)| Some((millis, is_unique?)));
            if answer
                .is_some_and(|(_, is_unique)| is_unique != matches!(verdict, Verdict::Unique(_)))
            {
                eprintln!("the verdicts differ on {link}");
            }
            let times = Times { line, solve, deduce, peer: answer.map(|(millis, _)| millis) };
            genres
                .entry(format!("{}{label}", Puzzle::parse(link)?.genre()))
                .or_default()
                .push(times);
        }
    }

    println!(
        "| genre | puzzles | command | total ms | slowest ms (line) | cspuz_core ms | times faster: total | median | least |"
    );
    println!("|---|--:|---|--:|--:|--:|--:|--:|--:|");
    for (genre, all) in genres {
        let compared: Vec<_> =
            all.iter().filter(|times| peer.is_none() || times.peer.is_some()).collect();
        row(&genre, "solve", &compared, |times| times.solve);
        row(&genre, "deduce", &compared, |times| times.deduce);
    }
    Ok(())
}

/// A hard puzzle, less its redundant clues, until it has none.
fn minimal(genre: Genre, index: u64) -> Result<Puzzle> {
    let (generator, budget) = (Generator::new(genre, 10, 10), Budget::default());
    let mut puzzle = generator.difficulty(Difficulty::Hard).puzzle(index, &budget)?.puzzle;
    while let Audit::Unique { removable, .. } = puzzle.audit(&budget)?
        && !removable.is_empty()
    {
        puzzle = puzzle.without(&removable);
    }
    Ok(puzzle)
}

fn row(genre: &str, command: &str, all: &[&Times], ours: fn(&Times) -> f64) {
    let Some(slowest) = all.iter().max_by(|a, b| ours(a).total_cmp(&ours(b))) else { return };
    let total: f64 = all.iter().map(|times| ours(times)).sum();
    let peer: f64 = all.iter().filter_map(|times| times.peer).sum();
    let mut ratios: Vec<_> =
        all.iter().filter_map(|times| Some(times.peer? / ours(times))).collect();
    ratios.sort_by(f64::total_cmp);
    let against = ratios.first().map_or("| | |".into(), |least| {
        format!("{peer:.0} | {:.0} | {:.0} | {least:.1}", peer / total, ratios[ratios.len() / 2])
    });
    println!(
        "| {genre} | {} | {command} | {total:.1} | {:.1} ({}) | {against} |",
        all.len(),
        ours(slowest),
        slowest.line
    );
}

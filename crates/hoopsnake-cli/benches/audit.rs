//! Times `audit` on one thread: on blank boards, an overfull one, and files of links. See
//! docs/performance.md.

use std::collections::BTreeMap;
use std::error::Error;
use std::fs;
use std::path::PathBuf;
use std::time::Instant;

use clap::Parser;
use hoopsnake::{Audit, Budget, Generator, Genre, Puzzle};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The time within which an audit should end.
const TARGET_SECONDS: f64 = 2.0;

#[derive(Parser)]
struct Options {
    /// Files with a link on each line
    links: Vec<PathBuf>,
    /// Cargo passes this to every benchmark
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let options = Options::parse();
    println!("| draft | seconds | solutions |\n|---|--:|---|");
    for genre in Genre::all().take(15) {
        draft(&format!("blank 19x22 {genre}"), &Puzzle::blank(genre, 19, 22)?)?;
    }
    let made = Generator::new("slither".parse()?, 31, 31).puzzle(0, &Budget::default())?;
    draft(
        "fully clued 31x31 Slitherlink",
        &made.puzzle.with(&made.puzzle.clues_that_fit(&made.solution)),
    )?;

    let mut genres = BTreeMap::<String, Vec<(f64, bool)>>::new();
    for file in &options.links {
        for link in fs::read_to_string(file)?.lines() {
            let puzzle = Puzzle::parse(link)?;
            let (seconds, audit) = timed(&puzzle)?;
            let is_open = matches!(audit, Audit::Unique { undecided, .. } if !undecided.is_empty());
            genres.entry(puzzle.genre().to_string()).or_default().push((seconds, is_open));
        }
    }
    println!(
        "\n| genre | puzzles | median seconds | slowest | over {TARGET_SECONDS} s | with undecided clues |"
    );
    println!("|---|--:|--:|--:|--:|--:|");
    for (genre, mut runs) in genres {
        runs.sort_by(|a, b| a.0.total_cmp(&b.0));
        let [median, slowest] = [runs.len() / 2, runs.len() - 1].map(|at| runs[at].0);
        let late = runs.iter().filter(|run| run.0 > TARGET_SECONDS).count();
        let open = runs.iter().filter(|run| run.1).count();
        println!("| {genre} | {} | {median:.3} | {slowest:.2} | {late} | {open} |", runs.len());
    }
    Ok(())
}

fn timed(puzzle: &Puzzle) -> Result<(f64, Audit)> {
    let start = Instant::now();
    let audit = puzzle.audit(&Budget::default())?;
    Ok((start.elapsed().as_secs_f64(), audit))
}

fn draft(name: &str, puzzle: &Puzzle) -> Result<()> {
    let (seconds, audit) = timed(puzzle)?;
    let solutions = match audit {
        Audit::Ambiguous(it) => it.estimate.map_or(it.count.to_string(), |it| it.to_string()),
        Audit::Unique { redundant, .. } => format!("1, with {} redundant clues", redundant.len()),
        Audit::Impossible { .. } => "0".into(),
    };
    println!("| {name} | {seconds:.2} | {solutions} |");
    Ok(())
}

//! A row for each genre: the length of its code, and how long it takes to solve and to generate.
//! See docs/performance.md.

mod cspuz;

use std::error::Error;
use std::fs;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use clap::Parser;
use cspuz::{Cspuz, time};
use hoopsnake::{Budget, Difficulty, Generator, Genre, Puzzle, Verdict};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// A puzzle that takes longer is given up, and counts as taking this long.
const LIMIT: Duration = Duration::from_secs(10);
const GENERATED: u64 = 5;

#[derive(Parser)]
struct Options {
    /// Files with the link of a published puzzle on each line
    links: Vec<PathBuf>,
    /// Just these genres
    #[arg(long, value_name = "GENRE")]
    only: Vec<Genre>,
    /// The shared library `cspuz_solver_backend`
    #[arg(long, value_name = "PATH")]
    cspuz: Option<PathBuf>,
    /// Only let the peer solve this link. It cannot be stopped, so it first tries in a process apart
    #[arg(long, hide = true)]
    trial: Option<String>,
    /// Cargo passes this to every benchmark
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let peer = options.cspuz.as_deref().map(Cspuz::load).transpose()?;
    if let Some((peer, link)) = peer.as_ref().zip(options.trial) {
        return peer.is_unique(&link).map(|_| ());
    }
    let peer = peer.as_ref().zip(options.cspuz.as_deref());
    let text = options.links.iter().map(|file| Ok(fs::read_to_string(file)? + "\n"));
    let text = text.collect::<Result<String>>()?;
    let links =
        Vec::from_iter(text.lines().filter_map(|it| Some((Puzzle::parse(it).ok()?.genre(), it))));
    println!(
        "| genre | lines | puzzles | median ms | slowest ms | over 0.1 s | times cspuz_core | generating, ms |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|");
    for genre in Genre::all().filter(|it| options.only.is_empty() || options.only.contains(it)) {
        let own = Vec::from_iter(links.iter().filter(|it| it.0 == genre).map(|it| it.1));
        let (lines, solving) = (lines_of(genre)?, solving(&own, peer)?);
        println!("| {genre} | {lines} | {} | {solving} | {:.0} |", own.len(), generating(genre)?);
    }
    Ok(())
}

/// Those of its file, or of the files in its folder.
fn lines_of(genre: Genre) -> Result<usize> {
    let genres = Path::new(env!("CARGO_MANIFEST_DIR")).join("../hoopsnake/src/genres");
    let module = genres.join(genre.name().replace('-', "_"));
    let files = match fs::read_dir(&module) {
        Ok(folder) => folder.map(|entry| Ok(entry?.path())).collect::<Result<_>>()?,
        Err(_) => vec![module.with_extension("rs")],
    };
    files.iter().map(|file| Ok(fs::read_to_string(file)?.lines().count())).sum()
}

fn solving(links: &[&str], peer: Option<(&Cspuz, &Path)>) -> Result<String> {
    let (mut times, mut compared) = (Vec::new(), Vec::new());
    for link in links {
        let (ours, verdict) = time(|| {
            let puzzle = Puzzle::parse(link)?;
            Ok(within_the_limit(|budget| puzzle.solve(budget)).ok())
        })?;
        times.push(ours);
        if let Some((peer, library)) = peer
            && peer_ends_in_time(library, link)?
            && let (theirs, Some(is_unique)) = time(|| peer.is_unique(link))?
        {
            if verdict.is_some_and(|it| is_unique != matches!(it, Verdict::Unique(_))) {
                eprintln!("the verdicts differ on {link}");
            }
            compared.push([ours, theirs]);
        }
        if ours > 100.0 {
            eprintln!("{ours:.0} ms for {link}");
        }
    }
    times.sort_by(f64::total_cmp);
    let Some(slowest) = times.last() else { return Ok("| | |".into()) };
    let total = |side: usize| compared.iter().map(|both| both[side]).sum::<f64>();
    let ratio =
        if compared.len() < 10 { String::new() } else { format!("{:.0}", total(1) / total(0)) };
    let slow = times.iter().filter(|&&millis| millis > 100.0).count();
    Ok(format!("{:.2} | {slowest:.0} | {slow} | {ratio}", times[times.len() / 2]))
}

fn peer_ends_in_time(library: &Path, link: &str) -> Result<bool> {
    let mut command = Command::new(std::env::current_exe()?);
    let mut trial = command.arg("--cspuz").arg(library).args(["--trial", link]).spawn()?;
    let start = Instant::now();
    while start.elapsed() < LIMIT {
        if let Some(status) = trial.try_wait()? {
            return Ok(status.success());
        }
        std::thread::sleep(Duration::from_millis(1));
    }
    eprintln!("cspuz_core does not finish {link}");
    trial.kill()?;
    Ok(trial.wait().map(|_| false)?)
}

/// The median time for a medium 10x10. One that is not found counts as taking the limit.
fn generating(genre: Genre) -> Result<f64> {
    let generator = Generator::new(genre, 10, 10).difficulty(Difficulty::Medium);
    let millis = |index| {
        let (millis, is_made) =
            time(|| Ok(within_the_limit(|budget| generator.puzzle(index, budget)).is_ok()))?;
        Ok(if is_made { millis } else { 1000.0 * LIMIT.as_secs_f64() })
    };
    let mut times = (0..GENERATED).map(millis).collect::<Result<Vec<_>>>()?;
    times.sort_by(f64::total_cmp);
    Ok(times[times.len() / 2])
}

fn within_the_limit<T>(work: impl FnOnce(&Budget) -> T) -> T {
    let start = Instant::now();
    let monitor = |_| {
        if start.elapsed() < LIMIT { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    work(&Budget::default().monitor(&monitor))
}

//! Times the program `s52` on many lakes. See docs/performance.md.

mod timing;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use bytesize::ByteSize;
use clap::Parser;
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use self::timing::{Result, run};

const SIDE: usize = 20;

#[derive(Parser)]
struct Options {
    /// Files of lakes [default: random 20x20 lakes]
    lakes: Vec<PathBuf>,
    /// How many random lakes
    #[arg(long, default_value_t = 1000)]
    count: u64,
    /// Cargo passes this to every benchmark
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let Options { mut lakes, count, .. } = Options::parse();
    let folder = tempfile::tempdir()?;
    if lakes.is_empty() {
        for seed in 0..count {
            let path = folder.path().join(format!("seed-{seed}"));
            fs::write(&path, random_lake(seed))?;
            lakes.push(path);
        }
    }
    let time = |lake| Ok((run(Command::new(env!("CARGO_BIN_EXE_s52")).arg(lake).arg("-"))?, lake));
    let mut runs: Vec<_> = lakes.iter().map(time).collect::<Result<_>>()?;
    runs.sort_by(|a, b| a.0.seconds.total_cmp(&b.0.seconds));

    let (_, slowest) = runs.last().ok_or("no lakes")?;
    let percentile = |percent: usize| 1000.0 * runs[(runs.len() - 1) * percent / 100].0.seconds;
    let unsolvable = runs.iter().filter(|(run, _)| run.output.starts_with("No")).count();
    let memory = runs.iter().map(|(run, _)| run.peak_bytes).max().unwrap_or(0);
    println!("{} lakes, {unsolvable} without a snake, in at most {}", runs.len(), ByteSize(memory));
    println!("median {:.1} ms, 99th percentile {:.0} ms", percentile(50), percentile(99));
    println!("slowest {:.0} ms: {:?}", percentile(100), slowest.file_name().unwrap_or_default());
    Ok(())
}

/// A lake with counts near a common level, and with the parity that a snake needs, so that it
/// takes a search to decide.
fn random_lake(seed: u64) -> String {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let (level, spread) = (random.random_range(3..=11), random.random_range(0..=2));
    let mut counts: Vec<_> =
        (0..SIDE).map(|_| random.random_range(level - spread..=level + spread)).collect();
    let rocks = random.random_range(0..=SIDE);
    let squares = (0..SIDE * SIDE).map(|square| (square / SIDE + 1, square % SIDE + 1));
    let mut squares = squares.choose_multiple(&mut random, 2 + rocks);
    squares.shuffle(&mut random);
    let (head, tail) = (squares[0], squares[1]);
    counts[SIDE / 2] += (counts.iter().sum::<usize>() + head.0 + head.1 + tail.0 + tail.1 + 1) % 2;

    let length: usize = counts.iter().sum();
    let ends = format!("{} {} {} {}", head.0, head.1, tail.0, tail.1);
    let rock_lines: String =
        squares[2..].iter().map(|(row, col)| format!("{row} {col}\n")).collect();
    let counts: Vec<_> = counts.iter().map(usize::to_string).collect();
    format!("{SIDE} {length}\n{ends}\n{rocks}\n{rock_lines}{}\n", counts.join(" "))
}

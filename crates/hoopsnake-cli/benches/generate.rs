//! Makes and grades puzzles beside Simon Tatham's generators, on one thread. See docs/performance.md.

#[expect(dead_code, reason = "memory is no concern here")]
mod timing;

use std::path::{Path, PathBuf};
use std::process::Command;

use clap::Parser;
use hoopsnake::{Budget, Difficulty, Genre, Grade, Puzzle};

use self::timing::{Result, Run, run};

#[derive(Parser)]
struct Options {
    /// Simon Tatham's Pearl
    #[arg(long, value_name = "PATH")]
    pearl: Option<PathBuf>,
    /// His Loopy
    #[arg(long, value_name = "PATH")]
    loopy: Option<PathBuf>,
    /// Cargo passes this to every benchmark
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let Options { pearl, loopy, .. } = Options::parse();
    println!("| puzzles | how many | ms each | peer | its ms each | times faster |");
    println!("|---|--:|--:|---|--:|--:|");
    speed("masyu", "10x10", "hard", 200, pearl.as_deref().map(|path| (path, "10x10dt")))?;
    speed("slither", "20x20", "hard", 30, loopy.as_deref().map(|path| (path, "20x20t0dh")))?;
    speed("masyu", "30x30", "hard", 10, None)?;
    speed("yajilin", "20x20", "hard", 10, None)?;
    for genre in Genre::all().take(9) {
        speed(genre.name(), "30x30", "medium", 10, None)?;
    }

    println!(
        "\n| his puzzles | easy | medium | hard | expert | scored above his easy ones | level | below |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|");
    pearl.map(|path| agreement(&path, &["10x10de", "10x10dt"])).transpose()?;
    loopy
        .map(|path| agreement(&path, &["10x10t0de", "10x10t0dn", "10x10t0dt", "10x10t0dh"]))
        .transpose()?;
    Ok(())
}

fn tatham(path: &Path, parameters: &str, count: usize) -> Result<Run> {
    run(Command::new(path).args(["--generate", &count.to_string(), &format!("{parameters}#1")]))
}

fn speed(
    genre: &str,
    size: &str,
    difficulty: &str,
    count: usize,
    peer: Option<(&Path, &str)>,
) -> Result<()> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hoopsnake"));
    command.args([
        "generate",
        genre,
        size,
        "--difficulty",
        difficulty,
        "--seed",
        "1",
        "--threads",
        "1",
    ]);
    let each = |run: Run| 1000.0 * run.seconds / count as f64;
    let ours = each(run(command.args(["--count", &count.to_string()]))?);
    let against = match peer {
        Some((path, parameters)) => {
            let theirs = each(tatham(path, parameters, count)?);
            format!("{parameters} | {theirs:.0} | {:.1}", theirs / ours)
        }
        None => "| |".into(),
    };
    println!("| {difficulty} {genre} {size} | {count} | {ours:.1} | {against} |");
    Ok(())
}

/// Grades a hundred of each level, and compares every one with every one of the first level.
fn agreement(path: &Path, levels: &[&str]) -> Result<()> {
    let mut easy = None;
    for level in levels {
        let grade = |id| Ok(Puzzle::parse(id)?.grade(&Budget::default())?.ok_or("not unique")?);
        let grades: Vec<_> =
            tatham(path, level, 100)?.output.lines().map(grade).collect::<Result<_>>()?;
        let spread = Difficulty::ALL
            .map(|d| grades.iter().filter(|it| it.difficulty() == d).count().to_string());
        let shares = easy.as_ref().map(|easy: &Vec<Grade>| {
            let pairs = || {
                grades.iter().flat_map(|grade| {
                    easy.iter().map(move |easy| easy.score().total_cmp(&grade.score()) as i8)
                })
            };
            [-1, 0, 1].map(|order| {
                format!("{:.1}%", pairs().filter(|&o| o == order).count() as f64 / 100.0)
            })
        });
        println!(
            "| {level} | {} | {} |",
            spread.join(" | "),
            shares.unwrap_or_default().join(" | ")
        );
        easy.get_or_insert(grades);
    }
    Ok(())
}

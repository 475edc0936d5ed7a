//! What the programs `hoopsnake` and `s52` share: arguments, files, limits and the terminal.
//! It is not a library for others; that is the crate `hoopsnake`.

mod count;
mod failure;
mod input;
mod limits;
mod memory;
mod output;
mod progress;
mod s52;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Loops and snakes on grids, counted exactly.
#[derive(Parser)]
#[command(name = "hoopsnake", version, max_term_width = 100, after_help = EXAMPLES)]
struct Hoopsnake {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    limits: limits::Limits,
}

const EXAMPLES: &str = "\
Examples:
  hoopsnake count 5x5
  hoopsnake count shape.txt --hamiltonian
  hoopsnake s52 lake.in lake.out

Exit status: 0 answered, 2 bad input or usage, 3 stopped by a time or memory limit.";

#[derive(Subcommand)]
enum Command {
    /// Count the loops on a rectangle or a drawn shape
    Count(count::Count),
    /// Find the snake in a lake (KöMaL's problem S.52)
    S52(s52::S52),
}

/// Find the snake in a lake (KöMaL's problem S.52).
#[derive(Parser)]
#[command(name = "s52", version, max_term_width = 100)]
struct S52 {
    #[command(flatten)]
    command: s52::S52,
    #[command(flatten)]
    limits: limits::Limits,
}

/// Runs the program `hoopsnake`.
pub fn hoopsnake() -> ExitCode {
    let Hoopsnake { command, limits } = Hoopsnake::parse();
    match command {
        Command::Count(count) => count.run(&limits),
        Command::S52(s52) => s52.run(&limits),
    }
    .into()
}

/// Runs the program `s52`.
pub fn s52() -> ExitCode {
    let S52 { command, limits } = S52::parse();
    command.run(&limits).into()
}

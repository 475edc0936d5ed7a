//! `hoopsnake s52` as a program of its own, as the contest asks.

fn main() -> std::process::ExitCode {
    hoopsnake_cli::s52(std::env::args_os()).into()
}

//! The `hoopsnake` program.

fn main() -> std::process::ExitCode {
    hoopsnake_cli::hoopsnake(std::env::args_os()).into()
}

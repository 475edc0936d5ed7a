//! The `hoopsnake` program.

fn main() -> std::process::ExitCode {
    hoopsnake_cli::hoopsnake()
}

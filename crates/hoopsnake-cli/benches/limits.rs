//! How closely each command keeps to `--timeout` and `--max-memory`, on jobs that need far more.

#[path = "../tests/cli/large_jobs.rs"]
mod large_jobs;

use std::error::Error;
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

const TIMEOUTS: [f64; 3] = [0.02, 0.1, 0.5];
const MEGABYTES: [u64; 3] = [20, 50, 200];

fn main() -> Result<(), Box<dyn Error>> {
    // A process's peak includes its parent's at its start, so the inputs are made by another.
    if let Some(folder) = std::env::args().skip_while(|word| word != "--write-inputs").nth(1) {
        return Ok(large_jobs::write_inputs(folder.as_ref())?);
    }
    let folder = tempfile::tempdir()?;
    Command::new(std::env::current_exe()?).arg("--write-inputs").arg(folder.path()).status()?;
    // The seconds that it takes, and its bytes at the peak.
    let measure = |args: String| -> Result<(f64, u64), Box<dyn Error>> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_hoopsnake"));
        command
            .args(args.split(' '))
            .current_dir(&folder)
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        let start = Instant::now();
        let usage = command.spawn()?.wait4()?;
        usage.status.code().ok_or(format!("{args}: {}", usage.status))?;
        Ok((start.elapsed().as_secs_f64(), usage.rusage.maxrss))
    };

    println!(
        "| job | most seconds past the time limit | highest share of the memory limit |\n|---|--:|--:|"
    );
    for &(job, _, megabytes) in large_jobs::JOBS {
        let needs_memory = megabytes.is_some();
        let (mut late, mut share) = (0f64, 0f64);
        for timeout in TIMEOUTS {
            late = late.max(measure(format!("{job} --timeout {timeout}"))?.0 - timeout);
        }
        for limit in MEGABYTES.into_iter().filter(|_| needs_memory) {
            let peak = measure(format!("{job} --max-memory {limit}MB --timeout 3"))?.1;
            share = share.max(peak as f64 / (limit as f64 * 1e6));
        }
        let share = if needs_memory { format!("{share:.2}") } else { String::new() };
        println!("| `{job}` | {late:.2} | {share} |");
    }
    Ok(())
}

use super::large_jobs::{JOBS, write_inputs};
use super::*;

#[test]
fn every_command_has_a_large_job() {
    let help = hoopsnake("--help", "").stdout;
    let listed = help
        .lines()
        .skip_while(|&line| line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    let commands = listed
        .filter(|line| !line.starts_with("   "))
        .filter_map(|line| line.split_whitespace().next());
    let has_job = |command: &&str| JOBS.iter().any(|job| job.0.split(' ').next() == Some(command));
    // These only print a page that is built in.
    assert_eq!(
        Vec::from_iter(commands.filter(|command| !has_job(command))),
        ["completions", "man", "help"]
    );
}

#[test]
fn each_limit_stops_every_large_job_and_leaves_no_file() {
    let folder = tempdir().unwrap();
    write_inputs(folder.path()).unwrap();
    let files = || fs::read_dir(&folder).unwrap().count();
    let inputs = files();
    for &(job, needs_memory) in JOBS {
        let in_memory = needs_memory.then_some(("--max-memory 20MB", "under --max-memory"));
        for (limit, message) in [("--timeout 0.0001", "time limit")].into_iter().chain(in_memory) {
            let Outcome { status, stderr, .. } =
                run_in(folder.path(), HOOPSNAKE, &format!("{job} {limit}"), b"");
            let is_named = stderr.contains(message);
            assert!(
                status == 3 && is_named && files() == inputs,
                "{job} {limit}: {status} {stderr}"
            );
        }
    }
}

#[test]
fn a_large_png_is_drawn_in_little_memory() {
    assert_eq!(hoopsnake("draw 51x51 -o out.png --max-memory 20MB", ""), Outcome::answer(""));
}

#[cfg(target_os = "linux")]
#[test]
fn threads_give_way_under_a_limit_on_addresses() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("batch"), "mashu/3/3/i02\n".repeat(500)).unwrap();
    for job in ["count 14x14", "solve batch --json", "count batch"] {
        let expected = run_in(folder.path(), HOOPSNAKE, job, b"");
        assert_eq!(
            under_ulimit(folder.path(), "-v 400000", &format!("{job} --threads 64")),
            expected
        );
    }
}

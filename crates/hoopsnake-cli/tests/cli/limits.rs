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
        ["genres", "completions", "man", "help"]
    );
}

#[test]
fn each_limit_stops_every_large_job_and_leaves_no_file() {
    let folder = tempdir().unwrap();
    write_inputs(folder.path()).unwrap();
    let files = || fs::read_dir(&folder).unwrap().count();
    let inputs = files();
    for &(job, seconds, megabytes) in JOBS {
        let stops = |limit: String, messages: &[&str]| {
            let Outcome { status, stderr, .. } =
                run_in(folder.path(), HOOPSNAKE, &format!("{job} {limit}"), b"");
            let is_named = messages.iter().all(|message| stderr.contains(message));
            assert!(
                status == 3 && is_named && files() == inputs,
                "{job} {limit}: {status} {stderr}"
            );
        };
        stops(format!("--timeout {seconds}"), &["time limit"]);
        // A picture is refused while it is written, and not before.
        let place = job.split(' ').find(|word| word.starts_with("out.")).unwrap_or_default();
        megabytes.inspect(|most| {
            stops(format!("--max-memory {most}MB"), &["under --max-memory", place])
        });
    }
}

#[cfg(unix)]
#[test]
fn waiting_for_a_pipe_takes_none_of_the_time() {
    let script = r##"(echo '# slow'; sleep 1.2; echo mashu/3/3/i02) | "$0" count - --timeout 1"##;
    assert_eq!(
        run(Command::new("sh").args(["-c", script, HOOPSNAKE]), b""),
        Outcome::answer("1\n")
    );
}

/// The whole picture alone would take 68 MB.
#[cfg(target_os = "linux")]
#[test]
fn a_large_png_is_drawn_in_little_memory() {
    let folder = tempdir().unwrap();
    assert_eq!(
        under_ulimit(folder.path(), "-d 50000", "draw 51x51 -o out.png"),
        Outcome::answer("")
    );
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

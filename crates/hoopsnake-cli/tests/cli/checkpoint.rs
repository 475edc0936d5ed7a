use std::thread::sleep;
use std::time::Duration;

use super::*;

const JOB: &str = "count 13x40 --checkpoint saved";

fn expected() -> Outcome {
    hoopsnake("count 13x40", "")
}

#[test]
fn a_run_that_is_killed_again_and_again_resumes_to_the_same_count() {
    let folder = tempdir().unwrap();
    let mut command = Command::new(HOOPSNAKE);
    command.args(JOB.split(' ')).args(["--checkpoint-every", "0.002"]);
    command.current_dir(&folder).stdout(Stdio::piped());
    let output = (1..).find_map(|run| {
        let mut child = command.spawn().unwrap();
        sleep(Duration::from_millis(3 * run));
        child.kill().unwrap();
        let output = child.wait_with_output().unwrap();
        output.status.code().map(|status| (status, String::from_utf8(output.stdout).unwrap()))
    });
    assert_eq!(output, Some((0, expected().stdout)));
    assert!(fs::metadata(folder.path().join("saved")).unwrap().len() < 1000);
}

#[test]
fn each_run_that_meets_its_time_limit_saves_and_gets_further() {
    let folder = tempdir().unwrap();
    let run = || run_in(folder.path(), HOOPSNAKE, &format!("{JOB} --timeout 0.02"), b"");
    assert_eq!(
        std::iter::repeat_with(run).take(1000).find(|run| run.status != 3),
        Some(expected())
    );
}

#[cfg(unix)]
#[test]
fn ctrl_c_saves_before_it_ends_the_run() {
    let folder = tempdir().unwrap();
    let mut command = Command::new(HOOPSNAKE);
    command.args(["count", "14x3000", "--checkpoint", "saved"]).current_dir(&folder);
    command.stderr(Stdio::null());
    // A signal that comes before the sweep has begun leaves nothing to save.
    let mut statuses = [200, 1000, 5000].into_iter().map(|millis| {
        let mut child = command.spawn().unwrap();
        sleep(Duration::from_millis(millis));
        Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
        child.wait().unwrap().code()
    });
    assert_eq!(statuses.find(|_| folder.path().join("saved").exists()), Some(Some(130)));
}

#[test]
fn a_file_that_is_not_this_counts_checkpoint_is_left_alone() {
    let folder = tempdir().unwrap();
    let (run, file) =
        (|args| run_in(folder.path(), HOOPSNAKE, args, b""), folder.path().join("saved"));
    assert_eq!(run("count 5x5 --checkpoint saved"), Outcome::answer("9349\n"));
    let saved = fs::read(&file).unwrap();
    for (content, message) in [
        (&saved[..], "of another count"),
        (&saved[..50], "damaged"),
        (b"notes", "not a checkpoint"),
    ] {
        fs::write(&file, content).unwrap();
        run(JOB).assert_fails(2, message);
        assert_eq!(fs::read(&file).unwrap(), content);
    }
    run("count 5x5 --checkpoint no/such/folder").assert_fails(2, "cannot write");
    run("count 30x30 --checkpoint other").assert_fails(3, "memory");
    assert!(!folder.path().join("other").exists());
    run("count 5x5 6x6 --checkpoint other").assert_fails(2, "just one input");
}

/// These were saved in mid-run, and must open in every release.
#[test]
fn stored_checkpoints_resume() {
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/checkpoints");
    for (name, job) in [
        ("v1-dense", "count 5x41 --from 1,1 --to last,last"),
        ("v1-sparse", "count 4x9 --of snakes --by-length"),
        ("v1-puzzle", "count masyu/6/8/000010000000002"),
    ] {
        let folder = tempdir().unwrap();
        fs::copy(stored.join(name), folder.path().join("saved")).unwrap();
        let resumed = run_in(folder.path(), HOOPSNAKE, &format!("{job} --checkpoint saved"), b"");
        assert_eq!(resumed, hoopsnake(job, ""));
    }
}

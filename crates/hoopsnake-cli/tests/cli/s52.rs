use super::*;

#[test]
fn both_programs_solve_a_lake() {
    for (program, args) in [(HOOPSNAKE, "s52 in out"), (S52, "in out")] {
        let folder = tempdir().unwrap();
        for (lake, picture) in [(LAKE, SNAKE), ("3 5\n1 1 3 3\n0\n1 1 2", "No solution\n")] {
            fs::write(folder.path().join("in"), lake).unwrap();
            assert_eq!(run_in(folder.path(), program, args, b""), Outcome::answer(""));
            assert_eq!(fs::read_to_string(folder.path().join("out")).unwrap(), picture);
        }
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }
}

#[test]
fn the_other_readings_of_the_problem_are_options() {
    let outcome = hoopsnake("s52 - - --column-first --head 1", "2 3\n1 2 2 1\n1\n1 1\n1 2");
    assert_eq!(outcome, Outcome::answer("  #  3\n  1  2\n"));
}

#[test]
fn a_failure_leaves_existing_files_untouched() {
    let folder = tempdir().unwrap();
    let files = [("good", LAKE), ("bad", "3 5\n1 1 3\n"), ("out", "precious")];
    for (name, content) in files {
        fs::write(folder.path().join(name), content).unwrap();
    }
    let s52 = |args| run_in(folder.path(), S52, args, b"");
    s52("bad out").assert_fails(2, "bad: line 2, column 1: expected 4 numbers");
    s52("missing out").assert_fails(2, "missing: ");
    s52("good out --max-memory 1").assert_fails(3, "memory");
    s52("good ./good").assert_fails(2, "this is the input file");
    s52("good nowhere/out").assert_fails(2, "nowhere/out: cannot write");
    for (name, content) in files {
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), content);
    }
}

#[cfg(unix)]
#[test]
fn the_output_keeps_its_link_and_its_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempdir().unwrap();
    let (file, link) = (folder.path().join("file"), folder.path().join("link"));
    fs::write(&file, "old").unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&file, &link).unwrap();
    assert_eq!(run_in(folder.path(), S52, "- link", LAKE.as_bytes()), Outcome::answer(""));
    assert!(link.is_symlink());
    assert_eq!(fs::read_to_string(&file).unwrap(), SNAKE);
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o640);
}

#[cfg(target_os = "linux")]
#[test]
fn files_behind_the_standard_streams_are_not_replaced() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("in"), LAKE).unwrap();
    let script = "echo old >log; \"$0\" in /dev/stdout >>log; \"$0\" - in <in; cat log in";
    let output = Command::new("sh").args(["-c", script, S52]).current_dir(&folder).output();
    assert_eq!(String::from_utf8(output.unwrap().stdout).unwrap(), format!("old\n{SNAKE}{LAKE}"));
}

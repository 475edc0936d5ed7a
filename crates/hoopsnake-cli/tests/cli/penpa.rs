use super::*;

const MASYU: &str = "mashu/3/3/i02";

#[test]
fn a_link_is_for_solvers_unless_the_editor_is_asked_for() {
    for (format, page, has_check) in [("penpa", "solve", true), ("penpa-edit", "edit", false)] {
        let outcome = hoopsnake(&format!("convert {MASYU} --to {format} --json"), "");
        assert_eq!((outcome.status, outcome.stderr.as_str()), (0, ""));
        let link = objects(&outcome)[0]["url"].as_str().unwrap().to_owned();
        assert!(link.contains(&format!("/#m={page}&p=")), "{link}");
        assert_eq!(link.contains("&a="), has_check);
        let back = hoopsnake("convert - --to link", link);
        assert_eq!(back, Outcome::answer(&format!("https://puzz.link/p?{MASYU}\n")));
    }
}

#[test]
fn a_puzzle_without_one_solution_gets_a_link_without_a_check() {
    let marked = "pzprv3\nmashu\n2\n3\n. . .\n. . .\n1 0\n0 0\n0 0 0\n";
    for (puzzle, warnings) in [
        ("mashu/3/3/000", &["several solutions"][..]),
        ("mashu/3/3/900", &["no solution"]),
        (marked, &["marks", "no answer check"]),
    ] {
        let Outcome { status, stdout, stderr } = hoopsnake("convert - --to penpa", puzzle);
        assert!(status == 0 && stdout.contains("#m=solve&p=") && !stdout.contains("&a="));
        assert!(warnings.iter().all(|warning| stderr.contains(warning)), "{stderr}");
    }
}

#[test]
fn a_board_that_penpa_cannot_open_is_refused() {
    for format in ["penpa", "penpa-edit"] {
        hoopsnake(&format!("convert - --to {format}"), "mashu/101/3/")
            .assert_fails(2, "more than 100 rows or columns");
    }
}

#[test]
fn the_answer_check_keeps_to_the_limits() {
    hoopsnake("convert - --to penpa --max-memory 1MB", "mashu/30/30/")
        .assert_fails(3, "--max-memory");
}

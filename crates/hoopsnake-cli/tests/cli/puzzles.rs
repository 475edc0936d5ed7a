use std::io::{BufRead, BufReader};

use serde_json::{Value, json};

use super::*;

const UNIQUE: &str = "https://puzz.link/p?mashu/3/3/i02";
const AMBIGUOUS: &str = "https://puzz.link/p?simpleloop/4/3/";
const IMPOSSIBLE: &str = "https://puzz.link/p?slither/1/1/3";

/// The exit status, and the lines of JSON.
fn json(args: &str, stdin: &str) -> (i32, Vec<Value>) {
    let outcome = hoopsnake(&format!("{args} --json"), stdin);
    (outcome.status, outcome.stdout.lines().map(|line| line.parse().unwrap()).collect())
}

fn statuses((exit, lines): (i32, Vec<Value>)) -> (i32, String) {
    (exit, Vec::from_iter(lines.iter().map(|line| line["status"].as_str().unwrap())).join(" "))
}

#[test]
fn a_solution_has_its_lines_and_its_path() {
    let solution = json!({
        "right": ["11", "00", "11"],
        "down": ["101", "101"],
        "path": [[0, 0], [0, 1], [0, 2], [1, 2], [2, 2], [2, 1], [2, 0], [1, 0]],
    });
    let expected =
        json!({ "genre": "masyu", "rows": 3, "cols": 3, "status": "unique", "solution": solution });
    assert_eq!(json(&format!("solve {UNIQUE}"), ""), (0, vec![expected]));
    let (_, snake) = json("solve -", LAKE);
    assert_eq!(snake[0]["solution"]["shaded"], json!(["111", "001", "001"]));
}

#[test]
fn only_a_unique_solution_exits_with_0() {
    let (exit, lines) = json(&format!("solve {AMBIGUOUS}"), "");
    assert!(
        exit == 1 && lines[0]["other"].is_object() && lines[0]["other"] != lines[0]["solution"]
    );
    assert_eq!(statuses(json(&format!("solve {IMPOSSIBLE}"), "")), (1, "none".into()));
    assert_eq!(
        statuses(json(&format!("solve {UNIQUE} --timeout 1e-9"), "")),
        (3, "timeout".into())
    );
    assert_eq!(
        statuses(json(&format!("deduce {IMPOSSIBLE} {AMBIGUOUS}"), "")),
        (0, "none multiple".into())
    );
}

#[test]
fn a_batch_keeps_its_order_and_outlives_a_bad_line() {
    let batch = format!(
        "\u{feff}# Sunday\r\n{UNIQUE}\r\n\r\nmashu/3/3/!\r\n7,\"{AMBIGUOUS}\"\r\n{IMPOSSIBLE}\r\n"
    );
    for threads in [1, 4] {
        let (exit, lines) = json(
            &format!("solve - --threads {threads}"),
            &batch.repeat(40).replace("\n\u{feff}", "\n"),
        );
        assert!(
            lines[1]["error"]
                .as_str()
                .unwrap()
                .starts_with("standard input: line 4, column 11: `!`")
        );
        assert_eq!(statuses((exit, lines)), (2, ["unique error multiple none"; 40].join(" ")));
    }
}

#[test]
fn a_batch_answers_a_line_before_the_next_arrives() {
    for threads in ["1", "2"] {
        let mut command = Command::new(HOOPSNAKE);
        command.args(["convert", "-", "--to", "link", "--threads", threads]);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut replies = BufReader::new(child.stdout.take().unwrap()).lines();
        for _ in 0..3 {
            writeln!(child.stdin.as_mut().unwrap(), "pearl/3/3/i02").unwrap();
            assert_eq!(replies.next().unwrap().unwrap(), UNIQUE);
        }
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn a_plain_grid_takes_its_genre_from_the_option() {
    let grid = "3 3\nb - -\n- - -\n- - b\n";
    hoopsnake("solve -", grid).assert_fails(2, "--genre");
    hoopsnake("solve - --genre sudoku", grid).assert_fails(2, "`hoopsnake genres` lists them all");
    assert_eq!(
        hoopsnake("convert - --genre Masyu --to link", grid),
        Outcome::answer(&format!("{UNIQUE}\n"))
    );
}

#[test]
fn a_link_in_a_comment_or_title_does_not_replace_the_grid() {
    let file = format!("# from {AMBIGUOUS}\nSet on Mar/12/2024\nmasyu\n3 3\nb..\n...\n..b\n");
    assert_eq!(hoopsnake("convert - --to link", file), Outcome::answer(&format!("{UNIQUE}\n")));
    assert_eq!(statuses(json("solve -", "sudoku/4/4/\nkakuro/4/4/")), (2, "error error".into()));
}

#[test]
fn marks_are_checked_and_can_be_given() {
    let with_lines = |right: &str| {
        format!("pzprv3/simpleloop/3/4/{}{right}/{}", ". . . ./".repeat(3), "0 0 0 0/".repeat(2))
    };
    let partial = with_lines("0 1 0/1 0 0/0 0 0");
    assert_eq!(statuses(json("solve -", &partial)), (1, "multiple".into()));
    assert_eq!(
        statuses(json("solve - --marks", &with_lines("0 -1 0/0 0 0/0 0 0"))),
        (0, "unique".into())
    );
    assert_eq!(
        statuses(json("check -", &with_lines("1 0 0/0 0 0/0 0 0"))),
        (0, "unfinished".into())
    );
    let (exit, lines) = json("check -", &partial);
    assert_eq!(
        (exit, &lines[0]["status"], &lines[0]["fault"]["place"]),
        (1, &json!("wrong"), &json!([1, 0]))
    );

    let closed_early = hoopsnake("check -", "pzprv3/simpleloop/2/3/. . ./. . ./1 0/1 0/1 1 0");
    assert!(closed_early.stdout.contains("wrong: at 1,3: the loop must pass through this cell"));

    let solved = hoopsnake(&format!("convert {UNIQUE} --to pzprv3 --solution"), "").stdout;
    assert_eq!(statuses(json("check -", &solved)), (0, "correct".into()));
}

#[test]
fn a_solution_is_written_only_where_there_is_one_and_a_place_for_it() {
    hoopsnake(&format!("convert {IMPOSSIBLE} --to pzprv3 --solution"), "")
        .assert_fails(1, "no solution");
    hoopsnake(&format!("convert {UNIQUE} --to link --solution"), "").assert_fails(2, "only pzprv3");
    assert!(
        hoopsnake(&format!("convert {AMBIGUOUS} --to pzprv3 --solution"), "")
            .stderr
            .contains("one of several")
    );
}

#[test]
fn an_address_of_the_workbench_brings_its_marks() {
    let address = "https://example.org/#play=simpleloop/4/3/000&marks=ac&v=1";
    assert_eq!(statuses(json(&format!("solve {address}"), "")), (1, "multiple".into()));
    assert_eq!(statuses(json(&format!("solve {address} --marks"), "")), (0, "unique".into()));
    hoopsnake("solve #shape=11-11&v=1", "").assert_fails(2, "this is a shape");
}

#[test]
fn a_shortened_link_is_not_taken_for_a_file() {
    for link in ["https://tinyurl.com/2p8abcd", "bit.ly/3abcd"] {
        hoopsnake(&format!("count {link}"), "").assert_fails(2, "open the short link");
    }
}

#[test]
fn a_title_and_an_author_survive_every_format_that_has_room() {
    let text =
        "# title: Két sarok, ましゅ\n# author: hoopsnake\nmasyu v1\n3 3\nb . .\n. . .\n. . b\n";
    let formats = ["pzprv3", "penpa", "penpa-edit", "text"];
    let converted = formats.iter().fold(text.to_owned(), |text, format| {
        hoopsnake(&format!("convert - --to {format}"), text).stdout
    });
    assert_eq!(converted, text);
    let json = &objects(&hoopsnake("convert - --to link --json", text))[0];
    assert_eq!([&json["title"], &json["author"]], ["Két sarok, ましゅ", "hoopsnake"]);
}

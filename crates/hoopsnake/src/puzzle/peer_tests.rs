//! The rules and the formats against those of pzprjs, the engine behind puzz.link.
//!
//! A model that is too strict shows only as a missing solution. So pzprjs judges every line that has
//! the right form, on small random boards. docs/developing.md says how to run this.

use std::collections::HashSet;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use super::samples::{candidates, samples_of};
use crate::{Cell, Genre, Marks, Puzzle, Side};

const BOARDS: usize = 250;
/// A board with more lines is passed over, since pzprjs would take seconds for it. Where paths can end
/// anywhere, even the smallest boards that say anything have ten times as many.
const MOST_LINES: usize = 400;

/// For each line of JSON, this says which of its pzprv3 `files` are correct answers, and gives the
/// link and the file that pzprjs writes for its `link`. Only pzprjs's editor keeps marks off the
/// places where none may be, so that is looked at too.
const JUDGE: &str = r#"
const pzpr = require(require("path").resolve(process.argv[1]));
const open = (text) => new pzpr.Puzzle({ type: "player" }).open(text);
require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { link, files } = JSON.parse(line);
  const puzzle = open(link);
  const written = [puzzle.getURL(), puzzle.getFileData()];
  const correct = files.map((file) => {
    const { board } = puzzle.open(file);
    const isForbidden = (it) => it.line && it.enableLineNG && it.isLineNG();
    const isMisshaded = (it) => it.qans && !it.allowShade();
    return puzzle.check().complete && !Array.from(board.border).some(isForbidden)
      && !Array.from(board.cell).some(isMisshaded);
  });
  console.log(JSON.stringify({ written, correct }));
});
"#;

#[test]
#[ignore = "it needs Node.js, and the path of pzpr.js in PZPR"]
fn pzprjs_accepts_just_our_solutions_and_writes_the_same_puzzles() {
    let (script, only) =
        (std::env::var("PZPR").unwrap(), std::env::var("GENRES").unwrap_or_default());
    let mut command = Command::new("node");
    command.args(["--eval", JUDGE, &script]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut node = command.spawn().unwrap();
    let mut replies = BufReader::new(node.stdout.take().unwrap()).lines();
    let mut failures = Vec::new();
    for genre in
        Genre::all().filter(|it| only.is_empty() || only.split(' ').any(|own| own == it.name()))
    {
        let (mut boards, mut lines, mut solutions, before) = (0, 0, 0, failures.len());
        for [puzzle, _] in samples_of(genre, 77, 4 * BOARDS) {
            if boards == BOARDS {
                break;
            }
            let Ok(link) = puzzle.to_link() else { continue };
            let mut all = candidates(&puzzle);
            // pzprjs lets an answer without a line pass on a board without clues, and we do not.
            all.retain(|it| puzzle.faults(it).is_line_whole && !it.paths().is_empty());
            // A file cannot hold a line that leaves the dotted sides.
            if genre.is_on_points() && genre.has_rooms() {
                let is_on_track = |it: &Marks, (point, side, _): (Cell, Side, Cell)| {
                    !it.has_line(point, side) || puzzle.board().has_track(point, side)
                };
                all.retain(|it| it.size().edges().all(|edge| is_on_track(it, edge)));
            }
            if all.len() > MOST_LINES * if genre.has_free_ends() { 10 } else { 1 } {
                continue;
            }
            let files: Result<Vec<_>, _> =
                all.iter().map(|marks| puzzle.to_pzprv3(marks)).collect();
            let Ok(files) = files else { continue };
            writeln!(node.stdin.as_ref().unwrap(), "{}", json!({ "link": link, "files": files }))
                .unwrap();
            let reply: Value = replies.next().expect(&link).unwrap().parse().unwrap();
            let found = HashSet::<_>::from_iter(puzzle.searched_solutions(usize::MAX));
            let verdicts = all.iter().zip(reply["correct"].as_array().unwrap());
            if let Some((marks, verdict)) =
                verdicts.clone().find(|(it, verdict)| **verdict != found.contains(it))
            {
                failures.push(format!("pzprjs says {verdict}: {link}\n{}", puzzle.draw(marks)));
            }
            for text in reply["written"].as_array().unwrap().iter().filter_map(Value::as_str) {
                if !Puzzle::parse(text).is_ok_and(|read| read.board() == puzzle.board()) {
                    failures.push(format!("pzprjs writes {link} as {text}"));
                }
            }
            (boards, lines, solutions) = (boards + 1, lines + all.len(), solutions + found.len());
        }
        println!(
            "{genre}: {boards} boards, {lines} lines, {solutions} solutions, {} failures",
            failures.len() - before
        );
        failures.truncate(before + 2);
    }
    drop(node.stdin.take());
    node.wait().unwrap();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

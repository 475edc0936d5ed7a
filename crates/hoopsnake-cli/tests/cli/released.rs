//! Repeats runs of release 0.1.0, and compares with what it gave. See docs/compatibility.md.
//!
//! Each line of a table is one run, in a copy of the folder `files`:
//!
//! | field | meaning |
//! |---|---|
//! | `run`, `stdin` | the command line, and its standard input |
//! | `status` | its exit status |
//! | `text` | its output, where that is meant for other programs |
//! | `json` | its lines of JSON, to which fields may be added |
//! | `varies` | the fields that keep only their form, since a seed, a grade or a choice decides them |
//! | `any_order` | whether those lines may come in another order |
//! | `writes` | a file that it makes |

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::{HOOPSNAKE, S52, objects, run_in};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/release-0.1.0");
/// These fields hold sentences, which any release may improve.
const WORDED: [&str; 2] = ["error", "warnings"];

#[test]
fn commands_options_json_and_exit_statuses_are_as_released() {
    repeat_all("commands.jsonl");
}

#[test]
fn puzzles_that_the_release_wrote_open_whole() {
    repeat_all("formats.jsonl");
}

#[test]
fn the_comparison_allows_additions_and_nothing_else() {
    let released = json!({ "count": "1", "hints": [{ "text": "a" }], "steps": { "rule": 2 } });
    let accepts = |field: &str, value: Value| {
        let mut today = released.clone();
        today[field] = value;
        keeps(&released, &today, &["hints", "steps"])
    };
    assert!(accepts("new", json!(1)));
    assert!(accepts("hints", json!([{ "text": "b", "new": 1 }, { "text": "c" }])));
    assert!(accepts("steps", json!({ "cut": 1 })));
    for (field, value) in [
        ("count", json!("2")),
        ("count", json!(1)),
        ("hints", json!([])),
        ("hints", json!([{ "sentence": "a" }])),
        ("hints", json!([{ "text": ["a"] }])),
        ("steps", json!({ "rule": "2" })),
    ] {
        assert!(!accepts(field, value.clone()), "{field}: {value}");
    }
    assert!(!keeps(&json!({ "fault": null }), &json!({}), &[]));
}

fn repeat_all(table: &str) {
    let runs = fs::read_to_string(Path::new(FOLDER).join(table)).unwrap();
    let runs = runs.lines().map(|line| line.parse().unwrap());
    let changes: Vec<_> = runs.filter_map(|run| change_in(&run)).collect();
    assert!(changes.is_empty(), "{}", changes.join("\n\n"));
}

fn change_in(run: &Value) -> Option<String> {
    let folder = tempdir().unwrap();
    let (program, args) = run["run"].as_str().unwrap().split_once(' ').unwrap();
    for name in args.split(' ') {
        let stored = Path::new(FOLDER).join("files").join(name);
        if stored.is_file() {
            fs::copy(stored, folder.path().join(name)).unwrap();
        }
    }
    let program = if program == "s52" { S52 } else { HOOPSNAKE };
    let stdin = run["stdin"].as_str().unwrap_or_default();
    let today = run_in(folder.path(), program, args, stdin.as_bytes());

    let varies = run["varies"].as_array().into_iter().flatten().map(|name| name.as_str().unwrap());
    let varies = Vec::from_iter(varies.chain(WORDED));
    let keeps_lines = |released: &Vec<Value>| {
        let lines = objects(&today);
        let is_kept = |(at, line): (usize, &Value)| {
            let places = if run["any_order"] == true { &lines[..] } else { &lines[at..=at] };
            places.iter().any(|other| keeps(line, other, &varies))
        };
        lines.len() == released.len() && released.iter().enumerate().all(is_kept)
    };
    let is_as_released = run["status"] == today.status
        && run["text"].as_str().is_none_or(|text| text == today.stdout)
        && run["json"].as_array().is_none_or(keeps_lines)
        && run["writes"].as_str().is_none_or(|name| folder.path().join(name).is_file());
    (!is_as_released).then(|| format!("released: {run}\ntoday: {today:?}"))
}

/// Whether `today` has all that was `released`, with the same values but for the fields that vary.
fn keeps(released: &Value, today: &Value, varies: &[&str]) -> bool {
    match (released, today) {
        (Value::Object(released), Value::Object(today)) => released.iter().all(|(name, value)| {
            today.get(name).is_some_and(|now| match name.as_str() {
                name if !varies.contains(&name) => keeps(value, now, varies),
                // Its keys are not fields, but the techniques that happened to be used.
                "steps" => now.as_object().is_some_and(|steps| steps.values().all(Value::is_u64)),
                _ => has_form(value, now) && (value.get(0).is_none() || now.get(0).is_some()),
            })
        }),
        (Value::Array(released), Value::Array(today)) => {
            released.len() == today.len()
                && released.iter().zip(today).all(|(value, now)| keeps(value, now, varies))
        }
        _ => released == today,
    }
}

/// Whether `today` has the type and the fields of `released`. A list may hold objects of several
/// forms, such as lines and shadings, so one element that is like a released one is enough.
fn has_form(released: &Value, today: &Value) -> bool {
    match (released, today) {
        (Value::Object(released), Value::Object(today)) => released
            .iter()
            .all(|(name, value)| today.get(name).is_some_and(|now| has_form(value, now))),
        (Value::Array(released), Value::Array(today)) => {
            let is_like_one = |now| released.iter().any(|value| has_form(value, now));
            released.is_empty() || today.is_empty() || today.iter().any(is_like_one)
        }
        (Value::Null, _) => true,
        _ => std::mem::discriminant(released) == std::mem::discriminant(today),
    }
}

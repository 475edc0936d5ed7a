use serde_json::{Value, json, to_value};

use super::*;
use crate::{Budget, Cell, Counting, JoinError, Mark, Query, Shape, Side, Solutions};

const RING: &str = "masyu\n3 3\nbw.\n...\n..b";

fn audited<T>(text: &str, show: impl Fn(Report) -> T) -> T {
    let puzzle = Puzzle::parse(text).unwrap();
    show(Report::of_audit(&puzzle, &puzzle.audit(&Budget::default()).unwrap()))
}

/// Whether `worded` is `plain`, but for more keys in its objects.
fn extends(worded: &Value, plain: &Value) -> bool {
    match (worded, plain) {
        (Value::Object(worded), Value::Object(plain)) => {
            plain.iter().all(|(key, value)| worded.get(key).is_some_and(|it| extends(it, value)))
        }
        (Value::Array(worded), Value::Array(plain)) => {
            worded.len() == plain.len() && worded.iter().zip(plain).all(|(a, b)| extends(a, b))
        }
        _ => worded == plain,
    }
}

#[test]
fn the_worded_form_adds_to_the_plain_one_and_changes_nothing() {
    for (text, pointer) in [
        (RING, "/redundant/0/text"),
        ("masyu\n3 3\nb..\n...\n...", "/suggestions/0/clue/text"),
        ("masyu\n3 3\nb..\n.b.\n...", "/conflict/0/text"),
    ] {
        let (plain, worded) =
            audited(text, |report| (to_value(report).unwrap(), to_value(report.worded()).unwrap()));
        assert!(extends(&worded, &plain), "{worded}");
        assert_eq!(plain.pointer(pointer), None);
        assert!(worded.pointer(pointer).unwrap().as_str().unwrap().contains(" pearl at "));
    }
}

#[test]
fn text_and_caption_give_the_same_advice() {
    for (text, advice) in [
        (RING, "Redundant, each on its own"),
        ("masyu\n2 2\n..\n..", "No clue is redundant"),
        ("masyu\n3 3\nb..\n...\n...", "Any one of these makes it unique"),
        ("masyu\n3 3\nb..\n.b.\n...", "This clue cannot be met"),
        ("masyu\n1 3\n...", "The board has no solution even without its clues"),
    ] {
        assert_eq!(audited(text, |report| report.caption()), [format!("{advice}.")]);
        assert!(audited(text, |report| report.text()).contains(advice), "{advice}");
    }
}

#[test]
fn the_headline_of_hints_says_why_they_end() {
    let puzzle = Puzzle::parse(RING).unwrap();
    let headline = |marks: &Marks, limit| {
        let walkthrough = puzzle.hints(marks, limit, &Budget::default()).unwrap();
        Report::of_hints(&puzzle, marks, &walkthrough).headline()
    };
    let mut marks = puzzle.marks().clone();
    assert_eq!(headline(&marks, 0), "right so far");
    assert!(headline(&marks, usize::MAX).starts_with("solved in "));
    marks.set(Mark { node: Cell::new(0, 1), side: Some(Side::Down), is_present: true });
    assert_eq!(headline(&marks, usize::MAX), "a mark is wrong");
}

#[test]
fn residues_are_read_as_they_are_written_and_join_for_each_length() {
    let budget = Budget::default();
    let loops = Solutions::on(&Shape::rectangle(5, 5).unwrap(), &Query::loops());
    let by_length = Counting::default().by_length(true);
    let count = |modulus| {
        CountReport::ByLength(loops.count_with(&by_length.modulus(modulus), &budget).unwrap())
    };
    let mut residues = Vec::from_iter(["101", "103", "107"].map(|modulus| {
        let modulus = modulus.parse().ok();
        Residue::parse(&json!(count(modulus).modulo(modulus)).to_string()).unwrap()
    }));
    let joined =
        |residues: &[Residue]| Residue::join(residues, &budget).unwrap().map(|it| json!(it));
    assert_eq!(joined(&residues), Ok(json!(count(None))));

    *residues[1].by_length.as_mut().unwrap().entry(4).or_default() += 1;
    assert_eq!(joined(&residues), Err(JoinError::Disagreement));
    residues[1].by_length = None;
    assert_eq!(joined(&residues), Ok(json!({ "count": "9349" })));
}

//! What the reader takes a text for, whole and as it arrives, and how a budget stops it.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::{Budget, Content, Puzzle, ReadError, Reader, Stopped};

const LINK: &str = "mashu/3/3/i02";

fn kind(read: Result<Content, ReadError>) -> String {
    match read {
        Ok(Content::Shape(drawing)) => format!("{}x{}", drawing.shape.rows(), drawing.shape.cols()),
        Ok(Content::Puzzle(puzzle)) => puzzle.genre().name().into(),
        Err(ReadError::Faulty(error)) => format!("error@{}", error.line),
        Err(ReadError::Stopped(stopped)) => stopped.to_string(),
    }
}

/// What a splitter makes of `text`, if that arrives so many characters at a time.
fn streamed(text: &str, step: usize) -> Vec<String> {
    let (budget, mut splitter) = (Budget::default(), Reader::default().splitter());
    let mut parts = Vec::new();
    for chars in Vec::from_iter(text.chars()).chunks(step) {
        splitter.push(&String::from_iter(chars), &budget).unwrap();
        parts.extend(std::iter::from_fn(|| splitter.pop()));
    }
    splitter.end(&budget).unwrap();
    parts.extend(std::iter::from_fn(|| splitter.pop()));
    parts.iter().map(|part| kind(part.read(&budget))).collect()
}

fn whole(text: &str) -> Vec<String> {
    Reader::default().read_all(text, &Budget::default()).map(kind).collect()
}

#[test]
fn a_text_is_the_same_thing_whole_and_streamed() {
    for (text, expected) in [
        ("", "error@1"),
        ("4x30\n", "4x30"),
        ("1,x,1", "1x3"),
        ("##\n##", "2x2"),
        ("https://example.org/?page=1\n##\n##", "2x2"),
        ("Snake shape number 2\n##\n##", "2x2"),
        ("snake\n##\n##", "2x2"),
        ("simpleloop\nx..\n...", "2x3"),
        ("simpleloop\n2 3\nx..\n...", "simpleloop"),
        ("masyu\nb..\n...\n...", "masyu"),
        ("masyu\n●..\n...", "masyu"),
        ("slither\n.2.\n.3.", "slither"),
        ("snake\n. 2 .\n2 .\nx . .\n. . x", "snake"),
        ("masyu\nb..\n.q.", "error@3"),
        ("3 5\n1 1 3 3\n1\n2 2\n1 1 3", "snake"),
        ("https://example.org/#shape=110-111&v=1", "2x3"),
        ("\u{feff}# Two\r\n\r\nmashu/3/3/i02\r\n111\rshape=11&v=1\n", "masyu error@4 1x2"),
        ("```\nmashu/3/3/i02\n3x3t0:b32c20\n```", "masyu slither"),
        ("mashu/3/3/i02\npzprv3/slither/1/1/3", "masyu slither"),
        ("mashu/3/3/i02\n3 4\nmashu/3/3/i02", "masyu error@2 masyu"),
        ("# from mashu/3/3/i02\nslither\n1 1\n3", "slither"),
        ("sudoku/4/4/\nhttps://t.co/abc", "error@1 error@2"),
    ] {
        assert_eq!(whole(text).join(" "), expected, "{text:?}");
        for step in [1, 5, 1000] {
            assert_eq!(streamed(text, step).join(" "), expected, "{text:?} by {step}");
        }
    }
}

#[test]
fn a_link_above_a_grid_is_its_title_if_both_have_arrived() {
    for (text, expected) in [
        (format!("{LINK}\nslither\n1 1\n3\n"), "slither"),
        (format!("{LINK}\npzprv3\nslither\n1\n1\n3\n"), "slither"),
        ("https://example.org/#shape=1&v=1\n##\n##\n".into(), "2x2"),
    ] {
        assert_eq!(whole(&text), [expected]);
        assert_eq!(streamed(&text, 1000), [expected]);
    }
}

#[test]
fn a_drawing_under_the_name_of_a_genre_gets_a_warning_if_it_fits_that_genre() {
    let read = Reader::default().read("Simple Loop\nx..\n...", &Budget::default());
    let Ok(Content::Shape(drawing)) = read else { panic!("{read:?}") };
    assert!(drawing.warnings.concat().contains("could also be a Simple Loop"));
    assert!(!Puzzle::is_meant("Simple Loop\nx..\n...") && Puzzle::is_meant("masyu\nb..\n..."));
    assert!(Puzzle::is_meant("edit=mashu/3/3/!&v=1") && !Puzzle::is_meant("shape=11&v=1"));
}

#[test]
fn a_batch_is_not_held_once_its_lines_are_taken() {
    let (budget, mut splitter) = (Budget::default(), Reader::default().splitter());
    for _ in 0..100 {
        splitter.push(&format!("{LINK}\n# a comment\n"), &budget).unwrap();
        assert_eq!(std::iter::from_fn(|| splitter.pop()).count(), 1);
        assert!(splitter.held() < 50);
    }
}

#[test]
fn a_budget_stops_the_reading_of_any_long_text_at_any_point() {
    let rows = |row: &str, len| format!("{}\n", row.repeat(len)).repeat(len);
    for text in [
        rows("#", 400),
        format!("[{}]", format!("[{}],", "1,".repeat(200)).repeat(200)),
        format!("masyu\n300 300\n{}", rows(".", 300)),
        format!("masyu\n{}", rows("w", 300)),
        format!("{}{LINK}", "# title\n".repeat(20_000)),
        format!("{}3 5\n1 1 3 3\n0\n1 1 3", "title\n".repeat(20_000)),
    ] {
        let reports = AtomicUsize::new(0);
        let read = |allowed: usize| {
            reports.store(0, Relaxed);
            let monitor = |_| match reports.fetch_add(1, Relaxed) < allowed {
                true => ControlFlow::Continue(()),
                false => ControlFlow::Break(()),
            };
            let read = Reader::default().read(&text, &Budget::default().monitor(&monitor));
            (read.map(drop), reports.load(Relaxed))
        };
        let (result, needed) = read(usize::MAX);
        assert!(result.is_ok() && needed > 1, "{result:?} after {needed}: {}", &text[..20]);
        for allowed in (0..needed).step_by(needed.div_ceil(8)) {
            assert_eq!(read(allowed), (Err(Stopped::Interrupted.into()), allowed + 1));
        }
    }
}

#[test]
fn memory_is_asked_for_before_it_is_taken() {
    let budget = Budget::default().memory(2 << 20);
    let outgrown = Err(ReadError::Stopped(Stopped::Outgrown));
    let ragged = "#".repeat(3000) + &"\n#".repeat(2999);
    for text in ["3000x3000", "mashu/500/500/", &ragged, &"\n".repeat(3 << 20)] {
        assert_eq!(Reader::default().read(text, &budget).map(drop), outgrown);
    }
    let pushed = Reader::default().splitter().push(&"\n".repeat(3 << 20), &budget);
    assert_eq!(pushed, Err(Stopped::Outgrown));
    let lake = Reader::default().read_lake(&"\n".repeat(3 << 20), Default::default(), &budget);
    assert_eq!(lake.map(drop), outgrown);
    assert_eq!(kind(Reader::default().read(LINK, &Budget::default().memory(0))), "masyu");
}

use serde_json::{Value, json};

use super::*;
use crate::puzzle::samples::samples;

/// The link of a puzzle, after `edit` has changed the lines of its drawing.
fn edited(text: &str, edit: impl FnOnce(&mut Vec<String>)) -> String {
    let drawing = Drawing::of(&Puzzle::parse(text).unwrap()).unwrap().text(Page::Setter);
    let mut lines = drawing.split('\n').map(String::from).collect();
    edit(&mut lines);
    link(EDIT, &lines.join("\n"))
}

fn with_elements(text: &str, elements: Value) -> Result<Puzzle, String> {
    let link = edited(text, |lines| lines[QUESTION] = elements.to_string());
    Puzzle::parse(&link).map_err(|error| error.message)
}

/// Its cells are the points 16, 17, 18 and 23, 24, 25.
const MASYU: &str = "masyu\n2 3\nb..\n.w.";

#[test]
fn every_genre_comes_back_as_it_was_written() {
    let mut written = Vec::new();
    for puzzle in samples(5, 60).flatten() {
        if let Ok(link) = puzzle.to_penpa() {
            let read = Puzzle::parse(&link).unwrap();
            assert_eq!((&read, read.warnings()), (&puzzle, &[][..]));
            written.push(puzzle.genre());
        }
    }
    assert!(Genre::all().all(|genre| written.contains(&genre)));
}

#[test]
fn a_link_is_read_as_it_arrives() {
    for puzzle in samples(6, 5).flatten() {
        let Ok(link) = puzzle.to_penpa() else { continue };
        for arrived in [
            link.replace('+', " "),
            link.replace('+', "%2B").replace("==", "%3D%3D"),
            link.replace("#m=edit", "?m=solve") + "&a=RcrBCQ==",
            format!("try {} if you like", link.trim_end_matches('=')),
            format!("\"{link}\",hard\r\n"),
        ] {
            assert_eq!(Puzzle::parse(&arrived).as_ref(), Ok(&puzzle), "{arrived}");
        }
        assert!(Puzzle::parse(&link[..link.len() - 30]).unwrap_err().message.contains("cut short"));
    }
}

#[test]
fn elements_without_a_meaning_are_named() {
    let elements = json!({
        "symbol": { "16": [2, "circle_L", 1], "17": [1, "sun_moon", 1] },
        "number": { "25": ["7", 1, "1"] },
        "lineE": { "52,59": 2 },
        "thermo": [[16, 17]],
        "arrows": [[]],
        "polygon": [[1, 2, 3]],
    });
    assert_eq!(
        with_elements(MASYU, elements).unwrap_err(),
        "the drawing has what Masyu has no meaning for: `polygon`, a thermometer, an edge at 1,3, \
         the symbol `sun_moon` at 1,2, the text `7` at 2,3"
    );
    let given = with_elements("yajilin\n2 3\n...\n...", json!({ "surface": { "16": 4 } }));
    assert!(given.unwrap_err().ends_with("shading at 1,1"));
    let given = with_elements("slither\n2 3\n...\n...", json!({ "lineE": { "50,51": 2 } }));
    assert!(given.unwrap_err().ends_with("an edge at 1,1"));
}

#[test]
fn other_ways_to_draw_a_clue_are_read() {
    let read =
        |text, elements| assert_eq!(with_elements(text, elements).ok(), Puzzle::parse(text).ok());
    let framed = json!({
        "surface": { "16": 3, "18": 3 }, "number": { "16": ["1_2", 1, "2"] }, "lineE": { "51,58": 2 },
    });
    read("yajilin\n2 3\n1e . x\n. . .", framed);
    read("country\n2 3\n4 . .\n. . .\n\n1 1 1\n1 1 1", json!({ "numberS": { "264": [4, 1] } }));
    // With its margin, this grid's first cell is the point 27.
    read(
        "snake\n2 3\n2 . .\n. 1\n...\n...",
        json!({ "number": { "43": ["2", 1, "1"], "38": ["1", 1, "1"] } }),
    );
}

#[test]
fn a_drawing_is_read_as_it_is_shown() {
    let turned = |header| {
        let turn =
            |lines: &mut Vec<String>| lines[HEADER] = lines[HEADER].replace(",38,0,1,1,", header);
        Puzzle::parse(&edited("yajilin\n2 3\n1e . .\n. . x", turn)).ok()
    };
    assert_eq!(turned(",38,90,1,1,"), Puzzle::parse("yajilin\n3 2\n. 1s\n. .\nx .").ok());
    assert_eq!(turned(",38,0,-1,1,"), Puzzle::parse("yajilin\n2 3\n. . 1w\nx . .").ok());
}

#[test]
fn a_genre_that_is_not_tagged_must_be_given() {
    let titled = edited(MASYU, |lines| lines[TAGS] = "[]".into());
    assert_eq!(Puzzle::parse(&titled), Puzzle::parse(MASYU));
    let untagged = edited(MASYU, |lines| {
        lines[TAGS] = r#"["balance loop"]"#.into();
        lines[HEADER] = lines[HEADER].replace("Title: Masyu", "Title: Monday");
    });
    assert!(Puzzle::parse(&untagged).unwrap_err().message.contains("tagged `balance loop`"));
    let read = Puzzle::parse_with(&untagged, "masyu".parse().ok()).unwrap();
    assert_eq!((read.warnings().len(), Ok(read)), (1, Puzzle::parse(MASYU)));
}

#[test]
fn a_drawing_may_not_grow_without_limit() {
    for drawing in ["0".repeat(MOST_INFLATED + 1), "\"command_replay\"".repeat(MOST_INFLATED / 15)]
    {
        assert!(
            Puzzle::parse(&link(EDIT, &drawing)).unwrap_err().message.contains("limit of 32 MiB")
        );
    }
}

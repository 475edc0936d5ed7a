use serde_json::{Value, json};

use super::*;
use crate::puzzle::samples::samples;
use crate::{Budget, Cell, Side, Stopped};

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

fn checked(puzzle: &Puzzle) -> PenpaLink {
    puzzle.to_penpa_solver().unwrap().with_answer_check(&Budget::default()).unwrap()
}

/// Its cells are the points 16, 17, 18 and 23, 24, 25.
const MASYU: &str = "masyu\n2 3\nb..\n.w.";

#[test]
fn every_genre_comes_back_as_it_was_written() {
    let mut written = Vec::new();
    for puzzle in samples(5, 20).flatten() {
        if let Ok(link) = puzzle.to_penpa() {
            for link in [link, puzzle.to_penpa_solver().unwrap().url(), checked(&puzzle).url()] {
                let read = Puzzle::parse(&link).unwrap();
                assert_eq!(read, puzzle);
                assert_eq!(read.warnings(), puzzle.warnings());
            }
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
    let with_our_rules =
        edited(&format!("# title: Monday\n{MASYU}"), |lines| lines[TAGS] = "[]".into());
    assert_eq!(Puzzle::parse(&with_our_rules), Puzzle::parse(MASYU));
    let untagged = edited(MASYU, |lines| {
        lines[TAGS] = r#"["yin yang"]"#.into();
        lines[HEADER] = lines[HEADER].replace("Title: Masyu", "Title: Monday");
    });
    assert!(Puzzle::parse(&untagged).unwrap_err().message.contains("tagged `yin yang`"));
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

/// The answers are those that Penpa+ itself makes, once each puzzle has been solved in it.
#[test]
fn a_solver_gets_the_tool_and_the_answer_check_of_the_genre() {
    for (link, modes, kinds, answer) in [
        (
            "mashu/3/3/i02",
            r#"["1","2","1"]~"combi"~["linex",3]"#,
            r#"{"sol_loopline":true}"#,
            r#"[[], ["16,17,1", "16,23,1", "17,18,1", "18,25,1", "23,30,1", "25,32,1",
                "30,31,1", "31,32,1"], [], [], [], []]"#,
        ),
        (
            "slither/5/3/gc8dh612",
            r#"["3","1","2"]~"combi"~["edgex",3]"#,
            r#"{"sol_loopedge":true}"#,
            r#"[[], [], ["102,103,1", "103,104,1", "104,105,1", "73,74,1", "73,82,1",
                "74,75,1", "75,76,1", "76,85,1", "77,78,1", "77,86,1", "78,87,1", "82,91,1",
                "83,84,1", "83,92,1", "84,93,1", "85,86,1", "87,96,1", "91,92,1", "93,102,1",
                "96,105,1"], [], [], []]"#,
        ),
        (
            "yajilin/4/4/a20k10b",
            r#"["1","2","1"]~"combi"~["yajilin",3]"#,
            r#"{"sol_surface":true,"sol_loopline":true}"#,
            r#"[["18", "42"], ["20,21,1", "20,28,1", "21,29,1", "26,27,1", "26,34,1",
                "27,28,1", "29,37,1", "34,35,1", "35,36,1", "36,44,1", "37,45,1", "44,45,1"],
                [], [], [], []]"#,
        ),
        (
            "snake/6/4/0i000000g3g3g333h",
            r#"["1","2","1"]~"combi"~["blpo",3]"#,
            r#"{"sol_surface":true}"#,
            r#"[["39", "40", "41", "47", "48", "52", "59", "61", "62", "63", "70", "71", "72"],
                [], [], [], [], []]"#,
        ),
    ] {
        let url = checked(&Puzzle::parse(link).unwrap()).url();
        let data = url.strip_prefix(&format!("{HOST}#m=solve&p=")).unwrap();
        let (drawing, check) = data.split_once("&a=").unwrap();
        let drawing = unpack(drawing.trim_end_matches('='), MOST_INFLATED).unwrap().unwrap();
        let lines = Vec::from_iter(drawing.lines());
        assert_eq!([lines[MODES], lines[CHECKED]], [modes, kinds]);
        assert_eq!(
            unpack(check, MOST_INFLATED).unwrap().unwrap(),
            answer.replace(char::is_whitespace, "")
        );
    }
}

#[test]
fn an_answer_check_rests_on_the_clues_alone() {
    let puzzle = Puzzle::parse("masyu\n2 3\n...\n...").unwrap();
    let mut givens = puzzle.marks().clone();
    givens.set_line(Cell::new(0, 1), Side::Down, Some(false));
    let link = checked(&puzzle.given(&givens));
    assert!(link.warning().unwrap().contains("several solutions") && !link.url().contains("&a="));
}

#[test]
fn an_answer_check_can_be_stopped() {
    let link = Puzzle::parse("mashu/30/30/").unwrap().to_penpa_solver().unwrap();
    let stop = |_| std::ops::ControlFlow::Break(());
    let stopped = link.with_answer_check(&Budget::default().monitor(&stop)).unwrap_err();
    assert_eq!(stopped, Stopped::Interrupted);
}

#[test]
fn only_what_penpa_opens_is_written() {
    for (genre, most) in [("masyu", 100), ("slither", 100), ("snake", 99)] {
        for (rows, cols) in [(most, 2), (2, most), (most + 1, 2), (2, most + 1)] {
            let puzzle = Puzzle::blank(genre.parse().unwrap(), rows, cols).unwrap();
            let written = [puzzle.to_penpa().is_ok(), puzzle.to_penpa_solver().is_ok()];
            assert_eq!(written, [rows.max(cols) == most; 2], "{genre} {rows}x{cols}");
        }
    }
    // Its counts add up to 3 cells, and not to its length. A drawing would lose that.
    let lake = Puzzle::from(
        crate::engines::s52::Lake::parse("2 4\n1 1 2 2\n0\n1 2\n", Default::default()).unwrap(),
    );
    assert!(lake.to_penpa().unwrap_err().to_string().contains("contradict"));
}

#[test]
fn a_title_is_read_as_people_write_it() {
    let titled = |title: &str| {
        let link = edited("masyu\n2 3\n...\n...", |lines| {
            lines[HEADER] = "square,3,2,38,0,1,1,152,114,66,66,0,0,0,0,Title: ".to_owned() + title;
            lines[TAGS] = "[]".into();
        });
        let read = Puzzle::parse(&link).map_err(|error| error.message)?;
        Ok::<_, String>((read.genre().name(), read.warnings().len()))
    };
    for (title, genre, warnings) in [
        ("Masyu 3", "masyu", 0),
        ("masyu3", "masyu", 0),
        ("12. COUNTRY ROAD #4%2C", "country", 0),
        ("Slither Link", "slither", 0),
        ("Monday's Double-Back (hard)", "doubleback", 1),
        ("Regional Yajilin", "yajilin-regions", 0),
        ("Domino Yajilin", "yajilin", 1),
        ("今日のMasyu", "masyu", 1),
    ] {
        assert_eq!(titled(title), Ok((genre, warnings)), "{title}");
    }
    assert!(titled("Masyu/Yajilin").unwrap_err().contains("names Masyu and Yajilin"));
    for title in ["Rattlesnake", "Pearlé", ""] {
        assert!(titled(title).unwrap_err().starts_with("neither the tags nor the title"));
    }
}

#[test]
fn clues_are_read_on_any_background_that_shows_them() {
    let read = |text: &str, elements| {
        let read = with_elements(text, elements).unwrap();
        assert_eq!((&read, read.warnings()), (&Puzzle::parse(text).unwrap(), &[][..]));
    };
    for (shade, ink) in [(4, 4), (1, 4), (4, 7), (4, 5), (8, 1), (0, 5)] {
        let clue = |text, size| json!({ "surface": { "16": shade }, "number": { "16": [text, ink, size] } });
        read("yajilin\n2 3\n1e . .\n. . .", clue("1_2", "2"));
        read("koburin\n2 3\n1 . .\n. . .", clue("1", "1"));
    }
    read("yajilin\n2 3\n1s . .\n. . .", json!({ "number": { "16": ["1_2", 1, "2", "D"] } }));
    read(
        "slalom\n2 3\no . .\n. . #",
        json!({ "surface": { "25": 4 }, "number": { "16": ["0", 6, "1"], "25": ["?", 4, "1"] } }),
    );
    read(
        "snake\n2 3\n. 2 .\n. .\n...\n...",
        json!({ "number": { "19": ["?", 1, "1"], "20": ["2", 1, "1"], "26": ["?", 1, "1"] } }),
    );
}

#[test]
fn what_cannot_be_seen_is_no_clue() {
    const SLITHER: &str = "slither\n2 3\n...\n...";
    const SLALOM: &str = "slalom\n2 3\n# . .\n. . o";
    const COUNTRY: &str = "country\n2 3\n. . .\n. . .\n\n1 1 1\n1 1 1";
    let pearls = json!({ "16": [2, "circle_L", 1], "24": [1, "circle_L", 1] });
    let (block, start) = (json!({ "16": 4 }), json!({ "25": [1, "circle_L", 1] }));
    let left_out = |text: &str, read: Puzzle, names: &str| {
        let warning = format!("what cannot be seen in the drawing is left out: {names}");
        assert_eq!((&read, read.warnings()), (&Puzzle::parse(text).unwrap(), &[warning][..]));
    };
    for (text, elements, names) in [
        (SLITHER, json!({ "number": { "17": ["3", 4, "1"] } }), "the text `3` at 1,2"),
        (SLITHER, json!({ "number": { "14": ["3", 1, "1"] } }), "the text `3`"),
        (
            SLITHER,
            json!({ "symbol": { "16": [7, "circle_M", 1] } }),
            "the symbol `circle_M` at 1,1",
        ),
        (COUNTRY, json!({ "numberS": { "264": [4, 4] } }), "the text `4` at 2,2"),
        (
            MASYU,
            json!({ "symbol": pearls, "number": { "16": ["1", 1, "1"], "24": ["2", 4, "1"] } }),
            "the text `1` at 1,1, the text `2` at 2,2",
        ),
        (
            SLALOM,
            json!({ "surface": block, "symbol": start, "number": { "16": ["1", 1, "1"] } }),
            "the text `1` at 1,1",
        ),
        (
            SLALOM,
            json!({ "surface": block, "symbol": start, "wall": { "141,142": 17 } }),
            "a wall at 1,1",
        ),
    ] {
        left_out(text, with_elements(text, elements).unwrap(), names);
    }
    for colour in ["rgba(255,255,255,1)", "rgba(0,0,0,0)"] {
        let link = edited(COUNTRY, |lines| {
            lines[QUESTION] = json!({ "lineE": { "51,58": 2 } }).to_string();
            lines[HAS_COLOURS] = "1".into();
            lines[COLOURS] = json!({ "lineE": { "51,58": colour } }).to_string();
        });
        left_out(COUNTRY, Puzzle::parse(&link).unwrap(), "an edge at 1,2");
    }

    let double_ring = with_elements(MASYU, json!({ "symbol": { "16": [0, "circle_L", 1] } }));
    assert!(double_ring.unwrap_err().ends_with("the symbol `circle_L` at 1,1"));
    let all_black = json!({ "surface": block, "number": { "16": ["1_2", 1, "2"] } });
    assert!(
        with_elements("yajilin\n2 3\n...\n...", all_black).unwrap_err().ends_with("shading at 1,1")
    );
}

#[test]
fn a_link_of_the_first_release_still_opens() {
    let link = "https://swaroopg92.github.io/penpa-edit/#m=edit&p=vVNNj9MwEL33V4wscbOqxklDlVu1fAjxcaCLEI\
        oi5CZmbXBtsB0iUvW/M56s1HLcCx75eTx582acxPHXKIPiNd/ycsc3vEATdc2F2PGyqGhuHu3eJKsaeOuPYzCO78\
        ekfWiA84OWg4LoTwp6ZW18Ju7AeUiTB/8NJm16DVFjHZAQzaDyc+kGGIKcwDsF1vufkHTw44PGNcu4FFTM6dJaCn\
        mEsOjjXibQ8rfKZXo7qjW8yYGY98cgXa9zMtKDj9G4h7iGPbjxdMwSfnQpkmbMjQ+3ordtwmSSBoNcP7k1HG7J1m\
        BHYyJaVsonWK/ax1fVrc7z66ZlBeNM4CxYx+d9c57fN6z3p6PB2LIi6Y/8bqxxjJfd5YKJH5H3tWm7C58/Xd3d1T\
        00Z8QPzZmVFVuqFEsNVtU5sLkGttU/AcwrKPsL4StCQXiP4nwuCV8Qbgi3hO+I85LwM+EdYUVYE+d5bu9JB/gP7b\
        RC0E+92PZpfrfKoy25wI+zWkbLfiwXgHV/AQ==";
    let read = Puzzle::parse(link).unwrap();
    assert!(read.warnings().is_empty());
    assert_eq!(Ok(read), Puzzle::parse("koburin/o/6/5/nbkagam"));
}

#[test]
fn variants_and_numbers_without_an_arrow_survive() {
    for (link, warnings) in
        [("koburin/m/6/5/nbkagam", 0), ("koburin/om/6/5/nbkagam", 0), ("yajilin/3/3/d07d", 1)]
    {
        let puzzle = Puzzle::parse(link).unwrap();
        for link in [puzzle.to_penpa().unwrap(), checked(&puzzle).url()] {
            let read = Puzzle::parse(&link).unwrap();
            assert_eq!((&read, read.warnings().len()), (&puzzle, warnings));
        }
    }
    // Penpa+ gives this style to every clue of a Yajilin that it imports.
    let imported = with_elements("yajilin/3/3/i", json!({ "number": { "24": ["7", 1, "2"] } }));
    assert_eq!(imported.ok(), Puzzle::parse("yajilin/3/3/d07d").ok());
}

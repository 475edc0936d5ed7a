//! Puzzles in the spellings that people use, and in faulty ones.

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use crate::puzzle::samples::samples;
use crate::{Budget, Cell, Change, Glyph, Number, Puzzle, ReadError, Reader, Verdict};

#[track_caller]
fn assert_reads_as(link: &str, texts: &[&str]) {
    for text in texts {
        let puzzle = Puzzle::parse(text).unwrap_or_else(|error| panic!("{text:?}: {error}"));
        assert_eq!(puzzle.to_link().unwrap(), format!("https://puzz.link/p?{link}"), "{text:?}");
        assert_eq!(puzzle.warnings(), [""; 0], "{text:?}");
    }
}

#[test]
fn a_masyu_in_every_spelling() {
    assert_reads_as(
        "mashu/4/3/i901",
        &[
            "http://pzv.jp/p.html?masyu/4/3/i901",
            "<puzz.link/p?type=player&pearl_edit/4/3/i901/&utm_source=chat>",
            "https://puzz.link/p?mashu%2F4%2f3%2Fi901",
            "Try [this one](https://puzz.link/p?mashu/4/3/i901).",
            "\u{feff}\r\n  MASYU/4/3/I901.\r\n",
            "4x3dt:BbWgW",
            "pzprv3\nmashu\n3\n4\n2 . . 1 \n. . . . \n. . . 1 \n",
            "A title\r\npzprv3/mashu/3/4/2 . . 1 /. . . . /. . . 1 /history:{\n}\n",
            "masyu v1\n3 4\nb - - w\n- - - -\n- - - w",
            "# Masyu number 7\nMy first\n\nMasyu\n3 4\nB..W\n\n....\n...W\n",
            "masyu;;;\r\n3;4;;\r\nb;;;w\r\n;;;\r\n;;;\"w\"\r\n",
            "masyu,,,\n3x4\n,,,\nb,.,.,w\n.,.,.,.\n,,,\n.,.,.,w\n,,,",
            "# from masyu/3/3/000\nMasyu by me, on Mar/12/2024\nmasyu\n3 4\nb . . w\t\n\t. . . .\n\t...w\n# the end",
            "masyu\nb..w\n....\n...w",
            "A title\nMasyu\nby me\n\n● . . ○\n. . . .\n. . . ○\n# the end",
            "masyu,,,\n2,,,1\n,,,\n,,,1\n",
            "masyu\n2.0,,,1.000e+00\nnan,nan,nan,nan\n,,,1.0\n",
            "masyu,,,,\nb,,.,w,\n.,.,.,.,\n.,.,.,w,\n",
            "3x4\nmasyu\n3 4\nb..w\n....\n...w",
            "masyu\nb\t\t\tw\n\t\t\t\n\t\t\tw\n",
            "masyu\n[[2, 0, 0, 1], [0, 0, 0, 0], [0, 0, 0, 1]]",
            "masyu\n3 4\n[['b' '' '' 'w']\n ['' '' '' '']\n ['' '' '' 'w']]",
            "masyu\narray([[ 2., nan, nan,  1.],\n [-1., -1., -1., -1.],\n [0., 0., 0., 1.]],\n dtype=float32)",
            "masyu\n[\n  \"b..w\",\n  \"....\",\n  \"...w\"\n]",
            "Try this:\n```text\nmasyu\n3 4\nb..w\n....\n...w\n```\nGood luck!",
            "Masyu\n```b..w\n....\n...w```",
            "```\npzprv3\nmashu\n3\n4\n2 . . 1\n. . . .\n. . . 1\n```",
            "https://example.org/puzzles/js/pearl.html#4x3:BbWgW",
            "(https://example.org/puzzles/js/pearl.html#4x3dt%3ABbWgW).",
            "SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\r\nGAME    :5:Pearl\r\nPARAMS  :5:9x9dt\r\nCPARAMS :5:4x3dt\r\nDESC    :5:BbWgW\r\n",
            "http://pzv.jp/p.html?type=editor&pzprv3/mashu/3/4/2%20.%20.%201%20/.%20.%20.%20.%20/.%20.%20.%201%20/.",
            "puzz.link/p?pzprv3/mashu/3/4/2 . . 1 /. . . . /. . . 1 /",
            "https://example.org/penpa-edit/?m=solve&p=https://puzz.link/p?mashu/4/3/i901",
            "https://example.org/penpa-edit/#p=https%3A%2F%2Fpuzz.link%2Fp%3Fmashu%2F4%2F3%2Fi901&m=solve",
            "https://example.org/hoopsnake/#edit=mashu/4/3/i901&v=1",
            "#play=mashu/4/3/i901&marks=bg&v=1",
            "https://example.org/about mashu/4/3/i901",
            "masyu\n3\t4\n2\t\t\t1\n\t\t\t\n\t\t\t1",
        ],
    );
}

#[test]
fn other_genres_in_their_older_and_foreign_forms() {
    assert_reads_as(
        "slither/3/2/d.g2",
        &["slitherlink/3/2/3h.g2", "pzprv3\nslither\n2\n3\n3 . .\n- . 2"],
    );
    assert_reads_as("slither/3/2/dh2", &["3x2t0dh:3d2"]);
    assert_reads_as(
        "yajilin/o/3/1/41+0./",
        &[
            "yajirin/ob/3/1/41+0.",
            "Yajilin outside\n1 3\n1> X ?",
            "Yajilin\noutside\n1 3\n1e x ?",
            "Yajilin\nyajilin outside\n1 3\n1e x ?",
            "yajilin%2Fo%2F3%2F1%2F41%2B0.",
        ],
    );
    assert_reads_as(
        "country/2/2/o0g2",
        &[
            "Country Road\n2 2\n. .\n. 2\na b\na b",
            "country,\n2,2\n,\n,2\n,\na,A\na,A",
            "pzprv3\ncountry\n2\n2\n2\n0 1\n0 1\n. 2\n. .",
        ],
    );
    assert_reads_as(
        "slalom/d/3/3/713641/0",
        &[
            "slalom/3/3/71361/0",
            "pzprv3\nslalom\n3\n3\no . .\n. # w1\n. . .",
            "slalom\n3 3\no . .\n. 1E =\n. . .",
        ],
    );
}

#[test]
fn doubts_are_passed_on() {
    let warning = |text| Puzzle::parse(text).unwrap().warnings().concat();
    assert!(warning("slither/3/2/d").contains("ends early"));
    assert!(warning("slalom/d/3/3/713641").contains("ends early"));
    assert!(warning("slither/v:/3/2/dh2").contains("extra rules"));
    assert!(warning("v:sheep\npzprv3\nslither\n1\n1\n4").contains("extra rules"));
    assert!(warning("slither\n. 1 .\n1,,3\n2,,").contains("could be the size or a row"));
}

#[test]
fn what_puzz_link_opens_is_opened_with_a_warning() {
    for (text, link, warning) in [
        ("mashu/3/3/i02.0", "mashu/3/3/i02", "complete before `.0`"),
        ("slither/3/2/dh2/@name", "slither/3/2/dh2", "complete before `@name`"),
        ("doubleback/2/2/o0@name", "doubleback/2/2/o0", "complete before `@name`"),
        ("slalom/d/3/3/713641/8@name", "slalom/d/3/3/713641/8", "complete before `@name`"),
        ("mashu/x/3/3/i02", "mashu/3/3/i02", "no flag `x`"),
        ("slalom/d/3/3/713611/0", "slalom/d/3/3/7136g/0", "at 2,2 cannot be tied"),
        ("yajilin/3/3/d02d", "yajilin/3/3/d02d", "the number at 2,2 has no arrow"),
    ] {
        let puzzle = Puzzle::parse(text).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(puzzle.to_link().unwrap(), format!("https://puzz.link/p?{link}"));
        assert!(matches!(puzzle.warnings(), [only] if only.contains(warning)), "{puzzle:?}");
    }
}

#[test]
fn a_yajilin_number_without_an_arrow_counts_nothing_and_is_kept() {
    let puzzle = Puzzle::parse("yajilin\n3 3\n...\n.7.\n...").unwrap();
    assert!(matches!(puzzle.solve(&Budget::default()), Ok(Verdict::Unique(_))));
    let marks = puzzle.marks();
    for written in [puzzle.to_link(), puzzle.to_text(), puzzle.to_pzprv3(marks), puzzle.to_penpa()]
    {
        let read = Puzzle::parse(&written.unwrap()).unwrap();
        assert_eq!((&read, read.warnings()), (&puzzle, puzzle.warnings()));
    }
    assert!(puzzle.draw(marks).contains('7'));
    let edited = puzzle.changed(Change::Size(4, 4)).unwrap().without(&[]);
    assert_eq!(edited.glyph(Cell::new(1, 1).into()), Some(Glyph::Number(Number::Known(7))));
}

#[test]
fn koburin_counts_corners_in_minesweeper_mode() {
    let counts = |flags: &str| {
        ['a', 'b', 'c'].map(|clue| {
            let puzzle = Puzzle::parse(&format!("koburin/{flags}4/4/k{clue}n")).unwrap();
            puzzle.solutions().count(&Budget::default()).unwrap().to_string()
        })
    };
    // With a 0, a 1 or a 2 at 2,2, puzz.link's checker accepts so many of all possible answers.
    assert_eq!(["", "m/", "om/"].map(counts), [["4", "4", "1"], ["3", "5", "1"], ["3", "0", "0"]]);
    let both = Puzzle::parse("koburin minesweeper outside\n....\n.1..\n....\n....").unwrap();
    assert_eq!(both.to_link().unwrap(), "https://puzz.link/p?koburin/om/4/4/kbn");
    assert_eq!(both.variants().count(), 2);
    for written in [both.to_link(), both.to_text(), both.to_pzprv3(both.marks()), both.to_penpa()] {
        assert_eq!(Puzzle::parse(&written.unwrap()), Ok(both.clone()));
    }
}

#[test]
fn every_genre_is_read_without_its_size_and_as_an_array() {
    for puzzle in samples(8, 20).flatten().filter(|puzzle| puzzle.rows().min(puzzle.cols()) > 2) {
        let text = puzzle.to_text().unwrap();
        let lines = Vec::from_iter(text.lines().filter(|line| !line.is_empty()));
        let rows =
            Vec::from_iter(lines[2..].iter().map(|row| Vec::from_iter(row.split_whitespace())));
        for grid in [lines[2..].join("\n"), format!("{rows:?}"), format!("{rows:#?}")] {
            let text = format!("{}\n{grid}", lines[0]);
            assert_eq!(Puzzle::parse(&text), Ok(puzzle.clone()), "\n{text}");
        }
    }
}

#[test]
fn an_error_points_at_its_cause() {
    for (text, at, message) in [
        ("", "", "empty"),
        ("hello", "hello", "expected a link"),
        ("https://example.org/?page=1", "https://example.org/?page=1", "expected a puzz.link link"),
        ("nurikabe/5/5/g", "nurikabe", "no genre `nurikabe` here; `hoopsnake genres` lists"),
        ("slithr/5/5/g", "slithr", "did you mean `slither`"),
        ("Moon-and-Sun/5/5/g", "Moon-and-Sun", "did you mean `moonsun`?"),
        ("mashu/501/3/", "501", "limit of 500 columns"),
        ("mashu/3/0/", "0", "at least 1"),
        ("mashu/3/3/0r0", "r", "`r` has no meaning"),
        ("mashu/3/3/000 mashu/2/2/", "mashu/2/2/", "a second"),
        ("https://tinyurl.com/2p8abcd", "https://tinyurl.com/2p8abcd", "open the short link"),
        ("See t.co/x1Y", "t.co/x1Y", "open the short link"),
        ("https://example.org/js/range.html#3x3:a1g", "range", "Pearl and Loopy are read"),
        ("https://example.org/js/loopy.html#7x7t0%23123", "%23123", "seed"),
        ("#edit=mashu/3/3/i0&v=2", "#edit=mashu/3/3/i0&v=2", "later version"),
        ("http://a/#edit=mashu/3/3/i0", "http://a/#edit=mashu/3/3/i0", "not whole"),
        ("shape=11-11&v=1", "shape=11-11&v=1", "this is a shape"),
        ("p?pzprv3/mashu/1/2/.%203", "pzprv3/mashu/1/2/.%203", "not `3`"),
        ("b..\n...", "b..", "needs its genre"),
        ("masyu\nb..\n..", "..", "a row of 3, but this one has 2"),
        ("masyu\n[[0, 1], [0]]", "0", "a row of 2, but this one has 1"),
        ("masyu\n[[0, 1]]\n[[0, 1]]", "[", "the end of the text"),
        ("masyu\n[[0 ... 1]]", "...", "left out"),
        ("masyu\n```\nb.\n```\n```\n.b\n```", "", "a second"),
        ("slither\n3 3\n3 3", "3 3", "if `3 3` is a row"),
        ("country\n1 .\n. .\na b", "1 .", "equally many rows"),
        ("yajilin/3/3/61", "", "in the middle of a number"),
        ("slalom/d/3/3/c/9", "9", "from 0 to 8"),
        ("slalom\n3 3\no | .\n. 1 =\n. . .", "1", "at 2,2: this number cannot be tied"),
        ("slalom\n1 2\no o", "o", "a second start"),
        ("slalom\n2 2\no .\n- #", "-", "a blank or a gate"),
        ("masyu\n2 3\nb,.\n.,.,.", "b,.", "a row of 3, but this one has 2"),
        ("masyu\n2 2\n,\nb,\n,", ",", "spacing or a row of blanks"),
        ("7x7dt#123", "#123", "seed"),
        ("7x7t3:a", "t3", "grid of squares"),
        ("3x3:Wb", "", "does not fit its size"),
        ("pzprv3.9\nmashu\n1\n1\n.", "pzprv3.9", "no known version"),
        ("pzprv3\nmashu\n2\n2\n. .", "", "but the file ends"),
        ("pzprv3\nslither\n1\n2\n5 .", "5", "from 0 to 4"),
        ("1 2\n. w", "1", "needs its genre"),
        ("masyu v2\n1 2\n. w", "v2", "expected `full`, `v1` or nothing"),
        ("masyu\n1 3\n. w", ". w", "a row of 3, but this one has 2"),
        ("masyu\n1 2\n. w\n. b", ". b", "the end of the file"),
        ("country\n1 2\n1 2\n7 7", "2", "at 1,2: this number is the second in its room"),
        ("3 5\n1 1 3 4\n0\n1 1 3", "4", "a column from 1 to 3"),
    ] {
        let error = Puzzle::parse(text).unwrap_err();
        assert!(
            &text[error.span.clone()] == at && error.message.contains(message),
            "{text:?}: {error:?}"
        );
    }
}

#[test]
fn what_a_format_cannot_hold_is_refused() {
    let lake = Puzzle::parse("3 5\n1 1 3 3\n1\n2 2\n1 1 3").unwrap();
    assert_eq!(lake.to_link().unwrap_err().to_string(), "this format cannot hold rocks");
    assert_eq!(lake.to_text().unwrap(), "snake v1\n3 3\n1 1 3\n. . .\nx . .\n. # .\n. . x\n");
    assert!(Puzzle::parse("country/2/2/g0g").unwrap().to_text().is_err());
}

#[test]
fn no_damage_to_a_text_causes_a_panic() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut originals = Vec::from(
        [
            "4x3dt:BbWgW",
            "3 5\n1 1 3 3\n1\n2 2\n1 1 3",
            "```\nsnake\n1..\n.2\nx..\n..x\n```",
            "slither\n[[null, 2], ['3', 1.0]]",
            "a/loopy.html#3x2t0%3A3d2",
            "p?pzprv3/mashu/1/2/.%201/",
            "#play=mashu/3/3/i02&marks=bg&v=1",
            "Maze\n2 3\nS.#\n..E",
        ]
        .map(String::from),
    );
    for link in [
        "mashu/f/4/3/i901",
        "slither/3/2/d.g2",
        "yajilin/3/3/41+0.f",
        "country/3/2/k0-122",
        "simpleloop/3/2/g0",
        "slalom/d/3/3/713641/0",
        "snake/3/2/i21h2g",
    ] {
        let puzzle = Puzzle::parse(link).unwrap();
        originals.extend([
            link.into(),
            puzzle.to_text().unwrap(),
            puzzle.to_pzprv3(puzzle.marks()).unwrap(),
        ]);
    }
    let pool: Vec<_> = "0123456789abfgiwxz.-+=%*$@#/,;:?|&[]'`SE \t\n\ré".chars().collect();
    let mut accepted = 0;
    for original in originals.iter().cycle().take(30_000) {
        let mut text: Vec<_> = original.chars().collect();
        for _ in 0..random.random_range(1..4) {
            let at = random.random_range(0..text.len());
            text.splice(
                at..at + random.random_range(0..2),
                pool.choose_multiple(&mut random, 1).copied().filter(|_| at % 5 > 0),
            );
        }
        let text = String::from_iter(text);
        if let Err(ReadError::Faulty(error)) = Reader::default().read(&text, &Budget::default()) {
            assert!(text.get(error.span).is_some(), "{text:?}");
        }
        let Ok(puzzle) = Puzzle::parse(&text) else { continue };
        if puzzle.rows() * puzzle.cols() < 50 {
            puzzle.check(puzzle.marks(), &Budget::default()).unwrap();
            puzzle.draw(puzzle.marks());
            let texts = [puzzle.to_link(), puzzle.to_text(), puzzle.to_pzprv3(puzzle.marks())];
            // Each format lacks a way to say something, but only a lake can fit in none.
            assert!(puzzle.lake().is_some() || texts.iter().any(Result::is_ok), "{text:?}");
            for written in texts.into_iter().flatten() {
                let read = Puzzle::parse(&written).map(|read| read.board().clone());
                assert_eq!(read, Ok(puzzle.board().clone()), "{written}");
            }
            accepted += 1;
        }
    }
    assert!(accepted > 2000);
}

#[test]
fn a_circle_of_loop_special_without_a_number_is_written_as_puzz_link_does() {
    let puzzle = Puzzle::parse("loopsp\n1 2\n? 2").unwrap();
    let file = puzzle.to_pzprv3(puzzle.marks()).unwrap();
    assert!(file.contains("\n-2 2"), "{file}");
    assert_eq!(Puzzle::parse(&file).unwrap().board(), puzzle.board());
}

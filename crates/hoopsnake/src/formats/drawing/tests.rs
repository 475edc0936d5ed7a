use super::sketch::*;
use super::*;

const HOOK: &str = "###\n#.#\n##.\n";

#[track_caller]
fn check(text: &str, shape: &str, warnings: &[&str]) {
    let drawing = Drawing::parse(text).unwrap();
    assert_eq!(drawing.shape.to_string(), shape);
    assert_eq!(drawing.warnings, warnings);
}

fn error(text: &str) -> String {
    Drawing::parse(text).unwrap_err().to_string()
}

#[test]
fn every_spelling_gives_the_same_shape() {
    for text in [
        HOOK,
        "###\n# #\n##",
        "XxX\nx-X\nXx_",
        "\t███\n\t█0█\n\t██",
        "1,\t1,\t1\n\t1,\t0,\t1\n1,\t1,\t0",
        "Box 1\nNo. 10\n10x10\n# Exported: 2020-04-11\n###\n#.#\n##.",
        "\u{feff}###\r\n#.#\r\n##.\r\n",
        "###\r#.#\r##.\r",
        "\n\n  ###  \n  #.#\t\n  ##.\n\n\n",
        "A hook, drawn on 1 May\n\n###\n#.#\n##.",
        "# my hook\n###\n#.#\n##.",
        "1,1,1\n1,0,1\n1,1,0",
        "TRUE,TRUE,TRUE\nTrue,False,True\ntrue,true,false",
        "1.0,1.0,1.000e+00\n1.0,0.0,1.0\n1.0,1E+00,",
        "sep=;\n;;;\n;x;x;x\n;x;;x\n;x;x;\n;;;\n",
        "x\tx\tx\nx\t\tx\nx\tx\t",
        "\"1\", \"1\", \"1\"\n\"1\", \"\", \"1\"\n\"1\", \"1\", \"\"",
        "# # #\n# . #\n# # .",
        "■■■\n■□■\n■■□",
        "● ● ●\n● ○ ●\n● ● ○",
        "[[1,1,1],[1,0,1],[1,1,0]]",
        "[\n [\n  true, true, true],\n [true, null, true],\n [true, true, false]\n]",
        "Hook\n[[1. 1. 1.]\n [1. 0. 1.]\n [1. 1. 0.]]",
        "hook = np.array([[1, 1, 1],\n  [1, None, 1],\n  [1, 1, 0]], dtype=int8)",
        "[1, 1, 1]\n[1, 0, 1]\n[1, 1, 0]",
        "['###', '# #', '##.']",
        "[draft]\n\n###\n#.#\n##.",
        "Here it is:\n```text\n###\n#.#\n##.\n```\nHow many loops?",
        "```###\n#.#\n##.```",
        "SOS\n\n###\n#.#\n##.",
        "3x3\n\n###\n#.#\n##.",
    ] {
        check(text, HOOK, &[]);
    }
}

#[test]
fn spaces_with_two_readings_are_reported() {
    check("# # #\n#   #\n# #", HOOK, &[SPACES_AS_SEPARATORS]);
    check("1  1  1\n1  0  1\n1 1 0", HOOK, &[SPACES_AS_SEPARATORS]);
    check("###\n# #\n##.", HOOK, &[SPACES_AS_GAPS]);
    check("# #\n #", "#.#\n.#.\n", &[SPACES_AS_GAPS]);
}

#[test]
fn doubtful_marks_and_titles_are_reported() {
    check("XXX\nXOX", "###\n###\n", &[SEVERAL_CELL_MARKS]);
    check("Shape\n**\n##", "##\n##\n", &[SEVERAL_CELL_MARKS]);
    check("l,l,1\n1,1,1", "###\n", &[TITLE_LIKE_A_ROW]);
    for row in ["NaN,1,1", "1;#DIV/0!;1", "n/a\t1", "1 1 maybe"] {
        check(&format!("{row}\n1,1,1"), "###\n", &[TITLE_LIKE_A_ROW]);
    }
    check("1 1 1\n1 11", "#.#.#\n#.##.\n", &[SPACES_AS_GAPS]);
}

#[test]
fn s_and_e_are_cells_and_the_ends_of_paths() {
    let ends = |text: &str, inverts| {
        let drawing = read(Piece::whole(text), inverts).unwrap();
        assert_eq!(drawing.warnings, [""; 0], "{text:?}");
        (drawing.shape.to_string(), drawing.start, drawing.end)
    };
    let expected = (HOOK.to_owned(), Some(Cell::new(0, 0)), Some(Cell::new(2, 1)));
    for text in ["S##\n#.#\n#E.", "S,1,1\n1,0,1\n1,E,0", "['S##', '#.#', '#E.']"] {
        assert_eq!(ends(text, false), expected);
    }
    assert_eq!(ends("A maze\nS..\n.#.\n.E#", true), expected);
    assert_eq!(ends("S.E", true), ("###\n".into(), Some(Cell::new(0, 0)), Some(Cell::new(0, 2))));
    check("Ex. 1\n1,1,1", "###\n", &[TITLE_LIKE_A_ROW]);
    check("SE\n##", "##\n", &[TITLE_LIKE_A_ROW]);
    check("E\n###", "###\n", &[TITLE_LIKE_A_ROW]);
    assert_eq!(error("S#\n#S"), "line 2, column 2: a path has one `S`, but here is a second");
}

#[test]
fn a_drawing_that_looks_like_a_maze_names_the_option_that_inverts_it() {
    check("2 3\n*..\n.**", "#..\n.##\n", &[GAPS_MAY_BE_CELLS]);
    check("S..\n.#E", "#..\n.##\n", &[GAPS_MAY_BE_CELLS]);
    check("○○", "..\n", &[GAPS_MAY_BE_CELLS]);
    check("●○.", "#..\n", &[HOLLOW_MARKS]);
    let rows = "#.........\n".repeat(10);
    check(&format!("10 10\n{rows}"), &rows, &[GAPS_MAY_BE_CELLS]);
}

#[test]
fn a_faulty_array_is_refused() {
    assert!(error("[[[1]], [[1]]]").contains("nested deeper"));
    assert!(error("[[1, 1], 1, [1, 1]]").contains("column 10: expected a row in brackets"));
    assert!(error("[1, [1, 1]]").contains("column 2: expected a row in brackets"));
    assert!(error("[[1, 1], [1, 1]").contains("expected `]`"));
    assert!(error("[[1, 2]]").contains("not `2`"));
    assert!(error("[[]]").contains("empty"));
}

#[test]
fn empty_lines_with_two_readings_are_reported() {
    check("###\n\n#.#\n\n##.", HOOK, &[EMPTY_ROWS_AS_SPACING]);
    check("##\n##\n\n ##", "##.\n##.\n...\n.##\n", &[EMPTY_ROWS_AS_GAPS]);
    assert_eq!(error("Title\n###\n#.#\n\n##."), format!("line 4, column 1: {EMPTY_ROW}"));
}

#[test]
fn a_stray_mark_is_never_skipped() {
    let expected = "expected one square, `#` for a cell or `.` for none, not";
    assert_eq!(error("##a#\n####"), format!("line 1, column 3: {expected} `a`{NAME_THE_GENRE}"));
    assert_eq!(error("@@@\n###"), format!("line 1, column 1: {expected} `@`"));
    assert_eq!(error("1,1\n1,11"), format!("line 2, column 3: {expected} `11`{NAME_THE_GENRE}"));
    assert_eq!(error("##\n#\u{1b}"), format!("line 2, column 2: {expected} `\\u{{1b}}`"));
    assert_eq!(error("##\n##\nend"), format!("line 3, column 1: {expected} `e`{NAME_THE_GENRE}"));
}

#[test]
fn a_text_without_marks_is_no_drawing() {
    for text in ["", " \n\n", "just words", ",,\n,,"] {
        assert!(error(text).contains("expected a drawing"), "{text:?}");
    }
}

#[test]
fn a_ragged_drawing_is_measured_by_its_rectangle() {
    assert!(error(&("#".repeat(4000) + &"\n#".repeat(4000))).contains("limit"));
}

#[test]
fn a_name_that_begins_with_s_or_e_stays_a_title() {
    for title in ["S10", "SE", "Ex1", "Ex.1", "S1"] {
        for rows in ["##\n##\n", "###\n###\n", "####\n####\n"] {
            let drawing = Drawing::parse(&format!("{title}\n{rows}")).unwrap();
            assert_eq!((&*drawing.shape.to_string(), drawing.start), (rows, None), "{title}");
        }
    }
    assert_eq!(Drawing::parse("S10\n111\n111").unwrap().shape.rows(), 2);
    for maze in ["S11\n111\n111", "S10\n111\n11E", "S.E\n###\n###"] {
        assert_eq!(Drawing::parse(maze).unwrap().start, Some(crate::Cell::new(0, 0)), "{maze}");
    }
}

#[test]
fn a_row_on_the_line_of_a_fence_is_kept() {
    for (first, rest, rows) in [("1111", "1111", 3), ("XXXX", "XXXX", 3), ("text", "####", 2)] {
        let drawing = Drawing::parse(&format!("```{first}\n{rest}\n{rest}\n```")).unwrap();
        assert_eq!(drawing.shape.rows(), rows, "{first}");
    }
}

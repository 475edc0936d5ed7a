//! Arukone: paths that fill the board join the equal letters in pairs.

use super::common::{FILLS_THE_BOARD, pairs};
use super::prelude::*;

pub(super) static GENRE: Declaration = Declaration {
    names: &["arukone"],
    title: "Arukone",
    rules: "Join each letter to its equal by a line through the centres of cells, so that every cell \
        has a line. Lines do not branch, cross or share a cell, and none passes through a letter.",
    example: "6/6/h1j2h32l4g5g1i3i4j5",
    line: Line::Paths,
    kinds: &[&LETTER],
    board_rules: &[&FILLED, &BoardRule { model: pairs::join_equal_numbers, check: |_, _| {} }],
    variants: &[&MAY_LEAVE_CELLS],
    link: &[LinkPart::Sparse('g', &[(&LETTER, "{n}")])],
    pzprv3: &[
        Section::Own {
            read: |sheet, board, _| {
                sheet.line_if(|line| line == "passallcell");
                pairs::read_labels(sheet, board)
            },
            write: |sheet, board, _| {
                sheet.text += if board.has(&MAY_LEAVE_CELLS) { "" } else { "passallcell\n" };
                let token = |sign: Sign| sign.inscription().unwrap_or_default().replace('?', "-");
                sheet.grid(board.size, |cell| board.at(cell).map_or(".".into(), token));
                Ok(())
            },
        },
        Section::Lines,
    ],
    text: pairs::TEXT,
    has_lettered_text: true,
    design: Design {
        style: Style::Cover(12),
        add_clues: pairs::add_clues,
        most_clues: Some(12),
        leaves_no_choice: true,
        stand_in: Some(&LETTER),
        fill_in: pairs::add_clues,
        easiest: Technique::Order,
        ..Design::PLAIN
    },
    // A zero is no letter.
    tidy: super::common::drop_zeros,
    editing: pairs::EDITING,
    warning: pairs::warning,
    shortcut: |board, givens, most, found, budget| match board.has(&MAY_LEAVE_CELLS) {
        true => pairs::route(board, givens, most, found, budget),
        false => Ok(false),
    },
    ..Declaration::LOOP
};

static LETTER: ClueKind = ClueKind {
    name: "letter",
    numbers: Some(Numbers { least: 1, most: LETTERS.len() as u32, hidden: Hidden::SomeNumber }),
    look: Look::figure(Figure::Letter),
    ..pairs::END
};

static MAY_LEAVE_CELLS: Variant = Variant {
    link: 'e',
    pzprv3: "dontpassallcell",
    text: "empty",
    sentence: "Cells may stay empty.",
    rule: None,
};

static FILLED: BoardRule = BoardRule {
    model: |model, board| {
        if !board.has(&MAY_LEAVE_CELLS) {
            (FILLS_THE_BOARD.model)(model, board);
        }
    },
    check: |answer, faults| {
        if !answer.board.has(&MAY_LEAVE_CELLS) {
            (FILLS_THE_BOARD.check)(answer, faults);
        }
    },
};

//! Pipelink Returns: as Pipelink, but the loop crosses itself only on circles and given crossings.

use super::common::pipes::{self, EW, NE, NS, NW, ONLY_CROSS, SE, SW};
use super::common::{
    FILLS_THE_BOARD, FULL_AND_CROSSING, QUESTION_MARK, colour_the_squares, ice, if_filled,
};
use super::prelude::*;

pub(super) static GENRE: Declaration = Declaration {
    names: &["pipelinkr", "pipelinkreturns"],
    title: "Pipelink Returns",
    rules: "Draw one loop through the centres of all the cells, without branches. It cannot turn on \
        a circle, and crosses itself only on circles and at given crossings. A piece of pipe that is \
        given is all that its cell holds.",
    example: "6/6/h0lfh1k1k1hbiejck",
    kinds: &[&ONLY_CROSS, &NS, &EW, &NE, &NW, &SW, &SE, &QUESTION_MARK, &CIRCLE],
    board_rules: &[&FILLS_THE_BOARD],
    link: &[pipes::LINK],
    pzprv3: &[Section::Heading("circle"), Section::Cells(TOKENS, "."), Section::Lines],
    design: Design {
        style: FULL_AND_CROSSING,
        add_clues: |board, sketch| {
            let mut board = if_filled(board, sketch)?;
            ice::freeze(&mut board, sketch, &CIRCLE, 5);
            Some(sketch.with_fitting_clues(board))
        },
        spare: &[&[&NS, &EW, &NE, &NW, &SW, &SE]],
        ..Design::PLAIN
    },
    lemmas: colour_the_squares,
    searches_with_lemmas: true,
    ..Declaration::LOOP
};

static CIRCLE: ClueKind = ClueKind {
    name: "circle",
    look: Look::figure(Figure::WhiteDisc),
    typed: "o ○",
    passage: Passage::Straight,
    removal: Removal::Never,
    ..ClueKind::IN_CELL
};

#[rustfmt::skip]
static TOKENS: Code = &[
    (&ONLY_CROSS, "a"), (&NS, "b"), (&EW, "c"), (&NE, "d"), (&NW, "e"), (&SW, "f"), (&SE, "g"),
    (&QUESTION_MARK, "-"), (&CIRCLE, "o"),
];

//! Pipelink: the loop fills the board, may cross itself anywhere, and follows the given pieces.

use super::common::pipes::{self, CROSS, EW, NE, NS, NW, PIPES, SE, SW};
use super::common::{
    FILLS_THE_BOARD, FULL_AND_CROSSING, QUESTION_MARK, colour_the_squares, if_filled,
};
use super::prelude::*;

pub(super) static GENRE: Declaration = Declaration {
    names: &["pipelink"],
    title: "Pipelink",
    rules: "Draw one loop through the centres of all the cells, without branches. It may cross \
        itself anywhere, and goes straight on where it does. A piece of pipe that is given is all \
        that its cell holds.",
    example: "6/6/jckeqahahfhdq",
    crosses_anywhere: true,
    kinds: &[&CROSS, &NS, &EW, &NE, &NW, &SW, &SE, &QUESTION_MARK],
    board_rules: &[&FILLS_THE_BOARD],
    link: &[pipes::LINK],
    pzprv3: &[Section::Heading("pipe"), Section::Cells(TOKENS, "."), Section::Lines],
    design: Design {
        style: FULL_AND_CROSSING,
        add_clues: |board, sketch| Some(sketch.with_fitting_clues(if_filled(board, sketch)?)),
        spare: &[&PIPES],
        leaves_no_choice: true,
        ..Design::PLAIN
    },
    lemmas: colour_the_squares,
    searches_with_lemmas: true,
    has_separate_clues: true,
    ..Declaration::LOOP
};

#[rustfmt::skip]
static TOKENS: Code = &[
    (&CROSS, "a"), (&NS, "b"), (&EW, "c"), (&NE, "d"), (&NW, "e"), (&SW, "f"), (&SE, "g"),
    (&QUESTION_MARK, "-"),
];

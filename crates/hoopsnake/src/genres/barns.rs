//! Barns: the loop fills the board without passing a wall, and slides straight over ice.

use super::common::ice::{self, ICE};
use super::common::{FILLS_THE_BOARD, FULL_AND_CROSSING, colour_the_squares, if_filled};
use super::prelude::*;

pub(super) static GENRE: Declaration = Declaration {
    names: &["barns"],
    title: "Barns",
    rules: "Draw one loop through the centres of all the cells, without branches, that passes \
        through no wall. It cannot turn on ice, and crosses itself only there.",
    example: "6/6/0bhoce40000g02040000",
    kinds: &[&ICE, &WALL],
    board_rules: &[&FILLS_THE_BOARD],
    link: &[LinkPart::Packed(&[&ICE]), LinkPart::Walls(&WALL)],
    pzprv3: &[Section::Cells(&[(&ICE, "1")], "."), Section::Walls(&WALL), Section::Lines],
    design: Design {
        style: FULL_AND_CROSSING,
        add_clues: |board, sketch| {
            let mut board = if_filled(board, sketch)?;
            ice::freeze(&mut board, sketch, &ICE, 7);
            Some(sketch.with_fitting_clues(board))
        },
        spare: &[&[&WALL]],
        ..Design::PLAIN
    },
    lemmas: colour_the_squares,
    searches_with_lemmas: true,
    has_separate_clues: true,
    score_offset: 0.46,
    ..Declaration::LOOP
};

static WALL: ClueKind = ClueKind {
    name: "wall",
    place: Place::Edge,
    look: Look::figure(Figure::Wall),
    typed: "|",
    model: |model, _, clue| model.require(!model.edge(clue.cell(), clue.ray().1)),
    measure: Measure::Holds(|answer, clue| !is_passed(answer, clue), PASSED),
    is_broken: |answer, clue| is_passed(answer, clue).then_some(PASSED),
    ..ClueKind::IN_CELL
};

const PASSED: &str = "the line passes through a wall";

fn is_passed(answer: &Answer, clue: Clue) -> bool {
    answer.has_line(clue.cell(), clue.ray().1)
}

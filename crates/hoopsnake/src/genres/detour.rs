//! Detour: the loop fills the board, and a number counts its turns in a room.

use super::common::rooms::{self, ROOM_NUMBER};
use super::common::{FILLS_THE_BOARD, if_filled, partition};
use super::prelude::*;

pub(super) static GENRE: Declaration = Declaration {
    names: &["detour"],
    title: "Detour",
    rules: "Draw one loop through the centres of cells, without branches or crossings, that passes \
        through every cell. A number counts the cells of its room in which the loop turns.",
    example: "6/6/5llmrrg7gfu030i201j",
    kinds: &[&BORDER, &NUMBER],
    board_rules: &[&FILLS_THE_BOARD],
    link: &[LinkPart::Borders, LinkPart::Sparse('g', &[(&NUMBER, "{n}")])],
    pzprv3_version: 2,
    pzprv3: &[
        Section::Borders,
        Section::Cells(&[(&NUMBER, "{n}")], "."),
        Section::Lines,
        Section::Notes(0),
    ],
    text: rooms::TEXT,
    design: Design {
        style: Style::Weave(Weave::FULL_LOOP),
        add_clues: |board, sketch| {
            Some(sketch.with_fitting_clues(partition::at_random(
                if_filled(board, sketch)?,
                sketch,
                2..=6,
            )))
        },
        spare: &[&[&NUMBER]],
        lays_out_rooms: true,
        needs_an_even_board: true,
        ..Design::PLAIN
    },
    patterns: super::patterns::narrows::of_a_full_loop,
    has_separate_clues: true,
    ..Declaration::LOOP
};

static NUMBER: ClueKind = ClueKind {
    rule: Rule::new("The {n} at {at} counts the turns in its room", Focus::Room),
    model: |model, board, clue| {
        rooms::count_in_room(model, board, clue, |model, cell| {
            let turns = model.fresh();
            model.turns_just_if(cell, turns);
            turns
        });
    },
    measure: Measure::Count(
        |answer, clue| rooms::count_cells(answer, clue, |cell| answer.turns_at(cell)),
        "the turns in this room",
    ),
    ..ROOM_NUMBER
};

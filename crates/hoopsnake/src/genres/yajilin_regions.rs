//! Regional Yajilin: each cell is on the loop or shaded, and a number counts its room's shaded cells.

use super::common::rooms::{self, ROOM_NUMBER};
use super::common::shading::{self, OUTSIDE, SHADED_APART};
use super::common::{if_solved, partition};
use super::prelude::*;

pub(super) static GENRE: Declaration = Declaration {
    names: &["yajilin-regions", "yajirin-regions", "regionalyajilin"],
    title: "Regional Yajilin",
    rules: "Shade some cells, no two of which share a side, and draw one loop through the centres \
        of all the others. It has no branches or crossings. A number counts the shaded cells in its \
        room.",
    shading: Shading::OffTheLine,
    kinds: &[&BORDER, &NUMBER],
    board_rules: &[&SHADED_APART],
    variants: &[&OUTSIDE],
    link: &[LinkPart::Borders, LinkPart::Sparse('g', &[(&NUMBER, "{n}")])],
    pzprv3: &[
        Section::RoomNumbers,
        Section::Cells(&[(&NUMBER, "{n}")], "."),
        Section::Shading,
        Section::Lines,
    ],
    text: rooms::TEXT,
    design: Design {
        style: Style::Weave(Weave {
            score: |around| match around.idle_neighbours() {
                _ if around.own.is_visited() => 0,
                0 => 5,
                _ => -100,
            },
            ..Weave::FULL_LOOP
        }),
        add_clues: |board, sketch| {
            Some(
                sketch.with_fitting_clues(if_solved(
                    partition::at_random(board, sketch, 3..=6),
                    sketch,
                )?),
            )
        },
        spare: &[&[&NUMBER]],
        lays_out_rooms: true,
        ..Design::PLAIN
    },
    patterns: shading::patterns,
    has_separate_clues: true,
    ..Declaration::LOOP
};

static NUMBER: ClueKind = ClueKind {
    rule: Rule::counting(
        "The {n} at {at}",
        ["shaded cell in its room", "shaded cells in its room"],
        Focus::Room,
    ),
    model: |model, board, clue| {
        rooms::count_in_room(model, board, clue, |model, it| model.shaded(it))
    },
    measure: Measure::Count(
        |answer, clue| rooms::count_cells(answer, clue, |cell| answer.is_shaded(cell)),
        "this room's shaded cells",
    ),
    ..ROOM_NUMBER
};

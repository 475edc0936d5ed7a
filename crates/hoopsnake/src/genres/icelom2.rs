//! Icelom 2: as Icelom, but the path may leave out white cells, and must touch each patch of ice.

use super::common::ice::{self, ICE, IN, OUT, TOUCHES_EACH_PATCH};
use super::common::{CROSSING, keep_taut};
use super::icelom::{CELLS, DESIGN, FAMILY, IN_ORDER, with_numbers};
use super::prelude::*;

pub(super) static GENRE: Declaration = Declaration {
    names: &["icelom2"],
    title: "Icelom 2",
    rules: "Draw one path from IN to OUT through the centres of cells, without branches, that passes \
        through each patch of ice. It cannot turn on ice, and crosses itself only there. It passes \
        through the numbers in order, from 1 on. A question mark takes up a place in that order.",
    example: "6/6/r7lpmd8gs1zh/20/16",
    board_rules: &[&TOUCHES_EACH_PATCH, &IN_ORDER],
    pzprv3: &[
        Section::OnRim(&IN),
        Section::OnRim(&OUT),
        Section::Heading("skipwhite"),
        CELLS,
        Section::LinesWithRim,
    ],
    design: Design {
        style: Style::CrossingPath(CROSSING),
        add_clues: |board, sketch| {
            let mut board = ice::with_gates(board, sketch)?;
            ice::freeze(&mut board, sketch, &ICE, 13);
            ice::thaw(&mut board, sketch);
            Some(with_numbers(board, sketch))
        },
        most_clues: Some(16),
        ..DESIGN
    },
    reinforcements: |model, board| keep_taut(model, board, |_| false),
    ..FAMILY
};

//! Simple Loop: the loop passes through every cell that is not blocked.

use super::common::FILLS_THE_BOARD;
use super::common::blocks::{self, BLOCK};
use super::prelude::*;

pub(super) static GENRE: Declaration = Declaration {
    names: &["simpleloop", "pureloop"],
    title: "Simple Loop",
    rules: "Draw one loop through the centres of cells, without branches or crossings, that passes \
        through every cell but the blocked ones.",
    example: "6/6/0h218040",
    kinds: &[&BLOCK],
    board_rules: &[&FILLS_THE_BOARD],
    link: &[LinkPart::Packed(&[&BLOCK])],
    pzprv3: &[Section::Cells(&[(&BLOCK, "*")], "."), Section::Lines],
    blanks: "□ ○",
    design: Design {
        style: Style::Loop(|around| {
            if around.own.is_visited() { 0 } else { -1 - 4 * around.idle_neighbours() }
        }),
        add_clues: |board, sketch| Some(blocks::block_idle_cells(board, sketch)),
        most_clues: Some(19),
        leaves_no_choice: true,
        stand_in: Some(&BLOCK),
        ..Design::PLAIN
    },
    editing: Editing {
        with_only: blocks::with_only,
        fitting: |answer| blocks::pairs_at_tips(answer, |_, _| true),
        displacing: blocks::pairs_at,
        ..Editing::USUAL
    },
    patterns: super::patterns::narrows::of_a_full_loop,
    score_offset: -0.04,
    ..Declaration::LOOP
};

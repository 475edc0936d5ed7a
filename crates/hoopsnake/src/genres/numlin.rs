//! Numberlink: paths that share no cell join the equal numbers in pairs.

use super::common::{keep_taut, pairs};
use super::prelude::*;

pub(super) static GENRE: Declaration = Declaration {
    names: &["numlin", "numberlink"],
    title: "Numberlink",
    rules: "Join each number to its equal by a line through the centres of cells. Lines do not \
        branch, cross or share a cell, and none passes through a number. Cells may stay empty.",
    example: "6/6/1j2h3h3k2p4g41j",
    line: Line::Paths,
    kinds: &[&NUMBER],
    board_rules: &[&BoardRule { model: pairs::join_equal_numbers, check: |_, _| {} }],
    link: &[LinkPart::Sparse('g', &[(&NUMBER, "{n}")])],
    pzprv3: &[Section::Cells(&[(&NUMBER, "{n}")], "."), Section::Lines],
    text: pairs::TEXT,
    has_lettered_text: true,
    design: Design {
        // With longer paths, it gets very hard to prove a puzzle unique.
        style: Style::Cover(15),
        add_clues: pairs::add_clues,
        most_clues: Some(8),
        leaves_no_choice: true,
        stand_in: Some(&NUMBER),
        fill_in: pairs::add_clues,
        is_slow_to_prove: true,
        ..Design::PLAIN
    },
    editing: pairs::EDITING,
    warning: pairs::warning,
    customs,
    shortcut: pairs::route,
    reinforcements: |model, board| keep_taut(model, board, |_| false),
    score_offset: -1.47,
    ..Declaration::LOOP
};

static NUMBER: ClueKind = pairs::END;

static FILLS: Rule =
    Rule::new("A well-made Numberlink has a line in every cell, so in {at} too", Focus::Node);
static NO_DETOUR: Rule = Rule::new(
    "A line that turned straight back could be shortened, and give a second solution",
    Focus::Marks,
);

fn customs(model: &mut Model, board: &Board, solution: &Marks) {
    if board.size.cells().all(|cell| solution.degree(cell) > 0) {
        for cell in board.size.cells() {
            model.because(&FILLS, cell);
            model.require(model.visited(cell));
        }
    }
    model.forbid_u_turns(|model, corner| _ = model.because(&NO_DETOUR, corner));
}

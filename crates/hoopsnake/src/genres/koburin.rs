//! Koburin: each cell without a clue is on the loop or shaded, shaded cells share no side, and a
//! number counts the shaded cells beside it.

use super::common::shading::{self, OUTSIDE, SHADED_APART};
use super::prelude::*;

pub(super) static GENRE: Declaration = Declaration {
    names: &["koburin"],
    title: "Koburin",
    rules: "Shade some cells, no two of which share a side, and draw one loop through the centres \
        of all the other cells that have no clue. It has no branches or crossings. A number counts \
        the shaded cells that share a side with its own.",
    example: "6/6/g7bnalbgak1",
    shading: Shading::OffTheLine,
    kinds: &[&NUMBER],
    board_rules: &[&SHADED_APART],
    variants: &[&OUTSIDE, &MINESWEEPER],
    link: &[LinkPart::SmallNumbers(&NUMBER)],
    link_flags: ("b", ""),
    pzprv3: &[
        Section::Ignored("b"),
        Section::Cells(&[(&NUMBER, "{n}")], "."),
        Section::Shading,
        Section::Lines,
    ],
    design: Design {
        style: shading::STYLE,
        add_clues,
        most_clues: Some(15),
        stand_in: Some(&NUMBER),
        ..Design::PLAIN
    },
    editing: Editing {
        displacing: |board, cell| {
            let counts = 0..=counted(board, cell).count().min(MOST);
            counts.map(|count| NUMBER.sign().numbered(count).clue(cell.into())).collect()
        },
        ..Editing::USUAL
    },
    patterns: shading::patterns,
    has_separate_clues: true,
    ..Declaration::LOOP
};

static MINESWEEPER: Variant = Variant {
    link: 'm',
    pzprv3: "m",
    text: "minesweeper",
    sentence: "A number also counts the shaded cells that touch its corners.",
    rule: None,
};

/// Even of eight neighbours, no more than four can be shaded.
const MOST: usize = 4;

static NUMBER: ClueKind = ClueKind {
    name: "number",
    numbers: Some(Numbers { most: MOST as u32, ..Numbers::ANY }),
    passage: Passage::Blocked,
    removal: Removal::Leaves(&NUMBER),
    rule: Rule::counting(
        "The {n} at {at}",
        ["shaded cell beside it", "shaded cells beside it"],
        Focus::Marks,
    ),
    model: |model, board, clue| {
        let count = clue.count().unwrap_or(0);
        if board.has(&MINESWEEPER) {
            model.because(&AROUND, clue.cell()).number(count).clue(clue.spot);
        }
        model.count(
            Vec::from_iter(counted(board, clue.cell()).map(|next| model.shaded(next))),
            count..=count,
        );
    },
    measure: Measure::Count(
        |answer, clue| {
            let (Cell { row, col }, has_corners) = (clue.cell(), answer.board.has(&MINESWEEPER));
            let near = |middle: usize| middle.saturating_sub(1)..=middle + 1;
            let block = near(row).flat_map(|row| near(col).map(move |col| Cell::new(row, col)));
            let is_counted = |next: &Cell| {
                *next != clue.cell() && (has_corners || next.row == row || next.col == col)
            };
            block.filter(is_counted).filter(|&next| answer.is_shaded(next)).count()
        },
        "the shaded cells beside this number",
    ),
    // It can take the place of a shaded cell that no number counts.
    has_room: |answer, cell| {
        counted(answer.board, cell)
            .all(|next| answer.board.at(next).and_then(Sign::count).is_none())
    },
    ..ClueKind::IN_CELL
};

static AROUND: Rule = Rule::counting(
    "The {n} at {at}",
    ["shaded cell among its eight neighbours", "shaded cells among its eight neighbours"],
    Focus::Marks,
);

/// The cells that a number in `cell` counts.
fn counted(board: &Board, cell: Cell) -> impl Iterator<Item = Cell> {
    let corner = move |side: Side| board.size.step(board.size.step(cell, side)?, side.turned());
    let corners = if board.has(&MINESWEEPER) { &Side::ALL[..] } else { &[] };
    board.size.beside(cell).chain(corners.iter().copied().filter_map(corner))
}

/// The cells that are neither on the loop nor shaded become numbers.
fn add_clues(mut board: Board, sketch: &Sketch) -> Option<Board> {
    let shaded = shading::shade(sketch);
    for cell in sketch.idle_nodes().filter(|&cell| !shaded[cell]) {
        let count = board.size.beside(cell).filter(|&next| shaded[next]).count();
        board.put(cell, NUMBER.sign().numbered(count));
    }
    Some(board)
}

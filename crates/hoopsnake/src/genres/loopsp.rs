//! Loop Special: loops that may cross fill the board, and two numbers share one just if they are equal.

use std::collections::BTreeMap;

use super::common::pipes::{CROSS, EW, NE, NS, NW, PIPES, SE, SW};
use super::common::{FILLS_THE_BOARD, colour_the_squares, if_filled};
use super::prelude::*;

pub(super) static GENRE: Declaration = Declaration {
    names: &["loopsp", "loopspecial"],
    title: "Loop Special",
    rules: "Draw loops through the centres of cells, without branches, so that every cell has a \
        line. They may cross anywhere but on a circle, and go straight on where they do. Each loop \
        passes through a circle, and two numbers are on the same loop just if they are equal. A \
        piece of pipe that is given is all that its cell holds.",
    example: "6/6/pln1oi1pjqhqln1ngk21r",
    line: Line::Loops,
    crosses_anywhere: true,
    kinds: &[&CIRCLE, &CROSS, &NS, &EW, &NE, &NW, &SW, &SE],
    board_rules: &[&FILLS_THE_BOARD, &A_LOOP_A_NUMBER],
    link: &[LinkPart::Sparse('n', LETTERS_IN_LINKS)],
    pzprv3: &[Section::Cells(TOKENS, "."), Section::Lines],
    design: Design {
        style: Style::Weave(Weave {
            ends: Ends::NoneOfSeveral(25),
            may_cross: true,
            ..Weave::FULL_LOOP
        }),
        add_clues,
        spare: &[&PIPES],
        ..Design::PLAIN
    },
    lemmas: colour_the_squares,
    searches_with_lemmas: true,
    ..Declaration::LOOP
};

#[rustfmt::skip]
static LETTERS_IN_LINKS: Code = &[
    (&CROSS, "g"), (&NS, "h"), (&EW, "i"), (&NE, "j"), (&NW, "k"), (&SW, "l"), (&SE, "m"),
    (&CIRCLE, "{n}"),
];
#[rustfmt::skip]
static TOKENS: Code = &[
    (&CROSS, "a"), (&NS, "b"), (&EW, "c"), (&NE, "d"), (&NW, "e"), (&SW, "f"), (&SE, "g"),
    (&CIRCLE, "-2"), (&CIRCLE, "{n}"),
];

static CIRCLE: ClueKind = ClueKind {
    name: "circle",
    numbers: Some(Numbers { hidden: Hidden::SomeNumber, ..Numbers::WITH_ARROW }),
    look: Look::figure(Figure::Badge),
    passage: Passage::Once,
    ..ClueKind::IN_CELL
};

static APART: Rule = Rule::new("Two numbers are on one loop just if they are equal", Focus::Marks)
    .by(Technique::Order);

static A_LOOP_A_NUMBER: BoardRule = BoardRule {
    model: |model, board| {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        board
            .all(&CIRCLE)
            .for_each(|clue| groups.entry(clue.count()).or_default().push(clue.cell()));
        model.because(&APART, Cell::new(0, 0));
        if let Some(hidden) = groups.remove(&None) {
            model.root_loops_at(board.all(&CIRCLE).map(Clue::cell));
            return groups.values().for_each(|cells| come_round(model, board, cells, hidden.len()));
        }
        // A loop that has a number, but not its first circle, then has no root.
        model.root_loops_at(groups.values().map(|cells| cells[0]));
        let numbers = Vec::from_iter(groups.into_keys());
        model.keep_apart(numbers.len().saturating_sub(1), |cell| {
            numbers.binary_search(&Some(board.at(cell)?.count()?)).ok()
        });
    },
    check: |answer, faults| {
        let mut loop_of = BTreeMap::new();
        for (index, ring) in answer.paths().into_iter().enumerate() {
            let circles =
                Vec::from_iter(ring.iter().copied().filter(|&it| answer.board.is(it, &CIRCLE)));
            if circles.is_empty() {
                faults.unfinished(ring[0], "this loop must pass through a circle");
            }
            let mut own = None;
            for (cell, number) in
                circles.into_iter().filter_map(|it| Some((it, answer.board.at(it)?.count()?)))
            {
                if *own.get_or_insert(number) != number {
                    faults.unfinished(cell, "this number is on one loop with a different one");
                } else if *loop_of.entry(number).or_insert(index) != index {
                    faults.unfinished(cell, "this number must be on one loop with its equals");
                }
            }
        }
    },
};

/// A loop with only question marks would leave a label undecided. So on a board that has any, this
/// says that the line from each of one number's `cells` comes to the first of them, before it has
/// passed another number or more circles than there are.
fn come_round(model: &mut Model, board: &Board, cells: &[Cell], question_marks: usize) {
    let too_many = cells.len() + question_marks;
    let mut circles = Ahead::new(|cell, _| match board.at(cell).filter(|it| it.kind == &CIRCLE) {
        None => Some(0),
        Some(_) if cell == cells[0] => None,
        Some(sign) if sign.count().is_some() && !cells.contains(&cell) => Some(too_many),
        Some(_) => Some(1),
    });
    for (&cell, side) in cells.iter().flat_map(|cell| Side::ALL.map(|side| (cell, side))) {
        let goes_astray = circles.at_least(model, cell, side, too_many);
        model.require(!goes_astray);
    }
}

/// Each loop gets a circle for every eight cells or so.
fn add_clues(board: Board, sketch: &Sketch) -> Option<Board> {
    let mut board = if_filled(board, sketch)?;
    for (mut ring, number) in sketch.line.paths().into_iter().zip(1..) {
        ring.retain(|&cell| sketch.line.degree(cell) == 2);
        ring.sort_by_rank(|&cell| sketch.noise[cell]);
        ring[..ring.len().div_ceil(8)]
            .iter()
            .for_each(|&cell| board.put(cell, CIRCLE.sign().numbered(number)));
    }
    Some(sketch.with_fitting_clues(board))
}

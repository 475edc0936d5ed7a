//! The walks, in which some cells are coloured, and a number is the length of its stretch of white ones.

use crate::genres::prelude::*;

pub(crate) static NUMBER: ClueKind = ClueKind {
    name: "number",
    numbers: Some(Numbers { least: 1, hidden: Hidden::SomeNumber, ..Numbers::ANY }),
    look: Look::figure(Figure::Clearing),
    rule: Rule::new(
        "The {n} at {at} counts the white cells in its stretch of the loop",
        Focus::Marks,
    ),
    model: |model, board, clue| {
        model.because(&super::MUST_VISIT, clue.cell()).clue(clue.spot);
        model.require(model.visited(clue.cell()));
        let Some(len) = clue.count() else { return };
        model.because(&NUMBER.rule, clue.cell()).number(len).clue(clue.spot);
        if len > board.size.area() {
            return model.require(Lit::FALSE);
        }
        let exception = whole_loop(model, board, len);
        model.stretch_is(clue.cell(), len, |cell, side| joins(board, cell, side), exception);
    },
    measure: Measure::Number(
        |answer, clue| answer.visits(clue.cell()).then(|| stretch(answer, clue.cell()).len()),
        "the loop must pass through this number, in a stretch of that many white cells",
    ),
    ..ClueKind::IN_CELL
};

pub(crate) fn is_coloured(board: &Board, cell: Cell) -> bool {
    board.at(cell).is_some_and(|sign| sign.kind.look.fill.is_some())
}

/// Whether `cell` has a neighbour of its own colour on this side.
pub(crate) fn joins(board: &Board, cell: Cell, side: Side) -> bool {
    board
        .size
        .step(cell, side)
        .is_some_and(|next| is_coloured(board, next) == is_coloured(board, cell))
}

pub(crate) fn stretch(answer: &Answer, cell: Cell) -> Vec<Cell> {
    let colour = |cell| is_coloured(answer.board, cell);
    answer.stretch(cell, |from, _, to| colour(from) == colour(to))
}

/// A literal that says that the loop never changes colour, and so is one stretch, of `len` cells.
/// On nearly every board, the numbers rule that out at once.
fn whole_loop(model: &mut Model, board: &Board, len: usize) -> Lit {
    let mut numbers = board.all(&NUMBER).enumerate();
    let agrees =
        |(index, clue): (usize, Clue)| index < len && clue.count().is_none_or(|it| it == len);
    if len < 4 || len % 2 == 1 || !numbers.all(agrees) {
        return Lit::FALSE;
    }
    let changes = board.size.edges().filter(|&(cell, side, _)| !joins(board, cell, side));
    let changes = Vec::from_iter(changes.map(|(cell, side, _)| model.edge(cell, side)));
    let is_whole = !model.whether_any(&changes);
    let white = board.size.cells().filter(|&cell| !is_coloured(board, cell));
    model.count_if(is_whole, &Vec::from_iter(white.map(|cell| model.visited(cell))), len);
    is_whole
}

/// `board` with a number on most of the white cells of the loop, which has coloured ones too.
pub(crate) fn with_numbers(mut board: Board, sketch: &Sketch) -> Option<Board> {
    sketch.line.path().into_iter().find(|&cell| is_coloured(&board, cell))?;
    let mut numbers = sketch.fitting_signs(&board);
    numbers.retain(|&(spot, sign)| {
        let cell = sketch.images(spot.nearest_cell()).min().unwrap_or(spot.nearest_cell());
        sign.count() < Some(3)
            || sketch.asks_for_a_clue(cell)
            || !sketch.noise_at(cell.into()).is_multiple_of(4)
    });
    sketch.add(&mut board, &numbers);
    Some(board)
}

/// A loop that leaves out few cells, since no clue can keep it out of one.
pub(crate) const STYLE: Style = Style::Loop(|around| match around.own {
    own if own.is_visited() => i32::from(own.is_straight()),
    _ => -2 - 2 * around.idle_neighbours(),
});

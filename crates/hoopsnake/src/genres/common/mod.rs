//! The kinds of clue, rules and variants that several genres share.

pub(super) mod blocks;
pub(super) mod ice;
pub(super) mod lists;
pub(super) mod pairs;
pub(super) mod partition;
pub(super) mod pipes;
pub(super) mod rectangles;
pub(super) mod rooms;
pub(super) mod shading;
pub(super) mod squares;
pub(super) mod start_and_goal;
pub(super) mod walks;

use super::prelude::*;
use crate::base::fault::Fault;

pub(super) static MUST_VISIT: Rule = Rule::new("The loop must pass through {at}", Focus::Node);
static LINE_MUST_VISIT: Rule = Rule::new("The line must pass through {at}", Focus::Node);

/// Ends the rule that is being stated, and states that the line passes through `node`.
pub(super) fn must_visit(model: &mut Model, node: Cell) {
    model.because(if model.line == Line::Loop { &MUST_VISIT } else { &LINE_MUST_VISIT }, node);
    model.require_visit(node);
}

/// The loop passes through every node that is not blocked.
pub(super) static FILLS_THE_BOARD: BoardRule = BoardRule {
    model: |model, board| {
        for node in model.size().cells().filter(|&node| !board.is_blocked(node)) {
            must_visit(model, node);
        }
    },
    check: |answer, faults| {
        let what = if answer.board.genre.is_on_points() { "grid point" } else { "cell" };
        let is_missed = |&node: &Cell| !answer.visits(node) && !answer.board.is_blocked(node);
        if let Some(node) = answer.size().cells().find(is_missed) {
            let line = if answer.board.genre.0.line == Line::Loop { "the loop" } else { "a line" };
            faults.unfinished(node, format_args!("{line} must pass through this {what}"));
        }
    },
};

pub(super) static FULL: Variant = Variant {
    link: 'f',
    pzprv3: "f",
    text: "full",
    sentence: "The loop visits every cell.",
    rule: Some(&FILLS_THE_BOARD),
};

pub(super) static FULL_ON_POINTS: Variant =
    Variant { sentence: "The loop visits every dot.", ..FULL };

/// It may be printed in place of a clue, and says nothing.
pub(super) static QUESTION_MARK: ClueKind = ClueKind {
    name: "question mark",
    look: Look::figure(Figure::Word("?")),
    typed: "?",
    removal: Removal::Never,
    ..ClueKind::IN_CELL
};

/// A loop with long straight pieces, which is spread over the board.
pub(super) const STRAIGHT: Style = Style::Loop(|around| match around.own {
    own if own.is_visited() => 1 + 2 * i32::from(own.is_straight()),
    _ => -around.idle_neighbours(),
});

/// The same, if it may cross itself.
pub(super) const CROSSING: Score = |around| match around.own {
    own if own.is_crossing() => 5,
    own if own.is_visited() => 1 + 2 * i32::from(own.is_straight()),
    _ => -around.idle_neighbours(),
};

/// A loop through every cell, which may cross itself.
pub(super) const FULL_AND_CROSSING: Style =
    Style::Weave(Weave { may_cross: true, ..Weave::FULL_LOOP });

/// `board`, unless the line misses a cell.
pub(super) fn if_filled(board: Board, sketch: &Sketch) -> Option<Board> {
    sketch.idle_nodes().next().is_none().then_some(board)
}

/// `board`, if the line is a solution of it.
pub(super) fn if_solved(board: Board, sketch: &Sketch) -> Option<Board> {
    let solution = board.solution_along(&sketch.line);
    let is_solved = Answer::new(&board, &solution).faults().is_clean();
    is_solved.then_some(board)
}

/// Where a number is optional, puzz.link has a zero for none.
pub(super) fn drop_zeros(board: &mut Board) -> Result<(), Fault> {
    let zeros =
        Vec::from_iter(board.signs().filter(|(_, sign)| sign.number == Some(Number::Known(0))));
    zeros.into_iter().for_each(|(spot, sign)| board.put(spot, sign.kind.sign()));
    Ok(())
}

/// `board` without about half of its numbers, which are optional.
pub(super) fn hide_some_numbers(mut board: Board, sketch: &Sketch) -> Board {
    for (spot, sign) in Vec::from_iter(board.signs()) {
        if sketch.noise_at(spot) & 4 == 0 && !sketch.asks_for_a_clue(spot.nearest_cell()) {
            board.put(spot, sign.kind.sign());
        }
    }
    board
}

/// Loops that cross have no inside, but still part the squares between the nodes into two sorts.
pub(super) fn colour_the_squares(model: &mut Model, _: &Board) {
    if !model.has_inside() {
        model.as_a_shortcut();
        model.part_the_board(&[]);
    }
}

/// Names the first of the numbers that lack their arrow, and says what follows for one or for several.
pub(super) fn numbers_without_arrows(
    board: &Board,
    [for_one, for_several]: [&str; 2],
) -> Option<String> {
    let bare = board.signs().filter(|(_, sign)| sign.count().is_some() && sign.side.is_none());
    let mut cells = bare.map(|(spot, _)| spot.nearest_cell());
    cells.next().map(|first| match cells.count() {
        0 => format!("the number at {first} has no arrow, so {for_one}"),
        more => format!("the number at {first} and {more} more have no arrow, so {for_several}"),
    })
}

/// [Pulls the line taut](Model::keep_taut) among the cells that have no sign in them or on their
/// sides, and that no clue `reaches` from elsewhere. Every solution must visit some other cell.
pub(super) fn keep_taut(model: &mut Model, board: &Board, reaches: impl Fn(Cell) -> bool) {
    let mut is_free = Grid::from_fn(board.size, |cell| !reaches(cell));
    for (spot, _) in board.signs() {
        is_free[spot.nearest_cell()] = false;
        if let Spot::Edge(cell, side) = spot {
            board.size.step(cell, side).inspect(|&next| is_free[next] = false);
        }
    }
    model.keep_taut(|cell| is_free[cell]);
}

//! Boards on which each cell without a clue is on the loop or shaded, and shaded cells share no side.

use crate::genres::patterns::narrows;
use crate::genres::prelude::*;

static APART: Rule = Rule::new("Shaded cells share no side", Focus::Marks);

pub(crate) static SHADED_APART: BoardRule = BoardRule {
    model: |model, board| {
        for (a, _, b) in board.size.edges() {
            model.because(&APART, a);
            model.any([!model.shaded(a), !model.shaded(b)]);
        }
    },
    check: |answer, faults| {
        for cell in answer.size().cells() {
            check_cell(answer, cell, faults);
            if answer.is_shaded(cell)
                && answer.size().beside(cell).any(|next| answer.is_shaded(next))
            {
                faults.broken(cell, "two shaded cells share a side");
            }
        }
    },
};

/// A cell without a clue is either on the loop or shaded.
pub(crate) fn check_cell(answer: &Answer, cell: Cell, faults: &mut Faults) {
    let is_clue = answer.board.is_blocked(cell);
    if !answer.is_shaded(cell) {
        if !is_clue && !answer.visits(cell) {
            faults.unfinished(cell, "this cell is neither shaded nor on the loop");
        }
    } else if answer.visits(cell) {
        faults.broken(cell, "the line enters a shaded cell");
    } else if is_clue {
        faults.broken(cell, "a clue cannot be shaded");
    }
}

static CORNER: Rule = Rule::pattern(
    "a corner",
    "with a neighbour shaded it would be a dead end, and so shaded too, but shaded cells cannot touch",
);
static CORRIDOR: Rule = Rule { name: Some("a corridor"), ..CORNER };

pub(crate) fn patterns(model: &mut Model, board: &Board) {
    narrows::of_tied_cells(model, board, [&CORNER, &CORRIDOR], |_, _| true);
}

static LIES_OUTSIDE: Rule =
    Rule::new("Shaded cells lie outside the loop", Focus::Marks).by(Technique::InsideOutside);

pub(crate) static OUTSIDE: Variant = Variant {
    link: 'o',
    pzprv3: "o",
    text: "outside",
    sentence: "Shaded cells lie outside the loop.",
    rule: Some(&BoardRule {
        model: |model, board| {
            for cell in board.size.cells().filter(|&cell| !board.is_blocked(cell)) {
                model.because(&LIES_OUTSIDE, cell);
                model.any([!model.shaded(cell), !model.inside(cell)]);
            }
        },
        check: |answer, faults| {
            let is_inside = |&cell: &Cell| answer.is_shaded(cell) && answer.encloses(cell);
            if let Some(cell) =
                answer.size().cells().find(is_inside).filter(|_| faults.is_line_whole)
            {
                faults.broken(cell, "a shaded cell is inside the loop");
            }
        },
    }),
};

/// Cells off the loop score best when they are alone.
pub(crate) const STYLE: Style = Style::Loop(|around| match around.idle_neighbours() {
    _ if around.own.is_visited() => 0,
    0 => 3,
    1 => -1,
    more => -3 * more,
});

/// Shades most of the cells off the loop that can be. The rest are left for clues.
pub(crate) fn shade(sketch: &Sketch) -> Grid<bool> {
    let (size, noise) = (sketch.line.size(), &sketch.noise);
    let mut idle = Vec::from_iter(sketch.idle_nodes());
    idle.sort_by_rank(|&cell| noise[cell]);
    let mut shaded = Grid::filled(size, false);
    for cell in idle {
        let is_spared = match &sketch.wishes.cells {
            Some(cells) => cells[cell],
            None => sketch.asks_for_a_clue(cell),
        };
        shaded[cell] = !is_spared && size.beside(cell).all(|next| !shaded[next]);
    }
    let is_clue = |cell| !shaded[cell] && sketch.line.degree(cell) == 0;
    Grid::from_fn(size, |cell| shaded[cell] && !sketch.images(cell).any(is_clue))
}

//! Cave: the unshaded cells are one piece without holes, and a number counts those that it sees.
//!
//! The outline of such a piece is one loop on grid points, and the shaded cells are its outside.

use super::prelude::*;
use crate::base::grid::pieces;
use crate::board::codec::Sheet;

pub(super) static GENRE: Declaration = Declaration {
    names: &["cave", "bag", "corral"],
    title: "Cave",
    rules: "Shade some cells. The unshaded cells form one piece, and every shaded cell is joined to \
        the rim by other shaded cells. A number is not shaded. It counts the unshaded cells that it \
        sees along its row and its column, itself included.",
    example: "6/6/8g5m7h2h7q87g3g4h",
    nodes: Nodes::GridPoints,
    shading: Shading::Outside,
    kinds: &[&NUMBER],
    board_rules: &[&ONE_CAVE],
    link: &[LinkPart::Sparse('g', &[(&NUMBER, "{n}")])],
    pzprv3: &[Section::Cells(&[(&NUMBER, "{n}")], "."), Section::Shading, SOLVERS_NOTES],
    design: Design {
        style: Style::Loop(|around| match around.own {
            own if own.is_visited() => 1,
            _ => -around.idle_neighbours(),
        }),
        spare: &[&[&NUMBER]],
        leaves_no_choice: true,
        ..Design::PLAIN
    },
    has_separate_clues: true,
    ..Declaration::LOOP
};

/// A solver may draw lines between cells, to note which are connected. They are passed over.
const SOLVERS_NOTES: Section = Section::Own {
    read: |sheet, board, _| {
        for side in Side::FORWARD {
            if sheet.has_more() {
                sheet.grid(board.size.before(side), "1, 0 or -1", Sheet::line)?;
            }
        }
        Ok(())
    },
    write: |_, _, _| Ok(()),
};

static NUMBER: ClueKind = ClueKind {
    name: "number",
    numbers: Some(Numbers { hidden: Hidden::SomeNumber, ..Numbers::ANY }),
    rule: Rule::new("The {n} at {at} sees that many unshaded cells, itself included", Focus::Marks),
    model: |model, board, clue| {
        let cell = clue.cell();
        model.because(&Rule::SILENT, cell).clue(cell);
        model.require(!model.shaded(cell));
        let Some(count) = clue.count() else { return };
        model.because(&NUMBER.rule, cell).number(count).clue(cell);
        let Some(others) = count.checked_sub(1) else { return model.require(Lit::FALSE) };
        let [right, down, left, up] = Side::ALL.map(|side| {
            let mut sight = Vec::<Lit>::new();
            for next in board.size.ray(cell, side).take(count) {
                let is_open = !model.shaded(next);
                sight
                    .push(sight.last().map_or(is_open, |&near| model.whether_all([near, is_open])));
            }
            sight
        });
        let [row, column] = [[&left, &right], [&up, &down]].map(|[a, b]| model.sum([a, b], count));
        model.add_up([&row, &column], others);
    },
    measure: Measure::Number(
        |answer, clue| {
            let (size, cell) = (answer.board.size, clue.cell());
            let seen = |side| size.ray(cell, side).take_while(|&it| !answer.is_shaded(it)).count();
            (!answer.is_shaded(cell)).then(|| 1 + Side::ALL.map(seen).iter().sum::<usize>())
        },
        "this number must count the unshaded cells that it sees",
    ),
    is_broken: |answer, clue| answer.is_shaded(clue.cell()).then_some("a number cannot be shaded"),
    ..ClueKind::IN_CELL
};

static SOME: Rule = Rule::new("Some cell is shaded", Focus::Statement);
static NO_CHEQUERS: Rule = Rule::new(
    "Four cells cannot be shaded like a chessboard, since that would cut off two of them",
    Focus::Marks,
);

static ONE_CAVE: BoardRule = BoardRule {
    model: |model, board| {
        model.because(&SOME, Cell::new(0, 0));
        model.any(Vec::from_iter(board.size.cells().map(|cell| model.shaded(cell))));
        for Cell { row, col } in board.size.before(Side::Right).before(Side::Down).cells() {
            let [a, b, c, d] = [(0, 0), (0, 1), (1, 1), (1, 0)]
                .map(|(down, right)| model.shaded(Cell::new(row + down, col + right)));
            model.because(&NO_CHEQUERS, Cell::new(row, col));
            model.any([a, !b, c, !d]);
            model.any([!a, b, !c, d]);
        }
    },
    check: |answer, faults| {
        let size = answer.board.size;
        let [walls, caves] = [true, false].map(|is_shaded| {
            pieces(&Grid::from_fn(size, |it| answer.is_shaded(it) == is_shaded), |it| {
                size.beside(it)
            })
        });
        match (&walls[..], &caves[..]) {
            ([], _) => faults.unfinished(None, "no cell is shaded"),
            (_, []) => faults.broken(None, "every cell is shaded"),
            (_, [_, second, ..]) => {
                faults.unfinished(second[0], "these unshaded cells are cut off from the others");
            }
            _ => {}
        }
        for wall in walls.iter().filter(|wall| wall.iter().all(|&it| size.beside(it).count() == 4))
        {
            faults.unfinished(wall[0], "these shaded cells must be joined to the rim");
        }
    },
};

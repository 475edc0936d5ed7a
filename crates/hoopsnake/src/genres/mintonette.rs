//! Mintonette: paths that fill the board pair off the circles, and a number counts its path's turns.

use super::common::FILLS_THE_BOARD;
use super::prelude::*;

pub(super) static GENRE: Declaration = Declaration {
    names: &["mintonette"],
    title: "Mintonette",
    rules: "Join the circles in pairs by paths through the centres of cells, so that every cell has \
        a line. Paths do not branch, cross or share a cell, and none passes through a circle. A \
        number counts the turns of its path.",
    example: "6/6/.h.g2.j.0i.g14.m.i.i",
    line: Line::Paths,
    kinds: &[&CIRCLE, &NUMBER],
    board_rules: &[&FILLS_THE_BOARD, &BoardRule { model: count_the_turns, check: |_, _| {} }],
    link: &[LinkPart::Sparse('g', &[(&CIRCLE, "."), (&NUMBER, "{n}")])],
    pzprv3: &[Section::Cells(&[(&CIRCLE, "0,-"), (&NUMBER, "0,{n}")], "."), Section::Lines],
    design: Design {
        style: Style::Cover(6),
        add_clues: |mut board, sketch| {
            let ends = board.size.cells().filter(|&cell| sketch.line.degree(cell) == 1);
            ends.for_each(|cell| board.put(cell, CIRCLE.sign()));
            Some(sketch.with_fitting_clues(board))
        },
        spare: &[&[&NUMBER]],
        leaves_no_choice: true,
        ..Design::PLAIN
    },
    ..Declaration::LOOP
};

static CIRCLE: ClueKind = ClueKind {
    name: "circle",
    look: Look::figure(Figure::Badge),
    typed: "o ○",
    passage: Passage::End,
    removal: Removal::Never,
    ..ClueKind::IN_CELL
};

static NUMBER: ClueKind = ClueKind {
    name: "number",
    numbers: Some(Numbers { hidden: Hidden::Dropped, ..Numbers::ANY }),
    typed: "",
    removal: Removal::Leaves(&CIRCLE),
    measure: Measure::Count(
        |answer, clue| {
            let steps = Side::ALL.into_iter().flat_map(|side| answer.walk(clue.cell(), side));
            steps.take(answer.size().area()).filter(|&(.., next)| answer.turns_at(next)).count()
        },
        "the turns of this number's path",
    ),
    // A new circle would need a path of its own.
    has_room: |_, _| false,
    ..CIRCLE
};

static TURNS: Rule = Rule::new("A number counts the turns of its path", Focus::Marks);
static SO_MANY: Rule = Rule::new("The {n} at {at} counts the turns of its path", Focus::Node);

fn count_the_turns(model: &mut Model, board: &Board) {
    let mut turns = Ahead::new(|cell, [heading, onward]| {
        board.at(cell).is_none().then_some(usize::from(heading != onward))
    });
    for clue in board.all(&NUMBER) {
        let (cell, count) = (clue.cell(), clue.count().unwrap_or(0).min(board.size.area()));
        model.because(&TURNS, cell);
        let bounds = Side::ALL
            .map(|side| [count, count + 1].map(|it| turns.at_least(model, cell, side, it)));
        model.because(&SO_MANY, cell).number(count).clue(cell);
        for (side, [enough, too_many]) in Side::ALL.into_iter().zip(bounds) {
            model.any_of([!model.edge(cell, side), enough]);
            model.require(!too_many);
        }
    }
}

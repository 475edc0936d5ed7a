//! Slalom: from the start, the loop crosses every gate once, and a number says which in turn its
//! gate is, in one direction or the other.
//!
//! It is the one genre with several files, since its numbers stand on blocks but belong to
//! [`gates`]. That complicates its [`formats`] and its [`setting`]. Their [`order`] has a model of
//! its own, and [`patterns`] has what solvers know of them by sight.

mod formats;
mod gates;
mod order;
mod patterns;
mod setting;

use self::gates::Gate;
use super::common::{MUST_VISIT, keep_taut};
use super::prelude::*;
use crate::base::fault::Fault;

pub(super) static GENRE: Declaration = Declaration {
    names: &["slalom", "suraromu"],
    title: "Slalom",
    rules: "Draw one loop through the centres of white cells, without branches or crossings, that \
        passes through the circle and goes straight across each dotted gate just once. A number \
        on a gate's post says which in turn that gate is, counted from the circle in one of the \
        two directions. The circle shows how many gates there are.",
    example: "d/6/6/42731318153191333142634h33h/5",
    kinds: &[&BLOCK, &LEVEL_GATE, &UPRIGHT_GATE, &START, &NUMBER],
    board_rules: &[&BoardRule { model: cross_the_gates, check: check_the_gates }],
    link: formats::LINK,
    link_flags: ("dp", "d"),
    pzprv3_version: 3,
    pzprv3: formats::PZPRV3,
    text: formats::TEXT,
    blanks: "□",
    design: setting::DESIGN,
    editing: setting::EDITING,
    tidy: |board| match gates::numbered(board).1.first() {
        Some(&cell) => Err(Fault::new(
            cell,
            "this number cannot be tied to one gate; give it an arrow that points along its gate",
        )),
        None => Ok(()),
    },
    patterns: patterns::state,
    reinforcements: |model, board| keep_taut(model, board, |_| false),
    score_offset: -0.99,
    ..Declaration::LOOP
};

static BLOCK: ClueKind = ClueKind {
    name: "block",
    look: Look::filled(Fill::Black),
    typed: "# x ■",
    passage: Passage::Blocked,
    measure: Measure::Holds(|_, _| true, ""),
    ..ClueKind::IN_CELL
};

/// A block with the number of a gate next to it, and perhaps an arrow to that gate.
static NUMBER: ClueKind = ClueKind {
    name: "gate number",
    numbers: Some(Numbers { least: 1, hidden: Hidden::Dropped, ..Numbers::WITH_ARROW }),
    pointing: Pointing::Maybe,
    typed: "",
    removal: Removal::Leaves(&BLOCK),
    measure: Measure::Nothing,
    ..BLOCK
};

static LEVEL_GATE: ClueKind = ClueKind {
    name: "level gate",
    look: Look::figure(Figure::Dashes(Side::Right)),
    typed: "=",
    removal: Removal::Never,
    ..ClueKind::IN_CELL
};

static UPRIGHT_GATE: ClueKind = ClueKind {
    name: "upright gate",
    look: Look::figure(Figure::Dashes(Side::Down)),
    typed: "|",
    ..LEVEL_GATE
};

static START: ClueKind = ClueKind {
    name: "start",
    look: Look::figure(Figure::Total(|board| gates::find(board).len())),
    typed: "o @ ○",
    is_single: true,
    removal: Removal::Never,
    model: |model, _, clue| {
        model.because(&MUST_VISIT, clue.cell());
        model.require(model.visited(clue.cell()));
    },
    measure: Measure::Holds(
        |answer, clue| answer.visits(clue.cell()),
        "the loop must pass through this start",
    ),
    ..ClueKind::IN_CELL
};

fn start(board: &Board) -> Cell {
    board.all(&START).next().map_or(Cell::new(0, 0), Clue::cell)
}

static ONCE: Rule = Rule::counting("The gate at {at}", ["crossing", "crossings"], Focus::Marks);
static POSTS: Rule = Rule::new(
    "With one crossing, the gate at {at} has one end inside the loop and one outside",
    Focus::Marks,
)
.by(Technique::InsideOutside);

fn cross_the_gates(model: &mut Model, board: &Board) {
    let gates = gates::numbered(board).0;
    for gate in &gates {
        model.because(&Rule::SILENT, gate.cells[0]);
        for (&cell, side) in
            gate.cells.iter().flat_map(|cell| [(cell, gate.along), (cell, gate.along.opposite())])
        {
            model.require(!model.edge(cell, side));
        }
        model.because(&ONCE, gate.cells[0]);
        model.count(Vec::from_iter(gate.cells.iter().map(|&cell| model.visited(cell))), 1..=1);
        // This follows from the one crossing, but is known long before where that is.
        model.because(&POSTS, gate.cells[0]);
        let [one_end, other_end] = gate.ends_inside(model);
        model.any([one_end, other_end]);
        model.any([!one_end, !other_end]);
    }
    order::state(model, board, &gates);
}

fn check_the_gates(answer: &Answer, faults: &mut Faults) {
    let (gates, start) = (gates::numbered(answer.board).0, start(answer.board));
    for gate in &gates {
        let runs_along = |&&cell: &&Cell| {
            answer.has_line(cell, gate.along) || answer.has_line(cell, gate.along.opposite())
        };
        gate.cells
            .iter()
            .find(runs_along)
            .inspect(|&&cell| faults.broken(cell, "the line runs along a gate"));
        let crossings = gate.cells.iter().filter(|&&cell| answer.visits(cell)).count();
        faults.count(gate.cells[0], "the crossings of this gate", crossings, 1);
    }
    // The line may be unfinished, so each way from the start is followed as far as it goes.
    let gate_at = gates::by_cell(answer.board, &gates);
    let ways = Side::ALL.into_iter().filter(|&side| answer.has_line(start, side));
    let first_misfit = |forward_way: usize| {
        let misfits = ways.clone().enumerate().flat_map(|(way, side)| {
            let total = gates.len();
            let crossed =
                answer.walk(start, side).filter_map(|(.., cell)| gate_at[cell]).zip(1..=total);
            let place = move |turn| if way == forward_way { turn } else { total + 1 - turn };
            crossed.filter(move |&(gate, turn): &(&Gate, _)| {
                gate.number.is_some_and(|number| number != place(turn))
            })
        });
        misfits.min_by_key(|&(_, turn)| turn)
    };
    // The direction that fits for longer is the one that was meant.
    if let (Some(one), Some(other)) = (first_misfit(0), first_misfit(1)) {
        let (gate, _) = if one.1 >= other.1 { one } else { other };
        faults.broken(gate.cells[0], "this gate is not crossed in the turn that its number says");
    }
}

//! Mid-loop: each dot lies halfway along a run of the loop.

use super::common::{FULL, STRAIGHT};
use super::prelude::*;

pub(super) static GENRE: Declaration = Declaration {
    names: &["midloop"],
    title: "Mid-loop",
    rules: "Draw one loop through the centres of cells, without branches or crossings, that passes \
        through every dot. Each dot lies exactly halfway along a straight piece of the loop, from \
        one turn to the next.",
    example: "6/6/hbflfy9fl7fkffz",
    kinds: &[&DOT_IN_CELL, &DOT_ON_EDGE],
    variants: &[&FULL],
    link: &[LinkPart::Dots([&DOT_IN_CELL, &DOT_ON_EDGE])],
    pzprv3: &[Section::Dots(&[(&DOT_IN_CELL, "2"), (&DOT_ON_EDGE, "2")]), Section::Lines],
    design: Design {
        style: STRAIGHT,
        spare: &[&[&DOT_IN_CELL, &DOT_ON_EDGE]],
        leaves_no_choice: true,
        stand_in: Some(&DOT_IN_CELL),
        ..Design::PLAIN
    },
    has_separate_clues: true,
    score_offset: -0.20,
    ..Declaration::LOOP
};

const DOT: ClueKind =
    ClueKind { name: "dot", look: Look::figure(Figure::Dot), typed: "o ●", ..ClueKind::IN_CELL };
const UNMET: &str = "this dot must lie halfway along a straight piece of the loop";

static DOT_IN_CELL: ClueKind = ClueKind {
    rule: Rule::new("The dot at {at} is the middle of a straight piece", Focus::Node),
    model: |model, _, clue| {
        let cell = clue.cell();
        model.require(model.visited(cell));
        Side::FORWARD.into_iter().for_each(|axis| balance(model, cell, cell, axis));
    },
    measure: Measure::Holds(
        |answer, clue| {
            let [right, down, left, up] = Side::ALL.map(|side| answer.arm(clue.cell(), side));
            answer.visits(clue.cell()) && right == left && down == up
        },
        UNMET,
    ),
    ..DOT
};

static DOT_ON_EDGE: ClueKind = ClueKind {
    place: Place::Edge,
    rule: Rule::new("The dot at {at} is the middle of a straight piece", Focus::Marks),
    model: |model, _, clue| {
        let (cell, side) = clue.ray();
        model.require(model.edge(cell, side));
        balance(model, cell, cell.neighbour(side).unwrap_or(cell), side);
    },
    measure: Measure::Holds(
        |answer, clue| {
            let (cell, side) = clue.ray();
            answer.arm(cell, side) == answer.arm(cell, side.opposite()) + 1
        },
        UNMET,
    ),
    ..DOT
};

/// The loop goes as far back from `first` as it goes on from `last`, along this axis.
fn balance(model: &mut Model, first: Cell, last: Cell, axis: Side) {
    let back = model.arm(first, axis.opposite(), usize::MAX);
    model.arms_are_equal([&back, &model.arm(last, axis, usize::MAX)], &[]);
}

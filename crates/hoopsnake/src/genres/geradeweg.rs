//! Geradeweg: the loop visits every circle, and each run that meets a number is that long.

use super::common::FULL;
use super::prelude::*;

pub(super) static GENRE: Declaration = Declaration {
    names: &["geradeweg"],
    title: "Geradeweg",
    rules: "Draw one loop through the centres of cells, without branches or crossings, that passes \
        through every circle. Each straight piece of the loop that touches a circle, from one turn \
        to the next, is as many steps long as its number says. A question mark is some number.",
    example: "6/6/g2k1h3u4i5k",
    kinds: &[&LENGTH],
    variants: &[&FULL],
    link: &[LinkPart::Sparse('g', &[(&LENGTH, "{n}")])],
    pzprv3: &[Section::Cells(&[(&LENGTH, "{n}")], "."), Section::Lines],
    design: Design {
        style: Style::Loop(|around| match around.own {
            own if own.is_visited() => 1 + 2 * i32::from(own.is_straight()),
            _ => -around.idle_neighbours(),
        }),
        spare: &[&[&LENGTH]],
        leaves_no_choice: true,
        stand_in: Some(&LENGTH),
        ..Design::PLAIN
    },
    has_separate_clues: true,
    score_offset: -0.24,
    ..Declaration::LOOP
};

static LENGTH: ClueKind = ClueKind {
    name: "number",
    numbers: Some(Numbers { least: 1, hidden: Hidden::SomeNumber, ..Numbers::ANY }),
    look: Look::figure(Figure::Badge),
    rule: Rule::new("Each straight piece that touches the {n} at {at} is {n} long", Focus::Node),
    model: |model, _, clue| {
        let cell = clue.cell();
        let Some(length) = clue.count() else { return some_length(model, clue) };
        model.require(model.visited(cell));
        Side::FORWARD.into_iter().for_each(|axis| model.run_is(cell, axis, length));
    },
    measure: Measure::Number(
        |answer, clue| {
            let run = |axis: Side| {
                answer.arm(clue.cell(), axis) + answer.arm(clue.cell(), axis.opposite())
            };
            match Side::FORWARD.map(run) {
                [0, 0] => None,
                [length, 0] | [0, length] => Some(length),
                [level, upright] => (level == upright).then_some(level),
            }
        },
        "the loop must pass through this circle, in straight pieces as long as its number",
    ),
    ..ClueKind::IN_CELL
};

static EQUAL: Rule =
    Rule::new("The straight pieces that touch the ? at {at} are equally long", Focus::Node);

/// A question mark says only that, if the loop turns on it, its two arms are equal.
fn some_length(model: &mut Model, clue: Clue) {
    model.because(&EQUAL, clue.cell()).clue(clue.spot);
    model.require(model.visited(clue.cell()));
    for side in Side::ALL {
        let [one, other] =
            [side, side.turned()].map(|side| model.arm(clue.cell(), side, usize::MAX));
        model.arms_are_equal([&one, &other], &[!one.edge(0), !other.edge(0)]);
    }
}

//! Castle Wall: the loop encloses the white walls and not the black ones, and a number counts the
//! loop's steps in the direction of its arrow.

use std::collections::BTreeMap;

use super::common::numbers_without_arrows;
use super::prelude::*;

pub(super) static GENRE: Declaration = Declaration {
    names: &["castle", "castlewall"],
    title: "Castle Wall",
    rules: "Draw one loop through the centres of cells, without branches or crossings, that enters \
        no outlined cell. White ones lie inside the loop, black ones outside, and grey ones on \
        either side. A number counts the steps of the loop that lie ahead of its arrow, and run \
        along its row or column.",
    example: "6/6/00.l043e141b021h20.241b213",
    kinds: &[&WHITE, &BLACK, &GREY],
    link: &[LinkPart::Sparse(
        'a',
        &[(&GREY, "0{arrow}"), (&WHITE, "1{arrow}"), (&BLACK, "2{arrow}")],
    )],
    pzprv3: &[Section::Cells(TOKENS, "."), Section::Lines],
    design: Design {
        style: Style::Loop(|around| match around.own {
            own if own.is_visited() => i32::from(own.is_straight()),
            _ => 3 - 2 * around.idle_neighbours(),
        }),
        spare: &[&[&WHITE, &BLACK, &GREY]],
        stand_in: Some(&GREY),
        ..Design::PLAIN
    },
    warning: |board| numbers_without_arrows(board, ["no loop meets it", "no loop meets them"]),
    lemmas: add_up_the_numbers,
    searches_with_lemmas: true,
    has_separate_clues: true,
    score_offset: -0.36,
    ..Declaration::LOOP
};

/// The last digit is 4 higher if a solver has ticked the clue off.
#[rustfmt::skip]
static TOKENS: Code = &[
    (&GREY, "{arrow},0"), (&WHITE, "{arrow},1"), (&BLACK, "{arrow},2"),
    (&GREY, "{arrow},4"), (&WHITE, "{arrow},5"), (&BLACK, "{arrow},6"),
];

const WALL: ClueKind = ClueKind {
    numbers: Some(Numbers { hidden: Hidden::Unprinted, ..Numbers::WITH_ARROW }),
    pointing: Pointing::Maybe,
    passage: Passage::Blocked,
    rule: Rule::counting(
        "The {n} at {at}",
        ["step of the loop ahead of it", "steps of the loop ahead of it"],
        Focus::Marks,
    ),
    ..ClueKind::IN_CELL
};

static WHITE: ClueKind = ClueKind {
    name: "white wall",
    look: Look::filled(Fill::White),
    typed: "w",
    model: |model, _, clue| wall(model, clue, Some((&INSIDE, true))),
    measure: Measure::Number(
        |answer, clue| steps(answer, clue).filter(|_| answer.encloses(clue.cell())),
        "this wall must be inside the loop, and any number must count the steps ahead of its arrow",
    ),
    ..WALL
};

static BLACK: ClueKind = ClueKind {
    name: "black wall",
    look: Look::filled(Fill::Black),
    typed: "b",
    model: |model, _, clue| wall(model, clue, Some((&OUTSIDE, false))),
    measure: Measure::Number(
        |answer, clue| steps(answer, clue).filter(|_| !answer.encloses(clue.cell())),
        "this wall must be outside the loop, and any number must count the steps ahead of its arrow",
    ),
    ..WALL
};

static GREY: ClueKind = ClueKind {
    name: "grey wall",
    look: Look::filled(Fill::Grey),
    typed: "g",
    model: |model, _, clue| wall(model, clue, None),
    measure: Measure::Number(steps, "this number must count the steps ahead of its arrow"),
    ..WALL
};

static INSIDE: Rule = Rule::new("The white wall at {at} is inside the loop", Focus::Marks)
    .by(Technique::InsideOutside);
static OUTSIDE: Rule = Rule::new("The black wall at {at} is outside the loop", Focus::Marks)
    .by(Technique::InsideOutside);

fn wall(model: &mut Model, clue: Clue, side_of_loop: Option<(&'static Rule, bool)>) {
    match (clue.count(), clue.side) {
        (Some(steps), Some(side)) => {
            model.count(model.arm(clue.cell(), side, usize::MAX), steps..=steps)
        }
        (Some(_), None) => model.require(Lit::FALSE),
        (None, _) => {}
    }
    if let Some((rule, is_inside)) = side_of_loop {
        model.because(rule, clue.cell()).clue(clue.spot);
        model.require(model.inside(clue.cell()).is(is_inside));
    }
}

/// As on puzz.link, nothing meets a number without an arrow.
fn steps(answer: &Answer, clue: Clue) -> Option<usize> {
    let Some(side) = clue.side else { return clue.number.is_none().then_some(0) };
    Some(answer.size().ray(clue.cell(), side).filter(|&cell| answer.has_line(cell, side)).count())
}

static TOTAL: Rule =
    Rule::new("The numbers count {n} steps in all, and each needs a cell", Focus::Statement)
        .by(Technique::Order);

/// Numbers in different rows and columns count different steps. Their sum may leave few cells empty.
fn add_up_the_numbers(model: &mut Model, board: &Board) {
    let mut largest = BTreeMap::new();
    for clue in board.clues().into_iter().filter(|clue| clue.side.is_some()) {
        let (cell, side) = clue.ray();
        let line = if side.is_horizontal() { Spot::Row(cell.row) } else { Spot::Column(cell.col) };
        let steps = largest.entry(line).or_insert(0);
        *steps = clue.count().unwrap_or(0).max(*steps);
    }
    let free = Vec::from_iter(board.size.cells().filter(|&cell| !board.is_blocked(cell)));
    let total: usize = largest.into_values().sum();
    if 20 * total >= 19 * free.len() && total <= free.len() {
        let origin = model.because(&TOTAL, Cell::new(0, 0));
        board.clues().iter().fold(origin, |origin, clue| origin.clue(clue.spot)).number(total);
        model.count(
            Vec::from_iter(free.iter().map(|&cell| model.visited(cell))),
            total..=free.len(),
        );
    }
}

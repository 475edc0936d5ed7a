//! Kurarin: the cells off the loop are shaded, and a dot says whether most of its cells are.

use std::cmp::Ordering;

use super::common::shading;
use super::prelude::*;
use crate::board::codec::{body, edges};

pub(super) static GENRE: Declaration = Declaration {
    names: &["kurarin"],
    title: "Kurarin",
    rules: "Draw one loop through the centres of cells, without branches or crossings, and shade \
        all the other cells. Of the cells that a dot lies on, more than half are shaded if it is \
        black, fewer than half if it is white, and just half if it is grey.",
    example: "6/6/23o2h2k4bncw3l3g11h",
    shading: Shading::OffTheLine,
    kinds: &DOTS,
    board_rules: &[&BoardRule {
        model: |_, _| {},
        check: |answer, faults| {
            answer.size().cells().for_each(|it| shading::check_cell(answer, it, faults))
        },
    }],
    link: &[LINK],
    pzprv3: &[Section::Dots(&DIGITS), Section::Shading, Section::Lines],
    design: Design {
        style: Style::Loop(|around| match around.idle_neighbours() {
            _ if around.own.is_visited() => 0,
            few @ ..3 => 5 - few,
            _ => -2,
        }),
        // A dot in a cell would give that cell away.
        add_clues: |mut board, sketch| {
            let mut dots = sketch.fitting_signs(&board);
            dots.retain(|&(spot, sign)| match sign.kind.place {
                Place::Corner => true,
                Place::Edge => {
                    sketch.noise_at(spot) % 2 == 0 || sketch.asks_for_a_clue(spot.nearest_cell())
                }
                _ => false,
            });
            sketch.add(&mut board, &dots);
            Some(board)
        },
        spare: &[&DOTS],
        ..Design::PLAIN
    },
    has_separate_clues: true,
    ..Declaration::LOOP
};

/// Black, grey and white, each in a cell, on an edge and on a corner.
static KINDS: [ClueKind; 9] = [
    BLACK,
    ClueKind { place: Place::Edge, ..BLACK },
    ClueKind { place: Place::Corner, ..BLACK },
    GREY,
    ClueKind { place: Place::Edge, ..GREY },
    ClueKind { place: Place::Corner, ..GREY },
    WHITE,
    ClueKind { place: Place::Edge, ..WHITE },
    ClueKind { place: Place::Corner, ..WHITE },
];
#[rustfmt::skip]
static DOTS: [&ClueKind; 9] =
    [&KINDS[0], &KINDS[1], &KINDS[2], &KINDS[3], &KINDS[4], &KINDS[5], &KINDS[6], &KINDS[7], &KINDS[8]];
#[rustfmt::skip]
static DIGITS: [(&ClueKind, &str); 9] = [
    (&KINDS[0], "1"), (&KINDS[1], "1"), (&KINDS[2], "1"),
    (&KINDS[3], "2"), (&KINDS[4], "2"), (&KINDS[5], "2"),
    (&KINDS[6], "3"), (&KINDS[7], "3"), (&KINDS[8], "3"),
];

const BLACK: ClueKind = ClueKind {
    name: "black dot",
    look: Look::figure(Figure::Dot),
    typed: "b ●",
    rule: Rule::new(
        "More than half of the cells at the black dot at {at} are shaded",
        Focus::Marks,
    ),
    model: |model, _, clue| shade(model, clue, |cells| cells / 2 + 1..=cells),
    measure: Measure::Holds(
        |answer, clue| balance(answer, clue).is_gt(),
        "more than half of this dot's cells must be shaded",
    ),
    ..ClueKind::IN_CELL
};

const GREY: ClueKind = ClueKind {
    name: "grey dot",
    look: Look::figure(Figure::GreyDot),
    typed: "g",
    rule: Rule::new("Just half of the cells at the grey dot at {at} are shaded", Focus::Marks),
    model: |model, _, clue| shade(model, clue, |cells| cells.div_ceil(2)..=cells / 2),
    measure: Measure::Holds(
        |answer, clue| balance(answer, clue).is_eq(),
        "just half of this dot's cells must be shaded",
    ),
    ..ClueKind::IN_CELL
};

const WHITE: ClueKind = ClueKind {
    name: "white dot",
    look: Look::figure(Figure::WhiteDot),
    typed: "w ○",
    rule: Rule::new(
        "Fewer than half of the cells at the white dot at {at} are shaded",
        Focus::Marks,
    ),
    model: |model, _, clue| shade(model, clue, |cells| 0..=(cells - 1) / 2),
    measure: Measure::Holds(
        |answer, clue| balance(answer, clue).is_lt(),
        "fewer than half of this dot's cells may be shaded",
    ),
    ..ClueKind::IN_CELL
};

fn cells(clue: Clue) -> Vec<Cell> {
    match clue.spot {
        Spot::Corner(cell) => super::common::squares::corners(cell).into(),
        Spot::Edge(cell, side) => [cell].into_iter().chain(cell.neighbour(side)).collect(),
        _ => vec![clue.cell()],
    }
}

/// `allowed` says how many of so many cells may be shaded.
fn shade(model: &mut Model, clue: Clue, allowed: fn(usize) -> std::ops::RangeInclusive<usize>) {
    let shaded = Vec::from_iter(cells(clue).into_iter().map(|cell| model.shaded(cell)));
    match allowed(shaded.len()) {
        range if range.is_empty() => model.require(Lit::FALSE),
        range => model.count(shaded, range),
    }
}

/// How the shaded cells of a dot compare with its others.
fn balance(answer: &Answer, clue: Clue) -> Ordering {
    let (shaded, others): (Vec<_>, Vec<_>) =
        cells(clue).into_iter().partition(|&it| answer.is_shaded(it));
    shaded.len().cmp(&others.len())
}

/// Each number has the digits of two points in base 4, on the grid of half cells.
const LINK: LinkPart = LinkPart::Own {
    read: |link, board| {
        let points = Vec::from_iter(edges::half_cells(board.size).cells());
        let numbers =
            link.body.sparse(points.len().div_ceil(2), 'g', |_, it| Ok((it.digit(16)?, 0)))?;
        let digits = numbers.into_iter().flat_map(|it| [it.unwrap_or(0) / 4, it.unwrap_or(0) % 4]);
        for (point, digit) in points.into_iter().zip(digits).filter(|&(_, digit)| digit > 0) {
            edges::put_dot(board, point, &KINDS[3 * (digit as usize - 1)..]);
        }
        Ok(())
    },
    write: |board| {
        let index = |point| {
            edges::dot_at(board, point).and_then(|dot| KINDS.iter().position(|it| it == dot.kind))
        };
        let digits = Vec::from_iter(
            edges::half_cells(board.size).cells().map(|it| index(it).map_or(0, |it| it / 3 + 1)),
        );
        let numbers = digits.chunks(2).map(|two| 4 * two[0] + two.get(1).unwrap_or(&0));
        Ok(body::sparse(numbers.map(|number| (number > 0).then(|| format!("{number:x}"))), 'g'))
    },
};

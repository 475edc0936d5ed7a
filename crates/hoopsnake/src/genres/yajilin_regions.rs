//! Regional Yajilin: each cell is on the loop or shaded, and a number counts its room's shaded cells.

use std::collections::BTreeMap;

use super::common::partition;
use super::common::rooms::{self, ROOM_NUMBER};
use super::common::shading::{self, OUTSIDE, SHADED_APART};
use super::prelude::*;
use crate::base::rank::ordered_set;

pub(super) static GENRE: Declaration = Declaration {
    names: &["yajilin-regions", "yajirin-regions", "regionalyajilin"],
    title: "Regional Yajilin",
    rules: "Shade some cells, no two of which share a side, and draw one loop through the centres \
        of all the others. It has no branches or crossings. A number counts the shaded cells in its \
        room.",
    example: "6/6/8aac487s1vhv0i01i2",
    shading: Shading::OffTheLine,
    kinds: &[&BORDER, &NUMBER],
    board_rules: &[&SHADED_APART],
    variants: &[&OUTSIDE],
    link: &[LinkPart::Borders, LinkPart::Sparse('g', &[(&NUMBER, "{n}")])],
    pzprv3: &[
        Section::RoomNumbers,
        Section::Cells(&[(&NUMBER, "{n}")], "."),
        Section::Shading,
        Section::Lines,
    ],
    text: rooms::TEXT,
    design: Design {
        style: Style::Weave(Weave {
            score: |around| match around.idle_neighbours() {
                _ if around.own.is_visited() => 0,
                0 => 5,
                _ => -100,
            },
            ..Weave::FULL_LOOP
        }),
        add_clues: |board, sketch| {
            let is_shaded = |cell| sketch.line.degree(cell) == 0;
            let appeal = |count, area| {
                if 2 * count >= area { 4 + 2 * count } else { 4 * usize::from(count == 0) }
            };
            Some(sketch.with_fitting_clues(partition::by_counts(
                board,
                sketch,
                3..=9,
                is_shaded,
                appeal,
            )))
        },
        blemishes: Some(|answer| {
            let is_idle = |&cell: &Cell| !answer.visits(cell);
            answer
                .size()
                .cells()
                .filter(is_idle)
                .filter(|&it| answer.size().beside(it).any(|it| is_idle(&it)))
                .collect()
        }),
        spare: &[&[&NUMBER]],
        lays_out_rooms: true,
        ..Design::PLAIN
    },
    lemmas: |model, board| {
        count_by_dominoes(model, board);
        count_by_tiles(model, board);
    },
    searches_with_lemmas: true,
    patterns: shading::patterns,
    has_separate_clues: true,
    score_offset: -0.41,
    ..Declaration::LOOP
};

static NUMBER: ClueKind = ClueKind {
    rule: Rule::counting(
        "The {n} at {at}",
        ["shaded cell in its room", "shaded cells in its room"],
        Focus::Room,
    ),
    model: |model, board, clue| {
        rooms::count_in_room(model, board, clue, |model, it| model.shaded(it))
    },
    measure: Measure::Count(
        |answer, clue| rooms::count_cells(answer, clue, |cell| answer.is_shaded(cell)),
        "this room's shaded cells",
    ),
    ..ROOM_NUMBER
};

static PACKED: Rule = Rule::pattern(
    "a room that is nearly full",
    "shaded cells cannot touch, so each two neighbours hold at most one of them",
)
.in_a_room();

/// The room is cut into dominoes and single cells, in both directions. Each holds at most one
/// shaded cell, so the number says how many of them may go without.
fn count_by_dominoes(model: &mut Model, board: &Board) {
    for (clue, axis) in board.all(&NUMBER).flat_map(|clue| Side::FORWARD.map(|axis| (clue, axis))) {
        let (mut rest, count) = (ordered_set(board.room(clue.cell())), clue.count().unwrap_or(0));
        let mut pieces = Vec::new();
        while let Some(&cell) = rest.pop_first() {
            let ways = [axis, if axis == Side::Right { Side::Down } else { Side::Right }];
            let other =
                ways.into_iter().filter_map(|side| cell.neighbour(side)).find(|it| rest.remove(it));
            pieces.push(Vec::from_iter([cell].into_iter().chain(other).map(|it| model.shaded(it))));
        }
        if count > 1 && count + 1 >= pieces.len() {
            model.because(&PACKED, clue.cell()).clue(clue.spot);
            let taken = Vec::from_iter(pieces.iter().map(|piece| model.whether_any(piece)));
            model.count(taken, count..=count);
        }
    }
}

static TILED: Rule = Rule::pattern(
    "a room that is about a third shaded",
    "a rectangle of six cells holds at most two shaded ones, since three would leave a dead end",
)
.in_a_room();

/// The room is cut into such rectangles, lying and standing. Each counts for one, two or nothing.
fn count_by_tiles(model: &mut Model, board: &Board) {
    for clue in board.all(&NUMBER) {
        let (cells, count) = (board.room(clue.cell()), clue.count().unwrap_or(0));
        let left = cells.iter().map(|cell| cell.col).min().unwrap_or(0);
        let top = cells.iter().map(|cell| cell.row).min().unwrap_or(0);
        for (rows, cols) in
            [(2, 3), (3, 2)].into_iter().filter(|_| count > 4 && 4 * count > cells.len())
        {
            let mut tiles = BTreeMap::<_, Vec<Lit>>::new();
            for &cell in cells {
                let tile = ((cell.row - top) / rows, (cell.col - left) / cols);
                tiles.entry(tile).or_default().push(model.shaded(cell));
            }
            model.because(&TILED, clue.cell()).clue(clue.spot);
            let mut units = Vec::new();
            for tile in tiles.into_values() {
                units
                    .extend(tile.iter().fold(Vec::new(), |sum, &lit| model.sum([&sum, &[lit]], 2)));
                model.count(tile, 0..=2);
            }
            model.count_with_repeats(units, count..=count);
        }
    }
}

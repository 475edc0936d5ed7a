//! Mejilink: the loop runs along borders, and leaves as many of a room's unused as that has cells.

use super::common::squares::side_of;
use super::prelude::*;
use crate::base::grid::pieces;
use crate::base::text::ParseError;
use crate::board::codec::{Link, Sheet, SheetWriter, Unwritable, body, edges};

pub(super) static GENRE: Declaration = Declaration {
    names: &["mejilink"],
    title: "Mejilink",
    rules: "Draw one loop along the dotted lines, without branches or crossings. Those lines divide \
        the board into rooms. Around each room, the loop leaves just as many sides of cells unused as \
        the room has cells. A room that is open to the outside may have any number.",
    example: "6/6/g0028g7oj246",
    nodes: Nodes::GridPoints,
    kinds: &[&BORDER, &GAP],
    board_rules: &[&ON_THE_BORDERS, &UNUSED_SIDES],
    link: &[LinkPart::Own { read: read_link, write: write_link }],
    pzprv3: &[Section::Own { read: read_sides, write: write_sides }],
    design: Design {
        style: Style::Loop(|around| if around.own.is_visited() { 0 } else { -5 }),
        add_clues,
        blemishes: Some(|answer| {
            let unused = |sides: &[_]| {
                sides.iter().filter(|&&(cell, side)| !answer.runs_along(cell, side)).count()
            };
            let wrong =
                closed_rooms(answer.board).filter(|(cells, sides)| unused(sides) != cells.len());
            wrong.map(|(cells, _)| cells[cells.len() / 2]).collect()
        }),
        easiest: Technique::WhatIf,
        lays_out_rooms: true,
        ..Design::PLAIN
    },
    ..Declaration::LOOP
};

static GAP: ClueKind = ClueKind {
    name: "gap",
    place: Place::Rim,
    look: Look::figure(Figure::Gap),
    typed: "gap:",
    removal: Removal::Never,
    ..ClueKind::IN_CELL
};

static ON_THE_BORDERS: BoardRule = BoardRule {
    model: |model, board| {
        model.because(&Rule::SILENT, Cell::new(0, 0));
        for (point, side, _) in board.nodes().edges().filter(|it| !board.has_track(it.0, it.1)) {
            model.require(!model.edge(point, side));
        }
    },
    check: |answer, faults| {
        for (point, side, _) in answer.size().edges() {
            if answer.has_line(point, side) && !answer.board.has_track(point, side) {
                faults.broken(point, "the loop leaves the dotted lines");
            }
        }
    },
};

/// Each room that is closed, and the sides of its cells that are dotted.
fn closed_rooms(board: &Board) -> impl Iterator<Item = (&[Cell], Vec<(Cell, Side)>)> {
    board.rooms().cells.iter().filter_map(|cells| {
        let sides = cells.iter().flat_map(|&cell| Side::ALL.map(|side| (cell, side)));
        let is_open = sides.clone().any(|(cell, side)| board.is(Spot::Edge(cell, side), &GAP));
        (!is_open).then(|| {
            (&cells[..], sides.filter(|&(cell, side)| is_dotted(board, cell, side)).collect())
        })
    })
}

fn is_dotted(board: &Board, cell: Cell, side: Side) -> bool {
    let (point, way) = side_of(cell, side);
    board.has_track(point, way)
}

static AS_MANY: Rule =
    Rule::counting("The room at {at}", ["unused side", "unused sides"], Focus::Room);

static UNUSED_SIDES: BoardRule = BoardRule {
    model: |model, board| {
        for (cells, sides) in closed_rooms(board) {
            model.because(&AS_MANY, cells[0]).number(cells.len()).clue(cells[0]);
            let unused =
                Vec::from_iter(sides.into_iter().map(|(cell, side)| !model.along(cell, side)));
            model.count_with_repeats(unused, cells.len()..=cells.len());
        }
    },
    check: |answer, faults| {
        for (cells, sides) in closed_rooms(answer.board) {
            let used = sides.iter().filter(|&&(cell, side)| answer.runs_along(cell, side)).count();
            match sides.len().checked_sub(cells.len()) {
                Some(wanted) => faults.count(cells[0], "the lines around this room", used, wanted),
                None => faults.broken(cells[0], "this room has more cells than sides"),
            }
        }
    },
};

/// The loop cuts the board into regions. Each is cut further along a random tree of its cells, from
/// the leaves inward: a branch becomes a room as soon as its count is right. The last may be left wrong.
fn add_clues(mut board: Board, sketch @ Sketch { line, .. }: &Sketch) -> Option<Board> {
    let size = board.size;
    let has_line = |cell, side| {
        let (point, way) = side_of(cell, side);
        line.has_line(point, way)
    };
    let open = |cell: Cell| {
        let mut sides = Side::ALL;
        sides.rotate_left(sketch.noise_at(cell.into()) as usize % 4);
        sides
            .into_iter()
            .filter(move |&side| !has_line(cell, side))
            .filter_map(move |side| size.step(cell, side))
    };
    let mut room_of = Grid::filled(size, None);
    for region in pieces(&Grid::filled(size, true), open) {
        let root = region.into_iter().max_by_key(|&cell| sketch.noise[cell])?;
        let (mut tree, mut next) = (vec![(root, root)], 0);
        room_of[root] = Some(root);
        while let Some(&(parent, _)) = tree.get(next) {
            for child in Vec::from_iter(open(parent).filter(|&it| room_of[it].is_none())) {
                room_of[child] = Some(child);
                tree.push((child, parent));
            }
            next += 1;
        }
        let mut branches = std::collections::HashMap::<Cell, Vec<Cell>>::new();
        for (cell, parent) in tree.into_iter().rev() {
            let mut cells = branches.remove(&cell).unwrap_or_default();
            cells.push(cell);
            cells.iter().for_each(|&it| room_of[it] = Some(cell));
            let sides = cells.iter().flat_map(|&it| Side::ALL.map(|side| (it, side)));
            let unused = sides.filter(|&(it, side)| {
                !has_line(it, side)
                    && size.step(it, side).is_none_or(|next| room_of[next] != Some(cell))
            });
            if unused.count() != cells.len() && cell != root {
                branches.entry(parent).or_default().extend(cells);
            }
        }
    }
    board.set_borders(|a, _, b| room_of[a] != room_of[b]);
    Some(board)
}

/// Draws this side of `cell` dotted, or leaves it out.
fn set_dotted(board: &mut Board, cell: Cell, side: Side, is_dotted: bool) {
    board.set(Place::Border, Spot::Edge(cell, side), is_dotted.then(|| BORDER.sign()));
    board.set(Place::Rim, Spot::Edge(cell, side), (!is_dotted).then(|| GAP.sign()));
}

/// The inner sides, and then those on the rim.
fn all_sides(board: &Board) -> Vec<(Cell, Side)> {
    let rim = board
        .spots(Place::Rim)
        .filter_map(|it| if let Spot::Edge(cell, side) = it { Some((cell, side)) } else { None });
    edges::inner_edges(board.size).chain(rim).collect()
}

/// A bit for each side that is not dotted. Those of the rim are left out if it has no gap.
fn read_link(link: &mut Link, board: &mut Board) -> Result<(), ParseError> {
    let (sides, inner) = (all_sides(board), board.size.edges().count());
    let written = link.body.rest.text.chars().take_while(|it| it.is_digit(32)).count();
    let count = if written > inner.div_ceil(5) { sides.len() } else { inner };
    let is_blank = written == 0;
    let bits = link.body.packed(count.next_multiple_of(5), 2)?;
    for ((cell, side), bit) in sides.into_iter().zip(bits).filter(|_| !is_blank) {
        set_dotted(board, cell, side, bit == 0);
    }
    Ok(())
}

fn write_link(board: &Board) -> Result<String, Unwritable> {
    let mut sides = all_sides(board);
    if board.layer(Place::Rim).next().is_none() {
        sides.truncate(board.size.edges().count());
    }
    Ok(body::packed(
        sides.into_iter().map(|(cell, side)| (!is_dotted(board, cell, side)).into()),
        2,
    ))
}

/// A side is 0 if it is not dotted. Otherwise it is 1, or 2 with a line, or -1 with a cross.
fn read_sides(sheet: &mut Sheet, board: &mut Board, marks: &mut Marks) -> Result<(), ParseError> {
    let state = |token: &str| ["0", "1", "2", "-1"].iter().position(|&own| own == token);
    edges::read_with_rim(sheet, "0, 1, 2 or -1", state, |cell, side, state| {
        let (point, way) = side_of(cell, side);
        set_dotted(board, cell, side, state > 0);
        marks.set_line(point, way, (state > 1).then_some(state == 2));
    })
}

fn write_sides(sheet: &mut SheetWriter, board: &Board, marks: &Marks) -> Result<(), Unwritable> {
    let token = SheetWriter::line_token(marks);
    edges::write_with_rim(sheet, board.size, |cell, side| {
        let (point, way) = side_of(cell, side);
        match token(point, way) {
            _ if !is_dotted(board, cell, side) => "0",
            "1" => "2",
            "0" => "1",
            cross => cross,
        }
    });
    Ok(())
}

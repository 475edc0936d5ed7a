//! Onsen-meguri: each circle has a loop of its own, which takes equally many cells in each of its rooms.

use std::collections::BTreeSet;

use super::common::{if_solved, must_visit, rooms};
use super::prelude::*;
use crate::base::grid::pieces;
use crate::base::rank::ordered_set;

pub(super) static GENRE: Declaration = Declaration {
    names: &["onsen", "onsenmeguri"],
    title: "Onsen-meguri",
    rules: "Draw one loop through each circle. The loops run through the centres of cells, do not \
        branch, and share no cell. Every room is visited by some loop. A loop enters a room at most \
        once, and takes equally many cells in each room that it visits. A number says how many.",
    example: "6/6/26pplds5posgw4h3u",
    line: Line::Loops,
    kinds: &[&BORDER, &CIRCLE],
    board_rules: &[&A_LOOP_A_CIRCLE],
    link: &[LinkPart::Borders, LinkPart::Sparse('g', &[(&CIRCLE, "{n}")])],
    pzprv3_version: 2,
    pzprv3: &[Section::Borders, Section::Cells(&[(&CIRCLE, "{n}")], "."), Section::Lines],
    text: rooms::TEXT,
    design: Design {
        style: Style::Weave(Weave {
            ends: Ends::NoneOfSeveral(18),
            may_cross: false,
            score: |around| {
                if around.own.is_visited() { 0 } else { 2 - 3 * around.idle_neighbours() }
            },
        }),
        add_clues,
        // A long loop in rooms of two cells makes a dull puzzle.
        blemishes: Some(|answer| {
            let has_a_two = |ring: &Vec<Cell>| {
                ring.iter().any(|&cell| answer.board.at(cell).and_then(Sign::count) == Some(2))
            };
            answer
                .paths()
                .into_iter()
                .filter(|it| it.len() > 10 && has_a_two(it))
                .flatten()
                .collect()
        }),
        easiest: Technique::WhatIf,
        lays_out_rooms: true,
        ..Design::PLAIN
    },
    lemmas: super::common::colour_the_squares,
    searches_with_lemmas: true,
    score_offset: -1.2,
    ..Declaration::LOOP
};

static CIRCLE: ClueKind = ClueKind {
    name: "circle",
    numbers: Some(Numbers { hidden: Hidden::Unprinted, ..Numbers::ANY }),
    look: Look::figure(Figure::Badge),
    typed: "o ○ ",
    model: |model, _, clue| must_visit(model, clue.cell()),
    ..ClueKind::IN_CELL
};

static VISITED: Rule = Rule::new("Some loop visits the room at {at}", Focus::Room);
static OWN: Rule = Rule::new("The circle at {at} has a loop of its own", Focus::Marks);
static ONCE: Rule =
    Rule::new("The loop of the circle at {at} enters a room at most once", Focus::Marks);
static SO_MANY: Rule = Rule::new(
    "The loop of the {n} at {at} takes that many cells in each of its rooms",
    Focus::Marks,
);
static EQUAL: Rule =
    Rule::new("A loop takes equally many cells in each of its rooms", Focus::Marks);

static A_LOOP_A_CIRCLE: BoardRule = BoardRule {
    model: |model, board| {
        model.root_loops_at(board.all(&CIRCLE).map(Clue::cell));
        for cells in &board.rooms().cells {
            model.because(&VISITED, cells[0]);
            model.any(Vec::from_iter(cells.iter().map(|&cell| model.visited(cell))));
        }
        let (borders, mut loops) = (board.room_borders(), Vec::new());
        for clue in board.all(&CIRCLE) {
            if model.is_full() {
                return;
            }
            model.because(&OWN, clue.cell());
            let member = model.membership(|cell| board.at(cell).map(|_| cell == clue.cell()));
            for (cells, sides) in board.rooms().cells.iter().zip(&borders) {
                pass_through(model, clue, &member, cells, sides);
            }
            loops.push(member);
        }
        model.because(&OWN, Cell::new(0, 0));
        for cell in board.size.cells().filter(|&cell| board.at(cell).is_none()) {
            model.count(
                loops.iter().map(|member| member[cell]).chain([!model.visited(cell)]),
                1..=1,
            );
        }
        if board.all(&CIRCLE).any(|clue| clue.number.is_none()) {
            model.because(&EQUAL, Cell::new(0, 0));
            let mut steps = Ahead::of_steps(|cell, side| !board.has_border(cell, side));
            for (a, side, b) in board.borders() {
                for more in 1..=board.room(a).len().min(board.room(b).len()) {
                    let [there, back] = [(a, side), (b, side.opposite())]
                        .map(|(from, side)| steps.at_least(model, from, side, more));
                    model.equal(there, back);
                }
            }
        }
    },
    check: |answer, faults| {
        let (board, rooms) = (answer.board, answer.board.rooms());
        for cells in rooms.cells.iter().filter(|cells| cells.iter().all(|&it| !answer.visits(it))) {
            faults.unfinished(cells[0], "some loop must visit this room");
        }
        for clue in board.all(&CIRCLE).filter(|clue| !answer.visits(clue.cell())) {
            faults.unfinished(clue.cell(), "a loop must pass through this circle");
        }
        for ring in answer.paths().into_iter().filter(|_| faults.is_line_whole).collect::<Vec<_>>()
        {
            let circles = Vec::from_iter(ring.iter().filter_map(|&cell| board.at(cell)));
            let [circle] = circles[..] else {
                return faults.broken(ring[0], "this loop must have just one circle");
            };
            let (mut wanted, mut seen) = (circle.count(), BTreeSet::new());
            for &cell in &ring {
                let visit = answer.stretch(cell, |from, side, _| !board.has_border(from, side));
                if visit.iter().min() == Some(&cell) && !seen.insert(rooms.index[cell]) {
                    faults.broken(cell, "this loop enters its room a second time");
                }
                let wanted = *wanted.get_or_insert(visit.len());
                if visit.len() != wanted {
                    faults.broken(
                        cell,
                        format_args!(
                            "this loop must take {wanted} cells in this room, not {}",
                            visit.len()
                        ),
                    );
                }
            }
        }
    },
};

/// What the loop of one circle, which has each `member`, does in a room with these `cells` and `sides`.
fn pass_through(
    model: &mut Model,
    clue: Clue,
    member: &Grid<Lit>,
    cells: &[Cell],
    sides: &[(Cell, Side)],
) {
    let own = Vec::from_iter(cells.iter().map(|&cell| member[cell]).filter(|&it| it != Lit::FALSE));
    if let Some(count) = clue.count() {
        model.because(&SO_MANY, clue.cell()).number(count);
        if count == 0 || count > own.len() {
            return own.into_iter().for_each(|lit| model.require(!lit));
        }
        let is_entered = model.whether_any(&own);
        model.count_with_repeats([own, vec![!is_entered; count]].concat(), count..=count);
    }
    model.because(&ONCE, clue.cell());
    let crossings =
        sides.iter().map(|&(cell, side)| model.whether_all([member[cell], model.edge(cell, side)]));
    let crossings = Vec::from_iter(crossings);
    model.count(crossings, 0..=2);
}

/// Each loop is cut into equal stretches. Some that belong to different loops then share a room, and
/// each patch of cells off the loops joins a room beside it.
fn add_clues(mut board: Board, sketch @ Sketch { line, noise, .. }: &Sketch) -> Option<Board> {
    let size = board.size;
    let (mut room_of, mut loops_in) = (Grid::filled(size, None), Vec::new());
    for (index, mut ring) in line.paths().into_iter().enumerate() {
        let first = (0..ring.len()).max_by_key(|&at| noise[ring[at]])?;
        ring.rotate_left(first);
        let lengths =
            Vec::from_iter((3..=7).filter(|&len| ring.len() % len == 0 && len < ring.len()));
        let len = lengths.get(noise[ring[0]] as usize % lengths.len().max(1)).copied().unwrap_or(2);
        board.put(ring[noise[ring[1]] as usize % len], CIRCLE.sign().numbered(len));
        for stretch in ring.chunks(len) {
            stretch.iter().for_each(|&cell| room_of[cell] = Some(loops_in.len()));
            loops_in.push(ordered_set([index]));
        }
    }
    for patch in pieces(&room_of.map(Option::is_none), |cell| size.beside(cell)) {
        let hosts =
            patch.iter().flat_map(|&cell| size.beside(cell)).filter(|&it| room_of[it].is_some());
        let host = room_of[hosts.max_by_key(|&it| noise[it])?];
        patch.into_iter().for_each(|cell| room_of[cell] = host);
    }
    for (a, _, b) in
        size.edges().filter(|&(a, ..)| noise[a] >> 8 & 3 == 0 && !sketch.asks_for_a_clue(a))
    {
        let (kept, gone) = room_of[a].zip(room_of[b])?;
        if loops_in[kept].is_disjoint(&loops_in[gone])
            && loops_in[kept].len() + loops_in[gone].len() == 2
        {
            let moved = std::mem::take(&mut loops_in[gone]);
            loops_in[kept].extend(moved);
            room_of = room_of.map(|&room| if room == Some(gone) { Some(kept) } else { room });
        }
    }
    board.set_borders(|a, _, b| room_of[a] != room_of[b]);
    if_solved(board, sketch)
}

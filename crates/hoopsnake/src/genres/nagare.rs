//! Nagareru-Loop: the loop has a direction. It follows the arrows, and gives way to the wind.

use super::common::keep_taut;
use super::prelude::*;

pub(super) static GENRE: Declaration = Declaration {
    names: &["nagare", "nagareru", "nagareruloop"],
    title: "Nagareru-Loop",
    rules: "Draw one loop through the centres of white cells, without branches or crossings, that \
        runs in one direction. It goes straight through every black arrow, the way that it points. \
        A white arrow on a block is a fan, whose wind blows up to the next block. The loop never \
        heads into the wind, and never goes straight across it.",
    example: "6/6/a4a5g26f4a12f5a3c8",
    is_directed: true,
    kinds: &[&ARROW, &FAN, &BLOCK],
    link: &[LinkPart::Sparse('a', &[(&ARROW, "[1234]"), (&BLOCK, "5"), (&FAN, "[6789]")])],
    pzprv3: &[
        Section::Cells(&[(&ARROW, "[udlr]"), (&BLOCK, "N"), (&FAN, "[UDLR]")], "."),
        Section::Lines,
    ],
    design: Design {
        style: Style::Loop(|around| match around.own {
            own if own.is_visited() => i32::from(own.is_straight()),
            _ => 4 - 3 * around.idle_neighbours(),
        }),
        add_clues,
        spare: &[&[&ARROW, &BLOCK]],
        make_room: Some(|model, cell, _| never_turn(model, cell)),
        ..Design::PLAIN
    },
    editing: Editing {
        // Without a block that stops a wind, that wind would blow further. So it belongs to its fan.
        clues: |board| {
            let reached = reached_by_wind(board);
            let mut clues = (Editing::USUAL.clues)(board);
            clues.retain(|clue| clue.kind != BLOCK.name || !reached[clue.cell()]);
            clues
        },
        displacing: |board, cell| {
            let is_in_wind = board.at(cell).is_none() && reached_by_wind(board)[cell];
            Vec::from_iter(is_in_wind.then(|| BLOCK.sign().clue(cell.into())))
        },
        ..Editing::USUAL
    },
    reinforcements: |model, board| {
        model.keep_the_inside_to_one_hand();
        // Without an arrow to hold it, the loop could be pulled down to nothing.
        if board.all(&ARROW).next().is_some() {
            let reached = reached_by_wind(board);
            keep_taut(model, board, |cell| reached[cell]);
        }
    },
    ..Declaration::LOOP
};

static ARROW: ClueKind = ClueKind {
    name: "arrow",
    pointing: Pointing::Always,
    rule: Rule::new("The loop goes straight along the arrow at {at}", Focus::Node),
    model: |model, _, clue| {
        let (cell, side) = clue.ray();
        model.require(model.edge(cell, side.opposite()));
        model.must_travel(cell, side);
    },
    measure: Measure::Holds(
        |answer, clue| {
            let (cell, side) = clue.ray();
            answer.has_line(cell, side.opposite()) && answer.travels(cell, side)
        },
        "the loop must go straight along this arrow, the way that it points",
    ),
    ..ClueKind::IN_CELL
};

static BLOCK: ClueKind = ClueKind {
    name: "block",
    look: Look::filled(Fill::Black),
    typed: "x # ■",
    passage: Passage::Blocked,
    measure: Measure::Holds(|_, _| true, ""),
    ..ClueKind::IN_CELL
};

static FAN: ClueKind = ClueKind {
    name: "fan",
    pointing: Pointing::Always,
    removal: Removal::Leaves(&BLOCK),
    rule: Rule::new(
        "The loop cannot head into the wind from {at}, or go straight across it",
        Focus::Marks,
    ),
    model: |model, board, clue| {
        let (upwind, across) = (clue.ray().1.opposite(), clue.ray().1.turned());
        for cell in wind(board, clue) {
            model.never_travel(cell, upwind);
            model.any([!model.edge(cell, across), !model.edge(cell, across.opposite())]);
        }
    },
    measure: Measure::Holds(
        |answer, clue| {
            let (upwind, across) = (clue.ray().1.opposite(), clue.ray().1.turned());
            let crosses =
                |cell| answer.has_line(cell, across) && answer.has_line(cell, across.opposite());
            !wind(answer.board, clue).any(|cell| answer.travels(cell, upwind) || crosses(cell))
        },
        "the loop heads into the wind of this fan, or goes straight across it",
    ),
    ..BLOCK
};

fn wind(board: &Board, fan: Clue) -> impl Iterator<Item = Cell> {
    let (cell, side) = fan.ray();
    board.size.ray(cell, side).take_while(|&cell| !board.is_blocked(cell))
}

/// The cells that a wind blows through, and the blocks that stop one.
fn reached_by_wind(board: &Board) -> Grid<bool> {
    let mut reached = Grid::filled(board.size, false);
    for fan in board.all(&FAN) {
        let (cell, side) = fan.ray();
        board
            .size
            .ray(cell, side)
            .take(wind(board, fan).count() + 1)
            .for_each(|cell| reached[cell] = true);
    }
    reached
}

/// An arrow fits where the loop goes straight, and a block where it does not go at all.
fn never_turn(model: &mut Model, cell: Cell) {
    for side in Side::ALL {
        model.any([!model.edge(cell, side), model.edge(cell, side.opposite())]);
    }
}

/// A cell off the loop gets the fan that meets most of the loop, or else a block if it is calm.
fn add_clues(mut board: Board, sketch: &Sketch) -> Option<Board> {
    let fitting = sketch.fitting_signs(&board);
    let mut chosen = Vec::new();
    let met = |&(spot, sign): &(Spot, Sign)| {
        let (cell, side) = sign.clue(spot).ray();
        let is_along = |&cell: &Cell| sign.kind == &FAN && sketch.line.has_line(cell, side);
        sketch.line.size().ray(cell, side).filter(is_along).count()
    };
    for choices in fitting.chunk_by(|a, b| a.0 == b.0) {
        let best @ &(spot, sign) = choices.iter().max_by_key(|choice| met(choice))?;
        let is_needed = sketch.held[spot.nearest_cell()] || sketch.wishes.symmetry.order() > 1;
        if sign.kind == &ARROW || met(best) > sketch.noise_at(spot) as usize % 2 {
            chosen.push((spot, sign));
        } else if is_needed {
            chosen.extend(choices.iter().find(|it| it.1.kind == &BLOCK).or(Some(best)));
        }
    }
    sketch.add(&mut board, &chosen);
    let reached = reached_by_wind(&board);
    let mut calm = fitting;
    calm.retain(|&(spot, sign)| {
        let cell = spot.nearest_cell();
        sign.kind == &BLOCK && !reached[cell] && board.at(cell).is_none()
    });
    sketch.add(&mut board, &calm);
    Some(board)
}

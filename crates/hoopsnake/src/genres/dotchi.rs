//! Dotchi-Loop: in each room the loop turns on all the white circles, or on none.

use super::common::{partition, rooms};
use super::prelude::*;

pub(super) static GENRE: Declaration = Declaration {
    names: &["dotchi", "dotchiloop"],
    title: "Dotchi-Loop",
    rules: "Draw one loop through the centres of cells, without branches or crossings, that passes \
        through every white circle and no black one. In each room it either turns on all the white \
        circles, or goes straight through them all.",
    example: "6/6/iia9990f1s1g9943lfl3d209",
    kinds: &[&BORDER, &WHITE, &BLACK],
    board_rules: &[&BoardRule { model: turn_alike, check: |_, _| {} }],
    link: &[LinkPart::Borders, LinkPart::Packed(&[&WHITE, &BLACK])],
    pzprv3_version: 2,
    pzprv3: &[
        Section::Borders,
        Section::Cells(&[(&WHITE, "1"), (&BLACK, "2")], "."),
        Section::Lines,
        Section::Notes(0),
    ],
    text: rooms::TEXT,
    design: Design {
        add_clues,
        spare: &[&[&WHITE, &BLACK]],
        lays_out_rooms: true,
        ..Design::PLAIN
    },
    ..Declaration::LOOP
};

static WHITE: ClueKind = ClueKind {
    name: "white circle",
    look: Look::figure(Figure::WhiteDisc),
    typed: "w ○",
    rule: Rule::new("The loop passes through the white circle at {at}", Focus::Node),
    model: |model, _, clue| model.require(model.visited(clue.cell())),
    measure: Measure::Holds(
        |answer, clue| {
            let mut others =
                answer.board.room(clue.cell()).iter().filter(|&&it| answer.board.is(it, &WHITE));
            answer.visits(clue.cell())
                && others.all(|&it| answer.turns_at(it) == answer.turns_at(clue.cell()))
        },
        "the loop must pass through this circle, and turn on all in its room or on none",
    ),
    ..ClueKind::IN_CELL
};

static BLACK: ClueKind = ClueKind {
    name: "black circle",
    look: Look::figure(Figure::BlackDisc),
    typed: "b ●",
    passage: Passage::Blocked,
    measure: Measure::Holds(
        |answer, clue| !answer.visits(clue.cell()),
        "the loop must not enter this circle",
    ),
    ..ClueKind::IN_CELL
};

static ALIKE: Rule = Rule::new(
    "The loop turns on the circle at {at} just if it does on the others in its room",
    Focus::Node,
);

fn turn_alike(model: &mut Model, board: &Board) {
    let mut turns = vec![None; board.rooms().cells.len()];
    for clue in board.all(&WHITE) {
        let turns = *turns[board.rooms().index[clue.cell()]].get_or_insert_with(|| model.fresh());
        model.because(&ALIKE, clue.cell()).clue(clue.spot);
        model.turns_just_if(clue.cell(), turns);
    }
}

/// Each room takes its turns or its straight cells, whichever are more, give or take one.
fn add_clues(board: Board, sketch: &Sketch) -> Option<Board> {
    let mut board = partition::at_random(board, sketch, 6..=9);
    let mut circles = Vec::from_iter(sketch.idle_nodes().map(|cell| (cell.into(), BLACK.sign())));
    for cells in &board.rooms().cells {
        let [turns, straight] = [Ways::is_turn, Ways::is_straight].map(|test| {
            Vec::from_iter(cells.iter().filter(|&&it| test(Around::of(&sketch.line, it).own)))
        });
        let luck = sketch.noise_at(cells[0].into()) as usize % 3;
        let white = if turns.len() + luck > straight.len() + 1 { turns } else { straight };
        circles.extend(white.into_iter().map(|&cell| (cell.into(), WHITE.sign())));
    }
    circles.retain(|&(spot, sign)| sketch.wishes.permit(&board, spot, sign));
    sketch.add(&mut board, &circles);
    Some(board)
}

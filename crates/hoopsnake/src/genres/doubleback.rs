//! Double Back: the loop passes through every cell that is not blocked, and visits each room twice.

use super::common::blocks::{self, BLOCK};
use super::common::{FILLS_THE_BOARD, if_solved, rooms};
use super::prelude::*;

pub(super) static GENRE: Declaration = Declaration {
    names: &["doubleback"],
    title: "Double Back",
    rules: "Draw one loop through the centres of cells, without branches or crossings, that passes \
        through every cell but the blocked ones. It visits each room exactly twice.",
    example: "6/6/0lkceasnj364",
    kinds: &[&BORDER, &BLOCK],
    board_rules: &[&FILLS_THE_BOARD, &TWO_VISITS_A_ROOM],
    link: blocks::LINK_WITH_ROOMS,
    pzprv3_version: 2,
    pzprv3: blocks::PZPRV3_WITH_ROOMS,
    text: blocks::TEXT_WITH_ROOMS,
    blanks: "□ ○",
    design: Design {
        style: Style::Loop(|around| if around.own.is_visited() { 0 } else { -12 }),
        add_clues,
        most_clues: Some(2),
        stand_in: Some(&BLOCK),
        ..Design::PLAIN
    },
    editing: Editing {
        // Blocks can be added but not taken away, since a cell that is freed would be in no room.
        clues: |_| Vec::new(),
        with_only: blocks::with_only,
        // A tip of the loop can go if no border is near, so that every crossing stays.
        fitting: |answer| {
            let room = |cell: Cell| answer.board.rooms().index[cell];
            blocks::pairs_at_tips(answer, |tip, back| {
                let mut cells =
                    tip.into_iter().flat_map(|cell| [Some(cell), cell.neighbour(back)]).flatten();
                cells.all(|cell| room(cell) == room(tip[0]))
            })
        },
        offers_every_clue: true,
        displacing: blocks::pairs_at,
    },
    tidy: blocks::outline,
    patterns: super::patterns::narrows::of_a_full_loop,
    ..Declaration::LOOP
};

static TWICE: Rule = Rule::counting(
    "With two visits, the room at {at}",
    ["line across its border", "lines across its border"],
    Focus::Room,
);

static TWO_VISITS_A_ROOM: BoardRule = BoardRule {
    model: |model, board| {
        for (cells, crossings) in board.rooms().cells.iter().zip(rooms::crossings(model, board)) {
            if !board.is_blocked(cells[0]) {
                model.because(&TWICE, cells[0]);
                model.count_stretches(crossings, 2);
            }
        }
    },
    check: |answer, faults| {
        for cells in
            answer.board.rooms().cells.iter().filter(|cells| !answer.board.is_blocked(cells[0]))
        {
            faults.count(
                cells[0],
                "the lines across this room's border",
                answer.border_crossings(cells),
                4,
            );
        }
    },
};

/// Cuts the loop into stretches, and makes rooms of pairs that lie side by side. A stretch that
/// finds no partner lengthens the one before it.
fn add_clues(board: Board, sketch @ Sketch { line, noise, .. }: &Sketch) -> Option<Board> {
    let (size, path) = (board.size, line.path());
    let stretches = Vec::from_iter(path.chunk_by(|_, &next| noise[next] % 16 >= 6));
    let mut stretch_of = Grid::filled(size, None);
    for (stretch, cells) in stretches.iter().enumerate() {
        cells.iter().for_each(|&cell| stretch_of[cell] = Some(stretch));
    }
    // Two stretches of a room need another room's between them, both ways round the loop.
    let mut rooms: Vec<Option<usize>> = vec![None; stretches.len()];
    let mut edges = Vec::from_iter(size.edges());
    edges.sort_by_rank(|&(a, _, b)| (noise[a] ^ noise[b].rotate_left(7)) >> 8);
    for (a, b) in edges.into_iter().filter_map(|(a, _, b)| stretch_of[a].zip(stretch_of[b])) {
        let are_apart = (2..stretches.len() - 1).contains(&a.abs_diff(b));
        if are_apart && rooms[a].or(rooms[b]).is_none() {
            (rooms[a], rooms[b]) = (Some(a), Some(a));
        }
    }
    loop {
        let mut visits = Vec::from_iter(rooms.iter().flatten().copied());
        visits.extend(visits.first().copied());
        let Some(twice) = visits.windows(2).find(|pair| pair[0] == pair[1]) else { break };
        rooms.iter_mut().for_each(|room| _ = room.take_if(|room| *room == twice[0]));
    }
    let mut before = rooms.iter().rev().find_map(|&room| room)?;
    for room in &mut rooms {
        before = *room.get_or_insert(before);
    }
    let room_of = stretch_of.map(|stretch| stretch.and_then(|stretch| rooms[stretch]));
    let mut board = blocks::block_idle_cells(board, sketch);
    board.set_borders(|a, _, b| room_of[a] != room_of[b]);
    if_solved(board, sketch)
}

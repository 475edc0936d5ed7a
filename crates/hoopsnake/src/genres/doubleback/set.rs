//! Double Back for setters. Blocks can be added, but then belong to the board like the rooms: a cell
//! that is freed would have no room to be in.

use std::sync::Arc;

use super::DoubleBack;
use crate::genres::common::blocks::Blocks;
use crate::genres::{Clue, Clues, Design, Edit, Sketch, Style};
use crate::grid::{Cell, Grid, Marks};

pub(super) const DESIGN: Design = Design {
    style: Style::Loop(|around| if around.own.is_visited() { 0 } else { -12 }),
    dress,
    spare: &[],
    most_clues: None,
    has_symmetry: false,
};

/// Cuts the loop into stretches, and makes rooms of pairs that lie side by side. A stretch that
/// finds no partner lengthens the one before it.
fn dress(Sketch { line, luck }: &Sketch) -> Option<Arc<dyn Clues>> {
    let (size, path) = (line.size(), line.path());
    let stretches = Vec::from_iter(path.chunk_by(|_, &next| luck[next] % 5 >= 2));
    let mut stretch_of = Grid::filled(size, None);
    for (stretch, cells) in stretches.iter().enumerate() {
        cells.iter().for_each(|&cell| stretch_of[cell] = Some(stretch));
    }

    // Two stretches of a room need another room's between them, both ways round the loop.
    let mut rooms: Vec<Option<usize>> = vec![None; stretches.len()];
    let mut edges = Vec::from_iter(size.edges());
    edges.sort_by_key(|&(a, _, b)| (luck[a] ^ luck[b].rotate_left(7)) >> 8);
    for (a, b) in edges.into_iter().filter_map(|(a, _, b)| stretch_of[a].zip(stretch_of[b])) {
        let are_apart = (2..stretches.len() - 1).contains(&a.abs_diff(b));
        if are_apart && rooms[a].or(rooms[b]).is_none() {
            (rooms[a], rooms[b]) = (Some(a), Some(a));
        }
    }
    let mut visits = Vec::from_iter(rooms.iter().flatten().copied());
    visits.extend(visits.first().copied());
    for twice in visits.windows(2).filter(|pair| pair[0] == pair[1]) {
        rooms.iter_mut().for_each(|room| _ = room.take_if(|room| *room == twice[0]));
    }
    let mut before = rooms.iter().rev().find_map(|&room| room)?;
    for room in &mut rooms {
        before = *room.get_or_insert(before);
    }

    let room_of = stretch_of.map(|stretch| stretch.and_then(|stretch| rooms[stretch]));
    let differs =
        |cell: Cell, side| cell.neighbour(side).is_some_and(|next| room_of[cell] != room_of[next]);
    let puzzle = DoubleBack::new(Blocks::beside(line), differs);
    let is_visited_twice =
        |cells: &Vec<Cell>| !puzzle.is_room(cells) || puzzle.rooms.crossed(cells, line) == 4;
    puzzle.rooms.cells.iter().all(is_visited_twice).then(|| Arc::new(puzzle) as _)
}

impl Edit for DoubleBack {
    fn clues(&self) -> Vec<Clue> {
        Vec::new()
    }

    fn with_only(&self, clues: &[Clue]) -> Arc<dyn Clues> {
        let is_border = |cell, side| self.rooms.has_border(cell, side);
        Arc::new(Self::new(
            self.blocks.with_only(&[&self.blocks.clues(), clues].concat()),
            is_border,
        ))
    }

    fn displacing(&self, cell: Cell) -> Vec<Clue> {
        self.blocks.displacing(cell)
    }

    /// A tip of the loop can go if no border is near, so that every crossing stays.
    fn fitting(&self, solution: &Marks) -> Vec<Clue> {
        Blocks::fitting(solution, |tip, back| {
            let mut cells =
                tip.into_iter().flat_map(|cell| [Some(cell), cell.neighbour(back)]).flatten();
            cells.all(|cell| self.rooms.of[cell] == self.rooms.of[tip[0]])
        })
    }
}

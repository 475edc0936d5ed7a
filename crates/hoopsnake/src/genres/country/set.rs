//! Country Road for setters. Its clues are its numbers; the rooms are the board.

use std::sync::Arc;

use super::Country;
use crate::genres::common::rooms::Rooms;
use crate::genres::{Clue, Clues, Design, Edit, Number, Sketch, Style};
use crate::grid::{Cell, Grid, Marks, pieces};

const NUMBER: &str = "room number";
const LONGEST_STRETCH: usize = 9;

pub(super) const DESIGN: Design = Design {
    style: Style::Loop(|around| match around.idle_neighbours() {
        _ if around.own.is_visited() => 0,
        few @ ..2 => 5 - 2 * few,
        more => 4 - 2 * more,
    }),
    dress,
    spare: &[&[NUMBER]],
    most_clues: None,
    has_symmetry: false,
};

/// Cuts the loop into stretches, each a room, and gives each patch of idle cells to one beside it.
fn dress(Sketch { line, luck }: &Sketch) -> Option<Arc<dyn Clues>> {
    let (size, path) = (line.size(), line.path());
    let mut room_of = Grid::filled(size, None);
    let mut rooms = stretches(&path, luck);
    (0..).zip(&rooms).for_each(|(room, cells): (usize, _)| {
        cells.iter().for_each(|&cell| room_of[cell] = Some(room))
    });

    let beside = |cell| size.beside(cell);
    for patch in pieces(&room_of.map(Option::is_none), beside) {
        let hosts = patch.iter().flat_map(|&cell| beside(cell)).filter_map(|next| room_of[next]);
        let worsening = |&room: &usize| {
            let cells = &rooms[room];
            ugliness(&[cells, &patch[..]].concat()) - ugliness(cells)
                + (luck[cells[0]] >> 8 & 3) as i32
        };
        let host = hosts.min_by_key(worsening)?;
        patch.iter().for_each(|&cell| room_of[cell] = Some(host));
        rooms[host].extend(patch);
    }
    let bare = Country::new(Rooms::named(&room_of), false);
    (rooms.len() > 1).then(|| bare.with_only(&bare.fitting(line)))
}

/// The cuts of `path` that give the best-looking rooms, with some luck mixed in.
fn stretches(path: &[Cell], luck: &Grid<u32>) -> Vec<Vec<Cell>> {
    // For each length of the path's start, its least cost and where its last stretch begins.
    let mut best = vec![(0, 0)];
    for end in 1..=path.len() {
        let cost = |start: usize| {
            best[start].0 + ugliness(&path[start..end]) - (luck[path[start]] % 10) as i32
        };
        best.extend(
            (end.saturating_sub(LONGEST_STRETCH)..end).map(|start| (cost(start), start)).min(),
        );
    }
    let cuts = Vec::from_iter(std::iter::successors(Some(path.len()), |&end| {
        (end > 0).then(|| best[end].1)
    }));
    cuts.windows(2).map(|cuts| path[cuts[1]..cuts[0]].to_vec()).collect()
}

/// Setters like rooms of some five cells that nearly fill their rectangles.
fn ugliness(cells: &[Cell]) -> i32 {
    let extent = |of: fn(&Cell) -> usize| {
        cells.iter().map(of).max().unwrap_or(0) + 1 - cells.iter().map(of).min().unwrap_or(0)
    };
    let (rows, cols) = (extent(|cell| cell.row), extent(|cell| cell.col));
    (6 + (rows * cols - cells.len())
        + rows.abs_diff(cols)
        + 2 * 3usize.saturating_sub(cells.len())
        + cells.len().saturating_sub(6)) as i32
}

impl Edit for Country {
    fn clues(&self) -> Vec<Clue> {
        self.counts().map(|(cells, count)| Clue::numbered(NUMBER, cells[0], count)).collect()
    }

    fn with_only(&self, clues: &[Clue]) -> Arc<dyn Clues> {
        let bare = |room: usize| self.numbers[room].filter(|_| self.count(room).is_none());
        let mut numbers = Vec::from_iter((0..self.numbers.len()).map(bare));
        for (cell, clue) in Clue::in_cells(NUMBER, clues) {
            numbers[self.rooms.of[cell]] = clue.number.map(Number::Known);
        }
        Arc::new(Self { rooms: self.rooms.clone(), numbers, ..*self })
    }

    fn fitting(&self, solution: &Marks) -> Vec<Clue> {
        let clue = |(room, cells): (usize, &Vec<Cell>)| {
            let count = cells.iter().filter(|&&cell| solution.degree(cell) > 0).count();
            (count > 0 && self.count(room).is_none())
                .then(|| Clue::numbered(NUMBER, cells[0], count))
        };
        self.rooms.cells.iter().enumerate().filter_map(clue).collect()
    }
}

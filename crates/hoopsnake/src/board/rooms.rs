//! The rooms that borders divide a board into.

use super::{Answer, Board, ClueKind, Figure, Look, Place, Removal};
use crate::base::grid::{Cell, Grid, Side, Spot, pieces};

/// A border may also dangle inside a room.
pub(crate) static BORDER: ClueKind = ClueKind {
    name: "border",
    place: Place::Border,
    look: Look::figure(Figure::Wall),
    typed: "|",
    removal: Removal::Never,
    ..ClueKind::IN_CELL
};

pub(crate) struct Rooms {
    /// Each room's cells. Rooms are in the reading order of their first cells, which come first.
    pub cells: Vec<Vec<Cell>>,
    /// Which room each cell is in.
    pub index: Grid<usize>,
}

impl Rooms {
    pub(super) fn of(board: &Board) -> Self {
        let size = board.size;
        let mut is_open = Grid::filled(size, [false; 4]);
        for side in Side::FORWARD {
            for cell in size.before(side).cells().filter(|&cell| !board.has_border(cell, side)) {
                is_open[cell][side as usize] = true;
                cell.neighbour(side)
                    .inspect(|&next| is_open[next][side.opposite() as usize] = true);
            }
        }
        let cells = pieces(&Grid::filled(size, true), |cell| {
            let is_open = is_open[cell];
            let open = Side::ALL.into_iter().filter(move |&side| is_open[side as usize]);
            open.filter_map(move |side| cell.neighbour(side))
        });
        let mut index = Grid::filled(size, 0);
        for (room, cells) in cells.iter().enumerate() {
            cells.iter().for_each(|&cell| index[cell] = room);
        }
        Self { cells, index }
    }
}

/// The rows and the columns that `cells` span.
pub(crate) fn extent(cells: &[Cell]) -> [usize; 2] {
    let span = |of: fn(&Cell) -> usize| {
        cells.iter().map(of).max().unwrap_or(0) + 1 - cells.iter().map(of).min().unwrap_or(0)
    };
    [span(|cell| cell.row), span(|cell| cell.col)]
}

/// How many cells a room lacks to be a rectangle.
pub(crate) fn gaps(cells: &[Cell]) -> usize {
    extent(cells).iter().product::<usize>() - cells.len()
}

impl Board {
    /// Draws a border between two cells just where `is_border` says so.
    pub(crate) fn set_borders(&mut self, is_border: impl Fn(Cell, Side, Cell) -> bool) {
        for (cell, side, next) in self.size.edges() {
            let border = is_border(cell, side, next).then(|| BORDER.sign());
            self.set(Place::Border, Spot::Edge(cell, side), border);
        }
    }

    /// Where the line runs on grid points and has to keep to borders, whether it may leave `point` on
    /// this side. The rim is a border too, except where a sign leaves a gap in it.
    pub(crate) fn has_track(&self, point: Cell, side: Side) -> bool {
        let across = if side.is_horizontal() { Side::Up } else { Side::Left };
        let Some(other) = self.nodes().step(point, side) else { return false };
        let (cell, across) = match point.min(other) {
            cell if self.size.contains(cell) => (cell, across),
            beyond => (beyond.neighbour(across).unwrap_or(beyond), across.opposite()),
        };
        match self.size.step(cell, across) {
            Some(_) => self.has_border(cell, across),
            None => self.sign(Place::Rim, Spot::Edge(cell, across)).is_none(),
        }
    }

    /// For each room, the sides of its cells that have a border.
    pub(crate) fn room_borders(&self) -> Vec<Vec<(Cell, Side)>> {
        let mut sides = vec![Vec::new(); self.rooms().cells.len()];
        for (a, side, b) in self.borders() {
            sides[self.rooms().index[a]].push((a, side));
            sides[self.rooms().index[b]].push((b, side.opposite()));
        }
        sides
    }

    /// Each two neighbours that have a border between them.
    pub(crate) fn borders(&self) -> impl Iterator<Item = (Cell, Side, Cell)> {
        self.size.edges().filter(|&(cell, side, _)| self.has_border(cell, side))
    }
}

impl Answer<'_> {
    /// How many lines leave `cells` across a border. One across a dangling border counts twice.
    pub(crate) fn border_crossings(&self, cells: &[Cell]) -> usize {
        let sides = cells.iter().flat_map(|&cell| Side::ALL.map(|side| (cell, side)));
        sides
            .filter(|&(cell, side)| self.has_line(cell, side) && self.board.has_border(cell, side))
            .count()
    }
}

//! Divides a new board into rooms.
//!
//! Half of the rooms in published puzzles are rectangles, so those are placed first. Where the loop
//! has to visit each room once, the rest of it is cut into stretches, each a room, and each patch of
//! cells off the loop goes to a room beside it. Otherwise each cell that is left joins a neighbour.

use std::ops::RangeInclusive;

use crate::base::grid::{Size, pieces};
use crate::genres::prelude::*;

/// A loop that leaves out single cells and pairs, for rooms that it visits once.
pub(crate) const STYLE: Style = Style::Loop(|around| match around.idle_neighbours() {
    _ if around.own.is_visited() => 0,
    few @ ..2 => 5 - 2 * few,
    more => 4 - 2 * more,
});

/// What becomes of a patch of cells off the loop.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Idle {
    Joins,
    IsARoom,
}

/// The longest side and the largest area of a rectangle, and the longest stretch.
const LONGEST_SIDE: usize = 4;
const LARGEST: usize = 9;
/// A smaller room is made only where no other will do.
const SMALLEST: usize = 3;

/// The rooms so far.
struct Partition {
    rooms: Vec<Vec<Cell>>,
    room_of: Grid<Option<usize>>,
}

impl Partition {
    fn add(&mut self, room: usize, cells: &[Cell]) {
        self.rooms.resize(self.rooms.len().max(room + 1), Vec::new());
        self.rooms[room].extend(cells);
        cells.iter().for_each(|&cell| self.room_of[cell] = Some(room));
    }
}

/// `board` with rooms that the line may visit in any way, of about so many `cells`.
pub(crate) fn at_random(board: Board, sketch: &Sketch, cells: RangeInclusive<usize>) -> Board {
    by_counts(board, sketch, cells, |_| false, |_, _| 0)
}

/// The same, where the `appeal` of a room depends on how many of its cells are `counted`, and on
/// how many it has. A count that is very high or very low says most.
pub(crate) fn by_counts(
    mut board: Board,
    sketch: &Sketch,
    cells: RangeInclusive<usize>,
    counted: impl Fn(Cell) -> bool,
    appeal: fn(usize, usize) -> usize,
) -> Board {
    let (size, Sketch { noise, wishes, .. }) = (board.size, sketch);
    let mut partition = Partition { rooms: Vec::new(), room_of: Grid::filled(size, None) };
    place_rectangles(&mut partition, sketch, |rectangle| {
        let (Size { rows, cols }, area) = (rectangle.shape, rectangle.shape.area());
        let is_usual = cells.contains(&area);
        let count = || rectangle.cells().filter(|&cell| counted(cell)).count();
        let appeal = if is_usual { 8 + rows.min(cols) + appeal(count(), area) } else { area / 2 };
        (is_usual || wishes.has_rectangles && area < *cells.end()).then_some(appeal)
    });
    let mut is_open = Grid::filled(size, [false; 4]);
    for cell in size.cells().filter(|&cell| partition.room_of[cell].is_none()) {
        // It would rather join other such cells, and make a ragged room with them.
        let rank = |&side: &Side| {
            let next = size.step(cell, side)?;
            Some((partition.room_of[next].is_none(), noise[cell].rotate_left(8 * side as u32)))
        };
        let is_alone = is_open[cell] == [false; 4] && !sketch.asks_for_a_clue(cell);
        let side = Side::ALL.into_iter().max_by_key(rank).filter(|_| is_alone);
        for image in
            side.into_iter().flat_map(|it| wishes.symmetry.spots(size, Spot::Edge(cell, it)))
        {
            if let Spot::Edge(cell, side) = image
                && let Some(next) = size.step(cell, side)
            {
                (is_open[cell][side as usize], is_open[next][side.opposite() as usize]) =
                    (true, true);
            }
        }
    }
    let room_of = &partition.room_of;
    board.set_borders(|a, side, b| {
        !is_open[a][side as usize] && (room_of[a].is_none() || room_of[a] != room_of[b])
    });
    // Two cells that have joined the same room have no border between them.
    let index = board.rooms().index.clone();
    board.set_borders(|a, _, b| index[a] != index[b]);
    board
}

/// `board` with several rooms, which the loop visits once each unless they are `idle` ones.
pub(crate) fn along_the_line(mut board: Board, sketch: &Sketch, idle: Idle) -> Option<Board> {
    let Sketch { line, noise, wishes, .. } = sketch;
    let (size, path) = (board.size, line.path());
    let mut partition = Partition { rooms: Vec::new(), room_of: Grid::filled(size, None) };
    let ways = Grid::from_fn(size, |cell| Ways(line.ways(cell) as u8));
    let smallest = if wishes.has_rectangles || wishes.symmetry.order() > 1 { 1 } else { SMALLEST };
    // Those that hold cells off the loop come first, since such a cell is not to be a room of its own.
    place_rectangles(&mut partition, sketch, |rectangle| {
        let shape = rectangle.shape;
        (shape.area() >= smallest && rectangle.is_a_room(&ways)).then_some(())?;
        let missed = rectangle.cells().filter(|&cell| ways[cell].is_idle()).count();
        (idle == Idle::Joins || missed == 0)
            .then(|| 2 * missed + shape.area().min(6) + shape.rows.min(shape.cols))
    });

    let in_rectangle = partition.room_of.clone();
    let mut before = None;
    // A run that is too short for a room mostly lengthens the room before it.
    let is_joined = |run: &[Cell]| {
        run.len() + (noise[run[0]] >> 12 & 1) as usize <= 2 && !sketch.asks_for_a_clue(run[0])
    };
    for run in path.chunk_by(|&a, &b| in_rectangle[a] == in_rectangle[b]) {
        match (in_rectangle[run[0]], before) {
            (Some(_), _) => {}
            (None, Some(room)) if is_joined(run) => {
                partition.add(room, run);
            }
            (None, _) => {
                stretches(run, sketch)
                    .for_each(|cells| partition.add(partition.rooms.len(), cells));
            }
        }
        before = in_rectangle[run[0]];
    }

    for patch in pieces(&partition.room_of.map(Option::is_none), |cell| size.beside(cell)) {
        if idle == Idle::IsARoom {
            partition.add(partition.rooms.len(), &patch);
            continue;
        }
        let hosts = patch.iter().flat_map(|&cell| size.beside(cell));
        let added_cost = |&room: &usize| {
            let cells = &partition.rooms[room];
            cost(&[cells, &patch[..]].concat()) - cost(cells) + (noise[cells[0]] >> 8 & 3) as i32
        };
        let host = hosts.filter_map(|next| partition.room_of[next]).min_by_key(added_cost)?;
        partition.add(host, &patch);
    }
    board.set_borders(|a, _, b| partition.room_of[a] != partition.room_of[b]);
    (partition.rooms.len() > 1).then_some(board)
}

/// Places those that have any `appeal`, the most appealing first, with some noise mixed in.
fn place_rectangles(
    partition: &mut Partition,
    sketch: &Sketch,
    appeal: impl Fn(Rectangle) -> Option<usize>,
) {
    let size = partition.room_of.size;
    let shapes = Size::new(LONGEST_SIDE, LONGEST_SIDE).cells();
    let shapes = shapes.map(|last| Size::new(last.row + 1, last.col + 1));
    let mut candidates = Vec::new();
    for shape in shapes.filter(|shape| shape.area() <= LARGEST) {
        for corner in size.cells() {
            let rectangle = Rectangle { corner, shape };
            let is_asking = |cell| sketch.asks_for_a_clue(cell);
            if size.contains(rectangle.last())
                && let Some(appeal) = appeal(rectangle)
                && !(shape.area() > SMALLEST && rectangle.cells().any(is_asking))
            {
                let luck =
                    sketch.noise[corner].rotate_left((5 * shape.rows + shape.cols) as u32) % 8;
                candidates.push((2 * appeal as u32 + luck, rectangle));
            }
        }
    }
    candidates.sort_by_rank(|&(appeal, _)| u32::MAX - appeal);
    for (_, rectangle) in candidates {
        if rectangle.cells().any(|cell| partition.room_of[cell].is_some()) {
            continue;
        }
        let corners = sketch.images(rectangle.corner).zip(sketch.images(rectangle.last()));
        let mut images = Vec::from_iter(corners.map(|(a, b)| Rectangle {
            corner: Cell::new(a.row.min(b.row), a.col.min(b.col)),
            ..rectangle
        }));
        images.sort_by_rank(|it| (it.corner.row * size.cols + it.corner.col) as u64);
        images.dedup();
        let others = || images.iter().filter(|&&image| image != rectangle);
        if others().all(|&it| appeal(it).is_some() && !it.cells().any(|at| rectangle.contains(at)))
        {
            for image in images {
                partition.add(partition.rooms.len(), &Vec::from_iter(image.cells()));
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Rectangle {
    corner: Cell,
    shape: Size,
}

impl Rectangle {
    fn cells(self) -> impl Iterator<Item = Cell> {
        self.shape
            .cells()
            .map(move |it| Cell::new(self.corner.row + it.row, self.corner.col + it.col))
    }

    fn last(self) -> Cell {
        Cell::new(self.corner.row + self.shape.rows - 1, self.corner.col + self.shape.cols - 1)
    }

    fn contains(self, Cell { row, col }: Cell) -> bool {
        let (first, last) = (self.corner, self.last());
        (first.row..=last.row).contains(&row) && (first.col..=last.col).contains(&col)
    }

    /// Whether the loop enters it just once, and visits a cell beside each piece of its border.
    fn is_a_room(self, ways: &Grid<Ways>) -> bool {
        let (first, last, mut crossings) = (self.corner, self.last(), 0);
        let mut passes = |cell: Cell, side| {
            crossings += usize::from(ways[cell].has(side));
            let is_idle_too =
                || ways.size.step(cell, side).is_some_and(|next| ways[next].is_idle());
            crossings <= 2 && !(ways[cell].is_idle() && is_idle_too())
        };
        let is_sound = (first.row..=last.row).all(|row| {
            passes(Cell { row, ..first }, Side::Left) && passes(Cell { row, ..last }, Side::Right)
        }) && (first.col..=last.col).all(|col| {
            passes(Cell { col, ..first }, Side::Up) && passes(Cell { col, ..last }, Side::Down)
        });
        is_sound && crossings == 2
    }
}

/// The cuts of `run` whose rooms cost least, with some noise mixed in.
fn stretches<'a>(run: &'a [Cell], sketch: &Sketch) -> impl Iterator<Item = &'a [Cell]> + use<'a> {
    // For each length of the run's start, its least cost and where its last stretch begins.
    let mut best = vec![(0, 0)];
    for end in 1..=run.len() {
        let total = |start: usize| {
            let luck =
                if sketch.asks_for_a_clue(run[start]) { 16 } else { sketch.noise[run[start]] % 7 };
            best[start].0 + cost(&run[start..end]) - luck as i32
        };
        best.extend((end.saturating_sub(LARGEST)..end).map(|start| (total(start), start)).min());
    }
    let mut end = run.len();
    std::iter::from_fn(move || {
        let start = best[end].1;
        (end > 0).then(|| &run[start..std::mem::replace(&mut end, start)])
    })
}

/// Setters like rooms of some five cells that nearly fill their rectangles. Those cost least.
fn cost(cells: &[Cell]) -> i32 {
    let ([rows, cols], len) = (extent(cells), cells.len());
    let (too_few, too_many) = (SMALLEST.saturating_sub(len), len.saturating_sub(6));
    (6 + gaps(cells) + rows.abs_diff(cols) + 2 * too_few + too_many) as i32
}

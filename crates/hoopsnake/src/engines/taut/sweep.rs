//! Finds taut solutions row by row. Fillings that leave the same frontier have the same future,
//! so each frontier is kept once, with at most two of the fillings that lead to it.

use std::hash::{Hash, Hasher};

use hashbrown::HashMap;
use zerocopy::IntoBytes;

use super::row::{self, Frontier, MOST_PAIRS, NO_LINE, Row, WIDEST};
use crate::base::bits::members;
use crate::base::budget::Work;
use crate::base::grid::{Cell, Grid, Marks, Side, Size};

const WORK_PER_STEP: Work = 25;

impl Hash for Frontier {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write(self.as_bytes());
    }
}

/// One row of a filling: the cells that have a line to the right and down, and the row before.
#[derive(Clone, Copy)]
struct Trace {
    rights: u32,
    downs: u32,
    earlier: u32,
}

const NO_TRACE: u32 = u32::MAX;

/// The last rows of the first two fillings that lead to a frontier.
type Fillings = [u32; 2];

pub(super) struct Sweep {
    size: Size,
    /// The side of the board that it moves towards.
    heading: Side,
    /// The rows that are left, the next one last.
    rows: Vec<Row>,
    /// The frontiers that have yet to cross the next row, and those that have come out below it.
    waiting: Vec<(Frontier, Fillings)>,
    crossed: HashMap<Frontier, Fillings>,
    traces: Vec<Trace>,
}

impl Sweep {
    /// There is none if the board is too wide that way, or has too many pairs.
    pub(super) fn new(ends: &Grid<Option<usize>>, heading: Side) -> Option<Self> {
        let size = ends.size;
        let (length, width) =
            if heading.is_horizontal() { (size.cols, size.rows) } else { (size.rows, size.cols) };
        if width > WIDEST || ends.values().iter().flatten().any(|&pair| pair >= MOST_PAIRS) {
            return None;
        }
        let mut rows = vec![Row::BEYOND];
        for row in (0..length).rev() {
            let cells = (0..width).map(|col| on_the_board(size, heading, Cell::new(row, col)));
            let pairs = Vec::from_iter(cells.map(|cell| ends[cell].map_or(NO_LINE, row::pair)));
            rows.push(rows[rows.len() - 1].above(&pairs));
        }
        let blank = Trace { rights: 0, downs: 0, earlier: NO_TRACE };
        let waiting = vec![(Frontier::EMPTY, [0, NO_TRACE])];
        Some(Self { size, heading, rows, waiting, crossed: HashMap::new(), traces: vec![blank] })
    }

    /// What it holds, with room for each list to double.
    pub(super) fn bytes(&self) -> u64 {
        let frontiers = self.waiting.capacity() + 4 * self.crossed.len();
        let traces = 3 * size_of_val(&self.traces[..]);
        (frontiers * size_of::<(Frontier, Fillings)>() + traces + size_of_val(&self.rows[..]))
            as u64
    }

    /// How far behind it is: by the rows that are left, and then by the frontiers that it holds.
    pub(super) fn backlog(&self) -> (usize, usize) {
        (self.rows.len(), self.waiting.len() + self.crossed.len())
    }

    /// Goes on for about so much `work`. Once it is through, it gives the taut solutions, or two.
    pub(super) fn advance(&mut self, work: Work) -> Option<Vec<Marks>> {
        let mut steps = 0;
        while let [.., below, row] = &self.rows[..] {
            while let Some((frontier, fillings)) = self.waiting.pop() {
                steps += row.cross(&frontier, below, &mut |next, rights| {
                    let known = self.crossed.entry(*next).or_insert([NO_TRACE; 2]);
                    let free = known.iter_mut().filter(|trace| **trace == NO_TRACE);
                    for (trace, earlier) in free.zip(fillings).filter(|&(_, it)| it != NO_TRACE) {
                        *trace = self.traces.len() as u32;
                        self.traces.push(Trace { rights, downs: next.lines(), earlier });
                    }
                });
                if WORK_PER_STEP * steps > work {
                    return None;
                }
            }
            self.rows.pop();
            self.waiting.extend(self.crossed.drain());
        }
        let fillings = self.waiting.iter().flat_map(|&(_, fillings)| fillings);
        Some(fillings.filter(|&last| last != NO_TRACE).map(|last| self.marks(last)).collect())
    }

    fn marks(&self, last: u32) -> Marks {
        let trace = |index: u32| self.traces.get(index as usize);
        let mut rows = Vec::from_iter(std::iter::successors(trace(last), |it| trace(it.earlier)));
        rows.pop();
        let across = if self.heading.is_horizontal() { Side::Down } else { Side::Right };
        let mut marks = Marks::of_line(self.size, |_, _| false);
        for (row, trace) in rows.into_iter().rev().enumerate() {
            for (cols, side) in [(trace.rights, across), (trace.downs, self.heading)] {
                for col in members(cols) {
                    let cell = on_the_board(self.size, self.heading, Cell::new(row, col as usize));
                    marks.set_line(cell, side, Some(true));
                }
            }
        }
        marks
    }
}

/// The cell of the board that a sweep with this `heading` sees at `row` and `col`.
fn on_the_board(size: Size, heading: Side, Cell { row, col }: Cell) -> Cell {
    match heading {
        Side::Down => Cell::new(row, col),
        Side::Up => Cell::new(size.rows - 1 - row, col),
        Side::Right => Cell::new(col, row),
        Side::Left => Cell::new(col, size.cols - 1 - row),
    }
}

//! What a solver writes on a board.

use std::hash::{Hash, Hasher};

use super::{Cell, Grid, Route, Side, Size};
use crate::base::bits::members;

/// Lines between nodes and shading on cells, each present, absent or not known.
///
/// Nodes are the cells of the board, or its grid points in a genre such as Slitherlink.
/// A solution is marks in which everything is known.
#[derive(Clone, Debug)]
pub struct Marks {
    /// Each node's line to the right, and its line down.
    lines: Grid<[Option<bool>; 2]>,
    shading: Option<Grid<Option<bool>>>,
    /// It follows from the puzzle and the lines, so it plays no part in comparisons.
    pub(crate) route: Route,
}

impl PartialEq for Marks {
    fn eq(&self, other: &Self) -> bool {
        (&self.lines, &self.shading) == (&other.lines, &other.shading)
    }
}

impl Eq for Marks {}

impl Hash for Marks {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.lines, &self.shading).hash(state);
    }
}

/// One thing that is known: a line or its absence, or that a cell is shaded or is not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Mark {
    /// Where its line begins, or its cell.
    pub node: Cell,
    /// The side of its line, or none for shading.
    pub side: Option<Side>,
    /// Whether the line or the shading is there.
    pub is_present: bool,
}

impl Marks {
    pub(crate) fn from_fn(
        size: Size,
        line: impl Fn(Cell, Side) -> Option<bool>,
        shaded: Option<impl FnMut(Cell) -> Option<bool>>,
    ) -> Self {
        let on_board = |node, side| size.step(node, side).map_or(Some(false), |_| line(node, side));
        Self {
            lines: Grid::from_fn(size, |node| Side::FORWARD.map(|side| on_board(node, side))),
            shading: shaded.map(|shaded| Grid::from_fn(size, shaded)),
            route: Route::Undirected,
        }
    }

    /// Marks in which every line is known, and that have no shading.
    pub(crate) fn of_line(size: Size, is_drawn: impl Fn(Cell, Side) -> bool) -> Self {
        Self::of_lines(size, |node, side| Some(is_drawn(node, side)))
    }

    /// The solution that shades the `body` of a snake.
    pub(crate) fn of_snake(size: Size, body: &[Cell]) -> Self {
        let mut is_body = Grid::filled(size, false);
        body.iter().for_each(|&cell| is_body[cell] = true);
        let line = |cell, side| {
            Some(is_body[cell] && size.step(cell, side).is_some_and(|next| is_body[next]))
        };
        Self::from_fn(size, line, Some(|cell| Some(is_body[cell])))
    }

    /// With shading if there are `cells` to shade. Where the nodes are grid points, they are fewer.
    pub(crate) fn with_shading(
        self,
        cells: Option<Size>,
        shaded: impl FnMut(Cell) -> Option<bool>,
    ) -> Self {
        Self { shading: cells.map(|cells| Grid::from_fn(cells, shaded)), ..self }
    }

    pub(crate) fn of_lines(size: Size, line: impl Fn(Cell, Side) -> Option<bool>) -> Self {
        Self::from_fn(size, line, None::<fn(Cell) -> _>)
    }

    pub(crate) fn unknown(nodes: Size, shaded_cells: Option<Size>) -> Self {
        Self::of_lines(nodes, |_, _| None).with_shading(shaded_cells, |_| None)
    }

    /// The rows and columns of the cells that can be shaded.
    pub(crate) fn shading_size(&self) -> Option<Size> {
        self.shading.as_ref().map(|shading| shading.size)
    }

    /// The rows of nodes.
    pub fn rows(&self) -> usize {
        self.size().rows
    }

    /// The columns of nodes.
    pub fn cols(&self) -> usize {
        self.size().cols
    }

    /// Whether the genre shades cells.
    pub fn has_shading(&self) -> bool {
        self.shading.is_some()
    }

    /// Whether a line leaves `node` on this side, if that is known. None leaves the board.
    pub fn line(&self, node: Cell, side: Side) -> Option<bool> {
        self.size().edge(node, side).map_or(Some(false), |(node, index)| self.lines[node][index])
    }

    /// Whether `cell` is shaded, if that is known.
    pub fn shaded(&self, cell: Cell) -> Option<bool> {
        self.shading.as_ref().and_then(|shading| shading.get(cell)).copied().unwrap_or(Some(false))
    }

    /// Draws, rules out or forgets a line. Off the board it does nothing.
    pub fn set_line(&mut self, node: Cell, side: Side, line: Option<bool>) {
        if let Some((node, index)) = self.size().edge(node, side) {
            self.lines[node][index] = line;
        }
    }

    /// Shades, clears or forgets a cell. Off the board, or in a genre without shading, it does nothing.
    pub fn set_shaded(&mut self, cell: Cell, shaded: Option<bool>) {
        if let Some(shading) = self.shading.as_mut().filter(|shading| shading.size.contains(cell)) {
            shading[cell] = shaded;
        }
    }

    /// Makes a mark, in place of any that was there.
    pub fn set(&mut self, Mark { node, side, is_present }: Mark) {
        match side {
            Some(side) => self.set_line(node, side, Some(is_present)),
            None => self.set_shaded(node, Some(is_present)),
        }
    }

    /// Whether this mark has been made.
    pub fn has(&self, Mark { node, side, is_present }: Mark) -> bool {
        side.map_or(self.shaded(node), |side| self.line(node, side)) == Some(is_present)
    }

    /// The marks that have been made, in reading order. Lines go to the right or down.
    pub fn known(&self) -> impl Iterator<Item = Mark> {
        self.size().cells().flat_map(|node| {
            let lines = Side::FORWARD
                .map(|side| (Some(side), self.size().step(node, side).and(self.line(node, side))));
            let shading = (None, self.shading.as_ref().and_then(|shading| *shading.get(node)?));
            let mark = move |(side, value): (_, Option<bool>)| {
                Some(Mark { node, side, is_present: value? })
            };
            lines.into_iter().chain([shading]).filter_map(mark)
        })
    }

    /// Swaps the drawn and undrawn sides of the square whose top left corner is `corner`, and says
    /// how many are drawn now.
    pub(crate) fn flip_square(&mut self, corner: Cell) -> usize {
        let (far, mut drawn) = (Cell::new(corner.row + 1, corner.col + 1), 0);
        for (node, side) in
            [(corner, Side::Right), (corner, Side::Down), (far, Side::Left), (far, Side::Up)]
        {
            let is_drawn = !self.has_line(node, side);
            self.set_line(node, side, Some(is_drawn));
            drawn += usize::from(is_drawn);
        }
        drawn
    }

    /// Forgets the marks that are not to be kept.
    pub(crate) fn retain(&mut self, keeps: impl Fn(Mark) -> bool) {
        let mut kept = Self::unknown(self.size(), self.shading_size());
        self.known().filter(|&mark| keeps(mark)).for_each(|mark| kept.set(mark));
        *self = kept;
    }

    /// Those of its marks that `other` has too.
    pub(crate) fn shared_with(&self, other: &Self) -> Self {
        let mut shared = self.clone();
        shared.retain(|mark| other.has(mark));
        shared
    }

    /// Whether nothing is known.
    pub fn is_blank(&self) -> bool {
        *self == Self::unknown(self.size(), self.shading_size())
    }

    /// Whether everything is known.
    pub fn is_complete(&self) -> bool {
        let shading = self.shading.iter().flat_map(Grid::values);
        self.lines.values().as_flattened().iter().chain(shading).all(Option::is_some)
    }

    pub(crate) fn size(&self) -> Size {
        self.lines.size
    }

    pub(crate) fn has_line(&self, node: Cell, side: Side) -> bool {
        self.line(node, side) == Some(true)
    }

    /// Whether the square whose top left corner is `corner` lies outside a finished loop.
    pub(crate) fn is_outside(&self, corner: Cell) -> bool {
        let crossed =
            (0..=corner.col).filter(|&col| self.has_line(Cell { col, ..corner }, Side::Down));
        crossed.count().is_multiple_of(2)
    }

    pub(crate) fn is_shaded(&self, cell: Cell) -> bool {
        self.shaded(cell) == Some(true)
    }

    /// The nodes that a line joins `node` to.
    pub(crate) fn linked(&self, node: Cell) -> impl Iterator<Item = Cell> {
        members(self.ways(node)).filter_map(move |side| node.neighbour(Side::ALL[side as usize]))
    }

    pub(crate) fn degree(&self, node: Cell) -> usize {
        self.ways(node).count_ones() as usize
    }

    /// The sides on which a line leaves `node`, as bits.
    pub(crate) fn ways(&self, node: Cell) -> u32 {
        let [right, down] = self.lines[node];
        let left = node.col.checked_sub(1).and_then(|col| self.lines[Cell { col, ..node }][0]);
        let up = node.row.checked_sub(1).and_then(|row| self.lines[Cell { row, ..node }][1]);
        [up, left, down, right]
            .iter()
            .fold(0, |ways, &line| ways << 1 | u32::from(line == Some(true)))
    }
}

//! Which lines on a shape are wanted.

mod check;
mod position;

pub use self::position::{BadPosition, Coordinate, Position};
use crate::base::budget::{Budget, Pulse, Stopped};
use crate::base::grid::{Cell, Grid, Shape, Side};
use crate::engines::sparse::Network;
use crate::model::{Corners, Line, Lit, Model, Role};

/// Which lines to count, list or sample. A line passes through the centres of distinct cells, each
/// of which shares a side with the next. It has no direction.
///
/// ```
/// use hoopsnake::{Budget, Cell, Query, Shape, count};
///
/// let across = Query::paths().ending_at(Cell::new(0, 0)).ending_at(Cell::new(2, 2));
/// assert_eq!(count(&Shape::rectangle(3, 3)?, &across, &Budget::default())?, 12u8.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Query {
    kind: Kind,
    hamiltonian: bool,
    allows_diagonal: bool,
    pub(crate) ends: Vec<Position>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Loops,
    Paths,
    Snakes,
}

impl Query {
    /// Loops: closed lines through at least four cells. A loop has no start.
    pub fn loops() -> Self {
        Self { kind: Kind::Loops, hamiltonian: false, allows_diagonal: false, ends: Vec::new() }
    }

    /// Paths: lines with two different ends.
    pub fn paths() -> Self {
        Self { kind: Kind::Paths, ..Self::loops() }
    }

    /// Snakes: paths that never touch themselves, not even at a corner.
    pub fn snakes() -> Self {
        Self { kind: Kind::Snakes, ..Self::loops() }
    }

    /// Whether to take only those that pass through every cell.
    #[must_use]
    pub fn hamiltonian(mut self, hamiltonian: bool) -> Self {
        self.hamiltonian = hamiltonian;
        self
    }

    /// Whether a snake may touch itself at a corner. Other lines always may.
    #[must_use]
    pub fn allow_diagonal(mut self, allows_diagonal: bool) -> Self {
        self.allows_diagonal = allows_diagonal && self.is_of_snakes();
        self
    }

    /// Takes only those with an end here. A second call places the other end.
    #[must_use]
    pub fn ending_at(mut self, end: impl Into<Position>) -> Self {
        self.ends.push(end.into());
        self
    }

    /// The same question of a shape whose rows and columns are swapped.
    #[must_use]
    pub fn transposed(&self) -> Self {
        Self { ends: self.ends.iter().map(|end| end.transposed()).collect(), ..*self }
    }

    pub(crate) fn line(&self) -> Line {
        if self.kind == Kind::Loops { Line::Loop } else { Line::Path }
    }

    pub(crate) fn is_hamiltonian(&self) -> bool {
        self.hamiltonian
    }

    pub(crate) fn allows_diagonal(&self) -> bool {
        self.allows_diagonal
    }

    pub(crate) fn is_of_loops(&self) -> bool {
        self.kind == Kind::Loops
    }

    pub(crate) fn is_of_snakes(&self) -> bool {
        self.kind == Kind::Snakes
    }

    pub(crate) fn ends(&self, shape: &Shape) -> Vec<Cell> {
        self.ends.iter().map(|end| end.on(shape)).collect()
    }

    /// What can be seen without a search: the ends must be cells, all that the line must visit
    /// must be in one piece, a line through every cell alternates between a chessboard's colours,
    /// and no cell of a snake has three others beside it.
    pub(crate) fn may_fit(&self, shape: &Shape) -> bool {
        let ends = self.ends(shape);
        let are_placed = match ends[..] {
            [] => true,
            [_] => self.kind != Kind::Loops,
            [a, b] => self.kind != Kind::Loops && a != b,
            _ => false,
        };
        let alternates = || {
            let dark_ends = ends.iter().filter(|end| end.is_dark()).count() as isize;
            let light_ends = ends.len() as isize - dark_ends;
            let surplus = dark_surplus(shape);
            match self.line() {
                Line::Loop | Line::Loops => surplus == 0,
                Line::Path | Line::Paths => dark_ends <= 1 + surplus && light_ends <= 1 - surplus,
            }
        };
        let is_thin = || {
            let neighbours =
                |cell| shape.size().beside(cell).filter(|&it| shape.contains(it)).count();
            shape.cells().all(|cell| neighbours(cell) <= 2)
        };
        are_placed
            && (!self.hamiltonian || !self.is_of_snakes() || is_thin())
            && ends.iter().all(|&end| shape.contains(end))
            && (!self.hamiltonian || alternates() && shape.joins(shape.cells()))
            && (ends.len() < 2 || shape.joins(ends.into_iter()))
    }

    /// The lines on `cells`, which are all of `shape`, or for loops any part of it.
    pub(crate) fn network(
        &self,
        shape: &Shape,
        cells: &[Cell],
        budget: &Budget,
    ) -> Result<Network, Stopped> {
        let ends = self.ends(shape);
        let is_end = |cell: Cell| match self.line() {
            Line::Path if ends.len() < 2 => ends.contains(&cell).then_some(true),
            _ => Some(ends.contains(&cell)),
        };
        self.network_with(shape, cells, is_end, budget)
    }

    /// Like [`Self::network`], with other ends.
    pub(crate) fn network_with(
        &self,
        shape: &Shape,
        cells: &[Cell],
        is_end: impl Fn(Cell) -> Option<bool>,
        budget: &Budget,
    ) -> Result<Network, Stopped> {
        let pulse = &mut Pulse::of(budget);
        let mut network = if self.is_of_snakes() {
            let model = self.rules(shape, pulse)?;
            let strands = &model.strands;
            let is_cell =
                |node| strands.all().contains(&node) && shape.contains(strands.node(node));
            let fact = |lit: Lit| {
                let (node, role) = strands.owner(lit)?;
                let is_link =
                    |side| strands.node(node).neighbour(side).is_some_and(|c| shape.contains(c));
                let value = match role {
                    _ if !is_cell(node) => Some(false),
                    Role::Right => (!is_link(Side::Right)).then_some(false),
                    Role::Down => (!is_link(Side::Down)).then_some(false),
                    Role::Visited => None,
                    Role::Extra => is_end(strands.node(node)),
                };
                value.map(|value| value == lit.is_positive())
            };
            Network::of_model(&model, &fact, pulse)?
        } else {
            Network::of_cells(cells, self.line(), is_end, pulse)?
        };
        if self.hamiltonian {
            network.visit_all();
        }
        Ok(network)
    }

    /// What holds on the whole of a shape's rectangle.
    fn rules(&self, shape: &Shape, pulse: &mut Pulse) -> Result<Model, Stopped> {
        let mut model = Model::new(shape.size(), self.line());
        if self.is_of_snakes() {
            let corners = if self.allows_diagonal { Corners::MayTouch } else { Corners::Apart };
            model.keep_from_touching(corners, pulse)?;
            model.shading = Some(Grid::from_fn(shape.size(), |cell| model.visited(cell)));
        }
        Ok(model)
    }

    /// The lines on `shape`, for a search.
    pub(crate) fn model(&self, shape: &Shape, budget: &Budget) -> Result<Model, Stopped> {
        let pulse = &mut Pulse::of(budget);
        let mut model = self.rules(shape, pulse)?;
        if !self.may_fit(shape) {
            model.require(Lit::FALSE);
            return Ok(model);
        }
        let (ends, surplus) = (self.ends(shape), dark_surplus(shape));
        for cell in shape.size().cells() {
            pulse.step()?;
            if self.hamiltonian || !shape.contains(cell) {
                model.require(model.visited(cell).is(shape.contains(cell)));
            }
            // Learning would take exponential time to find which colours the ends must have.
            let alike = ends.iter().filter(|end| end.is_dark() == cell.is_dark()).count() as isize;
            let is_spare = alike == 1 + if cell.is_dark() { surplus } else { -surplus };
            if self.line() == Line::Path
                && (ends.contains(&cell) || ends.len() == 2 || self.hamiltonian && is_spare)
            {
                model.require(model.end(cell).is(ends.contains(&cell)));
            }
        }
        Ok(model)
    }
}

/// How many more dark cells than light ones `shape` has.
fn dark_surplus(shape: &Shape) -> isize {
    shape.cells().map(|cell| if cell.is_dark() { 1 } else { -1 }).sum()
}

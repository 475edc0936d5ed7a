//! Slalom for setters. Its clues are its numbers and the blocks that are no posts; gates are the board.

use std::sync::Arc;

use super::{Gate, Slalom, Tile, gates};
use crate::genres::{Around, Clue, Clues, Design, Edit, Sketch, Style};
use crate::grid::{Cell, Grid, Marks, Side};

const BLOCK: &str = "block";
const NUMBER: &str = "gate number";

pub(super) const DESIGN: Design = Design {
    style: Style::Loop(|around| {
        let touches = around.next.iter().filter(|next| next.is_visited()).count() as i32 - 2;
        match around.idle_neighbours() {
            _ if around.own.is_visited() => {
                4 - 3 * touches + 3 * i32::from(around.own.is_straight() && touches == 0)
            }
            idle => -3 * (idle - 1).max(0) - 8 * i32::from(touches == -2),
        }
    }),
    dress,
    spare: &[&[BLOCK]],
    most_clues: None,
    has_symmetry: false,
};

/// Blocks every idle cell, opens gates across straight runs, and numbers some.
fn dress(Sketch { line, luck }: &Sketch) -> Option<Arc<dyn Clues>> {
    let (size, mut path) = (line.size(), line.path());
    let mut tiles =
        Grid::from_fn(
            size,
            |cell| if line.degree(cell) > 0 { Tile::Empty } else { Tile::Block(None) },
        );
    let mut is_post = Grid::filled(size, false);
    path.sort_by_key(|&cell| luck[cell]);
    let start = path.pop()?;
    for cell in path.into_iter().filter(|&cell| Around::of(line, cell).own.is_straight()) {
        let along = if line.has_line(cell, Side::Right) { Side::Down } else { Side::Right };
        // Towards one end: the further cells of the gate, and its post unless it meets the rim.
        let reach = |side: Side| {
            let mut cells = Vec::new();
            let most = 1 + (luck[cell] >> (2 * side as u32) & 3).saturating_sub(1) as usize;
            for next in size.ray(cell, side) {
                if tiles[next] != Tile::Block(None)
                    || cells.len() == most
                    || cells.last().is_some_and(|&last| is_post[last])
                {
                    return cells.pop().map(|post| (cells, Some(post)));
                }
                cells.push(next);
            }
            let post = cells.pop_if(|last| is_post[*last]);
            Some((cells, post))
        };
        let is_next_to_a_gate = line.linked(cell).any(|next| matches!(tiles[next], Tile::Gate(_)));
        let is_unlucky = (luck[cell] >> 10) % 4 == 0;
        if let (Some(one), Some(other), false) =
            (reach(along), reach(along.opposite()), is_next_to_a_gate || is_unlucky)
            && one.1.or(other.1).is_some()
        {
            one.0
                .into_iter()
                .chain(other.0)
                .chain([cell])
                .for_each(|cell| tiles[cell] = Tile::Gate(along));
            one.1.into_iter().chain(other.1).for_each(|post| is_post[post] = true);
        }
    }

    let bare = Slalom { gates: gates::find(&tiles), tiles, start };
    let mut numbers = bare.numbers(line);
    numbers.sort_by_key(|clue| clue.spot.cell().map(|post| luck[post]));
    numbers.dedup_by_key(|clue| clue.spot);
    numbers.truncate(bare.gates.len().div_ceil(4));
    (bare.gates.len() >= (size.area() / 14).max(1))
        .then(|| bare.with_only(&[bare.clues(), numbers].concat()))
}

impl Slalom {
    fn is_post(&self) -> Grid<bool> {
        let mut is_post = self.tiles.map(|_| false);
        self.gates
            .iter()
            .flat_map(|gate| gate.posts(&self.tiles))
            .for_each(|(post, _)| is_post[post] = true);
        is_post
    }

    /// The number that each gate without one could get, if it has a free post.
    fn numbers(&self, solution: &Marks) -> Vec<Clue> {
        let mut gate_at = self.tiles.map(|_| None);
        self.gates
            .iter()
            .for_each(|gate| gate.cells.iter().for_each(|&cell| gate_at[cell] = Some(gate)));
        let mut path = solution.path();
        let start = path.iter().position(|&cell| cell == self.start).unwrap_or(0);
        path.rotate_left(start);
        let mut in_turn: Vec<&Gate> = path.into_iter().filter_map(|cell| gate_at[cell]).collect();
        if in_turn
            .iter()
            .zip(1..)
            .any(|(gate, turn)| gate.number.is_some_and(|number| number != turn))
        {
            in_turn.reverse();
        }
        let clue = |(gate, turn): (&Gate, usize)| {
            let (post, side) =
                gate.posts(&self.tiles).find(|&(post, _)| self.tiles[post] == Tile::Block(None))?;
            gate.number.is_none().then(|| Clue::numbered(NUMBER, post, turn).pointing(side))
        };
        in_turn.into_iter().zip(1..).filter_map(clue).collect()
    }
}

impl Edit for Slalom {
    fn clues(&self) -> Vec<Clue> {
        let is_post = self.is_post();
        let blocks = self
            .tiles
            .iter()
            .filter(|&(cell, tile)| matches!(tile, Tile::Block(_)) && !is_post[cell]);
        let number = |gate: &Gate| {
            let number = gate.number?;
            let (post, side) = gate.posts(&self.tiles).find(|&(post, side)| {
                matches!(self.tiles[post], Tile::Block(Some((arrow, n))) if n == number && arrow.is_none_or(|a| a == side))
            })?;
            Some(Clue::numbered(NUMBER, post, number as usize).pointing(side))
        };
        blocks
            .map(|(cell, _)| Clue::new(BLOCK, cell))
            .chain(self.gates.iter().filter_map(number))
            .collect()
    }

    fn with_only(&self, clues: &[Clue]) -> Arc<dyn Clues> {
        let is_post = self.is_post();
        let mut tiles = Grid::from_fn(self.size(), |cell| match self.tiles[cell] {
            Tile::Block(_) if is_post[cell] => Tile::Block(None),
            Tile::Block(_) => Tile::Empty,
            tile => tile,
        });
        for (cell, _) in Clue::in_cells(BLOCK, clues).filter(|&(cell, _)| cell != self.start) {
            if tiles[cell] == Tile::Empty {
                tiles[cell] = Tile::Block(None);
            }
        }
        let mut gates = gates::find(&tiles);
        for (cell, Clue { number, side, .. }) in Clue::in_cells(NUMBER, clues) {
            let has_post = |gate: &&mut Gate| {
                gate.number.is_none()
                    && gate.posts(&tiles).any(|(p, s)| (p, Some(s)) == (cell, side))
            };
            if let Some(gate) =
                gates.iter_mut().find(has_post).filter(|_| tiles[cell] == Tile::Block(None))
            {
                gate.number = number.filter(|&number| number > 0);
                tiles[cell] = Tile::Block(gate.number.map(|number| (side, number)));
            }
        }
        Arc::new(Self { tiles, gates, start: self.start })
    }

    fn fitting(&self, solution: &Marks) -> Vec<Clue> {
        let is_idle =
            |&(cell, tile): &(Cell, Tile)| tile == Tile::Empty && solution.degree(cell) == 0;
        self.tiles
            .iter()
            .filter(is_idle)
            .map(|(cell, _)| Clue::new(BLOCK, cell))
            .chain(self.numbers(solution))
            .collect()
    }
}

//! Slalom: from the start, the loop crosses every gate once, and a number says which in turn its
//! gate is, in one direction or the other.

mod check;
mod codec;
mod gates;
mod order;

use self::gates::Gate;
use super::{BLOCK, Clues, Entry, LinkFlags, Nodes, arrow};
use crate::grid::{Cell, Grid, Side, Size};
use crate::model::{Line, Model};

pub(super) static ENTRY: Entry = Entry {
    names: &["slalom", "suraromu"],
    title: "Slalom",
    pzpr: ("slalom", 3),
    variant: None,
    link_flags: LinkFlags { read: "dp", written: "d" },
    nodes: Nodes::Cells,
    has_shading: false,
    read_link: codec::read_link,
    read_pzprv3: codec::read_pzprv3,
    read_text: codec::read_text,
    read_tatham: None,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Tile {
    Empty,
    /// It may bear the number of a gate next to it, and an arrow to that gate.
    Block(Option<(Option<Side>, u32)>),
    /// Part of a gate that runs to the right, or down.
    Gate(Side),
}

#[derive(Debug)]
struct Slalom {
    tiles: Grid<Tile>,
    start: Cell,
    gates: Vec<Gate>,
}

impl Clues for Slalom {
    fn size(&self) -> Size {
        self.tiles.size
    }

    fn model(&self) -> Model {
        let mut model = Model::new(self.size(), Line::Loop);
        model.require(model.visited(self.start));
        for (cell, tile) in self.tiles.iter() {
            match tile {
                Tile::Empty => {}
                Tile::Block(_) => model.require(!model.visited(cell)),
                Tile::Gate(along) => [along, along.opposite()]
                    .into_iter()
                    .for_each(|side| model.require(!model.edge(cell, side))),
            }
        }
        for gate in &self.gates {
            model.count(Vec::from_iter(gate.cells.iter().map(|&cell| model.visited(cell))), 1..=1);
            // This follows from the one crossing, but is known long before where that is.
            let [one_end, other_end] = gate.sides(&model);
            model.any([one_end, other_end]);
            model.any([!one_end, !other_end]);
        }
        order::state(self, &mut model);
        model
    }

    fn label(&self, cell: Cell) -> String {
        match self.tiles[cell] {
            _ if cell == self.start => "◎".into(),
            Tile::Empty => String::new(),
            Tile::Block(None) => BLOCK.into(),
            Tile::Block(Some((side, number))) => format!("{number}{}", side.map_or('▒', arrow)),
            Tile::Gate(Side::Down) => "╎".into(),
            Tile::Gate(_) => "╌╌╌".into(),
        }
    }
}

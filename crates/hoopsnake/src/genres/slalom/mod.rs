//! Slalom: from the start, the loop crosses every gate once, and a number says which in turn its
//! gate is, in one direction or the other.

mod check;
mod codec;
mod gates;
mod order;
mod print;
mod set;

use self::gates::Gate;
use super::{Clues, Entry, LinkFlags, MUST_VISIT, Nodes, Number};
use crate::grid::{Cell, Grid, Side, Size};
use crate::model::{Focus, Line, Model, Rule, Technique};

pub(super) static ENTRY: Entry = Entry {
    names: &["slalom", "suraromu"],
    title: "Slalom",
    pzpr: ("slalom", 3),
    variants: &[],
    link_flags: LinkFlags { read: "dp", written: "d" },
    nodes: Nodes::Cells,
    has_shading: false,
    print: print::PRINT,
    design: set::DESIGN,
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

/// What is wrong at a cell.
type Flaw = (Cell, &'static str);

impl Tile {
    /// A block with this on it. Zeros and question marks say nothing.
    fn block(arrow: Option<Side>, number: Number) -> Self {
        Self::Block(
            number.known().filter(|&number| number > 0).map(|number| (arrow, number as u32)),
        )
    }
}

impl Slalom {
    fn new(tiles: Grid<Tile>, start: Cell) -> Result<Self, Flaw> {
        const LOOSE: &str =
            "this number cannot be tied to one gate; give it an arrow that points along its gate";
        if tiles[start] != Tile::Empty {
            return Err((start, "the start must be an empty cell"));
        }
        let mut gates = gates::find(&tiles);
        match gates::number(&mut gates, &tiles).first() {
            Some(&cell) => Err((cell, LOOSE)),
            None => Ok(Self { tiles, start, gates }),
        }
    }
}

static ONCE: Rule = Rule::new("The loop crosses the gate at {at} just once", Focus::Marks);
static POSTS: Rule = Rule::new(
    "The gate at {at} is crossed once, so one of its ends is inside the loop and one outside",
    Focus::Marks,
)
.by(Technique::InsideOutside);

impl Clues for Slalom {
    fn size(&self) -> Size {
        self.tiles.size
    }

    fn model(&self) -> Model {
        let mut model = Model::new(self.size(), Line::Loop);
        model.because(&MUST_VISIT, self.start);
        model.require(model.visited(self.start));
        for (cell, tile) in self.tiles.iter() {
            if let Tile::Block(_) = tile {
                model.because(&Rule::SILENT, cell).clue(cell);
                model.require(!model.visited(cell));
            }
        }
        for gate in &self.gates {
            model.because(&Rule::SILENT, gate.cells[0]);
            for &cell in &gate.cells {
                [gate.along, gate.along.opposite()]
                    .iter()
                    .for_each(|&side| model.require(!model.edge(cell, side)));
            }
            model.because(&ONCE, gate.cells[0]);
            model.count(Vec::from_iter(gate.cells.iter().map(|&cell| model.visited(cell))), 1..=1);
            // This follows from the one crossing, but is known long before where that is.
            model.because(&POSTS, gate.cells[0]);
            let [one_end, other_end] = gate.sides(&model);
            model.any([one_end, other_end]);
            model.any([!one_end, !other_end]);
        }
        order::state(self, &mut model);
        model
    }
}

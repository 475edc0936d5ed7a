//! Double Back: the loop passes through every cell that is not blocked, and visits each room twice.

mod check;
mod codec;
mod print;
mod set;

use super::common::blocks::Blocks;
use super::common::rooms::Rooms;
use super::{Clues, Entry, LinkFlags, Nodes};
use crate::grid::{Cell, Side, Size};
use crate::model::{Focus, Model, Rule};

pub(super) static ENTRY: Entry = Entry {
    names: &["doubleback"],
    title: "Double Back",
    pzpr: ("doubleback", 2),
    variants: &[],
    link_flags: LinkFlags::NONE,
    nodes: Nodes::Cells,
    has_shading: false,
    print: print::PRINT,
    design: set::DESIGN,
    read_link: codec::read_link,
    read_pzprv3: codec::read_pzprv3,
    read_text: codec::read_text,
    read_tatham: None,
};

static TWICE: Rule = Rule::new(
    "The loop visits the room at {at} twice, so it crosses its border four times",
    Focus::Marks,
);

#[derive(Debug)]
struct DoubleBack {
    /// A patch of blocks has a border around it, and is listed among these, but is no room.
    rooms: Rooms,
    blocks: Blocks,
}

impl DoubleBack {
    fn new(blocks: Blocks, is_border: impl Fn(Cell, Side) -> bool) -> Self {
        let rooms = Rooms::new(blocks.size(), |cell, side| {
            match (blocks.0[cell], cell.neighbour(side).is_some_and(|next| blocks.0[next])) {
                (false, false) => is_border(cell, side),
                (here, there) => here != there,
            }
        });
        Self { rooms, blocks }
    }

    fn is_room(&self, cells: &[Cell]) -> bool {
        !self.blocks.0[cells[0]]
    }
}

impl Clues for DoubleBack {
    fn size(&self) -> Size {
        self.blocks.size()
    }

    fn model(&self) -> Model {
        let (mut model, rooms) = (self.blocks.model(), &self.rooms);
        let mut crossings = vec![Vec::new(); rooms.cells.len()];
        for (a, side, b) in rooms.crossings() {
            let edge = model.edge(a, side);
            // A dangling border counts from both its sides, but a literal may be listed only once.
            let again = if rooms.of[a] == rooms.of[b] { model.fresh() } else { edge };
            if again != edge {
                model.because(&Rule::SILENT, a);
                model.any([!edge, again]);
                model.any([edge, !again]);
            }
            crossings[rooms.of[a]].push(edge);
            crossings[rooms.of[b]].push(again);
        }
        for (cells, crossings) in rooms.cells.iter().zip(crossings) {
            if self.is_room(cells) {
                model.because(&TWICE, cells[0]);
                model.count(crossings, 4..=4);
            }
        }
        model
    }
}

//! Simple Loop: the loop passes through every cell that is not blocked.

mod check;
mod codec;
mod print;
mod set;

use std::sync::Arc;

use super::common::blocks::Blocks;
use super::{Clues, Entry, Genre, LinkFlags, Nodes};
use crate::grid::{Grid, Shape, Size};
use crate::model::Model;

pub(super) static ENTRY: Entry = Entry {
    names: &["simpleloop", "pureloop"],
    title: "Simple Loop",
    pzpr: ("simpleloop", 0),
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

#[derive(Debug)]
struct SimpleLoop(Blocks);

pub(crate) fn from_shape(shape: &Shape) -> (Genre, Arc<dyn Clues>) {
    let blocked = Grid::from_fn(shape.size(), |cell| !shape.contains(cell));
    (Genre(&ENTRY), Arc::new(SimpleLoop(Blocks(blocked))))
}

impl Clues for SimpleLoop {
    fn size(&self) -> Size {
        self.0.size()
    }

    fn model(&self) -> Model {
        self.0.model()
    }
}

//! Yajilin: each cell without a clue is on the loop or shaded, shaded cells share no side, and a
//! number counts the shaded cells that its arrow points at.

mod check;
mod codec;

use super::{BLOCK, Clues, Entry, LinkFlags, Nodes, Number, Variant, arrow};
use crate::grid::{Cell, Grid, Side, Size};
use crate::model::{Line, Lit, Model};

pub(super) static ENTRY: Entry = Entry {
    names: &["yajilin", "yajirin"],
    title: "Yajilin",
    pzpr: ("yajilin", 0),
    variant: Some(Variant { link: 'o', pzprv3: "o", text: "outside" }),
    link_flags: LinkFlags { read: "b", written: "" },
    nodes: Nodes::Cells,
    has_shading: true,
    read_link: codec::read_link,
    read_pzprv3: codec::read_pzprv3,
    read_text: codec::read_text,
    read_tatham: None,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Clue {
    Arrow(Side, Number),
    Question,
    Blank,
}

#[derive(Debug)]
struct Yajilin {
    clues: Grid<Option<Clue>>,
    /// The shaded cells lie outside the loop.
    is_outside: bool,
}

impl Yajilin {
    fn count(&self, cell: Cell) -> Option<(Side, usize)> {
        let Clue::Arrow(side, number) = self.clues[cell]? else { return None };
        Some((side, number.known()?))
    }
}

impl Clues for Yajilin {
    fn size(&self) -> Size {
        self.clues.size
    }

    fn is_variant(&self) -> bool {
        self.is_outside
    }

    fn model(&self) -> Model {
        let size = self.size();
        let mut model = Model::new(size, Line::Loop);
        let shaded = Grid::from_fn(size, |cell| {
            self.clues[cell].map_or(!model.visited(cell), |_| Lit::FALSE)
        });
        for (cell, clue) in self.clues.iter() {
            if clue.is_some() {
                model.require(!model.visited(cell));
            } else if self.is_outside {
                model.any([!shaded[cell], !model.inside(cell)]);
            }
            let Some((side, count)) = self.count(cell) else { continue };
            // The next arrow that points the same way has counted all that lies beyond it.
            let same_way = |cell: Cell| self.count(cell).filter(|&(other, _)| other == side);
            let between = size.ray(cell, side).take_while(|&cell| same_way(cell).is_none());
            match count
                .checked_sub(size.ray(cell, side).find_map(same_way).map_or(0, |(_, count)| count))
            {
                Some(count) => {
                    model.count_spaced(between.map(|cell| shaded[cell]).collect(), count)
                }
                None => model.require(Lit::FALSE),
            }
        }
        size.edges().for_each(|(a, _, b)| model.any([!shaded[a], !shaded[b]]));
        model.shading = Some(shaded);
        model
    }

    fn label(&self, cell: Cell) -> String {
        match self.clues[cell] {
            Some(Clue::Arrow(side, number)) => format!("{number}{}", arrow(side)),
            Some(Clue::Question) => "?".into(),
            Some(Clue::Blank) => BLOCK.into(),
            None => String::new(),
        }
    }
}

//! Koburin: each cell without a clue is on the loop or shaded, shaded cells share no side, and a
//! number counts the shaded cells beside it. In Minesweeper mode it counts those at its corners too.

mod check;
mod codec;
mod print;
mod set;

use super::common::shading::{OUTSIDE_VARIANT, Shading};
use super::{Clues, Entry, LinkFlags, Nodes, Number, Variant, Variants};
use crate::grid::{Cell, Grid, Side, Size};
use crate::model::{Focus, Model, Rule};

pub(super) static ENTRY: Entry = Entry {
    names: &["koburin"],
    title: "Koburin",
    pzpr: ("koburin", 0),
    variants: &[OUTSIDE_VARIANT, MINESWEEPER_VARIANT],
    link_flags: LinkFlags { read: "b", written: "" },
    nodes: Nodes::Cells,
    has_shading: true,
    print: print::PRINT,
    design: set::DESIGN,
    read_link: codec::read_link,
    read_pzprv3: codec::read_pzprv3,
    read_text: codec::read_text,
    read_tatham: None,
};

const MINESWEEPER_VARIANT: Variant = Variant {
    link: 'm',
    pzprv3: "m",
    text: "minesweeper",
    rule: "A number also counts the shaded cells that touch its corners.",
};
/// Its place among the genre's variants.
const MINESWEEPER: usize = 1;

#[derive(Debug)]
struct Koburin {
    shading: Shading<Number>,
    is_minesweeper: bool,
}

static BESIDE: Rule = Rule::new("The {n} at {at} counts the shaded cells beside it", Focus::Marks);
static AROUND: Rule =
    Rule::new("The {n} at {at} counts the shaded cells around it, corners included", Focus::Marks);

impl Koburin {
    fn new(clues: Grid<Option<Number>>, variants: Variants) -> Self {
        let shading = Shading { clues, is_outside: variants.has_first() };
        Self { shading, is_minesweeper: variants.has(MINESWEEPER) }
    }

    fn numbers(&self) -> &Grid<Option<Number>> {
        &self.shading.clues
    }

    /// The cells that a number in `cell` counts.
    fn counted(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let size = self.size();
        let corner = move |(down, across)| size.step(size.step(cell, down)?, across);
        let corners = [Side::Up, Side::Down]
            .into_iter()
            .filter(|_| self.is_minesweeper)
            .flat_map(|down| [(down, Side::Left), (down, Side::Right)]);
        size.beside(cell).chain(corners.filter_map(corner))
    }
}

impl Clues for Koburin {
    fn size(&self) -> Size {
        self.numbers().size
    }

    fn variants(&self) -> Variants {
        Variants::first_if(self.shading.is_outside).with(MINESWEEPER, self.is_minesweeper)
    }

    fn model(&self) -> Model {
        let rule = if self.is_minesweeper { &AROUND } else { &BESIDE };
        self.shading.model_with(|model, cell| {
            let Some(count) = self.numbers()[cell].and_then(Number::known) else { return };
            let shaded =
                Vec::from_iter(self.counted(cell).map(|next| self.shading.shaded(model, next)));
            model.because(rule, cell).number(count).clue(cell);
            model.count(shaded, count..=count);
        })
    }
}

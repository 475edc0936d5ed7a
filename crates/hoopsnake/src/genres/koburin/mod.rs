//! Koburin: each cell without a clue is on the loop or shaded, shaded cells share no side, and a
//! number counts the shaded cells beside it.

mod check;
mod codec;
mod print;
mod set;

use super::common::shading::{OUTSIDE_VARIANT, Shading};
use super::{Clues, Entry, LinkFlags, Nodes, Number};
use crate::grid::Size;
use crate::model::{Focus, Model, Rule};

pub(super) static ENTRY: Entry = Entry {
    names: &["koburin"],
    title: "Koburin",
    pzpr: ("koburin", 0),
    variant: Some(OUTSIDE_VARIANT),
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

type Koburin = Shading<Number>;

static COUNT: Rule = Rule::new("The {n} at {at} counts the shaded cells beside it", Focus::Marks);

impl Clues for Koburin {
    fn size(&self) -> Size {
        self.clues.size
    }

    fn is_variant(&self) -> bool {
        self.is_outside
    }

    fn model(&self) -> Model {
        self.model_with(|model, cell| {
            let Some(count) = self.clues[cell].and_then(Number::known) else { return };
            let beside =
                Vec::from_iter(self.size().beside(cell).map(|next| self.shaded(model, next)));
            model.because(&COUNT, cell).number(count).clue(cell);
            model.count(beside, count..=count);
        })
    }
}

//! Masyu: the loop goes straight through white pearls and turns on black ones.

mod check;
mod codec;
mod lemmas;
mod print;
mod set;

use super::{Clues, Entry, LinkFlags, MUST_VISIT, Nodes, Variant, Variants};
use crate::grid::{Grid, Side, Size};
use crate::model::{Focus, Line, Lit, Model, Rule};

pub(super) static ENTRY: Entry = Entry {
    names: &["masyu", "mashu", "pearl"],
    title: "Masyu",
    pzpr: ("mashu", 0),
    variants: &[Variant {
        link: 'f',
        pzprv3: "f",
        text: "full",
        rule: "The loop visits every cell.",
    }],
    link_flags: LinkFlags::NONE,
    nodes: Nodes::Cells,
    has_shading: false,
    print: print::PRINT,
    design: set::DESIGN,
    read_link: codec::read_link,
    read_pzprv3: codec::read_pzprv3,
    read_text: codec::read_text,
    read_tatham: Some(codec::read_tatham),
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Pearl {
    White,
    Black,
}

#[derive(Debug)]
struct Masyu {
    pearls: Grid<Option<Pearl>>,
    /// The loop visits every cell.
    is_full: bool,
}

static WHITE: Rule =
    Rule::new("The white pearl at {at} needs a straight line with a turn next to it", Focus::Node);
static BLACK: Rule =
    Rule::new("The black pearl at {at} needs two straight arms at a right angle", Focus::Node);

impl Pearl {
    fn rule(self) -> &'static Rule {
        if self == Self::White { &WHITE } else { &BLACK }
    }
}

impl Clues for Masyu {
    fn size(&self) -> Size {
        self.pearls.size
    }

    fn variants(&self) -> Variants {
        Variants::first_if(self.is_full)
    }

    fn model(&self) -> Model {
        let mut model = Model::new(self.size(), Line::Loop);
        for (cell, pearl) in self.pearls.iter() {
            if self.is_full {
                model.because(&MUST_VISIT, cell);
                model.require(model.visited(cell));
            }
            let Some(pearl) = pearl else { continue };
            model.because(pearl.rule(), cell).clue(cell);
            model.require(model.visited(cell));
            let near = model.edges(cell);
            let far = Side::ALL.map(|side| {
                self.size().step(cell, side).map_or(Lit::FALSE, |next| model.edge(next, side))
            });
            for (one, other) in [(0, 2), (1, 3)] {
                let turns = pearl == Pearl::Black;
                model.any([near[one], near[other].is(turns)]);
                model.any([!near[one], near[other].is(!turns)]);
                if turns {
                    model.any([!near[one], far[one]]);
                    model.any([!near[other], far[other]]);
                } else {
                    model.any([!near[one], !far[one], !far[other]]);
                }
            }
            if pearl == Pearl::White {
                model.any([near[0], near[1]]);
                model.any([!near[0], !near[1]]);
            }
        }
        model
    }

    fn add_lemmas(&self, model: &mut Model) {
        lemmas::add(self, model);
    }
}

//! Yajilin: each cell without a clue is on the loop or shaded, shaded cells share no side, and a
//! number counts the shaded cells that its arrow points at.

mod check;
mod codec;
mod print;
mod set;

use super::{Clues, Entry, LinkFlags, Nodes, Number, Variant};
use crate::grid::{Cell, Grid, Side, Size};
use crate::model::{Focus, Line, Lit, Model, Rule, Technique};

pub(super) static ENTRY: Entry = Entry {
    names: &["yajilin", "yajirin"],
    title: "Yajilin",
    pzpr: ("yajilin", 0),
    variant: Some(Variant {
        link: 'o',
        pzprv3: "o",
        text: "outside",
        rule: "Shaded cells lie outside the loop.",
    }),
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Sign {
    Arrow(Side, Number),
    Question,
    Blank,
}

#[derive(Debug)]
struct Yajilin {
    clues: Grid<Option<Sign>>,
    /// The shaded cells lie outside the loop.
    is_outside: bool,
}

static APART: Rule = Rule::new("Shaded cells share no side", Focus::Marks);
static OUTSIDE: Rule =
    Rule::new("Shaded cells lie outside the loop", Focus::Marks).by(Technique::InsideOutside);
static ARROW: Rule = Rule::new(
    "The {n} at {at} counts the shaded cells ahead of it, which cannot touch",
    Focus::Marks,
);
static TWO_ARROWS: Rule = Rule::new(
    "The arrow at {at} counts {n} more than the next arrow that points its way",
    Focus::Marks,
);

impl Yajilin {
    fn count(&self, cell: Cell) -> Option<(Side, usize)> {
        let Sign::Arrow(side, number) = self.clues[cell]? else { return None };
        Some((side, number.known()?))
    }

    /// The next arrow that points the same way, and its count.
    fn next_same_way(&self, cell: Cell, side: Side) -> Option<(Cell, usize)> {
        let count = |cell| self.count(cell).filter(|&(other, _)| other == side);
        self.size().ray(cell, side).find_map(|cell| Some((cell, count(cell)?.1)))
    }

    fn shaded(&self, model: &Model, cell: Cell) -> Lit {
        self.clues[cell].map_or(!model.visited(cell), |_| Lit::FALSE)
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
        let shaded = Grid::from_fn(size, |cell| self.shaded(&model, cell));
        for (cell, clue) in self.clues.iter() {
            if clue.is_some() {
                model.because(&Rule::SILENT, cell);
                model.require(!model.visited(cell));
            } else if self.is_outside {
                model.because(&OUTSIDE, cell);
                model.any([!shaded[cell], !model.inside(cell)]);
            }
            let Some((side, count)) = self.count(cell) else { continue };
            // The next arrow that points the same way has counted all that lies beyond it.
            let next = self.next_same_way(cell, side);
            let Some(count) = count.checked_sub(next.map_or(0, |(_, count)| count)) else {
                model.as_a_shortcut();
                model.require(Lit::FALSE);
                continue;
            };
            match next {
                Some((next, _)) => model.because(&TWO_ARROWS, cell).clue(next),
                None => model.because(&ARROW, cell),
            }
            .number(count)
            .clue(cell);
            let between =
                size.ray(cell, side).take_while(|&cell| next.is_none_or(|(next, _)| cell != next));
            model.count_spaced(between.map(|cell| shaded[cell]).collect(), count);
        }
        for (a, _, b) in size.edges() {
            model.because(&APART, a);
            model.any([!shaded[a], !shaded[b]]);
        }
        model.shading = Some(shaded);
        model
    }

    /// An arrow that the model counts only as far as the next has its own count too.
    fn add_lemmas(&self, model: &mut Model) {
        for (cell, (side, count)) in
            self.size().cells().filter_map(|cell| Some((cell, self.count(cell)?)))
        {
            if self.next_same_way(cell, side).is_some() {
                model.because(&ARROW, cell).number(count).clue(cell);
                let shaded = self.size().ray(cell, side).map(|cell| self.shaded(model, cell));
                model.count_spaced(shaded.collect(), count);
            }
        }
    }
}

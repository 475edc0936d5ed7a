//! Yajilin: each cell without a clue is on the loop or shaded, shaded cells share no side, and a
//! number counts the shaded cells that its arrow points at.

mod check;
mod codec;
mod print;
mod set;

use super::common::shading::{OUTSIDE_VARIANT, Shading};
use super::{Clues, Entry, LinkFlags, Nodes, Number, Variants};
use crate::grid::{Cell, Side, Size};
use crate::model::{Focus, Lit, Model, Rule};

pub(super) static ENTRY: Entry = Entry {
    names: &["yajilin", "yajirin"],
    title: "Yajilin",
    pzpr: ("yajilin", 0),
    variants: &[OUTSIDE_VARIANT],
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
    /// A number without an arrow counts nothing. Setters use it as decoration.
    Bare(Number),
    Blank,
}

impl Sign {
    fn new(side: Option<Side>, number: Number) -> Self {
        side.map_or(Self::Bare(number), |side| Self::Arrow(side, number))
    }
}

type Yajilin = Shading<Sign>;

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
}

impl Clues for Yajilin {
    fn size(&self) -> Size {
        self.clues.size
    }

    fn variants(&self) -> Variants {
        Variants::first_if(self.is_outside)
    }

    fn warnings(&self) -> Vec<String> {
        let is_bare = |&cell: &Cell| matches!(self.clues[cell], Some(Sign::Bare(Number::Known(_))));
        let mut cells = self.size().cells().filter(is_bare);
        Vec::from_iter(cells.next().map(|first| match cells.count() {
            0 => format!("the number at {first} has no arrow, so it counts nothing"),
            more => format!(
                "the number at {first} and {more} more have no arrow, so they count nothing"
            ),
        }))
    }

    fn model(&self) -> Model {
        self.model_with(|model, cell| {
            let Some((side, count)) = self.count(cell) else { return };
            // The next arrow that points the same way has counted all that lies beyond it.
            let next = self.next_same_way(cell, side);
            let Some(count) = count.checked_sub(next.map_or(0, |(_, count)| count)) else {
                model.as_a_shortcut();
                return model.require(Lit::FALSE);
            };
            match next {
                Some((next, _)) => model.because(&TWO_ARROWS, cell).clue(next),
                None => model.because(&ARROW, cell),
            }
            .number(count)
            .clue(cell);
            let ahead = self.size().ray(cell, side);
            let between = ahead.take_while(|&cell| next.is_none_or(|(next, _)| cell != next));
            model.count_spaced(between.map(|cell| self.shaded(model, cell)).collect(), count);
        })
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

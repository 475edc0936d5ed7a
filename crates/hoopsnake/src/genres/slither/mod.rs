//! Slitherlink: the loop runs along the grid, and a number says how many of its cell's sides it uses.

mod check;
mod codec;
mod print;
mod set;

use std::sync::LazyLock;

use super::{Clues, Entry, LinkFlags, MUST_VISIT, Nodes, Number, Variant, Variants};
use crate::grid::{Cell, Grid, Side, Size};
use crate::model::{Focus, Line, Lit, Model, Rule, Table, Technique};

pub(super) static ENTRY: Entry = Entry {
    names: &["slither", "slitherlink", "loopy"],
    title: "Slitherlink",
    pzpr: ("slither", 1),
    variants: &[Variant {
        link: 'f',
        pzprv3: "f",
        text: "full",
        rule: "The loop visits every dot.",
    }],
    link_flags: LinkFlags::NONE,
    nodes: Nodes::GridPoints,
    has_shading: false,
    print: print::PRINT,
    design: set::DESIGN,
    read_link: codec::read_link,
    read_pzprv3: codec::read_pzprv3,
    read_text: codec::read_text,
    read_tatham: Some(codec::read_tatham),
};

#[derive(Debug)]
struct Slither {
    /// From 0 to 4.
    numbers: Grid<Option<Number>>,
    /// The loop visits every grid point.
    is_full: bool,
}

/// For each number: that many of four literals differ from the fifth.
static DIFFERING: LazyLock<[Table; 5]> = LazyLock::new(|| {
    std::array::from_fn(|count| {
        Table::new(|[a, b, c, d, own]| {
            [a, b, c, d].iter().filter(|&&other| other != own).count() == count
        })
    })
});

static SIDES: Rule = Rule::new("The {n} at {at} counts its sides on the loop", Focus::Square);
static CORNER: Rule = Rule::new(
    "A line that comes to a corner of the {n} at {at} can go on along only one of its sides",
    Focus::Square,
);
static NEIGHBOURS: Rule = Rule::new(
    "The {n} at {at} counts its neighbours across the loop, where the rim counts as outside",
    Focus::Marks,
)
.by(Technique::InsideOutside);

impl Clues for Slither {
    fn size(&self) -> Size {
        self.numbers.size
    }

    fn variants(&self) -> Variants {
        Variants::first_if(self.is_full)
    }

    fn model(&self) -> Model {
        let points = Size::new(self.size().rows + 1, self.size().cols + 1);
        let mut model = Model::new(points, Line::Loop);
        for (top_left, number) in self.numbers.iter() {
            let Some(count) = number.and_then(Number::known) else { continue };
            let bottom_right = Cell::new(top_left.row + 1, top_left.col + 1);
            let [top, left] = [Side::Right, Side::Down].map(|side| model.edge(top_left, side));
            let [bottom, right] = [Side::Left, Side::Up].map(|side| model.edge(bottom_right, side));
            model.because(&SIDES, top_left).number(count).clue(top_left);
            model.table(&DIFFERING[count], [top, left, bottom, right, Lit::FALSE]);
            if count > 0 {
                // The same rule, said of inside and outside, draws conclusions that the first does not.
                let [a, b, c, d] = bottom_right
                    .neighbours()
                    .map(|next| next.map_or(Lit::FALSE, |next| model.inside(next)));
                model.because(&NEIGHBOURS, top_left).number(count).clue(top_left);
                model.implied(&DIFFERING[count], [a, b, c, d, model.inside(bottom_right)]);
            }
        }
        if self.is_full {
            for point in points.cells() {
                model.because(&MUST_VISIT, point);
                model.require(model.visited(point));
            }
        }
        model
    }

    /// A line that comes to a corner can go on along only one of the two sides there.
    fn add_lemmas(&self, model: &mut Model) {
        for (cell, number) in self.numbers.iter() {
            let Some(count @ (2 | 3)) = number.and_then(Number::known) else { continue };
            model.because(&CORNER, cell).number(count).clue(cell);
            // Clockwise from the top left. The sides at a corner are those after as many turns.
            let corners = [(0, 0), (0, 1), (1, 1), (1, 0)]
                .map(|(down, right)| model.edges(Cell::new(cell.row + down, cell.col + right)));
            for turns in 0..4 {
                let edge =
                    |corner: usize, side: usize| corners[(turns + corner) % 4][(turns + side) % 4];
                let far_sides = [edge(2, 2), edge(2, 3)];
                for comes in [edge(0, 2), edge(0, 3)] {
                    match count {
                        2 => model.any([!comes, far_sides[0], far_sides[1]]),
                        _ => far_sides.iter().for_each(|&side| model.any([!comes, side])),
                    }
                }
            }
        }
    }
}

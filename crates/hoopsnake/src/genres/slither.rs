//! Slitherlink: the loop runs along the grid, and a number says how many of its cell's sides it uses.

use std::sync::LazyLock;

use super::common::FULL_ON_POINTS;
use super::common::squares::STYLE;
use super::prelude::*;
use crate::model::Table;

pub(super) static GENRE: Declaration = Declaration {
    names: &["slither", "slitherlink", "loopy"],
    title: "Slitherlink",
    rules: "Join neighbouring dots to make one loop, without branches or crossings. A number says \
        how many of its cell's four sides are part of the loop.",
    example: "6/6/6d2dgdk21cb562b23",
    nodes: Nodes::GridPoints,
    kinds: &[&NUMBER],
    variants: &[&FULL_ON_POINTS],
    link: &[LinkPart::SmallNumbers(&NUMBER)],
    pzprv3_version: 1,
    pzprv3: &[Section::Cells(&[(&NUMBER, "{n}")], "."), Section::Notes(1), Section::Lines],
    tatham: Some(("loopy", &[(&NUMBER, "{n}")])),
    design: Design { style: STYLE, spare: &[&[&NUMBER]], leaves_no_choice: true, ..Design::PLAIN },
    patterns: super::patterns::slither::state,
    has_separate_clues: true,
    patterns_are_hard: true,
    score_offset: -0.19,
    ..Declaration::LOOP
};

/// A cell has the name of the grid point at its top left corner.
pub(super) static NUMBER: ClueKind = ClueKind {
    name: "number",
    numbers: Some(Numbers { most: 4, ..Numbers::ANY }),
    rule: Rule::counting("The {n} at {at}", ["line around it", "lines around it"], Focus::Square),
    model: |model, _, clue| {
        let (cell, count) = (clue.cell(), clue.count().unwrap_or(0));
        let far_corner = Cell::new(cell.row + 1, cell.col + 1);
        let ([top, left, ..], [.., bottom, right]) = (model.edges(cell), model.edges(far_corner));
        model.table(&DIFFERING[count], [top, left, bottom, right, Lit::FALSE]);
        if count > 0 {
            // The same rule, said of inside and outside, draws conclusions that the first does not.
            let inside = |next: Option<Cell>| next.map_or(Lit::FALSE, |next| model.inside(next));
            let [a, b, c, d] = far_corner.neighbours().map(inside);
            model.because(&NEIGHBOURS, cell).number(count).clue(cell);
            model.implied(&DIFFERING[count], [a, b, c, d, model.inside(far_corner)]);
        }
    },
    measure: Measure::Count(
        |answer, clue| {
            let cell @ Cell { row, col } = clue.cell();
            let (below, beside) = (Cell::new(row + 1, col), Cell::new(row, col + 1));
            let sides = [
                (cell, Side::Right),
                (cell, Side::Down),
                (below, Side::Right),
                (beside, Side::Down),
            ];
            sides.iter().filter(|&&(point, side)| answer.has_line(point, side)).count()
        },
        "the lines around this cell",
    ),
    ..ClueKind::IN_CELL
};

/// For each number: that many of four literals differ from the fifth.
static DIFFERING: LazyLock<[Table; 5]> = LazyLock::new(|| {
    std::array::from_fn(|count| {
        Table::new(|[a, b, c, d, own]| {
            [a, b, c, d].iter().filter(|&&other| other != own).count() == count
        })
    })
});

static NEIGHBOURS: Rule = Rule::new(
    "The {n} at {at} has that many neighbours on the other side of the loop",
    Focus::Marks,
)
.by(Technique::InsideOutside);

//! Snake: shaded cells form a path that never touches itself, not even at a corner. Circles mark
//! its ends and middle cells, and numbers count its cells in a row or column.

mod check;
mod codec;
mod print;
mod set;

use std::sync::Arc;

use super::{Clues, Entry, Genre, LinkFlags, Nodes};
use crate::budget::Pulse;
use crate::grid::{Cell, Grid, Side, Size, Spot};
use crate::model::{Corners, Focus, Line, Lit, Model, Rule};
use crate::s52::Lake;

pub(super) static ENTRY: Entry = Entry {
    names: &["snake"],
    title: "Snake",
    pzpr: ("snake", 0),
    variants: &[],
    link_flags: LinkFlags::NONE,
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
enum Square {
    Water,
    Middle,
    End,
    /// Only S.52 has these.
    Rock,
}

#[derive(Debug)]
struct Snake {
    spots: Grid<Square>,
    col_counts: Vec<Option<u32>>,
    row_counts: Vec<Option<u32>>,
    lake: Option<Lake>,
}

pub(crate) fn from_lake(lake: Lake) -> (Genre, Arc<dyn Clues>) {
    let spots = Grid::from_fn(Size::new(lake.side(), lake.side()), |cell| match cell {
        _ if lake.is_rock(cell) => Square::Rock,
        _ if cell == lake.head || cell == lake.tail => Square::End,
        _ => Square::Water,
    });
    let col_counts = lake.counts.iter().map(|&count| Some(count as u32)).collect();
    let row_counts = vec![None; lake.side()];
    (Genre(&ENTRY), Arc::new(Snake { spots, col_counts, row_counts, lake: Some(lake) }))
}

static CIRCLE: Rule = Rule::new("The circle at {at} is a part of the snake", Focus::Marks);
static IN_COLUMN: Rule = Rule::new("The snake has {n} of the cells in column {col}", Focus::Marks);
static IN_ROW: Rule = Rule::new("The snake has {n} of the cells in row {row}", Focus::Marks);

impl Snake {
    /// A lake can say what cannot be drawn as clues, such as a head on a rock.
    fn is_impossible_lake(&self) -> bool {
        self.lake.as_ref().is_some_and(|lake| !lake.adds_up())
    }
}

/// The cells of a column, which runs down, or of a row.
fn line_of_cells(size: Size, index: usize, along: Side) -> impl Iterator<Item = Cell> {
    let first = if along == Side::Down { Cell::new(0, index) } else { Cell::new(index, 0) };
    [first].into_iter().chain(size.ray(first, along))
}

impl Clues for Snake {
    fn size(&self) -> Size {
        self.spots.size
    }

    fn model(&self) -> Model {
        let size = self.size();
        let mut model = Model::new(size, Line::Path);
        model.require(Lit::TRUE.is(!self.is_impossible_lake()));
        let shaded = Grid::from_fn(size, |cell| model.visited(cell));
        let ends: Vec<_> = size.cells().filter(|&cell| self.spots[cell] == Square::End).collect();
        for (cell, spot) in self.spots.iter() {
            if spot != Square::Water {
                model
                    .because(if spot == Square::Rock { &Rule::SILENT } else { &CIRCLE }, cell)
                    .clue(cell);
                model.require(shaded[cell].is(spot != Square::Rock));
                model.require(model.end(cell).is(spot == Square::End));
            }
        }
        if ends.len() >= 2 {
            model.as_a_shortcut();
            size.cells()
                .filter(|&cell| self.spots[cell] != Square::End)
                .for_each(|cell| model.require(!model.end(cell)));
        }
        model
            .keep_from_touching(Corners::Apart, &mut Pulse::unwatched())
            .expect("nobody can stop it");
        for (counts, along) in [(&self.col_counts, Side::Down), (&self.row_counts, Side::Right)] {
            for (index, count) in counts
                .iter()
                .enumerate()
                .filter_map(|(index, &count)| Some((index, count? as usize)))
            {
                let (first, rule, spot) = match along {
                    Side::Down => (Cell::new(0, index), &IN_COLUMN, Spot::Column(index)),
                    _ => (Cell::new(index, 0), &IN_ROW, Spot::Row(index)),
                };
                model.because(rule, first).number(count).clue(spot);
                model.count(
                    line_of_cells(size, index, along).map(|cell| shaded[cell]),
                    count..=count,
                );
            }
        }

        // Learning cannot see sums or parity: two full sets of counts must agree on the length,
        // and the length is even just where the ends differ in colour.
        model.as_a_shortcut();
        let totals = [&self.col_counts, &self.row_counts]
            .map(|counts| counts.iter().map(|&count| count.map(u64::from)).sum::<Option<u64>>());
        if let [Some(by_cols), Some(by_rows)] = totals {
            model.require(Lit::TRUE.is(by_cols == by_rows));
        }
        for (counts, length, along) in
            [(&self.col_counts, totals[1], Side::Down), (&self.row_counts, totals[0], Side::Right)]
        {
            // One set of counts gives the length, and so the only count that the other lacks.
            let mut blanks = (0..counts.len()).filter(|&index| counts[index].is_none());
            if let (Some(index), None, Some(length)) = (blanks.next(), blanks.next(), length) {
                let rest = length
                    .checked_sub(counts.iter().flatten().map(|&count| u64::from(count)).sum());
                let rest =
                    rest.and_then(|rest| usize::try_from(rest).ok()).unwrap_or(size.area() + 1);
                model
                    .count(line_of_cells(size, index, along).map(|cell| shaded[cell]), rest..=rest);
            }
        }
        if let (Some(length), Some(known)) = (totals[0].or(totals[1]), ends.first()) {
            let is_dark = known.is_dark() != length.is_multiple_of(2);
            size.cells()
                .filter(|cell| cell != known && cell.is_dark() != is_dark)
                .for_each(|cell| model.require(!model.end(cell)));
        }
        model.shading = Some(shaded);
        model
    }

    fn add_lemmas(&self, model: &mut Model) {
        model.count_neighbours();
    }

    fn lake(&self) -> Option<&Lake> {
        self.lake.as_ref()
    }
}

//! Boards on which the loop passes through every cell that is not blocked.

use crate::formats::{Link, ParseError, Sheet, SheetWriter, body};
use crate::genres::{Clue, Glyph, MUST_VISIT, Report};
use crate::grid::{Cell, Grid, Marks, Side, Size};
use crate::model::{Line, Model, Rule};

const BLOCK: &str = "block";
/// One more block would leave the colours of a chessboard unequal, and no loop at all.
const PAIR: &str = "pair of blocks";

#[derive(Clone, Debug)]
pub(crate) struct Blocks(pub Grid<bool>);

impl Blocks {
    /// On the cells that `line` leaves out.
    pub(crate) fn beside(line: &Marks) -> Self {
        Self(Grid::from_fn(line.size(), |cell| line.degree(cell) == 0))
    }

    pub(crate) fn size(&self) -> Size {
        self.0.size
    }

    pub(crate) fn model(&self) -> Model {
        let mut model = Model::new(self.0.size, Line::Loop);
        for (cell, is_blocked) in self.0.iter() {
            model.because(if is_blocked { &Rule::SILENT } else { &MUST_VISIT }, cell);
            model.require(model.visited(cell).is(!is_blocked));
        }
        model
    }

    pub(crate) fn check(&self, marks: &Marks, report: &mut Report) {
        report.one_loop(marks);
        let cells = self.0.size.cells();
        report.avoids(marks, cells.clone().filter(|&cell| self.0[cell]), "a blocked cell");
        report.visits(marks, cells.filter(|&cell| !self.0[cell]), "cell");
    }

    pub(crate) fn glyphs(&self) -> Grid<Option<Glyph>> {
        self.0.map(|is_blocked| is_blocked.then_some(Glyph::Block))
    }

    pub(crate) fn read_link(link: &mut Link) -> Result<Self, ParseError> {
        let bits = Grid::from_vec(link.size, link.body.packed(link.size.area(), 2)?);
        Ok(Self(bits.map(|&bit| bit == 1)))
    }

    pub(crate) fn link_body(&self) -> String {
        body::packed(self.0.values().iter().map(|&is_blocked| is_blocked.into()), 2)
    }

    pub(crate) fn read(sheet: &mut Sheet) -> Result<Self, ParseError> {
        let is_blocked = |token: &str| match token {
            "." | "□" | "○" => Some(false),
            "x" | "*" | "#" | "■" | "●" | "█" => Some(true),
            _ => None,
        };
        sheet.cells("`x` or `*` for a blocked cell, or `.`", is_blocked).map(Self)
    }

    pub(crate) fn write(&self, sheet: &mut SheetWriter, block: &str) {
        sheet.grid(self.0.size, |cell| if self.0[cell] { block } else { "." });
    }

    pub(crate) fn clues(&self) -> Vec<Clue> {
        self.0
            .size
            .cells()
            .filter(|&cell| self.0[cell])
            .map(|cell| Clue::new(BLOCK, cell))
            .collect()
    }

    pub(crate) fn with_only(&self, clues: &[Clue]) -> Self {
        let mut blocked = Grid::filled(self.0.size, false);
        for (cell, clue) in Clue::in_cells(BLOCK, clues).chain(Clue::in_cells(PAIR, clues)) {
            blocked[cell] = true;
            clue.side
                .and_then(|side| self.0.size.step(cell, side))
                .inspect(|&other| blocked[other] = true);
        }
        Self(blocked)
    }

    pub(crate) fn displacing(&self, cell: Cell) -> Vec<Clue> {
        let is_free =
            |&side: &Side| self.0.size.step(cell, side).is_some_and(|other| !self.0[other]);
        Side::FORWARD
            .into_iter()
            .filter(is_free)
            .map(|side| Clue::new(PAIR, cell).pointing(side))
            .collect()
    }

    /// Where the loop turns back on itself, it can as well turn a cell sooner. `may_go` is asked
    /// about the two cells at such a tip, and the side on which the loop comes to them.
    pub(crate) fn fitting(solution: &Marks, may_go: impl Fn([Cell; 2], Side) -> bool) -> Vec<Clue> {
        let is_tip = |&(a, side, b): &(Cell, Side, Cell)| {
            solution.has_line(a, side)
                && Side::ALL.iter().any(|&back| {
                    back.is_horizontal() != side.is_horizontal()
                        && solution.has_line(a, back)
                        && solution.has_line(b, back)
                        && may_go([a, b], back)
                })
        };
        let tips = solution.size().edges().filter(is_tip);
        tips.map(|(cell, side, _)| Clue::new(PAIR, cell).pointing(side)).collect()
    }
}

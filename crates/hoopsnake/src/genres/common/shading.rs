//! Boards on which each cell without a clue is on the loop or shaded, and shaded cells share no side.

use crate::formats::{ParseError, Sheet, SheetWriter};
use crate::genres::{Around, Report, Sketch, Variant};
use crate::grid::{Cell, Grid, Marks, Side};
use crate::model::{Focus, Line, Lit, Model, Rule, Technique};

pub(crate) const OUTSIDE_VARIANT: Variant =
    Variant { link: 'o', pzprv3: "o", text: "outside", rule: "Shaded cells lie outside the loop." };

static APART: Rule = Rule::new("Shaded cells share no side", Focus::Marks);
static OUTSIDE: Rule =
    Rule::new("Shaded cells lie outside the loop", Focus::Marks).by(Technique::InsideOutside);

#[derive(Debug)]
pub(crate) struct Shading<T> {
    pub clues: Grid<Option<T>>,
    /// The shaded cells lie outside the loop.
    pub is_outside: bool,
}

impl<T: Copy> Shading<T> {
    pub(crate) fn shaded(&self, model: &Model, cell: Cell) -> Lit {
        self.clues[cell].map_or(!model.visited(cell), |_| Lit::FALSE)
    }

    /// `add_clue` states what the clue in a cell says.
    pub(crate) fn model_with(&self, add_clue: impl Fn(&mut Model, Cell)) -> Model {
        let size = self.clues.size;
        let mut model = Model::new(size, Line::Loop);
        let shaded = Grid::from_fn(size, |cell| self.shaded(&model, cell));
        for (cell, clue) in self.clues.iter() {
            if clue.is_some() {
                model.because(&Rule::SILENT, cell);
                model.require(!model.visited(cell));
                add_clue(&mut model, cell);
            } else if self.is_outside {
                model.because(&OUTSIDE, cell);
                model.any([!shaded[cell], !model.inside(cell)]);
            }
        }
        for (a, _, b) in size.edges() {
            model.because(&APART, a);
            model.any([!shaded[a], !shaded[b]]);
        }
        model.shading = Some(shaded);
        model
    }

    /// All but what the clues say.
    pub(crate) fn check_shading(&self, marks: &Marks, report: &mut Report) {
        let size = self.clues.size;
        report.one_loop(marks);
        let is_loop_complete = report.is_clean();
        report.avoids(marks, size.cells().filter(|&cell| self.clues[cell].is_some()), "a clue");
        report.avoids(marks, size.cells().filter(|&cell| marks.is_shaded(cell)), "a shaded cell");
        for (cell, clue) in self.clues.iter() {
            if marks.is_shaded(cell) {
                if clue.is_some() {
                    report.broken(cell, "a clue cannot be shaded");
                }
                if cell.neighbours().into_iter().flatten().any(|next| marks.is_shaded(next)) {
                    report.broken(cell, "two shaded cells share a side");
                }
                let crossings =
                    size.ray(cell, Side::Left).filter(|&node| marks.has_line(node, Side::Up));
                if self.is_outside && is_loop_complete && crossings.count() % 2 == 1 {
                    report.broken(cell, "a shaded cell is inside the loop");
                }
            } else if clue.is_none() && marks.degree(cell) == 0 {
                report.unfinished(cell, "this cell is neither shaded nor on the loop");
            }
        }
    }
}

pub(crate) fn read_marks(sheet: &mut Sheet, marks: &mut Marks) -> Result<(), ParseError> {
    if sheet.has_more() {
        let shading = sheet.cells("`#`, `+` or `.`", |token| match token {
            "#" => Some(Some(true)),
            "+" => Some(Some(false)),
            "." => Some(None),
            _ => None,
        })?;
        shading.iter().for_each(|(cell, shaded)| marks.set_shaded(cell, shaded));
    }
    sheet.lines(marks)
}

pub(crate) fn write_marks(marks: &Marks, sheet: &mut SheetWriter) {
    let dot = if marks.is_complete() { "." } else { "+" };
    sheet.grid(marks.size(), |cell| {
        marks.shaded(cell).map_or(".", |shaded| if shaded { "#" } else { dot })
    });
    sheet.lines(marks, marks.size());
}

/// Idle cells please best alone.
pub(crate) fn charm(around: Around) -> i32 {
    match around.idle_neighbours() {
        _ if around.own.is_visited() => 0,
        0 => 3,
        1 => -1,
        more => -3 * more,
    }
}

/// Shades most of the idle cells that can be. The rest are left for clues.
pub(crate) fn shade(Sketch { line, luck }: &Sketch) -> Grid<bool> {
    let size = line.size();
    let mut idle: Vec<_> = size.cells().filter(|&cell| line.degree(cell) == 0).collect();
    idle.sort_by_key(|&cell| luck[cell]);
    let mut shaded = Grid::filled(size, false);
    for cell in idle {
        shaded[cell] = size.beside(cell).all(|next| !shaded[next]) && luck[cell] % 16 != 0;
    }
    shaded
}

//! Patterns that are declared by a diagram. The diagram says only what a solver sees. What follows
//! from that is found and proved from the genre's model, once, and then stated wherever the diagram
//! fits a board, in any of its eight orientations.
//!
//! ```text
//!       x              x   a cross, or an edge beyond the rim     - |  a line
//!     x + ? +          #   an edge beyond the rim                 ?    an edge to be decided
//!       ? 3            +   a node, which is only for the eye      .    nothing
//!       +              anything else is a clue, as it is typed in plain text
//! ```
//!
//! Symbols are two characters apart, and nodes two symbols. The proof takes place in the middle of
//! an empty board. It holds everywhere if the rim, and any other clue, can only rule lines out. So
//! diagrams do not suit a genre whose blocks exempt a cell from a rule, as those of Yajilin do.

use std::sync::OnceLock;

use super::{Board, Genre, Place, Sign};
use crate::base::budget::Budget;
use crate::base::grid::{Cell, Side, Size};
use crate::base::rank::SortByRank;
use crate::engines::deduce::Deducer;
use crate::model::{Lit, Model, Rule};

/// The cells between a diagram and the rim of the board on which it is proved.
const MARGIN: usize = 4;
const MORE_THAN_A_DIAGRAM_TOUCHES: usize = 16;

/// Rows and columns from a diagram's first clue, in halves of a cell.
type Offset = [isize; 2];

pub(crate) struct Diagram {
    pub rule: Rule,
    drawing: &'static str,
    /// Some conclusions may hold only because the loop has to reach a clue further away. This says
    /// which signs it has to reach.
    draws_the_line: Option<fn(Sign) -> bool>,
    orientations: OnceLock<Vec<Layout>>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Seen {
    Line,
    Cross,
    Rim,
}

#[derive(Clone, Default, PartialEq)]
struct Layout {
    clues: Vec<(Offset, Sign)>,
    premises: Vec<(Offset, Seen)>,
    conclusions: Vec<(Offset, Conclusion)>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Conclusion {
    is_line: bool,
    needs_line_elsewhere: bool,
}

impl Diagram {
    pub(crate) const fn new(name: &'static str, why: &'static str, drawing: &'static str) -> Self {
        let rule = Rule::pattern(name, why);
        Self { rule, drawing, draws_the_line: None, orientations: OnceLock::new() }
    }

    /// For a pattern whose only exception is a small loop, which any of these signs rules out.
    pub(crate) const fn unless_alone(mut self, draws_the_line: fn(Sign) -> bool) -> Self {
        self.draws_the_line = Some(draws_the_line);
        self
    }

    /// States its conclusions wherever it fits.
    pub(crate) fn state(&'static self, model: &mut Model, board: &Board) {
        let layouts = self.orientations.get_or_init(|| self.proved(board.genre).orientations());
        let cells = board.layer(Place::Cell).map(|(spot, sign)| (spot.nearest_cell(), sign));
        let on_the_line = self.draws_the_line.map(|draws| cells.filter(move |it| draws(it.1)));
        let on_the_line = on_the_line.into_iter().flatten().map(|(cell, _)| cell);
        let on_the_line = Vec::from_iter(on_the_line.take(MORE_THAN_A_DIAGRAM_TOUCHES));
        for (spot, sign) in board.layer(Place::Cell) {
            let anchor = Anchor { board, cell: spot.nearest_cell() };
            for layout in layouts.iter().filter(|layout| layout.clues[0].1 == sign) {
                self.state_at(model, anchor, layout, &on_the_line);
            }
        }
    }

    fn state_at(
        &'static self,
        model: &mut Model,
        anchor: Anchor,
        layout: &Layout,
        on_the_line: &[Cell],
    ) -> Option<()> {
        for &(offset, sign) in &layout.clues {
            anchor.board.at(anchor.cell(offset)?).filter(|&other| other == sign)?;
        }
        let mut exceptions = Vec::new();
        for &(offset, seen) in &layout.premises {
            match (anchor.edge(model, offset), seen) {
                (None, Seen::Line) | (Some(_), Seen::Rim) => return None,
                (None, _) => {}
                (Some(edge), _) => exceptions.push(edge.is(seen == Seen::Cross)),
            }
        }
        let cells = layout.clues.iter().filter_map(|&(offset, _)| anchor.cell(offset));
        cells.clone().fold(model.because(&self.rule, anchor.cell), |origin, it| origin.clue(it));
        let has_line_elsewhere =
            || on_the_line.iter().any(|&other| cells.clone().all(|it| it.distance(other) > 1));
        for &(offset, Conclusion { is_line, needs_line_elsewhere }) in &layout.conclusions {
            if let Some(edge) = anchor.edge(model, offset)
                && (!needs_line_elsewhere || has_line_elsewhere())
            {
                model.any(exceptions.iter().copied().chain([edge.is(is_line)]));
            }
        }
        Some(())
    }

    /// Its symbols, by their offsets from its first clue.
    fn symbols(&self) -> Vec<(Offset, char)> {
        let rows = self.drawing.lines().zip(0..);
        let all = rows.flat_map(|(line, row)| {
            line.chars().zip(0..).map(move |(symbol, col)| ([row, col / 2], symbol))
        });
        let symbols = Vec::from_iter(all.filter(|&(_, symbol)| !" +.".contains(symbol)));
        let first_clue = symbols.iter().find(|&&(_, symbol)| !"x#-|?".contains(symbol));
        let [top, left] = first_clue.expect("a diagram has a clue").0;
        symbols.into_iter().map(|([row, col], symbol)| ([row - top, col - left], symbol)).collect()
    }

    /// As it is drawn, with a value for each `?`.
    fn proved(&self, genre: Genre) -> Layout {
        let (mut layout, mut asked) = (Layout::default(), Vec::new());
        let symbols = self.symbols();
        for &(offset, symbol) in &symbols {
            match symbol {
                '-' | '|' => layout.premises.push((offset, Seen::Line)),
                'x' => layout.premises.push((offset, Seen::Cross)),
                '#' => layout.premises.push((offset, Seen::Rim)),
                '?' => asked.push(offset),
                clue => layout.clues.push((offset, sign(genre, clue))),
            }
        }
        let reach = |axis: usize, sign: isize| {
            let furthest = symbols.iter().map(|(offset, _)| sign * offset[axis]).max();
            MARGIN + furthest.unwrap_or(0).unsigned_abs() / 2
        };
        let cell = Cell::new(reach(0, -1), reach(1, -1));
        let size = Size::new(cell.row + 1 + reach(0, 1), cell.col + 1 + reach(1, 1));
        let mut board = Board::empty(genre, size);
        for &(offset, sign) in &layout.clues {
            let cell = Anchor { board: &board, cell }.cell(offset).expect("a clue is in a cell");
            board.put(cell, sign);
        }
        let (anchor, budget) = (Anchor { board: &board, cell }, Budget::default());
        let model = board.model(&budget).and_then(|model| Deducer::new(model, &budget));
        let mut deducer = model.expect("the default budget has no limits");
        let edge =
            |model: &Model, offset| anchor.edge(model, offset).expect("a mark is on an edge");
        for &(offset, seen) in &layout.premises {
            deducer.grant(edge(&deducer.model, offset).is(seen == Seen::Line));
        }
        // The cases to go through are the edges next to a clue, and then those a step further.
        let near = |[row, col]: Offset, reach: isize| {
            let square = (-reach..=reach)
                .flat_map(move |down| (-reach..=reach).map(move |right| [row + down, col + right]));
            square.filter_map(|offset| anchor.edge(&deducer.model, offset))
        };
        let around_clues = |reach| layout.clues.iter().flat_map(move |clue| near(clue.0, reach));
        let cases = Vec::from_iter(around_clues(1).chain(around_clues(2)));
        for needs_line_elsewhere in [false, true] {
            asked.retain(|&offset| {
                let edge = edge(&deducer.model, offset);
                let is_forced = |&is_line: &bool| deducer.fails_in_all(edge.is(!is_line), &cases);
                let value = [true, false].into_iter().find(is_forced);
                let conclusion = |is_line| (offset, Conclusion { is_line, needs_line_elsewhere });
                layout.conclusions.extend(value.map(conclusion));
                value.is_none()
            });
            if self.draws_the_line.is_some() {
                deducer.grant(deducer.model.visited(Cell::new(1, 1)));
            }
        }
        invariant!(asked.is_empty(), "{:?} does not decide {asked:?}", self.rule.name);
        layout
    }
}

fn sign(genre: Genre, symbol: char) -> Sign {
    let sign = genre.kinds().find_map(|kind| match symbol.to_digit(10) {
        Some(number) => kind.numbers.map(|_| kind.sign().numbered(number as usize)),
        None => kind.typed.contains(symbol).then(|| kind.sign()),
    });
    sign.expect("a diagram's clues are its genre's")
}

impl Layout {
    /// Those that differ.
    fn orientations(&self) -> Vec<Self> {
        let mut all = Vec::new();
        for flips in 0..8 {
            let turn = |[row, col]: Offset| {
                let [row, col] = if flips & 4 == 0 { [row, col] } else { [col, row] };
                [if flips & 1 == 0 { row } else { -row }, if flips & 2 == 0 { col } else { -col }]
            };
            // The first clue in reading order is the anchor, so that equal layouts look equal.
            let [top, left] = self.clues.iter().map(|clue| turn(clue.0)).min().unwrap_or_default();
            let place = |offset| [turn(offset)[0] - top, turn(offset)[1] - left];
            let layout = Self {
                clues: moved(&self.clues, place),
                premises: moved(&self.premises, place),
                conclusions: moved(&self.conclusions, place),
            };
            if !all.contains(&layout) {
                all.push(layout);
            }
        }
        all
    }
}

fn moved<T: Copy>(items: &[(Offset, T)], place: impl Fn(Offset) -> Offset) -> Vec<(Offset, T)> {
    let mut items = Vec::from_iter(items.iter().map(|&(offset, item)| (place(offset), item)));
    items.sort_slowly_by(|&(offset, _)| offset);
    items
}

/// The cell of a board on which a diagram's first clue lies.
#[derive(Clone, Copy)]
struct Anchor<'a> {
    board: &'a Board,
    cell: Cell,
}

impl Anchor<'_> {
    fn cell(self, [down, right]: Offset) -> Option<Cell> {
        let row = self.cell.row.checked_add_signed(down / 2)?;
        let cell = Cell::new(row, self.cell.col.checked_add_signed(right / 2)?);
        self.board.size.contains(cell).then_some(cell)
    }

    /// There is none beyond the rim.
    fn edge(self, model: &Model, [down, right]: Offset) -> Option<Lit> {
        let halves = |index| 2 * index + usize::from(self.board.genre.is_on_points());
        let row = halves(self.cell.row).checked_add_signed(down)?;
        let col = halves(self.cell.col).checked_add_signed(right)?;
        let side = if row % 2 == 0 { Side::Right } else { Side::Down };
        let (node, nodes) = (Cell::new(row / 2, col / 2), model.size());
        (row % 2 != col % 2 && nodes.contains(node) && nodes.step(node, side).is_some())
            .then(|| model.edge(node, side))
    }
}

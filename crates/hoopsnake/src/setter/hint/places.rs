//! Where literals lie on the board, and what those places are called.

use crate::base::grid::{Cell, Side, Size};
use crate::board::Board;
use crate::draw::illustration::{Fact, LETTERS, Locus, Token, locus_of_node};
use crate::engines::deduce::Deducer;
use crate::model::{Line, Lit, Role};

/// What `lit` says, if a solver could write it on the board.
pub(super) fn fact(deducer: &Deducer, board: &Board, lit: Lit) -> Option<Fact> {
    let (model, is_on_points) = (&deducer.model, board.genre.is_on_points());
    if let Some(mark) = deducer.mark(lit) {
        return Some(Fact::of_mark(mark, is_on_points, model.is_snake()));
    } else if let Some([from, to]) = model.step_of(lit) {
        let side = Side::ALL.into_iter().find(|&side| from.neighbour(side) == Some(to))?;
        let at = locus_of_node(from, is_on_points).neighbour(side)?;
        return lit.is_positive().then_some(Fact { token: Token::Heading(side), at });
    }
    let is_shown = !deducer.is_off_the_board(lit) && !deducer.is_internal(lit);
    let (strand, role) = model.strands.owner(lit).filter(|_| is_shown)?;
    let node = locus_of_node(model.strands.node(strand), is_on_points);
    let ([if_true, if_false], at) = match (role, model.line) {
        _ if model.shades_the_outside => return None,
        (Role::Visited, _) => ([Token::Visited, Token::Missed], node),
        (Role::Extra, Line::Loop) => {
            ([Token::Inside, Token::Outside], Cell::new(node.row + 1, node.col + 1))
        }
        // Where any other path ends is plain from the board.
        (Role::Extra, _) if model.is_snake() || board.genre.has_free_ends() => {
            ([Token::End, Token::NoEnd], node)
        }
        _ => return None,
    };
    Some(Fact { token: if lit.is_positive() { if_true } else { if_false }, at })
}

/// The node at a place, or both nodes of an edge. A square between nodes has none.
pub(super) fn nodes_at(at: Locus, is_on_points: bool) -> impl Iterator<Item = Cell> {
    let halves = |index: usize| index.saturating_sub(usize::from(!is_on_points));
    let (row, col) = (halves(at.row), halves(at.col));
    let ends = [Cell::new(row / 2, col / 2), Cell::new(row.div_ceil(2), col.div_ceil(2))];
    ends.into_iter().take([1, 2, 0][row % 2 + col % 2])
}

/// Gives each place a letter when it is first spoken of, or else calls it by its row and column.
pub(super) struct Names {
    /// The places that have a letter. There is no list where no picture will show them.
    pub lettered: Option<Vec<Locus>>,
    cells: Size,
    is_on_points: bool,
}

impl Names {
    pub(super) fn new(board: &Board, has_letters: bool) -> Self {
        let lettered = has_letters.then(Vec::new);
        Self { lettered, cells: board.size, is_on_points: board.genre.is_on_points() }
    }

    pub(super) fn of(&mut self, at: Locus) -> String {
        let letter = self.lettered.as_mut().and_then(|lettered| {
            let index = lettered.iter().position(|&other| other == at).unwrap_or(lettered.len());
            let letter = LETTERS.chars().nth(index)?;
            lettered.extend((index == lettered.len()).then_some(at));
            Some(letter.into())
        });
        letter.unwrap_or_else(|| self.by_row_and_column(at))
    }

    /// Only cells have labels, so a side or a grid point is called after a cell that has it.
    pub(super) fn by_row_and_column(&self, at: Locus) -> String {
        let name = |cell: Cell| format!("r{}c{}", cell.row + 1, cell.col + 1);
        let (row, col) = (at.row / 2, at.col / 2);
        let cell = Cell::new(row.min(self.cells.rows - 1), col.min(self.cells.cols - 1));
        let level = if row == cell.row { "top" } else { "bottom" };
        let upright = if col == cell.col { "left" } else { "right" };
        match (at.row % 2, at.col % 2) {
            (1, 1) => name(cell),
            (0, 0) => format!("{}'s {level} {upright} corner", name(cell)),
            _ if !self.is_on_points => Vec::from_iter(nodes_at(at, false).map(name)).join("–"),
            (0, _) => format!("{}'s {level}", name(cell)),
            _ => format!("{}'s {upright} side", name(cell)),
        }
    }
}

//! What has to be known of release 0.1.0: how its checkpoints name their count, and which of its
//! counts may be wrong.
//!
//! That release named a puzzle by its plain text or, if it had none, by the `Debug` output of its
//! structs, and added any given marks as the terminal showed them. Neither those structs nor that
//! drawing need exist any longer, since the stored name is only read here, and never written.

use super::problem::{Problem, is_text_of};
use super::{Solutions, Subject};
use crate::base::budget::Budget;
use crate::base::grid::{Cell, Grid, Marks, Shape, Side, Size};
use crate::base::modular::Modulus;
use crate::board::{Board, Number, Place};
use crate::engines::s52::Lake;
use crate::puzzle::Puzzle;
use crate::shapes::query::Query;

impl Solutions {
    /// Whether release 0.1.0 may have given too high a count, exact or modular. It did so for some
    /// totals of the paths between two given cells, on shapes where a cell has just one neighbour.
    /// It also did so, by length too, for some puzzles whose rules depend on what the loop encloses.
    pub fn may_be_miscounted_by_0_1_0(&self, by_length: bool) -> bool {
        let (shape, query) = match &self.0 {
            Subject::Shape(shape, query) => (shape, query),
            Subject::Puzzle(puzzle) => {
                let model = puzzle.model(&Budget::default()).ok();
                return model.is_none_or(|model| model.depends_on_the_inside());
            }
        };
        let neighbours = |cell: Cell| cell.neighbours().into_iter().flatten();
        let is_dead_end = |cell| neighbours(cell).filter(|&next| shape.contains(next)).count() == 1;
        !by_length
            && !query.is_of_loops()
            && !query.is_of_snakes()
            && query.ends.len() == 2
            && shape.cells().any(is_dead_end)
    }
}

/// Whether `stored` is the name that release 0.1.0 gave to `problem`.
pub(super) fn states(stored: &[u8], Problem { solutions, arithmetic }: &Problem) -> bool {
    let kind = [solutions.puzzle().is_some(), arithmetic.by_length].map(u8::from);
    let modulus = arithmetic.modulus.map_or(0, Modulus::get).to_le_bytes();
    stored.strip_prefix(&[&kind[..], &modulus].concat()[..]).is_some_and(|rest| {
        match &solutions.0 {
            Subject::Shape(shape, query) => rest == name_of_lines(shape, query),
            Subject::Puzzle(puzzle) => {
                str::from_utf8(rest).is_ok_and(|name| is_name_of(puzzle, name))
            }
        }
    })
}

fn name_of_lines(shape: &Shape, query: &Query) -> Vec<u8> {
    let mut ends = query.ends(shape);
    ends.sort_unstable();
    let kind = usize::from(!query.is_of_loops()) + usize::from(query.is_of_snakes());
    let flags = [kind, query.is_hamiltonian().into(), query.allows_diagonal().into()];
    let numbers = (flags.into_iter().chain([shape.rows(), shape.cols(), ends.len()]))
        .chain(ends.iter().flat_map(|end| [end.row, end.col]));
    let squares = shape.size().cells().map(|cell| u8::from(shape.contains(cell)));
    numbers.flat_map(|number| (number as u64).to_le_bytes()).chain(squares).collect()
}

fn is_name_of(puzzle: &Puzzle, name: &str) -> bool {
    // The clues are ASCII. Each line of a drawing is not, except for the counts above a Snake.
    let (has_clues, drawing) = if let Some(end) = name.rfind('}') {
        let (structs, drawing) = name.split_at(end + 1);
        (is_debug_output_of(puzzle, structs), drawing)
    } else {
        let has_margins = puzzle.genre().has_margins();
        let (mut end, mut lines) = (0, name.split_inclusive('\n').peekable());
        while let Some(line) = lines.next_if(|line| line.is_ascii()) {
            let is_last = lines.peek().is_some_and(|next| !next.is_ascii());
            end += if has_margins && is_last && line.starts_with(' ') { 0 } else { line.len() };
        }
        (is_text_of(puzzle, &name[..end]), &name[end..])
    };
    has_clues && puzzle.givens().map_or(drawing.is_empty(), |marks| shows(drawing, marks, puzzle))
}

/// Only rooms with a dangling border, and lakes that contradict themselves, had no plain text.
/// What their structs had besides the clues followed from those, and is passed over.
fn is_debug_output_of(puzzle: &Puzzle, stored: &str) -> bool {
    let (board, genre) = (puzzle.board(), puzzle.genre());
    // A struct was named by its genre's title, or by the first word of that.
    let name = stored.split(' ').next().unwrap_or_default();
    let borders = Grid::from_fn(board.size, |cell| {
        list(Side::FORWARD.map(|side| board.has_border(cell, side)))
    });
    let rooms = format!("{name} {{ rooms: Rooms {{ borders: {}", grid(&borders));
    let (start, end) = match puzzle.lake() {
        Some(own) => (format!("{name} {{"), format!("lake: Some({}) }}", lake(own))),
        None if genre.has(Place::Room) => (
            rooms,
            format!("numbers: {}, may_skip: {} }}", room_numbers(board), puzzle.is_variant()),
        ),
        None => {
            let blocks = Grid::from_fn(board.size, |cell| board.is_blocked(cell).to_string());
            (rooms, format!("blocks: Blocks({}) }}", grid(&blocks)))
        }
    };
    genre.to_string().replace(' ', "").starts_with(name)
        && stored.starts_with(&start)
        && stored.ends_with(&end)
}

fn list(items: impl IntoIterator<Item: ToString>) -> String {
    format!("[{}]", Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(", "))
}

fn grid(grid: &Grid<String>) -> String {
    let Size { rows, cols } = grid.size;
    let values = list(grid.values());
    format!("Grid {{ size: Size {{ rows: {rows}, cols: {cols} }}, values: {values} }}")
}

fn room_numbers(board: &Board) -> String {
    let number = |home| board.sign(Place::Room, home)?.number;
    list(board.spots(Place::Room).map(|home| match number(home) {
        Some(Number::Known(number)) => format!("Some(Known({number}))"),
        Some(Number::Hidden) => "Some(Hidden)".into(),
        None => "None".into(),
    }))
}

fn lake(Lake { length, head, tail, rocks, counts }: &Lake) -> String {
    let [head, tail] =
        [head, tail].map(|Cell { row, col }| format!("Cell {{ row: {row}, col: {col} }}"));
    let (rocks, counts) = (list(rocks), list(counts));
    format!(
        "Lake {{ length: {length}, head: {head}, tail: {tail}, rocks: {rocks}, counts: {counts} }}"
    )
}

/// Whether `drawing` has just these `marks`, as far as no clue is written over them.
///
/// ```text
///   ┌───────────┐     Nodes are four characters apart, and two lines. A line is
///   │ ┏━━━╸┄┄┄· │     heavy, one that is not known is dotted, and one that is
///   │ ┃   ┊     │     ruled out leaves a space or a border. A shaded cell has
///   │ ╹┄┄┄░  ███│     blocks, and one that is not known has a light shade.
///   └───────────┘
/// ```
fn shows(drawing: &str, marks: &Marks, puzzle: &Puzzle) -> bool {
    let lines = drawing.lines().filter(|line| !line.is_ascii() || puzzle.genre().is_on_points());
    let chars = Vec::from_iter(lines.map(|line| Vec::from_iter(line.chars())));
    let on_cells = usize::from(marks.rows() == puzzle.rows());
    let at = |node: Cell, down: usize, right: usize| {
        let line = chars.get(2 * node.row + on_cells + down);
        line.and_then(|line| line.get(4 * node.col + right + 2 * on_cells - 1)).copied()
    };
    let has_line = |(node, side, _): (Cell, Side, Cell)| {
        let middle = if side == Side::Right { at(node, 0, 3) } else { at(node, 1, 1) };
        match middle.unwrap_or(' ') {
            '━' | '┃' => marks.line(node, side) == Some(true),
            '┄' | '┊' => marks.line(node, side).is_none(),
            ' ' | '│' | '─' => marks.line(node, side) == Some(false),
            _ => true,
        }
    };
    let has_shading = |cell: Cell| match (at(cell, 0, 0), at(cell, 0, 1)) {
        (Some('█'), _) => marks.shaded(cell) == Some(true),
        (_, Some('░')) => marks.shaded(cell).is_none(),
        _ if puzzle.board().at(cell).is_none() => marks.shaded(cell) == Some(false),
        (Some(' ' | '━' | '┄'), _) => marks.shaded(cell) != Some(true),
        _ => true,
    };
    chars.len() == 2 * puzzle.rows() + 1
        && marks.size().edges().all(has_line)
        && (!marks.has_shading() || marks.size().cells().all(has_shading))
}

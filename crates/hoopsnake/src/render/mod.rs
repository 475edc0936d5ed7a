//! Draws a board with its clues and marks, in characters for a terminal.
//!
//! A cell is four characters wide and two high, with its left and upper borders.

use crate::genres::{Board, Glyph, Nodes, arrow};
use crate::grid::{Cell, Grid, Marks, Side, Size};
use crate::puzzle::Puzzle;

/// Junctions by the sides that they reach, as bits in the order of [`Side::ALL`].
const THIN: [char; 16] =
    [' ', '╶', '╷', '┌', '╴', '─', '┐', '┬', '╵', '└', '│', '├', '┘', '┴', '┤', '┼'];
const THICK: [char; 16] =
    [' ', '╺', '╻', '┏', '╸', '━', '┓', '┳', '╹', '┗', '┃', '┣', '┛', '┻', '┫', '╋'];

/// How a line or a shading is shown.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ink {
    Absent,
    Present,
    Unknown,
    /// A solver has marked it as absent.
    RuledOut,
    /// Only in the solution with this letter.
    Only(char),
}

impl Puzzle {
    /// The board with the lines and shading of `marks`.
    pub fn draw(&self, marks: &Marks) -> String {
        self.draw_difference(marks, marks)
    }

    /// Like [`Self::draw`], but what `marks` leave unknown is dotted.
    pub fn draw_open(&self, marks: &Marks) -> String {
        self.render(marks, marks, |mark, _| {
            mark.map_or(Ink::Unknown, |mark| if mark { Ink::Present } else { Ink::Absent })
        })
    }

    /// Like [`Self::draw`], but with crosses on what `marks` rule out, until they are a solution.
    pub fn draw_progress(&self, marks: &Marks) -> String {
        let absent =
            if self.report(&self.fit(marks)).is_clean() { Ink::Absent } else { Ink::RuledOut };
        self.render(marks, marks, |mark, _| {
            mark.map_or(Ink::Absent, |mark| if mark { Ink::Present } else { absent })
        })
    }

    /// The board with what two solutions share, and `a` or `b` on what only one of them has.
    pub fn draw_difference(&self, a: &Marks, b: &Marks) -> String {
        self.render(a, b, |a, b| match (a == Some(true), b == Some(true)) {
            (true, true) => Ink::Present,
            (true, false) => Ink::Only('a'),
            (false, true) => Ink::Only('b'),
            (false, false) => Ink::Absent,
        })
    }

    fn render(
        &self,
        a: &Marks,
        b: &Marks,
        ink: impl Fn(Option<bool>, Option<bool>) -> Ink,
    ) -> String {
        let board = self.clues.board();
        let (size, nodes) = (board.size(), self.marks().size());
        let mut canvas = Canvas(Grid::filled(Size::new(2 * size.rows + 1, 4 * size.cols + 1), ' '));
        let on_cells = self.genre().0.nodes == Nodes::Cells;
        if on_cells {
            canvas.borders(&board);
        }
        let line = |node, side| ink(a.line(node, side), b.line(node, side));
        for node in nodes.cells() {
            let at = if on_cells { centre(node) } else { corner(node) };
            let junction = THICK[sides(|side| line(node, side) == Ink::Present)];
            canvas.0[at] = if junction == ' ' { '·' } else { junction };
            for side in Side::FORWARD.into_iter().filter(|&side| nodes.step(node, side).is_some()) {
                canvas.stroke(
                    at,
                    side,
                    match line(node, side) {
                        Ink::Absent => continue,
                        Ink::Present => ["━━━", "┃"].map(String::from),
                        Ink::Unknown => ["┄┄┄", "┊"].map(String::from),
                        Ink::RuledOut => ["×"; 2].map(String::from),
                        Ink::Only(letter) => [format!("┄{letter}┄"), letter.into()],
                    },
                );
            }
        }
        for cell in size.cells() {
            match ink(a.shaded(cell), b.shaded(cell)) {
                Ink::RuledOut if a.has_shading() && a.linked(cell).next().is_none() => {
                    canvas.centred(centre(cell), "×")
                }
                Ink::Absent | Ink::RuledOut => {}
                Ink::Present => canvas.centred(centre(cell), "███"),
                Ink::Unknown => canvas.centred(centre(cell), "░"),
                Ink::Only(letter) => canvas.centred(centre(cell), &format!("░{letter}░")),
            }
            canvas.centred(centre(cell), &board.glyphs[cell].map_or_else(String::new, label));
        }
        canvas.text([&board.col_counts, &board.row_counts])
    }
}

fn label(glyph: Glyph) -> String {
    match glyph {
        Glyph::WhiteCircle => "○".into(),
        Glyph::BlackCircle => "●".into(),
        Glyph::Block => "▒▒▒".into(),
        Glyph::Number(number) => number.to_string(),
        Glyph::Arrow(side, number) => format!("{number}{}", arrow(side)),
        Glyph::Post(side, number) => format!("{number}{}", side.map_or('▒', arrow)),
        Glyph::LevelGate => "╌╌╌".into(),
        Glyph::UprightGate => "╎".into(),
        Glyph::Start => "◎".into(),
    }
}

fn corner(cell: Cell) -> Cell {
    Cell::new(2 * cell.row, 4 * cell.col)
}

fn centre(cell: Cell) -> Cell {
    Cell::new(2 * cell.row + 1, 4 * cell.col + 2)
}

fn sides(reaches: impl Fn(Side) -> bool) -> usize {
    Side::ALL.into_iter().filter(|&side| reaches(side)).map(|side| 1 << side as usize).sum()
}

struct Canvas(Grid<char>);

impl Canvas {
    fn borders(&mut self, board: &Board) {
        let size = board.size();
        let points = Size::new(size.rows + 1, size.cols + 1);
        let is_border = |point: Cell, side: Side| {
            points.step(point, side).is_some_and(|other| {
                let (cell, facing) =
                    (point.min(other), if side.is_horizontal() { Side::Up } else { Side::Left });
                !size.contains(cell)
                    || size.step(cell, facing).is_none()
                    || board.has_border(cell, facing)
            })
        };
        for point in points.cells() {
            self.0[corner(point)] = THIN[sides(|side| is_border(point, side))];
            for side in Side::FORWARD.into_iter().filter(|&side| is_border(point, side)) {
                self.stroke(corner(point), side, ["───", "│"].map(String::from));
            }
        }
    }

    /// Draws from `at` to the next junction on the right or below, as the first or second text.
    fn stroke(&mut self, at: Cell, side: Side, [level, upright]: [String; 2]) {
        match side {
            Side::Right => self.centred(Cell::new(at.row, at.col + 2), &level),
            _ => self.centred(Cell::new(at.row + 1, at.col), &upright),
        }
    }

    fn centred(&mut self, at: Cell, text: &str) {
        let start = at.col.saturating_sub(text.chars().count().saturating_sub(1) / 2);
        for (col, char) in (start..self.0.size.cols).zip(text.chars()) {
            self.0[Cell::new(at.row, col)] = char;
        }
    }

    /// With numbers above the columns and to the right of the rows.
    fn text(&self, [above, beside]: [&[Option<u32>]; 2]) -> String {
        let number = |count: &Option<u32>| count.map_or(String::new(), |count| count.to_string());
        let header: String = above.iter().map(|count| format!(" {:^3}", number(count))).collect();
        let rows = self.0.values().chunks(self.0.size.cols).enumerate().map(|(row, chars)| {
            let count =
                beside.get(row / 2).filter(|_| row % 2 == 1).map(number).unwrap_or_default();
            format!("{} {count}", String::from_iter(chars))
        });
        let lines = (!header.trim().is_empty()).then_some(header).into_iter().chain(rows);
        lines.map(|line| format!("{}\n", line.trim_end())).collect()
    }
}

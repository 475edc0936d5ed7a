//! Draws a board with its clues and marks, in characters for a terminal.
//!
//! A cell is four characters wide and two high, with its left and upper borders.

mod illustration;

use crate::base::grid::{Cell, Grid, Marks, Side, Size, Spot};
use crate::board::{Board, Figure, Fill, Number, Passage, Place, Sign};

/// Junctions by the sides that they reach, as bits in the order of [`Side::ALL`].
const THIN: [char; 16] =
    [' ', '╶', '╷', '┌', '╴', '─', '┐', '┬', '╵', '└', '│', '├', '┘', '┴', '┤', '┼'];
const THICK: [char; 16] =
    [' ', '╺', '╻', '┏', '╸', '━', '┓', '┳', '╹', '┗', '┃', '┣', '┛', '┻', '┫', '╋'];
const DOUBLE: [char; 16] =
    [' ', ' ', ' ', '╔', ' ', '═', '╗', '╦', ' ', '╚', '║', '╠', '╝', '╩', '╣', '╬'];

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

impl Board {
    /// With what `marks` leave unknown dotted.
    pub(crate) fn draw_open(&self, marks: &Marks) -> String {
        let canvas = self.render(marks, marks, |mark, _| {
            mark.map_or(Ink::Unknown, |mark| if mark { Ink::Present } else { Ink::Absent })
        });
        self.text(&canvas, false)
    }

    /// With crosses on what `marks` rule out.
    pub(crate) fn draw_with_crosses(&self, marks: &Marks) -> String {
        self.text(&self.with_crosses(marks), false)
    }

    fn with_crosses(&self, marks: &Marks) -> Canvas {
        self.render(marks, marks, |mark, _| {
            mark.map_or(Ink::Absent, |mark| if mark { Ink::Present } else { Ink::RuledOut })
        })
    }

    /// With what two solutions share, and `a` or `b` on what only one of them has.
    pub(crate) fn draw_difference(&self, a: &Marks, b: &Marks) -> String {
        let canvas = self.render(a, b, |a, b| match (a == Some(true), b == Some(true)) {
            (true, true) => Ink::Present,
            (true, false) => Ink::Only('a'),
            (false, true) => Ink::Only('b'),
            (false, false) => Ink::Absent,
        });
        self.text(&canvas, false)
    }

    fn render(
        &self,
        a: &Marks,
        b: &Marks,
        ink: impl Fn(Option<bool>, Option<bool>) -> Ink,
    ) -> Canvas {
        let (size, nodes) = (self.size, self.nodes());
        let mut canvas = Canvas(Grid::filled(Size::new(2 * size.rows + 1, 4 * size.cols + 1), ' '));
        let on_cells = !self.genre.is_on_points();
        if on_cells {
            canvas.borders(self);
        }
        let has_tracks = !on_cells && self.genre.has_rooms();
        for (point, side, _) in nodes.edges().filter(|it| has_tracks && self.has_track(it.0, it.1))
        {
            canvas.stroke(corner(point), side, ["───", "│"].map(String::from));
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
                Ink::RuledOut
                    if a.has_shading() && (!on_cells || a.linked(cell).next().is_none()) =>
                {
                    canvas.centred(centre(cell), "×")
                }
                Ink::Absent | Ink::RuledOut => {}
                Ink::Present => canvas.centred(centre(cell), "███"),
                Ink::Unknown => canvas.centred(centre(cell), "░"),
                Ink::Only(letter) => canvas.centred(centre(cell), &format!("░{letter}░")),
            }
        }
        self.signs().for_each(|(spot, sign)| canvas.sign(self, spot, sign));
        canvas
    }

    /// The labels of the rows and columns, if it `has_labels`, are those that hints use.
    fn text(&self, canvas: &Canvas, has_labels: bool) -> String {
        let size = self.size;
        let counts = |side: Side| {
            let count = |index| {
                let (margin, cell) = match side {
                    Side::Up => (Some(Spot::Column(index)), Cell::new(0, index)),
                    Side::Right => (Some(Spot::Row(index)), Cell::new(index, size.cols - 1)),
                    Side::Down => (None, Cell::new(size.rows - 1, index)),
                    Side::Left => (None, Cell::new(index, 0)),
                };
                let in_margin = margin.and_then(|spot| self.sign(Place::Margin, spot));
                in_margin.or_else(|| self.sign(Place::Rim, Spot::Edge(cell, side)))?.number
            };
            Vec::from_iter((0..if side.is_horizontal() { size.rows } else { size.cols }).map(count))
        };
        let counts = Side::ALL.map(counts);
        let (text, indent) = canvas.text(&counts);
        if !has_labels {
            return text;
        }
        let width = format!("r{}", size.rows).len();
        let header =
            String::from_iter((1..=size.cols).map(|col| format!("{:^4}", format!("c{col}"))));
        let above = usize::from(counts[Side::Up as usize].iter().any(Option::is_some));
        let rows = text.lines().enumerate().map(|(index, line)| {
            let row = index.checked_sub(above).filter(|row| row % 2 == 1 && row / 2 < size.rows);
            (row.map_or(String::new(), |row| format!("r{}", row / 2 + 1)), line.to_owned())
        });
        let lines = [(String::new(), format!("{:indent$} {header}", ""))].into_iter().chain(rows);
        lines
            .map(|(label, line)| format!("{}\n", format!("{label:width$} {line}").trim_end()))
            .collect()
    }
}

/// At most about three characters for a sign that hides the line.
fn label(board: &Board, sign: Sign) -> String {
    let number = sign.inscription().unwrap_or_else(|| sign.list.to_string());
    let arrow = String::from_iter(sign.side.map(Side::arrow));
    let fill = match (sign.kind.look.figure, sign.kind.look.fill) {
        (Some(Figure::WhiteDisc), _) => return "○".into(),
        (Some(Figure::BlackDisc | Figure::Dot), _) => return "●".into(),
        (Some(Figure::WhiteDot), _) => return "○".into(),
        (Some(Figure::GreyDot), _) => return "◍".into(),
        (Some(Figure::Badge), _) if number.is_empty() => return "○".into(),
        (Some(Figure::DarkBadge), _) => return format!("●{number}"),
        (Some(Figure::Word(word)), _) => return word.into(),
        (Some(Figure::Sun), _) => return "☼".into(),
        (Some(Figure::Moon), _) => return "☾".into(),
        (Some(Figure::Sheep), _) => return "S".into(),
        (Some(Figure::Wolf), _) => return "W".into(),
        (Some(Figure::Quartering), _) => return "╳".into(),
        (Some(Figure::Diagonal(side)), _) => {
            return if side == Side::Down { "╲" } else { "╱" }.into();
        }
        (Some(Figure::Triangle(side)), _) => {
            return if side == Side::Down { "▼" } else { "▲" }.into();
        }
        (Some(Figure::Pipe(ways)), _) => return DOUBLE[usize::from(ways.0)].into(),
        (Some(Figure::Mirror(open)), _) => {
            let half = [["◢", "◣"], ["◥", "◤"]][usize::from(open.has(Side::Down))];
            return format!("{}{number}", half[usize::from(open.has(Side::Right))]);
        }
        (Some(Figure::Total(_)), _) => return "◎".into(),
        (Some(Figure::Dashes(along)), _) => {
            return if along.is_horizontal() { "╌╌╌" } else { "╎" }.into();
        }
        (_, None) => return number + &arrow,
        (_, Some(Fill::White)) => "□",
        (_, Some(Fill::Grey | Fill::Ice | Fill::Violet)) => "░",
        (_, Some(Fill::Black | Fill::Hatched)) => "▒",
    };
    // Where all blocks are alike, a number and an arrow say enough.
    let colour_matters = board.genre.kinds().any(|kind| kind.look.fill == Some(Fill::White));
    match (number.is_empty(), arrow.is_empty()) {
        (true, true) => fill.repeat(3),
        (true, false) => format!("{fill}{arrow}{fill}"),
        (false, false) if !colour_matters => number + &arrow,
        (false, false) => format!("{fill}{number}{arrow}"),
        (false, true) => number + fill,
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
        let size = board.size;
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

    fn sign(&mut self, board: &Board, spot: Spot, sign: Sign) {
        let middle = centre(spot.nearest_cell());
        match (spot, sign.kind.place) {
            (_, Place::Border | Place::Margin) => {}
            (_, Place::Rim) if sign.kind.passage != Passage::End => {}
            (Spot::Corner(cell), _) => {
                self.centred(corner(Cell::new(cell.row + 1, cell.col + 1)), &label(board, sign));
            }
            (Spot::Edge(cell, side), Place::Edge)
                if matches!(sign.kind.look.figure, Some(Figure::Wall)) =>
            {
                let start = corner(cell.neighbour(side).unwrap_or(cell));
                let along = if side.is_horizontal() { Side::Down } else { Side::Right };
                self.stroke(start, along, ["───", "│"].map(String::from));
            }
            // The numbers of two cells can be next to the same side, so those above and below it
            // stand to its left and to its right.
            (Spot::Edge(_, side), Place::Quarter) => {
                let (down, right) = [(1, 2), (2, 0), (1, 0), (0, 2)][side as usize];
                let at = Cell::new(middle.row - 1 + down, middle.col - 1 + right);
                self.centred(at, &sign.inscription().unwrap_or_default());
            }
            (_, Place::End) if board.at(spot.nearest_cell()).is_some() => {
                self.centred(Cell { col: middle.col - 1, ..middle }, &label(board, sign));
            }
            // The line runs over ice, so that shows only where the line leaves room.
            _ if matches!(sign.kind.look.fill, Some(Fill::Ice | Fill::Violet))
                && sign.number.is_none() =>
            {
                for col in middle.col - 1..=middle.col + 1 {
                    let char = &mut self.0[Cell { col, ..middle }];
                    *char = if matches!(char, ' ' | '·') {
                        '░'
                    } else if *char == '━' {
                        '═'
                    } else {
                        *char
                    };
                }
            }
            (Spot::Edge(_, side), _) => {
                let steps = if side.is_horizontal() { 2 } else { 1 };
                self.centred(
                    self.0.size.ray(middle, side).take(steps).last().unwrap_or(middle),
                    &label(board, sign),
                );
            }
            _ => self.centred(middle, &label(board, sign)),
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

    /// With any numbers beyond each of its sides, and by how much those on the left indent it.
    fn text(&self, [right, below, left, above]: &[Vec<Option<Number>>; 4]) -> (String, usize) {
        let number =
            |count: &Option<Number>| count.map_or(String::new(), |count| count.to_string());
        let indent = left.iter().flatten().map(|it| it.to_string().len() + 1).max().unwrap_or(0);
        let across = |counts: &[Option<Number>]| {
            let line = String::from_iter(counts.iter().map(|it| format!(" {:^3}", number(it))));
            (!line.trim().is_empty()).then(|| format!("{:indent$}{line}", ""))
        };
        let rows = self.0.values().chunks(self.0.size.cols).enumerate().map(|(row, chars)| {
            let [before, after] = [left, right].map(|counts| {
                counts.get(row / 2).filter(|_| row % 2 == 1).map(number).unwrap_or_default()
            });
            format!("{before:indent$}{} {after}", String::from_iter(chars))
        });
        let lines = across(above).into_iter().chain(rows).chain(across(below));
        (lines.map(|line| format!("{}\n", line.trim_end())).collect(), indent)
    }
}

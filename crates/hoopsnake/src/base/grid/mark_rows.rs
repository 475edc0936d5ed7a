//! Marks as rows of characters.

use crate::base::grid::{Cell, Marks, Side, Size};

/// [`Marks`] as rows of `1` for what is there, `0` for what is not, and `?` for what is not known.
///
/// ```
/// use hoopsnake::{MarkRows, Puzzle};
///
/// let puzzle = Puzzle::parse("masyu\n2 3\nb..\n...")?;
/// let mut rows = MarkRows::from(puzzle.marks());
/// assert_eq!(rows.right, ["??", "??"]);
/// rows.down[0] = "1?0".into();
/// assert_eq!(rows.to_marks().unwrap().known().count(), 2);
/// # Ok::<(), hoopsnake::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MarkRows {
    /// The line from each node to the one on its right.
    pub right: Vec<String>,
    /// The line from each node to the one below it.
    pub down: Vec<String>,
    /// Each cell's shading, in a genre that shades.
    pub shaded: Option<Vec<String>>,
}

impl From<&Marks> for MarkRows {
    fn from(marks: &Marks) -> Self {
        let rows = |size: Size, mark: &dyn Fn(Cell) -> Option<bool>| {
            let char = |cell| mark(cell).map_or('?', |mark| if mark { '1' } else { '0' });
            let row = |row| (0..size.cols).map(|col| char(Cell::new(row, col))).collect();
            (0..size.rows).map(row).collect()
        };
        let lines = |side| rows(marks.size().before(side), &|node| marks.line(node, side));
        Self {
            right: lines(Side::Right),
            down: lines(Side::Down),
            shaded: marks.shading_size().map(|cells| rows(cells, &|cell| marks.shaded(cell))),
        }
    }
}

impl MarkRows {
    /// None unless the rows fit one board, and have only those three characters.
    pub fn to_marks(&self) -> Option<Marks> {
        let size = Size::new(self.right.len(), self.right.first()?.len() + 1);
        let fits = |rows: &[String], size: Size| {
            let is_row = |row: &String| row.len() == size.cols && row.bytes().all(is_mark);
            rows.len() == size.rows && rows.iter().all(is_row)
        };
        let lines = |side| if side == Side::Right { &self.right } else { &self.down };
        let mark = |rows: &[String], Cell { row, col }| match rows[row].as_bytes()[col] {
            b'?' => None,
            digit => Some(digit == b'1'),
        };
        let shaded = self.shaded.as_deref().unwrap_or_default();
        // Where the nodes are grid points, there is one row and one column fewer of cells.
        let squares = size.before(Side::Right).before(Side::Down);
        let cells =
            self.shaded.as_ref().map(|it| if it.len() < size.rows { squares } else { size });
        let all_fit = Side::FORWARD.iter().all(|&side| fits(lines(side), size.before(side)))
            && cells.is_none_or(|cells| cells.area() > 0 && fits(shaded, cells));
        all_fit.then(|| {
            Marks::of_lines(size, |node, side| mark(lines(side), node))
                .with_shading(cells, |cell| mark(shaded, cell))
        })
    }
}

fn is_mark(byte: u8) -> bool {
    b"01?".contains(&byte)
}

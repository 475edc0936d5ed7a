//! A puzzle's board as an editor sees and changes it.

use super::Puzzle;
use crate::genres::{Board, Fault, Genre, Glyph, Number};
use crate::grid::{Cell, Grid, Side, Size, Spot, pieces};

/// One edit of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Change {
    /// Puts this at the spot, or empties it. A margin takes only numbers.
    Glyph(Spot, Option<Glyph>),
    /// Draws or removes the border on this side of a cell.
    Border(Cell, Side, bool),
    /// Cuts or extends the board at the bottom and the right, to this many rows and columns.
    Size(usize, usize),
    /// Turns the genre's first [variant](Genre::variant) on or off.
    Variant(bool),
    /// Turns one of the genre's [variants](Genre::variants), counted from 0, on or off.
    NthVariant(usize, bool),
}

impl Puzzle {
    /// A board without clues. A Slalom has its start at the top left.
    pub fn blank(genre: Genre, rows: usize, cols: usize) -> Result<Self, Fault> {
        let empty = Board::new(Grid::filled(Size::new(0, 0), None));
        Self::from_board(genre, &resized(&empty, genre, Size::new(rows, cols))?, Vec::new())
    }

    pub(crate) fn from_board(
        genre: Genre,
        board: &Board,
        warnings: Vec<String>,
    ) -> Result<Self, Fault> {
        Ok(Self::as_read(genre, genre.read(board)?, None, warnings))
    }

    /// What is printed at `spot`. A room's number counts as being in each of its cells.
    pub fn glyph(&self, spot: Spot) -> Option<Glyph> {
        let board = self.clues.board();
        let count = |count: Option<&Option<u32>>| Some(Glyph::Number(Number::Known((*count?)?)));
        match spot {
            Spot::Cell(cell) => *board.glyphs.get(self.home(&board, cell))?,
            Spot::Row(row) => count(board.row_counts.get(row)),
            Spot::Column(col) => count(board.col_counts.get(col)),
        }
    }

    /// Whether a room's border runs along this side of `cell`. The rim does not count.
    pub fn has_border(&self, cell: Cell, side: Side) -> bool {
        self.clues.board().has_border(cell, side)
    }

    /// The puzzle after an edit, without marks, or why the edit makes no sense.
    ///
    /// Numbers that it leaves without a meaning go, such as that of a gate which is gone.
    ///
    /// ```
    /// use hoopsnake::{Cell, Change, Glyph, Puzzle};
    ///
    /// let blank = Puzzle::blank("masyu".parse()?, 3, 3)?;
    /// let corner = Cell::new(0, 0).into();
    /// let puzzle = blank.changed(Change::Glyph(corner, Some(Glyph::BlackCircle)))?;
    /// assert_eq!(puzzle.to_link()?, "https://puzz.link/p?mashu/3/3/i00");
    /// assert!(blank.changed(Change::Glyph(corner, Some(Glyph::Start))).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn changed(&self, change: Change) -> Result<Self, Fault> {
        let mut board = self.clues.board();
        let mut edited = None;
        match change {
            Change::Glyph(spot, glyph) => edited = self.put(&mut board, spot, glyph)?,
            Change::Border(cell, side, is_there) => board.set_border(cell, side, is_there),
            Change::Size(rows, cols) => board = resized(&board, self.genre, Size::new(rows, cols))?,
            Change::Variant(is_on) => return self.changed(Change::NthVariant(0, is_on)),
            Change::NthVariant(index, is_on) if index < self.genre.0.variants.len() => {
                board.variants = board.variants.with(index, is_on);
            }
            Change::NthVariant(_, false) => {}
            Change::NthVariant(index, true) => {
                let which = if index == 0 { "variant" } else { "such variant" };
                return Err(Fault::new(None, format!("{} has no {which}", self.genre)));
            }
        }
        loop {
            let fault = match Self::from_board(self.genre, &board, Vec::new()) {
                Err(fault) => fault,
                puzzle => return puzzle,
            };
            let Some(cell) = fault.place.filter(|&cell| Some(cell) != edited) else {
                return Err(fault);
            };
            board.glyphs[cell] = match board.glyphs[cell] {
                Some(Glyph::Post(..)) => Some(Glyph::Block),
                Some(Glyph::Number(_)) => None,
                _ => return Err(fault),
            };
        }
    }

    /// Returns the cell that has got the glyph.
    fn put(
        &self,
        board: &mut Board,
        spot: Spot,
        glyph: Option<Glyph>,
    ) -> Result<Option<Cell>, Fault> {
        let off_board = || Fault::new(None, "this is not on the board");
        let count = match spot {
            Spot::Row(row) => board.row_counts.get_mut(row),
            Spot::Column(col) => board.col_counts.get_mut(col),
            Spot::Cell(cell) => {
                let cell = self.home(board, cell);
                board.glyphs.get(cell).ok_or_else(off_board)?;
                if glyph == Some(Glyph::Start) {
                    board.glyphs = board.glyphs.map(|old| old.filter(|&old| old != Glyph::Start));
                }
                board.glyphs[cell] = glyph;
                return Ok(Some(cell));
            }
        };
        *count.ok_or_else(off_board)? = match glyph {
            None => None,
            Some(Glyph::Number(Number::Known(count))) => Some(count),
            Some(_) => return Err(Fault::new(None, "only a number can stand outside the board")),
        };
        Ok(None)
    }

    /// The cell in which the glyph for `cell` is printed.
    fn home(&self, board: &Board, cell: Cell) -> Cell {
        let has_numbers = self.genre.glyphs().iter().any(|glyph| glyph.number().is_some());
        if !(self.genre.has_rooms() && has_numbers) {
            return cell;
        }
        let size = board.size();
        let rooms = pieces(&Grid::filled(size, true), |cell| {
            let open = Side::ALL.into_iter().filter(move |&side| !board.has_border(cell, side));
            open.filter_map(move |side| size.step(cell, side))
        });
        rooms.iter().find(|room| room.contains(&cell)).map_or(cell, |room| room[0])
    }
}

fn resized(old: &Board, genre: Genre, size: Size) -> Result<Board, Fault> {
    if ![size.rows, size.cols].iter().all(|side| (1..=Puzzle::MAX_SIDE).contains(side)) {
        return Err(Fault::new(
            None,
            format!("each side must be from 1 to {} cells", Puzzle::MAX_SIDE),
        ));
    }
    let mut board = Board::new(Grid::from_fn(size, |cell| *old.glyphs.get(cell)?));
    for (cell, side, _) in size.edges() {
        board.set_border(cell, side, old.has_border(cell, side));
    }
    board.col_counts.iter_mut().zip(&old.col_counts).for_each(|(new, old)| *new = *old);
    board.row_counts.iter_mut().zip(&old.row_counts).for_each(|(new, old)| *new = *old);
    board.variants = old.variants;
    if genre.glyphs().contains(&Glyph::Start)
        && !board.glyphs.values().contains(&Some(Glyph::Start))
    {
        let free = size.cells().find(|&cell| board.glyphs[cell].is_none());
        board.glyphs[free.unwrap_or(Cell::new(0, 0))] = Some(Glyph::Start);
    }
    Ok(board)
}

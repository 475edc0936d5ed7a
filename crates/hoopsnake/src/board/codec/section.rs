//! The sections that pzprv3 files and plain texts are made of.

use super::{Code, Sheet, SheetWriter, Unwritable, code, edges};
use crate::base::grid::{Cell, Grid, Marks, Side, Size, Spot};
use crate::base::text::ParseError;
use crate::board::{BORDER, Board, ClueKind, Place};

/// The version of pzprv3 from which rooms are given by their borders, and not by their names.
const VERSION_WITH_BORDERS: u32 = 2;

pub(crate) enum Section {
    /// A token for each cell, as people type it: see [`ClueKind::typed`].
    Typed,
    /// A token for each cell, by this code, and this token for an empty one.
    Cells(Code, &'static str),
    /// A line of numbers for the columns, and one for the rows.
    Margins(&'static ClueKind),
    /// The name of each cell's room.
    RoomNames,
    Borders,
    /// Dots of the first kind in cells, and of the second on edges.
    Dots([&'static ClueKind; 2]),
    EdgeArrows(&'static ClueKind),
    /// A line with the number of the spot on the rim where the only sign of this kind is.
    OnRim(&'static ClueKind),
    /// The solver's lines. Like the next two, a file may end before it.
    Lines,
    /// The solver's shading.
    Shading,
    /// The solver's colours in cells, from this version on. They are passed over.
    Notes(u32),
    /// A line that only changes how the clues look, and need not be there.
    Ignored(&'static str),
    Own {
        read: fn(&mut Sheet, &mut Board, &mut Marks) -> Result<(), ParseError>,
        write: fn(&mut SheetWriter, &Board, &Marks) -> Result<(), Unwritable>,
    },
}

impl Sheet<'_> {
    /// Reads all the `sections` of a board.
    pub(crate) fn read_board(
        &mut self,
        sections: &[Section],
        board: &mut Board,
        marks: &mut Marks,
    ) -> Result<(), ParseError> {
        sections.iter().try_for_each(|section| section.read(self, board, marks))?;
        board.tidy().map_err(|fault| self.error_at_sign(&fault))
    }

    /// Reads a grid with the name of each cell's room, and draws a border wherever two differ.
    pub(crate) fn read_room_names<T>(
        &mut self,
        board: &mut Board,
        expected: &str,
        read: impl Fn(&str) -> Option<T>,
    ) -> Result<Grid<T>, ParseError> {
        let values = self.cells(expected, read)?;
        let names = self.as_typed();
        board.set_borders(|cell, _, next| names[cell] != names[next]);
        Ok(values)
    }
}

impl SheetWriter {
    /// Writes each cell's room as a number, or `.` if it is blocked.
    pub(crate) fn room_names(&mut self, board: &Board) -> Result<(), Unwritable> {
        let rooms = board.rooms();
        if board.borders().any(|(a, _, b)| rooms.index[a] == rooms.index[b]) {
            return Err(Unwritable::new("a border that dangles inside a room"));
        }
        let mut numbers = (1..).map(|number: usize| number.to_string());
        let name =
            |cells: &Vec<Cell>| (!board.is_blocked(cells[0])).then(|| numbers.next()).flatten();
        let names = Vec::from_iter(rooms.cells.iter().map(name));
        self.grid(board.size, |cell| names[rooms.index[cell]].as_deref().unwrap_or("."));
        Ok(())
    }
}

impl Section {
    fn read(
        &self,
        sheet: &mut Sheet,
        board: &mut Board,
        marks: &mut Marks,
    ) -> Result<(), ParseError> {
        match *self {
            Self::Typed => sheet.read_typed(board, |_| None)?,
            // People edit these files, so what they would type is read too.
            Self::Cells(code, blank) => sheet.read_typed(board, |token| {
                if token == blank { Some(None) } else { code::read_token(code, token).map(Some) }
            })?,
            Self::Margins(kind) => {
                let Size { rows, cols } = board.size;
                for (len, spot, expected) in [
                    (cols, Spot::Column as fn(_) -> _, "a column's count or `.`"),
                    (rows, Spot::Row, "a row's count or `.`"),
                ] {
                    for (at, number) in
                        sheet.grid(Size::new(1, len), expected, Sheet::number)?.iter()
                    {
                        kind.with(spot(at.col), number, None)
                            .inspect(|&sign| board.put(spot(at.col), sign));
                    }
                }
            }
            Self::RoomNames => {
                sheet.skip_empty_rows();
                sheet.read_room_names(board, "a room's name, such as 1", |name| {
                    (name != ".").then_some(())
                })?;
            }
            Self::Borders if sheet.version < VERSION_WITH_BORDERS => {
                sheet.line_if(|room_count| room_count.parse::<u32>().is_ok());
                Self::RoomNames.read(sheet, board, marks)?;
            }
            Self::Borders => {
                let is_border = |token: &str| ["0", "1"].iter().position(|&digit| digit == token);
                for side in Side::FORWARD {
                    let digits =
                        sheet.grid(board.size.before(side), "1 for a border, or 0", is_border)?;
                    let drawn = digits.iter().filter(|&(_, digit)| digit == 1);
                    drawn.for_each(|(cell, _)| board.put(Spot::Edge(cell, side), BORDER.sign()));
                }
            }
            Self::Dots(kinds) => edges::read_dot_rows(sheet, board, kinds)?,
            Self::EdgeArrows(kind) => edges::read_arrow_grids(sheet, board, kind)?,
            Self::OnRim(kind) => {
                let (first, len) =
                    (edges::first_rim_number(board.size), board.spot_count(Place::Rim));
                let expected =
                    format!("the place of the {}, from {first} to {}", kind.name, first + len - 1);
                let index = |token: &str| {
                    token.parse::<usize>().ok()?.checked_sub(first).filter(|&at| at < len)
                };
                let index = sheet.grid(Size::new(1, 1), &expected, index)?.values()[0];
                edges::put_on_rim(board, kind, Some(index));
            }
            Self::Lines | Self::Shading | Self::Notes(_) if !sheet.has_more() => {}
            Self::Lines if board.genre.has(Place::Rim) => {
                let set = |node, side, line| marks.set_line(node, side, line);
                edges::read_with_rim(sheet, "1, 0 or -1", Sheet::line, set)?;
            }
            Self::Lines => {
                for side in line_grids(board) {
                    let lines = sheet.grid(marks.size().before(side), "1, 0 or -1", Sheet::line)?;
                    lines.iter().for_each(|(node, line)| marks.set_line(node, side, line));
                }
            }
            Self::Shading => {
                let shading = sheet.cells("`#`, `+` or `.`", |token| match token {
                    "#" => Some(Some(true)),
                    "+" => Some(Some(false)),
                    "." => Some(None),
                    _ => None,
                })?;
                shading.iter().for_each(|(cell, shaded)| marks.set_shaded(cell, shaded));
            }
            Self::Notes(since) if sheet.version < since => {}
            Self::Notes(_) => _ = sheet.cells("a number", |token| token.parse::<u32>().ok())?,
            Self::Ignored(flag) => _ = sheet.line_if(|line| line == flag),
            Self::Own { read, .. } => read(sheet, board, marks)?,
        }
        Ok(())
    }

    pub(crate) fn write(
        &self,
        sheet: &mut SheetWriter,
        board: &Board,
        marks: &Marks,
    ) -> Result<(), Unwritable> {
        match *self {
            Self::Typed => sheet.typed(board),
            Self::Cells(code, blank) => {
                let token = |cell| {
                    let sign = board.sign(code[0].0.place, cell);
                    sign.map_or(Ok(blank.into()), |sign| code::write_token(code, sign))
                };
                let tokens = board.size.cells().map(token).collect::<Result<_, _>>()?;
                let tokens = Grid::from_vec(board.size, tokens);
                sheet.grid(board.size, |cell| &tokens[cell]);
            }
            Self::Margins(_) => {
                let Size { rows, cols } = board.size;
                for (len, spot) in [(cols, Spot::Column as fn(_) -> _), (rows, Spot::Row)] {
                    let number = |at: Cell| board.sign(Place::Margin, spot(at.col))?.number;
                    sheet.grid(Size::new(1, len), |at| {
                        number(at).map_or(".".into(), |n| n.to_string())
                    });
                }
            }
            Self::RoomNames => {
                sheet.empty_line();
                sheet.room_names(board)?;
            }
            Self::Borders => {
                for side in Side::FORWARD {
                    sheet.grid(board.size.before(side), |cell| {
                        u8::from(board.has_border(cell, side))
                    });
                }
            }
            Self::Dots(_) => edges::write_dot_rows(sheet, board),
            Self::EdgeArrows(_) => edges::write_arrow_grids(sheet, board),
            Self::OnRim(kind) => {
                let number = edges::first_rim_number(board.size) + edges::rim_index(board, kind);
                sheet.grid(Size::new(1, 1), |_| number);
            }
            Self::Lines if board.genre.has(Place::Rim) => {
                edges::write_lines_with_rim(sheet, board, marks)
            }
            Self::Lines => {
                let token = SheetWriter::line_token(marks);
                for side in line_grids(board) {
                    sheet.grid(marks.size().before(side), |node| token(node, side));
                }
            }
            Self::Shading => {
                let dot = if marks.is_complete() { "." } else { "+" };
                let token = |is_shaded| if is_shaded { "#" } else { dot };
                sheet.grid(board.size, |cell| marks.shaded(cell).map_or(".", token));
            }
            Self::Notes(_) => sheet.grid(board.size, |_| "0"),
            Self::Ignored(_) => {}
            Self::Own { write, .. } => write(sheet, board, marks)?,
        }
        Ok(())
    }
}

/// The order of the two grids of lines. They are grids of the sides of cells, upright ones first,
/// so a line that runs along those sides has them the other way round.
fn line_grids(board: &Board) -> [Side; 2] {
    if board.genre.is_on_points() { [Side::Down, Side::Right] } else { Side::FORWARD }
}

//! The sections that pzprv3 files and plain texts are made of.

use super::{Code, Sheet, SheetWriter, Unwritable, code, edges};
use crate::base::grid::{Cell, Grid, Marks, Side, Size, Spot};
use crate::base::text::ParseError;
use crate::board::{BORDER, Board, ClueKind, Place, Sign};

/// The version of pzprv3 from which rooms are given by their borders, and not by their names.
const VERSION_WITH_BORDERS: u32 = 2;

pub(crate) enum Section {
    /// A token for each cell, as people type it: see [`ClueKind::typed`].
    Typed,
    /// A token for each cell, by this code, and this token for an empty one.
    Cells(Code, &'static str),
    /// The same for signs that no code can spell. A token may be read as a blank too.
    Spelled {
        read: fn(&str) -> Option<Option<Sign>>,
        write: fn(Sign) -> String,
    },
    /// A line of numbers for the columns, and one for the rows.
    Margins(&'static ClueKind),
    /// The name of each cell's room.
    RoomNames,
    /// The same, but a block is `.` and in no room.
    RoomNamesAndBlocks(&'static ClueKind),
    /// How many rooms there are, and the number of each cell's.
    RoomNumbers,
    Borders,
    /// Like borders, for signs of this kind on edges.
    Walls(&'static ClueKind),
    /// Borders in grids that have the rim too.
    BordersWithRim,
    /// A character for each cell, edge and corner.
    Dots(Code),
    EdgeArrows(&'static ClueKind),
    /// A line with the number of the spot on the rim where the only sign of this kind is.
    OnRim(&'static ClueKind),
    /// The solver's lines. Like the next four, a file may end before it.
    Lines,
    /// The same in grids that have the rim too.
    LinesWithRim,
    /// The solver's notes on grid points. They are passed over.
    NotesOnPoints,
    /// The solver's shading.
    Shading,
    /// The solver's colours in cells, from this version on. They are passed over.
    Notes(u32),
    /// A line that only changes how the clues look, and need not be there.
    Ignored(&'static str),
    /// The same, but this one is written, and any word is read in its place.
    Heading(&'static str),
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
    fn read_room_names<T>(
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
    /// Writes each cell's room as a number from `first`, or `.` if it is a `block`.
    fn room_names(
        &mut self,
        board: &Board,
        first: usize,
        block: Option<&ClueKind>,
    ) -> Result<(), Unwritable> {
        let rooms = board.rooms();
        if board.borders().any(|(a, _, b)| rooms.index[a] == rooms.index[b]) {
            return Err(Unwritable::new("a border that dangles inside a room"));
        }
        let mut numbers = (first..).map(|number: usize| number.to_string());
        let is_block = |cell| block.is_some_and(|block| board.is(cell, block));
        let name = |cells: &Vec<Cell>| (!is_block(cells[0])).then(|| numbers.next()).flatten();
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
            Self::Spelled { read, .. } => {
                sheet.read_typed(
                    board,
                    |token| if token == "." { Some(None) } else { read(token) },
                )?;
            }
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
            Self::RoomNamesAndBlocks(block) => {
                let expected = "a room's name, or `.` for a block";
                let is_block = sheet.read_room_names(board, expected, |name| Some(name == "."))?;
                is_block
                    .iter()
                    .filter(|it| it.1)
                    .for_each(|(cell, _)| board.put(cell, block.sign()));
            }
            Self::RoomNumbers => {
                sheet.line_if(|room_count| room_count.parse::<u32>().is_ok());
                sheet.read_room_names(board, "a room's number", |_| Some(()))?;
            }
            Self::Borders if sheet.version < VERSION_WITH_BORDERS => {
                Self::RoomNumbers.read(sheet, board, marks)?;
            }
            Self::Borders => Self::Walls(&BORDER).read(sheet, board, marks)?,
            Self::BordersWithRim => {
                edges::read_with_rim(
                    sheet,
                    "1 for a border, or 0",
                    is_border,
                    |cell, side, digit| {
                        board.set(
                            Place::Border,
                            Spot::Edge(cell, side),
                            (digit == 1).then(|| BORDER.sign()),
                        );
                    },
                )?;
            }
            Self::Walls(kind) => {
                for side in Side::FORWARD {
                    let digits =
                        sheet.grid(board.size.before(side), "1 for a border, or 0", is_border)?;
                    let drawn = digits.iter().filter(|&(_, digit)| digit == 1);
                    drawn.for_each(|(cell, _)| board.put(Spot::Edge(cell, side), kind.sign()));
                }
            }
            Self::Dots(code) => edges::read_dot_rows(sheet, board, code)?,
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
            Self::Lines
            | Self::LinesWithRim
            | Self::Shading
            | Self::Notes(_)
            | Self::NotesOnPoints
                if !sheet.has_more() => {}
            Self::NotesOnPoints => {
                sheet.grid(marks.size(), "a number", |token| token.parse::<u32>().ok())?;
            }
            Self::LinesWithRim => {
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
            Self::Heading(_) => {
                _ = sheet.line_if(|line| line.len() > 3 && line.chars().all(char::is_alphabetic))
            }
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
                    let sign = code.first().and_then(|(kind, _)| board.sign(kind.place, cell));
                    let token = sign.map(|sign| code::write_token(code, sign)).transpose()?;
                    Ok(token.filter(|token| !token.is_empty()).unwrap_or_else(|| blank.into()))
                };
                let tokens = board.size.cells().map(token).collect::<Result<_, Unwritable>>()?;
                let tokens = Grid::from_vec(board.size, tokens);
                sheet.grid(board.size, |cell| &tokens[cell]);
            }
            Self::Spelled { write, .. } => {
                let token = |cell| board.at(cell).map(write).filter(|token| !token.is_empty());
                sheet.grid(board.size, |cell| token(cell).unwrap_or(".".into()));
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
                sheet.room_names(board, 1, None)?;
            }
            Self::RoomNamesAndBlocks(block) => {
                if board.genre.0.text.len() > 1 {
                    sheet.empty_line();
                }
                sheet.room_names(board, 1, Some(block))?;
            }
            Self::RoomNumbers => {
                sheet.grid(Size::new(1, 1), |_| board.rooms().cells.len());
                sheet.room_names(board, 0, None)?;
            }
            Self::Borders => Self::Walls(&BORDER).write(sheet, board, marks)?,
            Self::BordersWithRim => edges::write_with_rim(sheet, board.size, |cell, side| {
                if board.has_border(cell, side) { "1" } else { "0" }
            }),
            Self::Walls(kind) => {
                for side in Side::FORWARD {
                    sheet.grid(board.size.before(side), |cell| {
                        u8::from(board.is(Spot::Edge(cell, side), kind))
                    });
                }
            }
            Self::Dots(code) => edges::write_dot_rows(sheet, board, code),
            Self::EdgeArrows(_) => edges::write_arrow_grids(sheet, board),
            Self::OnRim(kind) => {
                let number = edges::first_rim_number(board.size) + edges::rim_index(board, kind);
                sheet.grid(Size::new(1, 1), |_| number);
            }
            Self::LinesWithRim => edges::write_lines_with_rim(sheet, board, marks),
            Self::NotesOnPoints => sheet.grid(marks.size(), |_| "0"),
            Self::Heading(word) => sheet.grid(Size::new(1, 1), |_| word),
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

fn is_border(token: &str) -> Option<usize> {
    ["0", "1"].iter().position(|&digit| digit == token)
}

/// The order of the two grids of lines. They are grids of the sides of cells, upright ones first,
/// so a line that runs along those sides has them the other way round.
fn line_grids(board: &Board) -> [Side; 2] {
    if board.genre.is_on_points() { [Side::Down, Side::Right] } else { Side::FORWARD }
}

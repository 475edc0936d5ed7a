//! Boards that borders divide into rooms.

use crate::formats::{Link, ParseError, Sheet, SheetWriter, Unwritable, body};
use crate::grid::{Cell, Grid, Marks, Side, Size, pieces};

#[derive(Clone, Debug)]
pub(crate) struct Rooms {
    /// Each cell's border to the right, and below. A border may dangle inside a room.
    pub borders: Grid<[bool; 2]>,
    /// Each room's cells. Rooms lie in the reading order of their first cells.
    pub cells: Vec<Vec<Cell>>,
    pub of: Grid<usize>,
}

impl Rooms {
    pub(crate) fn new(size: Size, is_border: impl Fn(Cell, Side) -> bool) -> Self {
        let borders = Grid::from_fn(size, |cell| {
            Side::FORWARD.map(|side| size.step(cell, side).is_some() && is_border(cell, side))
        });
        let mut rooms = Self { borders, cells: Vec::new(), of: Grid::filled(size, 0) };
        rooms.cells = pieces(&Grid::filled(size, true), |cell| {
            let open = |side| size.step(cell, side).filter(|_| !rooms.has_border(cell, side));
            Side::ALL.map(open).into_iter().flatten()
        });
        for (index, cells) in rooms.cells.iter().enumerate() {
            cells.iter().for_each(|&cell| rooms.of[cell] = index);
        }
        rooms
    }

    /// With a border wherever two names differ.
    pub(crate) fn named(names: &Grid<impl PartialEq>) -> Self {
        Self::new(names.size, |cell, side| {
            cell.neighbour(side).is_some_and(|next| names[cell] != names[next])
        })
    }

    pub(crate) fn size(&self) -> Size {
        self.borders.size
    }

    pub(crate) fn has_border(&self, cell: Cell, side: Side) -> bool {
        self.size().edge(cell, side).is_some_and(|(first, index)| self.borders[first][index])
    }

    /// The edges that cross a border.
    pub(crate) fn crossings(&self) -> impl Iterator<Item = (Cell, Side, Cell)> {
        self.size().edges().filter(|&(cell, side, _)| self.has_border(cell, side))
    }

    /// How many lines leave `cells` across a border. One across a dangling border counts twice.
    pub(crate) fn crossed(&self, cells: &[Cell], marks: &Marks) -> usize {
        let sides = cells.iter().flat_map(|&cell| Side::ALL.map(|side| (cell, side)));
        sides
            .filter(|&(cell, side)| marks.has_line(cell, side) && self.has_border(cell, side))
            .count()
    }

    pub(crate) fn read_link(link: &mut Link) -> Result<Self, ParseError> {
        let mut read = |side| {
            let size = link.size.before(side);
            link.body.packed(size.area(), 2).map(|bits| Grid::from_vec(size, bits))
        };
        let borders = [read(Side::Right)?, read(Side::Down)?];
        Ok(Self::new(link.size, |cell, side| borders[side as usize][cell] == 1))
    }

    pub(crate) fn link_body(&self) -> String {
        let bits = |side| {
            self.size().before(side).cells().map(move |cell| self.has_border(cell, side).into())
        };
        Side::FORWARD.map(|side| body::packed(bits(side), 2)).concat()
    }

    pub(crate) fn read_pzprv3(sheet: &mut Sheet, version: u32) -> Result<Self, ParseError> {
        if version < 2 {
            sheet.line_if(|room_count| room_count.parse::<u32>().is_ok());
            return Self::read_names(sheet);
        }
        let is_border = |token: &str| ["0", "1"].iter().position(|&digit| digit == token);
        let mut read =
            |side| sheet.grid(sheet.size.before(side), "1 for a border, or 0", is_border);
        let borders = [read(Side::Right)?, read(Side::Down)?];
        Ok(Self::new(sheet.size, |cell, side| borders[side as usize][cell] == 1))
    }

    pub(crate) fn write_pzprv3(&self, sheet: &mut SheetWriter) {
        for side in Side::FORWARD {
            sheet.grid(self.size().before(side), |cell| u8::from(self.has_border(cell, side)));
        }
    }

    pub(crate) fn read_names(sheet: &mut Sheet) -> Result<Self, ParseError> {
        sheet.skip_empty_rows();
        sheet.cells("a room's name, such as 1", |token| (token != ".").then_some(()))?;
        Ok(Self::named(&sheet.as_typed()))
    }

    /// Writes each cell's room as a number, or `.` unless it `is_room`. Those must say all that the
    /// borders do.
    pub(crate) fn write_names(
        &self,
        sheet: &mut SheetWriter,
        is_room: impl Fn(&[Cell]) -> bool,
    ) -> Result<(), Unwritable> {
        if self.crossings().any(|(a, _, b)| self.of[a] == self.of[b]) {
            return Err(Unwritable("a border that dangles inside a room"));
        }
        let mut numbers = (1..).map(|number: usize| number.to_string());
        let name = |cells: &Vec<Cell>| is_room(cells).then(|| numbers.next()).flatten();
        let names = Vec::from_iter(self.cells.iter().map(name));
        sheet.grid(self.size(), |cell| names[self.of[cell]].as_deref().unwrap_or("."));
        Ok(())
    }
}

//! Country Road: the loop visits each room once, a number says how many of its room's cells it
//! visits, and of two cells with a border between them it visits at least one.

mod check;
mod codec;
mod print;
mod set;

use std::collections::BTreeMap;

use super::{Clues, Entry, LinkFlags, Nodes, Number, Variant};
use crate::grid::{Cell, Grid, Side, Size, pieces};
use crate::model::{Focus, Line, Model, Rule};

pub(super) static ENTRY: Entry = Entry {
    names: &["country", "countryroad"],
    title: "Country Road",
    pzpr: ("country", 2),
    variant: Some(Variant {
        link: 'e',
        pzprv3: "country_empty",
        text: "skip",
        rule: "The loop may skip rooms.",
    }),
    link_flags: LinkFlags::NONE,
    nodes: Nodes::Cells,
    has_shading: false,
    print: print::PRINT,
    design: set::DESIGN,
    read_link: codec::read_link,
    read_pzprv3: codec::read_pzprv3,
    read_text: codec::read_text,
    read_tatham: None,
};

#[derive(Debug)]
struct Room {
    /// The first is the first in reading order.
    cells: Vec<Cell>,
    number: Option<Number>,
}

impl Room {
    /// On puzz.link a zero says nothing.
    fn count(&self) -> Option<usize> {
        self.number.and_then(Number::known).filter(|&count| count > 0)
    }
}

static BORDER: Rule =
    Rule::new("Of two cells across a border, the loop visits at least one", Focus::Marks);
static NUMBER: Rule =
    Rule::new("The {n} at {at} counts its room's cells on the loop", Focus::Marks);
static ONE_VISIT: Rule =
    Rule::new("The loop enters and leaves the room at {at} just once", Focus::Marks);
static AT_MOST_ONE_VISIT: Rule =
    Rule::new("The loop enters the room at {at} at most once", Focus::Marks);

static STRETCH: Rule = Rule::new(
    "The {n} at {at} counts the cells of one stretch of the loop within its room",
    Focus::Marks,
);
static NO_RETURN: Rule = Rule::new(
    "The loop cannot go from the room at {at} to the next and straight back",
    Focus::Marks,
);

#[derive(Debug)]
struct Country {
    /// Each cell's border to the right, and below. A border may dangle inside a room.
    borders: Grid<[bool; 2]>,
    /// In the order of their first cells.
    rooms: Vec<Room>,
    room_of: Grid<usize>,
    /// The loop need not visit every room.
    may_skip: bool,
}

impl Country {
    /// A board without numbers.
    fn new(size: Size, is_border: impl Fn(Cell, Side) -> bool, may_skip: bool) -> Self {
        let borders = Grid::from_fn(size, |cell| {
            Side::FORWARD.map(|side| size.step(cell, side).is_some() && is_border(cell, side))
        });
        let mut country =
            Self { borders, rooms: Vec::new(), room_of: Grid::filled(size, 0), may_skip };
        let rooms = pieces(&Grid::filled(size, true), |cell| {
            let open = Side::ALL
                .map(|side| size.step(cell, side).filter(|_| !country.has_border(cell, side)));
            open.into_iter().flatten()
        });
        for (index, cells) in rooms.into_iter().enumerate() {
            cells.iter().for_each(|&cell| country.room_of[cell] = index);
            country.rooms.push(Room { cells, number: None });
        }
        country
    }

    fn has_border(&self, cell: Cell, side: Side) -> bool {
        self.size().edge(cell, side).is_some_and(|(first, index)| self.borders[first][index])
    }

    /// Gives each room the number that is in any of its cells, or returns a second one's cell.
    fn place(&mut self, numbers: &Grid<Option<Number>>) -> Result<(), Cell> {
        for (cell, number) in numbers.iter().filter(|(_, number)| number.is_some()) {
            if std::mem::replace(&mut self.rooms[self.room_of[cell]].number, number).is_some() {
                return Err(cell);
            }
        }
        Ok(())
    }

    /// The number that is written in `cell`.
    fn number(&self, cell: Cell) -> Option<Number> {
        let room = &self.rooms[self.room_of[cell]];
        room.number.filter(|_| room.cells[0] == cell)
    }
}

impl Clues for Country {
    fn size(&self) -> Size {
        self.borders.size
    }

    fn is_variant(&self) -> bool {
        self.may_skip
    }

    fn model(&self) -> Model {
        let mut model = Model::new(self.size(), Line::Loop);
        let mut exits = vec![Vec::new(); self.rooms.len()];
        let mut dangling = exits.clone();
        for (a, side, b) in
            self.size().edges().filter(|&(cell, side, _)| self.has_border(cell, side))
        {
            model.because(&BORDER, a);
            model.any([model.visited(a), model.visited(b)]);
            match [a, b].map(|cell| self.room_of[cell]) {
                [room, other] if room == other => dangling[room].push(model.edge(a, side)),
                rooms => rooms.iter().for_each(|&room| exits[room].push(model.edge(a, side))),
            }
        }
        for room in &self.rooms {
            if let Some(count) = room.count() {
                model.because(&NUMBER, room.cells[0]).number(count).clue(room.cells[0]);
                model.count(
                    Vec::from_iter(room.cells.iter().map(|&cell| model.visited(cell))),
                    count..=count,
                );
            }
        }
        // Where there are other rooms to visit, the loop must leave each.
        let least_exits = if self.may_skip || self.rooms.len() == 1 { 0 } else { 2 };
        for ((exits, mut crossings), room) in exits.into_iter().zip(dangling).zip(&self.rooms) {
            model.because(
                if least_exits == 2 { &ONE_VISIT } else { &AT_MOST_ONE_VISIT },
                room.cells[0],
            );
            // Crossing a dangling border counts as leaving the room and coming back.
            if !crossings.is_empty() {
                let is_left = model.fresh();
                exits.iter().for_each(|&exit| model.any([!exit, is_left]));
                model.any(exits.iter().copied().chain([!is_left]));
                crossings.push(is_left);
                model.count(crossings, 0..=1);
            }
            model.count(exits, least_exits..=2);
        }
        model
    }

    /// What follows from a room's cells on the loop being one stretch.
    fn add_lemmas(&self, model: &mut Model) {
        if self.may_skip || self.rooms.len() < 3 {
            return;
        }
        let mut between = BTreeMap::<_, Vec<_>>::new();
        for (a, side, b) in self.size().edges() {
            let rooms = [a, b].map(|cell| self.room_of[cell]);
            between
                .entry([rooms[0].min(rooms[1]), rooms[0].max(rooms[1])])
                .or_default()
                .push(model.edge(a, side));
        }
        for ([room, other], edges) in between {
            let first = self.rooms[room].cells[0];
            if room != other && edges.len() > 1 {
                model.because(&NO_RETURN, first);
                model.count(edges, 0..=1);
            } else if let Some(count) = self.rooms[room].count().filter(|_| room == other) {
                model.because(&STRETCH, first).number(count).clue(first);
                model.count(edges, count - 1..=count - 1);
            }
        }
        for (cell, room) in self.room_of.iter() {
            let within = |side: &Side| {
                self.size().step(cell, *side).is_some_and(|next| self.room_of[next] == room)
            };
            let (room, ways) = (&self.rooms[room], Side::ALL.into_iter().filter(within));
            let stays_alone: Vec<_> =
                ways.map(|side| model.edge(cell, side)).chain([!model.visited(cell)]).collect();
            if let Some(count @ 2..) = room.count() {
                model.because(&STRETCH, room.cells[0]).number(count).clue(room.cells[0]);
                model.any(stays_alone);
            }
        }
    }
}

//! Country Road: the loop visits each room once, a number says how many of its room's cells it
//! visits, and of two cells with a border between them it visits at least one.

mod check;
mod codec;
mod print;
mod set;

use super::common::rooms::Rooms;
use super::{Clues, Entry, LinkFlags, Nodes, Number, Variant, Variants};
use crate::grid::{Cell, Grid, Side, Size};
use crate::model::{Focus, Line, Model, Rule};

pub(super) static ENTRY: Entry = Entry {
    names: &["country", "countryroad"],
    title: "Country Road",
    pzpr: ("country", 2),
    variants: &[Variant {
        link: 'e',
        pzprv3: "country_empty",
        text: "skip",
        rule: "The loop may skip rooms.",
    }],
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
    rooms: Rooms,
    /// One for each room.
    numbers: Vec<Option<Number>>,
    /// The loop need not visit every room.
    may_skip: bool,
}

impl Country {
    /// A board without numbers.
    fn new(rooms: Rooms, may_skip: bool) -> Self {
        Self { numbers: vec![None; rooms.cells.len()], rooms, may_skip }
    }

    /// Gives each room the number that is in any of its cells, or returns a second one's cell.
    fn place(&mut self, numbers: &Grid<Option<Number>>) -> Result<(), Cell> {
        for (cell, number) in numbers.iter().filter(|(_, number)| number.is_some()) {
            if std::mem::replace(&mut self.numbers[self.rooms.of[cell]], number).is_some() {
                return Err(cell);
            }
        }
        Ok(())
    }

    /// The number that is written in `cell`.
    fn number(&self, cell: Cell) -> Option<Number> {
        let room = self.rooms.of[cell];
        self.numbers[room].filter(|_| self.rooms.cells[room][0] == cell)
    }

    /// What a room's number says. On puzz.link a zero says nothing.
    fn count(&self, room: usize) -> Option<usize> {
        self.numbers[room].and_then(Number::known).filter(|&count| count > 0)
    }

    /// The cells of each room whose number says something, and what it says.
    fn counts(&self) -> impl Iterator<Item = (&[Cell], usize)> {
        let rooms = self.rooms.cells.iter().enumerate();
        rooms.filter_map(|(room, cells)| Some((&cells[..], self.count(room)?)))
    }
}

impl Clues for Country {
    fn size(&self) -> Size {
        self.rooms.size()
    }

    fn variants(&self) -> Variants {
        Variants::first_if(self.may_skip)
    }

    fn model(&self) -> Model {
        let (mut model, rooms) = (Model::new(self.size(), Line::Loop), &self.rooms);
        let mut exits = vec![Vec::new(); rooms.cells.len()];
        let mut dangling = exits.clone();
        for (a, side, b) in rooms.crossings() {
            model.because(&BORDER, a);
            model.any([model.visited(a), model.visited(b)]);
            match [a, b].map(|cell| rooms.of[cell]) {
                [room, other] if room == other => dangling[room].push(model.edge(a, side)),
                rooms => rooms.iter().for_each(|&room| exits[room].push(model.edge(a, side))),
            }
        }
        for (cells, count) in self.counts() {
            model.because(&NUMBER, cells[0]).number(count).clue(cells[0]);
            model.count(
                Vec::from_iter(cells.iter().map(|&cell| model.visited(cell))),
                count..=count,
            );
        }
        // Where there are other rooms to visit, the loop must leave each.
        let least_exits = if self.may_skip || rooms.cells.len() == 1 { 0 } else { 2 };
        for ((exits, mut crossings), cells) in exits.into_iter().zip(dangling).zip(&rooms.cells) {
            model.because(if least_exits == 2 { &ONE_VISIT } else { &AT_MOST_ONE_VISIT }, cells[0]);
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

    fn search_model(&self) -> Model {
        let mut model = self.model();
        self.add_lemmas(&mut model);
        model
    }

    /// What follows from a room's cells on the loop being one stretch.
    fn add_lemmas(&self, model: &mut Model) {
        let rooms = &self.rooms;
        if self.may_skip || rooms.cells.len() < 3 {
            return;
        }
        let pair = |(a, side, b)| {
            let (one, other) = (rooms.of[a], rooms.of[b]);
            ([one.min(other), one.max(other)], model.edge(a, side))
        };
        let mut pairs = Vec::from_iter(self.size().edges().map(pair));
        pairs.sort_by_key(|pair| pair.0);
        for between in pairs.chunk_by(|a, b| a.0 == b.0) {
            let ([room, other], edges) = (between[0].0, between.iter().map(|pair| pair.1));
            let first = rooms.cells[room][0];
            if room != other && edges.len() > 1 {
                model.because(&NO_RETURN, first);
                model.count(edges, 0..=1);
            } else if let Some(count) = self.count(room).filter(|_| room == other) {
                model.because(&STRETCH, first).number(count).clue(first);
                model.count(edges, count - 1..=count - 1);
            }
        }
        for (cell, room) in rooms.of.iter() {
            let Some(count @ 2..) = self.count(room) else { continue };
            let within = |side: &Side| {
                self.size().step(cell, *side).is_some_and(|next| rooms.of[next] == room)
            };
            let ways = Side::ALL.into_iter().filter(within).map(|side| model.edge(cell, side));
            let is_not_alone = Vec::from_iter(ways.chain([!model.visited(cell)]));
            let first = rooms.cells[room][0];
            model.because(&STRETCH, first).number(count).clue(first);
            model.any(is_not_alone);
        }
    }
}

//! What each element of a drawing means on a board.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Map, Value, json};

use super::frame::Frame;
use super::points::{ARROWS, Place};
use super::read::quoted;
use super::visibility::{Backgrounds, Colour};
use crate::genres::{Board, Genre, Glyph, Nodes, Number};
use crate::grid::{Cell, Grid, Side};

/// Penpa+'s names for the kinds of element, and ours. Shading and symbols come before the numbers
/// on them, and all of those before the edges around them.
const KINDS: [(&str, &str); 17] = [
    ("surface", "shading"),
    ("symbol", "a symbol"),
    ("number", "text"),
    ("numberS", "text in a corner"),
    ("wall", "a wall"),
    ("lineE", "an edge"),
    ("line", "a line"),
    ("deletelineE", "an erased edge"),
    ("freeline", "a free line"),
    ("freelineE", "a free edge"),
    ("cage", "a cage"),
    ("killercages", "a cage"),
    ("thermo", "a thermometer"),
    ("nobulbthermo", "a thermometer"),
    ("arrows", "a long arrow"),
    ("direction", "a long arrow"),
    ("squareframe", "a frame"),
];
const MOST_NAMED: usize = 10;

/// Styles of text.
const WHITE_CIRCLED: u64 = 6;
const BLACK_CIRCLED: u64 = 7;
const RED_CIRCLED: u64 = 11;

/// The names of some elements for a message, each with the cell of the first.
#[derive(Default)]
struct Names(BTreeMap<String, Option<Cell>>);

impl Names {
    fn add(&mut self, name: &str, cell: Option<Cell>) {
        if self.0.len() < MOST_NAMED {
            self.0.entry(name.into()).or_insert(cell);
        }
    }

    fn list(&self) -> Option<String> {
        let name = |(name, cell): (&String, &Option<Cell>)| match cell {
            Some(cell) => format!("{name} at {cell}"),
            None => name.clone(),
        };
        (!self.0.is_empty()).then(|| Vec::from_iter(self.0.iter().map(name)).join(", "))
    }
}

pub(super) struct Elements<'a> {
    genre: Genre,
    frame: Frame,
    backgrounds: Backgrounds<'a>,
    board: Board,
    /// The places with text that can be seen.
    inscribed: BTreeSet<Place>,
    /// Those without a meaning.
    refused: Names,
    unseen: Names,
}

impl<'a> Elements<'a> {
    pub(super) fn new(
        genre: Genre,
        frame: Frame,
        backgrounds: Backgrounds<'a>,
        is_cell: &Grid<bool>,
    ) -> Self {
        let board = Board::new(is_cell.map(|_| None));
        let (inscribed, refused, unseen) = Default::default();
        let mut elements = Self { genre, frame, backgrounds, board, inscribed, refused, unseen };
        for cell in is_cell.size.cells().filter(|&cell| !is_cell[cell]) {
            if elements.put(cell, Glyph::Block).is_none() {
                elements.refuse("a missing cell", Some(cell));
            }
        }
        elements
    }

    pub(super) fn refuse(&mut self, name: &str, cell: Option<Cell>) {
        self.refused.add(name, cell);
    }

    pub(super) fn into_board(self, warnings: &mut Vec<String>) -> Result<Board, String> {
        if let Some(names) = self.refused.list() {
            return Err(format!("the drawing has what {} has no meaning for: {names}", self.genre));
        }
        let warning = |names| format!("what cannot be seen in the drawing is left out: {names}");
        warnings.extend(self.unseen.list().map(warning));
        Ok(self.board)
    }

    pub(super) fn read(&mut self, layer: &Map<String, Value>) {
        for (key, value) in layer.get("number").and_then(Value::as_object).into_iter().flatten() {
            let places = self.places(key);
            if !is_blank(value) && !self.backgrounds.hide("number", key, &places, value) {
                self.inscribed.extend(places);
            }
        }
        let is_other = |kind: &&String| {
            !kind.starts_with("command_") && KINDS.iter().all(|known| known.0 != *kind)
        };
        let others = layer.keys().filter(is_other).map(|kind| (kind.as_str(), quoted(kind)));
        for (kind, name) in KINDS.map(|(kind, name)| (kind, name.into())).into_iter().chain(others)
        {
            match layer.get(kind) {
                Some(Value::Object(all)) => {
                    all.iter().for_each(|(key, value)| self.element(kind, &name, key, value));
                }
                // One that has been erased is left as an empty list.
                Some(Value::Array(all))
                    if all.iter().all(|one| one[0].is_null() && one.is_array()) => {}
                Some(Value::Null) | None => {}
                Some(_) => self.refuse(&name, None),
            }
        }
    }

    fn places(&self, key: &str) -> Vec<Place> {
        let places = key.split(',').map(|number| self.frame.place(number.parse().ok()?));
        places.take(3).collect::<Option<_>>().unwrap_or_default()
    }

    fn element(&mut self, kind: &str, name: &str, key: &str, value: &Value) {
        let places = self.places(key);
        let is_text = matches!(kind, "number" | "numberS");
        let is_hidden = self.backgrounds.hide(kind, key, &places, value);
        let meaning = match (kind, &places[..]) {
            _ if is_text && is_blank(value) && !self.is_circled(&places, value) => Some(()),
            _ if is_hidden => None,
            ("surface", &[place]) => self.surface(place, value),
            ("symbol", &[place]) => self.symbol(place, value),
            ("number", &[place]) => self.number(place, value),
            ("numberS", &[place]) if self.genre.has_rooms() => {
                // Its third field is not a size, but the way that it is turned.
                self.number(place, &json!([value[0], value[1]]))
            }
            ("wall", &[from, to]) => self.gate(from, to),
            ("lineE", &[from, to]) => self.border(from, to, value),
            _ => None,
        };
        if meaning.is_none() {
            let detail = match kind {
                "symbol" => value[1].as_str().map(|shape| format!("the symbol {}", quoted(shape))),
                _ if is_text => text(value).map(|text| format!("the text {}", quoted(&text))),
                _ => None,
            };
            let cell = places.first().and_then(|&Place(y, x)| self.cell(Place(y | 1, x | 1)));
            let is_unseen = is_hidden || self.frame.cuts_off(&places);
            let names = if is_unseen { &mut self.unseen } else { &mut self.refused };
            names.add(detail.as_deref().unwrap_or(name), cell);
        }
    }

    fn cell(&self, place: Place) -> Option<Cell> {
        place.cell(self.board.size())
    }

    fn has(&self, glyph: Glyph) -> bool {
        self.genre.glyphs().iter().any(|own| own.name() == glyph.name())
    }

    /// Only into an empty cell, and only what the genre has.
    fn put(&mut self, cell: Cell, glyph: Glyph) -> Option<()> {
        let is_free = self.board.glyphs[cell].is_none_or(|old| old == glyph);
        (is_free && self.has(glyph)).then(|| self.board.glyphs[cell] = Some(glyph))
    }

    fn surface(&mut self, place: Place, colour: &Value) -> Option<()> {
        // Where the solver shades, a dark cell is a part of the answer that has been given, unless
        // it is the background of a clue.
        let is_block = match colour.as_u64()? {
            0 => return Some(()),
            1 | 3 | 4 | 8 if self.genre.0.has_shading && self.inscribed.contains(&place) => {
                return Some(());
            }
            3 | 8 => !self.genre.shades_its_line(),
            1 | 4 => !self.genre.0.has_shading,
            _ => false,
        };
        self.put(self.cell(place).filter(|_| is_block)?, Glyph::Block)
    }

    fn symbol(&mut self, place: Place, symbol: &Value) -> Option<()> {
        let glyph = match (symbol[0].as_u64()?, symbol[1].as_str()?) {
            (1 | 8, "circle_L" | "circle_M") if self.has(Glyph::Start) => Glyph::Start,
            (1 | 8, "circle_L" | "circle_M") => Glyph::WhiteCircle,
            (2, "circle_L" | "circle_M") => Glyph::BlackCircle,
            _ => return None,
        };
        self.put(self.cell(place)?, glyph)
    }

    /// Whether text stands in a circle of its own. A plain white disc only makes it legible, and a
    /// black one on a black cell is not seen.
    fn is_circled(&self, places: &[Place], element: &Value) -> bool {
        let is_on_black = |&place: &Place| self.backgrounds.shading(place) == Some(Colour::Black);
        match element[1].as_u64() {
            Some(WHITE_CIRCLED | RED_CIRCLED) => true,
            Some(BLACK_CIRCLED) => !places.iter().any(is_on_black),
            _ => false,
        }
    }

    fn number(&mut self, place: Place, element: &Value) -> Option<()> {
        let text = text(element)?;
        let (digits, arrow) =
            match (element[2].as_str().unwrap_or("1"), text.trim().split_once('_')) {
                ("2", Some((digits, to))) => (digits, Some(self.arrow(to, &element[3])?)),
                ("1" | "2" | "5" | "6" | "8" | "10", None) => (text.trim(), None),
                _ => return None,
            };
        let number = match digits.trim() {
            "" | "?" | "？" => Number::Hidden,
            digits => Number::Known(digits.parse().ok()?),
        };
        if self.is_circled(&[place], element) {
            let is_start = element[1] == WHITE_CIRCLED && arrow.is_none();
            return self.put(self.cell(place).filter(|_| is_start)?, Glyph::Start);
        }
        let Some(cell) = self.cell(place) else {
            return self.count(place, arrow.is_none().then_some(number)?);
        };
        let glyph = match (self.board.glyphs[cell], number) {
            // That is the number of gates, which says nothing.
            (Some(Glyph::Start), _) if arrow.is_none() => return Some(()),
            (Some(Glyph::Block), _) if self.has(Glyph::Start) => match number {
                Number::Known(number) => Glyph::Post(arrow, number),
                Number::Hidden => Glyph::Block,
            },
            _ => arrow.map_or(Glyph::Number(number), |side| Glyph::Arrow(side, number)),
        };
        self.board.glyphs[cell].take_if(|&mut old| old == Glyph::Block);
        self.put(cell, glyph)
    }

    /// Where an arrow is seen to point. It turns with the drawing, and then with its own text.
    fn arrow(&self, digit: &str, reading_direction: &Value) -> Option<Side> {
        let side = self.frame.turn.side(*ARROWS.get(digit.parse::<usize>().ok()?)?);
        let reading_direction = reading_direction.as_str().unwrap_or("R");
        let quarters = ["R", "D", "L", "U"].iter().position(|&way| way == reading_direction)?;
        Some(Side::ALL[(side as usize + quarters) % 4])
    }

    /// A number just outside the board, on any side. A question mark there says nothing.
    fn count(&mut self, place: Place, number: Number) -> Option<()> {
        let (size, [row, col]) = (self.board.size(), place.centre()?);
        let slot = match () {
            _ if !self.genre.has_margins() => None,
            _ if row == -1 || row == size.rows as i64 => {
                self.board.col_counts.get_mut(usize::try_from(col).ok()?)
            }
            _ if col == -1 || col == size.cols as i64 => {
                self.board.row_counts.get_mut(usize::try_from(row).ok()?)
            }
            _ => None,
        }?;
        let Number::Known(count) = number else { return Some(()) };
        (*slot.get_or_insert(count) == count).then_some(())
    }

    fn gate(&mut self, from: Place, to: Place) -> Option<()> {
        let (middle, along) = stroke(from, to)?;
        let glyph = if along.is_horizontal() { Glyph::LevelGate } else { Glyph::UprightGate };
        self.put(self.cell(middle)?, glyph)
    }

    fn border(&mut self, from: Place, to: Place, style: &Value) -> Option<()> {
        let is_solid = matches!(style.as_u64(), Some(2 | 4 | 5 | 21));
        let (middle, along) =
            stroke(from, to).filter(|_| is_solid && (from.0 | from.1) & 1 == 0)?;
        let across = if along.is_horizontal() { Side::Down } else { Side::Right };
        let is_closed = |cell: Cell| {
            self.board.glyphs[cell]
                .is_some_and(|glyph| glyph == Glyph::Block || glyph.number().is_some())
        };
        match [-1, 1].map(|halves| self.cell(middle.moved(across, halves))) {
            _ if self.genre.0.nodes == Nodes::GridPoints => return None,
            [None, None] => return None,
            [Some(cell), Some(_)] if self.genre.has_rooms() => {
                self.board.set_border(cell, across, true)
            }
            // Along the rim, or a cell that the line cannot enter, it is only an ornament.
            [Some(a), Some(b)] if !is_closed(a) && !is_closed(b) => return None,
            _ => {}
        }
        Some(())
    }
}

fn text(element: &Value) -> Option<String> {
    element[0].as_str().map(String::from).or(element[0].as_u64().map(|number| number.to_string()))
}

fn is_blank(element: &Value) -> bool {
    text(element).is_some_and(|text| text.trim().is_empty())
}

/// The middle and the direction of a stroke that is one cell long.
fn stroke(from: Place, to: Place) -> Option<(Place, Side)> {
    let (first, last) = (from.min(to), from.max(to));
    let along = Side::FORWARD.into_iter().find(|&side| first.moved(side, 2) == last)?;
    Some((first.moved(along, 1), along))
}

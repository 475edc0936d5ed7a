//! What each element of a drawing means on a board.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Map, Value, json};

use super::frame::Frame;
use super::points::{ARROW_STYLES, ARROWS, Place, WHITE_CELL};
use super::read::quoted;
use super::seen::{Seen, Shape, agree};
use super::symbols;
use super::visibility::{Backgrounds, Colour};
use crate::base::grid::{Cell, Grid, Side, Spot};
use crate::board::{
    self, Board, ClueKind, Figure, Fill, Genre, LETTERS, List, Number, Passage, Sign,
};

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
/// What a grey or missing cell may stand for, the likeliest first.
const BLOCKS: [Fill; 3] = [Fill::Grey, Fill::Hatched, Fill::Black];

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
        let board = Board::empty(genre, is_cell.size);
        let (inscribed, refused, unseen) = Default::default();
        let mut elements = Self { genre, frame, backgrounds, board, inscribed, refused, unseen };
        // Only those pieces of the rim that are drawn are there.
        let gap = genre.kinds().find(|kind| matches!(kind.look.figure, Some(Figure::Gap)));
        for (gap, spot) in gap
            .into_iter()
            .flat_map(|it| elements.board.spots(it.place).map(move |at| (it, at)))
            .collect::<Vec<_>>()
        {
            elements.board.put(spot, gap.sign());
        }
        for cell in is_cell.size.cells().filter(|&cell| !is_cell[cell]) {
            if elements.fill(Place::of(cell), &BLOCKS).is_none() {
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
            ("numberS", &[place]) if self.genre.has(board::Place::Quarter) => {
                self.number_at_a_side(place, key, value)
            }
            ("numberS", &[place])
                if self.genre.has_rooms() || self.genre.has(board::Place::End) =>
            {
                // Its third field is not a size, but the way that it is turned.
                self.number(place, &json!([value[0], value[1]]))
            }
            ("wall", &[from, to]) => self.dashes(from, to),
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
        place.cell(self.board.size)
    }

    /// The spot that `place` stands for, and the kinds of clue that are seen there.
    fn kinds_at(&self, place: Place) -> Option<(Spot, Vec<&'static ClueKind>)> {
        let size = self.board.size;
        let is_outside =
            |kind: &ClueKind| kind.place == board::Place::Rim && kind.passage != Passage::End;
        let beside = |side: Side| Some(Spot::Edge(place.moved(side, -2).cell(size)?, side));
        let spot = match self.genre.kinds().any(is_outside) && place.cell(size).is_none() {
            true => Side::ALL.into_iter().find_map(beside)?,
            false => place.spot(size)?,
        };
        let is_there = |kind: &&ClueKind| {
            !matches!(kind.place, board::Place::Border | board::Place::End | board::Place::Quarter)
                && kind.place.index(size, spot).is_some()
        };
        Some((spot, self.genre.kinds().filter(is_there).collect()))
    }

    /// Puts a sign that is all that `place` has, and that is of the first kind to give one.
    fn put(
        &mut self,
        place: Place,
        sign: impl Fn(&'static ClueKind) -> Option<Sign>,
    ) -> Option<()> {
        let (spot, kinds) = self.kinds_at(place)?;
        let ends = self.genre.kinds().filter(|kind| kind.place == board::Place::End);
        let sign = kinds.into_iter().chain(ends).find_map(sign)?;
        let old = self.board.sign(sign.kind.place, spot);
        let is_free = old.is_none_or(|old| {
            old.kind.look.fill == sign.kind.look.fill && old.kind.look.fill.is_some()
        });
        is_free.then(|| self.board.put(spot, Sign { side: sign.kind.sign_at(spot).side, ..sign }))
    }

    fn number_at_a_side(&mut self, place: Place, key: &str, element: &Value) -> Option<()> {
        let side = self.frame.side(key.parse().ok()?)?;
        let (spot, number) =
            (Spot::Edge(self.cell(place)?, side), text(element)?.trim().parse().ok()?);
        let kind = self.genre.kinds().find(|kind| kind.place == board::Place::Quarter)?;
        kind.with(spot, Some(Number::Known(number)), Some(side))
            .map(|sign| self.board.put(spot, sign))
    }

    /// Adds something to what is seen at `place`, if some kind of clue looks like the result.
    fn add(&mut self, place: Place, change: impl FnOnce(&mut Seen) -> Option<()>) -> Option<()> {
        let (spot, kinds) = self.kinds_at(place)?;
        let old = kinds.iter().find_map(|kind| self.board.sign(kind.place, spot));
        let mut seen = old.map(Seen::of).unwrap_or_default();
        change(&mut seen)?;
        seen.sign(&kinds, spot).map(|sign| self.board.put(spot, sign))
    }

    /// Fills a cell with the first of `fills` that has a meaning.
    fn fill(&mut self, place: Place, fills: &[Fill]) -> Option<()> {
        fills.iter().find_map(|&fill| self.add(place, |seen| agree(&mut seen.fill, fill)))
    }

    fn surface(&mut self, place: Place, colour: &Value) -> Option<()> {
        // Where the solver shades, a dark cell is a part of the answer that has been given, unless
        // it is the background of a clue.
        match colour.as_u64()? {
            0 => Some(()),
            1 | 3 | 4 | 8 if self.genre.has_shading() && self.inscribed.contains(&place) => {
                Some(())
            }
            3 | 8 if !self.genre.shades_its_line() => self.fill(place, &BLOCKS),
            1 | 4 => self.fill(place, &[Fill::Black]),
            5 => self.fill(place, &[Fill::Ice]),
            11 => self.fill(place, &[Fill::Violet]),
            _ => None,
        }
    }

    fn symbol(&mut self, place: Place, symbol: &Value) -> Option<()> {
        let is_its_symbol = |kind: &ClueKind| {
            let own = kind.look.figure.and_then(symbols::of_figure);
            own.is_some_and(|(style, shape)| symbol[0] == style && symbol[1] == shape)
        };
        // Such a symbol would be another one in a drawing that is turned or mirrored.
        let is_upright = Side::ALL.into_iter().all(|side| self.frame.turn.side(side) == side);
        let is_round = ["circle_SS", "sun_moon"].iter().any(|&shape| symbol[1] == shape);
        if let Some(list) = symbols::arrows(symbol).filter(|_| is_upright) {
            return self.put(place, |kind| kind.sign().listing(list).filter(|_| kind.has_list()));
        } else if self.genre.kinds().any(is_its_symbol) && (is_upright || is_round) {
            return self.put(place, |kind| is_its_symbol(kind).then(|| kind.sign()));
        }
        let shape = match (symbol[0].as_u64()?, symbol[1].as_str()?) {
            (1 | 8, "circle_L" | "circle_M") => Shape::WhiteCircle,
            (2, "circle_L" | "circle_M") => Shape::BlackCircle,
            (2, "circle_S" | "circle_SS") => Shape::Dot,
            (1, WHITE_CELL) => return self.fill(place, &[Fill::White]),
            (style, shape) if shape.starts_with("arrow_N_") || shape.starts_with("arrow_B_") => {
                let side = ARROW_STYLES.iter().position(|&own| u64::from(own) == style)?;
                let side = self.frame.turn.side(Side::ALL[side]);
                return self.add(place, |seen| agree(&mut seen.side, side));
            }
            _ => return None,
        };
        self.add(place, |seen| agree(&mut seen.shape, shape))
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
        let is_its_word =
            |kind: &ClueKind| kind.look.figure.and_then(symbols::word) == Some(text.trim());
        let list = text
            .trim()
            .parse::<List>()
            .ok()
            .filter(|it| element[2] == "4" || it.numbers().count() == 1);
        if self
            .put(place, |kind| match list {
                _ if is_its_word(kind) => Some(kind.sign()),
                list => kind.sign().listing(list?).filter(|_| kind.has_list()),
            })
            .is_some()
        {
            return Some(());
        }
        let (digits, arrow) =
            match (element[2].as_str().unwrap_or("1"), text.trim().split_once('_')) {
                ("2", Some((digits, to))) => (digits, Some(self.arrow(to, &element[3])?)),
                ("1" | "2" | "5" | "6" | "8" | "10", None) => (text.trim(), None),
                _ => return None,
            };
        let is_caption = |kind: &ClueKind| matches!(kind.look.figure, Some(Figure::Caption(word)) if word == digits);
        let is_lettered = |kind: &ClueKind| matches!(kind.look.figure, Some(Figure::Letter));
        let number = match digits.trim() {
            "" | "?" | "？" => Number::Hidden,
            // The arrow on the rim says the same.
            _ if self.genre.kinds().any(is_caption) => return Some(()),
            letter
                if letter.len() == 1
                    && LETTERS.contains(letter)
                    && self.genre.kinds().any(is_lettered) =>
            {
                Number::Known(LETTERS.find(letter)? as u32 + 1)
            }
            digits => Number::Known(digits.parse().ok()?),
        };
        let is_circled = self.is_circled(&[place], element);
        if is_circled && element[1] != WHITE_CIRCLED {
            return None;
        }
        let outside = self
            .kinds_at(place)
            .filter(|(_, kinds)| kinds.iter().any(|it| it.place == board::Place::Rim));
        let arrow = arrow.or_else(|| outside.and_then(|(spot, kinds)| kinds[0].sign_at(spot).side));
        self.add(place, |seen| {
            arrow.map_or(Some(()), |side| agree(&mut seen.side, side))?;
            is_circled
                .then_some(Shape::WhiteCircle)
                .map_or(Some(()), |it| agree(&mut seen.shape, it))?;
            agree(&mut seen.number, number)
        })
    }

    /// Where an arrow is seen to point. It turns with the drawing, and then with its own text.
    fn arrow(&self, digit: &str, reading_direction: &Value) -> Option<Side> {
        let side = self.frame.turn.side(*ARROWS.get(digit.parse::<usize>().ok()?)?);
        let reading_direction = reading_direction.as_str().unwrap_or("R");
        let quarters = ["R", "D", "L", "U"].iter().position(|&way| way == reading_direction)?;
        Some(Side::ALL[(side as usize + quarters) % 4])
    }

    fn dashes(&mut self, from: Place, to: Place) -> Option<()> {
        let (middle, along) = stroke(from, to)?;
        self.add(middle, |seen| agree(&mut seen.shape, Shape::Dashes(along)))
    }

    fn border(&mut self, from: Place, to: Place, style: &Value) -> Option<()> {
        let has_tracks = self.genre.is_on_points() && self.genre.has_rooms();
        let is_solid = matches!(style.as_u64(), Some(2 | 4 | 5 | 21));
        let (middle, along) =
            stroke(from, to).filter(|_| (is_solid || has_tracks) && (from.0 | from.1) & 1 == 0)?;
        let across = if along.is_horizontal() { Side::Down } else { Side::Right };
        let is_closed = |cell: Cell| {
            self.board
                .at(cell)
                .is_some_and(|sign| sign.kind.look.fill.is_some() || sign.number.is_some())
        };
        let is_wall = |kind: &&ClueKind| matches!(kind.look.figure, Some(Figure::Wall));
        match [-1, 1].map(|halves| self.cell(middle.moved(across, halves))) {
            _ if self.genre.is_on_points() && !has_tracks => return None,
            [None, None] => return None,
            [None, _] | [_, None] if has_tracks => {
                self.board.set(board::Place::Rim, middle.spot(self.board.size)?, None);
            }
            [Some(cell), Some(_)] if let Some(wall) = self.genre.kinds().find(is_wall) => {
                self.board.put(Spot::Edge(cell, across), wall.sign())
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

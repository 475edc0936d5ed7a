//! The grid of plain text, whose tokens follow from the kinds of clue.
//!
//! A sign is its kind's spelling, then its number, and then a letter for its arrow: `w`, `3`, `2e`.
//! A sign on a side of a cell is written in that cell, with the letter of the side. An arrow on an
//! edge is written in the cell that it leaves. Several signs in one cell are joined by `+`.

use super::sheet::COMPASS;
use super::{Sheet, SheetWriter};
use crate::base::grid::{Cell, Grid, Side, Spot};
use crate::base::text::ParseError;
use crate::board::{Board, ClueKind, Genre, Hidden, Place, Pointing, Sign};

/// The places whose signs are in the grid, in the order in which they are written.
const PLACES: [Place; 4] = [Place::Cell, Place::Room, Place::Rim, Place::Edge];

fn kinds(genre: Genre) -> impl Iterator<Item = &'static ClueKind> {
    genre.kinds().filter(|kind| PLACES.contains(&kind.place))
}

/// A sign, and the side of its cell that it stands on.
type Typed = (Sign, Option<Side>);

fn read(kind: &'static ClueKind, token: &str) -> Option<Typed> {
    let compass = |text: &str| {
        Side::ALL.into_iter().find(|&side| text.strip_suffix(COMPASS[side as usize]) == Some(""))
    };
    kind.typed.split(' ').find_map(|spelling| {
        let values = token.strip_prefix(spelling)?;
        if matches!(kind.place, Place::Edge | Place::Rim) {
            let side = compass(values)?;
            let sign = kind.sign_at(Spot::Edge(Cell::new(0, 0), side));
            let sign = if kind.pointing == Pointing::Always { sign.pointing(side) } else { sign };
            return Some((sign, Some(side)));
        }
        let (side, number) = match kind.numbers {
            None if values.is_empty() => (None, None),
            None => (Some(compass(values)?), None),
            Some(numbers) if values.is_empty() && numbers.hidden == Hidden::Unprinted => {
                (None, None)
            }
            Some(_) if kind.pointing == Pointing::Never && !values.contains(',') => {
                (None, Some(Sheet::number(values)??))
            }
            Some(_) => Sheet::arrow(values).map(|(side, number)| (side, Some(number)))?,
        };
        Some((kind.with(Spot::Row(0), number, side)?, None))
    })
}

fn write((sign, stands_on): Typed) -> String {
    let spelling = sign.kind.typed.split(' ').next().unwrap_or_default();
    let number = sign.printed_number().map(|number| number.to_string()).unwrap_or_default();
    let side = stands_on.or(sign.side).map(|side| COMPASS[side as usize][0]);
    format!("{spelling}{number}{}", String::from_iter(side))
}

/// Names an example of each token, such as "`w` (white pearl), `b` (black pearl) or `.`".
fn expected(genre: Genre) -> String {
    let example = |kind: &'static ClueKind| {
        let stands_on = matches!(kind.place, Place::Edge | Place::Rim).then_some(Side::Right);
        let small = kind.numbers.filter(|numbers| numbers.most < 10);
        let range = small.map(|numbers| format!(" from 0 to {}", numbers.most)).unwrap_or_default();
        let place = if kind.place == Place::Edge { " on an edge" } else { "" };
        format!("`{}` ({}{place}{range})", write((kind.example(), stands_on)), kind.name)
    };
    format!("{} or `.`", Vec::from_iter(kinds(genre).map(example)).join(", "))
}

impl Sheet<'_> {
    /// Reads the grid. `special` gets the first look at each token, and may call it a blank.
    pub(crate) fn read_typed(
        &mut self,
        board: &mut Board,
        special: impl Fn(&str) -> Option<Option<Sign>>,
    ) -> Result<(), ParseError> {
        let genre = board.genre;
        let has_sides = genre.has(Place::Edge) || genre.has(Place::Rim);
        let is_blank =
            |token: &str| token == "." || genre.0.blanks.split(' ').any(|own| own == token);
        let signs: Grid<Vec<Typed>> =
            self.cells(&expected(genre), |token| match special(token) {
                Some(sign) => Some(Vec::from_iter(sign.map(|sign| (sign, None)))),
                None if is_blank(token) => Some(Vec::new()),
                None => (token.split(|char| has_sides && char == '+'))
                    .map(|part| kinds(genre).find_map(|kind| read(kind, part)))
                    .collect(),
            })?;
        self.keep_places_of_signs();
        for cell in board.size.cells() {
            for &(sign, stands_on) in &signs[cell] {
                let (place, name) = (sign.kind.place, sign.kind.name);
                let spot = stands_on.map_or(cell.into(), |side| Spot::Edge(cell, side));
                if place.index(board.size, spot).is_none() {
                    let rightly =
                        if place == Place::Rim { "on the rim" } else { "between two cells" };
                    return Err(self.error_at(cell, format!("this {name} must stand {rightly}")));
                } else if board.sign(place, spot).is_some_and(|other| other != sign) {
                    return Err(self.error_at(cell, format!("the place of this {name} is taken")));
                }
                board.put(spot, sign);
            }
        }
        Ok(())
    }
}

impl SheetWriter {
    pub(crate) fn typed(&mut self, board: &Board) {
        let mut tokens = Grid::from_fn(board.size, |_| String::new());
        for (spot, sign) in PLACES.into_iter().flat_map(|place| board.layer(place)) {
            let (cell, stands_on) = match (sign.kind.place, spot, sign.clue(spot).ray()) {
                (Place::Edge, _, (cell, side)) | (_, Spot::Edge(cell, side), _) => {
                    (cell, Some(side))
                }
                _ => (spot.nearest_cell(), None),
            };
            let joint = if tokens[cell].is_empty() { "" } else { "+" };
            tokens[cell] += &format!("{joint}{}", write((sign, stands_on)));
        }
        self.grid(board.size, |cell| if tokens[cell].is_empty() { "." } else { &tokens[cell] });
    }
}

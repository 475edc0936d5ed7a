//! Draws a puzzle as Penpa+ itself does when it imports one.

use serde_json::{Value, json};

use super::points::{ARROW_STYLES, ARROWS, Place, Points, WHITE_CELL};
use super::{
    ANSWER, CELLS, CHECKED, HEADER, MARGINS, MODES, QUESTION, TAGS, TOOLS, VERSION, symbols,
};
use crate::base::grid::{Side, Size, Spot};
use crate::board::codec::Unwritable;
use crate::board::{self, Board, Figure, Fill, Genre, Look, Passage, Pointing, Sign};
use crate::puzzle::{Credits, Puzzle};

/// Penpa+ opens no grid with more rows or columns.
const MAX_SIDE: usize = 100;
const PIXELS: usize = 38;

/// Styles.
const BLACK_TEXT: u8 = 1;
const WHITE_TEXT: u8 = 4;
const ON_A_DISC: u8 = 5;
const GREY: u8 = 3;
const BLACK: u8 = 4;
const BLUE: u8 = 5;
const PURPLE: u8 = 11;
const DOTTED: u8 = 12;
const THICK: u8 = 2;
const DASHED: u8 = 17;
/// The answer check sees only lines of this colour.
const GREEN: u8 = 3;

/// Penpa+'s name for its tool that both shades cells and draws a line.
const SHADING_AND_LINE: &str = "yajilin";

/// Which of Penpa+'s pages a drawing is for.
#[derive(Clone, Copy)]
pub(super) enum Page<'a> {
    Setter,
    /// With Penpa+'s names for the kinds of mark that its answer check looks at.
    Solver {
        checked: &'a [&'a str],
    },
}

/// A board that Penpa+ can open.
#[derive(Clone, Debug)]
pub(super) struct Drawing {
    genre: Genre,
    board: Board,
    credits: Credits,
    /// The rows above the board, and the columns to its left.
    margin: usize,
    /// The board with its margins.
    grid: Size,
}

impl Drawing {
    pub(super) fn of(puzzle: &Puzzle) -> Result<Self, Unwritable> {
        let (genre, board) = (puzzle.genre(), puzzle.board().clone());
        let far_margin = usize::from(genre.has_signs_around());
        let margin = usize::from(genre.has_margins()).max(far_margin);
        let grid =
            Size::new(puzzle.rows() + margin + far_margin, puzzle.cols() + margin + far_margin);
        if grid.rows.max(grid.cols) > MAX_SIDE {
            return Err(Unwritable::new(match margin {
                0 => "more than 100 rows or columns",
                _ => "more than 100 rows or columns, with those outside the board",
            }));
        }
        board.check_writable()?;
        // A cell with a colour would pass for a part of the line that is given.
        let filled = board.signs().find(|(_, sign)| sign.kind.look.fill.is_some());
        match filled.filter(|_| genre.shades_its_line()) {
            Some((_, sign)) => Err(Unwritable::kind(sign.kind)),
            None => Ok(Self { genre, board, credits: puzzle.credits().clone(), margin, grid }),
        }
    }

    pub(super) fn genre(&self) -> Genre {
        self.genre
    }

    /// The number of a place on the board.
    fn number(&self, Place(down, across): Place) -> usize {
        let margin = 2 * self.margin as i64;
        Points::new(self.grid).number(Place(down + margin, across + margin))
    }

    /// How a layer names what is at `place`.
    pub(super) fn key(&self, place: Place) -> String {
        self.number(place).to_string()
    }

    /// How a layer names a stroke that is one cell long, and runs to the right or down.
    pub(super) fn stroke(&self, middle: Place, along: Side) -> String {
        format!("{},{}", self.key(middle.moved(along, -1)), self.key(middle.moved(along, 1)))
    }

    pub(super) fn text(&self, page: Page) -> String {
        let Self { genre, margin, grid, .. } = *self;
        let far_margin = grid.rows - self.board.size.rows - margin;
        let is_on_points = genre.is_on_points() && !genre.has_shading();
        let grid_style = if is_on_points { ["3", "1", "2"] } else { ["1", "2", "1"] };
        let tool = match () {
            _ if is_on_points => "edgex",
            _ if genre.hides_its_line() => "blpo",
            _ if genre.has_shading() => SHADING_AND_LINE,
            _ => "linex",
        };
        let tool = json!([tool, GREEN]);
        let mut previous = 0;
        let cells = self.board.size.cells().map(|cell| self.number(Place::of(cell)));
        let steps = cells.map(|cell| cell - std::mem::replace(&mut previous, cell));

        let mut lines = vec![String::new(); TAGS + 1];
        lines[HEADER] = self.header();
        for (line, json) in [
            (MARGINS, json!([margin, far_margin, margin, far_margin])),
            (QUESTION, self.question()),
            (CELLS, steps.collect()),
            (VERSION, json!([3, 2, 3])),
            (TAGS, json!([genre.to_string().to_lowercase()])),
        ] {
            lines[line] = json.to_string();
        }
        match page {
            Page::Setter => {
                let answering = json!({ "edit_mode": "combi", "combi": tool });
                lines[MODES] = json!({ "grid": grid_style, "pu_a": answering }).to_string();
                lines[ANSWER] = empty_layer().to_string();
            }
            Page::Solver { checked } => {
                lines[MODES] = format!("{}~\"combi\"~{tool}", json!(grid_style));
                // The Tab key goes between these, and takes the first to be in hand.
                lines[TOOLS] = json!(["Composite", "Surface"]).to_string();
                lines[CHECKED] =
                    Value::from_iter(checked.iter().map(|&kind| (kind, true))).to_string();
            }
        }
        lines.join("\n")
    }

    fn header(&self) -> String {
        let Self { genre, grid, .. } = *self;
        let centre = Points::new(grid).number(Place(grid.rows as i64, grid.cols as i64));
        let variants = self.board.variants.of(genre).map(|variant| variant.sentence);
        let rules = Vec::from_iter([genre.rules()].into_iter().chain(variants)).join(" ");
        let Credits { title, author } = &self.credits;
        let title = if title.is_empty() { &genre.to_string() } else { title };
        let [title, author, rules] = [title, author, &rules].map(|text| text.replace(',', "%2C"));
        format!(
            "square,{},{},{PIXELS},0,1,1,{},{},{centre},{centre},0,0,0,0,Title: {title},Author: {author},,{rules}",
            grid.cols,
            grid.rows,
            (grid.cols + 1) * PIXELS,
            (grid.rows + 1) * PIXELS,
        )
    }

    fn question(&self) -> Value {
        let mut layer = empty_layer();
        let has_tracks = self.genre.is_on_points() && self.genre.has_rooms();
        if has_tracks {
            let tracks = self.board.nodes().edges().filter(|it| self.board.has_track(it.0, it.1));
            for (point, side, _) in tracks {
                let middle = Place(2 * point.row as i64, 2 * point.col as i64).moved(side, 1);
                layer["lineE"][self.stroke(middle, side)] = DOTTED.into();
            }
        } else {
            self.board.signs().for_each(|(spot, sign)| self.draw(&mut layer, spot, sign));
        }
        layer
    }

    fn draw(&self, layer: &mut Value, spot: Spot, sign: Sign) {
        let (place, points) = (Place::of_spot(spot), Points::new(self.grid));
        let place = match (sign.kind.place, spot) {
            (board::Place::Quarter, Spot::Edge(cell, side)) => {
                let key = points.beside(Place::of(cell), side).to_string();
                layer["numberS"][key] = json!([sign.inscription(), BLACK_TEXT]);
                return layer["symbol"][self.key(Place::of(cell))] = json!([1, "compass", 1]);
            }
            (board::Place::Rim, Spot::Edge(_, side)) if sign.kind.passage != Passage::End => {
                let text = sign.inscription().unwrap_or("?".into());
                return layer["number"][self.key(place.moved(side, 1))] =
                    json!([text, BLACK_TEXT, "1"]);
            }
            _ => place,
        };
        let (key, Look { fill, figure }) = (self.key(place), sign.kind.look);
        let symbol = |style: u8, shape| json!([style, shape, 1]);
        match fill {
            None => {}
            Some(Fill::Black) => layer["surface"][&key] = BLACK.into(),
            Some(Fill::Grey | Fill::Hatched) => layer["surface"][&key] = GREY.into(),
            Some(Fill::Ice) => layer["surface"][&key] = BLUE.into(),
            Some(Fill::Violet) => layer["surface"][&key] = PURPLE.into(),
            Some(Fill::White) => layer["symbol"][&key] = symbol(1, WHITE_CELL),
        }
        match figure {
            None => {}
            Some(Figure::WhiteDisc | Figure::Badge) => {
                layer["symbol"][&key] = symbol(1, "circle_L")
            }
            Some(Figure::BlackDisc | Figure::DarkBadge) => {
                layer["symbol"][&key] = symbol(2, "circle_L")
            }
            Some(Figure::Dot) => layer["symbol"][&key] = symbol(2, "circle_SS"),
            Some(Figure::Total(total)) => {
                layer["symbol"][&key] = symbol(1, "circle_L");
                layer["number"][&key] = json!([total(&self.board).to_string(), BLACK_TEXT, "6"]);
            }
            Some(Figure::Dashes(along)) => layer["wall"][self.stroke(place, along)] = DASHED.into(),
            Some(Figure::Wall) => {
                let along = if place.0 % 2 == 0 { Side::Right } else { Side::Down };
                layer["lineE"][self.stroke(place, along)] = THICK.into();
            }
            Some(Figure::Word(word))
                if sign.kind.place == board::Place::End
                    && self.board.at(spot.nearest_cell()).is_some() =>
            {
                layer["numberS"][points.in_corner(place).to_string()] = json!([word, BLACK_TEXT]);
            }
            Some(Figure::Caption(word)) => {
                let is_inward = sign.kind.pointing == Pointing::Inward;
                let outside =
                    sign.side.map_or(place, |to| place.moved(to, if is_inward { -1 } else { 1 }));
                layer["number"][self.key(outside)] = json!([word, BLACK_TEXT, "5"]);
            }
            Some(figure) => {
                if let Some((style, shape)) = symbols::of_figure(figure) {
                    layer["symbol"][&key] = json!([style, shape, 1]);
                } else if let Some(word) = symbols::word(figure) {
                    layer["number"][&key] = json!([word, BLACK_TEXT, "1"]);
                }
            }
        }
        let is_on_black = fill == Some(Fill::Black) || matches!(figure, Some(Figure::DarkBadge));
        let style = if is_on_black { WHITE_TEXT } else { BLACK_TEXT };
        match (sign.inscription(), sign.side) {
            _ if sign.list.sides().next().is_some() => {
                layer["symbol"][&key] = symbols::of_arrows(sign.list)
            }
            _ if sign.kind.has_list() => {
                layer["number"][&key] = json!([sign.list.to_string(), style, "4"])
            }
            // It has a white disc of its own, since it stands on both a black and a white half.
            (Some(number), _) if matches!(figure, Some(Figure::Mirror(_))) => {
                layer["number"][&key] = json!([number, ON_A_DISC, "6"]);
            }
            (None, None) => {}
            (Some(number), None) => layer["number"][&key] = json!([number, style, "1"]),
            (Some(number), Some(side)) => {
                let digit = ARROWS.iter().position(|&own| own == side).unwrap_or_default();
                layer["number"][&key] = json!([format!("{number}_{digit}"), style, "2"]);
            }
            (None, Some(side)) => {
                let shape = if is_on_black { "arrow_N_W" } else { "arrow_N_B" };
                layer["symbol"][&key] = symbol(ARROW_STYLES[side as usize], shape);
            }
        }
    }
}

fn empty_layer() -> Value {
    json!({
        "command_redo": { "__a": [] }, "command_undo": { "__a": [] }, "command_replay": { "__a": [] },
        "surface": {}, "number": {}, "numberS": {}, "symbol": {}, "freeline": {}, "freelineE": {},
        "thermo": [], "arrows": [], "direction": [], "squareframe": [], "polygon": [],
        "line": {}, "lineE": {}, "wall": {}, "cage": {}, "deletelineE": {},
        "killercages": [], "nobulbthermo": [],
    })
}

//! The genres. Each is one [`Declaration`], and no code outside this folder names any of them.
//! What several share is in [`common`]. docs/adding-a-genre.md goes through one line by line.

mod arukone;
mod balance;
mod barns;
mod bdwalk;
mod castle;
mod cave;
mod common;
mod country;
mod detour;
mod dotchi;
mod doubleback;
mod geradeweg;
mod haisu;
mod icebarn;
mod icelom;
mod icelom2;
mod icewalk;
mod kaisu;
mod koburin;
mod kurarin;
mod loopsp;
mod masyu;
mod maxi;
mod mejilink;
mod midloop;
mod mintonette;
mod moonsun;
mod morningwalk;
mod mukkonn;
mod myopia;
mod nagare;
mod nagenawa;
mod nanameguri;
mod nothing;
mod numlin;
mod onsen;
mod patterns;
mod pipelink;
mod pipelinkr;
mod railpool;
mod rassi;
mod reflect;
mod ringring;
mod roundtrip;
mod simpleloop;
mod slalom;
mod slither;
mod snake;
mod swslither;
mod tapaloop;
mod tslither;
mod vslither;
mod waterwalk;
mod yajilin;
mod yajilin_regions;

use std::str::FromStr;

pub(crate) use self::snake::{LAKE, board_of_lake, lake_of_board};
use crate::base::rank::SortByRank;
use crate::board::{Declaration, Genre};

static ALL: &[&Declaration] = &[
    &masyu::GENRE,
    &yajilin::GENRE,
    &country::GENRE,
    &simpleloop::GENRE,
    &slalom::GENRE,
    &snake::GENRE,
    &slither::GENRE,
    &doubleback::GENRE,
    &koburin::GENRE,
    &geradeweg::GENRE,
    &midloop::GENRE,
    &castle::GENRE,
    &nagare::GENRE,
    &icebarn::GENRE,
    &numlin::GENRE,
    &yajilin_regions::GENRE,
    &ringring::GENRE,
    &nanameguri::GENRE,
    &tapaloop::GENRE,
    &cave::GENRE,
    &kurarin::GENRE,
    &moonsun::GENRE,
    &barns::GENRE,
    &icewalk::GENRE,
    &reflect::GENRE,
    &morningwalk::GENRE,
    &balance::GENRE,
    &icelom::GENRE,
    &detour::GENRE,
    &nothing::GENRE,
    &waterwalk::GENRE,
    &rassi::GENRE,
    &kaisu::GENRE,
    &haisu::GENRE,
    &maxi::GENRE,
    &onsen::GENRE,
    &nagenawa::GENRE,
    &pipelink::GENRE,
    &railpool::GENRE,
    &dotchi::GENRE,
    &myopia::GENRE,
    &loopsp::GENRE,
    &bdwalk::GENRE,
    &mukkonn::GENRE,
    &roundtrip::GENRE,
    &mintonette::GENRE,
    &mejilink::GENRE,
    &tslither::GENRE,
    &vslither::GENRE,
    &icelom2::GENRE,
    &pipelinkr::GENRE,
    &swslither::GENRE,
    &arukone::GENRE,
];

/// A name that is none of a [`Genre`]'s.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no genre `{name}` here; {}`hoopsnake genres` lists them all", suggestion(name))]
pub struct UnknownGenre {
    name: String,
}

impl Genre {
    /// Every genre.
    pub fn all() -> impl Iterator<Item = Self> {
        ALL.iter().map(|&declaration| Self(declaration))
    }
}

/// A name without what people spell in different ways.
fn plain(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|char| !" -_".contains(*char)).flat_map(char::to_lowercase)
}

/// Asks whether one of the few genres was meant whose names are most like `name`, if any is like it.
fn suggestion(name: &str) -> String {
    const MOST: usize = 3;
    /// In thousandths: the least likeness, and by how much it may fall short of the best.
    const LEAST: u32 = 780;
    const SLACK: u32 = 60;
    let typed = String::from_iter(plain(name));
    let likeness =
        |own| (1000.0 * strsim::jaro_winkler(&typed, &String::from_iter(plain(own)))) as u32;
    let mut ranked =
        Vec::from_iter(Genre::all().map(|it| (it.names().map(likeness).max().unwrap_or(0), it)));
    ranked.sort_by_rank(|&(likeness, _)| u32::MAX - likeness);
    let least = ranked[0].0.saturating_sub(SLACK).max(LEAST);
    let nearest = ranked.iter().take(MOST).filter(|it| it.0 >= least);
    match Vec::from_iter(nearest.map(|(_, genre)| format!("`{}`", genre.name()))).join(" or ") {
        names if names.is_empty() => names,
        names => format!("did you mean {names}? "),
    }
}

impl FromStr for Genre {
    type Err = UnknownGenre;

    fn from_str(name: &str) -> Result<Self, UnknownGenre> {
        let letters = || plain(name);
        let genre = Self::all().find(|genre| genre.names().any(|own| plain(own).eq(letters())));
        genre.ok_or_else(|| UnknownGenre { name: name.escape_debug().take(40).collect() })
    }
}

/// What nearly every declaration uses.
mod prelude {
    pub(super) use crate::base::grid::{Cell, Grid, Marks, Side, Spot};
    pub(super) use crate::base::rank::SortByRank;
    pub(super) use crate::board::codec::{Code, LinkPart, Section};
    pub(super) use crate::board::*;
    pub(super) use crate::model::{
        Ahead, Arm, Counter, Focus, Line, Lit, Model, Rule, Technique, Tick,
    };
}

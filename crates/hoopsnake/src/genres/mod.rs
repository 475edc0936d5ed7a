//! The genres. Each is a folder with its clues and their model (`mod.rs`), a checker that shares
//! no logic with the model (`check.rs`), its part of each file format (`codec.rs`), its look in
//! print (`print.rs`), and how its clues are edited and made up (`set.rs`). What several share is
//! in `common`.

mod board;
mod clue;
mod common;
mod country;
mod design;
mod doubleback;
mod koburin;
mod masyu;
mod report;
mod simpleloop;
mod slalom;
mod slither;
mod snake;
mod variant;
mod yajilin;

use std::fmt::{self, Debug};
use std::hash::{Hash, Hasher};
use std::str::FromStr;
use std::sync::Arc;

pub(crate) use self::board::{Board, Extras, Print, Printed};
pub use self::board::{Glyph, Number};
pub use self::clue::Clue;
pub(crate) use self::clue::Edit;
pub(crate) use self::design::{Around, Design, Sketch, Style, Ways};
pub use self::report::Fault;
pub(crate) use self::report::Report;
pub(crate) use self::simpleloop::from_shape;
pub(crate) use self::snake::from_lake;
pub(crate) use self::variant::{Variant, Variants};
use crate::formats::{Body, Link, ParseError, Sheet, SheetWriter, Unwritable};
use crate::grid::{Marks, Side, Size};
use crate::model::{Focus, Model, Rule};
use crate::s52::Lake;

static REGISTRY: &[&Entry] = &[
    &masyu::ENTRY,
    &yajilin::ENTRY,
    &country::ENTRY,
    &simpleloop::ENTRY,
    &slalom::ENTRY,
    &snake::ENTRY,
    &slither::ENTRY,
    &doubleback::ENTRY,
    &koburin::ENTRY,
];

/// One puzzle's clues.
pub(crate) trait Clues: Check + Write + Printed + Edit + Debug + Send + Sync {
    /// The board, in cells.
    fn size(&self) -> Size;
    fn variants(&self) -> Variants {
        Variants::default()
    }
    /// What a reader should warn of, in whichever format the clues came.
    fn warnings(&self) -> Vec<String> {
        Vec::new()
    }
    fn model(&self) -> Model;
    /// Adds to the model what a person sees in one clue at a glance, though it follows from the rest.
    fn add_lemmas(&self, _model: &mut Model) {}
    /// The model for finding solutions rather than counting them. Few lemmas pay even there.
    fn search_model(&self) -> Model {
        self.model()
    }

    /// The S.52 lake that this puzzle is, for which there is a better search than the general one.
    fn lake(&self) -> Option<&Lake> {
        None
    }
}

pub(crate) trait Check {
    /// Reports what is wrong with the lines and shading that `marks` has.
    fn check(&self, marks: &Marks, report: &mut Report);
}

pub(crate) trait Write {
    fn link_body(&self) -> Result<String, Unwritable>;
    /// Writes what follows the size and the flags of variants.
    fn write_pzprv3(&self, marks: &Marks, sheet: &mut SheetWriter) -> Result<(), Unwritable>;
    fn write_text(&self, sheet: &mut SheetWriter) -> Result<(), Unwritable>;
}

pub(crate) type Read = Result<Arc<dyn Clues>, ParseError>;

/// What there is to know of a genre before there is a puzzle.
pub(crate) struct Entry {
    /// Its name for programs, and then other names that it is known by.
    pub names: &'static [&'static str],
    pub title: &'static str,
    /// Its name on puzz.link, and the version of pzprv3 that is written for it.
    pub pzpr: (&'static str, u32),
    /// In the order in which pzprv3 has their flags.
    pub variants: &'static [Variant],
    pub link_flags: LinkFlags,
    pub nodes: Nodes,
    pub has_shading: bool,
    pub print: Print,
    pub design: Design,
    pub read_link: fn(&mut Link) -> Read,
    /// Reads what follows the size and the flags of variants, with the marks if there are any.
    pub read_pzprv3: fn(&mut Sheet, version: u32, &mut Marks) -> Read,
    pub read_text: fn(&mut Sheet) -> Read,
    pub read_tatham: Option<fn(Size, &mut Body) -> Read>,
}

/// Flags of a link, other than those of variants.
pub(crate) struct LinkFlags {
    pub read: &'static str,
    pub written: &'static str,
}

impl LinkFlags {
    const NONE: Self = Self { read: "", written: "" };
}

/// What the line runs through.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Nodes {
    Cells,
    GridPoints,
}

/// A kind of puzzle. It is parsed from any of its usual names, and displayed by its title.
///
/// ```
/// let genre: hoopsnake::Genre = "Pure Loop".parse()?;
/// assert_eq!((genre.name(), genre.to_string().as_str()), ("simpleloop", "Simple Loop"));
/// # Ok::<(), hoopsnake::UnknownGenre>(())
/// ```
#[derive(Clone, Copy)]
pub struct Genre(pub(crate) &'static Entry);

/// A name that is none of a [`Genre`]'s.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no genre `{name}` here; there are {}", Vec::from_iter(Genre::all().map(Genre::name)).join(", "))]
pub struct UnknownGenre {
    name: String,
}

impl Genre {
    /// Every genre.
    pub fn all() -> impl Iterator<Item = Self> {
        REGISTRY.iter().map(|&entry| Self(entry))
    }

    /// Its name for programs, such as `simpleloop`.
    pub fn name(self) -> &'static str {
        self.0.names[0]
    }

    /// Its rules in a few sentences, for a solver who has not met it.
    pub fn rules(self) -> &'static str {
        self.0.print.rules
    }

    /// The first of its [variants](Self::variants), if it has any.
    pub fn variant(self) -> Option<&'static str> {
        self.variants().next()
    }

    /// The sentence that each of its variants adds to its rules. A puzzle may have several.
    pub fn variants(self) -> impl Iterator<Item = &'static str> {
        self.0.variants.iter().map(|variant| variant.rule)
    }

    /// One of each kind of glyph that its cells can have.
    pub fn glyphs(self) -> &'static [Glyph] {
        self.0.print.glyphs
    }

    /// Whether its boards are divided by borders.
    pub fn has_rooms(self) -> bool {
        self.0.print.extras == Extras::Rooms
    }

    /// Whether its rows and columns can have numbers.
    pub fn has_margins(self) -> bool {
        self.0.print.extras == Extras::Margins
    }

    /// Whether its solutions are shaded cells that form the line, rather than a line that is drawn.
    pub fn shades_its_line(self) -> bool {
        matches!(self.0.design.style, Style::Snake)
    }

    pub(crate) fn blank_marks(self, cells: Size) -> Marks {
        let extra = usize::from(self.0.nodes == Nodes::GridPoints);
        Marks::unknown(Size::new(cells.rows + extra, cells.cols + extra), self.0.has_shading)
    }
}

impl FromStr for Genre {
    type Err = UnknownGenre;

    fn from_str(name: &str) -> Result<Self, UnknownGenre> {
        let plain = name.replace([' ', '-', '_'], "").to_lowercase();
        let genre = Self::all().find(|genre| genre.0.names.contains(&plain.as_str()));
        genre.ok_or_else(|| UnknownGenre { name: name.escape_debug().take(40).collect() })
    }
}

impl fmt::Display for Genre {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.title)
    }
}

impl Debug for Genre {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl PartialEq for Genre {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Eq for Genre {}

impl Hash for Genre {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name().hash(state);
    }
}

static MUST_VISIT: Rule = Rule::new("The loop must pass through {at}", Focus::Node);

pub(crate) fn arrow(side: Side) -> char {
    ['→', '↓', '←', '↑'][side as usize]
}

//! Compiles only while the library has every public item of release 0.1.0, with its signature,
//! fields, variants and traits. See docs/compatibility.md.
//!
//! A struct is built, and an enum matched, in full wherever a caller could do that. Adding a field
//! or a variant to those would break that caller.

// Nothing here is called, and signatures are spelled out on purpose.
#![allow(dead_code, clippy::type_complexity)]

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io::{self, ErrorKind, Read, Write};
use std::ops::{ControlFlow, Range, RangeInclusive};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;

use hoopsnake::*;
use serde::Serialize;

macro_rules! implements {
    ($type:ty: $($bounds:tt)+) => {{
        fn has_traits<T: $($bounds)+>() {}
        has_traits::<$type>();
    }};
}

/// All the traits that the compiler implements by itself.
trait Ordinary: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe {}
impl<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe> Ordinary for T {}

struct NoCheckpoints;

impl Checkpoints for NoCheckpoints {
    fn open(&self) -> io::Result<Option<Box<dyn Read + '_>>> {
        Ok(None)
    }

    fn is_due(&self) -> bool {
        false
    }

    fn save(&self, write: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        write(&mut io::sink())
    }
}

fn big_numbers() {
    let _: fn(BigInt) -> num_bigint::BigInt = |it| it;
    let _: fn(BigUint) -> num_bigint::BigUint = |it| it;
}

fn ambiguity_type() {
    implements!(Ambiguity: Ordinary + Clone + Debug + Eq);
    let _: fn(Ambiguity) -> Amount = |it| it.count;
    let _: fn(Ambiguity) -> Marks = |it| it.forced;
    let _: fn(Ambiguity) -> Vec<Suggestion> = |it| it.suggestions;
    let _: fn(Ambiguity) -> bool = |it| it.is_exhaustive;
}

fn amount_type() {
    implements!(Amount: Ordinary + Clone + Debug + Ord + Display);
    let _: fn(BigUint) -> Amount = Amount::Exactly;
    let _: fn(BigUint) -> Amount = Amount::AtLeast;
    let _ = |it| match it {
        Amount::Exactly(..) | Amount::AtLeast(..) => {}
    };
}

fn audit_type() {
    implements!(Audit: Ordinary + Clone + Debug + Eq);
    let _ = |it| {
        if let Audit::Unique { solution, grade, redundant, removable, undecided, .. } = it {
            let _: (Marks, Grade, Vec<Clue>, Vec<Clue>, Vec<Clue>) =
                (solution, grade, redundant, removable, undecided);
        }
    };
    let _: fn(Ambiguity) -> Audit = Audit::Ambiguous;
    let _ = |it| {
        if let Audit::Impossible { conflict, chain, .. } = it {
            let _: (Vec<Clue>, Vec<String>) = (conflict, chain);
        }
    };
    let _ = |it| match it {
        Audit::Unique { .. } | Audit::Ambiguous(..) | Audit::Impossible { .. } => {}
    };
}

fn bad_modulus_type() {
    implements!(BadModulus: Ordinary + Copy + Eq + Error);
}

fn bad_position_type() {
    implements!(BadPosition: Ordinary + Copy + Eq + Error);
}

fn batch_type() {
    implements!(Batch: Ordinary + Clone + Debug);
    let _: fn(Generator) -> Batch = Batch::new;
    let _: fn(&mut Batch, &Puzzle, &Budget<'_>) -> Result<Option<Generated>, Unmet> = Batch::admit;
}

fn budget_type<'a>(_: Budget<'a>) {
    implements!(Budget<'a>: Send + Sync + Unpin + Copy + Default + Debug);
    let _: fn(Budget<'a>, usize) -> Budget<'a> = Budget::threads;
    let _: fn(Budget<'a>, u64) -> Budget<'a> = Budget::memory;
    let _: fn(Budget<'a>, &'a (dyn Fn(Progress) -> ControlFlow<()> + Sync)) -> Budget<'a> =
        Budget::monitor;
}

fn cell_type() {
    implements!(Cell: Ordinary + Copy + Debug + Ord + Hash + Display + Serialize);
    let _ = |row: usize, col: usize| Cell { row, col };
    const fn new(row: usize, col: usize) -> Cell {
        Cell::new(row, col)
    }
}

fn change_type() {
    implements!(Change: Ordinary + Copy + Debug + Eq);
    let _: fn(Spot, Option<Glyph>) -> Change = Change::Glyph;
    let _: fn(Cell, Side, bool) -> Change = Change::Border;
    let _: fn(usize, usize) -> Change = Change::Size;
    let _: fn(bool) -> Change = Change::Variant;
}

fn checkpoint_error_type() {
    implements!(CheckpointError: Ordinary + Copy + Eq + Error);
    let _: fn(ErrorKind) -> CheckpointError = CheckpointError::Unreadable;
    let _: fn(ErrorKind) -> CheckpointError = CheckpointError::Unwritable;
    let _ = [
        CheckpointError::NotOne,
        CheckpointError::Newer,
        CheckpointError::Damaged,
        CheckpointError::Foreign,
    ];
}

fn clue_type() {
    implements!(Clue: Ordinary + Copy + Debug + Ord + Hash + Display + Serialize);
    let _: fn(Clue) -> Spot = |it| it.spot;
    let _: fn(Clue) -> &'static str = |it| it.kind;
    let _: fn(Clue) -> Option<u32> = |it| it.number;
    let _: fn(Clue) -> Option<Side> = |it| it.side;
}

fn coordinate_type() {
    implements!(Coordinate: Ordinary + Copy + Debug + Eq + Hash);
    let _: fn(usize) -> Coordinate = Coordinate::At;
    let _ = |it| match it {
        Coordinate::At(..) | Coordinate::Last => {}
    };
}

fn count_function() {
    let _: fn(&Shape, &Query, &Budget<'_>) -> Result<BigUint, Stopped> = count;
}

fn counting_type<'a>(_: Counting<'a>) {
    implements!(Counting<'a>: Unpin + Copy + Default + Debug);
    let _: fn(Counting<'a>, bool) -> Counting<'a> = Counting::by_length;
    let _: fn(Counting<'a>, Option<Modulus>) -> Counting<'a> = Counting::modulus;
    let _: fn(Counting<'a>, &'a dyn Checkpoints) -> Counting<'a> = Counting::checkpoints;
}

fn counts_type() {
    implements!(Counts: Ordinary + Clone + Debug + Default + Eq + From<BigUint>);
    let _: fn(Counts) -> BigUint = |it| it.total;
    let _: fn(Counts) -> BTreeMap<usize, BigUint> = |it| it.by_length;
}

fn difficulty_type() {
    implements!(Difficulty: Ordinary + Copy + Debug + Ord + Hash + Display + FromStr<Err = UnknownName>);
    let _ = |it| match it {
        Difficulty::Easy | Difficulty::Medium | Difficulty::Hard | Difficulty::Expert => {}
    };
    const _: [Difficulty; 4] = Difficulty::ALL;
    let _: fn(Difficulty) -> &'static str = Difficulty::name;
}

fn drawing_type() {
    implements!(Drawing: Ordinary + Clone + Debug + Eq);
    let _: fn(Drawing) -> Shape = |it| it.shape;
    let _: fn(Drawing) -> Vec<String> = |it| it.warnings;
    let _: fn(&str) -> Result<Drawing, ParseError> = Drawing::parse_or_size;
    let _: fn(&str) -> Result<Drawing, ParseError> = Drawing::parse;
}

fn ending_type() {
    implements!(Ending: Ordinary + Clone + Debug + Eq);
    let _: fn(Vec<Fault>) -> Ending = Ending::Mistakes;
    let _ = [Ending::Unfinished, Ending::Solved, Ending::Ambiguous, Ending::Impossible];
    let _: fn(&Ending) -> &'static str = Ending::status;
}

fn fault_type() {
    implements!(Fault: Ordinary + Clone + Eq + Error + Serialize);
    let _: fn(Fault) -> String = |it| it.rule;
    let _: fn(Fault) -> Option<Cell> = |it| it.place;
}

fn generated_type() {
    implements!(Generated: Send + Sync + Unpin + Clone + Debug);
    let _: fn(Generated) -> Puzzle = |it| it.puzzle;
    let _: fn(Generated) -> Marks = |it| it.solution;
    let _: fn(Generated) -> Grade = |it| it.grade;
}

fn generator_type() {
    implements!(Generator: Ordinary + Copy + Debug + Eq);
    const _: RangeInclusive<usize> = Generator::SIDES;
    let _: fn(Genre, usize, usize) -> Generator = Generator::new;
    let _: fn(Generator, Difficulty) -> Generator = Generator::difficulty;
    let _: fn(Generator, Symmetry) -> Generator = Generator::symmetry;
    let _: fn(Generator, u64) -> Generator = Generator::seed;
    let _: fn(&Generator, u64, &Budget<'_>) -> Result<Generated, Unmet> = Generator::puzzle;
}

fn genre_type() {
    implements!(Genre: Ordinary + Copy + FromStr<Err = UnknownGenre> + Display + Debug + Eq + Hash);
    fn all() -> impl Iterator<Item = Genre> {
        Genre::all()
    }
    let _: fn(Genre) -> &'static str = Genre::name;
    let _: fn(Genre) -> &'static str = Genre::rules;
    let _: fn(Genre) -> Option<&'static str> = Genre::variant;
    let _: fn(Genre) -> &'static [Glyph] = Genre::glyphs;
    let _: fn(Genre) -> bool = Genre::has_rooms;
    let _: fn(Genre) -> bool = Genre::has_margins;
    let _: fn(Genre) -> bool = Genre::shades_its_line;
}

fn glyph_type() {
    implements!(Glyph: Ordinary + Copy + Debug + Eq + Hash + Display);
    let _: fn(Number) -> Glyph = Glyph::Number;
    let _: fn(Side, Number) -> Glyph = Glyph::Arrow;
    let _: fn(Option<Side>, u32) -> Glyph = Glyph::Post;
    let _ = [
        Glyph::WhiteCircle,
        Glyph::BlackCircle,
        Glyph::Block,
        Glyph::LevelGate,
        Glyph::UprightGate,
        Glyph::Start,
    ];
    let _: fn(Glyph) -> &'static str = Glyph::name;
    let _: fn(Glyph) -> Option<Number> = Glyph::number;
    let _: fn(Glyph) -> Option<Side> = Glyph::side;
    let _: fn(Glyph) -> Picture = Glyph::picture;
}

fn grade_type() {
    implements!(Grade: Ordinary + Serialize + Clone + Debug + Default + Eq);
    let _: fn(Grade) -> BTreeMap<Technique, usize> = |it| it.steps;
    let _: fn(&Grade) -> Difficulty = Grade::difficulty;
}

fn heat_type() {
    implements!(Heat: Ordinary + Clone + Debug + Eq);
    let _: fn(&Heat) -> &BigUint = Heat::total;
    let _: fn(&Heat) -> usize = Heat::rows;
    let _: fn(&Heat) -> usize = Heat::cols;
    let _: fn(&Heat, Cell, Side) -> &BigUint = Heat::line;
    let _: fn(&Heat, Cell) -> &BigUint = Heat::visits;
    let _: fn(&Heat, Cell) -> Option<&BigUint> = Heat::shaded;
}

fn hint_type() {
    implements!(Hint: Ordinary + Serialize + Clone + Debug + Eq);
    let _: fn(Hint) -> Technique = |it| it.technique;
    let _: fn(Hint) -> Vec<Mark> = |it| it.marks;
    let _: fn(Hint) -> Vec<Cell> = |it| it.nodes;
    let _: fn(Hint) -> String = |it| it.text;
    let _: fn(Hint) -> Vec<String> = |it| it.chain;
    let _: fn(&Hint) -> Vec<&str> = Hint::sentences;
}

fn incomplete_type() {
    implements!(Incomplete: Ordinary + Clone + Eq + Error + From<Stopped>);
    let _: fn(Incomplete) -> Stopped = |it| it.stopped;
    let _: fn(Incomplete) -> BigUint = |it| it.at_least;
}

fn join_error_type() {
    implements!(JoinError: Ordinary + Copy + Eq + Error);
    let _: fn(Modulus) -> JoinError = JoinError::CommonFactor;
    let _ = [JoinError::TooFew, JoinError::Disagreement];
}

fn judgement_type() {
    implements!(Judgement: Ordinary + Clone + Debug + Eq);
    let _: fn(Fault) -> Judgement = Judgement::Unfinished;
    let _: fn(Fault) -> Judgement = Judgement::Broken;
    let _: fn(Fault) -> Judgement = Judgement::DeadEnd;
    let _ = |it| match it {
        Judgement::Correct
        | Judgement::Unfinished(..)
        | Judgement::Broken(..)
        | Judgement::DeadEnd(..) => {}
    };
    let _: fn(&Judgement) -> &'static str = Judgement::status;
    let _: fn(&Judgement) -> Option<&Fault> = Judgement::fault;
}

fn lake_type() {
    implements!(s52::Lake: Ordinary + Display + Clone + Debug + Eq);
    let _: fn(&str, s52::PositionOrder) -> Result<s52::Lake, ParseError> = s52::Lake::parse;
    let _: fn(&s52::Lake, Option<&[Cell]>, u8) -> String = s52::Lake::picture;
    const _: usize = s52::Lake::MAX_SIDE;
    let _: fn(&s52::Lake) -> usize = s52::Lake::side;
    let _: fn(&s52::Lake, &Budget<'_>) -> Result<Option<Vec<Cell>>, Stopped> = s52::Lake::solve;
}

fn line_kind_type() {
    implements!(LineKind: Ordinary + Copy + Debug + Eq);
    let _ =
        [LineKind::Comment, LineKind::Link, LineKind::ForeignLink, LineKind::Grid, LineKind::Other];
    let _: fn(&str) -> LineKind = LineKind::of;
}

fn listing_type() {
    implements!(Listing: Send + Sync + Unpin + Debug);
    fn iter(it: &mut Listing, budget: &Budget<'_>) -> impl Iterator<Item = Result<Marks, Stopped>> {
        Listing::iter(it, budget)
    }
}

fn mark_type() {
    implements!(Mark: Ordinary + Copy + Debug + Ord + Hash + Serialize);
    let _ = |node: Cell, side: Option<Side>, is_present: bool| Mark { node, side, is_present };
}

fn mark_rows_type() {
    implements!(MarkRows: Ordinary + Clone + Debug + Eq);
    let _: fn(&Marks) -> MarkRows = |it| it.into();
    let _ = |right: Vec<String>, down: Vec<String>, shaded: Option<Vec<String>>| MarkRows {
        right,
        down,
        shaded,
    };
    let _: fn(&MarkRows) -> Option<Marks> = MarkRows::to_marks;
}

fn marks_type() {
    implements!(Marks: Ordinary + Clone + Debug + Eq + Hash + Serialize);
    let _: fn(&Marks) -> usize = Marks::rows;
    let _: fn(&Marks) -> usize = Marks::cols;
    let _: fn(&Marks) -> bool = Marks::has_shading;
    let _: fn(&Marks, Cell, Side) -> Option<bool> = Marks::line;
    let _: fn(&Marks, Cell) -> Option<bool> = Marks::shaded;
    let _: fn(&mut Marks, Cell, Side, Option<bool>) = Marks::set_line;
    let _: fn(&mut Marks, Cell, Option<bool>) = Marks::set_shaded;
    let _: fn(&mut Marks, Mark) = Marks::set;
    let _: fn(&Marks, Mark) -> bool = Marks::has;
    fn known(it: &Marks) -> impl Iterator<Item = Mark> {
        Marks::known(it)
    }
    let _: fn(&Marks) -> bool = Marks::is_blank;
    let _: fn(&Marks) -> bool = Marks::is_complete;
    let _: fn(&Marks) -> Vec<Cell> = Marks::path;
}

fn modulus_type() {
    implements!(Modulus: Ordinary + Copy + Debug + Ord + Hash + FromStr<Err = BadModulus> + Display);
    const _: u64 = Modulus::MAX;
    let _: fn(u64) -> Option<Modulus> = Modulus::new;
    let _: fn(Modulus) -> u64 = Modulus::get;
    let _: fn(&[(u64, Modulus)]) -> Result<BigUint, JoinError> = Modulus::join;
}

fn number_type() {
    implements!(Number: Ordinary + Copy + Debug + Eq + Hash + Display);
    let _: fn(u32) -> Number = Number::Known;
    let _ = |it| match it {
        Number::Known(..) | Number::Hidden => {}
    };
}

fn parse_error_type() {
    implements!(ParseError: Ordinary + Clone + Eq + Error);
    let _: fn(ParseError) -> String = |it| it.message;
    let _: fn(ParseError) -> usize = |it| it.line;
    let _: fn(ParseError) -> usize = |it| it.column;
    let _: fn(ParseError) -> Range<usize> = |it| it.span;
}

fn picture_type() {
    implements!(Picture: Ordinary + Clone + Debug);
    const _: f32 = Picture::CELL;
    let _: fn(Picture, &Marks) -> Picture = Picture::with_marks;
    let _: fn(Picture, &Marks) -> Picture = Picture::with_forced;
    let _: fn(Picture, &Heat) -> Picture = Picture::with_heat;
    let _: fn(Picture, &Marks, &[Mark], &[Cell]) -> Picture = Picture::with_hint;
    fn with_highlights(it: Picture, spots: impl IntoIterator<Item = Spot>) -> Picture {
        Picture::with_highlights(it, spots)
    }
    fn with_faults(it: Picture, nodes: impl IntoIterator<Item = Cell>) -> Picture {
        Picture::with_faults(it, nodes)
    }
    let _: fn(&Picture) -> (f32, f32) = Picture::size;
    let _: fn(&Picture) -> String = Picture::to_svg;
}

fn position_type() {
    implements!(Position: Ordinary + Copy + Debug + Eq + Hash + From<Cell> + FromStr<Err = BadPosition>);
    let _ = |row: Coordinate, col: Coordinate| Position { row, col };
    let _: fn(Position, &Shape) -> Cell = Position::on;
    let _: fn(Position) -> Position = Position::transposed;
}

fn position_order_type() {
    implements!(s52::PositionOrder: Ordinary + Copy + Debug + Default + Eq);
    let _ = |it| match it {
        s52::PositionOrder::RowFirst | s52::PositionOrder::ColumnFirst => {}
    };
}

fn progress_type() {
    implements!(Progress: Ordinary + Copy + Debug + Default + PartialEq);
    let _: fn(Progress) -> Option<f64> = |it| it.fraction;
    let _: fn(Progress) -> Option<u64> = |it| it.memory;
    let _: fn(Progress) -> bool = |it| it.can_save;
}

fn puzzle_type() {
    implements!(Puzzle: Send + Sync + Unpin + Clone + Debug + Eq + Hash + From<s52::Lake>);
    let _: fn(&Puzzle) -> Result<String, Unwritable> = Puzzle::to_link;
    let _: fn(&Puzzle) -> Result<String, Unwritable> = Puzzle::to_penpa;
    let _: fn(&Puzzle) -> Result<String, Unwritable> = Puzzle::to_text;
    let _: fn(&Puzzle, &Marks) -> Result<String, Unwritable> = Puzzle::to_pzprv3;
    let _: fn(&str) -> Result<Puzzle, ParseError> = Puzzle::parse;
    let _: fn(&str) -> bool = Puzzle::is_meant;
    fn parse_all(
        text: &str,
        genre: Option<Genre>,
    ) -> impl Iterator<Item = Result<Puzzle, ParseError>> {
        Puzzle::parse_all(text, genre)
    }
    let _: fn(&str, Option<Genre>) -> Result<Puzzle, ParseError> = Puzzle::parse_with;
    let _: fn(&Puzzle) -> Picture = Puzzle::picture;
    let _: fn(Genre, usize, usize) -> Result<Puzzle, Fault> = Puzzle::blank;
    let _: fn(&Puzzle, Spot) -> Option<Glyph> = Puzzle::glyph;
    let _: fn(&Puzzle, Cell, Side) -> bool = Puzzle::has_border;
    let _: fn(&Puzzle, Change) -> Result<Puzzle, Fault> = Puzzle::changed;
    let _: fn(&Puzzle) -> Vec<Clue> = Puzzle::clues;
    let _: fn(&Puzzle, &Marks) -> Vec<Clue> = Puzzle::clues_that_fit;
    let _: fn(&Puzzle, &[Clue]) -> Puzzle = Puzzle::with;
    let _: fn(&Puzzle, &[Clue]) -> Puzzle = Puzzle::without;
    let _: fn(&Puzzle, &Marks, &Budget<'_>) -> Result<Judgement, Stopped> = Puzzle::check;
    const _: usize = Puzzle::MAX_SIDE;
    let _: fn(&Puzzle) -> Genre = Puzzle::genre;
    let _: fn(&Puzzle) -> usize = Puzzle::rows;
    let _: fn(&Puzzle) -> usize = Puzzle::cols;
    let _: fn(&Puzzle) -> bool = Puzzle::is_variant;
    let _: fn(&Puzzle) -> &[String] = Puzzle::warnings;
    let _: fn(&Puzzle) -> &Marks = Puzzle::marks;
    let _: fn(&Puzzle, &Marks) -> Puzzle = Puzzle::with_marks;
    let _: fn(&Puzzle) -> Option<&s52::Lake> = Puzzle::lake;
    let _: fn(&Puzzle, &Marks) -> Puzzle = Puzzle::given;
    let _: fn(&Puzzle, &Budget<'_>) -> Result<Verdict, Stopped> = Puzzle::solve;
    let _: fn(&Puzzle, &Budget<'_>) -> Result<Option<Marks>, Stopped> = Puzzle::deduce;
    let _: fn(&Puzzle, &Marks) -> String = Puzzle::draw;
    let _: fn(&Puzzle, &Marks) -> String = Puzzle::draw_open;
    let _: fn(&Puzzle, &Marks) -> String = Puzzle::draw_progress;
    let _: fn(&Puzzle, &Marks, &Marks) -> String = Puzzle::draw_difference;
    let _: fn(&Puzzle, &Budget<'_>) -> Result<Audit, Stopped> = Puzzle::audit;
    let _: fn(&Puzzle, &Budget<'_>) -> Result<Option<Grade>, Stopped> = Puzzle::grade;
    let _: fn(&Puzzle, &Marks, usize, &Budget<'_>) -> Result<Walkthrough, Stopped> = Puzzle::hints;
    let _: fn(&Puzzle) -> Solutions = Puzzle::solutions;
}

fn query_type() {
    implements!(Query: Ordinary + Clone + Debug + Eq);
    let _: fn() -> Query = Query::loops;
    let _: fn() -> Query = Query::paths;
    let _: fn() -> Query = Query::snakes;
    let _: fn(Query, bool) -> Query = Query::hamiltonian;
    let _: fn(Query, bool) -> Query = Query::allow_diagonal;
    fn ending_at(it: Query, end: impl Into<Position>) -> Query {
        Query::ending_at(it, end)
    }
    let _: fn(&Query) -> Query = Query::transposed;
}

fn recurrence_type() {
    implements!(Recurrence: Ordinary + Clone + Debug + Eq + Display);
    let _: fn(&Recurrence) -> &[BigInt] = Recurrence::coefficients;
    let _: fn(&Recurrence) -> &[BigInt] = Recurrence::initial_terms;
    let _: fn(&Recurrence) -> usize = Recurrence::states;
    let _: fn(&Recurrence) -> Vec<BigInt> = Recurrence::numerator;
    let _: fn(&Recurrence) -> Vec<BigInt> = Recurrence::denominator;
    let _: fn(&Recurrence) -> String = Recurrence::generating_function;
    let _: fn(&Recurrence, usize, &Budget<'_>) -> Result<BigUint, Stopped> = Recurrence::term;
}

fn sampler_type() {
    implements!(Sampler: Send + Sync + Unpin + Debug);
    let _: fn(&Sampler) -> &BigUint = Sampler::total;
    fn iter(it: &mut Sampler, budget: &Budget<'_>) -> impl Iterator<Item = Result<Marks, Stopped>> {
        Sampler::iter(it, budget)
    }
}

fn shape_type() {
    implements!(Shape: Ordinary + Clone + Debug + Eq + Hash + Display);
    let _: fn(&str) -> Result<Shape, ParseError> = Shape::from_size;
    const _: usize = Shape::MAX_AREA;
    let _: fn(usize, usize) -> Result<Shape, TooLarge> = Shape::rectangle;
    fn from_fn(
        rows: usize,
        cols: usize,
        contains: impl FnMut(Cell) -> bool,
    ) -> Result<Shape, TooLarge> {
        Shape::from_fn(rows, cols, contains)
    }
    let _: fn(&Shape) -> usize = Shape::rows;
    let _: fn(&Shape) -> usize = Shape::cols;
    let _: fn(&Shape, Cell) -> bool = Shape::contains;
    fn cells(it: &Shape) -> impl Iterator<Item = Cell> {
        Shape::cells(it)
    }
    let _: fn(&Shape) -> Shape = Shape::inverted;
    let _: fn(&Shape) -> Picture = Shape::picture;
}

fn side_type() {
    implements!(Side: Ordinary + Copy + Debug + Ord + Hash + Serialize);
    let _ = |it| match it {
        Side::Right | Side::Down | Side::Left | Side::Up => {}
    };
    const _: [Side; 4] = Side::ALL;
    const fn name(it: Side) -> &'static str {
        Side::name(it)
    }
}

fn solutions_type() {
    implements!(Solutions: Send + Sync + Unpin + Clone + Debug);
    let _: fn(&Solutions, &Budget<'_>) -> Result<BigUint, Incomplete> = Solutions::count;
    let _: fn(&Solutions, &Counting<'_>, &Budget<'_>) -> Result<Counts, Incomplete> =
        Solutions::count_with;
    let _: fn(&Solutions) -> Vec<Modulus> = Solutions::moduli;
    let _: fn(&Solutions, &Budget<'_>) -> Result<Heat, Incomplete> = Solutions::heat;
    let _: fn(&Solutions) -> Listing = Solutions::list;
    let _: fn(&Solutions, u64, &Budget<'_>) -> Result<Sampler, Incomplete> = Solutions::sampler;
    let _: fn(&Shape, &Query) -> Solutions = Solutions::on;
    let _: fn(&Solutions) -> Option<&Puzzle> = Solutions::puzzle;
    let _: fn(&Solutions) -> Option<&Shape> = Solutions::shape;
    let _: fn(&Solutions, &Marks) -> String = Solutions::draw;
    let _: fn(&Solutions) -> Picture = Solutions::picture;
}

fn spot_type() {
    implements!(Spot: Ordinary + Copy + Debug + Ord + Hash + From<Cell>);
    let _: fn(Cell) -> Spot = Spot::Cell;
    let _: fn(usize) -> Spot = Spot::Row;
    let _: fn(usize) -> Spot = Spot::Column;
    let _: fn(Spot) -> Option<Cell> = Spot::cell;
}

fn stopped_type() {
    implements!(Stopped: Ordinary + Copy + Eq + Error + From<CheckpointError>);
    let _ = |needed: u64, available: u64| Stopped::OverBudget { needed, available };
    let _: fn(CheckpointError) -> Stopped = Stopped::Checkpoint;
    let _ = [Stopped::Interrupted, Stopped::Outgrown, Stopped::OutOfMemory];
}

fn strip_type() {
    implements!(Strip: Ordinary + Clone + Debug);
    let _: fn(usize, &Query) -> Option<Strip> = Strip::new;
    let _: fn(usize, usize, &Query) -> Option<Strip> = Strip::through;
    fn counts(
        it: &Strip,
        rows: usize,
        modulus: Option<Modulus>,
        budget: &Budget<'_>,
        each: impl FnMut(BigUint),
    ) -> Result<(), Stopped> {
        Strip::counts(it, rows, modulus, budget, each)
    }
    let _: fn(&Strip, &Budget<'_>) -> Result<Recurrence, Stopped> = Strip::recurrence;
}

fn suggestion_type() {
    implements!(Suggestion: Ordinary + Clone + Debug + Eq);
    let _: fn(Suggestion) -> Clue = |it| it.clue;
    let _: fn(Suggestion) -> Amount = |it| it.count;
}

fn symmetry_type() {
    implements!(Symmetry: Ordinary + Copy + Debug + Default + Eq + Hash + FromStr<Err = UnknownName>);
    let _ = [Symmetry::None, Symmetry::Rotational, Symmetry::Mirror, Symmetry::Both];
}

fn technique_type() {
    implements!(Technique: Ordinary + Copy + Debug + Ord + Hash);
    let _ = [
        Technique::Rule,
        Technique::Closure,
        Technique::InsideOutside,
        Technique::Order,
        Technique::Cut,
        Technique::WhatIf,
        Technique::Search,
    ];
    let _: fn(Technique) -> &'static str = Technique::name;
}

fn too_large_type() {
    implements!(TooLarge: Ordinary + Copy + Eq + Error);
}

fn unknown_genre_type() {
    implements!(UnknownGenre: Ordinary + Clone + Eq + Error);
}

fn unknown_name_type() {
    implements!(UnknownName: Ordinary + Copy + Eq + Error);
}

fn unmet_type() {
    implements!(Unmet: Ordinary + Copy + Eq + Error + From<Stopped>);
    let _: fn(Genre) -> Unmet = Unmet::Symmetry;
    let _ = |wanted: Difficulty, nearest: Difficulty| Unmet::Difficulty { wanted, nearest };
    let _: fn(usize) -> Unmet = Unmet::Exhausted;
    let _: fn(Stopped) -> Unmet = Unmet::Stopped;
    let _ = [Unmet::Size, Unmet::Unsound];
}

fn unwritable_type() {
    implements!(Unwritable: Ordinary + Clone + Eq + Error);
}

fn verdict_type() {
    implements!(Verdict: Ordinary + Clone + Debug + Eq);
    let _: fn(Marks) -> Verdict = Verdict::Unique;
    let _: fn(Marks, Marks) -> Verdict = Verdict::Multiple;
    let _ = |it| match it {
        Verdict::None | Verdict::Unique(..) | Verdict::Multiple(..) => {}
    };
}

fn walkthrough_type() {
    implements!(Walkthrough: Ordinary + Clone + Debug + Eq);
    let _: fn(Walkthrough) -> Vec<Hint> = |it| it.hints;
    let _: fn(Walkthrough) -> Ending = |it| it.ending;
}

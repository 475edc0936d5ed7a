//! The commands on all the lines of a shape, or all the solutions of a puzzle, and their inputs.

mod count;
mod draw;
mod each;
mod moduli;
mod sequences;
mod sizes;
mod views;

use std::path::{Path, PathBuf};
use std::time::Duration;

use hoopsnake::{Cell, Content, Drawing, Genre, Position, Puzzle, Query, Reader, Shape, Solutions};
use hoopsnake_machine::Allowance;
use serde_json::{Value, json};

pub(crate) use self::count::Count;
pub(crate) use self::draw::Draw;
pub(crate) use self::each::{List, Sample};
pub(crate) use self::moduli::{Join, Moduli};
use self::sizes::{Sizes, as_size};
use crate::batch::{Item, Items, items};
use crate::failure::{Failure, Status, remark};
use crate::outcome::Outcome;
use crate::to_json;

#[derive(clap::Args)]
struct Subjects {
    /// A size in cells as ROWSxCOLS, a link, a game ID, a file, or `-` for standard input
    ///
    /// A file holds a drawing, in which `#` is a cell and `.` or a space is none, or a puzzle, or
    /// a link on each line.
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// Print lines of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    lines: Lines,
    /// The genre of a plain grid or a Penpa+ drawing that does not name its own
    #[arg(long, help_heading = "Puzzles", conflicts_with = "Lines")]
    genre: Option<Genre>,
    /// Take the solver's marks in a pzprv3 file as given
    #[arg(long, help_heading = "Puzzles", conflicts_with = "Lines")]
    marks: bool,
}

#[derive(clap::Args, Clone, Copy, Default, PartialEq)]
struct Lines {
    /// Which lines [default: loops, or paths if an end is given]
    #[arg(long, help_heading = "Shapes", value_name = "LINES", ignore_case = true)]
    of: Option<Kind>,
    /// Only those with an end here. Either number may be `last`
    #[arg(long, help_heading = "Shapes", value_name = "ROW,COL")]
    from: Option<Position>,
    /// Only those with the other end here
    #[arg(long, help_heading = "Shapes", value_name = "ROW,COL")]
    to: Option<Position>,
    /// Only those that pass through every cell
    #[arg(long, help_heading = "Shapes")]
    hamiltonian: bool,
    /// Let a snake touch itself at a corner
    #[arg(long, help_heading = "Shapes")]
    allow_diagonal: bool,
    /// Swap a drawing's cells with its other squares. `S` and `E` stay cells
    #[arg(long, help_heading = "Shapes")]
    invert: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Kind {
    /// Closed lines
    #[value(alias = "loop")]
    Loops,
    /// Lines with two ends
    #[value(alias = "path")]
    Paths,
    /// Paths that never touch themselves
    #[value(alias = "snake")]
    Snakes,
}

/// One shape or puzzle.
struct Subject {
    place: String,
    solutions: Solutions,
    /// What each of its objects begins with, in JSON.
    head: Value,
    warnings: Vec<String>,
    /// The time that it has taken to read.
    spent: Duration,
}

impl Lines {
    fn ends(&self) -> impl Iterator<Item = (&str, Position)> {
        [("--from", self.from), ("--to", self.to)]
            .into_iter()
            .filter_map(|(flag, end)| Some((flag, end?)))
    }

    fn query(&self, name: &str) -> Result<Query, Failure> {
        let refuse = |problem| Err(Failure::new(Status::BadInput, name, problem));
        let query = match (self.of, self.ends().count()) {
            (Some(Kind::Snakes), _) => Query::snakes().allow_diagonal(self.allow_diagonal),
            _ if self.allow_diagonal => return refuse("--allow-diagonal needs --of snakes"),
            (Some(Kind::Loops) | None, 0) => Query::loops(),
            (Some(Kind::Loops), _) => {
                return refuse("a loop has no ends; leave out --from and --to");
            }
            _ => Query::paths(),
        };
        Ok(self
            .ends()
            .fold(query.hamiltonian(self.hamiltonian), |query, (_, end)| query.ending_at(end)))
    }

    /// The same, with the `S` and the `E` of a drawing as `--from` and `--to`.
    fn with_ends_of(self, drawing: &Drawing, place: &str) -> Result<Self, Failure> {
        let refuse = |problem: String| Err(Failure::new(Status::BadInput, place, problem));
        let end = |mark, cell: Option<Cell>, flag, given: Option<Position>| match (cell, given) {
            (Some(_), _) if self.of == Some(Kind::Loops) => {
                refuse(format!("a loop has no ends, but the drawing has an `{mark}`"))
            }
            (Some(cell), Some(given)) if given.on(&drawing.shape) != cell => {
                refuse(format!("the drawing has its `{mark}` at {cell}; leave out {flag}"))
            }
            _ => Ok(cell.map(Position::from).or(given)),
        };
        Ok(Self {
            from: end('S', drawing.start, "--from", self.from)?,
            to: end('E', drawing.end, "--to", self.to)?,
            ..self
        })
    }

    fn subject(
        &self,
        place: String,
        shape: &Shape,
        warnings: Vec<String>,
    ) -> Result<Subject, Failure> {
        let query = self.query(&place)?;
        let refuse = |problem: String| Err(Failure::new(Status::BadInput, &place, problem));
        let ends: Vec<_> = self.ends().map(|(flag, end)| (flag, end.on(shape))).collect();
        if let Some((flag, end)) = ends.iter().find(|(_, end)| !shape.contains(*end)) {
            return refuse(format!("{flag} {end} is not a cell of the shape"));
        }
        if let [(_, from), (_, to)] = ends[..]
            && from == to
        {
            return refuse(format!(
                "a path has two different ends, but --from and --to are both {to}"
            ));
        }
        let (solutions, spent) = (Solutions::on(shape, &query), Duration::ZERO);
        Ok(Subject { solutions, place, head: json!({}), warnings, spent })
    }
}

impl Subjects {
    /// The sizes that `argument` stands for, if it is meant as any.
    fn sizes<'a>(&self, argument: &'a Path) -> Option<(&'a str, Result<Sizes, Failure>)> {
        let text = as_size(argument)?;
        let sizes = match Sizes::parse(text) {
            Ok(_) if self.lines.invert => Err("--invert needs a drawing, not a size".into()),
            Ok(_) if self.genre.is_some() || self.marks => {
                Err("--genre and --marks need a puzzle, not a size".into())
            }
            sizes => sizes,
        };
        Some((text, sizes.map_err(|problem| Failure::new(Status::BadInput, text, problem))))
    }

    /// Everything that the arguments name, where a size must be a single one.
    fn all(&self, allowance: Allowance) -> impl Iterator<Item = Result<Subject, Failure>> {
        self.inputs.iter().flat_map(move |argument| {
            let of_size = self.sizes(argument).map(|(text, sizes)| match sizes? {
                Sizes::One(shape) => self.lines.subject(text.into(), &shape, Vec::new()),
                _ => {
                    Err(Failure::new(Status::BadInput, text, "only `count` takes a range of sizes"))
                }
            });
            let inputs = of_size.is_none().then(|| self.items(argument, &allowance));
            of_size
                .into_iter()
                .chain(inputs.into_iter().flatten().map(move |item| self.read(item?, &allowance)))
        })
    }

    fn items(&self, argument: &Path, allowance: &Allowance) -> Items {
        let reader =
            Reader::default().genre(self.genre).puzzles_only(self.marks).invert(self.lines.invert);
        items(argument, reader, allowance)
    }

    fn read(&self, item: Item, allowance: &Allowance) -> Result<Subject, Failure> {
        let (place, allowance) = (item.place(), allowance.after(item.spent));
        let subject = match item.read(&allowance)? {
            Content::Shape(drawing) => self.drawing(place, drawing),
            Content::Puzzle(puzzle) => self.puzzle(place, &puzzle),
            _ => Err(Failure::new(Status::BadInput, place, "expected a shape or a puzzle")),
        };
        Ok(Subject { spent: allowance.spent(), ..subject? })
    }

    fn drawing(&self, place: String, drawing: Drawing) -> Result<Subject, Failure> {
        let shape = &drawing.shape;
        // Its cells are counted only if somebody is there to be told.
        remark(std::fmt::from_fn(|f| {
            let cells = shape.cells().count();
            let plural = if cells == 1 { "" } else { "s" };
            write!(f, "{} x {}, {cells} cell{plural}", shape.rows(), shape.cols())
        }));
        self.lines.with_ends_of(&drawing, &place)?.subject(place, shape, drawing.warnings)
    }

    fn puzzle(&self, place: String, puzzle: &Puzzle) -> Result<Subject, Failure> {
        if self.lines != Lines::default() {
            let problem =
                format!("this is a {} puzzle, which takes no options for shapes", puzzle.genre());
            return Err(Failure::new(Status::BadInput, place, problem));
        }
        let solutions =
            if self.marks { puzzle.given(puzzle.marks()).solutions() } else { puzzle.solutions() };
        Ok(Subject {
            place,
            solutions,
            head: to_json::puzzle(puzzle),
            warnings: puzzle.warnings().to_vec(),
            spent: Duration::ZERO,
        })
    }
}

impl Subject {
    fn json(&self, fields: Value) -> String {
        to_json::line(self.head.clone(), fields, &self.warnings)
    }

    fn outcome(self, text: String, failure: Option<Failure>) -> Outcome {
        Outcome { place: self.place, warnings: self.warnings, failure, text, ..Outcome::default() }
    }
}

//! What `draw` shows of one shape or puzzle.

use hoopsnake::{BigUint, Budget, Counting, Ending, Incomplete, Puzzle, Report, Stopped, Verdict};
use hoopsnake_pages::{Entry, Figure, chart};

use super::Subject;
use crate::failure::{Failure, Status};

#[derive(clap::Args)]
pub(super) struct View {
    /// Draw the solution, or a random line on a shape
    #[arg(long, help_heading = "Views", group = "view")]
    solution: bool,
    /// Draw the marks that all solutions share
    #[arg(long, help_heading = "Views", group = "view")]
    forced: bool,
    /// Draw the next step from the file's marks, with its reason
    #[arg(long, help_heading = "Views", group = "view")]
    hint: bool,
    /// Draw each line as wide as the share of solutions that have it
    #[arg(long, help_heading = "Views", group = "view")]
    heat: bool,
    /// Draw a chart of the counts by length
    #[arg(long, help_heading = "Views", group = "view")]
    by_length: bool,
    /// Leave the solutions out of a booklet
    #[arg(long, help_heading = "Views", group = "view")]
    no_solutions: bool,
    /// Which random line is drawn on a shape
    #[arg(
        long,
        help_heading = "Views",
        value_name = "N",
        default_value_t = 0,
        requires = "solution"
    )]
    seed: u64,
}

/// What is drawn of one input, and what the user should know of it.
pub(super) struct Drawn {
    pub entry: Entry,
    pub flaw: Flaw,
}

/// What makes a puzzle unfit to print.
type Flaw = Option<&'static str>;

const UNSOLVABLE: &str = "it has no solution";

impl View {
    pub(super) fn check(&self, subject: &Subject) -> Result<(), Failure> {
        let refuse = |problem: &str| Err(Failure::new(Status::BadInput, &subject.place, problem));
        let most = Puzzle::MAX_SIDE.pow(2);
        match subject.solutions.shape() {
            Some(_) if self.forced || self.hint => {
                refuse("--forced and --hint need a puzzle, not a shape")
            }
            Some(shape) if shape.rows() * shape.cols() > most && !self.by_length => {
                refuse(&format!("past the limit of {most} squares in a picture"))
            }
            _ => Ok(()),
        }
    }

    fn for_booklet(
        &self,
        puzzle: &Puzzle,
        has_marks: bool,
        budget: &Budget,
    ) -> Result<Drawn, Stopped> {
        let (mut solved, flaw) = solved(puzzle, budget)?;
        solved.label = puzzle.genre().to_string();
        let mut figure = blank(puzzle, has_marks);
        let grade = puzzle.grade(budget)?.map(|grade| format!(", {}", grade.difficulty()));
        figure.label = format!("{}{}", puzzle.genre(), grade.unwrap_or_default());
        let solution = (!self.no_solutions).then_some(solved);
        Ok(Drawn { entry: Entry { figure, genre: Some(puzzle.genre()), solution }, flaw })
    }

    pub(super) fn draw(
        &self,
        subject: &Subject,
        has_marks: bool,
        is_booklet: bool,
        budget: &Budget,
    ) -> Result<Drawn, Stopped> {
        let solutions = &subject.solutions;
        let stopped = |incomplete: Incomplete| incomplete.stopped;
        let mut genre = None;
        let (figure, flaw) = match solutions.puzzle() {
            _ if self.by_length => {
                let counting = Counting::default().by_length(true);
                let counts = solutions.count_with(&counting, budget).map_err(stopped)?;
                let caption = [format!("{} in all", abridged(&counts.total))];
                (chart(&counts).with_caption(caption), None)
            }
            _ if self.heat => {
                let heat = solutions.heat(budget).map_err(stopped)?;
                let caption = format!("Each line's share of {} in all", abridged(heat.total()));
                // The picture has three counts for each node.
                let bytes = 3 * (heat.rows() * heat.cols()) as u64 * (40 + heat.total().bits() / 8);
                budget.check(2 * bytes)?;
                let figure = Figure::from(solutions.picture().with_heat(&heat)).holding(bytes);
                (figure.with_caption([caption]), None)
            }
            Some(puzzle) if self.hint => hinted(puzzle, budget)?,
            Some(puzzle) if self.forced => forced(puzzle, budget)?,
            Some(puzzle) if is_booklet => return self.for_booklet(puzzle, has_marks, budget),
            Some(puzzle) if self.solution => solved(puzzle, budget)?,
            Some(puzzle) => {
                genre = Some(puzzle.genre());
                (blank(puzzle, has_marks), None)
            }
            None if self.solution => {
                let mut sampler = solutions.sampler(self.seed, budget).map_err(stopped)?;
                match sampler.iter(budget).next().transpose()? {
                    Some(line) => (solutions.picture().with_marks(&line).into(), None),
                    None => (
                        Figure::from(solutions.picture()).with_caption(["No solution."]),
                        Some(UNSOLVABLE),
                    ),
                }
            }
            None => (solutions.picture().into(), None),
        };
        Ok(Drawn { entry: Entry { figure, genre, solution: None }, flaw })
    }
}

fn blank(puzzle: &Puzzle, has_marks: bool) -> Figure {
    let picture =
        if has_marks { puzzle.picture().with_marks(puzzle.marks()) } else { puzzle.picture() };
    Figure::from(picture).with_caption(puzzle.variants())
}

fn captioned(report: Report) -> Figure {
    Figure::from(report.picture()).with_caption(report.caption())
}

fn solved(puzzle: &Puzzle, budget: &Budget) -> Result<(Figure, Flaw), Stopped> {
    let verdict = puzzle.solve(budget)?;
    let flaw = match verdict {
        Verdict::Unique(_) => None,
        Verdict::Multiple(..) => Some("it has several solutions"),
        Verdict::None => Some(UNSOLVABLE),
    };
    Ok((captioned(Report::of_solve(puzzle, &verdict)), flaw))
}

fn forced(puzzle: &Puzzle, budget: &Budget) -> Result<(Figure, Flaw), Stopped> {
    let forced = puzzle.deduce(budget)?;
    let flaw = forced.is_none().then_some(UNSOLVABLE);
    Ok((captioned(Report::of_deduce(puzzle, forced.as_ref())), flaw))
}

fn hinted(puzzle: &Puzzle, budget: &Budget) -> Result<(Figure, Flaw), Stopped> {
    let walkthrough = puzzle.hints(puzzle.marks(), 1, budget)?;
    let flaw = match walkthrough.ending {
        Ending::Mistakes(_) => Some("a mark is wrong"),
        Ending::Impossible => Some(UNSOLVABLE),
        _ => None,
    };
    Ok((captioned(Report::of_hint(puzzle, puzzle.marks(), &walkthrough)), flaw))
}

/// A count that would fill a page is given by its ends.
fn abridged(count: &BigUint) -> String {
    match count.to_string() {
        digits if digits.len() <= 60 => digits,
        digits => {
            format!("{}…{} ({} digits)", &digits[..12], &digits[digits.len() - 6..], digits.len())
        }
    }
}

//! What can be said of a plan without a climb: that it is met already, or that it never can be.

use super::climb::Climber;
use super::draft::Draft;
use super::frame::{Frame, Search};
use super::lines::RandomLine;
use super::{Generated, Refusal, Unmet};
use crate::base::budget::Stopped;
use crate::base::grid::Marks;
use crate::board::{Answer, Board, Place};
use crate::model::Line;
use crate::puzzle::{Puzzle, Verdict};

/// Further clues are not worth trying on a unique draft whose score is so many hundredths too low.
const FAR: u16 = 50;

impl Climber<'_> {
    pub(super) fn settled_at_once(&mut self) -> Result<Option<Generated>, Refusal> {
        if self.plan.design.needs_an_even_board && self.plan.size.area() % 2 == 1 {
            let reason = "its loop passes through every cell, so it needs an even number of them";
            return Err(Refusal::impossible(reason));
        } else if let Some(line) = self.plan.line.clone() {
            return self.check_line(&line).map(|()| None);
        } else if !self.plan.needs_a_frame() {
            return Ok(None);
        }
        let frame = Frame::bare(&self.plan);
        if let Some(draft) = &self.plan.wishes.draft {
            self.check_rooms(draft)?;
        }
        if !Frame::can_change(&self.plan) {
            let like = RandomLine::new(self.plan.design.style, self.plan.nodes(), &mut self.random);
            let search =
                frame.line_like(&self.plan, &like.marks(), None, &mut self.random, self.budget)?;
            let has_none = match search {
                Search::GaveUp => self.quick_verdict(&frame.board)? == Some(Verdict::None),
                search => matches!(search, Search::None),
            };
            if has_none {
                return Err(Refusal::impossible(self.why_there_is_no_line()?));
            }
        }
        if !self.plan.wishes.misfits(&frame.board, &frame.held).is_empty() {
            return Ok(None);
        }
        // The frame may be the puzzle.
        let is_final = self.plan.genre.kinds().count() == 1 && self.plan.wishes.cells.is_some();
        if is_final || self.plan.wishes.draft.is_some() && self.has_one_solution(&frame.board)? {
            self.offer(frame.board.clone(), None)?;
        }
        match &self.nearest {
            None if is_final => {
                let reason = "the drawing is the whole puzzle, and it has several solutions";
                Err(Refusal::impossible(reason).near(Puzzle::new(frame.board)))
            }
            Some(made) if is_final || self.will_do(&made.grade) => self.outcome().map(Some),
            Some(made)
                if made.grade.score.plus(FAR) < *self.plan.band.start()
                    && !Frame::can_change(&self.plan) =>
            {
                let grade = &made.grade;
                let reason = format!(
                    "the draft is {grade} already, and further clues seldom make a puzzle harder"
                );
                Err(Refusal::new(Unmet::Score, reason).near(made.puzzle.clone()))
            }
            _ => Ok(None),
        }
    }

    fn why_there_is_no_line(&self) -> Result<&'static str, Stopped> {
        let Some(draft) = &self.plan.wishes.draft else {
            return Ok(match self.plan.has_a_symmetric_line() {
                true => {
                    "the drawing needs a symmetric line, and none leaves room for all its clues"
                }
                false => "no line leaves room for a clue in every cell of the drawing",
            });
        };
        Ok(match self.quick_verdict(draft)? {
            Some(Verdict::None) => "the draft has no solution; an audit names the clues at fault",
            _ if self.plan.has_a_symmetric_line() => {
                "to stay symmetric the draft needs a symmetric solution, and none fits"
            }
            _ => "no solution of the draft leaves room for a clue in every cell that needs one",
        })
    }

    fn check_rooms(&self, draft: &Board) -> Result<(), Refusal> {
        let symmetry = self.plan.wishes.symmetry;
        let mut borders = draft.layer(Place::Border).map(|(spot, _)| spot);
        match borders.find(|&spot| !draft.has_all_images(symmetry, Place::Border, spot)) {
            Some(spot) => {
                let cell = spot.nearest_cell();
                Err(Refusal::impossible(format!("the draft's rooms are not symmetric at {cell}")))
            }
            None => Ok(()),
        }
    }

    fn check_line(&mut self, line: &Marks) -> Result<(), Refusal> {
        if let Some(draft) =
            self.plan.wishes.draft.as_ref().filter(|_| !Frame::can_change(&self.plan))
        {
            let faults = Answer::new(draft, &draft.solution_along(line)).faults();
            if let Some(fault) = faults.broken.or(faults.unfinished) {
                return Err(Refusal::impossible(format!(
                    "the solution does not fit the draft: {fault}"
                )));
            }
        }
        if !self.plan.design.leaves_no_choice {
            return Ok(());
        }
        let draft = Draft::new(&self.plan, 0, &mut self.random, self.budget)?;
        let Some(draft) = draft else { return Ok(()) };
        let reason = match (draft.misfits.first(), self.quick_verdict(&draft.board)?) {
            (Some(cell), _) => {
                format!("this solution cannot have the clues that are wished for at {cell}")
            }
            (None, Some(Verdict::Multiple(one, other))) => {
                let mut nodes = line.size().cells();
                let cell =
                    nodes.find(|&it| one.ways(it) != other.ways(it)).map(|it| it.to_string());
                let cell = cell.unwrap_or_default();
                format!(
                    "even with every clue that fits this solution, a second one differs at {cell}"
                )
            }
            _ => return Ok(()),
        };
        let likeness = match self.plan.genre.0.line {
            Line::Loop => self.likeness_of(draft.clone())?,
            _ => None,
        };
        Err(match likeness {
            Some(puzzle) => {
                Refusal::impossible(format!("{reason}; the nearest puzzle has a loop much like it"))
                    .near(puzzle)
            }
            None => Refusal::impossible(reason).near(Puzzle::new(draft.board)),
        })
    }
}

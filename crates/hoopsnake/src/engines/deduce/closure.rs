//! Keeps each piece of the line from finishing without the others.
//!
//! It runs once the single rules have nothing more to say, so no strand has more than two edges.

use super::{Cause, Contradiction, Deducer};
use crate::engines::pieces::{Joined, Pieces};
use crate::model::{Line, Lit, Model, Role, Strand, Strands};

pub(super) struct Closure {
    pieces: Pieces,
    /// An end of each piece whose two ends have come to lie next to each other.
    nearly_closed: Vec<Strand>,
    state: State,
}

#[derive(Clone, Copy, Default)]
struct State {
    /// How much of the trail, and how many of the nearly closed pieces, have been dealt with.
    head: usize,
    kept_open: usize,
    /// How many strands are known to be visited.
    visited: usize,
    /// A strand of the first piece to have closed.
    ring: Option<Strand>,
    /// The first end of a single path to have become known.
    first_end: Option<Strand>,
    is_finished: bool,
}

#[derive(Clone, Copy)]
pub(super) struct ClosureMarker {
    state: State,
    edges: usize,
    nearly_closed: usize,
}

impl Closure {
    pub(super) fn new(model: &Model) -> Self {
        let pieces = Pieces::new(model);
        Self { pieces, nearly_closed: Vec::new(), state: State::default() }
    }

    pub(super) fn marker(&self) -> ClosureMarker {
        let (edges, nearly_closed) = (self.pieces.edges(), self.nearly_closed.len());
        ClosureMarker { state: self.state, edges, nearly_closed }
    }

    pub(super) fn go_back(&mut self, marker: ClosureMarker) {
        self.pieces.undo(marker.edges);
        self.nearly_closed.truncate(marker.nearly_closed);
        self.state = marker.state;
    }

    fn draw(&mut self, strands: &Strands, a: Strand, b: Strand) {
        match self.pieces.join(a, b) {
            Joined::Ring => _ = self.state.ring.get_or_insert(a),
            Joined::Piece([end, _]) if self.pieces.closing_edge(end, strands).is_some() => {
                self.nearly_closed.push(end);
            }
            Joined::Piece(_) | Joined::OneOfTheLoops => {}
        }
    }
}

impl Deducer {
    pub(super) fn keep_open(&mut self) -> Result<(), Contradiction> {
        self.follow_the_trail();
        let State { ring, first_end, visited, is_finished, .. } = self.closure.state;
        let reaches_other_end = |&end: &Strand| {
            let mate = self.closure.pieces.mate(end);
            mate != end && self.is_true(Strands::lit(mate, Role::Extra))
        };
        if let Some(whole) = ring.or(first_end.filter(reaches_other_end)).filter(|_| !is_finished) {
            let is_wrong_shape = ring.is_some() && self.model.line != Line::Loop;
            if is_wrong_shape || self.closure.pieces.len(whole) < visited {
                return Err(Contradiction(Cause::Whole(whole)));
            }
            self.closure.state.is_finished = true;
            for other in self.model.strands.all().map(|other| Strands::lit(other, Role::Visited)) {
                if self.is_open(other) {
                    self.assign(!other, Cause::Whole(whole));
                }
            }
            return Ok(());
        }
        while let Some(&end) = self.closure.nearly_closed.get(self.closure.state.kept_open) {
            let pieces = &self.closure.pieces;
            let closing = pieces.closing_edge(end, &self.model.strands);
            let closing = closing.filter(|&edge| self.is_open(edge));
            // If it is the only piece, it may close. That can change, so it is looked at again.
            let may_close = closing.is_some() && pieces.may_close(end, visited);
            if may_close && self.model.line == Line::Loop {
                break;
            }
            self.closure.state.kept_open += 1;
            if let Some(edge) = closing.filter(|_| !may_close) {
                self.assign(!edge, Cause::Closes(end));
                break;
            }
        }
        Ok(())
    }

    /// The crosses that keep the latest few pieces from closing, each with its cause.
    pub(super) fn latest_closings(&mut self) -> Vec<(Lit, Cause)> {
        const FEW: usize = 8;
        self.follow_the_trail();
        let Closure { pieces, nearly_closed, state } = &self.closure;
        let ends = nearly_closed[state.kept_open..].iter().rev().take(FEW);
        let closing = |&end: &Strand| {
            let edge = pieces.closing_edge(end, &self.model.strands)?;
            (self.is_open(edge) && !pieces.may_close(end, state.visited))
                .then_some((!edge, Cause::Closes(end)))
        };
        ends.filter_map(closing).collect()
    }

    fn follow_the_trail(&mut self) {
        let (strands, closure) = (&*self.model.strands, &mut self.closure);
        let unseen = &self.trail[std::mem::replace(&mut closure.state.head, self.trail.len())..];
        let holding = unseen.iter().filter(|lit| lit.is_positive());
        for (strand, role) in holding.filter_map(|&lit| strands.owner(lit)) {
            match role {
                Role::Right | Role::Down => {
                    closure.draw(strands, strand, strands.neighbours(strand)[role as usize]);
                }
                Role::Visited => closure.state.visited += 1,
                Role::Extra if self.model.line == Line::Path => {
                    closure.state.first_end.get_or_insert(strand);
                }
                Role::Extra => {}
            }
        }
    }
}

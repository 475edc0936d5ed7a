//! The propagator that keeps the line in one piece, or several lines free of stray rings.
//!
//! The local rules allow any number of separate loops. This propagator runs once they have nothing
//! more to say, so no strand has more than two edges, and every strand with an edge is known to be
//! visited. It draws two kinds of conclusion.
//!
//! ```text
//!     ┌───┐            An edge that would close a piece is ruled out, as long as
//!     a × b     ●      some visited strand (●) lies outside that piece.
//!
//!     · ·│×│· ·        If absent edges cut the board in two, and the line is known
//!     · ●│×│· ·        to be in one part, then no strand of the other is visited.
//! ```
//!
//! Clause learning needs a reason for each conclusion: the literals that forced it. The reason for
//! a closing edge is long and seldom asked for, so it is worked out only when a conflict needs it.
//! This is lazy clause generation (Ohrimenko, Stuckey and Codish, *Constraints* 14, 2009).

use std::sync::Arc;

use super::regions::{Regions, StrandSet};
use super::trail::{Conflict, Reason, Trail};
use crate::engines::pieces::{Joined, Pieces};
use crate::model::{Line, Lit, Model, Role, Strand, Strands};

/// Ends a list among [`OneLine::notes`]. It cannot be a part of one, since those are all false.
const END_OF_NOTE: Lit = Lit::TRUE;

/// How far each list had grown when a decision level began.
#[derive(Clone, Copy)]
struct Level {
    visited: usize,
    edges: usize,
    removals: usize,
    notes: usize,
    ring: Option<[Strand; 2]>,
}

#[derive(Clone)]
pub(super) struct OneLine {
    strands: Arc<Strands>,
    line: Line,
    /// How much of the trail has been seen.
    head: usize,
    pieces: Pieces,
    /// The visited strands, the earliest first.
    visited: Vec<u32>,
    /// The two strands of the first edge that closed a piece.
    ring: Option<[Strand; 2]>,
    /// Cuts are found only for one line.
    regions: Option<Regions>,
    /// The false literals behind each [`Reason::CutOff`].
    notes: Vec<Lit>,
    levels: Vec<Level>,
    /// The ends of the pieces that have just grown.
    new_ends: Vec<Strand>,
    /// Room to work in, which is kept so that explaining allocates nothing.
    set: StrandSet,
    piece: Vec<Strand>,
}

impl OneLine {
    /// What `trail` holds so far is taken to be the variables that are off the board.
    pub(super) fn new(model @ Model { strands, line, .. }: &Model, trail: &Trail) -> Self {
        Self {
            strands: strands.clone(),
            line: *line,
            head: trail.lits.len(),
            pieces: Pieces::new(model),
            visited: Vec::with_capacity(strands.all().len()),
            ring: None,
            regions: line.is_single().then(|| Regions::new(strands)),
            notes: Vec::new(),
            levels: Vec::new(),
            new_ends: Vec::new(),
            set: StrandSet::new(strands),
            piece: Vec::new(),
        }
    }

    pub(super) fn begin_level(&mut self) {
        self.levels.push(Level {
            visited: self.visited.len(),
            edges: self.pieces.edges(),
            removals: self.regions.as_ref().map_or(0, Regions::removals),
            notes: self.notes.len(),
            ring: self.ring,
        });
    }

    /// Follows `trail` back to its present level.
    pub(super) fn backtrack(&mut self, trail: &Trail) {
        let level = self.levels[trail.level()];
        self.levels.truncate(trail.level());
        self.head = trail.lits.len();
        self.visited.truncate(level.visited);
        self.notes.truncate(level.notes);
        self.ring = level.ring;
        if let Some(regions) = &mut self.regions {
            regions.undo(level.removals);
        }
        self.pieces.undo(level.edges);
    }

    pub(super) fn propagate(&mut self, trail: &mut Trail) -> Result<(), Conflict> {
        self.new_ends.clear();
        for position in std::mem::replace(&mut self.head, trail.lits.len())..self.head {
            let lit = trail.lits[position];
            match (self.strands.owner(lit), lit.is_positive()) {
                (Some((strand, Role::Visited)), true) => self.visited.push(strand as u32),
                (Some((strand, edge @ (Role::Right | Role::Down))), true) => {
                    self.draw(strand, self.strands.neighbours(strand)[edge as usize]);
                }
                (Some((strand, edge @ (Role::Right | Role::Down))), false)
                    if !self.strands.is_bridge(strand, edge)
                        && self.regions.as_mut().is_some_and(|it| it.remove(strand, edge)) =>
                {
                    self.cut_off(strand, edge, trail)?;
                }
                _ => {}
            }
        }
        let may_close = |end| self.pieces.may_close(end, self.visited.len());
        if let Some(ends @ [a, b]) = self.ring.filter(|&[a, _]| !may_close(a)) {
            let mut clause = Vec::from_iter(self.strands.edge_between(a, b).map(|edge| !edge));
            self.explain_closing(ends, &mut clause);
            return Err(trail.fail(clause));
        }
        for &end in &self.new_ends {
            if let Some(edge) = self.pieces.closing_edge(end, &self.strands)
                && trail.is_open(edge)
                && !may_close(end)
            {
                trail.assign(!edge, Reason::Closing);
            }
        }
        Ok(())
    }

    fn draw(&mut self, a: Strand, b: Strand) {
        match self.pieces.join(a, b) {
            Joined::Ring => _ = self.ring.get_or_insert([a, b]),
            Joined::OneOfTheLoops => {}
            Joined::Piece([end, _]) => self.new_ends.push(end),
        }
    }

    /// A bridge has gone. If the line is known to be in one of the two parts, it is not in the other.
    fn cut_off(&mut self, strand: Strand, bridge: Role, trail: &mut Trail) -> Result<(), Conflict> {
        let Some(regions) = &mut self.regions else { return Ok(()) };
        let visited = |strand: Strand| Strands::lit(strand, Role::Visited);
        let part = regions.smaller_part(strand, bridge, &mut self.set);
        if part.iter().all(|&strand| trail.is_false(visited(strand))) {
            return Ok(());
        }
        let inside = part.iter().copied().find(|&strand| trail.is_true(visited(strand)));
        let outside = first_outside(&self.visited, &self.set);
        let Some(witness) = outside.or(inside) else { return Ok(()) };
        let note = self.notes.len();
        self.notes.push(!visited(witness));
        self.notes.extend(exits(&self.strands, part, &self.set));
        if let (Some(inside), Some(_)) = (inside, outside) {
            return Err(trail.fail(self.notes.drain(note..).chain([!visited(inside)])));
        }
        self.notes.push(END_OF_NOTE);
        let leave_out = |strand| {
            if trail.is_open(visited(strand)) {
                trail.assign(!visited(strand), Reason::CutOff(note as u32));
            }
        };
        match outside {
            Some(_) => part.iter().copied().for_each(leave_out),
            None => self.strands.all().filter(|&it| !self.set.contains(it)).for_each(leave_out),
        }
        Ok(())
    }

    /// The false literals for which a strand was cut off.
    pub(super) fn note(&self, note: u32) -> impl Iterator<Item = Lit> {
        self.notes[note as usize..].iter().copied().take_while(|&lit| lit != END_OF_NOTE)
    }

    /// Lists the false literals for which `edge` was kept from closing its piece.
    pub(super) fn explain(&mut self, edge: Lit, out: &mut Vec<Lit>) {
        if let Some((strand, role)) = self.strands.owner(edge) {
            self.explain_closing([strand, self.strands.neighbours(strand)[role as usize]], out);
        }
    }

    fn explain_closing(&mut self, [a, b]: [Strand; 2], out: &mut Vec<Lit>) {
        self.piece.clear();
        self.piece.extend(self.pieces.between(a, b));
        let undrawn = |two: &[Strand]| self.strands.edge_between(two[0], two[1]).map(|edge| !edge);
        if self.line != Line::Loop {
            return out.extend(self.piece.windows(2).filter_map(undrawn));
        }
        // Naming the absent edges around the piece, and not the drawn ones along it, covers every
        // other way to draw a piece on the same strands.
        self.set.clear();
        self.piece.iter().for_each(|&strand| _ = self.set.insert(strand));
        let last = self.piece.len() - 1;
        out.extend([&self.piece[..2], &self.piece[last - 1..]].into_iter().filter_map(undrawn));
        out.extend(exits(&self.strands, &self.piece[1..last], &self.set));
        let left_out = first_outside(&self.visited, &self.set);
        out.extend(left_out.map(|strand| !Strands::lit(strand, Role::Visited)));
    }
}

/// The earliest of `visited` that is not in `set`.
fn first_outside(visited: &[u32], set: &StrandSet) -> Option<Strand> {
    visited.iter().map(|&strand| strand as Strand).find(|&strand| !set.contains(strand))
}

/// The edges that lead from `from` out of `set`.
fn exits(strands: &Strands, from: &[Strand], set: &StrandSet) -> impl Iterator<Item = Lit> {
    let sides =
        |&strand: &Strand| strands.edges(strand).into_iter().zip(strands.neighbours(strand));
    from.iter().flat_map(sides).filter(|&(_, other)| !set.contains(other)).map(|(edge, _)| edge)
}

#[cfg(test)]
mod tests {
    use crate::base::budget::Budget;
    use crate::base::grid::{Cell, Side, Size};
    use crate::engines::search::Solver;
    use crate::model::{Line, Model, Strands};

    /// What is known of `model` before any guess.
    fn settled(model: &Model) -> Solver {
        Solver::new(model, &Budget::default()).unwrap()
    }

    #[test]
    fn a_piece_may_close_only_if_it_leaves_nothing_out() {
        let (corner, mut model) = (Cell::new(1, 1), Model::new(Size::new(5, 5), Line::Loop));
        let sides = [(corner, Side::Right), (corner, Side::Down), (Cell::new(1, 2), Side::Down)];
        sides.iter().for_each(|&(node, side)| model.require(model.edge(node, side)));
        let closing = model.edge(Cell::new(2, 1), Side::Right);
        assert_eq!(settled(&model).fact(closing), None);
        model.require(model.visited(Cell::new(4, 2)));
        assert_eq!(settled(&model).fact(closing), Some(false));
    }

    #[test]
    fn a_part_that_is_cut_off_from_the_line_is_not_visited() {
        let mut model = Model::new(Size::new(3, 6), Line::Loop);
        model.require(model.visited(Cell::new(1, 0)));
        (0..3).for_each(|row| model.require(!model.edge(Cell::new(row, 3), Side::Right)));
        let solver = settled(&model);
        assert_eq!(solver.fact(model.visited(Cell::new(1, 4))), Some(false));
        assert_eq!(solver.fact(model.visited(Cell::new(1, 3))), None);
    }

    #[test]
    fn a_line_in_the_smaller_part_keeps_out_of_the_larger() {
        let mut model = Model::new(Size::new(3, 8), Line::Loop);
        model.require(model.visited(Cell::new(1, 0)));
        (0..3).for_each(|row| model.require(!model.edge(Cell::new(row, 2), Side::Right)));
        let solver = settled(&model);
        assert_eq!(solver.fact(model.visited(Cell::new(1, 5))), Some(false));
        assert_eq!(solver.fact(model.visited(Cell::new(1, 2))), None);
    }

    #[test]
    fn both_strands_of_a_crossing_are_cut_off() {
        let crossing = Cell::new(1, 5);
        let strands = Strands::new(Size::new(3, 7), vec![Cell::new(1, 2), crossing]);
        let mut model = Model::on(strands.into(), Line::Loop);
        model.require(model.visited(Cell::new(1, 0)));
        (0..3).for_each(|row| model.require(!model.edge(Cell::new(row, 3), Side::Right)));
        let solver = settled(&model);
        let facts = Vec::from_iter(model.visits(crossing).map(|visit| solver.fact(visit)));
        assert_eq!(facts, [Some(false); 2]);
        assert!(model.visits(Cell::new(1, 2)).all(|visit| solver.fact(visit).is_none()));
    }
}

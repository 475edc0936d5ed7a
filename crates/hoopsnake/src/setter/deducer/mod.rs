//! Reasons about a model as a person would: by the easiest technique that helps, and never by
//! guessing. It knows no genre.
//!
//! [`constraints`] applies the rules, [`pieces`] and [`cuts`] keep the line in one piece, and
//! [`what_if`] tries the opposite of a mark. [`reasons`] says afterwards what led to what.

mod constraints;
mod cuts;
mod pieces;
mod reasons;
mod what_if;

use self::constraints::{Constraints, Queue};
use self::pieces::{Pieces, PiecesMarker};
pub(super) use self::reasons::Inference;
pub(super) use self::what_if::{Prospects, SHORT_CHAIN};
use crate::budget::{Budget, Stopped};
use crate::genres::Clues;
use crate::grid::{Mark, Marks, Side};
use crate::model::{Line, Lit, Model, Node, Role, Technique};

type Deduction = fn(&mut Deducer) -> Result<(), Contradiction>;

/// The graded table of deductions, the easiest first. What-ifs and search come after all of them.
///
/// The first draws all its conclusions. Each other stops at its first, in case that helps an easier one.
const DEDUCTIONS: [(Technique, Deduction); 5] = [
    (Technique::Rule, |deducer| deducer.apply_constraints(Technique::Rule)),
    (Technique::Closure, Deducer::keep_open),
    (Technique::InsideOutside, |deducer| deducer.apply_constraints(Technique::InsideOutside)),
    (Technique::Order, |deducer| deducer.apply_constraints(Technique::Order)),
    (Technique::Cut, Deducer::cut),
];

/// Why a literal holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    /// It is a solver's mark, a supposition, or has been shown by a what-if or a search.
    Given,
    Constraint(u32),
    /// The edge would close the piece at this node too soon.
    Closes(Node),
    /// The piece at this node is closed, or has both ends of the path.
    Whole(Node),
    /// The node cannot be reached from this one, which is on the line.
    CutOff(Node),
    /// The edge is the only way between two parts of the board.
    Bridge,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Contradiction(pub Cause);

/// A literal's value, as the two bits that a table's pattern has for it.
const OPEN: u8 = 0;
const TRUE: u8 = 1;
const FALSE: u8 = 2;

pub(super) struct Deducer {
    pub model: Model,
    values: Vec<u8>,
    /// The true literals, and for each variable its place among them and its cause.
    pub trail: Vec<Lit>,
    entries: Vec<(u32, Cause)>,
    /// How many of the first are only about what lies off the board.
    off_the_board: usize,
    constraints: Constraints,
    pieces: Pieces,
    /// Rules stop being applied once the trail is this long.
    horizon: usize,
    /// Whether a rule draws all its conclusions before the next draws any, as a hint needs.
    pub finishes_each_rule: bool,
}

/// A state to go back to.
#[derive(Clone, Copy)]
pub(super) struct Marker {
    trail: usize,
    queues: [Queue; 3],
    pieces: PiecesMarker,
}

fn bytes_for(model: &Model) -> u64 {
    const PER_VARIABLE: usize = 100;
    const PER_CONSTRAINT: usize = 60;
    const PER_LITERAL: usize = 16;
    const PER_ORIGIN: usize = 90;
    let (constraints, lits) = model.extent();
    let of_rules =
        PER_CONSTRAINT * constraints + PER_LITERAL * lits + PER_ORIGIN * model.origins.len();
    (PER_VARIABLE * model.vars + of_rules) as u64
}

impl Deducer {
    pub(super) fn new(clues: &dyn Clues, budget: &Budget) -> Result<Self, Stopped> {
        let mut model = clues.model();
        // Polling counts as work for those who ration it, so only a large board is worth it.
        let is_large = model.vars > 1 << 16;
        let allow = |model: &Model| {
            budget.allow(bytes_for(model))?;
            if is_large { budget.poll() } else { Ok(()) }
        };
        allow(&model)?;
        clues.add_lemmas(&mut model);
        allow(&model)?;
        model.spell_out_the_line();
        allow(&model)?;
        let off: Vec<_> = model.off_the_board().collect();
        let mut deducer = Self {
            values: vec![OPEN; 2 * model.vars],
            trail: Vec::with_capacity(model.vars),
            entries: vec![(0, Cause::Given); model.vars],
            off_the_board: off.len(),
            constraints: Constraints::new(&model),
            pieces: Pieces::new(model.lattice),
            horizon: usize::MAX,
            finishes_each_rule: false,
            model,
        };
        off.into_iter().for_each(|lit| deducer.assign(!lit, Cause::Given));
        Ok(deducer)
    }

    /// About the most memory that it takes, with its model and its prospects.
    pub(super) fn bytes(&self) -> u64 {
        bytes_for(&self.model)
    }

    pub(super) fn is_true(&self, lit: Lit) -> bool {
        self.values[lit.index()] == TRUE
    }

    pub(super) fn is_open(&self, lit: Lit) -> bool {
        self.values[lit.index()] == OPEN
    }

    pub(super) fn cause(&self, lit: Lit) -> Cause {
        self.entries[lit.var()].1
    }

    /// Where on the trail an assigned literal's variable is.
    pub(super) fn position(&self, lit: Lit) -> usize {
        self.entries[lit.var()].0 as usize
    }

    pub(super) fn is_off_the_board(&self, lit: Lit) -> bool {
        !self.is_open(lit) && self.position(lit) < self.off_the_board
    }

    /// Takes `lit` as true, unless it is known already.
    pub(super) fn grant(&mut self, lit: Lit) {
        if self.is_open(lit) {
            self.assign(lit, Cause::Given);
        }
    }

    #[inline(always)]
    fn assign(&mut self, lit: Lit, cause: Cause) {
        (self.values[lit.index()], self.values[(!lit).index()]) = (TRUE, FALSE);
        self.entries[lit.var()] = (self.trail.len() as u32, cause);
        self.trail.push(lit);
    }

    /// Applies the easiest deduction that helps, up to the `hardest`, and says if there was one.
    pub(super) fn infer(&mut self, hardest: Technique) -> Result<bool, Contradiction> {
        let known = self.trail.len();
        for (_, deduction) in DEDUCTIONS.iter().take_while(|(technique, _)| *technique <= hardest) {
            deduction(self)?;
            if self.trail.len() > known {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Infers all that it can.
    pub(super) fn settle(&mut self, hardest: Technique) -> Result<(), Contradiction> {
        while self.trail.len() < self.horizon && self.infer(hardest)? {}
        Ok(())
    }

    pub(super) fn marker(&self) -> Marker {
        Marker {
            trail: self.trail.len(),
            queues: self.constraints.queues,
            pieces: self.pieces.marker(),
        }
    }

    pub(super) fn go_back(&mut self, marker: Marker) {
        for lit in self.trail.drain(marker.trail..) {
            (self.values[lit.index()], self.values[(!lit).index()]) = (OPEN, OPEN);
        }
        self.constraints.go_back(marker.queues);
        self.pieces.go_back(marker.pieces);
    }

    /// The mark by which a solver writes down `lit`, if there is one. A snake is only shaded.
    pub(super) fn mark(&self, lit: Lit) -> Option<Mark> {
        let (node, role) = self.model.lattice.owner(lit).filter(|_| !self.is_off_the_board(lit))?;
        let node = self.model.lattice.cell(node);
        let (side, is_present) = match role {
            Role::Right if self.model.line == Line::Loop => (Some(Side::Right), lit.is_positive()),
            Role::Down if self.model.line == Line::Loop => (Some(Side::Down), lit.is_positive()),
            Role::Visited => {
                let shaded = Some(self.model.shading.as_ref()?[node])
                    .filter(|shaded| shaded.var() == lit.var())?;
                (None, shaded == lit)
            }
            _ => return None,
        };
        Some(Mark { node, side, is_present })
    }

    /// The literals that say where the line of `solution` runs and ends.
    pub(super) fn line_of(&self, solution: &Marks) -> Vec<Lit> {
        let model = &self.model;
        let edges = solution
            .size()
            .edges()
            .map(|(node, side, _)| model.edge(node, side).is(solution.has_line(node, side)));
        let nodes = solution.size().cells().flat_map(|node| {
            let degree = solution.degree(node);
            [model.visited(node).is(degree > 0)]
                .into_iter()
                .chain((degree == 1).then(|| model.end(node)))
        });
        edges.chain(nodes).collect()
    }
}

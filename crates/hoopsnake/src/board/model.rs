//! Turns a board into the model that the engines read.

use std::sync::Arc;

use super::{Board, BoardRule, Passage, Place, Removal, Shading, Sign};
use crate::base::budget::{Budget, Stopped};
use crate::base::grid::{Cell, Grid, Marks, Spot};
use crate::base::rank::SortByRank;
use crate::engines::deduce::Deducer;
use crate::model::{Line, Lit, Model, Rule, Strands};

/// The budget is asked whenever a model has grown by this many bytes.
const GROWTH_PER_LOOK: u64 = 1 << 20;
/// The engines number a model's literals in 32 bits, which a larger one might not fit.
const MOST_BYTES: u64 = 1 << 31;

impl Board {
    /// The rules alone, which is what counting needs.
    pub(crate) fn model(&self, budget: &Budget) -> Result<Model, Stopped> {
        let mut model = self.line_model();
        model.most_bytes = (budget.room() / 2).min(MOST_BYTES);
        let mut next_look = GROWTH_PER_LOOK;
        for (spot, sign) in self.stated_signs() {
            let clue = sign.clue(spot);
            let origin = model.because(&sign.kind.rule, clue.cell()).clue(spot);
            origin.number(clue.count().unwrap_or(0));
            (sign.kind.model)(&mut model, self, clue);
            // A clue with a long reach can take far more room than its cell does.
            if model.bytes() > next_look {
                next_look = model.bytes() + GROWTH_PER_LOOK;
                budget.check(2 * next_look)?;
                (!model.is_full()).then_some(()).ok_or(Stopped::OutOfMemory)?;
            }
        }
        self.board_rules().for_each(|rule| (rule.model)(&mut model, self));
        if model.is_full() {
            budget.check(2 * model.bytes())?;
            return Err(Stopped::OutOfMemory);
        }
        if self.genre.0.is_directed && model.line == Line::Loop {
            model.count_both_ways_once();
        }
        Ok(model)
    }

    /// The model for finding solutions, rather than counting them.
    pub(crate) fn search_model(&self, budget: &Budget) -> Result<Model, Stopped> {
        let mut model = self.model(budget)?;
        if self.genre.0.searches_with_lemmas {
            (self.genre.0.lemmas)(&mut model, self);
        }
        Ok(model)
    }

    /// A deducer that knows what a person would. If the puzzle is known to have an `only_solution`,
    /// that includes the genre's customs.
    pub(crate) fn deducer(
        &self,
        only_solution: Option<&Marks>,
        budget: &Budget,
    ) -> Result<Deducer, Stopped> {
        let mut model = self.model(budget)?;
        (self.genre.0.lemmas)(&mut model, self);
        budget.allow(model.bytes())?;
        (self.genre.0.patterns)(&mut model, self);
        only_solution.inspect(|solution| (self.genre.0.customs)(&mut model, self, solution));
        Deducer::new(model, budget)
    }

    /// A deducer that knows the rules, but no patterns and no customs.
    pub(crate) fn plain_deducer(&self, budget: &Budget) -> Result<Deducer, Stopped> {
        let mut model = self.model(budget)?;
        (self.genre.0.lemmas)(&mut model, self);
        Deducer::new(model, budget)
    }

    /// The signs whose rule applies. A border has none of its own.
    pub(super) fn stated_signs(&self) -> impl Iterator<Item = (Spot, Sign)> {
        let places = Place::ALL.into_iter().filter(|&place| place != Place::Border);
        places.flat_map(|place| self.layer(place)).filter(|(_, sign)| sign.says_something())
    }

    /// Those of its variants, and then those of its genre.
    pub(super) fn board_rules(&self) -> impl Iterator<Item = &'static BoardRule> + use<> {
        let of_variants = self.variants.of(self.genre).filter_map(|variant| variant.rule);
        of_variants.chain(self.genre.0.board_rules.iter().copied())
    }

    /// The signs that do this to the line. Few genres have any, so the board is seldom searched.
    pub(super) fn with_passage(&self, passage: Passage) -> impl Iterator<Item = (Spot, Sign)> {
        let has_any = move |&place: &Place| {
            self.genre.kinds().any(|kind| kind.place == place && kind.passage == passage)
        };
        let signs = Place::ALL.into_iter().filter(has_any).flat_map(|place| self.layer(place));
        signs.filter(move |(_, sign)| sign.kind.passage == passage)
    }

    /// Where the line can run, cross and end, which way, and what it shades.
    fn line_model(&self) -> Model {
        let cells = self.genre.has_crossings().then(|| self.size.cells()).into_iter().flatten();
        let crossings = cells.filter(|&cell| self.is_straight_at(cell) || self.is_junction(cell));
        let strands = Strands::new(self.nodes(), crossings.collect());
        let strands = Arc::new(strands.with_junctions(|cell| self.is_junction(cell)));
        let mut model = Model::on(strands.clone(), self.genre.0.line);
        for (spot, sign) in self.with_passage(Passage::Blocked) {
            let origin = model.because(&Rule::SILENT, spot.nearest_cell());
            if let Removal::Erases = sign.kind.removal {
                origin.clue(spot);
            }
            model.require(!model.visited(spot.nearest_cell()));
        }
        let mut ends = Vec::from_iter(self.with_passage(Passage::End));
        let start = self.genre.kinds().find(|kind| kind.passage == Passage::End);
        ends.sort_by_rank(|(_, sign)| Some(sign.kind) != start);
        let ends = Vec::from_iter(ends.into_iter().map(|(spot, _)| match spot {
            Spot::Edge(cell, side) => strands.on_side(cell, side),
            spot => strands.first_at(spot.nearest_cell()),
        }));
        if self.genre.kinds().any(|kind| kind.passage == Passage::End) {
            model.end_only_at(&ends);
        }
        if self.genre.0.is_directed {
            model.direct(ends.try_into().ok());
        }
        model.shades_the_outside = self.genre.0.shading == Shading::Outside;
        let shaded = |cell: Cell| match self.genre.0.shading {
            Shading::Outside => !model.inside(Cell::new(cell.row + 1, cell.col + 1)),
            Shading::TheLine => model.visited(cell),
            _ if self.is_blocked(cell) => Lit::FALSE,
            _ => !model.visited(cell),
        };
        model.shading = self.genre.has_shading().then(|| Grid::from_fn(self.size, shaded));
        model
    }
}

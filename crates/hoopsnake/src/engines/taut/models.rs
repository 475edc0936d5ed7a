//! The kinds of solution that the search is asked for. Each cell has the number of a pair as its
//! label, in binary. A variable for each pair would save no conflicts, and double their cost.

use super::Routing;
use crate::base::grid::{Cell, Grid, Marks, Side};
use crate::model::labels::{Label, bits};
use crate::model::{Line, Lit, Model};

/// Wider arches are allowed to be hollow, which costs only time.
const WIDEST_ARCH: usize = 12;

impl Routing {
    /// The solutions that fill the board, and have all their corners in chains.
    pub(super) fn filled(&self) -> Model {
        let (mut model, _) = self.labelled(&self.ends);
        model.size().cells().for_each(|cell| model.require(model.visited(cell)));
        model.forbid_u_turns(|_, _| {});
        self.chain_corners(&mut model, Side::Up, true);
        self.chain_corners(&mut model, Side::Down, true);
        model
    }

    pub(super) fn taut(&self) -> Model {
        let (mut model, labels) = self.labelled(&self.ends);
        // A path that comes beside its end goes there. To say that of all cells costs too much.
        for (a, side, b) in model.size().edges() {
            for (end, next) in [(a, b), (b, a)] {
                let Some(pair) = self.ends[end] else { continue };
                let bits = labels[next].iter().zip(bits(pair, self.last_pair()));
                let differs = bits.map(|(lit, bit)| lit.is(!bit));
                model.any_of(differs.chain([!model.visited(next), model.edge(a, side)]));
            }
        }
        model.forbid_u_turns(|_, _| {});
        self.forbid_hollow_arches(&mut model);
        self.chain_corners(&mut model, Side::Up, true);
        self.chain_corners(&mut model, Side::Down, false);
        model
    }

    /// The solutions in which each path of `known` keeps to its own cells and the empty ones.
    pub(super) fn beside(&self, known: &Marks) -> Model {
        let mut owners = self.ends.clone();
        for path in known.paths() {
            path.iter().for_each(|&cell| owners[cell] = self.ends[path[0]]);
        }
        self.labelled(&owners).0
    }

    fn last_pair(&self) -> usize {
        self.pairs.len().saturating_sub(1)
    }

    /// The solutions in which a cell that has an owner is on no other pair's path.
    pub(super) fn labelled(&self, owners: &Grid<Option<usize>>) -> (Model, Grid<Label>) {
        let mut model = Model::new(self.ends.size, Line::Paths);
        let ends = self.pairs.as_flattened().iter().map(|&end| model.strands.first_at(end));
        model.end_only_at(&Vec::from_iter(ends));
        let labels = owners.map(|&owner| match owner {
            Some(pair) => bits(pair, self.last_pair()).map(|bit| Lit::TRUE.is(bit)).collect(),
            None => model.label(self.last_pair()),
        });
        for (a, side, b) in self.ends.size.edges() {
            model.carry(model.edge(a, side), &labels[a], &labels[b]);
        }
        (model, labels)
    }

    /// A corner with an arm on the `upright` side has an end, or a corner like itself, in its crook.
    /// Unless corners `fold` that way, the crook may also be empty. That much follows from the other
    /// rules, but the search gains by having a name for each corner.
    fn chain_corners(&self, model: &mut Model, upright: Side, fold: bool) {
        let size = model.size();
        let mut cells = Vec::from_iter(size.cells().filter(|&cell| self.ends[cell].is_none()));
        if upright == Side::Down {
            cells.reverse();
        }
        for level in [Side::Left, Side::Right] {
            let mut corners = Grid::from_fn(size, |cell| Lit::TRUE.is(self.ends[cell].is_some()));
            for &cell in &cells {
                let crook = size.step(cell, upright).and_then(|next| size.step(next, level));
                let Some(crook) = crook else { continue };
                let lacks_arm = [upright, level].map(|side| !model.edge(cell, side));
                let is_excused = if fold { Lit::FALSE } else { !model.visited(crook) };
                if [corners[crook], is_excused] == [Lit::FALSE; 2] {
                    model.any(lacks_arm);
                } else {
                    corners[cell] = !model.whether_any(&lacks_arm);
                    model.any([!corners[cell], corners[crook], is_excused]);
                }
            }
        }
    }

    fn forbid_hollow_arches(&self, model: &mut Model) {
        let size = model.size();
        for first in size.before(Side::Down).cells() {
            let mut clause = vec![!model.edge(first, Side::Down)];
            for last in size.ray(first, Side::Right).take(WIDEST_ARCH) {
                clause.push(!model.edge(last, Side::Left));
                model.any(clause.iter().copied().chain([!model.edge(last, Side::Down)]));
                let below = Cell::new(last.row + 1, last.col);
                if self.ends[last].or(self.ends[below]).is_some() {
                    break;
                }
                clause.push(model.visited(below));
            }
        }
    }
}

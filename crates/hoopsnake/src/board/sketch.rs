//! A line, and the clues that can be put around it.

use std::collections::HashSet;
use std::rc::Rc;

use super::{Answer, Board, Measure, Number, Shading, Sign, Symmetry, Wishes};
use crate::base::grid::{Cell, Grid, Marks, Spot};

/// A line, and the random choices that go into its clues.
///
/// A choice at a node is made by that node's noise, which is a random number. So a sketch that is
/// changed in one place keeps its clues in the others.
#[derive(Clone)]
pub(crate) struct Sketch {
    pub line: Marks,
    pub noise: Grid<u32>,
    /// Whether a hard puzzle is wanted, for a genre in which what is fixed on the board decides that.
    pub is_for_hard: bool,
    pub wishes: Rc<Wishes>,
    /// The cells that have to get a clue.
    pub held: Grid<bool>,
}

impl Sketch {
    /// Noise that has none of these bits asks for one more clue at its node.
    pub(crate) const CONTENT: u32 = 0xf;

    /// It holds at one node in sixteen, and at more where the generator has been stuck.
    pub(crate) fn asks_for_a_clue(&self, node: Cell) -> bool {
        self.noise[node] & Self::CONTENT == 0
    }

    /// A random number for `spot`, which is independent of the low bits of its cell's noise.
    pub(crate) fn noise_at(&self, spot: Spot) -> u32 {
        let shift = match spot {
            Spot::Cell(_) => 16,
            Spot::Edge(_, side) => 4 + 8 * u32::from(side.is_horizontal()),
            Spot::Row(_) | Spot::Corner(_) => 0,
            Spot::Column(_) => 8,
        };
        self.noise[spot.nearest_cell()] >> shift & 0xffff
    }

    /// The nodes that the line does not visit.
    pub(crate) fn idle_nodes(&self) -> impl Iterator<Item = Cell> {
        self.line.size().cells().filter(|&node| self.line.degree(node) == 0)
    }

    /// `cell` and its images under the symmetry that is wished for.
    pub(crate) fn images(&self, cell: Cell) -> impl Iterator<Item = Cell> + Clone + use<> {
        self.wishes.symmetry.images(self.held.size, cell)
    }

    /// Every sign that fits the line, and that the wishes permit.
    pub(crate) fn fitting_signs(&self, board: &Board) -> Vec<(Spot, Sign)> {
        let is_unshaded = board.genre.has_shading() && !self.line.has_shading();
        let shaded = is_unshaded.then(|| board.solution_along(&self.line));
        let mut signs = Answer::new(board, shaded.as_ref().unwrap_or(&self.line)).fitting_signs();
        signs.retain(|&(spot, sign)| self.wishes.permit(board, spot, sign));
        signs
    }

    /// `board` with a clue at each spot where any fits.
    pub(crate) fn with_fitting_clues(&self, mut board: Board) -> Board {
        let fitting = self.fitting_signs(&board);
        self.add(&mut board, &fitting);
        board
    }

    /// Adds those of the `signs` whose images get one too. Where several follow each other that
    /// are for the same spot, the noise picks one.
    pub(crate) fn add(&self, board: &mut Board, signs: &[(Spot, Sign)]) {
        let chosen = || signs.chunk_by(|a, b| a.0 == b.0).map(|choices| self.pick(choices));
        chosen().for_each(|(spot, sign)| board.put(spot, sign));
        let symmetry = self.wishes.symmetry;
        if symmetry != Symmetry::None {
            let mut lone = Vec::from_iter(chosen().map(|(spot, sign)| (sign.kind.place, spot)));
            lone.retain(|&(place, spot)| !board.has_all_images(symmetry, place, spot));
            lone.into_iter().for_each(|(place, spot)| board.set(place, spot, None));
        }
    }

    fn pick(&self, choices: &[(Spot, Sign)]) -> (Spot, Sign) {
        choices[self.noise[choices[0].0.nearest_cell()] as usize % choices.len()]
    }

    /// `board` with numbers for its question marks and stand-ins, and with every further clue that
    /// fits and could go again.
    pub(crate) fn filled_in(&self, mut board: Board) -> Board {
        let solution = board.solution_along(&self.line);
        let answer = Answer::new(&board, &solution);
        let draft = self.wishes.draft.as_ref();
        let is_drafted = |spot, sign: Sign| draft.is_some_and(|it| it.is(spot, sign.kind));
        let is_open = |&(spot, sign): &(Spot, Sign)| match is_drafted(spot, sign) {
            true => sign.printed_number() == Some(Number::Hidden),
            false => sign.number == Some(Number::Hidden),
        };
        let numbered = board.signs().filter(is_open).filter_map(|(spot, old)| {
            let is_meant = is_drafted(spot, old) && !matches!(old.kind.measure, Measure::Nothing);
            let signs = answer.numberings(spot, old, is_meant).map(|sign| (spot, sign));
            let signs = Vec::from_iter(signs.filter(|it| self.wishes.permit(&board, spot, it.1)));
            (!signs.is_empty()).then(|| self.pick(&signs))
        });
        Vec::from_iter(numbered).into_iter().for_each(|(spot, sign)| board.put(spot, sign));

        let spare = board.genre.0.design.spare.concat();
        let mut further = if spare.is_empty() { Vec::new() } else { self.fitting_signs(&board) };
        further.retain(|&(spot, sign)| {
            spare.contains(&sign.kind) && board.sign(sign.kind.place, spot).is_none()
        });
        let mut full = board.clone();
        further.iter().for_each(|&(spot, sign)| full.put(spot, sign));
        let can_go = HashSet::<_>::from_iter(full.clues().into_iter().map(|clue| clue.spot));
        further.retain(|(spot, _)| can_go.contains(spot));
        self.add(&mut board, &further);
        board
    }
}

impl Board {
    /// `line`, with the shading that goes with it on this board.
    pub(crate) fn solution_along(&self, line: &Marks) -> Marks {
        let is_shaded = |cell| match self.genre.0.shading {
            Shading::Outside => line.is_outside(cell),
            Shading::TheLine => line.degree(cell) > 0,
            _ => line.degree(cell) == 0 && !self.is_blocked(cell),
        };
        Marks::of_line(line.size(), |node, side| line.has_line(node, side))
            .with_shading(self.genre.has_shading().then_some(self.size), |it| Some(is_shaded(it)))
    }
}

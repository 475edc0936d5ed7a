//! Clues to go with a suggested one, so that a symmetric draft stays symmetric.

use super::{Amount, Suggestion};
use crate::base::budget::{Budget, Stopped};
use crate::base::grid::Cell;
use crate::base::rank::SortByRank;
use crate::board::{Board, Clue, Place, Symmetry};
use crate::puzzle::{Puzzle, Verdict};

impl Puzzle {
    /// Finds the partners of `suggestions`, and puts those first that leave a real, symmetric puzzle.
    pub(super) fn prefer_symmetric(
        &self,
        suggestions: &mut [Suggestion],
        budget: &Budget,
    ) -> Result<(), Stopped> {
        let (symmetry, patience) = (self.board().symmetry(), self.patience(200));
        suggestions.sort_by_rank(|it| it.is_trivial);
        if symmetry == Symmetry::None {
            return Ok(());
        }
        for suggestion in suggestions.iter_mut() {
            let partners =
                patience.attempt(budget, |it| self.partners(suggestion, symmetry, it))?;
            suggestion.partners = partners.flatten().unwrap_or_default();
        }
        suggestions.sort_by_rank(|Suggestion { clue, partners, is_trivial, .. }| {
            let mended = self.with(&[&[*clue], &partners[..]].concat());
            2 * u8::from(*is_trivial)
                + u8::from(!gaps_in_the_pattern(mended.board(), symmetry).is_empty())
        });
        Ok(())
    }

    fn partners(
        &self,
        suggestion: &Suggestion,
        symmetry: Symmetry,
        budget: &Budget,
    ) -> Result<Option<Vec<Clue>>, Stopped> {
        let must_be_unique = suggestion.count == Amount::Exactly(1u8.into());
        let (mut mended, mut partners) = (self.with(&[suggestion.clue]), Vec::new());
        'gaps: while let gaps @ [gap, ..] = &gaps_in_the_pattern(mended.board(), symmetry)[..] {
            let Some(solution) = mended.first_solutions(1, budget)?.pop() else { return Ok(None) };
            let mut clues = mended.clues_that_fit(&solution);
            clues.extend((self.genre().0.editing.displacing)(mended.board(), *gap));
            for clue in clues.into_iter().filter(|clue| clue.cell().distance(*gap) <= 1) {
                let more = mended.with(&[clue]);
                if gaps_in_the_pattern(more.board(), symmetry).len() < gaps.len()
                    && match more.solve(budget)? {
                        Verdict::Unique(_) => true,
                        Verdict::Multiple(..) => !must_be_unique,
                        Verdict::None => false,
                    }
                {
                    partners.push(clue);
                    mended = more;
                    continue 'gaps;
                }
            }
            return Ok(None);
        }
        Ok(Some(partners))
    }
}

/// The cells at which an image of a sign is missing, in reading order. The margins are left aside.
fn gaps_in_the_pattern(board: &Board, symmetry: Symmetry) -> Vec<Cell> {
    let signs =
        board.signs().filter(|(_, it)| it.kind.is_patterned() && it.kind.place != Place::Margin);
    let gaps = signs.flat_map(|(spot, sign)| {
        let images = board.images(symmetry, sign.kind.place, spot);
        images.filter(move |&image| !board.has_patterned(sign.kind.place, image))
    });
    let mut gaps = Vec::from_iter(gaps.map(|spot| spot.nearest_cell()));
    gaps.sort_slowly();
    gaps.dedup();
    gaps
}

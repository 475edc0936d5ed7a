//! The order in which the dense sweep visits nodes.
//!
//! Finishing one node is a *step*. The table is far larger than any cache, so the steps within a
//! *window* of neighbouring columns are done together, in one *pass* over the table. Rows are swept
//! in alternating directions. Where the sweep turns it stays in the same window, so one pass does
//! that window of two rows. The numbers here are those of the passes:
//!
//! ```text
//!   ──1──>──2──┐
//!   ┌─3──<──2──┘      with two windows, each pass
//!   └─3──>──4──┐      does a whole row's worth of nodes
//!    ─5──<──4──┘
//! ```

use std::iter;
use std::ops::Range;

use super::domain::Domain;
use crate::base::bits::{below, span};

/// Finishes one node: decides its edge to the next node of the row, and its edge down.
/// [`super::transitions`] shows what that does to a link state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Step {
    /// The node's column, as a bit.
    pub node: u32,
    /// The next node's column as a bit, or none where the row ends.
    pub next: Option<u32>,
    /// Whether the domain has the edge to the next node, and the edge to the node below.
    pub may_go_across: bool,
    pub may_go_down: bool,
    /// Whether the line may miss this node.
    pub may_stay_empty: bool,
    /// Whether a loop that this step closes counts.
    pub may_close: bool,
}

impl Step {
    /// The step from `node` to `next` that forbids nothing.
    pub(super) fn unrestricted(node: u32, next: Option<u32>) -> Self {
        Self {
            node,
            next,
            may_go_across: true,
            may_go_down: true,
            may_stay_empty: true,
            may_close: true,
        }
    }

    pub(super) fn columns(&self) -> u32 {
        self.node | self.next.unwrap_or(0)
    }
}

/// The frontier between two steps, as far as it limits which link states can hold a count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Frontier {
    /// The columns where a line can end.
    pub live: u32,
    /// The current node's column as a bit, if that node can already have both its edges.
    pub full: Option<u32>,
}

impl Frontier {
    fn after(self, step: &Step) -> Self {
        let joined = step.next.filter(|_| step.may_go_across);
        let live = self.live | joined.map_or(0, |next| step.node | next);
        Self { live: if step.may_go_down { live } else { live & !step.node }, full: joined }
    }
}

/// Steps that touch only the columns of one window.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Pass {
    pub steps: Vec<Step>,
    pub before: Frontier,
    pub after: Frontier,
}

impl Pass {
    pub(super) fn window(&self) -> u32 {
        window(&self.steps)
    }

    /// The same steps with nothing forbidden. Every count that this pass gives is a sum of some
    /// of the terms that the unrestricted one sums.
    pub(super) fn unrestricted(&self, width: u32) -> Self {
        let allow = |step: &Step| Step::unrestricted(step.node, step.next);
        let steps: Vec<_> = self.steps.iter().map(allow).collect();
        let before = Frontier { live: below(width), full: steps.first().map(|step| step.node) };
        let after = steps.iter().fold(before, Frontier::after);
        Self { steps, before, after }
    }

    /// The pass that takes only `step`, from any link state of `width` columns.
    #[cfg(test)]
    pub(super) fn of_one_step(step: Step, width: u32) -> Self {
        let before = Frontier { live: below(width), full: Some(step.node) };
        Self { steps: vec![step], before, after: before.after(&step) }
    }
}

/// The columns that `steps` touch.
pub(super) fn window(steps: &[Step]) -> u32 {
    span(steps.iter().fold(0, |columns, step| columns | step.columns()))
}

/// The passes that sweep `rows` of the domain, each row cut into at most `windows` parts.
/// The last row is swept only up to the node `until`, if that is given. `live` are the columns
/// in which the table has ends before the first row. Beside a dead end, those are fewer than the
/// links into that row.
pub(super) fn passes(
    domain: &Domain,
    rows: Range<usize>,
    until: Option<u32>,
    live: u32,
    windows: u32,
) -> impl Iterator<Item = Pass> {
    let windows = windows.clamp(1, domain.width - 1);
    let Range { start: first_row, end } = rows;
    let mut frontier = Frontier { live, full: None };
    let mut parts = rows
        .flat_map(move |row| (0..windows).map(move |nth| (row, nth)))
        .map(move |(row, nth)| {
            let rightward = (row - first_row).is_multiple_of(2);
            let mut steps = row_part(domain, row, rightward, nth, windows);
            if let Some(until) = until.filter(|_| row + 1 == end) {
                steps.retain(|step| if rightward { step.node < until } else { step.node > until });
            }
            steps
        })
        .filter(|steps| !steps.is_empty())
        .peekable();
    iter::from_fn(move || {
        let mut steps = parts.next()?;
        if let Some(way_back) = parts.next_if(|part| window(part) == window(&steps)) {
            steps.extend(way_back);
        }
        let before = frontier;
        frontier = steps.iter().fold(before, Frontier::after);
        Some(Pass { steps, before, after: frontier })
    })
}

/// The steps of a row in the `nth` window that it passes through.
fn row_part(domain: &Domain, row: usize, rightward: bool, nth: u32, windows: u32) -> Vec<Step> {
    let here = domain.rows[row];
    // A Hamiltonian loop may close only on the last node of the last row.
    let last_node = if rightward { 1 << here.max(1).ilog2() } else { here & here.wrapping_neg() };
    let step = |node: u32, next: Option<u32>| Step {
        node,
        next,
        may_go_across: here & node != 0 && next.is_some_and(|next| here & next != 0),
        may_go_down: domain.links_into(row + 1) & node != 0,
        may_stay_empty: !domain.hamiltonian || here & node == 0,
        may_close: !domain.hamiltonian || row + 1 == domain.rows.len() && next == Some(last_node),
    };
    let border = |window: u32| (domain.width - 1) * window / windows;
    let mut nodes: Vec<u32> = if rightward {
        (border(nth)..=border(nth + 1)).collect()
    } else {
        (border(windows - nth - 1)..=border(windows - nth)).rev().collect()
    };
    nodes.iter_mut().for_each(|col| *col = 1 << *col);
    let mut steps: Vec<_> = nodes.windows(2).map(|pair| step(pair[0], Some(pair[1]))).collect();
    if nth + 1 == windows {
        steps.extend(nodes.last().map(|&last| step(last, None)));
    }
    steps
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pass_turns_with_the_sweep_and_does_its_window_of_two_rows() {
        let rows = vec![0b11111; 3];
        let domain = Domain { width: 5, rows, hamiltonian: false, start: 0, finish: 0 };
        let columns = |pass: Pass| Vec::from_iter(pass.steps.iter().map(|step| step.node.ilog2()));
        assert_eq!(
            Vec::from_iter(passes(&domain, 0..3, None, 0, 2).map(columns)),
            [&[0, 1][..], &[2, 3, 4, 4, 3], &[2, 1, 0, 0, 1], &[2, 3, 4]]
        );
    }
}

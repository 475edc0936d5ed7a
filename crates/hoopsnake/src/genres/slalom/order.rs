//! States the order of the gates.
//!
//! Each cell on the loop is labelled, in binary, with the number of gates between the start and
//! itself. Labels are equal along an edge and differ by one across a gate. They let the search
//! learn where a stretch of the loop cannot lie, whichever way it winds to get there.
//!
//! Which way the loop runs need not be followed along it: it keeps its inside to one hand.

use std::sync::LazyLock;

use super::gates::{Gate, along};
use crate::base::grid::{Cell, Grid, Side};
use crate::base::rank::SortByRank;
use crate::board::Board;
use crate::model::labels::{Label, bits};
use crate::model::{Focus, Lit, Model, Rule, Table, Technique};

/// One bit of adding one, or of taking one away.
static STEP: LazyLock<Table> = LazyLock::new(|| {
    Table::new(|[before, after, carry_in, carry_out, adds]| {
        after == (before != carry_in) && carry_out == (carry_in && before == adds)
    })
});
/// Where an edge is drawn, it is travelled forward just if the inside is on the proper hand.
static DIRECTION: LazyLock<Table> = LazyLock::new(|| {
    Table::new(|[edge, forward, inside_on_right, clockwise]| {
        !edge || forward == (inside_on_right == clockwise)
    })
});

static COUNT: Rule = in_order("Counted along the loop, each numbered gate must come at its turn");
static NUMBER: Rule = in_order("The gate at {at} must be number {n} along the loop");
static START: Rule =
    in_order("The loop leaves the start at {at} before its first gate, and returns after all {n}");

const fn in_order(statement: &'static str) -> Rule {
    Rule::new(statement, Focus::Statement).by(Technique::Order)
}

/// Beyond this many, the clauses that keep a turn for its numbered gate cost more than they save.
const MAX_RESERVATIONS: usize = 100_000;

struct Order<'a> {
    model: &'a mut Model,
    /// The number of gates, and the numbers that they have.
    total: usize,
    numbers: Vec<usize>,
    /// Whether the turns count up as the loop runs clockwise.
    clockwise: Lit,
}

pub(super) fn state(model: &mut Model, board: &Board, gates: &[Gate]) {
    let (start, total) = (super::start(board), gates.len());
    let numbers: Vec<_> = gates.iter().filter_map(|gate| gate.number).collect();
    if numbers.is_empty() {
        return;
    }
    model.because(&COUNT, start);
    if numbers.iter().any(|&number| number > total) {
        return model.require(Lit::FALSE);
    }
    // Where only the middle gate has a number, both directions fit, and one must stand for both.
    let is_symmetric = numbers.iter().all(|&number| 2 * number == total + 1);
    let clockwise = if is_symmetric { Lit::TRUE } else { model.fresh() };
    let mut order = Order { model, total, numbers, clockwise };

    // Each cell's label towards the left and above, and towards the right and below.
    let mut labels: Grid<[Label; 2]> = Grid::from_fn(board.size, |_| Default::default());
    for cell in board.size.cells().filter(|&cell| board.at(cell).is_none()) {
        let label = order.model.label_at(cell, total);
        labels[cell] = [label.clone(), label];
    }
    for gate in gates {
        let sides = order.gate(gate);
        gate.cells.iter().for_each(|&cell| labels[cell] = sides.clone());
    }
    // The edges at the start and at numbered gates come last, so that a hint can name those.
    let mut landmarks = Grid::filled(board.size, None);
    landmarks[start] = Some((start, None));
    for gate in gates.iter().filter(|gate| gate.number.is_some()) {
        gate.cells.iter().for_each(|&cell| landmarks[cell] = Some((gate.cells[0], gate.number)));
    }
    let is_open = |&(a, side, b): &(Cell, Side, Cell)| {
        along(board, a) != Some(side) && along(board, b) != Some(side)
    };
    let landmark = |&(a, _, b): &(Cell, Side, Cell)| landmarks[a].max(landmarks[b]);
    let mut edges: Vec<_> = board.size.edges().filter(is_open).collect();
    edges.sort_slowly_by(landmark);
    for edge @ (a, side, b) in edges {
        match landmark(&edge) {
            Some((at, Some(number))) => _ = order.model.because(&NUMBER, at).number(number),
            Some((at, None)) => _ = order.model.because(&START, at).number(total),
            None => {}
        }
        let (near, far) = (&labels[a][1], &labels[b][0]);
        if a == start {
            order.next_to_start(a, side, far);
        } else if b == start {
            order.next_to_start(b, side.opposite(), near);
        } else {
            order.model.carry(order.model.edge(a, side), near, far);
        }
    }
}

impl Order<'_> {
    /// The labels on the gate's left or upper side, and on its other.
    fn gate(&mut self, gate: &Gate) -> [Label; 2] {
        // Whether the loop crosses it to the right or downward.
        let forward = self.model.fresh();
        let [right_hand, _] = gate.ends_inside(self.model);
        self.model.table(&DIRECTION, [Lit::TRUE, forward, right_hand, self.clockwise]);
        if let Some(number) = gate.number {
            let either = |if_forward: usize, otherwise: usize| {
                let bit = |(a, b)| if a == b { Lit::TRUE.is(a) } else { forward.is(a) };
                bits(if_forward, self.total).zip(bits(otherwise, self.total)).map(bit).collect()
            };
            return [either(number - 1, number), either(number, number - 1)];
        }

        let [before, after] = [self.model.label(self.total), self.model.label(self.total)];
        let mut carry = Lit::TRUE;
        for at in 0..before.len() {
            let carry_out = if at + 1 == before.len() { Lit::FALSE } else { self.model.fresh() };
            self.model.table(&STEP, [before[at], after[at], carry, carry_out, forward]);
            carry = carry_out;
        }
        // It cannot take another gate's turn. Without this, a stretch of the loop that has
        // passed too many gates is found out only when it reaches the next number.
        let reserved = self.numbers.iter().take(MAX_RESERVATIONS / self.total);
        for &number in reserved.chain([&(self.total + 1)]) {
            for (label, comes_from_there) in [(&before, forward), (&after, !forward)] {
                let differs = label
                    .iter()
                    .zip(bits(number - 1, self.total))
                    .map(|(bit, value)| bit.is(!value));
                self.model.any(differs.chain([!comes_from_there]));
            }
        }
        [before, after]
    }

    /// The loop leaves the start with no gate passed, and comes back with all of them.
    fn next_to_start(&mut self, start: Cell, side: Side, label: &[Lit]) {
        let (edge, right_hand) =
            (self.model.edge(start, side), self.model.inside_on_right(start, side));
        for (&bit, is_in_total) in label.iter().zip(bits(self.total, self.total)) {
            if is_in_total {
                self.model.table(&DIRECTION, [edge, !bit, right_hand, self.clockwise]);
            } else {
                self.model.any([!edge, !bit]);
            }
        }
    }
}

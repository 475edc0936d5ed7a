//! States the order of the gates.
//!
//! Each cell on the loop is labelled, in binary, with the number of gates between the start and
//! itself. Labels are equal along an edge and differ by one across a gate. They let the search
//! learn where a stretch of the loop cannot lie, whichever way it winds to get there.
//!
//! Which way the loop runs need not be followed along it: it keeps its inside to one hand.

use std::sync::LazyLock;

use super::{Gate, Slalom, Tile};
use crate::grid::{Cell, Grid, Side};
use crate::model::{Focus, Lit, Model, Rule, Table, Technique};

/// If the edge is drawn, two bits are equal.
static SAME: LazyLock<Table> = LazyLock::new(|| Table::new(|[edge, a, b]| !edge || a == b));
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

static COUNT: Rule = in_order(
    "Along the loop each gate adds one to the count, and none may take a numbered gate's turn",
);
static NUMBER: Rule = in_order("The gate at {at} must be number {n} along the loop");
static START: Rule =
    in_order("The loop leaves the start at {at} before its first gate, and returns after all {n}");

const fn in_order(statement: &'static str) -> Rule {
    Rule::new(statement, Focus::Statement).by(Technique::Order)
}

/// Beyond this many, the clauses that keep a turn for its numbered gate cost more than they save.
const MAX_RESERVATIONS: usize = 100_000;

/// A number's bits, the lowest first.
type Label = Vec<Lit>;

struct Order<'a> {
    model: &'a mut Model,
    /// The number of gates, and the numbers that they have.
    total: u32,
    numbers: Vec<u32>,
    /// Whether the turns count up as the loop runs clockwise.
    clockwise: Lit,
}

pub(super) fn state(Slalom { tiles, start, gates }: &Slalom, model: &mut Model) {
    let total = gates.len() as u32;
    let numbers: Vec<_> = gates.iter().filter_map(|gate| gate.number).collect();
    if numbers.is_empty() {
        return;
    }
    model.because(&COUNT, *start);
    if numbers.iter().any(|&number| number > total) {
        return model.require(Lit::FALSE);
    }
    // Where only the middle gate has a number, both directions fit, and one must stand for both.
    let is_symmetric = numbers.iter().all(|&number| 2 * number == total + 1);
    let clockwise = if is_symmetric { Lit::TRUE } else { model.fresh() };
    let mut order = Order { model, total, numbers, clockwise };

    // Each cell's label towards the left and above, and towards the right and below.
    let mut labels: Grid<[Label; 2]> = tiles.map(|_| Default::default());
    for (cell, _) in tiles.iter().filter(|&(cell, tile)| tile == Tile::Empty && cell != *start) {
        let label = order.unknown();
        label.iter().for_each(|&bit| order.model.any([order.model.visited(cell), !bit]));
        labels[cell] = [label.clone(), label];
    }
    for gate in gates {
        let sides = order.gate(gate);
        gate.cells.iter().for_each(|&cell| labels[cell] = sides.clone());
    }
    // The edges at the start and at numbered gates come last, so that a hint can name those.
    let mut landmarks = tiles.map(|_| None);
    landmarks[*start] = Some((*start, None));
    for gate in gates.iter().filter(|gate| gate.number.is_some()) {
        gate.cells.iter().for_each(|&cell| landmarks[cell] = Some((gate.cells[0], gate.number)));
    }
    let is_open = |&(a, side, b): &(Cell, Side, Cell)| {
        tiles[a] != Tile::Gate(side) && tiles[b] != Tile::Gate(side)
    };
    let landmark = |&(a, _, b): &(Cell, Side, Cell)| landmarks[a].max(landmarks[b]);
    let mut edges: Vec<_> = tiles.size.edges().filter(is_open).collect();
    edges.sort_by_key(landmark);
    for edge @ (a, side, b) in edges {
        match landmark(&edge) {
            Some((at, Some(number))) => {
                _ = order.model.because(&NUMBER, at).number(number as usize)
            }
            Some((at, None)) => _ = order.model.because(&START, at).number(total as usize),
            None => {}
        }
        let (near, far) = (&labels[a][1], &labels[b][0]);
        if a == *start {
            order.next_to_start(a, side, far);
        } else if b == *start {
            order.next_to_start(b, side.opposite(), near);
        } else {
            for (&near, &far) in near.iter().zip(far) {
                order.model.table(&SAME, [order.model.edge(a, side), near, far]);
            }
        }
    }
}

impl Order<'_> {
    fn bits(&self, number: u32) -> impl Iterator<Item = bool> + use<> {
        (0..=self.total.ilog2()).map(move |at| number >> at & 1 == 1)
    }

    fn unknown(&mut self) -> Label {
        self.bits(0).map(|_| self.model.fresh()).collect()
    }

    /// The labels on the gate's left or upper side, and on its other.
    fn gate(&mut self, gate: &Gate) -> [Label; 2] {
        // Whether the loop crosses it to the right or downward.
        let forward = self.model.fresh();
        let [right_hand, _] = gate.sides(self.model);
        self.model.table(&DIRECTION, [Lit::TRUE, forward, right_hand, self.clockwise]);
        if let Some(number) = gate.number {
            let either = |if_forward: u32, otherwise: u32| {
                let bit = |(a, b)| if a == b { Lit::TRUE.is(a) } else { forward.is(a) };
                self.bits(if_forward).zip(self.bits(otherwise)).map(bit).collect()
            };
            return [either(number - 1, number), either(number, number - 1)];
        }

        let [before, after] = [self.unknown(), self.unknown()];
        let mut carry = Lit::TRUE;
        for at in 0..before.len() {
            let carry_out = if at + 1 == before.len() { Lit::FALSE } else { self.model.fresh() };
            self.model.table(&STEP, [before[at], after[at], carry, carry_out, forward]);
            carry = carry_out;
        }
        // It cannot take another gate's turn. Without this, a stretch of the loop that has
        // passed too many gates is found out only when it reaches the next number.
        let reserved = self.numbers.iter().take(MAX_RESERVATIONS / self.total as usize);
        for &number in reserved.chain([&(self.total + 1)]) {
            for (label, comes_from_there) in [(&before, forward), (&after, !forward)] {
                let differs =
                    label.iter().zip(self.bits(number - 1)).map(|(bit, value)| bit.is(!value));
                self.model.any(differs.chain([!comes_from_there]));
            }
        }
        [before, after]
    }

    /// The loop leaves the start with no gate passed, and comes back with all of them.
    fn next_to_start(&mut self, start: Cell, side: Side, label: &[Lit]) {
        let (edge, right_hand) =
            (self.model.edge(start, side), inside_on_right(self.model, start, side));
        for (&bit, is_in_total) in label.iter().zip(self.bits(self.total)) {
            if is_in_total {
                self.model.table(&DIRECTION, [edge, !bit, right_hand, self.clockwise]);
            } else {
                self.model.any([!edge, !bit]);
            }
        }
    }
}

impl Gate {
    /// Whether each of its ends is inside the loop. The first is on the right hand of one who
    /// crosses it to the right or downward.
    pub(super) fn sides(&self, model: &Model) -> [Lit; 2] {
        let (first, last) = (self.cells[0], self.cells[self.cells.len() - 1]);
        let ends = match self.along {
            Side::Down => [(last, Side::Right), (first, Side::Left)],
            _ => [(first, Side::Down), (last, Side::Up)],
        };
        ends.map(|(cell, side)| inside_on_right(model, cell, side))
    }
}

/// The square to the right of one who leaves `cell` on this side is inside the loop.
fn inside_on_right(model: &Model, cell: Cell, side: Side) -> Lit {
    let (down, right) = [(1, 1), (1, 0), (0, 0), (0, 1)][side as usize];
    model.inside(Cell::new(cell.row + down, cell.col + right))
}

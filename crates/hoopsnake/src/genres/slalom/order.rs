//! States the order of the gates.
//!
//! Each cell on the loop is labelled, in binary, with the number of gates between the start and
//! itself. Labels are equal along an edge and differ by one across a gate. They let the search
//! learn where a stretch of the loop cannot lie, whichever way it winds to get there.
//!
//! Which way the loop runs need not be followed along it: it keeps its inside to one hand.

use std::sync::LazyLock;

use super::{Slalom, Tile};
use crate::grid::{Cell, Grid, Side};
use crate::model::{Lit, Model, Table};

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

pub(super) fn state(slalom: &Slalom, model: &mut Model) {
    let Slalom { tiles, start, gates } = slalom;
    let total = gates.len() as u32;
    let numbers = || gates.iter().filter_map(|gate| gate.number);
    if numbers().next().is_none() {
        return;
    }
    if numbers().any(|number| number > total) {
        return model.require(Lit::FALSE);
    }
    // Where only the middle gate has a number, both directions fit, and one must stand for both.
    let clockwise =
        if numbers().all(|number| 2 * number == total + 1) { Lit::TRUE } else { model.fresh() };
    let width = total.ilog2() + 1;
    let constant =
        |number: u32| Vec::from_iter((0..width).map(|bit| Lit::TRUE.is(number >> bit & 1 == 1)));
    let unknown = |model: &mut Model| Vec::from_iter((0..width).map(|_| model.fresh()));

    // Each cell's label towards the left and above, and towards the right and below.
    let mut labels: Grid<[Vec<Lit>; 2]> = tiles.map(|_| Default::default());
    for (cell, _) in tiles.iter().filter(|&(cell, tile)| tile == Tile::Empty && cell != *start) {
        let label = unknown(model);
        label.iter().for_each(|&bit| model.any([model.visited(cell), !bit]));
        labels[cell] = [label.clone(), label];
    }
    for gate in gates {
        let across = if gate.along == Side::Down { Side::Right } else { Side::Down };
        let forward = model.fresh();
        // The label on the side that the loop comes from, by whether it runs forward.
        let either = |if_forward: u32, otherwise: u32| {
            let bit = |(a, b): (Lit, Lit)| if a == b { a } else { forward.is(a == Lit::TRUE) };
            constant(if_forward).into_iter().zip(constant(otherwise)).map(bit).collect()
        };
        let sides = match gate.number {
            Some(number) => [either(number - 1, number), either(number, number - 1)],
            None => {
                let [before, after] = [unknown(model), unknown(model)];
                let mut carry = Lit::TRUE;
                for (bit, (&before, &after)) in (1..).zip(before.iter().zip(&after)) {
                    let carry_out = if bit == width { Lit::FALSE } else { model.fresh() };
                    model.table(&STEP, [before, after, carry, carry_out, forward]);
                    carry = carry_out;
                }
                [before, after]
            }
        };
        for &cell in &gate.cells {
            model.table(
                &DIRECTION,
                [
                    model.edge(cell, across),
                    forward,
                    inside_on_right(model, cell, across),
                    clockwise,
                ],
            );
            labels[cell] = sides.clone();
        }
    }

    for (a, side, b) in tiles.size.edges() {
        let edge = model.edge(a, side);
        let (near, far) = (&labels[a][1], &labels[b][0]);
        let runs_along_gate = [a, b].iter().any(|&cell| tiles[cell] == Tile::Gate(side));
        if runs_along_gate {
            continue;
        }
        if a == *start || b == *start {
            // The loop leaves the start with no gate passed, and comes back with all of them.
            let (label, outward) = if a == *start { (far, side) } else { (near, side.opposite()) };
            let inside = inside_on_right(model, *start, outward);
            for (&bit, total_bit) in label.iter().zip(constant(total)) {
                if total_bit == Lit::TRUE {
                    model.table(&DIRECTION, [edge, !bit, inside, clockwise]);
                } else {
                    model.any([!edge, !bit]);
                }
            }
        } else {
            for (&near, &far) in near.iter().zip(far) {
                model.table(&SAME, [edge, near, far]);
            }
        }
    }
}

/// The square to the right of one who leaves `cell` on this side is inside the loop.
fn inside_on_right(model: &Model, cell: Cell, side: Side) -> Lit {
    let (down, right) = [(1, 1), (1, 0), (0, 0), (0, 1)][side as usize];
    model.inside(Cell::new(cell.row + down, cell.col + right))
}

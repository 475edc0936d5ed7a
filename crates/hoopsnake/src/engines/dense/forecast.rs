//! What a dense sweep will cost, before any of it is allocated.
//!
//! Costs are in nanoseconds on one core of a fast machine. They choose among plans and scale the
//! progress bar, and no result depends on them.

use super::domain::Domain;
use super::dyck::{Dyck, catalan};
use super::halves::{Bottom, Halves};
use super::lanes::Lanes;
use super::layout::{sets, states};
use super::meander::Meander;
use super::pages::Pages;
use super::program::Op;
use super::radix::Radix;
use super::schedule::Pass;

/// Work that costs less is done before a thread would have started.
const WORTH_A_THREAD: f64 = 100_000.0;

/// What even the smallest count costs.
const SETUP: f64 = 30_000.0;

/// How many bits counts gain with each face of the grid: the logarithms of the growth constants
/// of loops in a square (1.7445) and of Hamiltonian loops (1.4728).
const BITS_PER_FACE: [f64; 2] = [0.803, 0.559];

/// What building the index tables costs, for each of their bytes.
const COST_PER_TABLE_BYTE: f64 = 5.0;

/// What a pass costs. It is compiled once, at a cost for each step and slice of its window. Then,
/// for each place of digits, it has a fixed cost, and copies and steps every link state.
const COMPILING_PER_SLICE_AND_STEP: f64 = 20.0;
const PASS_PER_PLANE: f64 = 500.0;
const COPYING_PER_STATE: f64 = 1.5;
const STEPPING_PER_STATE: f64 = 0.12;

/// What the join costs: for each addition of the meander product, for reading a count of the
/// bottom half, and for multiplying it by a digit of the top half.
const JOIN_PER_ADDITION: f64 = 0.1;
const JOIN_PER_STATE: f64 = 1.0;
const JOIN_PER_PRODUCT: f64 = 0.5;

/// The bytes of one digit of one count.
const DIGIT_BYTES: u64 = size_of::<u64>() as u64;

/// The cost and memory of a whole count.
pub(super) struct Estimate {
    pub cost: f64,
    footprint: Footprint,
    top_digits: usize,
    bottom_digits: usize,
    keeps_both_tables: bool,
}

impl Estimate {
    pub(super) fn new(halves: &Halves, is_exact: bool) -> Self {
        let follow = |so_far: Projection, pass: Pass| so_far.after(&pass, halves, is_exact);
        let top = halves.top_passes().fold(Projection::default(), follow);
        let start = match halves.bottom {
            Bottom::Different(_) => Projection { cost: top.cost, ..Projection::default() },
            _ => top,
        };
        let bottom = halves.bottom_passes().fold(start, follow);

        let cut = halves.max_ends_on_cut();
        let join: f64 = (1..=halves.pairs_on_cut())
            .map(|pairs| {
                sets(cut, pairs, halves.domain.outer_ends()) as f64 * join_cost(pairs, top.digits)
            })
            .sum();
        let mirrors = if halves.has_mirror { 2.0 } else { 1.0 };
        let tables = SETUP + COST_PER_TABLE_BYTE * Dyck::bytes(halves.domain.max_pairs()) as f64;
        Self {
            cost: tables + bottom.cost + join * bottom.digits as f64 / mirrors,
            footprint: Footprint::new(halves),
            top_digits: top.digits,
            bottom_digits: bottom.digits,
            keeps_both_tables: halves.bottom.needs_two_tables(),
        }
    }

    pub(super) fn memory(&self, workers: usize) -> u64 {
        let waiting = if self.keeps_both_tables { self.top_digits } else { 0 };
        let top = self.footprint.bytes(self.top_digits, 0, workers);
        top.max(self.footprint.bytes(self.bottom_digits, waiting, workers))
    }
}

/// Follows the size of the counts through a sweep, and adds up its cost.
#[derive(Clone, Copy, Default)]
struct Projection {
    cost: f64,
    digits: usize,
    bits: f64,
}

impl Projection {
    fn after(self, pass: &Pass, halves: &Halves, is_exact: bool) -> Self {
        let Domain { width, hamiltonian, .. } = halves.domain;
        // A digit leaves about two bits free for each column of a window.
        let headroom = 2 * width.div_ceil(halves.windows) + 3;
        let digit_bits = f64::from(u64::BITS.saturating_sub(headroom).max(Radix::MIN_BITS));
        // The first row's faces only choose among the states, and add nothing to any one count.
        let bits = self.bits - f64::from(width - 1) * BITS_PER_FACE[usize::from(hamiltonian)];
        let digits = if is_exact { (bits / digit_bits).ceil().max(1.0) as usize } else { 1 };
        let faces = pass.steps.iter().filter(|step| step.may_go_across && step.may_go_down).count();
        Self {
            cost: self.cost + pass_cost(pass, halves.domain.outer_ends(), digits),
            digits,
            bits: self.bits + faces as f64 * BITS_PER_FACE[usize::from(hamiltonian)],
        }
    }
}

/// As many of `workers` as work of this cost can keep busy.
pub(super) fn threads_worth<W>(cost: f64, workers: &mut [W]) -> &mut [W] {
    let threads = ((cost / WORTH_A_THREAD) as usize).clamp(1, workers.len());
    &mut workers[..threads]
}

pub(super) fn pass_cost(pass: &Pass, outer_ends: u32, digits: usize) -> f64 {
    let live = (pass.before.live | pass.after.live).count_ones();
    let steps = pass.steps.len() as f64;
    let compiling =
        COMPILING_PER_SLICE_AND_STEP * steps * f64::from(1 << pass.window().count_ones());
    let per_state = COPYING_PER_STATE + STEPPING_PER_STATE * steps;
    compiling + (states(live, outer_ends) as f64 * per_state + PASS_PER_PLANE) * digits as f64
}

/// The cost of joining one digit of one slice with a top half of `top_digits` digits.
pub(super) fn join_cost(pairs: u32, top_digits: usize) -> f64 {
    JOIN_PER_ADDITION * Meander::additions_forecast(pairs) as f64
        + (JOIN_PER_STATE + JOIN_PER_PRODUCT * top_digits as f64) * catalan(pairs) as f64
}

/// The memory of a sweep, by what it grows with.
#[derive(Clone, Copy)]
pub(super) struct Footprint {
    open_plane: u64,
    full_plane: u64,
    worker: u64,
    tables: u64,
}

impl Footprint {
    pub(super) fn new(halves: &Halves) -> Self {
        let (width, windows) = (halves.domain.width, halves.windows);
        let window = (width - 1).div_ceil(windows) + 1;
        let (outer_ends, pairs) = (halves.domain.outer_ends(), halves.domain.max_pairs());
        let outside = width - window + outer_ends;
        let buffer = |fixed| states(window, fixed) + states(window - 1, fixed);
        let join_buffer = 4 * catalan(pairs);
        let lanes = buffer(outside).max(buffer(outside.saturating_sub(1))).max(join_buffer);
        let classes = u64::from(outside / 2 + 1).pow(2);
        let programs = (classes * u64::from(window) * size_of::<Op>() as u64) << window;
        Self {
            open_plane: Pages::footprint(DIGIT_BYTES * states(width, outer_ends)),
            full_plane: Pages::footprint(DIGIT_BYTES * states(width - 1, outer_ends)),
            worker: Pages::footprint(lanes * size_of::<Lanes>() as u64),
            tables: Dyck::bytes(pairs) + Meander::bytes(pairs) + programs,
        }
    }

    /// The bytes in use while a table of `digits` is swept, and one of `other_digits` waits.
    pub(super) fn bytes(&self, digits: usize, other_digits: usize, workers: usize) -> u64 {
        [
            (self.open_plane + self.full_plane, digits),
            (self.open_plane, other_digits),
            (self.worker, workers),
        ]
        .iter()
        .fold(self.tables, |sum, &(each, count)| {
            sum.saturating_add(each.saturating_mul(count as u64))
        })
    }
}

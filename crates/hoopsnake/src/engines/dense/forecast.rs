//! What a dense sweep will cost, before any of it is allocated.
//!
//! Costs are in nanoseconds on one core of a fast machine. They choose among plans and scale the
//! progress bar, and no result depends on them.

use super::board::Board;
use super::dyck::{Dyck, catalan};
use super::halves::{Bottom, Halves};
use super::lanes::Lanes;
use super::layout::{sets, states};
use super::meander::Meander;
use super::pages::Pages;
use super::program::Op;
use super::schedule::Pass;

/// Work that costs less is done before a thread would have started.
const WORTH_A_THREAD: f64 = 100_000.0;

/// What even the smallest count costs.
const SETUP: f64 = 30_000.0;

/// How many bits counts gain with each face of the grid: the logarithms of the growth constants
/// of loops in a square (1.7445) and of Hamiltonian loops (1.4728).
const BITS_PER_FACE: [f64; 2] = [0.803, 0.559];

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
        let follow = |course: Course, pass: Pass| course.after(&pass, halves, is_exact);
        let top = halves.top_passes().fold(Course::default(), follow);
        let start = match halves.bottom {
            Bottom::Different(_) => Course { cost: top.cost, ..Course::default() },
            _ => top,
        };
        let bottom = halves.bottom_passes().fold(start, follow);

        let cut = halves.cut();
        let join: f64 = (1..=halves.pairs_on_cut())
            .map(|pairs| {
                sets(cut, pairs, halves.board.outer_ends()) as f64 * join_cost(pairs, top.digits)
            })
            .sum();
        let mirrors = if halves.has_mirror { 2.0 } else { 1.0 };
        let tables = SETUP + 5.0 * Dyck::bytes(halves.board.max_pairs()) as f64;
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
struct Course {
    cost: f64,
    digits: usize,
    bits: f64,
}

impl Course {
    fn after(self, pass: &Pass, halves: &Halves, is_exact: bool) -> Self {
        let Board { width, hamiltonian, .. } = halves.board;
        let headroom = f64::from(2 * width.div_ceil(halves.windows) + 3).min(32.0);
        // The first row's faces only choose among the states, and add nothing to any one count.
        let bits = self.bits - f64::from(width - 1) * BITS_PER_FACE[usize::from(hamiltonian)];
        let digits = if is_exact { (bits / (64.0 - headroom)).ceil().max(1.0) as usize } else { 1 };
        let faces = pass.steps.iter().filter(|step| step.may_go_on && step.may_go_down).count();
        Self {
            cost: self.cost + pass_cost(pass, halves.board.outer_ends(), digits),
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
    let compiling = 20.0 * steps * f64::from(1 << pass.window().count_ones());
    compiling + (states(live, outer_ends) as f64 * (1.5 + 0.12 * steps) + 500.0) * digits as f64
}

/// The cost of joining one digit of one slice with a top half of `top_digits` digits.
pub(super) fn join_cost(pairs: u32, top_digits: usize) -> f64 {
    0.1 * Meander::additions_forecast(pairs) as f64
        + (1.0 + 0.5 * top_digits as f64) * catalan(pairs) as f64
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
        let (width, windows) = (halves.board.width, halves.windows);
        let window = (width - 1).div_ceil(windows) + 1;
        let (outer_ends, pairs) = (halves.board.outer_ends(), halves.board.max_pairs());
        let outside = width - window + outer_ends;
        let buffer = |fixed| states(window, fixed) + states(window - 1, fixed);
        let join_buffer = 4 * catalan(pairs);
        let lanes = buffer(outside).max(buffer(outside.saturating_sub(1))).max(join_buffer);
        let classes = u64::from(outside / 2 + 1).pow(2);
        let programs = (classes * u64::from(window) * size_of::<Op>() as u64) << window;
        Self {
            open_plane: Pages::footprint(8 * states(width, outer_ends)),
            full_plane: Pages::footprint(8 * states(width - 1, outer_ends)),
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

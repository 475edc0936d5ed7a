//! The recurrence of the dense sweep: what one step does to the counts of the link states.
//!
//! A step finishes one *node*. The edges into it from above and from behind are decided already.
//! The step decides the edge *across* to the *next* node of the row. A line cannot stop, so the
//! node's edge *down* is then drawn exactly if the node has one edge so far.
//!
//! ```text
//!          before                      after
//!        :     :                     :     :
//!   ··· node  next              ··· node ? next         `:` and `···` are decided,
//!                                    ?                  and `?` is decided by this step
//!                                  below
//! ```
//!
//! Only these two columns of a link state change. Write `.` for a node with no edge, `|` for one
//! with one edge, which is an end, and `*` for a *full* one with two. Before the step the two
//! symbols are for the node and the next, and after it for the node below and the next.
//!
//! ```text
//!            without the edge across        with it
//!   even     . .  ->  . .                   . .  ->  | |    cup: a new piece of line begins
//!            * .  ->  . .
//!            | |  ->  | |                   | |  ->  . *    cap: two ends are joined
//!
//!   odd      | .  ->  | .                   | .  ->  . |    the end moves across
//!            . |  ->  . |                   . |  ->  | *    the end moves back and down
//!            * |  ->  . |
//! ```
//!
//! Ends come in pairs, so the other columns fix whether these two hold an even or an odd number,
//! and the two cases never mix. In the odd case no end passes another, so no pairing changes.
//! Reading the arrows backward gives each new slice of counts as a sum of old ones:
//!
//! ```text
//!   even     [. .] = [. .] + [* .]          odd     [. |] = [. |] + [* |] + [| .]
//!            [| |] = [| |] + cup [. .]              [| .] = [| .]
//!            [. *] = cap [| |]                      [| *] = [. |]
//! ```
//!
//! If a cap joins the two ends of one piece, a loop closes. It is counted if no other piece is
//! left, and otherwise dropped. A hole in the domain, or the rule that every node is visited, only
//! drops terms from these sums, as the flags of the [`Step`] say.
//!
//! Nothing here computes a count. These functions tell the [`Compiler`] which operations would.

use super::compiler::{Compiler, Operand};
use super::layout::Array::{Full, Open};
use super::program::Op;
use super::schedule::Step;

impl Compiler<'_> {
    /// Compiles `step` for the slices whose ends in the rest of the window are `others`.
    #[inline]
    pub(super) fn step(&mut self, step: &Step, others: u32) {
        match step.next {
            Some(next) if self.can_pair_up(others) => self.even_step(step, next, others),
            Some(next) => self.odd_step(step, next, others),
            None => self.last_step_of_row(step, others),
        }
    }

    /// The case where both or neither of the step's two columns hold an end.
    fn even_step(&mut self, step: &Step, next: u32, others: u32) {
        let (pairs, gap) = (self.pairs(others), self.ends_left_of(step.node, others));
        // These are [. .], then [* .] before the step and [. *] after it, and then [| |].
        let slices @ [empty, full, both] =
            [(Open, others), (Full, others), (Open, others | step.node | next)];
        if let [Some(empty), Some(full), Some(both)] = slices.map(|slice| *self.operand(slice))
            && step.may_go_across
            && step.may_go_down
            && step.may_stay_empty
            && pairs > 0
        {
            return self.emit(Op::EvenStep { empty, full, both, pairs, gap });
        }
        let [old_empty, old_full, old_both] = slices.map(|slice| self.operand(slice).take());

        // With no other pair on the frontier, the cap closes the whole loop.
        if let Some(slot) = old_both.filter(|_| step.may_go_across && step.may_close && pairs == 0)
        {
            self.emit(Op::Close { slot });
        }

        // [| |] = [| |] + cup [. .]
        let mut new_both = old_both;
        if let Some(short) = old_empty.filter(|_| step.may_go_across && step.may_go_down) {
            let long = *new_both.get_or_insert_with(|| self.zeros(pairs + 1));
            self.emit(Op::AddCupped { long, short, pairs, gap });
        }

        // [. .] = [. .] + [* .]
        *self.operand(empty) = self.leave_node(step, old_empty, old_full, pairs);

        // [. *] = cap [| |]. The cup has just added to that slice in place, but only to the
        // pairings in which the two ends are partners, and those are the ones that a cap drops.
        if let Some(long) = old_both.filter(|_| step.may_go_across && pairs > 0) {
            let short = self.allocate(pairs);
            self.emit(Op::SetCapped { short, long, pairs, gap });
            *self.operand(full) = Some(short);
        }
        *self.operand(both) = self.keep_if(step.may_go_down, new_both, pairs + 1);
    }

    /// The case where exactly one of the step's two columns holds an end.
    fn odd_step(&mut self, step: &Step, next: u32, others: u32) {
        let pairs = self.pairs(others | next);
        let at_node = self.operand((Open, others | step.node)).take();
        let at_next = self.operand((Open, others | next)).take();
        let full = self.operand((Full, others | next)).take();

        // [. |] = [* |] + [. |] + [| .]
        let terms =
            [at_next.filter(|_| step.may_stay_empty), at_node.filter(|_| step.may_go_across)];
        *self.operand((Open, others | next)) = self.add_terms(full, terms, pairs);

        // [| .] = [| .]
        *self.operand((Open, others | step.node)) = self.keep_if(step.may_go_down, at_node, pairs);

        // [| *] = [. |]
        *self.operand((Full, others | step.node)) =
            self.keep_if(step.may_go_across && step.may_go_down, at_next, pairs);
    }

    /// A row's last node has no edge across, so its step changes only its own column.
    fn last_step_of_row(&mut self, step: &Step, others: u32) {
        // [.] = [.] + [*]
        let pairs = self.pairs(others);
        let empty = self.operand((Open, others)).take();
        let full = self.operand((Full, others)).take();
        *self.operand((Open, others)) = self.leave_node(step, empty, full, pairs);

        // [|] = [|]
        let pairs = self.pairs(others | step.node);
        let at_node = self.operand((Open, others | step.node)).take();
        *self.operand((Open, others | step.node)) = self.keep_if(step.may_go_down, at_node, pairs);
    }

    /// Merges the states in which the node is `empty` and those in which it is `full`. Neither
    /// sends an edge down, so once the node is left behind they are the same.
    fn leave_node(&mut self, step: &Step, empty: Operand, full: Operand, pairs: u32) -> Operand {
        match (self.keep_if(step.may_stay_empty, empty, pairs), full) {
            (Some(to), Some(from)) => {
                self.emit(Op::Add { to, from, pairs });
                self.free(from, pairs);
                Some(to)
            }
            (empty, full) => empty.or(full),
        }
    }

    /// Adds `terms` to `to` in place. The terms keep their slots and their counts.
    fn add_terms(&mut self, to: Operand, terms: [Operand; 2], pairs: u32) -> Operand {
        let Some(from) = terms[0].or(terms[1]) else { return to };
        let to = to.unwrap_or_else(|| self.zeros(pairs));
        self.emit(match terms {
            [Some(a), Some(b)] => Op::AddTwo { to, from: [a, b], pairs },
            _ => Op::Add { to, from, pairs },
        });
        Some(to)
    }

    /// Gives back `slice` if its transition `is_allowed`. Otherwise frees it, and gives zeros.
    fn keep_if(&mut self, is_allowed: bool, slice: Operand, pairs: u32) -> Operand {
        if let Some(slot) = slice.filter(|_| !is_allowed) {
            self.free(slot, pairs);
        }
        slice.filter(|_| is_allowed)
    }
}

#[cfg(test)]
mod tests {
    use super::super::dyck::{Dyck, words};
    use super::super::growth::TermCounter;
    use super::super::kernel;
    use super::super::layout::without_column;
    use super::super::program::{Class, Program};
    use super::super::schedule::Pass;
    use super::*;
    use crate::base::bits::members;

    /// The step from `column` to the right, with nothing forbidden.
    fn step_at(column: u32) -> Step {
        Step::unrestricted(1 << column, Some(2 << column))
    }

    /// Runs `step` on one link state, whose ends are written as brackets. Lists the states that
    /// it leads to, and "loop" if it closes one.
    fn successors(state: &str, step: Step) -> Vec<String> {
        let width = state.len() as u32;
        let is_at =
            |column: u32, symbols: &[u8]| symbols.contains(&state.as_bytes()[column as usize]);
        let ends: u32 = (0..width).filter(|&at| is_at(at, b"()")).map(|at| 1 << at).sum();
        let word = members(ends).zip(0..).map(|(at, nth)| u32::from(is_at(at, b"(")) << nth).sum();
        let (inside, outside) = (ends & step.columns(), ends & !step.columns());
        let name = if state.contains('*') {
            (Full, without_column(inside, step.node))
        } else {
            (Open, inside)
        };

        let (dyck, class) = (Dyck::new(width / 2), Class::of(outside, step.columns(), 0));
        let program = Program::compile(&Pass::of_one_step(step, width), class, &dyck);
        let input = program.inputs.iter().find(|input| (input.array, input.ends) == name).unwrap();
        let mut buffer = vec![0; program.buffer_len];
        buffer[input.slot + dyck.rank(input.pairs, word)] = 1;
        let mut loops = 0;
        kernel::run(TermCounter, &program.ops, &mut buffer, &dyck, |closed| loops += closed);

        let mut states = vec!["loop".to_owned(); loops as usize];
        for output in &program.outputs {
            for (word, &count) in words(output.pairs).into_iter().zip(&buffer[output.slots(&dyck)])
            {
                let mut symbols = vec!['.'; state.len()];
                for (nth, at) in members(outside | output.ends).enumerate() {
                    symbols[at as usize] = if word >> nth & 1 == 1 { '(' } else { ')' };
                }
                if output.array == Full {
                    symbols[step.node.ilog2() as usize + 1] = '*';
                }
                states.extend(vec![String::from_iter(symbols); count as usize]);
            }
        }
        states
    }

    #[test]
    fn a_cup_begins_a_piece_between_the_ends_around_it() {
        assert_eq!(successors("(..)", step_at(1)), ["(..)", "(())"]);
        assert_eq!(successors("()..", step_at(2)), ["()..", "()()"]);
    }

    #[test]
    fn a_cap_makes_partners_of_the_far_ends_of_two_pieces() {
        assert_eq!(successors("()()", step_at(1)), ["()()", "(.*)"]);
        assert_eq!(successors("(())", step_at(0)), ["(())", ".*()"]);
    }

    #[test]
    fn a_loop_counts_only_if_no_other_piece_is_left() {
        assert_eq!(successors(".().", step_at(1)), ["loop", ".()."]);
        assert_eq!(successors("(())", step_at(1)), ["(())"]);
    }

    #[test]
    fn a_single_end_stays_or_moves() {
        assert_eq!(successors("().", step_at(1)), ["().", "(.)"]);
        assert_eq!(successors("(.)", step_at(1)), ["(.)", "()*"]);
    }

    #[test]
    fn a_full_node_takes_no_more_edges() {
        assert_eq!(successors("(*.)", step_at(1)), ["(..)"]);
        assert_eq!(successors("(*)", step_at(1)), ["(.)"]);
        assert_eq!(successors("()*", Step::unrestricted(0b100, None)), ["()."]);
    }

    #[test]
    fn holes_and_hamiltonian_lines_drop_transitions() {
        let must_visit = Step { may_stay_empty: false, ..step_at(1) };
        assert_eq!(successors("(..)", must_visit), ["(())"]);
        assert_eq!(successors("(.)", must_visit), ["()*"]);
        let hole_below = Step { may_go_down: false, ..step_at(1) };
        assert_eq!(successors("()()", hole_below), ["(.*)"]);
        let hole_ahead = Step { may_go_across: false, ..step_at(1) };
        assert_eq!(successors("().", hole_ahead), ["()."]);
    }
}

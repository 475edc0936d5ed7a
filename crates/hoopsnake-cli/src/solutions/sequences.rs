//! `hoopsnake count` on many sizes: tables, b-files and recurrences.

use std::ops::RangeInclusive;

use hoopsnake::{BigInt, Shape, Solutions, Strip};
use serde_json::json;

use super::Subject;
use super::count::Count;
use super::sizes::Sizes;
use super::tables::Answer;
use crate::failure::{Failure, Status};
use crate::limits::Allowance;
use crate::output::print_or_exit;
use crate::to_json;

impl Count {
    /// Prints each size's count as it comes. It ends at the first that a limit stops, since the
    /// larger ones would fare no better.
    pub(super) fn count_range(
        &self,
        name: &str,
        sizes: Sizes,
        allowance: &Allowance,
        status: &mut Status,
    ) -> Result<(), Failure> {
        let query = self.subjects.lines.query(name)?;
        let (sides, fixed) = match sizes {
            Sizes::Squares(sides) => (sides, [None; 2]),
            Sizes::Strips { width, lengths: Some(lengths), is_rows_fixed } => {
                (lengths, [is_rows_fixed, !is_rows_fixed].map(|is_fixed| is_fixed.then_some(width)))
            }
            _ => {
                return Err(Failure::new(
                    Status::BadInput,
                    name,
                    "give a range of lengths, or --recurrence",
                ));
            }
        };
        let size = |side| fixed.map(|fixed| fixed.unwrap_or(side));
        let size_text = |side| format!("{}x{}", size(side)[0], size(side)[1]);
        let column = size_text(*sides.end()).len();
        let label = |side| {
            if self.bfile { format!("{side} ") } else { format!("{:column$}  ", size_text(side)) }
        };
        let head = |side| json!({ "rows": size(side)[0], "cols": size(side)[1] });

        if let Some(strip) = self.strip_worth_one_sweep(name, fixed, &sides)? {
            let mut side = 0;
            return allowance.run_printing(name, |budget, bars| {
                strip.counts(*sides.end(), self.modulus, budget, |count| {
                    side += 1;
                    if sides.contains(&side) {
                        let answer = Answer::Total(count);
                        let line = match self.subjects.json {
                            true => to_json::line(head(side), answer.json(self.modulus), &[]),
                            false => format!("{}{answer}", label(side)),
                        };
                        bars.hide();
                        print_or_exit(&line, *status);
                    }
                })
            });
        }
        for side in sides {
            let (place, [rows, cols]) = (size_text(side), size(side));
            let shape = Shape::rectangle(rows, cols)
                .map_err(|error| Failure::new(Status::BadInput, &place, error))?;
            let solutions = Solutions::on(&shape, &query);
            let subject = Subject { place, solutions, head: head(side), warnings: Vec::new() };
            let outcome = self.outcome(subject, &label(side), allowance);
            let is_stopped = outcome.failure.is_some();
            outcome.deliver(status);
            if is_stopped {
                break;
            }
        }
        Ok(())
    }

    /// One sweep gives every length, at the price of some tens of separate counts of the longest.
    fn strip_worth_one_sweep(
        &self,
        name: &str,
        fixed: [Option<usize>; 2],
        lengths: &RangeInclusive<usize>,
    ) -> Result<Option<Strip>, Failure> {
        let count = lengths.clone().count();
        match fixed {
            _ if self.by_length || self.heat || count < 64 || count * 64 < *lengths.end() => {
                Ok(None)
            }
            [Some(width), _] => self.strip(name, width, true),
            [_, Some(width)] => self.strip(name, width, false),
            _ => Ok(None),
        }
    }

    fn strip(
        &self,
        name: &str,
        width: usize,
        is_rows_fixed: bool,
    ) -> Result<Option<Strip>, Failure> {
        let query = self.subjects.lines.query(name)?;
        Ok(Strip::new(width, &if is_rows_fixed { query.transposed() } else { query }))
    }

    /// Of a single size, the shorter side is the width, and its count comes first.
    pub(super) fn print_recurrence(
        &self,
        name: &str,
        sizes: &Sizes,
        allowance: &Allowance,
        status: &mut Status,
    ) -> Result<(), Failure> {
        let refuse = |problem| Failure::new(Status::BadInput, name, problem);
        let (width, is_rows_fixed, length) = match *sizes {
            Sizes::One(ref shape) => {
                let (rows, cols) = (shape.rows(), shape.cols());
                (rows.min(cols), rows <= cols, Some(rows.max(cols)))
            }
            Sizes::Strips { width, is_rows_fixed, .. } => (width, is_rows_fixed, None),
            Sizes::Squares(_) => {
                return Err(refuse("--recurrence needs a fixed width, such as 4xn"));
            }
        };
        let strip = self.strip(name, width, is_rows_fixed)?.ok_or_else(|| {
            refuse("for --recurrence, ends must be different cells at the strip's ends, such as 1,1 and last,last")
        })?;
        let (recurrence, count) = allowance.run(name, |budget| {
            let recurrence = strip.recurrence(budget)?;
            let count = length.map(|length| recurrence.term(length, budget)).transpose()?;
            Ok((recurrence, count.map(Answer::Total)))
        })?;

        let texts = |numbers: &[BigInt]| Vec::from_iter(numbers.iter().map(BigInt::to_string));
        let initial_terms = texts(recurrence.initial_terms());
        let text = if self.subjects.json {
            let fields = json!({ "recurrence": {
                "width": width,
                "coefficients": texts(recurrence.coefficients()),
                "initial_terms": initial_terms,
                "numerator": texts(&recurrence.numerator()),
                "denominator": texts(&recurrence.denominator()),
                "states": recurrence.states(),
            }});
            to_json::line(count.map_or(json!({}), |count| count.json(None)), fields, &[])
        } else {
            let start = match initial_terms.len() {
                0 => String::new(),
                len => format!("a(1..{len}) = {}\n", initial_terms.join(", ")),
            };
            format!(
                "{}{recurrence}\n{start}G.f.: {}\nProved from a transfer matrix of size {}.\n",
                count.map_or(String::new(), |count| count.to_string()),
                recurrence.generating_function(),
                recurrence.states(),
            )
        };
        print_or_exit(&text, *status);
        Ok(())
    }
}

//! The reason for one inference, as clauses without a capital or a full stop.

use super::phrases::{list, sentence, spelled};
use super::places::{self, Names};
use crate::base::grid::{Cell, Side, Spot};
use crate::board::Board;
use crate::draw::illustration::{Fact, Locus, Token, locus_of_cell, locus_of_node};
use crate::engines::deduce::{Cause, Deducer, Inference};
use crate::model::{Counted, Focus, Line, Lit, Origin, Role, Rule, Strand, Strands};

/// The most cells that a reason names. The picture shows any others, and all the edges.
const MOST_NAMED: usize = 2;

pub(super) struct Wording<'a> {
    pub deducer: &'a Deducer,
    pub board: &'a Board,
    pub names: Names,
}

impl<'a> Wording<'a> {
    pub(super) fn new(deducer: &'a Deducer, board: &'a Board, has_letters: bool) -> Self {
        Self { deducer, board, names: Names::new(board, has_letters) }
    }

    pub(super) fn facts(&self, lits: &[Lit]) -> Vec<Fact> {
        lits.iter().filter_map(|&lit| places::fact(self.deducer, self.board, lit)).collect()
    }

    pub(super) fn rule(&self, inference: &Inference) -> Option<(&'static Rule, &'a Origin)> {
        self.deducer.origin(inference.cause).and_then(|origin| Some((origin.rule?, origin)))
    }

    /// Whether it is a block, or an edge of one.
    pub(super) fn is_at_a_block(&self, at: Locus) -> bool {
        let is_block = |cell| self.board.size.contains(cell) && self.board.is_blocked(cell);
        !self.board.genre.is_on_points() && places::nodes_at(at, false).any(is_block)
    }

    fn node(&self, node: Cell) -> Locus {
        locus_of_node(node, self.board.genre.is_on_points())
    }

    fn strand(&self, strand: Strand) -> Locus {
        self.node(self.deducer.model.strands.node(strand))
    }

    /// The clues of an inference, or else the one place that it is about.
    pub(super) fn subjects(&self, inference: &Inference) -> Vec<Locus> {
        let first_fact = || {
            let lits = inference.conclusions.iter().chain(&inference.premises);
            Vec::from_iter(lits.flat_map(|&lit| self.facts(&[lit])).map(|fact| fact.at).take(1))
        };
        let Some((rule, origin)) = self.rule(inference) else {
            return match inference.cause {
                Cause::Whole(strand) => vec![self.strand(strand)],
                _ => first_fact(),
            };
        };
        let locus = |spot: &Spot| match *spot {
            Spot::Edge(cell, side) => locus_of_cell(cell).neighbour(side),
            spot => spot.cell().map(locus_of_cell),
        };
        match self.deducer.model.clues_of(origin) {
            [Spot::Row(_) | Spot::Column(_)] => first_fact(),
            clues @ [first, ..] if rule.name.is_some() && first.cell() == Some(origin.at) => {
                clues.iter().filter_map(locus).collect()
            }
            [.., last] if last.nearest_cell() == origin.at => Vec::from_iter(locus(last)),
            _ if rule.name.is_some() || rule.statement.contains("{at}") => {
                vec![self.node(origin.at)]
            }
            _ => first_fact(),
        }
    }

    /// The row or column of a clue in the margin, and its name.
    pub(super) fn margin(&self, inference: &Inference) -> Option<(Spot, String)> {
        match *self.deducer.model.clues_of(self.rule(inference)?.1) {
            [spot @ Spot::Row(row)] => Some((spot, format!("row {}", row + 1))),
            [spot @ Spot::Column(col)] => Some((spot, format!("column {}", col + 1))),
            _ => None,
        }
    }

    /// The names of its subjects.
    pub(super) fn place(&mut self, inference: &Inference) -> String {
        let names = |wording: &mut Self| {
            let subjects = wording.subjects(inference);
            list(&Vec::from_iter(subjects.into_iter().map(|at| wording.names.of(at))), "and")
        };
        self.margin(inference).map_or_else(|| names(self), |(_, name)| name)
    }

    fn statement(&mut self, inference: &Inference, (rule, origin): (&Rule, &Origin)) -> String {
        let mut text = rule.statement.replace("{n}", &origin.number.to_string());
        text.get_mut(..1).into_iter().for_each(str::make_ascii_lowercase);
        if text.contains('{') {
            let place = self.place(inference);
            text = text.replace("{at}", &place).replace("{line}", &place);
        }
        text
    }

    /// As in "at A you have a 3 in a corner".
    pub(super) fn pattern(&mut self, inference: &Inference) -> Option<String> {
        let name = self.rule(inference)?.0.name?;
        let preposition = if self.margin(inference).is_some() { "in" } else { "at" };
        // A corner is as good as one of the board's if marks shut its other ways.
        let is_made = ["corner", "corridor"].iter().any(|shape| name.ends_with(shape))
            && self
                .facts(&inference.premises)
                .iter()
                .any(|it| it.token == Token::Cross && !self.is_at_a_block(it.at));
        let given = if is_made { "given the marks, " } else { "" };
        Some(format!("{given}{preposition} {} you have {name}", self.place(inference)))
    }

    /// Why its conclusions hold. There is no reason where a rule only defines a variable.
    pub(super) fn why(&mut self, inference: &Inference) -> Option<String> {
        let Some((rule, origin)) = self.rule(inference) else {
            return Some(self.about_the_line(inference));
        };
        if let Some(pattern) = self.pattern(inference) {
            return Some(format!("{pattern}: {}", self.statement(inference, (rule, origin))));
        } else if rule.is_about_passing() {
            return Some(self.passing(inference, origin.at));
        } else if rule.is_about_a_snakes_neighbours() {
            return Some(self.neighbours(inference, origin.at));
        } else if rule.is_about_the_inside() {
            return Some(self.across_the_loop(inference));
        }
        let statement = self.statement(inference, (rule, origin));
        let mut premises = inference.premises.clone();
        let given = match (rule.focus, rule.counted) {
            (_, Some(counted)) => return Some(self.tally(statement, inference, counted, origin)),
            (Focus::Silent, _) => return None,
            (Focus::Direction, _) => return Some(self.direction(statement, inference)),
            (Focus::Statement, _) => None,
            (Focus::Node, _) => {
                self.ways(&mut premises, origin.at, true).map(|it| format!("the line there {it}"))
            }
            (Focus::Square, _) => self.sides(&mut premises, origin.at),
            (Focus::Room | Focus::Marks, _) => {
                premises.retain(|&lit| !self.deducer.is_clue_itself(lit));
                let facts = self.facts(&premises);
                let is_few = (1..=MOST_NAMED).contains(&facts.len());
                is_few.then(|| self.by_place(&facts))
            }
        };
        Some(match given {
            Some(given) => format!("{statement}. {}", sentence(&given).trim_end_matches('.')),
            None => statement,
        })
    }

    /// What it concludes, after its reason. There is nothing to say if no solver could write it down.
    pub(super) fn so(&mut self, inference: &Inference) -> Option<String> {
        let facts = self.facts(&inference.conclusions);
        let mut rest = inference.conclusions.clone();
        let is_about = |at| self.margin(inference).is_none() && self.subjects(inference) == [at];
        let relative =
            self.rule(inference).and_then(|(rule, &Origin { at, .. })| match rule.focus {
                _ if self.board.genre.is_on_points() && is_about(locus_of_cell(at)) => {
                    self.sides(&mut rest, at)
                }
                _ if self.deducer.model.is_snake()
                    || !is_about(self.node(at))
                    || self.board.is_blocked(at) =>
                {
                    None
                }
                _ if rule.is_about_passing() => {
                    let goes = facts.iter().any(|fact| fact.token == Token::Line);
                    self.ways(&mut rest, at, false)
                        .filter(|_| goes)
                        .map(|ways| format!("it {ways}"))
                }
                Focus::Node | Focus::Statement
                    if rule.focus == Focus::Node || rule.name.is_some() =>
                {
                    let given = self
                        .ways(&mut inference.premises.clone(), at, true)
                        .filter(|_| rule.name.is_none());
                    let ways = self.ways(&mut rest, at, false)?;
                    Some(match given {
                        Some(given) if [&given, &ways].iter().all(|it| it.starts_with("goes")) => {
                            format!("it also {ways}")
                        }
                        Some(_) => format!("it {ways}"),
                        None => format!("the line {ways}"),
                    })
                }
                _ => None,
            });
        if let [only] = facts[..]
            && self.is_dead_end(inference, only)
        {
            return Some(format!("it {}", self.predicate(only.token, 1)));
        }
        let has_letter =
            |fact: &Fact| self.names.lettered.as_ref().is_none_or(|it| it.contains(&fact.at));
        match relative.filter(|_| self.facts(&rest).is_empty()) {
            Some(relative) => Some(relative),
            None if facts.is_empty() => None,
            None if facts.iter().all(has_letter) => Some(self.by_place(&facts)),
            None => Some(self.by_number(&facts)),
        }
    }

    /// What is wrong, where an inference is a broken rule.
    pub(super) fn fault(&mut self, inference: &Inference) -> String {
        let Some((rule, origin)) = self.rule(inference) else {
            return self.about_the_line(inference);
        };
        if rule.is_about_passing() || rule.is_about_a_snakes_neighbours() || rule.counted.is_some()
        {
            return self.why(inference).unwrap_or_default();
        }
        let place = self.place(inference);
        match (rule.name, rule.focus) {
            (Some(name), _) if self.names.lettered.is_some() => {
                format!("the marks go against {name}, at {place}: {}", rule.statement)
            }
            (Some(name), _) => format!("the marks go against {name}, at {place}"),
            (_, Focus::Silent) => {
                format!("there is no way left for the {} at {place}", self.line())
            }
            (_, Focus::Direction) => format!("the line runs against itself at {place}"),
            _ if rule.is_about_the_inside() => {
                format!("the loop has the same place both inside and outside, at {place}")
            }
            _ if rule.statement.contains('{') => {
                format!("a rule breaks: {}", self.statement(inference, (rule, origin)))
            }
            _ => format!("a rule breaks at {place}: {}", self.statement(inference, (rule, origin))),
        }
    }

    /// The line has two edges at a node, or none.
    fn passing(&mut self, inference: &Inference, at: Cell) -> String {
        let (model, line) = (&self.deducer.model, self.line());
        let lines =
            |lits: &[Lit]| model.edges(at).iter().filter(|edge| lits.contains(edge)).count();
        let (drawn, new) = (lines(&inference.premises), lines(&inference.conclusions));
        let missed = self.facts(&[!model.visited(at)]).pop();
        let missed = missed.filter(|_| inference.premises.contains(&!model.visited(at)));
        let missed = missed.map(|fact| self.predicate(fact.token, 1));
        let place = self.place(inference);
        match (inference.conclusions.is_empty(), missed) {
            (true, Some(missed)) => format!("the line runs into {place}, which {missed}"),
            (true, _) if drawn > 2 => format!("the line branches at {place}"),
            (true, _) if drawn > 0 => format!("the line at {place} has no way on"),
            (true, _) => format!("{place} is a dead end, though the {line} must pass through it"),
            (false, Some(missed)) => format!("{place} {missed} and takes no line"),
            _ if new == 0 => format!("{place} is a dead end"),
            _ if drawn > 0 || new == 1 => format!("the line at {place} has only one way on"),
            _ if model.line == Line::Paths && self.board.genre.0.design.is_slow_to_prove => {
                format!("a well-made puzzle has a line in {place}, and only two ways are left")
            }
            _ => format!("the {line} must pass through {place}, and only two ways are left"),
        }
    }

    /// A part of a snake has two others beside it, or one if it is an end.
    fn neighbours(&mut self, inference: &Inference, at: Cell) -> String {
        let model = &self.deducer.model;
        let is_given = |lit| inference.premises.contains(&lit);
        let beside = model.size().beside(at).filter(|&next| is_given(model.visited(next))).count();
        let conclusion =
            self.facts(&inference.conclusions).first().map(|it| (it.token, it.at == self.node(at)));
        let text = match (conclusion, beside) {
            (None, 3..) => "the snake branches at {at}",
            (None, 2) => "the snake goes on from its end at {at}",
            (None, _) => "the snake has no way on from {at}",
            (Some((Token::Missed, true)), 3..) => "the snake would branch at {at}",
            (Some((Token::Missed, true)), _) => "{at} is a dead end",
            (Some((Token::Missed, false)), 2) => {
                "the snake at {at} has both its neighbours, and cannot branch"
            }
            (Some((Token::Missed, false)), _) => "the end at {at} has its one neighbour",
            (Some((Token::Shaded, false)), _) => {
                "the snake must go on from {at}, and has no other way"
            }
            (Some((Token::End, _)), _) => "the snake has only one way from {at}",
            (Some((Token::NoEnd, _)), _) => "an end has just one neighbour, which {at} cannot have",
            (Some(_), _) => "the end at {at} is a part of the snake",
        };
        text.replace("{at}", &self.place(inference))
    }

    /// A count has all that it may have, or needs all that is left.
    fn tally(
        &self,
        subject: String,
        inference: &Inference,
        counted: Counted,
        origin: &Origin,
    ) -> String {
        let (lits, most, is_spaced) = self.deducer.counted(inference.cause);
        let number = most.unwrap_or(origin.number);
        let amount =
            format!("{} {}", spelled(number), if number == 1 { counted.one } else { counted.many });
        let holding = lits.iter().filter(|&&lit| self.deducer.is_true(lit)).count();
        match inference.conclusions.first().map(|lit| lits.contains(lit)) {
            None if holding > number => format!("{subject} has too many {}", counted.many),
            None => format!("{subject} cannot get {amount}"),
            Some(true) if is_spaced && number > 1 => {
                format!("{subject} needs {amount}, which cannot touch and only just fit")
            }
            Some(true) => {
                let places = if number == 1 { "place is" } else { "places are" };
                format!("{subject} needs {amount}, and only {} {places} possible", spelled(number))
            }
            Some(false) if number == 0 => format!("{subject} allows {amount}"),
            Some(false) => format!("{subject} already has {amount}"),
        }
    }

    /// An edge is a line just where one of its sides is inside.
    fn across_the_loop(&mut self, inference: &Inference) -> String {
        let strands = &self.deducer.model.strands;
        let edge = inference.conclusions.iter().find_map(|&lit| {
            strands.owner(lit).filter(|(_, role)| matches!(role, Role::Right | Role::Down))
        });
        let Some((strand, role)) = edge else {
            return "from the rim, which is outside the loop, each line that you step over changes the side".into();
        };
        let squares = strands.squares_beside(strand, role).map(|it| Strands::lit(it, Role::Extra));
        let sides = self.facts(&squares.map(|lit| lit.is(self.deducer.is_true(lit))));
        let rim = if sides.len() < 2 { ", and all beyond the rim is outside" } else { "" };
        format!(
            "the loop is the border between its inside and its outside. Here {}{rim}",
            self.by_place(&sides)
        )
    }

    /// Says why an edge can be travelled neither way.
    fn direction(&mut self, statement: String, inference: &Inference) -> String {
        let barred = inference.premises.iter().filter(|lit| !lit.is_positive());
        let reasons = barred.filter_map(|&lit| {
            let [from, to] = self.deducer.model.step_of(lit)?;
            let side = Side::ALL.into_iter().find(|&side| from.neighbour(side) == Some(to))?;
            let origin = self.deducer.origin(self.deducer.cause(lit))?;
            let place = self.names.of(locus_of_cell(origin.at));
            let reason = match origin.rule?.focus {
                Focus::Direction if origin.at == from => format!("it leaves {place} another way"),
                Focus::Direction => format!("it enters {place} another way"),
                _ => format!("the clue at {place} forbids that"),
            };
            Some(format!("{}, since {reason}", side.name()))
        });
        match Vec::from_iter(reasons.take(2)).join(", or ") {
            reasons if reasons.is_empty() => statement,
            reasons => format!("{statement}. At {} it cannot run {reasons}", self.place(inference)),
        }
    }

    /// The line is in one piece.
    fn about_the_line(&mut self, inference: &Inference) -> String {
        let (model, line) = (&self.deducer.model, self.line());
        let is_ring = |strand| {
            let degree = |&it: &Strand| {
                model
                    .strands
                    .edges(it)
                    .into_iter()
                    .filter(|&edge| self.deducer.is_true(edge))
                    .count()
            };
            self.deducer.piece(strand, usize::MAX).iter().all(|strand| degree(strand) == 2)
        };
        let is_broken = inference.conclusions.is_empty();
        let template = match (inference.cause, model.line) {
            (Cause::Closes(_), _) if model.is_snake() => "the snake cannot close into a ring",
            (Cause::Closes(_) | Cause::Whole(_), _) if model.shades_the_outside => {
                "the unshaded cells must stay in one piece, and all shaded ones must reach the rim"
            }
            (Cause::Closes(_), Line::Loops) => "a line at {at} would close a loop without a circle",
            (Cause::Whole(_), Line::Loops) => "the loop through {at} closes without a circle",
            (Cause::Closes(_), Line::Loop) => {
                "a line at {at} would close the loop too early, with other parts left out"
            }
            (Cause::Closes(_), _) => "a line at {at} would close a ring",
            (Cause::Whole(_), _) if !is_broken => "the {line} is whole",
            (Cause::Whole(_), Line::Loop) => {
                "the loop through {at} closes too early, with other parts left out"
            }
            (Cause::Whole(strand), _) if is_ring(strand) => {
                "the {line} through {at} closes into a ring"
            }
            (Cause::Whole(_), _) => {
                "the {line} through {at} has both its ends, with other parts left out"
            }
            (Cause::CutOff(_), _) if is_broken => "one part of the {line} is cut off from the rest",
            (Cause::CutOff(_), _) => "the {line} cannot reach the part of the board around {at}",
            (_, Line::Loop) => {
                "{at} is the only way into a part of the board, and the loop could not come back"
            }
            _ if model.is_snake() => "there is only one way between two parts of the snake",
            _ => "{at} is the only way between two parts of the {line}",
        };
        let text = template.replace("{line}", line);
        if text.contains("{at}") { text.replace("{at}", &self.place(inference)) } else { text }
    }

    /// What it concludes on the way to a step. Carrying inside and outside along needs no words,
    /// and nor does the direction of a line.
    pub(super) fn noted(&mut self, inference: &Inference) -> Option<String> {
        let mut facts = self.facts(&inference.conclusions);
        let is_colouring = self.rule(inference).is_some_and(|(rule, _)| rule.is_about_the_inside());
        facts.retain(|fact| match fact.token {
            Token::Inside | Token::Outside => !is_colouring,
            token => !matches!(token, Token::Heading(_)),
        });
        match facts[..] {
            [] => None,
            [only] if self.is_dead_end(inference, only) => self.so(inference),
            _ if facts.len() <= MOST_NAMED || self.names.lettered.is_none() => {
                Some(self.by_place(&facts))
            }
            _ => Some(self.by_number(&facts)),
        }
    }

    /// Whether its one conclusion is that the line misses its node.
    fn is_dead_end(&self, inference: &Inference, only: Fact) -> bool {
        let is_passing =
            |rule: &'static Rule| rule.is_about_passing() || rule.is_about_a_snakes_neighbours();
        self.rule(inference).is_some_and(|(rule, _)| is_passing(rule))
            && self.subjects(inference) == [only.at]
    }

    /// Its clue, pattern or place, in a few words that can follow "by".
    pub(super) fn in_short(&mut self, inference: &Inference) -> Option<String> {
        let Some((rule, origin)) = self.rule(inference) else {
            return matches!(inference.cause, Cause::Closes(_))
                .then(|| "not closing too early".into());
        };
        let has_clue = !self.deducer.model.clues_of(origin).is_empty();
        let noun = match rule.name {
            _ if self.margin(inference).is_some() => {
                return Some(format!("the count of {}", self.place(inference)));
            }
            Some(name) => name.into(),
            None if rule.statement.starts_with("The {n}") => format!("the {}", origin.number),
            None if has_clue => "the clue".into(),
            None if rule.focus == Focus::Room => "the room".into(),
            None => return None,
        };
        Some(format!("{noun} at {}", self.place(inference)))
    }
}

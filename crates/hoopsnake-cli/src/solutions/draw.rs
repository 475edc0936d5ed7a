//! `hoopsnake draw`

use std::path::{Path, PathBuf};

use hoopsnake::Budget;
use serde_json::json;

use super::Subjects;
use super::views::{Drawn, View};
use crate::failure::{Failure, Status};
use crate::limits::Limits;
use crate::outcome::Outcome;
use crate::print::{Entry, Fonts, Format, Paper, Volume};
use crate::{ordered, output};

/// In a file's name, this stands for a picture's number.
const NUMBER: &str = "{n}";
const LONGEST_TITLE: usize = 200;

#[derive(clap::Args)]
#[command(
    after_help = "Several puzzles in one PDF make a booklet, with rules, grades and solutions."
)]
pub(crate) struct Draw {
    #[command(flatten)]
    subjects: Subjects,
    /// The file to write: .svg, .png or .pdf. With {n} in its name, each picture gets its own
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    view: View,
    /// The title above the pictures
    #[arg(long, help_heading = "Page", value_name = "TEXT", value_parser = line)]
    title: Option<String>,
    /// The line below the title
    #[arg(long, help_heading = "Page", value_name = "TEXT", value_parser = line)]
    author: Option<String>,
    /// A TrueType or OpenType font, for the characters that the built-in one lacks
    #[arg(long, help_heading = "Page", value_name = "FILE")]
    font: Option<PathBuf>,
    /// The paper of a PDF
    #[arg(long, help_heading = "Page", default_value = "a4", ignore_case = true)]
    paper: Paper,
    /// Draw this many times as large, as far as the paper allows
    #[arg(long, help_heading = "Page", value_name = "FACTOR", default_value = "1", value_parser = scale)]
    scale: f32,
}

fn line(text: &str) -> Result<String, String> {
    let line = Vec::from_iter(text.split_whitespace()).join(" ");
    let fits = line.chars().count() <= LONGEST_TITLE;
    fits.then_some(line).ok_or(format!("past the limit of {LONGEST_TITLE} characters"))
}

fn scale(text: &str) -> Result<f32, &'static str> {
    let scale = text.parse().ok().filter(|scale| (0.05..=20.0).contains(scale));
    scale.ok_or("expected a number from 0.05 to 20")
}

impl Draw {
    pub(crate) fn run(&self, limits: &Limits) -> Status {
        let mut status = Status::Answered;
        if let Err(failure) = self.draw(limits, &mut status) {
            Outcome::failed(failure, self.subjects.json).deliver(&mut status);
        }
        status
    }

    fn draw(&self, limits: &Limits, status: &mut Status) -> Result<(), Failure> {
        let bad =
            |path: &Path, problem: &str| Failure::new(Status::BadInput, path.display(), problem);
        let format = Format::of(&self.output)
            .ok_or_else(|| bad(&self.output, "the name must end in .svg, .png or .pdf"))?;
        let font_path = self.font.as_deref().unwrap_or(Path::new("font"));
        let own = self.font.as_ref().map(std::fs::read).transpose();
        let own = own.map_err(|error| bad(font_path, &error.to_string()))?;
        let fonts = Fonts::new(own.as_deref())
            .ok_or_else(|| bad(font_path, "expected a TrueType or OpenType font"))?;
        for (flag, text) in [("--title", &self.title), ("--author", &self.author)] {
            if let Some(char) = text.as_ref().and_then(|text| fonts.lacks(text)) {
                let problem = format!("no font here has {char:?}; name one that has with --font");
                return Err(Failure::new(Status::BadInput, flag, problem));
            }
        }

        let mut subjects = self.subjects.all(limits.allowance()).peekable();
        let first = subjects.next();
        let each_its_own = self.output.to_str().filter(|name| name.contains(NUMBER));
        let is_batch = subjects.peek().is_some();
        let are_together = is_batch && each_its_own.is_none();
        let is_booklet = are_together && format == Format::Pdf;
        let all = limits.allowance();
        let allowance = if is_batch { all.for_one_of_many() } else { all };
        let mut entries = Vec::new();
        ordered::for_each(
            first.into_iter().chain(subjects).zip(1usize..),
            all.threads,
            |(subject, number)| {
                let subject = subject?;
                self.view.check(&subject)?;
                let draw = |budget: &Budget| {
                    self.view.draw(&subject, self.subjects.marks, is_booklet, budget)
                };
                let drawn = allowance.run(&subject.place, draw)?;
                Ok((subject, number, drawn))
            },
            |result| {
                let result = result.and_then(|(subject, number, Drawn { mut entry, flaw })| {
                    let mut outcome = subject.outcome(String::new(), None);
                    outcome.warnings.extend(flaw.map(String::from));
                    outcome.status = flaw.map_or(Status::Answered, |_| Status::Negative);
                    outcome.deliver(status);
                    if let Some(name) = each_its_own {
                        let path = PathBuf::from(name.replace(NUMBER, &number.to_string()));
                        return self.save(&path, format, &[entry], &fonts, *status);
                    }
                    let figures = [&mut entry.figure].into_iter().chain(&mut entry.solution);
                    for figure in figures.filter(|_| are_together) {
                        figure.label = format!("{}. {}", entries.len() + 1, figure.label);
                    }
                    entries.push(entry);
                    Ok(())
                });
                result.unwrap_or_else(|failure| {
                    Outcome::failed(failure, self.subjects.json).deliver(status)
                });
            },
        );
        if entries.is_empty() {
            Ok(())
        } else {
            self.save(&self.output, format, &entries, &fonts, *status)
        }
    }

    fn save(
        &self,
        path: &Path,
        format: Format,
        entries: &[Entry],
        fonts: &Fonts,
        status: Status,
    ) -> Result<(), Failure> {
        let is_booklet = entries.iter().filter(|entry| entry.genre.is_some()).count() > 1;
        let title =
            self.title.as_deref().or((is_booklet && format == Format::Pdf).then_some("Puzzles"));
        let volume = Volume { title, author: self.author.as_deref(), entries, fonts };
        let bytes = volume.export(format, self.paper, self.scale);
        output::save(path, &bytes.map_err(|e| Failure::new(Status::BadInput, path.display(), e))?)?;
        if self.subjects.json {
            let json = json!({ "file": path.to_string_lossy(), "pictures": entries.len() });
            output::print_or_exit(&format!("{json}\n"), status);
        }
        Ok(())
    }
}

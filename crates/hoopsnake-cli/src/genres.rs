//! `hoopsnake genres`

use hoopsnake::Genre;
use serde_json::json;

use crate::failure::Status;
use crate::output::print;

#[derive(clap::Args)]
pub(crate) struct Genres {
    /// Show just these genres, with their rules
    #[arg(value_name = "GENRE")]
    chosen: Vec<Genre>,
    /// Print a line of JSON for each genre
    #[arg(long)]
    json: bool,
}

impl Genres {
    pub(crate) fn run(&self) -> Status {
        let genres =
            if self.chosen.is_empty() { Genre::all().collect() } else { self.chosen.clone() };
        let text = match (self.json, self.chosen.is_empty()) {
            (true, _) => genres.into_iter().map(as_json).collect(),
            (false, true) => table(&genres),
            (false, false) => Vec::from_iter(genres.into_iter().map(with_rules)).join("\n"),
        };
        print(&text).break_value().unwrap_or(Status::Answered)
    }
}

fn variants(genre: Genre) -> impl Iterator<Item = (&'static str, &'static str)> {
    genre.variant_names().zip(genre.variants())
}

fn as_json(genre: Genre) -> String {
    let variants = variants(genre).map(|(name, rule)| json!({ "name": name, "rule": rule }));
    let json = json!({
        "genre": genre.name(),
        "title": genre.to_string(),
        "names": Vec::from_iter(genre.names()),
        "rules": genre.rules(),
        "variants": Vec::from_iter(variants),
    });
    format!("{json}\n")
}

fn table(genres: &[Genre]) -> String {
    let row = |&genre: &Genre| {
        let other_names = Vec::from_iter(genre.names().skip(1)).join(", ");
        [
            genre.name().into(),
            genre.to_string(),
            other_names,
            Vec::from_iter(genre.variant_names()).join(", "),
        ]
    };
    let heading = ["name", "title", "other names", "variants"].map(String::from);
    let rows = Vec::from_iter([heading].into_iter().chain(genres.iter().map(row)));
    let width = |column: usize| rows.iter().map(|row| row[column].len() + 2).max().unwrap_or(0);
    let line = |row: &[String; 4]| {
        let cells =
            row.iter().enumerate().map(|(column, text)| format!("{text:0$}", width(column)));
        format!("{}\n", String::from_iter(cells).trim_end())
    };
    rows.iter().map(line).collect()
}

fn with_rules(genre: Genre) -> String {
    let variants = variants(genre).map(|(name, rule)| format!("Variant `{name}`: {rule}\n"));
    let rules = genre.rules().replace(". ", ".\n");
    format!(
        "{genre} ({})\n{rules}\n{}",
        Vec::from_iter(genre.names()).join(", "),
        String::from_iter(variants)
    )
}

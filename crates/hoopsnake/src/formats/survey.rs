//! What the lines of a text say of it: whether it is a batch of links, and else in which format.

use super::words::{self, Kind};
use super::{drawing, fence, plain, pzprv3, tatham};
use crate::base::text::{Piece, fields};

/// What one line says of the file that it is in.
///
/// [`Splitter`](crate::Splitter) uses this to take a batch apart as it arrives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LineKind {
    /// It is empty, begins with `#`, or is the fence of a code block.
    Comment,
    /// It has a game ID, a Penpa+ link, an address of the workbench, or a link to one of our
    /// genres. The puzzle may still be faulty.
    Link,
    /// It has something else that is shaped like a link.
    ForeignLink,
    /// It is the header of a pzprv3 or save file, or the size of a grid. Such a file holds one puzzle.
    Grid,
    /// It is none of those.
    Other,
}

impl LineKind {
    /// The kind of `line`.
    pub fn of(line: &str) -> Self {
        match Line::of(Piece::whole(line)) {
            Line::Comment => Self::Comment,
            Line::Link(_) => Self::Link,
            Line::ForeignLink => Self::ForeignLink,
            Line::Header(_) | Line::Size => Self::Grid,
            Line::Other => Self::Other,
        }
    }
}

/// A format that announces itself on its first line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum File {
    Pzprv3,
    TathamSave,
}

enum Line {
    Comment,
    Link(Kind),
    ForeignLink,
    Header(File),
    Size,
    Other,
}

impl Line {
    fn of(line: Piece) -> Self {
        if is_comment(line) {
            return Self::Comment;
        }
        let mut words = words::find(line).peekable();
        let first = words.peek().map(|word| word.kind);
        if first != Some(Kind::FileInLink) && pzprv3::find(line).is_some() {
            Self::Header(File::Pzprv3)
        } else if tatham::begins_save_file(line) {
            Self::Header(File::TathamSave)
        } else if plain::size(line).is_some() {
            Self::Size
        } else if let Some(word) = words.find(|word| word.is_ours()) {
            Self::Link(word.kind)
        } else if first.is_some() {
            Self::ForeignLink
        } else {
            Self::Other
        }
    }
}

pub(super) fn is_comment(line: Piece) -> bool {
    let starts_with_hash = || line.text.trim_start().starts_with('#');
    let is_hash_first = || fields(line).next().is_none_or(|first| first.text.starts_with('#'));
    // The workbench's address is also passed around from its `#` on.
    let is_address = || super::address::is_whole(line.trim()) && !line.text.trim().contains(' ');
    (starts_with_hash() || is_hash_first()) && !is_address() || fence::is_fence(line)
}

/// What the lines so far have shown. It borrows nothing, so the text may still be growing.
#[derive(Clone, Debug, Default)]
pub(super) struct Survey {
    /// The format of the first header.
    pub file: Option<File>,
    pub has_size: bool,
    /// How many lines have a link of ours, and how many only a foreign one.
    pub links: usize,
    pub foreign_links: usize,
    /// How many lines are neither links nor comments.
    other_lines: usize,
    names_genre: bool,
    /// Whether a header or a size came before any link.
    begins_with_grid: bool,
    /// Whether a header or a size has come since the last link, and whether other lines have too.
    grid_after_links: bool,
    rows_after_links: bool,
    /// Whether any link is one that never counts as a drawing's title: a puzz.link or Penpa+ link,
    /// or a game ID. The addresses of other pages have always been allowed there.
    has_plain_link: bool,
    drawing_before_links: bool,
    drawing_after_links: bool,
}

impl Survey {
    pub(super) fn of(whole: Piece) -> Self {
        let mut survey = Self::default();
        survey.add(whole);
        survey
    }

    /// Takes in some more whole lines.
    pub(super) fn add(&mut self, lines: Piece) {
        for line in lines.filled_lines() {
            // Nothing further down can change what such a file is.
            if self.file.is_some() && self.begins_with_grid {
                return;
            }
            match Line::of(line) {
                Line::Link(kind) => self.add_link(kind),
                Line::ForeignLink => self.foreign_links += 1,
                // A whole file on one line can be a line of a batch.
                Line::Header(File::Pzprv3) if self.links > 0 && line.text.contains('/') => {
                    self.add_link(Kind::FileInLink);
                }
                Line::Header(file) => {
                    self.file.get_or_insert(file);
                    self.add_grid();
                }
                Line::Size => {
                    self.has_size = true;
                    self.add_grid();
                }
                Line::Comment if self.links + self.foreign_links == 0 => {}
                Line::Comment if fence::is_fence(line) || drawing::is_heading(line) => {}
                Line::Comment | Line::Other => self.add_other(line),
            }
        }
    }

    fn add_link(&mut self, kind: Kind) {
        self.links += 1;
        self.has_plain_link |= matches!(kind, Kind::PuzzLink | Kind::Penpa | Kind::GameId);
        self.drawing_before_links |= self.drawing_after_links;
        (self.grid_after_links, self.rows_after_links) = (false, false);
        self.drawing_after_links = false;
    }

    fn add_grid(&mut self) {
        self.begins_with_grid |= self.links == 0;
        self.rows_after_links |= self.grid_after_links;
        self.grid_after_links = true;
    }

    fn add_other(&mut self, line: Piece) {
        self.other_lines += 1;
        self.rows_after_links |= self.grid_after_links;
        if self.links > 0 {
            self.names_genre |= plain::header(line).is_some();
            self.drawing_after_links |= !drawing::is_heading(line);
        }
    }

    /// Whether its links are only the titles of a drawing.
    pub(super) fn links_title_a_drawing(&self) -> bool {
        self.drawing_after_links && !self.drawing_before_links && !self.has_plain_link
    }

    /// Whether it has foreign links, and nothing that could be a drawing or a grid.
    pub(super) fn has_only_foreign_links(&self) -> bool {
        self.links == 0 && self.foreign_links > 0 && self.other_lines == 0 && !self.has_size
    }

    /// Whether the lines so far are those of a batch. A link above a grid is only its title.
    pub(super) fn is_batch_so_far(&self, may_be_shape: bool) -> bool {
        let could_be_titles = self.links == 1 || self.names_genre;
        let titles_a_grid = self.grid_after_links && self.rows_after_links && could_be_titles;
        self.links > 0
            && !(self.begins_with_grid || self.file.is_some() || titles_a_grid)
            && !(may_be_shape && self.links_title_a_drawing())
    }

    /// The same, once the text has ended. Each of many foreign links is then owed its own error.
    pub(super) fn is_batch(&self, may_be_shape: bool) -> bool {
        let is_mostly_foreign =
            self.links == 0 && !self.begins_with_grid && self.foreign_links > self.other_lines;
        self.is_batch_so_far(may_be_shape)
            || is_mostly_foreign && (!may_be_shape || self.has_only_foreign_links())
    }
}

//! A picture with its words, and rows of those.

use hoopsnake::Picture;

use crate::fonts::{Fonts, Style};
use crate::page::{Align, Art, Page};

/// What a figure takes with its words and its place on a page, and what a board adds for each cell.
const BYTES: u64 = 4000;
const BYTES_PER_CELL: u64 = 40;

/// A picture or a chart, with the words that go with it.
pub struct Figure {
    art: Page,
    /// The line above it, if there are several.
    pub label: String,
    /// The paragraphs below it.
    caption: Vec<String>,
    /// About the memory that it takes.
    pub bytes: u64,
}

/// How figures are set.
#[derive(Clone, Copy)]
pub(crate) struct Setting {
    /// That of a picture which has the room.
    pub scale: f32,
    pub font_size: f32,
    /// The most width and height that one may take.
    pub room: [f32; 2],
}

impl From<Picture> for Figure {
    fn from(picture: Picture) -> Self {
        let (width, height) = picture.size();
        let mut art = Page::new(width, height);
        art.draw(Art::Picture(Box::new(picture)));
        Self::new(art).holding((width * height / Picture::CELL.powi(2)) as u64 * BYTES_PER_CELL)
    }
}

impl Figure {
    pub(crate) fn new(art: Page) -> Self {
        Self { art, label: String::new(), caption: Vec::new(), bytes: BYTES }
    }

    /// For a picture that holds so many more bytes.
    pub fn holding(self, bytes: u64) -> Self {
        Self { bytes: self.bytes + bytes, ..self }
    }

    /// With these paragraphs below it.
    pub fn with_caption(self, paragraphs: impl IntoIterator<Item: ToString>) -> Self {
        Self { caption: paragraphs.into_iter().map(|text| text.to_string()).collect(), ..self }
    }

    pub(crate) fn size(&self) -> [f32; 2] {
        [self.art.width, self.art.height]
    }

    pub(crate) fn set(&self, Setting { scale, font_size, room }: Setting, fonts: &Fonts) -> Page {
        let (bold, plain) = (Style::bold(font_size), Style::plain(font_size));
        let longest = self.caption.iter().map(|text| fonts.width(text, plain)).fold(0.0, f32::max);
        let for_words = (fonts.width(&self.label, bold) + 1.0).max(longest.min(26.0 * font_size));
        let width = |scale: f32| (scale * self.art.width).max(for_words).min(room[0]);
        let words = |width| {
            let (mut above, mut below) = (Page::new(width, 0.0), Page::new(width, 0.0));
            above.append_text(&self.label, bold, Align::Middle, fonts);
            for text in &self.caption {
                let is_short = fonts.width(text, plain) <= width && self.caption.len() == 1;
                let align = if is_short { Align::Middle } else { Align::Start };
                below.append_text(text, plain, align, fonts);
            }
            [above, below]
        };
        let scale = scale.min(room[0] / self.art.width);
        let [above, below] = words(width(scale));
        let mut page = Page::new(width(scale), 0.0);
        let left_for_art = (room[1] - above.height - below.height).max(room[1] / 4.0);
        page.append(&above, 1.0);
        page.append(&self.art, scale.min(left_for_art / self.art.height));
        page.append(&below, 1.0);
        page
    }
}

/// Puts `parts` side by side, in as many rows of at most `width` as it takes.
pub(crate) fn rows(parts: impl Iterator<Item = Page>, width: f32, gap: f32) -> Vec<Page> {
    let mut rows: Vec<Page> = Vec::new();
    for part in parts {
        match rows.last_mut() {
            Some(row) if row.width + gap + part.width <= width => {
                row.place(&part, [row.width + gap, 0.0], 1.0);
                (row.width, row.height) =
                    (row.width + gap + part.width, row.height.max(part.height));
            }
            _ => rows.push(part),
        }
    }
    rows
}

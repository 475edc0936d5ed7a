//! Pages as the bytes of a file.

use std::path::Path;

use html_escape::encode_text;
use krilla::metadata::Metadata;
use krilla::page::PageSettings;
use krilla_svg::{SurfaceExt, SvgSettings};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Tree, WriteOptions};

use super::booklet::{Paper, Volume};
use super::page::Page;

/// A PNG is drawn twice the size of the SVG, unless a side would then be longer than this.
const USUAL_SIDE: f32 = 8000.0;
const MOST_PIXELS: f32 = 250e6;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Format {
    Svg,
    Png,
    Pdf,
}

impl Format {
    pub(crate) fn of(path: &Path) -> Option<Self> {
        let formats = [("svg", Self::Svg), ("png", Self::Png), ("pdf", Self::Pdf)];
        let extension = path.extension()?;
        formats
            .iter()
            .find(|format| extension.eq_ignore_ascii_case(format.0))
            .map(|format| format.1)
    }
}

impl Volume<'_> {
    pub(crate) fn export(
        &self,
        format: Format,
        paper: Paper,
        scale: f32,
    ) -> Result<Vec<u8>, String> {
        match format {
            Format::Svg => self.svg(scale).map(String::into_bytes),
            Format::Png => self.png(scale),
            Format::Pdf => self.pdf(paper, scale),
        }
    }

    fn tree(&self, page: &Page, content: &str) -> Result<Tree, String> {
        Tree::from_str(&page.svg(content), &self.fonts.options()).map_err(|error| error.to_string())
    }

    /// What is seen of the text is its outlines, which need no font. The text itself lies unseen
    /// on top, to be searched, copied and read aloud.
    fn svg(&self, scale: f32) -> Result<String, String> {
        let sheet = self.sheet();
        let mut page = Page::new(scale * sheet.width, scale * sheet.height);
        page.place(&sheet, [0.0; 2], scale);
        let title = self.title.map(|title| format!("<title>{}</title>\n", encode_text(title)));
        let mut content = title.unwrap_or_default() + &page.drawings();
        if page.has_text() {
            let options = WriteOptions { coordinates_precision: 2, ..WriteOptions::default() };
            content += &self.tree(&page, &page.text())?.to_string(&options);
            content += &format!("<g opacity=\"0\">\n{}</g>\n", page.text());
        }
        Ok(page.svg(&content))
    }

    fn png(&self, scale: f32) -> Result<Vec<u8>, String> {
        let sheet = self.sheet();
        let scale = scale * (USUAL_SIDE / sheet.width.max(sheet.height)).min(2.0);
        let [width, height] =
            [sheet.width, sheet.height].map(|side| (scale * side).floor().max(1.0));
        let mut pixels = (width * height <= MOST_PIXELS)
            .then(|| Pixmap::new(width as u32, height as u32))
            .flatten()
            .ok_or(format!("{width} x {height} pixels are too many; give a smaller --scale"))?;
        let tree = self.tree(&sheet, &(sheet.drawings() + &sheet.text()))?;
        resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixels.as_mut());
        pixels.encode_png().map_err(|error| error.to_string())
    }

    fn pdf(&self, paper: Paper, scale: f32) -> Result<Vec<u8>, String> {
        let mut document = krilla::Document::new();
        let metadata = Metadata::new().authors(Vec::from_iter(self.author.map(String::from)));
        document
            .set_metadata(self.title.into_iter().map(String::from).fold(metadata, Metadata::title));
        for page in self.pages(paper, scale) {
            let size = krilla::geom::Size::from_wh(page.width, page.height).ok_or("empty page")?;
            let tree = self.tree(&page, &(page.drawings() + &page.text()))?;
            let mut page = document.start_page_with(PageSettings::new(size));
            page.surface().draw_svg(&tree, size, SvgSettings::default());
        }
        document.finish().map_err(|error| error.to_string())
    }
}

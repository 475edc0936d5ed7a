//! Pages as the bytes of a file.

use std::path::Path;

use hoopsnake::{Budget, Stopped};

use super::booklet::{Paper, Volume};
use super::{pdf, png, svg};

/// A PNG is drawn twice the size of the SVG, unless a side would then be longer than this.
const USUAL_SIDE: f32 = 8000.0;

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

pub(crate) enum ExportError {
    Stopped(Stopped),
    /// The format cannot hold what is asked for.
    Impossible(String),
}

impl From<Stopped> for ExportError {
    fn from(stopped: Stopped) -> Self {
        Self::Stopped(stopped)
    }
}

impl Volume<'_> {
    pub(crate) fn export(
        &self,
        format: Format,
        paper: Paper,
        scale: f32,
        budget: &Budget,
    ) -> Result<Vec<u8>, ExportError> {
        match format {
            Format::Svg => Ok(svg::write(&self.sheet().scaled(scale), self, budget)?.into_bytes()),
            Format::Png => {
                let sheet = self.sheet();
                let scale = scale * (USUAL_SIDE / sheet.width.max(sheet.height)).min(2.0);
                png::write(&sheet.scaled(scale), self.fonts, budget)
            }
            Format::Pdf => pdf::write(&self.pages(paper, scale), self, budget),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    use hoopsnake::Puzzle;

    use super::*;
    use crate::print::{Entry, Fonts};

    #[test]
    fn each_writer_can_be_stopped_after_the_picture_has_been_traced() {
        let picture = Puzzle::parse("slither/80/80/").unwrap().picture();
        let layers = picture.layers(&Budget::default()).unwrap().len();
        let entries = &[Entry { figure: picture.into(), genre: None, solution: None }];
        let volume =
            Volume { title: None, author: None, entries, fonts: &Fonts::new(None).unwrap() };
        for format in [Format::Svg, Format::Png, Format::Pdf] {
            // Tracing reports less than once for each layer.
            let reports = AtomicUsize::new(0);
            let monitor = |_| match reports.fetch_add(1, Relaxed) {
                report if report > layers => ControlFlow::Break(()),
                _ => ControlFlow::Continue(()),
            };
            let written =
                volume.export(format, Paper::A4, 0.1, &Budget::default().monitor(&monitor));
            assert!(matches!(written, Err(ExportError::Stopped(Stopped::Interrupted))));
        }
    }
}

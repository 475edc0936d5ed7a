//! Puts pictures and text on pages, and writes those as SVG, PNG or PDF.
//!
//! Text is set in fonts that the program carries, never in the machine's. Every writer works a
//! layer or a band at a time, so that it can keep to a budget.

mod booklet;
mod chart;
mod export;
mod figure;
mod fonts;
mod page;
mod pdf;
mod pdf_font;
mod png;
mod shaping;
mod svg;

pub(crate) use self::booklet::{Entry, Paper, Volume};
pub(crate) use self::chart::chart;
pub(crate) use self::export::{ExportError, Format};
pub(crate) use self::figure::Figure;
pub(crate) use self::fonts::Fonts;

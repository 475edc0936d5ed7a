//! Puts pictures and text on pages, and writes those as SVG, PNG or PDF.
//!
//! Text is set in fonts that this crate carries, never in the machine's. Every writer works a
//! layer or a band at a time, so that it can keep to a budget.
//!
//! This crate is a part of the program `hoopsnake`, and makes no promise of compatibility.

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

pub use crate::booklet::{Entry, Paper, Volume};
pub use crate::chart::chart;
pub use crate::export::{ExportError, Format};
pub use crate::figure::Figure;
pub use crate::fonts::Fonts;

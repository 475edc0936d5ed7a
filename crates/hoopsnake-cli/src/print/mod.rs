//! Puts pictures and text on pages, and writes those as SVG, PNG or PDF.
//!
//! A page is SVG. Its text is set in fonts that the program carries, never in the machine's.

mod booklet;
mod chart;
mod export;
mod figure;
mod fonts;
mod page;

pub(crate) use self::booklet::{Entry, Paper, Volume};
pub(crate) use self::chart::chart;
pub(crate) use self::export::Format;
pub(crate) use self::figure::Figure;
pub(crate) use self::fonts::Fonts;

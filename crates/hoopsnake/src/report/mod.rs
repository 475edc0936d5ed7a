//! Results as other programs get them.

mod json;

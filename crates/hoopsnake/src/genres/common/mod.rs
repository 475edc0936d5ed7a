//! What several genres have in common.

pub(super) mod blocks;
pub(super) mod rooms;
pub(super) mod shading;
pub(super) mod small_numbers;

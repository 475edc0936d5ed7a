//! The option `--seed`.

use std::hash::{BuildHasher, RandomState};

use hoopsnake::RELEASE;

use crate::failure::remark;

#[derive(clap::Args)]
pub(crate) struct Seed {
    /// Within one release, a seed gives the same results on every machine [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Seed {
    pub(crate) fn get(&self) -> u64 {
        self.seed.unwrap_or_else(|| {
            let seed = RandomState::new().hash_one(()) >> 32;
            remark(format_args!("To get these again, add --seed {seed} in release {RELEASE}"));
            seed
        })
    }
}

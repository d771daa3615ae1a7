//! Arguments and helpers that `brain`, `match`, `bench`, `tune` and `puzzles` share.

use std::{
    fs::{self, File},
    io::Read,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use clap::{Args, value_parser};
use indicatif::{ProgressBar, ProgressStyle};

use crate::{arena::Trained, computer::EngineOptions, game::Rules};

#[derive(Args)]
pub struct BoardArgs {
    /// The board's side, from 3 to 100
    #[arg(long, default_value_t = 15)]
    size: i64,
    /// Stones in a row that win [default: 5, or the size if that is smaller]
    #[arg(long, value_name = "K")]
    win_length: Option<i64>,
}

impl BoardArgs {
    pub fn rules(&self) -> Result<Rules> {
        Ok(Rules::with_default(self.size, self.win_length)?)
    }
}

#[derive(Args)]
pub struct EngineArgs {
    /// Weights from `tune`, to use instead of the shipped ones at their win length
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Threads that search one position together
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=256))]
    threads: u16,
}

impl EngineArgs {
    pub fn options(&self) -> Result<EngineOptions> {
        let trained = self.weights.as_deref().map(read_weights).transpose()?;
        Ok(EngineOptions {
            weights: trained.map(Into::into),
            threads: self.threads.into(),
        })
    }
}

pub fn read_weights(path: &Path) -> Result<Trained> {
    let read = || -> Result<Trained> {
        let mut bytes = Vec::new();
        File::open(path)?
            .take(Trained::MOST_BYTES)
            .read_to_end(&mut bytes)?;
        Ok(Trained::from_bytes(&bytes)?)
    };
    read().with_context(|| format!("cannot use {}", path.display()))
}

pub fn progress_bar() -> Result<ProgressBar> {
    let style = ProgressStyle::with_template("{bar:24} {pos}/{len}, {eta} left  {msg}")?;
    Ok(ProgressBar::no_length().with_style(style))
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    fs::write(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}

//! The `puzzles` command, which makes the puzzles that ship in the binary.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, value_parser};

use super::workshop::{progress_bar, write};
use crate::arena::puzzles;

#[derive(Args)]
pub struct PuzzleOptions {
    /// Where to write them, one JSON object a line
    #[arg(long, value_name = "FILE")]
    output: PathBuf,
    /// About how many, shared between the boards and the lengths of win
    #[arg(long, default_value_t = 330, value_parser = value_parser!(u16).range(1..=10_000))]
    count: u16,
    /// Nodes a move in the games that they come from
    #[arg(long, default_value_t = 300)]
    nodes: u64,
    /// Seeds the games
    #[arg(long, default_value_t = 1)]
    seed: u32,
}

impl PuzzleOptions {
    pub fn run(self) -> Result<()> {
        let plan = puzzles::PuzzlePlan {
            count: self.count.into(),
            nodes: self.nodes,
            seed: self.seed.into(),
        };
        let progress = progress_bar()?;
        let made = puzzles::make(&plan, &progress);
        progress.finish_and_clear();
        let mut text = String::new();
        for puzzle in &made {
            text += &(puzzle.to_line()? + "\n");
        }
        write(&self.output, text.as_bytes())?;
        println!("Wrote {} puzzles to {}", made.len(), self.output.display());
        Ok(())
    }
}

//! The `tune` command, which trains a network by self-play.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Args, value_parser};

use super::workshop::{BoardArgs, progress_bar, read_weights, write};
use crate::{
    arena::{
        Trained, WIN_LENGTHS,
        tune::{Folder, RoundReport, Tuner, TuningPlan},
    },
    game::Rules,
};

#[derive(Args)]
pub struct TuneOptions {
    /// Where to write the weights, after each round
    #[arg(long, value_name = "FILE")]
    output: PathBuf,
    /// Keeps the games and each round's weights, so that a stopped run goes on where it was [default: keep nothing]
    #[arg(long, value_name = "DIR")]
    folder: Option<PathBuf>,
    /// Weights to start from [default: none]
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    #[command(flatten)]
    board: BoardArgs,
    /// Rounds of playing and fitting
    #[arg(long, default_value_t = 8, value_parser = value_parser!(u32).range(1..=100))]
    rounds: u32,
    /// Games in the first round; round n plays n times as many
    #[arg(long, default_value_t = 1000, value_parser = value_parser!(u32).range(1..=1_000_000))]
    games: u32,
    /// Nodes a move
    #[arg(long, default_value_t = 3000)]
    nodes: u64,
    /// How many of one side's moves in a hundred are made by rule of thumb, for boards where sound play only draws
    #[arg(long, value_name = "PERCENT", value_parser = value_parser!(u8).range(0..=100))]
    blunders: Option<u8>,
    /// How often a round's fit sees each position
    #[arg(long, default_value_t = 4, value_parser = value_parser!(u32).range(1..=1000))]
    epochs: u32,
    /// Seeds the games and the starting weights
    #[arg(long, default_value_t = 1)]
    seed: u16,
    /// Games played at once; the result is the same for any number
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u32).range(1..=256))]
    threads: u32,
}

impl TuneOptions {
    pub fn run(self) -> Result<()> {
        let rules = self.board.rules()?;
        ensure!(
            WIN_LENGTHS.contains(&rules.win_length()),
            "only win lengths 4, 5 and 6 have weights to tune"
        );
        let start = self.start(rules)?;
        let temporary;
        let folder = match &self.folder {
            Some(kept) => kept,
            None => {
                temporary = tempfile::tempdir()?;
                temporary.path()
            }
        };
        let progress = progress_bar()?;
        let mut tuner = Tuner {
            plan: self.plan(rules),
            folder: Folder::open(folder, rules)?,
            trained: start,
            progress: &progress,
        };
        for round in 1..=self.rounds {
            let report = tuner.round(round)?;
            if let Some(trained) = &tuner.trained {
                write(&self.output, &trained.to_bytes())?;
            }
            progress.suspend(|| print_round(round, report));
        }
        progress.finish_and_clear();
        Ok(())
    }

    fn start(&self, rules: Rules) -> Result<Option<Trained>> {
        let Some(path) = &self.weights else {
            return Ok(None);
        };
        let trained = read_weights(path)?;
        let found = trained.network.win_length;
        let wanted = rules.win_length();
        ensure!(
            found == wanted,
            "{} is for {found} in a row, not {wanted}",
            path.display()
        );
        Ok(Some(trained))
    }

    fn plan(&self, rules: Rules) -> TuningPlan {
        TuningPlan {
            rules,
            games: self.games,
            nodes: self.nodes,
            blunders: self.blunders.map(|percent| f64::from(percent) / 100.0),
            epochs: self.epochs,
            seed: self.seed.into(),
            threads: self.threads,
        }
    }
}

fn print_round(round: u32, report: Option<RoundReport>) {
    let Some(RoundReport { positions, loss }) = report else {
        return println!("Round {round}: already done");
    };
    let value = loss.value.get();
    let policy = loss.policy.get();
    println!(
        "Round {round}: {positions} positions, value loss {value:.4}, policy loss {policy:.4}"
    );
}

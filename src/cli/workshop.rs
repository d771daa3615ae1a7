//! `match`, `bench` and `tune`.

use std::{fs, path::PathBuf, time::Duration};

use anyhow::{Context, Result, anyhow, ensure};
use clap::{Args, value_parser};
use indicatif::{ProgressBar, ProgressStyle};

use crate::{
    arena::{
        SequentialTest, bench,
        contest::{Allowance, Match, Report},
        read_openings,
        tune::{self, Plan},
    },
    game::{Game, Rules},
};

#[derive(Args)]
struct Board {
    /// The board's side, from 3 to 100
    #[arg(long, default_value_t = 15)]
    size: i64,
    /// Stones in a row that win [default: 5, or the size if that is smaller]
    #[arg(long, value_name = "K")]
    win_length: Option<i64>,
}

#[derive(Args)]
pub struct MatchOptions {
    /// A level (easy, medium, hard, master), learner, greedy, or the command of a Gomocup brain
    first: String,
    /// Its opponent, named the same way
    second: String,
    #[command(flatten)]
    board: Board,
    /// The number of games, rounded up to whole pairs
    #[arg(long, default_value_t = 100, value_parser = value_parser!(u32).range(1..))]
    games: u32,
    /// Milliseconds a move
    #[arg(long, value_name = "MS", default_value_t = 100)]
    think_ms: u64,
    /// Another time for the second player, for a brain that keeps part of it in reserve
    #[arg(long, value_name = "MS")]
    second_think_ms: Option<u64>,
    /// How far a brain may overrun its time before it loses the game
    #[arg(long, value_name = "MS", default_value_t = 1000)]
    grace_ms: u64,
    /// Nodes a move instead of time, which makes a match between levels repeatable
    #[arg(long)]
    nodes: Option<u64>,
    /// A file with one move list a line [default: random openings that look even]
    #[arg(long, value_name = "FILE", conflicts_with = "empty_board")]
    openings: Option<PathBuf>,
    /// Start every game from the empty board
    #[arg(long)]
    empty_board: bool,
    /// Stop once a sequential test decides between two Elo differences
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<SequentialTest>,
    /// Write each game as a line: the first player's points, a tab, the moves
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Seeds the openings and the built-in players
    #[arg(long, default_value_t = 1)]
    seed: u32,
}

#[derive(Args)]
pub struct TuneOptions {
    /// Where to write the weights, after each round
    #[arg(long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    board: Board,
    /// Rounds of playing and fitting
    #[arg(long, default_value_t = 8, value_parser = value_parser!(u32).range(1..=100))]
    rounds: u32,
    /// Games in the first round; round n plays n times as many
    #[arg(long, default_value_t = 1000, value_parser = value_parser!(u32).range(1..=1_000_000))]
    games: u32,
    /// Nodes a move
    #[arg(long, default_value_t = 3000)]
    nodes: u64,
    /// Seeds the games and the starting weights
    #[arg(long, default_value_t = 1)]
    seed: u16,
    /// Games played at once; the result is the same for any number
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u32).range(1..=256))]
    threads: u32,
}

fn progress_bar() -> Result<ProgressBar> {
    Ok(
        ProgressBar::no_length().with_style(ProgressStyle::with_template(
            "{bar:24} {pos}/{len}, {eta} left  {msg}",
        )?),
    )
}

impl MatchOptions {
    pub fn run(self) -> Result<()> {
        let rules = Rules::with_default(self.board.size, self.board.win_length)?;
        let openings = match &self.openings {
            Some(path) => {
                let read = || anyhow::Ok(read_openings(&fs::read_to_string(path)?, rules)?);
                let openings = read().with_context(|| format!("cannot use {}", path.display()))?;
                ensure!(!openings.is_empty(), "{} holds no opening", path.display());
                openings
            }
            None => self
                .empty_board
                .then(|| Game::new(rules))
                .into_iter()
                .collect(),
        };
        let names = [&self.first, &self.second];
        let contest = Match {
            rules,
            names: names.map(String::clone),
            allowances: [self.think_ms, self.second_think_ms.unwrap_or(self.think_ms)].map(
                |time| Allowance {
                    time: Duration::from_millis(time),
                    nodes: self.nodes,
                    grace: Duration::from_millis(self.grace_ms),
                },
            ),
            pairs: self.games.div_ceil(2) as usize,
            openings,
            test: self.sprt,
            seed: self.seed.into(),
        };
        let progress = progress_bar()?;
        let report = contest
            .play(&progress)
            .map_err(|(seat, fault)| anyhow!("{} {fault}", names[seat]))?;
        progress.finish_and_clear();
        let saved = self.save.as_ref().map_or(Ok(()), |path| {
            let line = |(game, half_points): &(Game, usize)| {
                format!("{}\t{}\n", *half_points as f32 / 2.0, game.move_list())
            };
            fs::write(path, report.games.iter().map(line).collect::<String>())
                .with_context(|| format!("cannot write {}", path.display()))
        });
        self.print(&report);
        saved
    }

    fn print(&self, report: &Report) {
        let names = [&self.first, &self.second];
        report
            .forfeits
            .iter()
            .for_each(|(seat, fault)| println!("Forfeit: {} {fault}", names[*seat]));
        println!("{} against {}: {}", names[0], names[1], report.tally);
        for (name, clock) in names.into_iter().zip(report.clocks) {
            let (mean, longest) = (clock.total / clock.moves.max(1), clock.longest);
            println!(
                "{name} took {:.1} ms a move, {:.1} ms at most",
                1e3 * mean.as_secs_f64(),
                1e3 * longest.as_secs_f64()
            );
        }
        match self.sprt.map(|test| test.verdict(&report.tally)) {
            Some(Some(elo)) => println!("The sequential test accepts {elo:+} Elo"),
            Some(None) => println!("The sequential test is undecided"),
            None => {}
        }
    }
}

impl TuneOptions {
    pub fn run(self) -> Result<()> {
        let TuneOptions {
            output,
            board,
            rounds,
            games,
            nodes,
            seed,
            threads,
        } = self;
        let rules = Rules::with_default(board.size, board.win_length)?;
        ensure!(
            (4..=6).contains(&rules.win_length()),
            "only win lengths 4, 5 and 6 have weights to tune"
        );
        let progress = progress_bar()?;
        for round in tune::rounds(
            Plan {
                rules,
                rounds,
                games,
                nodes,
                seed: seed.into(),
                threads,
            },
            &progress,
        ) {
            fs::write(&output, round.weights.to_bytes())
                .with_context(|| format!("cannot write {}", output.display()))?;
            let tune::Round {
                number,
                positions,
                value_loss,
                policy_loss,
                ..
            } = round;
            progress.suspend(|| println!("Round {number}: {positions} positions, value loss {value_loss:.4}, policy loss {policy_loss:.4}"));
        }
        progress.finish_and_clear();
        Ok(())
    }
}

pub fn bench() {
    let (mut nodes, mut time) = (0, Duration::ZERO);
    for run in bench::run() {
        let (size, length, rate) = (
            run.rules.size(),
            run.rules.win_length(),
            run.nodes as f64 / run.time.as_secs_f64(),
        );
        println!(
            "{size:>3}x{size:<3} K={length} {:>3} stones {:>9} nodes {rate:>9.0} nodes/s",
            run.stones, run.nodes
        );
        (nodes, time) = (nodes + run.nodes, time + run.time);
    }
    println!(
        "Nodes a second: {:.0}\nSignature: {nodes}",
        nodes as f64 / time.as_secs_f64()
    );
}

//! The `match` command, which plays two engines against each other.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    sync::{Arc, atomic::AtomicBool},
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use clap::{Args, value_parser};
use signal_hook::{consts::SIGINT, flag};
use strum::VariantArray;

use super::workshop::{BoardArgs, progress_bar, write};
use crate::{
    arena::{
        Allowance, SequentialTest,
        contest::{Match, MatchReport},
        read_openings,
    },
    game::{Game, Rule, Rules},
};

#[derive(Args)]
pub struct MatchOptions {
    /// A level (level-1 to level-12, easy, medium, hard, master), learner, greedy, or the command of a Gomocup brain
    first: String,
    /// Its opponent, named the same way
    second: String,
    #[command(flatten)]
    board: BoardArgs,
    /// Which lines win: freestyle, exact, caro, renju or exact-caro
    #[arg(long, default_value = "freestyle", value_parser = read_rule)]
    rule: Rule,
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

impl MatchOptions {
    pub fn run(self) -> Result<()> {
        let rules = self.board.rules()?.under(self.rule)?;
        let openings = self.openings(rules)?;
        if let Some(path) = &self.save {
            self.check_save(path)?;
        }
        let second_think_ms = self.second_think_ms.unwrap_or(self.think_ms);
        let contest = Match {
            rules,
            names: [self.first.clone(), self.second.clone()],
            allowances: [
                self.allowance(self.think_ms),
                self.allowance(second_think_ms),
            ],
            pairs: self.games.div_ceil(2) as usize,
            openings,
            test: self.sprt,
            seed: self.seed.into(),
            interrupt: catch_interrupt()?,
        };
        let progress = progress_bar()?;
        let report = contest.play(&progress)?;
        progress.finish_and_clear();
        // Neither a closed output nor a file that cannot be written loses the other's results.
        let mut saved = Ok(());
        if !report.games.is_empty() {
            if let Some(path) = &self.save {
                saved = save_games(path, &report);
            }
            self.print(&report);
        }
        saved?;
        report.halt.map_or(Ok(()), |halt| Err(halt.into()))
    }

    /// Checks that the games can be saved, before any is played and without changing what the file
    /// holds.
    fn check_save(&self, path: &Path) -> Result<()> {
        let file = File::options().create(true).append(true).open(path);
        file.with_context(|| format!("cannot write {}", path.display()))?;
        if let Some(openings) = &self.openings {
            ensure!(
                !same_file::is_same_file(path, openings)?,
                "{} holds the openings, so the games cannot be saved in it",
                path.display()
            );
        }
        Ok(())
    }

    fn allowance(&self, think_ms: u64) -> Allowance {
        Allowance {
            time: Duration::from_millis(think_ms),
            nodes: self.nodes,
            grace: Duration::from_millis(self.grace_ms),
        }
    }

    fn openings(&self, rules: Rules) -> Result<Vec<Game>> {
        if self.empty_board {
            return Ok(vec![Game::new(rules)]);
        }
        let Some(path) = &self.openings else {
            return Ok(Vec::new());
        };
        let unusable = || format!("cannot use {}", path.display());
        let text = fs::read_to_string(path).with_context(unusable)?;
        let openings = read_openings(&text, rules).with_context(unusable)?;
        ensure!(!openings.is_empty(), "{} holds no opening", path.display());
        Ok(openings)
    }

    fn print(&self, report: &MatchReport) {
        for misconduct in &report.forfeits {
            println!("Forfeit: {misconduct}");
        }
        println!("{} against {}: {}", self.first, self.second, report.tally);
        for (name, clock) in [&self.first, &self.second].into_iter().zip(report.clocks) {
            let mean = 1e3 * clock.mean().as_secs_f64();
            let longest = 1e3 * clock.longest.as_secs_f64();
            println!("{name} took {mean:.1} ms a move, {longest:.1} ms at most");
        }
        if let Some(test) = self.sprt {
            match test.verdict(&report.tally) {
                Some(elo) => println!("The sequential test accepts {elo:+} Elo"),
                None => println!("The sequential test is undecided"),
            }
        }
    }
}

fn read_rule(name: &str) -> Result<Rule, String> {
    let names: Vec<&str> = Rule::VARIANTS.iter().map(|rule| rule.name()).collect();
    name.parse()
        .map_err(|_| format!("a rule is one of {}", names.join(", ")))
}

/// The first Ctrl-C sets the flag, and a second ends the program.
fn catch_interrupt() -> Result<Arc<AtomicBool>> {
    let interrupt = Arc::new(AtomicBool::new(false));
    flag::register_conditional_default(SIGINT, interrupt.clone())?;
    flag::register(SIGINT, interrupt.clone())?;
    Ok(interrupt)
}

fn save_games(path: &Path, report: &MatchReport) -> Result<()> {
    let mut text = String::new();
    for (game, result) in &report.games {
        text += &format!("{}\t{}\n", result.points(), game.move_list());
    }
    write(path, text.as_bytes())
}

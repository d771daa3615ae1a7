//! The command line.

mod bench;
mod contest;
mod data_folder;
mod database;
mod puzzles;
mod serve;
mod tune;
mod workshop;

use std::{env, ffi::OsString, io, path::Path, process::ExitCode};

use clap::{Parser, Subcommand};

use crate::{computer::Level, gomocup};

/// k-in-a-row against a computer that learns from your games. Without a command, it serves the game.
#[derive(Parser)]
#[command(name = "inarow", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: serve::Serve,
}

#[derive(Subcommand)]
enum Command {
    /// Serve the game (the default)
    Serve(serve::Serve),
    /// Write a consistent copy of the database, even while the server runs
    Backup(database::Backup),
    /// Put a copy in place of the database, which is set aside; the server must be stopped
    Restore(database::Restore),
    /// Remove the players who have not been seen for long, even while the server runs
    Prune(database::Prune),
    /// Read every stored game and name the damaged ones, even while the server runs
    Check(database::Check),
    /// Speak the Gomocup protocol on standard input and output; a copy named pbrain-* does this by itself
    Brain {
        /// How well it plays: level-1 to level-12, easy, medium, hard or master
        #[arg(long, default_value = "master")]
        level: Level,
        #[command(flatten)]
        engine: workshop::EngineArgs,
    },
    /// Play two engines against each other
    Match(contest::MatchOptions),
    /// Search fixed positions; print the speed and a node-count signature
    Bench(workshop::EngineArgs),
    /// Train the network by self-play
    Tune(tune::TuneOptions),
    /// Make proved puzzles by self-play
    Puzzles(puzzles::PuzzleOptions),
}

/// Runs the command given by the process's arguments.
pub fn run() -> ExitCode {
    let arguments = Arguments::parse_from(command_line());
    env_logger::Builder::from_env(env_logger::Env::default().default_filter_or("warn,inarow=info"))
        .init();
    let outcome = match arguments.command.unwrap_or(Command::Serve(arguments.serve)) {
        Command::Serve(serve) => serve.run(),
        Command::Backup(backup) => backup.run(),
        Command::Restore(restore) => restore.run(),
        Command::Prune(prune) => prune.run(),
        Command::Check(check) => check.run(),
        Command::Brain { level, engine } => brain(level, &engine),
        Command::Match(options) => options.run(),
        Command::Bench(engine) => engine.options().map(|it| bench::run(&it)),
        Command::Tune(options) => options.run(),
        Command::Puzzles(options) => options.run(),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("inarow: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn brain(level: Level, engine: &workshop::EngineArgs) -> anyhow::Result<()> {
    let options = engine.options()?;
    Ok(gomocup::serve(
        level,
        options,
        io::stdin(),
        io::stdout().lock(),
    )?)
}

/// Tournament managers start a brain by the name `pbrain-*`, with no arguments.
fn command_line() -> Vec<OsString> {
    let mut words: Vec<OsString> = env::args_os().collect();
    let program = words.first().and_then(|path| Path::new(path).file_name());
    let program = program.unwrap_or_default().to_string_lossy().to_lowercase();
    let says_brain = words.get(1).is_some_and(|word| word == "brain");
    if program.starts_with("pbrain-") && !says_brain {
        words.insert(1, "brain".into());
    }
    words
}

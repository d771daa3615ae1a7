//! The command line.

mod serve;
mod workshop;

use std::{env, io, path::Path, process::ExitCode};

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
    Backup(serve::Backup),
    /// Speak the Gomocup protocol on standard input and output; a copy named pbrain-* does this by itself
    Brain {
        /// How well it plays
        #[arg(long, value_enum, default_value_t = Level::Master)]
        level: Level,
    },
    /// Play two engines against each other
    Match(workshop::MatchOptions),
    /// Search fixed positions; print the speed and a node-count signature
    Bench,
    /// Fit evaluation weights to self-play
    Tune(workshop::TuneOptions),
}

/// Runs the command given by the process's arguments.
pub fn run() -> ExitCode {
    let mut words: Vec<_> = env::args_os().collect();
    // Tournament managers start a brain by this name, with no arguments.
    let name = words
        .first()
        .and_then(|program| Path::new(program).file_name());
    if name.is_some_and(|name| name.to_string_lossy().to_lowercase().starts_with("pbrain-"))
        && words.get(1).is_none_or(|word| word != "brain")
    {
        words.insert(1, "brain".into());
    }
    let arguments = Arguments::parse_from(words);
    env_logger::Builder::from_env(env_logger::Env::default().default_filter_or("warn,inarow=info"))
        .init();
    let outcome = match arguments.command.unwrap_or(Command::Serve(arguments.serve)) {
        Command::Serve(serve) => serve.run(),
        Command::Backup(backup) => backup.run(),
        Command::Brain { level } => {
            gomocup::serve(level, io::stdin().lock(), io::stdout().lock()).map_err(Into::into)
        }
        Command::Match(options) => options.run(),
        Command::Bench => {
            workshop::bench();
            Ok(())
        }
        Command::Tune(options) => options.run(),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("inarow: {error:#}");
            ExitCode::FAILURE
        }
    }
}

//! The command line.

mod serve;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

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
}

/// Runs the command given by the process's arguments.
pub fn run() -> ExitCode {
    let arguments = Arguments::parse();
    env_logger::Builder::from_env(env_logger::Env::default().default_filter_or("warn,inarow=info")).init();
    let outcome = match arguments.command.unwrap_or(Command::Serve(arguments.serve)) {
        Command::Serve(serve) => serve.run(),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("inarow: {error:#}");
            ExitCode::FAILURE
        }
    }
}

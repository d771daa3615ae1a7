//! The engine as a Gomocup brain. Every faulty line gets UNKNOWN or ERROR; only END or the end of input stops it.

mod brain;
mod info;
mod lines;
mod stones;

use std::{
    io::{self, BufReader, Read, Write},
    sync::mpsc::{self, SyncSender},
    thread,
    time::{Duration, Instant},
};

use brain::Brain;
use lines::TooLong;
pub use lines::{lines, split_command};

use crate::computer::{Control, EngineOptions, Level};

const MOST_WAITING_LINES: usize = 256;
/// A script sends END along with its commands, and wants them answered. A manager that sends END after
/// a longer pause than this wants the brain to exit at once.
const PAUSE_BEFORE_URGENT_END: Duration = Duration::from_millis(10);

pub fn serve(
    level: Level,
    options: EngineOptions,
    input: impl Read + Send + 'static,
    mut output: impl Write,
) -> io::Result<()> {
    let control = Control::default();
    let listeners_control = control.clone();
    let (sender, heard) = mpsc::sync_channel(MOST_WAITING_LINES);
    thread::Builder::new().spawn(move || listen(input, &sender, &listeners_control))?;
    let mut brain = Brain::new(level, options, control.clone());
    for line in heard {
        let reply = match line {
            Ok(line) => brain.hear(&line),
            Err(error) => Some(format!("ERROR {error}")),
        };
        if control.check().is_err() {
            break;
        }
        if let Some(reply) = reply {
            write!(output, "{reply}\r\n")?;
            output.flush()?;
        }
    }
    Ok(())
}

fn listen(input: impl Read, sender: &SyncSender<Result<String, TooLong>>, control: &Control) {
    let mut last_heard = Instant::now();
    for line in lines(BufReader::new(input)) {
        let (command, _) = split_command(line.as_deref().unwrap_or_default());
        if command == "END" {
            if last_heard.elapsed() > PAUSE_BEFORE_URGENT_END {
                control.cancel();
            }
            return;
        }
        if command == "YXSTOP" {
            control.stop();
        }
        if sender.send(line).is_err() {
            return;
        }
        last_heard = Instant::now();
    }
}

#[cfg(test)]
mod tests;

//! An outside brain, driven as a Gomocup manager would.

use std::{
    fmt::Write as _,
    io::{BufRead, BufReader, Read, Write},
    process::{Child, ChildStdin, Command, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use super::allowance::Allowance;
use crate::game::{Cell, Game, Rules};

const START_UP: Duration = Duration::from_secs(10);
/// Some brains, Rapfi among them, drop a command that arrives just after their move.
const REST_AFTER_A_MOVE: Duration = Duration::from_millis(10);
const LONGEST_LINE: u64 = 1 << 16;

pub struct Peer {
    command: String,
    /// `None` before the first game and after a fault.
    process: Option<Process>,
    /// Whether it has been sent the current game's board.
    knows_board: bool,
    listens_from: Instant,
}

struct Process {
    child: Child,
    input: ChildStdin,
    lines: Receiver<String>,
}

impl Peer {
    pub fn new(command: &str) -> Peer {
        Peer {
            command: command.into(),
            process: None,
            knows_board: false,
            listens_from: Instant::now(),
        }
    }

    /// Waits until it can be spoken to again.
    pub fn rest(&self) {
        thread::sleep(self.listens_from.saturating_duration_since(Instant::now()));
    }

    pub fn prepare(&mut self, rules: Rules, allowance: Allowance) -> Result<(), String> {
        self.rest();
        self.knows_board = false;
        // RESTART is optional in the protocol; a brain without it is started afresh.
        if self
            .ask("RESTART\n", START_UP)
            .is_ok_and(|reply| reply == "OK")
        {
            return Ok(());
        }
        self.process = Some(Process::spawn(&self.command)?);
        let reply = self.ask(&format!("START {}\n", rules.size()), START_UP)?;
        if reply != "OK" {
            self.process = None;
            return Err(format!("answered START with {reply:?}"));
        }
        let mut settings = format!(
            "INFO rule 0\nINFO timeout_match 0\nINFO timeout_turn {}\n",
            allowance.time.as_millis()
        );
        if rules.win_length() != rules.size().min(5) {
            let _ = writeln!(settings, "INFO win_length {}", rules.win_length());
        }
        if let Some(nodes) = allowance.nodes {
            let _ = writeln!(settings, "INFO max_node {nodes}");
        }
        self.process
            .as_mut()
            .map_or(Ok(()), |process| process.send(&settings))
    }

    pub fn choose(&mut self, game: &Game, patience: Duration) -> Result<Cell, String> {
        let rules = game.rules();
        let request = match game.moves().last() {
            None => "BEGIN\n".to_owned(),
            Some(&last) if self.knows_board => format!("TURN {}\n", rules.screen_text(last)),
            Some(_) => {
                let stones = game.stones().map(|(cell, mark)| {
                    format!(
                        "{},{}\n",
                        rules.screen_text(cell),
                        1 + u8::from(mark != game.turn())
                    )
                });
                format!("BOARD\n{}DONE\n", stones.collect::<String>())
            }
        };
        self.knows_board = true;
        let reply = self.ask(&request, patience)?;
        self.listens_from = Instant::now() + REST_AFTER_A_MOVE;
        rules
            .read_screen_text(&reply)
            .ok_or_else(|| format!("answered {reply:?}, which is no cell of the board"))
    }

    fn ask(&mut self, request: &str, patience: Duration) -> Result<String, String> {
        let mut process = self.process.take().ok_or("is not running")?;
        process.send(request)?;
        let reply = process.reply(Instant::now() + patience)?;
        self.process = Some(process);
        Ok(reply)
    }
}

impl Process {
    fn spawn(command: &str) -> Result<Process, String> {
        // A path with spaces in it is one word.
        let words = if std::path::Path::new(command).is_file() {
            vec![command]
        } else {
            command.split_whitespace().collect()
        };
        let (program, arguments) = words.split_first().ok_or("is an empty command")?;
        let started = Command::new(program)
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn();
        let mut child = started.map_err(|error| {
            format!("is no level, and could not be started as a brain: {error}")
        })?;
        let (input, output) = child
            .stdin
            .take()
            .zip(child.stdout.take())
            .ok_or("has no pipes")?;
        let (sender, lines) = mpsc::sync_channel(256);
        thread::spawn(move || {
            let (mut output, mut line) = (BufReader::new(output), Vec::new());
            while output
                .by_ref()
                .take(LONGEST_LINE)
                .read_until(b'\n', &mut line)
                .is_ok_and(|length| length > 0)
                && sender
                    .send(String::from_utf8_lossy(&line).trim().to_owned())
                    .is_ok()
            {
                line.clear();
            }
        });
        Ok(Process {
            child,
            input,
            lines,
        })
    }

    fn send(&mut self, text: &str) -> Result<(), String> {
        self.input
            .write_all(text.as_bytes())
            .map_err(|_| "stopped reading".to_owned())
    }

    fn reply(&self, deadline: Instant) -> Result<String, String> {
        loop {
            let left = deadline
                .checked_duration_since(Instant::now())
                .ok_or(RecvTimeoutError::Timeout);
            match left.and_then(|left| self.lines.recv_timeout(left)) {
                Ok(line)
                    if line.is_empty()
                        || line.starts_with("MESSAGE")
                        || line.starts_with("DEBUG") => {}
                Ok(line) => return Ok(line),
                Err(RecvTimeoutError::Timeout) => return Err("ran out of time".into()),
                Err(RecvTimeoutError::Disconnected) => return Err("exited".into()),
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.send("END\n").is_ok() {
            // Returns as soon as the brain closes its output.
            let _ = self.reply(Instant::now() + Duration::from_millis(200));
        }
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

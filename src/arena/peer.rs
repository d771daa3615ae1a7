//! An outside brain, driven as a Gomocup manager would.

use std::{
    io::{BufReader, Write},
    path::Path,
    process::{Child, ChildStdin, ChildStdout, Command, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender},
    thread,
    time::{Duration, Instant},
};

use super::{allowance::Allowance, failure::Failure};
use crate::{
    game::{Cell, Game, Rules},
    gomocup::{lines, split_command},
};

const START_UP: Duration = Duration::from_secs(10);
/// Some brains, Rapfi among them, drop a command that arrives just after their move.
const REST_AFTER_A_MOVE: Duration = Duration::from_millis(10);
const SHUT_DOWN: Duration = Duration::from_millis(200);
/// The protocol's way to say that a match has no time limit.
const TIME_LEFT: &str = "INFO time_left 2147483647\n";
const MOST_UNREAD_LINES: usize = 256;

pub struct Peer {
    command: String,
    /// `None` before the first game and after a fault.
    process: Option<Process>,
    /// Whether it has been sent the current game's board.
    knows_board: bool,
    /// After a brain's first move, an ERROR loses only that game. Before it, an ERROR means that the
    /// brain cannot play at all.
    has_moved: bool,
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
            has_moved: false,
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
            .is_ok_and(|reply| is_ok(&reply))
        {
            return Ok(());
        }
        self.process = Some(Process::spawn(&self.command)?);
        let reply = self.ask(&format!("START {}\n", rules.size()), START_UP)?;
        if !is_ok(&reply) {
            self.process = None;
            return Err(format!("answered START with {reply:?}"));
        }
        match &mut self.process {
            Some(process) => process.send(&info_commands(rules, allowance)),
            None => Ok(()),
        }
    }

    pub fn choose(&mut self, game: &Game, timeout: Duration) -> Result<Cell, Failure> {
        let rules = game.rules();
        let request = match game.moves().last() {
            None => "BEGIN\n".to_owned(),
            Some(&last) if self.knows_board => format!("TURN {}\n", rules.screen_text(last)),
            Some(_) => board_command(game),
        };
        self.knows_board = true;
        let mut reply = self.ask(&(TIME_LEFT.to_owned() + &request), timeout)?;
        let (word, rest) = split_command(&reply);
        match word.as_str() {
            "SUGGEST" => reply = self.ask(&format!("PLAY {rest}\n"), timeout)?,
            "ERROR" | "UNKNOWN" if !self.has_moved => {
                return Err(Failure::Refusal(format!("answered {reply:?}")));
            }
            _ => {}
        }
        self.listens_from = Instant::now() + REST_AFTER_A_MOVE;
        let cell = rules.read_screen_text(&reply);
        self.has_moved |= cell.is_some();
        Ok(cell.ok_or_else(|| format!("answered {reply:?}, which is no cell of the board"))?)
    }

    fn ask(&mut self, request: &str, timeout: Duration) -> Result<String, String> {
        let mut process = self.process.take().ok_or("is not running")?;
        process.send(request)?;
        let reply = process.reply(Instant::now() + timeout)?;
        self.process = Some(process);
        Ok(reply)
    }
}

fn info_commands(rules: Rules, allowance: Allowance) -> String {
    let rule = rules.rule().code();
    let mut commands = format!("INFO rule {rule}\nINFO timeout_match 0\n");
    commands += &format!("INFO timeout_turn {}\n", allowance.time.as_millis());
    let usual = Rules::with_default(rules.size().into(), None);
    if usual.map(Rules::win_length) != Ok(rules.win_length()) {
        commands += &format!("INFO win_length {}\n", rules.win_length());
    }
    if let Some(nodes) = allowance.nodes {
        commands += &format!("INFO max_node {nodes}\n");
    }
    commands
}

fn board_command(game: &Game) -> String {
    let mut command = "BOARD\n".to_owned();
    for (cell, mark) in game.stones() {
        let owner = if mark == game.turn() { 1 } else { 2 };
        command += &format!("{},{owner}\n", game.rules().screen_text(cell));
    }
    command + "DONE\n"
}

/// Runs until the brain closes its output or nobody listens.
fn forward_lines(output: ChildStdout, sender: &SyncSender<String>) {
    for line in lines(BufReader::new(output)).flatten() {
        if sender.send(line).is_err() {
            return;
        }
    }
}

fn is_ok(reply: &str) -> bool {
    let (word, _) = split_command(reply);
    word == "OK"
}

fn is_chatter(line: &str) -> bool {
    let (word, _) = split_command(line);
    word.starts_with("MESSAGE") || word.starts_with("DEBUG")
}

impl Process {
    fn spawn(command: &str) -> Result<Process, String> {
        // A path with spaces in it is one word.
        let words = if Path::new(command).is_file() {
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
        let input = child.stdin.take().ok_or("has no pipes")?;
        let output = child.stdout.take().ok_or("has no pipes")?;
        let (sender, lines) = mpsc::sync_channel(MOST_UNREAD_LINES);
        thread::spawn(move || forward_lines(output, &sender));
        Ok(Process {
            child,
            input,
            lines,
        })
    }

    fn send(&mut self, text: &str) -> Result<(), String> {
        self.input
            .write_all(text.replace('\n', "\r\n").as_bytes())
            .map_err(|_| "stopped reading".to_owned())
    }

    fn reply(&self, deadline: Instant) -> Result<String, String> {
        while let Some(left) = deadline.checked_duration_since(Instant::now()) {
            match self.lines.recv_timeout(left) {
                Ok(line) if is_chatter(&line) => {}
                Ok(line) => return Ok(line),
                Err(RecvTimeoutError::Timeout) => break,
                Err(RecvTimeoutError::Disconnected) => return Err("exited".into()),
            }
        }
        Err("ran out of time".into())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.send("END\n").is_ok() {
            // Returns as soon as the brain closes its output.
            let _ = self.reply(Instant::now() + SHUT_DOWN);
        }
        if self.child.kill().is_ok() {
            let _ = self.child.wait();
        }
    }
}

//! The protocol's commands.

use std::{collections::HashSet, time::Instant};

use super::info::Info;
use crate::{
    computer::{Computer, Kind, Level, Setup},
    game::{Cell, Mark, Rules},
};

/// Freestyle rules treat both colours alike, so the brain always calls its own stones X.
const OWN: Mark = Mark::X;

const ABOUT: &str = concat!(
    r#"name="inarow", version=""#,
    env!("CARGO_PKG_VERSION"),
    r#"", author="The inarow developers""#
);

/// The line to answer with, or the cause of an ERROR.
type Reply = Result<String, String>;

pub struct Brain {
    level: Level,
    info: Info,
    /// As START gave it, whatever INFO has said.
    board: Option<Rules>,
    stones: Vec<(Cell, Mark)>,
    /// The lines of a BOARD command whose DONE has not come yet.
    listing: Option<Vec<String>>,
    computer: Option<Computer>,
    /// The size of the computer's table, which INFO may change.
    table_bytes: usize,
}

impl Brain {
    pub fn new(level: Level) -> Brain {
        Brain {
            level,
            info: Info::default(),
            board: None,
            stones: Vec::new(),
            listing: None,
            computer: None,
            table_bytes: 0,
        }
    }

    /// The answer to one line, if it calls for one.
    pub fn hear(&mut self, line: &str) -> Option<String> {
        let reply = match self.listing.take() {
            Some(lines) => self.hear_listing(lines, line),
            None => self.hear_command(line),
        };
        match reply? {
            Ok(answer) => Some(answer),
            Err(cause) => Some(format!("ERROR {cause}")),
        }
    }

    fn hear_listing(&mut self, mut lines: Vec<String>, line: &str) -> Option<Reply> {
        let (word, _) = split_word(line);
        if word.eq_ignore_ascii_case("DONE") {
            return Some(self.answer_board(&lines));
        }
        // One line more than any board holds is enough to refuse the list.
        if lines.len() <= Rules::LARGEST.area() {
            lines.push(line.to_owned());
        }
        self.listing = Some(lines);
        None
    }

    fn hear_command(&mut self, line: &str) -> Option<Reply> {
        let (command, argument) = split_word(line);
        let reply = match command.to_ascii_uppercase().as_str() {
            "BOARD" => {
                self.listing = Some(Vec::new());
                return None;
            }
            "INFO" => {
                let (key, value) = split_word(argument);
                self.info.set(key, value);
                return None;
            }
            "START" => self.start(argument),
            "RECTSTART" => self.start_rectangle(argument),
            "RESTART" => self.restart(),
            "BEGIN" => self.make_move(),
            "TURN" => self.answer_turn(argument),
            "PLAY" => self.place(argument, OWN),
            "TAKEBACK" => self.take_back(argument),
            "ABOUT" => Ok(ABOUT.into()),
            _ => Ok(format!(
                "UNKNOWN there is no command {}",
                command.escape_default()
            )),
        };
        Some(reply)
    }

    fn start(&mut self, size: &str) -> Reply {
        let size = size.parse().unwrap_or(0);
        let rules = Rules::with_default(size, None).map_err(|error| error.to_string())?;
        let empty = Setup {
            rules,
            stones: Vec::new(),
            turn: OWN,
        };
        // Builds the pattern tables now rather than on the first move's clock.
        empty.warm_up();
        self.board = Some(rules);
        self.restart()
    }

    fn start_rectangle(&mut self, sides: &str) -> Reply {
        match sides.split_once(',') {
            Some((width, height)) if width.trim() == height.trim() => self.start(width.trim()),
            _ => Err("only square boards are played".into()),
        }
    }

    fn restart(&mut self) -> Reply {
        self.board()?;
        self.stones.clear();
        self.info.start_match();
        Ok("OK".into())
    }

    /// Under a rule that is not played, the stone is refused too.
    fn answer_turn(&mut self, text: &str) -> Reply {
        self.rules()?;
        self.place(text, !OWN)?;
        self.make_move()
    }

    /// A faulty list leaves the board as it was.
    fn answer_board(&mut self, lines: &[String]) -> Reply {
        let mut stones = Vec::new();
        let mut taken = HashSet::new();
        for line in lines {
            let (cell, mark) = self.stone(line)?;
            if !taken.insert(cell) {
                return Err(format!("{line} repeats a cell"));
            }
            stones.push((cell, mark));
        }
        self.stones = stones;
        self.make_move()
    }

    fn board(&self) -> Result<Rules, String> {
        Ok(self.board.ok_or("START must come first")?)
    }

    /// INFO gets no answer, so a rule that is not played is refused at the next request for a move.
    fn rules(&self) -> Result<Rules, String> {
        if self.info.rule != 0 {
            return Err(format!(
                "rule {} is not played, only rule 0: five or more in a row",
                self.info.rule
            ));
        }
        Rules::with_default(self.board()?.size().into(), self.info.win_length)
            .map_err(|error| error.to_string())
    }

    fn cell(&self, text: &str) -> Result<Cell, String> {
        self.board()?
            .read_screen_text(text)
            .ok_or_else(|| format!("\"{}\" is not x,y on this board", text.escape_default()))
    }

    fn stone(&self, line: &str) -> Result<(Cell, Mark), String> {
        let (cell, owner) = line.rsplit_once(',').unwrap_or((line, ""));
        let mark = match owner.trim() {
            "1" => OWN,
            "2" => !OWN,
            _ => {
                return Err(format!(
                    "\"{}\" is not x,y,1 or x,y,2",
                    line.escape_default()
                ));
            }
        };
        Ok((self.cell(cell)?, mark))
    }

    fn place(&mut self, text: &str, mark: Mark) -> Reply {
        let cell = self.cell(text)?;
        if self.stones.iter().any(|&(taken, _)| taken == cell) {
            return Err(format!("{text} is already taken"));
        }
        self.stones.push((cell, mark));
        Ok(self.board()?.screen_text(cell))
    }

    fn take_back(&mut self, text: &str) -> Reply {
        let cell = self.cell(text)?;
        let at = self
            .stones
            .iter()
            .position(|&(taken, _)| taken == cell)
            .ok_or_else(|| format!("there is no stone on {text}"))?;
        self.stones.remove(at);
        Ok("OK".into())
    }

    fn make_move(&mut self) -> Reply {
        let start = Instant::now();
        let limits = self.info.limits();
        let setup = Setup {
            rules: self.rules()?,
            stones: self.stones.clone(),
            turn: OWN,
        };
        let decision = self.computer().choose(&setup, limits);
        let cell = decision.ok_or("the board is full")?.cell;
        self.stones.push((cell, OWN));
        self.info.charge(start.elapsed());
        Ok(setup.rules.screen_text(cell))
    }

    /// Kept from move to move, for its table, unless that is to have another size.
    fn computer(&mut self) -> &mut Computer {
        let bytes = self.info.table_bytes();
        if bytes != self.table_bytes {
            self.table_bytes = bytes;
            self.computer = None;
        }
        let kind = Kind::Level(self.level);
        self.computer
            .get_or_insert_with(|| Computer::new(kind, rand::random(), bytes))
    }
}

fn split_word(text: &str) -> (&str, &str) {
    match text.split_once(char::is_whitespace) {
        Some((word, rest)) => (word, rest.trim()),
        None => (text, ""),
    }
}

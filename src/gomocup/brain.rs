//! The protocol's commands.

use std::time::Instant;

use super::info::Info;
use crate::{
    computer::{Computer, Kind, Level, Setup},
    game::{Cell, Mark, Rules},
};

/// Freestyle rules treat both colours alike, so the brain always calls its own stones X.
const OWN: Mark = Mark::X;

type Reply = Result<String, String>;

pub struct Brain {
    level: Level,
    info: Info,
    size: Option<i64>,
    stones: Vec<(Cell, Mark)>,
    /// The lines of a BOARD command whose DONE has not come yet.
    listing: Option<Vec<String>>,
    /// With the size of its table, which INFO may change.
    computer: Option<(usize, Computer)>,
}

impl Brain {
    pub fn new(level: Level) -> Brain {
        Brain {
            level,
            info: Info::default(),
            size: None,
            stones: Vec::new(),
            listing: None,
            computer: None,
        }
    }

    /// The answer to one line, if it calls for one.
    pub fn hear(&mut self, line: &str) -> Option<String> {
        let (command, argument) = split_word(line);
        let reply = match (self.listing.take(), command.to_ascii_uppercase().as_str()) {
            (Some(lines), "DONE") => self.set_board(&lines).and_then(|()| self.make_move()),
            (Some(mut lines), _) => {
                // One line more than any board holds is enough to refuse the list.
                lines.extend((lines.len() <= Rules::LARGEST.area()).then(|| line.to_owned()));
                self.listing = Some(lines);
                return None;
            }
            (None, "BOARD") => {
                self.listing = Some(Vec::new());
                return None;
            }
            (None, "INFO") => {
                let (key, value) = split_word(argument);
                self.info.set(key, value);
                return None;
            }
            (None, "START") => self.start(argument),
            (None, "RECTSTART") => match argument.split_once(',') {
                Some((width, height)) if width.trim() == height.trim() => self.start(width.trim()),
                _ => Err("only square boards are played".into()),
            },
            (None, "RESTART") => self
                .board()
                .and_then(|board| self.start(&board.size().to_string())),
            (None, "BEGIN") => self.make_move(),
            (None, "TURN") => self
                .rules()
                .and_then(|_| self.place(argument, !OWN))
                .and_then(|_| self.make_move()),
            (None, "PLAY") => self.place(argument, OWN),
            (None, "TAKEBACK") => self.take_back(argument),
            (None, "ABOUT") => Ok(format!(
                r#"name="inarow", version="{}", author="The inarow developers""#,
                env!("CARGO_PKG_VERSION")
            )),
            (None, _) => {
                return Some(format!(
                    "UNKNOWN there is no command {}",
                    command.escape_default()
                ));
            }
        };
        Some(reply.unwrap_or_else(|cause| format!("ERROR {cause}")))
    }

    fn start(&mut self, size: &str) -> Reply {
        let size = size.parse().unwrap_or(0);
        let rules = Rules::with_default(size, None).map_err(|error| error.to_string())?;
        // Builds the pattern tables now rather than on the first move's clock.
        Setup {
            rules,
            stones: Vec::new(),
            turn: OWN,
        }
        .position();
        self.size = Some(size);
        self.stones.clear();
        self.info.start_match();
        Ok("OK".into())
    }

    /// The board alone, whatever INFO has said.
    fn board(&self) -> Result<Rules, String> {
        Rules::with_default(self.size.ok_or("START must come first")?, None)
            .map_err(|error| error.to_string())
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

    /// A faulty list leaves the board as it was.
    fn set_board(&mut self, lines: &[String]) -> Result<(), String> {
        let mut taken = std::collections::HashSet::new();
        let stone = |line: &String| {
            let (cell, mark) = match line
                .rsplit_once(',')
                .map(|(cell, owner)| (cell, owner.trim()))
            {
                Some((cell, "1")) => (self.cell(cell)?, OWN),
                Some((cell, "2")) => (self.cell(cell)?, !OWN),
                _ => {
                    return Err(format!(
                        "\"{}\" is not x,y,1 or x,y,2",
                        line.escape_default()
                    ));
                }
            };
            if taken.insert(cell) {
                Ok((cell, mark))
            } else {
                Err(format!("{line} repeats a cell"))
            }
        };
        self.stones = lines.iter().map(stone).collect::<Result<_, _>>()?;
        Ok(())
    }

    fn make_move(&mut self) -> Reply {
        let (start, limits, rules) = (Instant::now(), self.info.limits(), self.rules()?);
        let bytes = self.info.table_bytes();
        self.computer.take_if(|(size, _)| *size != bytes);
        let (_, computer) = self.computer.get_or_insert_with(|| {
            (
                bytes,
                Computer::new(Kind::Level(self.level), rand::random(), bytes),
            )
        });
        let setup = Setup {
            rules,
            stones: self.stones.clone(),
            turn: OWN,
        };
        let choice = computer.choose(&setup, limits).ok_or("the board is full")?;
        self.stones.push((choice.cell, OWN));
        self.info.charge(start.elapsed());
        Ok(rules.screen_text(choice.cell))
    }
}

fn split_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace)
        .map_or((text, ""), |(word, rest)| (word, rest.trim()))
}

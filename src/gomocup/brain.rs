//! The protocol's commands, and those that Yixin-Board adds.

use std::time::Instant;

use super::{
    info::Info,
    split_command,
    stones::{Owner, Stones},
};
use crate::{
    computer::{
        Cancelled, Computer, ComputerKind, Control, EngineOptions, Level, Limits, Setup,
        better_side, swap2_opening,
    },
    game::{Cell, Game, Mark, Outcome, Rule, Rules},
};

/// Yixin-Board's number for renju. In the protocol itself it means a continuous game.
const YIXIN_RENJU: i64 = 2;
const ABOUT: &str = concat!(
    r#"name="inarow", version=""#,
    env!("CARGO_PKG_VERSION"),
    r#"", author="The inarow developers""#
);

/// Of a listed line no more is kept, so that a list of long ones takes little memory.
const LONGEST_STONE: usize = 64;

/// The line to answer with, if any, or the cause of an ERROR.
type CommandResult = Result<Option<String>, String>;

/// A command whose lines go on until DONE.
#[derive(Clone, Copy)]
enum Listing {
    Board,
    /// As `Board`, but it asks for no move.
    YixinBoard,
    Swap2Board,
}

pub struct Brain {
    level: Level,
    options: EngineOptions,
    info: Info,
    /// As START gave it, whatever INFO has said.
    board: Option<Rules>,
    stones: Stones,
    listing: Option<(Listing, Vec<String>)>,
    /// Whether one of Yixin-Board's commands has come.
    is_yixin: bool,
    /// The listening thread stops it when YXSTOP comes, and cancels it when END does.
    control: Control,
    computer: Option<Computer>,
    /// The size of the computer's table, which INFO may change.
    table_bytes: usize,
}

impl Brain {
    pub fn new(level: Level, options: EngineOptions, control: Control) -> Brain {
        Brain {
            level,
            options,
            info: Info::default(),
            board: None,
            stones: Stones::default(),
            listing: None,
            is_yixin: false,
            control,
            computer: None,
            table_bytes: 0,
        }
    }

    /// The answer to one line, if it calls for one.
    pub fn hear(&mut self, line: &str) -> Option<String> {
        let reply = match self.listing.take() {
            Some((listing, lines)) => self.hear_listing(listing, lines, line),
            None => self.hear_command(line),
        };
        reply.unwrap_or_else(|cause| Some(format!("ERROR {cause}")))
    }

    fn hear_listing(
        &mut self,
        listing: Listing,
        mut lines: Vec<String>,
        line: &str,
    ) -> CommandResult {
        let (word, _) = split_command(line);
        if word != "DONE" {
            // One line more than any board holds is enough to refuse the list.
            if lines.len() <= Rules::LARGEST.area() {
                lines.push(line.chars().take(LONGEST_STONE).collect());
            }
            self.listing = Some((listing, lines));
            return Ok(None);
        }
        match listing {
            Listing::Board => {
                self.set_board(&lines)?;
                self.make_move()
            }
            Listing::YixinBoard => self.set_board(&lines),
            Listing::Swap2Board => self.answer_swap2(&lines),
        }
    }

    fn hear_command(&mut self, line: &str) -> CommandResult {
        let (command, argument) = split_command(line);
        self.is_yixin |= command.starts_with("YX");
        match command.as_str() {
            "BOARD" => self.begin_listing(Listing::Board),
            "YXBOARD" => self.begin_listing(Listing::YixinBoard),
            "SWAP2BOARD" => self.begin_listing(Listing::Swap2Board),
            "INFO" => self.inform(argument),
            "START" | "RECTSTART" => self.start(argument),
            "RESTART" => self.restart(),
            "BEGIN" | "YXNBEST" => self.make_move(),
            "TURN" => self.answer_turn(argument),
            "PLAY" => self.place(argument, Owner::Brain),
            "TAKEBACK" => self.take_back(argument),
            "ABOUT" => Ok(Some(ABOUT.into())),
            "YXSHOWFORBID" => self.list_forbidden(),
            "YXSHOWINFO" => Ok(None),
            "YXHASHCLEAR" => {
                self.computer = None;
                Ok(None)
            }
            // The listening thread has already stopped the search that came before this line.
            "YXSTOP" => {
                self.control.resume();
                Ok(None)
            }
            _ => Ok(Some(format!(
                "UNKNOWN there is no command {}",
                command.escape_default()
            ))),
        }
    }

    fn begin_listing(&mut self, listing: Listing) -> CommandResult {
        self.listing = Some((listing, Vec::new()));
        Ok(None)
    }

    fn inform(&mut self, setting: &str) -> CommandResult {
        let rules_before = self.rules();
        let (key, value) = split_command(setting);
        self.info.set(&key, value);
        if self.rules() != rules_before {
            self.warm_up();
        }
        Ok(None)
    }

    /// Managers give a side once or twice, with a comma or a space between.
    fn start(&mut self, sides: &str) -> CommandResult {
        let mut sides = sides.split([',', ' ']).filter(|side| !side.is_empty());
        let size = sides.next().unwrap_or_default();
        if sides.any(|other| other != size) {
            return Err("only square boards are played".into());
        }
        let rules = Rules::with_default(size.parse().unwrap_or(0), None);
        self.board = Some(rules.map_err(|error| error.to_string())?);
        self.warm_up();
        self.restart()
    }

    /// Builds the pattern tables now rather than on the first move's clock.
    fn warm_up(&self) {
        if let Ok(rules) = self.rules() {
            Stones::default().setup(rules).warm_up();
        }
    }

    fn restart(&mut self) -> CommandResult {
        self.board()?;
        self.stones = Stones::default();
        self.info.start_match();
        Ok(Some("OK".into()))
    }

    /// Under a rule that is not played, the stone is refused too.
    fn answer_turn(&mut self, text: &str) -> CommandResult {
        self.rules()?;
        self.place(text, Owner::Opponent)?;
        self.make_move()
    }

    /// A faulty list leaves the board as it was.
    fn set_board(&mut self, lines: &[String]) -> CommandResult {
        let mut stones = Stones::default();
        for line in lines {
            let (cell, owner) = self.stone(line)?;
            if !stones.place(cell, owner) {
                return Err(format!("{line} repeats a cell"));
            }
        }
        self.stones = stones;
        Ok(None)
    }

    fn answer_swap2(&mut self, lines: &[String]) -> CommandResult {
        let start = Instant::now();
        let rules = self.rules()?;
        let limits = self.limits();
        let game = self.opening(lines)?;
        let answer = match game.moves().len() {
            0 => {
                let opening = swap2_opening(rules, rand::random(), limits).map_err(cause)?;
                self.stones = Stones::of_moves(opening.moves(), Mark::X);
                let cells = opening.moves().iter().map(|&cell| rules.screen_text(cell));
                cells.collect::<Vec<_>>().join(" ")
            }
            3 | 5 => {
                let side = better_side(&Setup::of(&game), rand::random(), limits.first_half())
                    .map_err(cause)?;
                self.stones = Stones::of_moves(game.moves(), side);
                if side == game.turn() {
                    return self.move_within(limits, start);
                }
                "SWAP".into()
            }
            stones => return Err(format!("swap2 has 0, 3 or 5 stones, not {stones}")),
        };
        self.info.charge(start.elapsed());
        Ok(Some(answer))
    }

    /// Some managers add the owner to each stone, which the order already tells.
    fn opening(&self, lines: &[String]) -> Result<Game, String> {
        let cell = |line: &String| match self.stone(line) {
            Ok((cell, _)) => Ok(cell),
            Err(_) => self.cell(line),
        };
        let moves = lines.iter().map(cell).collect::<Result<Vec<Cell>, _>>()?;
        match Game::from_moves(self.rules()?, &moves) {
            Ok(game) if game.outcome() == Outcome::Playing => Ok(game),
            Ok(_) => Err("the game is already over".into()),
            Err(illegal) => Err(illegal.to_string()),
        }
    }

    fn list_forbidden(&self) -> CommandResult {
        let rules = self.rules()?;
        let mut answer = "FORBID ".to_owned();
        for cell in self.stones.forbidden(rules) {
            let (x, y) = rules.screen_place(cell);
            answer += &format!("{x:02}{y:02}");
        }
        Ok(Some(answer + "."))
    }

    fn board(&self) -> Result<Rules, String> {
        Ok(self.board.ok_or("START must come first")?)
    }

    /// INFO gets no answer, so a rule that is not played is refused at the next request for a move.
    fn rules(&self) -> Result<Rules, String> {
        let code = self.info.rule;
        let rule = Rule::from_code(code)
            .or((self.is_yixin && code == YIXIN_RENJU).then_some(Rule::Renju))
            .ok_or_else(|| format!("rule {code} is not played, only 0, 1, 4, 8 and 9"))?;
        Rules::with_default(self.board()?.size().into(), self.info.win_length)
            .and_then(|rules| rules.under(rule))
            .map_err(|error| error.to_string())
    }

    fn limits(&self) -> Limits {
        self.info.limits().under(&self.control)
    }

    fn cell(&self, text: &str) -> Result<Cell, String> {
        self.board()?
            .read_screen_text(text)
            .ok_or_else(|| format!("\"{}\" is not x,y on this board", text.escape_default()))
    }

    fn stone(&self, line: &str) -> Result<(Cell, Owner), String> {
        let (cell, owner) = line.rsplit_once(',').unwrap_or((line, ""));
        let owner = match owner.trim() {
            "1" => Owner::Brain,
            "2" => Owner::Opponent,
            _ => {
                return Err(format!(
                    "\"{}\" is not x,y,1 or x,y,2",
                    line.escape_default()
                ));
            }
        };
        Ok((self.cell(cell)?, owner))
    }

    fn place(&mut self, text: &str, owner: Owner) -> CommandResult {
        let cell = self.cell(text)?;
        if !self.stones.place(cell, owner) {
            return Err(format!("{text} is already taken"));
        }
        Ok(Some(self.board()?.screen_text(cell)))
    }

    fn take_back(&mut self, text: &str) -> CommandResult {
        let cell = self.cell(text)?;
        if !self.stones.remove(cell) {
            return Err(format!("there is no stone on {text}"));
        }
        Ok(Some("OK".into()))
    }

    fn make_move(&mut self) -> CommandResult {
        self.move_within(self.limits(), Instant::now())
    }

    fn move_within(&mut self, limits: Limits, start: Instant) -> CommandResult {
        let setup = self.stones.setup(self.rules()?);
        let decision = self.computer().choose(&setup, limits).map_err(cause)?;
        let cell = decision.ok_or("no move is left")?.cell;
        self.stones.place(cell, Owner::Brain);
        self.info.charge(start.elapsed());
        Ok(Some(setup.rules.screen_text(cell)))
    }

    /// Kept from move to move, for its table, unless that is to have another size.
    fn computer(&mut self) -> &mut Computer {
        let bytes = self.info.table_bytes();
        if bytes != self.table_bytes {
            self.table_bytes = bytes;
            self.computer = None;
        }
        let kind = ComputerKind::Level(self.level);
        let new = || Computer::new(kind, rand::random(), bytes).with_options(self.options.clone());
        self.computer.get_or_insert_with(new)
    }
}

fn cause(cancelled: Cancelled) -> String {
    cancelled.to_string()
}

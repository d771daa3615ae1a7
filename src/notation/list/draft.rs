//! One game of a list, while it is being read.

use super::{
    numbering::{self, Number},
    parting::Unparted,
    token::{Token, TokenKind},
};
use crate::{
    game::{Cell, Mark, Rules},
    model::Settlement,
    notation::{ReadError, RecordError, RecordList, Stamp, result_words},
};

/// After so many stones a player of swap2 chooses a side.
const STONES_BEFORE_CHOICE: [usize; 2] = [3, 5];

#[derive(Default)]
pub struct Draft<'a> {
    text: &'a str,
    pub stamp: Stamp,
    /// The first word above the moves.
    pub title: Option<&'a Token>,
    /// Whether the title has something like a cell in it.
    pub is_title_doubtful: bool,
    /// The words of its titles that may be moves.
    pub doubtful_words: Vec<&'a Token>,
    /// Whether it has PlayOK's tags, whose names and result go by seat.
    pub has_seats: bool,
    /// Whether a result has ended it.
    pub is_closed: bool,
    pub cells: Vec<Cell>,
    /// Where each cell is written.
    sources: Vec<&'a Token>,
    numbers: Vec<Number<'a>>,
    /// Each side label, and how many moves came before it.
    labels: Vec<(usize, &'a Token)>,
    /// How many moves came before each blank line among them.
    pub gaps: Vec<usize>,
    /// How many moves came before each line that starts with one.
    line_starts: Vec<usize>,
    /// The turns in which no stone was placed.
    idle_turns: usize,
    /// How many turns there were up to the choice of sides, with it.
    turns_with_choice: Option<usize>,
    /// The first pass, and how many turns there were with it. Passes that end a game change nothing.
    pass: Option<(&'a Token, usize)>,
    /// Whether the first seat plays O.
    is_swapped: bool,
}

impl<'a> Draft<'a> {
    pub fn new(text: &'a str) -> Draft<'a> {
        Draft {
            text,
            ..Draft::default()
        }
    }

    pub fn has_begun(&self) -> bool {
        !self.cells.is_empty() || self.is_closed
    }

    /// Whether it is a game even with no moves.
    pub fn is_declared(&self) -> bool {
        self.has_seats || self.stamp.win_length.is_some()
    }

    pub fn is_won(&self, games: &RecordList) -> bool {
        let game = games
            .rules(&self.stamp)
            .ok()
            .and_then(|rules| games.replay(&self.stamp, rules, &self.cells).ok());
        game.is_some_and(|game| !game.winning_line().is_empty() || game.foul().is_some())
    }

    fn turns(&self) -> usize {
        self.cells.len() + self.idle_turns
    }

    pub fn take(&mut self, token: &'a Token) -> Result<(), ReadError> {
        if token.follows_gap() && !self.cells.is_empty() {
            self.gaps.push(self.cells.len());
        }
        match token.kind {
            TokenKind::Cell(cell) => {
                if let Some((pass, _)) = self.pass {
                    let number = self.cells.len() + 1;
                    return Err(self.fault(RecordError::Pass { number }, pass));
                }
                if token.starts_line() {
                    self.line_starts.push(self.cells.len());
                }
                self.cells.push(cell);
                self.sources.push(token);
                self.is_swapped = self.idle_turns % 2 == 1;
            }
            TokenKind::Number { value, is_bare } => self.take_number(token, value, is_bare)?,
            TokenKind::Side { mark, is_bare } => self.take_side(token, mark, is_bare)?,
            TokenKind::EmptyTurn if self.has_seats || self.idle_turns > 0 => {
                if self.turns_with_choice != Some(self.turns()) {
                    self.pass.get_or_insert((token, self.turns() + 1));
                }
                self.idle_turns += 1;
            }
            TokenKind::Word if result_words::is_resignation(token.text(self.text)) => {
                self.close(Some(Settlement::Resigned(Mark::after(self.cells.len()))));
            }
            TokenKind::EmptyTurn | TokenKind::Filler | TokenKind::Result(_) => {}
            _ => return Err(self.not_a_move(token)),
        }
        Ok(())
    }

    /// A score that only repeats the result keeps the cause, as in `resign 1-0`.
    pub fn close(&mut self, result: Option<Settlement>) {
        let known = self.stamp.settlement;
        let is_repeated = matches!(result, Some(Settlement::Stated(_)))
            && result.map(Settlement::outcome) == known.map(Settlement::outcome);
        self.stamp.settlement = result.filter(|_| !is_repeated).or(known);
        self.is_closed = true;
    }

    fn take_number(
        &mut self,
        token: &'a Token,
        value: u32,
        is_bare: bool,
    ) -> Result<(), ReadError> {
        let turns = self.turns();
        let may_be_a_cell = is_bare && !token.starts_line();
        let fits_the_list = match self.numbers.first() {
            Some(first) => !may_be_a_cell || is_bare_number(first.token),
            None => !is_bare || turns == 0,
        };
        if !fits_the_list {
            return Err(self.not_a_move(token));
        }
        // As in `2. h8 2... i9`.
        let is_repeated_for_o = self.numbers.last().is_some_and(|last| {
            last.value == value && last.turns + 1 == turns && turns % 2 == 1 && !may_be_a_cell
        });
        if !is_repeated_for_o {
            self.numbers.push(Number {
                value,
                turns,
                token,
            });
        }
        Ok(())
    }

    fn take_side(&mut self, token: &'a Token, mark: Mark, is_bare: bool) -> Result<(), ReadError> {
        let played = self.cells.len();
        let word = token.text(self.text).to_ascii_lowercase();
        let may_choose = self.turns_with_choice.is_none() && STONES_BEFORE_CHOICE.contains(&played);
        let is_choice = is_bare && self.labels.is_empty() && matches!(&*word, "black" | "white");
        if is_choice && may_choose {
            self.is_swapped = mark != Mark::after(self.turns());
            // An empty turn just before the choice only hands it to the other player.
            self.pass = self.pass.filter(|&(_, turns)| turns != self.turns());
            self.idle_turns += 1;
            self.turns_with_choice = Some(self.turns());
            return Ok(());
        }
        // A list labels its first move, or none.
        if self.labels.is_empty() && played > 0 {
            return Err(self.not_a_move(token));
        }
        let expected = Mark::after(played);
        if mark != expected {
            let number = played + 1;
            return Err(self.fault(RecordError::OutOfTurn { number, expected }, token));
        }
        self.labels.push((played, token));
        Ok(())
    }

    pub fn not_a_move(&self, token: &Token) -> ReadError {
        let earlier = self
            .sources
            .partition_point(|it| it.span.start < token.span.start);
        let error = RecordError::NotAMove {
            number: earlier + 1,
            text: token.text(self.text).into(),
        };
        self.fault(error, token)
    }

    /// An error at `token`, with the move number that the writer put before it.
    pub fn fault(&self, error: RecordError, token: &Token) -> ReadError {
        let mut fault = error.at(self.text, token.span.clone());
        let is_before = |number: &&Number<'_>| number.token.span.start <= token.span.start;
        if let Some(place) = &mut fault.place
            && let Some(number) = self.numbers.iter().rfind(is_before)
            && !self.text[number.token.span.start..token.span.start].contains('\n')
        {
            place.number = Some(number.value);
            place.is_line_numbered = number.token.starts_line();
        }
        fault
    }

    pub fn fault_at_move(&self, error: RecordError, ply: usize) -> ReadError {
        self.fault(error, self.sources[ply])
    }

    /// What can be checked only once all of the game is there.
    pub fn check(&self) -> Result<(), ReadError> {
        if let Some(last) = self.numbers.last().filter(|it| is_bare_number(it.token)) {
            let numbers_nothing = last.turns == self.turns() && !last.token.starts_line();
            let is_lone = self.numbers.len() == 1 && self.turns() > 2;
            if numbers_nothing || is_lone {
                return Err(self.not_a_move(last.token));
            }
        }
        numbering::check(&self.numbers, self.turns())
            .map_err(|(error, token)| self.fault(error, token))?;
        self.check_labels()
    }

    /// Beyond one at the start, labels go on every move: `X: h8 j10` may list X's moves alone.
    fn check_labels(&self) -> Result<(), ReadError> {
        let is_labelled = |ply: usize| self.labels.get(ply).is_some_and(|label| label.0 == ply);
        let Some(ply) = (0..self.cells.len()).find(|&ply| !is_labelled(ply)) else {
            return Ok(());
        };
        match self.labels[..] {
            [] => Ok(()),
            [(_, only)] if only.has_colon(self.text) => Ok(()),
            [(_, only)] => Err(self.not_a_move(only)),
            _ => {
                let error = RecordError::NoSide {
                    number: ply + 1,
                    text: self.sources[ply].text(self.text).into(),
                };
                Err(self.fault_at_move(error, ply))
            }
        }
    }

    /// Without numbers or labels, nothing shows that a move which was taken for a title is missing.
    fn check_titles(&self, rules: Rules) -> Result<(), ReadError> {
        let may_be_played = |word: &&&Token| match word.kind {
            TokenKind::Cell(cell) => rules.contains(cell),
            _ => true,
        };
        match self.doubtful_words.iter().find(may_be_played) {
            Some(word) if self.numbers.is_empty() && self.labels.is_empty() => {
                Err(self.fault(RecordError::MoveInTitle(word.text(self.text).into()), word))
            }
            _ => Ok(()),
        }
    }

    /// Adds the game, or several games if only line breaks separate them.
    pub fn finish(&self, games: &mut RecordList) -> Result<(), ReadError> {
        self.check()?;
        let rules = games.rules(&self.stamp)?;
        self.check_titles(rules)?;
        let mut stamp = self.stamp.clone();
        if self.is_swapped {
            stamp.swap_sides();
        }
        let mut ends = vec![self.cells.len()];
        if self.numbers.is_empty() {
            let moves = Unparted {
                cells: &self.cells,
                gaps: &self.gaps,
                line_starts: &self.line_starts,
                rules,
                replay: &|moves| games.replay(&self.stamp, rules, moves),
            };
            ends = moves.ends_of_games();
        }
        // A result under the moves is the last game's, and one above them the first's.
        let last_result = stamp.settlement.take_if(|_| self.is_closed);
        let mut start = 0;
        for end in ends {
            if end == self.cells.len() && self.is_closed {
                stamp.settlement = last_result;
            }
            let locate = |error, ply| self.fault_at_move(error, start + ply);
            games.add(&stamp, &self.cells[start..end], locate)?;
            (start, stamp) = (end, stamp.setting());
        }
        Ok(())
    }
}

fn is_bare_number(token: &Token) -> bool {
    matches!(token.kind, TokenKind::Number { is_bare: true, .. })
}

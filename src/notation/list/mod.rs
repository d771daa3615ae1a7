//! Move lists as people type them, and as PlayOK writes them.
//!
//! ```text
//! file    = game*
//! game    = heading* turn* result?
//! heading = tag | stamp | title
//! turn    = number? (side? cell | "black" | "white" | "--" | "resign")
//! ```
//!
//! `token` finds the words, `title` tells a heading from moves, `draft` reads the turns of one game,
//! and `numbering` holds them to the writer's numbers. This file says where one game ends, and
//! `parting` does that for games that have nothing but a line break between them.

mod draft;
mod numbering;
mod parting;
mod title;
mod token;

use std::{mem, ops::Range};

use draft::Draft;
use token::{Token, TokenKind, split_tag, tokens};

use super::{ReadError, RecordError, RecordList, Stamp, result_words};
use crate::game::{Game, Rules};

/// The value of a tag that says nothing.
const UNKNOWN: &str = "?";

pub fn read(text: &str, games: &mut RecordList) -> Result<(), ReadError> {
    let tokens = tokens(text);
    let mut reader = Reader {
        text,
        games,
        draft: Draft::new(text),
        next: None,
        setting: Stamp::default(),
    };
    let mut rest = &tokens[..];
    for line in tokens.chunk_by(|_, next| !next.starts_line()) {
        reader.read_line(line, rest)?;
        rest = &rest[line.len()..];
    }
    reader.finish()
}

/// Moves and nothing else: here a line of words is a mistake, not a title.
pub fn read_moves(text: &str, rules: Rules) -> Result<Game, ReadError> {
    let tokens = tokens(text);
    let label = title::label_length(text, &tokens).unwrap_or(0);
    let mut draft = Draft::new(text);
    for token in tokens[label..]
        .iter()
        .filter(|it| it.kind != TokenKind::Comment)
    {
        draft.take(token)?;
    }
    draft.check()?;
    Game::from_moves(rules, &draft.cells).map_err(|illegal| {
        draft.fault_at_move(RecordError::Illegal(illegal, rules), illegal.number - 1)
    })
}

pub fn has_cell(line: &str) -> bool {
    tokens(line)
        .iter()
        .any(|it| matches!(it.kind, TokenKind::Cell(_)))
}

struct Reader<'a, 'games> {
    text: &'a str,
    games: &'games mut RecordList,
    draft: Draft<'a>,
    /// The game that a title after the moves would begin. That title may yet prove to be a garbled
    /// move.
    next: Option<Draft<'a>>,
    /// The last game's board and rule, which hold until another states its own.
    setting: Stamp,
}

impl<'a> Reader<'a, '_> {
    /// `rest` runs from the start of the line to the end of the file.
    fn read_line(&mut self, mut line: &'a [Token], mut rest: &'a [Token]) -> Result<(), ReadError> {
        if let [before @ .., comment] = line
            && comment.kind == TokenKind::Comment
        {
            self.read_comment(comment)?;
            line = before;
        }
        while let Some(first) = line.first() {
            let taken = if first.kind == TokenKind::Tag {
                self.read_tag(first)?;
                1
            } else {
                self.read_clause(line, rest)?
            };
            line = &line[taken..];
            rest = &rest[taken..];
        }
        Ok(())
    }

    /// Reads a title, moves, or both, up to any result. Returns how many tokens that was.
    fn read_clause(&mut self, line: &'a [Token], rest: &'a [Token]) -> Result<usize, ReadError> {
        let is_result = |token: &Token| matches!(token.kind, TokenKind::Result(_));
        let result = line.iter().position(is_result);
        let line = &line[..result.map_or(line.len(), |at| at + 1)];
        let has_attempt = line.iter().any(Token::is_attempt);
        let is_open = !self.draft.is_closed && self.next.is_none();
        let is_playing = is_open && !self.draft.cells.is_empty();

        if is_playing && !has_attempt && result.is_none() && self.read_result_in_words(line)? {
            return Ok(line.len());
        }
        let resigns = is_playing && result_words::is_resignation(line[0].text(self.text));
        let is_numbered = match line[0].number() {
            Some(number) => is_playing || number == 1 && next_number(&rest[1..]) == Some(2),
            None => false,
        };
        let is_only_result = result.is_some() && !has_attempt && is_open && {
            let is_labelled = line[0].has_colon(self.text) || !line[0].follows_gap();
            is_playing && is_labelled || line.len() == 1 && (is_playing || self.draft.has_seats)
        };
        let has_words = line.iter().any(|token| token.kind == TokenKind::Word);
        let first_move = if is_numbered || resigns || is_only_result && !has_words {
            0
        } else if is_only_result {
            line.len() - 1
        } else {
            let length = title::length(self.text, line);
            if length > 0 {
                self.read_title(&line[..length])?;
            }
            length
        };
        for at in first_move..line.len() {
            self.read_move(&line[at], &rest[at + 1..])?;
        }
        Ok(line.len())
    }

    /// Returns whether the line was the result of the game in play.
    fn read_result_in_words(&mut self, line: &[Token]) -> Result<bool, ReadError> {
        // This game has its result, so the line is a heading of the next.
        if line[0].follows_gap() && self.draft.stamp.settlement.is_some() {
            return Ok(false);
        }
        let result = title::result(self.text, line);
        let result = result.map_err(|error| error.at(self.text, span_of(line)))?;
        if result.is_some() {
            self.draft.close(result);
        }
        Ok(result.is_some())
    }

    fn read_move(&mut self, token: &'a Token, rest: &[Token]) -> Result<(), ReadError> {
        match token.kind {
            TokenKind::Result(result) => {
                self.draft.close(result);
                return Ok(());
            }
            TokenKind::Filler => return Ok(()),
            TokenKind::Size if !self.draft.has_begun() => {
                return self.read_title(std::slice::from_ref(token));
            }
            _ => {}
        }
        if self.draft.is_closed && result_words::is_resignation(token.text(self.text)) {
            return Ok(());
        }
        if self.starts_another_game(token, rest) {
            self.next_game()?;
        } else if let Some(title) = self.next.as_ref().and_then(|next| next.title) {
            return Err(self.draft.not_a_move(title));
        }
        self.draft.take(token)?;
        // A `1.` that starts no game is a typing error. It is checked at once, since checking each
        // further one would replay the game.
        if token.number() == Some(1) && self.draft.cells.len() > 1 {
            self.draft.check()?;
        }
        Ok(())
    }

    /// A lone `1.` or a line of words is more likely a slip, so each needs a second sign.
    fn starts_another_game(&self, token: &Token, rest: &[Token]) -> bool {
        let draft = &self.draft;
        let is_one = token.number() == Some(1);
        let is_parted = |first: &Token| first.follows_gap() && draft.gaps.is_empty();
        if draft.is_closed {
            return true;
        }
        let Some(next) = &self.next else {
            let is_restart = is_one && draft.cells.len() > 1;
            return is_restart
                && (next_number(rest) == Some(2) || is_parted(token) || draft.is_won(self.games));
        };
        let word = |draft: &Draft<'_>| draft.title.map(|title| title.text(self.text));
        let is_heading = next.stamp != Stamp::default() || word(next) == word(draft);
        is_one || is_heading && next.title.is_none_or(is_parted) || draft.is_won(self.games)
    }

    /// The game that a heading belongs to.
    fn headed(&mut self) -> &mut Draft<'a> {
        if self.draft.has_begun() {
            self.next.get_or_insert_with(|| Draft::new(self.text))
        } else {
            &mut self.draft
        }
    }

    fn read_title(&mut self, line: &'a [Token]) -> Result<(), ReadError> {
        let (text, chosen) = (self.text, self.games.chosen);
        let draft = self.headed();
        draft.title = draft.title.or(line.first());
        draft.is_title_doubtful |= line.iter().any(Token::is_attempt);
        draft
            .doubtful_words
            .extend(title::doubtful_words(text, line));
        let read = title::read(text, line, &mut draft.stamp, chosen);
        read.map_err(|error| error.at(text, span_of(line)))
    }

    fn read_tag(&mut self, tag: &Token) -> Result<(), ReadError> {
        if self.draft.has_begun() {
            self.next_game()?;
        }
        let (name, value) = split_tag(tag.text(self.text)).unwrap_or_default();
        self.draft.has_seats |= name.eq_ignore_ascii_case("GameType");
        if value == UNKNOWN {
            return Ok(());
        }
        let value = value.replace("\\\"", "\"");
        let set = self.draft.stamp.set(name, &value, self.games.chosen);
        set.map_err(|error| self.draft.fault(error, tag))
    }

    fn read_comment(&mut self, token: &Token) -> Result<(), ReadError> {
        let (text, chosen) = (self.text, self.games.chosen);
        let comment = token.text(text);
        let is_stamp = token.starts_line() && Stamp::is_ours(comment);
        if is_stamp && (self.draft.has_begun() || self.draft.is_declared()) {
            self.next_game()?;
        }
        let is_heading = token.follows_gap() && comment.contains('=') || self.draft.is_closed;
        if self.draft.has_begun() && !is_heading {
            return Ok(());
        }
        title::read_comment(comment, &mut self.headed().stamp, chosen)
            .map_err(|error| error.at(text, token.span.clone()))?;
        let says_nothing =
            |next: &mut Draft<'_>| next.title.is_none() && next.stamp == Stamp::default();
        self.next.take_if(says_nothing);
        Ok(())
    }

    fn next_game(&mut self) -> Result<(), ReadError> {
        let next = self.next.take().unwrap_or_else(|| Draft::new(self.text));
        let mut draft = mem::replace(&mut self.draft, next);
        if draft.cells.is_empty() && !draft.is_declared() {
            return Ok(());
        }
        if draft.stamp.setting() == Stamp::default() {
            draft.stamp.size = self.setting.size;
            draft.stamp.win_length = self.setting.win_length;
            draft.stamp.rule = self.setting.rule;
        }
        self.setting = draft.stamp.setting();
        draft.finish(self.games)
    }

    /// Words under the last game are a remark, if they are clearly no part of it.
    fn finish(mut self) -> Result<(), ReadError> {
        if let Some(next) = &self.next
            && let Some(title) = next.title
        {
            let is_apart = title.follows_gap() && !next.is_title_doubtful;
            if !is_apart && !self.draft.is_closed && !self.draft.is_won(self.games) {
                return Err(self.draft.not_a_move(title));
            }
        }
        self.next_game()
    }
}

fn next_number(tokens: &[Token]) -> Option<u32> {
    tokens.iter().find_map(Token::number)
}

fn span_of(line: &[Token]) -> Range<usize> {
    line[0].span.start..line[line.len() - 1].span.end
}

//! The words of a move list. Whatever is no letter or digit separates them.

use std::ops::Range;

use crate::{
    game::{Cell, Mark},
    model::Settlement,
    notation::{Stamp, result_words, sniff::starts_with, stamp::find_size},
};

/// The longest tag, in bytes. The limit keeps an unclosed tag cheap to scan.
const LONGEST_TAG: usize = 300;
const RESULT_LENGTHS: [usize; 2] = [7, 3];
const LINK_STARTS: [&str; 5] = ["http:", "https:", "www.", "playok.com", "gomocalc.com"];
const FILLERS: [&str; 5] = ["move", "moves", "turn", "ход", "ходы"];
/// Cyrillic and Greek letters, and the Latin ones that they cannot be told from.
const LOOK_ALIKES: &str = "асеорхуіјкмнАВСЕНІЈКМОРТХοΑΒΕΗΙΚΜΝΟ";
const LATIN: &str = "aceopxyijkmhabcehijkmoptxoabehikmno";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Cell(Cell),
    /// An attempt at a cell, such as `8h`, or brackets that may hide one.
    Garbled,
    /// A letter or two: perhaps a cell that lost its row.
    Letters,
    /// `is_bare` without a dot or the like, when it may be a cell that lost its column.
    Number {
        value: u32,
        is_bare: bool,
    },
    /// `is_bare` without a colon.
    Side {
        mark: Mark,
        is_bare: bool,
    },
    /// `None` for `*`, which ends a game that has no result.
    Result(Option<Settlement>),
    /// `--`
    EmptyTurn,
    /// `15x15`
    Size,
    /// A date or a time.
    Figures,
    /// The word "move".
    Filler,
    Word,
    /// `[Black "Ann"]`
    Tag,
    /// From `#` or `//` to the end of the line.
    Comment,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: TokenKind,
    pub span: Range<usize>,
    /// The line breaks since the token before. Two or more leave a blank line.
    breaks: u8,
}

impl Token {
    pub fn starts_line(&self) -> bool {
        self.breaks > 0
    }

    pub fn follows_gap(&self) -> bool {
        self.breaks > 1
    }

    pub fn is_attempt(&self) -> bool {
        matches!(self.kind, TokenKind::Cell(_) | TokenKind::Garbled)
    }

    pub fn number(&self) -> Option<u32> {
        match self.kind {
            TokenKind::Number { value, .. } => Some(value),
            _ => None,
        }
    }

    pub fn text<'a>(&self, text: &'a str) -> &'a str {
        &text[self.span.clone()]
    }

    pub fn has_colon(&self, text: &str) -> bool {
        next(&text[self.span.end..]) == Some(':')
    }
}

pub fn tokens(text: &str) -> Vec<Token> {
    let mut lexer = Lexer {
        text,
        at: 0,
        breaks: 1,
        tokens: Vec::new(),
    };
    while let Some(first) = lexer.rest().chars().next() {
        lexer.step(first);
    }
    lexer.tokens
}

/// A full-width character as its ordinary self.
pub fn narrow(character: char) -> char {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    match character {
        '！'..='～' => char::from((character as u32 - FULL_WIDTH_OFFSET) as u8),
        other => other,
    }
}

/// The name and value of a tag.
pub fn split_tag(tag: &str) -> Option<(&str, &str)> {
    let (name, value) = tag
        .strip_prefix('[')?
        .strip_suffix("\"]")?
        .split_once('"')?;
    let name = name.trim();
    let is_name = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphabetic());
    is_name.then_some((name, value))
}

struct Lexer<'a> {
    text: &'a str,
    at: usize,
    breaks: u8,
    tokens: Vec<Token>,
}

impl<'a> Lexer<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn push(&mut self, kind: TokenKind, length: usize) {
        let span = self.at..self.at + length;
        self.at = span.end;
        let breaks = std::mem::take(&mut self.breaks);
        self.tokens.push(Token { kind, span, breaks });
    }

    fn step(&mut self, first: char) {
        let rest = self.rest();
        let width = first.len_utf8();
        let after = &rest[width..];
        match narrow(first) {
            '\n' => {
                self.breaks = self.breaks.saturating_add(1);
                self.at += width;
            }
            '#' => self.push(TokenKind::Comment, span_of(rest, |c| c != '\n')),
            '/' if after.starts_with('/') => {
                self.push(TokenKind::Comment, span_of(rest, |c| c != '\n'))
            }
            '{' => self.braces(width),
            '}' => self.push(TokenKind::Garbled, width),
            '(' => self.parentheses(width),
            '[' if let Some(length) = tag_length(rest) => self.push(TokenKind::Tag, length),
            '*' if ends_line(after) => self.push(TokenKind::Result(None), width),
            '-' if rest.starts_with("--") && self.stands_alone(2) => {
                self.push(TokenKind::EmptyTurn, 2)
            }
            _ if let Some((result, length)) = result(rest) => self.push(result, length),
            _ if LINK_STARTS
                .iter()
                .any(|it| starts_with(rest.as_bytes(), it)) =>
            {
                self.push(TokenKind::Word, span_of(rest, |c| !c.is_whitespace()));
            }
            letter if is_ideograph(letter) => self.word(span_of(rest, is_ideograph)),
            letter if is_in_word(letter) && letter != '×' => self.word(span_of(rest, is_in_word)),
            _ => self.at += width,
        }
    }

    fn stands_alone(&self, length: usize) -> bool {
        let before = self.text[..self.at].chars().next_back();
        let after = self.rest()[length..].chars().next();
        before.into_iter().chain(after).all(char::is_whitespace)
    }

    /// A comment. One that runs into the next was never closed, and would swallow the moves between.
    fn braces(&mut self, width: usize) {
        let after = &self.rest()[width..];
        let inside = span_of(after, |c| c != '{' && c != '}');
        match after[inside..].chars().next() {
            Some(close) if narrow(close) == '}' => self.at += width + inside + close.len_utf8(),
            _ => self.push(TokenKind::Garbled, width),
        }
    }

    /// A remark, unless it has a cell in it: nobody can tell whether that was played.
    fn parentheses(&mut self, width: usize) {
        let after = &self.rest()[width..];
        let inside = &after[..span_of(after, |c| !"()\n".contains(c))];
        let close = after[inside.len()..].chars().next();
        let Some(close) = close.filter(|&close| narrow(close) == ')') else {
            self.at += width;
            return;
        };
        let length = width + inside.len() + close.len_utf8();
        let inside = tokens(inside);
        if inside
            .iter()
            .any(|token| matches!(token.kind, TokenKind::Cell(_)))
        {
            self.push(TokenKind::Garbled, length);
        } else if self.breaks > 0 && inside.iter().any(|token| token.kind == TokenKind::Size) {
            self.push(TokenKind::Size, length);
        } else {
            self.at += length;
        }
    }

    fn word(&mut self, length: usize) {
        let (word, after) = self.rest().split_at(length);
        let plain: String = word.chars().map(narrow).collect();
        if plain.bytes().all(|byte| byte.is_ascii_digit()) {
            return self.figures(&plain, length);
        }
        if let Some(cells) = cells(word) {
            for (cell, length) in cells {
                self.push(TokenKind::Cell(cell), length);
            }
            return;
        }
        let lower = plain.to_lowercase();
        let runs_of_letters = plain.split(|c: char| c.is_ascii_digit());
        let is_short = runs_of_letters
            .into_iter()
            .all(|it| it.chars().count() <= 2);
        let kind = if let Some(mark) = Stamp::side(&lower) {
            let is_bare = next(after) != Some(':');
            TokenKind::Side { mark, is_bare }
        } else if FILLERS.contains(&lower.as_str()) {
            TokenKind::Filler
        } else if find_size(&plain).is_some() {
            TokenKind::Size
        } else if !is_short || plain.contains(is_ideograph) {
            TokenKind::Word
        } else if plain.contains(|c: char| c.is_ascii_digit()) {
            TokenKind::Garbled
        } else {
            TokenKind::Letters
        };
        self.push(kind, length);
    }

    fn figures(&mut self, digits: &str, length: usize) {
        let rest = self.rest();
        let mut after = rest[length..].chars().map(narrow);
        let sign = after.next();
        let is_joined = sign.is_some_and(|sign| ".:/-".contains(sign))
            && after.next().is_some_and(|c| c.is_ascii_digit());
        match digits.parse() {
            Ok(value) if !is_joined => {
                let is_bare = !sign.is_some_and(|sign| ".):…、".contains(sign));
                self.push(TokenKind::Number { value, is_bare }, length);
            }
            _ => {
                let length = span_of(rest, |c| c.is_ascii_digit() || ".:/-".contains(c));
                self.push(TokenKind::Figures, length);
            }
        }
    }
}

fn next(text: &str) -> Option<char> {
    text.chars().next().map(narrow)
}

/// The length in bytes of the run of `is_wanted` characters that `text` starts with.
fn span_of(text: &str, is_wanted: impl Fn(char) -> bool) -> usize {
    text.find(|c| !is_wanted(narrow(c))).unwrap_or(text.len())
}

fn ends_line(text: &str) -> bool {
    matches!(
        next(text.trim_start_matches([' ', '\t'])),
        None | Some('\n')
    )
}

/// Such scripts put no space between a word and a cell.
fn is_ideograph(character: char) -> bool {
    character.is_alphabetic() && ('\u{3000}'..'\u{fb00}').contains(&character)
}

fn is_in_word(character: char) -> bool {
    let is_letter = character.is_alphanumeric() || "×\u{fffd}".contains(character);
    is_letter && !is_ideograph(character)
}

fn tag_length(text: &str) -> Option<usize> {
    if !next(text.strip_prefix('[')?)?.is_ascii_alphabetic() {
        return None;
    }
    let line = text[..text.floor_char_boundary(LONGEST_TAG)]
        .lines()
        .next()?;
    let length = line.find("\"]")? + 2;
    split_tag(&text[..length]).map(|_| length)
}

fn result(text: &str) -> Option<(TokenKind, usize)> {
    if !matches!(next(text)?, '0' | '1' | '½') {
        return None;
    }
    RESULT_LENGTHS.into_iter().find_map(|count| {
        let length = text.chars().take(count).map(char::len_utf8).sum();
        let (written, after) = text.split_at(length);
        let written: String = written.chars().map(narrow).collect();
        let result =
            result_words::score(&written).filter(|_| !next(after).is_some_and(is_in_word))?;
        Some((TokenKind::Result(Some(result)), length))
    })
}

/// One cell or several run together, each with its length in bytes.
fn cells(mut word: &str) -> Option<Vec<(Cell, usize)>> {
    let latin = |letter: char| {
        let mut pairs = LOOK_ALIKES.chars().zip(LATIN.chars());
        let twin = pairs.find(|&(look_alike, _)| look_alike == letter);
        twin.map_or(narrow(letter), |(_, latin)| latin)
    };
    let mut cells = Vec::new();
    while !word.is_empty() {
        let letters = span_of(word, |c| !c.is_ascii_digit());
        let length = letters + span_of(&word[letters..], |c| c.is_ascii_digit());
        let name: String = word[..length].chars().map(latin).collect();
        cells.push((name.parse().ok()?, length));
        word = &word[length..];
    }
    Some(cells)
}

//! SGF's syntax. Only the main line is wanted, so this scans for it and builds no tree: a tree of a long
//! or hostile file would be as deep as the file is long.

use std::ops::Range;

use crate::notation::{ReadError, RecordError};

pub const DEEPEST_NESTING: usize = 1000;
const LONGEST_NAME: usize = 32;

/// A property with several values gives one of these for each.
pub struct Property {
    pub name: String,
    pub value: String,
    pub span: Range<usize>,
}

pub struct MainLine {
    pub properties: Vec<Property>,
    /// The offset after the game's last parenthesis.
    pub end: usize,
}

/// Whether a game opens here. Some programs leave out its first semicolon.
pub fn opens(bytes: &[u8]) -> bool {
    let Some(inside) = bytes.strip_prefix(b"(") else {
        return false;
    };
    match inside.trim_ascii_start() {
        // A winking smiley in a comment on a move does not open a game.
        [b';', b'}', ..] => false,
        [b';', ..] | [b'B' | b'W', b'[', ..] => true,
        [first, second, b'[', ..] => first.is_ascii_alphabetic() && second.is_ascii_alphabetic(),
        _ => false,
    }
}

pub fn main_line(text: &str, start: usize) -> Result<MainLine, ReadError> {
    let broken = |offset: usize| RecordError::Broken.at(text, offset..offset + 1);
    let mut properties = Vec::new();
    let mut name = String::new();
    let mut awaits_value = false;
    let mut depth = 0;
    let mut on_main_line = true;
    let mut at = start;
    while let Some(&byte) = text.as_bytes().get(at) {
        match byte {
            letter if letter.is_ascii_alphabetic() && !awaits_value => {
                name = char::from(letter).into();
                awaits_value = true;
            }
            letter if letter.is_ascii_alphabetic() && name.len() < LONGEST_NAME => {
                name.push(letter.into());
            }
            space if space.is_ascii_whitespace() => {}
            b'[' if !name.is_empty() => {
                let value = value(&text[at + 1..]).ok_or_else(|| broken(at))?;
                let span = at..at + value.len() + 2;
                if let Some(property) = swallowed(value) {
                    return Err(RecordError::Swallowed(format!("{property}]")).at(text, span));
                }
                if on_main_line {
                    properties.push(Property {
                        name: identifier(&name),
                        value: unescape(value),
                        span,
                    });
                }
                at += value.len() + 1;
                awaits_value = false;
            }
            _ if awaits_value => return Err(broken(at)),
            b';' => name.clear(),
            b'(' if depth == DEEPEST_NESTING => return Err(RecordError::TooDeep.into()),
            b'(' => depth += 1,
            b')' if depth == 1 => {
                let end = at + 1;
                return Ok(MainLine { properties, end });
            }
            b')' => {
                depth -= 1;
                on_main_line = false;
            }
            _ => return Err(broken(at)),
        }
        at += 1;
    }
    Err(broken(text.len() - 1))
}

/// `text` up to the bracket that closes a value.
fn value(text: &str) -> Option<&str> {
    let (end, _) = text
        .match_indices(']')
        .find(|&(at, _)| !is_escaped(text, at))?;
    Some(&text[..end])
}

fn is_escaped(text: &str, at: usize) -> bool {
    let backslashes = at - text[..at].trim_end_matches('\\').len();
    backslashes % 2 == 1
}

/// The property at the end of a value that has lost its own closing bracket, as in `GN[Final SZ[19]`.
/// In Chinese and Japanese a character's second byte can be `\` or `]`, so a wrong encoding does this.
fn swallowed(value: &str) -> Option<&str> {
    let (head, inside) = value.rsplit_once('[')?;
    let before = head.trim_end_matches(|c: char| c.is_ascii_uppercase());
    let ends_a_value = |c: char| !c.is_ascii() || c == ']';
    let follows_value = before
        .trim_end_matches(|c: char| c.is_whitespace() || "(;)".contains(c))
        .ends_with(ends_a_value);
    let is_property = match &head[before.len()..] {
        name if name.ends_with("SZ") => inside.starts_with(|c: char| c.is_ascii_digit()),
        "B" | "W" => inside.len() == 2 && before.ends_with(';') || follows_value,
        name => name.len() == 2 && follows_value,
    };
    (is_property && !inside.contains(']')).then(|| &value[before.len()..])
}

/// A backslash keeps the character after it, unless that is a line break: then both go.
fn unescape(value: &str) -> String {
    let mut plain = String::new();
    let mut characters = value.chars();
    while let Some(character) = characters.next() {
        match character {
            '\\' => plain.extend(characters.next().filter(|&kept| kept != '\n')),
            _ => plain.push(character),
        }
    }
    plain.trim().into()
}

/// Old files spell names out, as in `AddBlack`, where only the capitals count.
fn identifier(name: &str) -> String {
    let capitals: String = name.chars().filter(char::is_ascii_uppercase).collect();
    if capitals.is_empty() || name.len() == 2 {
        name.to_ascii_uppercase()
    } else {
        capitals
    }
}

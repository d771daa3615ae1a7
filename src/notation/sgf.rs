//! Smart Game Format. Only the main line is wanted, so this scans for it and builds no tree: a tree of
//! a long or hostile file would be as deep as the file is long.

use super::{Assumed, Record, RecordError, Stamp, square};
use crate::game::{Cell, Game, Mark, Outcome, Rules};

/// A coordinate is one of these.
const LETTERS: &[u8; 52] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
pub const LARGEST_BOARD: u8 = LETTERS.len() as u8;
pub const DEEPEST_NESTING: usize = 1000;

struct Property {
    name: String,
    value: String,
    offset: usize,
}

/// Where the first game opens, after any title or mail header.
pub fn find_start(bytes: &[u8]) -> Option<usize> {
    let opens = |&at: &usize| {
        bytes[at] == b'('
            && bytes[at + 1..]
                .iter()
                .find(|byte| !byte.is_ascii_whitespace())
                == Some(&b';')
    };
    (0..bytes.len()).find(opens)
}

pub fn read(bytes: &[u8], start: usize, assumed: Assumed) -> Result<Record, RecordError> {
    let attempt = |two_byte: bool| {
        let (properties, end) = main_line(bytes, start, two_byte)?;
        interpret(
            bytes,
            &properties,
            assumed,
            find_start(&bytes[end..]).is_some(),
        )
    };
    if str::from_utf8(bytes).is_ok() {
        return attempt(false);
    }
    // In Chinese and Japanese encodings a character's second byte can be `]` or `\`, and labels lie.
    // Reading a comment the wrong way can only swallow moves, so the longer game is the right one.
    match (attempt(false), attempt(true)) {
        (Ok(one), Ok(two)) if two.game.moves().len() > one.game.moves().len() => Ok(two),
        (Err(_), Ok(two)) => Ok(two),
        (one, _) => one,
    }
}

fn line_at(bytes: &[u8], offset: usize) -> usize {
    1 + bytes
        .iter()
        .take(offset)
        .filter(|&&byte| byte == b'\n')
        .count()
}

/// The main line's property values in order, and the offset after the game's last bracket.
fn main_line(
    bytes: &[u8],
    start: usize,
    two_byte: bool,
) -> Result<(Vec<Property>, usize), RecordError> {
    let (mut properties, mut name, mut name_is_used) = (Vec::new(), String::new(), true);
    let (mut at, mut depth, mut on_main_line) = (start, 0, true);
    let broken = |offset: usize| RecordError::Broken {
        line: line_at(bytes, offset),
    };
    loop {
        match *bytes.get(at).ok_or_else(|| broken(bytes.len() - 1))? {
            letter if letter.is_ascii_alphabetic() && (name_is_used || name.len() < 32) => {
                if std::mem::take(&mut name_is_used) {
                    name.clear();
                }
                name.push(letter.into());
            }
            space if space.is_ascii_whitespace() => {}
            b'[' if !name.is_empty() => {
                let end = value_end(bytes, at + 1, two_byte).ok_or_else(|| broken(at))?;
                if on_main_line {
                    properties.push(Property {
                        name: identifier(&name),
                        value: String::from_utf8_lossy(&bytes[at + 1..end]).into(),
                        offset: at,
                    });
                }
                (at, name_is_used) = (end, true);
            }
            _ if !name_is_used => return Err(broken(at)),
            b';' => name.clear(),
            b'(' if depth == DEEPEST_NESTING => return Err(RecordError::TooDeep),
            b'(' => depth += 1,
            b')' if depth == 1 => return Ok((properties, at + 1)),
            b')' => (depth, on_main_line) = (depth - 1, false),
            _ => return Err(broken(at)),
        }
        at += 1;
    }
}

fn value_end(bytes: &[u8], mut at: usize, two_byte: bool) -> Option<usize> {
    loop {
        at += match *bytes.get(at)? {
            b']' => return Some(at),
            b'\\' => 2,
            0x81.. if two_byte => 2,
            _ => 1,
        };
    }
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

fn interpret(
    bytes: &[u8],
    properties: &[Property],
    assumed: Assumed,
    has_more: bool,
) -> Result<Record, RecordError> {
    let values = |name: &'static str| {
        properties
            .iter()
            .filter(move |property| property.name == name)
            .map(|property| property.value.trim())
    };
    let mut stamp = values("GC").find_map(Stamp::find).unwrap_or_default();
    if let Some(size) = values("SZ").next() {
        let (width, height) = size.split_once(':').unwrap_or((size, size));
        stamp.size = Some(square(
            width.trim().parse().unwrap_or(0),
            height.trim().parse().unwrap_or(0),
        )?);
    }
    let rules = stamp.rules(assumed)?;
    let (mut setup, mut played, mut first_pass) = ([Vec::new(), Vec::new()], Vec::new(), None);
    for property in properties {
        let (number, value) = (
            setup[0].len() + setup[1].len() + played.len() + 1,
            property.value.trim(),
        );
        let cell = |text: &str| match coordinates(text, rules) {
            Some((x, y)) => rules
                .screen_cell(x, y)
                .ok_or_else(|| RecordError::OffBoard {
                    number,
                    text: text.into(),
                    size: rules.size(),
                }),
            None => Err(RecordError::NotAMove {
                line: line_at(bytes, property.offset),
                number,
                text: text.into(),
            }),
        };
        let mark = if property.name.ends_with('B') {
            Mark::X
        } else {
            Mark::O
        };
        match property.name.as_str() {
            "AB" | "AW" | "AE" if value.is_empty() => {}
            "AB" | "AW" if played.is_empty() => {
                let (from, to) = value.split_once(':').unwrap_or((value, value));
                let (from, to, stones) = (cell(from)?, cell(to)?, &mut setup[mark.index()]);
                let span = |a: u8, b: u8| a.min(b)..=a.max(b);
                // More than the board holds is sure to be refused, so there is no need to list them all.
                let room = (rules.area() + 1).saturating_sub(stones.len());
                stones.extend(
                    span(from.row, to.row)
                        .flat_map(|row| {
                            span(from.column, to.column).map(move |column| Cell::new(column, row))
                        })
                        .take(room),
                );
            }
            "AB" | "AW" | "AE" => return Err(RecordError::LateSetup { number }),
            // Passes that end a record change nothing.
            "B" | "W" if value.is_empty() || value == "tt" && rules.size() <= 19 => {
                first_pass = first_pass.or(Some(number))
            }
            "B" | "W" => match first_pass {
                Some(number) => return Err(RecordError::Pass { number }),
                None => played.push((mark, cell(value)?)),
            },
            _ => {}
        }
    }
    super::record(rules, &alternate(&setup, &played)?, stamp, has_more)
}

fn coordinates(text: &str, rules: Rules) -> Option<(i64, i64)> {
    // Capitals are the columns past z, so on a smaller board they can only be the small letters.
    let index = |letter: u8| {
        LETTERS.iter().position(|&known| {
            known
                == if rules.size() <= 26 {
                    letter.to_ascii_lowercase()
                } else {
                    letter
                }
        })
    };
    let &[x, y] = text.as_bytes() else {
        return None;
    };
    Some((index(x)? as i64, index(y)? as i64))
}

fn alternate(
    [crosses, noughts]: &[Vec<Cell>; 2],
    played: &[(Mark, Cell)],
) -> Result<Vec<Cell>, RecordError> {
    if !(noughts.len()..=noughts.len() + 1).contains(&crosses.len()) {
        return Err(RecordError::UnevenSetup {
            crosses: crosses.len(),
            noughts: noughts.len(),
        });
    }
    let mut moves: Vec<Cell> = (0..crosses.len())
        .flat_map(|at| [crosses.get(at), noughts.get(at)])
        .flatten()
        .copied()
        .collect();
    for &(mark, cell) in played {
        if mark != Mark::after(moves.len()) {
            return Err(RecordError::OutOfTurn {
                number: moves.len() + 1,
                expected: !mark,
            });
        }
        moves.push(cell);
    }
    Ok(moves)
}

pub fn write(game: &Game, stamp: Stamp) -> Option<String> {
    let rules = Some(game.rules()).filter(|rules| rules.size() <= LARGEST_BOARD)?;
    let colour = |mark: Mark| ["B", "W"][mark.index()];
    let result = match (stamp.resigned, game.outcome()) {
        (Some(loser), _) => format!("RE[{}+R]", colour(!loser)),
        (None, Outcome::Won(winner)) => format!("RE[{}+]", colour(winner)),
        (None, Outcome::Draw) => "RE[0]".into(),
        (None, Outcome::Playing) => String::new(),
    };
    let moves = game.stones().map(|(cell, mark)| {
        let [x, y] = <[u8; 2]>::from(rules.screen_place(cell))
            .map(|at| char::from(LETTERS[usize::from(at)]));
        format!(";{}[{x}{y}]", colour(mark))
    });
    Some(format!(
        "(;FF[4]GM[4]CA[UTF-8]SZ[{}]GC[{stamp}]{result}\n{})\n",
        rules.size(),
        moves.collect::<String>()
    ))
}

//! From the properties of the main line to a game.

use super::{
    LETTERS,
    scan::{self, Property},
};
use crate::{
    game::{Cell, Mark, Rules},
    notation::{Assumed, Record, RecordError, Stamp, line_at, record, square},
};

/// On boards up to this size `tt` is a pass.
const LARGEST_WITH_TT_PASS: u8 = 19;
const SMALL_LETTERS: u8 = 26;

pub fn read(text: &str, start: usize, assumed: Assumed) -> Result<Record, RecordError> {
    let main_line = scan::main_line(text, start)?;
    let stamp = stamp(&main_line.properties)?;
    let rules = stamp.rules(assumed)?;
    let mut stones = Stones {
        text,
        rules,
        set_up: Default::default(),
        played: Vec::new(),
        first_pass: None,
    };
    for property in &main_line.properties {
        stones.take(property)?;
    }
    let has_more = scan::find_start(&text[main_line.end..]).is_some();
    record(rules, &stones.in_turn()?, stamp, has_more)
}

fn stamp(properties: &[Property<'_>]) -> Result<Stamp, RecordError> {
    let values = |name: &'static str| {
        properties
            .iter()
            .filter(move |property| property.name == name)
            .map(|property| property.value)
    };
    let mut stamp = values("GC").find_map(Stamp::find).unwrap_or_default();
    if let Some(size) = values("SZ").next() {
        // A garbled number becomes zero, which the rules refuse.
        let [width, height] = pair(size).map(|side| side.trim().parse().unwrap_or(0));
        stamp.size = Some(square(width, height)?);
    }
    Ok(stamp)
}

/// The halves of `a:b`; a single value stands for both.
fn pair(value: &str) -> [&str; 2] {
    value.split_once(':').unwrap_or((value, value)).into()
}

struct Stones<'a> {
    text: &'a str,
    rules: Rules,
    /// By mark.
    set_up: [Vec<Cell>; 2],
    played: Vec<(Mark, Cell)>,
    first_pass: Option<usize>,
}

impl Stones<'_> {
    fn take(&mut self, property: &Property<'_>) -> Result<(), RecordError> {
        match property.name.as_str() {
            "AB" | "AW" | "AE" if property.value.is_empty() => Ok(()),
            "AB" if self.played.is_empty() => self.set_up(Mark::X, property),
            "AW" if self.played.is_empty() => self.set_up(Mark::O, property),
            "AB" | "AW" | "AE" => Err(RecordError::LateSetup {
                number: self.next_number(),
            }),
            "B" => self.play(Mark::X, property),
            "W" => self.play(Mark::O, property),
            _ => Ok(()),
        }
    }

    fn next_number(&self) -> usize {
        let [crosses, noughts] = &self.set_up;
        crosses.len() + noughts.len() + self.played.len() + 1
    }

    fn set_up(&mut self, mark: Mark, property: &Property<'_>) -> Result<(), RecordError> {
        let [from, to] = pair(property.value);
        let from = self.cell(from, property.offset)?;
        let to = self.cell(to, property.offset)?;
        let span = |a: u8, b: u8| a.min(b)..=a.max(b);
        let rectangle = span(from.row, to.row)
            .flat_map(|row| span(from.column, to.column).map(move |column| Cell::new(column, row)));
        let stones = &mut self.set_up[mark.index()];
        // More than the board holds is sure to be refused, so there is no need to list them all.
        let room = (self.rules.area() + 1).saturating_sub(stones.len());
        stones.extend(rectangle.take(room));
        Ok(())
    }

    fn play(&mut self, mark: Mark, property: &Property<'_>) -> Result<(), RecordError> {
        let is_pass = property.value.is_empty()
            || property.value == "tt" && self.rules.size() <= LARGEST_WITH_TT_PASS;
        match self.first_pass {
            // Passes that end a record change nothing.
            Some(_) if is_pass => {}
            Some(number) => return Err(RecordError::Pass { number }),
            None if is_pass => self.first_pass = Some(self.next_number()),
            None => {
                let cell = self.cell(property.value, property.offset)?;
                self.played.push((mark, cell));
            }
        }
        Ok(())
    }

    fn cell(&self, point: &str, offset: usize) -> Result<Cell, RecordError> {
        let number = self.next_number();
        let Some((x, y)) = coordinates(point, self.rules) else {
            return Err(RecordError::NotAMove {
                line: line_at(self.text, offset),
                number,
                text: point.into(),
            });
        };
        self.rules
            .screen_cell(x, y)
            .ok_or_else(|| RecordError::OffBoard {
                number,
                text: point.into(),
                size: self.rules.size(),
            })
    }

    /// The set-up stones as if they had been played by turns, and then the moves.
    fn in_turn(&self) -> Result<Vec<Cell>, RecordError> {
        let [crosses, noughts] = &self.set_up;
        if !(noughts.len()..=noughts.len() + 1).contains(&crosses.len()) {
            return Err(RecordError::UnevenSetup {
                crosses: crosses.len(),
                noughts: noughts.len(),
            });
        }
        let mut moves = Vec::new();
        for (turn, &cross) in crosses.iter().enumerate() {
            moves.push(cross);
            moves.extend(noughts.get(turn));
        }
        for &(mark, cell) in &self.played {
            let expected = Mark::after(moves.len());
            if mark != expected {
                let number = moves.len() + 1;
                return Err(RecordError::OutOfTurn { number, expected });
            }
            moves.push(cell);
        }
        Ok(moves)
    }
}

fn coordinates(point: &str, rules: Rules) -> Option<(i64, i64)> {
    let index = |mut letter: u8| {
        // Capitals are the columns past z, so on a smaller board they can only be the small letters.
        if rules.size() <= SMALL_LETTERS {
            letter.make_ascii_lowercase();
        }
        LETTERS.iter().position(|&known| known == letter)
    };
    let &[x, y] = point.as_bytes() else {
        return None;
    };
    Some((index(x)? as i64, index(y)? as i64))
}

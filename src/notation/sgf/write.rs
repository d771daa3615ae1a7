//! A game as SGF.

use super::{LARGEST_BOARD, LETTERS};
use crate::{
    game::{Mark, Outcome, Rule},
    model::{Names, Settlement},
    notation::{Record, Stamp},
};

/// `None` on a board that SGF has too few letters for.
pub fn write(record: &Record) -> Option<String> {
    let rules = record.game.rules();
    let size = rules.size();
    if size > LARGEST_BOARD {
        return None;
    }
    let stamp = Stamp {
        names: Names::default(),
        date: None,
        ..record.stamp()
    };
    let facts = [
        ("RU", Some(rule(rules.rule()).into())),
        ("PB", record.names.x.as_ref().map(ToString::to_string)),
        ("PW", record.names.o.as_ref().map(ToString::to_string)),
        ("DT", record.origin.date.map(|date| date.to_string())),
        ("RE", result(record)),
    ];
    let mut file = format!("(;FF[4]GM[4]CA[UTF-8]SZ[{size}]GC[{stamp}]");
    for (name, value) in facts {
        if let Some(value) = value {
            // An opening bracket needs no escape, but without one a name could look like a property.
            let escaped = value
                .replace('\\', "\\\\")
                .replace(']', "\\]")
                .replace('[', "\\[");
            file += &format!("{name}[{escaped}]");
        }
    }
    file.push('\n');
    for (cell, mark) in record.game.stones() {
        let (x, y) = rules.screen_place(cell);
        file += &format!(";{}[{}{}]", colour(mark), letter(x), letter(y));
    }
    Some(file + ")\n")
}

fn rule(rule: Rule) -> &'static str {
    match rule {
        Rule::Renju => "Renju",
        other => other.name(),
    }
}

fn result(record: &Record) -> Option<String> {
    let cause = match record.settlement {
        Some(Settlement::Resigned(_)) => "R",
        Some(Settlement::OutOfTime(_) | Settlement::Abandoned(_)) => "T",
        _ => "",
    };
    match record.outcome() {
        Outcome::Won(winner) => Some(format!("{}+{cause}", colour(winner))),
        Outcome::Draw => Some("0".into()),
        Outcome::Playing => None,
    }
}

fn colour(mark: Mark) -> char {
    match mark {
        Mark::X => 'B',
        Mark::O => 'W',
    }
}

fn letter(coordinate: u8) -> char {
    LETTERS[usize::from(coordinate)].into()
}

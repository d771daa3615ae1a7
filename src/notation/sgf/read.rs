//! From the properties of each main line to a game.

use super::{
    LETTERS,
    scan::{self, Property},
};
use crate::{
    game::{Cell, Mark, Rules},
    model::RuleSource,
    notation::{
        Chosen, ReadError, Record, RecordError, RecordList, Stamp, result_words, stamp::pairs,
    },
};

/// On boards up to this size `tt` is a pass.
const LARGEST_WITH_TT_PASS: u8 = 19;
const SMALL_LETTERS: u8 = 26;
/// The value of `GM` for gomoku and renju.
const THIS_GAME: &str = "4";
/// An editor for Go writes one of these into `RU`, whatever was played on its board.
const GO_RULES: [&str; 6] = ["japanese", "chinese", "korean", "aga", "nz", "goe"];

pub fn read(text: &str, start: usize, games: &mut RecordList) -> Result<(), ReadError> {
    let mut next = Some(start);
    while let Some(start) = next {
        let main_line = scan::main_line(text, start)?;
        let end = main_line.end;
        // A parenthesis too many would cut the game short.
        if text[end..].trim_start().starts_with(';') && text[end..].contains('[') {
            return Err(RecordError::Broken.at(text, end - 1..end));
        }
        read_game(text, &main_line.properties, games)?;
        next = (end..text.len()).find(|&at| scan::opens(&text.as_bytes()[at..]));
    }
    Ok(())
}

/// People also save five in a row with editors for Go. Such a record is taken only if its last move
/// makes a line, or the person has chosen a rule for it.
fn read_game(text: &str, properties: &[Property], games: &mut RecordList) -> Result<(), ReadError> {
    let is_other_game = |it: &&Property| it.name == "GM" && !["", THIS_GAME].contains(&&*it.value);
    let Some(other) = properties.iter().find(is_other_game) else {
        return add_game(text, &Vec::from_iter(properties), games);
    };
    let is_go_rule =
        |it: &Property| it.name == "RU" && GO_RULES.contains(&&*it.value.to_lowercase());
    let properties: Vec<&Property> = properties.iter().filter(|it| !is_go_rule(it)).collect();
    if games.chosen.rule.is_some() {
        return add_game(text, &properties, games);
    }
    // The trial is made apart, so that a refused game is not counted among those before the fault.
    let trial = RecordList::collect(games.chosen, |it| add_game(text, &properties, it));
    let is_ours = |record: &Record| {
        record.origin.rule == RuleSource::Named || !record.game.winning_line().is_empty()
    };
    if !trial.is_ok_and(|records| records.iter().all(is_ours)) {
        let error = RecordError::OtherGame(format!("GM[{}]", other.value));
        return Err(error.at(text, other.span.clone()));
    }
    add_game(text, &properties, games)
}

fn add_game(text: &str, properties: &[&Property], games: &mut RecordList) -> Result<(), ReadError> {
    let fault = |error: RecordError, property: &Property| error.at(text, property.span.clone());
    let mut stamp = Stamp::default();
    // Backwards, so that the first of two values holds, and the comment's stamp yields to the rest.
    let (comments, others): (Vec<&Property>, Vec<_>) =
        properties.iter().partition(|it| it.name == "GC");
    for property in comments.into_iter().rev().chain(others.into_iter().rev()) {
        take_fact(&mut stamp, property, games.chosen).map_err(|error| fault(error, property))?;
    }
    let mut stones = NodeStones {
        rules: games.rules(&stamp)?,
        set_up: Default::default(),
        played: Vec::new(),
        first_pass: None,
        to_move: None,
    };
    for property in properties {
        let taken = stones.take(property);
        taken.map_err(|error| fault(error, property))?;
    }
    let (moves, sources): (Vec<Cell>, Vec<&Property>) = stones.in_turn(text)?.into_iter().unzip();
    games.add(&stamp, &moves, |error, ply| fault(error, sources[ply]))?;
    Ok(())
}

fn take_fact(stamp: &mut Stamp, property: &Property, chosen: Chosen) -> Result<(), RecordError> {
    let value = property.value.as_str();
    match property.name.as_str() {
        "GC" => {
            // Among other people's words a K may be anything, such as the factor of a rating.
            let is_stamp = Stamp::is_ours(value) || !value.contains(char::is_whitespace);
            let mut facts = pairs(value).filter(|(key, _)| is_stamp || key != "k");
            facts.try_for_each(|(key, value)| stamp.set(&key, &value, chosen))
        }
        "SZ" => stamp.set("size", &value.replace(':', "x"), chosen),
        "PB" => stamp.set("black", value, chosen),
        "PW" => stamp.set("white", value, chosen),
        "DT" => stamp.set("date", value, chosen),
        "RU" => stamp.set("rule", value, chosen),
        "RE" => {
            stamp.settlement = stamp.settlement.or(result_words::read(value)?);
            Ok(())
        }
        _ => Ok(()),
    }
}

fn colour(value: &str) -> Option<Mark> {
    match value {
        "B" | "b" | "1" => Some(Mark::X),
        "W" | "w" | "2" => Some(Mark::O),
        _ => None,
    }
}

/// The halves of `a:b`; a single value stands for both.
fn pair(value: &str) -> [&str; 2] {
    value.split_once(':').unwrap_or((value, value)).into()
}

/// A stone and the property that places it.
type Stone<'a> = (Cell, &'a Property);

struct NodeStones<'a> {
    rules: Rules,
    /// By mark.
    set_up: [Vec<Stone<'a>>; 2],
    played: Vec<(Mark, Stone<'a>)>,
    first_pass: Option<usize>,
    /// Whose turn the record says it is, unless a move has followed.
    to_move: Option<(Mark, &'a Property)>,
}

impl<'a> NodeStones<'a> {
    fn take(&mut self, property: &'a Property) -> Result<(), RecordError> {
        match property.name.as_str() {
            "AB" | "AW" | "AE" if property.value.is_empty() => Ok(()),
            "AB" if self.played.is_empty() => self.set_up(Mark::X, property),
            "AW" if self.played.is_empty() => self.set_up(Mark::O, property),
            "AB" | "AW" | "AE" => Err(RecordError::LateSetup {
                number: self.next_number(),
            }),
            "B" => self.play(Mark::X, property),
            "W" => self.play(Mark::O, property),
            "PL" => {
                self.to_move = colour(&property.value).map(|mark| (mark, property));
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn next_number(&self) -> usize {
        let [crosses, noughts] = &self.set_up;
        crosses.len() + noughts.len() + self.played.len() + 1
    }

    fn set_up(&mut self, mark: Mark, property: &'a Property) -> Result<(), RecordError> {
        let [from, to] = pair(&property.value);
        let from = self.cell(from)?;
        let to = self.cell(to)?;
        let span = |a: u8, b: u8| a.min(b)..=a.max(b);
        let rectangle = span(from.row, to.row)
            .flat_map(|row| span(from.column, to.column).map(move |column| Cell::new(column, row)));
        let stones = &mut self.set_up[mark.index()];
        // More than the board holds is sure to be refused, so there is no need to list them all.
        let room = (self.rules.area() + 1).saturating_sub(stones.len());
        stones.extend(rectangle.take(room).map(|cell| (cell, property)));
        Ok(())
    }

    fn play(&mut self, mark: Mark, property: &'a Property) -> Result<(), RecordError> {
        let is_pass = property.value.is_empty()
            || property.value == "tt" && self.rules.size() <= LARGEST_WITH_TT_PASS;
        self.to_move = None;
        match self.first_pass {
            // Passes that end a record change nothing.
            Some(_) if is_pass => {}
            Some(number) => return Err(RecordError::Pass { number }),
            None if is_pass => self.first_pass = Some(self.next_number()),
            None => {
                let cell = self.cell(&property.value)?;
                self.played.push((mark, (cell, property)));
            }
        }
        Ok(())
    }

    fn cell(&self, point: &str) -> Result<Cell, RecordError> {
        let number = self.next_number();
        let text = point.into();
        let Some((x, y)) = coordinates(point, self.rules) else {
            return Err(RecordError::NotAMove { number, text });
        };
        let size = self.rules.size();
        let cell = self.rules.screen_cell(x, y);
        cell.ok_or(RecordError::OffBoard { number, text, size })
    }

    /// The set-up stones as if they had been played by turns, and then the moves.
    fn in_turn(&self, text: &str) -> Result<Vec<Stone<'a>>, ReadError> {
        let [crosses, noughts] = &self.set_up;
        if !(noughts.len()..=noughts.len() + 1).contains(&crosses.len()) {
            let uneven = RecordError::UnevenSetup {
                crosses: crosses.len(),
                noughts: noughts.len(),
            };
            return Err(uneven.into());
        }
        let check_turn = |mark: Mark, ply: usize, property: &Property| {
            let expected = Mark::after(ply);
            if mark == expected {
                return Ok(());
            }
            let number = ply + 1;
            Err(RecordError::OutOfTurn { number, expected }.at(text, property.span.clone()))
        };
        let mut moves = Vec::new();
        for (turn, &cross) in crosses.iter().enumerate() {
            moves.push(cross);
            moves.extend(noughts.get(turn));
        }
        for &(mark, stone) in &self.played {
            check_turn(mark, moves.len(), stone.1)?;
            moves.push(stone);
        }
        if let Some((mark, property)) = self.to_move {
            check_turn(mark, moves.len(), property)?;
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

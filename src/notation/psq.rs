//! Piskvork's format: a header, one-based `x,y[,ms]` from the top left, then a few trailing lines.

use super::{Assumed, Record, RecordError, Stamp, find_size, square};
use crate::game::{Cell, Game};

/// Two players' names, a result, and a line such as `1,Fastgame`.
const LONGEST_TRAILER: usize = 4;

fn header(line: &str) -> Option<(i64, i64)> {
    line.trim_start_matches(['"', ' ', '\t', '\u{feff}'])
        .get(..9)
        .filter(|start| start.eq_ignore_ascii_case("piskvorky"))
        .and_then(|_| find_size(line))
}

/// A title that merely looks like the header is followed by cells, not by numbers.
pub fn recognises(text: &str) -> bool {
    let mut lines = text
        .lines()
        .filter(|line| !line.trim().is_empty())
        .skip_while(|line| header(line).is_none());
    lines.next().is_some()
        && lines
            .next()
            .is_none_or(|line| !super::text::has_cell(line) || Stamp::find(line).is_some())
}

fn fields(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c.is_whitespace() || ",;\"".contains(c))
        .filter(|field| !field.is_empty())
}

fn numbers(line: &str) -> Option<Vec<i64>> {
    fields(line)
        .map(|field| field.parse().ok())
        .collect::<Option<Vec<_>>>()
        .filter(|numbers| (2..=3).contains(&numbers.len()))
}

pub fn read(text: &str, assumed: Assumed) -> Result<Record, RecordError> {
    let mut lines = (1..)
        .zip(text.lines())
        .filter(|(_, line)| fields(line).next().is_some());
    let (width, height) = lines
        .find_map(|(_, line)| header(line))
        .ok_or(RecordError::NoRecord)?;
    let mut body: Vec<(usize, &str)> = lines.collect();
    let next_game = body.iter().position(|(_, line)| header(line).is_some());
    body.truncate(next_game.unwrap_or(usize::MAX));
    let (moves, trailer) = body.split_at(
        body.iter()
            .take_while(|(_, line)| numbers(line).is_some())
            .count(),
    );

    if let Some(&(line, text)) = trailer.first()
        && (trailer.len() > LONGEST_TRAILER || hides_a_move(trailer))
    {
        return Err(RecordError::NotAMove {
            line,
            number: moves.len() + 1,
            text: text.into(),
        });
    }
    let stamp = Stamp {
        size: Some(square(width, height)?),
        ..trailer
            .iter()
            .find_map(|(_, line)| Stamp::find(line))
            .unwrap_or_default()
    };
    let rules = stamp.rules(assumed)?;
    let cell = |(number, &(_, line)): (usize, &(usize, &str))| {
        let cell = numbers(line)
            .and_then(|at| rules.screen_cell(at[0].checked_sub(1)?, at[1].checked_sub(1)?));
        cell.ok_or_else(|| RecordError::OffBoard {
            number,
            text: line.into(),
            size: rules.size(),
        })
    };
    let cells: Vec<Cell> = (1..).zip(moves).map(cell).collect::<Result<_, _>>()?;
    super::record(rules, &cells, stamp, next_game.is_some())
}

/// Whether what follows the moves is really a garbled move, perhaps with more moves after it.
fn hides_a_move(trailer: &[(usize, &str)]) -> bool {
    trailer.iter().enumerate().any(|(at, (_, line))| {
        let (fields, is_last): (Vec<&str>, _) = (fields(line).collect(), at + 1 == trailer.len());
        match fields[..] {
            ["0" | "1" | "2", rule]
                if is_last && rule.len() > 2 && rule.chars().all(char::is_alphabetic) =>
            {
                false
            }
            [first, _, ..] if at == 0 => line.contains(',') && first.parse::<u32>().is_ok(),
            _ => numbers(line).is_some() && (fields.len() == 3 || !is_last),
        }
    })
}

/// The stamp stands in for the first player's name.
pub fn write(game: &Game, stamp: Stamp) -> String {
    let (rules, size) = (game.rules(), game.rules().size());
    let moves = game
        .moves()
        .iter()
        .map(|&cell| rules.screen_place(cell))
        .map(|(x, y)| format!("{},{},0\r\n", x + 1, y + 1));
    format!(
        "Piskvorky {size}x{size}, 11:11, 0\r\n{}{stamp}\r\ninarow\r\n-1\r\n",
        moves.collect::<String>()
    )
}

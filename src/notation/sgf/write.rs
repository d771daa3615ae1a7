//! A game as SGF.

use super::{LARGEST_BOARD, LETTERS};
use crate::{
    game::{Game, Mark, Outcome},
    model::Settlement,
    notation::Stamp,
};

/// `None` on a board that SGF has too few letters for.
pub fn write(game: &Game, stamp: Stamp) -> Option<String> {
    let rules = game.rules();
    let size = rules.size();
    if size > LARGEST_BOARD {
        return None;
    }
    let result = match (stamp.settlement, game.outcome()) {
        (Some(Settlement::Resigned(loser)), _) => format!("RE[{}+R]", colour(!loser)),
        (Some(Settlement::OutOfTime(loser) | Settlement::Abandoned(loser)), _) => {
            format!("RE[{}+T]", colour(!loser))
        }
        (None, Outcome::Won(winner)) => format!("RE[{}+]", colour(winner)),
        (Some(Settlement::DrawAgreed), _) | (None, Outcome::Draw) => "RE[0]".into(),
        (None, Outcome::Playing) => String::new(),
    };
    let mut moves = String::new();
    for (cell, mark) in game.stones() {
        let (x, y) = rules.screen_place(cell);
        moves += &format!(";{}[{}{}]", colour(mark), letter(x), letter(y));
    }
    Some(format!(
        "(;FF[4]GM[4]CA[UTF-8]SZ[{size}]GC[{stamp}]{result}\n{moves})\n"
    ))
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

//! The fours and open threes that stand on the board, and the cells that answer them.

use super::stones_in_line;
use crate::{
    engine::{Line, Position, Tactics, Threat},
    game::{Cell, DIRECTIONS, Game, Mark, Outcome},
};

/// As everywhere, a "four" lacks one stone and a "three" two, whatever the win length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MenaceKind {
    Four,
    OpenThree,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Menace {
    pub owner: Mark,
    pub kind: MenaceKind,
    /// In their order along the line.
    pub stones: Vec<Cell>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Menaces {
    /// Both sides', the fours first.
    pub lines: Vec<Menace>,
    /// The cells with which the side to move stops all that the other side threatens. Empty if
    /// nothing is threatened, if no one stone is enough, or if it can win at once.
    pub answers: Vec<Cell>,
}

impl Menaces {
    pub fn of(game: &Game) -> Menaces {
        if game.outcome() != Outcome::Playing {
            return Menaces::default();
        }
        let mut position = Position::of(game);
        let mut lines = Vec::new();
        for kind in [MenaceKind::Four, MenaceKind::OpenThree] {
            for owner in Mark::BOTH {
                lines.extend(menaces(&position, owner, kind));
            }
        }
        Menaces {
            lines,
            answers: answers(&mut position),
        }
    }
}

/// The cells where `mark` would win at once.
pub(super) fn winning_cells(position: &Position, mark: Mark) -> impl Iterator<Item = Cell> {
    let fours = position.fours(mark);
    let fives = fours.filter(move |&point| position.threat(point, mark) == Threat::Five);
    fives.map(|point| position.cell(point))
}

/// See `Menaces::answers`.
pub(super) fn answers(position: &mut Position) -> Vec<Cell> {
    let other = !position.turn();
    let mut defences = Vec::new();
    if position.count(other, Threat::Five) > 0 {
        if let Tactics::MustBlock(block) = position.tactics() {
            defences = position.blocks(block);
        }
    } else if !menaces(position, other, MenaceKind::OpenThree).is_empty() {
        position.defences(&mut defences);
        defences.retain(|&point| {
            position.play(point);
            let is_stopped = position.fork(other).is_none();
            position.undo();
            is_stopped
        });
    }
    let mut cells: Vec<Cell> = defences.iter().map(|&it| position.cell(it)).collect();
    cells.sort_unstable();
    cells
}

fn menaces(position: &Position, owner: Mark, kind: MenaceKind) -> Vec<Menace> {
    let (threat, line) = match kind {
        MenaceKind::Four => (Threat::Five, Line::Five),
        // With three in a row, a "three" is a lone stone, which nobody would call a threat.
        MenaceKind::OpenThree if position.rules().win_length() == 3 => return Vec::new(),
        MenaceKind::OpenThree => (Threat::Fork, Line::OpenFour),
    };
    let mut found = Vec::new();
    for point in position.fours(owner) {
        if position.threat(point, owner) != threat || position.is_foul_for(owner, point) {
            continue;
        }
        let lines = position.lines(point, owner);
        for direction in (0..DIRECTIONS.len()).filter(|&it| lines.get(it) == line) {
            let menace = Menace {
                owner,
                kind,
                stones: stones_in_line(position, position.cell(point), direction, owner),
            };
            if !found.contains(&menace) {
                found.push(menace);
            }
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{cells, game};

    #[test]
    fn each_line_is_listed_once_with_the_cells_that_stop_it() {
        for (moves, kinds, answers) in [
            ("h8 a1 i8 a15", &[][..], ""),
            ("h8 a1 i8 a15 j8", &[MenaceKind::OpenThree], "g8 k8"),
            (
                "h8 a1 i8 a2 o15 a3 k8",
                &[MenaceKind::OpenThree],
                "g8 j8 l8",
            ),
            ("h8 g8 i8 a1 j8 a15 k8", &[MenaceKind::Four], "l8"),
            ("h8 a1 i8 a5 j8 a9 k8", &[MenaceKind::Four], ""),
            (
                "f8 a1 g8 a5 h10 a9 h9 a13 h8",
                &[MenaceKind::OpenThree; 2],
                "",
            ),
        ] {
            let menaces = Menaces::of(&game(15, 5, moves));
            let found: Vec<MenaceKind> = menaces.lines.iter().map(|line| line.kind).collect();
            assert_eq!(found, kinds, "{moves}");
            assert_eq!(menaces.answers, cells(answers), "{moves}");
        }
    }
}

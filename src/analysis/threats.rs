//! The fours and open threes that stand on the board, and the cells that answer them.

use super::{Motif, stones_in_line};
use crate::{
    engine::{Line, Position, Tactics, Threat},
    game::{Cell, DIRECTIONS, Game, Mark, Outcome},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ThreatLine {
    pub owner: Mark,
    /// `Four` or `OpenThree`.
    pub motif: Motif,
    /// In their order along the line.
    pub stones: Vec<Cell>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Threats {
    /// Both sides', the fours first.
    pub lines: Vec<ThreatLine>,
    /// The cells with which the side to move stops all that the other side threatens. Empty if
    /// nothing is threatened, if no one stone is enough, or if it can win at once.
    pub answers: Vec<Cell>,
}

impl Threats {
    pub fn of(game: &Game) -> Threats {
        if game.outcome() != Outcome::Playing {
            return Threats::default();
        }
        let mut position = Position::of(game);
        let mut lines = Vec::new();
        for motif in [Motif::Four, Motif::OpenThree] {
            for owner in Mark::BOTH {
                lines.extend(threat_lines(&position, owner, motif));
            }
        }
        Threats {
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

/// See `Threats::answers`.
pub(super) fn answers(position: &mut Position) -> Vec<Cell> {
    let other = !position.turn();
    let mut defences = Vec::new();
    if position.count(other, Threat::Five) > 0 {
        if let Tactics::MustBlock(block) = position.tactics() {
            defences = position.blocks(block);
        }
    } else if !threat_lines(position, other, Motif::OpenThree).is_empty() {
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

fn threat_lines(position: &Position, owner: Mark, motif: Motif) -> Vec<ThreatLine> {
    let line = match motif {
        Motif::Four => Line::Five,
        _ => Line::OpenFour,
    };
    let mut found = Vec::new();
    for point in position.fours(owner) {
        if Motif::at(position, point, owner) != Some(motif) || position.is_foul_for(owner, point) {
            continue;
        }
        let lines = position.lines(point, owner);
        for direction in (0..DIRECTIONS.len()).filter(|&it| lines.get(it) == line) {
            let threat = ThreatLine {
                owner,
                motif,
                stones: stones_in_line(position, position.cell(point), direction, owner),
            };
            if !found.contains(&threat) {
                found.push(threat);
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
        for (moves, motifs, answers) in [
            ("h8 a1 i8 a15", &[][..], ""),
            ("h8 a1 i8 a15 j8", &[Motif::OpenThree], "g8 k8"),
            ("h8 a1 i8 a2 o15 a3 k8", &[Motif::OpenThree], "g8 j8 l8"),
            ("h8 g8 i8 a1 j8 a15 k8", &[Motif::Four], "l8"),
            ("h8 a1 i8 a5 j8 a9 k8", &[Motif::Four], ""),
            ("f8 a1 g8 a5 h10 a9 h9 a13 h8", &[Motif::OpenThree; 2], ""),
        ] {
            let threats = Threats::of(&game(15, 5, moves));
            let found: Vec<Motif> = threats.lines.iter().map(|line| line.motif).collect();
            assert_eq!(found, motifs, "{moves}");
            assert_eq!(threats.answers, cells(answers), "{moves}");
        }
    }
}

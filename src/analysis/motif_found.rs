//! Finds the motifs by which a game was won, in the last moves for which the win is proved.

use serde::{Deserialize, Serialize};

use super::{GameEvaluation, Idea, Motif, Value, stones_in_line};
use crate::{
    engine::{Line, Position, Threat},
    game::{Cell, DIRECTIONS, Game, Outcome},
};

/// A motif found in a game, named by the idea that it teaches.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MotifFound {
    pub idea: Idea,
    /// The move, counted from one, after which all of `cells` are down.
    pub ply: usize,
    /// The winner's stones that make it up. Those of a sequence are in the order played.
    pub cells: Vec<Cell>,
}

/// The winner's moves from some position to the end, all of which kept a proved win.
struct Stretch {
    cells: Vec<Cell>,
    is_all_fours: bool,
    is_all_forcing: bool,
}

impl MotifFound {
    /// The motifs in the evaluated game's win, after its first `given` moves.
    pub fn all_in(evaluation: &mut GameEvaluation<'_>, given: usize) -> Vec<MotifFound> {
        let game = evaluation.game();
        if !matches!(game.outcome(), Outcome::Won(_)) {
            return Vec::new();
        }
        let mut motifs = Vec::new();
        let mut stretch = Stretch {
            cells: Vec::new(),
            is_all_fours: true,
            is_all_forcing: true,
        };
        let earliest = evaluation.first().max(given);
        for ply in (earliest..game.moves().len()).rev().step_by(2) {
            if evaluation.verdict(ply + 1).value != Value::Loss {
                break;
            }
            // The win counts as the shorter of the judge's line and the one played. So neither a slow
            // winner nor a defence that was never tried makes it longer.
            let needed = evaluation.verdict(ply).winning_moves();
            let position = evaluation.judge_at(ply).position();
            stretch.prepend(position, game.moves()[ply]);
            let moves = needed.min(stretch.cells.len());
            motifs.extend(shape_made(game, position, moves));
            motifs.extend(stretch.sequences(game, moves));
        }
        motifs.retain(|found| found.ply > given);
        motifs
    }
}

impl Stretch {
    fn prepend(&mut self, position: &Position, cell: Cell) {
        let point = position.point(cell);
        let threat = position.threat(point, position.turn());
        let is_block = position.threat(point, !position.turn()) == Threat::Five;
        self.cells.insert(0, cell);
        self.is_all_fours &= threat >= Threat::Four;
        self.is_all_forcing &= threat >= Threat::Three || is_block;
    }

    fn sequences(&self, game: &Game, moves: usize) -> Vec<MotifFound> {
        let win_length = game.rules().win_length();
        // A four with a three is an idea of its own, and does not count as a run of fours.
        let is_run = self.is_all_fours && (moves > 3 || win_length == 3);
        let is_shown = |idea: Idea| match idea {
            Idea::RunOfFours => is_run,
            Idea::ThreatSequence => self.is_all_forcing && !self.is_all_fours,
            Idea::LongSequence => self.is_all_forcing,
            _ => true,
        };
        let is_long_enough = |idea: Idea| idea.fewest_moves().is_some_and(|fewest| moves >= fewest);
        let ideas = Idea::path(win_length).iter().copied();
        ideas
            .filter(|&idea| is_long_enough(idea) && is_shown(idea))
            .map(|idea| MotifFound {
                idea,
                ply: game.moves().len(),
                cells: self.cells.clone(),
            })
            .collect()
    }
}

/// What the game's next move made of `position`, if its stone is part of the winning line.
fn shape_made(game: &Game, position: &Position, moves: usize) -> Option<MotifFound> {
    let ply = position.stones();
    let cell = game.moves()[ply];
    if !game.winning_line().contains(&cell) {
        return None;
    }
    let own = position.turn();
    let motif = Motif::of(position, cell, moves);
    if let Some(idea) = Idea::of_double_threat(motif) {
        return Some(MotifFound {
            idea,
            ply: ply + 1,
            cells: [motif.stones(position, cell, own), vec![cell]].concat(),
        });
    }

    let lines = position.lines(position.point(cell), own);
    let three = (0..DIRECTIONS.len())
        .filter(|&direction| lines.get(direction) == Line::OpenFour)
        .map(|direction| stones_in_line(position, cell, direction, own))
        .find(|stones| stones.iter().all(|it| game.winning_line().contains(it)))?;
    let last_stone = game.moves().iter().rposition(|it| three.contains(it))?;
    Some(MotifFound {
        idea: Idea::of_three(&three),
        ply: last_stone + 1,
        cells: three,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        engine::Control,
        testing::{cells, game},
    };

    fn motifs(game: &Game, given: usize) -> Vec<MotifFound> {
        MotifFound::all_in(
            &mut GameEvaluation::of(game, 0, &Control::default()).unwrap(),
            given,
        )
    }

    fn ideas(size: i64, win_length: i64, moves: &str) -> Vec<Idea> {
        let found = motifs(&game(size, win_length, moves), 0);
        let mut ideas: Vec<Idea> = found.iter().map(|found| found.idea).collect();
        ideas.sort();
        ideas.dedup();
        ideas
    }

    #[test]
    fn a_lone_line_shows_only_the_open_three_and_points_at_its_stones() {
        let won = game(15, 5, "h8 g8 h7 g7 h6 g6 h5 h4 h9");
        let three = MotifFound {
            idea: Idea::OpenThree,
            ply: 5,
            cells: cells("h6 h7 h8"),
        };
        assert_eq!(motifs(&won, 0), [three]);
        assert_eq!(motifs(&won, 5), []);
    }

    #[test]
    fn each_shape_is_told_from_the_others() {
        for (moves, expected) in [
            ("h8 a1 i8 a5 k8 a9 j8 g8 l8", &[Idea::BrokenThree][..]),
            ("h8 g8 i8 a1 j8 a5 k8 a9 l8", &[]),
            (
                "f8 a1 g8 a5 h10 a9 h9 a13 h8 i8 h7 h6 h11",
                &[Idea::OpenThree, Idea::DoubleThree],
            ),
            (
                "e8 d8 f8 a1 g8 a5 h10 a9 h9 a13 h8 i8 h7 h6 h11",
                &[Idea::OpenThree, Idea::FourThree],
            ),
            (
                "e8 d8 f8 a1 g8 a5 h11 h12 h10 a9 h9 a13 h8 i8 h7",
                &[Idea::DoubleFour],
            ),
        ] {
            assert_eq!(ideas(15, 5, moves), expected, "{moves}");
        }
    }

    #[test]
    fn other_win_lengths_have_the_same_ideas() {
        assert_eq!(ideas(9, 4, "e5 a1 d4 b1 f6 g7 c3"), [Idea::OpenThree]);
        assert_eq!(
            ideas(30, 7, "h8 a1 i8 a5 j8 a9 k8 a13 l8 a17 m8 g8 n8"),
            [Idea::OpenThree]
        );
        assert_eq!(
            ideas(3, 3, "a1 b1 b2 c3 a2 a3 c2"),
            [Idea::DoubleFour, Idea::RunOfFours]
        );
    }
}

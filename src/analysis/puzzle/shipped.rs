//! The puzzles inside the binary, as `inarow puzzles` writes them: one JSON object a line.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::{Puzzle, Solution};
use crate::game::{Cell, Game, Rules};

const SHIPPED: &str = include_str!("shipped.jsonl");

#[derive(Serialize, Deserialize)]
struct StoredPuzzle {
    rules: Rules,
    moves: String,
    #[serde(flatten)]
    solution: Solution,
}

impl Puzzle {
    /// Shortest wins first.
    pub fn shipped() -> &'static [Puzzle] {
        static PUZZLES: LazyLock<Vec<Puzzle>> =
            LazyLock::new(|| SHIPPED.lines().filter_map(Puzzle::from_line).collect());
        &PUZZLES
    }

    pub fn to_line(&self) -> serde_json::Result<String> {
        serde_json::to_string(&StoredPuzzle {
            rules: self.game.rules(),
            moves: self.game.move_list(),
            solution: self.solution,
        })
    }

    fn from_line(text: &str) -> Option<Puzzle> {
        let line: StoredPuzzle = serde_json::from_str(text).ok()?;
        let moves: Result<Vec<Cell>, _> = line.moves.split(' ').map(str::parse).collect();
        Some(Puzzle {
            game: Game::from_moves(line.rules, &moves.ok()?).ok()?,
            solution: line.solution,
        })
    }

    /// The checksum depends on the position alone, so a player's progress survives a new puzzle file.
    pub fn checksum(&self) -> u32 {
        let rules = self.game.rules();
        let mut sum = flate2::Crc::new();
        sum.update(&[rules.size(), rules.win_length()]);
        sum.update(self.game.move_list().as_bytes());
        sum.sum()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

    use super::*;
    use crate::{analysis::Answer, engine::Control, game::Outcome};

    #[test]
    fn every_line_is_a_legal_open_game_with_a_name_of_its_own() {
        let puzzles = Puzzle::shipped();
        assert_eq!(puzzles.len(), SHIPPED.lines().count());
        assert!(puzzles.len() >= 300);
        for puzzle in puzzles {
            assert_eq!(puzzle.game.outcome(), Outcome::Playing);
            assert_eq!(puzzle.game.mark_at(puzzle.solution.first), None);
        }
        let names: HashSet<u32> = puzzles.iter().map(Puzzle::checksum).collect();
        assert_eq!(names.len(), puzzles.len());
    }

    #[test]
    fn they_cover_three_boards_every_length_and_every_motif() {
        let puzzles = Puzzle::shipped();
        let boards: HashSet<Rules> = puzzles.iter().map(|it| it.game.rules()).collect();
        let wanted = [Rules::TIC_TAC_TOE, Rules::ROOMY_FOUR, Rules::GOMOKU];
        assert_eq!(boards, wanted.into());
        for length in 1..=Puzzle::LONGEST {
            let of_length = puzzles.iter().filter(|it| it.solution.wins_in == length);
            assert!(of_length.count() >= 20, "{length}");
        }
        let motifs: HashSet<_> = puzzles.iter().map(|it| it.solution.motif).collect();
        assert_eq!(motifs.len(), 7);
    }

    #[test]
    fn a_sample_is_won_on_the_referees_board_in_the_moves_stated() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        for puzzle in Puzzle::shipped().sample(&mut random, 40) {
            let told = puzzle.to_line().unwrap();
            let Ok((Answer::Wins(line), _)) =
                puzzle.judge(&puzzle.game, puzzle.solution.first, &Control::default())
            else {
                panic!("not proved: {told}");
            };
            assert_eq!(line.wins_in(), puzzle.solution.wins_in, "{told}");
            let mut board = puzzle.game.clone();
            for &cell in line.cells() {
                board.play(cell).unwrap();
            }
            assert_eq!(board.outcome(), Outcome::Won(puzzle.game.turn()), "{told}");
        }
    }
}

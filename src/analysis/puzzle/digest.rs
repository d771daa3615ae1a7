//! Summarises a finished game: the wins to set as puzzles, and the motif that decided a loss.

use serde::{Deserialize, Serialize};

use super::{Puzzle, Solution};
use crate::{
    analysis::{Blunder, Cause, Judge, Motif, SearchEffort, Value},
    engine::{Cancelled, Control},
    game::{Game, Mark, Outcome},
};

/// Only this many last moves are looked at.
const SEARCHED_MOVES: usize = 60;
const MOST_MISSED: usize = 2;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Digest {
    /// The wins that the player missed, shortest first, and then the one that the player lost to.
    pub finds: Vec<WinFound>,
    /// `None` unless the player lost to a proved win.
    pub lost_to: Option<Motif>,
}

/// A win for the side to move after `ply` moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WinFound {
    pub ply: usize,
    pub solution: Solution,
}

impl Digest {
    /// Raise this when a stored digest should be worked out again.
    pub const FORMAT: u32 = 1;

    /// The digest for a player who had `sides`. The `outcome` may be a resignation's.
    pub fn of(
        game: &Game,
        outcome: Outcome,
        sides: &[Mark],
        control: &Control,
    ) -> Result<Digest, Cancelled> {
        let mut judge = Judge::new(game, control);
        let mut digest = Digest {
            finds: missed_wins(game, sides, &mut judge),
            lost_to: None,
        };
        if let Outcome::Won(winner) = outcome
            && sides.contains(&!winner)
        {
            let attack = WinFound::final_attack(game, winner, control)?;
            digest.lost_to = attack.first().map(|start| cause_of_loss(game, start));
            let suffered = attack.into_iter().find(WinFound::is_short);
            let is_new = |new: &WinFound| digest.finds.iter().all(|known| known.ply != new.ply);
            digest.finds.extend(suffered.filter(is_new));
        }
        control.finish(digest)
    }
}

impl WinFound {
    /// The last turns of `winner` that all had a proved win, earliest first.
    pub fn final_attack(
        game: &Game,
        winner: Mark,
        control: &Control,
    ) -> Result<Vec<WinFound>, Cancelled> {
        let mut judge = Judge::new(game, control);
        let moves = game.moves().len();
        let is_open = game.outcome() == Outcome::Playing;
        if is_open
            && game.turn() != winner
            && judge.verdict(SearchEffort::Quick).value != Value::Loss
        {
            return control.finish(Vec::new());
        }
        let plies = moves.saturating_sub(SEARCHED_MOVES)..moves + usize::from(is_open);
        let turns = plies.rev().filter(|&ply| Mark::after(ply) == winner);
        let mut attack: Vec<WinFound> = turns
            .map_while(|ply| WinFound::at(game, ply, &mut judge))
            .collect();
        attack.reverse();
        control.finish(attack)
    }

    pub fn puzzle(&self, game: &Game) -> Puzzle {
        Puzzle {
            game: game.at(self.ply),
            solution: self.solution,
        }
    }

    fn at(game: &Game, ply: usize, judge: &mut Judge) -> Option<WinFound> {
        judge.go_to(game.moves(), ply);
        let solution = judge.solution(SearchEffort::Quick)?;
        Some(WinFound { ply, solution })
    }

    fn is_short(&self) -> bool {
        self.solution.wins_in <= Puzzle::LONGEST
    }
}

fn missed_wins(game: &Game, sides: &[Mark], judge: &mut Judge) -> Vec<WinFound> {
    let moves = game.moves().len();
    let mut missed = Vec::new();
    for ply in (moves.saturating_sub(SEARCHED_MOVES)..moves).rev() {
        if !sides.contains(&Mark::after(ply)) {
            continue;
        }
        let Some(find) = WinFound::at(game, ply, judge).filter(WinFound::is_short) else {
            continue;
        };
        let played = game.moves()[ply];
        let is_taken = match find.solution.wins_in {
            _ if played == find.solution.first => true,
            1 => judge.wins_at_once(played),
            _ => judge.move_verdict(played, SearchEffort::Quick).value == Value::Win,
        };
        if !is_taken {
            missed.push(find);
        }
    }
    missed.sort_by_key(|find| find.solution.wins_in);
    // A win that stayed on the board for several turns is one puzzle.
    missed.dedup_by_key(|find| find.solution.first);
    missed.truncate(MOST_MISSED);
    missed
}

/// Names a loss as a review does: by a line that the loser failed to block, or else by the attack's
/// first move.
fn cause_of_loss(game: &Game, start: &WinFound) -> Motif {
    let loser = !Mark::after(start.ply);
    let plain = Blunder::plain_ones(game, start.ply.saturating_sub(1));
    let ignored = plain.iter().find_map(|blunder| match blunder.cause {
        Cause::Allowed(motif) if blunder.mover() == loser => Some(motif),
        _ => None,
    });
    ignored.unwrap_or(start.solution.motif)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::game;

    fn digest(moves: &str, winner: Mark, side: Mark) -> Digest {
        Digest::of(
            &game(15, 5, moves),
            Outcome::Won(winner),
            &[side],
            &Control::default(),
        )
        .unwrap()
    }

    #[test]
    fn a_loss_is_named_by_what_decided_it() {
        for (moves, motif) in [
            ("h8 g8 i8 a1 j8 a5 k8 a9 l8", Motif::Four),
            ("h8 a1 i8 a5 j8 a9 k8 l8 g8", Motif::OpenThree),
            // The win is forced before the two threes are made.
            ("f8 a1 g8 a5 h10 a9 h9 a13 h8 i8 h7 h6 h11", Motif::Sequence),
        ] {
            let lost = digest(moves, Mark::X, Mark::O);
            assert_eq!(lost.lost_to, Some(motif), "{moves}");
            assert_eq!(lost.finds.len(), 1, "{moves}");
            assert_eq!(digest(moves, Mark::X, Mark::X), Digest::default());
        }
        let forked = game(3, 3, "a1 b2 c3 a3 c1 b1 c2");
        let lost = Digest::of(&forked, forked.outcome(), &[Mark::O], &Control::default()).unwrap();
        assert_eq!(lost.lost_to, Some(Motif::Fork));
    }

    #[test]
    fn a_missed_win_is_found_and_an_early_resignation_gets_no_cause() {
        let missed = digest("h8 g8 i8 a1 j8 a5 k8 a9 o15 l8", Mark::O, Mark::X);
        assert_eq!(missed.finds[0].ply, 8);
        assert_eq!(missed.finds[0].solution.wins_in, 1);
        assert_eq!(missed.lost_to, None);
        assert_eq!(digest("h8 h9", Mark::O, Mark::X), Digest::default());
    }
}

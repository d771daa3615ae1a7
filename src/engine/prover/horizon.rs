//! Proves that a win is not near. The attacker may play anything, so this reaches only a few moves.

use crate::engine::{
    point::Point,
    position::{Position, Tactics},
    shape::Threat,
};

/// The most moves of the attacker's that are looked through.
const FARTHEST: usize = 4;
/// One reply that holds is enough, so only the likeliest are tried.
const MOST_REPLIES: usize = 4;

/// A move after which the other side cannot win with `moves` of its own. `None` proves nothing.
pub fn holding_move(position: &mut Position, moves: usize) -> Option<Point> {
    if moves > FARTHEST {
        return None;
    }
    position.with_wide_candidates(|position| hold(position, moves))
}

fn hold(position: &mut Position, moves: usize) -> Option<Point> {
    let mut replies = Vec::new();
    match position.tactics() {
        Tactics::Wins { by, .. } => return Some(by),
        Tactics::Lost(block) => replies.push(block),
        Tactics::MustBlock(block) => replies = position.blocks(block),
        Tactics::Drawn => return position.legal_points().next(),
        Tactics::Open => {
            position.defences(&mut replies);
            if replies.is_empty() {
                replies.extend(
                    position
                        .candidates()
                        .filter(|&it| !position.is_forbidden(it)),
                );
            }
            let prior = position.quick_policy();
            replies.sort_by_cached_key(|&point| -prior(point));
            replies.truncate(MOST_REPLIES);
        }
    }
    replies.into_iter().find(|&reply| {
        position.play(reply);
        let holds = !might_win(position, moves);
        position.undo();
        holds
    })
}

fn might_win(position: &mut Position, moves: usize) -> bool {
    let Some(moves_after) = moves.checked_sub(1) else {
        return false;
    };
    let length = moves + moves_after;
    let attacks: Vec<Point> = match position.tactics() {
        Tactics::Wins { length: needed, .. } if usize::from(needed) <= length => return true,
        Tactics::Lost(_) | Tactics::Drawn => return false,
        _ if moves_after == 0 => return false,
        Tactics::MustBlock(block) => position.blocks(block),
        _ if moves_after == 1 && position.shows_every_fork() => return false,
        Tactics::Wins { .. } | Tactics::Open => {
            // The last move but one is a fork, and the one before that has to prepare it.
            let least = match moves_after {
                1 => Threat::Four,
                2 if position.shows_every_fork() => Threat::ClosedThree,
                _ => Threat::Dead,
            };
            let own = position.turn();
            let candidates = position.candidates();
            candidates
                .filter(|&point| position.threat(point, own) >= least)
                .filter(|&point| !position.is_forbidden(point))
                .collect()
        }
    };
    attacks.into_iter().any(|attack| {
        position.play(attack);
        let is_held = hold(position, moves_after).is_some();
        position.undo();
        !is_held
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::game;

    #[test]
    fn a_win_is_held_off_for_just_the_moves_that_it_needs() {
        for (moves, needed) in [
            ("h8 a1 i8 a5 j8 a9 k8", 1),
            ("f8 a1 g8 a5 h10 a9 h9 a13 h8", 2),
            ("f8 a1 g8 a5 h10 a9 h9 a13 c3 o1 d3 o5 f5 o9 f4", 3),
        ] {
            let mut position = Position::of(&game(15, 5, moves));
            assert!(holding_move(&mut position, needed - 1).is_some(), "{moves}");
            assert_eq!(holding_move(&mut position, needed), None, "{moves}");
        }
    }
}

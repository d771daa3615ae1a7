//! Perfect play where few enough cells are live to search to the end.

use super::{
    budget::SearchBudget,
    point::Point,
    position::Position,
    prover::{Means, Proof, prove},
    score::{DRAW, Score, is_loss, loss_in},
    shape::Threat,
    transposition::TranspositionTable,
};

/// The best of the moves solved in a position that cannot be won.
pub struct BestDefence {
    /// Equally good, and at least one.
    pub points: Vec<Point>,
    pub score: Score,
    /// How many of the moves, from the first on, were solved.
    pub solved: usize,
    /// Whether the unsolved moves can do no better.
    pub is_proved: bool,
}

/// Solves `moves` in turn, as far as the budget reaches. `None` if it does not reach the first.
pub fn best_defence(
    position: &mut Position,
    table: TranspositionTable<'_>,
    budget: &mut SearchBudget,
    moves: &[Point],
) -> Option<BestDefence> {
    let other = !position.turn();
    let mut scores = Vec::new();
    for &point in moves {
        position.play(point);
        let proof = prove(position, table, budget, other, Means::AnyMove);
        position.undo();
        match proof {
            Proof::Win { length, .. } => scores.push(loss_in(length + 1)),
            Proof::NoWin => scores.push(DRAW),
            Proof::Unknown => break,
        }
    }
    let best = *scores.iter().max()?;
    let points = (0..scores.len())
        .filter(|&at| scores[at] == best)
        .map(|at| moves[at]);
    Some(BestDefence {
        points: points.collect(),
        score: best,
        solved: scores.len(),
        is_proved: !is_loss(best) || scores.len() == moves.len(),
    })
}

/// How many replies to `point` would give up part of what it leaves the other side: a win if
/// `is_lost`, and otherwise a draw. `None` if the budget ends first.
pub fn traps(
    position: &mut Position,
    table: TranspositionTable<'_>,
    budget: &mut SearchBudget,
    point: Point,
    is_lost: bool,
) -> Option<usize> {
    position.play(point);
    let blunders = count_blunders(position, table, budget, is_lost);
    position.undo();
    blunders
}

/// How many moves would let the side to move's win slip, or if it has none, lose.
fn count_blunders(
    position: &mut Position,
    table: TranspositionTable<'_>,
    budget: &mut SearchBudget,
    is_won: bool,
) -> Option<usize> {
    let own = position.turn();
    let attacker = if is_won { own } else { !own };
    // A threat that has to be blocked sets no problem, however many other moves would lose to it.
    let obvious = position
        .find(!own, Threat::Five)
        .or(position.find(own, Threat::Five));
    let moves: Vec<Point> = match obvious {
        Some(forced) if !position.is_forbidden(forced) => vec![forced],
        _ => position.legal_points().collect(),
    };
    let mut blunders = 0;
    for point in moves {
        if position.threat(point, own) == Threat::Five {
            continue;
        }
        if !budget.spend() {
            return None;
        }
        position.play(point);
        let proof = prove(position, table, budget, attacker, Means::AnyMove);
        position.undo();
        let is_blunder = match proof {
            Proof::Win { .. } => !is_won,
            Proof::NoWin => is_won,
            Proof::Unknown => return None,
        };
        blunders += usize::from(is_blunder);
    }
    Some(blunders)
}

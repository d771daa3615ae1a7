//! Perfect play where few enough cells are live to search to the end.

use super::{
    budget::Budget,
    point::Point,
    position::Position,
    prover::{Means, Proof, prove},
    score::{Score, win_in},
    shape::Threat,
    table::Table,
};

/// In a position that cannot be won: each move's true value, as far as the budget reaches.
pub fn defensive_values(
    position: &mut Position,
    table: &mut Table,
    budget: &mut Budget,
    moves: &[Point],
) -> Vec<(Point, Score)> {
    let other = !position.turn();
    let judge = |&point: &Point| {
        position.play(point);
        let proof = prove(position, table, budget, other, Means::AnyMove);
        position.undo();
        match proof {
            Proof::Win { length, .. } => Some((point, -win_in(length + 1))),
            Proof::NoWin => Some((point, 0)),
            Proof::Unknown => None,
        }
    };
    moves.iter().map_while(judge).collect()
}

/// The moves with the best value, and that value.
pub fn best_of(values: &[(Point, Score)]) -> Option<(Vec<Point>, Score)> {
    let best = values.iter().map(|&(_, score)| score).max()?;
    Some((
        values
            .iter()
            .filter(|(_, score)| *score == best)
            .map(|&(point, _)| point)
            .collect(),
        best,
    ))
}

/// How many replies to `point` would give up part of what it leaves the other side.
pub fn traps(
    position: &mut Position,
    table: &mut Table,
    budget: &mut Budget,
    point: Point,
    is_lost: bool,
) -> Option<usize> {
    let own = position.turn();
    position.play(point);
    let replies: Vec<Point> = position.empty_points().collect();
    // A threat that has to be blocked sets no problem, however many other moves would lose to it.
    let obvious = position
        .find(own, Threat::Five)
        .or(position.find(!own, Threat::Five));
    let traps = replies
        .into_iter()
        .filter(|&reply| obvious.is_none_or(|forced| forced == reply))
        .try_fold(0, |traps, reply| {
            if position.threat(reply, !own) == Threat::Five {
                return Some(traps);
            }
            budget.spend().then_some(())?;
            position.play(reply);
            let proof = prove(
                position,
                table,
                budget,
                if is_lost { !own } else { own },
                Means::AnyMove,
            );
            position.undo();
            (proof != Proof::Unknown)
                .then(|| traps + usize::from((proof == Proof::NoWin) == is_lost))
        });
    position.undo();
    traps
}

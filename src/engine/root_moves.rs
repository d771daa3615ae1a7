//! The moves that a search starts from.

use rand::{Rng, seq::SliceRandom};

use super::{point::Point, position::Position};
use crate::game::Cell;

/// The moves worth searching, the highest prior first, so that one is ready however soon time
/// ends. A cell of `avoid` is among them only if nothing else is legal.
pub fn root_moves(position: &mut Position, avoid: &[Cell], random: &mut impl Rng) -> Vec<Point> {
    let is_allowed =
        |&point: &Point| !avoid.contains(&position.cell(point)) && !position.is_forbidden(point);
    let mut points = Vec::new();
    position.defences(&mut points);
    points.retain(is_allowed);
    if points.is_empty() {
        points.extend(position.candidates().filter(is_allowed));
    }
    if points.is_empty() {
        let live = position
            .empty_points()
            .filter(|&point| position.is_live(point));
        points.extend(live.filter(is_allowed));
    }
    if points.is_empty() {
        points.extend(position.legal_points());
    }
    points.shuffle(random);
    let mut ranked = Vec::with_capacity(points.len());
    position.visit_priors(&points, |point, prior| ranked.push((point, prior)));
    ranked.sort_by_key(|&(_, prior)| -prior);
    ranked.into_iter().map(|(point, _)| point).collect()
}

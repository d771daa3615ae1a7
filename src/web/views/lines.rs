//! The lines of a board and its star points, as SVG path data in which a cell is one unit wide.

use std::fmt::Write;

use crate::web::views::look::Look;

/// A board this small is drawn as tic-tac-toe.
pub const LARGEST_TINY: u8 = 5;
/// A board this small shows whole in any frame.
pub const LARGEST_WHOLE: u8 = 20;
/// Between star points on a board that is too large to have only nine.
const STAR_SPACING: usize = 6;

/// Marks stand between the lines, and stones where they cross.
pub fn rules(size: u8, look: Look) -> String {
    let (places, margin) = match look {
        Look::Stones => (0..=size - 1, 0.5),
        Look::Marks if size <= LARGEST_TINY => (1..=size - 1, 0.0),
        Look::Marks => (0..=size, 0.0),
    };
    let end = f32::from(size) - margin;
    places.fold(String::new(), |mut path, place| {
        let at = f32::from(place) + margin;
        let _ = write!(path, "M{at} {margin}V{end}M{margin} {at}H{end}");
        path
    })
}

/// A dot for each star point.
pub fn stars(size: u8) -> String {
    let lines = star_lines(size);
    let mut path = String::new();
    for column in &lines {
        for row in &lines {
            let _ = write!(path, "M{column}.5 {row}.5h0");
        }
    }
    path
}

/// The lines that carry star points, the same from either edge.
fn star_lines(size: u8) -> Vec<u8> {
    let middle = size / 2;
    let mut lines = match size {
        ..=8 => vec![],
        9..=12 => vec![2],
        13..=LARGEST_WHOLE => vec![3],
        _ => (3..middle - 2).step_by(STAR_SPACING).collect(),
    };
    let mirrored: Vec<u8> = lines.iter().rev().map(|line| size - 1 - line).collect();
    if size % 2 == 1 {
        lines.push(middle);
    }
    lines.extend(mirrored);
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn star_points_stand_where_players_expect_them() {
        assert_eq!(star_lines(7), [3]);
        assert_eq!(star_lines(15), [3, 7, 11]);
        assert_eq!(star_lines(19), [3, 9, 15]);
        assert_eq!(star_lines(30), [3, 9, 20, 26]);
    }
}

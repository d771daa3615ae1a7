//! What is drawn over a board's cells, so that none of them has to change for it.

use askama::Template;

use crate::game::{Cell, Foul, Game, Mark};

/// How far the winning line runs past the middle of its end stones, in cells.
const OVERSHOOT: f32 = 0.375;

/// Half the length of the bar across a forbidden cell's sign.
const HALF_BAR: f32 = 0.125;

/// The class of a move that a review blames. A large board shows it rather than the better move.
pub const BLAMED: &str = "bad blamed";

/// A cell picked out.
#[derive(Clone)]
pub struct Annotation {
    pub cell: Cell,
    /// Its CSS class.
    pub class: &'static str,
    /// Two or three characters at most.
    pub label: Option<String>,
    /// Whether it is the one cell that the page is about, which scripts keep in view.
    pub is_focal: bool,
}

impl Annotation {
    pub fn pointer(cell: Cell, class: &'static str) -> Annotation {
        Annotation {
            cell,
            class,
            label: None,
            is_focal: true,
        }
    }
}

#[derive(Template)]
#[template(path = "parts/overlay.html")]
pub struct Overlay<'a> {
    size: u8,
    ply: usize,
    last: Option<Cell>,
    strike: Option<Strike>,
    forbidden: Vec<Cell>,
    /// The move that was refused, or that lost the game.
    foul: Option<(Cell, Foul)>,
    annotations: &'a [Annotation],
    swapped: bool,
}

impl<'a> Overlay<'a> {
    pub fn new(game: &Game, annotations: &'a [Annotation], swapped: bool) -> Overlay<'a> {
        Overlay {
            size: game.rules().size(),
            ply: game.moves().len(),
            last: game.moves().last().copied(),
            strike: Strike::of(game),
            forbidden: game.forbidden(),
            foul: game.moves().last().copied().zip(game.foul().cloned()),
            annotations,
            swapped,
        }
    }

    /// With the lines that make `cell` a foul in `game`.
    #[must_use]
    pub fn explaining(mut self, game: &Game, cell: Cell) -> Overlay<'a> {
        self.foul = game.foul_at(cell).map(|foul| (cell, foul));
        self
    }

    fn is_blank(&self) -> bool {
        let has_fouls = self.foul.is_some() || !self.forbidden.is_empty();
        self.strike.is_none() && self.annotations.is_empty() && !has_fouls
    }

    /// A stroke across each forbidden cell, `reach` to either side of its middle. One path for all
    /// of them keeps the answer to a move small.
    fn signs(&self, reach: f32) -> String {
        let strokes = self.forbidden.iter().map(|&cell| {
            let (x, y) = centre(cell, self.size);
            format!("M{} {y}h{}", x - reach, 2.0 * reach)
        });
        strokes.collect::<Vec<_>>().concat()
    }

    /// As SVG path data, from one end stone to the other.
    fn through(&self, stones: &[Cell]) -> Option<String> {
        let place = |cell: &&Cell| (cell.column, cell.row);
        let (from_x, from_y) = centre(*stones.iter().min_by_key(place)?, self.size);
        let (to_x, to_y) = centre(*stones.iter().max_by_key(place)?, self.size);
        Some(format!("M{from_x} {from_y} {to_x} {to_y}"))
    }
}

/// The line through the winning stones.
struct Strike {
    from: (f32, f32),
    to: (f32, f32),
    /// One fewer than the stones.
    steps: u8,
    winner: Mark,
}

impl Strike {
    fn of(game: &Game) -> Option<Strike> {
        let [first, .., last] = *game.winning_line() else {
            return None;
        };
        let size = game.rules().size();
        Some(Strike {
            from: centre(first, size),
            to: centre(last, size),
            steps: first.distance(last),
            winner: game.mark_at(first)?,
        })
    }

    /// As SVG path data, longer by `overshoot` cells at each end.
    fn path(&self, overshoot: f32) -> String {
        let stretch = |from: f32, to: f32| {
            let extra = overshoot * (to - from) / f32::from(self.steps);
            (from - extra, to + extra)
        };
        let (from_x, to_x) = stretch(self.from.0, self.to.0);
        let (from_y, to_y) = stretch(self.from.1, self.to.1);
        format!("M{from_x} {from_y} {to_x} {to_y}")
    }
}

/// The middle of a cell, in cells from the top left.
fn centre(cell: Cell, size: u8) -> (f32, f32) {
    (
        f32::from(cell.column) + 0.5,
        f32::from(size - cell.row) - 0.5,
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rules;

    #[test]
    fn every_annotation_is_drawn_and_only_the_focal_one_is_the_pointer() {
        let annotations = [
            Annotation {
                cell: Cell::new(0, 0),
                class: "bad",
                label: Some("<2".into()),
                is_focal: false,
            },
            Annotation::pointer(Cell::new(1, 1), "good"),
        ];
        let game = Game::new(Rules::LARGEST);
        let drawn = Overlay::new(&game, &annotations, false).to_string();
        assert!(drawn.contains(r#"<g class="annotation bad" data-at="a1""#));
        assert!(drawn.contains(r#"<g id="pointer" class="annotation good" data-at="b2""#));
        assert!(drawn.contains("&#60;2</text>"));
    }
}

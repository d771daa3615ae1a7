//! A linear evaluation: a table of what each shape is worth.

use crate::{
    engine::{
        Line, Shape,
        score::{SCORE_PER_LOGIT, Score},
    },
    game::Mark,
};

/// The integer that stands for log odds of 1.0 in a shape's value.
const VALUE_UNIT: f32 = 2048.0;

/// What each shape is worth to the side to move.
pub struct ShapeValues {
    /// When it is the mover's, and when it is the other side's.
    values: Box<[[i32; 2]; Shape::TABLE_SIZE]>,
    tempo: f32,
}

impl ShapeValues {
    /// The arguments are as in `LinearTerms`.
    pub fn new(tempo: f32, worth: impl Fn(usize, [Line; 4]) -> f32) -> ShapeValues {
        let mut values = Box::new([[0; 2]; Shape::TABLE_SIZE]);
        for (value, lines) in values.iter_mut().zip(Shape::all()) {
            *value = [0, 1].map(|side| (worth(side, lines) * VALUE_UNIT).round() as i32);
        }
        ShapeValues { values, tempo }
    }

    /// Of a cell with these shapes for X and for O.
    #[inline(always)]
    pub fn of(&self, shapes: &[Shape; 2], mover: Mark) -> i32 {
        let own = shapes[mover.index()];
        let other = shapes[(!mover).index()];
        self.values[own.number()][0] + self.values[other.number()][1]
    }

    /// Of a board whose cells add up to `sum`.
    pub fn score(&self, sum: i32) -> Score {
        ((sum as f32 / VALUE_UNIT + self.tempo) * SCORE_PER_LOGIT) as Score
    }
}

//! Tables whose rows share parameters, so that rare rows learn from common ones.

use strum::VariantArray;

use super::{arithmetic::add_scaled, parameters::Parameters};
use crate::engine::{Line, Shape, Threat, network::half_views};

/// Each row is the one that it started as, plus the sum of its factors.
pub struct Factored<const WIDTH: usize> {
    start: Vec<[f32; WIDTH]>,
    factors_of: Vec<Vec<usize>>,
    factors: Parameters<WIDTH>,
    pub rows: Vec<[f32; WIDTH]>,
    pub gradients: Vec<[f32; WIDTH]>,
}

impl<const WIDTH: usize> Factored<WIDTH> {
    pub fn by_shape(start: Vec<[f32; WIDTH]>) -> Self {
        Factored::new(start, Shape::all().map(shape_factors).collect())
    }

    /// A view's factors are its two halves, and itself together with its mirror image.
    pub fn by_view(start: Vec<[f32; WIDTH]>, win_length: u8) -> Self {
        let halves = half_views(win_length);
        let factors = |view: usize| {
            let behind = view / halves;
            let ahead = view % halves;
            let whole = behind.min(ahead) * halves + behind.max(ahead);
            vec![behind, ahead, halves + whole]
        };
        Factored::new(start, (0..halves * halves).map(factors).collect())
    }

    fn new(start: Vec<[f32; WIDTH]>, factors_of: Vec<Vec<usize>>) -> Self {
        let factors = factors_of.iter().flatten().max().map_or(0, |last| last + 1);
        Factored {
            factors: Parameters::new(vec![[0.0; WIDTH]; factors]),
            gradients: vec![[0.0; WIDTH]; start.len()],
            rows: start.clone(),
            factors_of,
            start,
        }
    }

    #[inline(always)]
    pub fn step(&mut self, rate: f32) {
        for (factors, gradient) in self.factors_of.iter().zip(&mut self.gradients) {
            if *gradient == [0.0; WIDTH] {
                continue;
            }
            for &factor in factors {
                add_scaled(&mut self.factors.gradients[factor], gradient, 1.0);
            }
            *gradient = [0.0; WIDTH];
        }
        self.factors.step(rate);
        for (at, factors) in self.factors_of.iter().enumerate() {
            let mut row = self.start[at];
            for &factor in factors {
                add_scaled(&mut row, &self.factors.values[factor], 1.0);
            }
            self.rows[at] = row;
        }
    }
}

/// Its lines, its pairs of lines, its strongest three, its threat and itself.
fn shape_factors(lines: [Line; 4]) -> Vec<usize> {
    // Where each kind of factor starts. The single lines come first.
    const LINES: usize = Line::VARIANTS.len();
    const PAIRS: usize = LINES;
    const TRIPLES: usize = PAIRS + LINES * LINES;
    const THREATS: usize = TRIPLES + Shape::COUNT;
    const WHOLE: usize = THREATS + Threat::COUNT;

    let [a, b, c, d] = lines.map(|line| line as usize);
    let pairs = [(a, b), (a, c), (a, d), (b, c), (b, d), (c, d)];
    let shape = Shape::of(lines);
    let strongest_three = Shape::of([lines[0], lines[1], lines[2], Line::Dead]);
    let mut factors = vec![a, b, c, d];
    factors.extend(pairs.map(|(first, second)| PAIRS + LINES * first + second));
    factors.push(TRIPLES + strongest_three.number());
    factors.push(THREATS + shape.threat() as usize);
    factors.push(WHOLE + shape.number());
    factors
}

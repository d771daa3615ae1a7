//! Parameters under gradient descent.

use strum::VariantArray;

use crate::engine::{Line, Shape, Threat, weights::add_scaled};

// For each of Adam's two moments, the share that a step keeps and the share that it renews.
const MEAN_KEPT: f32 = 0.9;
const MEAN_RENEWED: f32 = 0.1;
const SQUARE_KEPT: f32 = 0.998;
const SQUARE_RENEWED: f32 = 0.002;
/// Keeps an unused moment from decaying into slow subnormal numbers.
const MOMENT_FLOOR: f32 = 1e-20;
const EPSILON: f32 = 0.1;
const WEIGHT_DECAY: f32 = 0.02;

/// Numbers that move by Adam's rule, with a slight pull towards zero.
pub struct Parameters {
    pub values: Vec<f32>,
    /// Summed over a batch.
    pub gradients: Vec<f32>,
    moments: Vec<[f32; 2]>,
}

impl Parameters {
    pub fn new(values: Vec<f32>) -> Parameters {
        // A second moment that starts high makes the first steps, and those of rare shapes, small.
        Parameters {
            gradients: vec![0.0; values.len()],
            moments: vec![[0.0, 1.0]; values.len()],
            values,
        }
    }

    pub fn step(&mut self, rate: f32) {
        for (at, value) in self.values.iter_mut().enumerate() {
            let gradient = std::mem::take(&mut self.gradients[at]);
            let [mean, square] = &mut self.moments[at];
            *mean = MEAN_KEPT * *mean + MEAN_RENEWED * gradient + MOMENT_FLOOR;
            *square = SQUARE_KEPT * *square + SQUARE_RENEWED * gradient * gradient + MOMENT_FLOOR;
            *value -= rate * (*mean / (square.sqrt() + EPSILON) + WEIGHT_DECAY * *value);
        }
    }
}

const LINES: usize = Line::VARIANTS.len();

// Where each kind of factor starts. The single lines come first.
const PAIRS: usize = LINES;
const TRIPLES: usize = PAIRS + LINES * LINES;
const THREATS: usize = TRIPLES + Shape::COUNT;
const WHOLE: usize = THREATS + Threat::COUNT;
const FACTORS: usize = WHOLE + Shape::COUNT;

/// A vector for each shape, as the sum of vectors for its lines, its pairs of lines, its strongest
/// three, its threat and itself. Rare shapes thus learn from common ones.
pub struct Factored<const WIDTH: usize> {
    factors_of: Vec<[usize; 13]>,
    factors: Parameters,
    pub vectors: Vec<[f32; WIDTH]>,
    pub gradients: Vec<[f32; WIDTH]>,
}

impl<const WIDTH: usize> Factored<WIDTH> {
    /// `initial` gives the starting values of the single lines' vectors.
    pub fn new(mut initial: impl FnMut() -> f32) -> Factored<WIDTH> {
        let values = (0..FACTORS * WIDTH)
            .map(|at| if at < LINES * WIDTH { initial() } else { 0.0 })
            .collect();
        let mut factored = Factored {
            factors_of: Shape::all().map(factors_of).collect(),
            factors: Parameters::new(values),
            vectors: vec![[0.0; WIDTH]; Shape::COUNT],
            gradients: vec![[0.0; WIDTH]; Shape::COUNT],
        };
        factored.step(0.0);
        factored
    }

    pub fn step(&mut self, rate: f32) {
        let (factor_gradients, _) = self.factors.gradients.as_chunks_mut::<WIDTH>();
        for (factors, gradient) in self.factors_of.iter().zip(&mut self.gradients) {
            if *gradient == [0.0; WIDTH] {
                continue;
            }
            for &factor in factors {
                add_scaled(&mut factor_gradients[factor], gradient, 1.0);
            }
            *gradient = [0.0; WIDTH];
        }
        self.factors.step(rate);
        let (values, _) = self.factors.values.as_chunks::<WIDTH>();
        for (factors, vector) in self.factors_of.iter().zip(&mut self.vectors) {
            *vector = [0.0; WIDTH];
            for &factor in factors {
                add_scaled(vector, &values[factor], 1.0);
            }
        }
    }
}

fn factors_of(lines: [Line; 4]) -> [usize; 13] {
    let [a, b, c, d] = lines.map(|line| line as usize);
    let shape = Shape::of(lines);
    let strongest_three = Shape::of([lines[0], lines[1], lines[2], Line::Dead]);
    let pair = |first: usize, second: usize| PAIRS + LINES * first + second;
    [
        a,
        b,
        c,
        d,
        pair(a, b),
        pair(a, c),
        pair(a, d),
        pair(b, c),
        pair(b, d),
        pair(c, d),
        TRIPLES + strongest_three.number(),
        THREATS + shape.threat() as usize,
        WHOLE + shape.number(),
    ]
}

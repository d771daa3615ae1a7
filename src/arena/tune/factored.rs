//! Parameters under gradient descent.

use crate::engine::{Line, Shape, Threat, weights::add_scaled};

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
        for ((value, gradient), [mean, square]) in self
            .values
            .iter_mut()
            .zip(&mut self.gradients)
            .zip(&mut self.moments)
        {
            // The small constants keep unused moments from decaying into slow subnormal numbers.
            *mean = 0.9 * *mean + 0.1 * *gradient + 1e-20;
            *square = 0.998 * *square + 0.002 * *gradient * *gradient + 1e-20;
            *value -= rate * (*mean / (square.sqrt() + 0.1) + 0.02 * *value);
            *gradient = 0.0;
        }
    }
}

const PAIRS: usize = 16;
const TRIPLES: usize = PAIRS + 16 * 16;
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
        let factors_of = |lines: [Line; 4]| {
            let ([a, b, c, d], shape) = (lines.map(|line| line as usize), Shape::of(lines));
            let pair = |first: usize, second: usize| PAIRS + 16 * first + second;
            let triple = TRIPLES + Shape::of([lines[0], lines[1], lines[2], Line::Dead]).number();
            let (threat, whole) = (THREATS + shape.threat() as usize, WHOLE + shape.number());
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
                triple,
                threat,
                whole,
            ]
        };
        let values = (0..FACTORS * WIDTH)
            .map(|at| if at < PAIRS * WIDTH { initial() } else { 0.0 })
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
        for (factors, gradient) in self
            .factors_of
            .iter()
            .zip(&mut self.gradients)
            .filter(|(_, gradient)| **gradient != [0.0; WIDTH])
        {
            factors
                .iter()
                .for_each(|&factor| add_scaled(&mut factor_gradients[factor], gradient, 1.0));
            *gradient = [0.0; WIDTH];
        }
        self.factors.step(rate);
        let (values, _) = self.factors.values.as_chunks::<WIDTH>();
        for (factors, vector) in self.factors_of.iter().zip(&mut self.vectors) {
            *vector = [0.0; WIDTH];
            factors
                .iter()
                .for_each(|&factor| add_scaled(vector, &values[factor], 1.0));
        }
    }
}

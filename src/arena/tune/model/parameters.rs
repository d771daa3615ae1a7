//! Numbers under gradient descent.

// For each of Adam's two moments, the share that a step keeps.
const MEAN_KEPT: f32 = 0.9;
const SQUARE_KEPT: f32 = 0.998;
/// Keeps an unused moment from decaying into slow subnormal numbers.
const MOMENT_FLOOR: f32 = 1e-20;
const EPSILON: f32 = 0.01;
const WEIGHT_DECAY: f32 = 0.02;

/// Rows of numbers that move by Adam's rule, with a slight pull towards zero.
pub struct Parameters<const WIDTH: usize> {
    pub values: Vec<[f32; WIDTH]>,
    /// Summed over a batch.
    pub gradients: Vec<[f32; WIDTH]>,
    means: Vec<[f32; WIDTH]>,
    squares: Vec<[f32; WIDTH]>,
}

impl<const WIDTH: usize> Parameters<WIDTH> {
    pub fn new(values: Vec<[f32; WIDTH]>) -> Self {
        Parameters {
            gradients: vec![[0.0; WIDTH]; values.len()],
            means: vec![[0.0; WIDTH]; values.len()],
            // Starting high makes the first steps, and those of rare shapes, small.
            squares: vec![[1.0; WIDTH]; values.len()],
            values,
        }
    }

    #[inline(always)]
    pub fn step(&mut self, rate: f32) {
        let values = self.values.as_flattened_mut().iter_mut();
        let gradients = self.gradients.as_flattened_mut();
        let means = self.means.as_flattened_mut().iter_mut();
        let moments = means.zip(self.squares.as_flattened_mut());
        for ((value, gradient), (mean, square)) in values.zip(gradients).zip(moments) {
            let gradient = std::mem::take(gradient);
            *mean += (1.0 - MEAN_KEPT) * (gradient - *mean) + MOMENT_FLOOR;
            *square += (1.0 - SQUARE_KEPT) * (gradient * gradient - *square) + MOMENT_FLOOR;
            *value -= rate * (*mean / (square.sqrt() + EPSILON) + WEIGHT_DECAY * *value);
        }
    }
}

//! Fitting the evaluation to winning chances, by cross-entropy.

use rand::{Rng, RngExt};

use super::{
    Model,
    factored::{Factored, Parameters},
};
use crate::{
    engine::{
        Line, Position, Shape,
        weights::{Activations, Head, LANES, VALUE_UNIT, Weights, add_scaled},
    },
    game::Rules,
};

/// The shapes' vectors move more slowly than the head, since each counts many times in a position.
const SHAPE_RATE: f32 = 0.15;
/// How far from zero the random starting values may lie.
const HEAD_SPREAD: f32 = 0.4;
const SHAPE_SPREAD: f32 = 0.004;
/// Starts each lane inside the range where it is not clipped.
const FIRST_LANE_BIAS: f32 = 0.4;
/// Keeps the logarithm of a chance finite.
const LEAST_CHANCE: f32 = 1e-6;

pub struct ValueSample {
    /// Shape numbers and their counts, for the side to move and for the other.
    pub shapes: [Vec<(u16, i16)>; 2],
    pub target: f32,
}

impl ValueSample {
    pub fn of(position: &Position) -> ValueSample {
        let shapes = [position.turn(), !position.turn()].map(|mark| {
            (0..)
                .zip(position.shape_counts(mark))
                .filter(|&(_, count)| count != 0)
                .collect()
        });
        ValueSample {
            shapes,
            target: 0.5,
        }
    }
}

pub struct ValueModel {
    shapes: Factored<LANES>,
    /// A dead cell and an untouched one stay at zero, so that a board's size does not shift the sums.
    silent: [usize; 2],
    head: Head,
    head_gradient: Head,
    head_parameters: Parameters,
}

impl ValueModel {
    pub fn new(rules: Rules, random: &mut impl Rng) -> ValueModel {
        let mut head = Head::default();
        for number in head.numbers_mut() {
            *number = random.random_range(-HEAD_SPREAD..HEAD_SPREAD);
        }
        head.lane_bias = [FIRST_LANE_BIAS; LANES];
        ValueModel {
            shapes: Factored::new(|| random.random_range(-SHAPE_SPREAD..SHAPE_SPREAD)),
            silent: [Line::Dead, Line::untouched(rules.win_length().into())]
                .map(|line| Shape::of([line; 4]).number()),
            head_parameters: Parameters::new(head.numbers_mut().map(|number| *number).collect()),
            head_gradient: Head::default(),
            head,
        }
    }

    pub fn write(&self, weights: &mut Weights) {
        weights.head = self.head.clone();
        for (number, vector) in self.shapes.vectors.iter().enumerate() {
            if !self.silent.contains(&number) {
                weights.shapes[number] = vector.map(|value| (value * VALUE_UNIT).round() as i32);
            }
        }
    }

    /// Adds to the head's gradient, and returns the error of each side's sums.
    fn backpropagate(&mut self, seen: &Activations, error: f32) -> [[f32; LANES]; 2] {
        let gradient = &mut self.head_gradient;
        let hidden_errors = std::array::from_fn(|unit| {
            if seen.hidden[unit] > 0.0 {
                error * self.head.output[unit]
            } else {
                0.0
            }
        });
        gradient.tempo += error;
        add_scaled(&mut gradient.output, &seen.hidden, error);
        add_scaled(&mut gradient.hidden_bias, &hidden_errors, 1.0);
        let mut sum_errors = [[0.0; LANES]; 2];
        for (at, &input) in seen.inputs.iter().enumerate() {
            add_scaled(&mut gradient.hidden[at], &hidden_errors, input);
            if input > 0.0 && input < 1.0 {
                let through: f32 = self.head.hidden[at]
                    .iter()
                    .zip(&hidden_errors)
                    .map(|(weight, error)| weight * error)
                    .sum();
                sum_errors[at / LANES][at % LANES] = through;
                gradient.lane_bias[at % LANES] += through;
            }
        }
        sum_errors[0][0] += error;
        sum_errors[1][1] -= error;
        sum_errors
    }
}

impl Model for ValueModel {
    type Sample = ValueSample;
    const BATCH: usize = 1024;
    const EPOCHS: usize = 10;
    const RATE: f32 = 0.006;

    fn observe(&mut self, sample: &ValueSample) -> f32 {
        let silent = self.silent;
        let shapes = |side: usize| {
            let counted = sample.shapes[side]
                .iter()
                .map(|&(number, count)| (usize::from(number), f32::from(count)));
            counted.filter(move |(number, _)| !silent.contains(number))
        };
        let mut sums = [[0.0; LANES]; 2];
        for (side, sum) in sums.iter_mut().enumerate() {
            for (number, count) in shapes(side) {
                add_scaled(sum, &self.shapes.vectors[number], count);
            }
        }
        let seen = self.head.run(&sums);
        let chance = (1.0 / (1.0 + (-seen.logit).exp())).clamp(LEAST_CHANCE, 1.0 - LEAST_CHANCE);
        let error = chance - sample.target;

        let sum_errors = self.backpropagate(&seen, error);
        for (side, errors) in sum_errors.iter().enumerate() {
            for (number, count) in shapes(side) {
                add_scaled(&mut self.shapes.gradients[number], errors, count);
            }
        }
        -(sample.target * chance.ln() + (1.0 - sample.target) * (1.0 - chance).ln())
    }

    fn step(&mut self, rate: f32) {
        self.shapes.step(rate * SHAPE_RATE);
        let parameters = &mut self.head_parameters;
        for (at, sum) in self.head_gradient.numbers_mut().enumerate() {
            parameters.gradients[at] = std::mem::take(sum);
        }
        parameters.step(rate);
        for (number, &value) in self.head.numbers_mut().zip(&parameters.values) {
            *number = value;
        }
    }
}

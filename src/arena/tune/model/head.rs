//! The network's head under training.

use super::{
    Row,
    arithmetic::{add_scaled, dot, to_integer},
    parameters::Parameters,
};
use crate::engine::network::{
    ACTIVATION_UNIT, Dense, HIDDEN, Head, POOL_SCALE, WEIGHT_UNIT, WIDTH,
};

const RATE: f32 = 0.01;

/// A row of weights for each input, and a last row of biases.
struct DenseModel<const INPUTS: usize, const OUTPUTS: usize>(Parameters<OUTPUTS>);

impl<const INPUTS: usize, const OUTPUTS: usize> DenseModel<INPUTS, OUTPUTS> {
    fn new<const PAIRS: usize>(layer: &Dense<PAIRS, OUTPUTS>) -> Self {
        let weight = |pair: [i16; 2], at: usize| f32::from(pair[at % 2]) / f32::from(WEIGHT_UNIT);
        let row = |input: usize| layer.weights[input / 2].map(|pair| weight(pair, input));
        let bias = |bias: i16| f32::from(bias) / f32::from(ACTIVATION_UNIT);
        let rows = (0..INPUTS).map(row).chain([layer.biases.map(bias)]);
        DenseModel(Parameters::new(rows.collect()))
    }

    fn to_integers<const PAIRS: usize>(&self) -> Dense<PAIRS, OUTPUTS> {
        let mut layer = Dense::ZERO;
        for (input, row) in self.0.values[..INPUTS].iter().enumerate() {
            for (pair, &weight) in layer.weights[input / 2].iter_mut().zip(row) {
                pair[input % 2] = to_integer(weight, WEIGHT_UNIT.into());
            }
        }
        layer.biases = self.0.values[INPUTS].map(|bias| to_integer(bias, ACTIVATION_UNIT.into()));
        layer
    }

    #[inline(always)]
    fn forward(&self, inputs: &[f32; INPUTS]) -> [f32; OUTPUTS] {
        let mut outputs = self.0.values[INPUTS];
        for (&input, row) in inputs.iter().zip(&self.0.values) {
            add_scaled(&mut outputs, row, input);
        }
        outputs
    }

    /// Adds to the gradient, and returns the inputs' errors.
    #[inline(always)]
    fn backward(&mut self, inputs: &[f32; INPUTS], errors: &[f32; OUTPUTS]) -> [f32; INPUTS] {
        add_scaled(&mut self.0.gradients[INPUTS], errors, 1.0);
        let mut input_errors = [0.0; INPUTS];
        for at in 0..INPUTS {
            add_scaled(&mut self.0.gradients[at], errors, inputs[at]);
            input_errors[at] = dot(&self.0.values[at], errors);
        }
        input_errors
    }
}

/// What the head makes of one pool.
pub struct Activations {
    inputs: Row,
    first: [f32; HIDDEN],
    second: [f32; HIDDEN],
    /// The log odds that the mover wins.
    pub logit: f32,
    pub query: Row,
}

pub struct HeadModel {
    first: DenseModel<WIDTH, HIDDEN>,
    second: DenseModel<HIDDEN, HIDDEN>,
    value: DenseModel<HIDDEN, 1>,
    query: DenseModel<HIDDEN, WIDTH>,
}

impl HeadModel {
    pub fn new(head: &Head) -> HeadModel {
        HeadModel {
            first: DenseModel::new(&head.first),
            second: DenseModel::new(&head.second),
            value: DenseModel::new(&head.value),
            query: DenseModel::new(&head.query),
        }
    }

    pub fn to_integers(&self) -> Head {
        Head {
            first: self.first.to_integers(),
            second: self.second.to_integers(),
            value: self.value.to_integers(),
            query: self.query.to_integers(),
        }
    }

    #[inline(always)]
    pub fn forward(&self, pool: &Row) -> Activations {
        let inputs = pool.map(|sum| sum / POOL_SCALE as f32);
        let first = self.first.forward(&inputs).map(|sum| sum.max(0.0));
        let second = self.second.forward(&first).map(|sum| sum.max(0.0));
        Activations {
            logit: self.value.forward(&second)[0],
            query: self.query.forward(&first),
            inputs,
            first,
            second,
        }
    }

    /// Adds to the gradient, and returns the pool's errors.
    #[inline(always)]
    pub fn backward(&mut self, seen: &Activations, logit_error: f32, query_errors: &Row) -> Row {
        let second_errors = self.value.backward(&seen.second, &[logit_error]);
        let second_errors = through_floor(second_errors, &seen.second);
        let mut first_errors = self.second.backward(&seen.first, &second_errors);
        add_scaled(
            &mut first_errors,
            &self.query.backward(&seen.first, query_errors),
            1.0,
        );
        let first_errors = through_floor(first_errors, &seen.first);
        let input_errors = self.first.backward(&seen.inputs, &first_errors);
        input_errors.map(|error| error / POOL_SCALE as f32)
    }

    #[inline(always)]
    pub fn step(&mut self, rate_share: f32) {
        self.first.0.step(rate_share * RATE);
        self.second.0.step(rate_share * RATE);
        self.value.0.step(rate_share * RATE);
        self.query.0.step(rate_share * RATE);
    }
}

#[inline(always)]
fn through_floor(errors: [f32; HIDDEN], outputs: &[f32; HIDDEN]) -> [f32; HIDDEN] {
    std::array::from_fn(|unit| {
        if outputs[unit] > 0.0 {
            errors[unit]
        } else {
            0.0
        }
    })
}

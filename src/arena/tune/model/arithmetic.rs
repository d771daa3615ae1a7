//! Sums over rows of numbers, written so that the compiler turns them into vector code.

use crate::engine::network::WIDTH;

/// The mover's lanes, then the other side's.
pub type Row = [f32; WIDTH];

#[inline(always)]
pub fn add_scaled<const WIDTH: usize>(sum: &mut [f32; WIDTH], row: &[f32; WIDTH], scale: f32) {
    for lane in 0..WIDTH {
        sum[lane] += scale * row[lane];
    }
}

#[inline(always)]
pub fn dot<const WIDTH: usize>(left: &[f32; WIDTH], right: &[f32; WIDTH]) -> f32 {
    const PARTS: usize = 8;
    let mut parts = [0.0; PARTS];
    for lane in 0..WIDTH {
        parts[lane % PARTS] += left[lane] * right[lane];
    }
    parts.iter().sum()
}

/// The cross-entropy if the first of `logits` is the right choice. Each becomes its own error.
#[inline(always)]
pub fn choice_loss(logits: &mut [f32]) -> f32 {
    let highest = logits.iter().copied().fold(f32::MIN, f32::max);
    let chosen = logits[0] - highest;
    // Keeps hopeless moves out of the slow subnormal numbers.
    const LEAST: f32 = -30.0;
    for logit in logits.iter_mut() {
        *logit = (*logit - highest).max(LEAST).exp();
    }
    let total: f32 = logits.iter().sum();
    for odds in logits.iter_mut() {
        *odds /= total;
    }
    logits[0] -= 1.0;
    total.ln() - chosen
}

pub fn to_integer(value: f32, unit: f32) -> i16 {
    (value * unit).round() as i16
}

//! The settings of a tuning run, which alone decide its result.

use crate::game::Rules;

#[derive(Clone, Copy, Debug)]
pub struct TuningPlan {
    pub rules: Rules,
    /// Round n plays n times this many games.
    pub games: u32,
    pub nodes: u64,
    /// The share of one side's moves that are made by rule of thumb. Without it, both sides explore.
    pub blunders: Option<f64>,
    pub epochs: u32,
    pub seed: u64,
    pub threads: u32,
}

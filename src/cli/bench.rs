//! The `bench` command, which measures the engine's speed and prints its signature.

use std::time::Duration;

use crate::{arena::bench, computer::EngineOptions};

pub fn run(options: &EngineOptions) {
    let mut all_nodes = 0;
    let mut all_time = Duration::ZERO;
    for run in bench::run(options) {
        let size = run.rules.size();
        let length = run.rules.win_length();
        let rate = run.nodes as f64 / run.time.as_secs_f64();
        println!(
            "{size:>3}x{size:<3} K={length} {:>3} stones {:>9} nodes {rate:>9.0} nodes/s",
            run.stones, run.nodes
        );
        all_nodes += run.nodes;
        all_time += run.time;
    }
    let [vector, scalar] = bench::evaluations_a_second(options);
    println!("Evaluations a second: {vector:.0} on vector code, {scalar:.0} on scalar");
    let rate = all_nodes as f64 / all_time.as_secs_f64();
    println!("Nodes a second: {rate:.0}");
    println!("Signature: {all_nodes}");
}

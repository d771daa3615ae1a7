//! How the rival learns, and how close its games are: `cargo bench --bench learning`.
//!
//! `INAROW_RUNS` replaces the five runs, and `INAROW_PEER` names the Gomocup brain for `peer`.
#![cfg(test)]

mod even_pace;
mod full_pace;
mod greedy;
#[path = "../harness.rs"]
pub mod harness;
mod ladder;
mod peer;
mod perfect;
mod remarks;
mod runs;
mod scripts;
mod sparring;
#[path = "../../support/mod.rs"]
pub mod support;

fn main() {
    harness::run(&[
        ("even_15x15", even_pace::on_15x15),
        ("even_10x10", even_pace::on_10x10),
        ("even_3x3", even_pace::on_3x3),
        ("unplayed_games", even_pace::unplayed_games),
        ("peer", peer::curve),
        ("ladder_steps", ladder::steps),
        ("ladder_boards", ladder::boards),
        ("ladder_first_move", ladder::first_move),
        ("ladder_foot", ladder::foot),
        ("remarks", remarks::remarks),
        ("tic_tac_toe", full_pace::tic_tac_toe),
        ("first_game", full_pace::first_game),
        ("curve_15x15", full_pace::curve_15x15),
        ("curve_9x9", || full_pace::rising_curve(9, 4)),
        ("curve_19x19", || full_pace::rising_curve(19, 6)),
    ]);
}

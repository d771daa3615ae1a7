//! Helpers shared by the unit tests.

use std::{
    fmt::Debug,
    ops::RangeInclusive,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use proptest::{
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed},
};
use strum::VariantArray;

use crate::{
    engine::{Cancelled, Control},
    game::{Cell, Game, Rule, Rules},
};

pub fn cells(list: &str) -> Vec<Cell> {
    list.split_whitespace().map(cell).collect()
}

pub fn cell(name: &str) -> Cell {
    name.parse().unwrap()
}

pub fn game(size: i64, win_length: i64, moves: &str) -> Game {
    game_under(Rule::Freestyle, size, win_length, moves)
}

pub fn game_under(rule: Rule, size: i64, win_length: i64, moves: &str) -> Game {
    let rules = Rules::new(size, win_length).unwrap().under(rule).unwrap();
    Game::from_moves(rules, &cells(moves)).unwrap()
}

/// Renju positions with X to move, and the cells forbidden there.
pub fn fouls() -> impl Iterator<Item = (Game, Vec<Cell>)> {
    let rows = include_str!("../tests/cases/fouls.tsv").lines().skip(1);
    rows.map(|row| {
        let fields: Vec<_> = row.split('\t').collect();
        (game_under(Rule::Renju, 15, 5, fields[1]), cells(fields[2]))
    })
}

/// The rows of a case file: its position, then its remaining columns.
pub fn cases(table: &str) -> impl Iterator<Item = (Game, Vec<&str>)> {
    table.lines().skip(1).map(|row| {
        let fields: Vec<_> = row.split('\t').collect();
        let size = fields[0].parse().unwrap();
        let win_length = fields[1].parse().unwrap();
        (game(size, win_length, fields[2]), fields[3..].to_vec())
    })
}

pub const SOLVED: &str = include_str!("../tests/cases/solved.tsv");
pub const FORCED_WINS: &str = include_str!("../tests/cases/forced-wins.tsv");

pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

pub fn rules_and_shuffled_cells(
    sizes: RangeInclusive<i64>,
    win_lengths: RangeInclusive<i64>,
) -> impl Strategy<Value = (Rules, Vec<Cell>)> {
    (sizes, win_lengths).prop_flat_map(|(size, win_length)| {
        let rules = Rules::new(size, win_length.min(size)).unwrap();
        let cells: Vec<Cell> = rules.cells().collect();
        (Just(rules), Just(cells).prop_shuffle())
    })
}

/// Exact stands in for renju where the win length is not five.
pub fn any_rule_and_shuffled_cells(
    sizes: RangeInclusive<i64>,
    win_lengths: RangeInclusive<i64>,
) -> impl Strategy<Value = (Rules, Vec<Cell>)> {
    let boards = rules_and_shuffled_cells(sizes, win_lengths);
    (boards, select(Rule::VARIANTS)).prop_map(|((rules, cells), rule)| {
        (
            rules.under(rule).or(rules.under(Rule::Exact)).unwrap(),
            cells,
        )
    })
}

/// A control that is cancelled at the pause with this number, and a count of the pauses so far.
pub fn cancelled_at(last: usize) -> (Control, impl Fn() -> usize) {
    let pauses = Arc::new(AtomicUsize::new(0));
    let counter = pauses.clone();
    let pause = move || {
        (counter.fetch_add(1, Relaxed) < last)
            .then_some(())
            .ok_or(Cancelled)
    };
    (Control::pausing(pause), move || pauses.load(Relaxed))
}

/// Pauses must not change what `work` finds, and cancelling it, early or late, must leave no result.
pub fn assert_cancels_cleanly<T: Debug + PartialEq>(
    work: impl Fn(&Control) -> Result<T, Cancelled>,
) {
    let (control, pauses) = cancelled_at(usize::MAX);
    assert_eq!(work(&control).unwrap(), work(&Control::default()).unwrap());
    assert!(pauses() > 0, "it never pauses");
    for last in [0, pauses() / 3, pauses() * 2 / 3, pauses() - 1] {
        assert_eq!(
            work(&cancelled_at(last).0),
            Err(Cancelled),
            "at pause {last}"
        );
    }
}

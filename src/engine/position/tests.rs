use proptest::prelude::*;
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::SliceRandom};

use super::*;
use crate::{
    engine::line::{Line, Slot},
    testing::{cells, game, rules_and_shuffled_cells, seeded},
};

fn on_windows(rules: Rules) -> Position {
    let grid = Grid::new(rules);
    Position::with_reader(
        grid,
        LineReader::Windows(WindowCounts::new(&grid)),
        Weights::shipped(5),
    )
}

fn lines_by_reading(position: &Position, point: Point, mark: Mark) -> Lines {
    let rules = position.rules();
    let length = usize::from(rules.win_length());
    let reach = length as i32 - 1;
    let mut lines = Lines::default();
    for (index, direction) in DIRECTIONS.into_iter().enumerate() {
        let slot = |steps| match rules.step(position.cell(point), direction, steps) {
            Some(cell) => position.spots[position.point(cell)].slot(mark),
            None => Slot::Blocked,
        };
        let slots: Vec<Slot> = (-reach..=reach).map(slot).collect();
        lines = lines.with(index, Line::classify(&slots, length - 1, length));
    }
    lines
}

fn assert_equals_a_recount(position: &mut Position) {
    for mark in Mark::BOTH {
        let mut threats = ThreatCounts::default();
        let mut fours = Vec::new();
        for point in position.empty_points() {
            let lines = lines_by_reading(position, point, mark);
            assert_eq!(position.lines(point, mark), lines);
            let threat = Shape::of(lines.strongest_first()).threat();
            threats.add(threat);
            if threat >= Threat::Four {
                fours.push(point);
            }
        }
        assert_eq!(position.threats[mark.index()], threats);
        let mut listed: Vec<_> = position.fours(mark).collect();
        listed.sort_unstable();
        assert_eq!(listed, fours);
    }
    let rules = position.rules();
    let stones = rules
        .cells()
        .filter_map(|cell| Some((cell, position.stone(position.point(cell))?)));
    let weights = Weights::shipped(rules.win_length());
    let mut rebuilt = Position::with_stones(rules, stones, position.turn(), weights);
    assert_eq!(position.key(), rebuilt.key());
    assert_eq!(position.evaluate(), rebuilt.evaluate());
    assert!(position.candidates().eq(rebuilt.candidates()));
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn incremental_state_equals_a_recount((rules, cells) in rules_and_shuffled_cells(3..=12, 3..=9)) {
        let mut position = Position::of(&Game::new(rules));
        for (turn, &cell) in cells.iter().enumerate() {
            position.play(position.point(cell));
            if turn % 5 == 4 {
                position.evaluate();
                position.undo();
                position.undo();
                assert_equals_a_recount(&mut position);
            }
        }
        assert_equals_a_recount(&mut position);
    }

    #[test]
    fn both_line_readers_agree_on_threats((rules, cells) in rules_and_shuffled_cells(3..=12, 3..=6)) {
        let mut by_table = Position::of(&Game::new(rules));
        let mut by_windows = on_windows(rules);
        for cell in cells {
            by_table.play(by_table.point(cell));
            by_windows.play(by_windows.point(cell));
            prop_assert!(by_table.spots.iter().zip(&by_windows.spots).all(|(a, b)| a.lines == b.lines));
            prop_assert_eq!(by_table.threats, by_windows.threats);
        }
    }
}

/// Whether the side to move wins with at most `fours` fours. It plays them out and asks no tactics.
fn wins_by_fours(position: &mut Position, fours: usize) -> bool {
    let own = position.turn();
    if fours == 0 || position.count(!own, Threat::Five) > 0 {
        return false;
    }
    let attacks: Vec<Point> = position.fours(own).collect();
    attacks.into_iter().any(|four| {
        position.play(four);
        let block = position.find(own, Threat::Five).unwrap();
        position.play(block);
        let wins = position.count(own, Threat::Five) > 0 || wins_by_fours(position, fours - 1);
        position.undo();
        position.undo();
        wins
    })
}

/// Visits the positions of random games in which nobody makes a four, so that threats pile up.
fn visit_tense_positions(rules: Rules, games: u64, mut visit: impl FnMut(&mut Position)) {
    for seed in 0..games {
        let mut cells: Vec<Cell> = rules.cells().collect();
        cells.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(seed));
        let mut position = Position::of(&Game::new(rules));
        for cell in cells {
            let point = position.point(cell);
            if position.threat(point, position.turn()) < Threat::Four {
                position.play(point);
                visit(&mut position);
            }
        }
    }
}

#[test]
fn every_move_outside_the_defences_loses() {
    for (size, win_length) in [(7, 4), (10, 5), (12, 6), (14, 7)] {
        let rules = Rules::new(size, win_length).unwrap();
        let mut lost_to_forks = 0;
        let mut lost_to_four_threes = 0;
        visit_tense_positions(rules, 100, |position| {
            let mut defences = Vec::new();
            if position.tactics() != Tactics::Open || !position.defences(&mut defences) {
                return;
            }
            let faces_fork = position.faces_fork();
            let mut others: Vec<Point> = position.empty_points().collect();
            others.retain(|point| !defences.contains(point));
            for &point in &others {
                position.play(point);
                let cell = position.cell(point);
                assert!(wins_by_fours(position, 2), "{cell} holds under {rules:?}");
                position.undo();
            }
            if faces_fork {
                lost_to_forks += others.len();
            } else {
                lost_to_four_threes += others.len();
            }
        });
        assert!(lost_to_forks > 100, "{lost_to_forks} under {rules:?}");
        assert!(
            lost_to_four_threes > 100,
            "{lost_to_four_threes} under {rules:?}"
        );
    }
}

#[test]
fn the_defences_to_an_open_three_are_its_blocks_and_the_defenders_fours() {
    for (moves, expected) in [
        ("h8 a1 i8 a15 j8", "g8 k8"),
        ("h8 a1 i8 a15 k8", "g8 j8 l8"),
        ("h8 f8 i8 a15 j8", "g8 k8 l8"),
        ("h8 a1 i8 a2 o15 a3 j8", "a4 a5 g8 k8"),
    ] {
        let position = Position::of(&game(15, 5, moves));
        let mut defences = Vec::new();
        assert!(position.defences(&mut defences), "{moves}");
        let mut found: Vec<Cell> = defences.iter().map(|&point| position.cell(point)).collect();
        found.sort_unstable();
        assert_eq!(found, cells(expected), "{moves}");
    }
}

use proptest::prelude::*;

use super::*;
use crate::{
    engine::line::{Line, Slot},
    testing::{rules_and_shuffled_cells, seeded},
};

fn on_windows(rules: Rules) -> Position {
    let grid = Grid::new(rules);
    Position::with_reader(
        grid,
        LineReader::Windows(WindowCounts::new(&grid)),
        Weights::shipped(5),
    )
}

fn assert_equals_a_recount(position: &mut Position) {
    let rules = position.rules();
    let reach = i32::from(rules.win_length()) - 1;
    for mark in Mark::BOTH {
        let (mut threats, mut fours) = (ThreatCounts::default(), Vec::new());
        for point in position.empty_points() {
            let lines = (0..4).fold(Lines::default(), |lines, direction| {
                let slots: Vec<_> = (-reach..=reach)
                    .map(|steps| rules.step(position.cell(point), DIRECTIONS[direction], steps))
                    .map(|cell| {
                        cell.map_or(Slot::Blocked, |cell| {
                            position.spots[position.point(cell)].slot(mark)
                        })
                    })
                    .collect();
                lines.with(
                    direction,
                    Line::classify(&slots, reach as usize, reach as usize + 1),
                )
            });
            assert_eq!(position.lines(point, mark), lines);
            let threat = Shape::of(lines.strongest_first()).threat();
            threats.add(threat);
            fours.extend((threat >= Threat::Four).then_some(point));
        }
        assert_eq!(position.threats[mark.index()], threats);
        let mut listed: Vec<_> = position.fours(mark).collect();
        listed.sort_unstable();
        assert_eq!(listed, fours);
    }
    let stones = rules
        .cells()
        .filter_map(|cell| Some((cell, position.stone(position.point(cell))?)));
    let mut rebuilt = Position::with_stones(rules, stones, position.turn());
    assert_eq!(
        (position.key(), position.evaluate()),
        (rebuilt.key(), rebuilt.evaluate())
    );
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
    fn both_paths_agree_on_threats((rules, cells) in rules_and_shuffled_cells(3..=12, 3..=6)) {
        let (mut by_table, mut by_windows) = (Position::of(&Game::new(rules)), on_windows(rules));
        for cell in cells {
            by_table.play(by_table.point(cell));
            by_windows.play(by_windows.point(cell));
            prop_assert!(by_table.spots.iter().zip(&by_windows.spots).all(|(a, b)| a.lines == b.lines));
            prop_assert_eq!(by_table.threats, by_windows.threats);
        }
    }

    #[test]
    fn every_move_outside_the_defences_loses((rules, cells) in rules_and_shuffled_cells(6..=10, 4..=7)) {
        let (mut position, mut defences) = (Position::of(&Game::new(rules)), Vec::new());
        for cell in cells {
            if position.tactics() == Tactics::Open && position.defences(&mut defences) {
                for point in position.empty_points().filter(|point| !defences.contains(point)).collect::<Vec<_>>() {
                    position.play(point);
                    let attacker = position.turn();
                    prop_assert!(position.count(attacker, Threat::Fork) + position.count(attacker, Threat::FourThree) > 0);
                    prop_assert_eq!(position.count(!attacker, Threat::Five), 0);
                    position.undo();
                }
            }
            position.play(position.point(cell));
        }
    }
}

use proptest::prelude::*;
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::SliceRandom};

use super::*;
use crate::{
    engine::{
        Instructions,
        line::{Aim, Line, Slot},
    },
    game::Outcome,
    testing::{
        any_rule_and_shuffled_cells, cells, fouls, game, game_under, rules_and_shuffled_cells,
        seeded,
    },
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
    let reach = i32::from(rules.win_length());
    let mut lines = Lines::default();
    for (index, direction) in DIRECTIONS.into_iter().enumerate() {
        let slot = |steps| match rules.step(position.cell(point), direction, steps) {
            Some(cell) => position.spots[position.point(cell)].slot(mark),
            None => Slot::Edge,
        };
        let slots: Vec<Slot> = (-reach..=reach).map(slot).collect();
        lines = lines.with(
            index,
            Line::classify(&slots, reach as usize, Aim::of(rules, mark)),
        );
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
    fn vector_and_scalar_code_give_the_same_bits((rules, cells) in rules_and_shuffled_cells(3..=16, 3..=6)) {
        let opinions = |instructions| {
            let mut position = Position::of(&Game::new(rules));
            position.evaluate_on(instructions);
            let mut opinions = Vec::new();
            for (turn, &cell) in cells.iter().enumerate() {
                position.play(position.point(cell));
                opinions.push(position.evaluate());
                if turn % 4 == 3 {
                    position.undo();
                }
                let points: Vec<Point> = position.empty_points().collect();
                position.visit_priors(&points, |_, prior| opinions.push(prior));
            }
            opinions
        };
        prop_assert_eq!(opinions(Instructions::Vector), opinions(Instructions::Scalar));
    }

    #[test]
    fn the_network_knows_no_board_size_side_or_direction((_, cells) in rules_and_shuffled_cells(6..=6, 5..=5)) {
        let value = |size: i64, first: Mark, place: &dyn Fn(Cell) -> Cell| {
            let marks = [first, !first].into_iter().cycle();
            let stones = cells[..8].iter().map(|&cell| place(cell)).zip(marks);
            let rules = Rules::new(size, 5).unwrap();
            Position::with_stones(rules, stones, first, Weights::shipped(5)).evaluate()
        };
        let plain = value(22, Mark::X, &|cell| Cell::new(cell.column + 8, cell.row + 8));
        let turned = value(100, Mark::O, &|cell| Cell::new(70 - cell.row, cell.column + 31));
        prop_assert_eq!(plain, turned);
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

fn after(game: &Game, cell: Cell) -> Option<Game> {
    let mut next = game.clone();
    next.play(cell).ok().map(|()| next)
}

/// By the referee alone: whether the side to move wins within `length` moves of both sides.
fn wins_within(game: &Game, length: usize) -> bool {
    let own = game.turn();
    let mut nexts = game.rules().cells().filter_map(|cell| after(game, cell));
    nexts.any(|next| match next.outcome() {
        Outcome::Playing => length > 2 && loses_within(&next, length - 1),
        outcome => outcome == Outcome::Won(own),
    })
}

fn loses_within(game: &Game, length: usize) -> bool {
    let mut nexts = game.rules().cells().filter_map(|cell| after(game, cell));
    nexts.all(|next| next.outcome() == Outcome::Playing && wins_within(&next, length - 1))
}

fn assert_agrees_with_the_referee(game: &Game) {
    let position = Position::of(game);
    let moves = game.move_list();
    let is_safe = |next: &Game| next.outcome() != Outcome::Playing || !wins_within(next, 1);
    for point in position.empty_points() {
        let cell = position.cell(point);
        let next = after(game, cell);
        assert_eq!(
            position.is_forbidden(point),
            next.is_none(),
            "{moves} {cell}"
        );
        let wins = next.is_some_and(|next| !next.winning_line().is_empty());
        let is_five = position.threat(point, game.turn()) == Threat::Five;
        assert_eq!(is_five, wins, "{moves} {cell}");
    }
    match position.tactics() {
        Tactics::Wins { by, length: 3 } => {
            let next = after(game, position.cell(by)).unwrap();
            assert!(loses_within(&next, 2), "{moves}");
        }
        Tactics::Lost(resort) => {
            assert!(
                !position.is_forbidden(resort) && loses_within(game, 2),
                "{moves}"
            );
        }
        Tactics::MustBlock(block) => {
            let mut blocks = position.blocks(block);
            blocks.sort_unstable();
            let mut safe: Vec<Point> = position.legal_points().collect();
            safe.retain(|&point| is_safe(&after(game, position.cell(point)).unwrap()));
            assert_eq!(blocks, safe, "{moves}");
        }
        Tactics::Drawn => panic!("{moves} is no draw"),
        Tactics::Wins { .. } | Tactics::Open => {}
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn wins_blocks_and_fouls_are_the_referees_under_every_rule((rules, cells) in any_rule_and_shuffled_cells(6..=9, 3..=7)) {
        let mut game = Game::new(rules);
        for cell in cells {
            // Nobody takes a win, so that threats pile up.
            let next = after(&game, cell).filter(|next| next.outcome() == Outcome::Playing);
            if let Some(next) = next {
                game = next;
                assert_agrees_with_the_referee(&game);
            }
        }
    }

    #[test]
    fn lines_follow_the_rule_as_stones_come((rules, cells) in any_rule_and_shuffled_cells(3..=11, 3..=8)) {
        let mut position = Position::of(&Game::new(rules));
        for cell in cells {
            position.play(position.point(cell));
            for point in position.empty_points() {
                for mark in Mark::BOTH {
                    // Counted windows do not notice when a faint line is spoiled.
                    let seen = |lines: Lines| [0, 1, 2, 3].map(|it| lines.get(it).max(Line::Faint));
                    let read = lines_by_reading(&position, point, mark);
                    prop_assert_eq!(seen(position.lines(point, mark)), seen(read));
                }
            }
        }
    }
}

#[test]
fn it_sees_every_foul_of_the_hard_cases() {
    for (game, _) in fouls() {
        assert_agrees_with_the_referee(&game);
    }
}

#[test]
fn under_every_rule_a_move_outside_the_defences_to_a_fork_loses() {
    for (rule, size, win_length) in [
        (Rule::Exact, 8, 5),
        (Rule::Renju, 8, 5),
        (Rule::Caro, 8, 5),
        (Rule::Caro, 6, 4),
        (Rule::ExactCaro, 9, 6),
    ] {
        let rules = game_under(rule, size, win_length, "").rules();
        let mut checked = 0;
        visit_tense_positions(rules, 60, |position| {
            let mut defences = Vec::new();
            if position.tactics() != Tactics::Open || !position.faces_fork() {
                return;
            }
            position.defences(&mut defences);
            let mut others: Vec<Point> = position.legal_points().collect();
            others.retain(|point| !defences.contains(point));
            for point in others {
                position.play(point);
                let tactics = position.tactics();
                assert!(
                    matches!(tactics, Tactics::Wins { length: 3, .. }),
                    "{rules:?}"
                );
                position.undo();
                checked += 1;
            }
        });
        assert!(checked > 100, "{checked} under {rules:?}");
    }
}

#[test]
fn in_renju_a_four_that_only_a_foul_would_block_wins() {
    let before = "f8 i7 g8 j6 h10 k5 h9 a1 l4";
    let position = Position::of(&game_under(Rule::Renju, 15, 5, before));
    let trap = Tactics::Wins {
        by: position.point(cells("g9")[0]),
        length: FORK_LENGTH,
    };
    assert_eq!(position.tactics(), trap);
    let trapped = game_under(Rule::Renju, 15, 5, &format!("{before} g9"));
    assert!(matches!(Position::of(&trapped).tactics(), Tactics::Lost(_)));
    assert_agrees_with_the_referee(&trapped);
}

#[test]
fn with_six_in_a_row_an_ambitious_side_thinks_more_of_its_lines_and_the_other_less() {
    let after_a_move = |position: &mut Position| {
        position.play(position.point(cells("l12")[0]));
        let estimate = position.evaluate();
        position.undo();
        estimate
    };
    let moves = "j10 a1 k11 s1 j11 a19";
    let mut six = Position::of(&game(19, 6, moves));
    let sober = six.evaluate();
    assert!(six.with_contempt(Position::evaluate) > sober);
    assert!(six.with_contempt(after_a_move) < after_a_move(&mut six));
    assert_eq!(six.evaluate(), sober);

    let mut five = Position::of(&game(19, 5, "j10 a1 k11 s1"));
    assert_eq!(five.with_contempt(Position::evaluate), five.evaluate());
}

use std::collections::HashSet;

use proptest::prelude::*;
use strum::VariantArray;

use super::*;
use crate::testing::{
    any_rule_and_shuffled_cells, game, game_under, rules_and_shuffled_cells, seeded,
};

/// `None` if it would leave the board.
fn window_from(game: &Game, start: Cell, direction: (i32, i32)) -> Option<Vec<Option<Mark>>> {
    let rules = game.rules();
    let mut window = Vec::new();
    for steps in 0..rules.win_length().into() {
        window.push(game.mark_at(rules.step(start, direction, steps)?));
    }
    Some(window)
}

fn outcome_by_scan(game: &Game) -> Outcome {
    let rules = game.rules();
    let mut open = false;
    for start in rules.cells() {
        for direction in DIRECTIONS {
            let Some(window) = window_from(game, start, direction) else {
                continue;
            };
            for mark in Mark::BOTH {
                if window.iter().all(|&found| found == Some(mark)) {
                    return Outcome::Won(mark);
                }
                open |= !window.contains(&Some(mark));
            }
        }
    }
    if open {
        Outcome::Playing
    } else {
        Outcome::Draw
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_outcome_matches_a_naive_scan((rules, cells) in rules_and_shuffled_cells(3..=9, 3..=9)) {
        let mut game = Game::new(rules);
        for cell in cells {
            if game.append(cell).is_err() {
                break;
            }
            prop_assert_eq!(game.outcome(), outcome_by_scan(&game));
        }
        prop_assert_ne!(game.outcome(), Outcome::Playing);
        prop_assert!(game.winning_line().iter().all(|&cell| game.mark_at(cell) == Some(!game.turn())));
    }
}

#[test]
fn tic_tac_toe_has_its_known_numbers_of_games_and_positions() {
    fn count(game: &Game, positions: &mut HashSet<Vec<Option<Mark>>>) -> u32 {
        positions.insert(game.marks.clone());
        let mut continued = 0;
        for cell in game.rules().cells() {
            let mut next = game.clone();
            if next.append(cell).is_ok() {
                continued += count(&next, positions);
            }
        }
        continued.max(1)
    }
    let mut positions = HashSet::new();
    assert_eq!(
        count(&Game::new(Rules::TIC_TAC_TOE), &mut positions),
        255_168
    );
    assert_eq!(positions.len(), 5_478);
}

#[test]
fn a_dead_board_is_drawn_before_it_is_full_but_a_list_may_run_on() {
    let mut drawn = game(3, 3, "a1 b2 c3 b1 b3 a3 c1 c2");
    assert_eq!(drawn.outcome(), Outcome::Playing);
    drawn = game(3, 3, "a1 b1 c1 b2 b3 a3 a2 c3");
    assert_eq!(drawn.outcome(), Outcome::Draw);
    assert_eq!(drawn.play(Cell::new(2, 1)), Err(IllegalMove::GameOver));
    assert_eq!(
        game(3, 3, "a1 b1 c1 b2 b3 a3 a2 c3 c2").outcome(),
        Outcome::Draw
    );
}

#[test]
fn a_list_may_not_run_past_a_win() {
    let mut moves = game(3, 3, "a1 b1 a2 b2 a3").moves().to_vec();
    moves.push(Cell::new(2, 2));
    let refused = Game::from_moves(Rules::TIC_TAC_TOE, &moves).unwrap_err();
    assert_eq!(refused.number, 6);
    assert_eq!(refused.fault, IllegalMove::GameOver);
}

#[test]
fn each_rule_says_which_lines_win() {
    let overline = "c8 a1 d8 a3 e8 a5 g8 a7 h8 a9 f8";
    let overline_of_o = "o1 c8 o3 d8 o5 e8 o7 g8 o9 h8 o11 f8";
    let enclosed = "d8 c8 e8 i8 f8 a1 g8 a3 h8";
    let at_the_edge = "a8 f8 b8 o1 c8 o3 d8 o5 e8";
    let enclosed_overline = "c8 b8 d8 i8 e8 a5 g8 a7 h8 a9 f8";
    let x = Outcome::Won(Mark::X);
    let o = Outcome::Won(Mark::O);
    let on = Outcome::Playing;
    for (moves, outcomes) in [
        (overline, [x, on, x, o, on]),
        (overline_of_o, [o, on, o, o, on]),
        (enclosed, [x, x, on, x, on]),
        (at_the_edge, [x, x, x, x, x]),
        (enclosed_overline, [x, on, x, o, on]),
    ] {
        for (&rule, outcome) in Rule::VARIANTS.iter().zip(outcomes) {
            let game = game_under(rule, 15, 5, moves);
            assert_eq!(game.outcome(), outcome, "{rule:?}: {moves}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn under_every_rule_a_game_ends_before_the_moves_run_out((rules, cells) in any_rule_and_shuffled_cells(3..=8, 3..=5)) {
        let mut game = Game::new(rules);
        while game.outcome() == Outcome::Playing {
            prop_assert!(cells.iter().any(|&cell| game.play(cell).is_ok()));
        }
        prop_assert_eq!(Game::from_moves(rules, game.moves()).unwrap(), game);
    }
}

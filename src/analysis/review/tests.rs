use std::collections::{HashMap, HashSet};

use super::*;
use crate::{
    analysis::Run,
    game::{Outcome, Rules},
    learn::PositionKey,
    testing::{FORCED_WINS, SOLVED, cases, cell, cells, game},
};

fn review(game: &Game) -> Review {
    Review::of(game, &|| (), &|_| ())
}

fn after(game: &Game, cell: Cell) -> Option<Game> {
    let mut next = game.clone();
    next.play(cell).ok().map(|()| next)
}

/// What a review says of `played`, without the moves before it.
fn judge(game: &Game, played: Cell) -> Option<Blunder> {
    let next = after(game, played).unwrap();
    Review::since(&next, game.moves().len(), &|| (), &|_| ())
        .blunders
        .pop()
}

/// For the side to move.
fn minimax(game: &Game, known: &mut HashMap<i64, i32>) -> i32 {
    let key = PositionKey::of(game.rules(), game.moves()).hash;
    let value = match (known.get(&key), game.outcome()) {
        (Some(&value), _) => value,
        (_, Outcome::Won(_)) => -1,
        (_, Outcome::Draw) => 0,
        (_, Outcome::Playing) => game
            .rules()
            .cells()
            .filter_map(|cell| after(game, cell))
            .map(|next| -minimax(&next, known))
            .max()
            .unwrap(),
    };
    known.insert(key, value);
    value
}

#[test]
fn every_move_of_tic_tac_toe_gets_its_exact_verdict() {
    let mut games = vec![Game::new(Rules::TIC_TAC_TOE)];
    let mut seen = HashSet::new();
    let mut values = HashMap::new();
    while let Some(game) = games.pop() {
        for next in game.rules().cells().filter_map(|cell| after(&game, cell)) {
            let had = minimax(&game, &mut values);
            let expected = match -minimax(&next, &mut values) {
                has if has == had => None,
                -1 => Some(Verdict::Losing),
                _ => Some(Verdict::MissedWin),
            };
            let found = review(&next).blunder_at(next.moves().len()).cloned();
            let verdict = found.as_ref().map(|blunder| blunder.verdict);
            assert_eq!(verdict, expected, "{}", next.move_list());
            if let Some(blunder) = found {
                let improved = after(&game, blunder.better).unwrap();
                assert_eq!(-minimax(&improved, &mut values), had);
            }
            if seen.insert(PositionKey::of(next.rules(), next.moves()).hash) {
                games.push(next);
            }
        }
    }
}

#[test]
fn on_solved_positions_just_the_moves_that_drop_the_value_are_blamed() {
    for (game, columns) in cases(SOLVED) {
        let keeping = cells(columns[1]);
        for played in game
            .rules()
            .cells()
            .filter(|&cell| game.mark_at(cell).is_none())
        {
            let verdict = judge(&game, played);
            assert_eq!(
                verdict.is_none(),
                keeping.contains(&played),
                "{played} after {}",
                game.move_list()
            );
            let Some(blunder) = verdict else { continue };
            assert!(keeping.contains(&blunder.better) && blunder.had_win == (columns[0] == "win"));
            assert!(blunder.accepts(&game, keeping[usize::from(played.row) % keeping.len()]));
        }
    }
}

#[test]
fn no_move_of_a_forced_win_is_blamed_on_either_side() {
    for (mut game, columns) in cases(FORCED_WINS) {
        for cell in cells(columns[0]) {
            assert_eq!(judge(&game, cell), None, "{cell} of {}", columns[0]);
            game.play(cell).unwrap();
        }
    }
}

#[test]
fn an_ignored_open_three_is_named_with_its_line() {
    let blunder = judge(&game(15, 5, "g7 h7 h8 g9 i9"), cell("a1")).unwrap();
    assert_eq!(
        (blunder.verdict, blunder.idea),
        (
            Verdict::Losing,
            Reason::Opens(Run {
                from: cell("g7"),
                to: cell("i9"),
                stones: 3
            })
        )
    );
    assert!(cells("f6 j10").contains(&blunder.better) && blunder.line.len() == 3);
}

#[test]
fn both_ends_of_an_open_four_are_right() {
    let start = "h8 h9 i8 i9 j8 j9 k8 k9";
    for end in ["g8", "l8"] {
        assert!(judge(&game(15, 5, start), cell(end)).is_none());
    }
    let missed = game(15, 5, &format!("{start} o15"));
    let blunder = judge(&game(15, 5, start), cell("o15")).unwrap();
    assert_eq!(
        ["g8", "l8", "n15"].map(|name| blunder.accepts(&missed, cell(name))),
        [true, true, false]
    );
}

#[test]
fn a_five_left_unplayed_is_a_missed_win_even_for_the_side_still_ahead() {
    let blunder = judge(&game(15, 5, "a8 a1 b8 c1 c8 e1 e8 g1"), cell("f8")).unwrap();
    assert_eq!(
        (blunder.verdict, blunder.better),
        (Verdict::MissedWin, cell("d8"))
    );
}

#[test]
fn a_second_try_never_accepts_the_move_that_was_blamed() {
    let game = game(
        15,
        5,
        "h9 h6 h8 h11 g9 f10 g8 g10 i10 j11 i8 f8 i9 f9 i7 i6 i11",
    );
    let blunders = review(&game).blunders;
    assert!(!blunders.is_empty());
    for blunder in blunders {
        assert!(!blunder.accepts(&game, game.moves()[blunder.ply - 1]));
        assert!(blunder.accepts(&game, blunder.better));
    }
}

#[test]
fn a_four_that_only_puts_off_the_loss_is_not_called_better() {
    let game = game(15, 5, "a1 h8 b1 i7 c1 i8 d1 e1 f1 h7 g1 h6 h1 h5 i1 h4");
    let blunders = review(&game).blunders;
    assert!(blunders.iter().all(|blunder| blunder.better != cell("e1")));
}

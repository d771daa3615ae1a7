use std::collections::{HashMap, HashSet};

use super::*;
use crate::{
    analysis::idea::Run,
    game::Rules,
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

/// The verdict on one move, as a review reaches it, without reviewing the moves before it.
fn judge(game: &Game, played: Cell) -> Option<Blunder> {
    let mut judge = Judge::new(game, &|| ());
    if judge.wins_at_once(played) {
        return None;
    }
    let (mut before, mut after) = (
        judge.assess(NODES_A_POSITION, &[]),
        judge.after(played, |judge| judge.assess(NODES_A_POSITION, &[])),
    );
    judge.second_look(played, &mut before, &mut after)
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
    let (mut games, mut seen, mut values) = (
        vec![Game::new(Rules::TIC_TAC_TOE)],
        HashSet::new(),
        HashMap::new(),
    );
    while let Some(game) = games.pop() {
        for next in game.rules().cells().filter_map(|cell| after(&game, cell)) {
            let (had, has) = (minimax(&game, &mut values), -minimax(&next, &mut values));
            let expected = (has < had).then_some(if has < 0 {
                Verdict::Losing
            } else {
                Verdict::MissedWin
            });
            let found = review(&next)
                .blunders
                .pop()
                .filter(|blunder| blunder.ply == next.moves().len());
            assert_eq!(
                found.as_ref().map(|blunder| blunder.verdict),
                expected,
                "{}",
                next.move_list()
            );
            assert!(found.is_none_or(|blunder| -minimax(
                &after(&game, blunder.better).unwrap(),
                &mut values
            ) == had));
            games.extend(
                seen.insert(PositionKey::of(next.rules(), next.moves()).hash)
                    .then_some(next),
            );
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
            Idea::Opens(Run {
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

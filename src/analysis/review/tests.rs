use std::{
    cell::{OnceCell, RefCell},
    collections::{HashMap, HashSet},
    time::Duration,
};

use super::*;
use crate::{
    analysis::{Advice, Answer, Cause, Clue, Digest, Hint, Motif, Puzzle},
    game::{Cell, Outcome, Rules},
    learn::PositionKey,
    testing::{
        FORCED_WINS, SOLVED, assert_cancels_cleanly, cancelled_at, cases, cell, cells, game,
    },
};

fn review(game: &Game) -> Review {
    Review::of(game, &Control::default(), &|_| ()).unwrap()
}

fn after(game: &Game, cell: Cell) -> Option<Game> {
    let mut next = game.clone();
    next.play(cell).ok().map(|()| next)
}

fn second_try(game: &Game, blunder: &Blunder, cell: Cell) -> &'static str {
    Answer::to_second_try(game, blunder, cell, &Control::default())
        .unwrap()
        .name()
}

/// The verdict on `played`, from a review without the moves before it.
fn judge(game: &Game, played: Cell) -> Option<Blunder> {
    let next = after(game, played).unwrap();
    Review::since(&next, game.moves().len(), &Control::default(), &|_| ())
        .unwrap()
        .blunders
        .pop_if(|blunder| blunder.consequence.is_some())
}

fn ending(game: &Game, ply: usize, line: &WinningLine) -> Outcome {
    let moves = [&game.moves()[..ply], line.cells()].concat();
    Game::from_moves(game.rules(), &moves).unwrap().outcome()
}

fn assert_line_wins(game: &Game, blunder: &Blunder) {
    let start = blunder.line_start();
    let won = Outcome::Won(Mark::after(start));
    assert_eq!(ending(game, start, blunder.line.as_ref().unwrap()), won);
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
                -1 => Some(Consequence::Losing),
                _ => Some(Consequence::MissedWin),
            };
            let found = review(&next).blunder_at(next.moves().len()).cloned();
            let consequence = found.as_ref().and_then(|blunder| blunder.consequence);
            assert_eq!(consequence, expected, "{}", next.move_list());
            if let (Some(blunder), Some(_)) = (found, consequence) {
                assert_line_wins(&next, &blunder);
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
            let consequence = judge(&game, played);
            assert_eq!(
                consequence.is_none(),
                keeping.contains(&played),
                "{played} after {}",
                game.move_list()
            );
            let Some(blunder) = consequence else { continue };
            assert!(keeping.contains(&blunder.better));
            assert_eq!(blunder.asks_for_win(), columns[0] == "win");
            let next = after(&game, played).unwrap();
            assert_line_wins(&next, &blunder);
            let as_good = keeping[usize::from(played.row) % keeping.len()];
            assert_eq!(second_try(&next, &blunder, as_good), "right");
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
    assert_eq!(blunder.consequence, Some(Consequence::Losing));
    assert_eq!(blunder.cause, Cause::Allowed(Motif::OpenThree));
    assert_eq!(blunder.stones, cells("g7 h8 i9"));
    assert!(cells("f6 j10").contains(&blunder.better));
    assert_eq!(blunder.line.as_ref().unwrap().wins_in(), 2);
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
        ["g8", "l8", "n15"].map(|name| second_try(&missed, &blunder, cell(name))),
        ["right", "right", "wrong"]
    );
}

#[test]
fn a_five_left_unplayed_is_a_missed_win_even_for_the_side_still_ahead() {
    let blunder = judge(&game(15, 5, "a8 a1 b8 c1 c8 e1 e8 g1"), cell("f8")).unwrap();
    assert_eq!(
        (blunder.consequence, blunder.better),
        (Some(Consequence::MissedWin), cell("d8"))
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
    for blunder in blunders.iter().filter(|it| it.can_be_retried()) {
        assert_line_wins(&game, blunder);
        let played = game.moves()[blunder.ply - 1];
        assert_ne!(second_try(&game, blunder, played), "right");
        assert_eq!(second_try(&game, blunder, blunder.better), "right");
    }
}

#[test]
fn a_four_that_only_puts_off_the_loss_is_not_called_better() {
    let game = game(15, 5, "a1 h8 b1 i7 c1 i8 d1 e1 f1 h7 g1 h6 h1 h5 i1 h4");
    let blunders = review(&game).blunders;
    let mut blamed = blunders.iter().filter(|it| it.consequence.is_some());
    assert!(blamed.all(|blunder| blunder.better != cell("e1")));
}

#[test]
fn an_ignored_four_is_named_even_in_a_lost_game_and_before_any_search() {
    let game = game(15, 5, "h8 h7 h9 i7 h10 g8 h11 i8 h12");
    let first_sight = OnceCell::new();
    let review = Review::of(&game, &Control::default(), &|it| {
        _ = first_sight.set(it.clone())
    })
    .unwrap();
    for review in [first_sight.get().unwrap(), &review] {
        let blunder = review.blunder_at(8).unwrap();
        assert_eq!(blunder.cause.name(), "ignored-four");
        assert_eq!(blunder.stones, cells("h8 h9 h10 h11"));
        assert_eq!(second_try(&game, blunder, cell("h12")), "right");
        assert_eq!(second_try(&game, blunder, cell("a1")), "wrong");
    }
}

#[test]
fn a_game_that_was_lost_from_the_start_says_so_and_shows_the_win() {
    let game = game(9, 4, "e5 a1 d4 b1 f6 c1 c3");
    let Some(Decider::Foregone {
        ply,
        winner: Mark::X,
        is_from_start: true,
        line,
    }) = review(&game).decider
    else {
        panic!("{:?}", review(&game));
    };
    assert_eq!(ending(&game, ply, &line), Outcome::Won(Mark::X));
}

#[test]
fn the_last_losing_move_decides_the_game() {
    let review = review(&game(3, 3, "b2 b1 a1 c3 a3 a2 c1"));
    assert_eq!(review.decider, Some(Decider::Blunder(2)));
}

#[test]
fn no_analysis_has_a_result_once_it_is_cancelled() {
    let lost = game(3, 3, "a1 b1 b2 c3 a2 a3 c2");
    let blunder = review(&lost).blunders.remove(0);
    assert_cancels_cleanly(|control| Review::of(&lost, control, &|_| ()));
    assert_cancels_cleanly(|control| Advice::for_position(&lost.at(1), control));
    assert_cancels_cleanly(|control| Digest::of(&lost, lost.outcome(), &[Mark::O], control));
    assert_cancels_cleanly(|control| Answer::to_second_try(&lost, &blunder, cell("c1"), control));
    assert_cancels_cleanly(|control| {
        Hint::find(&lost.at(1), Duration::from_secs(3600), 0, control)
    });
    let puzzle = Puzzle::shipped()
        .iter()
        .find(|it| it.solution.wins_in == 3)
        .unwrap();
    assert_cancels_cleanly(|control| puzzle.judge(&puzzle.game, puzzle.solution.first, control));
}

#[test]
fn a_cancelled_review_has_shown_only_what_the_whole_one_shows() {
    let lost = game(3, 3, "a1 b1 b2 c3 a2 a3 c2");
    let shown = |control: &Control| {
        let steps = RefCell::new(Vec::new());
        let _ = Review::of(&lost, control, &|step| {
            steps.borrow_mut().push(step.clone())
        });
        steps.into_inner()
    };
    let (control, pauses) = cancelled_at(usize::MAX);
    let whole = shown(&control);
    for last in 0..pauses() {
        assert!(
            whole.starts_with(&shown(&cancelled_at(last).0)),
            "at pause {last}"
        );
    }
}

#[test]
fn a_review_that_runs_out_of_nodes_ends_at_the_same_move_however_it_was_paused() {
    let game = game(15, 5, "h8 h9 i9 g7 i7 i8 g9 j6 g10 f11 j7 k7");
    let within = |control: &Control| Review::within(150_000, &game, control, &|_| ()).unwrap();
    let short = within(&Control::default());
    assert!(short.skimmed > 0 && short.unjudged == 0);
    let pausing = Control::pausing(|| {
        std::thread::yield_now();
        Ok(())
    });
    assert_eq!(within(&pausing), short);
}

#[test]
fn the_hints_of_a_second_try_describe_a_move_that_is_right() {
    for (moves, clue) in [
        ("h8 a1 i8 a5 j8 a9 k8", Clue::Block(Motif::OpenThree)),
        // X had the first three, so there was a win.
        ("h8 h7 i8 g7 j8 i7 a1 f7", Clue::Attack),
    ] {
        let game = game(15, 5, moves);
        let review = review(&game);
        let blunder = review.blunder_at(game.moves().len() - 1).unwrap();
        assert_eq!(blunder.clue(&game), clue, "{moves}");
        assert_eq!(second_try(&game, blunder, blunder.better), "right");
    }
}

use std::sync::LazyLock;

use jiff::Timestamp;

use super::*;
use crate::{
    game::{Mark, Outcome, Rules},
    testing::{cell, game},
};

const MASTER: Opponent = Opponent::Computer(Bot::Master);

static ANN: LazyLock<PlayerId> = LazyLock::new(|| "ann".into());
static BEN: LazyLock<PlayerId> = LazyLock::new(|| "ben".into());

/// Ann's game of tic-tac-toe.
fn start(side: Mark, opponent: Opponent, moves: &str) -> SeatedGame {
    SeatedGame {
        given: 0,
        ..start_from(side, opponent, moves)
    }
}

/// The same, with the moves given rather than played.
fn start_from(side: Mark, opponent: Opponent, moves: &str) -> SeatedGame {
    let board = game(3, 3, moves);
    SeatedGame::start(&ANN, side, opponent, board, Timestamp::UNIX_EPOCH)
}

#[track_caller]
fn assert_refused(
    seated: &SeatedGame,
    refusal: Refusal,
    action: impl FnOnce(&mut SeatedGame) -> Result<(), Refusal>,
) {
    let mut tried = seated.clone();
    assert_eq!(action(&mut tried), Err(refusal));
    assert_eq!(&tried, seated);
}

#[test]
fn every_opponent_is_read_back_from_its_name_and_from_its_seats() {
    let names: Vec<_> = Opponent::all().map(Opponent::name).collect();
    assert_eq!(names[..3], ["learner", "level-1", "level-2"]);
    assert_eq!(
        names[12..].join(" "),
        "level-12 easy medium hard master human friend"
    );
    for opponent in Opponent::all() {
        let shouted = opponent.name().to_uppercase();
        assert_eq!(Opponent::from_name(&shouted), Some(opponent));
        assert_eq!(Seats::new(&ANN, Mark::O, opponent).opponent(), opponent);
    }
    for name in ["nobody", "level-0", "level-13", "level-01"] {
        assert_eq!(Opponent::from_name(name), None);
    }
}

#[test]
fn somebody_without_a_seat_may_do_nothing() {
    let seated = start(Mark::X, MASTER, "b2 a1");
    for visitor in [None, Some(&*BEN)] {
        let refusal = Refusal::NotYours;
        assert_refused(&seated, refusal, |it| it.play(visitor, None, cell("c3")));
        assert_refused(&seated, refusal, |it| it.undo(visitor, None));
        assert_refused(&seated, refusal, |it| it.take_hint(visitor, None));
        assert_refused(&seated, refusal, |it| it.resign(visitor, None));
        assert_refused(&seated, refusal, |it| it.agree_to_draw(visitor));
        assert_eq!(seated.check_owner(visitor), Err(refusal));
    }
}

#[test]
fn a_finished_game_takes_no_action() {
    let mut seated = start(Mark::X, MASTER, "b2 a1");
    let ann = Some(&*ANN);
    seated.resign(ann, None).unwrap();
    let refusal = Refusal::Finished;
    assert_refused(&seated, refusal, |it| it.play(ann, None, cell("c3")));
    assert_refused(&seated, refusal, |it| it.undo(ann, None));
    assert_refused(&seated, refusal, |it| it.take_hint(ann, None));
    assert_refused(&seated, refusal, |it| it.resign(ann, None));
    assert_refused(&seated, refusal, |it| it.agree_to_draw(ann));
}

#[test]
fn each_seat_moves_only_in_its_turn() {
    let mut seated = start(Mark::X, MASTER, "");
    let ann = Some(&*ANN);
    let refusal = Refusal::NotYourTurn;
    assert_refused(&seated, refusal, |it| it.reply(cell("a1")));
    seated.play(ann, Some(0), cell("b2")).unwrap();
    assert_eq!(seated.bot_to_move(), Some(Bot::Master));
    assert_refused(&seated, refusal, |it| it.play(ann, None, cell("a1")));
    assert_refused(&seated, refusal, |it| it.take_hint(ann, None));
    seated.reply(cell("a1")).unwrap();
    assert_eq!(seated.revision, 2);
    assert_eq!(seated.bot_to_move(), None);
}

#[test]
fn two_people_each_move_and_resign_for_their_own_side() {
    let mut seated = start(Mark::X, Opponent::Human, "");
    seated.seats.o = Seat::Person(BEN.clone());
    let ben = Some(&*BEN);
    assert!(!seated.can_be_reviewed());
    assert_refused(&seated, Refusal::NotYourTurn, |it| {
        it.play(ben, None, cell("a1"))
    });
    seated.resign(ben, None).unwrap();
    assert_eq!(seated.outcome(), Outcome::Won(Mark::X));
}

#[test]
fn a_bad_cell_is_named() {
    let seated = start(Mark::X, Opponent::Human, "b2");
    let ann = Some(&*ANN);
    let taken = cell("b2");
    let outside = cell("d1");
    let off_board = Refusal::OffBoard(outside, Rules::TIC_TAC_TOE);
    assert_refused(&seated, Refusal::Taken(taken), |it| {
        it.play(ann, None, taken)
    });
    assert_refused(&seated, off_board, |it| it.play(ann, None, outside));
}

#[test]
fn an_undo_and_another_move_leave_the_old_revision_stale() {
    let mut seated = start(Mark::X, Opponent::Human, "b2");
    let ann = Some(&*ANN);
    let seen = Some(seated.revision);
    seated.undo(ann, seen).unwrap();
    seated.play(ann, None, cell("a1")).unwrap();
    assert_refused(&seated, Refusal::Stale, |it| it.play(ann, seen, cell("c3")));
    assert_refused(&seated, Refusal::Stale, |it| it.undo(ann, seen));
}

#[test]
fn undo_goes_back_to_the_players_last_turn() {
    for (side, opponent, moves, point) in [
        (Mark::X, MASTER, "", None),
        (Mark::X, MASTER, "b2", Some(0)),
        (Mark::X, MASTER, "b2 a1 c3 a3", Some(2)),
        (Mark::O, MASTER, "b2", None),
        (Mark::O, MASTER, "b2 a1 c3", Some(1)),
        (Mark::X, Opponent::Human, "b2 a1", Some(1)),
    ] {
        let mut seated = start(side, opponent, moves);
        let Some(point) = point else {
            assert_refused(&seated, Refusal::NothingToUndo, |it| {
                it.undo(Some(&ANN), None)
            });
            continue;
        };
        seated.undo(Some(&ANN), None).unwrap();
        assert_eq!(seated.game.moves().len(), point, "{moves}");
        assert!(seated.assisted);
    }
}

#[test]
fn a_hint_leaves_a_trace_but_keeps_the_revision() {
    let mut seated = start(Mark::X, MASTER, "b2 a1");
    seated.take_hint(Some(&ANN), None).unwrap();
    assert!(seated.assisted && seated.touched);
    assert_eq!(seated.revision, 2);
}

#[test]
fn the_computers_opening_does_not_count_as_touching_the_game() {
    let mut seated = start(Mark::O, MASTER, "");
    seated.reply(cell("b2")).unwrap();
    assert!(!seated.touched);
    seated.play(Some(&ANN), None, cell("a1")).unwrap();
    assert!(seated.touched);
}

#[test]
fn resigning_gives_up_ones_own_side_or_at_one_screen_the_side_to_move() {
    for (opponent, loser) in [(MASTER, Mark::X), (Opponent::Human, Mark::O)] {
        let mut seated = start(Mark::X, opponent, "b2");
        seated.resign(Some(&ANN), None).unwrap();
        assert_eq!(seated.ending(), Some(Ending::Resignation { loser }));
        assert_eq!(seated.bot_to_move(), None);
    }
}

#[test]
fn the_board_ends_a_game_with_a_line_or_with_none_left() {
    let won = start(Mark::O, MASTER, "a1 b1 a2 b2 a3");
    assert_eq!(won.ending(), Some(Ending::Line { winner: Mark::X }));
    assert_eq!(won.owner_result(), PlayerResult::Lost);
    let drawn = start(Mark::X, MASTER, "b2 a1 c3 a3 a2 c2 b1 b3 c1");
    assert_eq!(drawn.ending(), Some(Ending::NoLine));
    assert_eq!(drawn.owner_result(), PlayerResult::Drawn);
}

#[test]
fn only_a_finished_game_against_a_computer_that_learns_is_studied() {
    let won = "a1 b1 a2 b2 a3";
    assert!(start(Mark::X, MASTER, won).is_to_be_studied());
    assert!(!start(Mark::X, MASTER, "a1").is_to_be_studied());
    assert!(!start(Mark::X, Opponent::Computer(Bot::Easy), won).is_to_be_studied());
    assert!(!start(Mark::X, Opponent::Human, won).is_to_be_studied());
}

#[test]
fn the_old_names_are_levels_and_learn_as_those_do() {
    assert_eq!(Bot::ALIASES.map(Bot::level), [2, 5, 8, 12].map(Some));
    assert_eq!(Bot::ALIASES.map(Bot::learns), [false, false, true, true]);
    assert!(Bot::Learner.learns() && Bot::Level(8).learns() && !Bot::Level(7).learns());
}

#[test]
fn a_move_sent_with_the_start_is_played_unless_it_is_the_computers() {
    for (side, given) in [(Mark::X, 0), (Mark::O, 1)] {
        let mut seated = start(side, MASTER, "");
        seated.open_with(cell("b2")).unwrap();
        assert_eq!((seated.given, seated.revision), (given, 1));
        assert!(!seated.touched);
    }
}

#[test]
fn undo_stops_at_the_given_moves() {
    let mut seated = start_from(Mark::X, Opponent::Human, "b2 a1");
    let ann = Some(&*ANN);
    seated.play(ann, None, cell("c3")).unwrap();
    seated.undo(ann, None).unwrap();
    assert_refused(&seated, Refusal::NothingToUndo, |it| it.undo(ann, None));
}

#[test]
fn a_game_from_a_position_never_counts_and_teaches_only_once_played() {
    assert!(!start_from(Mark::X, MASTER, "a1 b1 a2 b2 a3").is_to_be_studied());
    let mut seated = start_from(Mark::X, MASTER, "a1 b1 a2 b2");
    seated.play(Some(&ANN), None, cell("a3")).unwrap();
    assert!(seated.is_to_be_studied() && !seated.counts());
}

#[test]
fn a_game_given_up_before_the_players_first_stone_does_not_count() {
    for (side, moves, counts) in [
        (Mark::X, "", false),
        (Mark::O, "b2", false),
        (Mark::X, "b2", true),
    ] {
        let mut seated = start(side, MASTER, moves);
        assert!(seated.counts());
        seated.resign(Some(&ANN), None).unwrap();
        assert_eq!(seated.counts(), counts, "{side:?} after {moves}");
        assert_eq!(seated.is_to_be_studied(), counts);
    }
}

#[test]
fn a_draw_is_agreed_in_ones_own_turn() {
    let mut seated = start(Mark::X, MASTER, "b2");
    let ann = Some(&*ANN);
    assert_refused(&seated, Refusal::NotYourTurn, |it| it.agree_to_draw(ann));
    seated.reply(cell("a1")).unwrap();
    seated.agree_to_draw(ann).unwrap();
    assert_eq!(seated.ending(), Some(Ending::Agreement));
    assert_eq!(seated.owner_result(), PlayerResult::Drawn);
}

#[test]
fn only_a_finished_counted_unassisted_game_against_a_computer_is_rated() {
    let won = "a1 b1 a2 b2 a3";
    assert!(RatedResult::of(&start(Mark::X, MASTER, won)).is_some());
    let assisted = SeatedGame {
        assisted: true,
        ..start(Mark::X, MASTER, won)
    };
    for unrated in [
        assisted,
        start(Mark::X, MASTER, "a1 b1"),
        start_from(Mark::X, MASTER, won),
        start(Mark::X, Opponent::Human, won),
    ] {
        assert!(RatedResult::of(&unrated).is_none(), "{unrated:?}");
    }
}

#[test]
fn a_win_over_the_learner_is_rated_by_what_it_was_worth() {
    let [small, large] = [2.0, 6.5].map(|worth| {
        let mut seated = start(Mark::X, Opponent::Computer(Bot::Learner), "a1 b1 a2 b2 a3");
        seated.effort = Some(Effort {
            worth,
            ..Effort::UNRECORDED
        });
        Rating::NEWCOMER.after(RatedResult::of(&seated).unwrap())
    });
    assert!(Rating::NEWCOMER.value < small.value && small.value < large.value);
}

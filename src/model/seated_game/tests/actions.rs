use super::*;
use crate::{
    game::{Outcome, Rules},
    model::{Effort, Ending, Opening, PlayerResult, Proposal, RatedResult, Rating, Settlement},
    testing::game,
};

const UNDO: Action = Action::Propose(Proposal::Takeback);
const DRAW: Action = Action::Propose(Proposal::Draw);
const WON: &str = "a1 b1 a2 b2 a3";

/// Tic-tac-toe, with the moves given rather than played.
fn start_from(side: Mark, opponent: Opponent, moves: &str) -> SeatedGame {
    start_with(against(opponent), side, game(3, 3, moves))
}

fn start(side: Mark, opponent: Opponent, moves: &str) -> SeatedGame {
    SeatedGame {
        given: 0,
        ..start_from(side, opponent, moves)
    }
}

fn level(number: u8) -> Opponent {
    Opponent::Computer(Bot::Level(Level::new(number)))
}

#[test]
fn every_opponent_is_read_back_from_its_name_and_an_alias_as_its_level() {
    let names: Vec<_> = Opponent::all().map(Opponent::name).collect();
    assert_eq!(names[..3], ["learner", "level-1", "level-2"]);
    assert_eq!(names[12..], ["level-12", "human", "friend"]);
    for opponent in Opponent::all() {
        assert_eq!(opponent.name().to_uppercase().parse(), Ok(opponent));
    }
    let aliases = ["easy", "Medium", "hard", "master"].map(|it| it.parse().ok());
    assert_eq!(aliases, [2, 5, 8, 12].map(|number| Some(level(number))));
    for name in ["nobody", "level-0", "level-13", "level-01"] {
        assert!(name.parse::<Opponent>().is_err());
    }
}

#[test]
fn neither_a_stranger_nor_the_player_of_a_finished_game_may_act() {
    let mut seated = start(Mark::X, MASTER, "b2 a1");
    let actions = [stone("c3"), UNDO, Action::TakeHint, Action::Resign, DRAW];
    for action in actions.iter().chain([&Action::Leave]) {
        assert_eq!(
            act(&mut seated, "ben", action.clone()),
            Err(Refusal::NotYours)
        );
    }
    act(&mut seated, "ann", Action::Resign).unwrap();
    for action in actions {
        assert_eq!(act(&mut seated, "ann", action), Err(Refusal::Finished));
    }
}

#[test]
fn each_seat_moves_only_in_its_turn() {
    let mut seated = start(Mark::X, MASTER, "");
    assert_eq!(
        act(&mut seated, COMPUTER, stone("a1")),
        Err(Refusal::NotYourTurn)
    );
    play(&mut seated, "ann", "b2");
    assert_eq!(seated.bot_to_move(), MASTER.bot());
    for action in [stone("a1"), Action::TakeHint, DRAW] {
        assert_eq!(act(&mut seated, "ann", action), Err(Refusal::NotYourTurn));
    }
    play(&mut seated, COMPUTER, "a1");
    assert_eq!((seated.revision, seated.bot_to_move()), (2, None));
}

#[test]
fn a_bad_cell_is_named() {
    let mut seated = start(Mark::X, Opponent::Human, "b2");
    assert_eq!(
        act(&mut seated, "ann", stone("b2")),
        Err(Refusal::Taken(cell("b2")))
    );
    let off_board = Refusal::OffBoard(cell("d1"), Rules::TIC_TAC_TOE);
    assert_eq!(act(&mut seated, "ann", stone("d1")), Err(off_board));
}

#[test]
fn an_undo_and_the_same_move_again_leave_the_old_revision_stale_for_both_sides() {
    let mut seated = start(Mark::X, MASTER, "b2");
    let seen = Some(seated.revision);
    act(&mut seated, "ann", UNDO).unwrap();
    play(&mut seated, "ann", "b2");
    for (who, action) in [(COMPUTER, stone("c3")), ("ann", UNDO)] {
        assert_eq!(
            act_on(&mut seated, who, seen, action, 0),
            Err(Refusal::Stale)
        );
    }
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
        let left = act(&mut seated, "ann", UNDO).map(|()| seated.game.moves().len());
        assert_eq!(left, point.ok_or(Refusal::NothingToUndo), "{moves}");
        assert_eq!(seated.assisted, point.is_some());
    }
}

#[test]
fn undo_stops_at_the_given_moves() {
    let mut seated = start_from(Mark::X, Opponent::Human, "b2 a1");
    play(&mut seated, "ann", "c3");
    act(&mut seated, "ann", UNDO).unwrap();
    assert_eq!(act(&mut seated, "ann", UNDO), Err(Refusal::NothingToUndo));
}

#[test]
fn a_hint_leaves_a_trace_but_keeps_the_revision() {
    let mut seated = start(Mark::X, MASTER, "b2 a1");
    act(&mut seated, "ann", Action::TakeHint).unwrap();
    assert!(seated.assisted && seated.touched);
    assert_eq!(seated.revision, 2);
}

#[test]
fn the_computers_opening_does_not_count_as_touching_the_game() {
    let mut seated = start(Mark::O, MASTER, "");
    play(&mut seated, COMPUTER, "b2");
    assert!(!seated.touched);
    play(&mut seated, "ann", "a1");
    assert!(seated.touched);
}

#[test]
fn resigning_gives_up_ones_own_side_or_at_one_screen_the_side_to_move() {
    for (opponent, loser) in [(MASTER, Mark::X), (Opponent::Human, Mark::O)] {
        let mut seated = start(Mark::X, opponent, "b2");
        act(&mut seated, "ann", Action::Resign).unwrap();
        assert_eq!(seated.settlement, Some(Settlement::Resigned(loser)));
        assert_eq!(seated.bot_to_move(), None);
    }
}

#[test]
fn the_board_ends_a_game_with_a_line_or_with_none_left() {
    let won = start(Mark::O, MASTER, WON);
    assert_eq!(won.ending(), Some(Ending::Line { winner: Mark::X }));
    assert_eq!(won.creator_result(), PlayerResult::Lost);
    let drawn = start(Mark::X, MASTER, "b2 a1 c3 a3 a2 c2 b1 b3 c1");
    assert_eq!(drawn.ending(), Some(Ending::NoLine));
}

#[test]
fn only_a_finished_game_against_a_computer_that_learns_is_for_training() {
    let opponents = [Opponent::RIVAL, level(8), level(7), Opponent::Human];
    let is_for_training = opponents.map(|it| start(Mark::X, it, WON).is_for_training());
    assert_eq!(is_for_training, [true, true, false, false]);
    assert!(!start(Mark::X, MASTER, "a1").is_for_training());
}

#[test]
fn a_move_sent_with_the_start_is_played_unless_it_is_the_computers() {
    for (side, given) in [(Mark::X, 0), (Mark::O, 1)] {
        let mut seated = start(side, MASTER, "");
        seated.open_with(cell("b2")).unwrap();
        assert_eq!(
            (seated.given, seated.revision, seated.touched),
            (given, 1, false)
        );
    }
}

#[test]
fn a_game_from_a_position_never_counts_and_teaches_only_once_played() {
    assert!(!start_from(Mark::X, MASTER, WON).is_for_training());
    let mut seated = start_from(Mark::X, MASTER, "a1 b1 a2 b2");
    play(&mut seated, "ann", "a3");
    assert!(seated.is_for_training() && !seated.counts());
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
        act(&mut seated, "ann", Action::Resign).unwrap();
        assert_eq!(
            [seated.counts(), seated.is_for_training()],
            [counts; 2],
            "{side:?} after {moves}"
        );
    }
}

#[test]
fn a_draw_takes_the_computers_yes_and_its_no_keeps_the_revision() {
    for (answer, outcome, revision) in [(true, Outcome::Draw, 3), (false, Outcome::Playing, 2)] {
        let mut seated = start(Mark::X, MASTER, "b2 a1");
        act(&mut seated, "ann", DRAW).unwrap();
        act(
            &mut seated,
            COMPUTER,
            Action::about(Proposal::Draw, Some(answer)),
        )
        .unwrap();
        assert_eq!((seated.outcome(), seated.revision), (outcome, revision));
    }
}

/// A game of five in a row that X has won, with the person on `side`.
fn five(size: i64, side: Mark, opponent: Opponent) -> SeatedGame {
    let won = game(size, 5, "a1 b1 a2 b2 a3 b3 a4 b4 a5");
    SeatedGame {
        given: 0,
        ..start_with(against(opponent), side, won)
    }
}

fn rating_after(seated: &SeatedGame) -> f64 {
    Rating::NEWCOMER
        .after(RatedResult::of(seated).unwrap())
        .value
}

#[test]
fn only_a_finished_counted_unassisted_game_against_a_computer_on_a_rated_board_is_rated() {
    let rated = || five(15, Mark::X, MASTER);
    assert!(RatedResult::of(&rated()).is_some());
    for unrated in [
        SeatedGame {
            assisted: true,
            ..rated()
        },
        SeatedGame {
            given: 2,
            ..rated()
        },
        SeatedGame {
            game: rated().game.at(8),
            ..rated()
        },
        five(15, Mark::X, Opponent::Human),
        five(10, Mark::X, MASTER),
        start(Mark::X, MASTER, WON),
    ] {
        assert!(RatedResult::of(&unrated).is_none(), "{unrated:?}");
    }
}

#[test]
fn a_win_over_the_rival_is_rated_by_what_it_was_worth() {
    let [small, large] = [2.0, 6.5].map(|worth| {
        let mut seated = five(15, Mark::X, Opponent::RIVAL);
        seated.set_effort(Effort {
            share: 1.0,
            level: 12.0,
            worth,
        });
        rating_after(&seated)
    });
    assert!(Rating::NEWCOMER.value < small && small < large);
}

#[test]
fn the_first_move_makes_a_win_worth_less_and_a_loss_to_it_cost_less() {
    for side in Mark::BOTH {
        let free = five(15, side, level(3));
        let mut balanced = free.clone();
        balanced.options.opening = Opening::Balanced;
        let change = |seated| (rating_after(seated) - Rating::NEWCOMER.value).abs();
        assert!(change(&free) < change(&balanced), "{side:?}");
    }
}

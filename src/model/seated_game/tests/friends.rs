use std::time::Duration;

use super::*;
use crate::{
    game::{Outcome, Rules},
    model::{Proposal, Settlement, TimeControl},
};

const UNDO: Action = Action::Propose(Proposal::Takeback);
const DRAW: Action = Action::Propose(Proposal::Draw);
const THREE_DAYS: i64 = 3 * 24 * 3600;

/// Ann has X. The clock gives a minute each, and this many seconds a move.
fn invited(increment: Option<u32>) -> SeatedGame {
    let clock = increment.map(|increment_seconds| TimeControl {
        seconds: 60,
        increment_seconds,
    });
    start_with(
        GameOptions {
            clock,
            ..against(Opponent::Friend)
        },
        Mark::X,
        Game::new(Rules::GOMOKU),
    )
}

fn joined(increment: Option<u32>) -> SeatedGame {
    let mut seated = invited(increment);
    act(&mut seated, "bob", Action::Join(None)).unwrap();
    seated
}

/// X's clock runs from second 100.
fn on_the_clock(increment: u32) -> SeatedGame {
    let mut seated = joined(Some(increment));
    act_at(&mut seated, "ann", stone("h8"), 50).unwrap();
    assert_eq!(seated.deadline(), None);
    act_at(&mut seated, "bob", stone("i9"), 100).unwrap();
    seated
}

fn take_back(seated: &mut SeatedGame, [asker, other]: [&str; 2], second: i64) {
    act_at(seated, asker, UNDO, second).unwrap();
    act_at(seated, other, UNDO, second).unwrap();
}

fn seconds_left(seated: &SeatedGame, second: i64) -> [u64; 2] {
    Mark::BOTH.map(|side| seated.clock().unwrap().left(side, at(second)).as_secs())
}

#[test]
fn a_seat_is_taken_once_and_never_by_the_inviter() {
    let mut seated = joined(None);
    for (who, action, refusal) in [
        ("ann", Action::Join(None), Refusal::AlreadySeated),
        ("eve", Action::Join(None), Refusal::Full),
        ("eve", stone("h8"), Refusal::NoSeat),
        ("bob", stone("h8"), Refusal::FriendsTurn),
        ("ann", Action::CancelInvitation, Refusal::FriendHasJoined),
    ] {
        assert_eq!(act(&mut seated, who, action), Err(refusal));
    }
}

#[test]
fn only_the_side_to_move_is_charged_and_a_move_earns_the_increment() {
    let mut seated = on_the_clock(2);
    assert_eq!(seconds_left(&seated, 110), [50, 60]);
    act_at(&mut seated, "ann", stone("g7"), 110).unwrap();
    assert_eq!(seconds_left(&seated, 115), [52, 55]);
    assert_eq!(seconds_left(&seated, 0), [52, 60]);
}

#[test]
fn the_flag_falls_at_the_deadline_and_not_before() {
    let mut seated = on_the_clock(2);
    assert!(!seated.is_overdue(at(160) - Duration::from_millis(1)));
    assert_eq!(
        act_at(&mut seated, "ann", stone("g7"), 160),
        Err(Refusal::Finished)
    );
    assert_eq!(seated.settlement, Some(Settlement::OutOfTime(Mark::X)));
    assert_eq!(seconds_left(&seated, 999), [0, 60]);
    assert!(!seated.is_overdue(at(999)));
}

#[test]
fn a_takeback_after_the_reply_takes_both_moves_and_both_increments() {
    let mut seated = on_the_clock(2);
    act_at(&mut seated, "ann", stone("g7"), 150).unwrap();
    act_at(&mut seated, "bob", stone("j10"), 153).unwrap();
    take_back(&mut seated, ["ann", "bob"], 153);
    assert_eq!(seated.game.moves().len(), 2);
    assert_eq!(seconds_left(&seated, 153), [10, 57]);
    assert_eq!(seated.deadline(), Some(at(163)));
}

#[test]
fn a_takeback_never_makes_a_flag_fall() {
    let mut seated = on_the_clock(30);
    act_at(&mut seated, "ann", stone("g7"), 150).unwrap();
    act_at(&mut seated, "bob", stone("j10"), 150).unwrap();
    take_back(&mut seated, ["ann", "bob"], 180);
    assert_eq!(seconds_left(&seated, 180), [5, 60]);
}

#[test]
fn a_move_from_before_the_clocks_has_no_increment_to_lose_until_it_is_played_again() {
    let mut seated = on_the_clock(30);
    for _ in 0..2 {
        take_back(&mut seated, ["bob", "ann"], 100);
        assert_eq!(seconds_left(&seated, 100), [60, 60]);
        assert!(seated.clock().unwrap().is_running_for(Mark::O));
        act_at(&mut seated, "bob", stone("i9"), 100).unwrap();
        assert_eq!(seconds_left(&seated, 100), [60, 90]);
    }
}

#[test]
fn neither_the_clock_nor_a_quick_claim_beats_an_inviter_who_has_not_come_back() {
    let mut seated = invited(Some(0));
    play(&mut seated, "ann", "h8");
    act(&mut seated, "bob", Action::Join(None)).unwrap();
    play(&mut seated, "bob", "i9");
    assert_eq!(seated.deadline(), None);
    assert_eq!(seated.claimable_from(Mark::O), Some(at(THREE_DAYS)));
    let revision = seated.revision;
    act_at(&mut seated, "ann", Action::Arrive, 1000).unwrap();
    assert_eq!(
        (seated.deadline(), seated.revision),
        (Some(at(1060)), revision + 1)
    );
}

#[test]
fn an_offer_never_accepts_itself_and_lapses_with_a_move() {
    let mut seated = joined(None);
    let accept = Action::Accept(Proposal::Draw);
    act(&mut seated, "ann", DRAW).unwrap();
    let offered = seated.clone();
    act_at(&mut seated, "ann", DRAW, 2).unwrap();
    act_at(&mut seated, "ann", accept.clone(), 2).unwrap();
    assert_eq!(seated, offered);
    play(&mut seated, "ann", "h8");
    assert_eq!(act(&mut seated, "bob", accept), Err(Refusal::NoOffer));
}

#[test]
fn an_offer_makes_no_move_stale_but_a_move_does() {
    let mut seated = joined(None);
    let seen = Some(seated.revision);
    act(&mut seated, "bob", DRAW).unwrap();
    assert_eq!(act_on(&mut seated, "ann", seen, stone("h8"), 0), Ok(None));
    assert_eq!(
        act_on(&mut seated, "bob", seen, stone("i9"), 0),
        Err(Refusal::Stale)
    );
}

#[test]
fn cancelling_a_move_out_of_turn_cannot_keep_the_others_move_out() {
    let mut seated = joined(None);
    let before = seated.clone();
    act(&mut seated, "bob", Action::CancelMove(cell("h8"))).unwrap();
    assert_eq!(seated, before);
}

#[test]
fn an_offer_of_a_rematch_lapses_after_an_hour() {
    let mut seated = joined(None);
    act(&mut seated, "ann", Action::Resign).unwrap();
    act(&mut seated, "ann", Action::Propose(Proposal::Rematch)).unwrap();
    seated.apply_time(at(3599));
    assert!(seated.awaits(Mark::O));
    seated.apply_time(at(3600));
    assert_eq!(seated.standing_offer(), None);
}

#[test]
fn a_game_is_claimed_only_from_a_friend_who_is_long_overdue() {
    let mut seated = joined(None);
    for (who, second) in [("bob", THREE_DAYS - 1), ("ann", THREE_DAYS)] {
        assert_eq!(
            act_at(&mut seated, who, Action::Claim, second),
            Err(Refusal::NotAbandoned)
        );
    }
    act_at(&mut seated, "bob", Action::Claim, THREE_DAYS).unwrap();
    assert_eq!(seated.outcome(), Outcome::Won(Mark::O));
    assert!(!seated.counts());
    assert_eq!(on_the_clock(0).claimable_from(Mark::O), None);
}

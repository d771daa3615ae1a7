use std::time::Duration;

use super::*;
use crate::{
    game::{Game, Outcome, Rules},
    model::{Ending, Opponent, Proposal},
};

fn at(seconds: i64) -> Timestamp {
    Timestamp::from_second(seconds).unwrap()
}

/// Ann has X, and Bob has joined as O.
fn joined(control: Option<TimeControl>) -> SeatedGame {
    let board = Game::new(Rules::GOMOKU);
    let mut seated = SeatedGame::start(&"ann".into(), Mark::X, Opponent::Friend, board, at(0));
    seated.invite(None, control);
    seated.join(&"bob".into(), None, at(0)).unwrap();
    seated
}

/// A minute each and two seconds a move. X's clock runs from second 100.
fn on_the_clock() -> SeatedGame {
    let mut seated = joined(Some(TimeControl {
        seconds: 60,
        increment_seconds: 2,
    }));
    act(&mut seated, "ann", stone("h8"), 50).unwrap();
    assert_eq!(seated.deadline(), None);
    act(&mut seated, "bob", stone("i9"), 100).unwrap();
    seated
}

fn stone(cell: &str) -> Deed {
    Deed::Move(cell.parse().unwrap())
}

fn act(seated: &mut SeatedGame, who: &str, deed: Deed, second: i64) -> Result<(), Refusal> {
    seated.settle(at(second));
    seated
        .act(Some(&who.into()), None, deed, at(second))
        .map(drop)
}

fn seconds_left(seated: &SeatedGame, second: i64) -> [u64; 2] {
    Mark::BOTH.map(|side| seated.clock().unwrap().left(side, at(second)).as_secs())
}

#[test]
fn a_seat_is_taken_once_and_never_by_the_inviter() {
    let mut seated = joined(None);
    let mut join = |who: &str| seated.join(&who.into(), None, at(1));
    assert_eq!(join("ann"), Err(Refusal::AlreadySeated));
    assert_eq!(join("eve"), Err(Refusal::Full));
    assert_eq!(
        act(&mut seated, "eve", stone("h8"), 1),
        Err(Refusal::NoSeat)
    );
    let out_of_turn = act(&mut seated, "bob", stone("h8"), 1);
    assert_eq!(out_of_turn, Err(Refusal::FriendsTurn));
}

#[test]
fn only_the_side_to_move_is_charged_and_a_move_earns_the_increment() {
    let mut seated = on_the_clock();
    assert_eq!(seconds_left(&seated, 110), [50, 60]);
    act(&mut seated, "ann", stone("g7"), 110).unwrap();
    assert_eq!(seconds_left(&seated, 115), [52, 55]);
    assert_eq!(seconds_left(&seated, 0), [52, 60]);
}

#[test]
fn the_flag_falls_at_the_deadline_and_not_before() {
    let mut seated = on_the_clock();
    assert!(!seated.settle(at(160) - Duration::from_millis(1)));
    let late = act(&mut seated, "ann", stone("g7"), 160);
    assert_eq!(late, Err(Refusal::Finished));
    assert_eq!(seated.ending(), Some(Ending::Time { loser: Mark::X }));
    assert_eq!(seconds_left(&seated, 999), [0, 60]);
    assert!(!seated.settle(at(999)));
}

#[test]
fn a_takeback_after_the_reply_takes_both_moves_and_each_keeps_their_time() {
    let mut seated = on_the_clock();
    act(&mut seated, "ann", stone("g7"), 156).unwrap();
    act(&mut seated, "bob", stone("j10"), 158).unwrap();
    act(&mut seated, "ann", Deed::Propose(Proposal::Takeback), 158).unwrap();
    act(&mut seated, "bob", Deed::Propose(Proposal::Takeback), 158).unwrap();
    assert_eq!(seated.game.moves().len(), 2);
    assert_eq!(seconds_left(&seated, 158), [6, 60]);
    assert_eq!(seated.deadline(), Some(at(164)));
}

#[test]
fn an_offer_never_accepts_itself_and_lapses_with_a_move() {
    let mut seated = joined(None);
    let draw = Deed::Propose(Proposal::Draw);
    let accept = Deed::Accept(Proposal::Draw);
    act(&mut seated, "ann", draw, 1).unwrap();
    let offered = seated.clone();
    act(&mut seated, "ann", draw, 2).unwrap();
    act(&mut seated, "ann", accept, 2).unwrap();
    assert_eq!(seated, offered);
    act(&mut seated, "ann", stone("h8"), 3).unwrap();
    assert_eq!(act(&mut seated, "bob", accept, 4), Err(Refusal::NoOffer));
}

#[test]
fn an_offer_makes_no_move_stale_but_a_move_does() {
    let mut seated = joined(None);
    let seen = Some(seated.revision);
    act(&mut seated, "bob", Deed::Propose(Proposal::Draw), 1).unwrap();
    let mut play = |who: &str, cell| seated.act(Some(&who.into()), seen, stone(cell), at(1));
    assert_eq!(play("ann", "h8"), Ok(None));
    assert_eq!(play("bob", "i9"), Err(Refusal::Stale));
}

#[test]
fn a_withdrawal_out_of_turn_cannot_keep_the_others_move_out() {
    let mut seated = joined(None);
    let before = seated.clone();
    act(&mut seated, "bob", Deed::Withdraw("h8".parse().unwrap()), 1).unwrap();
    assert_eq!(seated, before);
}

#[test]
fn an_offer_of_a_rematch_lapses_after_an_hour() {
    let mut seated = joined(None);
    act(&mut seated, "ann", Deed::Resign, 0).unwrap();
    act(&mut seated, "ann", Deed::Propose(Proposal::Rematch), 0).unwrap();
    assert!(!seated.settle(at(3599)));
    assert!(seated.settle(at(3600)));
    assert_eq!(seated.standing_offer(), None);
}

#[test]
fn a_game_is_claimed_only_from_a_friend_who_is_long_overdue() {
    const THREE_DAYS: i64 = 3 * 24 * 3600;
    let mut seated = joined(None);
    for (who, second) in [("bob", THREE_DAYS - 1), ("ann", THREE_DAYS)] {
        let claim = act(&mut seated, who, Deed::Claim, second);
        assert_eq!(claim, Err(Refusal::NotAbandoned));
    }
    act(&mut seated, "bob", Deed::Claim, THREE_DAYS).unwrap();
    assert_eq!(seated.outcome(), Outcome::Won(Mark::O));
    assert!(!seated.counts());
    assert_eq!(on_the_clock().claimable_from(Mark::O), None);
}

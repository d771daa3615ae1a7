use jiff::Timestamp;

use super::*;
use crate::{
    model::{Bot, Deed, Name, Opponent, PlayerResult, Proposal, RatedResult, TimeControl},
    testing::{cell, game},
};

const MASTER: Opponent = Opponent::Computer(Bot::Master);
const NOW: Timestamp = Timestamp::UNIX_EPOCH;
const TAKE_X: SwapChoice = SwapChoice::Side(Mark::X);
const TAKE_O: SwapChoice = SwapChoice::Side(Mark::O);

fn ann() -> PlayerId {
    "ann".into()
}

fn swap2(side: Mark, opponent: Opponent) -> SeatedGame {
    SeatedGame::start(&ann(), side, opponent, game(15, 5, ""), NOW).opened_as(Opening::Swap2)
}

fn play(seated: &mut SeatedGame, cells: &str) {
    for name in cells.split(' ') {
        seated.play(Some(&ann()), None, cell(name)).unwrap();
    }
}

/// The computer has placed its three, and Ann is to choose.
fn opened_by_computer() -> SeatedGame {
    let mut seated = swap2(Mark::O, MASTER);
    for name in ["h8", "i9", "k7"] {
        seated.reply(cell(name)).unwrap();
    }
    seated
}

#[test]
fn the_opener_places_three_stones_and_then_the_other_chooses() {
    let mut seated = swap2(Mark::X, MASTER);
    play(&mut seated, "h8 i9");
    assert_eq!(seated.swap_step(), Some(SwapStep::PlaceThree));
    assert_eq!(seated.bot_to_move(), None);
    play(&mut seated, "k7");
    assert_eq!(seated.swap_step(), Some(SwapStep::FirstChoice));
    assert_eq!(
        seated.choose(Some(&ann()), None, TAKE_X),
        Err(Refusal::NotYourTurn)
    );
    assert_eq!(seated.reply(cell("a1")), Err(Refusal::ChoiceDue));

    seated.reply_with_side(Mark::X).unwrap();
    assert_eq!(
        [seated.owner_side(), seated.starting_side()],
        [Mark::O, Mark::X]
    );
    assert!(seated.is_owner_to_move());
}

#[test]
fn whoever_takes_o_moves_next() {
    for (choice, side) in [(TAKE_X, Mark::X), (TAKE_O, Mark::O)] {
        let mut seated = opened_by_computer();
        seated.choose(Some(&ann()), Some(3), choice).unwrap();
        assert_eq!(seated.owner_side(), side);
        assert_eq!(seated.is_owner_to_move(), side == Mark::O);
        assert_eq!(
            seated.choose(Some(&ann()), None, choice),
            Err(Refusal::NothingToChoose)
        );
    }
}

#[test]
fn two_more_stones_hand_the_choice_back_just_once() {
    let mut seated = swap2(Mark::X, Opponent::Human);
    seated.names.x = Name::fit("Ann");
    play(&mut seated, "h8 i9 k7");
    seated
        .choose(Some(&ann()), None, SwapChoice::TwoMore)
        .unwrap();
    assert_eq!(seated.seat_to_act(), Mark::O);
    play(&mut seated, "a1 a2");
    assert_eq!(seated.swap_step(), Some(SwapStep::LastChoice));
    assert_eq!(
        seated.choose(Some(&ann()), None, SwapChoice::TwoMore),
        Err(Refusal::NoMoreStones)
    );

    seated.choose(Some(&ann()), None, TAKE_O).unwrap();
    assert_eq!(seated.names.text(Mark::O), "Ann");
    assert_eq!(seated.starting_names().text(Mark::X), "Ann");
}

#[test]
fn undo_takes_back_ones_own_stones_but_never_passes_a_choice() {
    let ann = ann();
    let mut seated = opened_by_computer();
    assert_eq!(seated.undo_point(&ann), None);
    seated
        .choose(Some(&ann), None, SwapChoice::TwoMore)
        .unwrap();
    play(&mut seated, "a1 a2");
    assert_eq!(seated.undo_point(&ann), Some(4));
    seated.reply_with_side(Mark::X).unwrap();
    assert_eq!(seated.undo_point(&ann), None);
    play(&mut seated, "b2");
    assert_eq!(seated.undo_point(&ann), Some(5));
}

#[test]
fn before_the_choice_there_is_no_hint_or_draw_and_a_resignation_does_not_count() {
    let ann = ann();
    let mut seated = swap2(Mark::X, MASTER);
    play(&mut seated, "h8");
    assert_eq!(
        seated.take_hint(Some(&ann), None),
        Err(Refusal::SidesUnchosen)
    );
    assert_eq!(
        seated.agree_to_draw(Some(&ann)),
        Err(Refusal::SidesUnchosen)
    );
    seated.resign(Some(&ann), None).unwrap();
    assert_eq!(seated.owner_result(), PlayerResult::Lost);
    assert!(!seated.counts() && !seated.is_to_be_studied() && !seated.is_choosing());
}

#[test]
fn a_balanced_game_counts_though_its_stones_are_given() {
    let position = game(15, 5, "h8 i9 k7 g6");
    let seated = SeatedGame::start(&ann(), Mark::X, MASTER, position, NOW);
    let mut seated = seated.opened_as(Opening::Balanced);
    assert_eq!(seated.undo_point(&ann()), None);
    play(&mut seated, "a1");
    seated.resign(Some(&ann()), None).unwrap();
    assert!(RatedResult::of(&seated).is_some() && seated.is_to_be_studied());
}

#[test]
fn friends_clocks_start_with_the_choice_and_the_other_opens_the_rematch() {
    let ann = ann();
    let ben: PlayerId = "ben".into();
    let mut seated = swap2(Mark::X, Opponent::Friend);
    let control = TimeControl {
        seconds: 60,
        increment_seconds: 0,
    };
    seated.invite(None, Some(control));
    seated.join(&ben, None, NOW).unwrap();
    for name in ["h8", "i9", "k7"] {
        let deed = Deed::Move(cell(name));
        assert_eq!(
            seated.act(Some(&ben), None, deed, NOW),
            Err(Refusal::FriendsTurn)
        );
        seated.act(Some(&ann), None, deed, NOW).unwrap();
    }
    assert_eq!(seated.deadline(), None);
    seated
        .act(Some(&ben), None, Deed::Choose(TAKE_X), NOW)
        .unwrap();
    assert_eq!(seated.owner_side(), Mark::O);
    assert!(seated.clock().unwrap().is_running_for(Mark::O));

    seated.act(Some(&ann), None, Deed::Resign, NOW).unwrap();
    let rematch = Deed::Propose(Proposal::Rematch);
    seated.act(Some(&ann), None, rematch, NOW).unwrap();
    let next = seated.act(Some(&ben), None, rematch, NOW).unwrap().unwrap();
    assert_eq!(next.swap_step(), Some(SwapStep::PlaceThree));
    assert!(next.seats[next.seat_to_act()].is_held_by(&ben));
}

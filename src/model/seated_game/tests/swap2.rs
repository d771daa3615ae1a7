use super::*;
use crate::{
    model::{
        Name, Opening, PlayerResult, Proposal, RatedResult, SwapChoice, SwapStep, TimeControl,
    },
    testing::game,
};

const TAKE_X: Action = Action::Choose(SwapChoice::Side(Mark::X));
const TAKE_O: Action = Action::Choose(SwapChoice::Side(Mark::O));
const TWO_MORE: Action = Action::Choose(SwapChoice::TwoMore);

fn swap2(side: Mark, options: GameOptions) -> SeatedGame {
    start_with(
        GameOptions {
            opening: Opening::Swap2,
            ..options
        },
        side,
        game(15, 5, ""),
    )
}

/// The computer has placed its three, and Ann is to choose.
fn opened_by_computer() -> SeatedGame {
    let mut seated = swap2(Mark::O, against(MASTER));
    play(&mut seated, COMPUTER, "h8 i9 k7");
    seated
}

fn undo_point(seated: &SeatedGame) -> Option<usize> {
    seated.undo_point(seated.seats.creator_side())
}

#[test]
fn the_opener_places_three_stones_and_then_the_other_chooses() {
    let mut seated = swap2(Mark::X, against(MASTER));
    play(&mut seated, "ann", "h8 i9");
    assert_eq!(
        (seated.swap_step(), seated.bot_to_move()),
        (Some(SwapStep::PlaceThree), None)
    );
    play(&mut seated, "ann", "k7");
    assert_eq!(seated.swap_step(), Some(SwapStep::FirstChoice));
    assert_eq!(act(&mut seated, "ann", TAKE_X), Err(Refusal::NotYourTurn));
    assert_eq!(
        act(&mut seated, COMPUTER, stone("a1")),
        Err(Refusal::ChoiceDue)
    );

    act(&mut seated, COMPUTER, TAKE_X).unwrap();
    assert_eq!(seated.seats.creator_side(), Mark::O);
    assert_eq!(seated.starting_seats().creator_side(), Mark::X);
    assert!(seated.is_to_act(Mark::O));
}

#[test]
fn whoever_takes_o_moves_next() {
    for (choice, side) in [(TAKE_X, Mark::X), (TAKE_O, Mark::O)] {
        let mut seated = opened_by_computer();
        act(&mut seated, "ann", choice.clone()).unwrap();
        assert_eq!(seated.seats.creator_side(), side);
        assert_eq!(seated.bot_to_move().is_none(), side == Mark::O);
        assert_eq!(
            act(&mut seated, "ann", choice),
            Err(Refusal::NothingToChoose)
        );
    }
}

#[test]
fn two_more_stones_hand_the_choice_back_just_once() {
    let mut seated = swap2(Mark::X, against(Opponent::Human));
    seated.seats.x.name = Name::fit("Ann");
    play(&mut seated, "ann", "h8 i9 k7");
    act(&mut seated, "ann", TWO_MORE).unwrap();
    assert_eq!(seated.seat_to_act(), Mark::O);
    play(&mut seated, "ann", "a1 a2");
    assert_eq!(seated.swap_step(), Some(SwapStep::LastChoice));
    assert_eq!(
        act(&mut seated, "ann", TWO_MORE),
        Err(Refusal::NoMoreStones)
    );

    act(&mut seated, "ann", TAKE_O).unwrap();
    assert_eq!(seated.seats.names().text(Mark::O), "Ann");
    assert_eq!(seated.starting_seats().names().text(Mark::X), "Ann");
}

#[test]
fn undo_takes_back_ones_own_stones_but_never_passes_a_choice() {
    let mut seated = opened_by_computer();
    assert_eq!(undo_point(&seated), None);
    act(&mut seated, "ann", TWO_MORE).unwrap();
    play(&mut seated, "ann", "a1 a2");
    assert_eq!(undo_point(&seated), Some(4));
    act(&mut seated, COMPUTER, TAKE_X).unwrap();
    assert_eq!(undo_point(&seated), None);
    play(&mut seated, "ann", "b2");
    assert_eq!(undo_point(&seated), Some(5));
}

#[test]
fn before_the_choice_there_is_no_hint_or_draw_and_a_resignation_does_not_count() {
    let mut seated = swap2(Mark::X, against(MASTER));
    play(&mut seated, "ann", "h8");
    for action in [Action::TakeHint, Action::Propose(Proposal::Draw)] {
        assert_eq!(act(&mut seated, "ann", action), Err(Refusal::SidesUnchosen));
    }
    act(&mut seated, "ann", Action::Resign).unwrap();
    assert_eq!(seated.creator_result(), PlayerResult::Lost);
    assert!(!seated.counts() && !seated.is_for_training() && !seated.is_choosing());
}

#[test]
fn a_balanced_game_counts_though_its_stones_are_given() {
    let options = GameOptions {
        opening: Opening::Balanced,
        ..against(MASTER)
    };
    let mut seated = start_with(options, Mark::X, game(15, 5, "h8 i9 k7 g6"));
    assert_eq!(undo_point(&seated), None);
    play(&mut seated, "ann", "a1");
    act(&mut seated, "ann", Action::Resign).unwrap();
    assert!(RatedResult::of(&seated).is_some() && seated.is_for_training());
}

#[test]
fn friends_clocks_start_with_the_choice_and_the_other_opens_the_rematch() {
    let clock = Some(TimeControl {
        seconds: 60,
        increment_seconds: 0,
    });
    let mut seated = swap2(
        Mark::X,
        GameOptions {
            clock,
            ..against(Opponent::Friend)
        },
    );
    act(&mut seated, "ben", Action::Join(None)).unwrap();
    for name in ["h8", "i9", "k7"] {
        assert_eq!(
            act(&mut seated, "ben", stone(name)),
            Err(Refusal::FriendsTurn)
        );
        play(&mut seated, "ann", name);
    }
    assert_eq!(seated.deadline(), None);
    act(&mut seated, "ben", TAKE_X).unwrap();
    assert_eq!(seated.seats.creator_side(), Mark::O);
    assert!(seated.clock().unwrap().is_running_for(Mark::O));

    act(&mut seated, "ann", Action::Resign).unwrap();
    let rematch = Action::Propose(Proposal::Rematch);
    act(&mut seated, "ann", rematch.clone()).unwrap();
    let next = act_on(&mut seated, "ben", None, rematch, 0)
        .unwrap()
        .unwrap();
    assert_eq!(next.swap_step(), Some(SwapStep::PlaceThree));
    assert!(next.seats[next.seat_to_act()].is_held_by(&"ben".into()));
}

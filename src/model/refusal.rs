//! Why somebody may not do something in a game.

use super::Opening;
use crate::game::{Cell, FoulKind, Game, IllegalMove, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("the game is someone else's")]
    NotYours,
    #[error("the game has changed")]
    Stale,
    #[error("the move has been played already")]
    Repeated,
    #[error("the game is over")]
    Finished,
    #[error("the game is not over")]
    StillPlaying,
    #[error("it is the other side's turn")]
    NotYourTurn,
    #[error("there is no move to take back")]
    NothingToUndo,
    #[error("the visitor has no seat")]
    NoSeat,
    #[error("both seats are taken")]
    Full,
    #[error("the visitor has a seat already")]
    AlreadySeated,
    #[error("it is the friend's turn")]
    FriendsTurn,
    #[error("nobody has the other seat")]
    NoFriend,
    #[error("no such offer stands")]
    NoOffer,
    #[error("a rematch before the end")]
    RematchTooSoon,
    #[error("the friend is not overdue")]
    NotAbandoned,
    #[error("a hint in a game between friends")]
    NoHints,
    #[error("the game is not between friends")]
    NotBetweenFriends,
    #[error("a stone while the game waits for a choice")]
    ChoiceDue,
    #[error("the game waits for no choice")]
    NothingToChoose,
    #[error("two more stones for the second time")]
    NoMoreStones,
    #[error("the sides are not chosen yet")]
    SidesUnchosen,
    #[error("the opening cannot follow these moves")]
    OpeningAfterMoves(Opening),
    #[error("{0} is off the board")]
    OffBoard(Cell, Rules),
    #[error("{0} is taken")]
    Taken(Cell),
    #[error("{0} is forbidden: it makes {1}")]
    Forbidden(Cell, FoulKind),
}

/// Plays `cell` for the side to move, whoever that is.
pub fn place(game: &mut Game, cell: Cell) -> Result<(), Refusal> {
    game.play(cell).map_err(|fault| match fault {
        IllegalMove::OffBoard => Refusal::OffBoard(cell, game.rules()),
        IllegalMove::Taken => Refusal::Taken(cell),
        IllegalMove::Forbidden(foul) => Refusal::Forbidden(cell, foul),
        IllegalMove::GameOver => Refusal::Finished,
    })
}

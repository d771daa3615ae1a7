//! Why somebody may not do something in a game. `web/i18n` has the words for each refusal.

use super::Opening;
use crate::game::{Cell, FoulKind, Game, IllegalMove, IllegalRecord, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("refused: {self:?}")]
pub enum Refusal {
    NotYours,
    /// The game has changed since the revision that was seen.
    Stale,
    /// This very move has been played already.
    Repeated,
    Finished,
    StillPlaying,
    NotYourTurn,
    NothingToUndo,
    NoSeat,
    Full,
    AlreadySeated,
    FriendsTurn,
    FriendHasJoined,
    NoFriend,
    NoOffer,
    RematchTooSoon,
    NotAbandoned,
    NoHints,
    /// The engine was asked about a game that the asker is still playing against a friend.
    NoHelp,
    NotBetweenFriends,
    NotImported,
    /// An import's moves are not legal under these rules.
    Unreadable(IllegalRecord, Rules),
    ChoiceDue,
    NothingToChoose,
    NoMoreStones,
    SidesUnchosen,
    OpeningAfterMoves(Opening),
    OffBoard(Cell, Rules),
    Taken(Cell),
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

use crate::{
    game::{Cell, Rules},
    store::StoreError,
};

#[derive(Debug, thiserror::Error)]
pub enum ServiceError {
    #[error("no such game")]
    NoSuchGame,
    #[error("the game is someone else's")]
    NotOwner,
    #[error("the game has changed")]
    Stale,
    #[error("the game is over")]
    Finished,
    #[error("the game is not over")]
    StillPlaying,
    #[error("it is the computer's turn")]
    NotYourTurn,
    #[error("there is no move to take back")]
    NothingToUndo,
    #[error("{0} is off the board")]
    OffBoard(Cell, Rules),
    #[error("{0} is taken")]
    Taken(Cell),
    #[error("the thinking queue is full")]
    Busy,
    #[error("a search failed")]
    SearchFailed,
    #[error(transparent)]
    Store(#[from] StoreError),
}

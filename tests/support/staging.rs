//! Games against the rival that go as a test wants them to.

use super::{Server, Spot, Visitor, eventually, name};

/// A game in which the rival, too, made the moves named. Nobody can make it play so, and given
/// moves teach nothing, so the stored game is told that none were given.
pub fn staged(server: &Server, visitor: &Visitor, settings: &str, moves: &str) -> String {
    let game = visitor.start(&format!("opponent=learner&{settings}&moves={moves}"));
    server.count_as_played(&game);
    game
}

/// The same, played to its end by the visitor as X, and trained on.
pub fn staged_to_the_end(server: &Server, visitor: &Visitor, board: &str, moves: &str) -> String {
    let (earlier, last) = moves.rsplit_once(' ').unwrap();
    let game = staged(server, visitor, &format!("{board}&side=x"), earlier);
    visitor.play_all(&game, last);
    trained(visitor, &game);
    game
}

/// A game in which the visitor, as X, has played `cell`.
pub fn opened(visitor: &Visitor, settings: &str, cell: &str) -> String {
    let game = visitor.start(&format!("{settings}&side=x"));
    visitor.play_all(&game, cell);
    game
}

/// Plays four in a line from `first`, then lengthens it at whichever end is free. Returns the
/// game, which is won unless the rival got in the way.
pub fn run_a_line(visitor: &Visitor, settings: &str, first: Spot, step: Spot) -> String {
    let game = visitor.start(&format!("opponent=learner&side=x&{settings}"));
    let along = |steps: i32| name((first.0 + step.0 * steps, first.1 + step.1 * steps));
    let is_played = |steps: i32| visitor.play(&game, &along(steps)).status == 303;
    if (0..4).all(is_played) && !is_played(4) {
        is_played(-1);
    }
    game
}

/// What the rival says of a finished game, once it has gone over it.
pub fn trained(visitor: &Visitor, game: &str) -> String {
    eventually(|| {
        let said = visitor.get(game).text("#training:not([hx-get]) .said");
        (!said.is_empty()).then_some(said)
    })
}

use super::{Server, Visitor};

/// A game by link. Ann invited and plays X, and Bob joined.
pub struct Friends {
    pub ann: Visitor,
    pub bob: Visitor,
    pub game: String,
}

impl Friends {
    pub fn seated(server: &Server, settings: &str) -> Friends {
        let ann = server.visitor();
        let bob = server.visitor();
        let game = ann.start(&format!("opponent=friend&name=Ann&{settings}"));
        bob.post(&format!("{game}/join"), "name=Bob").location();
        Friends { ann, bob, game }
    }

    /// Each cell is played by the one whose turn it is.
    pub fn play(&self, cells: &str) {
        let played = self.ann.moves(&self.game).len();
        for (ply, cell) in (played..).zip(cells.split(' ')) {
            [&self.ann, &self.bob][ply % 2].play_all(&self.game, cell);
        }
    }
}

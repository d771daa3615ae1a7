//! Killing the server in the middle of play.

use std::{thread, time::Duration};

use rusqlite::Connection;

use super::{Server, Visitor, eventually, long_game};

struct Player {
    visitor: Visitor,
    game: String,
}

impl Player {
    fn join(server: &Server) -> Player {
        let visitor = server.visitor();
        let game = visitor.start("size=60&opponent=human");
        Player { visitor, game }
    }

    /// Plays until the server stops answering, and returns how many moves it acknowledged.
    fn play(&self, moves: &[String]) -> usize {
        let path = format!("{}/moves", self.game);
        let is_acknowledged = |cell: &&String| {
            let answer = self.visitor.try_post(&path, &format!("cell={cell}"));
            answer.is_ok_and(|answer| answer.status == 303)
        };
        moves.iter().take_while(is_acknowledged).count()
    }

    fn stored_moves(&self) -> Vec<String> {
        self.visitor.moves(&self.game)
    }
}

/// Kills the server `kills` times under eight players, and returns how many moves it acknowledged.
/// Panics if one of them is lost or the database is damaged.
pub fn survive_kills(kills: u64) -> usize {
    let mut server = Server::start();
    let moves = long_game(60, 3000);
    let mut acknowledged = 0;
    for kill in 0..kills {
        let players: Vec<Player> = (0..8).map(|_| Player::join(&server)).collect();
        let counts: Vec<usize> = thread::scope(|scope| {
            let runs: Vec<_> = players
                .iter()
                .map(|player| scope.spawn(|| player.play(&moves)))
                .collect();
            eventually(|| (players[0].stored_moves().len() > 2).then_some(()));
            thread::sleep(Duration::from_millis(kill * 37 % 100));
            server.kill();
            runs.into_iter().map(|run| run.join().unwrap()).collect()
        });
        server.restart();
        for (player, count) in players.iter().zip(counts) {
            assert!(player.stored_moves().starts_with(&moves[..count]));
            acknowledged += count;
        }
    }
    let verdict: String = Connection::open(server.database())
        .unwrap()
        .query_row("PRAGMA integrity_check", [], |row| row.get(0))
        .unwrap();
    assert_eq!(verdict, "ok");
    acknowledged
}

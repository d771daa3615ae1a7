//! Killing the server in the middle of play.

use std::{thread, time::Duration};

use super::{Friends, Server, Visitor, eventually, inarow, long_game};

const TABLES_OF_EACH_KIND: usize = 4;
/// The Rival blocks one end of the four, and loses at the other.
const OPEN_FOUR: &str = "opponent=learner&moves=h8 a1 i8 a3 j8 a5 k8";

struct Table {
    /// X first.
    sides: [Visitor; 2],
    game: String,
}

impl Table {
    fn at_one_screen(server: &Server) -> Table {
        let visitor = server.visitor();
        Table {
            game: visitor.start("size=60&opponent=human"),
            sides: [visitor.clone(), visitor],
        }
    }

    fn between_friends(server: &Server) -> Table {
        let friends = Friends::seated(server, "size=60&clock_seconds=60");
        Table {
            sides: [friends.ann, friends.bob],
            game: friends.game,
        }
    }

    /// Plays until the server stops answering, and returns how many moves it acknowledged.
    fn play(&self, moves: &[String]) -> usize {
        let turns = self.sides.iter().cycle().zip(moves);
        let played = turns.take_while(|(side, cell)| is_acknowledged(side, &self.game, cell));
        played.count()
    }

    fn stored_moves(&self) -> Vec<String> {
        self.sides[0].moves(&self.game)
    }
}

fn is_acknowledged(visitor: &Visitor, game: &str, cell: &str) -> bool {
    let answer = visitor.try_post(&format!("{game}/moves"), &format!("cell={cell}"));
    answer.is_ok_and(|answer| answer.status == 303)
}

/// Gives the Rival games to train on until the server stops answering, and returns those won.
fn beat_the_rival(visitor: &Visitor) -> Vec<String> {
    let mut won = Vec::new();
    while let Ok(started) = visitor.try_post("/games", OPEN_FOUR) {
        let game = started.location();
        let is_played = |cell: &str| is_acknowledged(visitor, &game, cell);
        if is_played("g8") || is_played("l8") {
            won.push(game);
        }
    }
    won
}

/// Kills the server `kills` times, with games at one screen, games between friends on the clock and
/// training under way, and returns how many moves it acknowledged. Panics if one of them is lost, or
/// if `inarow check` fails at the end.
pub fn survive_kills(kills: u64) -> usize {
    let mut server = Server::start();
    let moves = long_game(60, 3000);
    let mut acknowledged = 0;
    for kill in 0..kills {
        let kinds = [Table::between_friends, Table::at_one_screen].repeat(TABLES_OF_EACH_KIND);
        let tables: Vec<Table> = kinds.iter().map(|set| set(&server)).collect();
        let teacher = server.visitor();
        let (counts, won) = thread::scope(|scope| {
            let lessons = scope.spawn(|| beat_the_rival(&teacher));
            let runs: Vec<_> = tables
                .iter()
                .map(|table| scope.spawn(|| table.play(&moves)))
                .collect();
            eventually(|| (tables[0].stored_moves().len() > 2).then_some(()));
            thread::sleep(Duration::from_millis(kill * 37 % 100));
            server.kill();
            let counts: Vec<usize> = runs.into_iter().map(|run| run.join().unwrap()).collect();
            (counts, lessons.join().unwrap())
        });
        server.restart();
        for (table, count) in tables.iter().zip(counts) {
            assert!(table.stored_moves().starts_with(&moves[..count]));
            acknowledged += count;
        }
        for game in &won {
            assert_eq!(teacher.record(game)["result"], "x");
        }
        acknowledged += won.len();
    }
    let mut check = inarow();
    check.args(["check", "--data"]).arg(server.folder());
    let verdict = check.output().unwrap();
    assert!(verdict.status.success(), "{verdict:?}");
    acknowledged
}

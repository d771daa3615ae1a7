use crate::support::{SYMMETRIES, Server, Spot, Visitor, eventually, name, spot, turned};

/// A game that the new learner loses because it ignores the open three at `three`, played out from
/// a position in which it has a pair of its own to build on. Returns the game's path.
fn lose_to_an_open_three(visitor: &Visitor, three: &str, ends: &str) -> String {
    let [a, b, c] = three.split(' ').collect::<Vec<_>>()[..] else {
        panic!()
    };
    let game = visitor.start(&format!("moves={a} c12 {b} d12 {c}"));
    for cell in ends.split(' ') {
        visitor.play(&game, cell);
    }
    game
}

fn studied(visitor: &Visitor, game: &str) -> String {
    eventually(|| {
        let note = visitor.get(game).text("#study:not([hx-get])");
        (!note.is_empty()).then_some(note)
    })
}

fn reply(visitor: &Visitor, settings: &str) -> String {
    visitor.moves(&visitor.start(settings)).pop().unwrap()
}

#[test]
fn after_losing_to_open_threes_it_stops_one_elsewhere_and_on_any_board() {
    let server = Server::start();
    let visitor = server.visitor();
    let bystander = server.visitor();
    let games = [
        ("h4 i4 j4", "k4 g4 l4"),
        ("g6 h6 i6", "j6 f6 k6"),
        ("i2 j2 k2", "l2 h2 m2"),
    ]
    .map(|(three, ends)| lose_to_an_open_three(&visitor, three, ends));
    assert_eq!(visitor.record(&games[0])["result"], "x");
    assert!(studied(&visitor, &games[0]).contains("on move 6 loses"));
    for size in [15, 100] {
        let settings = format!("size={size}&moves=j9 c3 k10 d3 l11");
        assert!(["i8", "m12"].contains(&reply(&visitor, &settings).as_str()));
        assert!(!["i8", "m12"].contains(&reply(&bystander, &settings).as_str()));
    }
}

/// Every reply to b3 loses here, so a better eye for shapes is no reason to leave a favourite. Only
/// a memory of the position itself can find a new reply each time.
#[test]
fn a_winning_line_fails_after_a_restart_and_in_the_mirror() {
    const SIZE: i32 = 6;
    let mut server = Server::start();
    let visitor = server.visitor();
    let mut beaten: Vec<Spot> = Vec::new();
    for symmetry in SYMMETRIES.chain(SYMMETRIES) {
        let shown = |at: Spot| name(turned(at, SIZE, symmetry));
        // No turn or flip of the board leaves b3 in place, so all eight positions differ.
        let opening = shown(spot("b3"));
        let game = visitor.start(&format!("size={SIZE}&win_length=3&moves={opening}"));
        let played = &visitor.moves(&game)[1];
        let reply = (0..SIZE * SIZE)
            .map(|at| (at % SIZE, at / SIZE))
            .find(|&at| shown(at) == *played)
            .unwrap();
        assert!(!beaten.contains(&reply), "{reply:?} is among {beaten:?}");
        beaten.push(reply);

        // An open pair along a line that the reply is not on, then whichever end is left.
        let is_in_column_b = reply.0 == 1;
        let line = if is_in_column_b {
            ["c3", "a3", "d3"]
        } else {
            ["b4", "b2", "b5"]
        };
        for cell in line {
            visitor.play(&game, &shown(spot(cell)));
        }
        assert_eq!(visitor.record(&game)["result"], "x");
        // Studied first, so that the lesson itself has to outlive the restart.
        studied(&visitor, &game);
        server.restart();
    }
}

#[test]
fn hard_and_master_leave_a_line_that_beat_them_and_say_which_game_taught_them() {
    for opponent in ["hard", "master"] {
        let server = Server::start();
        let visitor = server.visitor();
        // Whatever O does, X makes an open three on this board and wins.
        let settings = format!("opponent={opponent}&size=4&win_length=3&moves=b2");
        let mut tried = Vec::new();
        let (remark, game) = loop {
            let game = visitor.start(&settings);
            let answer = spot(&visitor.moves(&game)[1]);
            assert!(!tried.contains(&answer) && !tried.contains(&(answer.1, answer.0)));
            tried.push(answer);
            let page = visitor.get(&game);
            if let Some(source) = page.attributes("#remark a", "href").pop() {
                break (page.text("#remark"), source);
            }
            let line = if answer.1 == 1 {
                "b3 b1 b4"
            } else {
                "c2 a2 d2"
            };
            for cell in line.split(' ') {
                visitor.play(&game, cell);
            }
            assert_eq!(visitor.record(&game)["result"], "x");
        };
        assert!(
            remark.contains(&format!("chose {}", name(*tried.last().unwrap()))),
            "{remark}"
        );
        assert_eq!(visitor.record(&game)["result"], "x");
    }
}

#[test]
fn games_resigned_at_once_teach_nothing() {
    let server = Server::start();
    let visitor = server.visitor();
    for side in ["x", "o"].repeat(30) {
        let game = visitor.start(&format!("side={side}"));
        visitor.act(&game, "resign").location();
        assert!(studied(&visitor, &game).contains("nothing to learn"));
    }
    assert_eq!(visitor.get("/learning").text(".motifs, .lessons"), "");
}

#[test]
fn the_page_shows_what_was_learned_and_a_rebuild_gives_the_same_and_a_reset_nothing() {
    let mut server = Server::start();
    let visitor = server.visitor();
    let game = lose_to_an_open_three(&visitor, "h4 i4 j4", "k4 g4 l4");
    // The study may or may not have finished; either way it must count once.
    server.restart();
    let page = visitor.get("/learning");
    assert_eq!(
        page.attributes(".lessons a", "href"),
        [format!("{game}/replay?ply=6")]
    );
    assert!(page.text(".motifs").contains("an open four"));
    assert_eq!(page.attributes(".chart circle", "cx").len(), 1);

    visitor.post("/learning/rebuild", "").location();
    assert_eq!(visitor.get("/learning").body, page.body);

    server.kill();
    rusqlite::Connection::open(server.database())
        .unwrap()
        .execute_batch("UPDATE learners SET format = 0; UPDATE shapes SET weights = '?'")
        .unwrap();
    server.restart();
    assert_eq!(
        visitor.get("/learning").body,
        page.body,
        "another format is rebuilt from the games"
    );

    visitor.post("/learning/reset", "").location();
    assert!(
        visitor
            .get("/learning")
            .text("main")
            .contains("Nothing yet")
    );
    assert_eq!(visitor.history(""), [game]);
}

#[test]
fn a_deleted_game_keeps_its_lesson_until_a_rebuild() {
    let server = Server::start();
    let visitor = server.visitor();
    let game = lose_to_an_open_three(&visitor, "h4 i4 j4", "k4 g4 l4");
    studied(&visitor, &game);
    visitor.act(&game, "delete").location();
    assert_ne!(visitor.get("/learning").text(".lessons"), "");

    visitor.post("/learning/rebuild", "").location();
    assert_eq!(visitor.get("/learning").text(".motifs, .lessons"), "");
}

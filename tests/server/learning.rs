use crate::{
    sparring::{Partner, Spot, name, spot},
    support::{Server, Visitor, eventually},
};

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
        Some(visitor.get(game).text("#study:not([hx-get])")).filter(|text| !text.is_empty())
    })
}

fn reply(visitor: &Visitor, settings: &str) -> String {
    visitor.moves(&visitor.start(settings)).pop().unwrap()
}

#[test]
fn after_losing_to_open_threes_it_stops_one_elsewhere_and_on_any_board() {
    let server = Server::start();
    let (visitor, bystander) = (server.visitor(), server.visitor());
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

#[test]
fn a_winning_line_fails_after_a_restart_and_in_the_mirror() {
    let mut server = Server::start();
    let visitor = server.visitor();
    let mut partner = Partner::new(15, 5, 1);
    let (_, moves) = (0..)
        .map(|_| partner.play(&visitor, "o", Partner::greedy))
        .find(|(points, _)| *points == 0.0)
        .unwrap();
    server.restart();
    for turn in [|spot: Spot| spot, |(x, y): Spot| (14 - x, y)] {
        let line: Vec<String> = moves.iter().map(|&spot| name(turn(spot))).collect();
        let repeats =
            |ply: usize| reply(&visitor, &format!("moves={}", line[..ply].join(" "))) == line[ply];
        assert!(!(1..line.len()).step_by(2).all(repeats));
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
            line.split(' ')
                .for_each(|cell| _ = visitor.play(&game, cell));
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
    assert!(
        page.text(".motifs").contains("an open four")
            && page.attributes(".chart circle", "cx").len() == 1
    );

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

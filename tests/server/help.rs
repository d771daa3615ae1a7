//! The engine's help with a game that the asker is still playing.

use serde_json::json;

use crate::support::{Friends, Server, opened};

/// X is to move, and wins at g8 or k8.
const MOVES: &str = "h8 a1 i8 a5 j8 a9";

fn id(game: &str) -> &str {
    game.strip_prefix("/games/").unwrap()
}

#[test]
fn a_game_between_friends_gets_none_until_it_ends() {
    let server = Server::start();
    let friends = Friends::seated(&server, "");
    let Friends { ann, bob, game } = &friends;
    let copy = opened(ann, "opponent=human", "h8");
    ann.play_all(&copy, "a1 i8 a5 j8 a9");
    friends.play(MOVES);
    let (reordered, mirrored) = ("j8 a9 i8 a5 h8 a1", "h8 o1 g8 o5 f8 o9");
    let (one_back, one_on) = ("h8 a1 i8 a5 j8", "h8 a1 i8 a5 j8 a9 k8");
    let analysis = |moves: &str| format!("moves={}", moves.replace(' ', "+"));
    // Somebody else's analysis is kept for a while, and must not be handed on.
    let onlooker = server.visitor();
    assert_eq!(
        onlooker
            .get(&format!("/analysis.json?{}", analysis(MOVES)))
            .status,
        200
    );

    for moves in [MOVES, reordered, mirrored, one_back, one_on] {
        let query = analysis(moves);
        assert_eq!(bob.get(&format!("/analysis.json?{query}")).status, 409);
        for later in ["", "&later=yes"] {
            let page = ann.get(&format!("/analysis?{query}&threats=yes{later}"));
            page.assert_refused(409, "against a friend");
            assert!(
                page.attributes(".annotation, #search-poll", "class")
                    .is_empty()
            );
        }
    }
    let history =
        json!([{"moves": MOVES.split(' ').collect::<Vec<_>>(), "opponent": "master", "side": "o"}]);
    for refused in [
        ann.post(
            "/games",
            &format!("opponent=master&side=o&game={}&ply=2", id(game)),
        ),
        ann.post("/games", &format!("opponent=master&side=o&moves={MOVES}")),
        ann.act(&copy, "hint"),
        ann.get(&format!("{copy}/review")),
        ann.get(&format!("{copy}/replay?threats=yes")),
        ann.upload(&[("text", history.to_string().as_bytes())]),
    ] {
        refused.assert_refused(409, "against a friend");
    }
    assert_eq!(ann.get("/analysis.json?moves=h8+i9").status, 200);

    bob.act(game, "resign").location();
    assert_eq!(
        ann.get(&format!("/analysis.json?{}", analysis(MOVES)))
            .status,
        200
    );
    ann.start(&format!("game={}&ply=6", id(game)));
}

#[test]
fn a_game_against_the_computer_is_marked_assisted_and_is_not_rated() {
    let server = Server::start();
    let visitor = server.visitor();
    for is_analysed in [true, false] {
        let game = opened(&visitor, "opponent=level-1", "h8");
        let position = format!("/analysis.json?moves={}", visitor.moves(&game).join("+"));
        server.visitor().get(&position);
        visitor.get("/analysis.json?moves=a1+o15");
        assert_eq!(visitor.record(&game)["assisted"], false);
        let revision = visitor.record(&game)["revision"].take();

        if is_analysed {
            assert_eq!(visitor.get(&position).status, 200);
        } else {
            visitor.start(&format!("opponent=master&side=o&game={}&ply=2", id(&game)));
        }
        assert!(visitor.get(&game).text("#assisted").contains("not rated"));
        assert_eq!(visitor.record(&game)["revision"], revision);
        visitor.act(&game, "resign").location();
    }
    assert_eq!(visitor.get("/player.json").json()["ratings"], json!([]));
}

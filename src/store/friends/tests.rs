use tempfile::TempDir;

use super::*;
use crate::{
    game::{Game, Outcome, Rules},
    model::{Browser, Name, Opponent},
    store::{HistoryQuery, games::leave_all},
};

fn new_store() -> (TempDir, Store) {
    let folder = TempDir::new().unwrap();
    let store = Store::open(&folder.path().join("inarow.db")).unwrap();
    (folder, store)
}

/// The inviter has X. Each is named after their id.
fn joined(store: &Store, inviter: &str, guest: &str) -> GameId {
    let now = Timestamp::now();
    let name = |text| Name::read(text).unwrap();
    let board = Game::new(Rules::GOMOKU);
    let mut seated = SeatedGame::start(&inviter.into(), Mark::X, Opponent::Friend, board, now);
    seated.invite(name(inviter), None);
    store.insert_game(&seated, None::<()>).wait().unwrap();
    seated.join(&guest.into(), name(guest), now).unwrap();
    assert!(store.record_join(&seated, 0).wait().unwrap());
    seated.id
}

fn history(store: &Store, player: &str) -> Vec<SeatedGame> {
    let page = store.history(&player.into(), HistoryQuery::default());
    page.unwrap().games
}

#[test]
fn a_player_who_leaves_all_games_leaves_no_name_or_id_in_their_friends_copies() {
    let (_folder, store) = new_store();
    let ann = PlayerId::from("ann");
    joined(&store, "ann", "bob");
    joined(&store, "bob", "ann");
    let left_earlier = joined(&store, "ann", "bob");
    store.leave_game(&left_earlier, &ann).wait().unwrap();
    let leaving = store.writer.write(move |db| leave_all(db, &ann));
    leaving.wait().unwrap();

    assert_eq!(history(&store, "ann"), []);
    let kept = history(&store, "bob");
    assert_eq!(kept.len(), 3);
    for seated in kept {
        assert_eq!(seated.owner_result(), PlayerResult::Won);
        assert!(!format!("{seated:?}").contains("\"ann\""), "{seated:?}");
        assert_eq!(store.game(&seated.id).unwrap(), Some(seated));
    }
}

#[test]
fn a_merged_player_has_the_seats_of_both_and_does_not_play_themselves() {
    let (_folder, store) = new_store();
    let hosted = joined(&store, "twin", "bob");
    let visited = joined(&store, "bob", "twin");
    let with_self = joined(&store, "twin", "ann");
    let ann = PlayerId::from("ann");
    let [heir, twin] = [ann.as_str(), "twin"].map(|id| Browser {
        id: id.into(),
        founder: None,
    });
    store.merge_browsers(heir, twin).wait().unwrap();

    assert_eq!(history(&store, "twin"), []);
    assert_eq!(history(&store, "ann").len(), 3);
    for (id, side) in [(hosted, Mark::X), (visited, Mark::O)] {
        let seated = store.game(&id).unwrap().unwrap();
        assert_eq!(seated.seats.side_of(&ann), Some(side));
    }
    for seated in history(&store, "bob") {
        assert!(seated.seats.side_of(&ann).is_some());
    }
    let ended = store.game(&with_self).unwrap().unwrap();
    assert_eq!(ended.outcome(), Outcome::Won(Mark::O));
}

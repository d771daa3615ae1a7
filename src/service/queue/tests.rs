use std::sync::mpsc;

use super::{
    kinds::Class,
    order::{LONGEST_UNASKED, MOST_PASSED_OVER},
    turn::{LEAST_TIME, is_cut_short},
    *,
};
use crate::{
    analysis::{Judge, Look},
    game::{Game, Rules},
};

const SECOND: Duration = Duration::from_secs(1);

fn reserve(order: &mut Order, kind: Kind, client: Client, player: &str) -> Option<Full> {
    let reserved = order.reserve(kind, client, &player.into(), Instant::now());
    reserved.err()
}

fn add(order: &mut Order, kind: Kind, slot: u16, player: &str) -> JobId {
    let now = Instant::now();
    let reserved = order.reserve(kind, Client::new(slot, false), &player.into(), now);
    let id = reserved.unwrap();
    order.submit(id, Some(player.into()), now);
    id
}

/// Who gets the next slices of one core, if no job ends.
fn turns(order: &mut Order, count: usize) -> Vec<JobId> {
    let turn = |_| {
        let id = order.next_turn().unwrap();
        order.end_turn(id, State::Ready);
        id
    };
    (0..count).map(turn).collect()
}

fn times(turns: &[JobId], id: JobId) -> usize {
    turns.iter().filter(|&&turn| turn == id).count()
}

#[test]
fn moves_come_first_then_answers_then_the_background() {
    let mut order = Order::new(1);
    let review = add(&mut order, Kind::Review, 1, "a");
    let answer = add(&mut order, Kind::Answer, 2, "b");
    let live = add(&mut order, Kind::Move, 3, "c");
    for expected in [live, answer, review] {
        assert_eq!(turns(&mut order, 2), [expected; 2]);
        order.remove(expected);
    }
    assert_eq!(order.next_turn(), None);
}

#[test]
fn endless_moves_leave_the_background_one_turn_in_eight() {
    let mut order = Order::new(1);
    let study = add(&mut order, Kind::Study, 1, "a");
    add(&mut order, Kind::Move, 2, "b");
    let round = MOST_PASSED_OVER as usize + 1;
    assert_eq!(times(&turns(&mut order, 10 * round), study), 10);
}

#[test]
fn many_cookies_from_one_address_are_one_client_whose_players_take_turns() {
    let mut order = Order::new(1);
    let crowd: Vec<JobId> = (0..100)
        .map(|cookie| add(&mut order, Kind::Answer, 1, &cookie.to_string()))
        .collect();
    let other = add(&mut order, Kind::Answer, 2, "other");
    let (first, second) = (crowd[0], crowd[1]);
    let expected = [first, other, second, other, first, other, second, other];
    assert_eq!(turns(&mut order, 8), expected);
}

#[test]
fn a_players_backlog_waits_behind_another_players_first_job() {
    let mut order = Order::new(1);
    let backlog: Vec<JobId> = (0..64)
        .map(|_| add(&mut order, Kind::Review, 1, "eager"))
        .collect();
    let other = add(&mut order, Kind::Review, 1, "other");
    assert_eq!(turns(&mut order, 4), [backlog[0], other, backlog[0], other]);
    assert_eq!(order.ask_after(backlog[5], Instant::now()), Some(5));
    assert_eq!(order.ask_after(other, Instant::now()), Some(0));
}

#[test]
fn a_client_gets_every_core_only_while_no_other_wants_one() {
    let mut order = Order::new(2);
    let first = add(&mut order, Kind::Move, 1, "a");
    let second = add(&mut order, Kind::Move, 1, "b");
    assert_eq!(order.next_turn(), Some(first));
    assert_eq!(order.next_turn(), Some(second));
    let review = add(&mut order, Kind::Review, 2, "c");
    assert_eq!(order.next_turn(), None);
    order.end_turn(second, State::Ready);
    assert_eq!(turns(&mut order, 20), [review; 20]);
}

#[test]
fn only_so_many_jobs_hold_tables_in_all_and_for_a_client() {
    for (class, kind) in Class::ALL
        .into_iter()
        .zip([Kind::Move, Kind::Answer, Kind::Review])
    {
        let seats = class.seats(1);
        for (clients, expected) in [(1, seats.for_a_client), (50, seats.in_all)] {
            let mut order = Order::new(1);
            for number in 0..100 {
                add(&mut order, kind, number % clients, &number.to_string());
            }
            let mut begun = turns(&mut order, 300);
            begun.sort();
            begun.dedup();
            assert_eq!(begun.len(), expected, "{kind:?}");
        }
    }
}

#[test]
fn a_study_that_is_waited_for_hurries_the_one_before_it_and_never_runs_beside_it() {
    let mut order = Order::new(1);
    let study = add(&mut order, Kind::Study, 1, "a");
    add(&mut order, Kind::Review, 2, "b");
    assert_eq!(turns(&mut order, 1), [study]);
    let awaited = add(&mut order, Kind::AwaitedStudy, 3, "a");
    assert_eq!(turns(&mut order, 4), [study; 4]);
    order.remove(study);
    assert_eq!(turns(&mut order, 1), [awaited]);
}

#[test]
fn one_visitors_backlog_is_no_crowd() {
    let mut order = Order::new(1);
    for _ in 0..10 {
        add(&mut order, Kind::Study, 1, "eager");
    }
    add(&mut order, Kind::Study, 2, "mover");
    assert!(!order.is_crowded_for(&"mover".into()));
    add(&mut order, Kind::Study, 3, "third");
    assert!(order.is_crowded_for(&"mover".into()));
}

#[test]
fn a_review_lapses_a_minute_after_it_was_last_asked_for_and_a_study_never() {
    let mut order = Order::new(1);
    add(&mut order, Kind::Study, 1, "a");
    add(&mut order, Kind::Move, 1, "a");
    let forgotten = add(&mut order, Kind::Review, 1, "a");
    let wanted = add(&mut order, Kind::Review, 1, "b");
    let now = Instant::now();
    order.ask_after(wanted, now + LONGEST_UNASKED / 2);
    assert_eq!(order.unasked(now + LONGEST_UNASKED), [forgotten]);
    assert_eq!(
        order.unasked(now + 9 * LONGEST_UNASKED),
        [forgotten, wanted]
    );
}

#[test]
fn a_budget_holds_a_player_and_a_client_and_the_total_holds_everyone() {
    let mut order = Order::new(1);
    let room = Kind::Review.room();
    let mut ask = |client, player: &str| reserve(&mut order, Kind::Review, client, player);
    let budgeted = Client::new(1, true);
    for _ in 0..room.for_a_player {
        assert_eq!(ask(budgeted, "eager"), None);
    }
    assert_eq!(ask(budgeted, "eager"), Some(Full::ClientsPart));
    for cookie in room.for_a_player..room.for_a_client {
        assert_eq!(ask(budgeted, &cookie.to_string()), None);
    }
    assert_eq!(ask(budgeted, "new"), Some(Full::ClientsPart));
    for _ in room.for_a_client..room.in_all {
        assert_eq!(ask(Client::new(2, false), "free"), None);
    }
    assert_eq!(ask(Client::new(3, false), "late"), Some(Full::Queue));
    assert_eq!(reserve(&mut order, Kind::Move, budgeted, "eager"), None);
}

#[test]
fn a_clients_backlog_shortens_only_its_own_searches() {
    let mut order = Order::new(1);
    let own = add(&mut order, Kind::Move, 1, "first");
    let other = add(&mut order, Kind::Move, 2, "other");
    for cookie in 0..200 {
        add(&mut order, Kind::Move, 1, &cookie.to_string());
    }
    turns(&mut order, 2);
    let time = |id| time_for(SECOND, Duration::ZERO, order.share_of_seat(id));
    assert_eq!(time(other), SECOND);
    assert!(time(own) < SECOND / 20);
    assert_eq!(time_for(SECOND, 5 * SECOND, 1.0), LEAST_TIME);
}

#[test]
fn a_search_is_cut_short_only_if_time_ran_out_and_it_had_too_little_of_a_core() {
    let little = SECOND / 10;
    assert!(is_cut_short(SECOND, SECOND, SECOND, little));
    assert!(is_cut_short(SECOND, little, little, little));
    assert!(!is_cut_short(SECOND, SECOND, SECOND, SECOND - little));
    assert!(!is_cut_short(SECOND, SECOND, 2 * little, little));
}

#[test]
fn a_spell_of_overload_begins_once_and_ends_after_a_calm() {
    let mut strain = Strain::default();
    let now = Instant::now();
    assert!(strain.shed(Cause::SearchCut, now));
    assert!(!strain.shed(Cause::QueueFull, now + SECOND));
    assert!(strain.recover(now + CALM).is_none());
    assert_eq!(strain.recover(now + SECOND + CALM).unwrap().times_shed, 2);
    assert!(strain.shed(Cause::SearchCut, now + 2 * CALM));
}

/// A review that is under way in a search which nothing but the queue can end.
fn endless_review(queue: &Queue, game: &GameId) -> Job<()> {
    let (begin, begun) = mpsc::channel();
    let ticket = queue.reserve(Kind::Review, &PlayerId::random()).unwrap();
    let job = ticket.about(game).run(move |_| {
        begin.send(()).unwrap();
        search_for_ever();
        Ok(())
    });
    begun.recv().unwrap();
    job
}

fn search_for_ever() {
    let game = Game::from_moves(Rules::new(15, 5).unwrap(), &[]).unwrap();
    loop {
        Judge::new(&game, &|| ()).rule(Look::Deep);
    }
}

#[test]
fn a_move_gets_the_only_core_from_a_search_and_deleting_the_game_ends_that_search() {
    let queue = Queue::new(1, SECOND);
    let game = GameId::random();
    let review = endless_review(&queue, &game);
    let ticket = queue.reserve(Kind::Move, &PlayerId::random()).unwrap();
    assert_eq!(ticket.run(|_| Ok(7)).wait().unwrap(), 7);
    queue.cancel_all_about(&game);
    assert!(matches!(review.wait(), Err(ServiceError::NoSuchGame)));
    assert_eq!(queue.0.desk.lock().order.length(), 0);
}

#[test]
fn what_nobody_holds_gives_up_its_place() {
    let queue = Queue::new(1, SECOND);
    drop(queue.reserve(Kind::Move, &PlayerId::random()));
    drop(endless_review(&queue, &GameId::random()));
    while queue.0.desk.lock().order.length() > 0 {
        thread::yield_now();
    }
    assert!(queue.0.desk.lock().begun.is_empty());
}

#[test]
fn work_past_its_limit_ends_and_its_job_goes_on() {
    let queue = Queue::new(1, SECOND);
    let ticket = queue.reserve(Kind::Review, &PlayerId::random()).unwrap();
    let job = ticket.run(|turn| Ok(turn.within(Duration::ZERO, search_for_ever)));
    assert_eq!(job.wait().unwrap(), None);
}

#[test]
fn a_panic_costs_one_reply() {
    let queue = Queue::new(1, SECOND);
    let player = PlayerId::random();
    let ticket = || queue.reserve(Kind::Move, &player).unwrap();
    let failed = ticket().run::<()>(|_| panic!("a bug")).wait();
    assert!(matches!(failed, Err(ServiceError::SearchFailed)));
    assert_eq!(ticket().run(|_| Ok(7)).wait().unwrap(), 7);
}

use std::{sync::mpsc, thread};

use super::{
    kinds::Class,
    overload::{CALM, OverloadMonitor},
    scheduler::{JobId, JobState, LONGEST_UNASKED, MOST_PASSED_OVER, Scheduler},
    timing::{LEAST_TIME, is_cut_short, time_for},
    *,
};
use crate::{
    analysis::Advice,
    computer::Cancelled,
    game::{Game, Rules},
};

const SECOND: Duration = Duration::from_secs(1);

fn reserve(scheduler: &mut Scheduler, kind: JobKind, client: Client, player: &str) -> Option<Full> {
    let reserved = scheduler.reserve(kind, client, &player.into(), Instant::now());
    reserved.err()
}

fn add(scheduler: &mut Scheduler, kind: JobKind, slot: u16, player: &str) -> JobId {
    let now = Instant::now();
    let reserved = scheduler.reserve(kind, Client::new(slot, false), &player.into(), now);
    let id = reserved.unwrap();
    scheduler.submit(id, Some(player.into()), now);
    id
}

/// Who gets the next slices of one core, if no job ends.
fn turns(scheduler: &mut Scheduler, count: usize) -> Vec<JobId> {
    let turn = |_| {
        let id = scheduler.next_turn().unwrap();
        scheduler.end_turn(id, JobState::Ready);
        id
    };
    (0..count).map(turn).collect()
}

fn times(turns: &[JobId], id: JobId) -> usize {
    turns.iter().filter(|&&turn| turn == id).count()
}

#[test]
fn moves_come_first_then_answers_then_the_background() {
    let mut scheduler = Scheduler::new(1);
    let review = add(&mut scheduler, JobKind::Review, 1, "a");
    let answer = add(&mut scheduler, JobKind::Answer, 2, "b");
    let live = add(&mut scheduler, JobKind::Move, 3, "c");
    for expected in [live, answer, review] {
        assert_eq!(turns(&mut scheduler, 2), [expected; 2]);
        scheduler.remove(expected);
    }
    assert_eq!(scheduler.next_turn(), None);
}

#[test]
fn endless_moves_leave_the_background_one_turn_in_eight() {
    let mut scheduler = Scheduler::new(1);
    let training = add(&mut scheduler, JobKind::Training, 1, "a");
    add(&mut scheduler, JobKind::Move, 2, "b");
    let round = MOST_PASSED_OVER as usize + 1;
    assert_eq!(times(&turns(&mut scheduler, 10 * round), training), 10);
}

#[test]
fn many_cookies_from_one_address_are_one_client_whose_players_take_turns() {
    let mut scheduler = Scheduler::new(1);
    let crowd: Vec<JobId> = (0..100)
        .map(|cookie| add(&mut scheduler, JobKind::Answer, 1, &cookie.to_string()))
        .collect();
    let other = add(&mut scheduler, JobKind::Answer, 2, "other");
    let (first, second) = (crowd[0], crowd[1]);
    let expected = [first, other, second, other, first, other, second, other];
    assert_eq!(turns(&mut scheduler, 8), expected);
}

#[test]
fn a_players_backlog_waits_behind_another_players_first_job() {
    let mut scheduler = Scheduler::new(1);
    let backlog: Vec<JobId> = (0..64)
        .map(|_| add(&mut scheduler, JobKind::Review, 1, "eager"))
        .collect();
    let other = add(&mut scheduler, JobKind::Review, 1, "other");
    assert_eq!(
        turns(&mut scheduler, 4),
        [backlog[0], other, backlog[0], other]
    );
    assert_eq!(scheduler.ask_after(backlog[5], Instant::now()), Some(5));
    assert_eq!(scheduler.ask_after(other, Instant::now()), Some(0));
}

#[test]
fn a_client_gets_every_core_only_while_no_other_wants_one() {
    let mut scheduler = Scheduler::new(2);
    let first = add(&mut scheduler, JobKind::Move, 1, "a");
    let second = add(&mut scheduler, JobKind::Move, 1, "b");
    assert_eq!(scheduler.next_turn(), Some(first));
    assert_eq!(scheduler.next_turn(), Some(second));
    let review = add(&mut scheduler, JobKind::Review, 2, "c");
    assert_eq!(scheduler.next_turn(), None);
    scheduler.end_turn(second, JobState::Ready);
    assert_eq!(turns(&mut scheduler, 20), [review; 20]);
}

#[test]
fn only_so_many_jobs_hold_tables_in_all_and_for_a_client() {
    for (class, kind) in
        Class::ALL
            .into_iter()
            .zip([JobKind::Move, JobKind::Answer, JobKind::Review])
    {
        let concurrency = class.concurrency(1);
        for (clients, expected) in [(1, concurrency.for_a_client), (50, concurrency.in_all)] {
            let mut scheduler = Scheduler::new(1);
            for number in 0..100 {
                add(&mut scheduler, kind, number % clients, &number.to_string());
            }
            let mut begun = turns(&mut scheduler, 300);
            begun.sort();
            begun.dedup();
            assert_eq!(begun.len(), expected, "{kind:?}");
        }
    }
}

#[test]
fn a_training_that_is_waited_for_hurries_the_one_before_it_and_never_runs_beside_it() {
    let mut scheduler = Scheduler::new(1);
    let training = add(&mut scheduler, JobKind::Training, 1, "a");
    add(&mut scheduler, JobKind::Review, 2, "b");
    assert_eq!(turns(&mut scheduler, 1), [training]);
    let awaited = add(&mut scheduler, JobKind::AwaitedTraining, 3, "a");
    assert_eq!(turns(&mut scheduler, 4), [training; 4]);
    scheduler.remove(training);
    assert_eq!(turns(&mut scheduler, 1), [awaited]);
}

#[test]
fn one_visitors_backlog_is_no_crowd() {
    let mut scheduler = Scheduler::new(1);
    for _ in 0..10 {
        add(&mut scheduler, JobKind::Training, 1, "eager");
    }
    add(&mut scheduler, JobKind::Training, 2, "mover");
    assert!(!scheduler.is_crowded_for(&"mover".into()));
    add(&mut scheduler, JobKind::Training, 3, "third");
    assert!(scheduler.is_crowded_for(&"mover".into()));
}

#[test]
fn a_review_lapses_a_minute_after_it_was_last_asked_for_and_a_training_never() {
    let mut scheduler = Scheduler::new(1);
    add(&mut scheduler, JobKind::Training, 1, "a");
    add(&mut scheduler, JobKind::Move, 1, "a");
    let forgotten = add(&mut scheduler, JobKind::Review, 1, "a");
    let wanted = add(&mut scheduler, JobKind::Review, 1, "b");
    let now = Instant::now();
    scheduler.ask_after(wanted, now + LONGEST_UNASKED / 2);
    assert_eq!(scheduler.unasked(now + LONGEST_UNASKED), [forgotten]);
    assert_eq!(
        scheduler.unasked(now + 9 * LONGEST_UNASKED),
        [forgotten, wanted]
    );
}

#[test]
fn a_budget_holds_a_player_and_a_client_and_the_total_holds_everyone() {
    let mut scheduler = Scheduler::new(1);
    let capacity = JobKind::Review.capacity();
    let mut ask = |client, player: &str| reserve(&mut scheduler, JobKind::Review, client, player);
    let budgeted = Client::new(1, true);
    for _ in 0..capacity.for_a_player {
        assert_eq!(ask(budgeted, "eager"), None);
    }
    assert_eq!(ask(budgeted, "eager"), Some(Full::ClientsPart));
    for cookie in capacity.for_a_player..capacity.for_a_client {
        assert_eq!(ask(budgeted, &cookie.to_string()), None);
    }
    assert_eq!(ask(budgeted, "new"), Some(Full::ClientsPart));
    for _ in capacity.for_a_client..capacity.in_all {
        assert_eq!(ask(Client::new(2, false), "free"), None);
    }
    assert_eq!(ask(Client::new(3, false), "late"), Some(Full::Queue));
    assert_eq!(
        reserve(&mut scheduler, JobKind::Move, budgeted, "eager"),
        None
    );
}

#[test]
fn a_clients_backlog_shortens_only_its_own_searches() {
    let mut scheduler = Scheduler::new(1);
    let own = add(&mut scheduler, JobKind::Move, 1, "first");
    let other = add(&mut scheduler, JobKind::Move, 2, "other");
    for cookie in 0..200 {
        add(&mut scheduler, JobKind::Move, 1, &cookie.to_string());
    }
    turns(&mut scheduler, 2);
    let time = |id| time_for(SECOND, Duration::ZERO, scheduler.share_of_time(id));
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
fn an_overload_begins_once_and_ends_after_a_calm() {
    let mut overload = OverloadMonitor::default();
    let now = Instant::now();
    assert!(overload.shed(OverloadCause::SearchCut, now));
    assert!(!overload.shed(OverloadCause::QueueFull, now + SECOND));
    assert!(overload.recover(now + CALM).is_none());
    assert_eq!(overload.recover(now + SECOND + CALM).unwrap().times_shed, 2);
    assert!(overload.shed(OverloadCause::SearchCut, now + 2 * CALM));
}

/// A review that is under way in a search which nothing but the queue can end.
fn endless_review(queue: &Queue, game: &GameId) -> Job<()> {
    let (begin, begun) = mpsc::channel();
    let ticket = queue.reserve(JobKind::Review, &PlayerId::random()).unwrap();
    let job = ticket.about(game).run(move |turn| {
        begin.send(()).unwrap();
        Ok(search_for_ever(turn.control())?)
    });
    begun.recv().unwrap();
    job
}

fn search_for_ever(control: &Control) -> std::result::Result<(), Cancelled> {
    let game = Game::from_moves(Rules::new(15, 5).unwrap(), &[]).unwrap();
    loop {
        Advice::for_position(&game, control)?;
    }
}

#[test]
fn a_move_gets_the_only_core_from_a_search_and_deleting_the_game_ends_that_search() {
    let queue = Queue::new(1, SECOND);
    let game = GameId::random();
    let review = endless_review(&queue, &game);
    let ticket = queue.reserve(JobKind::Move, &PlayerId::random()).unwrap();
    assert_eq!(ticket.run(|_| Ok(7)).wait().unwrap(), 7);
    queue.cancel_all_about(&game);
    assert!(matches!(review.wait(), Err(ServiceError::NoSuchGame)));
    assert_eq!(queue.0.state.lock().scheduler.length(), 0);
}

#[test]
fn a_backlog_of_one_player_lets_the_next_players_job_in_as_soon_as_the_core_is_free() {
    for kind in [JobKind::Answer, JobKind::Review, JobKind::Training] {
        let queue = Queue::new(1, SECOND);
        let (release, released) = mpsc::channel();
        let blocked = queue.reserve(kind, &"eager".into()).unwrap().run(move |_| {
            released.recv().unwrap();
            Ok(())
        });
        let (tell, told) = mpsc::channel();
        let submit = |player: &'static str| {
            let tell = tell.clone();
            queue.reserve(kind, &player.into()).unwrap().run(move |_| {
                tell.send(player).unwrap();
                Ok(())
            })
        };
        let mut jobs: Vec<Job<()>> = (0..64).map(|_| submit("eager")).collect();
        jobs.extend([submit("other"), blocked]);
        release.send(()).unwrap();
        assert_eq!(told.recv(), Ok("other"), "{kind:?}");
        jobs.into_iter().try_for_each(Job::wait).unwrap();
    }
}

#[test]
fn deleting_a_game_cancels_its_waiting_jobs_without_running_them() {
    let queue = Queue::new(1, SECOND);
    let (player, game) = (PlayerId::random(), GameId::random());
    let (release, released) = mpsc::channel();
    let review = || queue.reserve(JobKind::Review, &player).unwrap();
    let blocked = review().run(move |_| Ok(released.recv().unwrap()));
    let deleted = review().about(&game).run(|_| Ok("ran"));
    let last = review().run(|_| Ok("ran"));
    assert_eq!(last.ask_after(), Some(2));
    queue.cancel_all_about(&game);
    assert!(matches!(deleted.wait(), Err(ServiceError::NoSuchGame)));
    assert_eq!(last.ask_after(), Some(1));
    release.send(7).unwrap();
    assert_eq!((blocked.wait().unwrap(), last.wait().unwrap()), (7, "ran"));
}

#[test]
fn what_nobody_holds_gives_up_its_place() {
    let queue = Queue::new(1, SECOND);
    drop(queue.reserve(JobKind::Move, &PlayerId::random()));
    drop(endless_review(&queue, &GameId::random()));
    while queue.0.state.lock().scheduler.length() > 0 {
        thread::yield_now();
    }
    assert!(queue.0.state.lock().begun.is_empty());
}

#[test]
fn a_client_is_refused_only_once_its_work_has_put_it_in_debt() {
    let queue = Queue::new(2, SECOND);
    let (client, player) = (Client::new(1, true), PlayerId::random());
    let reserve = |client: Client, kind| client.works(|| queue.reserve(kind, &player).map(drop));
    for _ in 0..300 {
        let ticket = client.works(|| queue.reserve(JobKind::Answer, &player));
        ticket.unwrap().run(|_| Ok(())).wait().unwrap();
    }
    let allowances = &queue.0.allowances;
    allowances.charge(client, JobKind::Move, 3600 * SECOND);
    assert!(reserve(client, JobKind::Answer).is_ok());

    allowances.charge(client, JobKind::Review, 3600 * SECOND);
    for kind in [JobKind::Answer, JobKind::Review] {
        assert!(matches!(
            reserve(client, kind),
            Err(ServiceError::TooMuchWork { .. })
        ));
        assert!(reserve(Client::new(2, true), kind).is_ok());
    }
    assert!(reserve(client, JobKind::Move).is_ok());
}

#[test]
fn a_cancelled_job_cannot_report_success() {
    let queue = Queue::new(1, SECOND);
    let game = GameId::random();
    let (tell, told) = mpsc::channel();
    let ticket = queue.reserve(JobKind::Review, &PlayerId::random()).unwrap();
    let job = ticket.about(&game).run(move |turn| {
        tell.send(search_for_ever(turn.control())).unwrap();
        Ok("finished")
    });
    queue.cancel_all_about(&game);
    assert_eq!(told.recv().unwrap(), Err(Cancelled));
    assert!(matches!(job.wait(), Err(ServiceError::NoSuchGame)));
}

#[test]
fn a_panic_costs_one_reply() {
    let queue = Queue::new(1, SECOND);
    let player = PlayerId::random();
    let ticket = || queue.reserve(JobKind::Move, &player).unwrap();
    let failed = ticket().run::<()>(|_| panic!("a bug")).wait();
    assert!(matches!(failed, Err(ServiceError::SearchFailed)));
    assert_eq!(ticket().run(|_| Ok(7)).wait().unwrap(), 7);
}

//! Forty pupils behind one address, with the default limits: puzzles, and then games and reviews.

use std::{
    sync::Mutex,
    thread,
    time::{Duration, Instant},
};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus as Random};

use crate::{
    crowd::percentile,
    harness::{Target::AtMost, note, report},
    support::{Answer, Server, Visitor, name, spot},
};

const PUPILS: u64 = 40;
/// For each of the two parts.
const LESSON: Duration = Duration::from_mins(5);
const BETWEEN_MOVES: Duration = Duration::from_secs(4);
/// How often a pupil finds a puzzle's move. Otherwise they play next to a stone.
const FINDS_THE_MOVE: f64 = 0.6;

#[derive(Default)]
struct Tally {
    requests: usize,
    refusals: usize,
    move_milliseconds: Vec<f64>,
    review_seconds: Vec<f64>,
}

struct Pupil<'a> {
    visitor: Visitor,
    random: Random,
    tally: &'a Mutex<Tally>,
    end: Instant,
}

/// One puzzle or one game.
type Work<'a> = &'a (dyn Fn(&mut Pupil<'_>) + Sync);

pub fn classroom() {
    let server = Server::with(&["--rate-limit", "300", "--think-ms", "1000"]);
    // The right moves come from a server of their own, so that asking for them costs the class nothing.
    let teacher = Server::start();
    let visitors: Vec<Visitor> = (0..PUPILS).map(|_| server.visitor()).collect();
    let parts: [(&str, Work<'_>); 2] = [
        ("puzzles", &|pupil| _ = pupil.solve_a_puzzle(&teacher)),
        ("games", &|pupil| _ = pupil.play_and_review()),
    ];
    for (part, work) in parts {
        let (tally, end) = (Mutex::default(), Instant::now() + LESSON);
        thread::scope(|scope| {
            for (seed, visitor) in (0..).zip(&visitors) {
                let mut pupil = Pupil {
                    visitor: visitor.clone(),
                    random: Random::seed_from_u64(seed),
                    tally: &tally,
                    end,
                };
                scope.spawn(move || {
                    while Instant::now() < end {
                        work(&mut pupil);
                    }
                });
            }
        });
        let mut tally: Tally = tally.into_inner().unwrap();
        let what = format!("{part}: refusals in {} requests", tally.requests);
        report(&what, tally.refusals as f64, "", AtMost(0.0));
        for (what, times) in [
            ("a move, ms", &mut tally.move_milliseconds),
            ("a review, s", &mut tally.review_seconds),
        ] {
            if !times.is_empty() {
                let [half, most] = [50, 99].map(|it| percentile(times, it));
                let spread = format!(
                    "{} of them; half in {half:.0}, 99% in {most:.0}",
                    times.len()
                );
                note(&format!("{part}: {what}"), spread);
            }
        }
    }
}

impl Pupil<'_> {
    /// `None` if the server refuses for its limits or its load.
    fn counted(&self, answer: Answer) -> Option<Answer> {
        let is_refused = matches!(answer.status, 429 | 503);
        assert!(is_refused || answer.status < 400, "{}", answer.status);
        let mut tally = self.tally.lock().unwrap();
        tally.requests += 1;
        tally.refusals += usize::from(is_refused);
        (!is_refused).then_some(answer)
    }

    /// Takes a pupil's time over it. `None` if it is refused, or the lesson is over.
    fn make_move(&self, path: &str, form: &str) -> Option<Answer> {
        let start = Instant::now();
        let answer = self.counted(self.visitor.post(path, form));
        let milliseconds = 1000.0 * start.elapsed().as_secs_f64();
        self.tally
            .lock()
            .unwrap()
            .move_milliseconds
            .push(milliseconds);
        thread::sleep(BETWEEN_MOVES.saturating_sub(start.elapsed()));
        answer.filter(|_| Instant::now() < self.end)
    }

    fn beside_a_stone(&mut self, page: &Answer) -> String {
        let stones: Vec<_> = page.stones().iter().map(|it| spot(it)).collect();
        let free = page.attributes("button[name=cell]", "data-cell");
        let is_near = |(column, row): &(i32, i32)| {
            let mut stones = stones.iter();
            stones.any(|stone| (stone.0 - column).abs() <= 1 && (stone.1 - row).abs() <= 1)
        };
        let near: Vec<_> = free.iter().map(|it| spot(it)).filter(is_near).collect();
        match near.len() {
            0 => free[free.len() / 2].clone(),
            count => name(near[self.random.random_range(0..count)]),
        }
    }

    fn solve_a_puzzle(&mut self, teacher: &Server) -> Option<()> {
        let puzzle = self.counted(self.visitor.get("/puzzles/next"))?.location();
        let mut page = self.counted(self.visitor.get(&puzzle))?;
        while let Some(moves) = page.attributes("#typed [name=moves]", "value").pop() {
            let hint = teacher
                .visitor()
                .post(&puzzle, &format!("moves={moves}&hint=where"));
            let cell = match hint.attributes("#pointer", "data-at").pop() {
                Some(right) if self.random.random_bool(FINDS_THE_MOVE) => right,
                _ => self.beside_a_stone(&page),
            };
            page = self.make_move(&puzzle, &format!("moves={moves}&cell={cell}"))?;
        }
        Some(())
    }

    fn play_and_review(&mut self) -> Option<()> {
        let game = self
            .counted(self.visitor.post("/games", "size=15"))?
            .location();
        loop {
            let page = self.counted(self.visitor.get(&game))?;
            if page.attributes("#controls", "data-result") != ["playing"] {
                break;
            }
            let cell = self.beside_a_stone(&page);
            self.make_move(&format!("{game}/moves"), &format!("cell={cell}"))?;
        }
        let (start, review) = (Instant::now(), format!("{game}/review.json"));
        while self.counted(self.visitor.get(&review))?.json()["done"] != true {
            thread::sleep(Duration::from_millis(300));
        }
        self.tally
            .lock()
            .unwrap()
            .review_seconds
            .push(start.elapsed().as_secs_f64());
        Some(())
    }
}

//! Requests that wait for a game to change. Each is a sleeping task, and holds no thread.

use std::{collections::HashMap, sync::Arc, time::Duration};

use jiff::Timestamp;
use parking_lot::Mutex;
use tokio::{
    sync::watch,
    time::{Instant, timeout_at},
};

use super::{GameReport, Result, Service, ServiceError};
use crate::{
    game::Cell,
    model::{GameId, PlayerId, SeatedGame},
};

/// Shorter than the time after which proxies give a request up.
const LONGEST_WAIT: Duration = Duration::from_secs(25);
/// A page with a clock on it takes a longer silence to mean that the connection has stalled.
const LONGEST_WAIT_WITH_CLOCK: Duration = Duration::from_secs(5);
/// Fewer than the connections of one web worker, so that there is always room for a move.
const MOST_WAITING: usize = 1500;

#[derive(Default)]
pub struct Watchers(Mutex<Registry>);

#[derive(Default)]
struct Registry {
    /// Only the games that somebody waits on.
    games: HashMap<GameId, watch::Sender<()>>,
    waiting: usize,
    is_closing: bool,
}

struct Watch<'a> {
    watchers: &'a Watchers,
    game: &'a GameId,
    changes: watch::Receiver<()>,
}

impl Watchers {
    pub fn wake(&self, game: &GameId) {
        if let Some(sender) = self.0.lock().games.get(game) {
            sender.send_replace(());
        }
    }

    fn watch<'a>(&'a self, game: &'a GameId) -> Result<Watch<'a>> {
        let mut registry = self.0.lock();
        if registry.waiting == MOST_WAITING {
            return Err(ServiceError::Crowded);
        }
        registry.waiting += 1;
        let sender = registry.games.entry(game.clone()).or_default();
        Ok(Watch {
            watchers: self,
            game,
            changes: sender.subscribe(),
        })
    }
}

impl Drop for Watch<'_> {
    fn drop(&mut self) {
        let mut registry = self.watchers.0.lock();
        registry.waiting -= 1;
        // Let go under the lock, or two that end together would each count the other.
        self.changes = watch::channel(()).1;
        let sender = registry.games.get(self.game);
        if sender.is_some_and(|sender| sender.receiver_count() == 0) {
            registry.games.remove(self.game);
        }
    }
}

/// What a page shows of the game that it follows.
#[derive(Clone, Copy)]
pub struct Screen {
    pub revision: u32,
    pub ply: usize,
}

pub struct Followed {
    pub report: GameReport,
    /// The moves on the screen, where they can be told.
    pub before: Option<Vec<Cell>>,
}

impl Service {
    /// The game as soon as its revision is greater than `after`, or else as it is after a while.
    pub async fn game_after(self: &Arc<Self>, id: &GameId, after: u32) -> Result<SeatedGame> {
        self.wait_for_change(id, after, LONGEST_WAIT).await
    }

    async fn wait_for_change(
        self: &Arc<Self>,
        id: &GameId,
        after: u32,
        longest: Duration,
    ) -> Result<SeatedGame> {
        let give_up_at = Instant::now() + longest;
        // Before the read, so that no change slips between the two.
        let mut watch = self.watchers.watch(id)?;
        loop {
            let seated = self.game(id).await?;
            if seated.revision > after || Instant::now() >= give_up_at || self.is_closing() {
                return Ok(seated);
            }
            let flag_falls_at = seated.deadline().map(instant_of);
            drop(seated);
            let wake_at = flag_falls_at.map_or(give_up_at, |at| at.min(give_up_at));
            // Woken or not, the next read tells what has happened.
            let _ = timeout_at(wake_at, watch.changes.changed()).await;
        }
    }

    /// What brings `screen` up to date: at once, or, if it `may_wait`, after a change or a while.
    pub async fn follow(
        self: &Arc<Self>,
        visitor: Option<&PlayerId>,
        id: &GameId,
        screen: Screen,
        may_wait: bool,
    ) -> Result<Followed> {
        let mut seated = self.game(id).await?;
        let before = moves_on(screen, &seated);
        if may_wait && seated.revision == screen.revision {
            let longest = if seated.clock().is_some() && !seated.is_over() {
                LONGEST_WAIT_WITH_CLOCK
            } else {
                LONGEST_WAIT
            };
            seated = self.wait_for_change(id, screen.revision, longest).await?;
        }
        seated.turn_to(visitor);
        let is_own = seated.is_owned_by(visitor);
        let mut report = GameReport::bare(seated);
        if is_own {
            report = self.complete(report).await?;
        }
        Ok(Followed { report, before })
    }

    /// Answers every waiting request, now and from now on, so that none holds up a shutdown.
    pub fn begin_closing(&self) {
        let mut registry = self.watchers.0.lock();
        registry.is_closing = true;
        for sender in registry.games.values() {
            sender.send_replace(());
        }
    }

    pub fn is_closing(&self) -> bool {
        self.watchers.0.lock().is_closing
    }
}

/// They are the game's first moves if every revision since has added one.
fn moves_on(screen: Screen, seated: &SeatedGame) -> Option<Vec<Cell>> {
    let (shown, since) = seated.game.moves().split_at_checked(screen.ply)?;
    let revisions = seated.revision.checked_sub(screen.revision)?;
    (revisions as usize == since.len()).then(|| shown.to_vec())
}

fn instant_of(time: Timestamp) -> Instant {
    let ahead = time.duration_since(Timestamp::now());
    Instant::now() + Duration::try_from(ahead).unwrap_or_default()
}

//! Requests that wait for a game to change. Each is a sleeping task, and holds no thread.

use std::{collections::HashMap, pin::pin, time::Duration};

use futures_util::future::{Either, select};
use jiff::Timestamp;
use parking_lot::Mutex;
use tokio::{
    sync::watch,
    time::{Instant, timeout_at},
};

use super::{Games, report::GameReport};
use crate::{
    game::Cell,
    model::{GameId, SeatedGame, Visitor},
    service::error::{Result, ServiceError},
};

/// Shorter than the time after which proxies give a request up.
const LONGEST_WAIT: Duration = Duration::from_secs(25);
/// A page with a clock on it takes a longer silence to mean that the connection has stalled.
const LONGEST_WAIT_WITH_CLOCK: Duration = Duration::from_secs(5);
/// Fewer than the connections of one web worker, so that a move always finds a free one.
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
    fn watch<'a>(&'a self, game: &'a GameId) -> Result<Watch<'a>> {
        let mut registry = self.0.lock();
        if registry.waiting == MOST_WAITING {
            return Err(ServiceError::TooManyWaiting);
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
        // The receiver is dropped under the lock, or two watches that end together would each count the other.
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
    /// False for a tab in the background, whose player does not see the game.
    pub is_visible: bool,
}

pub struct Followed {
    pub report: GameReport,
    /// The moves on the screen, where they can be told.
    pub before: Option<Vec<Cell>>,
}

impl Games {
    /// The game as soon as its revision is greater than `after`, or else as it is after a while or
    /// once the request is `abandoned`. Without `after`, it is the game as it is now.
    pub async fn game_after(
        &self,
        visitor: &Visitor,
        id: &GameId,
        after: Option<u32>,
        abandoned: impl Future<Output = ()>,
    ) -> Result<SeatedGame> {
        match after {
            Some(after) => {
                self.wait(Some(visitor), id, after, LONGEST_WAIT, abandoned)
                    .await
            }
            None => self.game_shown_to(Some(visitor), id).await,
        }
    }

    /// What brings `screen` up to date. It waits for a change only if `abandoned` is given.
    pub async fn follow(
        &self,
        visitor: &Visitor,
        id: &GameId,
        screen: Screen,
        abandoned: Option<impl Future<Output = ()>>,
    ) -> Result<Followed> {
        let viewer = Some(visitor).filter(|_| screen.is_visible);
        let mut seated = self.game_shown_to(viewer, id).await?;
        let before = moves_on(screen, &seated);
        if let Some(abandoned) = abandoned.filter(|_| seated.revision == screen.revision) {
            let has_clock = seated.clock().is_some() && !seated.is_over();
            let longest = if has_clock {
                LONGEST_WAIT_WITH_CLOCK
            } else {
                LONGEST_WAIT
            };
            seated = self
                .wait(viewer, id, screen.revision, longest, abandoned)
                .await?;
        }
        let report = self
            .complete(GameReport::bare(seated), &visitor.player)
            .await?;
        Ok(Followed { report, before })
    }

    async fn wait(
        &self,
        viewer: Option<&Visitor>,
        id: &GameId,
        after: u32,
        longest: Duration,
        abandoned: impl Future<Output = ()>,
    ) -> Result<SeatedGame> {
        let give_up_at = Instant::now() + longest;
        let mut abandoned = pin!(abandoned);
        // Watching starts before the read, so that no change slips between the two.
        let mut watch = self.watchers.watch(id)?;
        loop {
            let seated = self.game_shown_to(viewer, id).await?;
            if seated.revision > after || Instant::now() >= give_up_at || self.is_closing() {
                return Ok(seated);
            }
            let wake_at = seated
                .deadline()
                .map_or(give_up_at, |it| instant_of(it).min(give_up_at));
            let changed = pin!(timeout_at(wake_at, watch.changes.changed()));
            if let Either::Left(_) = select(&mut abandoned, changed).await {
                return Ok(seated);
            }
        }
    }

    async fn game_shown_to(&self, viewer: Option<&Visitor>, id: &GameId) -> Result<SeatedGame> {
        let seated = self.game(id).await?;
        Ok(match viewer {
            Some(visitor) => self.arrive(visitor, seated).await,
            None => seated,
        })
    }

    pub(in crate::service) fn wake_watchers(&self, game: &GameId) {
        if let Some(sender) = self.watchers.0.lock().games.get(game) {
            sender.send_replace(());
        }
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

/// The moves on screen are known only if every revision since has added one move.
fn moves_on(screen: Screen, seated: &SeatedGame) -> Option<Vec<Cell>> {
    let (shown, since) = seated.game.moves().split_at_checked(screen.ply)?;
    let revisions = seated.revision.checked_sub(screen.revision)?;
    (revisions as usize == since.len()).then(|| shown.to_vec())
}

/// At least a moment from now, so that a fallen flag which cannot be stored causes no busy loop.
fn instant_of(time: Timestamp) -> Instant {
    let ahead = time.duration_since(Timestamp::now());
    Instant::now() + Duration::try_from(ahead).unwrap_or(Duration::from_millis(100))
}

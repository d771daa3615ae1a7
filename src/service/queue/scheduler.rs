//! Decides which job gets the next free core. It has no threads and reads no clock, so tests can drive
//! it step by step.

use std::{
    collections::{BTreeMap, HashSet},
    time::{Duration, Instant},
};

use super::{
    Client,
    kinds::{CancelReason, Class, JobKind},
};
use crate::model::{GameId, PlayerId};

/// A class that has been passed over this often gets one turn, so that no load stops it for good.
pub const MOST_PASSED_OVER: u32 = 7;
pub const LONGEST_UNASKED: Duration = Duration::from_secs(60);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct JobId(u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JobState {
    /// The job has a place, but its work has not been submitted yet.
    Reserved,
    /// The job waits for a core.
    Ready,
    Running,
    /// The job waits for the disk, and needs no core.
    Aside,
    Cancelled(CancelReason),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Full {
    Queue,
    ClientsPart,
}

pub struct JobEntry {
    pub kind: JobKind,
    pub client: Client,
    pub state: JobState,
    pub asked_at: Instant,
    class: Class,
    player: PlayerId,
    game: Option<GameId>,
    /// The class whose concurrency limit the job counts against. `None` until it has begun.
    begun_in: Option<Class>,
    /// When its client's last turn in this class ended, and its player's. The earliest goes next.
    client_served: u64,
    player_served: u64,
}

pub struct Scheduler {
    cores: usize,
    jobs: BTreeMap<JobId, JobEntry>,
    /// Counts arrivals and turns.
    clock: u64,
    /// By class.
    passed_over: [u32; 3],
}

impl JobEntry {
    /// A player has one job of a kind under way at a time. This lets each training build on the one
    /// before.
    fn excludes(&self, other: &JobEntry) -> bool {
        let is_alike =
            self.kind == other.kind || self.kind.is_training() && other.kind.is_training();
        is_alike && self.player == other.player
    }

    fn is_beside(&self, client: Client, class: Class) -> bool {
        self.client == client && self.class == class
    }

    fn waits_to_begin(&self) -> bool {
        self.state == JobState::Ready && self.begun_in.is_none()
    }
}

impl Scheduler {
    pub fn new(cores: usize) -> Scheduler {
        Scheduler {
            cores,
            jobs: BTreeMap::new(),
            clock: 0,
            passed_over: [0; 3],
        }
    }

    pub fn length(&self) -> usize {
        self.jobs.len()
    }

    pub fn get(&self, id: JobId) -> Option<&JobEntry> {
        self.jobs.get(&id)
    }

    pub fn reserve(
        &mut self,
        kind: JobKind,
        client: Client,
        player: &PlayerId,
        now: Instant,
    ) -> Result<JobId, Full> {
        self.check_capacity(kind, client, player)?;
        self.clock += 1;
        let class = kind.class();
        // A new job takes its client's and its player's place in the line, so more jobs earn no more
        // turns.
        let of_client = || {
            self.jobs
                .values()
                .filter(|job| job.is_beside(client, class))
        };
        let of_player = of_client().find(|job| job.player == *player);
        let entry = JobEntry {
            kind,
            client,
            state: JobState::Reserved,
            asked_at: now,
            class,
            player: player.clone(),
            game: None,
            begun_in: None,
            client_served: of_client().next().map_or(self.clock, |it| it.client_served),
            player_served: of_player.map_or(self.clock, |it| it.player_served),
        };
        let id = JobId(self.clock);
        self.jobs.insert(id, entry);
        Ok(id)
    }

    /// Marks the job as ready to run. Deleting `game` cancels it.
    pub fn submit(&mut self, id: JobId, game: Option<GameId>, now: Instant) {
        if let Some(job) = self.jobs.get_mut(&id) {
            job.state = JobState::Ready;
            job.game = game;
            job.asked_at = now;
        }
    }

    /// Gives a free core, if there is one, to the job whose turn it is.
    pub fn next_turn(&mut self) -> Option<JobId> {
        self.hurry_awaited_training();
        let begun: Vec<&JobEntry> = self
            .jobs
            .values()
            .filter(|it| it.begun_in.is_some())
            .collect();
        let running = || begun.iter().filter(|job| job.state == JobState::Running);
        if running().count() >= self.cores {
            return None;
        }
        let mut has_candidate = [false; 3];
        let candidates = self.jobs.iter().filter(|(_, job)| {
            job.state == JobState::Ready && (job.begun_in.is_some() || self.may_begin(job, &begun))
        });
        let ranked = candidates.map(|(&id, job)| {
            has_candidate[job.class as usize] = true;
            let cores_held = running().filter(|it| it.client == job.client).count();
            // However urgent its work, no client gets every core while another has none.
            let would_hold_all = cores_held > 0 && cores_held + 1 == self.cores;
            let can_wait = self.passed_over[job.class as usize] < MOST_PASSED_OVER;
            let served = (job.client_served, job.player_served);
            (would_hold_all, can_wait, job.class, served, id)
        });
        let (_, _, chosen, _, id) = ranked.min()?;

        for class in Class::ALL {
            let passed_over = &mut self.passed_over[class as usize];
            let is_passed_over = class != chosen && has_candidate[class as usize];
            *passed_over = if is_passed_over { *passed_over + 1 } else { 0 };
        }
        let job = self.jobs.get_mut(&id)?;
        job.state = JobState::Running;
        job.begun_in.get_or_insert(chosen);
        Some(id)
    }

    /// Frees the job's core, and sends its client and its player to the back of the line.
    pub fn end_turn(&mut self, id: JobId, next: JobState) {
        let Some(ended) = self.jobs.get_mut(&id) else {
            return;
        };
        if !matches!(ended.state, JobState::Cancelled(_)) {
            ended.state = next;
        }
        let client = ended.client;
        let class = ended.class;
        let player = ended.player.clone();
        self.clock += 1;
        for job in self.jobs.values_mut() {
            if job.is_beside(client, class) {
                job.client_served = self.clock;
                if job.player == player {
                    job.player_served = self.clock;
                }
            }
        }
    }

    pub fn remove(&mut self, id: JobId) {
        self.jobs.remove(&id);
    }

    /// A job that has begun counts against the concurrency limit until it is removed, since it still
    /// holds its tables.
    pub fn cancel(&mut self, id: JobId, reason: CancelReason) {
        match self.jobs.get_mut(&id) {
            Some(job) if job.begun_in.is_some() => job.state = JobState::Cancelled(reason),
            _ => self.remove(id),
        }
    }

    pub fn about(&self, game: &GameId) -> Vec<JobId> {
        self.ids(|job| job.game.as_ref() == Some(game))
    }

    /// The reviews that nobody has polled for too long, and the answers that have not begun in that
    /// time. An answer that has begun still has its request waiting.
    pub fn unasked(&self, now: Instant) -> Vec<JobId> {
        self.ids(|job| {
            (job.kind == JobKind::Review || job.kind == JobKind::Answer && job.begun_in.is_none())
                && matches!(job.state, JobState::Ready | JobState::Running)
                && now.saturating_duration_since(job.asked_at) >= LONGEST_UNASKED
        })
    }

    /// Notes that the job is still wanted, and says how many of its kind it waits for.
    pub fn ask_after(&mut self, id: JobId, now: Instant) -> Option<usize> {
        self.jobs.get_mut(&id)?.asked_at = now;
        let job = self.jobs.get(&id)?;
        let is_ahead = |other: &&JobEntry| {
            other.kind == job.kind && (other.begun_in.is_some() || other.player == job.player)
        };
        let earlier = self.jobs.range(..id).map(|(_, other)| other);
        match job.state {
            JobState::Cancelled(_) => None,
            _ if job.begun_in.is_some() => Some(0),
            _ => Some(earlier.filter(is_ahead).count()),
        }
    }

    pub fn has_training_waiting(&self, player: &PlayerId) -> bool {
        let mut waiting = self.jobs.values().filter(|job| job.begun_in.is_none());
        waiting.any(|job| job.kind == JobKind::Training && job.player == *player)
    }

    /// Whether the other players with moves, answers or training in the queue outnumber the cores.
    pub fn is_crowded_for(&self, player: &PlayerId) -> bool {
        let pressing = self.jobs.values().filter(|job| job.kind != JobKind::Review);
        let mut others: HashSet<&PlayerId> = pressing.map(|job| &job.player).collect();
        others.remove(player);
        others.len() > self.cores
    }

    /// The share of the thinking time that a job may use, so that the jobs which wait to begin get
    /// theirs too.
    pub fn share_of_time(&self, id: JobId) -> f64 {
        let Some(job) = self.jobs.get(&id) else {
            return 1.0;
        };
        let concurrency = job.class.concurrency(self.cores);
        let behind = || {
            let waiting = self.jobs.values().filter(|it| it.waits_to_begin());
            waiting.filter(|it| it.kind == job.kind)
        };
        let of_client = behind().filter(|it| it.client == job.client).count();
        // A client's backlog shortens only its own searches. To the others it counts as one job.
        let clients: HashSet<_> = behind().map(|it| it.client.slot).collect();
        let share =
            |concurrency: usize, behind: usize| concurrency as f64 / (concurrency + behind) as f64;
        share(concurrency.in_all, clients.len()).min(share(concurrency.for_a_client, of_client))
    }

    /// The part of a core that a job can expect among those of its class that are under way.
    pub fn share_of_core(&self, id: JobId) -> f64 {
        let begun_in = self.jobs.get(&id).and_then(|job| job.begun_in);
        let begun = self
            .jobs
            .values()
            .filter(|job| job.begun_in == begun_in)
            .count();
        self.cores as f64 / begun.max(self.cores) as f64
    }

    fn check_capacity(&self, kind: JobKind, client: Client, player: &PlayerId) -> Result<(), Full> {
        let capacity = kind.capacity();
        let alike = || self.jobs.values().filter(|job| job.kind == kind);
        if alike().count() >= capacity.in_all {
            return Err(Full::Queue);
        }
        let of_client = alike().filter(|job| job.client == client).count();
        let of_player = alike().filter(|job| job.player == *player).count();
        let is_over_budget =
            of_client >= capacity.for_a_client || of_player >= capacity.for_a_player;
        if client.is_budgeted && is_over_budget {
            return Err(Full::ClientsPart);
        }
        Ok(())
    }

    fn may_begin(&self, job: &JobEntry, begun: &[&JobEntry]) -> bool {
        let concurrency = job.class.concurrency(self.cores);
        let in_class = || begun.iter().filter(|it| it.begun_in == Some(job.class));
        in_class().count() < concurrency.in_all
            && in_class().filter(|it| it.client == job.client).count() < concurrency.for_a_client
            && !begun.iter().any(|other| other.excludes(job))
    }

    /// Training that is under way becomes as urgent as the awaited training that is queued behind it.
    fn hurry_awaited_training(&mut self) {
        let is_awaited = |training: &JobEntry| {
            let mut jobs = self.jobs.values();
            jobs.any(|job| job.kind == JobKind::AwaitedTraining && job.player == training.player)
        };
        let hurried = self.ids(|job| {
            let is_unhurried = job.kind == JobKind::Training && job.class == Class::Background;
            is_unhurried && job.begun_in.is_some() && is_awaited(job)
        });
        for id in hurried {
            self.jobs
                .entry(id)
                .and_modify(|training| training.class = Class::Awaited);
        }
    }

    fn ids(&self, is_wanted: impl Fn(&JobEntry) -> bool) -> Vec<JobId> {
        let wanted = self.jobs.iter().filter(|(_, job)| is_wanted(job));
        wanted.map(|(&id, _)| id).collect()
    }
}

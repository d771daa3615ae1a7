//! A person's action in a game: the model applies it inside the commit, and the computer replies.

use jiff::Timestamp;

use super::{
    Games,
    computer::apply_as_computer,
    report::{GameReport, Remark},
};
use crate::{
    analysis::Hint,
    computer::accepts_draw,
    game::Cell,
    model::{Action, Actor, GameId, Proposal, SeatedGame, Visitor},
    service::{
        error::{Result, ServiceError},
        queue::JobKind,
        typed_cell::TypedCell,
    },
    store::SideEffects,
};

/// Who acts, in which game, and on what they saw of it.
#[derive(Clone, Copy)]
pub struct ActionRequest<'a> {
    pub visitor: &'a Visitor,
    pub game: &'a GameId,
    /// The revision that they had on screen, if they say.
    pub seen: Option<u32>,
}

pub struct Acted {
    pub report: GameReport,
    /// The moves on the board before the action.
    pub before: Vec<Cell>,
}

/// What a search has worked out for an action, to be stored in the same commit.
#[derive(Default)]
struct Prepared {
    remark: Option<Remark>,
    computers_answer: Option<Action>,
}

impl ActionRequest<'_> {
    fn actor(&self) -> Actor<'_> {
        Actor::Person {
            player: &self.visitor.player,
            seen: self.seen,
        }
    }
}

impl Games {
    /// For an action on a cell, which only the game's board can tell if it was typed in Cyrillic.
    pub async fn act_on_cell(
        &self,
        request: ActionRequest<'_>,
        typed: TypedCell,
        action: fn(Cell) -> Action,
    ) -> Result<Acted> {
        let action = move |seated: &SeatedGame| Ok(action(typed.on_board(seated.game.rules())?));
        self.apply(request, action, Prepared::default()).await
    }

    pub async fn act(&self, mut request: ActionRequest<'_>, action: Action) -> Result<Acted> {
        let mut prepared = Prepared::default();
        if action == Action::TakeHint || action.proposal() == Some(Proposal::Draw) {
            // The search is made first, for a copy, and holds only if the game has not moved on.
            let mut tried = self.game(request.game).await?;
            if !tried.is_between_friends() {
                request.seen.get_or_insert(tried.revision);
                tried.apply(request.actor(), action.clone(), Timestamp::now())?;
                prepared = self.prepare(request, &action, tried).await?;
            }
        }
        self.apply(request, |_| Ok(action), prepared).await
    }

    /// The game, if the request would be allowed `action` in it. Nothing is changed.
    pub async fn admit(&self, request: ActionRequest<'_>, action: Action) -> Result<SeatedGame> {
        let seated = self.game(request.game).await?;
        seated.admit(request.actor(), &action)?;
        Ok(seated)
    }

    /// `tried` is the game with the action applied.
    async fn prepare(
        &self,
        request: ActionRequest<'_>,
        action: &Action,
        tried: SeatedGame,
    ) -> Result<Prepared> {
        let player = &request.visitor.player;
        let mut prepared = Prepared::default();
        if *action == Action::TakeHint {
            self.admit_help(player, &tried.game, Some(&tried.id))
                .await?;
            let ticket = self
                .queue
                .reserve(JobKind::Answer, player)?
                .about(request.game);
            let search = ticket.run(move |turn| {
                let hint = Hint::find(
                    &tried.game,
                    turn.time_on_core(),
                    rand::random(),
                    turn.control(),
                )?;
                hint.ok_or(ServiceError::SearchFailed)
            });
            prepared.remark = Some(Remark::Hint(search.await?));
        } else if tried.is_offered_by(tried.side_for(player), Proposal::Draw) {
            let ticket = self.queue.reserve(JobKind::Move, player)?;
            let search = ticket.run(move |turn| Ok(accepts_draw(&tried.game, turn.control())?));
            prepared.computers_answer = Some(Action::about(Proposal::Draw, Some(search.await?)));
        }
        Ok(prepared)
    }

    async fn apply(
        &self,
        request: ActionRequest<'_>,
        action: impl FnOnce(&SeatedGame) -> Result<Action> + Send + 'static,
        prepared: Prepared,
    ) -> Result<Acted> {
        let (games, seen) = (self.clone(), request.seen);
        let player = request.visitor.player.clone();
        let remark = prepared.remark.clone();
        let change = move |seated: &mut SeatedGame, now| {
            let action = action(seated)?;
            let ends_turn = matches!(action, Action::Move(_) | Action::Choose(_));
            let takes_part = matches!(action, Action::Move(_) | Action::Join(_));
            let rematch = seated.apply(
                Actor::Person {
                    player: &player,
                    seen,
                },
                action,
                now,
            )?;
            apply_as_computer(seated, seated.revision, prepared.computers_answer, now)?;
            // The reply's place in the queue is taken now, so that "busy" stores nothing.
            let ticket = if ends_turn {
                games.reserve_reply(seated)?
            } else {
                None
            };
            let effects = SideEffects {
                remark: prepared.remark,
                mover: takes_part.then_some(player),
                rematch,
            };
            Ok((ticket, effects))
        };
        let newcomer = request.visitor.newcomer.map(|_| request.visitor.clone());
        let changed = self.commit(request.game, newcomer, change).await?;
        let report = GameReport::with_remark(changed.after, remark);
        let mut report = self.await_reply(report, changed.value).await;
        // Between people a report adds only the score, which changes with the end or a swap of sides.
        let seated = &report.seated;
        if seated.bot().is_some() || seated.is_over() || seated.swap2.is_some() {
            report = self.complete(report, &request.visitor.player).await?;
        }
        Ok(Acted {
            report,
            before: changed.before.game.moves().to_vec(),
        })
    }

    /// Tells the game that its player has it on screen, if its clocks wait for that.
    pub(super) async fn arrive(&self, visitor: &Visitor, seated: SeatedGame) -> SeatedGame {
        let side = seated.seats.side_of(&visitor.player);
        if seated.is_over() || side.is_none_or(|side| seated.seats[side].is_present) {
            return seated;
        }
        let request = ActionRequest {
            visitor,
            game: &seated.id,
            seen: None,
        };
        // A game that cannot be stored is still shown.
        let arrived = self
            .apply(request, |_| Ok(Action::Arrive), Prepared::default())
            .await;
        arrived.map_or(seated, |acted| acted.report.seated)
    }
}

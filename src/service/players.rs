//! The players of a browser, a player's browsers, and their ratings.

use std::sync::Arc;

use super::{blocking::blocking, error::Result, games::Games, training::Training};
use crate::{
    model::{BrowserId, BrowserRefusal, LinkSecret, Name, PlayerId, Profile, Variant, Visitor},
    store::{BrowserState, Devices, FormerBrowser, RatingStep, Store},
};

pub struct Players {
    store: Arc<Store>,
    games: Games,
    training: Training,
}

/// The rating for one win length and rule.
pub struct RatingHistory {
    pub latest: RatingStep,
    /// The steps that are still kept and are shown, oldest first.
    pub steps: Vec<RatingStep>,
}

impl Players {
    pub(super) fn new(store: Arc<Store>, games: Games, training: Training) -> Players {
        Players {
            store,
            games,
            training,
        }
    }

    /// Whom the browser holds. Seeing a cookie of a new `generation` signs out its older copies,
    /// since the browser has then provably received it.
    pub async fn browser(&self, browser: &BrowserId, generation: i64) -> Result<BrowserState> {
        // Every request asks this. The one indexed read costs less than a change of thread would.
        let mut state = self.store.browser(browser)?;
        // A restored backup may be older than the replacement of this browser's former cookie.
        if state.players.is_empty() && self.store.awaits_adoption(browser)? {
            let former = FormerBrowser {
                id: browser.clone(),
                settings: String::new(),
                game: None,
            };
            self.adopt(former, Vec::new()).await?;
            state = self.store.browser(browser)?;
        }
        if generation > state.generation
            && let Err(error) = self.store.raise_generation(browser, generation).await
        {
            log::warn!("the copies of a cookie are not signed out yet: {error}");
        }
        Ok(state)
    }

    /// Keeps whoever is playing on the browser from being pruned.
    pub fn note_visit(&self, browser: &BrowserState) {
        if let Some(playing) = browser.playing() {
            self.store.note_visit(playing);
        }
    }

    pub async fn adopt(&self, browser: FormerBrowser, others: Vec<FormerBrowser>) -> Result<()> {
        Ok(self.store.adopt(browser, others).await?)
    }

    pub async fn add(&self, visitor: &Visitor, name: Option<Name>) -> Result<()> {
        Ok(self.store.add_player(visitor.clone(), name).await?)
    }

    pub async fn rename(&self, visitor: &Visitor, name: Option<Name>) -> Result<()> {
        Ok(self.store.rename_player(visitor.clone(), name).await?)
    }

    pub async fn switch(&self, browser: BrowserId, player: PlayerId) -> Result<()> {
        Ok(self.store.switch_player(browser, player).await?)
    }

    pub async fn devices(&self, player: &PlayerId) -> Result<Devices> {
        let player = player.clone();
        blocking(&self.store, move |store| Ok(store.devices(&player)?)).await
    }

    /// Voids the earlier link. `version` is that of the `Devices` which the asking page showed.
    pub async fn make_link(
        &self,
        visitor: &Visitor,
        nonce: &str,
        version: Option<i64>,
    ) -> Result<LinkSecret> {
        let secret = LinkSecret::new(&visitor.browser, nonce);
        let link = secret.digest();
        self.store.set_link(visitor.clone(), link, version).await?;
        Ok(secret)
    }

    /// Whose device link this is. Asking uses nothing up.
    pub async fn linked_player(&self, secret: &LinkSecret) -> Result<Profile> {
        let link = secret.digest();
        let found = blocking(&self.store, move |store| Ok(store.linked_player(link)?));
        Ok(found.await?.ok_or(BrowserRefusal::VoidLink)?)
    }

    pub async fn follow_link(&self, browser: BrowserId, secret: &LinkSecret) -> Result<()> {
        Ok(self.store.follow_link(browser, secret.digest()).await?)
    }

    pub async fn sign_out_others(&self, browser: BrowserId, player: PlayerId) -> Result<()> {
        Ok(self.store.sign_out_others(browser, player).await?)
    }

    pub async fn leave(&self, visitor: &Visitor) -> Result<()> {
        Ok(self.store.leave_browser(visitor.clone()).await?)
    }

    pub async fn delete(&self, visitor: &Visitor) -> Result<()> {
        let (games, training) = (self.games.clone(), self.training.clone());
        let player = visitor.player.clone();
        let deleted = self.store.delete_player(visitor.clone(), move |shared| {
            shared.iter().for_each(|game| games.wake_watchers(game));
            training.release(&player);
        });
        deleted.await?;
        blocking(&self.store, |store| {
            store.empty_log();
            Ok(())
        })
        .await
    }

    /// The freestyle ratings first, and then by win length.
    pub async fn ratings(&self, player: &PlayerId) -> Result<Vec<RatingHistory>> {
        let player = player.clone();
        let mut steps =
            blocking(&self.store, move |store| Ok(store.rating_steps(&player)?)).await?;
        let variant = |step: &RatingStep| Variant::from(step.rules);
        steps.sort_by_key(variant);
        let history = |steps: &[RatingStep]| {
            Some(RatingHistory {
                latest: *steps.last()?,
                steps: steps.iter().copied().filter(RatingStep::is_shown).collect(),
            })
        };
        let by_variant = steps.chunk_by(|one, next| variant(one) == variant(next));
        Ok(by_variant.filter_map(history).collect())
    }
}

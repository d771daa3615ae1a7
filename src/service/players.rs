//! The players of a browser, and a player's browsers.

use std::sync::Arc;

use jiff::Timestamp;

use super::{Result, Service};
use crate::model::{
    Browser, BrowserId, BrowserRefusal, LinkSecret, Name, PlayerId, Presence, Profile,
};

impl Service {
    pub async fn presence(self: &Arc<Self>, browser: &BrowserId) -> Result<Presence> {
        let browser = browser.clone();
        self.read(move |service| Ok(service.store.presence(&browser)?))
            .await
    }

    /// Keeps the player from being pruned.
    pub fn note_visit(&self, player: &PlayerId) {
        self.store.note_visit(player, Timestamp::now());
    }

    /// The oldest first; none for a browser that is not registered.
    pub async fn players_of(self: &Arc<Self>, browser: &BrowserId) -> Result<Vec<Profile>> {
        let browser = browser.clone();
        self.read(move |service| Ok(service.store.players_of(&browser)?))
            .await
    }

    pub async fn has_link(self: &Arc<Self>, visitor: Option<&PlayerId>) -> Result<bool> {
        let Some(player) = visitor.cloned() else {
            return Ok(false);
        };
        self.read(move |service| Ok(service.store.has_link(&player)?))
            .await
    }

    /// Whose device link this is. Asking uses nothing up.
    pub async fn linked_player(self: &Arc<Self>, secret: &LinkSecret) -> Result<Profile> {
        let link = secret.digest();
        let found = self.read(move |service| Ok(service.store.linked_player(link)?));
        Ok(found.await?.ok_or(BrowserRefusal::VoidLink)?)
    }

    pub async fn save_settings(
        &self,
        player: &PlayerId,
        settings: String,
        asked_at: Timestamp,
    ) -> Result<()> {
        Ok(self.store.save_settings(player, settings, asked_at).await?)
    }

    pub async fn add_player(&self, browser: Browser, name: Option<Name>) -> Result<()> {
        let id = match browser.founder {
            Some(_) => PlayerId::random(),
            None => browser.id.founder(),
        };
        let new = Profile { id, name };
        Ok(self.store.add_player(browser, new).await??)
    }

    pub async fn switch_player(&self, browser: Browser, player: &PlayerId) -> Result<()> {
        Ok(self.store.switch_player(browser, player).await??)
    }

    pub async fn rename_player(
        &self,
        browser: Browser,
        player: &PlayerId,
        name: Option<Name>,
    ) -> Result<()> {
        Ok(self.store.rename_player(browser, player, name).await??)
    }

    /// Voids the earlier link. The secret cannot be had again.
    pub async fn make_link(&self, browser: Browser, player: &PlayerId) -> Result<LinkSecret> {
        let secret = LinkSecret::random();
        let link = secret.digest();
        self.store.set_link(browser, player, link).await??;
        Ok(secret)
    }

    pub async fn follow_link(&self, browser: Browser, secret: &LinkSecret) -> Result<()> {
        Ok(self.store.follow_link(browser, secret.digest()).await??)
    }

    /// A copy of the browser's cookie is another browser too, so this one goes on as `successor`.
    pub async fn sign_out_others(
        &self,
        browser: Browser,
        player: Option<PlayerId>,
        successor: &BrowserId,
    ) -> Result<()> {
        let signed_out = self.store.sign_out_others(browser, player, successor);
        Ok(signed_out.await??)
    }

    pub async fn delete_player(
        self: &Arc<Self>,
        browser: Browser,
        player: &PlayerId,
    ) -> Result<()> {
        let leaver = player.clone();
        let in_play =
            self.read(move |service| Ok(service.store.games_in_play_with_friends(&leaver)?));
        let in_play = in_play.await?;
        self.store.delete_player(browser, player).await??;
        for game in &in_play {
            self.watchers.wake(game);
        }
        self.set_aside.release(player);
        Ok(())
    }

    /// For a newcomer who became two browsers by asking twice before the first answer came.
    pub async fn merge_browsers(&self, heir: Browser, twin: Browser) -> Result<()> {
        self.store.merge_browsers(heir, twin).await?;
        self.study_bell.ring();
        Ok(())
    }
}

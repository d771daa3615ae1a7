//! What the page of a game says at each step of swap2.

use super::shown_game::ShownGame;
use crate::{game::Mark, model::SwapStep, web::i18n::Phrase};

impl ShownGame<'_> {
    /// The step of swap2 that waits for the viewer.
    pub fn own_swap_step(&self) -> Option<SwapStep> {
        self.seated.swap_step().filter(|_| self.is_own_turn())
    }

    /// The buttons of the choice, each with its value. There are none unless it is the viewer's.
    pub fn swap_choices(&self) -> Vec<(&'static str, Phrase)> {
        let Some(step) = self.own_swap_step().filter(|step| step.is_choice()) else {
            return Vec::new();
        };
        let page = self.page;
        let mut choices = vec![
            ("x", page.about_side(page.say("swap-take"), Mark::X)),
            ("o", page.about_side(page.say("swap-take"), Mark::O)),
        ];
        if step == SwapStep::FirstChoice {
            choices.push(("two", page.say("swap-take-two")));
        }
        choices
    }

    /// What to call whoever has the seat of `mark`. Unlike a side, that holds through a swap.
    pub fn swap_role(&self, mark: Mark) -> Phrase {
        if (mark == Mark::X) == self.seated.has_swapped() {
            self.page.say("swap-second-player")
        } else {
            self.page.say("swap-first-player")
        }
    }

    /// What is to be done now, or how the choice has just come out.
    pub fn swap_news(&self) -> Option<Phrase> {
        let Some(step) = self.seated.swap_step() else {
            return self.chosen_sides();
        };
        let page = self.page;
        let phrase = match (step, self.own_swap_step().is_some()) {
            (SwapStep::PlaceThree, true) => page.say("swap-place-three"),
            (SwapStep::FirstChoice, true) => page.say("swap-first-choice"),
            (SwapStep::PlaceTwo, true) => page.say("swap-place-two"),
            (SwapStep::LastChoice, true) => page.say("swap-last-choice"),
            (SwapStep::PlaceThree, false) => page.say("swap-await-three"),
            (SwapStep::FirstChoice, false) => page.say("swap-await-first-choice"),
            (SwapStep::PlaceTwo, false) => page.say("swap-await-two"),
            (SwapStep::LastChoice, false) => page.say("swap-await-last-choice"),
        };
        Some(page.about_side(phrase, self.seated.game.turn()))
    }

    /// Until each side has moved, so that both players see it.
    fn chosen_sides(&self) -> Option<Phrase> {
        let seated = &self.seated;
        let opener = seated.swap2?.opener?;
        if seated.is_over() || seated.game.moves().len() >= seated.fixed_moves() + 2 {
            return None;
        }
        Some(match self.own_side() {
            Some(side) => self.page.about_side(self.page.say("swap-chosen-own"), side),
            None => self.page.about_side(self.page.say("swap-chosen"), opener),
        })
    }
}

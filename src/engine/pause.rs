//! Lets whoever owns a thread interrupt the searches on it, without changing what they find.

use std::cell::OnceCell;

thread_local! {
    static PAUSE: OnceCell<Box<dyn Fn()>> = const { OnceCell::new() };
}

/// From now on every search on this thread calls `pause` every few nodes. A thread takes only one.
pub fn pause_searches_with(pause: impl Fn() + 'static) {
    PAUSE.with(|own| _ = own.set(Box::new(pause)));
}

#[inline(never)]
pub(super) fn pause() {
    PAUSE.with(|own| {
        if let Some(pause) = own.get() {
            pause();
        }
    });
}

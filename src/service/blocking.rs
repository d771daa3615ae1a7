//! Running queries on a thread that may block.

use super::error::Result;

/// `part` is cloned for the other thread, which for the service's parts only copies pointers.
pub async fn blocking<Part: Clone + Send + 'static, T: Send + 'static>(
    part: &Part,
    queries: impl FnOnce(&Part) -> Result<T> + Send + 'static,
) -> Result<T> {
    let part = part.clone();
    tokio::task::spawn_blocking(move || queries(&part)).await?
}

//! What this process has done, for Prometheus. No label holds a shopper's or a model's text.

use std::{sync::LazyLock, time::Duration};

use anyhow::Result;
use prometheus_client::{
    encoding::text::encode,
    metrics::{
        counter::Counter,
        family::Family,
        gauge::Gauge,
        histogram::{Histogram, exponential_buckets},
    },
    registry::Registry,
};

type Counters<const LABELS: usize> = Family<[(&'static str, String); LABELS], Counter>;

static REQUESTS: LazyLock<Counters<2>> = LazyLock::new(Family::default);
static TOOL_CALLS: LazyLock<Counters<2>> = LazyLock::new(Family::default);
static TOKENS: LazyLock<Counters<1>> = LazyLock::new(Family::default);
static FIRST_CHUNK: LazyLock<Histogram> = LazyLock::new(|| Histogram::new(exponential_buckets(0.005, 2.0, 14)));

/// `route` is a pattern, never a path.
pub fn request(route: &str, status: u16) {
    REQUESTS.get_or_create(&[("route", route.to_owned()), ("status", status.to_string())]).inc();
}

/// `tool` must be a tool that was offered, never a name that a model invented.
pub fn tool_call(tool: &str, is_ok: bool) {
    let outcome = if is_ok { "ok" } else { "error" };
    TOOL_CALLS.get_or_create(&[("tool", tool.to_owned()), ("outcome", outcome.to_owned())]).inc();
}

pub fn tokens(site: &str, count: i64) {
    TOKENS.get_or_create(&[("site", site.to_owned())]).inc_by(count.unsigned_abs());
}

pub fn first_chunk(wait: Duration) {
    FIRST_CHUNK.observe(wait.as_secs_f64());
}

/// In the OpenMetrics text format.
pub fn report(running_replies: usize) -> Result<String> {
    let (mut registry, running) = (Registry::with_prefix("aisle"), Gauge::<i64>::default());
    running.set(running_replies as i64);
    registry.register("requests", "HTTP requests answered", REQUESTS.clone());
    registry.register("running_replies", "Replies being written", running);
    registry.register("first_chunk_seconds", "From a message to its reply's first words or call", FIRST_CHUNK.clone());
    registry.register("tool_calls", "Tool calls made", TOOL_CALLS.clone());
    registry.register("tokens", "Model tokens read and written", TOKENS.clone());
    let mut text = String::new();
    encode(&mut text, &registry)?;
    Ok(text)
}

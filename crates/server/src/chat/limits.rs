//! How much one visitor may send. Each replica counts for itself.

use std::{
    net::IpAddr,
    num::NonZeroU32,
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use aisle_api::install::RateLimits;
use aisle_common::clock::DAY;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter, clock::Clock};

use super::Refusal;

/// Each message may need several requests: follow-ups, repeats and resumes.
const REQUESTS_PER_MESSAGE: u32 = 5;
const MAX_VISITORS: usize = 100_000;

/// One site's counts.
#[derive(Default)]
pub struct Limiter(Mutex<Option<Arc<Counts>>>);

struct Counts {
    limits: RateLimits,
    messages: Vec<DefaultKeyedRateLimiter<IpAddr>>,
    requests: Vec<DefaultKeyedRateLimiter<IpAddr>>,
}

/// One visitor's remaining rate limits.
pub struct VisitorQuota {
    counts: Arc<Counts>,
    visitor: IpAddr,
}

impl Limiter {
    /// Counting starts afresh when the limits change, or when there are too many visitors to remember.
    pub fn quota(&self, limits: RateLimits, visitor: IpAddr) -> VisitorQuota {
        let mut current = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        current.take_if(|counts| counts.limits != limits || counts.all().any(|count| count.len() > MAX_VISITORS));
        VisitorQuota { counts: current.get_or_insert_with(|| Arc::new(Counts::new(limits))).clone(), visitor }
    }

    /// Forgets the visitors whose limits have fully reset.
    pub fn tidy(&self) {
        let current = self.0.lock().unwrap_or_else(PoisonError::into_inner).clone();
        for count in current.iter().flat_map(|counts| counts.all()) {
            count.retain_recent();
            count.shrink_to_fit();
        }
    }
}

impl Counts {
    fn new(limits: RateLimits) -> Self {
        let limiters = |factor: u32| {
            let limiter = |(limit, period): (u32, Duration)| {
                let burst = NonZeroU32::new(limit.saturating_mul(factor))?;
                Some(RateLimiter::keyed(Quota::with_period(period / burst.get())?.allow_burst(burst)))
            };
            let periods = [(limits.per_minute, Duration::from_secs(60)), (limits.per_day, DAY)];
            periods.into_iter().filter_map(limiter).collect()
        };
        Self { limits, messages: limiters(1), requests: limiters(REQUESTS_PER_MESSAGE) }
    }

    fn all(&self) -> impl Iterator<Item = &DefaultKeyedRateLimiter<IpAddr>> {
        self.messages.iter().chain(&self.requests)
    }
}

impl VisitorQuota {
    pub fn spend_request(&self) -> Result<(), Refusal> {
        self.spend(&self.counts.requests)
    }

    pub fn spend_message(&self) -> Result<(), Refusal> {
        self.spend(&self.counts.messages)
    }

    fn spend(&self, counts: &[DefaultKeyedRateLimiter<IpAddr>]) -> Result<(), Refusal> {
        counts.iter().try_for_each(|count| {
            count.check_key(&self.visitor).map_err(|until| Refusal::TooMany(until.wait_time_from(count.clock().now())))
        })
    }
}

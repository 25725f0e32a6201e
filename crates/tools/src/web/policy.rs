//! Which hosts a search or a page may come from.

use aisle_api::web::{DomainPolicy, Mode};
use anyhow::{Result, ensure};
use url::Host;

/// Domains in the ASCII form that addresses have. Each covers its subdomains.
#[derive(Clone, Default)]
pub struct AllowedDomains {
    /// The allowed domains. Empty allows all.
    pub(super) allowed: Vec<String>,
    pub(super) blocked: Vec<String>,
}

impl AllowedDomains {
    pub fn new(allowed: &[String], blocked: &[String]) -> Self {
        let ascii = |domain: &String| Host::parse(domain).map_or_else(|_| domain.clone(), |host| host.to_string());
        Self { allowed: allowed.iter().map(ascii).collect(), blocked: blocked.iter().map(ascii).collect() }
    }

    pub fn of(policy: &DomainPolicy) -> Self {
        match policy.mode {
            Mode::Open => Self::default(),
            Mode::Allow => Self::new(&policy.domains, &[]),
            Mode::Block => Self::new(&[], &policy.domains),
        }
    }

    pub fn admit(&self, host: &str) -> Result<()> {
        let name = host.trim_end_matches('.');
        let covers =
            |domain: &String| name.strip_suffix(domain).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'));
        let is_admitted =
            (self.allowed.is_empty() || self.allowed.iter().any(covers)) && !self.blocked.iter().any(covers);
        ensure!(is_admitted, "the shop does not allow pages from {host}");
        Ok(())
    }
}

//! The crawl's queue of addresses, those already seen, and the report of those skipped.

use std::collections::{HashSet, VecDeque};

use aisle_api::pages::{SkipReason, SkippedPage, SkippedPages};
use aisle_common::text::clip;
use url::Url;

use super::bounds::Bounds;
use crate::{address, address::PageKey};

const EXAMPLES: usize = 10;
/// Redirects, duplicates and dead links cost a request and give no page.
const REQUESTS_PER_PAGE: usize = 3;
const SPARE_REQUESTS: usize = 500;
/// How many skipped addresses are remembered, so that each is counted once.
const MAX_PASSED_OVER: usize = 200_000;

pub struct Frontier {
    waiting: VecDeque<Url>,
    seen: HashSet<PageKey>,
    passed_over: HashSet<String>,
    max_requests: usize,
    pub skipped: Vec<SkippedPages>,
}

impl Frontier {
    pub fn new(max_pages: usize) -> Self {
        let max_requests = max_pages * REQUESTS_PER_PAGE + SPARE_REQUESTS;
        Self {
            waiting: VecDeque::new(),
            seen: HashSet::new(),
            passed_over: HashSet::new(),
            max_requests,
            skipped: Vec::new(),
        }
    }

    pub fn offer(&mut self, url: &Url, bounds: &Bounds) {
        let Some(url) = bounds.inside(url).filter(|url| !address::is_file(url)) else { return };
        let key = address::key(&url);
        if self.seen.contains(&key) || self.passed_over.contains(clip(url.as_str(), 300)) {
            return;
        }
        match bounds.skip_reason(&url).or(self.is_full().then_some(SkipReason::OverLimit)) {
            None => {
                self.seen.insert(key);
                self.waiting.push_back(url);
            }
            Some(reason) if self.passed_over.len() < MAX_PASSED_OVER => {
                self.passed_over.insert(clip(url.as_str(), 300).to_owned());
                self.skip(reason, &url, "");
            }
            Some(_) => {}
        }
    }

    pub fn again(&mut self, url: Url) {
        self.waiting.push_back(url);
    }

    pub fn next(&mut self) -> Option<Url> {
        self.waiting.pop_front()
    }

    pub fn waiting(&self) -> usize {
        self.waiting.len()
    }

    pub fn is_full(&self) -> bool {
        self.seen.len() >= self.max_requests
    }

    pub fn skip(&mut self, reason: SkipReason, url: &Url, detail: &str) {
        if self.skipped.iter().all(|group| group.reason != reason) {
            self.skipped.push(SkippedPages { reason, count: 0, examples: Vec::new() });
        }
        for group in self.skipped.iter_mut().filter(|group| group.reason == reason) {
            group.count += 1;
            if group.examples.len() < EXAMPLES {
                group
                    .examples
                    .push(SkippedPage { url: clip(url.as_str(), 300).into(), detail: clip(detail, 300).into() });
            }
        }
    }
}

//! Limits the memory that request bodies use at once, in total and per visitor.

use std::{
    collections::HashMap,
    net::IpAddr,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

pub struct BodyMemory {
    for_all: usize,
    for_one: usize,
    taken: Mutex<Taken>,
}

#[derive(Default)]
struct Taken {
    by_all: usize,
    by_visitor: HashMap<IpAddr, usize>,
}

/// The memory reserved for one body. Keep it as long as the bytes read from that body.
pub struct BodyReservation {
    room: Arc<BodyMemory>,
    visitor: Option<IpAddr>,
    bytes: usize,
}

impl BodyMemory {
    pub fn new(for_all: usize, for_one: usize) -> Arc<Self> {
        Arc::new(Self { for_all, for_one, taken: Mutex::default() })
    }

    /// It starts empty. With no visitor, only the limit for all applies.
    pub fn share(self: &Arc<Self>, visitor: Option<IpAddr>) -> BodyReservation {
        BodyReservation { room: self.clone(), visitor, bytes: 0 }
    }

    fn taken(&self) -> MutexGuard<'_, Taken> {
        self.taken.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl BodyReservation {
    /// Changes the reserved size. Returns false, and changes nothing, if that would exceed a limit.
    pub fn resize(&mut self, bytes: usize) -> bool {
        if bytes == self.bytes {
            return true;
        }
        let mut taken = self.room.taken();
        let resized = |total: usize| total - self.bytes + bytes;
        let by_all = resized(taken.by_all);
        let own = self.visitor.map(|visitor| (visitor, resized(*taken.by_visitor.get(&visitor).unwrap_or(&0))));
        if by_all > self.room.for_all || own.is_some_and(|(_, total)| total > self.room.for_one) {
            return false;
        }
        match own {
            Some((visitor, 0)) => _ = taken.by_visitor.remove(&visitor),
            Some((visitor, total)) => _ = taken.by_visitor.insert(visitor, total),
            None => {}
        }
        (taken.by_all, self.bytes) = (by_all, bytes);
        true
    }
}

impl Drop for BodyReservation {
    fn drop(&mut self) {
        self.resize(0);
    }
}

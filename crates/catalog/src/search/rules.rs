//! The merchant's say in search.

use std::collections::HashMap;

use aisle_api::search::{Placement, Placements, Synonyms};
use aisle_language::search;

use crate::Catalog;

#[derive(Default)]
pub struct Rules {
    /// As they were saved, to tell whether they have changed.
    pub(crate) saved: (Synonyms, Placements),
    pub(super) synonyms: search::Synonyms,
    /// By the product's position.
    placements: HashMap<u32, Placement>,
}

impl Rules {
    pub(crate) fn new(saved: (Synonyms, Placements), catalog: &Catalog) -> Self {
        let (synonyms, Placements { promoted, hidden }) = &saved;
        let placed =
            [(promoted, Placement::Promoted), (hidden, Placement::Hidden)].into_iter().flat_map(|(ids, placement)| {
                ids.iter().filter_map(move |id| Some((*catalog.by_id.get(id)? as u32, placement)))
            });
        let groups = synonyms.groups.iter().map(|group| Synonyms::phrases(group).collect());
        let synonyms = search::Synonyms::new(groups, catalog.index.words.languages());
        Self { placements: placed.collect(), synonyms, saved }
    }

    pub(crate) fn placement(&self, position: u32) -> Placement {
        self.placements.get(&position).copied().unwrap_or_default()
    }
}

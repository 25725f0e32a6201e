//! The groups of misses, those that came up in the most conversations first.

use std::{cmp::Reverse, collections::HashSet};

use aisle_api::misses::{MissExample, MissGroup, MissPage, MissQuery, NamedProduct, PAGE_LENGTH};
use aisle_catalog::{Catalog, text::words};
use aisle_common::clock::{DAY, millis, now};
use aisle_store::{Miss, RankedGroup, Store};
use anyhow::Result;

/// How many of a group's latest misses its subject and examples are taken from.
const SAMPLE: i64 = 30;
const EXAMPLES: usize = 5;

pub async fn rank(store: &Store, catalog: &Catalog, query: &MissQuery) -> Result<MissPage> {
    let since = if query.days == 0 { 0 } else { now() - millis(DAY * query.days) };
    let chosen = (query.kind, query.state, since);
    let (total, ranked) = store.rank_misses(chosen, query.offset.into(), PAGE_LENGTH as i64).await?;
    let mut groups = Vec::new();
    for group in ranked {
        let misses = store.misses_of(&group.id, query.state, since, SAMPLE).await?;
        groups.extend(describe(group, &misses, catalog));
    }
    Ok(MissPage { total, groups })
}

/// `None` if its conversations have been deleted meanwhile.
fn describe(group: RankedGroup, misses: &[Miss], catalog: &Catalog) -> Option<MissGroup> {
    let subjects = Vec::from_iter(misses.iter().map(|miss| miss.subject.to_lowercase()));
    let count = |subject: &String| subjects.iter().filter(|other| *other == subject).count();
    let (commonest, _) =
        misses.iter().zip(&subjects).max_by_key(|(_, subject)| (count(subject), Reverse(subject.len())))?;
    let product = catalog.by_id(&commonest.product_id);
    let mut seen = HashSet::new();
    let examples = misses.iter().filter(|miss| seen.insert(words(&miss.question))).take(EXAMPLES);
    let examples = examples.cloned().map(|Miss { conversation_id, question, language, .. }| MissExample {
        conversation_id,
        question,
        language,
    });
    Some(MissGroup {
        id: group.id,
        kind: commonest.kind,
        subject: commonest.subject.clone(),
        product: product.map(|product| NamedProduct { id: product.id.clone(), title: product.title.clone() }),
        conversations: group.conversations,
        last_at: group.last_at,
        examples: examples.collect(),
    })
}

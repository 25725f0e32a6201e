//! Puts each new miss in the group of those that mean the same, or in one of its own.

use std::{
    collections::{BTreeMap, HashSet},
    sync::Arc,
};

use aisle_api::misses::{MissKind, MissState};
use aisle_assistant::read_question;
use aisle_catalog::{Catalog, Filter, Search};
use aisle_common::token;
use aisle_language::{
    gist::{Gist, LIKELY},
    model::{Model, Vector},
};
use aisle_store::{Miss, Store};
use aisle_tools::built_in::search::SearchRequest;
use anyhow::Result;
use tokio::task::spawn_blocking;

/// About half a second of the model's time.
const BATCH: i64 = 50;
/// How many of the latest misses a new one is compared with.
const COMPARED: i64 = 5000;
/// Bare nouns are more alike than sentences are: "socks" and "shoes" come close to this.
const SAME_THING: f32 = 0.8;
/// How much less alike a miss may be to a group on average than to its nearest member. Without a limit, a chain of
/// neighbours would join everything.
const SPREAD: f32 = 0.12;

#[derive(Default)]
struct Group {
    wordings: Vec<Gist>,
    is_dismissed: bool,
}

/// By kind, product and id.
type Groups = BTreeMap<(u8, String), BTreeMap<String, Group>>;

/// Groups one batch. Returns true if there may be more. Those that were grouped by words alone are grouped again once
/// there is a model.
pub async fn group_some(store: &Store, catalog: Arc<Catalog>, model: Option<Arc<Model>>) -> Result<bool> {
    let mut pending = store.misses_to_group(model.is_some(), BATCH).await?;
    if pending.is_empty() {
        return Ok(false);
    }
    let known = store.grouped_misses(model.is_some(), COMPARED).await?;
    let work = move || {
        let mut groups = gather(known, &catalog)?;
        for miss in &mut pending {
            explain_search(miss, &catalog)?;
            let gist = gist(miss, &catalog, model.as_deref())?;
            place(miss, gist, &mut groups);
        }
        anyhow::Ok(pending)
    };
    let grouped = spawn_blocking(work).await??;
    store.save_miss_groups(&grouped).await?;
    Ok(grouped.len() as i64 == BATCH)
}

fn gather(known: Vec<Miss>, catalog: &Catalog) -> Result<Groups> {
    let (mut groups, mut seen) = (Groups::new(), HashSet::new());
    for miss in known {
        let group = alike(&miss, &mut groups).entry(miss.group_id.clone()).or_default();
        group.is_dismissed |= miss.state == MissState::Dismissed;
        if seen.insert((miss.group_id.clone(), miss.subject.clone())) {
            group.wordings.push(Gist { vector: Vector::from_bytes(&miss.vector), ..gist(&miss, catalog, None)? });
        }
    }
    Ok(groups)
}

fn alike<'a>(miss: &Miss, groups: &'a mut Groups) -> &'a mut BTreeMap<String, Group> {
    groups.entry((miss.kind as u8, miss.product_id.clone())).or_default()
}

fn gist(miss: &Miss, catalog: &Catalog, model: Option<&Model>) -> Result<Gist> {
    let title = catalog.by_id(&miss.product_id).map_or("", |product| &product.title);
    read_question(&miss.subject, &miss.language, title, model)
}

/// Tells a sold-out product, and a wish that only its conditions ruled out, from a thing that the shop does not sell.
fn explain_search(miss: &mut Miss, catalog: &Catalog) -> Result<()> {
    let Ok(request) = serde_json::from_str::<SearchRequest>(&miss.search) else { return Ok(()) };
    let mut search = request.to_search(catalog.currency());
    search.filter.in_stock = false;
    let found = catalog.search_page(&search, 0, 1)?;
    match found.hits.first().filter(|hit| found.matches > 0 && !hit.variant.is_available()) {
        Some(hit) => (miss.kind, miss.product_id) = (MissKind::SoldOut, hit.product.id.clone()),
        None if search.filter == Filter::default() => {}
        None if catalog.search_page(&Search::of(&search.query), 0, 0)?.matches > 0 => {
            miss.subject.clone_from(&miss.question);
        }
        None => {}
    }
    Ok(())
}

fn place(miss: &mut Miss, gist: Gist, groups: &mut Groups) {
    let groups = alike(miss, groups);
    let scored = groups.iter().filter_map(|(id, group)| Some((fit(miss.kind, &gist, group)?, id)));
    let best = scored.max_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, id)| id.clone());
    // Replicas that group the same miss at once then agree on the new group's id.
    let own = || token::hash(&format!("{} {} {:?}", miss.conversation_id, miss.message_id, miss.kind))[..32].to_owned();
    miss.group_id = best.unwrap_or_else(own);
    miss.vector = gist.vector.iter().flat_map(Vector::to_bytes).collect();
    let group = groups.entry(miss.group_id.clone()).or_default();
    group.is_dismissed |= miss.state == MissState::Dismissed;
    if group.is_dismissed {
        miss.state = MissState::Dismissed;
    }
    group.wordings.push(gist);
}

/// `None` if it does not belong there.
fn fit(kind: MissKind, gist: &Gist, Group { wordings, .. }: &Group) -> Option<f32> {
    let least = match kind {
        // Its product is all that counts.
        MissKind::SoldOut => return Some(1.0),
        MissKind::NoMatch => SAME_THING,
        MissKind::Unanswered | MissKind::BadRating => LIKELY,
    };
    let scores = Vec::from_iter(wordings.iter().map(|wording| wording.likeness(gist)));
    let (best, mean) = (scores.iter().copied().fold(0.0, f32::max), scores.iter().sum::<f32>() / scores.len() as f32);
    // "Socks" is near "Schuhe", but a group that also has "shoes" is clearly about something else.
    let is_other = wordings.iter().zip(&scores).any(|(wording, score)| *score < least && wording.substitutes(gist));
    (best >= 1.0 || (best >= least && mean >= least - SPREAD && !is_other)).then_some(best)
}

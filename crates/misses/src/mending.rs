//! The changes that mend a miss. Each gives a `Problem` for what the merchant must correct.

use aisle_api::{
    Check, Problem,
    answers::{Answer, MAX_ANSWERS},
    at_most,
    checks::ReplyCheck,
    misses::{NamedProduct, NewSynonym, Promotion},
    search::{Placement, Placements, Synonyms},
};
use aisle_assistant::searched_thing;
use aisle_catalog::{Catalog, Search};
use aisle_common::token;
use aisle_store::Store;
use anyhow::Result;

use crate::answers::Answers;

pub async fn answers(store: &Store, catalog: &Catalog) -> Result<Vec<Answer>> {
    let mut answers: Vec<Answer> = store.records().await?;
    answers.iter_mut().flat_map(Answer::products_mut).for_each(|product| name(product, catalog));
    Ok(answers)
}

pub async fn checks(store: &Store, catalog: &Catalog) -> Result<Vec<ReplyCheck>> {
    let mut checks: Vec<ReplyCheck> = store.records().await?;
    checks.iter_mut().flat_map(|check| &mut check.shows).for_each(|product| name(product, catalog));
    Ok(checks)
}

/// Gives a product the catalog's title for it.
fn name(product: &mut NamedProduct, catalog: &Catalog) {
    if let Some(found) = catalog.by_id(&product.id) {
        product.title.clone_from(&found.title);
    }
}

/// Like `name`, but refuses a product that the catalog lacks.
pub fn require(product: &mut NamedProduct, catalog: &Catalog, field: &str) -> Result<(), Problem> {
    name(product, catalog);
    let unknown = || Problem::new("no-product", "The catalog has no such product.").at(field).quoting(&product.id);
    catalog.by_id(&product.id).map(drop).ok_or_else(unknown)
}

/// An answer with an empty id is a new one.
pub async fn save_answer(answers: &Answers, catalog: &Catalog, mut answer: Answer) -> Result<Result<Answer, Problem>> {
    let others = answers.index().entries.iter().filter(|(other, _)| other.id != answer.id).count();
    let checked = at_most("", others + 1, MAX_ANSWERS)
        .and_then(|()| answer.shows.iter_mut().try_for_each(|product| require(product, catalog, "shows")))
        .and_then(|()| answer.about.iter_mut().try_for_each(|product| require(product, catalog, "about")));
    if let Err(problem) = checked {
        return Ok(Err(problem));
    }
    if answer.id.is_empty() {
        answer.id = token::id();
    }
    answers.save(&answer).await.map(|()| Ok(answer))
}

pub async fn add_synonym(store: &Store, NewSynonym { asked, listed }: &NewSynonym) -> Result<Result<(), Problem>> {
    let (mut synonyms, group) = (store.setting::<Synonyms>().await?, format!("{asked}, {listed}"));
    if !synonyms.groups.contains(&group) {
        synonyms.groups.push(group);
    }
    match synonyms.check() {
        Ok(()) => store.save_setting(&synonyms).await.map(Ok),
        Err(problem) => Ok(Err(problem)),
    }
}

/// Promotes the product in search, if search finds it for every question. A promotion only reorders what is found, so
/// otherwise this saves an answer that shows it.
pub async fn promote(
    store: &Store,
    answers: &Answers,
    catalog: &Catalog,
    Promotion { questions, product_id }: Promotion,
) -> Result<Result<(), Problem>> {
    let mut product = NamedProduct { id: product_id, title: String::new() };
    if let Err(problem) = require(&mut product, catalog, "product_id") {
        return Ok(Err(problem));
    }
    let finds_it = |question: &String| {
        let found = catalog.search(&Search::of(&searched_thing(question, ""))).unwrap_or_default();
        found.hits.iter().take(found.matches).any(|hit| hit.product.id == product.id)
    };
    if !questions.iter().all(finds_it) {
        let answer = Answer { questions, shows: vec![product], ..Answer::default() };
        return Ok(save_answer(answers, catalog, answer).await?.map(drop));
    }
    let mut placements: Placements = store.setting().await?;
    placements.place(&product.id, Placement::Promoted);
    match placements.check() {
        Ok(()) => store.save_setting(&placements).await.map(Ok),
        Err(problem) => Ok(Err(problem)),
    }
}

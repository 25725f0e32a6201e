//! The merchant's say in search: synonyms, products to promote or hide, and why a result is where it is.

use aisle_api::{
    catalog::{Listing, ProductPage},
    search::{Fit, MeaningState, Placement, Placements, Reason, Synonyms, WordFound},
};

use crate::prelude::*;

pub fn synonyms() -> AnyView {
    card(t!("search-synonyms")).about(t!("search-synonyms-about")).setting(Area::Catalog, |form: Form<Synonyms>| {
        let groups = form.field("groups", |synonyms| &mut synonyms.groups).label(t!("search-synonyms-label"));
        groups.hint(t!("search-synonyms-hint")).lines(4)
    })
}

pub fn meaning_note(state: MeaningState) -> AnyView {
    match state {
        MeaningState::Ready => nothing(),
        MeaningState::Unavailable => note(Tone::Warning, locale::variant("search-meaning", state)),
        _ => note(Tone::Info, locale::variant("search-meaning", state)),
    }
}

pub fn badges(reason: &Reason) -> AnyView {
    let placement = match reason.placement {
        Placement::Usual => None,
        Placement::Promoted => Some(badge(Tone::Good, t!("search-promoted"))),
        Placement::Hidden => Some(badge(Tone::Warning, t!("search-hidden"))),
    };
    let fit = (reason.fit != Fit::Match).then(|| badge(Tone::Neutral, locale::variant("search-fit", reason.fit)));
    html! { <span class="placing">{placement}{fit}</span> }
}

pub fn why(reason: &Reason) -> AnyView {
    let word = |WordFound { word, found_in }: &WordFound| {
        let parts: Vec<_> = found_in.iter().map(|part| locale::variant("search-part", part)).collect();
        let parts = if parts.is_empty() { t!("search-word-lacked") } else { parts.join(" · ") };
        html! { <li><b><bdi>{word}</bdi></b>" "{parts}</li> }
    };
    let words: Vec<_> = reason.words.iter().map(word).collect();
    let percent = reason.similarity.map(|similarity| (similarity * 100.0).round() as usize);
    let meaning = percent.map(|percent| html! { <li>{t!("search-similarity", percent = percent)}</li> });
    html! { <ul class="reasons">{words}{meaning}</ul> }
}

pub fn placement_menu(Listing { product, .. }: &Listing, now: Placement, found: Remote<ProductPage>) -> AnyView {
    let task = Task::default();
    let item = |symbol, label: String, placement| {
        let id = product.id.clone();
        menu_action(symbol, label, move || task.run(place(id.clone(), placement, found)))
    };
    let promote = match now {
        Placement::Promoted => item(icon::DOWN, t!("search-unpromote"), Placement::Usual),
        _ => item(icon::SPARKLE, t!("search-promote"), Placement::Promoted),
    };
    let hide = match now {
        Placement::Hidden => item(icon::SEARCH, t!("search-unhide"), Placement::Usual),
        _ => item(icon::CLOSE, t!("search-hide"), Placement::Hidden),
    };
    menu(t!("actions-for", name = product.title), vec![promote, hide])
}

async fn place(id: String, placement: Placement, found: Remote<ProductPage>) -> api::Result {
    let path = "settings/search-placements";
    let mut placements = api::get::<Placements>(path).await?;
    placements.place(&id, placement);
    api::put::<Placements>(path, &placements).await?;
    toast(t!("saved"));
    found.reload();
    Ok(())
}

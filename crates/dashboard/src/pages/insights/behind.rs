//! The conversations behind one figure.

use aisle_api::conversations::ConversationPage;

use super::{download, measure::days_text, query_of};
use crate::{
    pages::conversations::{TRAIL, listed},
    prelude::*,
};

const FILTERS: [&str; 6] = ["figure", "from", "to", "version", "product", "currency"];

pub fn view() -> AnyView {
    let list = load(|| {
        let (query, trail) = (query_of(&FILTERS), address::query(TRAIL));
        let cursor = browser::encode(trail.rsplit('.').next().unwrap_or_default());
        let separator = if query.is_empty() { '?' } else { '&' };
        api::get::<ConversationPage>(format!("insights/conversations{query}{separator}cursor={cursor}"))
    });
    let [figure, from, to, ..] = untrack(|| FILTERS.map(address::query));
    let figure = serde_json::from_value::<aisle_api::insights::Figure>(figure.into()).unwrap_or_default();
    // The name of the product or the version that the link was for.
    let subject = Some(untrack(|| address::query("of"))).filter(|name| !name.is_empty());
    let back = href(&format!("insights{}", untrack(|| query_of(&["from", "to", "version"]))));
    let results = |list: ConversationPage| match list.conversations.is_empty() {
        true => empty(icon::CHAT, t!("behind-none"), t!("behind-kept"), nothing()),
        false => html! { {move || listed(&list, "")} <p class="hint">{t!("behind-kept")}</p> },
    };
    page(locale::variant("figure", figure))
        .badge(subject.map(|name| badge(Tone::Neutral, name)))
        .about(t!("behind-about", days = days_text(&from, &to, true)))
        .back(t!("insights-title"), back)
        .action(download(t!("insights-export-conversations"), || {
            format!("insights/conversations.csv{}", query_of(&FILTERS))
        }))
        .body(list.view(results))
}

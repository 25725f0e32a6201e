//! The shop's time zone, in which a sale's dates are read.

use aisle_api::sites::ShopTimeZone;

use crate::prelude::*;

const PATH: &str = "settings/time-zone";

pub fn view() -> AnyView {
    card(t!("time-zone")).about(t!("time-zone-about")).setting(Area::Settings, |form: Form<ShopTimeZone>| {
        let known = browser::call(&intl(), "supportedValuesOf", &["timeZone".into()]);
        let mut names = browser::from_js::<Vec<String>>(&known).unwrap_or_default();
        // Browsers differ in which of a zone's names they list.
        names.extend([form.draft.get_untracked().name, String::new()]);
        names.sort();
        names.dedup();
        let option =
            |name: String| (name.clone(), if name.is_empty() { "UTC".to_owned() } else { name.replace('_', " ") });
        form.field("name", |zone| &mut zone.name)
            .label(t!("time-zone"))
            .hide_label()
            .select(names.into_iter().map(option))
    })
}

/// Gives a site that has no zone this browser's, which is most likely the shop's. A failure leaves it UTC.
pub async fn adopt_browsers() {
    if session::can_edit(Area::Settings) && api::get::<ShopTimeZone>(PATH).await.is_ok_and(|zone| zone.name.is_empty())
    {
        let options = browser::call(&browser::call(&intl(), "DateTimeFormat", &[]), "resolvedOptions", &[]);
        let name = browser::get(&options, "timeZone").as_string().unwrap_or_default();
        _ = api::put::<ShopTimeZone>(PATH, &ShopTimeZone { name }).await;
    }
}

fn intl() -> wasm_bindgen::JsValue {
    browser::get(&leptos::prelude::window().into(), "Intl")
}

//! The Shopify crawler signature that imports and crawls send.

use aisle_api::{
    Check,
    crawler_signature::{CrawlerSignature, SignatureStatus, WARNING_MILLIS},
};

use crate::prelude::*;

const PATH: &str = "catalog/crawler-signature";

/// Opens by itself once it is in use or `is_needed`.
pub fn view(is_needed: impl Fn() -> bool + Send + Sync + 'static) -> AnyView {
    let saved = fetch::<Option<SignatureStatus>>(PATH);
    let empty = || CrawlerSignature { address: session::site().address, ..CrawlerSignature::default() };
    let (form, task) = (Form::new(empty()), Task::default());
    let submit = move |mut draft: CrawlerSignature| async move {
        draft.check()?;
        saved.set(api::put(PATH, &draft).await?);
        form.accept(&form.draft.get_untracked(), CrawlerSignature { address: draft.address, ..empty() });
        toast(t!("saved"));
        Ok(())
    };
    let state = move |status: SignatureStatus| {
        let remove = button(t!("signature-remove")).busy(task).on_click(move || {
            task.run(async move {
                api::delete(PATH).await?;
                browser::focus(".signature summary");
                saved.set(None);
                Ok(())
            });
        });
        let remove = session::can_edit(Area::Catalog).then(|| html! { <div class="row">{remove}</div> });
        let (tone, text) = standing(&status.address, status.expires_at);
        html! { {note(tone, text)}{remove} }
    };
    let is_open = Memo::new(move |was_open| was_open == Some(&true) || is_needed() || saved.get().flatten().is_some());
    let fields = html! {
        {keyed(move || saved.get().flatten(), move |status| status.map(state).into_content())}
        {form.field("address", |draft| &mut draft.address).label(t!("signature-domain")).placeholder("shop.example").text()}
        <div class="columns">
            {form.field("signature_input", |draft| &mut draft.signature_input).label("Signature-Input".to_owned()).input("password", "new-password")}
            {form.field("signature", |draft| &mut draft.signature).label("Signature".to_owned()).input("password", "new-password")}
        </div>
    };
    let card = card(t!("signature-title")).about(t!("signature-about"));
    html! {
        <details class="disclosure signature" open=move || is_open.get()>
            <summary>{t!("signature-summary")}</summary>
            {card.command(form, session::can_edit(Area::Catalog), button(t!("signature-save")), submit, fields)}
        </details>
    }
}

pub fn standing(shop: &str, expires_at: i64) -> (Tone, String) {
    let (left, date) = (expires_at - js_sys::Date::now() as i64, locale::date(expires_at));
    match left {
        ..=0 => (Tone::Warning, t!("signature-lapsed", shop = shop, date = date)),
        1..=WARNING_MILLIS => (Tone::Warning, t!("signature-lapsing", shop = shop, date = date)),
        _ => (Tone::Good, t!("signature-valid", shop = shop, date = date)),
    }
}

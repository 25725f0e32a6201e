//! Where orders come from, and what tokens cost.

use aisle_api::{
    insights::{ShopKey, ShopifyWebhooks, TokenPrice},
    secrets::SecretValue,
};

use crate::prelude::*;

pub fn view() -> AnyView {
    let price = |form: Form<TokenPrice>| {
        let amount = form.field("per_million", |price| &mut price.per_million).label(t!("token-price-amount"));
        let currency = form.field("currency", |price| &mut price.currency).label(t!("token-price-currency"));
        let read = |text: &str| text.replace(',', ".").parse().map_err(|_| t!("not-a-number"));
        html! { <div class="columns">{amount.typed(f64::to_string, read, Control::text)}{currency.text()}</div> }
    };
    let price = || card(t!("token-price")).about(t!("token-price-about")).setting(Area::Settings, price);
    let orders = match session::can_view(Area::Administration) {
        true => html! { {woocommerce()} {shopify()} {other_shop()} },
        false => note(Tone::Info, t!("sources-not-yours")),
    };
    let frame = page(t!("sources-title")).about(t!("sources-about")).back(t!("insights-title"), href("insights"));
    frame.narrow().body(html! { {orders} {session::can_view(Area::Settings).then(price)} })
}

fn address_block(path: &str) -> AnyView {
    code_block(t!("sources-address"), browser::origin() + &api::url(path))
}

fn woocommerce() -> AnyView {
    let install = html! { <div class="row">{link_to("install", t!("install-title"))}</div> };
    card("WooCommerce".to_owned()).about(t!("sources-woocommerce")).body(install)
}

fn shopify() -> AnyView {
    let (saved, form) = (fetch::<ShopifyWebhooks>("shopify-webhooks"), Form::new(String::new()));
    let save = move |value: String| async move {
        saved.set(api::put("shopify-webhooks", &SecretValue { value }).await?);
        form.draft.set(String::new());
        toast(t!("saved"));
        Ok(())
    };
    let state = move || {
        let saved = saved.get().filter(|saved| saved.has_key)?;
        Some(note(Tone::Good, t!("sources-shopify-saved", ending = saved.last_characters)))
    };
    let key = form.field("value", |key| key).label(t!("sources-shopify-key")).hint(t!("sources-shopify-key-hint"));
    let fields = html! { {address_block("orders/shopify")} {key.input("password", "off")} {state} };
    card("Shopify".to_owned()).about(t!("sources-shopify")).command(form, true, button(t!("save")), save, fields)
}

fn other_shop() -> AnyView {
    let (key, task) = (RwSignal::new(None::<String>), Task::default());
    let show = move || async move { api::post::<ShopKey>("shop-key", &()).await.map(|made| key.set(Some(made.key))) };
    let replace = move || {
        let replace = move || async move {
            api::delete("shop-key").await?;
            show().await
        };
        confirm(t!("shop-key-replace-question"), t!("shop-key-replace-about"), t!("secret-replace"), replace);
    };
    let content = move || match key.get() {
        Some(key) => html! {
            {code_block(t!("shop-key"), key)}
            <div class="row">{button(t!("secret-replace")).on_click(replace)}</div>
        },
        None => html! {
            <div class="row">{button(t!("shop-key-show")).icon(icon::KEY).busy(task).on_click(move || task.run(show()))}</div>
        },
    };
    card(t!("sources-other")).about(t!("sources-other-about")).body(html! { {address_block("orders")} {content} })
}

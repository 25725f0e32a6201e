//! Connecting the shop itself: the WordPress plugin, and a Shopify app that can read orders.

use aisle_api::{
    Check,
    shops::{ShopConnections, ShopifyApp, ShopifyCredentials, WordPress},
};

use crate::prelude::*;

const POLL_MILLISECONDS: u64 = 3000;

pub(super) fn wordpress() -> AnyView {
    let (has_downloaded, task) = (RwSignal::new(false), Task::default());
    let shops = fetch::<ShopConnections>("shops")
        .poll(POLL_MILLISECONDS, move |shops| has_downloaded.get() && shops.wordpress.is_none());
    let content = shops.view(move |ShopConnections { wordpress, .. }| {
        let is_connected = wordpress.is_some();
        let about = wordpress.map(|WordPress { home, version, .. }| {
            let is_old = version != env!("CARGO_PKG_VERSION");
            html! {
                {connected(home, "shops/wordpress", t!("plugin-forget-about"), shops)}
                {is_old.then(|| note(Tone::Warning, t!("plugin-old")))}
            }
        });
        let steps = || {
            html! {
                <ol class="install-steps">
                    <li>{t!("plugin-step-download")}</li>
                    <li>{t!("plugin-step-upload")}</li>
                    <li>{t!("plugin-step-activate")}</li>
                </ol>
            }
        };
        let download = button(t!("plugin-download"));
        let download = if is_connected { download } else { download.primary() };
        let form = html! {
            <div class="row">{download.busy(task).on_click(move || {
                has_downloaded.set(true);
                task.run(api::post_and_save("shops/wordpress/plugin", "aisle-chat.zip"));
            })}</div>
        };
        html! { {about.unwrap_or_else(steps)} {for_administrators(form)} }
    });
    card(t!("plugin")).about(t!("plugin-about")).body(content)
}

pub(super) fn shopify() -> AnyView {
    let shops = fetch::<ShopConnections>("shops");
    let content = shops.view(move |ShopConnections { shopify, .. }| {
        let label = if shopify.is_some() { t!("shopify-app-replace") } else { t!("shopify-app-connect") };
        let (address, client_id) = shopify.clone().map(|app| (app.address, app.client_id)).unwrap_or_default();
        let known = ShopifyCredentials { address, client_id, secret: String::new() };
        let connect = button(label).on_click(move || connect_shopify(known.clone(), shops));
        html! {
            {shopify.map(|app| connected(app.address, "shops/shopify", t!("shopify-app-forget-about"), shops))}
            {for_administrators(html! { <div class="row">{connect}</div> })}
        }
    });
    card(t!("shopify-app")).about(t!("shopify-app-about")).body(content)
}

fn connect_shopify(known: ShopifyCredentials, shops: Remote<ShopConnections>) {
    let fields = |form: Form<ShopifyCredentials>| {
        let address = form.field("address", |given| &mut given.address).label(t!("shopify-app-address"));
        let client_id = form.field("client_id", |given| &mut given.client_id).label(t!("shopify-app-id"));
        let secret = form.field("secret", |given| &mut given.secret).label(t!("shopify-app-secret"));
        html! {
            <ol class="install-steps">
                <li>{t!("shopify-app-step-create")}</li>
                <li>{t!("shopify-app-step-data")}</li>
                <li>{t!("shopify-app-step-install")}</li>
            </ol>
            {address.placeholder("example.myshopify.com").text()}
            {client_id.text()}
            {secret.hint(t!("shopify-app-secret-hint")).input("password", "off")}
        }
    };
    let submit = move |mut given: ShopifyCredentials| async move {
        given.check()?;
        api::put::<ShopifyApp>("shops/shopify", &given).await.map(|_| shops.reload())
    };
    form_dialog(t!("shopify-app"), || button(t!("shopify-app-try")).primary(), known, fields, submit);
}

fn connected(address: String, path: &str, consequence: String, shops: Remote<ShopConnections>) -> AnyView {
    let question = t!("shop-forget-question", address = &address);
    let forget = menu_removal(t!("shop-forget"), question, consequence, path.to_owned(), move || async move {
        shops.reload();
        Ok(())
    });
    let can_edit = session::can_edit(Area::Administration);
    html! {
        <div class="row">
            {badge(Tone::Good, t!("shop-connected"))}
            {outside_link(&address, html! { <span>{address.trim_end_matches('/').to_owned()}</span> })}
            {can_edit.then(|| menu(t!("actions-for", name = &address), vec![forget]))}
        </div>
    }
}

fn for_administrators(controls: AnyView) -> AnyView {
    match session::can_edit(Area::Administration) {
        true => controls,
        false => html! { <p class="muted">{t!("shop-needs-admin")}</p> },
    }
}

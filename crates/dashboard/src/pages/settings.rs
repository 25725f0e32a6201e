//! The site's name and address, its limits, and its deletion.

use aisle_api::{
    access::Role,
    conversations::Retention,
    install::RateLimits,
    models::Budget,
    sites::{FIRST_SITE, Site, SiteEdit},
};

use crate::prelude::*;

const DAY_MS: i64 = 86_400_000;

pub fn view() -> AnyView {
    let limits = |form: Form<RateLimits>| {
        let minute = form.field("per_minute", |limits| &mut limits.per_minute).label(t!("limits-minute"));
        let day = form.field("per_day", |limits| &mut limits.per_day).label(t!("limits-day"));
        html! { <div class="columns">{minute.number()}{day.number()}</div> }
    };
    let budget = |form: Form<Budget>| {
        let tokens = form.field("daily_tokens", |budget| &mut budget.daily_tokens).label(t!("budget-tokens"));
        let share = form.field("visitor_percent", |budget| &mut budget.visitor_percent).label(t!("budget-share"));
        html! { <div class="columns">{tokens.number()}{share.number()}</div> }
    };
    let days = |form: Form<Retention>| {
        form.warn_before_saving(|saved, new| {
            (new.days != 0 && (saved.days == 0 || new.days < saved.days)).then(|| Warning {
                question: t!("retention-question"),
                consequence: t!(
                    "retention-consequence",
                    date = locale::date(browser::now() - i64::from(new.days) * DAY_MS)
                ),
                action: t!("retention-action"),
            })
        });
        form.field("days", |kept| &mut kept.days).label(t!("retention-days")).hint(t!("retention-hint")).number()
    };
    let retention = || card(t!("retention")).about(t!("retention-about")).setting(Area::Conversations, days);
    page(t!("settings-title")).about(t!("settings-about")).narrow().body(html! {
        {fetch::<Site>("").view(site)}
        {super::time_zone::view()}
        {card(t!("limits")).about(t!("limits-about")).setting(Area::Settings, limits)}
        {card(t!("budget")).about(t!("budget-about")).setting(Area::Settings, budget)}
        {session::can_view(Area::Conversations).then(retention)}
        {(session::role().id == Role::OWNER && session::site().id != FIRST_SITE).then(deletion)}
    })
}

fn site(site: Site) -> AnyView {
    let form = Form::new(SiteEdit { name: site.name, address: site.address });
    let save = move |edit| async move {
        let saved = form.replace("", edit).await?;
        session::refresh().await.map(|()| saved)
    };
    let fields = site_fields(form, t!("site-address-hint"));
    card(t!("site")).form(form, session::can_edit(Area::Settings), save, fields)
}

fn deletion() -> AnyView {
    let fields = |form: Form<String>| {
        let name = form.field("name", |name| name).label(t!("site-delete-confirm", name = session::site().name));
        html! { <p class="muted">{t!("site-delete-about")}</p>{name.text()} }
    };
    let submit = |name: String| async move {
        if name.trim() != session::site().name {
            return Err(Problem::new("other-name", "").at("name"));
        }
        api::delete("").await?;
        discard_drafts(&href(""));
        // A fresh page finds another site, or none.
        _ = leptos::prelude::window().location().replace(address::BASE);
        Ok(())
    };
    let ask = move || {
        let question = t!("delete-named", name = session::site().name);
        form_dialog(question, || button(t!("delete")).primary().danger(), String::new(), fields, submit);
    };
    let action = button(t!("site-delete")).danger().on_click(ask);
    card(t!("site-delete")).about(t!("site-delete-about")).body(html! { <div class="row">{action}</div> })
}

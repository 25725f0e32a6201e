//! The team's hours, who is alerted, and the mail server.

use aisle_api::{
    Check,
    access::Role,
    inbox::{Alerts, Period, TeamHours},
    mail::{MailSecurity, MailServer},
};
use js_sys::Date;
use serde_json::json;

use crate::{pages::time_zone, prelude::*};

pub fn view() -> AnyView {
    let delivery = || {
        html! {
            {card(t!("alerts")).about(t!("alerts-about")).setting(Area::Administration, alerts)}
            {fetch::<MailServer>("settings/mail-server").view(mail_server)}
        }
    };
    page(t!("inbox-settings")).back(t!("inbox-title"), href("inbox")).narrow().body(html! {
        {card(t!("hours")).about(t!("hours-about")).setting(Area::Settings, hours)}
        {time_zone::view()}
        {session::can_edit(Area::Administration).then(delivery)}
    })
}

fn hours(form: Form<TeamHours>) -> AnyView {
    let period = |period: Field<Period>| {
        let days = period.part(|period| &mut period.days);
        html! {
            <div class="row inbox-days" role="group" aria-label=t!("hours-days")>
                {each(1..=7, |day| days.has(day).label(weekday(day)).checkbox())}
            </div>
            <div class="columns">
                {period.part(|period| &mut period.from).label(t!("hours-from")).input("time", "off")}
                {period.part(|period| &mut period.until).label(t!("hours-until")).input("time", "off")}
            </div>
        }
    };
    let offers = form.field("offers_person", |hours| &mut hours.offers_person).label(t!("hours-offer"));
    let periods = form.field("periods", |hours| &mut hours.periods);
    let weekdays = || Period { days: vec![1, 2, 3, 4, 5], from: "09:00".to_owned(), until: "17:00".to_owned() };
    html! {
        {offers.hint(t!("hours-offer-hint")).switch()}
        {periods.boxes(|period| format!("{}–{}", period.from, period.until), period, periods.add_button(t!("hours-add"), weekdays))}
    }
}

/// From 1 for Monday. The first of January 2024 was one.
fn weekday(day: u8) -> String {
    let date = Date::new_with_year_month_day(2024, 0, day.into());
    date.to_locale_string(&locale::tag(), &browser::to_js(&json!({ "weekday": "short" }))).into()
}

fn alerts(form: Form<Alerts>) -> AnyView {
    let key = keyed(
        move || form.draft.with(|alerts| alerts.webhook_key.clone()),
        move |key| match key.is_empty() {
            true => nothing(),
            false => html! {
                <div class="field"><h3>{t!("alerts-key")}</h3>{code_block(t!("alerts-key"), key)}</div>
                {test_button(t!("alerts-test"), "settings/alerts/test", move || form.is_changed())}
            },
        },
    );
    let emails = form.field("emails", |alerts| &mut alerts.emails).label(t!("alerts-emails"));
    let webhook = form.field("webhook_url", |alerts| &mut alerts.webhook_url).label(t!("alerts-webhook"));
    html! {
        {form.field("emails_members", |alerts| &mut alerts.emails_members).label(t!("alerts-members")).switch()}
        {emails.hint(t!("alerts-emails-hint")).commas()}
        {webhook.hint(t!("alerts-webhook-hint")).input("url", "off")}
        {key}
    }
}

fn mail_server(server: MailServer) -> AnyView {
    let form = Form::new(server);
    let save = move |mut server: MailServer| async move {
        server.check()?;
        form.replace("settings/mail-server", server).await
    };
    let securities = [
        (MailSecurity::Starttls, "STARTTLS".to_owned()),
        (MailSecurity::Tls, "TLS".to_owned()),
        (MailSecurity::None, t!("mail-plain")),
    ];
    let host = form.field("host", |server| &mut server.host).label(t!("mail-host")).placeholder("smtp.example.com");
    let password = form.field("password", |server| &mut server.password).label(t!("password"));
    let from = form.field("from", |server| &mut server.from).label(t!("mail-from")).hint(t!("mail-from-hint"));
    let is_untestable = move || form.is_changed() || form.draft.with(|server| server.host.is_empty());
    let fields = html! {
        {host.text()}
        <div class="columns">
            {form.field("port", |server| &mut server.port).label(t!("mail-port")).number()}
            {form.field("security", |server| &mut server.security).label(t!("mail-security")).select(securities)}
        </div>
        <div class="columns">
            {form.field("username", |server| &mut server.username).label(t!("mail-username")).text()}
            {password.hint(t!("mail-password-hint")).input("password", "new-password")}
        </div>
        {from.input("email", "off")}
        {test_button(t!("mail-test"), "settings/mail-server/test", is_untestable)}
    };
    card(t!("mail")).about(t!("mail-about")).form(form, session::role().id == Role::OWNER, save, fields)
}

/// It tests what is saved, so it waits while there are changes.
fn test_button(label: String, path: &'static str, is_disabled: impl Fn() -> bool + Send + Sync + 'static) -> AnyView {
    let task = Task::default();
    let test = move || {
        task.run_quietly(async move { api::post::<()>(path, &()).await.map(|()| toast(t!("alerts-test-sent"))) })
    };
    html! {
        <div class="row">{button(label).disabled(is_disabled).busy(task).on_click(test)}</div>
        {move || task.problem.get().map(|problem| note(Tone::Bad, locale::problem(&problem)))}
    }
}

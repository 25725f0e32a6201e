//! What the chat sells in a range of days. The range and the version live in the address.

pub mod behind;
mod chart;
mod filters;
mod measure;
pub mod sources;
mod tables;

use aisle_api::insights::{Figure, Insights, SAMPLE_VERSION};

use self::measure::Measure;
use crate::prelude::*;

pub const ICON: &str = "M4 20h16M7 16v-5M12 16V5M17 16V9";
const DOWNLOAD: &str = "M12 4v11M7.5 10.5L12 15l4.5-4.5M5 19.5h14";

pub fn view() -> AnyView {
    let query = Memo::new(|_| query_of(&["from", "to", "version"]));
    let report = load(move || api::get::<Insights>(format!("insights{}", query.get())));
    let reload = Callback::new(move |()| report.reload());
    page(t!("insights-title"))
        .about(t!("insights-about"))
        .action(download(t!("insights-export-figures"), move || format!("insights/figures.csv{}", query.get())))
        .action(download(t!("insights-export-conversations"), move || {
            format!("insights/conversations.csv{}", query.get())
        }))
        .action(link_to("insights/sources", t!("sources-title")))
        .body(html! { {filters::view(report)} {report.view(move |report| content(report, reload))} })
}

/// These values of the address, as a query. Tracked.
fn query_of(names: &[&str]) -> String {
    let values = Vec::from_iter(names.iter().map(|name| address::query(name)));
    address::query_string(&Vec::from_iter(names.iter().copied().zip(values.iter().map(String::as_str))))
}

fn download(label: String, path: impl Fn() -> String + Send + 'static) -> AnyView {
    html! { <a class="button" href=move || api::url(&path()) download=true>{icon(DOWNLOAD)}{label}</a> }
}

fn content(report: Insights, reload: Callback<()>) -> AnyView {
    let sample = sample(&report, reload);
    if report.versions.is_empty() && report.previous.conversations == 0 {
        let action = link_to("install", t!("conversations-install"));
        return html! { {sample} {empty(ICON, t!("insights-none"), t!("insights-none-advice"), action)} };
    }
    let service = [Figure::HandOvers, Figure::WaitedMs, Figure::GoodRatings, Figure::BadRatings, Figure::Tokens];
    let mut service = Vec::from(service.map(Measure::of));
    service.push(Measure::cost(&report));
    html! {
        {sample}
        {tiles(&report, &Measure::headline(&report))}
        {chart::view(&report)}
        <div class="insight-pair">{tables::funnel(&report)}{tables::products(&report)}</div>
        {card(t!("insights-service")).body(tiles(&report, &service))}
        {tables::versions(&report)}
        {card(t!("insights-method")).body(html! {
            <ul class="insight-method">
                <li>{t!("insights-method-orders")}</li>
                <li>{t!("insights-method-lines")}</li>
                <li>{t!("insights-method-refunds")}</li>
                <li>{t!("insights-method-people")}</li>
                <li>{t!("insights-method-days", zone = report.time_zone)}</li>
            </ul>
        })}
    }
}

/// Says that sample figures are on show, or offers them in the demo.
fn sample(report: &Insights, reload: Callback<()>) -> Option<AnyView> {
    let (has_sample, task) = (report.has_sample, Task::default());
    let change = move || {
        task.run(async move {
            match has_sample {
                true => api::delete("insights/sample").await?,
                false => api::post::<()>("insights/sample", &()).await?,
            }
            browser::focus("main h1");
            reload.run(());
            Ok(())
        });
    };
    let (tone, text, label) = match has_sample {
        true => (Tone::Warning, t!("sample-shown"), t!("sample-remove")),
        false => (Tone::Info, t!("sample-offer"), t!("sample-add")),
    };
    let action = session::can_edit(Area::Conversations).then(|| button(label).busy(task).on_click(change));
    (has_sample || (report.can_add_sample && action.is_some()))
        .then(|| note(tone, html! { <div class="insight-sample"><span>{text}</span>{action}</div> }))
}

/// Each figure, with its change since the range before, as a link to its conversations.
fn tiles(report: &Insights, measures: &[Measure]) -> AnyView {
    let tile = |measure: &Measure| {
        let (value, previous) = (measure.value(&report.totals), measure.value(&report.previous));
        let lacks_price = measure.is_cost && value.is_none();
        let (link, detail) = match lacks_price {
            true => (href("insights/sources"), html! { {t!("insights-give-price")} }),
            false => (measure.link(&report.from, &report.to, &[]), change(measure, value, previous)),
        };
        html! {
            <li>
                <a href=link>
                    <span class="muted">{measure.label(report)}</span>
                    <strong>{measure.show(value)}</strong>
                    <span class="hint">{detail}</span>
                </a>
            </li>
        }
    };
    html! { <ul class="insight-tiles">{each(measures, tile)}</ul> }
}

fn change(measure: &Measure, value: Option<f64>, previous: Option<f64>) -> AnyView {
    let ratio = value.zip(previous).filter(|(_, previous)| *previous > 0.0).map(|(now, then)| now / then - 1.0);
    let difference = ratio.map(|ratio| {
        let tone = match measure.is_more_better().filter(|_| ratio.abs() >= 0.005) {
            None => Tone::Neutral,
            Some(is_better) if is_better == (ratio > 0.0) => Tone::Good,
            Some(_) => Tone::Bad,
        };
        badge(tone, measure::intl(ratio, serde_json::json!({ "style": "percent", "signDisplay": "exceptZero" })))
    });
    html! { {difference}" "<span>{previous.map(|_| t!("insights-before", value = measure.show(previous)))}</span> }
}

/// The Overview's card.
pub fn headline() -> AnyView {
    let content = fetch::<Insights>("insights").view(|report| {
        let has_sample = report.versions.iter().any(|version| version.version_id == SAMPLE_VERSION);
        html! {
            {has_sample.then(|| note(Tone::Warning, t!("sample-shown")))}
            {tiles(&report, &Measure::headline(&report))}
        }
    });
    card(t!("insights-headline"))
        .about(t!("insights-headline-about"))
        .action(link_to("insights", t!("insights-open")))
        .body(content)
}

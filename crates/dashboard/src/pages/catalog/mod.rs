//! The catalog: what it holds, where it came from, and how to replace it.

mod import;
mod mapping;
mod products;
mod search;
pub mod signature;
mod variants;

use aisle_api::{
    catalog::{CartIds, Format, Refresh, Report, Status},
    jobs::{Job, JobState},
};

use crate::prelude::*;

pub const POLL_MS: u64 = 500;

pub fn running(job: Option<&Job>) -> Option<&Job> {
    job.filter(|job| job.state == JobState::Running)
}

pub fn view() -> AnyView {
    let status =
        fetch::<Status>("catalog").poll(POLL_MS, |status| status.is_indexing || running(status.job.as_ref()).is_some());
    // Without the job, so that its progress redraws nothing else.
    let settled = move || status.get().map(|status| Status { job: None, ..status });
    let is_live = move || status.get().and_then(|status| status.source).is_some_and(|source| source.is_live);
    let stock = move || status.get().filter(|status| status.products > 0).map(|status| status.imported_at);
    let current = move |known: Option<Status>| match known {
        Some(known) => summary(known, status),
        None => status.view(|_| nothing()),
    };
    let held = move |hold| super::held::view(t!("held-import"), hold, "catalog/held", move || status.reload());
    let (import, file_step) = import::view(status);
    let needs_signature = move || {
        let Some(Status { failure, source, .. }) = status.get() else { return false };
        let is_live_shopify = source.is_some_and(|source| source.is_live && source.format == Format::ShopifyJson);
        is_live_shopify || failure.is_some_and(|failure| failure.code == "throttled")
    };
    page(t!("catalog-title")).about(t!("catalog-about")).body(html! {
        {keyed(move || status.get()?.held, move |hold| hold.map(held).into_content())}
        <div class="columns sources">{import}{keyed(settled, current)}</div>
        {file_step}
        {keyed(is_live, |is_live| is_live.then(schedule).into_content())}
        {keyed(move || status.get()?.report, |last| last.map(report).into_content())}
        {keyed(stock, move |stock| stock.map(|_| products::view(status)).into_content())}
        {keyed(move || stock().is_some(), |has_products| has_products.then(search::synonyms).into_content())}
        {signature::view(needs_signature)}
    })
}

fn summary(known: Status, status: Remote<Status>) -> AnyView {
    let card = card(t!("catalog-current"));
    if known.products == 0 {
        return card.body(empty(icon::TAG, t!("catalog-none"), t!("catalog-none-advice"), nothing()));
    }
    let counts = [("products", known.products), ("variants", known.variants), ("sold-out", known.sold_out)];
    let source = known.source.as_ref().map(|source| titled(locale::variant("format", source.format), &source.name));
    let tax_rate = known.source.as_ref().and_then(|source| source.tax_rate);
    let is_tax_in_doubt =
        tax_rate.is_none() && known.source.as_ref().is_some_and(|source| source.format.may_lack_tax());
    let details = [
        source.map(|source| (t!("catalog-source"), source)),
        Some((t!("currency"), cell(&known.currency))),
        tax_rate.filter(|rate| *rate > 0.0).map(|rate| (t!("tax-added"), cell(t!("tax-percent", rate = rate)))),
        known.imported_at.map(|at| (t!("catalog-imported"), time(at))),
    ];
    let cart = match known.cart {
        _ if known.is_demo => note(Tone::Info, t!("catalog-is-demo")),
        CartIds::Custom => {
            let manual = html! { <a href="/docs/carts.md" target="_blank">{t!("cart-ids-manual")}</a> };
            note(Tone::Warning, html! { {t!("cart-ids-custom")}" "{manual} })
        }
        CartIds::Shopify => note(Tone::Good, t!("cart-ids-platform", platform = "Shopify")),
        CartIds::WooCommerce => note(Tone::Good, t!("cart-ids-platform", platform = "WooCommerce")),
    };
    let task = Task::default();
    let refresh = button(t!("catalog-refresh-now")).icon(icon::REFRESH).busy(task).on_click(move || {
        task.run(async move { api::post::<Job>("catalog/refresh", &()).await.map(|_| status.reload()) });
    });
    let previous = known.previous.filter(|_| session::can_edit(Area::Catalog)).map(|previous| {
        let restore = button(t!("catalog-restore")).busy(task).on_click(move || {
            task.run(async move {
                api::post::<()>("catalog/restore", &()).await?;
                browser::focus("main h1");
                toast(t!("catalog-restored"));
                status.reload();
                Ok(())
            });
        });
        let about = t!("catalog-previous", count = previous.products, date = locale::date_time(previous.imported_at));
        html! { <p class="hint">{about}</p><div class="row">{restore}</div> }
    });
    let can_refresh = known.source.is_some_and(|source| source.is_live) && session::can_edit(Area::Catalog);
    card.action(can_refresh.then_some(refresh)).body(html! {
        {figures(counts.map(|(name, count)| (t!(name), locale::number(count))))}
        {facts(details.into_iter().flatten().collect())}
        {is_tax_in_doubt.then(|| note(Tone::Warning, t!("catalog-tax-in-doubt")))}
        {cart}
        {(known.view_only > 0).then(|| note(Tone::Info, t!("catalog-view-only", count = known.view_only)))}
        {(known.unlinked > 0).then(|| note(Tone::Warning, t!("catalog-unlinked", count = known.unlinked)))}
        {previous}
    })
}

fn schedule() -> AnyView {
    card(t!("schedule")).setting(Area::Catalog, |form: Form<Refresh>| {
        form.field("hours", |every| &mut every.hours).label(t!("catalog-hours")).hint(t!("zero-is-never")).number()
    })
}

fn report(report: Report) -> AnyView {
    if report.problems + report.unpublished == 0 {
        return nothing();
    }
    let is_short = report.problems <= 5;
    let unlisted = report.problems.saturating_sub(report.skipped.len());
    let rows = report.skipped.iter().map(|skipped| {
        let line = skipped.place.strip_prefix("line ").map(|number| t!("report-line", line = number));
        row([cell(line.unwrap_or_else(|| locale::reason(&skipped.place))), cell(locale::reason(&skipped.why))])
    });
    let skipped = html! {
        <details class="disclosure" open=is_short>
            <summary>{t!("report-problems", count = report.problems)}</summary>
            {table(t!("report-title"), &[t!("report-where"), t!("report-why")], rows)}
            {(unlisted > 0).then(|| html! { <p class="hint">{t!("and-more", count = unlisted)}</p> })}
        </details>
    };
    card(t!("report-title")).body(html! {
        {(report.unpublished > 0).then(|| html! { <p>{t!("report-unpublished", count = report.unpublished)}</p> })}
        {(report.problems > 0).then_some(skipped)}
    })
}

//! The shop's own pages: reading them, and what was read.

pub mod content;
mod list;

use aisle_api::holds::Hold;
use aisle_api::{
    jobs::{Job, JobState},
    pages::{CrawlSettings, NewCrawl, PagesStatus, SkippedPages, StoredPages},
};

use super::catalog::{POLL_MS, running};
use crate::prelude::*;

pub fn view() -> AnyView {
    let status = fetch::<PagesStatus>("pages/status").poll(POLL_MS, |status| running(status.job.as_ref()).is_some());
    let is_known = Memo::new(move |was: Option<&bool>| was == Some(&true) || status.get().is_some());
    let stored = move || status.get()?.stored;
    let top = move |is_known| match status.get().filter(|_| is_known) {
        Some(first) => html! {
            <div class="columns sources">
                {crawl(first.suggested_address, status)}
                {keyed(stored, move |stored| summary(stored, status))}
            </div>
        },
        None => status.view(|_| nothing()),
    };
    let held = move |hold| super::held::view(t!("held-crawl"), hold, "pages/held", move || status.reload());
    page(t!("pages-title")).about(t!("pages-about")).body(html! {
        {keyed(move || status.get()?.held, move |hold| hold.map(held).into_content())}
        {keyed(move || is_known.get(), top)}
        {schedule()}
        {keyed(stored, |stored| stored.as_ref().map(list::view).into_content())}
    })
}

fn crawl(address: String, status: Remote<PagesStatus>) -> AnyView {
    let (form, stopping) = (Form::new(NewCrawl { address, accept: false }), Task::default());
    // When the reading that this form started began, and whether it was stopped here.
    let (started, is_stopped) = (RwSignal::new(None), RwSignal::new(false));
    let job = Memo::new(move |_| status.get()?.job);
    let is_running = move || running(job.get().as_ref()).is_some();
    Effect::new(move || match job.get().filter(|job| Some(job.started_at) == started.get()) {
        Some(Job { state: JobState::Done, .. }) => toast(t!("crawl-done")),
        Some(job) if is_held(&job) => toast(t!("held-crawl")),
        Some(Job { error: Some(why), .. }) if !is_stopped.get_untracked() => {
            form.task.problem.set(Some(Problem::new("crawl", "").at("address").quoting(why)));
        }
        _ => {}
    });
    let submit = move |crawl: NewCrawl| async move {
        let job: Job = api::post("pages/crawl", &crawl).await?;
        started.set(Some(job.started_at));
        is_stopped.set(false);
        status.reload();
        Ok(())
    };
    let stop = move || {
        is_stopped.set(true);
        stopping.run(async { api::delete("pages/crawl").await.map(|()| toast(t!("crawl-stopped"))) });
    };
    let underway = move |is_running: bool| {
        let bar = move || job.get().map(|job| progress(t!("crawl-running"), job.done, job.total));
        let stop = || button(t!("crawl-stop")).busy(stopping).on_click(stop);
        is_running.then(|| html! { {bar} <div class="row">{stop()}</div> }).into_content()
    };
    let earlier_failure = move || {
        let why = job.get().filter(|job| !is_held(job) && started.get().is_none() && !is_stopped.get())?.error?;
        Some(note(Tone::Warning, titled(t!("crawl-failed-earlier"), locale::reason(&why))))
    };

    let fields = html! {
        {shop_address(form.field("address", |crawl| &mut crawl.address), t!("crawl-address-hint"))}
        {keyed(is_running, underway)}
        {earlier_failure}
    };
    let action = button(t!("crawl-action")).disabled(is_running);
    card(t!("crawl-title")).about(t!("crawl-about")).command(
        form,
        session::can_edit(Area::Catalog),
        action,
        submit,
        fields,
    )
}

fn is_held(job: &Job) -> bool {
    job.error.as_ref().is_some_and(|error| error.starts_with(Hold::ERROR_START))
}

fn schedule() -> AnyView {
    card(t!("schedule")).setting(Area::Catalog, |form: Form<CrawlSettings>| {
        let days = form.field("days_between", |crawl| &mut crawl.days_between).label(t!("crawl-days"));
        let most = form.field("max_pages", |crawl| &mut crawl.max_pages).label(t!("crawl-most"));
        html! { <div class="columns">{days.hint(t!("zero-is-never")).number()}{most.number()}</div> }
    })
}

fn summary(stored: Option<StoredPages>, status: Remote<PagesStatus>) -> AnyView {
    let card = card(t!("pages-stored"));
    let Some(StoredPages { address, read_at, kinds, languages, report, .. }) = stored else {
        let is_demo = status.get().is_some_and(|status| status.uses_demo_pages);
        let advice = if is_demo { t!("pages-none-demo") } else { t!("pages-none-advice") };
        return card.body(empty(icon::PAGE, t!("pages-none"), advice, nothing()));
    };
    let counts = kinds.iter().map(|of| (locale::variant("page-kind", of.kind), locale::number(of.count)));
    let languages = languages.iter().filter(|of| !of.language.is_empty()).map(|of| locale::name_of(&of.language));
    let languages = languages.collect::<Vec<_>>().join(", ");
    let details = [
        Some((t!("catalog-source"), cell(address))),
        Some((t!("pages-read-at"), time(read_at))),
        (!languages.is_empty()).then(|| (t!("pages-languages"), cell(languages))),
        (report.kept > 0).then(|| (t!("pages-kept"), cell(locale::number(report.kept)))),
        (report.removed > 0).then(|| (t!("pages-removed"), cell(locale::number(report.removed)))),
    ];
    let forget = button(t!("pages-forget")).quiet().icon(icon::TRASH).on_click(move || {
        let forget = move || async move { api::delete("pages").await.map(|()| status.reload()) };
        confirm(t!("pages-forget-question"), t!("pages-forget-about"), t!("pages-forget"), forget);
    });
    card.action(session::can_edit(Area::Catalog).then_some(forget)).body(html! {
        {figures(counts)}
        {facts(details.into_iter().flatten().collect())}
        {(!report.skipped.is_empty()).then(|| html! { <h3>{t!("pages-skipped")}</h3> })}
        {each(report.skipped, skipped)}
    })
}

fn skipped(SkippedPages { reason, count, examples }: SkippedPages) -> AnyView {
    let unlisted = count.saturating_sub(examples.len() as u64);
    html! {
        <details class="disclosure">
            <summary>{locale::variant("skip", reason)}" "{badge(Tone::Neutral, locale::number(count))}</summary>
            <ul>{each(examples, |page| html! { <li>{titled(page.url, locale::reason(&page.detail))}</li> })}</ul>
            {(unlisted > 0).then(|| html! { <p class="hint">{t!("and-more", count = unlisted)}</p> })}
        </details>
    }
}

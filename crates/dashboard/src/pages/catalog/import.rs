//! The form that starts an import, and follows it.

use aisle_api::{
    catalog::{AddressImport, MAX_FILE_BYTES, Status},
    jobs::{Job, JobState},
};
use wasm_bindgen::JsCast;

use super::running;
use crate::prelude::*;

#[derive(Clone, Default, PartialEq)]
struct Draft {
    is_file: bool,
    address: String,
    file_name: String,
    currency: String,
}

pub fn view(status: Remote<Status>) -> AnyView {
    let (form, input) = (Form::new(Draft { address: session::site().address, ..Draft::default() }), Node::new());
    // When the import that this form started began.
    let started = RwSignal::new(None);
    let asks_currency = RwSignal::new(false);
    Effect::new(move || {
        if form.task.problem.get().is_some_and(|problem| problem.field == "currency") {
            asks_currency.set(true);
        }
    });
    let ending = Memo::new(move |_| {
        let Status { job, failure, .. } = status.get()?;
        job.filter(|job| job.state != JobState::Running).map(|job| (started.get() == Some(job.started_at), failure))
    });
    Effect::new(move || match ending.get() {
        // The page shows what is held, above this form.
        Some((true, Some(failure))) if failure.code == "held" => toast(t!("held-import")),
        Some((true, Some(failure))) if failure.value == Job::STOPPED => toast(t!("import-stopped")),
        Some((true, Some(failure))) => form.task.problem.set(Some(placed(failure, form.draft.get_untracked().is_file))),
        Some((true, None)) => {
            // The next source must not inherit this one's currency.
            asks_currency.set(false);
            form.draft.update(|draft| draft.currency.clear());
            let report = untrack(|| status.get()?.report).filter(|report| report.problems > 0);
            toast(
                report.map_or_else(
                    || t!("import-done"),
                    |report| t!("import-done-with-problems", count = report.problems),
                ),
            );
        }
        _ => {}
    });
    let submit = move |draft: Draft| async move {
        let job = start(&draft, input).await.map_err(|problem| placed(problem, draft.is_file))?;
        started.set(Some(job.started_at));
        status.reload();
        Ok(())
    };
    let is_file = form.field("is_file", |draft| &mut draft.is_file);
    let kinds = is_file.label(t!("catalog-source")).hide_label();
    let currency = move |is_asked: bool| {
        let field = || form.field("currency", |draft| &mut draft.currency).label(t!("currency"));
        is_asked.then(|| field().hint(t!("import-currency-hint")).text()).into_content()
    };
    let job = move || status.get().and_then(|status| running(status.job.as_ref()).cloned());
    let earlier_failure = move || {
        let failure = ending.get().filter(|(is_ours, _)| !is_ours)?.1.filter(|failure| failure.code != "held")?;
        Some(note(Tone::Warning, titled(t!("import-failed-earlier"), locale::problem(&placed(failure, false)))))
    };
    let fields = html! {
        {kinds.segments([(false, t!("import-from-address")), (true, t!("import-from-file"))])}
        {keyed(move || is_file.get(), move |is_file| source(form, is_file, input))}
        {keyed(move || asks_currency.get(), currency)}
        {move || job().map(|job| progress(t!("import-running"), job.done, job.total))}
        {keyed(move || job().is_some(), |is_running| is_running.then(stop_button).into_content())}
        {earlier_failure}
    };
    let action = button(t!("import-action")).disabled(move || job().is_some());
    let card = card(t!("import-title")).about(t!("import-about"));
    card.command(form, session::can_edit(Area::Catalog), action, submit, fields)
}

fn stop_button() -> AnyView {
    let task = Task::default();
    html! { <div class="row">{button(t!("crawl-stop")).busy(task).on_click(move || task.run(api::delete("catalog/import")))}</div> }
}

fn source(form: Form<Draft>, is_file: bool, input: Node) -> AnyView {
    if is_file {
        let file = form.field("file", |draft| &mut draft.file_name).label(t!("import-file"));
        return file.hint(t!("import-file-hint")).file(input);
    }
    shop_address(form.field("address", |draft| &mut draft.address), t!("import-address-hint"))
}

async fn start(draft: &Draft, input: Node) -> api::Result<Job> {
    let Draft { is_file, address, file_name, currency } = draft.clone();
    crate::pages::time_zone::adopt_browsers().await;
    if !is_file {
        return api::post("catalog/import", &AddressImport { address, currency, accept: false }).await;
    }
    let file = browser::get(&input.get_untracked().into(), "files.0").dyn_into::<web_sys::File>();
    let file = file.map_err(|_| Problem::new("no-file", "").at("file"))?;
    if file.size() > MAX_FILE_BYTES as f64 {
        return Err(Problem::new("source-too-large", "").at("file").quoting(MAX_FILE_BYTES >> 20));
    }
    let query = address::query_string(&[("name", &file_name), ("currency", &currency)]);
    api::upload(api::Method::POST, format!("catalog/upload{query}"), &file).await
}

/// The server does not know which of the two fields held the source.
fn placed(problem: Problem, is_file: bool) -> Problem {
    match problem.code.as_str() {
        "import" | "too-large" => {
            locale::reword(problem, "too-large", "source-too-large").at(if is_file { "file" } else { "address" })
        }
        _ => problem,
    }
}

//! The form that starts an import, and follows it.

use aisle_api::{
    catalog::{AddressImport, MAX_FILE_BYTES, Status},
    catalog_files::FileChoices,
    jobs::{Job, JobState},
};
use wasm_bindgen::JsCast;

use super::{mapping, running};
use crate::prelude::*;

#[derive(Clone, Default, PartialEq)]
struct Draft {
    is_file: bool,
    address: String,
    file_name: String,
    currency: String,
}

/// The form, and the step that a file may need before it is imported.
pub fn view(status: Remote<Status>) -> (AnyView, AnyView) {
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
        // The note below says that it carries on.
        Some((true, Some(failure))) if failure.code == "throttled" => {}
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
    let follow = move |job: Job| {
        started.set(Some(job.started_at));
        status.reload();
    };
    // Counts the times that the step was opened, so that each time reads the file anew. 0 while it is closed.
    let step = RwSignal::new(0);
    let submit = move |draft: Draft| async move {
        step.set(0);
        match start(&draft, input).await {
            Ok(job) => follow(job),
            Err(problem) if draft.is_file && mapping::asks_about(&problem) => step.set(1),
            Err(problem) => return Err(placed(problem, draft.is_file)),
        }
        Ok(())
    };
    let finish = Callback::new(move |job: Option<Job>| {
        job.into_iter().for_each(follow);
        browser::focus(".sources input[type=file]");
        step.set(0);
    });
    let file_step = keyed(
        move || step.get(),
        move |opened| {
            let open = |file| mapping::view(file, form.draft.get_untracked().currency, finish);
            chosen_file(input).ok().filter(|_| opened > 0).map(open).into_content()
        },
    );
    let file_name = Memo::new(move |_| form.draft.with(|draft| (draft.is_file, draft.file_name.clone())));
    Effect::new(move || {
        file_name.track();
        step.set(0);
    });
    let preview = move || {
        form.task.run_quietly(async move {
            chosen_file(input)?;
            crate::pages::time_zone::adopt_browsers().await;
            step.update(|opened| *opened += 1);
            Ok(())
        });
    };
    let preview = move |is_file: bool| {
        is_file
            .then(|| html! { <div class="row">{button(t!("import-preview")).on_click(preview)}</div> })
            .into_content()
    };
    let is_file = form.field("is_file", |draft| &mut draft.is_file);
    let kinds = is_file.label(t!("catalog-source")).hide_label();
    let currency = move |is_asked: bool| {
        let field = || form.field("currency", |draft| &mut draft.currency).label(t!("currency"));
        is_asked.then(|| field().hint(t!("import-currency-hint")).text()).into_content()
    };
    let job = move || status.get().and_then(|status| running(status.job.as_ref()).cloned());
    let earlier_failure = move || {
        let (is_ours, failure) = ending.get()?;
        if let Some(throttled) = failure.as_ref().filter(|failure| failure.code == "throttled") {
            return Some(note(Tone::Info, locale::problem(throttled)));
        }
        let failure = failure.filter(|failure| !is_ours && failure.code != "held")?;
        Some(note(Tone::Warning, titled(t!("import-failed-earlier"), locale::problem(&placed(failure, false)))))
    };
    let fields = html! {
        {kinds.segments([(false, t!("import-from-address")), (true, t!("import-from-file"))])}
        {keyed(move || is_file.get(), move |is_file| source(form, is_file, input))}
        {keyed(move || asks_currency.get(), currency)}
        {keyed(move || is_file.get(), preview)}
        {move || job().map(|job| progress(t!("import-running"), job.done, job.total))}
        {keyed(move || job().is_some(), |is_running| is_running.then(stop_button).into_content())}
        {earlier_failure}
    };
    let action = button(t!("import-action")).disabled(move || job().is_some());
    let card = card(t!("import-title")).about(t!("import-about"));
    (card.command(form, session::can_edit(Area::Catalog), action, submit, fields), file_step)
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
    let Draft { is_file, address, currency, .. } = draft.clone();
    crate::pages::time_zone::adopt_browsers().await;
    if !is_file {
        return api::post("catalog/import", &AddressImport { address, currency, accept: false }).await;
    }
    mapping::send("catalog/upload", &chosen_file(input)?, &FileChoices { currency, ..FileChoices::default() }).await
}

fn chosen_file(input: Node) -> api::Result<web_sys::File> {
    let file = browser::get(&input.get_untracked().into(), "files.0").dyn_into::<web_sys::File>();
    let file = file.map_err(|_| Problem::new("no-file", "").at("file"))?;
    if file.size() > MAX_FILE_BYTES as f64 {
        return Err(Problem::new("source-too-large", "").at("file").quoting(MAX_FILE_BYTES >> 20));
    }
    Ok(file)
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

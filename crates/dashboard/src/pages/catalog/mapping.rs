//! The step between choosing a file and importing it: its first rows, its columns, and a card as shoppers would see it.

use aisle_api::{
    catalog::Format,
    catalog_files::{ColumnRole, FileChoices, FilePreview},
    jobs::Job,
};
use serde_json::json;

use crate::prelude::*;

/// The roles that are on show from the start.
const USUAL_ROLES: usize = 6;
const TYPING_PAUSE_MS: u64 = 300;
const ENCODINGS: [&str; 12] = [
    "windows-1252",
    "macintosh",
    "windows-1250",
    "windows-1251",
    "windows-1253",
    "windows-1254",
    "windows-1255",
    "windows-1256",
    "shift_jis",
    "gb18030",
    "big5",
    "euc-kr",
];

/// Whether an upload was refused for something that this step asks.
pub fn asks_about(problem: &Problem) -> bool {
    ["encoding", "columns", "tax_rate", "tax_classes"].contains(&problem.field.as_str())
}

/// Sends a file with the merchant's answers to `catalog/upload` or `catalog/preview`.
pub async fn send<T: serde::de::DeserializeOwned>(
    path: &str,
    file: &web_sys::File,
    choices: &FileChoices,
) -> api::Result<T> {
    let (columns, classes) = (json!(choices.columns).to_string(), json!(choices.tax_classes).to_string());
    let query = address::query_string(&[
        ("name", &file.name()),
        ("currency", &choices.currency),
        ("encoding", &choices.encoding),
        ("tax_rate", &choices.tax_rate),
        ("tax_classes", &classes),
        ("columns", &columns),
        ("ask_tax", "true"),
    ]);
    api::upload(api::Method::POST, format!("{path}{query}"), file).await
}

/// `finish` gets the import that began, or nothing if the step is cancelled.
pub fn view(file: web_sys::File, currency: String, finish: Callback<Option<Job>>) -> AnyView {
    let (name, file) = (file.name(), StoredValue::new_local(file));
    let form = Form::new(FileChoices { currency, ..FileChoices::default() });
    let (seen, answered) = (RwSignal::new(None::<FilePreview>), StoredValue::new(None));
    let look = move |choices: FileChoices| async move {
        let preview: FilePreview = send("catalog/preview", &file.get_value(), &choices).await?;
        // What was remembered or proposed is taken once, when the file can first be read, so that it can be changed.
        let is_new = seen.with_untracked(|seen| seen.as_ref().is_none_or(|seen| seen.headings != preview.headings));
        if is_new || (choices.columns.is_empty() && !preview.choices.columns.is_empty()) {
            answered.set_value(Some(preview.choices.clone()));
            form.draft.set(preview.choices.clone());
        }
        seen.set(Some(preview));
        Ok(())
    };
    Effect::new(move || {
        let choices = form.draft.get();
        if answered.try_update_value(Option::take).flatten().as_ref() != Some(&choices) {
            spawn(async move {
                browser::sleep(if seen.with_untracked(Option::is_some) { TYPING_PAUSE_MS } else { 0 }).await;
                look(choices).await.err().into_iter().for_each(|problem| form.task.problem.set(Some(problem)));
            });
        }
    });
    browser::once_drawn(|| browser::focus(".mapping"));
    let submit = move |choices: FileChoices| async move {
        finish.run(Some(send("catalog/upload", &file.get_value(), &choices).await?));
        Ok(())
    };
    let table = move || seen.get().map(|seen| (seen.format, seen.headings, seen.rows));
    let roles = move || seen.get().filter(|seen| seen.format == Some(Format::Table)).map(|seen| seen.headings);
    let tax = move || seen.get().filter(|seen| seen.format.is_some()).map(|seen| (seen.may_lack_tax, seen.tax_classes));
    let outcome = move || seen.get().map(|seen| FilePreview { choices: FileChoices::default(), ..seen });
    let fields = html! {
        {keyed(table, |table| table.map_or_else(skeleton, first_rows))}
        <div class="mapping-sides">
            <div class="stack">
                {keyed(roles, move |headings| headings.map(|headings| columns(form, &headings)).into_content())}
                <div class="mapping-fields">{currency_and_encoding(form)}</div>
                {keyed(tax, move |tax| tax.map(|(may_lack, classes)| tax_rates(form, may_lack, classes)).into_content())}
            </div>
            <div class="stack" role="status">{keyed(outcome, |seen| seen.map(result).into_content())}</div>
        </div>
    };
    let cancel = button(t!("cancel")).on_click(move || finish.run(None));
    let card = card(t!("mapping-title", name = name)).about(t!("mapping-about")).action(cancel);
    let card = card.command(form, true, button(t!("mapping-import")), submit, fields);
    html! { <div class="mapping" data-unkept=true tabindex="-1">{card}</div> }
}

fn first_rows((format, headings, rows): (Option<Format>, Vec<String>, Vec<Vec<String>>)) -> AnyView {
    let Some(format) = format.filter(|_| !headings.is_empty()) else { return nothing() };
    let line = |cells: &Vec<String>| html! { <tr>{each(cells, |text| html! { <td dir="auto">{text}</td> })}</tr> };
    html! {
        <p class="muted">{t!("mapping-read-as", format = locale::variant("format", format))}</p>
        <div class="first-rows" role="region" tabindex="0" aria-label=t!("mapping-rows")>
            <table>
                <thead><tr>{each(&headings, |heading| html! { <th scope="col" dir="auto">{heading}</th> })}</tr></thead>
                <tbody>{each(&rows, line)}</tbody>
            </table>
        </div>
    }
}

fn columns(form: Form<FileChoices>, headings: &[String]) -> AnyView {
    let select = |&role: &ColumnRole| {
        let heading = Field::new(
            move || form.draft.with(|draft| draft.columns.get(&role).cloned().unwrap_or_default()),
            move |heading| {
                form.task.problem.set(None);
                form.draft.update(|draft| _ = draft.columns.insert(role, heading));
            },
        );
        let options = headings.iter().map(|heading| (heading.clone(), heading.clone()));
        heading
            .label(locale::variant("column", role))
            .select([(String::new(), t!("column-none"))].into_iter().chain(options))
    };
    let (usual, others) = ColumnRole::ALL.split_at(USUAL_ROLES);
    html! {
        <div class="mapping-fields">{each(usual, &select)}</div>
        <details class="disclosure">
            <summary>{t!("mapping-more")}</summary>
            <div class="mapping-fields">{each(others, &select)}</div>
        </details>
    }
}

fn currency_and_encoding(form: Form<FileChoices>) -> AnyView {
    let named =
        |name: &str| (name.to_owned(), format!("{} ({name})", t!(format!("encoding-{}", name.replace('_', "-")))));
    // Headings read differently in another encoding, so their columns are proposed again.
    let encoding = Field::new(
        move || form.draft.with(|draft| draft.encoding.clone()),
        move |encoding| {
            form.task.problem.set(None);
            form.draft.update(|draft| (draft.encoding, draft.columns) = (encoding, Default::default()));
        },
    );
    let encodings = [(String::new(), "UTF-8".to_owned())].into_iter().chain(ENCODINGS.map(named));
    html! {
        {form.field("currency", |draft| &mut draft.currency).label(t!("currency")).hint(t!("import-currency-hint")).text()}
        {encoding.label(t!("encoding")).hint(t!("encoding-hint")).select(encodings)}
    }
}

fn tax_rates(form: Form<FileChoices>, may_lack_tax: bool, classes: Vec<String>) -> AnyView {
    let standard = form.field("tax_rate", |draft| &mut draft.tax_rate);
    let class_rate = move |class: &String| {
        let name = StoredValue::new(class.clone());
        let rate = Field::new(
            move || form.draft.with(|draft| draft.tax_classes.get(&name.get_value()).cloned().unwrap_or_default()),
            move |rate| form.draft.update(|draft| _ = draft.tax_classes.insert(name.get_value(), rate)),
        );
        rate.label(t!("tax-class-rate", class = class)).text()
    };
    let adds_tax = move || standard.get().contains(|c| ('1'..='9').contains(&c));
    let hint = if may_lack_tax { t!("tax-rate-asked") } else { t!("tax-rate-hint") };
    html! {
        <div class="mapping-fields">
            {standard.label(t!("tax-rate")).hint(hint).text()}
            {keyed(adds_tax, move |adds_tax| each(classes.iter().filter(|_| adds_tax), class_rate))}
        </div>
    }
}

fn result(FilePreview { product, report, problem, .. }: FilePreview) -> AnyView {
    let (Some(product), Some(report)) = (product, report) else {
        return problem.map(|problem| note(Tone::Info, locale::problem(&problem))).into_content();
    };
    let first_problem = report.skipped.first().map(|first| {
        let line = first.place.strip_prefix("line ").map(|number| t!("report-line", line = number));
        let first = t!(
            "labelled",
            label = line.unwrap_or_else(|| locale::reason(&first.place)),
            text = locale::reason(&first.why)
        );
        note(Tone::Warning, titled(t!("report-problems", count = report.problems), first))
    });
    html! {
        <p>{t!("mapping-counts", products = report.products, variants = report.variants)}</p>
        {widget::carousel(json!({ "items": [{ "product": product, "can_add_to_cart": false }] }))}
        {first_problem}
    }
}

//! Connects a language model to the site: a provider, a key, one of its models, and a test.

use aisle_api::models::{
    ModelConnection, ModelFailure, ModelList, ModelProvider, ModelStatus, ModelTrial, REASONING_EFFORTS,
};

use crate::prelude::*;

const PATH: &str = "model/connection";

pub fn view() -> AnyView {
    let (saved, status) = (fetch::<Option<ModelConnection>>(PATH), fetch::<ModelStatus>("model"));
    let disconnect = move || {
        confirm(t!("model-disconnect"), t!("model-disconnect-about"), t!("model-disconnect"), move || async move {
            api::delete(PATH).await?;
            discard_drafts(&href("model"));
            saved.set(None);
            status.reload();
            Ok(())
        });
    };
    let action = move || saved.get().flatten().map(|_| button(t!("model-disconnect")).danger().on_click(disconnect));
    let answers = status.view(|status| match status.answering_model {
        Some(name) => note(Tone::Good, t!("model-answers", model = name)),
        None => note(Tone::Neutral, t!("model-built-in-answers")),
    });
    let on_save = move |connection| {
        saved.set(Some(connection));
        status.reload();
    };
    let content = saved.view(move |connection| editor(connection, on_save));
    page(t!("model-title")).about(t!("model-about")).narrow().action(action).body(html! { {answers} {content} })
}

fn editor(saved: Option<ModelConnection>, on_save: impl Fn(ModelConnection) + Copy + 'static) -> AnyView {
    let (is_connected, form) = (saved.is_some(), Form::new(saved.unwrap_or_default()).kept("model"));
    let (list, trial) = (RwSignal::new(ModelList::default()), RwSignal::new(None::<ModelTrial>));
    let (listing, testing) = (Task::default(), Task::default());
    // A problem with a field shows beside that field, whichever button met it.
    let at_field = move |result: api::Result| {
        form.task.problem.set(result.err());
        Ok(())
    };
    let load_list = move || {
        listing.run(async move {
            at_field(api::post("model/list", &form.draft.get_untracked()).await.map(|loaded| list.set(loaded)))
        });
    };
    let test = move || {
        trial.set(None);
        testing.run(async move {
            at_field(api::post("model/test", &form.draft.get_untracked()).await.map(|done| trial.set(Some(done))))
        });
    };
    // Azure lists models and not deployments, so a compatible server's is typed unless its list is asked for.
    if is_connected && form.saved().provider != ModelProvider::Compatible {
        load_list();
    }
    let choose = move |provider| {
        let saved = form.saved();
        form.draft.set(if saved.provider == provider {
            saved
        } else {
            ModelConnection { provider, ..Default::default() }
        });
        list.set(ModelList::default());
        trial.set(None);
    };
    let provider = Field::new(move || form.draft.get().provider, choose);
    let providers = ModelProvider::ALL.map(|provider| (provider, locale::variant("model-provider", provider)));
    let fields = html! {
        {provider.label(t!("model-provider")).select(providers)}
        {keyed(move || provider.get(), move |_| access(form))}
        <div class="row">{button(t!("model-list")).icon(icon::REFRESH).busy(listing).on_click(load_list)}</div>
        <div role="status">{move || list.get().failure.map(explain)}</div>
        {keyed(move || list.get().models, move |models| model(form, models))}
        {keyed(move || provider.get().takes_reasoning_effort(), move |takes| takes.then(|| effort(form)).into_content())}
    };
    let save = move |edit: ModelConnection| async move {
        let saved = form.replace_with(PATH, edit, Option::unwrap_or_default, Ok).await?;
        toast(t!("saved"));
        on_save(saved);
        browser::focus("main h1");
        Ok(())
    };
    let save_button = button(t!("save")).disabled(move || !form.is_changed());
    html! {
        {card(t!("model-connection")).command(form, true, save_button, save, fields)}
        {card(t!("model-test")).about(t!("model-test-about")).body(html! {
            <div class="row">{button(t!("model-test-run")).icon(icon::PLAY).busy(testing).on_click(test)}</div>
            <div role="status">{move || trial.get().map(verdict)}</div>
            {move || trial.get().filter(|trial| trial.failure.is_none()).map(|trial| html! {
                <div class="widget-frame">{widget::transcript(locale::tag, move || trial.messages.clone().into())}</div>
            })}
        })}
    }
}

fn access(form: Form<ModelConnection>) -> AnyView {
    let draft = form.draft.get_untracked();
    let address = (draft.provider == ModelProvider::Compatible).then(|| {
        let address = form.field("address", |edit| &mut edit.address).label(t!("address"));
        address.placeholder("https://models.example/v1").hint(t!("model-address-hint")).input("url", "off")
    });
    let hint = match draft.key_ending {
        Some(ending) => t!("model-key-kept", ending = ending),
        None => t!("model-key-hint"),
    };
    let key = form.field("key", |edit| &mut edit.key).label(t!("model-key")).hint(hint);
    html! { {address} {key.input("password", "new-password")} }
}

/// A name can be typed until there is a list, since not every server has one.
fn model(form: Form<ModelConnection>, mut models: Vec<String>) -> AnyView {
    let field = form.field("model", |edit| &mut edit.model);
    if models.is_empty() {
        return field.label(t!("version-model")).hint(t!("model-name-hint")).text();
    }
    if !models.contains(&field.get()) {
        models.insert(0, field.get());
    }
    let option = |id: String| (id.clone(), if id.is_empty() { t!("model-choose") } else { id });
    field.label(t!("version-model")).select(models.into_iter().map(option))
}

fn effort(form: Form<ModelConnection>) -> AnyView {
    let options = REASONING_EFFORTS.map(|effort| (effort.to_owned(), effort.to_owned()));
    let field = form.field("reasoning_effort", |edit| &mut edit.reasoning_effort).label(t!("model-effort"));
    field.hint(t!("model-effort-hint")).select([(String::new(), t!("model-effort-default"))].into_iter().chain(options))
}

fn verdict(trial: ModelTrial) -> AnyView {
    match (trial.failure, trial.shows_card) {
        (Some(failure), _) => explain(failure),
        (None, Some(false)) => note(Tone::Warning, t!("model-test-no-card")),
        (None, _) => note(Tone::Good, t!("model-test-passed", milliseconds = trial.milliseconds.unsigned_abs())),
    }
}

fn explain(ModelFailure { cause, detail }: ModelFailure) -> AnyView {
    let detail = (!detail.is_empty()).then(|| html! { <p class="hint"><bdi>{locale::reason(&detail)}</bdi></p> });
    note(Tone::Bad, html! { <p>{locale::variant("model-failure", cause)}</p> {detail} })
}

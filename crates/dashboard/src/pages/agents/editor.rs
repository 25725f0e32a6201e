//! One agent. Its tabs edit one version, which the address names, and one bar saves them all.

use aisle_api::{
    agents::{Agent, AgentEdit, Version, VersionSpec},
    custom_tools::ToolSummary,
};

use super::{capabilities, instructions, presence_badge, versions};
use crate::prelude::*;

/// What a form had sent as a new version, and what had been typed by the time that it was saved.
type TypedSince = StoredValue<Option<(VersionSpec, VersionSpec)>>;

#[derive(Clone, Copy)]
pub(super) struct Editor {
    pub agent: RwSignal<Agent>,
    pub versions: RwSignal<Vec<Version>>,
    /// The version that the form began from.
    pub edited: Memo<Version>,
    form: Form<VersionSpec>,
    task: Task,
    typed_since: TypedSince,
}

pub fn view() -> AnyView {
    let path = format!("agents/{}", address::param("agent"));
    load(move || read(path.clone())).view(|(agent, versions)| {
        let (agent, versions) = (RwSignal::new(agent), RwSignal::new(versions));
        let edited = Memo::new(move |_| {
            let named = address::query("version");
            versions.get().into_iter().find(|version| version.id == named).unwrap_or_else(|| agent.get().live)
        });
        let (task, typed_since) = (Task::default(), TypedSince::default());
        let editor = move |id: String| {
            let tab_of = |field: &str| if ["blocks", "model", "label"].contains(&field) { "" } else { "capabilities" };
            let form = Form::new(edited.get().spec).kept_for("version", &id).on_tabs("tab", tab_of);
            let typed = typed_since.try_update_value(Option::take).flatten();
            typed.into_iter().for_each(|(sent, typed)| form.restore(sent, typed));
            let editor = Editor { agent, versions, edited, form, task, typed_since };
            keyed(move || agent.get(), move |agent| editor.page(&agent))
        };
        keyed(move || edited.get().id, editor)
    })
}

async fn read(path: String) -> api::Result<(Agent, Vec<Version>)> {
    Ok((api::get(&path).await?, api::get(format!("{path}/versions")).await?))
}

/// A locked version may name a tool that has since been deleted, which a new version cannot.
async fn without_deleted_tools(mut spec: VersionSpec) -> api::Result<VersionSpec> {
    if !spec.custom_tools.is_empty() {
        let tools: Vec<ToolSummary> = api::get("custom-tools").await?;
        spec.custom_tools.retain(|used| tools.iter().any(|tool| tool.id == used.id));
    }
    Ok(spec)
}

impl Editor {
    fn page(self, agent: &Agent) -> AnyView {
        let (form, can_edit) = (self.form, session::can_edit(Area::Agents));
        let names =
            [("", "agent-instructions"), ("capabilities", "agent-capabilities"), ("versions", "agent-versions")];
        let tab = move |tab: String| {
            let fields = match tab.as_str() {
                "versions" => return versions::view(self),
                "capabilities" => capabilities::view(form),
                _ => instructions::view(form),
            };
            html! { <fieldset class="stack" disabled=!can_edit>{fields}</fieldset> }
        };
        let content = html! {
            <div class="stack">
                {keyed(|| address::query("tab"), tab)}
                {form.problem()}
                {save_bar(move || self.status(), if can_edit { self.buttons() } else { view_only() })}
            </div>
        };
        page(agent.name.clone())
            .narrow()
            .back(t!("agents-title"), href("agents"))
            .badge(presence_badge(agent))
            .action(button(t!("agent-try")).icon(icon::PLAY).busy(self.task).on_click(move || self.try_out()))
            .action(can_edit.then(|| self.menu(agent)))
            .body(html! {
                {(agent.answers_site && !agent.is_online).then(|| note(Tone::Warning, t!("agent-offline-about")))}
                {tabs(t!("agent"), "tab", names.map(|(tab, label)| (tab, t!(label))).into())}
                {form.element(move |spec| self.save(spec, self.edited.get_untracked().is_locked), content)}
            })
    }

    fn status(self) -> String {
        let Version { id, number, is_locked, .. } = self.edited.get();
        let is_live = self.agent.with(|agent| agent.live.id == id);
        let state = t!(if is_live { "version-is-live" } else { "version-is-not-live" }, number = number);
        if is_locked { format!("{state} {}", t!("version-is-locked")) } else { state }
    }

    fn buttons(self) -> AnyView {
        let form = self.form;
        let state = move || self.edited.with(|of| (of.is_locked, self.agent.with(|agent| agent.live.id == of.id)));
        keyed(state, move |(is_locked, is_live)| {
            let saving = |label| button(label).disabled(move || !form.is_changed());
            let as_new = move || form.task.run_quietly(self.save(form.draft.get_untracked(), true));
            let go_live = button(t!("version-make-live")).disabled(move || form.is_changed());
            html! {
                {form.discard_button()}
                {(!is_live).then(|| go_live.on_click(move || self.make_live(&self.edited.get_untracked())))}
                {(!is_locked).then(|| saving(t!("version-save-new")).on_click(as_new))}
                {saving(t!(if is_locked { "version-save-new" } else { "save" })).primary().busy(form.task).submit()}
            }
        })
    }

    pub fn path(self) -> String {
        self.agent.with_untracked(|agent| format!("agents/{}", agent.id))
    }

    async fn save(self, spec: VersionSpec, as_new: bool) -> api::Result {
        let (form, all) = (self.form, format!("{}/versions", self.path()));
        let saved: api::Result<Version> = if as_new {
            api::post(&all, &without_deleted_tools(spec.clone()).await?).await
        } else {
            let path = format!("{all}/{}", self.edited.get_untracked().id);
            form.replace_with(path, spec.clone(), |current: Version| current.spec, Ok).await
        };
        // After a refusal too, since the version may have been locked meanwhile.
        if let Ok(versions) = api::get(&all).await {
            self.versions.set(versions);
        }
        let saved = saved?;
        if as_new {
            self.typed_since
                .set_value(Some((spec.clone(), form.draft.get_untracked())).filter(|(_, typed)| *typed != spec));
            form.forget_draft();
        } else {
            form.accept(&spec, saved.spec);
        }
        address::set_query(&[("version", &saved.id)]);
        toast(t!("version-saved", number = saved.number));
        Ok(())
    }

    pub fn make_live(self, version: &Version) {
        // The form stays on its version, where it would follow the live one.
        address::set_query(&[("version", &self.edited.get_untracked().id)]);
        let edit = AgentEdit { live_version_id: Some(version.id.clone()), ..AgentEdit::default() };
        let news = t!("version-went-live", number = version.number);
        let go_live = move || self.task.run(self.change(edit.clone(), news.clone()));
        self.task.run(crate::pages::misses::check_results::before_going_live(version.id.clone(), go_live));
    }

    async fn change(self, edit: AgentEdit, news: String) -> api::Result {
        self.agent.set(api::patch(self.path(), &edit).await?);
        toast(news);
        browser::once_drawn(|| browser::focus("h1"));
        Ok(())
    }

    fn try_out(self) {
        let (form, Version { id, .. }) = (self.form, self.edited.get_untracked());
        let open = |id: &str| address::go(&href(&format!("playground?version={id}")));
        if !untrack(|| form.is_changed()) {
            return open(&id);
        }
        form.task.run_quietly(async move {
            let draft = without_deleted_tools(form.draft.get_untracked()).await?;
            let stored: Version = api::post(format!("{}/drafts", self.path()), &draft).await?;
            open(&format!("{}&from={id}", stored.id));
            Ok(())
        });
    }

    fn menu(self, agent: &Agent) -> AnyView {
        let act = |symbol, label: &str, edit: AgentEdit| {
            menu_action(symbol, t!(label), move || self.task.run(self.change(edit.clone(), t!("saved"))))
        };
        let presence = |is_online| AgentEdit { is_online: Some(is_online), ..AgentEdit::default() };
        let take_offline = move || {
            let work = move || self.change(presence(false), t!("saved"));
            confirm(t!("agent-offline-question"), t!("agent-offline-about"), t!("agent-take-offline"), work);
        };
        let presence = match (agent.is_online, agent.answers_site) {
            (true, true) => menu_action(icon::PLUG, t!("agent-take-offline"), take_offline),
            (true, false) => act(icon::PLUG, "agent-take-offline", presence(false)),
            (false, _) => act(icon::PLUG, "agent-bring-online", presence(true)),
        };
        let mut items = vec![menu_action(icon::EDIT, t!("rename"), move || self.rename()), presence];
        if !agent.answers_site {
            // Choosing an agent that is offline would silence the site.
            let choice = AgentEdit { answers_site: true, is_online: Some(true), ..AgentEdit::default() };
            items.push(act(icon::CHAT, "agent-choose", choice));
            items.push(menu_delete(&agent.name, t!("agent-delete-about"), self.path(), || {
                discard_drafts(&untrack(address::path));
                address::go(&href("agents"));
            }));
        }
        menu(t!("actions-for", name = agent.name), items)
    }

    fn rename(self) {
        let field = |form: Form<String>| form.field("name", |name| name).label(t!("name")).text();
        let submit = move |name| self.change(AgentEdit { name: Some(name), ..AgentEdit::default() }, t!("saved"));
        save_dialog(t!("rename"), self.agent.get_untracked().name, field, submit);
    }
}

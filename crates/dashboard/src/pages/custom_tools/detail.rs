//! One custom tool: its configuration, description, test panel, recent calls and agents.

use aisle_api::{
    Check,
    custom_tools::{CustomTool, QuestionKind, ToolSpec, ToolStatus},
};

use super::{config, create::naming, history, parameters, results, status_badge, trial};
use crate::prelude::*;

const TABS: [(&str, &str); 5] = [
    ("", "tool-configuration"),
    ("description", "description"),
    ("test", "tool-test"),
    ("calls", "tool-calls"),
    ("agents", "used-by"),
];

#[derive(Clone, Copy)]
pub(super) struct Editor {
    pub tool: RwSignal<CustomTool>,
    pub form: Form<ToolSpec>,
    task: Task,
}

pub fn view() -> AnyView {
    fetch::<CustomTool>(format!("custom-tools/{}", address::param("tool"))).view(|tool| {
        let form = Form::new(tool.spec.clone()).kept("tool").on_tabs("tab", tab_of);
        let editor = Editor { form, tool: RwSignal::new(tool), task: Task::default() };
        keyed(move || editor.tool.with(|tool| (tool.spec.name.clone(), tool.status)), move |_| editor.page())
    })
}

fn tab_of(field: &str) -> &'static str {
    if ["name", "slug", "description", "tags", "question_kinds"].contains(&field) { "description" } else { "" }
}

impl Editor {
    fn page(self) -> AnyView {
        let tool = self.tool.get();
        let off = tool.off_reason.map(|reason| note(Tone::Warning, locale::variant("tool-off", reason)));
        page(tool.spec.name.clone())
            .narrow()
            .about(format!("{} · {}", locale::variant("tool-kind", tool.spec.config.kind()), tool.spec.slug))
            .back(t!("tools-title"), href("tools"))
            .badge(move || self.tool.with(|tool| status_badge(tool.status, tool.has_unpublished_changes)))
            .action(self.publish_button())
            .action(self.menu(&tool))
            .body(html! {
                {off}
                {tabs(t!("tool"), "tab", TABS.map(|(tab, label)| (tab, t!(label))).into())}
                {keyed(|| address::query("tab"), move |tab| self.tab(&tab))}
            })
    }

    fn tab(self, tab: &str) -> AnyView {
        let (form, tool) = (self.form, self.tool.get());
        let kind = tool.spec.config.kind();
        let cards = match tab {
            "test" => return html! { {trial::view(self)} {self.with_save_bar(nothing())} },
            "calls" => return history::calls(self.path()),
            "agents" => return history::users(tool.used_by),
            "description" => description(form, tool.is_slug_fixed),
            _ => html! {
                {card(t!("tool-configuration")).body(html! { {config::essentials(form, kind)} {config::extras(form, kind)} })}
                {parameters::view(form, kind)}
                {results::view(form)}
                {behaviour(form)}
            },
        };
        self.with_save_bar(cards)
    }

    fn with_save_bar(self, cards: AnyView) -> AnyView {
        let form = self.form;
        let save = button(t!("save")).primary().disabled(move || !form.is_changed()).busy(form.task).submit();
        let save = html! { {form.discard_button()}{save} };
        let content = html! { <div class="stack">{cards}{form.problem()}{save_bar(move || self.status(), save)}</div> };
        form.element(move |spec| self.save(spec), content)
    }

    fn status(self) -> String {
        t!(self.tool.with(|tool| match tool.status {
            ToolStatus::Draft => "custom-tool-draft-hint",
            ToolStatus::Deactivated => "custom-tool-off-hint",
            ToolStatus::Published if tool.has_unpublished_changes => "custom-tool-changed-hint",
            ToolStatus::Published => "custom-tool-published-hint",
        }))
    }

    pub fn path(self) -> String {
        self.tool.with_untracked(|tool| format!("custom-tools/{}", tool.id))
    }

    pub async fn save(self, sent: ToolSpec) -> api::Result {
        let mut spec = sent.clone();
        spec.follow_template(&self.form.saved());
        let checked = |mut spec: ToolSpec| spec.check().map(|()| spec);
        let saved = self.form.replace_with(self.path(), spec, |current: CustomTool| current.spec, checked).await?;
        self.adopt(&sent, saved);
        toast(t!("saved"));
        Ok(())
    }

    fn adopt(self, sent: &ToolSpec, tool: CustomTool) {
        self.form.accept(sent, tool.spec.clone());
        self.tool.set(tool);
    }

    fn switch(self, action: &'static str, news: &'static str) {
        self.task.run(async move {
            let before = self.tool.get_untracked().spec;
            self.adopt(&before, api::post(format!("{}/{action}", self.path()), &()).await?);
            toast(t!(news));
            browser::once_drawn(|| browser::focus("h1"));
            Ok(())
        });
    }

    fn publish_button(self) -> AnyView {
        let is_current =
            move || self.tool.with(|tool| tool.status == ToolStatus::Published && !tool.has_unpublished_changes);
        let publish = button(t!("tool-publish")).primary().disabled(move || is_current() || self.form.is_changed());
        publish.busy(self.task).on_click(move || self.switch("publish", "tool-was-published"))
    }

    fn menu(self, tool: &CustomTool) -> AnyView {
        let deactivate = move || self.switch("deactivate", "tool-was-deactivated");
        let items = [
            Some(menu_link(icon::EXTERNAL, t!("documentation"), super::MANUAL.to_owned())),
            (tool.status != ToolStatus::Deactivated)
                .then(|| menu_action(icon::PLUG, t!("tool-deactivate"), deactivate)),
            Some(menu_delete(&tool.spec.name, t!("tool-delete-about"), self.path(), || {
                discard_drafts(&untrack(address::path));
                address::go(&href("tools"));
            })),
        ];
        menu(t!("actions-for", name = tool.spec.name), items.into_iter().flatten().collect())
    }
}

fn description(form: Form<ToolSpec>, is_slug_fixed: bool) -> AnyView {
    let kinds = form.field("question_kinds", |spec| &mut spec.question_kinds);
    let kind = |kind| kinds.has(kind).label(locale::variant("question-kind", kind)).checkbox();
    let tags = form.field("tags", |spec| &mut spec.tags).label(t!("tool-tags")).hint(t!("tool-tags-hint"));
    html! {
        {card(t!("tool-naming")).body(html! { {naming(form, is_slug_fixed)} {tags.commas()} })}
        {card(t!("question-kinds"))
            .about(t!("question-kinds-about"))
            .body(html! { <div class="columns">{each(QuestionKind::ALL, kind)}</div> })}
    }
}

fn behaviour(form: Form<ToolSpec>) -> AnyView {
    let direct = form.field("allows_direct_call", |spec| &mut spec.allows_direct_call).label(t!("tool-direct"));
    card(t!("tool-behaviour")).body(html! {
        {form.field("writes", |spec| &mut spec.writes).label(t!("tool-writes")).hint(t!("tool-writes-hint")).checkbox()}
        {direct.hint(t!("tool-direct-hint")).checkbox()}
        {form.field("timeout_ms", |spec| &mut spec.timeout_ms).label(t!("tool-timeout")).number()}
    })
}

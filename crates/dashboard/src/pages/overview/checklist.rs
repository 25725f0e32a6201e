//! The steps from a new site to a working chat. Each is ticked by what it brings about.

use aisle_api::{
    catalog::Status, conversations::ConversationPage, install::Install, models::ModelStatus, pages::PagesStatus,
};

use crate::prelude::*;

#[derive(Clone, Copy, PartialEq)]
enum Step {
    Catalog,
    Pages,
    Playground,
    Install,
    Model,
}

const STEPS: [(Step, &[Area]); 5] = [
    (Step::Catalog, &[Area::Catalog]),
    (Step::Pages, &[Area::Catalog]),
    (Step::Playground, &[Area::Agents]),
    (Step::Install, &[Area::Settings, Area::Conversations]),
    (Step::Model, &[Area::Agents]),
];

impl Step {
    async fn begun_at(self) -> api::Result<Option<i64>> {
        api::get(format!("first-steps/{}", self.name())).await
    }

    async fn is_done(self) -> api::Result<bool> {
        Ok(match self {
            Self::Catalog => api::get::<Status>("catalog").await?.source.is_some(),
            Self::Pages => api::get::<PagesStatus>("pages/status").await?.stored.is_some(),
            Self::Playground => self.begun_at().await?.is_some(),
            Self::Install => {
                // Until the server is public, an earlier conversation is likely to be the demo shop's.
                let since =
                    if api::get::<Install>("install").await?.is_public { Some(0) } else { self.begun_at().await? };
                let latest = api::get::<ConversationPage>("conversations?limit=1").await?.conversations.pop();
                latest.zip(since).is_some_and(|(latest, since)| latest.created_at > since)
            }
            Self::Model => {
                let model: ModelStatus = api::get("model").await?;
                model.answering_model.or(model.default_model).is_some()
            }
        })
    }

    /// Its page, and its part of its messages' ids.
    fn name(self) -> &'static str {
        ["catalog", "pages", "playground", "install", "model"][self as usize]
    }
}

pub fn view() -> AnyView {
    let steps = load(|| async {
        let mut steps = Vec::new();
        for (step, _) in STEPS.into_iter().filter(|(_, areas)| areas.iter().copied().all(session::can_view)) {
            steps.push((step, step.is_done().await?));
        }
        Ok(steps)
    });
    steps.view(|steps| {
        if steps.is_empty() {
            return card(t!("setup")).body(html! { <p class="muted">{t!("setup-not-yours")}</p> });
        }
        let done = steps.iter().filter(|(_, is_done)| *is_done).count();
        let next = steps.iter().find(|(_, is_done)| !is_done).map(|(step, _)| *step);
        let count = t!("progress-count", done = done, total = steps.len());
        let items = each(steps, |(step, is_done)| item(step, is_done, next == Some(step)));
        let tone = if next.is_some() { Tone::Neutral } else { Tone::Good };
        card(t!("setup")).action(badge(tone, count)).body(html! { <ol class="steps">{items}</ol> })
    })
}

fn item(step: Step, is_done: bool, is_next: bool) -> AnyView {
    let text = |part: &str| t!(format!("step-{}{part}", step.name()));
    let action = Some(button(text("-action"))).map(|action| if is_next { action.primary() } else { action });
    let action = action.filter(|_| !is_done).map(|action| match step {
        Step::Model if !session::can_view(Area::Administration) => nothing(),
        _ => action.link(href(step.name())),
    });
    html! {
        <li data-done=is_done>
            <span class="step-mark" role="img" aria-label=if is_done { t!("step-done") } else { t!("step-to-do") }>
                {is_done.then(|| icon(icon::CHECK))}
            </span>
            <div>
                <h3>{text("")}</h3>
                {(!is_done).then(|| html! { <p class="muted">{text("-about")}</p> })}
            </div>
            {action}
        </li>
    }
}

//! How a run of the checks went, and the dialog that runs them before a version goes live.

use aisle_api::checks::{CheckOutcome, CheckResult, CheckRun, NewCheckRun, ReplyCheck};

use super::checks::PATH;
use crate::prelude::*;

/// A version's latest run, which is read again while it goes on.
pub(super) fn watch(version_id: impl Fn() -> String + 'static) -> Remote<Option<CheckRun>> {
    let run =
        load(move || api::get::<Option<CheckRun>>(format!("insights/check-runs/{}", browser::encode(&version_id()))));
    run.poll(500, |run| run.as_ref().is_some_and(|run| run.is_running))
}

pub(super) fn summary(run: Remote<Option<CheckRun>>) -> AnyView {
    let text = move || {
        run.get().map(|run| match run {
            None => t!("checks-never-run"),
            Some(run) if run.is_running => t!("checks-running", done = run.results.len(), total = run.total),
            Some(run) => {
                let passed = t!("checks-passed", passed = run.count(CheckOutcome::Passed), total = run.total);
                format!("{passed} · {}", locale::ago(run.started_at))
            }
        })
    };
    html! { <p class="muted" role="status">{text}</p> }
}

pub(super) fn describe(check: &ReplyCheck) -> AnyView {
    let shows = check.shows.as_ref().map(|product| t!("check-must-show", product = product.title));
    let says = (!check.says.is_empty()).then(|| t!("check-must-say", words = check.says));
    let wanted = Vec::from_iter(shows.into_iter().chain(says)).join(" · ");
    titled(html! { <bdi>{check.visit.messages.join(" → ")}</bdi> }, wanted)
}

pub(super) fn outcome(result: Option<&CheckResult>) -> AnyView {
    let Some(CheckResult { outcome, said, shown, .. }) = result else {
        return badge(Tone::Neutral, t!("check-not-run"));
    };
    let tone = [Tone::Good, Tone::Bad, Tone::Warning][*outcome as usize];
    let reply = (*outcome == CheckOutcome::Failed).then(|| {
        let shown = (!shown.is_empty()).then(|| t!("check-shown", products = shown.join(", ")));
        html! { <p class="hint answer-text" dir="auto">{said}</p> <p class="hint">{shown}</p> }
    });
    html! { <div>{badge(tone, locale::variant("check", outcome))}{reply}</div> }
}

/// Calls `go_live` at once if there are no checks, and otherwise once the member has seen how the version does.
pub async fn before_going_live(version_id: String, go_live: impl Fn() + Clone + Send + Sync + 'static) -> api::Result {
    let checks: Vec<ReplyCheck> = api::get(PATH).await?;
    if checks.is_empty() {
        // The caller's task must have ended, since `go_live` starts it again.
        browser::once_drawn(go_live);
        return Ok(());
    }
    api::post::<CheckRun>("insights/check-runs", &NewCheckRun { version_id: version_id.clone() }).await?;
    open_dialog(t!("checks-before-live"), move || {
        let (version_id, checks, go_live) = (version_id.clone(), checks.clone(), go_live.clone());
        let run = watch(move || version_id.clone());
        let troubles = move |results: Vec<CheckResult>| {
            let troubled = results.iter().filter(|result| result.outcome != CheckOutcome::Passed);
            let named =
                troubled.filter_map(|result| Some((checks.iter().find(|it| it.id == result.check_id)?, result)));
            each(named, |(check, result)| html! { <li>{describe(check)}{outcome(Some(result))}</li> })
        };
        let has_passed = move || run.get().flatten().is_some_and(|run| run.count(CheckOutcome::Passed) == run.total);
        let confirm = move |has_passed| {
            let go_live = go_live.clone();
            let action =
                if has_passed { button(t!("version-make-live")).primary() } else { button(t!("checks-live-anyway")) };
            action.on_click(move || {
                close_dialog();
                go_live();
            })
        };
        html! {
            {summary(run)}
            <ul class="check-troubles">{keyed(move || run.get().flatten().unwrap_or_default().results, troubles)}</ul>
            <div class="dialog-actions">{button(t!("cancel")).on_click(close_dialog)}{keyed(has_passed, confirm)}</div>
        }
    });
    Ok(())
}

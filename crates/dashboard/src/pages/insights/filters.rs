//! The controls for the range of days and the version.

use aisle_api::insights::{Insights, SAMPLE_VERSION, VersionFigures};

use super::measure::day_after;
use crate::prelude::*;

const USUAL_DAYS: [i32; 5] = [1, 7, 30, 90, 365];
/// Stands for any other range.
const OTHER: i32 = 0;

pub fn view(report: Remote<Insights>) -> AnyView {
    // The last report stays, so that a range which was refused can be corrected.
    let last = Memo::new(move |last: Option<&Option<Insights>>| report.get().or_else(|| last.cloned().flatten()));
    let read =
        move |part: fn(&Insights) -> &String| last.with(|last| last.as_ref().map(part).cloned().unwrap_or_default());
    let day = move |name: &'static str, part| {
        Some(address::query(name)).filter(|day| !day.is_empty()).unwrap_or_else(|| read(part))
    };
    let (from, to) = (move || day("from", |report| &report.from), move || day("to", |report| &report.to));
    let today = move || read(|report| &report.today);

    let length = move || {
        let is_chosen = |days: &i32| to() == today() && from() == day_after(&today(), 1 - days);
        USUAL_DAYS.into_iter().find(is_chosen).unwrap_or(OTHER)
    };
    let choose = move |days| match days {
        OTHER => browser::focus(".insight-filters [type=date]"),
        _ => address::set_query(&[("from", &day_after(&untrack(today), 1 - days)), ("to", "")]),
    };
    let lengths =
        USUAL_DAYS.map(|days| (days, if days == 1 { t!("overview-today") } else { t!("range-last", count = days) }));
    let lengths = lengths.into_iter().chain([(OTHER, t!("range-other"))]);
    // While a year is being typed, the control gives days such as 0002-01-31.
    let is_typed = |day: &str| day.len() == "2027-01-31".len() && day >= "2000";
    let set_from = move |day: String| _ = is_typed(&day).then(|| address::set_query(&[("from", &day)]));
    let set_to =
        move |day: String| _ = is_typed(&day).then(|| address::set_query(&[("from", &untrack(from)), ("to", &day)]));

    let versions = Memo::new(move |_| {
        let named = |version: &VersionFigures| (version.version_id.clone(), version_name(version));
        let mut all = last.with(|last| Vec::from_iter(last.iter().flat_map(|report| &report.versions).map(named)));
        let chosen = address::query("version");
        all.retain(|(id, _)| !id.is_empty());
        if !chosen.is_empty() && all.iter().all(|(id, _)| *id != chosen) {
            all.push((chosen, t!("version-unused")));
        }
        all.insert(0, (String::new(), t!("version-all")));
        all
    });
    html! {
        <div class="toolbar insight-filters">
            {Field::new(length, choose).label(t!("range")).select(lengths)}
            {move || Field::query("version").label(t!("insights-version")).select(versions.get())}
            {Field::new(from, set_from).label(t!("range-from")).input("date", "off")}
            {Field::new(to, set_to).label(t!("range-to")).input("date", "off")}
        </div>
    }
}

pub fn version_name(version: &VersionFigures) -> String {
    match version.version_number {
        _ if version.version_id == SAMPLE_VERSION => t!("version-sample"),
        0 => t!("version-deleted"),
        number => t!("version-named", agent = version.agent_name, number = number),
    }
}

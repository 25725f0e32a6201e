//! One figure over time, as columns and as a table.

use aisle_api::insights::{DayFigures, Figure, Insights};

use super::measure::{Measure, days_text};
use crate::prelude::*;

/// A longer range gets a column for each week, or for each few weeks.
const MAX_COLUMNS: usize = 62;
const MAX_DAY_LABELS: usize = 7;

struct Column {
    days: String,
    first_day: String,
    value: f64,
    link: String,
}

pub fn view(report: &Insights) -> AnyView {
    let others =
        [Figure::Shown, Figure::Clicks, Figure::Adds, Figure::HandOvers, Figure::GoodRatings, Figure::BadRatings];
    let mut measures = Measure::headline(report);
    measures.extend(others.into_iter().chain([Figure::Tokens]).map(Measure::of));
    let options = Vec::from_iter(measures.iter().map(|measure| (measure.id(), measure.label(report))));
    let chosen = Memo::new(move |_| {
        let id = address::query("chart");
        measures.iter().find(|measure| measure.id() == id).unwrap_or(&measures[0]).clone()
    });
    let choice = Field::new(move || chosen.get().id(), |id| address::set_query(&[("chart", &id)]));
    let (about, report) = (days_text(&report.from, &report.to, true), report.clone());
    card(t!("chart-title"))
        .about(about)
        .action(choice.label(t!("chart-figure")).hide_label().select(options))
        .body(move || draw(&report, &chosen.get()))
}

fn columns(report: &Insights, measure: &Measure) -> Vec<Column> {
    let length = report.days.len();
    let days_each = if length <= MAX_COLUMNS { 1 } else { length.div_ceil(MAX_COLUMNS * 7) * 7 };
    let column = |days: &[DayFigures]| {
        let (from, to) = (&days[0].day, &days[days.len() - 1].day);
        Column {
            days: days_text(from, to, true),
            first_day: days_text(from, from, length > 366),
            value: days.iter().filter_map(|day| measure.value(&day.figures)).sum(),
            link: measure.link(from, to, &[]),
        }
    };
    // From the end, so that the latest column is a whole one.
    report.days.rchunks(days_each).rev().map(column).collect()
}

/// A round number that is at least `highest`, and whose half is whole.
fn axis_top(highest: f64) -> f64 {
    let half = (highest / 2.0).max(1.0);
    let power = 10_f64.powf(half.log10().floor());
    let steps = [1.0, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0, 6.0, 8.0, 10.0].map(|step| step * power);
    2.0 * steps.into_iter().find(|step| *step >= half && step.fract() == 0.0).unwrap_or(half)
}

fn draw(report: &Insights, measure: &Measure) -> AnyView {
    let (columns, name) = (columns(report, measure), measure.label(report));
    let highest = columns.iter().max_by(|one, other| one.value.total_cmp(&other.value));
    let (peak, peak_days) = highest.map_or((0.0, ""), |column| (column.value, &column.days));
    let top = axis_top(if measure.currency.is_empty() { peak } else { peak.max(1000.0) });
    let summary = t!("chart-summary", name = name, value = measure.show(Some(peak)), days = peak_days);
    let labelled_every = columns.len().div_ceil(MAX_DAY_LABELS);
    let bar = |(index, column): (usize, &Column)| {
        let (style, link) = (format!("--share: {}", column.value / top), column.link.clone());
        let (is_late, is_empty, is_minor) =
            (index * 2 >= columns.len(), column.value == 0.0, index / labelled_every % 2 == 1);
        let label = (index % labelled_every == 0).then(|| {
            html! { <span class="chart-day" data-minor=is_minor>{&column.first_day}</span> }
        });
        html! {
            <div class="chart-column" prop:style=move || style.clone() on:click=move |_| address::go(&link)>
                <span class="chart-bar" data-empty=is_empty />
                <span class="chart-tip" data-late=is_late>
                    <strong>{measure.show(Some(column.value))}</strong>{&column.days}
                </span>
                {label}
            </div>
        }
    };
    let line = |share: f64| html! { <span>{measure.show_briefly(top * share)}</span> };
    let table_row = |column: &Column| {
        html! {
            <tr>
                <th scope="row">{&column.days}</th>
                <td><a href=&column.link>{measure.show(Some(column.value))}</a></td>
            </tr>
        }
    };
    html! {
        <div class="chart" role="img" aria-label=summary>
            <div class="chart-axis">{each([1.0, 0.5, 0.0], line)}</div>
            <div class="chart-columns">{each(columns.iter().enumerate(), bar)}</div>
        </div>
        <details>
            <summary>{t!("chart-table")}</summary>
            <table class="insight-table" aria-label=&name>
                <thead><tr><th scope="col">{t!("chart-days")}</th><th scope="col">{&name}</th></tr></thead>
                <tbody>{each(&columns, table_row)}</tbody>
            </table>
        </details>
    }
}

//! The steps from a conversation to an order, the top products, and the figures by version.

use aisle_api::insights::{Figure, Insights, ProductFigures, VersionFigures};

use super::{filters::version_name, measure::Measure};
use crate::prelude::*;

const STEPS: [Figure; 5] = [Figure::Conversations, Figure::Shown, Figure::Clicks, Figure::Adds, Figure::Orders];

fn linked(report: &Insights, measure: &Measure, value: Option<f64>, only: &[(&str, &str)]) -> AnyView {
    let text = measure.show(value);
    match value.is_some_and(|value| value > 0.0) {
        true => html! { <a href=measure.link(&report.from, &report.to, only)>{text}</a> },
        false => html! { <span class="muted">{text}</span> },
    }
}

/// A table with a bar in each row.
pub fn funnel(report: &Insights) -> AnyView {
    let steps = STEPS.map(Measure::of);
    let highest = steps.iter().filter_map(|step| step.value(&report.totals)).fold(1.0, f64::max);
    let step = |step: &Measure| {
        let value = step.value(&report.totals);
        let style = format!("--share: {}", value.unwrap_or(0.0) / highest);
        html! {
            <tr>
                <th scope="row">{step.label(report)}<span class="insight-bar" prop:style=move || style.clone() /></th>
                <td>{linked(report, step, value, &[])}</td>
                <td class="muted">{step.show(step.value(&report.previous))}</td>
            </tr>
        }
    };
    let columns = [t!("funnel-step"), t!("funnel-now"), t!("funnel-before")];
    card(t!("funnel-title")).body(figure_table(t!("funnel-title"), &columns, each(&steps, step)))
}

pub fn products(report: &Insights) -> AnyView {
    let product = |product: &ProductFigures| {
        let only = [("product", product.product_id.as_str()), ("of", &product.title)];
        let count = |figure, count: i64| linked(report, &Measure::of(figure), Some(count as f64), &only);
        let revenue = |(currency, amount): (&String, &i64)| {
            let measure = Measure { currency: currency.clone(), ..Measure::of(Figure::ChatRevenue) };
            html! { <div>{linked(report, &measure, Some(*amount as f64), &only)}</div> }
        };
        html! {
            <tr>
                <th scope="row"><bdi>{&product.title}</bdi></th>
                <td>{count(Figure::Clicks, product.clicks)}</td>
                <td>{count(Figure::Adds, product.adds)}</td>
                <td>{count(Figure::ChatItems, product.chat_items)}</td>
                <td>
                    {each(&product.chat_revenue, revenue)}
                    {product.chat_revenue.is_empty().then(|| html! { <span class="muted">"–"</span> })}
                </td>
            </tr>
        }
    };
    let columns = [t!("top-product"), t!("top-clicks"), t!("top-adds"), t!("top-sold"), t!("top-revenue")];
    card(t!("top-title")).body(match report.products.is_empty() {
        true => html! { <p class="muted">{t!("top-none")}</p> },
        false => {
            let table = figure_table(t!("top-title"), &columns, each(&report.products, product));
            html! { <div class="insight-products">{table}</div> }
        }
    })
}

/// A column for each version, since there are usually fewer of them than figures.
pub fn versions(report: &Insights) -> Option<AnyView> {
    let mut measures = Vec::from(STEPS.map(Measure::of));
    measures.extend(Measure::headline(report).into_iter().filter(|measure| !measure.currency.is_empty()));
    let service = [Figure::HandOvers, Figure::WaitedMs, Figure::GoodRatings, Figure::BadRatings, Figure::Tokens];
    measures.extend(service.map(Measure::of));
    measures.extend(report.totals.cost.map(|_| Measure::cost(report)));
    let figure = |measure: &Measure| {
        let cell = |version: &VersionFigures| {
            let name = version_name(version);
            let only = [("version", version.version_id.as_str()), ("of", &name)];
            html! { <td>{linked(report, measure, measure.value(&version.figures), &only)}</td> }
        };
        html! { <tr><th scope="row">{measure.label(report)}</th>{each(&report.versions, cell)}</tr> }
    };
    let columns = Vec::from_iter([t!("chart-figure")].into_iter().chain(report.versions.iter().map(version_name)));
    (report.versions.len() > 1)
        .then(|| card(t!("by-version")).body(figure_table(t!("by-version"), &columns, each(&measures, figure))))
}

/// Unlike the kit's table it never stacks, since numbers are compared down a column.
fn figure_table(name: String, columns: &[String], rows: impl Content) -> AnyView {
    html! {
        <div class="insight-scroller" tabindex="0" role="group" aria-label=&name>
            <table class="insight-table" aria-label=&name>
                <thead><tr>{each(columns, |column| html! { <th scope="col">{column}</th> })}</tr></thead>
                <tbody>{rows.into_content()}</tbody>
            </table>
        </div>
    }
}

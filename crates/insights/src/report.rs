//! The figures of a range of days, and the conversations behind each.

use std::{cmp::Reverse, collections::BTreeMap};

use aisle_api::{
    conversations::{ConversationPage, DEFAULT_PAGE_LENGTH},
    insights::{DayFigures, FigureQuery, Figures, Insights as Report, ProductFigures, TokenPrice, VersionFigures},
};
use aisle_catalog::Catalog;
use aisle_common::{clock::now, days};
use aisle_store::{EventFilter, Places, Total, TotalsBy};
use anyhow::Result;

use crate::{DayRange, Insights, events::BATCHES_BEFORE_A_REPORT};

const TOP_PRODUCTS: usize = 10;

fn figures_of<'a>(totals: impl IntoIterator<Item = &'a Total>, price: &TokenPrice) -> Figures {
    let mut figures = Figures::default();
    totals.into_iter().for_each(|total| figures.add(total.figure, &total.currency, total.amount));
    Figures { cost: price.of(figures.tokens), ..figures }
}

fn grouped(totals: &[Total]) -> BTreeMap<&str, Vec<&Total>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    totals.iter().for_each(|total| groups.entry(total.of.as_str()).or_default().push(total));
    groups
}

impl Insights<'_> {
    /// An empty `version_id` means every version.
    pub async fn report(self, catalog: &Catalog, range: &DayRange, version_id: &str) -> Result<Report> {
        let (store, previous_days) = (self.store, range.previous_days());
        store.use_insight_zone(&range.zone_name, &range.zone).await?;
        self.catch_up(catalog, BATCHES_BEFORE_A_REPORT).await?;
        let (products, by_day, by_version, previous, names, price, has_sample) = tokio::try_join!(
            self.top_products(catalog, range, version_id),
            store.insight_totals(&range.days, version_id, TotalsBy::Day),
            store.insight_totals(&range.days, "", TotalsBy::Version),
            store.insight_totals(&previous_days, version_id, TotalsBy::Version),
            store.version_names(),
            store.setting::<TokenPrice>(),
            store.has_sample(),
        )?;
        let mut of_day = grouped(&by_day);
        let day_figures = |day: i64| DayFigures {
            day: days::name(day),
            figures: figures_of(of_day.remove(day.to_string().as_str()).unwrap_or_default(), &price),
        };
        let days = range.days.clone().map(day_figures).collect();
        let version_figures = |(id, totals): (&str, Vec<&Total>)| {
            let (_, agent_name, version_number) = names.iter().find(|name| name.0 == id).cloned().unwrap_or_default();
            let figures = figures_of(totals, &price);
            VersionFigures { version_id: id.to_owned(), agent_name, version_number, figures }
        };
        let mut versions = Vec::from_iter(grouped(&by_version).into_iter().map(version_figures));
        versions.sort_by_key(|version| Reverse((version.figures.conversations, version.version_number)));
        Ok(Report {
            from: range.first_day(),
            to: range.last_day(),
            today: days::name(days::of(now(), &range.zone)),
            time_zone: if range.zone_name.is_empty() { "UTC".to_owned() } else { range.zone_name.clone() },
            currency: catalog.currency().to_owned(),
            totals: figures_of(&by_day, &price),
            previous: figures_of(&previous, &price),
            days,
            versions,
            products,
            token_price: price,
            has_sample,
            can_add_sample: false,
        })
    }

    async fn top_products(self, catalog: &Catalog, range: &DayRange, version_id: &str) -> Result<Vec<ProductFigures>> {
        let top = self.store.top_products(&range.days, version_id, TOP_PRODUCTS).await?;
        let sold = Vec::from_iter(top.iter().filter(|top| top.chat_items > 0).map(|top| top.id.as_str()));
        let revenue = self.store.product_revenue(&range.days, version_id, &sold).await?;
        let mut products = Vec::new();
        for top in top {
            let own = revenue.iter().filter(|total| total.of == top.id);
            products.push(ProductFigures {
                title: catalog.by_id(&top.id).map_or(&top.id, |product| &product.title).clone(),
                chat_revenue: own.map(|total| (total.currency.clone(), total.amount)).collect(),
                product_id: top.id,
                clicks: top.clicks,
                adds: top.adds,
                chat_items: top.chat_items,
            });
        }
        Ok(products)
    }

    /// The listed conversations that count towards a figure. `query` has passed its `Check`.
    pub async fn conversations(
        self,
        catalog: &Catalog,
        range: &DayRange,
        query: &FigureQuery,
    ) -> Result<ConversationPage> {
        let length = query.limit.unwrap_or(DEFAULT_PAGE_LENGTH) as usize;
        let mut places = self.places(catalog, range, query, length as i64 + 1).await?;
        let next = (places.len() > length).then(|| places[length - 1].to_string());
        places.truncate(length);
        if places.is_empty() {
            return Ok(ConversationPage::default());
        }
        let rows = self.store.listed(Places::Among(&places), false, length).await?;
        Ok(ConversationPage { conversations: rows.into_iter().map(|(_, row)| row).collect(), next })
    }

    pub(crate) async fn places(
        self,
        catalog: &Catalog,
        range: &DayRange,
        query: &FigureQuery,
        limit: i64,
    ) -> Result<Vec<i64>> {
        self.catch_up(catalog, BATCHES_BEFORE_A_REPORT).await?;
        let filter = EventFilter {
            figure: query.figure,
            times: range.times(),
            version_id: query.version.clone(),
            product_id: query.product.clone(),
            currency: query.currency.to_ascii_uppercase(),
        };
        self.store.places_with_event(&filter, query.cursor.parse().unwrap_or(i64::MAX), limit).await
    }
}

//! The metafields of a Shopify CSV, whose headings are like "Material (product.metafields.custom.material)".

use serde_json::Value;

use super::{cells::one_line, header::Header, table::Row};
use crate::Details;

/// Shopify allows no more definitions.
const MAX_COLUMNS: usize = 256;

/// Each one's column, name and key.
pub struct Metafields(Vec<(usize, String, String)>);

impl Metafields {
    pub fn of(header: &Header) -> Self {
        let columns = header.headings.iter().enumerate().filter_map(|(column, heading)| {
            let (name, key) = heading.split_once("(product.metafields.")?;
            Some((column, one_line(name), key.trim().trim_end_matches(')').to_owned()))
        });
        Self(columns.take(MAX_COLUMNS).collect())
    }

    pub fn read(&self, row: &Row) -> Details {
        let (mut details, mut rating, mut count) = (Details::default(), Value::Null, None);
        for (column, name, key) in &self.0 {
            let cell = row.cell(*column);
            match &**key {
                "reviews.rating" => rating = serde_json::from_str(cell).unwrap_or_default(),
                "reviews.rating_count" => count = cell.parse().ok(),
                // Other namespaces are apps' own, and a merchant may keep costs or suppliers in them.
                _ if key.starts_with("shopify.") || key.starts_with("custom.") => {
                    details.add_attribute(name, &one_line(cell).replace(';', ","));
                }
                _ => {}
            }
        }
        // A rating is a bare number, or an object whose numbers are strings.
        let number = |value: &Value| value.as_f64().or_else(|| value.as_str()?.parse().ok());
        let value = number(&rating).or_else(|| number(&rating["value"]));
        details.set_rating(value, number(&rating["scale_max"]).unwrap_or(5.0), count);
        details
    }
}

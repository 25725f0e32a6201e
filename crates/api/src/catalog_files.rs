//! What a file of products does not say itself, and a look at the file before it is imported.
//!
//! | Under `/api/sites/{site}/` | Takes | Gives |
//! |---|---|---|
//! | `POST catalog/preview` | The file as the body, and `Upload` as the query | [`FilePreview`] |

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    Problem,
    catalog::{Format, Report},
};

/// What a column of the merchant's own table can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum ColumnRole {
    Name,
    Price,
    Image,
    Link,
    Stock,
    Description,
    SalePrice,
    FormerPrice,
    Category,
    Brand,
    Tags,
    Id,
    Sku,
    Barcode,
    /// Rows that share it are one product's variants.
    Group,
    Color,
    Size,
    /// One more thing that shoppers choose, named by its heading.
    Option,
    Published,
}

impl ColumnRole {
    pub const ALL: [Self; 19] = {
        use ColumnRole::*;
        [
            Name,
            Price,
            Image,
            Link,
            Stock,
            Description,
            SalePrice,
            FormerPrice,
            Category,
            Brand,
            Tags,
            Id,
            Sku,
            Barcode,
            Group,
            Color,
            Size,
            Option,
            Published,
        ]
    };
}

/// The merchant's answers about a file. An empty one is not given.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(default)]
pub struct FileChoices {
    pub currency: String,
    /// Such as `windows-1252`.
    pub encoding: String,
    /// The percentage to add to the prices. "0" if shoppers pay them as they stand.
    pub tax_rate: String,
    /// The same for each tax class that has a rate of its own.
    pub tax_classes: BTreeMap<String, String>,
    /// The heading of each role's column. An empty heading leaves the role without one.
    pub columns: BTreeMap<ColumnRole, String>,
}

impl FileChoices {
    /// These, with `earlier` wherever these give nothing.
    #[must_use]
    pub fn or(&self, earlier: &Self) -> Self {
        let either = |new: &String, old: &String| if new.trim().is_empty() { old.clone() } else { new.clone() };
        Self {
            currency: either(&self.currency, &earlier.currency),
            encoding: either(&self.encoding, &earlier.encoding),
            tax_rate: either(&self.tax_rate, &earlier.tax_rate),
            tax_classes: earlier.tax_classes.clone().into_iter().chain(self.tax_classes.clone()).collect(),
            columns: earlier.columns.clone().into_iter().chain(self.columns.clone()).collect(),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct FilePreview {
    /// Absent while the file cannot be read as text.
    pub format: Option<Format>,
    /// Empty unless the file is a table.
    pub headings: Vec<String>,
    /// The first few, with long cells shortened.
    pub rows: Vec<Vec<String>>,
    /// Those given, then those remembered for these headings, then the columns that Aisle proposes.
    pub choices: FileChoices,
    /// Whether the prices may have been entered without tax.
    pub may_lack_tax: bool,
    /// The tax classes that need a rate of their own once tax is added.
    pub tax_classes: Vec<String>,
    /// The first product as a card takes it, if `choices` are enough to import the file.
    #[cfg_attr(feature = "openapi", schema(value_type = Option<Object>))]
    pub product: Option<aisle_protocol::Product>,
    pub report: Option<Report>,
    /// Why they are not enough.
    pub problem: Option<Problem>,
}

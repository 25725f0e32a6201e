//! The columns that a catalog can have, and the description of one kind of table.

use std::{collections::HashMap, sync::LazyLock};

use aisle_api::{catalog::Format, catalog_files::ColumnRole};
use iso_currency::Currency;

use super::platforms::{LAYOUTS, PLAIN};
use crate::text::{fold, is_listed};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Column {
    Id,
    Sku,
    Barcode,
    Highlight,
    Handle,
    Parent,
    Members,
    /// Each member with its choices, as in `sku=A,size=S|sku=B,size=M`.
    Variations,
    /// A row with a value here translates another row.
    StoreView,
    Title,
    StructuredTitle,
    GroupTitle,
    Summary,
    Description,
    StructuredDescription,
    Link,
    Vendor,
    Type,
    Category,
    Tags,
    Published,
    Status,
    Position,
    Created,
    OptionName,
    OptionValue,
    OptionGlobal,
    OptionDefault,
    InfoName,
    InfoText,
    Colour,
    Size,
    /// An option that is named by its heading.
    Choice,
    Material,
    Pattern,
    Gender,
    AgeGroup,
    Price,
    CompareAtPrice,
    SalePrice,
    SaleStart,
    SaleEnd,
    SaleDates,
    Surcharge,
    DiscountMode,
    DiscountAmount,
    DiscountPercent,
    CurrencyCode,
    TaxStatus,
    TaxClass,
    Availability,
    Orderable,
    Tracker,
    Quantity,
    Policy,
    Image,
    MoreImages,
    ImagePosition,
    ImageAlt,
    VariantImage,
}

use Column::*;

impl Column {
    pub const COUNT: usize = VariantImage as usize + 1;
    pub const PRICES: [Self; 3] = [Price, CompareAtPrice, SalePrice];

    /// Whether a table can have several, numbered in their headings.
    pub fn is_series(self) -> bool {
        matches!(self, OptionName | OptionValue | OptionGlobal | OptionDefault | InfoName | InfoText | MoreImages)
    }

    pub fn of(role: ColumnRole) -> Self {
        match role {
            ColumnRole::Name => Title,
            ColumnRole::Price => Price,
            ColumnRole::Image => Image,
            ColumnRole::Link => Link,
            ColumnRole::Stock => Availability,
            ColumnRole::Description => Description,
            ColumnRole::SalePrice => SalePrice,
            ColumnRole::FormerPrice => CompareAtPrice,
            ColumnRole::Category => Category,
            ColumnRole::Brand => Vendor,
            ColumnRole::Tags => Tags,
            ColumnRole::Id => Id,
            ColumnRole::Sku => Sku,
            ColumnRole::Barcode => Barcode,
            ColumnRole::Group => Parent,
            ColumnRole::Color => Colour,
            ColumnRole::Size => Size,
            ColumnRole::Option => Choice,
            ColumnRole::Published => Published,
        }
    }
}

/// One kind of table. Lists of headings have `|` between them.
pub struct Layout {
    pub format: Format,
    /// For messages. It is unique.
    pub name: &'static str,
    pub required: &'static [Column],
    /// Headings that no other kind of table has. One is enough to tell this kind.
    pub marks: &'static str,
    /// Headings that a merchant's own table may have too. With one, the kind that knows more of the headings is taken.
    pub hints: &'static str,
    /// The values of its `Type` column, with spaces between, if they tell this kind.
    pub kinds: &'static str,
    /// Each column's headings, the most fitting first. Those of a series leave the number out.
    pub names: &'static [(Column, &'static str)],
    /// What stands between the values of one cell.
    pub separators: &'static [char],
    /// What stands between a category and its subcategory.
    pub path_separator: char,
    /// Where photos are that the file names without an address. One that starts with `/` is on the shop's host.
    pub image_folder: &'static str,
}

/// What a heading stands for.
#[derive(Clone, Copy)]
pub struct Meaning {
    pub column: Column,
    /// Of two headings for one column, the one with the lower rank is used.
    pub rank: usize,
    /// Its place in a series.
    pub number: usize,
}

/// By a layout's name, then by a heading's letters.
static MEANINGS: LazyLock<HashMap<&str, HashMap<String, Meaning>>> =
    LazyLock::new(|| LAYOUTS.iter().map(|layout| (layout.name, layout.meanings())).collect());

const WITHOUT_TAX: &str = "excl excluding excluded exclusive ex exc net netto ht hors ohne zzgl exkl sin sem senza \
                           esclusa without before bez";
const ABOUT_TAX: &str = "incl including included inclusive inc inkl gross brutto ttc mit con com with inclusa tax taxe \
                         taxes vat gst mwst ust tva iva btw moms in";

impl Layout {
    pub fn column(&self, heading: &str) -> Option<Column> {
        self.meaning(heading).map(|meaning| meaning.column)
    }

    pub fn meaning(&self, heading: &str) -> Option<Meaning> {
        let (known, key) = (&MEANINGS[self.name], letters(heading.trim().trim_start_matches("g:")));
        let numbered = || {
            let (digits, name): (String, String) = key.chars().partition(char::is_ascii_digit);
            let (number, mut meaning) = (digits.parse().ok()?, *known.get(&name)?);
            if meaning.column == Image {
                meaning.column = MoreImages;
            }
            meaning.column.is_series().then_some(Meaning { number, ..meaning })
        };
        // As in "Price incl. VAT (EUR)".
        let qualified_price = || {
            let is_qualifier = |word: &&str| {
                let bare = fold(word);
                Currency::from_code(&word.to_uppercase()).is_some()
                    || [WITHOUT_TAX, ABOUT_TAX].iter().any(|list| is_listed(list, &bare))
            };
            let name: String = words(heading).filter(|word| !is_qualifier(word)).map(letters).collect();
            known.get(&name).copied().filter(|meaning| Column::PRICES.contains(&meaning.column))
        };
        known.get(&key).copied().or_else(numbered).or_else(|| self.is_plain().then(qualified_price)?)
    }

    pub fn is_plain(&self) -> bool {
        self.format == Format::Table
    }

    /// For messages: `"Handle" or "URL handle"`.
    pub fn names_of(&self, wanted: Column) -> String {
        let names = self.names.iter().filter(|(column, _)| *column == wanted).flat_map(|(_, names)| names.split('|'));
        names.take(2).map(|name| format!("\"{name}\"")).collect::<Vec<_>>().join(" or ")
    }

    /// A merchant's own table also takes the platforms' headings for the columns that it can have.
    fn meanings(&self) -> HashMap<String, Meaning> {
        let is_shared = |(column, _): &&(Column, &str)| {
            self.is_plain() && *column != Parent && PLAIN.names.iter().any(|(own, _)| own == column)
        };
        let shared = LAYOUTS.iter().flat_map(|layout| layout.names).filter(is_shared);
        let names = self.names.iter().chain(shared);
        let mut meanings = HashMap::new();
        for (rank, (column, name)) in names.flat_map(|(of, names)| names.split('|').map(|name| (*of, name))).enumerate()
        {
            meanings.entry(letters(name)).or_insert(Meaning { column, rank, number: 0 });
        }
        meanings
    }
}

/// Case, accents, spaces and punctuation in a heading do not matter.
pub fn letters(heading: &str) -> String {
    let mut letters = fold(heading);
    letters.retain(char::is_alphanumeric);
    letters
}

fn words(heading: &str) -> impl Iterator<Item = &str> {
    heading.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// Whether a price's heading says that tax is still to be added.
pub fn is_without_tax(heading: &str) -> bool {
    words(heading).map(fold).any(|word| is_listed(WITHOUT_TAX, &word) || word.starts_with("netto"))
}

/// "EUR" in "Price (EUR)". Empty if the heading names no currency.
pub fn currency_in(heading: &str) -> &str {
    // In lower case, many codes are words, such as "all" and "cup".
    let is_code = |word: &&str| Currency::from_code(word).is_some() || is_listed("usd eur gbp cad aud chf jpy", word);
    let coded = words(heading).skip(1).find(is_code);
    coded.or(heading.contains('€').then_some("EUR")).unwrap_or_default()
}

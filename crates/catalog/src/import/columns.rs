//! The columns that a catalog needs, under the names that each kind of table gives them.

use aisle_api::catalog::Format;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Column {
    Id,
    Sku,
    Barcode,
    Highlight,
    Handle,
    Parent,
    Members,
    Title,
    GroupTitle,
    Summary,
    Description,
    Link,
    Vendor,
    Type,
    Category,
    Tags,
    Published,
    Status,
    Position,
    Option1Name,
    Option1Value,
    Option2Name,
    Option2Value,
    Option3Name,
    Option3Value,
    Colour,
    Size,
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
    Availability,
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
    pub const OPTIONS: [(Self, Self); 3] =
        [(Option1Name, Option1Value), (Option2Name, Option2Value), (Option3Name, Option3Value)];
}

pub struct Layout {
    pub format: Format,
    pub name: &'static str,
    pub required: &'static [Column],
    pub names: &'static [(Column, &'static [&'static str])],
}

pub const LAYOUTS: [&Layout; 3] = [&SHOPIFY, &WOO, &FEED];

/// Shopify's product CSV, with both its old and its new headings.
const SHOPIFY: Layout = Layout {
    format: Format::ShopifyCsv,
    name: "a Shopify product CSV",
    required: &[Handle, Title, Price],
    names: &[
        (Handle, &["Handle", "URL handle"]),
        (Title, &["Title"]),
        (Description, &["Body (HTML)", "Description"]),
        (Vendor, &["Vendor"]),
        (Type, &["Type", "Custom Product Type"]),
        (Category, &["Product Category", "Standardized Product Type"]),
        (Tags, &["Tags"]),
        (Published, &["Published", "Published on online store"]),
        (Status, &["Status"]),
        (Option1Name, &["Option1 Name"]),
        (Option1Value, &["Option1 Value"]),
        (Option2Name, &["Option2 Name"]),
        (Option2Value, &["Option2 Value"]),
        (Option3Name, &["Option3 Name"]),
        (Option3Value, &["Option3 Value"]),
        (Sku, &["Variant SKU", "SKU"]),
        (Barcode, &["Variant Barcode", "Barcode"]),
        (Price, &["Variant Price", "Price"]),
        (CompareAtPrice, &["Variant Compare At Price", "Compare-at price"]),
        (Tracker, &["Variant Inventory Tracker", "Inventory tracker"]),
        (Quantity, &["Variant Inventory Qty", "Inventory quantity"]),
        (Policy, &["Variant Inventory Policy", "Continue selling when out of stock"]),
        (Image, &["Image Src", "Product image URL"]),
        (ImagePosition, &["Image Position"]),
        (ImageAlt, &["Image Alt Text"]),
        (VariantImage, &["Variant Image", "Variant image URL"]),
    ],
};

const WOO: Layout = Layout {
    format: Format::WooCsv,
    name: "a WooCommerce product CSV with English headings",
    required: &[Title, Price],
    names: &[
        (Id, &["ID"]),
        (Type, &["Type"]),
        (Sku, &["SKU"]),
        (Barcode, &["GTIN, UPC, EAN, or ISBN"]),
        (Title, &["Name"]),
        (Published, &["Published"]),
        (Status, &["Visibility in catalog", "Visibility in catalogue"]),
        (Summary, &["Short description"]),
        (Description, &["Description"]),
        (SaleStart, &["Date sale price starts"]),
        (SaleEnd, &["Date sale price ends"]),
        (Availability, &["In stock?"]),
        (SalePrice, &["Sale price"]),
        (Price, &["Regular price"]),
        (Category, &["Categories"]),
        (Tags, &["Tags"]),
        (Vendor, &["Brands"]),
        (Image, &["Images"]),
        (Parent, &["Parent"]),
        (Members, &["Grouped products"]),
        (Position, &["Position"]),
    ],
};

/// Also the names of an XML feed's elements.
pub const FEED: Layout = Layout {
    format: Format::GoogleFeed,
    name: "a Google Merchant feed",
    required: &[Id, Title, Price],
    names: &[
        (Id, &["id"]),
        (Sku, &["mpn"]),
        (Barcode, &["gtin"]),
        (Highlight, &["product_highlight"]),
        (Parent, &["item_group_id"]),
        (Title, &["title"]),
        (GroupTitle, &["item_group_title"]),
        (Description, &["description", "summary"]),
        (Link, &["link"]),
        (Image, &["image_link"]),
        (MoreImages, &["additional_image_link"]),
        (Availability, &["availability"]),
        (Price, &["price"]),
        (SalePrice, &["sale_price"]),
        (SaleDates, &["sale_price_effective_date"]),
        (Vendor, &["brand"]),
        (Type, &["product_type"]),
        (Category, &["google_product_category"]),
        (Colour, &["color", "colour"]),
        (Size, &["size"]),
        (Material, &["material"]),
        (Pattern, &["pattern"]),
        (Gender, &["gender"]),
        (AgeGroup, &["age_group"]),
    ],
};

impl Layout {
    pub fn column(&self, heading: &str) -> Option<Column> {
        let heading = heading.trim().trim_start_matches("g:");
        let exact = self.names.iter().find(|(_, names)| names.contains(&heading));
        let loose = || self.names.iter().find(|(_, names)| names.iter().any(|name| is_same(name, heading)));
        exact.or_else(loose).map(|(column, _)| *column)
    }

    /// For messages: `"Handle" or "URL handle"`.
    pub fn names_of(&self, wanted: Column) -> String {
        let names = self.names.iter().filter(|(column, _)| *column == wanted).flat_map(|(_, names)| *names);
        names.map(|name| format!("\"{name}\"")).collect::<Vec<_>>().join(" or ")
    }
}

/// Case, spaces and punctuation in a heading do not matter.
fn is_same(name: &str, heading: &str) -> bool {
    letters(name).eq(letters(heading))
}

pub fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase())
}

//! What a row costs, with its tax and its discount, and whether it is in stock.

use aisle_protocol::{Media, Money, OptionValue, Variant};

use super::values;
use crate::{
    Sale,
    import::{
        cells::{Priced, flag, is_negative},
        columns::Column,
        dates::{DateReader, put_on_sale},
        header::Header,
        price::PriceReader,
        table::Row,
        tax::{Percentage, Taxes},
    },
};

pub struct OfferReader<'a> {
    pub header: &'a Header,
    pub prices: PriceReader,
    pub dates: DateReader,
    pub taxes: &'a Taxes,
}

pub struct Offer {
    priced: Priced,
    /// The reduced price, with the sale's first and last date.
    sale: Option<(Money, String, String)>,
}

impl OfferReader<'_> {
    /// A variant's row takes from its product's whatever it leaves out. Errors are complete reasons for the report.
    pub fn read(&self, row: &Row, head: &Row) -> Result<Offer, String> {
        let header = self.header;
        let has = |of| !header.cell(row, of).is_empty();
        // A row that has its own name and no parent was meant to have its own price.
        let is_priced = has(Column::Price) || (has(Column::Title) && !has(Column::Parent));
        let priced_row = if is_priced { row } else { head };
        let (cell, rate) = (
            |of| header.cell(if has(of) { row } else { priced_row }, of),
            self.taxes.rate(header, priced_row, priced_row),
        );
        let taxed = |cell: &str, subject| self.prices.taxed(cell, subject, rate);
        let mut price = taxed(cell(Column::Price), "price")?;
        let surcharge = header.cell(row, Column::Surcharge).trim_start_matches('\'');
        if is_given(surcharge) {
            let amount = taxed(surcharge.trim_matches(['-', '−', '–', '(', ')']), "surcharge")?.amount;
            price.amount += if is_negative(surcharge) { -amount } else { amount };
        }
        let optional = |of, subject| is_given(cell(of)).then(|| taxed(cell(of), subject)).transpose();
        let list_price = optional(Column::CompareAtPrice, "former price")?;
        let reduced = match optional(Column::SalePrice, "sale price")? {
            // Magento's special price for a bundle is the percentage that is left to pay.
            Some(_) if cell(Column::Type).eq_ignore_ascii_case("bundle") => {
                Some(percentage(cell(Column::SalePrice))?.of(price.amount))
            }
            Some(reduced) => Some(reduced.amount),
            None => self.discount(priced_row, price.amount)?.map(|discount| price.amount - discount),
        };
        if !(0..1 << 53).contains(&price.amount) || reduced.is_some_and(|reduced| reduced < 0) {
            return Err("its surcharge or its discount leaves no price".to_owned());
        }
        let sale = match reduced {
            Some(amount) => {
                let [from, to] = [Column::SaleStart, Column::SaleEnd].map(|of| self.dates.iso(cell(of)));
                Some((Money { amount, ..price.clone() }, from?, to?))
            }
            None => None,
        };
        Ok(Offer { priced: Priced { price, list_price, is_available: self.is_available(row, head)? }, sale })
    }

    /// PrestaShop takes an amount off the price with tax.
    fn discount(&self, row: &Row, price: i64) -> Result<Option<i64>, String> {
        let [mode, amount, percent] =
            [Column::DiscountMode, Column::DiscountAmount, Column::DiscountPercent].map(|of| self.header.cell(row, of));
        let (amount, percent) = if mode.eq_ignore_ascii_case("percent") { ("", amount) } else { (amount, percent) };
        if is_given(amount) {
            return Ok(Some(self.prices.price(amount, "discount")?.amount));
        }
        is_given(percent).then(|| Ok(percentage(percent)?.of(price))).transpose()
    }

    fn is_available(&self, row: &Row, head: &Row) -> Result<bool, String> {
        let header = self.header;
        let own = |of| Some(header.cell(row, of)).filter(|cell| !cell.is_empty());
        let cell = |of| own(of).unwrap_or_else(|| if header.layout.is_plain() { "" } else { header.cell(head, of) });
        // Magento sells no variant of a parent that is marked out of stock.
        let is_parent_out =
            header.has(Column::Variations) && flag(header.cell(head, Column::Availability)) == Some(false);
        if is_parent_out || flag(cell(Column::Orderable)) == Some(false) {
            return Ok(false);
        }
        Ok(flag(cell(Column::Policy)) == Some(true) || values::is_in_stock(cell(Column::Availability))?)
    }
}

impl Offer {
    pub fn variant(
        self,
        id: String,
        title: &str,
        options: Vec<OptionValue>,
        photo: Option<Media>,
    ) -> Result<(Variant, Option<Sale>), String> {
        let mut variant = self.priced.variant(id, title, options, photo);
        let sale = self.sale.map(|(reduced, from, to)| put_on_sale(&mut variant, &reduced, &from, &to));
        Ok((variant, sale.transpose()?.flatten()))
    }
}

/// Tables have 0, a dash or "n/a" where there is no such amount.
fn is_given(cell: &str) -> bool {
    cell.contains(|c: char| c.is_numeric() && c != '0')
}

fn percentage(cell: &str) -> Result<Percentage, String> {
    Percentage::parse(cell).ok_or_else(|| format!("the discount \"{cell}\" is not a percentage"))
}

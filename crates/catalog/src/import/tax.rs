//! The tax to add to prices that a shop entered without it.

use std::collections::{BTreeSet, HashMap};

use aisle_api::catalog_files::FileChoices;
use anyhow::{Result, ensure};

use super::{
    Refusal,
    columns::{Column, is_without_tax},
    header::Header,
    table::{Row, Table},
};

const MAX_CLASSES: usize = 50;

/// In millionths.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Percentage(pub u32);

impl Percentage {
    pub const WHOLE: i128 = 1_000_000;

    /// Such as "20", "5,5" or "7.7 %", from 0 to 100.
    pub fn parse(typed: &str) -> Option<Self> {
        let percent: f64 = typed.trim().trim_end_matches('%').trim().replace(',', ".").parse().ok()?;
        (0.0..=100.0).contains(&percent).then(|| Self((percent * 10_000.0).round() as u32))
    }

    /// Rounded half up.
    pub fn of(self, amount: i64) -> i64 {
        ((i128::from(amount) * i128::from(self.0) + Self::WHOLE / 2) / Self::WHOLE) as i64
    }
}

#[derive(Default)]
pub struct Taxes {
    standard: Percentage,
    by_class: HashMap<String, Percentage>,
}

enum Class {
    Exempt,
    Standard,
    Named(String),
}

impl Taxes {
    /// Fails if a rate is missing where the file says that it has no tax, or where it may have none and `must_ask`.
    pub fn settle(table: &Table, choices: &FileChoices, must_ask: bool) -> Result<Self> {
        let rate = |typed: &str| Percentage::parse(typed).ok_or_else(|| Refusal::NoTaxRate(typed.to_owned()));
        if choices.tax_rate.trim().is_empty() {
            ensure!(!says_no_tax(&table.header), Refusal::TaxNeeded);
            ensure!(!must_ask || !may_lack_tax(&table.header), Refusal::TaxInDoubt);
            return Ok(Self::default());
        }
        let mut taxes = Self { standard: rate(&choices.tax_rate)?, by_class: HashMap::new() };
        let given = Vec::from_iter(choices.tax_classes.iter().filter(|(_, typed)| !typed.trim().is_empty()));
        // A standard rate of 0 says that no price needs tax, whatever was said of the classes before.
        for class in classes(table).into_iter().filter(|_| taxes.standard.0 > 0) {
            let typed = given.iter().rfind(|(name, _)| name.trim().to_lowercase() == class);
            let (_, typed) = typed.ok_or_else(|| Refusal::ClassTaxNeeded(class.clone()))?;
            taxes.by_class.insert(class, rate(typed)?);
        }
        ensure!(taxes.by_class.len() <= MAX_CLASSES, "it has more than {MAX_CLASSES} tax classes");
        Ok(taxes)
    }

    pub fn are_added(&self) -> bool {
        self.standard.0 > 0
    }

    /// `parent` is the row itself where it has none.
    pub fn rate(&self, header: &Header, row: &Row, parent: &Row) -> Percentage {
        if self.standard.0 == 0 {
            return self.standard;
        }
        match class(header, row, parent) {
            Class::Exempt => Percentage(0),
            Class::Standard => self.standard,
            Class::Named(name) => self.by_class.get(&name).copied().unwrap_or(self.standard),
        }
    }
}

fn says_no_tax(header: &Header) -> bool {
    is_without_tax(header.heading(Column::Price))
}

pub fn may_lack_tax(header: &Header) -> bool {
    header.layout.format.may_lack_tax() || says_no_tax(header)
}

/// Those that need a rate of their own.
pub fn classes(Table { header, rows, .. }: &Table) -> Vec<String> {
    let (mut named, mut has_standard) = (BTreeSet::new(), false);
    for row in rows.iter().filter(|_| header.has(Column::TaxClass)) {
        match class(header, row, row) {
            Class::Named(name) if named.len() <= MAX_CLASSES => _ = named.insert(name),
            Class::Standard => has_standard = true,
            _ => {}
        }
    }
    // PrestaShop numbers its classes, and one alone is the standard one.
    let is_standard = !has_standard && named.len() == 1 && named.iter().all(|name| name.parse::<u32>().is_ok());
    named.into_iter().filter(|_| !is_standard).collect()
}

fn class(header: &Header, row: &Row, parent: &Row) -> Class {
    let is_untaxed = |row| matches!(&*header.cell(row, Column::TaxStatus).to_lowercase(), "none" | "shipping");
    let mut name = header.cell(row, Column::TaxClass).to_lowercase();
    if name == "parent" {
        name = header.cell(parent, Column::TaxClass).to_lowercase();
    }
    match &*name {
        _ if is_untaxed(row) || is_untaxed(parent) => Class::Exempt,
        "none" | "zero-rate" | "0" => Class::Exempt,
        "" | "standard" | "parent" | "taxable goods" => Class::Standard,
        _ => Class::Named(format!("{name:.100}")),
    }
}

//! Proposes columns for a table whose headings say too little, by what its first rows hold.

use std::collections::BTreeMap;

use aisle_api::catalog_files::ColumnRole;

use super::{columns::Column, table::Table};

const ROWS_LOOKED_AT: usize = 50;
const IMAGE_ENDINGS: [&str; 7] = [".svg", ".jpg", ".jpeg", ".png", ".webp", ".gif", ".avif"];

type CellTest = fn(&str) -> bool;

/// A heading for every role, which is empty where the table seems to have no such column.
pub fn columns(
    Table { header, rows, .. }: &Table,
    chosen: &BTreeMap<ColumnRole, String>,
) -> BTreeMap<ColumnRole, String> {
    let labels = header.labels();
    let mut places = BTreeMap::from(ColumnRole::ALL.map(|role| (role, header.place(Column::of(role)))));
    // Each kind of value is looked for among the columns that are still free.
    let searches: [(ColumnRole, CellTest); 6] = [
        (ColumnRole::Image, |cell| {
            cell.contains('/') && IMAGE_ENDINGS.iter().any(|end| cell.to_lowercase().contains(end))
        }),
        (ColumnRole::Link, |cell| cell.starts_with("http")),
        (ColumnRole::Price, |cell| is_number(cell) && !cell.bytes().all(|byte| byte.is_ascii_digit())),
        (ColumnRole::Price, is_number),
        (ColumnRole::Name, |cell| is_name(cell) && cell.contains(' ')),
        (ColumnRole::Name, is_name),
    ];
    for (role, fits) in searches.into_iter().filter(|(role, _)| !chosen.contains_key(role)) {
        let mostly_fits = |place: &usize| {
            let cells = || rows.iter().take(ROWS_LOOKED_AT).map(|row| row.cell(*place)).filter(|cell| !cell.is_empty());
            let fitting = cells().filter(|cell| fits(cell)).count();
            fitting > 0 && fitting * 2 >= cells().count()
        };
        let free = || (0..labels.len()).filter(|place| !places.values().any(|taken| *taken == Some(*place)));
        let named = free().find(|place| header.layout.column(&header.headings[*place]) == Some(Column::of(role)));
        // Of several amounts, the lower ones are likely to be what the merchant pays.
        let amount = |place: &usize| {
            let digits =
                rows.first().map_or("", |row| row.cell(*place)).trim_start_matches(|c: char| !c.is_ascii_digit());
            digits.split(|c: char| !c.is_ascii_digit()).next().and_then(|whole| whole.parse::<u64>().ok())
        };
        let fitting = || {
            if role == ColumnRole::Price {
                free().filter(mostly_fits).max_by_key(amount)
            } else {
                free().find(mostly_fits)
            }
        };
        let found = places[&role].or(named).or_else(fitting);
        places.insert(role, found);
    }
    let label = |place: Option<usize>| place.and_then(|place| labels.get(place)).cloned().unwrap_or_default();
    places.into_iter().map(|(role, place)| (role, label(place))).collect()
}

fn is_number(cell: &str) -> bool {
    let number = cell.trim_matches(|c: char| !c.is_ascii_digit());
    let is_digits = number.chars().all(|c| c.is_ascii_digit() || ".,' \u{a0}".contains(c));
    let unit: String = cell.chars().filter(|c| c.is_alphabetic()).collect();
    let is_money = unit.is_empty() || iso_currency::Currency::from_code(&unit).is_some();
    (1..12).contains(&number.len()) && is_digits && is_money && !cell.contains('-')
}

fn is_name(cell: &str) -> bool {
    let letters = cell.chars().filter(|c| c.is_alphabetic()).count();
    cell.len() < 150 && letters * 2 > cell.chars().count()
}

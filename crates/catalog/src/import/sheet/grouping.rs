//! Decides which rows make one product, and what its variants are.

use std::collections::{HashMap, HashSet};

use aisle_protocol::OptionValue;

use super::values;
use crate::import::{
    cells::unescaped,
    collector::{MAX_NAME_CHARS, ProductCollector},
    columns::{Column, letters},
    header::{Header, OptionColumns},
    table::{Row, grouped},
};
use crate::text::is_listed;

/// A row whose lists of choices would make more variants than this is bought on its own page.
const MAX_COMBINATIONS: usize = 1_000;

const SUMS: &str = "total totals grandtotal sum summe gesamt totale totaal razem итого toplam 合計 合计";

pub struct Group<'a> {
    /// The row that describes the product.
    pub head: &'a Row,
    pub rows: Vec<&'a Row>,
    pub parts: Vec<Part<'a>>,
    pub is_view_only: bool,
}

/// One variant, and the row that prices it.
pub struct Part<'a> {
    pub row: &'a Row,
    pub options: Vec<OptionValue>,
}

#[derive(PartialEq, Eq, Hash, Clone)]
enum Key<'a> {
    Parent(&'a str),
    Name(String),
    Line(usize),
}

pub fn groups<'a>(header: &Header, rows: &'a [Row], all: &mut ProductCollector) -> Vec<Group<'a>> {
    let is_translation = |row: &Row| !header.cell(row, Column::StoreView).is_empty();
    let originals = rows.iter().filter(|row| header.has(Column::StoreView) && !is_translation(row));
    let mut skus: HashSet<_> = originals.map(|row| header.cell(row, Column::Sku)).collect();
    let mut rows =
        Vec::from_iter(rows.iter().filter(|row| !is_translation(row) || skus.insert(header.cell(row, Column::Sku))));
    if let Some(sum) = rows.pop_if(|last| is_listed(SUMS, &letters(header.cell(last, Column::Title)))) {
        all.skip(sum.place(), "the last row is a total, and no product".to_owned());
    }
    if header.has(Column::Variations) || header.has(Column::Members) {
        return by_listed_members(header, &rows, all);
    }
    let options = OptionReader { header, pairs: header.pairs(Column::OptionName, Column::OptionValue) };
    let parents: HashSet<_> = rows.iter().map(|row| header.cell(row, Column::Parent)).collect();
    let mut previous = Key::Line(0);
    let keyed = rows.iter().map(|&row| {
        let codes = [Column::Parent, Column::Id, Column::Sku].map(|of| header.cell(row, of));
        let (name, has_options) = (header.cell(row, Column::Title), || !options.cells(row, row).is_empty());
        previous = match codes.into_iter().find(|code| !code.is_empty() && parents.contains(code)) {
            Some(parent) => Key::Parent(parent),
            None if !has_options() => Key::Line(row.line),
            // People leave the name out, or merge its cells, on a product's further rows.
            None if name.is_empty() => previous.clone(),
            None => Key::Name(name.to_lowercase()),
        };
        (previous.clone(), row)
    });
    let groups = grouped(keyed, |(key, _)| key.clone()).into_iter();
    groups.map(|rows| options.group(rows.into_iter().map(|(_, row)| row).collect(), all)).collect()
}

struct OptionReader<'h> {
    header: &'h Header,
    pairs: Vec<OptionColumns>,
}

impl OptionReader<'_> {
    fn group<'a>(&self, rows: Vec<&'a Row>, all: &mut ProductCollector) -> Group<'a> {
        let header = self.header;
        let is_a = |row: &Row, kind| header.has(Column::Type) && letters(header.cell(row, Column::Type)) == kind;
        let is_named = |row: &&Row| !header.cell(row, Column::Title).is_empty() && !is_a(row, "variant");
        let is_parent = |row: &&Row| header.has(Column::Parent) && header.cell(row, Column::Parent).is_empty();
        let head = rows.iter().copied().filter(is_named).min_by_key(|row| !is_parent(row)).unwrap_or(rows[0]);
        let mut priced = Vec::from_iter(rows.iter().copied().filter(|row| !is_a(row, "media")));
        let has_options = |row| !self.cells(row, head).is_empty();
        if priced.len() > 1
            && (is_a(head, "product") || is_parent(&head) || (!has_options(head) && has_options(priced[1])))
        {
            priced.retain(|row| row.line != head.line);
        }
        let option = |name: &str, cell: &str| OptionValue { name: unescaped(name), label: values::label(cell) };
        let is_view_only = is_a(head, "bundle");
        if priced.len() != 1 || priced[0].line != head.line {
            let options = |row| self.cells(row, head).into_iter().map(|(name, cell)| option(name, cell)).collect();
            let parts = priced.into_iter().map(|row| Part { row, options: options(row) }).collect();
            return Group { head, rows, parts, is_view_only };
        }
        // A lone row may list its choices, and then stands for each combination of them.
        let choices = self.cells(head, head).into_iter().map(|(name, cell)| {
            Vec::from_iter(values::list(cell, header.layout.separators).iter().map(|label| option(name, label)))
        });
        let choices = Vec::from_iter(choices.filter(|labels| !labels.is_empty()));
        let count = choices.iter().fold(1, |count: usize, labels| count.saturating_mul(labels.len()));
        if count > MAX_COMBINATIONS || !all.spend((count - 1) * head.bytes().min(500)) {
            return Group { head, rows, parts: vec![Part { row: head, options: Vec::new() }], is_view_only: true };
        }
        let combinations = choices.iter().fold(vec![Vec::new()], |earlier, labels| {
            let longer = |start: &Vec<OptionValue>| {
                Vec::from_iter(labels.iter().map(|last| [start, std::slice::from_ref(last)].concat()))
            };
            earlier.iter().flat_map(longer).collect()
        });
        Group {
            head,
            rows,
            parts: combinations.into_iter().map(|options| Part { row: head, options }).collect(),
            is_view_only,
        }
    }

    /// Each option's name, with the row's cell for it.
    fn cells<'r>(&'r self, row: &'r Row, head: &'r Row) -> Vec<(&'r str, &'r str)> {
        let own = [Column::Colour, Column::Size, Column::Choice]
            .map(|of| (self.header.heading(of), self.header.cell(row, of)));
        let paired = self.pairs.iter().map(|of| (head.cell(of.name), row.cell(of.value)));
        let is_usable = |(name, cell): &(&str, &str)| (1..MAX_NAME_CHARS).contains(&name.len()) && !cell.is_empty();
        own.into_iter().chain(paired).filter(is_usable).collect()
    }
}

/// Magento gives every variant a row like any product's, and its parent lists their SKUs.
fn by_listed_members<'a>(header: &Header, rows: &[&'a Row], all: &mut ProductCollector) -> Vec<Group<'a>> {
    let by_sku: HashMap<_, _> = rows.iter().rev().map(|&row| (header.cell(row, Column::Sku), row)).collect();
    let (mut groups, mut members) = (Vec::new(), HashSet::new());
    for &head in rows {
        let variations = header.cell(head, Column::Variations).split('|').map(variation);
        let grouped = header.cell(head, Column::Members).split(',').filter_map(|member| member.split('=').next());
        let listed = variations.chain(grouped.map(|sku| (sku.trim().to_owned(), Vec::new())));
        let listed = Vec::from_iter(listed.filter(|(sku, _)| !sku.is_empty()));
        let mut parts = Vec::from_iter(listed.is_empty().then(|| Part { row: head, options: Vec::new() }));
        for (sku, options) in listed {
            match by_sku.get(&*sku) {
                Some(&row) if all.spend(row.bytes()) => {
                    members.insert(row.line);
                    parts.push(Part { row, options });
                }
                _ => all.skip(head.place(), format!("no row has its variant's SKU \"{sku}\"")),
            }
        }
        let is_bundle = header.cell(head, Column::Type).eq_ignore_ascii_case("bundle");
        let is_view_only = is_bundle || !header.cell(head, Column::Members).is_empty();
        groups.push(Group { head, rows: parts.iter().map(|part| part.row).collect(), parts, is_view_only });
    }
    groups.retain(|Group { head, .. }| {
        !members.contains(&head.line) || !values::is_unlisted(header.cell(head, Column::Status))
    });
    // A member that is also sold by itself keeps its SKU as its id.
    groups.sort_by_key(|group| !members.contains(&group.head.line));
    groups
}

/// The SKU and the options in `sku=CABLE-1,color=Red,length=1,5 m`.
fn variation(entry: &str) -> (String, Vec<OptionValue>) {
    let mut options = Vec::<OptionValue>::new();
    for piece in entry.split(',') {
        match (piece.split_once('='), options.last_mut()) {
            (Some((code, label)), _) => {
                let mut letters = code.trim().chars().map(|c| if c == '_' { ' ' } else { c });
                let name = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
                options.push(OptionValue { name, label: label.trim().to_owned() });
            }
            (None, Some(last)) => last.label.extend([",", piece]),
            (None, None) => {}
        }
    }
    let sku = options.extract_if(.., |option| option.name.eq_ignore_ascii_case("sku")).next();
    (sku.map(|sku| sku.label).unwrap_or_default(), options)
}

//! A product's variants as the options to pick them by. A pick changes no other option, so it may name no variant.

use aisle_protocol::Variant;

pub struct Options {
    pub axes: Vec<Axis>,
}

/// One option, such as colour.
pub struct Axis {
    /// Absent when variants are picked by title.
    pub name: Option<String>,
    pub labels: Vec<String>,
    /// For each variant, the index of its label.
    pub label_of: Vec<usize>,
}

impl Options {
    pub fn of(variants: &[Variant]) -> Self {
        let by_title = || Axis {
            name: None,
            labels: variants.iter().map(|variant| variant.title.clone()).collect(),
            label_of: (0..variants.len()).collect(),
        };
        let mut axes = named_axes(variants).unwrap_or_else(|| vec![by_title()]);
        axes.retain(|axis| axis.labels.len() > 1);
        Self { axes }
    }

    /// For each axis, the index of the variant's label.
    pub fn labels_of(&self, variant: usize) -> Vec<usize> {
        self.axes.iter().map(|axis| axis.label_of[variant]).collect()
    }

    /// For each label of the axis, the variant with it that has most of the other `labels`, earlier ones first.
    pub fn nearest(&self, axis: usize, labels: &[usize]) -> Vec<usize> {
        let mut best = vec![(0, 0); self.axes[axis].labels.len()];
        for (variant, label) in self.axes[axis].label_of.iter().enumerate() {
            let kept = self.axes.iter().zip(labels).map(|(other, label)| other.label_of[variant] == *label);
            let score = kept.fold(1_u32, |score, bit| score * 2 + u32::from(bit));
            if score > best[*label].0 {
                best[*label] = (score, variant);
            }
        }
        best.into_iter().map(|(_, variant)| variant).collect()
    }
}

const MAX_AXES: usize = 8;

/// `None` unless every variant has every option, and they tell the variants apart.
fn named_axes(variants: &[Variant]) -> Option<Vec<Axis>> {
    let mut axes = Vec::new();
    for option in variants.first()?.options.iter().take(MAX_AXES) {
        let mut axis = Axis { name: Some(option.name.clone()), labels: Vec::new(), label_of: Vec::new() };
        for variant in variants {
            let label = &variant.options.iter().find(|own| own.name == option.name)?.label;
            let index = axis.labels.iter().position(|known| known == label).unwrap_or(axis.labels.len());
            axis.labels.extend((index == axis.labels.len()).then(|| label.clone()));
            axis.label_of.push(index);
        }
        axes.push(axis);
    }
    let are_alike = |one: usize, other: usize| axes.iter().all(|axis| axis.label_of[one] == axis.label_of[other]);
    (1..variants.len()).all(|one| (0..one).all(|other| !are_alike(one, other))).then_some(axes)
}

#[cfg(test)]
mod tests {
    use aisle_protocol::Json;
    use serde_json::json;

    use super::*;

    /// Each variant is "colour size", with a "!" when it is sold out.
    fn options(variants: &[&str]) -> Options {
        let variant = |text: &&str| {
            let labels = ["Colour", "Size"].into_iter().zip(text.trim_end_matches('!').split_whitespace());
            let options = Vec::from_iter(labels.map(|(name, label)| json!({ "name": name, "label": label })));
            let (price, available) = (json!({ "amount": 1, "currency": "USD" }), !text.ends_with('!'));
            json!({ "id": text, "title": text, "price": price, "options": options, "availability": { "available": available } })
        };
        Options::of(&Json::of(&Vec::from_iter(variants.iter().map(variant))).read::<Vec<Variant>>().unwrap())
    }

    #[test]
    fn the_nearest_variant_keeps_the_other_options_even_when_it_is_sold_out() {
        let options = options(&["red S", "red M", "blue S", "blue M!"]);
        assert_eq!(options.nearest(0, &options.labels_of(1)), [1, 3]);
    }

    #[test]
    fn a_combination_that_is_not_made_is_nearest_to_a_variant_with_the_picked_label() {
        let options = options(&["red L", "blue S!", "blue M"]);
        assert_eq!(options.nearest(0, &options.labels_of(0)), [0, 1]);
    }

    #[test]
    fn an_option_with_one_value_and_a_single_variant_give_no_picker() {
        assert_eq!([options(&["red S", "red M"]).axes.len(), options(&["red S"]).axes.len()], [1, 0]);
    }

    #[test]
    fn variants_that_options_cannot_tell_apart_are_picked_by_title() {
        for variants in [["red S", "red S!"], ["red S", "blue"], ["", "!"]] {
            let axes = options(&variants).axes;
            assert_eq!((axes.len(), &axes[0].name, &axes[0].labels), (1, &None, &variants.map(String::from).to_vec()));
        }
    }
}

//! Turns a request into a search. The search reads the shopper's own words, so few are taken out.

use aisle_catalog::{Catalog, Field, Filter, OptionFilter, Search, Sort};
use aisle_language::{
    lexicon::{is_indefinite, shades},
    text::holds,
};

use super::{
    budget::Budget,
    options::{self, Named},
    sentence::Sentence,
};
use crate::built_in::{facts::Choice, words::texts};

/// How many of an option's labels are looked for in a message, the commonest first.
const MAX_LABELS: usize = 300;

pub struct Wish {
    pub search: Search,
    /// The words of its query.
    pub words: Sentence,
    pub has_foreign_budget: bool,
}

impl Wish {
    pub fn read(sentence: &Sentence, catalog: &Catalog) -> Self {
        let budget = Budget::read(sentence, catalog.currency());
        let sort = match (sentence.has("cheapest"), sentence.has("dearest")) {
            (true, _) => Sort::PriceAscending,
            (_, true) => Sort::PriceDescending,
            _ => Sort::Relevance,
        };
        let conditions = ["cheapest", "dearest", "sale"].into_iter().flat_map(|meaning| sentence.find(meaning));
        let mut changes = Vec::from_iter(budget.words.into_iter().chain(conditions).map(|words| (words, "")));
        // A shop's labels may be in English when its shopper does not write it.
        let choices = choices(catalog);
        let is_label = |typed: &str| choices.iter().flat_map(|it| &it.labels).any(|label| holds(label, typed));
        changes.extend(sentence.values("colour").filter(|(words, _)| {
            !is_label(&sentence.text[sentence.bytes(words)])
                && options::named(&sentence.part(words.clone()), &choices).len() == 1
        }));
        let rest = sentence.with(changes);
        let has_words = !rest.content().is_empty() || sentence.has("gift") || !options::usual(&rest).is_empty();
        let is_bare = rest.words.len() == sentence.words.len() && opening(&rest) == 0 && rest.words.len() < 3;
        let words = rest.part(if has_words || is_bare { opening(&rest)..rest.words.len() } else { 0..0 });
        let filter =
            Filter { min_price: budget.min, max_price: budget.max, on_sale: sentence.has("sale"), ..Filter::default() };
        let search = Search { query: words.text.replace(['$', '€', '£', '¥', '₪'], ""), filter, sort };
        Self { search, words, has_foreign_budget: budget.is_foreign }
    }

    /// The `earlier` search with this one's words added, and its conditions in place of the old ones.
    pub fn narrow(&self, earlier: &Search, catalog: &Catalog) -> Search {
        let (new, mut filter) = (&self.search, earlier.filter.clone());
        if new.filter.min_price.or(new.filter.max_price).is_some() {
            (filter.min_price, filter.max_price) = (new.filter.min_price, new.filter.max_price);
        }
        filter.on_sale |= new.filter.on_sale;
        let choices = choices(catalog);
        let named = options::named(&self.words, &choices);
        let rest = self.words.without(named.iter().map(|named| named.words.clone()));
        let old = Sentence::new(&earlier.query, self.words.language);
        let outdated =
            options::named(&old, &choices).into_iter().filter(|old| named.iter().any(|new| new.key == old.key));
        let old = old.without(outdated.map(|old| old.words));
        filter.options.retain(|old| named.iter().all(|new| new.key != old.name));
        let options = named.into_iter().map(|Named { words, key, mut labels, is_denied }| {
            let colours = self.words.colours().into_iter().filter(|(span, _)| *span == words);
            labels.extend(colours.filter_map(|(_, colour)| shades(colour)).flatten().map(str::to_owned));
            OptionFilter { name: key, any_of: labels, exclude: is_denied }
        });
        filter.options.extend(options);
        let is_new = |at: &usize| rest.is_content(*at) || rest.is_at(*at, "not") && rest.is_content(at + 1);
        let new_words = rest.without((0..rest.words.len()).filter(|at| !is_new(at)).map(|at| at..at + 1));
        // The words that name the thing stay last, and a denial must not reach them.
        let parts = if rest.has("not") { [old.text, new_words.text] } else { [new_words.text, old.text] };
        let query = parts.join(" ").trim_matches(|c: char| !c.is_alphanumeric()).to_owned();
        Search { query, filter, sort: if new.sort == Sort::Relevance { earlier.sort } else { new.sort } }
    }
}

/// How many of its first words are those that an example of a search starts with, such as "do you have".
fn opening(sentence: &Sentence) -> usize {
    let examples = sentence.language.examples.iter().filter(|(label, _)| *label == "find");
    let openings = examples.map(|(_, text)| texts(text.split(['[', 'X', 'Y']).next().unwrap_or_default()));
    let shared = |opening: Vec<String>| {
        sentence.words.iter().zip(&opening).take_while(|(word, own)| word.text == **own && word.is_letters()).count()
    };
    let longest = openings.map(shared).max().unwrap_or(0);
    // "Something for my phone" asks for no phone.
    sentence.words[..longest].iter().position(|word| is_indefinite(&word.text)).unwrap_or(longest)
}

fn choices(catalog: &Catalog) -> Vec<Choice> {
    let choice = |field: &Field| {
        let Field::Option(key) = field else { return None };
        let labels = catalog.values(field).iter().take(MAX_LABELS).map(|tally| tally.value.clone());
        Some(Choice { key: key.clone(), name: key.clone(), labels: labels.collect() })
    };
    catalog.fields().filter_map(choice).collect()
}

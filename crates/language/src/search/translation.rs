//! Puts the names of common goods into a shop's own words, from `lists/translations.txt`.

use std::{ops::Range, sync::LazyLock};

use foldhash::HashMap;

use super::{Index, Synonyms, matches::Places};
use crate::{
    lexicon,
    text::{is_listed, lower, unmarked},
    tokens::{Shape, Token, tokens},
};

const MAX_BYTES: usize = 300;
const ENDINGS: [&str; 6] = ["s", "es", "e", "n", "en", "ים"];
/// What Italian and Polish put in place of a last vowel, or after a last consonant.
const CASE_ENDINGS: [&str; 7] = ["a", "e", "i", "y", "u", "ow", "ach"];
/// Arabic's and Hebrew's articles, and the small words that join the next one.
const PREFIXES: [&str; 7] = ["ال", "لل", "ب", "و", "ה", "ל", "ו"];
/// No shop is known to be in these, but their scripts cannot be mistaken for another language's.
const UNSTEMMED: &str = "he ja zh";

struct Name {
    good: usize,
    language: &'static str,
    text: String,
    words: Vec<String>,
}

struct Table {
    /// English names come first within each good.
    names: Vec<Name>,
    /// By each form of a name's first word.
    by_form: HashMap<String, Vec<usize>>,
}

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let mut rows = lexicon::translations();
    let languages = rows.next().unwrap_or_default();
    let (mut names, mut by_form) = (Vec::new(), HashMap::<_, Vec<_>>::default());
    for (good, row) in rows.enumerate() {
        for (&language, cell) in languages.iter().zip(row) {
            for text in cell.split('/').filter(|text| !text.is_empty()).map(lower) {
                let words = Vec::from_iter(tokens(&text).iter().map(|token| token.text.to_string()));
                forms(&words[0], language).for_each(|form| by_form.entry(form).or_default().push(names.len()));
                names.push(Name { good, language, text, words });
            }
        }
    }
    Table { names, by_form }
});

/// A stemmer would be shorter, but then English words would pass for forms of foreign ones: "tender" of "tenda".
fn forms(word: &str, language: &str) -> impl Iterator<Item = String> {
    let word = unmarked(word).into_owned();
    let mut forms = Vec::from_iter(ENDINGS.iter().filter(|_| word.len() > 3).map(|ending| format!("{word}{ending}")));
    if is_listed("it pl", language) && word.len() > 4 {
        let stem = word.strip_suffix(['a', 'e', 'i', 'o', 'y']).unwrap_or(&word);
        forms.extend(CASE_ENDINGS.map(|ending| format!("{stem}{ending}")));
    }
    forms.extend(word.strip_suffix('s').filter(|one| one.len() > 4).map(str::to_owned));
    forms.extend(word.strip_suffix('ה').map(|stem| format!("{stem}ות")));
    forms.extend(word.strip_suffix('ة').map(|stem| format!("{stem}ات")));
    forms.into_iter().chain([word])
}

/// `typed` with each good that the index has no such word for under the shop's name for it, or else its English one.
/// `None` if there is no such good. Words that the merchant's `synonyms` cover stay.
pub fn translate(typed: &str, index: &Index, synonyms: &Synonyms) -> Option<String> {
    let text = lower(&typed[..typed.floor_char_boundary(MAX_BYTES)]);
    let tokens = tokens(&text);
    let (mut translated, mut end) = (String::new(), 0);
    for at in 0..tokens.len() {
        let Some((span, name)) = name_at(&text, &tokens[at..]).filter(|(span, _)| span.start >= end) else { continue };
        let words = Vec::from_iter(self::tokens(&text[span.clone()]).iter().map(|token| token.text.to_string()));
        let is_known = !index.phrase(&words).is_empty()
            || !synonyms.at_start_of(&Vec::from_iter(words.iter().map(String::as_str))).is_empty();
        let own = own_name(name.good, index);
        if !is_known && (own.language != "en" || name.language != "en") {
            translated.extend([&text[end..span.start], " ", &own.text, " "]);
            end = span.end;
        }
    }
    (end > 0).then(|| Vec::from_iter((translated + &text[end..]).split_whitespace()).join(" "))
}

/// The longest name that starts at the first token or, in a script without spaces, within it.
fn name_at(text: &str, tokens: &[Token]) -> Option<(Range<usize>, &'static Name)> {
    let first = &tokens[0];
    if first.shape == Shape::Run {
        let unspaced = TABLE.names.iter().filter(|name| is_listed("ja zh", name.language));
        let found = unspaced.filter_map(|name| Some((first.start + text[first.start..].find(&name.text)?, name)));
        let (start, name) = found.filter(|(start, _)| *start < first.end).max_by_key(|(_, name)| name.text.len())?;
        return Some((start..start + name.text.len(), name));
    }
    let word = unmarked(&first.text);
    let bare = [&*word].into_iter().chain(PREFIXES.iter().filter_map(|prefix| word.strip_prefix(prefix)));
    let names = bare.filter_map(|word| TABLE.by_form.get(word)).flatten().map(|name| &TABLE.names[*name]);
    let fits = |name: &&Name| {
        let mut rest = name.words.iter().zip(tokens).skip(1);
        name.words.len() <= tokens.len()
            && rest.all(|(own, token)| forms(own, name.language).any(|form| form == unmarked(&token.text)))
    };
    // An English "hose" is no German one.
    let name = names.filter(fits).max_by_key(|name| (name.words.len(), name.language == "en"))?;
    Some((first.start..tokens[name.words.len() - 1].end, name))
}

fn own_name(good: usize, index: &Index) -> &'static Name {
    let names = &TABLE.names[TABLE.names.partition_point(|name| name.good < good)..];
    let written = names.iter().take_while(|name| name.good == good);
    let written = written.filter(|name| index.languages().has(name.language) || is_listed(UNSTEMMED, name.language));
    let uses = written.map(|name| (index.phrase(&name.words).only_in(Places::NAMES).0.len(), name));
    uses.filter(|(uses, _)| *uses > 0).min_by_key(|(uses, _)| usize::MAX - uses).map_or(&names[0], |(_, name)| name)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Languages,
        search::{Builder, Document},
    };

    fn check(language: &str, titles: &[&str], cases: &[(&str, Option<&str>)]) {
        let mut languages = Languages::default();
        languages.add(language);
        let mut builder = Builder::for_products(languages);
        titles.iter().for_each(|title| builder.add(&Document { title, ..Document::default() }));
        let index = builder.finish();
        for (typed, expected) in cases {
            assert_eq!(translate(typed, &index, &Synonyms::default()).as_deref(), *expected, "{typed}");
        }
    }

    #[test]
    fn a_foreign_name_of_a_good_becomes_the_shops_own_in_any_form() {
        let cases = [
            ("Zelte für zwei", Some("tent für zwei")),
            ("tiendas de campaña", Some("tent")),
            ("szukam namiotu", Some("szukam tent")),
            ("有没有帐篷", Some("有没有 tent")),
            ("الخيمة", Some("tent")),
            ("Kühlschrank", Some("fridge")),
        ];
        check("en", &["Dome Tent"], &cases);
        check("fr", &["Théière Oscar"], &[("teapots", Some("théière")), ("teekanne", Some("théière"))]);
    }

    #[test]
    fn words_that_the_shop_has_and_english_words_that_look_foreign_stay() {
        let cases = [("mesa", None), ("tender", None), ("trousers", None), ("tent", None)];
        check("en", &["Mesa Planter", "Garden Hose"], &cases);
        check("en", &["Wool Trousers"], &[("hose", None)]);
    }

    #[test]
    fn every_good_has_a_cell_for_each_language_and_an_english_name() {
        assert!(lexicon::translations().all(|row| row.len() == 12 && !row[0].is_empty()));
    }
}

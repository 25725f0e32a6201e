//! The languages that the assistant reads and writes, from the files in `languages/`.

use std::{collections::HashSet, sync::LazyLock};

use aisle_tools::lexicon::Lexicon;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue, concurrent::FluentBundle};
use whatlang::{Detector, Lang};

use super::words::{self, Word};

macro_rules! languages {
    ($($code:literal $lang:ident),*) => {
        [$(($code, Lang::$lang, [
            include_str!(concat!("../../languages/", $code, "/examples.txt")),
            include_str!(concat!("../../languages/", $code, "/words.txt")),
            include_str!(concat!("../../languages/", $code, "/replies.ftl")),
        ])),*]
    };
}

/// English is first.
pub static LANGUAGES: LazyLock<Vec<Language>> = LazyLock::new(|| {
    let files = languages!("en" Eng, "ar" Ara, "de" Deu, "es" Spa, "fr" Fra, "he" Heb, "it" Ita, "ja" Jpn, "nl" Nld,
        "pl" Pol, "pt" Por, "zh" Cmn);
    files.into_iter().map(|(code, lang, files)| Language::read(code, lang, files)).collect()
});

pub struct Language {
    pub code: &'static str,
    /// Each sentence, with its label.
    pub examples: Vec<(&'static str, &'static str)>,
    pub lexicon: Lexicon,
    /// What is written as part of the next word, such as Arabic's article.
    pub prefixes: Vec<&'static str>,
    /// The words that its examples are phrased with, without those in brackets.
    phrasing: HashSet<String>,
    lists: &'static str,
    lang: Lang,
    replies: FluentBundle<FluentResource>,
}

impl Language {
    fn read(code: &'static str, lang: Lang, [examples, lists, replies]: [&'static str; 3]) -> Self {
        let lines = examples.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(": "));
        let examples = lines.flat_map(|(label, sentences)| sentences.split(" | ").map(move |text| (label, text)));
        let suggested = replies.lines().filter_map(|line| line.strip_prefix("say-")?.split_once(" = "));
        let examples = Vec::from_iter(examples.chain(suggested));
        let unbracketed = examples.iter().flat_map(|(_, text)| text.split(['[', ']']).step_by(2));
        let phrasing = unbracketed.flat_map(words::texts).collect();
        let prefixes = lists.lines().filter_map(|line| line.strip_prefix("prefix: ")).flat_map(|list| list.split(", "));

        let mut bundle = FluentBundle::new_concurrent(vec![code.parse().unwrap_or_default()]);
        // Isolating marks would break the Markdown around a product's name.
        bundle.set_use_isolating(false);
        bundle.add_resource_overriding(FluentResource::try_new(replies.to_owned()).unwrap_or_else(|(read, _)| read));
        let lexicon = Lexicon::read_with(lists, words::texts);
        Self { code, examples, lexicon, prefixes: prefixes.collect(), phrasing, lists, lang, replies: bundle }
    }

    pub fn english() -> &'static Self {
        &LANGUAGES[0]
    }

    /// By a tag such as "pt-BR".
    pub fn named(tag: &str) -> Option<&'static Self> {
        let code = tag.split(['-', '_']).next()?;
        LANGUAGES.iter().find(|language| language.code.eq_ignore_ascii_case(code))
    }

    /// The language of a text. A few words seldom tell, so `self` stays unless another is clearly a better fit.
    pub fn or_that_of(&'static self, text: &str) -> &'static Self {
        let words = words::cut(text);
        let words = Vec::from_iter(words.iter().filter(|word| word.is_letters()));
        let likeliest = |among: &[&'static Self]| {
            let found = Detector::with_allowlist(among.iter().map(|language| language.lang).collect()).detect(text)?;
            Some((*among.iter().find(|language| language.lang == found.lang())?, found.confidence()))
        };
        // Product names are often in Latin letters, whatever the language.
        let other_script = String::from_iter(text.chars().filter(|c| c.is_alphabetic() && *c >= '\u{590}'));
        if let Some(lang) = whatlang::detect_lang(&other_script) {
            let has_kana = other_script.contains(|c| ('ぁ'..='ヿ').contains(&c));
            let lang = if has_kana || (lang == Lang::Cmn && self.lang == Lang::Jpn) { Lang::Jpn } else { lang };
            let script = |language: &&Self| language.lang == lang || (language.code == "he" && lang == Lang::Yid);
            let is_arabic = other_script.contains(|c| ('ء'..='ي').contains(&c));
            return LANGUAGES.iter().find(script).or(Self::named("ar").filter(|_| is_arabic)).unwrap_or(self);
        }
        let known = |language: &Self| words.iter().filter(|word| language.knows(word)).count();
        let (own, most) = (known(self), LANGUAGES.iter().map(known).max().unwrap_or(0));
        let leaders = Vec::from_iter(LANGUAGES.iter().filter(|language| known(language) == most));
        // Languages share short words by chance, and long ones seldom.
        let is_telling =
            own == 0 && (words.len() > 3 || words.iter().any(|word| word.text.len() > 4 && leaders[0].knows(word)));
        let (among, least_confidence) = match most - own {
            0 if most > 0 || words.len() < 3 => return self,
            0 => (leaders, 0.9),
            1 if most < words.len() => ([leaders, vec![self]].concat(), if is_telling { 0.0 } else { 0.15 }),
            _ => (leaders, 0.0),
        };
        likeliest(&among).filter(|(_, confidence)| *confidence >= least_confidence).map_or(self, |(found, _)| found)
    }

    fn knows(&self, word: &Word) -> bool {
        self.phrases_with(&word.text) || !self.lexicon.spans(std::slice::from_ref(&word.text)).is_empty()
    }

    /// Whether requests are phrased with the word, which then names no product.
    pub fn phrases_with(&self, word: &str) -> bool {
        self.phrasing.contains(word)
    }

    pub fn has_articles(&self) -> bool {
        self.lists.contains("\narticle: ")
    }

    /// The first few words for a topic.
    pub fn words_for(&self, topic: &str) -> impl Iterator<Item = &'static str> {
        let line = self.lists.lines().find_map(|line| line.strip_prefix(&format!("topic {topic}: ")));
        line.unwrap_or_default().split(", ").take(2).map(|word| word.trim_end_matches('*'))
    }

    /// A message of `replies.ftl`, or `None` if it has none with this id.
    pub fn message(&self, id: &str, values: &[(&str, FluentValue)]) -> Option<String> {
        let values = FluentArgs::from_iter(values.iter().cloned());
        let pattern = self.replies.get_message(id)?.value()?;
        Some(self.replies.format_pattern(pattern, Some(&values), &mut Vec::new()).into_owned())
    }

    pub fn text(&self, id: &str, values: &[(&str, FluentValue)]) -> String {
        self.message(id, values).unwrap_or_else(|| id.to_owned())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn every_language_has_every_reply_with_the_same_variables() {
        let outline = |code: &str| {
            let file = format!("{}/languages/{code}/replies.ftl", env!("CARGO_MANIFEST_DIR"));
            let file = std::fs::read_to_string(file).unwrap();
            assert!(FluentResource::try_new(file.clone()).is_ok(), "{code}");
            let messages = file.lines().filter_map(|line| line.split_once(" = "));
            let variables = |text: &str| {
                BTreeSet::from_iter(text.split('$').skip(1).map(|rest| rest.split(' ').next().unwrap().to_owned()))
            };
            Vec::from_iter(messages.map(|(id, text)| (id.to_owned(), variables(text))))
        };
        LANGUAGES.iter().for_each(|language| assert_eq!(outline(language.code), outline("en"), "{}", language.code));
    }

    #[test]
    fn the_language_changes_only_on_clear_signs() {
        for (before, text, after) in [
            ("en", "regenjacke unter 200", "de"),
            ("en", "veste de pluie", "fr"),
            ("en", "hola", "es"),
            ("en", "squallを追加", "ja"),
            ("en", "绿茶", "zh"),
            ("ja", "緑茶", "ja"),
            ("en", "van accessories", "en"),
            ("de", "squall", "de"),
            ("fr", "ok", "fr"),
            ("he", "what is in my cart?", "en"),
        ] {
            assert_eq!(Language::named(before).unwrap().or_that_of(text).code, after, "{text}");
        }
    }
}

//! What a message asks for, learnt from the sentences in each language's `examples.txt`.

use std::sync::{LazyLock, OnceLock};

use aisle_language::{
    classifier::{Classifier, Sample},
    model::{Model, Vector},
    tokens::Shape,
};
use serde::{Deserialize, Serialize, de::IntoDeserializer, de::value::Error};

use super::sentence::{ANY_OPTION, ANY_PRODUCT, Sentence};
use crate::built_in::language::LANGUAGES;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Intent {
    Greeting,
    Thanks,
    Goodbye,
    Identity,
    Abilities,
    Yes,
    No,
    Overview,
    /// Nothing to do with shopping.
    Other,
    Find,
    /// A condition on the last search.
    Refine,
    More,
    Cheaper,
    Dearer,
    Similar,
    Compare,
    /// Which of several is the most of something.
    Rank,
    Describe,
    Price,
    Stock,
    Reviews,
    /// Whether to buy it.
    Advice,
    /// About a product.
    Question,
    Add,
    Quantity,
    Fewer,
    Remove,
    Clear,
    Swap,
    Undo,
    /// The last change to the cart was not wanted.
    Regret,
    Cart,
    /// A question about the shop or its terms.
    Shop,
    /// Help with an order that has been placed.
    Order,
    Complaint,
    Person,
}

impl Intent {
    fn of_label(label: &str) -> Option<Self> {
        Deserialize::deserialize(IntoDeserializer::<Error>::into_deserializer(label.split('-').next()?)).ok()
    }

    pub fn is_about_a_product(self) -> bool {
        use Intent::*;
        matches!(self, Describe | Price | Stock | Reviews | Advice | Question)
    }

    pub fn changes_cart(self) -> bool {
        use Intent::*;
        matches!(self, Add | Quantity | Fewer | Remove | Clear | Swap | Undo)
    }
}

#[derive(Clone, Debug)]
pub struct Guess {
    pub intent: Intent,
    pub probability: f32,
    /// The topics that the likeliest of the intent's labels implies.
    pub topics: Vec<&'static str>,
}

struct Intents {
    labels: Vec<&'static str>,
    classifier: Classifier,
}

static BY_WORDS: LazyLock<Intents> =
    LazyLock::new(|| Intents::learn(examples().map(|(label, text)| (label, text, None))));
/// There is one embedding model, so every site shares this.
static BY_MEANING: OnceLock<Option<Intents>> = OnceLock::new();

/// Learns what the examples mean, which blocks for some seconds the first time. Until then intents go by words alone.
pub fn learn_meanings(model: &Model) {
    BY_MEANING.get_or_init(|| {
        let examples = Vec::from_iter(examples());
        let meanings = model.embed(&Vec::from_iter(examples.iter().map(|(_, sentence)| to_embed(sentence))));
        let meanings = meanings.inspect_err(|error| tracing::warn!("cannot learn the intents: {error:#}")).ok()?;
        Some(Intents::learn(examples.into_iter().zip(meanings).map(|((label, text), it)| (label, text, Some(it)))))
    });
}

/// A guess for every intent. Products and options in `sentence` have been replaced by their stand-ins.
pub fn guess(sentence: &Sentence, model: Option<&Model>) -> Vec<Guess> {
    let by_meaning = || Some((BY_MEANING.get()?.as_ref()?, model?.embed(&[to_embed(sentence)]).ok()?.pop()));
    let (intents, meaning) = by_meaning().unwrap_or_else(|| (&*BY_WORDS, None));
    intents.guess(sentence, meaning)
}

impl Intents {
    fn learn(examples: impl Iterator<Item = (&'static str, Sentence, Option<Vector>)>) -> Self {
        let mut labels = Vec::new();
        let examples = Vec::from_iter(examples.map(|(label, sentence, meaning)| {
            if !labels.contains(&label) {
                labels.push(label);
            }
            let number = labels.iter().position(|known| *known == label).unwrap_or_default();
            (number, Sample { features: features(&sentence), meaning })
        }));
        Self { labels, classifier: Classifier::learn(&examples) }
    }

    fn guess(&self, sentence: &Sentence, meaning: Option<Vector>) -> Vec<Guess> {
        let probabilities = self.classifier.classify(&Sample { features: features(sentence), meaning });
        let mut labels = Vec::from_iter(self.labels.iter().zip(probabilities));
        labels.sort_by(|(_, one), (_, other)| other.total_cmp(one));
        let mut guesses = Vec::<Guess>::new();
        for (label, probability) in labels {
            let Some(intent) = Intent::of_label(label) else { continue };
            match guesses.iter_mut().find(|guess| guess.intent == intent) {
                Some(guess) => guess.probability += probability,
                None => {
                    let topics = label.split('-').skip(1).filter(|_| probability >= 0.25).collect();
                    guesses.push(Guess { intent, probability, topics });
                }
            }
        }
        guesses
    }
}

fn examples() -> impl Iterator<Item = (&'static str, Sentence)> {
    LANGUAGES.iter().flat_map(|language| {
        language.examples.iter().map(move |(label, text)| {
            let sentence = Sentence::new(&with_stand_ins(text).replace(['[', ']'], ""), language);
            (*label, sentence)
        })
    })
}

/// A capital X or Y that starts a word, as in "Yes", stays.
fn with_stand_ins(example: &str) -> String {
    let replaced = example.char_indices().map(|(at, c)| match c {
        'X' | 'Y' if example[at + 1..].starts_with(|next: char| next.is_ascii_alphabetic()) => c.to_string(),
        'X' => format!(" {ANY_PRODUCT} "),
        'Y' => format!(" {ANY_OPTION} "),
        _ => c.to_string(),
    });
    replaced.collect()
}

/// People leave out the final mark, so it must not count.
fn to_embed(sentence: &Sentence) -> String {
    let text = Vec::from_iter(sentence.text.split_whitespace()).join(" ");
    text.trim_matches(|c: char| !c.is_alphanumeric()).to_owned()
}

/// Its words and their pairs, the starts of its words, and the meanings of its listed phrases. Words that no example
/// is phrased with, such as the goods asked for, are all the same word.
fn features(sentence: &Sentence) -> Vec<String> {
    let mut words = vec!["^"];
    for word in &sentence.words {
        let is_stand_in = [ANY_PRODUCT, ANY_OPTION].contains(&&*word.text);
        let is_known =
            is_stand_in || sentence.language.phrases_with(&word.text) || LANGUAGES[0].phrases_with(&word.text);
        words.push(match word.shape {
            Shape::Number => "0",
            _ if is_known => &word.text,
            _ => "?",
        });
    }
    words.dedup();
    words.push("$");
    let mut features = Vec::from_iter(words.windows(2).map(|pair| pair.join(" ")));
    features.extend(words[1..].iter().map(|word| (*word).to_owned()));
    let long = sentence.words.iter().filter_map(|word| Some(&word.text[..word.text.char_indices().nth(4)?.0]));
    features.extend(long.map(|start| format!("{start}*")));
    for (_, meaning) in sentence.marks.iter().filter(|(_, meaning)| *meaning != "article") {
        let is_one_of_a_kind = ["place", "number", "currency"].into_iter().find(|kind| meaning.starts_with(kind));
        features.push(format!("#{}", is_one_of_a_kind.unwrap_or(meaning)));
    }
    features
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_label_names_an_intent_and_topics_that_exist() {
        let lists = include_str!("../../../languages/en/words.txt");
        for (label, _) in LANGUAGES.iter().flat_map(|language| &language.examples) {
            assert!(Intent::of_label(label).is_some(), "{label}");
            assert!(label.split('-').skip(1).all(|topic| lists.contains(&format!("topic {topic}:"))), "{label}");
        }
    }
}

//! Distinguishes a question about the shop's policies from a product request that uses the same words.

use std::ops::Range;

use aisle_catalog::{
    Catalog, Search,
    text::{holds, is_listed},
};

use super::Words;

/// Phrases that a shopper uses for a topic, paired with the words that a page about it uses.
const TOPICS: [(&str, &str); 10] = [
    ("refunds|refund|refunded|money back", "refund return"),
    (
        "returns|return|returned|returning|exchanges|exchange|send it back|send them back|send something back",
        "return exchange refund",
    ),
    ("tracking|track my|where is my order|wheres my order", "tracking track"),
    (
        "shipping|shipped|ships|ship|deliveries|delivery|delivered|delivers|deliver|postage|dispatch|arrive|\
         customs|duties|import duty",
        "delivery deliver shipping",
    ),
    ("warranty|warranties|guarantee|guaranteed", "warranty guarantee"),
    ("payments|payment|paypal|klarna|apple pay|pay with|pay by|can i pay|credit cards|credit card", "payment pay"),
    ("contact|customer service|opening hours|phone number|a human|real person|to a person", "contact hours"),
    ("discount code|promo code|coupon|voucher", "discount coupon voucher promo"),
    ("privacy|my data|terms and conditions", "privacy terms"),
    ("cancel|my order", "cancel order"),
];
/// Aspects of a topic (time, cost, destination): phrases that ask about each, paired with words that answer it.
const ASPECTS: [(&str, &str); 3] = [
    ("how long|how many days|how soon|how fast|how quickly|when|time|times|window|period", "days weeks years"),
    ("how much|cost|costs|free|fee|fees|charge|charges|rates", "free cost fee flat"),
    ("abroad|internationally|international|overseas|worldwide|countries|where do|where we", ABROAD),
];
const ABROAD: &str = "international worldwide countries abroad overseas outside";

/// Words that commonly accompany a policy question and name no product.
const POLICY_FILLER_WORDS: &str = "policy policies terms rules conditions info information details method methods long take takes \
    time times days day cost costs fee fees charge charges rates free fast quick quickly soon express standard next \
    same many period window order orders accept work works address label process number available possible abroad \
    international internationally overseas worldwide countries pay back if u usually talk speak not";
const ASKING: &str = "policy|policies|do you ship|do you deliver|can you ship|can you deliver|can i return|\
    can i exchange|how long|how do i|how can i|to return|to exchange|to cancel";
const SEEKING: &str = "show me|looking for|do you sell|do you have|do you stock|do you carry|have you got|need a|\
    need an|need some|want a|want an|want some|recommend|find me|find a|search for|add|buy";
const QUESTIONING: &str = "what|whats|how|when|where|can|do|does|is|are|will|my|i";

pub enum StreamPiece {
    Policy(Policy),
    /// Not a policy question. Holds the message without incidental phrases such as "with free shipping".
    Other(Words),
}

#[derive(Default)]
pub struct Policy {
    /// The shopper's own word for the topic.
    pub said: String,
    pub topic: &'static str,
    pub angle: &'static str,
    /// The rest of what was asked, such as "sale" or "bikes".
    pub details: Vec<String>,
    /// "norway" in "do you ship to Norway?", or empty.
    pub destination: String,
}

impl Policy {
    pub fn angle_of(words: &Words) -> &'static str {
        ASPECTS.iter().find(|(said, _)| words.has(said)).map_or("", |(_, angle)| angle)
    }
}

impl StreamPiece {
    pub fn of(mut words: Words, catalog: &Catalog) -> Self {
        let Some((at, topic)) = TOPICS.iter().find_map(|(said, topic)| Some((words.find(said)?, *topic))) else {
            return Self::Other(words);
        };
        let is_subject = |position: &usize| !at.contains(position) && is_detail(&words, *position);
        let sought = words.find(SEEKING).map(|phrase| phrase.end);
        let is_bare = !words.has(QUESTIONING);
        let link = (at.start.saturating_sub(4)..at.start).rfind(|&link| is_listed("with that which", words.at(link)));
        let from = sought.or(link.filter(|_| is_bare || words.starts_with("which|any")).map(|_| 0));
        let follows_subject = from.is_some_and(|from| (from..at.start).any(|position| is_subject(&position)));
        let leads_subject = is_subject(&at.end) && (sought.is_some() || is_bare);
        let is_asking = words.has(ASKING) || words.has("my|bought|ordered|received") && !words.starts_with("add");

        if !is_asking && (leads_subject || names_a_product(&words, &at, sought.is_some(), catalog)) {
            return Self::Other(words);
        }
        if words.starts_with("add") || (follows_subject && (!is_asking || link.is_some())) {
            let start = link.unwrap_or(
                at.start - usize::from(at.start > 0 && is_listed(POLICY_FILLER_WORDS, words.at(at.start - 1))),
            );
            let end = (at.end..words.len()).find(|&end| is_listed(", under below over", words.at(end)));
            words.remove(start..end.unwrap_or(words.len()));
            return Self::Other(words);
        }
        let destination = if topic.starts_with("delivery") { destination(&words, at.end) } else { String::new() };
        let angle = Policy::angle_of(&words);
        Self::Policy(Policy {
            said: words[at.clone()].join(" "),
            topic,
            angle: if angle.is_empty() && !destination.is_empty() { ABROAD } else { angle },
            details: (0..words.len()).filter(is_subject).map(|position| words[position].clone()).collect(),
            destination,
        })
    }
}

fn is_detail(words: &Words, position: usize) -> bool {
    let word = words.get(position..=position).map(Words::from).unwrap_or_default();
    !word.content().is_empty()
        && !is_listed(POLICY_FILLER_WORDS, word.at(0))
        && !TOPICS.iter().any(|(said, _)| word.has(said))
}

/// Whether a policy word is part of a product's name, as in "ship in a bottle" in a shop that sells one.
fn names_a_product(words: &Words, topic: &Range<usize>, is_sought: bool, catalog: &Catalog) -> bool {
    let content = words.content();
    let found = catalog.search_page(&Search::of(&content.join(" ")), 0, 1).ok();
    let found = found.filter(|found| found.missing.is_empty() && !found.only_mentioned);
    let Some(title) = found.and_then(|found| Some(&found.hits.first()?.product.title)) else { return false };
    let said = words[topic.clone()].join(" ");
    // The topic's word alone is a product only if it is the whole title.
    holds(title, &said) && (is_sought || content.len() > 1 || holds(&said, title))
}

fn destination(words: &Words, after: usize) -> String {
    let Some(to) = (after..words.len()).find(|&position| words[position] == "to") else { return String::new() };
    let start = to + 1 + usize::from(words.at(to + 1) == "the");
    let place = (start..words.len()).take_while(|&at| is_detail(words, at) || is_listed("us new", &words[at]));
    place.take(3).map(|at| words.at(at)).collect::<Vec<_>>().join(" ")
}

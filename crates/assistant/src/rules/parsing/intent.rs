//! What a message asks to have done. The first rule that fits decides.

use super::Words;

const GREETING: &str = "good morning|good afternoon|good evening|how are you|hello|hiya|howdy|hi|hey|yo";
const THANKS: &str = "thank you|thanks|thx|cheers|goodbye|bye|perfect|awesome|cool|thats all|never mind|nevermind";
const IDENTITY: &str = "who are you|what are you|are you a|are you an|are you human|are you real|what can you do|\
    how does this work";
const CART: &str = "shopping cart|cart|in my basket|to my basket|from my basket|to basket|in my bag|to my bag|to bag";
const REMOVE: &str = "remove|delete|empty my|empty the|clear my|clear the|take out|out of my cart";
const ADD: &str = "add|ill take|i will take|ill have|ill buy|ill get|ill go with|go with";
const DECLINING: &str = "dont want you to|dont want to|no need to|dont|do not|not to|never|wont";
const BUY: &str = "buy|order|take|put|get";
const POINTING: &str = "it|this|that|them|both|the first|the second|the third|the fourth|the last";
const COMPARE: &str = "side by side|differences between|difference between|comparison of|comparison|compared|compare|\
    differences|difference|differ";
const CHOOSE: &str = "which is better|which is best|which is the best|which one is better|which one is best|\
    which one should i|which should i|which one do you|which do you|which would you|help me choose|help me decide";
const CHEAPER: &str = "less expensive|more affordable|too expensive|too pricey|too much|lower price|cheaper";
const DEARER: &str = "more expensive|more premium|higher end|pricier|fancier";
const MORE: &str = "more|others|other|else|next|another|rest|alternatives";
const DESCRIBE: &str = "tell me more|tell me about|more about|more on|know more|details|detail|describe|information|\
    info|specs";
const QUESTION: &str = "is|are|does|do they|will|can it|can i|how|whats it|what is|what size|what sizes|what colors|\
    what colours|what color|what colour|what material|which sizes|which colors|which colours";
const OVERVIEW: &str = "what do you sell|what do you have|what have you got|what do you carry|what can i buy|\
    what kind of|what kinds of|what products|categories";

#[derive(Debug, PartialEq)]
pub enum Intent {
    Remark(Remark),
    ShowCart,
    RemoveFromCart,
    Add(Words),
    Compare(Words),
    /// Help with a choice, among those on show or in a whole category.
    Choose(Words),
    Cheaper(Words),
    Dearer(Words),
    More,
    Describe(Words),
    /// A question that may be about one product, or else a search.
    Ask(Words),
    Find(Words),
}

/// A message that is answered with text only, without calling a tool.
#[derive(Debug, PartialEq)]
pub enum Remark {
    Greeting,
    Thanks,
    /// "Don't add it".
    Declining,
    Identity,
    Policy,
    Overview,
}

impl Intent {
    pub fn of(mut words: Words) -> Self {
        let (greets, thanks) = (words.take(GREETING), take_if_alone(&mut words, THANKS));
        while words.starts_with(",|please|ok|okay|so|and|there") {
            words.remove(0..1);
        }
        let is_bare = words.content().is_empty();
        let about_cart = words.has(CART);
        let buys = words.find(BUY).is_some_and(|verb| about_cart || words.phrase_at(verb.end, POINTING).is_some());

        let verb = words.find(ADD).or(words.find(BUY).filter(|_| buys));
        let declines = verb.is_some_and(|verb| words.phrase_before(verb.start, DECLINING).is_some());

        if words.has(IDENTITY) || words[..] == ["help"] {
            Self::Remark(Remark::Identity)
        } else if thanks {
            Self::Remark(Remark::Thanks)
        } else if greets && is_bare && !words.has("need|want|looking|have|sell") {
            Self::Remark(Remark::Greeting)
        } else if words.has(REMOVE) && (about_cart || words.starts_with(REMOVE)) {
            Self::RemoveFromCart
        } else if declines {
            Self::Remark(Remark::Declining)
        } else if (words.has(ADD) || buys) && !words.starts_with("what|whats|did|which") {
            Self::Add(after_verb(words))
        } else if about_cart || words.has("checkout|to check out|my total") || words[..] == ["check", "out"] {
            Self::ShowCart
        } else if words.take(COMPARE) || (words.has("vs|versus") && !words.has(DESCRIBE)) {
            words.take(CHOOSE);
            Self::Compare(words)
        } else if words.take(CHOOSE) {
            Self::Choose(words)
        } else if !words.has("than $|than €|than £") && words.take(CHEAPER) {
            Self::Cheaper(words)
        } else if words.take(DEARER) {
            Self::Dearer(words)
        } else if words.take(DESCRIBE) {
            Self::Describe(words)
        } else if take_if_alone(&mut words, OVERVIEW) {
            Self::Remark(Remark::Overview)
        } else if words.starts_with(QUESTION) && !words.starts_with("is there|are there|how about|can i see|can i get")
        {
            Self::Ask(words)
        } else if take_if_alone(&mut words, MORE) {
            Self::More
        } else {
            Self::Find(words)
        }
    }
}

/// Removes the phrases, and returns true, only if the message says nothing else.
fn take_if_alone(words: &mut Words, phrases: &str) -> bool {
    let mut rest = words.clone();
    let is_alone = rest.take(phrases) && rest.content().is_empty();
    if is_alone {
        *words = rest;
    }
    is_alone
}

fn after_verb(mut words: Words) -> Words {
    if let Some(verb) = words.find(ADD).or_else(|| words.find(BUY)) {
        words.remove(0..verb.end);
    }
    words.take("to my cart|to the cart|to cart|in my cart|in the cart|into my cart");
    words.take(CART);
    words
}

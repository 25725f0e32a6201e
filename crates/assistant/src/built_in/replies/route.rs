//! Decides what a message asks for, and hands it to the reply for that.

use aisle_catalog::Search;
use aisle_language::tokens::Shape;
use aisle_protocol::{
    Message,
    cart::requested_lines,
    questions::{Question, Questions, Status},
    tools,
};
use anyhow::Result;

use super::Turn;
use crate::built_in::{
    memory::Awaited,
    reading::{Guess, Intent, Kind, Request},
};

/// The probability that an intent needs, and that needed to change the cart or to call a person.
const LIKELY: f32 = 0.35;
const SURE: f32 = 0.6;
/// What is offered when it is unsure, after any likelier intent that has a `means-` message.
const USUAL_INTENTS: [Intent; 3] = [Intent::Find, Intent::Shop, Intent::Person];
const MAX_CLAUSES: usize = 3;

impl<'a> Turn<'a, '_> {
    pub async fn reply(&mut self, asked: &Message, current: &Message) -> Result<()> {
        let text = self.note.request.clone().unwrap_or_else(|| asked.text());
        let awaited = self.note.awaits.take();
        if self.continues_order(asked, current).await? {
            return Ok(());
        }
        match current.calls().next_back() {
            Some(call) if tools::is_cart(&call.name) => {
                let lines = requested_lines(&call.name, call.input.as_ref()).unwrap_or_default();
                self.cart = call.output.as_ref().and_then(|output| output.read().ok());
                if !lines.is_empty() || self.cart.is_none() {
                    self.report_change(call, &lines);
                    return Ok(());
                }
            }
            Some(call) if call.name == tools::CLARIFYING_QUESTIONS => {
                // A form that failed, or came back unreadable, counts as closed.
                let answers = call.output.as_ref().and_then(|output| output.read().ok());
                self.answers = Some(answers.unwrap_or(Status::Closed.into()));
            }
            _ => self.note.intent = None,
        }
        if let Some(request) = asked.add_to_cart_request() {
            return self.add_tapped(&request.variant_id).await;
        }
        let request = self.read(&text);
        match (awaited, self.note.intent) {
            (Some(Awaited::Options { additions }), _) => self.add_answered(additions).await,
            (Some(Awaited::Intent), _) => self.take_meaning(&request).await,
            (_, Some(intent)) => self.act(intent, &[], &request).await,
            _ if text.is_empty() && asked.parts.iter().any(|part| part.other("file").is_some()) => {
                self.say("no-files");
                self.say("next");
                Ok(())
            }
            _ => self.answer(&request).await,
        }
    }

    pub(super) fn read(&self, text: &str) -> Request<'a> {
        Request::read(text, self.language, self.catalog, &self.memory)
    }

    async fn answer(&mut self, request: &Request<'a>) -> Result<()> {
        let guesses = request.guesses(self.context, &self.memory).await?;
        // In "hello, who are you?" the request comes after the greeting.
        if let (Intent::Greeting | Intent::Thanks, [_, second, ..]) =
            (guesses[0].intent, &request.sentence.clauses(&[])[..])
        {
            let rest = self.read(&request.sentence.part(second.start..request.sentence.words.len()).text);
            let guess = rest.guesses(self.context, &self.memory).await?.swap_remove(0);
            if guess.probability >= SURE && !guess.intent.changes_cart() && guess.intent != Intent::Yes {
                return self.act(guess.intent, &guess.topics, &rest).await;
            }
        }
        if self.continues_request(request, guesses[0].intent).await? {
            return Ok(());
        }
        if !guesses[0].intent.changes_cart()
            && let Some(questions) = self.questions_in(request).await?
        {
            for (guess, question) in questions {
                self.act(guess.intent, &guess.topics, &question).await?;
                self.gap = "\n\n";
            }
            return Ok(());
        }
        if guesses[0].intent.changes_cart()
            && let Some((intent, first)) = self.first_of_opposite_changes(request).await?
        {
            self.note.request = Some(first.sentence.text.clone());
            return self.act(intent, &[], &first).await;
        }
        let is_sold = || self.has_match(&Search::of(&request.sentence.text)).unwrap_or(false);
        let short_search = || (request.sentence.words.len() <= 2 && is_sold()).then_some(Intent::Find);
        match self.decide(request, &guesses, is_sold).or_else(short_search) {
            Some(intent) => {
                let topics = guesses.iter().find(|guess| guess.intent == intent).map_or(&[][..], |guess| &guess.topics);
                self.act(intent, topics, request).await
            }
            None if self.give_shop_answer(Intent::Other, request).await? => Ok(()),
            None => self.ask_meaning(&guesses).await,
        }
    }

    /// `None` if it is unsure.
    fn decide(&self, request: &Request, guesses: &[Guess], is_sold: impl Fn() -> bool) -> Option<Intent> {
        let (sentence, Guess { intent, probability, .. }) = (&request.sentence, &guesses[0]);
        let content = sentence.content().len();
        let is_named = |at: usize| request.mentions.iter().any(|it| it.kind != Kind::Place && it.words.contains(&at));
        let named = (0..sentence.words.len()).filter(|at| is_named(*at)).count();
        // "Thank you cards" are goods in a shop that sells them, and a few bare words are a search.
        let is_phrased = sentence.words.iter().any(|word| word.is_letters() && self.language.phrases_with(&word.text));
        let is_goods =
            content > 0 && (named == sentence.words.len() || (named > 0 && !is_phrased && *probability < 0.9));
        let about_product: f32 =
            guesses.iter().filter(|it| it.intent.is_about_a_product()).map(|it| it.probability).sum();
        let starts_with_goods = request
            .mentions
            .first()
            .is_some_and(|it| (it.words.start == 0 || sentence.words.len() == 2) && it.is_noun(sentence));
        // "X50" is a model, unless it follows an add.
        let is_code = self.memory.chosen.is_empty()
            && sentence.words.windows(2).any(|pair| {
                pair[0].is_letters() && pair[1].shape == Shape::Number && pair[0].span.end == pair[1].span.start
            })
            && sentence
                .words
                .iter()
                .all(|word| word.text.len() == 1 || !self.language.phrases_with(&word.text) || !word.is_letters());
        let is_denied = sentence.has("not") && matches!(intent, Intent::Add | Intent::Clear | Intent::Fewer);
        let needs_surety =
            intent.changes_cart() || matches!(intent, Intent::Order | Intent::Complaint | Intent::Person);
        let is_harmless = |guess: &Guess| {
            let is_remark =
                matches!(guess.intent, Intent::Yes | Intent::No | Intent::Thanks | Intent::Greeting | Intent::Goodbye);
            let is_question = guess.intent == Intent::Question && self.memory.subject().is_some();
            guess.probability >= 0.15 && (is_question || (is_remark && self.memory.note.awaits.is_none()))
        };
        // "Back pack" is a backpack, and no question about sending things back.
        let is_split_name = sentence.words.len() == 2 && {
            let joined = String::from_iter(sentence.words.iter().map(|word| &*word.text));
            !self.catalog.named_in(&joined, 1).is_empty()
        };
        match intent {
            _ if intent.changes_cart() && sentence.has("wondering") => None,
            Intent::Shop | Intent::Other | Intent::Question if is_split_name => Some(Intent::Find),
            _ if is_goods && !(*intent == Intent::Refine && named < sentence.words.len()) => Some(Intent::Find),
            _ if is_code => Some(Intent::Find),
            Intent::Shop if starts_with_goods => Some(Intent::Find),
            Intent::Find if *probability < SURE && is_phrased && is_harmless(&guesses[1]) && !is_sold() => {
                Some(guesses[1].intent)
            }
            _ if is_denied => sentence.find("not").any(|not| not.start <= 2).then_some(Intent::No),
            Intent::Order | Intent::Complaint if *probability >= LIKELY && content < 3 && is_phrased => Some(*intent),
            _ if *probability >= if needs_surety { SURE } else { LIKELY } => Some(*intent),
            _ if intent.changes_cart() && is_phrased && *probability >= LIKELY => None,
            Intent::Order | Intent::Complaint | Intent::Person if *probability >= LIKELY && !is_sold() => None,
            _ if about_product >= LIKELY && self.memory.subject().is_some() => Some(Intent::Question),
            _ => (content > 0).then_some(Intent::Find),
        }
    }

    /// The first part of a message that both adds and removes. One call to the cart does only one of them.
    async fn first_of_opposite_changes(&self, request: &Request<'a>) -> Result<Option<(Intent, Request<'a>)>> {
        let mut parts = self.parts_of(request).await?;
        parts.retain(|(guess, _)| matches!(guess.intent, Intent::Add | Intent::Remove) && guess.probability >= SURE);
        let is_mixed = parts.iter().any(|(guess, _)| guess.intent != parts[0].0.intent);
        Ok(parts.into_iter().next().filter(|_| is_mixed).map(|(guess, first)| (guess.intent, first)))
    }

    /// The parts of a message that asks several things, if each of them is clearly a question.
    async fn questions_in(&self, request: &Request<'a>) -> Result<Option<Vec<(Guess, Request<'a>)>>> {
        use Intent::*;
        let parts = self.parts_of(request).await?;
        let is_question = |guess: &Guess| {
            matches!(guess.intent, Question | Price | Reviews | Shop | Stock) && guess.probability >= SURE
        };
        Ok(Some(parts).filter(|parts| !parts.is_empty() && parts.iter().all(|(guess, _)| is_question(guess))))
    }

    /// Each clause with its likeliest intent. Empty unless the message has a few.
    async fn parts_of(&self, request: &Request<'a>) -> Result<Vec<(Guess, Request<'a>)>> {
        let names = Vec::from_iter(request.mentions.iter().map(|mention| mention.words.clone()));
        let (clauses, mut parts) = (request.sentence.clauses(&names), Vec::new());
        for clause in clauses.iter().filter(|_| (2..=MAX_CLAUSES).contains(&clauses.len())) {
            let part = self.read(&request.sentence.part(clause.clone()).text);
            parts.push((part.guesses(self.context, &self.memory).await?.swap_remove(0), part));
        }
        Ok(parts)
    }

    /// Takes the message as the answer to what the last reply asked, if it is one.
    async fn continues_request(&mut self, request: &Request<'a>, intent: Intent) -> Result<bool> {
        use Intent::*;
        let is_bare = matches!(intent, Find | Refine | Describe | Yes | Other) || request.sentence.words.len() <= 2;
        match (self.memory.note.awaits.clone(), self.memory.note.intent) {
            (Some(Awaited::Options { additions }), _) if is_bare || matches!(intent, Swap | Quantity) => {
                self.add_typed(additions, &request.sentence).await
            }
            (Some(Awaited::Product), Some(earlier)) if is_bare && self.picks_a_product(request) => {
                let text = format!("{} {}", request.sentence.text, self.memory.request);
                let request = self.read(&text);
                self.note.request = Some(text);
                self.act(earlier, &[], &request).await.map(|()| true)
            }
            _ => Ok(false),
        }
    }

    async fn ask_meaning(&mut self, guesses: &[Guess]) -> Result<()> {
        if !self.offers(tools::CLARIFYING_QUESTIONS) {
            self.say("unsure");
            self.say("abilities");
            return Ok(());
        }
        let likely = guesses.iter().take(2).map(|guess| guess.intent).filter(|it| !USUAL_INTENTS.contains(it));
        let options = likely.chain(USUAL_INTENTS).filter_map(|intent| self.meaning_of(intent)).collect();
        let questions = vec![Question { text: self.text("unsure"), options, multiple: false, email: false }];
        self.note.awaits = Some(Awaited::Intent);
        self.call(tools::CLARIFYING_QUESTIONS, &Questions { questions }).await.map(drop)
    }

    fn meaning_of(&self, intent: Intent) -> Option<String> {
        self.language.message(&format!("means-{intent:?}").to_lowercase(), &[])
    }

    async fn take_meaning(&mut self, request: &Request<'a>) -> Result<()> {
        use Intent::*;
        let answer = self.answers.take().and_then(|outcome| outcome.answers.into_iter().next());
        if let Some(typed) = answer.as_ref().and_then(|answer| answer.other.clone()) {
            let request = self.read(&typed);
            self.note.request = Some(typed);
            return self.answer(&request).await;
        }
        let chosen = answer.and_then(|answer| answer.choices.into_iter().next());
        let offered = [Find, Question, Add, Remove, Shop, Order, Person].into_iter();
        self.act(offered.into_iter().find(|intent| self.meaning_of(*intent) == chosen).unwrap_or(No), &[], request)
            .await
    }

    async fn act(&mut self, intent: Intent, topics: &[&'static str], request: &Request<'a>) -> Result<()> {
        use Intent::*;
        if self.give_shop_answer(intent, request).await? {
            return Ok(());
        }
        self.note.intent = Some(intent);
        match intent {
            Greeting => self.remark(&["greeting"]),
            Identity => self.remark(&["identity", "abilities"]),
            Abilities => self.remark(&["abilities"]),
            No => self.remark(&["unchanged"]),
            Thanks => self.say("thanks"),
            Goodbye => self.say("goodbye"),
            Overview => self.offer_kinds(),
            Yes => match self.memory.note.awaits.clone() {
                Some(Awaited::Consent { tool, lines }) => self.send_to_cart(&tool, lines).await?,
                Some(Awaited::Person) => self.hand_over(Person, &[], request).await?,
                _ => self.remark(&[]),
            },
            Other | Find | Refine => self.find(intent, request).await?,
            More => self.more().await?,
            Cheaper | Dearer | Similar => self.alternatives(intent, request).await?,
            Compare => self.compare(request).await?,
            Rank => self.rank(request).await?,
            Describe | Price | Stock | Reviews | Advice | Question => {
                self.about_product(intent, topics, request).await?
            }
            Add => self.add(request).await?,
            Quantity | Fewer | Remove | Clear | Swap | Undo | Regret | Cart => self.use_cart(intent, request).await?,
            Shop => self.about_shop(topics, request).await?,
            Order => self.about_order(topics, request).await?,
            Complaint | Person => self.hand_over(intent, topics, request).await?,
        }
        Ok(())
    }

    pub(super) fn remark(&mut self, ids: &[&str]) {
        ids.iter().for_each(|id| self.say(id));
        self.say("next");
        self.suggestions = vec!["overview"];
    }
}

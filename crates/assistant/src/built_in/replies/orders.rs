//! "Where is my order?": the guest's form, and the orders in words. A language model's look-ups are worded here too,
//! so that it cannot misreport one.

use aisle_common::{text::clip, token};
use aisle_protocol::{
    Json, Message, ToolCall,
    questions::{Outcome, Question, Questions, Status as FormStatus},
    tools::FIND_SHOP_ORDERS,
};
use aisle_shops::orders::{Order, Parcel, Status};
use aisle_tools::{
    ToolResult,
    orders::{Input, Output},
};
use anyhow::Result;

use super::Turn;
use crate::built_in::{
    markdown::{bold, escape, link},
    memory::Awaited,
    reading::{Intent, Request},
};

const FORM_ID_PREFIX: &str = "order_";
const MAX_DETAIL_LENGTH: usize = 254;
const ITEMS_LISTED: usize = 10;
/// Shorter numbers are more often days and quantities.
const MIN_DIGITS: usize = 3;

/// The form for an order's details, if the reply goes on from it.
pub fn order_form(reply: &Message) -> Option<&ToolCall> {
    reply.calls().next_back().filter(|call| call.id.starts_with(FORM_ID_PREFIX))
}

impl<'a> Turn<'a, '_> {
    pub(super) async fn about_order(&mut self, topics: &[&'static str], request: &Request<'a>) -> Result<()> {
        if names_a_grievance(request) || !topics.contains(&"tracking") || !self.offers(FIND_SHOP_ORDERS) {
            return self.hand_over(Intent::Order, topics, request).await;
        }
        self.look_up(details_in(&request.sentence.text)).await
    }

    /// Takes up the form's answers, or details that were typed in its place. False if there are none.
    pub(super) async fn continues_order(&mut self, asked: &Message, current: &Message) -> Result<bool> {
        let details = match (order_form(current), &self.memory.note.awaits) {
            (Some(form), _) => answers_of(form),
            (None, Some(Awaited::OrderDetails { number, email })) if current.calls().next().is_none() => {
                let typed = details_in(&asked.text());
                let is_bare_number = !typed.number.is_empty() && asked.text().split_whitespace().count() == 1;
                if typed.email.is_empty() && !is_bare_number {
                    return Ok(false);
                }
                let or = |typed: String, earlier: &String| if typed.is_empty() { earlier.clone() } else { typed };
                Some(Input { number: or(typed.number, number), email: or(typed.email, email) })
            }
            _ if current.calls().next().is_none() => return self.takes_full_details(&asked.text()).await,
            _ => return Ok(false),
        };
        self.note.intent = Some(Intent::Order);
        match details {
            Some(details) => self.look_up(details).await?,
            None => self.offer_person(),
        }
        Ok(true)
    }

    /// A message with a number and an email address is about an order. The address is left out when its intent is
    /// guessed, since its pieces read as goods.
    async fn takes_full_details(&mut self, text: &str) -> Result<bool> {
        let details = details_in(text);
        if details.number.is_empty() || details.email.is_empty() || !self.offers(FIND_SHOP_ORDERS) {
            return Ok(false);
        }
        let request = self.read(&text.replace(&details.email, ""));
        let guess = request.guesses(self.context, &self.memory).await?.swap_remove(0);
        let is_long = request.sentence.words.len() > 2;
        let intent = match guess.intent {
            Intent::Complaint | Intent::Person if is_long => guess.intent,
            Intent::Order if is_long && !guess.topics.contains(&"tracking") => Intent::Order,
            _ if names_a_grievance(&request) => Intent::Order,
            _ => return self.look_up(details).await.map(|()| true),
        };
        self.note.intent = Some(intent);
        self.hand_over(intent, &guess.topics, &request).await.map(|()| true)
    }

    async fn look_up(&mut self, details: Input) -> Result<()> {
        // The tool refuses past its limit, and is gone if the shop has been disconnected since the form was shown.
        let output = match self.out.call(FIND_SHOP_ORDERS, Json::of(&details)).await {
            Ok(ToolResult::Output(output)) => serde_json::from_str(output.as_str())?,
            _ => Output::ShopUnavailable,
        };
        self.report_orders(details, output).await
    }

    pub async fn report_orders(&mut self, details: Input, output: Output) -> Result<()> {
        self.note.intent = Some(Intent::Order);
        self.gap = "\n\n";
        let sentence = match output {
            Output::Found { orders } => {
                orders.iter().for_each(|order| self.write_order(order));
                return Ok(());
            }
            Output::TooManyAttempts => {
                self.say("order-attempts");
                self.offer_person();
                return Ok(());
            }
            Output::ShopUnavailable => {
                self.say("order-unavailable");
                self.offer_person();
                return Ok(());
            }
            Output::NeedsDetails => "order-ask",
            Output::NoOrders => "order-none",
            Output::NoMatch => "order-no-match",
        };
        self.say(sentence);
        self.ask_details(details);
        Ok(())
    }

    /// What the shopper has given so far is offered, so that they retype only what was wrong.
    fn ask_details(&mut self, Input { number, email }: Input) {
        let question = |id: &str, given: &String, email: bool| {
            let options = Vec::from_iter((!given.is_empty()).then(|| given.clone()));
            Question { text: self.text(id), options, multiple: false, email }
        };
        let questions = vec![question("order-number", &number, false), question("order-email", &email, true)];
        self.note.awaits = Some(Awaited::OrderDetails { number, email });
        self.out.open_form(format!("{FORM_ID_PREFIX}{}", token::id()), &Questions { questions });
    }

    fn write_order(&mut self, order: &Order) {
        let status = match &order.status {
            Status::Other(name) => name.clone(),
            known => {
                let name = serde_json::json!(known).as_str().unwrap_or_default().replace('_', "-");
                self.text(&format!("order-status-{name}"))
            }
        };
        let values = [("number", order.number.as_str().into()), ("status", status.into())];
        let mut heading = bold(&self.language.text("order-heading", &values));
        if let Ok(date) = order.placed_on.parse::<jiff::civil::Date>() {
            let date = date.strftime(if self.language.code == "en" { "%-d %B %Y" } else { "%F" }).to_string();
            heading += &format!("  \n{}", self.language.text("order-placed", &[("date", date.into())]));
        }
        self.write_block(&heading);
        let items = order.items.iter().take(ITEMS_LISTED);
        let mut lines = Vec::from_iter(items.map(|item| format!("- {} × {}", item.quantity, escape(&item.title))));
        lines.extend((order.items.len() > ITEMS_LISTED).then(|| "- …".to_owned()));
        self.write_block(&lines.join("\n"));
        for Parcel { carrier, number, url } in &order.tracking {
            let label = format!("{carrier} {number}");
            let parcel = link(if label.trim().is_empty() { url } else { &label }, url);
            self.write_block(&self.language.text("order-tracking", &[("parcel", parcel.into())]));
        }
    }
}

/// Such a matter needs a person, whatever the order's status.
fn names_a_grievance(request: &Request) -> bool {
    request.sentence.topics().iter().any(|topic| ["cancel", "refund", "damaged", "returns"].contains(topic))
}

/// `None` if the form was skipped or closed.
fn answers_of(form: &ToolCall) -> Option<Input> {
    let outcome = form.output.as_ref()?.read::<Outcome>().ok().filter(|it| it.status == FormStatus::Answered)?;
    let questions = Questions::read(form.input.as_ref())?;
    // A shopper who corrects one detail means the other to stay as it was offered.
    let answer = |at: usize| {
        let question = questions.get(at)?;
        let typed = outcome.answers.iter().find(|it| it.question == question.text).and_then(|it| it.other.as_ref());
        typed.or(question.options.first()).map(|text| clip(text, MAX_DETAIL_LENGTH).to_owned())
    };
    Some(Input { number: answer(0).unwrap_or_default(), email: answer(1).unwrap_or_default() })
}

fn details_in(text: &str) -> Input {
    let pieces = text.split(|c: char| !c.is_ascii_alphanumeric() && !"@.+-_/#'".contains(c));
    let words = Vec::from_iter(
        pieces.map(|word| word.trim_matches(['.', '-', '\''])).filter(|word| word.len() <= MAX_DETAIL_LENGTH),
    );
    let is_email =
        |word: &&str| word.split_once('@').is_some_and(|(user, host)| !user.is_empty() && host.contains('.'));
    let email = words.iter().copied().find(is_email).unwrap_or_default();
    // A new shop's numbers are short.
    let is_expected = !email.is_empty() || text.split_whitespace().count() == 1;
    let digits = |word: &&str| word.chars().filter(char::is_ascii_digit).count();
    let is_number = |word: &&str| {
        let is_date_or_price = word.contains('.') || word.matches(['/', '-']).count() == 2;
        let min_digits = if is_expected || word.starts_with('#') { 1 } else { MIN_DIGITS };
        !word.contains('@') && !is_date_or_price && digits(word) >= min_digits
    };
    let number = words.iter().copied().rev().filter(is_number).max_by_key(|word| (word.starts_with('#'), digits(word)));
    Input { number: number.unwrap_or_default().to_owned(), email: email.to_owned() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_a_number_and_an_email_address_in_a_message() {
        for (text, number, email) in [
            ("where is order 1042?", "1042", ""),
            ("#57, ana+shop@mail.example.", "#57", "ana+shop@mail.example"),
            ("2 days ago, order 48, ana@mail.example", "48", "ana@mail.example"),
            ("注文1042はどこ", "1042", ""),
            ("i paid 120.50 on 03/01/2027, 2 days ago", "", ""),
            ("ana1990@mail.example", "", "ana1990@mail.example"),
        ] {
            let found = details_in(text);
            assert_eq!((found.number.as_str(), found.email.as_str()), (number, email), "{text}");
        }
    }
}

//! The words of emails and of the webhook.

use aisle_api::{inbox::TakeOver, sites::Site};
use aisle_protocol::Message;
use serde_json::{Value, json};

use crate::{alerts::Occasion, cards::products_of, mail::Letter};

/// A paragraph for each language, English first: its code, a subject and a closing line. All are model-made.
const TO_SHOPPERS: &str = include_str!("letters.txt");

pub struct Alert<'a> {
    pub id: &'a str,
    pub occasion: Occasion,
    pub site: &'a Site,
    pub take_over: &'a TakeOver,
    /// The conversation in the dashboard.
    pub link: String,
}

impl Alert<'_> {
    fn headline(&self) -> String {
        let what = match self.occasion {
            Occasion::Waiting => "a shopper is waiting for a person",
            Occasion::LeftEmail => "a shopper has left an email address",
            Occasion::Test => "this is a test of the chat's alerts",
        };
        format!("{}: {what}", self.site.name)
    }

    fn quote(&self) -> String {
        let text = &self.take_over.latest_text;
        if text.is_empty() { String::new() } else { format!("> {text}\n\n") }
    }

    pub fn letter(&self, to: String) -> Letter {
        let text = format!("{}\n\n{}{}\n", self.take_over.reason, self.quote(), self.link).trim_start().to_owned();
        Letter { id: self.id.to_owned(), to, subject: self.headline(), text }
    }

    /// Slack shows `text` and ignores the rest. Unescaped, a shopper could write a mention or a disguised link there.
    pub fn webhook_body(&self) -> Value {
        let escape = |text: &str| text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        let said = &self.take_over.latest_text;
        let quote = if said.is_empty() { String::new() } else { format!("\n> {}", escape(said)) };
        json!({
            "text": format!("{}{quote}\n{}", escape(&self.headline()), escape(&self.link)),
            "id": self.id,
            "event": self.occasion,
            "site_id": self.site.id,
            "conversation_id": self.take_over.conversation_id,
            "reason": self.take_over.reason,
            "message": said,
            "url": self.link,
        })
    }
}

/// It holds only what the team and the shop wrote, since the address may be a stranger's.
pub fn to_shopper(id: String, to: String, site: &Site, locale: &str, replies: &[Message]) -> Letter {
    let language = locale.split(['-', '_']).next().unwrap_or_default();
    let is_theirs = |paragraph: &&str| paragraph.lines().next().is_some_and(|code| code.eq_ignore_ascii_case(language));
    let mut lines = TO_SHOPPERS.split("\n\n").find(is_theirs).unwrap_or(TO_SHOPPERS).lines().skip(1);
    let [subject, closing] = [(); 2].map(|()| lines.next().unwrap_or_default().replace("{shop}", &site.name));
    let mut paragraphs = Vec::new();
    for reply in replies {
        paragraphs.push(format!("{}:\n{}", reply.person().unwrap_or_default(), reply.text().replace("  \n", "\n")));
        for product in products_of(reply) {
            paragraphs.push(format!("{}\n{}", product.title, product.url.unwrap_or_default()));
        }
    }
    paragraphs.push(format!("-- \n{closing}\n{}", site.address));
    Letter { id, to, subject, text: paragraphs.join("\n\n") }
}

pub fn invitation(id: String, to: String, site: &Site, inviter: &str, link: &str) -> Letter {
    let text = format!(
        "{inviter} has invited you to the team that runs the chat of {}.\n\nThis link works once, within 7 days:\n{link}\n",
        site.name
    );
    Letter { id, to, subject: format!("Join {} on Aisle", site.name), text }
}

pub fn recovery(id: String, to: String, site: &Site, link: &str) -> Letter {
    let text = format!(
        "This link sets a new password for your account. It works once, within a day:\n{link}\n\n\
         If you did not ask for it, ignore this email. Your password stays as it is.\n"
    );
    Letter { id, to, subject: format!("A new password for {} on Aisle", site.name), text }
}

use aisle_protocol::{ChatRequest, Message, Part};

use crate::{Conversation, SendStatus};

impl Conversation {
    /// The body of the request that [`crate::Effect::Post`] asks for.
    pub fn request(&self) -> ChatRequest {
        let is_follow_up = self.head.checkpoint > 0;
        let last = self.entries.len().saturating_sub(if is_follow_up { 1 } else { 2 });
        let mut messages: Vec<Message> = Vec::new();
        for (index, entry) in self.entries.iter().enumerate().take(last + 1) {
            let is_unanswered = || self.entries.get(index + 1).is_none_or(|reply| reply.is_blank());
            let is_wanted = match self.policy.sends_last_only {
                true => entry.undelivered,
                // The assistant must not act later on an add that the shopper was told is not sent.
                false => !(entry.send_status == SendStatus::NotSent && is_unanswered()),
            };
            if index == last || (is_wanted && !entry.is_blank()) {
                let mut message = entry.message.clone();
                if index == last && is_follow_up {
                    // A retry leaves out what its failed attempt had added.
                    message.parts.truncate(self.head.checkpoint);
                }
                // An attachment too large to store comes back from storage as its name alone.
                for part in &mut message.parts {
                    if let Some(file) = part.other("file").filter(|file| file.get("url").is_none()) {
                        *part = Part::text(&format!("[{}]", file.text("filename").as_deref().unwrap_or("file")));
                    }
                }
                messages.push(message);
            }
        }
        ChatRequest {
            id: self.head.id.clone(),
            message_id: messages.last().filter(|_| is_follow_up).map(|message| message.id.clone()),
            messages,
            trigger: "submit-message".into(),
            key: Some(self.head.key.clone()),
        }
    }
}

//! Messages from a person of the shop's team, which come unasked.

use aisle_protocol::{Message, Role};

use crate::{Effect, Failure, HistoryEntry, Phase, ReplyEnd, Transition};

impl Transition<'_> {
    pub(crate) fn hear_team(&mut self, conversation: &str, number: u32, message: Message) {
        let head = &mut self.state.head;
        if conversation != head.id || number <= head.team_number {
            return;
        }
        head.team_number = number;
        head.team_messages.push(Message { role: Role::Assistant, ..message });
        match head.phase {
            // The feed shows that the network is back.
            Phase::Failed(Failure::Connection | Failure::Offline) => self.retry(),
            _ => self.send_next_unless_busy(),
        }
    }

    pub(crate) fn show_team_messages(&mut self) {
        for message in std::mem::take(&mut self.state.head.team_messages) {
            let entry = self.state.entries.len();
            self.append_after_reply(HistoryEntry::new(message, None));
            self.effects.push(Effect::Replied { entry, first_part: 0, ended: ReplyEnd::Finished });
        }
    }
}

//! One message's reply: its requests, and the ways that it ends.

use aisle_protocol::{Chunk, Ending, Message, Reply, Role, ToolState, tools};

use crate::{ConversationHead, Effect, Failure, HistoryEntry, Phase, ReplyEnd, Transition};

impl Transition<'_> {
    pub(crate) fn append_after_reply(&mut self, entry: HistoryEntry) {
        if !self.state.entries.is_empty() {
            // A denial that no follow-up carried would read as a call with no result.
            let calls = self.state.edit_reply().message.calls_mut();
            for call in calls.filter(|call| call.state == ToolState::ApprovalResponded) {
                call.state = ToolState::OutputDenied;
            }
        }
        self.state.append(entry);
    }

    pub(crate) fn begin_turn(&mut self, prompt: HistoryEntry) {
        let reply = Message::assistant(&format!("{}-reply", prompt.message.id));
        self.effects.push(Effect::Sent { entry: self.state.entries.len() });
        self.append_after_reply(prompt);
        self.state.append(HistoryEntry::new(reply, None));
        (self.state.head.reported, self.state.head.follow_ups) = (0, 0);
        self.post();
    }

    pub(crate) fn post(&mut self) {
        self.state.head.checkpoint = self.state.edit_reply().message.parts.len();
        self.post_again();
    }

    fn post_again(&mut self) {
        let head = &mut self.state.head;
        (head.accepted, head.finished, head.stopping, head.owes_follow_up) = (false, false, false, false);
        let ticket = self.enter(Phase::Streaming);
        self.effects.push(Effect::Post { ticket });
    }

    /// Enters a phase that waits for an answer, and returns the ticket that the answer must bring.
    pub(crate) fn enter(&mut self, phase: Phase) -> u32 {
        let head = &mut self.state.head;
        head.phase = phase;
        head.ticket = head.ticket.wrapping_add(1);
        head.ticket
    }

    /// A stream always starts from the beginning of its request's reply, a replayed one too.
    pub(crate) fn accept(&mut self, by_aisle: bool) {
        (self.state.head.accepted, self.state.head.backend_is_aisle) = (true, by_aisle);
        let checkpoint = self.state.head.checkpoint;
        self.state.edit_reply().message.parts.truncate(checkpoint);
        self.state.reply = Reply::default();
    }

    pub(crate) fn receive(&mut self, chunk: Chunk) {
        if chunk.kind.strip_prefix("data-") == Some(tools::HAND_OVER) {
            self.state.head.hand_over = self.state.head.ticket;
        }
        let ending = chunk.ending();
        let mut reply = std::mem::take(&mut self.state.reply);
        reply.apply(&mut self.state.edit_reply().message, chunk);
        self.state.reply = reply;
        match ending {
            // The next request waits for the connection to close, since backends save their history then.
            Some(Ending::Finished) => self.state.head.finished = true,
            Some(Ending::Aborted) => {
                self.effects.push(Effect::Disconnect);
                self.end_stopped();
            }
            Some(Ending::Error(text)) => {
                self.effects.extend([Effect::Disconnect, Effect::Error(text)]);
                self.fail(Failure::Backend);
            }
            None => {}
        }
    }

    pub(crate) fn close(&mut self, failure: Option<Failure>) {
        match failure.filter(|_| !self.state.head.finished) {
            Some(failure) => self.fail(failure),
            None => {
                self.mark_delivered();
                self.answer_calls();
            }
        }
    }

    fn mark_delivered(&mut self) {
        while let Some(index) = self.state.entries.iter().position(|entry| entry.undelivered) {
            self.state.edit(index).undelivered = false;
        }
    }

    fn fail(&mut self, failure: Failure) {
        self.set_calls_aside();
        self.state.head.phase = Phase::Failed(failure);
    }

    pub(crate) fn retry(&mut self) {
        if let Phase::Failed(_) = self.state.head.phase {
            self.post_again();
        }
    }

    pub(crate) fn stop(&mut self) {
        match self.state.head.phase {
            Phase::Streaming => {
                self.hang_up();
                self.end_stopped();
            }
            Phase::Cart => self.state.head.stopping = true,
            _ => {}
        }
    }

    fn hang_up(&mut self) {
        let ConversationHead { id, key, phase, backend_is_aisle, .. } = &self.state.head;
        if *phase == Phase::Streaming {
            self.effects.push(Effect::Disconnect);
            self.effects.extend(backend_is_aisle.then(|| Effect::StopBackend { id: id.clone(), key: key.clone() }));
        }
    }

    pub(crate) fn end_stopped(&mut self) {
        if self.state.head.phase == Phase::Streaming && self.state.head.accepted {
            self.mark_delivered();
        }
        self.set_calls_aside();
        self.reset_unwritten_add(true);
        self.report(ReplyEnd::Stopped);
        self.send_next();
    }

    pub(crate) fn report(&mut self, ended: ReplyEnd) {
        let entry = self.state.entries.len() - 1;
        let parts = self.state.entries[entry].message.parts.len();
        let first_part = std::mem::replace(&mut self.state.head.reported, parts).min(parts);
        self.effects.push(Effect::Replied { entry, first_part, ended });
    }

    pub(crate) fn take_over(&mut self) {
        let head = &self.state.head;
        match head.phase {
            Phase::Streaming if head.finished => self.close(None),
            // An Aisle server replays a repeated request, while its resume could be the previous reply's.
            Phase::Streaming if head.backend_is_aisle && !head.accepted => self.post_again(),
            Phase::Streaming => {
                let ticket = self.enter(Phase::Streaming);
                self.effects.push(Effect::Resume { ticket });
            }
            Phase::Cart => self.run_next_cart_job(),
            _ => {}
        }
    }

    pub(crate) fn reset(&mut self, id: String, key: String) {
        let is_known_to_backend = self.state.head.backend_is_aisle && !self.state.entries.is_empty();
        self.replace_history(Vec::new());
        let head = &mut self.state.head;
        let (id, key) = (std::mem::replace(&mut head.id, id), std::mem::replace(&mut head.key, key));
        self.effects.extend(is_known_to_backend.then_some(Effect::EndOnBackend { id, key }));
    }

    /// Runs no call. Questions in the last message stay open, and every other open call is closed.
    pub(crate) fn load(&mut self, messages: Vec<Message>) {
        self.replace_history(messages.into_iter().map(|message| HistoryEntry::new(message, None)).collect());
        let count = self.state.entries.len();
        for (index, entry) in self.state.entries.iter_mut().enumerate() {
            crate::calls::close_open_calls(entry, index + 1 == count && entry.message.role == Role::Assistant);
        }
        if self.state.open_call(tools::CLARIFYING_QUESTIONS).is_some() {
            self.state.head.phase = Phase::Asking;
        }
    }

    fn replace_history(&mut self, entries: Vec<HistoryEntry>) {
        self.hang_up();
        let ConversationHead { id, key, epoch, ticket, backend_is_aisle, .. } = std::mem::take(&mut self.state.head);
        let reported = entries.last().map_or(0, |last| last.message.parts.len());
        let epoch = epoch.wrapping_add(1);
        self.state.restore(
            ConversationHead { id, key, epoch, ticket, backend_is_aisle, reported, ..ConversationHead::default() },
            0,
            entries,
        );
    }
}

//! What the server itself says to a shopper, in the widget's languages.

use crate::TurnContext;

/// A paragraph for each language, English first: its code, then a line for each field below. All are model-made.
const FILE: &str = include_str!("words/phrases.txt");

pub(crate) struct Phrases {
    pub go_ahead: &'static str,
    pub confirm: &'static str,
    pub decline: &'static str,
    pub no_answer: &'static str,
    pub contact: &'static str,
    pub ended: &'static str,
    pub may_have_happened: &'static str,
}

impl Phrases {
    pub fn of(turn: &TurnContext) -> Self {
        let language = turn.page.as_ref().and_then(|page| page.locale.split(['-', '_']).next()).unwrap_or_default();
        let is_theirs =
            |paragraph: &&str| paragraph.lines().next().is_some_and(|code| code.eq_ignore_ascii_case(language));
        let mut lines = FILE.split("\n\n").find(is_theirs).unwrap_or(FILE).lines().skip(1);
        let [go_ahead, confirm, decline, no_answer, contact, ended, may_have_happened] =
            [(); 7].map(|()| lines.next().unwrap_or_default());
        Self { go_ahead, confirm, decline, no_answer, contact, ended, may_have_happened }
    }
}

//! Takes the suggested replies out of a model's text as it streams. Writing them there costs no request of their own.

const START: &str = "<replies>";
const END: &str = "</replies>";

pub const RULE: &str = "End the text of each answer, before any card, with <replies>one | two | three</replies>: three \
    different things that the shopper might say next, in their voice and language, of 8 words at most each.";

#[derive(Default)]
pub struct SuggestionReader {
    /// Text that is, or may turn out to be, part of the tag or the space before it.
    held: String,
    replies: Vec<String>,
}

impl SuggestionReader {
    /// Returns the text that can be shown now.
    pub fn read(&mut self, delta: &str) -> String {
        self.held += delta;
        while let Some((before, rest)) = self.held.split_once(START)
            && let Some((list, after)) = rest.split_once(END)
        {
            self.replies = list.split('|').map(str::to_owned).collect();
            self.held = format!("{}{after}", before.trim_end());
        }
        let may_start = || self.held.rfind('<').filter(|at| START.starts_with(&self.held[*at..]));
        let tag = self.held.find(START).or_else(may_start).unwrap_or(self.held.len());
        let shown = self.held[..tag].trim_end().len();
        self.held.drain(..shown).collect()
    }

    /// Returns the rest of the text, and the replies. The tag need not have been closed.
    pub fn finish(mut self) -> (String, Vec<String>) {
        let rest = if self.held.contains(START) { self.read(END) } else { self.held.trim_end().to_owned() };
        (rest, self.replies)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(text: &str, shown: &str, replies: &[&str]) {
        let characters = Vec::from_iter(text.chars());
        for size in 1..=characters.len() {
            let mut reader = SuggestionReader::default();
            let start: String = characters.chunks(size).map(|piece| reader.read(&String::from_iter(piece))).collect();
            let (rest, found) = reader.finish();
            assert_eq!((start + &rest).as_str(), shown, "in pieces of {size}");
            assert_eq!(found, replies, "in pieces of {size}");
        }
    }

    #[test]
    fn the_tag_is_never_shown_wherever_it_stands_and_however_it_is_split() {
        check("Voilà.\n\n<replies>Bleu ?|Plus</replies>\n", "Voilà.", &["Bleu ?", "Plus"]);
        check("One. <replies>More</replies> Two.", "One. Two.", &["More"]);
        check("Unclosed <replies>More", "Unclosed", &["More"]);
        check("1 < 2, <3 and <re", "1 < 2, <3 and <re", &[]);
    }
}

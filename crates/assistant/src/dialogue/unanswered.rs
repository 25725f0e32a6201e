//! Takes out of a model's text the mark by which it admits that it has no answer. Nothing else tells, since a search
//! of the pages nearly always finds something.

const MARK: &str = "<no-answer>";

pub const RULE: &str = "If the shop's data does not answer a question, say so, and end that sentence with <no-answer>.";

#[derive(Default)]
pub struct MarkReader {
    /// Text that may turn out to be the start of the mark.
    held: String,
    pub is_marked: bool,
}

impl MarkReader {
    /// Returns the text that can be shown now.
    pub fn read(&mut self, delta: &str) -> String {
        self.held += delta;
        self.is_marked |= self.held.contains(MARK);
        self.held = self.held.replace(MARK, "");
        let start = self.held.rfind('<').filter(|at| MARK.starts_with(&self.held[*at..]));
        self.held.drain(..start.unwrap_or(self.held.len())).collect()
    }

    pub fn take_rest(&mut self) -> String {
        std::mem::take(&mut self.held)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mark_is_never_shown_however_it_is_split() {
        for (text, shown) in [("Désolé.<no-answer> Ask us.", "Désolé. Ask us."), ("1 < 2 <no", "1 < 2 <no")] {
            let characters = Vec::from_iter(text.chars());
            for size in 1..=characters.len() {
                let mut reader = MarkReader::default();
                let start: String = characters.chunks(size).map(|it| reader.read(&String::from_iter(it))).collect();
                assert_eq!((start + &reader.take_rest(), reader.is_marked), (shown.to_owned(), text != shown));
            }
        }
    }
}

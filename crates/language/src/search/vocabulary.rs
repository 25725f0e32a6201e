//! Every word of an index as it is spelled, with the ways to come to it: by stem, by its start and by its end.

use std::sync::Arc;

use foldhash::HashMap;

use crate::{
    Languages,
    lexicon::{self, Role},
    text::unmarked,
};

pub type WordId = u32;

pub struct Word {
    /// In lower case and without accents.
    pub text: Arc<str>,
    pub role: Option<Role>,
    pub is_good: bool,
    /// Whether some document has it outside its running text.
    pub is_name: bool,
}

#[derive(Default)]
pub struct Vocabulary {
    pub languages: Languages,
    pub words: Vec<Word>,
    ids: HashMap<Arc<str>, WordId>,
    /// How words were first written, where that was with accents.
    accented: HashMap<WordId, Box<str>>,
    by_stem: HashMap<Box<str>, Vec<WordId>>,
    /// The names that are all letters, in order of their spelling.
    by_start: Vec<WordId>,
    /// The same, spelled backwards.
    by_end: Vec<WordId>,
}

impl Word {
    pub fn is_telling(&self) -> bool {
        !matches!(self.role, Some(Role::Grammar | Role::Link | Role::Request))
    }
}

impl Vocabulary {
    pub fn enter(&mut self, written: &str) -> WordId {
        let text = unmarked(written);
        if let Some(&id) = self.ids.get(&*text) {
            return id;
        }
        let (id, text) = (self.words.len() as WordId, Arc::<str>::from(&*text));
        if *text != *written {
            self.accented.insert(id, written.into());
        }
        let (role, is_good) = (lexicon::role(&text, &self.languages), lexicon::is_good(&text));
        self.words.push(Word { text: text.clone(), role, is_good, is_name: false });
        self.ids.insert(text, id);
        id
    }

    /// Each word is stemmed once, however often it is used.
    pub fn finish(&mut self) {
        for (id, word) in (0..).zip(&self.words).filter(|(_, word)| has_stem(&word.text)) {
            for stem in self.languages.stems(self.accented.get(&id).map_or(&word.text, |written| written)) {
                self.by_stem.entry(stem.into()).or_default().push(id);
            }
            self.by_start.extend(word.is_name.then_some(id));
        }
        let text = |id: &WordId| &*self.words[*id as usize].text;
        self.by_start.sort_unstable_by_key(text);
        self.by_end = self.by_start.clone();
        self.by_end.sort_unstable_by(|a, b| text(a).bytes().rev().cmp(text(b).bytes().rev()));
    }

    pub fn id(&self, text: &str) -> Option<WordId> {
        self.ids.get(text).copied()
    }

    pub fn word(&self, id: WordId) -> &Word {
        &self.words[id as usize]
    }

    /// With its accents.
    pub fn written(&self, id: WordId) -> &str {
        self.accented.get(&id).map_or(&self.word(id).text, |written| written)
    }

    /// The word itself, and those that share a stem with it.
    pub fn forms(&self, written: &str) -> Vec<WordId> {
        let own = self.id(&unmarked(written));
        let mut forms = Vec::from_iter(own);
        if has_stem(written) {
            let written = own.and_then(|id| self.accented.get(&id)).map_or(written, |written| written);
            forms.extend(self.languages.stems(written).iter().filter_map(|stem| self.by_stem.get(&**stem)).flatten());
        }
        forms.sort_unstable();
        forms.dedup();
        forms
    }

    pub fn names_starting(&self, start: &str) -> impl Iterator<Item = WordId> {
        let first = self.by_start.partition_point(|id| *self.word(*id).text < *start);
        self.by_start[first..].iter().copied().take_while(move |id| self.word(*id).text.starts_with(start))
    }

    pub fn names_ending(&self, end: &str) -> impl Iterator<Item = WordId> {
        let first = self.by_end.partition_point(|id| self.word(*id).text.bytes().rev().lt(end.bytes().rev()));
        self.by_end[first..].iter().copied().take_while(move |id| self.word(*id).text.ends_with(end))
    }
}

/// Numbers have none, nor have the pairs of letters that stand for words in a script without spaces.
fn has_stem(word: &str) -> bool {
    word.chars().all(|c| !c.is_ascii_digit() && c != ' ' && (c < '\u{e00}' || ('\u{1e00}'..'\u{2000}').contains(&c)))
}

//! Builds an index a document at a time, so that no second copy of the documents is needed.

use std::borrow::Cow;

use foldhash::HashMap;

use super::{
    Index,
    denial::denied,
    index::Posting,
    matches::{Place, Places},
    vocabulary::WordId,
};
use crate::{
    Languages,
    lexicon::Role,
    text::{is_listed, lower},
    tokens::{self, Gap, Shape, Token, tokens},
};

/// A product or a page. Any part may be empty.
#[derive(Default)]
pub struct Document<'a> {
    pub title: &'a str,
    /// The shop's own name for what it is, such as "Rain jackets".
    pub kind: &'a str,
    pub brand: &'a str,
    pub tags: Vec<&'a str>,
    /// What a shopper can choose between, such as "Navy" and "54 cm".
    pub options: Vec<Cow<'a, str>>,
    pub text: Vec<&'a str>,
    /// Text that many documents share. Only what it says of allergens is kept.
    pub notices: Vec<&'a str>,
    pub codes: Vec<&'a str>,
}

pub struct Builder {
    index: Index,
    kinds: HashMap<String, u32>,
}

impl Builder {
    /// A listing that says "without gluten" is no match for "gluten".
    pub fn for_products(languages: Languages) -> Self {
        let mut builder = Self::for_pages();
        builder.index.is_of_products = true;
        builder.index.vocabulary.languages = languages;
        builder
    }

    /// A page that says "we do not ship abroad" is about shipping.
    pub fn for_pages() -> Self {
        Self { index: Index::default(), kinds: HashMap::default() }
    }

    pub fn add_language(&mut self, code: &str) {
        self.index.vocabulary.languages.add(code);
    }

    pub fn add(&mut self, document: &Document) {
        let title_length = self.read(document.title, Place::Title);
        self.read(document.kind, Place::Kind);
        self.read(document.brand, Place::Brand);
        document.tags.iter().for_each(|tag| _ = self.read(tag, Place::Tag));
        document.options.iter().for_each(|option| _ = self.read(option, Place::Option));
        document.notices.iter().for_each(|line| _ = self.read(line, Place::Notice));
        let text_length: usize = document.text.iter().map(|line| self.read(line, Place::Text)).sum();

        let index = &mut self.index;
        index.codes.add(&document.codes);
        index.title_ends.push(index.titles.len() as u32);
        index.shares.push([title_length as f32, text_length as f32]);
        let kind = self.kinds.get(document.kind).copied().unwrap_or_else(|| {
            index.kind_names.push(document.kind.to_owned());
            *self.kinds.entry(document.kind.to_owned()).or_insert(index.kind_names.len() as u32 - 1)
        });
        index.kinds.push(kind);
    }

    pub fn finish(self) -> Index {
        let mut index = self.index;
        index.vocabulary.finish();
        index.postings.resize(index.vocabulary.words.len(), Vec::new());
        index.postings.iter_mut().for_each(Vec::shrink_to_fit);
        for (part, slope) in [(0, 0.5), (1, 0.75)] {
            let mean = index.shares.iter().map(|lengths| lengths[part]).sum::<f32>() / index.len() as f32;
            for shares in &mut index.shares {
                shares[part] = (1.0 - slope + slope * shares[part] / mean.max(1.0)).recip();
            }
        }
        (index.nouns, index.tags) = (index.commonest_in(Place::TitleNoun), index.commonest_in(Place::Tag));
        let unnamed = index.kinds.iter().filter(|kind| index.kind_names[**kind as usize].is_empty()).count();
        index.has_kinds = unnamed * 2 < index.len() && index.kind_names.len() > 1;
        index
    }

    /// Gives the number of tokens.
    fn read(&mut self, text: &str, place: Place) -> usize {
        let text = lower(text);
        let tokens = tokens(&text);
        let vocabulary = &mut self.index.vocabulary;
        let ids = tokens.iter().map(|token| (token.shape != Shape::Run).then(|| vocabulary.enter(&token.text)));
        let ids: Vec<_> = ids.collect();
        let roles: Vec<_> = ids.iter().map(|id| vocabulary.word((*id)?).role).collect();
        let denied = if self.index.is_of_products { denied(&tokens, &roles) } else { vec![false; tokens.len()] };
        let nouns = match place {
            Place::Title => self.title_nouns(&tokens, &ids, &roles),
            Place::Kind => self.kind_nouns(&text, &tokens, &roles),
            _ => Vec::new(),
        };
        for (at, token) in tokens.iter().enumerate() {
            if place == Place::Notice {
                if let (Some(id), Some(Role::Allergen)) = (ids[at], roles[at]) {
                    self.post(id, Places::of(&[if denied[at] { Place::Denied } else { Place::Text }]));
                }
                continue;
            }
            let noun = if place == Place::Title { Place::TitleNoun } else { Place::KindNoun };
            let places = match (denied[at], nouns.contains(&at)) {
                (true, _) => Places::of(&[Place::Denied]),
                (false, true) => Places::of(&[place, noun]),
                (false, false) => Places::of(&[place]),
            };
            let Some(id) = ids[at] else {
                self.post_run(&token.text, places, place == Place::Title);
                // Some write "エア マックス" and some "エアマックス".
                if let Some(before) = tokens[..at]
                    .last()
                    .filter(|it| it.shape == Shape::Run && (Gap::Mark..Gap::Pause).contains(&token.gap))
                {
                    let seam =
                        String::from_iter(before.text.chars().last().into_iter().chain(token.text.chars().next()));
                    let id = self.index.vocabulary.enter(&String::from_iter(tokens::letters(&seam)));
                    self.post(id, places);
                }
                continue;
            };
            if place == Place::Title {
                self.index.titles.push(id);
            }
            if place != Place::Text || !matches!(roles[at], Some(Role::Grammar | Role::Link)) {
                self.post(id, places);
            }
            // In running text, most words before a number have nothing to do with it.
            let before = tokens[..at].last();
            let before = before.filter(|it| place != Place::Text || it.shape != Shape::Word || token.gap < Gap::Space);
            if let Some(joined) = before.and_then(|before| tokens::joined(before, token)) {
                let id = self.index.vocabulary.enter(&joined);
                self.post(id, Places::of(&[place]));
            }
        }
        tokens.len()
    }

    fn post_run(&mut self, run: &str, places: Places, is_title: bool) {
        let letters = tokens::letters(run);
        for pair in tokens::pairs(&letters) {
            let id = self.index.vocabulary.enter(&pair);
            self.index.titles.extend(is_title.then_some(id));
            self.post(id, places);
        }
        for letter in letters.iter().filter(|letter| letters.len() > 1 && tokens::stands_alone(**letter)) {
            let id = self.index.vocabulary.enter(letter.encode_utf8(&mut [0; 4]));
            self.post(id, places);
        }
    }

    fn post(&mut self, id: WordId, places: Places) {
        let (document, index) = (self.index.len() as u32, &mut self.index);
        if index.postings.len() <= id as usize {
            index.postings.resize(id as usize + 1, Vec::new());
        }
        index.vocabulary.words[id as usize].is_name |= places.meets(Places::NAMES);
        let (postings, mentions) = (&mut index.postings[id as usize], u8::from(places.has(Place::Text)));
        match postings.last_mut().filter(|last| { last.document } == document) {
            Some(last) => {
                last.places |= places.0 as u8;
                last.mentions = last.mentions.saturating_add(mentions);
            }
            None => postings.push(Posting { document, places: places.0 as u8, mentions }),
        }
    }

    /// "Pump" in "Floor Pump - Black", and both "chair" and "deluxe" in "Salon Chair Deluxe with Footrest".
    fn title_nouns(&self, tokens: &[Token], ids: &[Option<WordId>], roles: &[Option<Role>]) -> Vec<usize> {
        let ends_name =
            |at: &usize| tokens[*at].gap == Gap::Pause || matches!(roles[*at], Some(Role::Link | Role::Denial));
        let is_hyphenated = |at: &usize| tokens[*at].gap == Gap::Mark;
        let end = (1..tokens.len()).find(|at| ends_name(at) && !is_hyphenated(at)).unwrap_or(tokens.len());
        let words = self.nouns_first((0..end).filter(|at| may_be_noun(&tokens[*at], roles[*at])).collect());
        let good = words.iter().take(3).find(|at| ids[**at].is_some_and(|id| self.index.vocabulary.word(id).is_good));
        words.first().into_iter().chain(good).copied().collect()
    }

    /// Both "coats" and "jackets" in "Clothing > Coats & Rain Jackets".
    fn kind_nouns(&self, text: &str, tokens: &[Token], roles: &[Option<Role>]) -> Vec<usize> {
        let last_step = text.rfind('>').unwrap_or(0);
        let all: Vec<_> = (0..tokens.len()).filter(|at| tokens[*at].start >= last_step).collect();
        let is_same_name = |before: &usize, at: &usize| {
            !text[tokens[*before].end..tokens[*at].start].contains(['&', ',', '/'])
                && !is_listed("and und et y e", &tokens[*at].text)
        };
        let noun = |name: &[usize]| {
            let name = name.iter().copied().take_while(|at| roles[*at] != Some(Role::Link));
            self.nouns_first(name.filter(|at| may_be_noun(&tokens[*at], roles[*at])).collect()).first().copied()
        };
        all.chunk_by(is_same_name).filter_map(noun).collect()
    }

    fn nouns_first(&self, mut words: Vec<usize>) -> Vec<usize> {
        if !self.index.vocabulary.languages.puts_noun_first() {
            words.reverse();
        }
        words
    }
}

pub(super) fn may_be_noun(token: &Token, role: Option<Role>) -> bool {
    let is_word = token.shape == Shape::Run || (token.shape == Shape::Word && token.text.len() > 1);
    is_word && matches!(role, None | Some(Role::Allergen))
}

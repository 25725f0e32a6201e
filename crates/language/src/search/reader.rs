//! Reads a query against an index: which words count, which are ruled out, and which names the thing wanted.

use std::ops::Range;

use super::{
    Index, Synonyms,
    builder::may_be_noun,
    codes::normal_code,
    denial::denied,
    matches::{Match, Matches, Place, Places},
    options::{NamedOptions, other_labels},
    query::{Correction, Exclusion, Query, Reading, Term},
    spelling::slips,
};
use crate::{
    lexicon::{self, Role},
    text::{is_listed, is_reference, lower, unmarked},
    tokens::{self, Gap, Shape, Token, tokens},
    units,
};

const MAX_QUERY_BYTES: usize = 1000;
const MAX_TOKENS: usize = 48;
/// Each term has a bit in a `u32`.
const MAX_TERMS: usize = 32;
/// What each counts for, beside the word as typed.
const MERCHANTS_SYNONYM: f32 = 0.95;
const GENERAL_SYNONYM: f32 = 0.8;

struct Reader<'a> {
    index: &'a Index,
    reading: Reading<'a>,
    text: &'a str,
    tokens: Vec<Token<'a>>,
    roles: Vec<Option<Role>>,
    denied: Vec<bool>,
    query: Query,
}

impl Query {
    pub fn read(typed: &str, index: &Index, reading: Reading) -> Self {
        let text = lower(&typed[..typed.floor_char_boundary(MAX_QUERY_BYTES)]);
        let mut tokens = tokens(&text);
        tokens.truncate(MAX_TOKENS);
        let roles: Vec<_> = (0..tokens.len()).map(|at| role(&tokens, at, index)).collect();
        let denied = if index.is_of_products { denied(&tokens, &roles) } else { vec![false; tokens.len()] };
        let is_foreign = tokens.iter().zip(&roles).any(|(token, role)| {
            let word = unmarked(&token.text);
            role.is_some()
                && lexicon::foreign_role(&word).is_some()
                && lexicon::role(&word, index.languages()).is_none()
        });
        let query = Self { text: text.clone(), is_foreign, ..Self::default() };
        let mut reader = Reader { index, reading, text: &text, tokens, roles, denied, query };
        reader.read_terms();
        reader.drop_framing();
        reader.join_neighbours();
        reader.add_synonyms();
        reader.read_company();
        reader.read_codes();
        reader.mend_unknown_words();
        reader.query.terms.truncate(MAX_TERMS);
        reader.find_head();
        reader.note_needs();
        if !index.is_of_products {
            reader.query.keep_references_whole();
        }
        let Reader { tokens, denied, query, .. } = reader;
        let sequence = tokens.iter().flat_map(|token| match token.shape {
            Shape::Run => tokens::pairs(&tokens::letters(&token.text)).collect(),
            _ => vec![token.text.to_string()],
        });
        let sequence = sequence.take(MAX_TOKENS).map(|word| index.vocabulary.forms(&word)).collect();
        Self { sequence, options: NamedOptions::read(&tokens, &denied), ..query }
    }

    /// A page about the EA8108E says nothing of the EA8108S, though the one product is a near miss for the other.
    fn keep_references_whole(&mut self) {
        for bits in &self.references {
            let parts = Vec::from_iter((0..self.terms.len()).filter(|number| bits & 1 << number != 0));
            let whole = Matches::all(parts.iter().map(|part| self.terms[*part].matches.clone()));
            parts.iter().for_each(|part| self.terms[*part].matches = whole.clone());
        }
    }
}

fn role(tokens: &[Token], at: usize, index: &Index) -> Option<Role> {
    let (token, vocabulary) = (&tokens[at], &index.vocabulary);
    if token.shape == Shape::Run && tokens.len() > 1 && tokens::is_particle(token) {
        return Some(Role::Grammar);
    }
    let word = Some(unmarked(&token.text)).filter(|_| token.shape == Shape::Word)?;
    let is_known = vocabulary.id(&word).is_some();
    let foreign = || lexicon::foreign_role(&word).filter(|_| !is_known);
    let is_slip =
        || !is_known && word.len() > 6 && lexicon::request_words().any(|meant| slips(&word, meant) == Some(1));
    let role =
        lexicon::role(&word, &vocabulary.languages).or_else(foreign).or_else(|| is_slip().then_some(Role::Request))?;
    let is_in_a_title = |first: &Token, second: &Token| index.has_title_with(&first.text, &second.text);
    let is_part_of_name = || {
        tokens[..at].last().is_some_and(|before| before.shape == Shape::Word && is_in_a_title(before, token))
            || tokens.get(at + 1).is_some_and(|after| after.shape == Shape::Word && is_in_a_title(token, after))
    };
    // "Best Friend Mug" and "Vitamin A" keep their words.
    let is_letter = word.len() == 1 && at > 0 && at + 1 == tokens.len();
    Some(if (role == Role::Request || is_letter) && is_part_of_name() { Role::Quality } else { role })
}

impl Reader<'_> {
    fn read_terms(&mut self) {
        let says_little = |role: &Option<Role>| !matches!(role, None | Some(Role::Quality | Role::Allergen));
        // "It" and "The Who" can be titles.
        let is_all_little = self.roles.iter().all(says_little);
        self.query.names_nothing = is_all_little;
        for at in 0..self.tokens.len() {
            let token = self.tokens[at].clone();
            if self.denied[at] {
                self.read_denied(at);
            } else if token.shape == Shape::Run && self.roles[at].is_none() {
                self.read_run(at);
            } else if is_all_little {
                self.push(at..at + 1, self.index.forms_of(&token.text).only_in(Places::of(&[Place::Title])));
            } else if token.shape != Shape::Unit && !says_little(&self.roles[at]) {
                let is_lone_free = self.roles[at] == Some(Role::DenialAfter);
                let has_unit = self.tokens.get(at + 1).is_some_and(|next| next.shape == Shape::Unit);
                let term = self.push(at..at + 1, self.word_matches(&token));
                term.is_needed = !has_unit && !is_lone_free;
                term.weight = if has_unit { 0.3 } else { 1.0 };
                // "Glutenfrei" is as strict as "ohne Gluten".
                let absent = ["free", "frei", "vrij"].iter().find_map(|end| token.text.strip_suffix(end));
                if let Some(absent) = absent.filter(|absent| lexicon::is_allergen(absent)) {
                    self.query.exclusions.push(Exclusion { matches: self.mentions_of(absent), must_be_stated: true });
                }
            }
            if let Some(joined) = self.tokens[..at].last().and_then(|before| tokens::joined(before, &token)) {
                let is_one_word = token.shape == Shape::Unit || token.gap < Gap::Space;
                let is_known = self.index.vocabulary.id(&unmarked(&joined)).is_some();
                if is_one_word || is_known {
                    let term = self.push(at - 1..at + 1, self.index.forms_of(&joined));
                    term.is_needed = is_one_word;
                    term.weight = if token.shape == Shape::Unit { 0.8 } else { 0.5 };
                }
            }
        }
    }

    fn push(&mut self, tokens: Range<usize>, matches: Matches) -> &mut Term {
        let spanned = &self.tokens[tokens.clone()];
        self.query.terms.push(Term {
            typed: self.text[spanned[0].start..spanned[spanned.len() - 1].end].to_owned(),
            matches,
            weight: 1.0,
            is_needed: true,
            has_number: spanned.iter().any(|token| token.shape == Shape::Number),
            is_good: lexicon::is_good(&spanned[0].text) && spanned.len() == 1,
            tokens,
        });
        self.query.terms.last_mut().expect("it was just pushed")
    }

    fn word_matches(&self, token: &Token) -> Matches {
        let (index, word) = (self.index, &*token.text);
        let mut matches = index.forms_of(word);
        if token.shape == Shape::Word {
            matches.add(index.compounds_of(word));
        }
        for label in other_labels(word) {
            matches.add(index.forms_of(label).only_in(Places::of(&[Place::Option])).times(GENERAL_SYNONYM));
        }
        // "Nonstick" is "non-stick", and "glutenfrei" is "ohne Gluten".
        let absent =
            ["free", "frei", "less"].iter().filter_map(|end| word.strip_suffix(end)).chain(word.strip_prefix("non"));
        let mut matches = matches.only_in(Places::PRESENT);
        for absent in absent.filter(|absent| absent.len() > 3) {
            matches.add(index.forms_of(absent).only_in(Places::of(&[Place::Denied])));
        }
        if self.reading.is_being_typed && token.end == self.text.len() && !matches.any_in(Places::NAMES) {
            matches.add(index.completions_of(word));
        }
        matches
    }

    /// A pair that the index lacks, between two that it has, is only where one word ends and the next begins.
    fn read_run(&mut self, at: usize) {
        let letters = tokens::letters(&self.tokens[at].text);
        let pairs =
            tokens::pairs(&letters).take(MAX_TERMS).map(|pair| self.index.forms_of(&pair).only_in(Places::PRESENT));
        let pairs: Vec<_> = pairs.collect();
        let is_known = |pair: usize| pairs.get(pair).is_some_and(|matches| !matches.is_empty());
        let is_seam = |pair: usize| pair > 0 && is_known(pair - 1) && is_known(pair + 1) && !is_known(pair);
        let weight = (pairs.len() as f32).powf(-0.5);
        for pair in (0..pairs.len()).filter(|pair| !is_seam(*pair)) {
            self.push(at..at + 1, pairs[pair].clone()).weight = weight;
        }
    }

    /// The documents that say it is present, and those that say it is absent.
    fn mentions_of(&self, word: &str) -> Matches {
        let mut matches = self.index.phrase(&[word.to_owned()]);
        matches.add(self.index.absences_of(word));
        for label in other_labels(word) {
            matches.add(self.index.forms_of(label).only_in(Places::of(&[Place::Option])));
        }
        matches
    }

    fn read_denied(&mut self, at: usize) {
        let word = self.tokens[at].text.to_string();
        let matches = self.mentions_of(&word);
        let stated = matches.clone().only_in(Places::of(&[Place::Denied]));
        let must_be_stated = lexicon::is_allergen(&word);
        let term = self.push(at..at + 1, stated);
        (term.is_needed, term.is_good, term.weight) = (false, false, 0.7);
        // "Window envelopes without a window pane" still wants windows.
        let mut others = self.tokens.iter().zip(&self.denied);
        if !others.any(|(other, is_denied)| other.text == word && !is_denied) {
            self.query.exclusions.push(Exclusion { matches, must_be_stated });
        }
    }

    /// "What do you have for" would make every request alike to the model.
    fn drop_framing(&mut self) {
        let is_framing = |role: &&Option<Role>| matches!(role, Some(Role::Grammar | Role::Link | Role::Request));
        let [before, after] =
            [self.roles.iter().take_while(is_framing).count(), self.roles.iter().rev().take_while(is_framing).count()];
        if before < self.tokens.len() {
            self.query.text =
                self.text[self.tokens[before].start..self.tokens[self.tokens.len() - 1 - after].end].to_owned();
        }
    }

    /// "Back pack" is "backpack".
    fn join_neighbours(&mut self) {
        for at in 1..self.tokens.len() {
            let [first, second] = [&self.tokens[at - 1], &self.tokens[at]];
            if [first.shape, second.shape] == [Shape::Word; 2] && second.gap != Gap::Pause && !self.denied[at] {
                let joined = self.index.forms_of(&format!("{}{}", first.text, second.text));
                self.add_to(at - 1..at + 1, &joined.only_in(Places::PRESENT));
            }
        }
    }

    fn add_synonyms(&mut self) {
        let words: Vec<_> = self.tokens.iter().map(|token| token.text.to_string()).collect();
        let words: Vec<_> = words.iter().map(String::as_str).collect();
        let merchants = self.reading.synonyms.map(|synonyms| (synonyms, MERCHANTS_SYNONYM));
        for (synonyms, weight) in merchants.into_iter().chain([(Synonyms::general(), GENERAL_SYNONYM)]) {
            for at in 0..words.len() {
                for (length, other) in synonyms.at_start_of(&words[at..]) {
                    let matches = self.index.phrase(other).only_in(Places::PRESENT).times(weight);
                    if self.denied[at] {
                        self.query.exclusions.push(Exclusion { matches, must_be_stated: false });
                    } else {
                        self.add_to(at..at + length, &matches);
                    }
                }
            }
        }
    }

    /// Children who come along are not whom the thing is for: "with two kids" asks for what suits a family.
    fn read_company(&mut self) {
        let Some(with) = self.tokens.iter().position(|token| token.text == "with") else { return };
        let is_child = |at: &usize| is_listed("kid kids child children toddler toddlers", &self.tokens[*at].text);
        if let Some(child) = (with + 1..self.tokens.len().min(with + 4)).find(is_child) {
            self.query.terms.retain(|term| !(with..child).contains(&term.tokens.start));
            self.add_to(child..child + 1, &self.index.forms_of("family").only_in(Places::PRESENT));
            self.query
                .terms
                .iter_mut()
                .filter(|term| term.tokens.start == child)
                .for_each(|term| term.is_needed = false);
        }
    }

    fn add_to(&mut self, tokens: Range<usize>, matches: &Matches) {
        let is_within = |term: &&mut Term| tokens.start <= term.tokens.start && term.tokens.end <= tokens.end;
        let terms = self.query.terms.iter_mut().filter(is_within).filter(|term| !self.denied[term.tokens.start]);
        terms.for_each(|term| term.matches.add(matches.clone()));
    }

    /// Tries the whole query as a code, and else each stretch between spaces.
    fn read_codes(&mut self) {
        let stretches = self.stretches();
        if (2..=4).contains(&stretches.len())
            && self.index.is_of_products
            && self.read_code(0..self.tokens.len(), false)
        {
            return;
        }
        for stretch in stretches.iter().take(8) {
            self.read_code(stretch.clone(), stretches.len() == 1);
        }
    }

    fn read_code(&mut self, span: Range<usize>, is_alone: bool) -> bool {
        let tokens = &self.tokens[span.clone()];
        let code = self.code(&span);
        let is_within = |term: &Term| span.contains(&term.tokens.start);
        let needed = self.query.terms.iter().filter(|term| is_within(term) && term.is_needed);
        let has_digit = code.contains(|c: char| c.is_ascii_digit());
        let is_known = needed.clone().all(|term| !term.matches.is_empty());
        if !(self.index.is_of_products || is_reference(&code))
            || code.len() < if is_alone { 3 } else { 5 }
            || (!has_digit && is_known && !(is_alone && tokens.len() > 1))
        {
            return false;
        }
        let is_measure = tokens.iter().any(|token| token.shape == Shape::Unit) && is_known;
        let is_odd = has_digit || tokens.iter().skip(1).any(|token| token.gap == Gap::Mark);
        let documents = self.index.codes.find(&code, is_odd && !is_measure && code.len() >= 4);
        if documents.is_empty() {
            return false;
        }
        let places = Places::of(&[Place::Code]);
        let mut matches =
            Matches(documents.into_iter().map(|document| Match { document, places, strength: 1.0 }).collect());
        // The same letters may be ordinary words too, or in a product's title. A page's part numbers are all codes.
        if self.index.is_of_products {
            matches.add(Matches::all(needed.map(|term| term.matches.clone())));
        }
        self.query.terms.retain(|term| !is_within(term));
        self.push(span, matches);
        self.query.terms.sort_by_key(|term| term.tokens.start);
        self.query.codes.push(code);
        true
    }

    /// A word is mended only if it is no word at all, and its mending is found together with the query's other words.
    fn mend_unknown_words(&mut self) {
        for number in 0..self.query.terms.len().min(MAX_TERMS) {
            let (term, index) = (&self.query.terms[number], self.index);
            let at = term.tokens.start;
            if !term.matches.is_empty() || term.has_number || self.tokens[at].shape != Shape::Word || self.denied[at] {
                continue;
            }
            let typed = unmarked(&self.tokens[at].text).into_owned();
            let is_known_to_model = self.reading.meaning.is_some_and(|meaning| meaning.model.knows_word(&typed));
            if term.is_good || self.roles[at].is_some() || units::is_unit(&typed) || is_known_to_model {
                continue;
            }
            let others = self.query.terms.iter().filter(|other| other.is_needed && !other.matches.is_empty());
            let company = |matches: &Matches| {
                let shared =
                    |found: &Match| others.clone().filter(|it| it.matches.of(found.document).is_some()).count();
                matches.0.iter().map(shared).max().filter(|shared| shared * 2 >= others.clone().count())
            };
            let spellings =
                index.near_spellings(&typed).into_iter().map(|meant| (meant.to_owned(), index.forms_of(meant)));
            let splits = index.splits(&typed).filter(|(first, _)| first.len() >= 3);
            let splits = splits.map(|(a, b)| (format!("{a} {b}"), index.phrase(&[a, b].map(str::to_owned))));
            let mendings = spellings.chain(splits).filter_map(|(meant, found)| Some((company(&found)?, meant, found)));
            if let Some((_, read_as, matches)) = mendings.min_by_key(|(company, ..)| usize::MAX - company) {
                let term = &mut self.query.terms[number];
                self.query.text = self.query.text.replacen(&term.typed, &read_as, 1);
                // "Rainy" is no slip for "rain", though it is read as that.
                if typed.strip_suffix('y') != Some(&read_as) {
                    self.query.corrections.push(Correction { typed: term.typed.clone(), read_as: read_as.clone() });
                }
                (term.matches, term.is_good) = (matches.only_in(Places::PRESENT), lexicon::is_good(&read_as));
                term.typed.clone_from(&read_as);
                self.tokens[at].text = read_as.into();
            }
        }
    }

    fn note_needs(&mut self) {
        let bits = |is_chosen: &dyn Fn(&Term) -> bool| {
            let chosen = self.query.terms.iter().enumerate().filter(|(_, term)| term.is_needed && is_chosen(term));
            chosen.fold(0, |bits, (number, _)| bits | 1 << number)
        };
        let references = self.stretches().into_iter().filter(|span| is_reference(&self.code(span)));
        let references = references.map(|span| bits(&|term| span.contains(&term.tokens.start))).collect();
        let (needed, numbers) = (bits(&|_| true), bits(&|term| term.has_number));
        (self.query.references, self.query.needed, self.query.numbers) = (references, needed, numbers);
    }

    /// The tokens between spaces.
    fn stretches(&self) -> Vec<Range<usize>> {
        let all: Vec<_> = (0..self.tokens.len()).collect();
        all.chunk_by(|_, next| self.tokens[*next].gap < Gap::Space).map(|run| run[0]..run[0] + run.len()).collect()
    }

    fn code(&self, span: &Range<usize>) -> String {
        normal_code(&self.text[self.tokens[span.start].start..self.tokens[span.end - 1].end])
    }

    fn find_head(&mut self) {
        let (tokens, terms) = (&self.tokens, &self.query.terms);
        let first_term = terms.first().map_or(0, |term| term.tokens.start);
        self.query.is_purpose = (1..first_term)
            .any(|at| self.roles[at] == Some(Role::Link) && lexicon::is_indefinite(&unmarked(&tokens[at - 1].text)));
        if self.query.is_purpose {
            return;
        }
        let may_name = |term: &Term| {
            term.is_needed && !term.has_number && may_be_noun(&tokens[term.tokens.start], self.roles[term.tokens.start])
        };
        let is_noun = |term: &Term| term.is_good || term.matches.any_in(Places::NOUNS);
        let mut words: Vec<usize> = Vec::new();
        for (at, token) in tokens.iter().enumerate() {
            let is_link = self.roles[at] == Some(Role::Link) && token.gap != Gap::Mark;
            // "Carry on bag" goes on past its "on".
            let is_in_name = || {
                !words.iter().any(|term| is_noun(&terms[*term]))
                    && self.index.has_title_with(&tokens[at - 1].text, &token.text)
            };
            if !words.is_empty() && (token.gap == Gap::Pause || (is_link && !is_in_name())) {
                break;
            }
            words.extend((0..terms.len()).filter(|term| terms[*term].tokens.start == at && may_name(&terms[*term])));
        }
        let mut thing = Vec::from_iter(words.iter().map(|term| terms[*term].tokens.start));
        thing.dedup();
        self.query.thing = Vec::from_iter(thing.iter().map(|at| &*tokens[*at].text)).join(" ");
        if !self.index.languages().puts_noun_first() {
            words.reverse();
        }
        self.query.head = words.iter().find(|term| is_noun(&terms[**term])).or(words.first()).copied();
        self.query.ends_in_head = self.query.head == words.first().copied();
        // To the model, a "bike lock" is more like a bike than a lock.
        if let Some(head) = self.query.head.map(|head| &terms[head]).filter(|head| head.is_good)
            && !lexicon::goods().any(|good| self.query.thing.starts_with(good) && good.contains(' '))
        {
            self.query.thing = tokens[head.tokens.start].text.to_string();
        }
    }
}

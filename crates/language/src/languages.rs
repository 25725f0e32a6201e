//! The languages that a shop writes in, and what follows from them: stems, word order and compounds.

use frostem::{Algorithm, Stemmer};
use whatlang::{Detector, Lang};

use crate::text::{is_listed, unmarked};

pub(crate) const STEMMED: [(&str, Lang, Algorithm); 22] = [
    ("ar", Lang::Ara, Algorithm::Arabic),
    ("ca", Lang::Cat, Algorithm::Catalan),
    ("cs", Lang::Ces, Algorithm::Czech),
    ("da", Lang::Dan, Algorithm::Danish),
    ("de", Lang::Deu, Algorithm::German),
    ("el", Lang::Ell, Algorithm::Greek),
    ("en", Lang::Eng, Algorithm::English),
    ("es", Lang::Spa, Algorithm::Spanish),
    ("fi", Lang::Fin, Algorithm::Finnish),
    ("fr", Lang::Fra, Algorithm::French),
    ("hi", Lang::Hin, Algorithm::Hindi),
    ("hu", Lang::Hun, Algorithm::Hungarian),
    ("id", Lang::Ind, Algorithm::Indonesian),
    ("it", Lang::Ita, Algorithm::Italian),
    ("nb", Lang::Nob, Algorithm::Norwegian),
    ("nl", Lang::Nld, Algorithm::Dutch),
    ("pl", Lang::Pol, Algorithm::Polish),
    ("pt", Lang::Por, Algorithm::Portuguese),
    ("ro", Lang::Ron, Algorithm::Romanian),
    ("ru", Lang::Rus, Algorithm::Russian),
    ("sv", Lang::Swe, Algorithm::Swedish),
    ("tr", Lang::Tur, Algorithm::Turkish),
];
/// Where the thing comes before what describes it: "veste de pluie".
const NOUN_FIRST: &str = "ar ca es fr id it pl pt ro";
/// Where any two nouns can be one word: "Regenjacke".
const COMPOUNDING: &str = "da de fi hu nb nl sv";
/// English plurals that its stemmer does not know.
const IRREGULAR: [(&str, &str); 8] = [
    ("ives", "ife"),
    ("ves", "f"),
    ("mens", "man"),
    ("men", "man"),
    ("children", "child"),
    ("feet", "foot"),
    ("teeth", "tooth"),
    ("mice", "mouse"),
];
/// A title is too short to tell its language by, so texts are judged together.
const SAMPLE_BYTES: usize = 600;
const MIN_CONFIDENCE: f64 = 0.6;

/// The commonest first. English is always among them, since every shop has some.
#[derive(Clone, Debug, PartialEq)]
pub struct Languages(Vec<(&'static str, Algorithm)>);

impl Default for Languages {
    fn default() -> Self {
        Self(vec![("en", Algorithm::English)])
    }
}

impl Languages {
    /// Those that a sixth or more of the texts are in.
    pub fn detect<'a>(texts: impl IntoIterator<Item = &'a str>) -> Self {
        let mut samples = vec![String::new()];
        for text in texts {
            match samples.last_mut().filter(|sample| sample.len() < SAMPLE_BYTES) {
                Some(sample) => sample.extend([" ", &text[..text.floor_char_boundary(SAMPLE_BYTES / 3)]]),
                None => samples.push(text[..text.floor_char_boundary(SAMPLE_BYTES / 3)].to_owned()),
            }
        }
        let detector = Detector::with_allowlist(STEMMED.map(|(_, lang, _)| lang).into());
        let found = samples.iter().filter_map(|sample| detector.detect(sample));
        let found: Vec<_> = found.filter(|info| info.confidence() >= MIN_CONFIDENCE).map(|info| info.lang()).collect();
        let mut counts = STEMMED.map(|(code, lang, _)| (found.iter().filter(|found| **found == lang).count(), code));
        counts.sort_by_key(|(count, _)| usize::MAX - count);
        let mut languages = Self(Vec::new());
        counts.iter().filter(|(count, _)| count * 6 >= samples.len()).for_each(|(_, code)| languages.add(code));
        languages.add("en");
        languages
    }

    /// By its ISO 639-1 code. One that has no stemmer changes nothing.
    pub fn add(&mut self, code: &str) {
        let code = if code == "no" { "nb" } else { code };
        let language = STEMMED.iter().find(|(known, ..)| *known == code).filter(|_| !self.has(code));
        self.0.extend(language.map(|&(code, _, algorithm)| (code, algorithm)));
    }

    pub(crate) fn has(&self, code: &str) -> bool {
        self.0.iter().any(|(known, _)| *known == code)
    }

    pub(crate) fn puts_noun_first(&self) -> bool {
        is_listed(NOUN_FIRST, self.0[0].0)
    }

    pub(crate) fn compounds_freely(&self) -> bool {
        self.0.iter().any(|(code, _)| is_listed(COMPOUNDING, code))
    }

    /// A lower-case word's stems. Two words that share one are forms of the same word.
    pub fn stems(&self, word: &str) -> Vec<String> {
        let bare = unmarked(word);
        let irregular = IRREGULAR.iter().filter_map(|(many, one)| Some(format!("{}{one}", bare.strip_suffix(many)?)));
        let mut stems: Vec<String> = irregular.map(|one| Stemmer::new(Algorithm::English).stem(&one).into()).collect();
        for &(_, algorithm) in &self.0 {
            let stemmer = Stemmer::new(algorithm);
            stems.push(stemmer.stem(&bare).into());
            // Endings are known by their accents, which shoppers may not type.
            if bare != word {
                stems.push(unmarked(&stemmer.stem(word)).into());
            }
        }
        // A stem of one or two letters is shared by unrelated words.
        stems.retain(|stem| stem.chars().nth(2).is_some() || bare.chars().nth(3).is_none());
        stems.sort_unstable();
        stems.dedup();
        stems
    }
}

//! The merchant's say in search, and what search says of itself.
//!
//! | Under `/api/sites/{site}/` | Takes and gives |
//! |---|---|
//! | `GET`, `PUT settings/search-synonyms` | [`Synonyms`] |
//! | `GET`, `PUT settings/search-placements` | [`Placements`] |

use serde::{Deserialize, Serialize};

use crate::{Check, Problem, Setting, at_most, line};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Synonyms {
    /// Each is two or more words or phrases that mean the same, with commas between: "wellies, rain boots".
    pub groups: Vec<String>,
}

impl Synonyms {
    pub const MAX_GROUPS: usize = 1000;

    pub fn phrases(group: &str) -> impl Iterator<Item = &str> {
        group.split([',', '،', '、', '，']).map(str::trim).filter(|phrase| phrase.contains(char::is_alphanumeric))
    }
}

impl Check for Synonyms {
    fn check(&mut self) -> Result<(), Problem> {
        at_most("groups", self.groups.len(), Self::MAX_GROUPS)?;
        for group in &mut self.groups {
            line("groups", group, 300)?;
            if Self::phrases(group).count() < 2 {
                let why = "Give two or more words or phrases, with commas between them.";
                return Err(Problem::new("synonyms", why).at("groups").quoting(group));
            }
        }
        Ok(())
    }
}

impl Setting for Synonyms {
    const NAME: &str = "search-synonyms";
}

/// Products by their ids, which outlast imports. One that is in both lists is hidden.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(default)]
pub struct Placements {
    /// Each comes first among the results that fit a search as well as it does.
    pub promoted: Vec<String>,
    /// No search of a shopper's finds these.
    pub hidden: Vec<String>,
}

impl Placements {
    pub const MAX_PRODUCTS: usize = 2000;

    pub fn place(&mut self, id: &str, placement: Placement) {
        for (ids, of) in [(&mut self.promoted, Placement::Promoted), (&mut self.hidden, Placement::Hidden)] {
            ids.retain(|other| other != id);
            ids.extend((placement == of).then(|| id.to_owned()));
        }
    }
}

impl Check for Placements {
    fn check(&mut self) -> Result<(), Problem> {
        for (field, ids) in [("promoted", &mut self.promoted), ("hidden", &mut self.hidden)] {
            at_most(field, ids.len(), Self::MAX_PRODUCTS)?;
            ids.iter_mut().try_for_each(|id| line(field, id, 1000))?;
        }
        Ok(())
    }
}

impl Setting for Placements {
    const NAME: &str = "search-placements";
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Placement {
    #[default]
    Usual,
    Promoted,
    Hidden,
}

/// Why a result is where it is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Reason {
    pub fit: Fit,
    pub placement: Placement,
    /// The query's words that count.
    pub words: Vec<WordFound>,
    /// How near it is to the query in meaning, from 0 to 1. Absent when search went by words alone.
    pub similarity: Option<f32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Fit {
    Match,
    /// It lacks a word of the query, or the variant that the query names.
    Near,
    /// It is another thing: an accessory, or one that only mentions the words.
    Related,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct WordFound {
    pub word: String,
    /// Where the product has the word, a form of it or a synonym. Empty if it lacks it.
    pub found_in: Vec<Part>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Part {
    Title,
    ProductType,
    Vendor,
    Tags,
    Options,
    /// Or an attribute.
    Description,
    /// A SKU or a barcode.
    Codes,
}

/// How far search by meaning has come. Search by words works in every state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum MeaningState {
    /// The operator turned it off.
    Off,
    /// The server is fetching or opening the model.
    Loading,
    /// The model could not be fetched. The server's log says why, and it tries again.
    Unavailable,
    Indexing,
    Ready,
}

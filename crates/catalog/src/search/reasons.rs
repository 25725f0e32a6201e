//! Why a result is where it is, for the merchant.

use aisle_api::search::{self as api, Placement, Reason, WordFound};
use aisle_language::search::{Fit, Place, Query, Ranked};

pub fn of(result: &Ranked, fit: Fit, placement: Placement, query: &Query) -> Reason {
    let words = query
        .places(result.document)
        .into_iter()
        .map(|(word, places)| WordFound { word: word.to_owned(), found_in: places.into_iter().map(part).collect() });
    let fit = match fit {
        Fit::Match => api::Fit::Match,
        Fit::Near => api::Fit::Near,
        Fit::Related => api::Fit::Related,
    };
    Reason { fit, placement, words: words.collect(), similarity: result.similarity }
}

fn part(place: Place) -> api::Part {
    match place {
        Place::Title | Place::TitleNoun => api::Part::Title,
        Place::Kind | Place::KindNoun => api::Part::ProductType,
        Place::Brand => api::Part::Vendor,
        Place::Tag => api::Part::Tags,
        Place::Option => api::Part::Options,
        Place::Text | Place::Denied | Place::Notice => api::Part::Description,
        Place::Code => api::Part::Codes,
    }
}

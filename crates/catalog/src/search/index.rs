//! The tantivy index. It is one segment in memory, so a document's id is its product's position.

use anyhow::Result;
use tantivy::{
    ReloadPolicy, Searcher, TantivyDocument, Term,
    directory::RamDirectory,
    query::{EnableScoring, FuzzyTermQuery, Query, TermQuery},
    schema::{Field, IndexRecordOption, Schema, TextFieldIndexing, TextOptions},
    tokenizer::TokenizerManager,
};

use super::offers::Offers;
use crate::{Product, boilerplate::Boilerplate, text};

/// Only the size of the writer's first hash table follows from this.
const WRITER_BUDGET_BYTES: usize = 15_000_000;
/// The rest of a long description is size charts and small print.
const MAX_DESCRIPTION_LINES: usize = 40;
const STOCK_BOOST: f32 = 0.2;

/// Where in a product a word can be.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    Title,
    ProductType,
    Tags,
    /// The vendor and the options' labels.
    Attributes,
    Description,
    /// What the product is: the last word of its type and of its title. A "Bike Rack" is a rack.
    Noun,
    /// The tags of one word, which often say what the product is too.
    Keyword,
}

impl Place {
    pub const ALL: [Self; 7] =
        [Self::Title, Self::ProductType, Self::Tags, Self::Attributes, Self::Description, Self::Noun, Self::Keyword];

    fn field(self) -> Field {
        Field::from_field_id(self as u32)
    }
}

/// The unstemmed words of all but the description, for mending typos.
const SPELLING: Field = Field::from_field_id(Place::ALL.len() as u32);

pub struct Index {
    searcher: Searcher,
    standings: Vec<f32>,
    pub(super) offers: Offers,
}

impl Index {
    pub fn build(products: &[Product], boilerplate: &Boilerplate) -> Result<Self> {
        let mut schema = Schema::builder();
        let indexed = |tokenizer| {
            let indexing = TextFieldIndexing::default().set_index_option(IndexRecordOption::WithFreqs);
            TextOptions::default().set_indexing_options(indexing.set_tokenizer(tokenizer))
        };
        for place in Place::ALL {
            schema.add_text_field(&format!("place{}", place as u32), indexed("stems"));
        }
        schema.add_text_field("spelling", indexed("words"));
        let tokenizers = TokenizerManager::new();
        tokenizers.register("stems", text::stemming_analyzer());
        tokenizers.register("words", text::plain_analyzer());

        let builder = tantivy::Index::builder().schema(schema.build()).tokenizers(tokenizers);
        let mut writer = builder.single_segment_index_writer(RamDirectory::create(), WRITER_BUDGET_BYTES)?;
        for product in products {
            writer.add_document(document(product, boilerplate))?;
        }
        let reader: tantivy::IndexReader =
            writer.finalize()?.reader_builder().reload_policy(ReloadPolicy::Manual).try_into()?;
        let in_stock = |product: &Product| product.in_stock().count() as f32 / product.variants.len() as f32;
        let standings = products.iter().map(|product| 1.0 + STOCK_BOOST * in_stock(product)).collect();
        Ok(Self { searcher: reader.searcher(), standings, offers: Offers::of(products) })
    }

    pub fn product_count(&self) -> usize {
        self.standings.len()
    }

    /// A factor for a product's score, so that among equals one with a single size left does not lead.
    pub fn standing(&self, position: usize) -> f32 {
        self.standings[position]
    }

    pub fn knows(&self, stem: &str) -> Result<bool> {
        for place in Place::ALL {
            if self.searcher.doc_freq(&Term::from_field_text(place.field(), stem))? > 0 {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Calls `visit` with the position and the BM25 score of each product that has `stem` in `place`.
    pub fn each_match(&self, stem: &str, place: Place, mut visit: impl FnMut(usize, f32)) -> Result<()> {
        let query = TermQuery::new(Term::from_field_text(place.field(), stem), IndexRecordOption::WithFreqs);
        let weight = query.weight(EnableScoring::enabled_from_searcher(&self.searcher))?;
        for segment in self.searcher.segment_readers() {
            weight.for_each(segment, &mut |document, score| visit(document as usize, score))?;
        }
        Ok(())
    }

    /// The catalog's words that begin like `word` and are within `edits` of it, each with how many products have it.
    pub fn spellings_near(&self, word: &str, edits: u8) -> Result<Vec<(String, u32)>> {
        let mut near = Vec::new();
        let initial = &word.as_bytes()[..word.chars().next().map_or(0, char::len_utf8)];
        let past_initial = [initial, &[u8::MAX]].concat();
        for segment in self.searcher.segment_readers() {
            let automaton = FuzzyTermQuery::new(Term::from_field_text(SPELLING, word), edits, true).automaton()?;
            let spellings = segment.inverted_index(SPELLING)?;
            let mut stream = spellings.terms().search(automaton).ge(initial).lt(&past_initial).into_stream()?;
            while let Some((spelling, info)) = stream.next() {
                near.push((String::from_utf8_lossy(spelling).into_owned(), info.doc_freq));
            }
        }
        Ok(near)
    }
}

fn document(product: &Product, boilerplate: &Boilerplate) -> TantivyDocument {
    let mut attributes: Vec<&str> =
        product.variants.iter().flat_map(|variant| &variant.options).map(|option| &*option.label).collect();
    attributes.push(&product.vendor);
    attributes.sort_unstable();
    attributes.dedup();

    let mut document = TantivyDocument::new();
    let names = [
        (Place::Title, &product.title),
        (Place::ProductType, &product.product_type),
        (Place::Tags, &product.tags.join(" ")),
        (Place::Attributes, &attributes.join(" ")),
    ];
    for (place, words) in names {
        document.add_text(place.field(), words);
        document.add_text(SPELLING, words);
    }
    for line in boilerplate.strip(&product.description).take(MAX_DESCRIPTION_LINES) {
        document.add_text(Place::Description.field(), line);
    }
    for noun in [&product.product_type, &product.title].into_iter().filter_map(|name| head_noun(name)) {
        document.add_text(Place::Noun.field(), noun);
    }
    // A tent tagged "backpacking" is no backpack, though the stems agree.
    for tag in product.tags.iter().filter(|tag| tag.chars().all(char::is_alphanumeric) && !tag.ends_with("ing")) {
        document.add_text(Place::Keyword.field(), tag);
    }
    document
}

/// "Tent" in "Bell Tent with Stove Flue", and "Pump" in "Floor Pump - Black".
fn head_noun(name: &str) -> Option<String> {
    let name = name.split([',', '(', '|', '–']).next()?.split(" - ").next()?;
    let words = text::words(name).into_iter().take_while(|word| !text::is_listed("with for", word));
    words.filter(|word| !word.contains(char::is_numeric)).last()
}

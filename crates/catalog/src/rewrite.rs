//! A step of a tantivy analyzer that changes each word with a function.

use tantivy::tokenizer::{Token, TokenFilter, TokenStream, Tokenizer};

#[derive(Clone, Copy)]
pub struct Rewrite(pub fn(&mut String));

/// A tokenizer, or its stream.
#[derive(Clone)]
pub struct Rewritten<T>(T, Rewrite);

impl TokenFilter for Rewrite {
    type Tokenizer<T: Tokenizer> = Rewritten<T>;

    fn transform<T: Tokenizer>(self, tokenizer: T) -> Rewritten<T> {
        Rewritten(tokenizer, self)
    }
}

impl<T: Tokenizer> Tokenizer for Rewritten<T> {
    type TokenStream<'a> = Rewritten<T::TokenStream<'a>>;

    fn token_stream<'a>(&'a mut self, text: &'a str) -> Self::TokenStream<'a> {
        Rewritten(self.0.token_stream(text), self.1)
    }
}

impl<T: TokenStream> TokenStream for Rewritten<T> {
    fn advance(&mut self) -> bool {
        let Self(words, Rewrite(change)) = self;
        let has_word = words.advance();
        if has_word {
            change(&mut words.token_mut().text);
        }
        has_word
    }

    fn token(&self) -> &Token {
        self.0.token()
    }

    fn token_mut(&mut self) -> &mut Token {
        self.0.token_mut()
    }
}

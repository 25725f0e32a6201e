//! Which words a text says are absent. Listings and queries are read alike, so "without gluten" finds "gluten-free".

use crate::{
    lexicon::Role,
    text::is_listed,
    tokens::{Gap, Shape, Token},
};

const OR: &str = "or nor oder noch ni ou né nem или";
const AND: &str = "and und y et e en и";

pub fn denied(tokens: &[Token], roles: &[Option<Role>]) -> Vec<bool> {
    let mut denied = vec![false; tokens.len()];
    let goes_on = |at: usize| tokens.get(at).is_some_and(|token| token.gap != Gap::Pause);
    let is_one_of = |at: usize, words: &str| goes_on(at) && is_listed(words, &tokens[at].text);
    let is_allergen = |at: usize| roles.get(at) == Some(&Some(Role::Allergen));
    for (cue, role) in roles.iter().enumerate() {
        let is_after = *role == Some(Role::DenialAfter);
        if *role == Some(Role::Denial) || (is_after && is_one_of(cue + 1, "from of von")) {
            let is_filler = |at: &usize| matches!(roles[*at], Some(Role::Grammar | Role::Link | Role::Request));
            let mut next = (cue + 1..cue + 4).take_while(|at| goes_on(*at)).find(|at| !is_filler(at));
            // "No 5" is a number.
            while let Some(at) = next.filter(|at| matches!(tokens[*at].shape, Shape::Word | Shape::Run)) {
                denied[at] = true;
                let ends_list = is_one_of(at + 1, AND) && is_allergen(at + 2) && !goes_on(at + 3);
                next = ((is_one_of(at + 1, OR) || ends_list) && goes_on(at + 2)).then_some(at + 2);
            }
        } else if is_after && cue > 0 && goes_on(cue) {
            // "Nike Free" denies nothing.
            if tokens[cue].gap == Gap::Mark || is_allergen(cue - 1) || !tokens[cue].text.is_ascii() {
                // "Not gluten-free" denies twice.
                denied[cue - 1] ^= true;
                if cue >= 3 && denied[cue - 1] && is_allergen(cue - 3) && is_listed(AND, &tokens[cue - 2].text) {
                    denied[cue - 3] ^= true;
                }
            }
        }
    }
    denied
}

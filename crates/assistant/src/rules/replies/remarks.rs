//! Replies that need no tool.

use aisle_catalog::Field;

use super::BuiltInTurn;
use crate::rules::{parsing::Remark, prose, prose::escape};

const KINDS_IN_PASSING: usize = 4;
const KINDS_IN_OVERVIEW: usize = 10;

impl BuiltInTurn<'_, '_> {
    pub(super) fn remark(&mut self, remark: &Remark) {
        match remark {
            Remark::Greeting => {
                self.say("Hello! I can find products, compare them and tell you about them.");
                self.name_kinds(KINDS_IN_PASSING);
                self.say("What are you looking for?");
            }
            Remark::Thanks => self.say("Glad to help. I'm here if you need anything else."),
            Remark::Declining => self.say("No problem, I haven't added anything."),
            Remark::Identity => self.say(
                "I'm the shop's automated assistant. I follow simple rules and answer from the catalog. You can:\n\n\
                 - say what you're looking for, with a budget, colour or size\n\
                 - ask me to “compare the first two”\n\
                 - say “tell me more about the second one”",
            ),
            Remark::Policy => self.say(
                "I only know the shop's products, so I can't answer questions about orders, delivery, returns or \
                 payment. The shop's own pages are the place to look.",
            ),
            Remark::Overview => {
                self.name_kinds(KINDS_IN_OVERVIEW);
                let products = prose::count(self.catalog.products().len(), "product", "products");
                self.say(&format!("There are {products} in all. What would you like to see?"));
            }
        }
    }

    pub(super) fn suggest_kinds(&mut self) {
        self.name_kinds(KINDS_IN_PASSING);
        self.say("What else can I look for?");
    }

    fn name_kinds(&mut self, limit: usize) {
        let kinds = self.catalog.values(&Field::ProductType);
        if !kinds.is_empty() {
            let names = kinds.iter().take(limit).map(|kind| escape(&kind.value));
            let names = prose::list(names.chain((kinds.len() > limit).then(|| "more".to_owned())), "and");
            self.say(&format!("The shop's categories are {names}."));
        }
    }
}

//! The built-in assistant in whole conversations, with the real embedding model. `tuned.txt` explains the cases' format.

mod visit;

use std::{sync::Arc, time::Instant};

use aisle_catalog::import;
use aisle_server::{Options, search_model::SearchModel};
use visit::Visit;

use crate::{
    pages::{read, stock},
    support::{Database, TestApp, options, search_model, tell_of_skip},
};

const SHOPS: [(&str, &str, &str, &str); 2] = [
    ("gadgets", "USD", include_str!("gadgets.csv"), include_str!("gadgets.html")),
    ("maison", "EUR", include_str!("maison.csv"), include_str!("maison.html")),
];
const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/server/dialogues");

async fn shop(name: &str) -> TestApp {
    let model = search_model().await;
    aisle_assistant::learn_meanings(&model);
    let options = Options { search_model: SearchModel::ready(Arc::clone(&model)), ..options() };
    let own = SHOPS.iter().find(|shop| shop.0 == name);
    let contents = own.map(|(_, currency, csv, _)| import::read(csv.as_bytes(), Some(currency)).unwrap().contents);
    let app = TestApp::start(&Database::sqlite(), contents, options).await;
    if let Some((.., html)) = own {
        stock(&app, html.split("<!-- page -->").enumerate().map(|(at, page)| read(&format!("/policies/{at}"), page)))
            .await;
    }
    app.app.first_site().index_meaning(model).await.unwrap();
    app
}

/// The number of cases in a file, and those that fail. One that changes the cart unasked fails the test at once.
async fn run(file: &str) -> (usize, Vec<String>) {
    let text = std::fs::read_to_string(format!("{FOLDER}/{file}")).unwrap();
    let cases = Vec::from_iter(text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')));
    let (mut failures, mut unasked, mut times) = (Vec::<String>::new(), Vec::<&&str>::new(), Vec::new());
    for name in ["demo", "gadgets", "maison"] {
        let app = shop(name).await;
        for case in cases.iter().filter(|case| case.starts_with(name)) {
            let [head, turns, checks] = case.splitn(3, " | ").collect::<Vec<_>>()[..] else { panic!("{case}") };
            let mut visit = Visit::new(&app);
            for turn in turns.split(" > ") {
                let start = Instant::now();
                visit.take_turn(turn).await;
                times.push(start.elapsed());
            }
            let mut holds = visit.metadata["language"] == head[name.len() + 1..];
            for check in checks.split("; ") {
                holds &= visit.meets(check).await;
            }
            let may_change = checks.split("; ").any(|check| check.starts_with("cart"));
            unasked.extend((visit.has_changed_cart && !may_change).then_some(case));
            failures.extend((!holds).then(|| format!("{case}\n    {}", visit.summary())));
        }
    }
    times.sort();
    println!(
        "{}\n{file}: {} of {} right, p95 {:?}",
        failures.join("\n"),
        cases.len() - failures.len(),
        cases.len(),
        times[times.len() * 95 / 100]
    );
    assert!(unasked.is_empty(), "the cart was changed unasked: {unasked:#?}");
    (cases.len(), failures)
}

#[tokio::test]
async fn it_gets_the_conversations_that_it_was_tuned_to_right() {
    let (_, failures) = run("tuned.txt").await;
    assert_eq!(failures.len(), 0);
}

#[tokio::test]
async fn it_gets_most_conversations_that_it_was_never_tuned_to_right() {
    let (count, failures) = run("untuned.txt").await;
    assert!(failures.len() * 100 <= count * 15);
}

#[tokio::test]
async fn it_finds_the_intent_of_what_people_wrote() {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/cases/utterances.tsv");
    let Ok(text) = std::fs::read_to_string(file) else {
        return tell_of_skip("../shared/cases/utterances.tsv is absent");
    };
    let app = shop("demo").await;
    let (rows, mut wrong) = (Vec::from_iter(text.lines().skip(1)), 0);
    for row in &rows {
        let [theirs, utterance, _] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let mut visit = Visit::new(&app);
        let ours = match theirs {
            "product question" => {
                visit.take_turn("page Squall").await;
                "question price stock describe reviews advice"
            }
            "find a product" => "find",
            "order status" => "order",
            "who are you" => "identity",
            "what can you do" => "abilities",
            same => same,
        };
        visit.take_turn(utterance).await;
        assert!(!visit.has_changed_cart, "{utterance}");
        let intent = &visit.metadata["built_in"]["intent"];
        if !ours.split(' ').any(|ours| intent == ours) {
            println!("{theirs}\t{intent}\t{utterance}");
            wrong += 1;
        }
    }
    println!("{} of {} right", rows.len() - wrong, rows.len());
    assert!(wrong * 100 <= rows.len() * 11);
}

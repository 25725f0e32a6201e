//! Which language a reply is in.

use whatlang::{Detector, Lang};

use crate::languages::STEMMED;

const UNSTEMMED: [(&str, Lang); 7] = [
    ("he", Lang::Heb),
    ("ja", Lang::Jpn),
    ("ko", Lang::Kor),
    ("th", Lang::Tha),
    ("uk", Lang::Ukr),
    ("vi", Lang::Vie),
    ("zh", Lang::Cmn),
];
const SAMPLE_BYTES: usize = 2_000;
/// Fewer words than fit in this often pass for another language.
const MIN_BYTES: usize = 30;
const MIN_CONFIDENCE: f64 = 0.5;

/// The ISO 639-1 code of a Markdown text's language, if that is clearly not the one of the locale `expected`.
pub fn unexpected_language(text: &str, expected: &str) -> Option<&'static str> {
    let known: Vec<_> = STEMMED.iter().map(|&(code, lang, _)| (code, lang)).chain(UNSTEMMED).collect();
    let expected = expected.split(['-', '_']).next().unwrap_or_default();
    let (_, expected) = *known.iter().find(|(code, _)| code.eq_ignore_ascii_case(expected))?;
    // Names of products are often in bold or in links, and in another language.
    let outside_bold = text[..text.floor_char_boundary(SAMPLE_BYTES)].split("**").step_by(2);
    let prose: String = outside_bold.flat_map(|run| run.split(['[', ')'])).filter(|run| !run.contains("](")).collect();
    let found = Detector::with_allowlist(known.iter().map(|(_, lang)| *lang).collect()).detect_lang(&prose)?;
    // A sentence is too short to stand out among all languages, but seldom too short to tell two apart.
    let duel = Detector::with_allowlist(vec![found, expected]).detect(&prose)?;
    let is_clear =
        prose.len() >= MIN_BYTES && found != expected && duel.lang() == found && duel.confidence() >= MIN_CONFIDENCE;
    known.iter().find(|(_, lang)| is_clear && *lang == found).map(|(code, _)| *code)
}

#[cfg(test)]
mod tests {
    use super::*;

    const REPLIES: [(&str, &str); 12] = [
        (
            "en",
            "The NAME is the lightest of these, and it should keep you dry on the way to work. Would you like to see it?",
        ),
        (
            "fr",
            "La NAME est la plus légère des trois, et elle vous gardera au sec sur le trajet. Voulez-vous la voir ?",
        ),
        ("de", "Die NAME ist die leichteste davon und hält Sie auf dem Weg zur Arbeit trocken. Möchten Sie sie sehen?"),
        (
            "es",
            "La NAME es la más ligera de todas y te mantendrá seco de camino al trabajo. ¿Quieres que te la enseñe?",
        ),
        (
            "it",
            "La NAME è la più leggera di queste e ti terrà all’asciutto mentre vai al lavoro. Vuoi che te la mostri?",
        ),
        (
            "pt",
            "A NAME é a mais leve de todas e não deixa você se molhar no caminho para o trabalho. Quer ver as opções?",
        ),
        ("nl", "De NAME is de lichtste van de drie en houdt je droog op weg naar het werk. Wil je hem even bekijken?"),
        ("pl", "NAME jest z nich najlżejsza i nie przemoknie w drodze do pracy. Czy chcesz ją teraz zobaczyć?"),
        ("ja", "NAME はこの中で最も軽く、通勤中も濡れません。ご覧になりますか？"),
        ("zh", "NAME 是其中最轻的一款，上班路上不会被淋湿。您想看看吗？"),
        ("ar", "NAME هي الأخف بينها وتحميك من المطر في طريقك إلى العمل. هل تريد رؤيتها؟"),
        ("he", "NAME הוא הקל מכולם וישמור עליך יבש בדרך לעבודה. רוצה לראות אותו?"),
    ];

    #[test]
    fn a_reply_in_another_language_than_the_page_is_found_whatever_its_products_are_called() {
        for name in
            ["**Long Weekend Lightweight Rain Jacket**", "[Harbour Long Raincoat](https://shop.example/the-coat)"]
        {
            for (language, reply) in REPLIES {
                for (page, _) in REPLIES {
                    let found = unexpected_language(&reply.replace("NAME", name), &format!("{page}-XX"));
                    assert_eq!(found, (language != page).then_some(language), "{language} on a page in {page}");
                }
            }
        }
    }

    #[test]
    fn a_few_words_are_left_in_the_language_of_the_page() {
        for (page, reply) in [
            ("en", "Done."),
            ("en", "Here are some tents."),
            ("en", "Sure! Size M or L?"),
            ("fr", "Voici trois vestes."),
            ("de", "Gern. Welche Farbe?"),
            ("es", "Claro, $20."),
            ("it", "Ecco le tende."),
            ("ja", "了解。"),
            ("en", ""),
        ] {
            assert_eq!(unexpected_language(reply, page), None, "{reply}");
        }
    }
}

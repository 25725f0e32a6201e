use proptest::prelude::*;

use super::parse::parse;
use super::reference;
use super::simulation::{apply, depth, html};
use super::stream::Stream;
use super::tree::MAX_DEPTH;

/// The document after each character, and then once the text is known to be complete.
fn frames(text: &str) -> Vec<String> {
    let (mut stream, mut document) = (Stream::default(), Vec::new());
    let ends =
        text.char_indices().map(|(at, character)| (at + character.len_utf8(), false)).chain([(text.len(), true)]);
    let frame = |(end, is_complete): (usize, bool)| {
        stream.update(&text[..end], is_complete).into_iter().for_each(|patch| apply(&mut document, patch));
        html(&document)
    };
    ends.map(frame).collect()
}

fn whole(text: &str) -> String {
    html(&parse(text, true))
}

fn check_unfinished(text: &str, expected: &str) {
    assert_eq!(frames(text).iter().rev().nth(1).unwrap(), expected, "{text:?}");
}

#[test]
fn unfinished_syntax_shows_as_it_will_end() {
    check_unfinished("A **bold wo", "<p>A <strong>bold wo</></>");
    check_unfinished("A **bold*", "<p>A <strong>bold</></>");
    check_unfinished("A **b *c ", "<p>A <strong>b <em>c</></></>");
    check_unfinished("A **", "<p>A</>");
    check_unfinished("Use `a*b", "<p>Use <code>a*b</></>");
    check_unfinished("See **[the boot](https://sh", "<p>See <strong>the boot</></>");
    check_unfinished("See ![a photo]", "<p>See a photo</>");
    check_unfinished("Sizes:\n\n| A | B |\n| --- | -", "<p>Sizes:</>");
    check_unfinished("Title\n-", "<p>Title</>");
    check_unfinished("Fish &am", "<p>Fish </>");
}

#[test]
fn what_only_looks_like_syntax_is_left_alone() {
    for text in ["From $750 to $900", "2*3 or 2 * 3", "snake_case", "about ~5 kg", "a [note] here", "x < y"] {
        check_unfinished(text, &format!("<p>{text}</>"));
    }
}

#[test]
fn html_stays_text_and_images_become_links() {
    assert_eq!(super::plain_text("<script>x</script> <img src=x>"), "<script>x</script> <img src=x>");
    assert_eq!(whole("![](/a.png) [![b](/b.png)](/c)"), "<p><a /a.png>/a.png</> <a /c><span>b</></></>");
}

#[test]
fn nesting_past_the_limit_keeps_its_text() {
    let rendered = whole(&format!("{} deep", "> - ".repeat(5_000)));
    assert!(rendered.contains("deep") && rendered.matches("</>").count() <= MAX_DEPTH + 2);
}

#[test]
fn a_long_list_or_table_is_parsed_a_row_at_a_time() {
    for text in ["1. item\n".repeat(50), format!("| a |\n| - |\n{}", "| row |\n".repeat(50)), "words\n\n".repeat(50)] {
        let mut stream = Stream::default();
        let sizes = (1..=text.len()).map(|end| html(&stream.update(&text[..end], false).unwrap().nodes).len());
        assert!(sizes.max().unwrap() < 100);
    }
}

#[test]
fn a_table_whose_header_carries_on_a_paragraph_stays_a_table() {
    for header in ["    A | B", "2. A | B"] {
        let text = format!("Sizes:\n{header}\n--- | ---\na | b\nc | d\n");
        assert!(whole(&text).contains("<table>"));
        check_unfinished(&text, &whole(&text));
    }
}

#[test]
fn a_replayed_text_replaces_the_earlier_one() {
    let (mut stream, mut document) = (Stream::default(), Vec::new());
    for text in ["one\n\ntwo\n\nthree\n", "uno"] {
        apply(&mut document, stream.update(text, false).unwrap());
    }
    assert_eq!(html(&document), "<p>uno</>");
}

/// In the specification an example's Markdown runs from its fence to a line with a full stop, and shows tabs as arrows.
fn commonmark_examples() -> Vec<String> {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/node_modules/commonmark-spec/spec.txt");
    let specification = std::fs::read_to_string(path).expect("the CommonMark examples come with `npm ci`");
    let markdown = |example: &str| example.split_inclusive('\n').take_while(|line| *line != ".\n").collect::<String>();
    let examples = specification.split("```````` example\n").skip(1);
    let examples: Vec<_> = examples.map(|example| markdown(example).replace('→', "\t")).collect();
    assert!(examples.len() > 600);
    examples
}

/// A line break in a code span shows as the space that CommonMark makes of it.
fn differs_from_reference(text: &str) -> Option<String> {
    let [ours, theirs] = [whole(text), html(&reference::parse(text)?)].map(|html| html.replace('\n', " "));
    (ours != theirs).then(|| format!("{text:?}\n  ours   {ours:?}\n  theirs {theirs:?}"))
}

#[test]
fn each_commonmark_example_without_html_renders_as_pulldown_cmark_renders_it() {
    let differences: Vec<_> = commonmark_examples().iter().filter_map(|text| differs_from_reference(text)).collect();
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

#[test]
fn floods_of_syntax_keep_their_text_and_a_bounded_depth() {
    for (opener, closer) in
        [("[", "](a)"), ("![", "](a)"), ("*a ", " a*"), ("**", "**"), ("[a](", ""), ("`a``", ""), ("<a", "")]
    {
        let text = format!("{}middle{}", opener.repeat(20_000), closer.repeat(20_000));
        assert!(depth(&parse(&text, true)) <= MAX_DEPTH + 2 && super::plain_text(&text).contains("middle"), "{opener}");
    }
}

#[test]
fn each_commonmark_example_streamed_by_character_ends_as_it_renders_whole() {
    for text in &commonmark_examples() {
        assert_eq!(frames(text).pop().unwrap(), whole(text), "{text:?}");
        // Only a link's definition may need the last full parse.
        let closed = format!("{text}\n\nEnd");
        if !text.contains("]:") {
            assert_eq!(frames(&closed).iter().rev().nth(1).unwrap(), &whole(&closed), "{text:?}");
        }
    }
}

fn reply() -> impl Strategy<Value = String> {
    let inlines = [
        "boots",
        "$750",
        "**warm é**",
        "*light*",
        "`code`",
        "[a **link**](https://x.example/a_(b))",
        "~~old~~",
        "**[b](/c)**",
    ];
    let line = prop::collection::vec(prop::sample::select(inlines.to_vec()), 1..4).prop_map(|words| words.join(" "));
    let block = (0..7, prop::collection::vec(line, 1..4)).prop_map(|(kind, lines)| {
        let each =
            |before: &str, after: &str| lines.iter().map(|line| format!("{before}{line}{after}\n")).collect::<String>();
        match kind {
            0 => each("- ", ""),
            1 => each("1. ", "\n   - nested"),
            2 => format!("| **A** | B |\n| :-: | --- |\n{}", each("| ", " | x |")),
            3 => each("## ", ""),
            4 => each("> ", ""),
            _ => each("", "."),
        }
    });
    prop::collection::vec(block, 1..5).prop_map(|blocks| blocks.join("\n") + "\nEnd")
}

proptest! {
    #![proptest_config(crate::seeded(150))]

    #[test]
    fn no_frame_of_a_reply_shows_raw_syntax(text in reply()) {
        prop_assert_eq!(differs_from_reference(&text), None);
        let frames = frames(&text);
        for frame in &frames {
            prop_assert!(!frame.contains(['*', '|', '`', '[', ']', '~', '#']), "{frame:?}");
        }
        prop_assert_eq!(&frames[frames.len() - 2], &whole(&text));
    }

    #[test]
    fn any_jumble_of_syntax_streams_to_its_whole_rendering(text in "[a é*_~`\\[\\]()!<>&#|\\\\:1.\n\r\t-]{0,80}") {
        prop_assert_eq!(frames(&text).pop().unwrap(), whole(&text));
    }
}

proptest! {
    #![proptest_config(crate::seeded(3_000))]

    #[test]
    fn random_inline_syntax_renders_as_pulldown_cmark_renders_it(text in "x(a|é| |[*]|[*]{2}|_|`|\\[|\\]|\\]\\(u\\)|!|\\.){0,14}x") {
        prop_assert_eq!(differs_from_reference(&text), None);
    }

    #[test]
    fn random_block_syntax_renders_as_pulldown_cmark_renders_it(text in "(( |  |    |> |- |1\\. |2\\) ){0,3}(a|b|# h|```|---|===)\n\n?){1,7}") {
        prop_assert_eq!(differs_from_reference(&text), None);
    }
}

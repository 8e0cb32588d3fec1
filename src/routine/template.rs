//! A step's texts. `{Full name}` stands for a variable, `{Born|year}` for a part of one, and `{*}` for any words.
//! A brace of the text's own is written twice.

#[derive(Debug, PartialEq)]
pub enum Piece<'a> {
    Text(&'a str),
    Variable { name: &'a str, part: Option<&'a str> },
    Anything,
}

pub const ANYTHING: &str = "{*}";

pub fn pieces(template: &str) -> impl Iterator<Item = Piece<'_>> {
    let mut rest = template;
    std::iter::from_fn(move || {
        let slot = rest.strip_prefix('{').and_then(|inner| inner.split_once('}')).map(|(slot, _)| slot);
        let (piece, length) = match slot {
            _ if rest.is_empty() => return None,
            _ if rest.starts_with("{{") || rest.starts_with("}}") => (Piece::Text(&rest[..1]), 2),
            Some("*") => (Piece::Anything, ANYTHING.len()),
            Some(slot) => {
                let (name, part) = slot.split_once('|').map_or((slot, None), |(name, part)| (name, Some(part.trim())));
                (Piece::Variable { name: name.trim(), part }, slot.len() + 2)
            }
            None => {
                let end = rest.match_indices(['{', '}']).map(|(at, _)| at).find(|at| *at > 0).unwrap_or(rest.len());
                (Piece::Text(&rest[..end]), end)
            }
        };
        rest = &rest[length..];
        Some(piece)
    })
}

pub fn literal(text: &str) -> String {
    text.replace('{', "{{").replace('}', "}}")
}

pub fn slot(name: &str, part: Option<&str>) -> String {
    part.map_or_else(|| format!("{{{name}}}"), |part| format!("{{{name}|{part}}}"))
}

pub fn variables_in(template: &str) -> impl Iterator<Item = (&str, Option<&str>)> {
    pieces(template).filter_map(|piece| match piece {
        Piece::Variable { name, part } => Some((name, part)),
        _ => None,
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_template_is_cut_into_its_pieces() {
        let expected = [
            Piece::Text("Dear "),
            Piece::Variable { name: "Full name", part: Some("first") },
            Piece::Anything,
            Piece::Text("{"),
            Piece::Text("x"),
            Piece::Text("{ open"),
        ];
        assert_eq!(pieces("Dear { Full name|first}{*}{{x{ open").collect::<Vec<_>>(), expected);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn a_pages_text_never_becomes_a_variable(before in "[{}*|aé ]{0,8}", after in "[{}*|aé ]{0,8}") {
            let template = [literal(&before), slot("v", None), literal(&after)].concat();
            let spelled = pieces(&template).map(|piece| match piece {
                Piece::Text(text) => text,
                Piece::Variable { name, .. } => name,
                Piece::Anything => "?",
            });
            prop_assert_eq!(spelled.collect::<String>(), format!("{before}v{after}"));
        }
    }
}

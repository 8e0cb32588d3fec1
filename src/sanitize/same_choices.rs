//! Finds a value among a list's options, which may spell it otherwise: "Smt." for "Mrs", or "F / महिला" for "Female".

use std::sync::LazyLock;

use super::folding::fold;
use crate::detect::entries;

static SAME: LazyLock<Vec<Vec<&str>>> = LazyLock::new(|| {
    include_str!("../../assets/page/same-choices.txt").lines().map(|line| entries(line).collect()).collect()
});

/// The value itself comes first.
pub fn same_choices(value: &str) -> impl Iterator<Item = &str> {
    let line = SAME.iter().find(|line| line.iter().any(|choice| fold(choice) == fold(value)));
    [value].into_iter().chain(line.into_iter().flatten().copied())
}

/// The place of the option that one of the spellings stands for. A part of an option counts only if no other has it.
pub fn option_for(spellings: &[String], options: &[&str]) -> Option<usize> {
    let wanted =
        || spellings.iter().flat_map(|spelling| same_choices(spelling)).map(fold).filter(|one| !one.is_empty());
    let folded: Vec<_> = options.iter().map(|option| fold(option)).collect();
    wanted().find_map(|wanted| folded.iter().position(|option| *option == wanted)).or_else(|| {
        // Only the same thing in two scripts, for "Pune (Rural)" is not "Pune".
        let is_in = |option: &str, wanted: &str| {
            let halves: Vec<_> = option.split(['/', '(', ')', '|']).map(fold).filter(|half| !half.is_empty()).collect();
            matches!(&halves[..], [a, b] if a.is_ascii() != b.is_ascii() && (a == wanted || b == wanted))
        };
        wanted().find_map(|wanted| {
            let mut places = (0..options.len()).filter(|&at| is_in(options[at], &wanted));
            places.next().filter(|_| places.next().is_none())
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_option_is_chosen_only_where_it_surely_is_the_value() {
        for (value, options, expected) in [
            ("Mrs", &["Shri", "Smt.", "Kumari"][..], Some(1)),
            ("Mrs", &["Mr", "Ms"], Some(1)),
            ("Ms", &["Mr", "Mrs"], None),
            ("Female", &["Male / पुरुष", "Female / महिला"], Some(1)),
            ("F", &["Male", "Female"], Some(1)),
            ("Pune", &["Pune (Rural)", "Satara"], None),
            ("", &["--", "A"], None),
        ] {
            assert_eq!(option_for(&[value.into()], options), expected, "{value}");
        }
    }
}

//! Choices in selects, radio buttons and checkboxes. What is on offer is public; what was picked may not be.

use std::collections::HashSet;
use std::sync::LazyLock;

use super::text::{FieldPurpose, is_trait, label_category};

use super::{FieldFindings, NodeFindings, Span};
use crate::page::{Field, Node, RawPage};
use crate::protocol::{Category, Rule};

static PROMPTS: LazyLock<Vec<&str>> =
    LazyLock::new(|| entries(include_str!("../../assets/page/prompts.txt")).collect());
static ANSWERS: LazyLock<HashSet<&str>> =
    LazyLock::new(|| entries(include_str!("../../assets/page/answers.txt")).collect());

/// The entries of a list that has one a line, or several between commas.
pub fn entries(list: &str) -> impl Iterator<Item = &str> {
    let lines = list.lines().filter(|line| !line.starts_with('#'));
    lines.flat_map(|line| line.split(',')).map(str::trim).filter(|entry| !entry.is_empty())
}

/// An option that asks for a choice and is none: "Select…", "--", or the label again.
pub fn is_prompt(option: &str, label: &str) -> bool {
    let bare = |text: &str| text.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase();
    let words = bare(option);
    words.is_empty()
        || option.starts_with("--")
        || words == bare(label)
        || words.split_whitespace().any(|word| PROMPTS.contains(&word))
}

/// "Yes", "Other" and the like say nothing without their question.
fn is_bare_answer(option: &str) -> bool {
    ANSWERS.contains(option.trim().to_lowercase().as_str())
}

/// Whether a select's label makes an option a value, as "From account" does. "State" and "Month" do not.
pub fn label_speaks_of(option: &str, label: &str, purpose: Option<FieldPurpose>) -> bool {
    let speaks = match purpose {
        Some(FieldPurpose::Personal(Category::Dob | Category::Sensitive | Category::Amount)) => false,
        Some(FieldPurpose::Personal(Category::Address)) => option.contains(char::is_numeric) && option.contains(','),
        Some(FieldPurpose::Personal(Category::Name | Category::Username)) => !is_bare_answer(option),
        _ => option.chars().filter(|c| c.is_numeric()).count() > 4,
    };
    speaks && !is_prompt(option, label)
}

pub fn judge_select(field: &Field, label: &str, findings: &mut FieldFindings) {
    let chosen = field.value.expose();
    if is_prompt(chosen, label) || field.authored.is_some() {
        return;
    }
    if findings.expects() == Some(Category::Sensitive) || is_trait(chosen) {
        // Hiding the chosen option alone would give it away as the one that is missing.
        for (option, spans) in field.options.iter().zip(&mut findings.options) {
            if !is_prompt(option.expose(), label) && !is_bare_answer(option.expose()) {
                *spans = vec![Span::whole(option.expose(), Category::Sensitive, Rule::Field)];
            }
        }
        findings.whole = Some(Category::Sensitive);
        findings.shuffled = true;
    } else if findings.value.is_empty() {
        findings.whole = findings.expects();
    }
}

/// Hides which of a personal question's radio buttons or checkboxes are ticked.
pub fn hide_choices(page: &RawPage, nodes: &mut [NodeFindings], lines: &mut [Vec<Span>]) {
    let toggles: Vec<_> = page.nodes.iter().enumerate().filter(|(_, node)| node.checked.is_some()).collect();
    for group in toggles.chunk_by(|(i, a), (j, b)| j - i <= 2 && a.role == b.role && a.context == b.context) {
        let question = label_category(group[0].1.context.expose());
        let traits =
            question == Some(Category::Sensitive) || group.iter().any(|(_, node)| is_trait(&wording(page, node)));
        let mut ticked = group.iter().filter(|(_, node)| node.checked == Some(true)).peekable();
        let answered = ticked.peek().is_some();
        let by_value = group.iter().any(|(_, node)| node.field.as_ref().is_some_and(|field| field.chosen_for_value));
        let by_agent =
            answered && !by_value && ticked.all(|(_, node)| node.field.as_ref().is_some_and(|f| f.authored.is_some()));
        // A box that is left empty is an answer too; radio buttons that are all empty are none.
        if by_agent || (!answered && group[0].1.role == "radio") {
            continue;
        }
        for &(index, node) in group {
            let wording = wording(page, node);
            nodes[index].choice_hidden = traits
                || by_value
                || matches!(question, Some(Category::Amount | Category::Dob))
                || label_category(&wording) == Some(Category::Sensitive);
            if traits && answered && !is_bare_answer(&wording) && wording.split_whitespace().count() <= 4 {
                hide_wording(page, node, &mut nodes[index], lines);
            }
        }
    }
}

fn wording(page: &RawPage, node: &Node) -> String {
    match node.label.is_empty() {
        true => node.text.iter().map(|slice| page.slice(slice)).collect::<Vec<_>>().join(" "),
        false => node.label.expose().to_owned(),
    }
}

fn hide_wording(page: &RawPage, node: &Node, findings: &mut NodeFindings, lines: &mut [Vec<Span>]) {
    let whole = |text: &str| Span::whole(text, Category::Sensitive, Rule::Field);
    if !node.label.is_empty() {
        findings.label = vec![whole(node.label.expose())];
    }
    for slice in &node.text {
        lines[slice.line].push(Span { range: slice.range.clone(), ..whole("") });
    }
    for (_, spans) in page.lines.iter().zip(lines).filter(|(line, _)| line.text == node.label) {
        *spans = findings.label.clone();
    }
}

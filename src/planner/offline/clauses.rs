//! Cuts a goal into clauses, each led by a verb that the rules may know.

use super::tokens::{GoalToken, after};

const POLITE: &str = "please kindly can could would you i i'd want need like to help me now first next finally also just \
    then and but after afterwards that lastly , :";
pub const FOLLOW: &str = "open click press tap hit go navigate follow visit view expand switch head return";
pub const FILL: &str = "fill complete populate autofill set put copy";
pub const TYPE: &str = "type enter write input provide give use paste";
pub const CHOOSE: &str = "select choose pick tick accept agree enable mark turn";
pub const CLEAR: &str = "clear empty erase";
pub const UNTICK: &str = "untick uncheck disable deselect";
/// A change is not made until it is saved.
pub const CHANGE: &str = "change update edit modify replace rename correct amend fix make";
pub const SUBMIT: &str = "submit save send confirm finish continue proceed post";
pub const SEARCH: &str = "search find look lookup track locate filter";
pub const READ: &str = "read tell show what what's whats which when who where how is has get check see report note";
pub const OTHER: &str = "apply register sign log login logout request book pay transfer download delete remove cancel add \
    create renew subscribe unsubscribe order buy file raise lodge start close reply ask contact print verify scroll";
pub const NEGATIONS: &str = "don't don’t dont do never without except leave skip not";
/// What to do at a code is settled already.
pub const ASIDES: &str = "stop hand wait let pause i'll thanks thank";
pub const NEEDS_A_MODEL: &str = "summarize summarise explain translate compare why recommend suggest describe analyse \
    analyze if unless whether cheapest each every whichever";

/// Verbs that "to", "as" or "is" may follow without making labels of them.
const GO_ON_WITH_TO: &str = "go navigate switch head return proceed continue agree apply subscribe reply register send \
    what which who where when how";

/// A clause ends at a full stop, at "then", and at a comma or "and" that a verb follows.
pub fn clauses<'t, 'a>(tokens: &'t [GoalToken<'a>]) -> Vec<&'t [GoalToken<'a>]> {
    let ends = |at: usize| {
        let token = tokens[at];
        token.is(". ? ! then but without except > »")
            || (token.is(", ; and") && is_verb(after(&tokens[at + 1..], "and also please finally , ;")))
    };
    let starts: Vec<_> = (0..tokens.len()).filter(|&at| at == 0 || ends(at)).chain([tokens.len()]).collect();
    let trimmed = starts.windows(2).map(|bounds| {
        let mut clause = after(&tokens[bounds[0]..bounds[1]], ". ? ! ; > »");
        // "Next" and "First name" are not always politeness.
        while clause.len() > 1 && clause[0].is(POLITE) && !(clause[0].is("first") && clause[1].is("name")) {
            clause = &clause[1..];
        }
        let kept = clause.iter().rposition(|token| !token.is(", ; and please thanks")).map_or(0, |last| last + 1);
        &clause[..kept]
    });
    trimmed.filter(|clause| clause.iter().any(|token| !token.is("then but"))).collect()
}

/// Many verbs are labels too: "type to Savings", "order number 12".
pub fn is_verb(clause: &[GoalToken]) -> bool {
    let Some(first) = clause.first() else { return false };
    let verbs = [
        FOLLOW,
        FILL,
        TYPE,
        CHOOSE,
        CLEAR,
        UNTICK,
        CHANGE,
        SUBMIT,
        SEARCH,
        READ,
        OTHER,
        NEGATIONS,
        ASIDES,
        NEEDS_A_MODEL,
    ];
    let takes_label = [FILL, TYPE, CHOOSE, CHANGE, SEARCH, READ, NEGATIONS].iter().any(|list| first.is(list));
    let labels_a_value = clause.get(1).is_some_and(|next| {
        (next.is("to as is : = id no no. code") || (!takes_label && next.is("number name email date time type")))
            && !first.is(GO_ON_WITH_TO)
    });
    verbs.iter().any(|list| first.is(list)) && !labels_a_value
}

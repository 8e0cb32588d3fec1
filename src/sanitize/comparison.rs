//! Order, equality, sums and differences of hidden values, worked out on the device.

use std::cmp::Ordering;

use super::comparable::Comparable;
use super::outgoing_text::{Outgoing, Provenance};
use super::spelling_variants::CanonicalForm;
use super::value_ref::ValueRef;
use super::vault::{MatchDepth, SumTerm, Vault, VaultEntry};
use super::{PlaceholderError, amount, placeholder};
use crate::page::Origin;
use crate::protocol::{Category, Comparison};

const MOST_OPERANDS: usize = 200;

struct Operand<'a> {
    /// As the model wrote it.
    name: &'a str,
    comparable: Comparable,
    /// Of a figure of unsure kind, if it states one.
    unit: Option<String>,
    terms: Vec<SumTerm>,
    /// Absent for a literal, which may go anywhere.
    origins: Option<Vec<Origin>>,
}

impl Vault {
    /// A sentence for the planner that names placeholders only. A literal operand must stand in `goal`, which is the
    /// goal as it was sent: a refusal must not test a guess against the goal's hidden values.
    pub fn compare(
        &mut self,
        operation: Comparison,
        operands: &[String],
        goal: &str,
    ) -> Result<Outgoing, PlaceholderError> {
        let goal = placeholder::blank_placeholders(goal);
        if !(2..=MOST_OPERANDS).contains(&operands.len()) {
            return Err(PlaceholderError::OperandCount { most: MOST_OPERANDS });
        }
        let read = operands.iter().enumerate().map(|(place, name)| self.operand(name.trim(), place + 1, &goal));
        let mut operands = read.collect::<Result<Vec<_>, _>>()?;
        if operation != Comparison::Equal
            && operands.iter().any(|other| !other.comparable.is_like(&operands[0].comparable))
        {
            return Err(PlaceholderError::MixedOperands);
        }
        let units: Vec<_> = operands.iter().filter_map(|operand| operand.unit.as_ref()).collect();
        let one_unit = units.iter().all(|unit| *unit == units[0]);
        if operation != Comparison::Equal && !one_unit {
            return Err(PlaceholderError::MixedUnits);
        }
        // With a term on both sides or twice in a sum, any number could be built and a value found by halving.
        let derived =
            matches!(operation, Comparison::Sum | Comparison::Difference) || operands.iter().any(|o| o.terms.len() > 1);
        let literals: Vec<_> =
            operands.iter().flat_map(|o| &o.terms).filter(|term| matches!(term, SumTerm::Literal(_))).collect();
        let inner: Vec<_> = operands.iter().filter(|o| o.terms.len() > 1).flat_map(|o| &o.terms).collect();
        if derived && (has_repeat(&literals) || has_repeat(&inner)) {
            return Err(PlaceholderError::RepeatedTerm);
        }
        if let Comparison::Sum | Comparison::Difference = operation {
            return self.derive(operation, &operands);
        }

        if let (Comparison::Above | Comparison::Below, [others @ .., limit]) = (operation, &operands[..]) {
            let wanted = if operation == Comparison::Above { Ordering::Greater } else { Ordering::Less };
            let picked = others.iter().filter(|operand| operand.comparable.cmp(&limit.comparable) == wanted);
            let names = picked.map(|operand| operand.name).collect::<Vec<_>>().join(", ");
            let verdict = if names.is_empty() { "None of them is" } else { "These are: " };
            return Ok(Outgoing::from(verdict).then(Outgoing::new(Provenance::Planner, names)));
        }

        operands.sort_by(|a, b| a.comparable.cmp(&b.comparable));
        let ranks = operands.chunk_by(|a, b| a.comparable == b.comparable);
        let ranks: Vec<_> = ranks.map(|equal| equal.iter().map(|o| o.name).collect::<Vec<_>>().join(" = ")).collect();
        let (verdict, names) = match operation {
            Comparison::Largest => ("The largest is ", ranks[ranks.len() - 1].clone()),
            Comparison::Smallest => ("The smallest is ", ranks[0].clone()),
            Comparison::Equal if ranks.len() == 1 && one_unit => ("They are equal: ", ranks[0].clone()),
            Comparison::Equal => ("They are not equal", String::new()),
            _ => ("From smallest to largest: ", ranks.join(" < ")),
        };
        Ok(Outgoing::from(verdict).then(Outgoing::new(Provenance::Planner, names)))
    }

    fn operand<'a>(&self, name: &'a str, place: usize, goal: &str) -> Result<Operand<'a>, PlaceholderError> {
        let Some(token) = placeholder::lone_token(name) else {
            let comparable = Comparable::of(name, None);
            if !comparable.stands_in(goal) {
                return Err(PlaceholderError::MadeUpOperand { place });
            }
            let key = if let Comparable::Number(number) = comparable {
                CanonicalForm::Amount(number)
            } else {
                CanonicalForm::exact(name)
            };
            return Ok(Operand { name, comparable, unit: None, terms: vec![SumTerm::Literal(key)], origins: None });
        };
        let value = self.resolve(&token)?;
        let entry = &self.entries[value.entry];
        let comparable = match entry.date.filter(|_| value.part.is_none()) {
            Some(date) => Comparable::Date(date),
            None => Comparable::of(self.text_of(value), Some(entry.category).filter(|_| value.part.is_none())),
        };
        let is_figure = is_neutral(entry.category) && matches!(comparable, Comparable::Number(_));
        let unit = is_figure.then(|| amount::unit(self.text_of(value))).filter(|unit| !unit.is_empty());
        let is_users =
            comparable.stands_in(goal) && unit.as_ref().is_none_or(|unit| goal.to_lowercase().contains(unit));
        // A page that echoes what the model typed would turn any literal into a placeholder.
        if entry.is_echo && !is_users {
            return Err(PlaceholderError::TypedOperand(name.into()));
        }
        let terms = if entry.terms.is_empty() { vec![SumTerm::Entry(value.entry)] } else { entry.terms.to_vec() };
        Ok(Operand { name, comparable, unit, terms, origins: Some(entry.origins(value.part)) })
    }

    /// The result always gets a placeholder of its own, which may go only where all its operands may.
    fn derive(&mut self, operation: Comparison, operands: &[Operand]) -> Result<Outgoing, PlaceholderError> {
        let (word, sign) = if operation == Comparison::Sum { ("sum", " + ") } else { ("difference", " - ") };
        let number =
            |operand: &Operand| if let Comparable::Number(number) = operand.comparable { Some(number) } else { None };
        let total = operands[1..].iter().fold(number(&operands[0]), |total, operand| match operation {
            Comparison::Sum => total?.checked_add(number(operand)?),
            _ => total?.checked_sub(number(operand)?),
        });
        let total = total.ok_or(PlaceholderError::NotNumbers { operation: word })?;
        let origins = operands.iter().filter_map(|operand| operand.origins.clone()).reduce(|mut common, origins| {
            common.retain(|origin| origins.iter().any(|other| other.matches(origin)));
            common
        });
        let origins = origins.ok_or(PlaceholderError::NoPlaceholder { operation: word })?;

        let formula = operands.iter().map(|operand| operand.name).collect::<Vec<_>>().join(sign);
        // A sum of figures of unsure kind need not be money.
        let neutral = operands.iter().flat_map(|operand| &operand.terms).all(|term| match term {
            SumTerm::Entry(entry) => is_neutral(self.entries[*entry].category),
            SumTerm::Literal(_) => true,
        });
        let category = if neutral { Category::Number } else { Category::Amount };
        let earlier = self.entries.iter().position(|entry| !entry.terms.is_empty() && entry.label.expose() == formula);
        let entry = earlier.unwrap_or_else(|| {
            let mut entry = VaultEntry::new(&amount::plain(total), category, "");
            entry.label = formula.as_str().into();
            entry.sightings = origins.into_iter().map(|origin| (None, origin)).collect();
            entry.terms = operands.iter().flat_map(|operand| operand.terms.clone()).collect();
            self.entries.push(entry);
            self.entries.len() - 1
        });
        self.look_for(entry, MatchDepth::Whole);
        Ok(Outgoing::from("The ")
            .then(word)
            .then(" is ")
            .then(Outgoing::placeholder(&self.name(ValueRef { entry, part: None }))))
    }
}

fn is_neutral(category: Category) -> bool {
    matches!(category, Category::Number | Category::Text)
}

fn has_repeat(terms: &[&SumTerm]) -> bool {
    terms.iter().enumerate().any(|(index, term)| terms[..index].contains(term))
}

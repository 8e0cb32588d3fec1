//! Visits every text of a request. A new field does not compile until it has its place here.

use super::{
    AttachmentListing, ColumnListing, Context, Element, HistoryEntry, LegendEntry, OptionGroup, PlanRequest,
    StepResult, Tab, TableListing,
};

impl<T> PlanRequest<T> {
    pub fn map_texts<U>(self, each: &mut impl FnMut(T) -> U) -> PlanRequest<U> {
        PlanRequest {
            version: self.version,
            redacted: self.redacted,
            goal: each(self.goal),
            model: self.model.map(&mut *each),
            today: self.today.map(&mut *each),
            sanitized_context: self.sanitized_context.map_texts(each),
            screenshot: self.screenshot,
            placeholders: all(self.placeholders, each),
            legend: self.legend.into_iter().map(|(name, entry)| (name, entry.map_texts(each))).collect(),
            revealed: self.revealed,
            redactions: self.redactions,
            history: self.history.into_iter().map(|entry| entry.map_texts(each)).collect(),
            last_step_result: self.last_step_result.map(|result| result.map_texts(each)),
        }
    }
}

fn all<T, U>(texts: Vec<T>, each: &mut impl FnMut(T) -> U) -> Vec<U> {
    texts.into_iter().map(each).collect()
}

impl<T> Context<T> {
    fn map_texts<U>(self, each: &mut impl FnMut(T) -> U) -> Context<U> {
        Context {
            url: each(self.url),
            title: each(self.title),
            elements: self.elements.into_iter().map(|element| element.map_texts(each)).collect(),
            viewport: self.viewport,
            tabs: self.tabs.into_iter().map(|tab| tab.map_texts(each)).collect(),
            privacy: self.privacy,
            tables: self.tables.into_iter().map(|table| table.map_texts(each)).collect(),
            attachments: self.attachments.into_iter().map(|file| file.map_texts(each)).collect(),
        }
    }
}

impl<T> AttachmentListing<T> {
    fn map_texts<U>(self, each: &mut impl FnMut(T) -> U) -> AttachmentListing<U> {
        AttachmentListing { name: each(self.name), lines: all(self.lines, each), abridged: self.abridged }
    }
}

impl<T> TableListing<T> {
    fn map_texts<U>(self, each: &mut impl FnMut(T) -> U) -> TableListing<U> {
        let (id, name) = (each(self.id), each(self.name));
        let columns =
            self.columns.into_iter().map(|column| ColumnListing { name: each(column.name), kind: column.kind });
        TableListing { id, name, rows: self.rows, columns: columns.collect(), partial: self.partial }
    }
}

impl<T> Tab<T> {
    fn map_texts<U>(self, each: &mut impl FnMut(T) -> U) -> Tab<U> {
        Tab { id: each(self.id), title: each(self.title), active: self.active }
    }
}

impl<T> Element<T> {
    fn map_texts<U>(self, each: &mut impl FnMut(T) -> U) -> Element<U> {
        Element {
            id: each(self.id),
            role: each(self.role),
            name: each(self.name),
            value: self.value.map(&mut *each),
            bbox: self.bbox,
            input_type: self.input_type.map(&mut *each),
            expects: self.expects,
            options: self.options.map(|options| all(options, each)),
            option_groups: self
                .option_groups
                .into_iter()
                .map(|group| OptionGroup { name: each(group.name), first: group.first })
                .collect(),
            problem: self.problem.map(&mut *each),
            secret: self.secret,
            filled: self.filled,
            checked: self.checked,
            states: all(self.states, each),
            context: self.context.map(each),
            row: self.row,
            column: self.column,
        }
    }
}

impl<T> LegendEntry<T> {
    fn map_texts<U>(self, each: &mut impl FnMut(T) -> U) -> LegendEntry<U> {
        LegendEntry {
            label: each(self.label),
            origin: each(self.origin),
            parts: all(self.parts, each),
            from_goal: self.from_goal,
            owners: all(self.owners, each),
            same_as: all(self.same_as, each),
            is_user: self.is_user,
        }
    }
}

impl<T> HistoryEntry<T> {
    /// An action is the model's own, whole.
    fn map_texts<U>(self, each: &mut impl FnMut(T) -> U) -> HistoryEntry<U> {
        HistoryEntry {
            action: self.action,
            target: self.target.map(&mut *each),
            result: self.result.map_texts(each),
            notes: self.notes.map(&mut *each),
            goal: self.goal.map(each),
        }
    }
}

impl<T> StepResult<T> {
    fn map_texts<U>(self, each: &mut impl FnMut(T) -> U) -> StepResult<U> {
        StepResult { ok: self.ok, message: self.message.map(each) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_only_bare_strings_of_a_request_are_those_that_the_gate_adds() {
        let schema = schemars::schema_for!(PlanRequest<bool>).to_value();
        // A `FieldText` is part of an action.
        let parts = schema["$defs"].as_object().unwrap().iter().filter(|(name, _)| *name != "FieldText");
        let types = parts.map(|(_, part)| part).chain([&schema]);
        let fields = types.filter_map(|of| of["properties"].as_object()).flatten();
        let bare = fields.filter(|(_, field)| field.to_string().contains("\"string\"")).map(|(name, _)| name);
        let mut bare: Vec<_> = bare.collect();
        bare.sort();
        assert_eq!(bare, ["revealed", "screenshot"]);
    }
}

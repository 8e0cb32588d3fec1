//! The tools, under the names that browser servers commonly use. Their arguments are those of the planner's actions.

use rmcp::model::{JsonObject, Tool, ToolAnnotations};
use schemars::generate::SchemaSettings;
use serde_json::json;

use crate::agent::McpRequest;
use crate::planner;
use crate::protocol::Action;

const SNAPSHOT: &str = "browser_snapshot";
const SCREENSHOT: &str = "browser_take_screenshot";
const ANY_ACTION: &str = "browser_act";

const ANY_ACTION_DOES: &str = "Take any action, named in its `type`, and after it those in `then`, on elements of the last \
    result and under one approval. The list ends at the first failure or new page. `set` takes \"true\" or \"false\" for a \
    checkbox or radio button, and a number for a slider. With `request_user_input` the user types a field's value privately.";

/// Each tool's name, its action and what it does.
const ACTIONS: [(&str, &str, &str); 20] = [
    ("browser_navigate", "navigate", "Open an http or https address."),
    ("browser_navigate_back", "back", "Go back one page."),
    ("browser_click", "click", "Click an element, by its id in the last result."),
    ("browser_type", "type", "Replace a field's content. Write placeholders for personal values. Never submits."),
    ("browser_append", "append", "Add to the end of a field or editor, keeping what it holds."),
    (
        "browser_replace",
        "replace",
        "Replace one passage of a field or editor. Quote `old` as listed, placeholders and all.",
    ),
    ("browser_fill_form", "fill", "Type into many fields at once. Write placeholders for personal values."),
    ("browser_select_option", "select", "Choose one of an element's listed options."),
    ("browser_press_key", "press", "Press a named key."),
    ("browser_scroll", "scroll", "Scroll the page, or one pane, by most of a screen."),
    ("browser_find", "find", "Scroll to the next place where the page shows this text."),
    ("browser_read", "read", "List the text of the next few screens."),
    (
        "browser_query",
        "query",
        "Run one SQLite SELECT on the device, over the real cells of the TABLES t1, t2… with columns c1, c2…. Dates are 'YYYY-MM-DD', and total rows are left out. You get a placeholder such as RESULT_1, never its value: put it in browser_show_answer.",
    ),
    (
        "browser_collect",
        "collect",
        "Add a table's further rows to it, by clicking its \"Next\" or \"Show more\" control until the end.",
    ),
    ("browser_export", "export", "Save a table or a query's result into the user's Downloads folder."),
    (
        "browser_compare",
        "compare",
        "Order, compare, add or subtract a few hidden values on the device. The operands are placeholders.",
    ),
    ("browser_file_upload", "upload", "Let the user pick a file for this control."),
    ("browser_ask_human", "ask_human", "Hand the page to the user, and say what they must do."),
    ("browser_reveal", "reveal", "Ask the user to let you see the values of these placeholders, and say why."),
    ("browser_show_answer", "done", "Show the user a text in PRIVIS's window, with real values for its placeholders."),
];

pub fn all() -> Vec<Tool> {
    let settings = SchemaSettings::draft2020_12().with(|settings| settings.inline_subschemas = true);
    let schema = settings.into_generator().into_root_schema_for::<Action>().to_value();
    let variants = schema["oneOf"].as_array().expect("an action is one of many");
    let tool = |name, description: String, schema| {
        Tool::new(name, description, serde_json::from_value::<JsonObject>(schema).expect("an object"))
    };

    let looks = [
        (SNAPSHOT, "List the page's text and controls, with placeholders for personal data."),
        (SCREENSHOT, "As browser_snapshot, with a masked picture of the viewport."),
    ];
    let looks = looks.map(|(name, description)| {
        let no_arguments = json!({"type": "object", "properties": {}});
        tool(name, description.into(), no_arguments).annotate(ToolAnnotations::new().read_only(true))
    });
    let acts = ACTIONS.map(|(name, kind, description)| {
        let variant = variants.iter().find(|variant| variant["properties"]["type"]["const"] == kind);
        let mut arguments = variant.expect("each tool has its action").clone();
        arguments["properties"].as_object_mut().map(|properties| properties.remove("type"));
        if let Some(names) = arguments["required"].as_array_mut() {
            names.retain(|name| name != "type");
        }
        tool(name, description.into(), arguments)
    });
    let action = json!({"anyOf": variants});
    let properties = json!({"action": action, "then": {"type": "array", "items": action}});
    let any = tool(
        ANY_ACTION,
        ANY_ACTION_DOES.into(),
        json!({"type": "object", "properties": properties, "required": ["action"]}),
    );
    looks.into_iter().chain(acts).chain([any]).collect()
}

/// `None` where there is no such tool. The error says what is wrong with the arguments.
pub fn request(tool: &str, mut arguments: JsonObject) -> Option<Result<McpRequest, planner::ReplyFault>> {
    let proposal = match tool {
        SNAPSHOT | SCREENSHOT => return Some(Ok(McpRequest { proposal: None, picture: tool == SCREENSHOT })),
        ANY_ACTION => json!({"action": arguments.remove("action"), "then": arguments.remove("then")}),
        _ => {
            let (_, kind, _) = ACTIONS.iter().find(|(name, ..)| *name == tool)?;
            arguments.insert("type".into(), (*kind).into());
            json!({"action": arguments})
        }
    };
    Some(planner::proposal_in(proposal).map(|proposal| McpRequest { proposal: Some(proposal), picture: false }))
}

#[cfg(test)]
#[test]
fn no_text_is_so_long_that_a_client_would_cut_it() {
    let descriptions: Vec<_> = all().into_iter().map(|tool| tool.description.unwrap()).collect();
    for text in descriptions.iter().map(AsRef::as_ref).chain([super::INSTRUCTIONS]) {
        assert!(text.chars().count() <= 2048, "{text}");
    }
}

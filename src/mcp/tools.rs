//! The tools, under the names that browser servers commonly use. Their arguments are those of the planner's actions.

use rmcp::model::{JsonObject, Tool, ToolAnnotations};
use schemars::generate::SchemaSettings;
use serde_json::{Value, json};

use crate::agent::McpRequest;
use crate::planner::{self, prompt_section};
use crate::protocol::Action;

const SNAPSHOT: &str = "browser_snapshot";
const SCREENSHOT: &str = "browser_take_screenshot";
const ANY_ACTION: &str = "browser_act";

/// Each tool's name, its action and what it does.
const ACTIONS: [(&str, &str, &str); 12] = [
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
    let any = json!({"type": "object", "properties": {"action": {"anyOf": variants}}, "required": ["action"]});
    let any = tool(ANY_ACTION, format!("Take any action, named in its `type`.\n\n{}", prompt_section("Actions")), any);
    looks.into_iter().chain(acts).chain([any]).collect()
}

/// `None` where there is no such tool. The error says what is wrong with the arguments.
pub fn request(tool: &str, mut arguments: JsonObject) -> Option<Result<McpRequest, planner::ReplyFault>> {
    let action = match tool {
        SNAPSHOT | SCREENSHOT => return Some(Ok(McpRequest { action: None, picture: tool == SCREENSHOT })),
        ANY_ACTION => arguments.remove("action").unwrap_or_default(),
        _ => {
            let (_, kind, _) = ACTIONS.iter().find(|(name, ..)| *name == tool)?;
            arguments.insert("type".into(), (*kind).into());
            Value::Object(arguments)
        }
    };
    Some(planner::action(action).map(|action| McpRequest { action: Some(action), picture: false }))
}

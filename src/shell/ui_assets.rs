//! The interface's files. Each request costs the window's start some milliseconds, so what it needs at first comes as one
//! script and one style sheet.

use std::borrow::Cow;
use std::sync::LazyLock;

use serde_json::Value;
use wry::http::{Response, StatusCode, header};

use crate::language::Language;
use crate::module_bundler::{Bundle, bundle_folder};

/// Even if markup did get in, it could run nothing and fetch nothing.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src data:; form-action 'none'; \
                      base-uri 'none'; frame-ancestors 'none'";

#[derive(rust_embed::Embed)]
#[folder = "assets/ui"]
struct UiAssets;

static FIRST_MODULES: LazyLock<Bundle> = LazyLock::new(bundle_folder::<UiAssets>);

pub fn asset(path: &str) -> Response<Cow<'static, [u8]>> {
    let response = Response::builder().header(header::CONTENT_SECURITY_POLICY, POLICY);
    let kind = format!("{}; charset=utf-8", mime_guess::from_path(path).first_or_text_plain());
    match content(path.trim_start_matches('/')) {
        Some(content) => response.header(header::CONTENT_TYPE, kind).body(content),
        None => response.status(StatusCode::NOT_FOUND).body(Cow::default()),
    }
    .expect("the headers are valid")
}

fn content(name: &str) -> Option<Cow<'static, [u8]>> {
    let made = match (name, FIRST_MODULES.exports.get(name)) {
        ("main.js", _) => {
            // As a text it is parsed several times faster than as an object.
            let messages = Value::from(serde_json::to_string(&Language::current().patterns()).ok()?);
            let script = &FIRST_MODULES.script;
            format!("globalThis.privisMessages = JSON.parse({messages});\nexport const modules = {{}};\n{script}")
        }
        // A module that is loaded later must share the instance that runs.
        (_, Some(exports)) => {
            format!(
                "import {{ modules }} from './main.js';\nexport const {{ {} }} = modules[{name:?}];",
                exports.join(", ")
            )
        }
        ("style.css", _) => {
            let list = String::from_utf8(UiAssets::get(name)?.data.into()).ok()?;
            let sheets = list.split('"').skip(1).step_by(2).map(content);
            return Some(sheets.collect::<Option<Vec<_>>>()?.concat().into());
        }
        _ => return Some(UiAssets::get(name)?.data),
    };
    Some(made.into_bytes().into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sheet_is_in_the_one_that_is_sent_and_no_module_runs_twice() {
        let text = |name: &str| String::from_utf8(content(name).unwrap().into()).unwrap();
        for name in UiAssets::iter().filter(|name| name.ends_with(".css") && name != "style.css") {
            assert!(text("style.css").contains(&text(&name)), "{name}");
        }
        assert!(text("main.js").contains("privisReceive") && !text("bridge.js").contains("privisReceive"));
        assert!(content("missing.js").is_none());
    }
}

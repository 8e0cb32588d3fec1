//! Serves the compiled-in demonstration portal on loopback. `demo-portal/README.md` describes its files.

use crate::language::tr;
use std::collections::BTreeMap;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::{Arc, LazyLock};

use anyhow::Context;
use axum::extract::{Form, State};
use axum::http::{StatusCode, Uri, header};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use regex::{Captures, Regex};
use rust_embed::{Embed, EmbeddedFile};
use serde::{Deserialize, Serialize};
use tokio::net::TcpListener;

pub const ANY_PORT: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::LOCALHOST), 0);

static SLOT: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\{\{(\w+)\}\}").unwrap());

#[derive(Embed)]
#[folder = "demo-portal/sites"]
struct PortalFiles;

/// A site of the portal, with a goal that the offline planner can finish there.
#[derive(Clone, Debug, Serialize)]
pub struct DemoSite {
    pub title: String,
    pub url: String,
    pub goal: String,
}

#[derive(Deserialize)]
struct Portal {
    site: Vec<SiteDescription>,
}

#[derive(Deserialize)]
struct SiteDescription {
    title: String,
    folder: String,
    goal: String,
    #[serde(default)]
    form: Vec<FormRoute>,
}

#[derive(Deserialize)]
struct FormRoute {
    action: String,
    #[serde(default)]
    expects: PostedFields,
    reply: String,
    otherwise: Option<String>,
}

type PostedFields = BTreeMap<String, String>;

/// Starts the sites in the current tokio runtime, the form site first: on this port and the next ones, or on free ones.
pub async fn start(mut address: SocketAddr) -> anyhow::Result<Vec<DemoSite>> {
    let index = PortalFiles::get("portal.toml").expect("the portal is compiled in");
    let mut sites = Vec::new();
    for site in toml::from_slice::<Portal>(&index.data)?.site {
        let listener = TcpListener::bind(address).await.with_context(|| tr!("demo-cannot-listen", address))?;
        address.set_port(address.port().saturating_add(u16::from(address.port() != 0)));
        let url = format!("http://{}/", listener.local_addr()?);
        sites.push(DemoSite { title: site.title.clone(), url, goal: site.goal.clone() });
        let routes = axum::Router::new().fallback(get(show).post(receive)).with_state(Arc::new(site));
        tokio::spawn(axum::serve(listener, routes).into_future());
    }
    Ok(sites)
}

async fn show(State(site): State<Arc<SiteDescription>>, uri: Uri) -> Result<Response, StatusCode> {
    let name = if uri.path() == "/" { "index.html" } else { uri.path().trim_start_matches('/') };
    if name.ends_with(".html") {
        return Ok(site.page(name, &PostedFields::new())?.into_response());
    }
    let file = site.file(name)?;
    Ok(([(header::CONTENT_TYPE, file.metadata.mimetype().to_owned())], file.data).into_response())
}

async fn receive(
    State(site): State<Arc<SiteDescription>>,
    uri: Uri,
    Form(fields): Form<PostedFields>,
) -> Result<Html<String>, StatusCode> {
    let form = site.form.iter().find(|form| form.action == uri.path()).ok_or(StatusCode::NOT_FOUND)?;
    let accepted = form.expects.iter().all(|(name, expected)| {
        fields.get(name).is_some_and(|given| given.replace(' ', "").eq_ignore_ascii_case(expected))
    });
    site.page(form.otherwise.as_ref().filter(|_| !accepted).unwrap_or(&form.reply), &fields)
}

impl SiteDescription {
    fn file(&self, name: &str) -> Result<EmbeddedFile, StatusCode> {
        let folders = [self.folder.as_str(), "common"];
        folders.iter().find_map(|folder| PortalFiles::get(&format!("{folder}/{name}"))).ok_or(StatusCode::NOT_FOUND)
    }

    fn page(&self, name: &str, fields: &PostedFields) -> Result<Html<String>, StatusCode> {
        let text = |name| self.file(name).map(|file| String::from_utf8_lossy(&file.data).into_owned());
        let page = text("layout.html")?.replace("{{page}}", &text(name)?);
        let field = |slot: &Captures| fields.get(&slot[1]).map(|value| escaped(value)).unwrap_or_default();
        Ok(Html(SLOT.replace_all(&page, field).into_owned()))
    }
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}

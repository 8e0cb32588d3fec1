//! Serves the compiled-in demonstration portal on loopback.

/// A site of the portal, with a goal that the offline planner can finish there.
#[derive(Clone, Debug, serde::Deserialize)]
pub struct Site {
    pub title: String,
    pub url: String,
    pub goal: String,
}

/// Starts the portal on a free port of 127.0.0.1, in the current tokio runtime. The form site comes first.
pub async fn start() -> anyhow::Result<Vec<Site>> {
    todo!()
}

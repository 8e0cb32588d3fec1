//! What the interface is told. It holds real values, and goes to the app's own view and nowhere else.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{connections, models, questions};
use crate::agent::{Event, Ruling, Stage, Status};
use crate::guard::Mode;
use crate::protocol::{Category, Usage};

/// `assets/ui/bridge.js` mirrors it.
#[derive(Serialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Update<'a> {
    Page {
        address: &'a str,
        loading: bool,
        can_go_back: bool,
        can_go_forward: bool,
        error: Option<&'a str>,
    },
    Tabs {
        tabs: Vec<Tab<'a>>,
    },
    Preferences {
        planner: &'a str,
        local: bool,
        mode: Mode,
    },
    Settings {
        connections: Vec<connections::Listing>,
    },
    Connection(&'a connections::Progress),
    Models(&'a models::State),
    Notice(&'a Notice),
    Focus {
        on: Focus,
    },
    Demo {
        titles: Vec<&'a str>,
        current: usize,
        goal: &'a str,
    },

    /// `relayed` work is one call of an outside agent's.
    Started {
        goal: Option<&'a str>,
        relayed: bool,
    },
    Began {
        n: u32,
        stage: Stage,
    },
    Ended {
        stage: Stage,
        millis: u64,
    },
    Gated {
        verdict: Ruling,
        reason: &'a str,
        picture: Option<&'a str>,
        redactions: &'a BTreeMap<Category, u32>,
    },
    Sent {
        destination: &'a str,
        bytes: usize,
    },
    Step {
        summary: &'a str,
        rationale: Option<&'a str>,
        problem: Option<&'a str>,
        timings: &'a BTreeMap<Stage, u64>,
    },
    Used(Usage),
    Question {
        id: u64,
        question: &'a questions::Question,
    },
    QuestionClosed,
    /// Without a text, there is nothing to tell: an outside agent has had its page.
    Finished {
        status: Status,
        stopped: bool,
        text: Option<&'a str>,
        resumable: bool,
    },
    Cleared,
}

impl<'a> From<&'a Event> for Update<'a> {
    fn from(event: &'a Event) -> Self {
        match event {
            &Event::Began { n, stage } => Self::Began { n, stage },
            &Event::Ended { stage, millis } => Self::Ended { stage, millis },
            Event::Gated { verdict, reason, picture, redactions } => {
                Self::Gated { verdict: *verdict, reason, picture: picture.as_deref(), redactions }
            }
            Event::Sent(receipt) => Self::Sent { destination: &receipt.destination, bytes: receipt.body.len() },
            &Event::Used(usage) => Self::Used(usage),
            Event::Step { summary, rationale, problem, timings_ms, .. } => Self::Step {
                summary,
                rationale: rationale.as_deref(),
                problem: problem.as_deref(),
                timings: timings_ms,
            },
        }
    }
}

#[derive(Serialize)]
pub struct Tab<'a> {
    pub id: u32,
    pub title: &'a str,
    pub active: bool,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Focus {
    Address,
    Agent,
}

/// A message at the top of the panel. It replaces the last one on its topic.
#[derive(Serialize)]
pub struct Notice {
    topic: Topic,
    /// `None` only takes the last one away.
    text: Option<String>,
    problem: bool,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Topic {
    Address,
    Demo,
    Model,
    Receipt,
    Sandbox,
    Settings,
}

impl Notice {
    pub fn news(topic: Topic, text: String) -> Self {
        Self { topic, text: Some(text), problem: false }
    }

    /// Shows the error, if there is one.
    pub fn of<T>(topic: Topic, result: &anyhow::Result<T>) -> Self {
        Self { topic, text: result.as_ref().err().map(|error| format!("{error:#}")), problem: true }
    }
}

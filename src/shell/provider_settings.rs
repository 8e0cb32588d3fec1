//! The program's side of the settings page. No key goes back to it.

use serde::Serialize;

use super::error::WindowError;
use super::{Mailbox, Message};
use crate::language::tr;
use crate::planner::{Planner, Service, ServiceSettings, services};
use crate::store::{ProviderForm, SettingsFile};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ProviderListing {
    id: &'static str,
    title: &'static str,
    address: String,
    default_address: &'static str,
    /// A server has none.
    model: Option<String>,
    default_model: &'static str,
    needs_key: bool,
    key_saved: bool,
    overrides: Vec<&'static str>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ConnectionTest {
    id: &'static str,
    pub stage: TestStage,
    text: String,
    key_saved: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum TestStage {
    /// It has been saved.
    Testing,
    Passed,
    Failed,
}

pub fn list(setup: &ServiceSettings) -> Vec<ProviderListing> {
    let listing = |service: &'static Service| {
        let saved = setup.0.get(service.id).cloned().unwrap_or_default();
        ProviderListing {
            id: service.id,
            title: service.title,
            address: saved.address,
            default_address: service.default_address,
            model: service.model_variable.map(|_| saved.model),
            default_model: service.default_model,
            needs_key: service.needs_key,
            key_saved: saved.key.is_some(),
            overrides: service.overrides(),
        }
    };
    services().map(listing).collect()
}

pub fn connect(id: &str, entered: ProviderForm, file: SettingsFile, mailbox: Mailbox) {
    let Some(service) = services().find(|service| service.id == id) else { return };
    tokio::spawn(async move {
        let save = move || (file.connect(service, &entered), file.load().unwrap_or_default().setup());
        let Ok((saved, setup)) = tokio::task::spawn_blocking(save).await else { return };
        let key_saved = setup.0.get(service.id).is_some_and(|saved| saved.key.is_some());
        let report =
            |stage, text| mailbox.post(Message::Connection(ConnectionTest { id: service.id, stage, text, key_saved }));
        if let Err(error) = saved {
            return report(TestStage::Failed, format!("{error:#}"));
        }
        report(TestStage::Testing, tr!("settings-testing"));
        match test(service, &setup).await {
            Ok(words) => report(TestStage::Passed, words),
            Err(error) => report(TestStage::Failed, format!("{error:#}")),
        }
    });
}

async fn test(service: &Service, setup: &ServiceSettings) -> anyhow::Result<String> {
    if let Some(variable) = setup.missing_setting(service) {
        anyhow::bail!(if variable == service.key_variable { WindowError::NoKey } else { WindowError::NoAddress });
    }
    let (offered, chosen) = (setup.offered(service).await?, Planner::named(Some(service.id), setup)?.title());
    // The providers' lists come in pages, and leave aliases out.
    let is_complete = !service.needs_key && !service.default_model.is_empty();
    let is_listed = offered.iter().any(|choice| choice.title == chosen.trim_end_matches(":latest"));
    anyhow::ensure!(is_listed || !is_complete, WindowError::UnlistedModel(chosen));
    Ok(tr!("settings-connected", count = offered.len()))
}

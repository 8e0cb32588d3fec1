//! The program's side of the settings page. No key goes back to it.

use serde::Serialize;

use super::error::WindowError;
use super::profile_worker::{ProfileOp, ProfileWorker};
use super::{Mailbox, Message};
use crate::gate::trial_request;
use crate::guard::{Guard, describe};
use crate::language::tr;
use crate::planner::{Planner, Service, ServiceSettings, services};
use crate::store::{ProfileError, ProviderForm, SettingsFile};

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
    /// Only some services have them.
    workspace: Option<String>,
    /// What the service keeps of a request.
    keeps: String,
    key_page: &'static str,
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
    /// It is saved once the profile is open.
    NeedsPassphrase,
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
            workspace: service.workspace_variable.map(|_| saved.workspace),
            keeps: what_is_kept(service),
            key_page: service.key_page,
            needs_key: service.needs_key,
            key_saved: saved.key.is_some(),
            overrides: service.overrides(),
        }
    };
    services().map(listing).collect()
}

fn what_is_kept(service: &Service) -> String {
    match service.id {
        "chatgpt" => tr!("settings-keeps-chatgpt"),
        "gemini" => tr!("settings-keeps-gemini"),
        "claude" => tr!("settings-keeps-claude"),
        "ollama" => tr!("settings-keeps-ollama"),
        "server" => tr!("settings-keeps-server"),
        _ => tr!("settings-keeps-compatible"),
    }
}

pub fn connect(id: &str, entered: ProviderForm, file: SettingsFile, profile: ProfileWorker, mailbox: Mailbox) {
    let Some(service) = services().find(|service| service.id == id) else { return };
    tokio::spawn(async move {
        let save = move || (file.connect(service, &entered), file.setup(&file.load().unwrap_or_default()));
        let Ok((saved, setup)) = tokio::task::spawn_blocking(save).await else { return };
        let key_saved = setup.0.get(service.id).is_some_and(|saved| saved.key.is_some());
        let report =
            |stage, text| mailbox.post(Message::Connection(ConnectionTest { id: service.id, stage, text, key_saved }));
        match saved.map_err(anyhow::Error::downcast) {
            Ok(()) => {}
            Err(Ok(wanted @ (ProfileError::NoKeyring | ProfileError::Locked))) => {
                profile.run(ProfileOp::KeepKey, |_| Err(wanted));
                return report(TestStage::NeedsPassphrase, tr!("settings-needs-passphrase"));
            }
            Err(Ok(error)) => return report(TestStage::Failed, error.to_string()),
            Err(Err(error)) => return report(TestStage::Failed, format!("{error:#}")),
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
    let (planner, sealed) = (Planner::named(Some(service.id), setup)?, trial_request());
    let proposal = planner.prepare(&sealed, true).await.send(|_| {}).await.proposal?;
    let element = |id: &str| sealed.request().sanitized_context.elements.iter().find(|element| element.id == id);
    Guard::validate(&proposal, |id| element(id).is_some())?;
    let action = describe(&proposal.action, &|id| element(id).map(|element| element.name.clone()).unwrap_or_default());
    Ok(tr!("settings-passed", model = planner.title(), action))
}

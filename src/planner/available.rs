//! Which planners can be used now.

use futures_util::future::join_all;

use super::connection_settings::{Service, ServiceSettings};
use super::provider_client::ProviderClient;
use super::providers::{self, PROVIDERS, Provider};
use super::server_client::{SERVER, ServerClient};
use super::{OFFLINE, PlanError, Planner};
use crate::protocol::Choice;

/// A gateway lists hundreds.
const MOST_LISTED: usize = 30;

/// Everything that can be set up, the server last.
pub fn services() -> impl Iterator<Item = &'static Service> {
    direct_services().chain([&SERVER])
}

pub fn direct_services() -> impl Iterator<Item = &'static Service> {
    PROVIDERS.into_iter().map(Provider::service)
}

impl ServiceSettings {
    pub fn first_with_key(&self) -> Option<&'static str> {
        services()
            .find(|service| service.needs_key && self.missing_setting(service).is_none())
            .map(|service| service.id)
    }

    /// What is known without asking anyone: the offline planner, and whatever has a key or an address of the user's.
    pub fn configured(&self, among: impl Iterator<Item = &'static Service>) -> Vec<Choice> {
        let is_configured = |service: &&Service| service.needs_key || service.default_address.is_empty();
        let ids = among.filter(is_configured).map(|service| service.id);
        let planners = [OFFLINE].into_iter().chain(ids).filter_map(|id| Planner::named(Some(id), self).ok());
        planners.filter(|planner| planner.missing_setting().is_none()).map(|planner| planner.choice()).collect()
    }

    /// Those, and the models that Ollama, a compatible address and the server say they have.
    pub async fn usable(&self, among: Vec<&'static Service>) -> Vec<Choice> {
        let asked = among.iter().filter(|service| !service.needs_key && self.missing_setting(service).is_none());
        let listed = join_all(asked.map(|service| self.offered(service))).await;
        let mut choices = self.configured(among.into_iter());
        for choice in listed.into_iter().flatten().flat_map(|choices| choices.into_iter().take(MOST_LISTED)) {
            if choices.iter().all(|known| known.title != choice.title) {
                choices.push(choice);
            }
        }
        choices.sort_by_key(|choice| services().position(|service| choice.id.split(':').next() == Some(service.id)));
        choices
    }

    /// Asks a service for its models, which tries its address and key and sends nothing else.
    pub async fn offered(&self, service: &Service) -> Result<Vec<Choice>, PlanError> {
        let Some(provider) = providers::named(service.id) else {
            let models = ServerClient::configured(None, self)?.models().await?.models;
            let relayed = |choice: Choice| Choice {
                id: format!("{}:{}", SERVER.id, choice.id),
                title: format!("Server: {}", choice.title),
                local: false,
            };
            return Ok(models.into_iter().map(relayed).collect());
        };
        let client = ProviderClient::open(provider, "", self)?;
        let choices = client.models().await?.into_iter().map(|listed| Choice {
            id: format!("{}:{}", service.id, listed.name),
            title: format!("{} {}", service.title, listed.name),
            local: !listed.remote && client.runs_here(&listed.name),
        });
        Ok(choices.collect())
    }
}

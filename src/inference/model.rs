//! A network on its device: verified at once, loaded at first use, and released when unused.

use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::{Duration, Instant};

use ort::session::{Session, SessionOutputs};

use super::model_spec::Weights;
use super::{Device, ModelInput, ModelStore, Network, Runtime, exit_guard};

/// Longer than a person takes over an approval, since loading again costs a step a fraction of a second.
const KEPT_UNUSED: Duration = Duration::from_secs(300);

pub struct Model {
    runtime: Runtime,
    network: Network,
    weights: Weights,
    kept_unused: Duration,
    loaded: Arc<Mutex<Option<LoadedModel>>>,
}

struct LoadedModel {
    session: Session,
    device: Device,
    used: Instant,
}

impl Model {
    /// Where there is a GPU and no remembered choice, this takes the seconds that measuring needs.
    pub fn open(runtime: &Runtime, store: &ModelStore, network: Network) -> anyhow::Result<Self> {
        let weights = network.weights(store)?;
        runtime.place(network, runtime.choose(network, &weights));
        Ok(Self { runtime: runtime.clone(), network, weights, kept_unused: KEPT_UNUSED, loaded: Arc::default() })
    }

    pub fn load(&self) -> anyhow::Result<()> {
        self.with_session(|_| Ok(()))
    }

    /// Lends the outputs to `read`.
    pub fn run<T>(
        &self,
        input: &ModelInput,
        read: impl Fn(&SessionOutputs<'_>) -> anyhow::Result<T>,
    ) -> anyhow::Result<T> {
        self.with_session(|session| read(&input.feed(session)?))
    }

    pub fn metadata(&self, key: &str) -> anyhow::Result<Option<String>> {
        self.with_session(|session| Ok(session.metadata()?.custom(key)))
    }

    fn with_session<T>(&self, work: impl Fn(&mut Session) -> anyhow::Result<T>) -> anyhow::Result<T> {
        let mut slot = self.loaded.lock().unwrap_or_else(PoisonError::into_inner);
        let _exit = exit_guard::exit_guard();
        let mut attempt = |device| {
            let loaded = match &mut *slot {
                Some(loaded) if loaded.device == device => loaded,
                other => {
                    let session = self.runtime.session(&self.weights, device)?;
                    if other.is_none() {
                        let (slot, kept) = (Arc::downgrade(&self.loaded), self.kept_unused);
                        std::thread::spawn(move || release_when_unused(&slot, kept));
                    }
                    other.insert(LoadedModel { session, device, used: Instant::now() })
                }
            };
            loaded.used = Instant::now();
            work(&mut loaded.session)
        };
        match self.runtime.placed(self.network) {
            Device::Cpu => attempt(Device::Cpu),
            gpu => attempt(gpu).or_else(|error| {
                self.runtime.abandon(gpu, &error);
                attempt(Device::Cpu)
            }),
        }
    }
}

fn release_when_unused(slot: &Weak<Mutex<Option<LoadedModel>>>, kept: Duration) {
    let mut left = kept;
    while !left.is_zero() {
        std::thread::sleep(left);
        let Some(slot) = slot.upgrade() else { return };
        let mut slot = slot.lock().unwrap_or_else(PoisonError::into_inner);
        left = slot.as_ref().map_or(Duration::ZERO, |loaded| kept.saturating_sub(loaded.used.elapsed()));
        slot.take_if(|_| left.is_zero());
    }
    crate::platform::release_free_memory();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unused_model_is_released_and_answers_as_before() {
        let store = ModelStore::from_environment().unwrap();
        let model = Model::open(&Runtime::load(&store).unwrap(), &store, Network::Tagger).unwrap();
        let model = Model { kept_unused: Duration::from_millis(20), ..model };
        let answer =
            || model.run(&Network::Tagger.sample(), |outputs| Ok(outputs[0].try_extract_tensor::<f32>()?.1.to_vec()));
        let before = answer().unwrap();
        let released = (0..3000).any(|_| {
            std::thread::sleep(Duration::from_millis(10));
            model.loaded.lock().unwrap().is_none()
        });
        assert!(released);
        assert_eq!(answer().unwrap(), before);
    }
}

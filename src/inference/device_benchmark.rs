//! Chooses each network's device by timing it on all of them, and remembers the choice.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::ensure;
use etcetera::BaseStrategy;
use serde::{Deserialize, Serialize};

use super::model_spec::Weights;
use super::{Device, ModelError, ModelStore, Network, Runtime, exit_guard};

const TIMED_RUNS: usize = 5;
/// How far a GPU's answer may lie from the CPU's, as a share of its size. The 8-bit tagger's rounding makes 2%.
const TOLERANCE: f32 = 0.05;

pub struct DeviceTiming {
    pub device: Device,
    /// The median time of a run, or why the device cannot be trusted with this network.
    pub outcome: anyhow::Result<Duration>,
}

impl Runtime {
    /// Times a network on every device, the CPU first, and remembers the fastest.
    pub fn time_on(&self, network: Network, store: &ModelStore) -> anyhow::Result<Vec<DeviceTiming>> {
        let trials = self.timings(network, &network.weights(store)?);
        self.remember(network, fastest(&trials));
        Ok(trials)
    }

    pub(super) fn choose(&self, network: Network, weights: &Weights) -> Device {
        let devices = self.devices();
        if devices.len() == 1 || self.is_forced() {
            return devices[devices.len() - 1];
        }
        let remembered = DeviceChoices::read(&self.machine()).devices.remove(&network.to_string());
        remembered.filter(|device| devices.contains(device)).unwrap_or_else(|| {
            let device = fastest(&self.timings(network, weights));
            self.remember(network, device);
            device
        })
    }

    fn timings(&self, network: Network, weights: &Weights) -> Vec<DeviceTiming> {
        let (sample, mut expected) = (network.sample(), None);
        let mut time_on = |device| {
            let _exit = exit_guard::exit_guard();
            let mut session = self.session(weights, device)?;
            // The first run compiles shaders and fills buffers, so it is not timed.
            let answer = (sample.feed(&mut session)?.values())
                .map(|output| Ok(output.try_extract_tensor::<f32>()?.1.to_vec()))
                .collect::<ort::Result<Vec<_>>>()?;
            ensure!(agree(expected.get_or_insert_with(|| answer.clone()), &answer), ModelError::DeviceDisagrees);
            let mut times = Vec::new();
            for _ in 0..TIMED_RUNS {
                let began = Instant::now();
                sample.feed(&mut session)?;
                times.push(began.elapsed());
            }
            times.sort();
            Ok(times[TIMED_RUNS / 2])
        };
        self.devices().into_iter().map(|device| DeviceTiming { device, outcome: time_on(device) }).collect()
    }

    /// A choice that cannot be saved is only measured again.
    fn remember(&self, network: Network, device: Device) {
        if self.devices().len() > 1 && !self.is_forced() {
            let mut choices = DeviceChoices::read(&self.machine());
            choices.devices.insert(network.to_string(), device);
            choices.write().ok();
        }
    }
}

pub fn fastest(trials: &[DeviceTiming]) -> Device {
    let timed = trials.iter().filter_map(|trial| Some((*trial.outcome.as_ref().ok()?, trial.device)));
    timed.min().map_or(Device::Cpu, |(_, device)| device)
}

fn agree(expected: &[Vec<f32>], answer: &[Vec<f32>]) -> bool {
    let close = |(expected, answer): (&Vec<f32>, &Vec<f32>)| {
        let size = expected.iter().map(|value| value.powi(2).max(1e-4)).sum::<f32>().sqrt();
        let distance = expected.iter().zip(answer).map(|(a, b)| (a - b).powi(2)).sum::<f32>().sqrt();
        expected.len() == answer.len() && distance <= TOLERANCE * size
    };
    expected.len() == answer.len() && expected.iter().zip(answer).all(close)
}

/// A cache: what was measured by another release, or with another GPU or driver, is dropped.
#[derive(Serialize, Deserialize)]
struct DeviceChoices {
    machine: String,
    devices: BTreeMap<String, Device>,
}

impl DeviceChoices {
    fn file() -> anyhow::Result<PathBuf> {
        Ok(etcetera::choose_base_strategy()?.cache_dir().join("privis/devices.json"))
    }

    fn read(machine: &str) -> Self {
        let saved = || anyhow::Ok(serde_json::from_slice::<Self>(&std::fs::read(Self::file()?)?)?);
        let current = saved().ok().filter(|saved| saved.machine == machine);
        current.unwrap_or_else(|| Self { machine: machine.into(), devices: BTreeMap::new() })
    }

    fn write(&self) -> anyhow::Result<()> {
        let file = Self::file()?;
        std::fs::create_dir_all(file.with_file_name(""))?;
        Ok(std::fs::write(file, serde_json::to_vec_pretty(self)?)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fastest_device_that_answers_rightly_wins() {
        let trial = |device, millis: Option<u64>| DeviceTiming {
            device,
            outcome: millis.map(Duration::from_millis).ok_or_else(|| anyhow::anyhow!("wrong")),
        };
        let [cpu, slow, wrong] = [(Device::Cpu, Some(20)), (Device::WebGpu, Some(30)), (Device::Cuda, None)];
        assert_eq!(fastest(&[cpu, slow, wrong].map(|(device, time)| trial(device, time))), Device::Cpu);
        assert_eq!(fastest(&[trial(Device::Cpu, Some(20)), trial(Device::WebGpu, Some(3))]), Device::WebGpu);
    }

    #[test]
    fn rounding_agrees_and_a_broken_answer_does_not() {
        let expected = [vec![0.0, 0.5, 1.0]];
        assert!(agree(&expected, &[vec![0.001, 0.499, 1.0]]));
        for broken in [vec![0.0; 3], vec![0.0, f32::NAN, 1.0], vec![0.0, 0.5]] {
            assert!(!agree(&expected, &[broken]));
        }
    }
}

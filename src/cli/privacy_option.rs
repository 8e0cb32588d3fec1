//! `--privacy`, which several commands share.

use crate::protocol::Level;

#[derive(Clone, Copy, clap::Args)]
pub struct PrivacyOption {
    /// The least privacy level: public (the device decides), personal or strict
    #[arg(long = "privacy", env = "PRIVIS_PRIVACY", value_name = "LEVEL", default_value_t, value_parser = level)]
    pub least_level: Level,
}

fn level(typed: &str) -> Result<Level, &'static str> {
    typed.trim().to_lowercase().parse().map_err(|_| "--privacy and PRIVIS_PRIVACY take public, personal or strict")
}

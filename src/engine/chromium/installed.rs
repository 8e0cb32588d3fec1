//! Finds an installed Chromium, Chrome or Edge, and starts it with a profile of ours and none of its own traffic.

use std::fmt;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Context;
use serde_json::{Value, json};

use super::connection::{Inbox, Transport};
use super::pipe::PipeTransport;
use crate::engine::{Sandbox, Showing};
use crate::language::tr;
use crate::platform;

const NAMES: [&str; 7] =
    ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "microsoft-edge", "msedge", "chrome"];

/// They hold for WebView2 too. A service that has no switch is given an address that cannot be fetched.
pub const QUIET_SWITCHES: [&str; 17] = [
    "--disable-background-networking",
    "--disable-breakpad",
    "--disable-client-side-phishing-detection",
    "--disable-component-update",
    "--disable-domain-reliability",
    "--disable-field-trial-config",
    "--disable-sync",
    "--metrics-recording-only",
    "--no-pings",
    "--component-updater=url-source=about:blank",
    "--gaia-url=http://0.0.0.0:1",
    "--gcm-checkin-url=about:blank",
    // A page that came back from a cache, or was rendered ahead, would come unheld and without its channel to us. The
    // last ones are parts of the browser's toolbar, which would take a process of their own.
    "--disable-features=BackForwardCache,Prerender2,PaintHolding,AutofillServerCommunication,OptimizationHints,Translate,\
     MediaRouter,NetworkTimeServiceQuerying,PreconnectToSearch,AimEnabled,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,\
     SpareRendererForSitePerProcess,msSmartScreenProtection,WebUIOmniboxPopup,WebUIOmniboxAimPopup,\
     WebUIOmniboxFullPopup,InitialWebUI,WebUIReloadButton,PreloadTopChromeWebUI",
    "--disable-smooth-scrolling",
    // The agent works in a window that ours may cover.
    "--disable-backgrounding-occluded-windows",
    "--disable-renderer-backgrounding",
    "--force-color-profile=srgb",
];

const OWN_BROWSER_SWITCHES: [&str; 8] = [
    "--no-startup-window",
    "--no-first-run",
    "--no-default-browser-check",
    "--disable-extensions",
    "--disable-default-apps",
    "--disable-component-extensions-with-background-pages",
    "--disable-search-engine-choice-screen",
    "--hide-crash-restore-bubble",
];

pub struct InstalledBrowser(PathBuf);

impl fmt::Display for InstalledBrowser {
    fn fmt(&self, output: &mut fmt::Formatter) -> fmt::Result {
        self.0.display().fmt(output)
    }
}

impl InstalledBrowser {
    pub fn find(named: Option<&Path>) -> anyhow::Result<Self> {
        let found = match named {
            Some(named) => which::which(named).ok().context(tr!("chromium-not-there", path = named.display())),
            None => {
                let on_path = NAMES.iter().find_map(|name| which::which(name).ok());
                on_path
                    .or_else(|| platform::usual_browsers().find(|path| path.is_file()))
                    .context(tr!("chromium-missing"))
            }
        };
        found.map(Self)
    }

    pub fn sandbox() -> Sandbox {
        let is_on = !platform::is_root();
        Sandbox {
            is_on,
            detail: if is_on { "pages run in Chromium's sandbox" } else { "off: Chromium has none for root" },
        }
    }

    /// Without a folder, the profile is a temporary one.
    pub fn start(&self, folder: Option<&Path>, showing: Showing, inbox: Inbox) -> anyhow::Result<Box<dyn Transport>> {
        let temporary = folder.is_none().then(|| tempfile::Builder::new().prefix("privis-").tempdir()).transpose()?;
        let profile = folder.or(temporary.as_ref().map(AsRef::as_ref)).expect("there is one of the two");
        let nowhere = prepare_profile(profile)?;
        let mut command = Command::new(&self.0);
        command.args(QUIET_SWITCHES).args(OWN_BROWSER_SWITCHES).args(window_switches(showing));
        for (switch, path) in [("--user-data-dir=", profile), ("--disk-cache-dir=", &nowhere)] {
            command.arg([switch.as_ref(), path.as_os_str()].join(std::ffi::OsStr::new("")));
        }
        command.args((!Self::sandbox().is_on).then_some("--no-sandbox"));
        // A temporary profile has no secrets to keep, and must not make the keyring ask for its password.
        command.args(temporary.iter().flat_map(|_| ["--password-store=basic", "--use-mock-keychain"]));
        command.env("BREAKPAD_DUMP_LOCATION", &nowhere);
        for (name, _) in std::env::vars_os() {
            if name.to_str().is_some_and(|name| name.starts_with("PRIVIS_") || name.ends_with("_API_KEY")) {
                command.env_remove(name);
            }
        }
        Ok(Box::new(PipeTransport::start(command, temporary, inbox)?))
    }
}

fn window_switches(showing: Showing) -> Vec<String> {
    let size = |width: u32, height: u32| format!("--window-size={width},{height}");
    match showing {
        Showing::Beside((width, height)) => vec!["--window-position=0,0".into(), size(width, height)],
        Showing::Alone { viewport: (width, height), is_watched } => {
            let with_toolbars = size(width + 20, height + 150);
            if is_watched {
                vec![with_toolbars]
            } else {
                vec![with_toolbars, "--headless".into(), "--disable-gpu".into()]
            }
        }
    }
}

/// Gives a path at which no folder can be made, for what the browser must not keep.
pub fn prepare_profile(profile: &Path) -> anyhow::Result<PathBuf> {
    let folder = profile.join("Default");
    platform::make_private_folder(&folder)?;
    // In this folder the browser would list the open tabs' addresses, with what their forms hold.
    let blocked = folder.join("Sessions");
    platform::make_private_file(&blocked)?;
    // These databases would hold what is typed into its address bar.
    for name in ["Shortcuts", "Network Action Predictor"] {
        platform::make_private_folder(&folder.join(name))?;
    }
    let path = folder.join("Preferences");
    let kept = std::fs::read(&path).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
    let mut preferences = kept.filter(Value::is_object).unwrap_or(json!({}));
    for name in [
        "alternate_error_pages.enabled",
        "autofill.credit_card_enabled",
        "autofill.profile_enabled",
        "browser.enable_spellchecking",
        "credentials_enable_service",
        "safebrowsing.enabled",
        "search.suggest_enabled",
        "signin.allowed",
        "signin.allowed_on_next_startup",
        "translate.enabled",
    ] {
        set(&mut preferences, name, false.into());
    }
    set(&mut preferences, "history.saving_disabled", true.into());
    // The number stands for "never".
    set(&mut preferences, "net.network_prediction_options", 2.into());
    set(&mut preferences, "spellcheck.dictionaries", json!([]));
    set(&mut preferences, "spellcheck.dictionary", "".into());
    std::fs::write(path, preferences.to_string())?;
    Ok(blocked.join("nowhere"))
}

fn set(preferences: &mut Value, name: &str, value: Value) {
    *name.split('.').fold(preferences, |within, part| &mut within[part]) = value;
}

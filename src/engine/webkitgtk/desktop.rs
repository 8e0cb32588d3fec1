//! The user's other programs, as GIO knows them.

use std::path::Path;

use gtk::gio::{AppInfo, AppInfoCreateFlags, AppLaunchContext};
use gtk::glib;
use gtk::prelude::*;

use super::window_layout::GtkLayout;
use crate::engine::Desktop;

const LINKS: [&str; 2] = ["x-scheme-handler/https", "x-scheme-handler/http"];

fn is_privis(program: &AppInfo) -> bool {
    program.name() == "PRIVIS"
}

impl Desktop for GtkLayout {
    fn open_path(path: &Path) -> anyhow::Result<()> {
        Ok(AppInfo::launch_default_for_uri(&glib::filename_to_uri(path, None)?, AppLaunchContext::NONE)?)
    }

    fn open_in_other_browser(url: &str) -> anyhow::Result<bool> {
        let mut browsers = AppInfo::default_for_type(LINKS[0], true).into_iter().chain(AppInfo::all_for_type(LINKS[0]));
        let Some(other) = browsers.find(|browser| !is_privis(browser)) else { return Ok(false) };
        other.launch_uris(&[url], AppLaunchContext::NONE)?;
        Ok(true)
    }

    fn is_default_browser() -> bool {
        LINKS.iter().all(|kind| AppInfo::default_for_type(kind, true).is_some_and(|browser| is_privis(&browser)))
    }

    fn become_default_browser() -> anyhow::Result<()> {
        let installed = AppInfo::all().into_iter().find(|known| known.id().is_some_and(|id| id == "privis.desktop"));
        let own = match installed {
            Some(installed) => installed,
            // A copy that no package has installed gets an entry among the user's own.
            None => {
                let program = std::env::current_exe()?;
                let command = glib::shell_quote(program.to_string_lossy().replace('%', "%%"));
                AppInfo::create_from_commandline(command, Some("PRIVIS"), AppInfoCreateFlags::SUPPORTS_URIS)?
            }
        };
        Ok(LINKS.iter().try_for_each(|kind| own.set_as_default_for_type(kind))?)
    }
}

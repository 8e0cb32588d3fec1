//! The settings as the window shows and follows them, and the pages about the program.

use anyhow::Context;
use rfd::{AsyncMessageDialog, MessageButtons, MessageDialogResult};
use strum::IntoEnumIterator;
use tao::window::Fullscreen;

use super::App;
use crate::engine::{self, BrowserWindow, Desktop, WindowLayout};
use crate::language::{Language, tr};
use crate::page::{is_on_site, site_of};
use crate::planner::OFFLINE;
use crate::shell::command::{Command, Sheet};
use crate::shell::menu::{planner_title, without_mnemonic};
use crate::shell::update::{Notice, Topic, Update};
use crate::shell::{Message, WindowKind};
use crate::store::{EngineChoice, SettingChange, Settings, Switch, Theme};

impl App {
    pub(super) fn show_preferences(&mut self) {
        if let Err(error) = self.menu.follow_the_language() {
            tracing::error!("the menu cannot be translated: {error}");
        }
        self.ui.follow_the_language();
        let theme = self.preferences.settings.theme;
        self.layout.prefer_dark(&self.window, (theme != Theme::System).then_some(theme == Theme::Dark));
        let (chosen, mode) = self.preferences.chosen();
        if let Err(error) = self.menu.list_models(&self.preferences.choices, &chosen) {
            tracing::error!("the Model menu cannot be updated: {error}");
        }
        let (settings, choices) = (&mut self.preferences.settings, &self.preferences.choices);
        let own_name = |language: Language| (language.id(), without_mnemonic(&language.text("language-menu", &[])));
        self.ui.show(Update::Preferences {
            planner: &planner_title(&chosen),
            local: chosen.local,
            has_no_model: chosen.id == OFFLINE,
            local_model: choices.iter().find(|choice| choice.local && choice.id != OFFLINE).map(|choice| &*choice.id),
            mode,
            theme,
            engine: settings.engine,
            is_beside: engine::has_own_windows(),
            private: self.window_kind == WindowKind::Private,
            switches: Switch::iter().filter(|switch| *settings.switch(*switch)).collect(),
            search: &settings.search,
            panel_width: settings.panel_width,
            language: settings.language.map(Language::id),
            languages: Language::all().map(own_name).collect(),
            awaits_passphrase: self.shared.awaits_passphrase.get()
                && (settings.remember_history || settings.restore_tabs),
        });
        self.shared.session.blocks_trackers.set(settings.block_trackers);
        self.page.follow_blocking();
        self.show_user_rules();
    }

    pub(super) fn change_setting(&mut self, change: SettingChange) {
        self.preferences.change(change);
        self.show_preferences();
    }

    /// The other windows follow at once, so that none goes on keeping what the user has turned off.
    pub(super) fn set_switch(&mut self, switch: Switch, is_on: bool) {
        self.change_setting(SettingChange::Switch(switch, is_on));
        self.mailbox.post(Message::SharedChanged);
    }

    /// A task's steps and questions are never out of sight.
    pub(super) fn show_panel(&mut self) {
        if !self.preferences.settings.show_panel {
            self.preferences.settings.show_panel = true;
            self.show_preferences();
        }
    }

    pub(super) fn set_language(&mut self, id: Option<&str>) {
        let was_on_settings = self.page_covered && self.sheet == Some(Sheet::Settings);
        self.change_setting(SettingChange::Language(id.and_then(Language::named)));
        if was_on_settings {
            self.show_sheet(Sheet::Settings);
        }
    }

    pub(super) fn set_engine(&mut self, engine: EngineChoice) {
        self.change_setting(SettingChange::Engine(engine));
        self.mailbox.notify(Notice::info(Topic::Engine, tr!("engine-at-next-start")));
    }

    /// An engine that has never been run by its makers must show, before it is trusted, that it can read a page.
    pub(super) fn check_engine(&self) {
        if !engine::is_preview() || self.number != 1 {
            return self.page.check_alignment();
        }
        let (page, mailbox) = (self.page.handle(), self.mailbox.clone());
        let question = AsyncMessageDialog::new().set_parent(&self.window).set_buttons(MessageButtons::YesNo);
        engine::spawn(async move {
            let Err(cause) = page.alignment().await else { return };
            let question = question.set_title(tr!("app-name")).set_description(tr!("engine-check-failed", cause));
            if question.show().await == MessageDialogResult::Yes {
                mailbox.post(Message::Command(Command::SetEngine { engine: EngineChoice::Chromium }));
            }
        });
    }

    pub(super) fn set_search(&mut self, typed: &str) {
        let address = Settings::search_as_typed(typed);
        self.report(Topic::Address, &address);
        if let Ok(address) = address {
            self.change_setting(SettingChange::Search(&address));
        }
    }

    pub(super) fn block_trackers_here(&mut self, blocks: bool) {
        let (page, mut sites) = (self.page_state.origin.as_str(), self.shared.session.unblocked_sites.take());
        sites.retain(|site| !is_on_site(page, site));
        sites.extend(site_of(page).filter(|_| !blocks));
        self.shared.session.unblocked_sites.replace(sites.clone());
        self.shared.memory.run(|memory| memory.unblocked_sites = sites);
        self.page.follow_blocking();
        self.page.reload();
        self.mailbox.post(Message::SharedChanged);
    }

    pub(super) fn toggle_full_screen(&self) {
        self.window.set_fullscreen(self.window.fullscreen().is_none().then_some(Fullscreen::Borderless(None)));
    }

    pub(super) fn show_program(&mut self) {
        self.ui.show(Update::Program {
            version: env!("CARGO_PKG_VERSION"),
            engine: engine::description().unwrap_or_default(),
            is_default_browser: BrowserWindow::is_default_browser(),
            shortcuts: self.menu.shortcuts(),
        });
    }

    pub(super) fn become_default_browser(&mut self) {
        let made = BrowserWindow::become_default_browser().context(tr!("default-failed"));
        self.mailbox.notify(Notice::of(Topic::Settings, &made));
        self.show_program();
    }
}

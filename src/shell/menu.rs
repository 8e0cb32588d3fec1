//! The native menu, and with it the shortcuts that work wherever the keyboard's focus is.

use std::collections::HashMap;

use muda::{CheckMenuItem, Menu, MenuId, MenuItem, PredefinedMenuItem, Submenu};

use super::command::{Command, Focus, Sheet};
use super::privacy_level::LevelChoices;
use crate::engine::EditCommand;
use crate::guard::Mode;
use crate::language::{Language, tr};
use crate::planner::OFFLINE;
use crate::protocol::{Choice, Level};
use crate::store::{Bookmark, Theme};

const LONGEST_TITLE: usize = 80;
const MOST_BOOKMARKS: usize = 30;

/// Second shortcuts for items of the menu.
pub const OTHER_SHORTCUTS: [(&str, Command); 8] = [
    ("F5", Command::Reload),
    ("F3", Command::Find { words: None, backwards: false }),
    ("Alt+D", Command::Focus { on: Focus::Address }),
    ("Ctrl+Tab", Command::CycleTabs { by: 1 }),
    ("Ctrl+Shift+Tab", Command::CycleTabs { by: -1 }),
    ("CmdOrCtrl+Shift+Equal", Command::Zoom { steps: 1 }),
    ("CmdOrCtrl+NumpadAdd", Command::Zoom { steps: 1 }),
    ("CmdOrCtrl+NumpadSubtract", Command::Zoom { steps: -1 }),
];

/// What decides which items are usable, and which are ticked.
#[derive(Clone, Copy)]
pub struct MenuState {
    pub working: bool,
    pub recording: bool,
    pub resumable: bool,
    pub has_page: bool,
    pub has_receipt: bool,
    pub site_closed: bool,
    pub levels: LevelChoices,
    pub bookmarked: bool,
    pub preview: bool,
    pub has_password: bool,
    pub shows_panel: bool,
    pub is_full_screen: bool,
    pub mode: Mode,
    pub language: Option<Language>,
    pub theme: Theme,
}

type Relabel = Box<dyn Fn(&str)>;
type Condition = Box<dyn Fn(&MenuState) -> bool>;

#[derive(Default)]
pub struct MenuBar {
    pub menu: Menu,
    commands: HashMap<MenuId, Command>,
    /// Of the labels.
    language: Language,
    /// For each label, its message's id and the way to set it.
    labels: Vec<(&'static str, Relabel)>,
    /// The id of each label that has keys, and those.
    shortcuts: Vec<(&'static str, &'static str)>,
    usable: Vec<(MenuItem, Condition)>,
    ticked: Vec<(CheckMenuItem, Condition)>,
    usable_ticks: Vec<(CheckMenuItem, Condition)>,
    model_menu: Option<Submenu>,
    models: Vec<(Choice, CheckMenuItem)>,
    bookmark_menu: Option<Submenu>,
    bookmarks: Vec<(Bookmark, MenuItem)>,
}

impl MenuBar {
    pub fn new() -> anyhow::Result<Self> {
        let mut bar = Self { language: Language::current(), ..Self::default() };
        bar.add_browser_menus()?;
        bar.add_agent_menus()?;
        Ok(bar)
    }

    fn add_browser_menus(&mut self) -> anyhow::Result<()> {
        let mut file = self.submenu("menu-file")?;
        file.item("menu-new-tab", "CmdOrCtrl+T", Command::NewTab)?;
        file.item("menu-new-window", "CmdOrCtrl+N", Command::NewWindow)?;
        file.item("menu-private", "CmdOrCtrl+Shift+N", Command::NewPrivateWindow)?;
        file.item("menu-reopen-tab", "CmdOrCtrl+Shift+T", Command::ReopenTab)?;
        file.item("menu-address", "CmdOrCtrl+L", Command::Focus { on: Focus::Address })?;
        file.item("menu-open-file", "CmdOrCtrl+O", Command::ChooseFileToOpen)?;
        file.item("menu-demo", "", Command::OpenDemo { site: 0 })?;
        file.rule()?;
        file.item_if(|now| now.has_page, "menu-save-page", "CmdOrCtrl+S", Command::SavePage)?;
        file.item_if(|now| now.has_page, "menu-other-browser", "", Command::OpenInOtherBrowser)?;
        file.item_if(|now| now.has_page, "menu-print", "CmdOrCtrl+P", Command::Print)?;
        file.item_if(
            |now| now.has_receipt,
            "menu-save-receipt",
            "CmdOrCtrl+Shift+S",
            Command::SaveReceipt { id: None },
        )?;
        file.item("menu-downloads", "CmdOrCtrl+J", Command::ShowSheet { sheet: Sheet::Downloads })?;
        file.rule()?;
        file.item("menu-close-tab", "CmdOrCtrl+W", Command::CloseTab { id: None })?;
        file.item("menu-close-window", "CmdOrCtrl+Shift+W", Command::CloseWindow)?;
        file.item("menu-quit", "CmdOrCtrl+Q", Command::Quit)?;

        // The engine has the usual keys for these already.
        let mut edit = self.submenu("menu-edit")?;
        for (command, name) in [
            (EditCommand::Undo, "edit-undo"),
            (EditCommand::Redo, "edit-redo"),
            (EditCommand::Cut, "edit-cut"),
            (EditCommand::Copy, "edit-copy"),
            (EditCommand::Paste, "edit-paste"),
            (EditCommand::SelectAll, "edit-select-all"),
        ] {
            edit.item(name, "", Command::Edit { command })?;
        }
        edit.rule()?;
        edit.item_if(|now| now.has_page, "menu-find", "CmdOrCtrl+F", Command::Focus { on: Focus::Find })?;
        for (name, keys, backwards) in
            [("menu-find-next", "CmdOrCtrl+G", false), ("menu-find-previous", "CmdOrCtrl+Shift+G", true)]
        {
            edit.item_if(|now| now.has_page, name, keys, Command::Find { words: None, backwards })?;
        }
        edit.rule()?;
        edit.item_if(
            |now| now.has_password,
            "menu-fill-password",
            "CmdOrCtrl+Shift+B",
            Command::FillPassword { username: None },
        )?;
        edit.item("menu-settings", "CmdOrCtrl+Comma", Command::ShowSheet { sheet: Sheet::Settings })?;

        let mut view = self.submenu("menu-view")?;
        view.tick_if(|now| now.shows_panel, "menu-panel", "F9", Command::TogglePanel)?;
        view.tick_if(|now| now.is_full_screen, "menu-full-screen", "F11", Command::ToggleFullScreen)?;
        view.rule()?;
        view.item("menu-zoom-in", "CmdOrCtrl+Equal", Command::Zoom { steps: 1 })?;
        view.item("menu-zoom-out", "CmdOrCtrl+Minus", Command::Zoom { steps: -1 })?;
        view.item("menu-zoom-reset", "CmdOrCtrl+Digit0", Command::Zoom { steps: 0 })?;
        view.rule()?;
        for (theme, name) in
            [(Theme::System, "theme-system"), (Theme::Light, "theme-light"), (Theme::Dark, "theme-dark")]
        {
            view.tick_if(move |now| now.theme == theme, name, "", Command::SetTheme { theme })?;
        }
        view.rule()?;
        view.tick_if(|now| now.language.is_none(), "language-system", "", Command::SetLanguage { id: None })?;
        view.languages()?;

        let mut go = self.submenu("menu-go")?;
        go.item("menu-back", "Alt+ArrowLeft", Command::Back)?;
        go.item("menu-forward", "Alt+ArrowRight", Command::Forward)?;
        go.item("menu-reload", "CmdOrCtrl+R", Command::Reload)?;
        go.item("menu-stop-loading", "", Command::StopLoading)?;
        go.item("menu-history", "CmdOrCtrl+H", Command::ShowSheet { sheet: Sheet::History })?;
        go.rule()?;
        go.item("menu-next-tab", "CmdOrCtrl+PageDown", Command::CycleTabs { by: 1 })?;
        go.item("menu-previous-tab", "CmdOrCtrl+PageUp", Command::CycleTabs { by: -1 })?;
        go.rule()?;
        go.item("menu-focus-page", "F6", Command::FocusPage)?;
        go.item("menu-focus-agent", "CmdOrCtrl+K", Command::Focus { on: Focus::Agent })?;

        let mut bookmarks = self.submenu("menu-bookmarks")?;
        bookmarks.tick_if(|now| now.bookmarked, "menu-bookmark", "CmdOrCtrl+D", Command::ToggleBookmark)?;
        bookmarks.item("menu-all-bookmarks", "CmdOrCtrl+Shift+O", Command::ShowSheet { sheet: Sheet::Bookmarks })?;
        bookmarks.rule()?;
        self.bookmark_menu = Some(bookmarks.submenu);
        Ok(())
    }

    fn add_agent_menus(&mut self) -> anyhow::Result<()> {
        let mut privacy = self.submenu("menu-privacy")?;
        privacy.tick_if(|now| now.preview, "menu-preview", "CmdOrCtrl+E", Command::TogglePreview)?;
        privacy.tick_if(|now| now.site_closed, "menu-close-site", "", Command::ToggleThisSite)?;
        privacy.rule()?;
        privacy.levels()?;
        privacy.item("menu-profile", "CmdOrCtrl+Shift+F", Command::ShowSheet { sheet: Sheet::Profile })?;
        privacy.item("menu-passwords", "", Command::ShowSheet { sheet: Sheet::Passwords })?;
        privacy.item("menu-marks", "CmdOrCtrl+Shift+M", Command::ShowSheet { sheet: Sheet::Marks })?;
        privacy.item("menu-levels", "", Command::ShowSheet { sheet: Sheet::Levels })?;
        privacy.item("menu-audit", "CmdOrCtrl+Shift+H", Command::ShowSheet { sheet: Sheet::Audit })?;
        privacy.item("menu-clear", "CmdOrCtrl+Shift+Delete", Command::ShowSheet { sheet: Sheet::ClearData })?;

        let mut agent = self.submenu("menu-agent")?;
        // Not Escape: the agent presses that itself, and a key that the page ignores may go on to the menu.
        agent.item_if(|now| now.working, "menu-stop", "CmdOrCtrl+Period", Command::Stop)?;
        agent.item_if(|now| now.working, "menu-pause", "CmdOrCtrl+Shift+P", Command::Pause)?;
        agent.item_if(|now| now.working, "menu-take-over", "CmdOrCtrl+Shift+Y", Command::TakeOver)?;
        agent.item_if(|now| now.resumable, "menu-resume", "CmdOrCtrl+Shift+K", Command::Resume)?;
        agent.item("menu-attach", "CmdOrCtrl+Shift+A", Command::ChooseAttachments)?;
        agent.item("menu-new-task", "CmdOrCtrl+Shift+L", Command::NewTask)?;
        agent.item("menu-goals", "", Command::ShowSheet { sheet: Sheet::Goals })?;
        agent.rule()?;
        agent.item("menu-routines", "CmdOrCtrl+Shift+U", Command::ShowSheet { sheet: Sheet::Routines })?;
        agent.tick_if(|now| now.recording, "menu-record", "CmdOrCtrl+Shift+E", Command::ToggleRecording)?;
        agent.rule()?;
        for (mode, name) in
            [(Mode::Suggest, "menu-suggest"), (Mode::Confirm, "menu-confirm"), (Mode::Trusted, "menu-trusted")]
        {
            agent.tick_if(move |now| now.mode == mode, name, "", Command::SetMode { mode })?;
        }

        let mut model = self.submenu("menu-model")?;
        model.rule()?;
        model.item("menu-refresh", "", Command::RefreshChoices)?;
        model.item_if(|now| !now.working, "menu-providers", "", Command::ShowSheet { sheet: Sheet::Providers })?;
        self.model_menu = Some(model.submenu);

        let mut help = self.submenu("menu-help")?;
        help.item("menu-guide", "F1", Command::ShowSheet { sheet: Sheet::Help })?;
        help.item("menu-about", "", Command::ShowSheet { sheet: Sheet::About })?;
        Ok(())
    }

    pub fn follow_the_language(&mut self) -> muda::Result<()> {
        if self.language == Language::current() {
            return Ok(());
        }
        self.language = Language::current();
        for (id, relabel) in &self.labels {
            relabel(&tr!(id));
        }
        for (choice, item) in &self.models {
            item.set_text(model_label(choice));
        }
        // muda may show a submenu's new title only once the submenu is attached again.
        for submenu in self.menu.items().iter().filter_map(|item| item.as_submenu()) {
            self.menu.remove(submenu)?;
            self.menu.append(submenu)?;
        }
        Ok(())
    }

    pub fn command(&self, id: &MenuId) -> Option<Command> {
        self.commands.get(id).cloned()
    }

    /// Each label without its mark for a key, and the keys as a keyboard has them.
    pub fn shortcuts(&self) -> Vec<(String, String)> {
        let on_keyboard = |keys: &str| {
            let names = [
                ("CmdOrCtrl", "Ctrl"),
                ("Equal", "+"),
                ("Minus", "−"),
                ("Comma", ","),
                ("Period", "."),
                ("Digit", ""),
                ("ArrowLeft", "←"),
                ("ArrowRight", "→"),
            ];
            names.iter().fold(keys.to_owned(), |keys, (code, name)| keys.replace(code, name))
        };
        let with_keys = self.shortcuts.iter().filter(|(_, keys)| !keys.is_empty());
        with_keys.map(|(id, keys)| (without_mnemonic(&tr!(id)), on_keyboard(keys))).collect()
    }

    pub fn reflect(&self, state: &MenuState) {
        self.usable.iter().for_each(|(item, holds)| item.set_enabled(holds(state)));
        self.usable_ticks.iter().for_each(|(item, holds)| item.set_enabled(holds(state)));
        self.ticked.iter().for_each(|(item, holds)| item.set_checked(holds(state)));
    }

    /// The chosen planner is listed even where it is not among the choices.
    pub fn list_models(&mut self, choices: &[Choice], chosen: &Choice) -> muda::Result<()> {
        let Some(menu) = &self.model_menu else { return Ok(()) };
        let is_chosen = |choice: &Choice| choice.id == chosen.id || choice.title == chosen.title;
        let listed: Vec<_> = choices.iter().chain((!choices.iter().any(is_chosen)).then_some(chosen)).collect();
        if !self.models.iter().map(|(choice, _)| choice).eq(listed.iter().copied()) {
            self.models.drain(..).try_for_each(|(_, item)| menu.remove(&item))?;
            for (place, choice) in listed.into_iter().enumerate() {
                let item =
                    CheckMenuItem::with_id(format!("model {}", choice.id), model_label(choice), true, false, None);
                menu.insert(&item, place)?;
                self.commands.insert(item.id().clone(), Command::SetModel { id: choice.id.clone() });
                self.models.push((choice.clone(), item));
            }
        }
        self.models.iter().for_each(|(choice, item)| item.set_checked(is_chosen(choice)));
        Ok(())
    }

    pub fn list_bookmarks(&mut self, bookmarks: &[Bookmark]) -> muda::Result<()> {
        let (Some(menu), listed) = (&self.bookmark_menu, bookmarks.iter().take(MOST_BOOKMARKS)) else { return Ok(()) };
        if !self.bookmarks.iter().map(|(bookmark, _)| bookmark).eq(listed.clone()) {
            self.bookmarks.drain(..).try_for_each(|(_, item)| menu.remove(&item))?;
            for bookmark in listed {
                let item = MenuItem::with_id(format!("open {}", bookmark.url), label(&bookmark.title), true, None);
                menu.append(&item)?;
                self.commands.insert(item.id().clone(), Command::Open { address: bookmark.url.clone() });
                self.bookmarks.push((bookmark.clone(), item));
            }
        }
        Ok(())
    }

    fn submenu(&mut self, name: &'static str) -> muda::Result<MenuBuilder<'_>> {
        let submenu = Submenu::new(tr!(name), true);
        self.menu.append(&submenu)?;
        let labelled = submenu.clone();
        self.labels.push((name, Box::new(move |text| labelled.set_text(text))));
        Ok(MenuBuilder { bar: self, submenu })
    }
}

fn model_label(choice: &Choice) -> String {
    let planner = label(&planner_title(choice));
    if choice.local { tr!("model-local", planner) } else { tr!("model-remote", planner) }
}

/// A provider's model has a name, and the offline planner only a description.
pub fn planner_title(choice: &Choice) -> String {
    if choice.id == OFFLINE { tr!("model-offline") } else { choice.title.clone() }
}

/// It is `&N` within a word, or `(&N)` after words of another script.
pub fn without_mnemonic(label: &str) -> String {
    label.split("(&").next().unwrap_or(label).replace(['&', '…'], "").trim().into()
}

/// A title from outside, in which `&` marks no shortcut.
fn label(title: &str) -> String {
    title.chars().filter(|c| !c.is_control()).take(LONGEST_TITLE).collect::<String>().replace('&', "&&")
}

/// Fills one submenu. Empty `keys` are no shortcut.
struct MenuBuilder<'a> {
    bar: &'a mut MenuBar,
    submenu: Submenu,
}

impl MenuBuilder<'_> {
    fn rule(&self) -> muda::Result<()> {
        self.submenu.append(&PredefinedMenuItem::separator())
    }

    /// Each goes by its own name for itself, whatever the menu's language.
    fn languages(&mut self) -> muda::Result<()> {
        for language in Language::all() {
            let item = CheckMenuItem::new(language.text("language-menu", &[]), true, false, None);
            self.submenu.append(&item)?;
            self.bar.commands.insert(item.id().clone(), Command::SetLanguage { id: Some(language.id().into()) });
            self.bar.ticked.push((item, Box::new(move |now| now.language == Some(language))));
        }
        Ok(())
    }

    fn levels(&mut self) -> anyhow::Result<()> {
        for (level, name) in [
            (None, "here-automatic"),
            (Some(Level::Public), "here-public"),
            (Some(Level::Personal), "here-personal"),
            (Some(Level::Strict), "here-strict"),
        ] {
            let item =
                self.tick_if(move |now| now.levels.for_site == level, name, "", Command::SetLevelHere { level })?;
            let usable =
                move |now: &MenuState| now.levels.has_site && level.is_none_or(|level| level >= now.levels.everywhere);
            self.bar.usable_ticks.push((item, Box::new(usable)));
        }
        self.rule()?;
        for (level, name) in [
            (Level::Public, "everywhere-automatic"),
            (Level::Personal, "everywhere-personal"),
            (Level::Strict, "everywhere-strict"),
        ] {
            let command = Command::SetLevelEverywhere { level };
            let item = self.tick_if(move |now| now.levels.everywhere == level, name, "", command)?;
            self.bar.usable_ticks.push((item, Box::new(move |now| level >= now.levels.demanded)));
        }
        Ok(self.rule()?)
    }

    fn item(&mut self, name: &'static str, keys: &'static str, command: Command) -> anyhow::Result<MenuItem> {
        let item = MenuItem::new(tr!(name), true, (!keys.is_empty()).then(|| keys.parse()).transpose()?);
        self.submenu.append(&item)?;
        self.bar.commands.insert(item.id().clone(), command);
        let labelled = item.clone();
        self.bar.shortcuts.push((name, keys));
        self.bar.labels.push((name, Box::new(move |text| labelled.set_text(text))));
        Ok(item)
    }

    fn item_if(
        &mut self,
        usable: fn(&MenuState) -> bool,
        name: &'static str,
        keys: &'static str,
        command: Command,
    ) -> anyhow::Result<()> {
        let item = self.item(name, keys, command)?;
        self.bar.usable.push((item, Box::new(usable)));
        Ok(())
    }

    fn tick_if(
        &mut self,
        ticked: impl Fn(&MenuState) -> bool + 'static,
        name: &'static str,
        keys: &'static str,
        command: Command,
    ) -> anyhow::Result<CheckMenuItem> {
        let item = CheckMenuItem::new(tr!(name), true, false, (!keys.is_empty()).then(|| keys.parse()).transpose()?);
        self.submenu.append(&item)?;
        self.bar.commands.insert(item.id().clone(), command);
        let labelled = item.clone();
        self.bar.shortcuts.push((name, keys));
        self.bar.labels.push((name, Box::new(move |text| labelled.set_text(text))));
        self.bar.ticked.push((item.clone(), Box::new(ticked)));
        Ok(item)
    }
}

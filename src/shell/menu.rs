//! The native menu, and with it the shortcuts that work wherever the keyboard's focus is.

use std::collections::HashMap;
use std::sync::Arc;

use muda::{CheckMenuItem, Menu, MenuEvent, MenuId, MenuItem, PredefinedMenuItem, Submenu};

use super::command::Command;
use super::strings::{text, text_with};
use super::{Mailbox, Message};
use crate::guard::Mode;
use crate::protocol::Choice;

const MODES: [(Mode, &str); 3] =
    [(Mode::Suggest, "menu.suggest"), (Mode::Confirm, "menu.confirm"), (Mode::Trusted, "menu.trusted")];

/// The id of a model's item is this, then the model's own.
const MODEL_ITEM: &str = "model:";
const LONGEST_TITLE: usize = 80;

pub struct MenuBar {
    pub menu: Menu,
    pub stop: MenuItem,
    pub resume: MenuItem,
    pub save_receipt: MenuItem,
    pub settings: MenuItem,
    model_menu: Submenu,
    models: Vec<(Choice, CheckMenuItem)>,
    modes: Vec<(Mode, CheckMenuItem)>,
}

impl MenuBar {
    pub fn new(mailbox: Mailbox) -> anyhow::Result<Self> {
        let mut builder = Builder::default();

        let file = builder.submenu("menu.file")?;
        builder.item(&file, "menu.address", Some("CmdOrCtrl+L"), Command::FocusAddress)?;
        builder.item(&file, "menu.demo", None, Command::OpenDemo { site: 0 })?;
        let save_receipt = builder.item(&file, "menu.saveReceipt", Some("CmdOrCtrl+Shift+S"), Command::SaveReceipt)?;
        file.append(&PredefinedMenuItem::separator())?;
        builder.item(&file, "menu.quit", Some("CmdOrCtrl+Q"), Command::Quit)?;

        let go = builder.submenu("menu.go")?;
        builder.item(&go, "menu.back", Some("Alt+ArrowLeft"), Command::Back)?;
        builder.item(&go, "menu.forward", Some("Alt+ArrowRight"), Command::Forward)?;
        builder.item(&go, "menu.reload", Some("CmdOrCtrl+R"), Command::Reload)?;
        go.append(&PredefinedMenuItem::separator())?;
        builder.item(&go, "menu.focusPage", Some("F6"), Command::FocusPage)?;
        builder.item(&go, "menu.focusAgent", Some("CmdOrCtrl+K"), Command::FocusAgent)?;

        let agent = builder.submenu("menu.agent")?;
        // Not Escape: the agent presses that itself, and GTK offers a key that the page ignores to the menu.
        let stop = builder.item(&agent, "menu.stop", Some("CmdOrCtrl+Period"), Command::Stop)?;
        let resume = builder.item(&agent, "menu.resume", Some("CmdOrCtrl+Shift+K"), Command::Resume)?;
        builder.item(&agent, "menu.newTask", Some("CmdOrCtrl+Shift+L"), Command::NewTask)?;
        agent.append(&PredefinedMenuItem::separator())?;
        let mut modes = Vec::new();
        for (mode, name) in MODES {
            modes.push((mode, builder.choice(&agent, text(name), Command::SetMode { mode })?));
        }

        let model_menu = builder.submenu("menu.model")?;
        model_menu.append(&PredefinedMenuItem::separator())?;
        builder.item(&model_menu, "menu.refresh", None, Command::RefreshChoices)?;
        let settings = builder.item(&model_menu, "menu.settings", Some("CmdOrCtrl+Comma"), Command::OpenSettings)?;

        save_receipt.set_enabled(false);
        let Builder { menu, commands } = builder;
        MenuEvent::set_event_handler(Some(Arc::new(move |event| {
            let model = event.id().0.strip_prefix(MODEL_ITEM).map(|id| Command::SetModel { id: id.into() });
            if let Some(command) = model.or_else(|| commands.get(event.id()).cloned()) {
                mailbox.post(Message::Command(command));
            }
        })));
        Ok(Self { menu, stop, resume, save_receipt, settings, model_menu, models: Vec::new(), modes })
    }

    /// The chosen planner is listed even where it is not among the choices.
    pub fn show(&mut self, choices: &[Choice], chosen: &Choice, mode: Mode) -> muda::Result<()> {
        let is_chosen = |choice: &Choice| choice.id == chosen.id || choice.title == chosen.title;
        let listed: Vec<_> = choices.iter().chain((!choices.iter().any(is_chosen)).then_some(chosen)).collect();
        if !self.models.iter().map(|(choice, _)| choice).eq(listed.iter().copied()) {
            self.models.drain(..).try_for_each(|(_, item)| self.model_menu.remove(&item))?;
            for (place, choice) in listed.into_iter().enumerate() {
                let title: String = choice.title.chars().filter(|c| !c.is_control()).take(LONGEST_TITLE).collect();
                let label =
                    text_with(if choice.local { "model.local" } else { "model.remote" }, &title.replace('&', "&&"));
                let item = CheckMenuItem::with_id(format!("{MODEL_ITEM}{}", choice.id), label, true, false, None);
                self.model_menu.insert(&item, place)?;
                self.models.push((choice.clone(), item));
            }
        }
        self.models.iter().for_each(|(choice, item)| item.set_checked(is_chosen(choice)));
        self.modes.iter().for_each(|(own, item)| item.set_checked(*own == mode));
        Ok(())
    }
}

#[derive(Default)]
struct Builder {
    menu: Menu,
    commands: HashMap<MenuId, Command>,
}

impl Builder {
    fn submenu(&self, name: &'static str) -> anyhow::Result<Submenu> {
        let submenu = Submenu::new(text(name), true);
        self.menu.append(&submenu)?;
        Ok(submenu)
    }

    fn item(
        &mut self,
        parent: &Submenu,
        name: &'static str,
        shortcut: Option<&str>,
        command: Command,
    ) -> anyhow::Result<MenuItem> {
        let item = MenuItem::new(text(name), true, shortcut.map(str::parse).transpose()?);
        parent.append(&item)?;
        self.commands.insert(item.id().clone(), command);
        Ok(item)
    }

    fn choice(&mut self, parent: &Submenu, label: &str, command: Command) -> anyhow::Result<CheckMenuItem> {
        let item = CheckMenuItem::new(label, true, false, None);
        parent.append(&item)?;
        self.commands.insert(item.id().clone(), command);
        Ok(item)
    }
}

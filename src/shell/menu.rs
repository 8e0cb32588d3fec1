//! The native menu, and with it the shortcuts that work wherever the keyboard's focus is.

use std::collections::HashMap;
use std::sync::Arc;

use muda::{CheckMenuItem, Menu, MenuEvent, MenuId, MenuItem, PredefinedMenuItem, Submenu};

use super::command::Command;
use super::strings::{text, text_with};
use super::{Mailbox, Message};
use crate::guard::Mode;
use crate::planner::Planner;

const MODES: [(Mode, &str); 3] =
    [(Mode::Suggest, "menu.suggest"), (Mode::Confirm, "menu.confirm"), (Mode::Trusted, "menu.trusted")];

pub struct MenuBar {
    pub menu: Menu,
    pub stop: MenuItem,
    pub resume: MenuItem,
    pub save_receipt: MenuItem,
    models: Vec<(String, CheckMenuItem)>,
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

        let model = builder.submenu("menu.model")?;
        let mut models = Vec::new();
        for choice in Planner::choices() {
            let title = choice.title.replace('&', "&&");
            let label = if choice.lacking.is_some() { text_with("menu.modelLacking", &title) } else { title };
            models.push((choice.id.clone(), builder.choice(&model, &label, Command::SetModel { id: choice.id })?));
        }

        save_receipt.set_enabled(false);
        let Builder { menu, commands } = builder;
        MenuEvent::set_event_handler(Some(Arc::new(move |event| {
            if let Some(command) = commands.get(event.id()) {
                mailbox.post(Message::Command(command.clone()));
            }
        })));
        Ok(Self { menu, stop, resume, save_receipt, models, modes })
    }

    pub fn tick(&self, model: &str, mode: Mode) {
        self.models.iter().for_each(|(id, item)| item.set_checked(id == model));
        self.modes.iter().for_each(|(own, item)| item.set_checked(*own == mode));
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

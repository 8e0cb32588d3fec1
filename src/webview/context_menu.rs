//! Our entries in a page's context menu.

use std::rc::Rc;

use super::orders::Pointed;
use super::tab::Tab;
use super::tables;
use super::tabs::Tabs;
use super::window_updates::ViewEvent;
use crate::engine::{MenuEntry, spawn};
use crate::language::tr;
use crate::page::Origin;
use crate::protocol::ExportFormat;

pub fn entries(tabs: &Rc<Tabs>, tab: &Tab) -> Vec<MenuEntry> {
    let Some((frame, Pointed { is_table, link, words, is_selection, area })) = tab.pointed.take() else {
        return Vec::new();
    };
    let mut entries = Vec::new();
    let mut add = |label: String, opens_link, chosen: Box<dyn Fn(Rc<Tabs>)>| {
        let tabs = Rc::downgrade(tabs);
        entries.push(MenuEntry {
            label,
            opens_link,
            on_chosen: Box::new(move || tabs.upgrade().into_iter().for_each(&chosen)),
        });
    };
    if !Origin::of(link.expose()).is_opaque() {
        add(tr!("menu-open-link"), true, Box::new(move |tabs| tabs.add_behind(link.expose())));
    }
    if !words.is_empty() {
        let words = words.clone();
        add(tr!("menu-ask-about"), false, Box::new(move |tabs| (tabs.tell)(ViewEvent::AskedAbout(words.clone()))));
    }
    // A place is known only in the top frame.
    let area = area.filter(|_| !is_selection && tab.top() == Some(frame));
    if area.is_some() || !words.is_empty() {
        add(
            tr!("menu-hide-this"),
            false,
            Box::new(move |tabs| (tabs.tell)(ViewEvent::HideWanted(words.clone(), area))),
        );
    }
    for format in [ExportFormat::Xlsx, ExportFormat::Csv].into_iter().filter(|_| is_table) {
        let export = move |tabs| spawn(tables::export_pointed(tabs, frame, format));
        add(tr!("menu-export-table", format = format.name()), false, Box::new(export));
    }
    entries
}

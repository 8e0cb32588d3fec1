//! The order in which the user sees the tabs. Those of the last run sleep in it, with no view, until they are chosen.

use std::cell::{Cell, RefCell};

use crate::store::KeptTab;

#[derive(Default)]
pub struct TabStrip {
    places: RefCell<Vec<(u32, Option<KeptTab>)>>,
    last_id: Cell<u32>,
}

impl TabStrip {
    fn new_id(&self) -> u32 {
        self.last_id.update(|id| id + 1);
        self.last_id.get()
    }

    /// At the end.
    pub fn add(&self) -> u32 {
        let id = self.new_id();
        self.places.borrow_mut().push((id, None));
        id
    }

    /// Before all others. Gives the one that was in front.
    pub fn add_sleeping(&self, tabs: Vec<KeptTab>) -> Option<u32> {
        let sleeping: Vec<_> = tabs.into_iter().map(|tab| (self.new_id(), tab)).collect();
        let front = sleeping.iter().rfind(|(_, tab)| tab.is_in_front).map(|(id, _)| *id);
        self.places.borrow_mut().splice(..0, sleeping.into_iter().map(|(id, tab)| (id, Some(tab))));
        front
    }

    pub fn ids(&self) -> Vec<u32> {
        self.places.borrow().iter().map(|(id, _)| *id).collect()
    }

    pub fn places(&self) -> Vec<(u32, Option<KeptTab>)> {
        self.places.borrow().clone()
    }

    /// Nothing for one that is awake.
    pub fn wake(&self, id: u32) -> Option<KeptTab> {
        self.places.borrow_mut().iter_mut().find(|(own, _)| *own == id)?.1.take()
    }

    pub fn forget_sleeping(&self) {
        self.places.borrow_mut().retain(|(_, kept)| kept.is_none());
    }

    /// Gives a neighbour.
    pub fn remove(&self, id: u32) -> Option<u32> {
        let mut places = self.places.borrow_mut();
        let at = places.iter().position(|(own, _)| *own == id)?;
        places.remove(at);
        places.get(at).or(places.last()).map(|(id, _)| *id)
    }

    pub fn move_to(&self, id: u32, place: usize) {
        let mut places = self.places.borrow_mut();
        if let Some(at) = places.iter().position(|(own, _)| *own == id) {
            let (moved, last) = (places.remove(at), places.len());
            places.insert(place.min(last), moved);
        }
    }
}

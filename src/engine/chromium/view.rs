//! A tab of the browser as a `View`. Its own pixels are CSS pixels, in which the protocol takes input.

use std::path::Path;
use std::rc::Rc;

use anyhow::Context;
use base64::prelude::{BASE64_STANDARD, Engine as _};
use futures_util::future::LocalBoxFuture;
use image::{ImageFormat, RgbImage};
use serde_json::json;

use super::ChromiumSession;
use super::page::Page;
use crate::engine::{Container, EngineEvent, KeyInput, Offscreen, Point, ScaleKey, View, spawn};

const OUTLINE_GAP: f64 = 4.0;

/// For a PDF that no request has brought, such as one that a script has made.
const READ_OWN_ADDRESS: &str = "async () => {
  if (location.protocol.startsWith('http')) return null;
  const [reader, file] = [new FileReader(), await (await fetch(location.href)).blob()];
  await new Promise((resolve) => { reader.onloadend = resolve; reader.readAsDataURL(file); });
  return reader.result.split(',')[1];
}";
const FIND: &str = "(words, backwards, isNew) => {
  if (isNew) getSelection().removeAllRanges();
  find(words, false, backwards, true);
  return document.body.innerText.toLowerCase().split(words.toLowerCase()).length - 1;
}";
const SAVE: &str = "(href) => Object.assign(document.createElement('a'), { href, download: '' }).click()";

pub struct ChromiumView {
    pub page: Rc<Page>,
    pub(super) container: Option<Container>,
    pub(super) session: ChromiumSession,
}

impl ChromiumView {
    fn send_about_tab(&self, method: &'static str) {
        if let Some(attachment) = &self.page.state.borrow().attachment {
            self.session.browser.send(method, json!({ "targetId": attachment.target }));
        }
    }

    fn has_tab(&self) -> bool {
        let state = self.page.state.borrow();
        state.attachment.is_some() && !state.is_opening
    }
}

impl Drop for ChromiumView {
    fn drop(&mut self) {
        self.send_about_tab("Target.closeTarget");
        self.page.forget_worlds(|_| true);
    }
}

impl View for ChromiumView {
    fn has_own_channel(&self) -> bool {
        true
    }

    fn is_deaf(&self) -> bool {
        self.page.state.borrow().pending.is_some()
    }

    fn offscreen_beside(&self) -> Option<Offscreen> {
        let session =
            Rc::new(ChromiumSession { background: Some(self.page.magnification.get()), ..self.session.clone() });
        // The check must not be what opens the browser's window.
        let may_open = self.page.place.is_some() || !self.url().is_empty();
        may_open.then(|| Offscreen { host: Box::new(()), container: self.container.clone(), session })
    }

    /// The browser keeps a tab drawing for as long as it is driven.
    fn show(&self, shown: bool) {
        if !shown {
            self.page.set_driven(false);
        }
    }

    /// It takes the keyboard from our window, so it is done only for a change.
    fn raise(&self) {
        let own = Rc::downgrade(&self.page);
        if !self.page.is_background && !self.page.shared.front.replace(own.clone()).ptr_eq(&own) {
            self.send_about_tab("Target.activateTarget");
        }
    }

    /// The browser draws only one, so it goes round them all.
    fn show_outlines(&self, rects: Vec<[f64; 4]>) {
        let edges = rects.into_iter().map(|[x, y, width, height]| [-x, -y, x + width, y + height]);
        let Some(outer) = edges.reduce(|a, b| std::array::from_fn(|side| a[side].max(b[side]))) else {
            return self.page.send("Overlay.disable", json!({}));
        };
        let [left, top, right, bottom] = outer.map(|edge| edge + OUTLINE_GAP);
        let quad =
            [-left, -top, right, -top, right, bottom, -left, bottom].map(|at| at * self.page.magnification.get().0);
        let amber = |opacity: f64| json!({ "r": 217, "g": 107, "b": 0, "a": opacity });
        self.page.send("DOM.enable", json!({}));
        self.page.send("Overlay.enable", json!({}));
        self.page
            .send("Overlay.highlightQuad", json!({ "quad": quad, "color": amber(0.15), "outlineColor": amber(1.0) }));
    }

    fn load(&self, url: &str) {
        if !self.has_tab() {
            self.page.state.borrow_mut().shown = None;
        }
        self.page.expect_navigation(url);
        if self.has_tab() { self.page.navigate(url.into()) } else { self.session.browser.open_tab_for(&self.page) }
    }

    fn load_empty(&self, url: &str) {
        self.page.state.borrow_mut().empty_address = Some(url.into());
        self.load(url);
    }

    fn take_pdf(&self) -> LocalBoxFuture<'static, Option<Vec<u8>>> {
        let page = self.page.clone();
        let top = page.state.borrow().attachment.as_ref().map(|attachment| attachment.target.clone());
        let brought = top.and_then(|top| page.state.borrow_mut().pdfs.remove(&top));
        Box::pin(async move {
            match brought {
                Some(pdf) => Some(pdf),
                None => BASE64_STANDARD.decode(page.run(READ_OWN_ADDRESS, &[]).await?.as_str()?).ok(),
            }
        })
    }

    fn file_name(&self) -> Option<String> {
        self.page.state.borrow().shown.as_ref()?.file_name.clone()
    }

    fn save_page<'a>(&'a self, path: &'a Path) -> LocalBoxFuture<'a, anyhow::Result<()>> {
        Box::pin(async move {
            let saved = self.page.call("Page.captureSnapshot", json!({})).await.unwrap_or_default();
            Ok(std::fs::write(path, saved["data"].as_str().context("the browser has not given the page")?)?)
        })
    }

    fn block_trackers(&self, blocks: bool) {
        self.page.state.borrow_mut().blocks_trackers = blocks;
    }

    fn reload(&self) {
        if self.has_tab() {
            self.page.send("Page.reload", json!({}))
        } else if !self.url().is_empty() {
            self.load(&self.url())
        }
    }

    fn stop_loading(&self) {
        self.page.send("Page.stopLoading", json!({}));
    }

    fn can_go(&self, forward: bool) -> bool {
        self.page.state.borrow().history[usize::from(forward)].is_some()
    }

    fn go(&self, forward: bool) {
        let Some(entry) = self.page.state.borrow().history[usize::from(forward)] else { return };
        self.page.go_to_entry(entry);
    }

    /// A link to another site would be opened, so its answer is made an attachment.
    fn download(&self, url: &str) {
        self.page.state.borrow_mut().wanted_download = Some(url.into());
        drop(self.page.run(SAVE, &[url.into()]));
    }

    fn url(&self) -> String {
        self.page.url()
    }

    fn title(&self) -> String {
        self.page.state.borrow().title.clone()
    }

    fn is_loading(&self) -> bool {
        self.page.state.borrow().is_loading
    }

    /// The protocol tells only the stage.
    fn progress(&self) -> f64 {
        if self.is_deaf() { 0.1 } else { 0.7 }
    }

    fn has_trusted_certificate(&self) -> bool {
        self.page.state.borrow().shown.as_ref().is_some_and(|shown| shown.has_trusted_certificate)
    }

    fn pixels_per_css_pixel(&self, _: Option<u32>) -> f64 {
        1.0
    }

    fn scale_key(&self) -> ScaleKey {
        let (zoom, scale_factor) = self.page.magnification.get();
        ScaleKey { zoom, scale_factor, text_dpi: None }
    }

    fn zoom(&self) -> f64 {
        self.page.magnification.get().0
    }

    /// The protocol cannot zoom. In an installed browser the user does so with its own keys.
    fn set_zoom(&self, zoom: f64) {
        if let Some(attachment) = self.page.state.borrow().attachment.as_ref().filter(|_| self.page.place.is_some()) {
            self.session.browser.send("Embedder.zoom", json!({ "targetId": attachment.target, "zoom": zoom }));
            self.page.magnification.update(|(_, scale)| (zoom, scale));
        }
    }

    fn snapshot(&self) -> LocalBoxFuture<'_, Option<RgbImage>> {
        self.page.set_driven(true);
        let picture = self.page.call("Page.captureScreenshot", json!({ "format": "png", "optimizeForSpeed": true }));
        let metrics = self.page.call("Page.getLayoutMetrics", json!({}));
        Box::pin(async {
            let metrics = metrics.await?;
            let (css, device) = (&metrics["cssVisualViewport"], &metrics["visualViewport"]);
            let zoom = css["zoom"].as_f64().unwrap_or(1.0);
            let ratio = device["clientWidth"].as_f64()? / css["clientWidth"].as_f64()?;
            if !self.page.is_background {
                self.page.magnification.set((zoom, (100.0 * ratio / zoom).round() / 100.0));
            }
            // A pinch enlarges the picture and leaves the page's boxes as they are, so no mask would fit.
            let picture = picture.await.filter(|_| css["scale"] == 1 || css["scale"] == 1.0)?;
            let decode = move || {
                let png = BASE64_STANDARD.decode(picture["data"].as_str()?).ok()?;
                Some(image::load_from_memory_with_format(&png, ImageFormat::Png).ok()?.into_rgb8())
            };
            tokio::task::spawn_blocking(decode).await.ok()?
        })
    }

    fn take_focus(&self) {
        self.send_about_tab(if self.page.place.is_some() { "Embedder.focus" } else { "Target.activateTarget" });
    }

    fn feign_focus(&self) {
        self.page.set_driven(true);
    }

    fn return_to_user(&self) {
        self.page.set_driven(false);
    }

    fn move_pointer(&self, point: Point, dragging: bool) {
        self.page.move_pointer(point, dragging);
    }

    fn button(&self, point: Point, down: bool) {
        self.page.button(point, down);
    }

    fn press_key(&self, key: KeyInput) {
        self.page.press_key(key);
    }

    fn find(&self, words: &str, backwards: bool) {
        let is_new = std::mem::replace(&mut self.page.state.borrow_mut().last_sought, words.into()) != words;
        if !words.is_empty() {
            let (page, found) =
                (self.page.clone(), self.page.run(FIND, &[words.into(), backwards.into(), is_new.into()]));
            spawn(async move {
                let count = found.await.and_then(|count| count.as_u64()).unwrap_or_default();
                page.report(EngineEvent::MatchesCounted(count as u32));
            });
        }
    }

    fn print(&self) {
        drop(self.page.run("() => print()", &[]));
    }
}

//! The `WindowLayout` in Win32's child windows. The page's area is one, and each tab's view fills a child of that.

use std::cell::{Cell, RefCell};
use std::num::NonZeroIsize;
use std::rc::{Rc, Weak};

use muda::accelerator::{Accelerator, Code, Modifiers};
use tao::platform::windows::WindowExtWindows;
use tao::window::{Theme, Window};
use webview2_com::AcceleratorKeyPressedEventHandler;
use webview2_com::Microsoft::Web::WebView2::Win32::{
    COREWEBVIEW2_KEY_EVENT_KIND_KEY_DOWN, COREWEBVIEW2_KEY_EVENT_KIND_SYSTEM_KEY_DOWN,
};
use windows::Win32::Foundation::{HWND, RECT, WPARAM};
use windows::Win32::Graphics::Gdi::{CombineRgn, CreateRectRgn, DeleteObject, RGN_DIFF, SetWindowRgn};
use windows::Win32::System::Registry::{HKEY_CURRENT_USER, RRF_RT_REG_SZ, RegGetValueW};
use windows::Win32::UI::Input::KeyboardAndMouse::{self as keys, VIRTUAL_KEY};
use windows::Win32::UI::WindowsAndMessaging::{self as win32, HACCEL, MSG};
use windows::core::{PCWSTR, w};
use wry::raw_window_handle::{HandleError, HasWindowHandle, Win32WindowHandle, WindowHandle};
use wry::{WebView, WebViewBuilder, WebViewBuilderExtWindows, WebViewExtWindows};

use crate::engine::chromium::webview2::environment;
pub use crate::engine::chromium::webview2::{description, new_session};
use crate::engine::{EditCommand, Margins, TopLayer, WindowLayout};

pub const HAS_ENGINE: bool = true;
pub const DEFAULT_BROWSER_SETTINGS: &str = "ms-settings:defaultapps?registeredAppUser=PRIVIS";

/// A view that is hidden stops drawing, so one that is not to be seen lies this far to the left.
const OUT_OF_SIGHT: i32 = -30_000;

thread_local! {
    static SHORTCUTS: RefCell<Vec<Weak<Shortcuts>>> = RefCell::default();
}

#[derive(Clone)]
pub struct Container(pub HWND);

impl Container {
    pub fn of(window: &Window) -> Self {
        Self(HWND(window.hwnd() as _))
    }

    fn size(&self) -> (i32, i32) {
        let mut inside = RECT::default();
        // SAFETY: it writes one `RECT`, or fails for a window that has gone.
        unsafe { win32::GetClientRect(self.0, &mut inside) }.ok();
        (inside.right, inside.bottom)
    }

    /// Above its siblings.
    pub fn place(&self, (x, y): (i32, i32), (width, height): (i32, i32)) {
        // SAFETY: it fails for a window that has gone.
        unsafe { win32::SetWindowPos(self.0, Some(win32::HWND_TOP), x, y, width, height, win32::SWP_NOACTIVATE) }.ok();
    }

    pub fn raise(&self) {
        self.place((0, 0), self.size());
    }
}

impl HasWindowHandle for Container {
    fn window_handle(&self) -> Result<WindowHandle<'_>, HandleError> {
        let handle = Win32WindowHandle::new(NonZeroIsize::new(self.0.0 as isize).ok_or(HandleError::Unavailable)?);
        // SAFETY: Windows checks a window's handle at each use.
        Ok(unsafe { WindowHandle::borrow_raw(handle.into()) })
    }
}

/// It fills its parent, below that one's other children.
pub fn child_window(parent: &Container) -> windows::core::Result<Container> {
    let style = win32::WS_CHILD | win32::WS_VISIBLE | win32::WS_CLIPCHILDREN | win32::WS_CLIPSIBLINGS;
    let ((width, height), class, name) = (parent.size(), w!("STATIC"), PCWSTR::null());
    // SAFETY: the class is the system's own, and needs no further data.
    unsafe {
        win32::CreateWindowExW(
            Default::default(),
            class,
            name,
            style,
            0,
            0,
            width,
            height,
            Some(parent.0),
            None,
            None,
            None,
        )
    }
    .map(Container)
}

type Shortcut = (Accelerator, Box<dyn Fn()>);

struct Shortcuts {
    window: HWND,
    menu: RefCell<Option<muda::Menu>>,
    others: RefCell<Vec<Shortcut>>,
}

impl Shortcuts {
    fn take(&self, key: u32) -> bool {
        // SAFETY: it only reads the keyboard's state.
        let is_held = |key: VIRTUAL_KEY| unsafe { keys::GetKeyState(key.0.into()) } < 0;
        let modifiers = [
            (keys::VK_CONTROL, Modifiers::CONTROL),
            (keys::VK_SHIFT, Modifiers::SHIFT),
            (keys::VK_MENU, Modifiers::ALT),
        ];
        let held: Modifiers =
            modifiers.into_iter().filter(|(key, _)| is_held(*key)).map(|(_, modifier)| modifier).collect();
        let is_pressed = |keys: &Accelerator| {
            keys.modifiers() == held && virtual_key(keys.key()).is_some_and(|own| u32::from(own.0) == key)
        };
        if let Some((_, pressed)) = self.others.borrow().iter().find(|(keys, _)| is_pressed(keys)) {
            pressed();
            return true;
        }
        let Some(table) = self.menu.borrow().as_ref().map(muda::Menu::haccel) else { return false };
        let message = if held.contains(Modifiers::ALT) { win32::WM_SYSKEYDOWN } else { win32::WM_KEYDOWN };
        let press = MSG { hwnd: self.window, message, wParam: WPARAM(key as usize), ..MSG::default() };
        // SAFETY: the menu, which owns the table, is alive.
        unsafe { win32::TranslateAcceleratorW(self.window, HACCEL(table as _), &press) != 0 }
    }
}

fn virtual_key(code: Code) -> Option<VIRTUAL_KEY> {
    Some(match code {
        Code::F3 => keys::VK_F3,
        Code::F5 => keys::VK_F5,
        Code::KeyD => keys::VK_D,
        Code::Tab => keys::VK_TAB,
        Code::Equal => keys::VK_OEM_PLUS,
        Code::NumpadAdd => keys::VK_ADD,
        Code::NumpadSubtract => keys::VK_SUBTRACT,
        _ => return None,
    })
}

/// A view takes its keys in another process, so they never pass our message loop.
pub fn follow_shortcuts(view: &WebView) -> windows::core::Result<()> {
    // SAFETY: it fails for a window that has gone.
    let window = unsafe { win32::GetAncestor(view.hwnd(), win32::GA_ROOT) };
    let handler = AcceleratorKeyPressedEventHandler::create(Box::new(move |_, press| {
        let own = SHORTCUTS.with_borrow(|all| all.iter().filter_map(Weak::upgrade).find(|own| own.window == window));
        let Some((press, own)) = press.zip(own) else { return Ok(()) };
        let (mut kind, mut key) = Default::default();
        // SAFETY: the arguments are valid while the handler runs.
        unsafe {
            press.KeyEventKind(&mut kind)?;
            press.VirtualKey(&mut key)?;
            let is_down =
                [COREWEBVIEW2_KEY_EVENT_KIND_KEY_DOWN, COREWEBVIEW2_KEY_EVENT_KIND_SYSTEM_KEY_DOWN].contains(&kind);
            press.SetHandled(is_down && own.take(key))
        }
    }));
    // SAFETY: the controller keeps the handler.
    unsafe { view.controller().add_AcceleratorKeyPressed(&handler, &mut 0) }
}

pub fn is_default_browser() -> bool {
    let choice = w!(r"Software\Microsoft\Windows\Shell\Associations\UrlAssociations\https\UserChoice");
    let (mut name, mut bytes) = ([0u16; 64], 128);
    // SAFETY: no more than `bytes` are written.
    let read = unsafe {
        RegGetValueW(
            HKEY_CURRENT_USER,
            choice,
            w!("ProgId"),
            RRF_RT_REG_SZ,
            None,
            Some(name.as_mut_ptr().cast()),
            Some(&mut bytes),
        )
    };
    read.is_ok() && String::from_utf16_lossy(&name).starts_with("PRIVIS")
}

pub struct BrowserWindow {
    window: Container,
    page: Container,
    shortcuts: Rc<Shortcuts>,
    layer: Cell<TopLayer>,
    /// In the window's pixels: the page's top edge and its size.
    place: Cell<(i32, (i32, i32))>,
    /// The window's pixels for each CSS pixel of the interface.
    scale: Cell<f64>,
}

impl BrowserWindow {
    fn arrange(&self) {
        let (top, (width, height)) = self.place.get();
        self.page.place((if self.layer.get() == TopLayer::Page { 0 } else { OUT_OF_SIGHT }, top), (width, height));
        let flags = win32::SWP_NOMOVE | win32::SWP_NOZORDER | win32::SWP_NOACTIVATE;
        // SAFETY: each call fails for a window that has gone.
        unsafe {
            let first = win32::GetWindow(self.page.0, win32::GW_CHILD).ok();
            for tab in std::iter::successors(first, |tab| win32::GetWindow(*tab, win32::GW_HWNDNEXT).ok()) {
                win32::SetWindowPos(tab, None, 0, 0, width, height, flags).ok();
            }
        }
    }
}

impl WindowLayout for BrowserWindow {
    type Container = Container;

    fn interface_origin(scheme: &str) -> String {
        format!("http://{scheme}.app")
    }

    fn new(window: &Window) -> Self {
        let window = Container::of(window);
        let shortcuts = Rc::new(Shortcuts { window: window.0, menu: RefCell::default(), others: RefCell::default() });
        SHORTCUTS.with_borrow_mut(|all| all.push(Rc::downgrade(&shortcuts)));
        let page = child_window(&window).expect("a window that has just been made can have a child");
        let (layer, place) = (Cell::new(TopLayer::Interface), Cell::new((0, window.size())));
        let layout = Self { window, page, shortcuts, layer, place, scale: Cell::new(1.0) };
        layout.arrange();
        layout
    }

    fn set_menu(&self, menu: &muda::Menu) -> muda::Result<()> {
        self.shortcuts.menu.replace(Some(menu.clone()));
        // SAFETY: the window is alive.
        unsafe { menu.init_for_hwnd(self.window.0.0 as isize) }
    }

    fn on_shortcut(&self, keys: Accelerator, pressed: impl Fn() + 'static) {
        self.shortcuts.others.borrow_mut().push((keys, Box::new(pressed)));
    }

    fn build_interface(&self, window: &Window, builder: WebViewBuilder) -> anyhow::Result<WebView> {
        let builder = builder.with_environment(environment(None)?).with_browser_accelerator_keys(false);
        let view = builder.with_general_autofill_enabled(false).build(window)?;
        follow_shortcuts(&view)?;
        Ok(view)
    }

    fn page_container(&self) -> &Container {
        &self.page
    }

    fn place_page(&self, Margins { top, right, bottom, window_width }: Margins) {
        let (width, height) = self.window.size();
        self.scale.set(f64::from(width) / window_width);
        let [top, right, bottom] = [top, right, bottom].map(|margin| (margin * self.scale.get()).round() as i32);
        self.place.set((top, (width - right, height - top - bottom)));
        self.arrange();
    }

    fn cut_out(&self, area: Option<[f64; 4]>) {
        // SAFETY: the window takes over the region that it is given, and the other is deleted once.
        unsafe {
            let rest = area.map(|area| {
                let [x, y, width, height] = area.map(|length| (length * self.scale.get()).round() as i32);
                let y = y - self.place.get().0;
                let rest = CreateRectRgn(0, 0, i16::MAX.into(), i16::MAX.into());
                let hole = CreateRectRgn(x, y, x + width, y + height);
                CombineRgn(Some(rest), Some(rest), Some(hole), RGN_DIFF);
                DeleteObject(hole.into()).ok().ok();
                rest
            });
            SetWindowRgn(self.page.0, rest, true);
        }
    }

    fn show(&self, layer: TopLayer) {
        if self.layer.replace(layer) != layer {
            self.arrange();
        }
    }

    fn prefer_dark(&self, window: &Window, dark: Option<bool>) {
        window.set_theme(dark.map(|dark| if dark { Theme::Dark } else { Theme::Light }));
    }

    /// WebView2 has no call for it, so the command's keys are pressed.
    fn edit(&self, command: EditCommand) {
        let letter = match command {
            EditCommand::Undo => keys::VK_Z,
            EditCommand::Redo => keys::VK_Y,
            EditCommand::Cut => keys::VK_X,
            EditCommand::Copy => keys::VK_C,
            EditCommand::Paste => keys::VK_V,
            EditCommand::SelectAll => keys::VK_A,
        };
        let (down, up) = (Default::default(), keys::KEYEVENTF_KEYUP);
        for (key, way) in [(keys::VK_CONTROL, down), (letter, down), (letter, up), (keys::VK_CONTROL, up)] {
            // SAFETY: it takes no pointer.
            unsafe { keys::keybd_event(key.0 as u8, 0, way, 0) };
        }
    }
}

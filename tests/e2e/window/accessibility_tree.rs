//! Reads the window as a screen reader does, over AT-SPI. The program has no hook for tests.

use std::time::Duration;

use dbus::Path;
use dbus::blocking::Connection;
use dbus::blocking::stdintf::org_freedesktop_dbus::Properties;
use dbus::channel::Channel;

const ACCESSIBLE: &str = "org.a11y.atspi.Accessible";

/// Values of `AtspiRole`.
pub mod role {
    pub const CHECK_MENU_ITEM: u32 = 8;
    pub const COMBO_BOX: u32 = 11;
    pub const DIALOG: u32 = 16;
    pub const FILE_CHOOSER: u32 = 19;
    pub const IMAGE: u32 = 27;
    pub const MENU: u32 = 33;
    pub const MENU_BAR: u32 = 34;
    pub const MENU_ITEM: u32 = 35;
    pub const PASSWORD: u32 = 40;
    pub const BUTTON: u32 = 43;
    pub const TOGGLE_BUTTON: u32 = 62;
    pub const ENTRY: u32 = 79;
    pub const HEADING: u32 = 83;
    pub const LINK: u32 = 88;
    pub const DOCUMENT: u32 = 95;
    pub const CONTROLS: [u32; 9] =
        [CHECK_MENU_ITEM, COMBO_BOX, MENU, MENU_ITEM, PASSWORD, BUTTON, TOGGLE_BUTTON, ENTRY, LINK];
}

/// Bits of `AtspiStateType`.
pub mod state {
    pub const ACTIVE: u32 = 1 << 1;
    pub const CHECKED: u32 = 1 << 4;
    pub const ENABLED: u32 = 1 << 8;
    pub const FOCUSED: u32 = 1 << 12;
    pub const SELECTED: u32 = 1 << 23;
    pub const SHOWING: u32 = 1 << 25;
}

#[derive(Clone, Debug)]
pub struct Node {
    pub role: u32,
    pub name: String,
    pub text: String,
    pub children: Vec<Node>,
    states: u32,
    address: (String, Path<'static>),
}

impl Node {
    pub fn is(&self, states: u32) -> bool {
        self.states & states == states
    }

    pub fn is_same(&self, other: &Node) -> bool {
        self.address == other.address
    }

    /// Itself and everything in it, in reading order.
    pub fn all(&self) -> Vec<&Node> {
        std::iter::once(self).chain(self.children.iter().flat_map(Node::all)).collect()
    }

    pub fn find(&self, wanted: impl Fn(&Node) -> bool) -> Option<&Node> {
        self.all().into_iter().find(|node| wanted(node))
    }

    /// Every name and text in it, one a line.
    pub fn words(&self) -> String {
        let words = self.all().into_iter().flat_map(|node| [&node.name, &node.text]).filter(|word| !word.is_empty());
        let mut words: Vec<&str> = words.map(String::as_str).collect();
        words.dedup();
        words.join("\n")
    }
}

/// Each node costs several calls, and the closed menus hold half of all there are.
#[derive(Clone, Copy, PartialEq)]
pub enum Menus {
    Open,
    All,
}

pub struct Reader(Connection);

impl Reader {
    pub fn connect(bus: &str) -> Self {
        let mut channel = Channel::open_private(bus).unwrap();
        channel.register().unwrap();
        Self(channel.into())
    }

    /// Everything on the screen. What goes away while it is being read is left out.
    pub fn desktop(&self, menus: Menus) -> Option<Node> {
        self.read(("org.a11y.atspi.Registry".into(), "/org/a11y/atspi/accessible/root".into()), menus, false)
    }

    /// Its left, top, width and height on the screen.
    pub fn bounds(&self, node: &Node) -> Option<[i32; 4]> {
        let on_screen = (0u32,);
        let (bounds,): ((i32, i32, i32, i32),) =
            self.proxy(&node.address).method_call("org.a11y.atspi.Component", "GetExtents", on_screen).ok()?;
        Some(bounds.into())
    }

    /// Does what a click on it would.
    pub fn activate(&self, node: &Node) -> Option<()> {
        let (done,): (bool,) = self.proxy(&node.address).method_call("org.a11y.atspi.Action", "DoAction", (0,)).ok()?;
        done.then_some(())
    }

    fn proxy<'a>(&'a self, (bus, path): &'a (String, Path)) -> dbus::blocking::Proxy<'a, &'a Connection> {
        self.0.with_proxy(bus, path, Duration::from_secs(10))
    }

    fn read(&self, address: (String, Path<'static>), menus: Menus, in_menu_bar: bool) -> Option<Node> {
        let proxy = self.proxy(&address);
        let (role,): (u32,) = proxy.method_call(ACCESSIBLE, "GetRole", ()).ok()?;
        let (states,): (Vec<u32>,) = proxy.method_call(ACCESSIBLE, "GetState", ()).ok()?;
        let (interfaces,): (Vec<String>,) = proxy.method_call(ACCESSIBLE, "GetInterfaces", ()).ok()?;
        let name = proxy.get(ACCESSIBLE, "Name").ok()?;
        let (text,) = match interfaces.iter().find(|interface| interface.ends_with(".Text")) {
            Some(interface) => proxy.method_call(interface, "GetText", (0, -1)).ok()?,
            None => (String::new(),),
        };
        // `GetChildren` does not cross from the window's process into a view's.
        let is_closed = in_menu_bar && menus == Menus::Open && states[0] & state::SELECTED == 0;
        let count: i32 = if is_closed || [role::FILE_CHOOSER, role::DIALOG].contains(&role) {
            0
        } else {
            proxy.get(ACCESSIBLE, "ChildCount").ok()?
        };
        let children = (0..count)
            .filter_map(|index| proxy.method_call(ACCESSIBLE, "GetChildAtIndex", (index,)).ok())
            .filter_map(|(child,)| self.read(child, menus, role == role::MENU_BAR))
            .collect();
        Some(Node { role, name, text, children, states: states[0], address })
    }
}

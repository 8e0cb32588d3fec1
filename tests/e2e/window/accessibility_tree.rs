//! Reads the window as a screen reader does, over AT-SPI. The program has no hook for tests.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use dbus::arg::Variant;
use dbus::blocking::Connection;
use dbus::channel::Channel;
use dbus::{Message, MessageType, Path};

const ACCESSIBLE: &str = "org.a11y.atspi.Accessible";
const TEXT: &str = "org.a11y.atspi.Text";
/// A page that shows a dialog does not answer, and is left out after this long.
const LONGEST_SILENCE: Duration = Duration::from_secs(2);

/// A bus name and an object's path.
type Address = (String, Path<'static>);

/// Values of `AtspiRole`.
pub mod role {
    pub const CHECK_BOX: u32 = 7;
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
    pub const RADIO_BUTTON: u32 = 44;
    pub const TOGGLE_BUTTON: u32 = 62;
    pub const ENTRY: u32 = 79;
    pub const HEADING: u32 = 83;
    pub const LINK: u32 = 88;
    pub const DOCUMENT: u32 = 95;
    pub const CONTROLS: [u32; 11] = [
        CHECK_BOX,
        RADIO_BUTTON,
        CHECK_MENU_ITEM,
        COMBO_BOX,
        MENU,
        MENU_ITEM,
        PASSWORD,
        BUTTON,
        TOGGLE_BUTTON,
        ENTRY,
        LINK,
    ];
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
    address: Address,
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
        let address = ("org.a11y.atspi.Registry".into(), "/org/a11y/atspi/accessible/root".into());
        self.read(vec![Place { address, in_menu_bar: false }], menus).pop()?
    }

    /// Its left, top, width and height on the screen.
    pub fn bounds(&self, node: &Node) -> Option<[i32; 4]> {
        let on_screen = (0u32,);
        let (bounds,): ((i32, i32, i32, i32),) =
            self.proxy(&node.address).method_call("org.a11y.atspi.Component", "GetExtents", on_screen).ok()?;
        Some(bounds.into())
    }

    pub fn scroll_to(&self, node: &Node) -> Option<()> {
        let anywhere = (6u32,);
        self.proxy(&node.address).method_call("org.a11y.atspi.Component", "ScrollTo", anywhere).ok()
    }

    /// Does what a click on it would.
    pub fn activate(&self, node: &Node) -> Option<()> {
        let (done,): (bool,) = self.proxy(&node.address).method_call("org.a11y.atspi.Action", "DoAction", (0,)).ok()?;
        done.then_some(())
    }

    fn proxy<'a>(&'a self, (bus, path): &'a (String, Path)) -> dbus::blocking::Proxy<'a, &'a Connection> {
        self.0.with_proxy(bus, path, Duration::from_secs(10))
    }

    /// These nodes and all below them, a level at a time.
    fn read(&self, places: Vec<Place>, menus: Menus) -> Vec<Option<Node>> {
        if places.is_empty() {
            return Vec::new();
        }
        let property = |at, name| call(at, "org.freedesktop.DBus.Properties", "Get").append2(ACCESSIBLE, name);
        let questions = places.iter().flat_map(|Place { address, .. }| {
            let [role, state, interfaces] =
                ["GetRole", "GetState", "GetInterfaces"].map(|name| call(address, ACCESSIBLE, name));
            [role, state, interfaces, property(address, "Name"), property(address, "ChildCount")]
        });
        let replies = self.call_all(questions.collect());
        let outlines: Vec<_> = places
            .into_iter()
            .zip(replies.chunks(5))
            .map(|(place, replies)| Outline::of(place, replies, menus))
            .collect();

        let mut replies = self.call_all(outlines.iter().flatten().flat_map(Outline::questions).collect()).into_iter();
        let (mut nodes, mut below) = (Vec::new(), Vec::new());
        for outline in outlines {
            nodes.push(outline.map(|Outline { mut node, has_text, child_count }| {
                if has_text {
                    node.text = replies.next().flatten().and_then(|reply| reply.get1()).unwrap_or_default();
                }
                let children = replies.by_ref().take(child_count as usize).filter_map(|reply| reply?.get1());
                let (before, in_menu_bar) = (below.len(), node.role == role::MENU_BAR);
                below.extend(children.map(|address| Place { address, in_menu_bar }));
                (node, below.len() - before)
            }));
        }
        let mut below = self.read(below, menus).into_iter();
        let mut with_children =
            |(node, count)| Node { children: below.by_ref().take(count).flatten().collect(), ..node };
        nodes.into_iter().map(|node| node.map(&mut with_children)).collect()
    }

    /// Sends every call before it waits for any, since a look at the screen takes thousands. A failed one gives `None`.
    fn call_all(&self, calls: Vec<Message>) -> Vec<Option<Message>> {
        let channel = self.0.channel();
        let serials: Vec<u32> = calls.into_iter().map(|call| channel.send(call).unwrap()).collect();
        let (mut replies, mut last_reply) = (HashMap::new(), Instant::now());
        while replies.len() < serials.len() && last_reply.elapsed() < LONGEST_SILENCE {
            let Some(reply) = channel.blocking_pop_message(Duration::from_millis(100)).unwrap() else { continue };
            if let Some(serial) = reply.get_reply_serial().filter(|serial| serials.binary_search(serial).is_ok()) {
                replies.insert(serial, reply);
                last_reply = Instant::now();
            }
        }
        let succeeded = |reply: &Message| reply.msg_type() == MessageType::MethodReturn;
        serials.iter().map(|serial| replies.remove(serial).filter(succeeded)).collect()
    }
}

struct Place {
    address: Address,
    in_menu_bar: bool,
}

/// A node that still lacks its text and its children.
struct Outline {
    node: Node,
    has_text: bool,
    child_count: i32,
}

impl Outline {
    fn of(Place { address, in_menu_bar }: Place, replies: &[Option<Message>], menus: Menus) -> Option<Self> {
        let [Some(role), Some(states), Some(interfaces), Some(name), Some(child_count)] = replies else { return None };
        let (role, states) = (role.get1()?, *states.get1::<Vec<u32>>()?.first()?);
        let is_closed = in_menu_bar && menus == Menus::Open && states & state::SELECTED == 0;
        let is_skipped = is_closed || [role::FILE_CHOOSER, role::DIALOG].contains(&role);
        let name = name.get1::<Variant<String>>()?.0;
        Some(Self {
            node: Node { role, name, text: String::new(), children: Vec::new(), states, address },
            has_text: interfaces.get1::<Vec<&str>>()?.contains(&TEXT),
            child_count: if is_skipped { 0 } else { child_count.get1::<Variant<i32>>()?.0.max(0) },
        })
    }

    /// `GetChildren` does not cross from the window's process into a view's.
    fn questions(&self) -> impl Iterator<Item = Message> {
        let text = self.has_text.then(|| call(&self.node.address, TEXT, "GetText").append2(0, -1));
        let child = |index| call(&self.node.address, ACCESSIBLE, "GetChildAtIndex").append1(index);
        text.into_iter().chain((0..self.child_count).map(child))
    }
}

fn call((bus, path): &Address, interface: &str, method: &str) -> Message {
    Message::new_method_call(bus, path, interface, method).unwrap()
}

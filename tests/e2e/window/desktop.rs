//! A desktop of the test's own, with PRIVIS on it, and a user who has a mouse, a keyboard and patience.

use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{ChildStdin, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

use super::accessibility_tree::state::{ACTIVE, ENABLED, FOCUSED, SHOWING};
use super::accessibility_tree::{Menus, Node, Reader, role};
use crate::harness::{Child, Display, Process, Server, privis, under};

const PATIENCE: Duration = Duration::from_secs(30);
const GLANCE: Duration = Duration::from_millis(100);
const BUS_RULES: &str = "/usr/share/defaults/at-spi2/accessibility.conf";

/// One look at the screen.
pub struct Screen {
    pub everything: Node,
    /// The app's own view.
    pub interface: Node,
    /// The words of the page, while one shows.
    pub page: String,
}

impl Screen {
    /// The panel's open question, with this heading.
    pub fn question(&self, heading: &str) -> Option<&Node> {
        self.interface.find(|node| node.name == heading && !node.children.is_empty())
    }

    pub fn says(&self, words: &str) -> bool {
        self.interface.words().contains(words)
    }

    pub fn is_at(&self, address: &str) -> bool {
        self.field("Address").is_some_and(|field| field.text == address)
    }

    /// Their titles, from the left.
    pub fn tabs(&self) -> Vec<&str> {
        let strip = self.interface.find(|node| node.name == "Tabs").map(Node::all).unwrap_or_default();
        strip.into_iter().filter_map(|node| node.name.strip_prefix("Close ")).collect()
    }

    pub fn field(&self, name: &str) -> Option<&Node> {
        self.everything.find(|node| node.role == role::ENTRY && node.name == name)
    }
}

/// The fields end in this order.
pub struct Desktop {
    program: Option<Child>,
    environment: Vec<(&'static str, String)>,
    wrapper: Vec<String>,
    reader: Reader,
    menus: Menus,
    services: Vec<Child>,
    /// Has nothing, so that a window which misses a model asks no hub for it.
    mirror: Server,
    display: Display,
    folder: TempDir,
}

impl Desktop {
    pub fn new() -> Self {
        let (display, folder) = (Display::start(), tempfile::tempdir().unwrap());
        let bus = format!("unix:path={}/bus", folder.path().display());
        let environment = vec![
            ("DISPLAY", display.name.clone()),
            ("AT_SPI_BUS_ADDRESS", bus.clone()),
            ("DBUS_SESSION_BUS_ADDRESS", "disabled:".into()),
            ("XDG_CONFIG_HOME", folder.path().display().to_string()),
            ("XDG_DATA_HOME", folder.path().display().to_string()),
        ];
        let service = |program: &str, arguments: &[&str]| {
            let mut command = Command::new(program);
            command.args(arguments).envs(environment.clone()).stdout(Stdio::piped()).stderr(Stdio::null());
            let mut child = Child(command.spawn().unwrap_or_else(|_| panic!("{program} is installed by `make test`")));
            // Each prints a line when it is ready. The pipe stays open for whatever follows.
            BufReader::new(child.0.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
            child
        };
        let services = vec![
            service("dbus-daemon", &["--config-file", BUS_RULES, "--address", &bus, "--print-address", "--nofork"]),
            service("openbox", &["--sm-disable", "--startup", "echo ready"]),
        ];
        let mirror = Server::bind("127.0.0.1").serve(axum::Router::new());
        Self {
            program: None,
            menus: Menus::Open,
            wrapper: Vec::new(),
            environment,
            reader: Reader::connect(&bus),
            services,
            mirror,
            display,
            folder,
        }
    }

    pub fn env(mut self, name: &'static str, value: &str) -> Self {
        self.environment.push((name, value.into()));
        self
    }

    /// Starts the program through another that slows it down, such as `valgrind`.
    pub fn under(mut self, wrapper: &[&str]) -> Self {
        self.wrapper = wrapper.iter().map(|word| word.to_string()).collect();
        self
    }

    /// With an unlocked keyring of its own, on the bus that it has already.
    pub fn with_keyring(self) -> Self {
        let bus = format!("unix:path={}", self.path("bus").display());
        let mut desktop = self.env("DBUS_SESSION_BUS_ADDRESS", &bus);
        let mut command = Command::new("gnome-keyring-daemon");
        command
            .args(["--foreground", "--unlock", "--components=secrets", "--control-directory"])
            .arg(desktop.path("keys"));
        command.envs(desktop.environment.clone()).env("HOME", desktop.folder.path());
        let started = command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn();
        let mut daemon = Child(started.expect("gnome-keyring is installed by `make test`"));
        daemon.0.stdin.take().unwrap().write_all(b"only-for-tests").unwrap();
        desktop.services.push(daemon);
        desktop.wait("the keyring", || desktop.path("keyrings/login.keyring").exists().then_some(()));
        desktop
    }

    /// With a headless Weston in place of X11. It has no mouse and no keyboard, so only `activate` works there.
    pub fn on_wayland(self, scale: u32) -> Self {
        let folder = self.folder.path().display().to_string();
        let mut desktop = self.env("XDG_RUNTIME_DIR", &folder);
        let mut weston = Command::new("weston");
        weston.args(["--backend=headless-backend.so", "--use-pixman", "--no-config", "--socket=wayland-test"]);
        weston.args(["--width=1600", "--height=1000", "--idle-time=0", &format!("--scale={scale}")]);
        let started = weston.envs(desktop.environment.clone()).stderr(Stdio::null()).spawn();
        desktop.services.push(Child(started.expect("Weston is installed by `make test-desktops`")));
        desktop.wait("Weston", || desktop.path("wayland-test").exists().then_some(()));
        desktop.env("WAYLAND_DISPLAY", "wayland-test").env("GDK_BACKEND", "wayland")
    }

    /// The program's standard input and output.
    pub fn pipes(&mut self) -> (ChildStdin, ChildStdout) {
        let program = &mut self.program.as_mut().unwrap().0;
        (program.stdin.take().unwrap(), program.stdout.take().unwrap())
    }

    /// Writes one of the stored files before the start.
    pub fn with_file(self, name: &str, contents: &str) -> Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Starts `privis`, and waits until its interface has the keyboard.
    pub fn start(self, arguments: &[&str]) -> Self {
        let desktop = self.launch(arguments);
        desktop.until("the window", |screen| {
            screen.interface.find(|node| node.role == role::ENTRY && node.is(FOCUSED)).is_some()
        });
        desktop
    }

    pub fn launch(mut self, arguments: &[&str]) -> Self {
        let mut command = self.command(arguments);
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        command.stderr(std::fs::File::create(self.path("stderr")).unwrap());
        self.program = Some(Child(command.spawn().unwrap()));
        self
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = under(&self.wrapper, privis(&self.path("home")));
        command.args(arguments).env("PRIVIS_MODELS_MIRROR", &self.mirror.origin).envs(self.environment.clone());
        command.env_remove("NO_AT_BRIDGE").current_dir(self.folder.path());
        command
    }

    /// Quits by the shortcut, which must end the process cleanly.
    pub fn quit(mut self) -> Self {
        self.press("ctrl+q");
        self.end();
        self
    }

    /// Starts the program once more, which must end by itself.
    pub fn start_again(&self, arguments: &[&str]) {
        let mut again = Child(self.command(arguments).spawn().unwrap());
        assert!(self.wait("the second start to end", || again.0.try_wait().unwrap()).success());
    }

    /// Gives the desktop another program for this kind of file or link. It only writes what it is given into `opened`.
    pub fn with_program_for(self, kind: &str) -> Self {
        let script = format!("echo \"$1\" > {}", self.path("opened").display());
        let entry =
            format!("[Desktop Entry]\nType=Application\nName=Other\nExec=sh {} %u", self.path("other.sh").display());
        let choice =
            format!("[Default Applications]\n{kind}=other.desktop\n[Added Associations]\n{kind}=other.desktop;");
        self.with_file("other.sh", &script)
            .with_file("applications/other.desktop", &entry)
            .with_file("mimeapps.list", &choice)
    }

    /// What that program has been given.
    pub fn opened(&self) -> String {
        self.wait("the other program", || {
            std::fs::read_to_string(self.path("opened")).ok()?.strip_suffix('\n').map(String::from)
        })
    }

    pub fn with_downloads(self) -> Self {
        let folders = format!("XDG_DOWNLOAD_DIR=\"{}\"", self.path("saved").display());
        self.with_file("user-dirs.dirs", &folders)
    }

    pub fn kill(mut self) -> Self {
        self.program.take();
        self
    }

    /// Saves the screen for a person to look at, where `SCREENSHOTS` names a folder.
    pub fn screenshot(&self, name: &str) {
        if let Some(folder) = std::env::var_os("SCREENSHOTS") {
            std::thread::sleep(Duration::from_millis(700));
            self.display.screen().save(PathBuf::from(folder).join(format!("{name}.png"))).unwrap();
        }
    }

    /// Waits for the process to end cleanly.
    pub fn end(&mut self) {
        let mut program = self.program.take().unwrap();
        let status = self.wait("the process to end", || program.0.try_wait().unwrap());
        assert!(status.success(), "{status}: {}", std::fs::read_to_string(self.path("stderr")).unwrap());
    }

    /// Its screens hold the items of closed menus too.
    pub fn reading_menus(mut self) -> Self {
        self.menus = Menus::All;
        self
    }

    pub fn look(&self) -> Option<Screen> {
        let everything = self.reader.desktop(self.menus)?;
        let documents: Vec<&Node> = everything.all().into_iter().filter(|node| node.role == role::DOCUMENT).collect();
        let (interfaces, pages): (Vec<&Node>, Vec<&Node>) =
            documents.into_iter().partition(|node| node.name == "PRIVIS");
        let (interface, page) = ((*interfaces.last()?).clone(), pages.iter().map(|page| page.words()).collect());
        Some(Screen { everything, interface, page })
    }

    #[track_caller]
    pub fn wait<T>(&self, what: &str, mut found: impl FnMut() -> Option<T>) -> T {
        let began = Instant::now();
        let patience = if self.wrapper.is_empty() { PATIENCE } else { 10 * PATIENCE };
        while began.elapsed() < patience {
            let has_died =
                self.program.as_ref().is_some_and(|program| Process(program.0.id()).resident_mib().is_none());
            match found() {
                Some(found) => return found,
                None if has_died => break,
                None => {}
            }
            std::thread::sleep(GLANCE);
        }
        let shown = self.reader.desktop(self.menus).map(|desktop| desktop.words()).unwrap_or_default();
        let stderr = std::fs::read_to_string(self.path("stderr")).unwrap_or_default();
        panic!("gave up waiting for {what}. On the screen:\n{shown}\nOn standard error:\n{stderr}");
    }

    #[track_caller]
    pub fn until(&self, what: &str, holds: impl Fn(&Screen) -> bool) -> Screen {
        self.wait(what, || self.look().filter(&holds))
    }

    /// Waits until the interface says this.
    #[track_caller]
    pub fn see(&self, words: &str) -> Screen {
        self.until(words, |screen| screen.says(words))
    }

    #[track_caller]
    pub fn see_page(&self, words: &str) -> Screen {
        self.until(words, |screen| screen.page.contains(words))
    }

    /// Where the control of this name is, once it can be clicked and has come to rest.
    #[track_caller]
    pub fn bounds(&self, name: &str) -> [i32; 4] {
        let mut before = None;
        self.wait(name, || {
            let desktop = self.reader.desktop(self.menus)?;
            let usable = |node: &Node| role::CONTROLS.contains(&node.role) && node.is(ENABLED);
            let named = |states| {
                let exact = desktop.find(|node| usable(node) && node.is(states) && node.name == name);
                exact.or_else(|| desktop.find(|node| usable(node) && node.is(states) && node.name.starts_with(name)))
            };
            let Some(shown) = named(SHOWING) else { return self.reader.scroll_to(named(0)?).and(None) };
            let now = self.reader.bounds(shown)?;
            before.replace(now).filter(|before| *before == now)
        })
    }

    #[track_caller]
    pub fn point_at(&self, name: &str) {
        let [x, y, width, height] = self.bounds(name);
        self.xdotool(&["mousemove", &(x + width / 2).to_string(), &(y + height / 2).to_string()]);
    }

    #[track_caller]
    pub fn click(&self, name: &str) {
        self.click_with(1, name);
    }

    #[track_caller]
    pub fn click_with(&self, button: u8, name: &str) {
        self.point_at(name);
        self.xdotool(&["click", &button.to_string()]);
    }

    /// As a screen reader does it, without the mouse. A menu need not be open.
    #[track_caller]
    pub fn activate(&self, name: &str) {
        let wanted = |node: &Node| role::CONTROLS.contains(&node.role) && node.is(ENABLED) && node.name == name;
        self.wait(name, || self.reader.activate(self.reader.desktop(Menus::All)?.find(wanted)?));
    }

    #[track_caller]
    pub fn choose(&self, menu: &str, item: &str) {
        self.click(menu);
        self.click(item);
    }

    pub fn drag(&self, from: [i32; 2], to: [i32; 2]) {
        let ([x, y], [far_x, far_y]) = (from.map(|at| at.to_string()), to.map(|at| at.to_string()));
        self.xdotool(&[
            "mousemove",
            &x,
            &y,
            "mousedown",
            "1",
            "mousemove",
            &far_x,
            &far_y,
            "sleep",
            "0.2",
            "mouseup",
            "1",
        ]);
    }

    pub fn resize(&self, width: u32, height: u32) {
        self.xdotool(&["getactivewindow", "windowsize", "--sync", &width.to_string(), &height.to_string()]);
    }

    pub fn pixel(&self, x: i32, y: i32) -> [u8; 3] {
        self.display.screen().get_pixel(x as u32, y as u32).0
    }

    /// The stored files that hold this text, in either of the encodings that WebKit writes.
    pub fn files_holding(&self, text: &str) -> Vec<PathBuf> {
        fn files(path: PathBuf) -> Vec<PathBuf> {
            path.read_dir()
                .map_or(vec![path], |entries| entries.flat_map(|entry| files(entry.unwrap().path())).collect())
        }
        let holds = |path: &PathBuf| {
            let bytes = std::fs::read(path).unwrap_or_default();
            String::from_utf8_lossy(&bytes).replace('\0', "").to_lowercase().contains(&text.to_lowercase())
        };
        files(self.folder.path().into()).into_iter().filter(holds).collect()
    }

    pub fn press(&self, keys: &str) {
        self.xdotool(&["key", keys]);
    }

    /// Clicks the field of this name and types into it, unseen.
    #[track_caller]
    pub fn enter(&self, name: &str, text: &str) {
        self.click(name);
        self.until(name, |screen| {
            screen.everything.find(|node| node.name.starts_with(name) && node.is(FOCUSED)).is_some()
        });
        self.press("ctrl+a");
        self.keys(&text.replace('\n', "\r"));
    }

    pub fn keys(&self, text: &str) {
        self.xdotool(&["type", "--", text]);
    }

    /// Replaces the text of the field of this name, once that has the keyboard.
    #[track_caller]
    pub fn type_in(&self, name: &str, text: &str) {
        self.until(name, |screen| screen.field(name).is_some_and(|field| field.is(FOCUSED)));
        self.press("ctrl+a");
        self.keys(text);
        self.until(text, |screen| screen.field(name).is_some_and(|field| field.text == text));
    }

    #[track_caller]
    pub fn give_goal(&self, goal: &str) {
        self.click("Goal");
        self.type_in("Goal", goal);
        self.press("Return");
    }

    #[track_caller]
    pub fn go_to(&self, address: &str) {
        self.click("Address");
        self.type_in("Address", address);
        self.press("Return");
    }

    /// Names a file in the dialog that is opening.
    #[track_caller]
    pub fn choose_file(&self, path: &std::path::Path) {
        let dialog = |screen: &Screen| screen.everything.find(|node| node.role == role::FILE_CHOOSER).cloned();
        self.until("a file dialog", |screen| dialog(screen).is_some_and(|dialog| dialog.is(ACTIVE)));
        // A slash turns a dialog for opening into a field for a path, which drops keys until the program has drawn it.
        self.press("slash");
        std::thread::sleep(Duration::from_secs(1));
        self.until("the dialog to answer", |screen| dialog(screen).is_some());
        self.press("ctrl+a");
        self.xdotool(&["type", "--delay", "40", "--", path.to_str().unwrap()]);
        // GTK ignores Enter while it is still reading the folder. One too many would press the button behind the dialog.
        let mut pressed: Option<Instant> = None;
        self.wait("the dialog to close", || {
            let is_due = pressed.is_none_or(|pressed| pressed.elapsed() > Duration::from_secs(3));
            let Some(dialog) = dialog(&self.look()?) else { return Some(()) };
            if is_due && dialog.is(ACTIVE) {
                self.press("Return");
                pressed = Some(Instant::now());
            }
            None
        });
    }

    fn xdotool(&self, arguments: &[&str]) {
        // Without a locale, as on a fresh system, xdotool types only ASCII.
        let environment = [("DISPLAY", self.display.name.as_str()), ("LC_ALL", "C.UTF-8")];
        let status = Command::new("xdotool").args(arguments).envs(environment).status();
        assert!(status.expect("xdotool is installed by `make test`").success());
    }
}

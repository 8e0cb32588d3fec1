//! The running program and its descendants, as `/proc` shows them.

/// Signals go only to a process that a test started, or to one of its descendants.
#[derive(Clone, Copy)]
pub struct Process(pub u32);

impl Process {
    /// Empty once it has ended.
    pub fn file(self, name: &str) -> String {
        std::fs::read_to_string(format!("/proc/{}/{name}", self.0)).unwrap_or_default()
    }

    /// Itself first.
    pub fn tree(self) -> Vec<Self> {
        let all =
            std::fs::read_dir("/proc").unwrap().filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok());
        let parents: Vec<_> = all.map(|id| (Self(id), Self(id).status("PPid"))).collect();
        let (mut tree, mut next) = (vec![self], 0);
        while let Some(&Self(id)) = tree.get(next) {
            tree.extend(parents.iter().filter(|(_, parent)| *parent == Some(id.into())).map(|(child, _)| *child));
            next += 1;
        }
        tree
    }

    /// The one process that runs the page's scripts. The alignment check has another, which must end with it.
    pub fn page(self) -> Self {
        let alone = (0..1200).find_map(|_| {
            let mut pages = self.tree().into_iter().filter(|it| it.file("comm").starts_with("WebKitWebProc"));
            let only = pages.next().filter(|_| pages.next().is_none());
            only.or_else(|| {
                std::thread::sleep(std::time::Duration::from_millis(50));
                None
            })
        });
        alone.expect("one process for pages")
    }

    /// `None` once it has ended.
    pub fn resident_mib(self) -> Option<u64> {
        Some(self.status("VmRSS")? >> 10)
    }

    pub fn signal(self, signal: i32) {
        // SAFETY: the call takes no pointer.
        unsafe { libc::kill(self.0 as i32, signal) };
    }

    fn status(self, name: &str) -> Option<u64> {
        self.file("status").lines().find_map(|line| line.strip_prefix(name))?.split_whitespace().nth(1)?.parse().ok()
    }
}

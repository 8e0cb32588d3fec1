//! The user's Downloads folder, and the name under which a file is saved there.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub fn folder() -> PathBuf {
    dirs::download_dir().unwrap_or_else(|| dirs::home_dir().unwrap_or_default().join("Downloads"))
}

/// Whole or not at all, and never over another file.
pub fn save(suggested: &str, bytes: &[u8]) -> io::Result<PathBuf> {
    let folder = folder();
    std::fs::create_dir_all(&folder)?;
    let mut draft = tempfile::NamedTempFile::new_in(&folder)?;
    draft.write_all(bytes)?;
    let path = free_path(&folder, suggested);
    draft.persist_noclobber(&path)?;
    Ok(path)
}

/// The site chooses the name, so it may neither leave the folder nor hide in it.
pub fn free_path(folder: &Path, suggested: &str) -> PathBuf {
    let name = suggested
        .rsplit(std::path::is_separator)
        .next()
        .map(|name| name.trim_start_matches('.'))
        .filter(|name| !name.is_empty());
    let name = name.unwrap_or("download");
    let (stem, ending) = name.split_at(name.find('.').unwrap_or(name.len()));
    let names = std::iter::once(name.to_owned()).chain((2..).map(|copy| format!("{stem} ({copy}){ending}")));
    names.map(|name| folder.join(name)).find(|path| !path.exists()).expect("the names never end")
}

#[cfg(test)]
mod tests {
    use super::free_path;

    #[test]
    fn a_download_stays_in_its_folder_and_replaces_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| free_path(folder.path(), name);
        std::fs::write(path("bill.tar.gz"), "").unwrap();
        assert_eq!(path("bill.tar.gz"), folder.path().join("bill (2).tar.gz"));
        assert_eq!(path("../../.profile"), folder.path().join("profile"));
        assert_eq!(path(".."), folder.path().join("download"));
    }
}

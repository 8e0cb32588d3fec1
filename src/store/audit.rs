//! The audit trail: what was sent where, and what was approved and done. One SQLite table.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{anyhow, ensure};
use rusqlite::{Connection, Row, params};
use rusqlite_migration::{M, Migrations};
use serde::Serialize;

use super::atomic_files::{self, unwritable};
use super::error::StoreError;
use crate::tables::inert;

/// The format's version is the number of these that have run, which SQLite keeps as `user_version`.
const MIGRATIONS: [&str; 2] = [
    "CREATE TABLE entries (
    id INTEGER PRIMARY KEY,
    time TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')),
    task TEXT NOT NULL, origin TEXT NOT NULL, goal TEXT NOT NULL, model TEXT NOT NULL,
    event TEXT NOT NULL, detail TEXT NOT NULL, result TEXT NOT NULL, hidden TEXT NOT NULL
)",
    "ALTER TABLE entries ADD COLUMN level TEXT NOT NULL DEFAULT '';
    ALTER TABLE entries ADD COLUMN reason TEXT NOT NULL DEFAULT ''",
];
const COLUMNS: [&str; 11] =
    ["time", "task", "origin", "goal", "model", "event", "detail", "result", "hidden", "level", "reason"];
/// Fields are only ever added to an export, so it does not follow the table's version.
const EXPORT_VERSION: u32 = 1;
const PATIENCE: Duration = Duration::from_secs(10);

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct AuditEntry {
    /// In UTC. It is set when the entry is stored.
    pub time: String,
    pub task: String,
    pub origin: String,
    pub goal: String,
    pub model: String,
    pub event: String,
    pub detail: String,
    pub result: String,
    /// Counts by category.
    pub hidden: BTreeMap<String, u32>,
    /// Of a request that was sent, its privacy level and why it had that one.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub level: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub reason: String,
}

impl AuditEntry {
    pub fn of_a_new_task() -> Self {
        Self { task: format!("t{}", &super::encryption::random_id()[..12]), ..Self::default() }
    }

    fn from_row(row: &Row) -> rusqlite::Result<Self> {
        let [time, task, origin, goal, model, event, detail, result, hidden, level, reason] =
            COLUMNS.map(|name| row.get(name));
        let hidden = hidden.map(|counts: String| serde_json::from_str(&counts).unwrap_or_default())?;
        let (time, task, origin, goal, model) = (time?, task?, origin?, goal?, model?);
        let (event, detail, result, level, reason) = (event?, detail?, result?, level?, reason?);
        Ok(Self { time, task, origin, goal, model, event, detail, result, hidden, level, reason })
    }
}

#[derive(Clone)]
pub struct AuditTrail {
    path: PathBuf,
}

impl AuditTrail {
    pub fn in_folder(folder: &Path) -> Self {
        Self { path: folder.join("audit.sqlite") }
    }

    pub fn append(&self, entries: &[AuditEntry]) -> anyhow::Result<()> {
        self.with(|database| {
            let together = database.transaction()?;
            let insert =
                format!("INSERT INTO entries ({}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", COLUMNS[1..].join(", "));
            for AuditEntry { task, origin, goal, model, event, detail, result, hidden, level, reason, .. } in entries {
                let hidden = serde_json::to_string(hidden)?;
                together.execute(
                    &insert,
                    params![task, origin, goal, model, event, detail, result, hidden, level, reason],
                )?;
            }
            Ok(together.commit()?)
        })
    }

    /// The newest entries that hold every word, in any letter case.
    pub fn search(&self, words: &str, most: usize) -> anyhow::Result<Vec<AuditEntry>> {
        if !self.path.exists() {
            return Ok(Vec::new());
        }
        let words = words.to_lowercase();
        self.with(|database| {
            let text = COLUMNS.join(" || ' ' || ");
            let mut query = database.prepare(&format!("SELECT *, {text} AS text FROM entries ORDER BY id DESC"))?;
            let (mut rows, mut found) = (query.query([])?, Vec::new());
            while found.len() < most
                && let Some(row) = rows.next()?
            {
                // SQLite folds the case of ASCII alone.
                let text = row.get::<_, String>("text")?.to_lowercase();
                if words.split_whitespace().all(|word| text.contains(word)) {
                    found.push(AuditEntry::from_row(row)?);
                }
            }
            Ok(found)
        })
    }

    pub fn json(&self) -> anyhow::Result<Vec<u8>> {
        let entries: Vec<_> = self.search("", usize::MAX)?.into_iter().rev().collect();
        Ok(serde_json::to_vec_pretty(&serde_json::json!({ "version": EXPORT_VERSION, "entries": entries }))?)
    }

    pub fn csv(&self) -> anyhow::Result<Vec<u8>> {
        // Without the mark, Excel reads Hindi as Latin letters.
        let mut table = csv::Writer::from_writer(Vec::from("\u{feff}"));
        table.write_record(COLUMNS)?;
        for entry in self.search("", usize::MAX)?.into_iter().rev() {
            let AuditEntry { time, task, origin, goal, model, event, detail, result, hidden, level, reason } = entry;
            let hidden = hidden.iter().map(|(category, count)| format!("{category} {count}")).collect::<Vec<_>>();
            let cells = [time, task, origin, goal, model, event, detail, result, hidden.join(", "), level, reason];
            table.write_record(cells.map(inert))?;
        }
        Ok(table.into_inner()?)
    }

    pub fn clear(&self) -> anyhow::Result<()> {
        self.with(|database| Ok(database.execute_batch("DELETE FROM entries; VACUUM")?))
    }

    fn with<T>(&self, work: impl FnOnce(&mut Connection) -> anyhow::Result<T>) -> anyhow::Result<T> {
        // Migrations read the version before they begin to write, so two copies must not run them at once.
        let lock = atomic_files::lock(&self.path).map_err(unwritable(&self.path))?;
        if !self.path.exists() {
            crate::platform::make_private_file(&self.path).map_err(unwritable(&self.path))?;
        }
        let open = || {
            let mut database = Connection::open(&self.path)?;
            database.busy_timeout(PATIENCE)?;
            database.pragma_update(None, "secure_delete", true)?;
            let version: u32 = database.pragma_query_value(None, "user_version", |row| row.get(0))?;
            ensure!(version as usize <= MIGRATIONS.len(), StoreError::NewerAudit);
            ensure!(is_whole(&mut database, &self.path)?, StoreError::AuditCutShort);
            Migrations::new(MIGRATIONS.map(M::up).into()).to_latest(&mut database)?;
            drop(lock);
            work(&mut database)
        };
        open().map_err(|error| anyhow!(StoreError::AuditUnusable { path: self.path.clone(), cause: error }))
    }
}

/// SQLite reads a page that is cut short as if zeros followed, and would write on from there.
fn is_whole(database: &mut Connection, path: &Path) -> anyhow::Result<bool> {
    // The lock keeps another copy from growing the file between the two readings.
    let reading = database.transaction()?;
    let size = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size";
    Ok(reading.query_row(size, [], |row| row.get::<_, u64>(0))? == path.metadata()?.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stored() -> (tempfile::TempDir, AuditTrail) {
        let home = tempfile::tempdir().unwrap();
        let trail = AuditTrail::in_folder(home.path());
        std::fs::write(&trail.path, include_bytes!("../../fixtures/audit/v1.sqlite")).unwrap();
        (home, trail)
    }

    fn with_goal(goal: &str) -> AuditEntry {
        AuditEntry { goal: goal.into(), ..AuditEntry::of_a_new_task() }
    }

    #[test]
    fn version_1_opens_whole() {
        let exported: serde_json::Value = serde_json::from_slice(&stored().1.json().unwrap()).unwrap();
        let expected: serde_json::Value = serde_json::from_str(include_str!("../../fixtures/audit/v1.json")).unwrap();
        assert_eq!(exported, expected);
    }

    #[test]
    fn either_version_keeps_the_level_of_a_request() {
        let (_home, trail) = stored();
        trail
            .append(&[AuditEntry { level: "strict".into(), reason: "chosen-for-site".into(), ..with_goal("Pay") }])
            .unwrap();
        assert!(trail.csv().unwrap().ends_with(b",strict,chosen-for-site\n"));
        std::fs::write(&trail.path, include_bytes!("../../fixtures/audit/v2.sqlite")).unwrap();
        let found = trail.search("personal", 10).unwrap();
        assert_eq!((found.len(), &*found[0].level, &*found[0].reason), (1, "personal", "account-control"));
    }

    #[test]
    fn a_search_takes_its_words_as_text() {
        let (_home, trail) = stored();
        trail.append(&[with_goal("Écrire 100% à NAME_1")]).unwrap();
        for (words, count) in [("", 5), (" DENIED  bank ", 2), ("écrire", 1), ("%", 1), ("' OR 1=1 --", 0)] {
            assert_eq!(trail.search(words, 10).unwrap().len(), count, "{words}");
        }
    }

    #[test]
    fn a_spreadsheet_runs_no_cell() {
        let home = tempfile::tempdir().unwrap();
        let trail = AuditTrail::in_folder(home.path());
        let goals = ["=cmd|' /C calc'!A0", " +1+A1", "@SUM(A1)", "\t=1", "007", "1e5", "say \"a,\nb\""];
        trail.append(&goals.map(with_goal)).unwrap();
        let csv = trail.csv().unwrap();
        let cells: Vec<_> =
            csv::Reader::from_reader(&csv[..]).records().map(|row| row.unwrap()[3].to_owned()).collect();
        assert_eq!(cells, goals.map(|goal| if goal.starts_with("say") { goal.into() } else { format!("'{goal}") }));
    }

    #[test]
    fn clearing_leaves_no_trace_in_the_file() {
        let (_home, trail) = stored();
        let holds_origin = || String::from_utf8_lossy(&std::fs::read(&trail.path).unwrap()).contains("bank.example");
        assert!(holds_origin());
        trail.clear().unwrap();
        assert!(!holds_origin() && trail.search("", 1).unwrap().is_empty());
    }

    #[test]
    fn copies_that_begin_a_trail_together_lose_nothing() {
        let home = tempfile::tempdir().unwrap();
        let trail = AuditTrail::in_folder(home.path());
        std::thread::scope(|all| {
            for _ in 0..4 {
                all.spawn(|| (0..5).for_each(|_| trail.append(&[with_goal("Pay")]).unwrap()));
            }
        });
        assert_eq!(trail.search("pay", 100).unwrap().len(), 20);
    }

    #[test]
    fn a_file_that_has_lost_its_end_is_named_and_left_alone() {
        let (_home, trail) = stored();
        let whole = std::fs::read(&trail.path).unwrap();
        for length in [1, 50, 200, whole.len() / 2, whole.len() / 2 + 100, whole.len() - 1] {
            std::fs::write(&trail.path, &whole[..length]).unwrap();
            assert!(trail.append(&[with_goal("Pay")]).unwrap_err().to_string().contains("audit.sqlite"), "{length}");
            assert_eq!(std::fs::read(&trail.path).unwrap(), whole[..length]);
        }
    }

    #[test]
    fn a_newer_or_foreign_file_is_named_and_left_alone() {
        let (_home, trail) = stored();
        Connection::open(&trail.path).unwrap().pragma_update(None, "user_version", 3).unwrap();
        let newer = std::fs::read(&trail.path).unwrap();
        for (bytes, complaint) in [(newer, "newer PRIVIS"), (b"notes ".repeat(200), "not a database")] {
            std::fs::write(&trail.path, &bytes).unwrap();
            let error = trail.append(&[with_goal("Pay")]).unwrap_err().to_string();
            assert!(error.contains(complaint), "{error}");
            assert_eq!(std::fs::read(&trail.path).unwrap(), bytes);
        }
    }
}

//! Writes the audit trail on a thread of its own, so that no step waits for the disk.

use std::sync::mpsc::{self, Sender};

use super::{AuditEntry, AuditTrail};

enum AuditJob {
    Record(Box<AuditEntry>),
    Flush(Sender<()>),
}

#[derive(Clone)]
pub struct AuditWriter(Sender<AuditJob>);

impl AuditWriter {
    /// Entries that cannot be written are tried again with the next one. `complain` hears of each run of failures once.
    pub fn start(trail: AuditTrail, complain: impl Fn(anyhow::Error) + Send + 'static) -> Self {
        let (sender, jobs) = mpsc::channel();
        std::thread::spawn(move || {
            let (mut unwritten, mut failing) = (Vec::new(), false);
            while let Ok(first) = jobs.recv() {
                let mut waiting = Vec::new();
                for job in [first].into_iter().chain(jobs.try_iter()) {
                    match job {
                        AuditJob::Record(entry) => unwritten.push(*entry),
                        AuditJob::Flush(waiter) => waiting.push(waiter),
                    }
                }
                if !unwritten.is_empty() {
                    match trail.append(&unwritten) {
                        Ok(()) => {
                            unwritten.clear();
                            failing = false;
                        }
                        Err(error) if !failing => {
                            failing = true;
                            complain(error);
                        }
                        Err(_) => {}
                    }
                }
            }
        });
        Self(sender)
    }

    pub fn record(&self, entry: AuditEntry) {
        self.0.send(AuditJob::Record(entry.into())).ok();
    }

    /// Returns once all that was recorded has been written, or has failed to be.
    pub fn flush(&self) {
        let (waiter, dropped) = mpsc::channel();
        self.0.send(AuditJob::Flush(waiter)).ok();
        dropped.recv().ok();
    }
}

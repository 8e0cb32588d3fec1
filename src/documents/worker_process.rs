//! The app's end of a document's process. Dropping it ends the process.

use std::io::{self, BufReader};
use std::process::{Child, ChildStdin, ChildStdout, Stdio};
use std::sync::{Arc, Mutex, PoisonError, mpsc};

use serde::de::DeserializeOwned;
use tokio::sync::oneshot;

use super::DocumentError;
use super::messages::{self, Request};
use super::worker::{COMMAND, TOO_SLOW};
use crate::inference::ModelStore;
use crate::language::Language;
use crate::platform;

type Job = Box<dyn FnOnce(&mut Result<Pipes, DocumentError>) + Send>;
type SharedChild = Arc<Mutex<Option<Child>>>;

pub struct WorkerProcess {
    jobs: mpsc::Sender<Job>,
    child: SharedChild,
}

struct Pipes {
    requests: ChildStdin,
    replies: BufReader<ChildStdout>,
    child: SharedChild,
}

impl WorkerProcess {
    /// A thread waits on the pipes, since the caller may be the window.
    pub fn start() -> Self {
        let ((jobs, queue), child) = (mpsc::channel::<Job>(), SharedChild::default());
        let shared = child.clone();
        std::thread::spawn(move || {
            let mut pipes = Pipes::open(shared.clone()).map_err(DocumentError::unavailable);
            queue.into_iter().for_each(|job| job(&mut pipes));
            drop(pipes);
            exit_code(&shared);
        });
        Self { jobs, child }
    }

    pub async fn ask<Reply: DeserializeOwned + Send + 'static>(
        &self,
        request: Request,
        bytes: Arc<[u8]>,
    ) -> Result<(Reply, Vec<u8>), DocumentError> {
        let (sender, reply) = oneshot::channel();
        let job = move |pipes: &mut Result<Pipes, DocumentError>| {
            let exchanged = match pipes {
                Ok(open) => open.exchange(&request, &bytes).map_err(|_| open.cause_of_silence()),
                Err(error) => Err(error.clone()),
            };
            let exchanged = exchanged.inspect_err(|error| *pipes = Err(error.clone()));
            sender
                .send(exchanged.and_then(|(reply, bytes): (Result<Reply, DocumentError>, _)| Ok((reply?, bytes))))
                .ok();
        };
        self.jobs.send(Box::new(job)).ok();
        reply.await.unwrap_or(Err(DocumentError::Damaged))
    }
}

impl Drop for WorkerProcess {
    fn drop(&mut self) {
        if let Some(child) = &mut *self.child.lock().unwrap_or_else(PoisonError::into_inner) {
            child.kill().ok();
        }
    }
}

impl Pipes {
    fn open(shared: SharedChild) -> anyhow::Result<Self> {
        let store = ModelStore::from_environment()?;
        let mut command = platform::confined_self(store.folder())?;
        command.args([COMMAND, Language::current().id()]).env("PRIVIS_MODELS", store.folder());
        // What a parser prints may quote the file.
        command.env("PRIVIS_DEVICE", "cpu").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn()?;
        let (requests, replies) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        *shared.lock().unwrap_or_else(PoisonError::into_inner) = Some(child);
        Ok(Self { requests, replies: BufReader::with_capacity(1 << 16, replies), child: shared })
    }

    fn exchange<Reply: DeserializeOwned>(&mut self, request: &Request, bytes: &[u8]) -> io::Result<(Reply, Vec<u8>)> {
        messages::write(&mut self.requests, request, bytes)?;
        messages::read(&mut self.replies)
    }

    fn cause_of_silence(&self) -> DocumentError {
        if exit_code(&self.child) == Some(TOO_SLOW) { DocumentError::TooSlow } else { DocumentError::Damaged }
    }
}

/// Ends the process, if it has not ended within a moment.
fn exit_code(child: &SharedChild) -> Option<i32> {
    let mut child = child.lock().unwrap_or_else(PoisonError::into_inner).take()?;
    for _ in 0..20 {
        if !matches!(child.try_wait(), Ok(None)) {
            break;
        }
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    child.kill().ok();
    child.wait().ok()?.code()
}

//! A browser's process, and the two pipes to it. No port is open, so no other program can attach.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};

use tempfile::TempDir;

use super::connection::{self, Inbox, Transport};
use super::protocol::Incoming;
use crate::platform;

/// It has its cookies to write.
const TIME_TO_END: Duration = Duration::from_secs(5);

pub struct PipeTransport {
    commands: Option<Sender<connection::Command>>,
    process: Child,
    temporary_profile: Option<TempDir>,
}

impl PipeTransport {
    pub fn start(mut command: Command, temporary_profile: Option<TempDir>, inbox: Inbox) -> std::io::Result<Self> {
        let ((its_input, mut input), (output, its_output)) = (std::io::pipe()?, std::io::pipe()?);
        // What it prints may quote a page, and our standard output may be an MCP client's.
        command.arg("--remote-debugging-pipe").stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        let process = platform::spawn_browser(command, its_input, its_output)?;
        let (commands, unsent) = mpsc::channel();
        std::thread::spawn(move || {
            unsent.into_iter().try_for_each(|command| {
                input.write_all(&[serde_json::to_vec(&command).expect("plain data"), vec![0]].concat())
            })
        });
        std::thread::spawn(move || {
            let messages = BufReader::with_capacity(1 << 16, output).split(0).map_while(Result::ok);
            messages
                .filter_map(|message| Incoming::parse(&String::from_utf8_lossy(&message)))
                .chain([Incoming::Ended])
                .try_for_each(|message| inbox.send(message))
                .ok();
        });
        Ok(Self { commands: Some(commands), process, temporary_profile })
    }
}

impl Transport for PipeTransport {
    fn send(&self, command: connection::Command) {
        // If the browser has ended, the inbox is about to say so.
        self.commands.as_ref().map(|commands| commands.send(command));
    }
}

impl Drop for PipeTransport {
    /// A browser ends in good order once its input is closed. One with a temporary profile has nothing to write.
    fn drop(&mut self) {
        self.commands = None;
        let closed = Instant::now();
        while self.temporary_profile.is_none() && closed.elapsed() < TIME_TO_END {
            match self.process.try_wait() {
                Ok(None) => std::thread::sleep(Duration::from_millis(10)),
                _ => return,
            }
        }
        platform::kill_browser(&mut self.process);
        self.process.wait().ok();
    }
}

//! The platform's part on Windows.

use std::ffi::c_void;
use std::fs::{File, OpenOptions};
use std::io::{self, BufRead, BufReader, PipeReader, PipeWriter, Read, Write};
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};

use interprocess::local_socket::prelude::*;
use interprocess::local_socket::{GenericNamespaced, ListenerOptions};
use keyring_core::api::CredentialStoreApi;
use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close};
use windows::Win32::Foundation::{HANDLE, HANDLE_FLAG_INHERIT, HLOCAL, LocalFree, SetHandleInformation};
use windows::Win32::Security::Authorization::{
    ConvertSidToStringSidW, ConvertStringSecurityDescriptorToSecurityDescriptorW, SDDL_REVISION_1,
};
use windows::Win32::Security::{
    GetTokenInformation, PSECURITY_DESCRIPTOR, SECURITY_ATTRIBUTES, TOKEN_QUERY, TOKEN_USER, TokenUser,
};
use windows::Win32::Storage::FileSystem::CreateDirectoryW;
use windows::Win32::System::Diagnostics::Debug::{SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode};
use windows::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_PROCESS_MEMORY, JOBOBJECT_EXTENDED_LIMIT_INFORMATION,
    JobObjectExtendedLimitInformation, SetInformationJobObject,
};
use windows::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, CREATE_NO_WINDOW, GetCurrentProcess, OpenProcessToken,
};
use windows::core::{HSTRING, PWSTR};

use super::LONGEST_MESSAGE;

pub const PACKAGED_MODELS: &str = "models";
pub const PYTHON: &str = "py";

/// It holds the name of the listener's pipe, which no other user can guess and so take first.
const PIPE_NAME_FILE: &str = "window.pipe";

pub fn locale() -> Option<String> {
    Some(sys_locale::get_locale()?.replace('-', "_"))
}

/// Without this setting, an entry would roam to the user's other computers.
pub fn keyring_entry(service: &str, name: &str) -> keyring_core::Result<keyring_core::Entry> {
    windows_native_keyring_store::Store::new()?.build(service, name, Some(&[("persistence", "Local")].into()))
}

pub fn find_desktop_session() {}

pub fn has_display() -> bool {
    true
}

pub fn is_root() -> bool {
    false
}

fn user_sid() -> windows::core::Result<String> {
    let (mut token, mut user, mut length, mut text) = (HANDLE::default(), [0u64; 64], 0, PWSTR::null());
    // SAFETY: the buffer is aligned and larger than any `TOKEN_USER` with its SID. What Windows allocates is freed once.
    unsafe {
        OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &mut token)?;
        let _closed_afterwards = OwnedHandle::from_raw_handle(token.0);
        GetTokenInformation(token, TokenUser, Some(user.as_mut_ptr().cast()), size_of_val(&user) as u32, &mut length)?;
        ConvertSidToStringSidW((*user.as_ptr().cast::<TOKEN_USER>()).User.Sid, &mut text)?;
        let sid = String::from_utf16_lossy(text.as_wide());
        LocalFree(Some(HLOCAL(text.0.cast())));
        Ok(sid)
    }
}

/// Only the user and the system can open it, and what is made in it inherits that.
pub fn make_private_folder(folder: &Path) -> io::Result<()> {
    if folder.as_os_str().is_empty() || folder.is_dir() {
        return Ok(());
    }
    folder.parent().map(make_private_folder).transpose()?;
    let rights = HSTRING::from(format!("D:P(A;OICI;FA;;;{})(A;OICI;FA;;;SY)", user_sid()?));
    let mut descriptor = PSECURITY_DESCRIPTOR::default();
    // SAFETY: the descriptor lives until the folder has been made, and is freed once.
    let made = unsafe {
        ConvertStringSecurityDescriptorToSecurityDescriptorW(&rights, SDDL_REVISION_1, &mut descriptor, None)?;
        let length = size_of::<SECURITY_ATTRIBUTES>() as u32;
        let attributes =
            SECURITY_ATTRIBUTES { nLength: length, lpSecurityDescriptor: descriptor.0, ..Default::default() };
        let made = CreateDirectoryW(&HSTRING::from(folder), Some(&attributes));
        LocalFree(Some(HLOCAL(descriptor.0)));
        made
    };
    // Another copy may have made it meanwhile.
    if folder.is_dir() { Ok(()) } else { Ok(made?) }
}

/// It has its folder's rights.
pub fn make_private_file(path: &Path) -> io::Result<File> {
    OpenOptions::new().create(true).append(true).open(path)
}

pub fn let_everyone_read(_: &File) -> io::Result<()> {
    Ok(())
}

/// NTFS journals a rename, and a folder cannot be flushed.
pub fn sync_folder(_: &Path) -> io::Result<()> {
    Ok(())
}

/// A crash then never reaches Windows Error Reporting. Child processes inherit it.
pub fn disable_core_dumps() {
    // SAFETY: it only sets flags of the process.
    unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
}

/// It gets none of the environment's keys, but is in no sandbox.
pub fn confined_self(_: &Path) -> io::Result<Command> {
    let mut command = Command::new(std::env::current_exe()?);
    command.env_clear().envs(std::env::var_os("SystemRoot").map(|folder| ("SystemRoot", folder)));
    command.creation_flags(CREATE_NO_WINDOW.0);
    Ok(command)
}

pub fn limit_memory(bytes: u64) {
    let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION { ProcessMemoryLimit: bytes as usize, ..Default::default() };
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_PROCESS_MEMORY;
    let (kind, size) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
    // SAFETY: the pointer is to a whole structure of that kind. The job lasts as long as the process.
    unsafe {
        if let Ok(job) = CreateJobObjectW(None, None) {
            SetInformationJobObject(job, kind, (&raw const limits).cast::<c_void>(), size).ok();
            AssignProcessToJobObject(job, GetCurrentProcess()).ok();
        }
    }
}

pub fn at_exit(handler: extern "C" fn()) {
    unsafe extern "C" {
        safe fn atexit(handler: extern "C" fn()) -> i32;
    }
    atexit(handler);
}

/// The system's heap does so by itself.
pub fn release_free_memory() {}

/// No signal tells of that here.
pub fn end_when_output_closes() {}

pub fn termination() -> io::Result<impl Future<Output = ()>> {
    let (mut interrupt, mut breaking, mut closing) = (ctrl_c()?, ctrl_break()?, ctrl_close()?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = breaking.recv() => {}
            _ = closing.recv() => {}
        }
    })
}

/// Windows has none, so this one is in the user's own temporary folder, on the disk.
pub fn folder_in_memory() -> io::Result<tempfile::TempDir> {
    tempfile::Builder::new().prefix("privis-").tempdir()
}

pub fn listen_in(folder: &Path, received: impl Fn(Vec<u8>) + Send + 'static) -> io::Result<()> {
    let name = format!("privis-{:016x}", getrandom::u64()?);
    let listener = ListenerOptions::new().name(name.as_str().to_ns_name::<GenericNamespaced>()?).create_sync()?;
    std::fs::write(folder.join(PIPE_NAME_FILE), &name)?;
    std::thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            let mut message = Vec::new();
            let read = BufReader::new((&stream).take(LONGEST_MESSAGE)).read_until(0, &mut message);
            if read.is_ok() && message.pop() == Some(0) {
                received(message);
                (&stream).write_all(&[1]).ok();
            }
        }
    });
    Ok(())
}

/// A pipe cannot be closed by half, so a zero ends the message.
pub fn send_to_listener(folder: &Path, message: &[u8]) -> io::Result<()> {
    let name = std::fs::read_to_string(folder.join(PIPE_NAME_FILE))?;
    let mut stream = LocalSocketStream::connect(name.to_ns_name::<GenericNamespaced>()?)?;
    stream.write_all(&[message, &[0]].concat())?;
    stream.read_exact(&mut [0])
}

pub fn usual_browsers() -> impl Iterator<Item = PathBuf> {
    let programs = [r"Microsoft\Edge\Application\msedge.exe", r"Google\Chrome\Application\chrome.exe"];
    let folders = || ["ProgramFiles(x86)", "ProgramFiles", "LOCALAPPDATA"].into_iter().filter_map(std::env::var_os);
    programs.into_iter().flat_map(move |program| folders().map(move |folder| Path::new(&folder).join(program)))
}

/// Chromium is told the numbers of the handles that it inherits.
pub fn spawn_browser(mut command: Command, input: PipeReader, output: PipeWriter) -> io::Result<Child> {
    let [from, to] = [input.as_raw_handle(), output.as_raw_handle()];
    for handle in [from, to] {
        // SAFETY: both are open until this function returns.
        unsafe { SetHandleInformation(HANDLE(handle), HANDLE_FLAG_INHERIT.0, HANDLE_FLAG_INHERIT) }?;
    }
    command.arg(format!("--remote-debugging-io-pipes={},{}", from.addr(), to.addr()));
    command.creation_flags(CREATE_NEW_PROCESS_GROUP.0).spawn()
}

/// Its other processes end with it.
pub fn kill_browser(browser: &mut Child) {
    browser.kill().ok();
}

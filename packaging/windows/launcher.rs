//! `privis-window.exe`, which shortcuts and links start. `privis.exe` is a console program, so that its commands work in a
//! terminal, and this starts it without a console. Since nobody would then see an error, it shows one in a message box.

#![windows_subsystem = "windows"]

#[cfg(windows)]
fn main() {
    use std::os::windows::process::CommandExt;
    use std::process::{Command, Stdio};

    use windows::Win32::System::Threading::CREATE_NO_WINDOW;
    use windows::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MessageBoxW};
    use windows::core::{HSTRING, w};

    let ended = std::env::current_exe().and_then(|own| {
        let mut privis = Command::new(own.with_file_name("privis.exe"));
        privis.args(std::env::args_os().skip(1)).creation_flags(CREATE_NO_WINDOW.0).stdout(Stdio::null()).output()
    });
    let complaint = match ended {
        Ok(ended) if ended.status.success() => return,
        Ok(ended) => {
            String::from_utf8_lossy(&ended.stderr).lines().last().map_or(ended.status.to_string(), String::from)
        }
        Err(error) => format!("privis.exe cannot be started: {error}"),
    };
    // SAFETY: both texts outlive the call.
    unsafe { MessageBoxW(None, &HSTRING::from(complaint), w!("PRIVIS"), MB_ICONERROR) };
}

#[cfg(not(windows))]
fn main() {
    eprintln!("This program is for Windows.");
}

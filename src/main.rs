use std::process::ExitCode;

use privis::cli::{self, Next};
use privis::shell::{self, Start};

fn main() -> ExitCode {
    let ended = cli::dispatch().and_then(|next| {
        let start = match next {
            Next::Exit(code) => return Ok(code),
            Next::OpenBrowser(address) => address.map_or(Start::Blank, Start::Address),
            Next::OpenDemo => Start::Demo,
        };
        shell::open(start).map(|()| ExitCode::SUCCESS)
    });
    ended.unwrap_or_else(|error| {
        eprintln!("privis: {error:#}");
        ExitCode::FAILURE
    })
}

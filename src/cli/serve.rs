//! `privis serve`.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::num::NonZeroU32;

use anyhow::{Context, anyhow};
use encoding_rs_io::DecodeReaderBytes;
use tokio::net::TcpSocket;

use crate::planner::{SERVER, setting};
use crate::platform::termination;
use crate::server::{ServerState, serve};

const LONGEST_DOTENV: u64 = 1 << 20;
/// Connections that may wait to be accepted.
const BACKLOG: u32 = 4096;

#[derive(clap::Args)]
pub struct ServeOptions {
    /// The address to listen on. Any but loopback needs AGENT_AUTH_TOKEN
    #[arg(long, env = "PRIVIS_HOST", default_value = "127.0.0.1", value_parser = host)]
    host: IpAddr,
    /// 0 takes a free one
    #[arg(long, env = "PRIVIS_PORT", default_value_t = 3201)]
    port: u16,
    /// The planner for requests that name none. `offline` answers them all
    #[arg(long, env = "PRIVIS_MODEL")]
    model: Option<String>,
    /// Requests a minute, from all clients together
    #[arg(long, env = "PRIVIS_RATE_LIMIT", default_value = "30000", value_name = "N")]
    rate_limit: NonZeroU32,
}

fn host(typed: &str) -> Result<IpAddr, std::net::AddrParseError> {
    if typed.eq_ignore_ascii_case("localhost") {
        Ok(Ipv4Addr::LOCALHOST.into())
    } else {
        typed.trim_matches(['[', ']']).parse()
    }
}

/// Adds the variables that are not set yet. Call it before any thread starts.
pub fn read_dotenv() -> anyhow::Result<()> {
    let mut text = String::new();
    match File::open(".env")
        .and_then(|file| DecodeReaderBytes::new(file).take(LONGEST_DOTENV).read_to_string(&mut text))
    {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
        read => read.context(".env cannot be read")?,
    };
    // The library's error quotes the line, which may hold a key.
    dotenvy::from_read(text.as_bytes()).map_err(|error| {
        let dotenvy::Error::LineParse(bad, _) = error else { return anyhow!(".env cannot be read") };
        let line = text.find(bad.trim()).map_or(0, |at| text[..at].matches('\n').count()) + 1;
        anyhow!(".env, line {line}: write NAME=value, with a value that holds spaces in single quotes")
    })
}

pub async fn run(ServeOptions { mut host, port, model, rate_limit }: ServeOptions) -> anyhow::Result<()> {
    let token = setting(SERVER.key_variable);
    if token.is_none() {
        host = if host.is_loopback() { host } else { Ipv4Addr::LOCALHOST.into() };
        tracing::warn!("{} is not set, so the server listens on loopback only", SERVER.key_variable);
    }
    let operator = ServerState::new(token, model.as_deref(), rate_limit)?;
    let address = SocketAddr::new(host, port);
    let socket = if host.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    socket.set_reuseaddr(true)?;
    socket.bind(address).with_context(|| format!("cannot listen on {address}; choose another --port or --host"))?;
    let (listener, terminated) = (socket.listen(BACKLOG)?, termination()?);
    tracing::info!("listening on http://{}; {}", listener.local_addr()?, operator.summary());
    serve(listener, operator.routes(), terminated).await;
    tracing::info!("stopped");
    Ok(())
}

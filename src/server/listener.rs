//! Accepts connections. `axum::serve` would wait for a request's headers for ever.

use std::time::Duration;

use axum::Router;
use axum::serve::Listener;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::graceful::GracefulShutdown;
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;

/// It also closes a connection that is idle for as long.
const HEADER_LIMIT: Duration = Duration::from_secs(15);

/// Once `terminated` ends, finishes the requests in flight.
pub async fn serve(mut listener: TcpListener, routes: Router, terminated: impl Future<Output = ()>) {
    let (mut http, open) = (http1::Builder::new(), GracefulShutdown::new());
    http.timer(TokioTimer::new()).header_read_timeout(HEADER_LIMIT);
    let accepting = async {
        loop {
            let (stream, _) = Listener::accept(&mut listener).await;
            _ = stream.set_nodelay(true);
            let service = TowerToHyperService::new(routes.clone());
            tokio::spawn(open.watch(http.serve_connection(TokioIo::new(stream), service)));
        }
    };
    tokio::select! {
        () = terminated => {}
        () = accepting => {}
    }
    drop(listener);
    open.shutdown().await;
}

//! An HTTP server on loopback, for as long as a test holds it.

use axum::Router;

pub struct Server {
    /// As in `http://127.0.0.1:4321`.
    pub origin: String,
    listener: Option<std::net::TcpListener>,
    runtime: Option<tokio::runtime::Runtime>,
}

impl Server {
    /// Takes a free port, so that pages can name the origin before they are served.
    pub fn bind(host: &str) -> Self {
        let listener = std::net::TcpListener::bind((host, 0)).unwrap();
        listener.set_nonblocking(true).unwrap();
        Self { origin: format!("http://{}", listener.local_addr().unwrap()), listener: Some(listener), runtime: None }
    }

    pub fn serve(mut self, routes: Router) -> Self {
        let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(2).enable_all().build().unwrap();
        let listener = self.listener.take().unwrap();
        let routes = routes.layer(axum::extract::DefaultBodyLimit::disable());
        runtime.spawn(async move { axum::serve(tokio::net::TcpListener::from_std(listener).unwrap(), routes).await });
        self.runtime = Some(runtime);
        self
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if let Some(runtime) = self.runtime.take() {
            runtime.shutdown_background();
        }
    }
}

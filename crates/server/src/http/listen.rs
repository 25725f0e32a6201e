//! Accepts connections. `axum::serve` is not used, since it has no timeout for a request's headers.

use std::{pin::pin, time::Duration};

use axum::{Router, extract::ConnectInfo, http::Request, serve::Listener};
use hyper::{
    server::conn::http1,
    service::{Service, service_fn},
};
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::{net::TcpListener, sync::watch};

/// Also how long an idle connection is kept, which must outlast a load balancer's usual 60 seconds.
const HEADER_TIMEOUT: Duration = Duration::from_secs(75);

/// The connections that were still answering a request when the listener closed.
pub struct Connections(watch::Sender<()>);

impl Connections {
    pub async fn closed(&self) {
        self.0.closed().await;
    }
}

/// Serves until `stop`, and then closes the listener and every idle connection.
pub async fn listen(mut listener: TcpListener, router: Router, stop: impl Future<Output = ()>) -> Connections {
    let (closing, mut stop) = (watch::Sender::new(()), pin!(stop));
    loop {
        let (stream, peer) = tokio::select! {
            accepted = Listener::accept(&mut listener) => accepted,
            () = &mut stop => break,
        };
        // A small event must not wait for the acknowledgement of the one before it.
        stream.set_nodelay(true).ok();
        let (routes, mut closing) = (TowerToHyperService::new(router.clone()), closing.subscribe());
        let service = service_fn(move |mut request: Request<_>| {
            request.extensions_mut().insert(ConnectInfo(peer));
            routes.call(request)
        });
        tokio::spawn(async move {
            let mut http = http1::Builder::new();
            http.timer(TokioTimer::new()).header_read_timeout(HEADER_TIMEOUT);
            let mut connection = pin!(http.serve_connection(TokioIo::new(stream), service));
            tokio::select! {
                _ = connection.as_mut() => return,
                _ = closing.changed() => connection.as_mut().graceful_shutdown(),
            }
            connection.await.ok();
        });
    }
    closing.send_replace(());
    Connections(closing)
}

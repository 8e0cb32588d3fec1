//! The first start, on a machine that has no models yet.

use axum::Router;
use axum::body::Body;
use futures_util::{StreamExt, stream};

use super::desktop::Desktop;
use crate::harness::Server;

#[test]
fn it_explains_itself_and_can_be_used_while_the_models_come() {
    let begun = async || {
        let first = stream::iter([Ok::<_, std::io::Error>(vec![0; 1_500_000])]);
        Body::from_stream(first.chain(stream::pending()))
    };
    let (mirror, desktop) = (Server::bind("127.0.0.1").serve(Router::new().fallback(begun)), Desktop::new());
    let cache = desktop.path("cache").display().to_string();
    let desktop = desktop.env("XDG_CACHE_HOME", &cache).env("PRIVIS_MODELS_MIRROR", &mirror.origin).start(&[]);
    let screen = desktop.see(" MB of ");
    for words in ["read on this device", "a placeholder or a mask", "only to its own site", "Downloading the on-device"]
    {
        assert!(screen.says(words), "{words}");
    }

    desktop.click("Connect a model");
    desktop.see("Save and test OpenAI");
    desktop.press("Escape");
    desktop.click("Try the demo");
    assert!(desktop.see_page("Scholarship Portal").says("Downloading the on-device models"));
}

//! The PDF that a view has loaded. Asking for it again would fail where a form or a one-time address has brought it.

use std::cell::RefCell;
use std::rc::Rc;

use tokio::sync::oneshot;
use webkit2gtk::{URIResponse, URIResponseExt, WebResource, WebResourceExt, WebView, WebViewExt};

/// The top frame's last resource, with the end of its load.
type Loading = (WebResource, oneshot::Receiver<()>);

pub struct PdfBody(Rc<RefCell<Option<Loading>>>);

pub fn is_pdf(response: &URIResponse) -> bool {
    let kind = response.mime_type().unwrap_or_default();
    ["application/pdf", "text/pdf"].iter().any(|pdf| pdf.eq_ignore_ascii_case(&kind))
}

impl PdfBody {
    pub fn of(widget: &WebView) -> Self {
        let last = Rc::<RefCell<Option<_>>>::default();
        let kept = last.clone();
        widget.connect_resource_load_started(move |view, resource, _| {
            if view.main_resource().as_ref() != Some(resource) {
                return;
            }
            let (sender, has_come) = oneshot::channel();
            let sender = Rc::new(RefCell::new(Some(sender)));
            let unsent = sender.clone();
            resource.connect_failed(move |_, _| drop(unsent.take()));
            resource
                .connect_finished(move |_| sender.take().and_then(|sender| sender.send(()).ok()).unwrap_or_default());
            kept.replace(Some((resource.clone(), has_come)));
        });
        Self(last)
    }

    pub fn take(&self) -> impl Future<Output = Option<Vec<u8>>> + use<> {
        let last = self.0.take();
        async move {
            let (resource, has_come) = last?;
            has_come.await.ok()?;
            resource.data_future().await.ok()
        }
    }
}

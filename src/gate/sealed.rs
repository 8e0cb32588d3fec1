//! The proof that a request has passed the gate.

use bytes::Bytes;

use crate::protocol::PlanRequest;

/// A request that the gate has checked. Nothing else can be sent.
///
/// It can be held and handed on:
///
/// ```
/// fn hand_on(sealed: privis::Sealed) -> privis::Sealed {
///     sealed
/// }
/// ```
///
/// It cannot be built, not even from another one:
///
/// ```compile_fail,E0451
/// fn forge(sealed: privis::Sealed) -> privis::Sealed {
///     privis::Sealed { request: Default::default(), ..sealed }
/// }
/// ```
///
/// ```compile_fail,E0624
/// let sealed = privis::Sealed::new(Default::default());
/// ```
///
/// ```compile_fail,E0599
/// let sealed = privis::Sealed::default();
/// ```
///
/// It cannot be changed:
///
/// ```compile_fail,E0616
/// fn change(mut sealed: privis::Sealed) {
///     sealed.request.goal.clear();
/// }
/// ```
///
/// It cannot be read from the wire:
///
/// ```compile_fail,E0277
/// let sealed = serde_json::from_str::<privis::Sealed>("{}");
/// ```
pub struct Sealed {
    request: PlanRequest,
}

impl Sealed {
    pub(super) fn new(request: PlanRequest) -> Self {
        Self { request }
    }

    pub(crate) fn request(&self) -> &PlanRequest {
        &self.request
    }

    /// The body of `POST /plan`.
    pub(crate) fn bytes(&self) -> Bytes {
        let mut bytes = Vec::with_capacity(self.request.screenshot.as_ref().map_or(0, String::len) + (1 << 16));
        serde_json::to_writer(&mut bytes, &self.request).expect("a request's keys are strings");
        bytes.into()
    }
}

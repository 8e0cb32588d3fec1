//! A page's requests for the camera, the location and the like, which wait for the user one at a time.

use std::cell::{Cell, RefCell};

use gtk::glib::translate::ToGlibPtr;
use gtk::prelude::*;
use webkit2gtk::{
    GeolocationPermissionRequest, NotificationPermissionRequest, PermissionRequest, PermissionRequestExt,
    UserMediaPermissionRequest, UserMediaPermissionRequestExt, WebsiteDataAccessPermissionRequest, ffi,
};

use crate::page::Origin;
use crate::webview::state::{Permission, PermissionKind};

#[derive(Default)]
pub struct Permissions {
    asked: Cell<u32>,
    waiting: RefCell<Option<PermissionRequest>>,
}

impl Permissions {
    /// Refuses what the user cannot be asked about, and anything while another request waits.
    pub(super) fn hold(&self, request: &PermissionRequest, origin: Origin) -> Option<Permission> {
        let Some(kind) = kind_of(request).filter(|_| self.waiting.borrow().is_none()) else {
            request.deny();
            return None;
        };
        self.waiting.replace(Some(request.clone()));
        self.asked.update(|count| count + 1);
        Some(Permission { id: self.asked.get(), origin, kind })
    }

    /// Returns whether that request was still waiting.
    pub fn answer(&self, id: u32, allowed: bool) -> bool {
        let request = self.waiting.borrow_mut().take_if(|_| id == self.asked.get());
        request.map(|request| if allowed { request.allow() } else { request.deny() }).is_some()
    }

    pub fn refuse(&self) -> bool {
        self.answer(self.asked.get(), false)
    }
}

fn kind_of(request: &PermissionRequest) -> Option<PermissionKind> {
    if let Some(media) = request.downcast_ref::<UserMediaPermissionRequest>() {
        // SAFETY: the request is alive. The bindings do not wrap this function.
        let of_screen = unsafe { ffi::webkit_user_media_permission_is_for_display_device(media.to_glib_none().0) } != 0;
        return Some(match (media.is_for_video_device(), media.is_for_audio_device()) {
            _ if of_screen => PermissionKind::Screen,
            (true, true) => PermissionKind::CameraAndMicrophone,
            (true, false) => PermissionKind::Camera,
            (false, _) => PermissionKind::Microphone,
        });
    }
    let others = [
        (GeolocationPermissionRequest::static_type(), PermissionKind::Location),
        (NotificationPermissionRequest::static_type(), PermissionKind::Notifications),
        (WebsiteDataAccessPermissionRequest::static_type(), PermissionKind::Cookies),
    ];
    others.into_iter().find(|(kind, _)| request.type_() == *kind).map(|(_, kind)| kind)
}

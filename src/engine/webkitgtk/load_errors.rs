//! Why a load failed. WebKit's own messages can quote the address, so they are not passed on.

use gtk::gio::{IOErrorEnum, ResolverError, TlsCertificateFlags};
use gtk::glib;
use webkit2gtk::{NetworkError, PolicyError};

use crate::page::{CertificateFault, NetworkFault};

/// `None` where the load was only given up.
pub fn network_fault(error: &glib::Error) -> Option<NetworkFault> {
    if error.matches(NetworkError::Cancelled) || error.matches(PolicyError::FrameLoadInterruptedByPolicyChange) {
        return None;
    }
    Some(match error.kind::<IOErrorEnum>() {
        Some(IOErrorEnum::ConnectionRefused) => NetworkFault::Refused,
        Some(IOErrorEnum::TimedOut) => NetworkFault::NoAnswer,
        _ if error.is::<ResolverError>() => NetworkFault::UnknownName,
        _ if error.is::<PolicyError>() => NetworkFault::BarredAddress,
        _ => NetworkFault::Other,
    })
}

pub fn certificate_fault(faults: TlsCertificateFlags) -> CertificateFault {
    if faults.contains(TlsCertificateFlags::BAD_IDENTITY) {
        CertificateFault::OtherSite
    } else if faults.intersects(TlsCertificateFlags::EXPIRED | TlsCertificateFlags::NOT_ACTIVATED) {
        CertificateFault::OutOfDate
    } else if faults.contains(TlsCertificateFlags::UNKNOWN_CA) {
        CertificateFault::UnknownAuthority
    } else {
        CertificateFault::Other
    }
}

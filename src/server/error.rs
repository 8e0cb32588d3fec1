//! Every reply that is not a success.

use axum::Json;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};

use crate::protocol::{Failure, FailureCode, Problem};

pub struct ErrorReply(Problem);

impl ErrorReply {
    pub fn new(code: FailureCode, message: impl Into<String>) -> Self {
        Self(Problem { code, message: message.into() })
    }
}

pub fn status(code: FailureCode) -> StatusCode {
    match code {
        FailureCode::BadRequest => StatusCode::BAD_REQUEST,
        FailureCode::Unauthorized => StatusCode::UNAUTHORIZED,
        FailureCode::Forbidden => StatusCode::FORBIDDEN,
        FailureCode::NotFound => StatusCode::NOT_FOUND,
        FailureCode::MethodNotAllowed => StatusCode::METHOD_NOT_ALLOWED,
        FailureCode::Timeout => StatusCode::REQUEST_TIMEOUT,
        FailureCode::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
        FailureCode::Refused => StatusCode::UNPROCESSABLE_ENTITY,
        FailureCode::RateLimited => StatusCode::TOO_MANY_REQUESTS,
        FailureCode::InvalidReply | FailureCode::ProviderFailed => StatusCode::BAD_GATEWAY,
    }
}

impl IntoResponse for ErrorReply {
    fn into_response(self) -> Response {
        let code = self.0.code;
        let mut response = (status(code), Json(Failure { error: self.0 })).into_response();
        if code == FailureCode::Unauthorized {
            response.headers_mut().insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
        }
        response.extensions_mut().insert(code);
        response
    }
}

//! The browser as an MCP server on standard input and output. It sees sealed pages alone, and only passes calls on.

mod tools;

use std::time::Duration;

use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation, ListToolsResult,
    PaginatedRequestParams, ProgressNotificationParam, ServerCapabilities, ServerConfig,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use tokio::sync::{Mutex, mpsc, oneshot};

use crate::agent::{McpCall, McpError, McpRequest, Status};
use crate::language::in_english;

const INSTRUCTIONS: &str = include_str!("../../assets/mcp.md");
const NO_WINDOW: &str = "PRIVIS could not open its window. Pass DISPLAY or WAYLAND_DISPLAY to it in the client's \
                         configuration; `privis doctor` says more.";

const PROGRESS_INTERVAL: Duration = Duration::from_secs(5);
const STILL_WAITING: &str = "PRIVIS is waiting for the page, or for the user's word in its window.";

struct McpServer {
    /// Locked for a whole call, since each acts on the page that the one before it showed.
    calls: Mutex<mpsc::Sender<McpCall>>,
}

/// Serves until the client closes its end.
pub fn serve(calls: mpsc::Sender<McpCall>) -> anyhow::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let served = runtime.block_on(async {
        // The library's error could quote the client's message.
        let started = McpServer { calls: Mutex::new(calls) }.serve(rmcp::transport::stdio()).await;
        started.map_err(|_| anyhow::anyhow!("no MCP client spoke on standard input"))?.waiting().await?;
        Ok(())
    });
    runtime.shutdown_background();
    served
}

impl McpServer {
    async fn run(&self, request: McpRequest) -> CallToolResult {
        let calls = self.calls.lock().await;
        let (reply, replied) = oneshot::channel();
        calls.send(McpCall { request, reply }).await.ok();
        match replied.await {
            Ok(Ok(shown)) => {
                let (text, picture) = shown.into_parts();
                let picture = picture.map(|(kind, data)| ContentBlock::image(data, kind));
                CallToolResult::success([ContentBlock::text(text)].into_iter().chain(picture).collect())
            }
            Ok(Err(error @ McpError::Ended(Status::Done))) => {
                CallToolResult::success(vec![ContentBlock::text(explain(error))])
            }
            Ok(Err(error)) => failure(explain(error)),
            Err(_) => failure(NO_WINDOW),
        }
    }
}

/// Clients give up on a silent call, and an approval may wait for minutes. Ends when the call is cancelled.
async fn report_progress(context: &RequestContext<RoleServer>) {
    let report = async {
        for count in 1_u32.. {
            tokio::time::sleep(PROGRESS_INTERVAL).await;
            if let Some(token) = context.meta.get_progress_token() {
                let progress = ProgressNotificationParam::new(token, count.into()).with_message(STILL_WAITING);
                context.peer.notify_progress(progress).await.ok();
            }
        }
    };
    context.ct.run_until_cancelled(report).await;
}

fn failure(text: &str) -> CallToolResult {
    CallToolResult::error(vec![ContentBlock::text(text)])
}

fn explain(error: McpError) -> &'static str {
    match error {
        McpError::Ended(Status::Done) => "The user has been shown this, with the real values.",
        McpError::Ended(Status::Suggested) => {
            "Not done: PRIVIS is in Suggest mode, and only showed the action to the user."
        }
        McpError::Ended(Status::Denied | Status::Stopped) => {
            "The user denied or stopped this. Ask them to press Resume in PRIVIS to go on."
        }
        McpError::Ended(Status::NeedsHuman) => {
            "The page is now the user's; PRIVIS's window tells them why. Ask them to press Resume there when they are done."
        }
        McpError::Ended(Status::Blocked) => "The page could not be made safe to show. Go back, or open another.",
        McpError::Ended(Status::Failed | Status::StepLimit) => {
            "The page could not be loaded or read. PRIVIS's window says why."
        }
        McpError::Busy => "The user is busy in PRIVIS's window. Try again when they say so.",
        McpError::Paused => "PRIVIS is paused. Ask the user to press Resume in its window.",
    }
}

impl ServerHandler for McpServer {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("privis", env!("CARGO_PKG_VERSION")))
            .with_instructions(INSTRUCTIONS.trim())
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(tools::all()))
    }

    async fn call_tool(
        &self,
        call: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let result = match tools::request(&call.name, call.arguments.unwrap_or_default()) {
            None => return Err(ErrorData::invalid_params("There is no such tool.", None)),
            Some(Err(problem)) => failure(&in_english(|| problem.to_string())),
            Some(Ok(request)) => tokio::select! {
                result = self.run(request) => result,
                () = report_progress(&context) => failure("Cancelled."),
            },
        };
        Ok(result.into())
    }
}

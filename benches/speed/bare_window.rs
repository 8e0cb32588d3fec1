//! The least that a wry program can show: one window with one focused field. PRIVIS's start is timed against it.

use tao::event_loop::{ControlFlow, EventLoop};
use tao::platform::unix::WindowExtUnix;
use tao::window::WindowBuilder;
use wry::{WebViewBuilder, WebViewBuilderExtUnix};

const PAGE: &str = "<input autofocus style='width: 600px'><style>:focus { outline: 2px solid #0f6b57 }</style>";

fn main() -> anyhow::Result<()> {
    let event_loop = EventLoop::new();
    let window = WindowBuilder::new().with_inner_size(tao::dpi::LogicalSize::new(1440, 900)).build(&event_loop)?;
    let _view = WebViewBuilder::new().with_html(PAGE).build_gtk(window.default_vbox().expect("tao makes a box"))?;
    event_loop.run(|_, _, flow| *flow = ControlFlow::Wait)
}

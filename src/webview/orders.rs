//! Every order to the injected script, with its reply. `injected/orders.d.ts` is generated from them.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::frame_content::FrameContent;
use crate::documents::{DocumentKind, DocumentPage};
use crate::engine::Point;
use crate::page::{Anchor, ElementInfo, GestureKind, Raw, RawTable, Rect};
use crate::protocol::Direction;

pub trait Order: Serialize {
    /// Of its function in `injected/`.
    const NAME: &'static str;
    type Reply: DeserializeOwned;
}

/// `name: Type { fields } -> Reply;` declares an order.
macro_rules! orders {
    ($($(#[$doc:meta])* $name:ident: $order:ident { $($field:ident: $type:ty),* $(,)? } -> $reply:ty;)*) => {
        $(
            $(#[$doc])*
            #[derive(Serialize)]
            #[cfg_attr(test, derive(ts_rs::TS))]
            #[serde(rename_all = "camelCase")]
            pub struct $order { $(pub $field: $type),* }

            impl Order for $order {
                const NAME: &'static str = stringify!($name);
                type Reply = $reply;
            }
        )*

        #[cfg(test)]
        #[derive(ts_rs::TS)]
        #[allow(dead_code, non_snake_case, reason = "only its TypeScript is used")]
        /// For each order's name, the order and its reply.
        struct Orders { $($name: ($order, $reply)),* }
    };
}

orders! {
    // Reading
    activity: ReadActivity {} -> Activity;
    nextFrame: AwaitNextFrame {} -> ();
    locate: LocateFrame {} -> FrameLocation;
    /// `area` is what the parent frame shows and lists of this one.
    read: ReadFrame { area: Option<[Rect; 2]>, screens_below: f32, anchors: Vec<Anchor> } -> FrameContent;
    /// The top frame far above and below the screen, for a routine, which takes no picture.
    readOutline: ReadOutline {} -> FrameContent;
    /// While it is on, the frame posts a `FrameGesture` for each thing that the user does.
    record: RecordGestures { on: bool } -> ();
    /// Gives the areas that changed since `read`, or none where no part of the picture can be trusted.
    verify: VerifyFrame {} -> Option<Vec<Rect>>;
    linesAhead: ReadLinesAhead {} -> Vec<(Raw, Raw)>;
    /// Gives nothing where the document's count of changes is still `since`.
    readTables: ReadTables { since: Option<u64> } -> Option<FrameTables>;
    /// The one on which the user has last opened the context menu.
    readPointedTable: ReadPointedTable {} -> PointedTable;
    listControls: ListControls { name: String } -> FrameControls;
    anchorsIn: FindAnchors { area: Rect } -> Vec<Anchor>;
    frameSources: ListFrameSources {} -> Vec<Raw>;
    /// Without a key or a point, whatever has the focus.
    examine: Examine { key: Option<u32>, point: Option<Point> } -> FoundElement;
    readBack: ReadBack { key: u32 } -> FieldState;

    // Finding a target's place
    /// A `point` is one that vision chose.
    aim: Aim { permitted: PermittedElement, point: Option<Point>, by_keyboard: bool } -> Point;
    aimThroughFrame: AimThroughFrame { key: u32, point: Point } -> Point;
    pointInFrame: MapIntoFrame { key: u32, point: Point } -> Point;
    outOfFrame: MapOutOfFrame { key: u32, rect: Rect } -> Rect;
    outline: Outline { key: u32, reveal: bool } -> Rect;

    // The shield
    /// Without an element, the frame expects no input. `onto` is where a drag is to end, and `releases` counts the
    /// buttons and keys that the input lets go of. An input that `hovers` is a move of the pointer alone.
    raiseShield: RaiseShield {
        permitted: Option<PermittedElement>,
        onto: Option<PermittedElement>,
        releases: usize,
        hovers: bool,
        may_submit: bool,
    } -> ();
    awaitInput: AwaitInput {} -> ();
    /// Says whether the input has missed the frame.
    lowerShield: LowerShield {} -> bool;
    releaseSubmits: ReleaseSubmits {} -> ();

    // Acting
    hasFocus: HasFocus { permitted: PermittedElement } -> bool;
    focus: FocusElement { permitted: PermittedElement } -> ();
    focusFrame: FocusFrame { key: u32 } -> ();
    beginTyping: BeginTyping { permitted: PermittedElement } -> Readiness;
    insertText: InsertText { permitted: PermittedElement, text: String } -> ();
    /// Says how many have gone in before one that needs real keys.
    typeAtOnce: TypeAtOnce { fields: Vec<(PermittedElement, String)>, may_submit: bool } -> usize;
    selectPassage: SelectPassage { passage: Passage } -> Readiness;
    writePassage: WritePassage { passage: Passage } -> ();
    endTyping: EndTyping { key: u32 } -> ();
    choose: Choose { permitted: PermittedElement, index: usize, text: String } -> ();
    /// Says no where the page drags by mouse events instead.
    dragAndDrop: DragAndDrop { permitted: PermittedElement, onto: PermittedElement } -> bool;
    dropFile: DropFile { permitted: PermittedElement, name: String, kind: String, base64: String } -> ();
    /// Says whether anything moved.
    scroll: Scroll { key: Option<u32>, direction: Direction, screens: f32 } -> bool;
    /// Gives the number of matches.
    findText: FindText { text: String } -> usize;
    /// Scrolls to a place in the child frame with this index, which a frame of another origin cannot do itself.
    revealInFrame: RevealInFrame { index: i32, rect: Rect } -> ();
    showMatch: ShowMatch { index: Option<usize> } -> Option<Rect>;

    // At the user's own command
    /// A form in plain sight, in a frame that has the origin of all those around it.
    findSignIn: FindSignIn {} -> Option<SignInForm>;
    fillSignIn: FillSignIn { origin: String, destination: String, username: String, password: String } -> ();

    // The viewer of documents
    /// Of a child frame: up to so many bytes, in base64.
    readPdfBody: ReadPdfBody { from: usize, most: usize } -> Raw;
    /// Gives the frame's origin. `note` stands above the pages, and is all that a document without any shows.
    showDocument: ShowDocument {
        title: String,
        note: String,
        save_label: Option<String>,
        kind: DocumentKind,
        pages: Vec<DocumentPage<String>>,
    } -> Raw;
    awaitViewerRequest: AwaitViewerRequest {} -> ViewerRequest;
    /// `png` is in base64, and absent for a page that cannot be drawn.
    paintPage: PaintPage { page: usize, png: Option<String>, unseen: Vec<usize> } -> ();
    /// Without a reach, for all the pages.
    awaitPainted: AwaitPainted { screens_below: Option<f32> } -> ();
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SignInForm {
    pub origin: Raw,
    /// Where its form is sent. Empty without a form.
    pub destination: Raw,
}

/// What a frame tells without being asked.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum FrameNotice {
    /// The context menu is about to open.
    Pointed(Pointed),
    /// The user is sending a password that they have typed.
    SignIn {
        origin: Raw,
        username: Raw,
        password: Raw,
    },
    /// It may have been blocked. `kind` is the word that a list of trackers has for it.
    Unloaded {
        url: Raw,
        kind: String,
    },
    Lacks {
        feature: MissingFeature,
    },
    /// An encrypted page has a form that is sent without encryption.
    PlainForm,
    FormSent(SentForm),
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Pointed {
    pub is_table: bool,
    pub link: Raw,
    pub words: Raw,
    pub is_selection: bool,
    /// Of the element. None where the pointer is on nothing in particular.
    pub area: Option<Rect>,
}

/// What a page needs and the engine lacks.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum MissingFeature {
    Passkeys,
    Calls,
    Codec,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum ViewerRequest {
    /// `width` is in CSS pixels.
    Paint {
        page: usize,
        width: f64,
    },
    Save,
}

/// The element that a permit is for, in the form that the injected script checks again.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PermittedElement {
    pub key: u32,
    pub identity: String,
    /// What the user has approved that it would send.
    pub contents: Option<String>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Passage {
    pub permitted: PermittedElement,
    /// The field's value when the guard looked.
    pub held: String,
    /// In UTF-16 units of `held`. Without one, the field's very end.
    pub range: Option<[usize; 2]>,
    pub text: String,
}

/// A form's data has been gathered, so it may be about to go.
#[derive(Clone, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct SentForm {
    /// Without its query.
    pub address: Raw,
    pub is_post: bool,
    /// It names a frame or a window for its answer.
    pub has_target: bool,
    /// Every form of its document that has this address and method only looks something up.
    pub is_search: bool,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FrameTables {
    pub changes: u64,
    pub origin: Raw,
    pub tables: Vec<RawTable>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum PointedTable {
    OfPage(RawTable),
    /// Its key.
    OfDocument(u32),
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FrameControls {
    pub origin: Raw,
    pub controls: Vec<NamedControl>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NamedControl {
    pub key: u32,
    pub enabled: bool,
}

/// Signs that the page is still at work.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Activity {
    pub changes: u64,
    pub quiet_ms: f64,
    pub parsing: bool,
    /// How long ago the page was told that it is about to be left.
    pub leaving_ms: f64,
    pub animating: bool,
    /// It is blank, or has just begun to show that it is loading.
    pub undrawn: bool,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FrameLocation {
    pub path: Vec<i32>,
    pub size: (f32, f32),
    pub hidden: bool,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FrameGesture {
    pub kind: GestureKind,
    pub content: FrameContent,
    pub target: FoundElement,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FoundElement {
    pub key: u32,
    /// The element is a frame.
    pub frame: bool,
    pub origin: Raw,
    #[serde(flatten)]
    pub info: ElementInfo,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Readiness {
    pub takes_keys: bool,
    pub suggests: bool,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct FieldState {
    pub value: Raw,
    pub checked: Option<bool>,
    /// It is an `input`, not an imitation of one.
    pub native: bool,
}

#[cfg(test)]
#[test]
fn the_injected_scripts_types_are_up_to_date() {
    let mut types = crate::typescript::Declarations::default();
    types.add::<Orders>();
    types.add::<FrameGesture>();
    types.add::<FrameNotice>();
    types.add::<crate::page::ActionError>();
    types.compare_with("injected/orders.d.ts");
}

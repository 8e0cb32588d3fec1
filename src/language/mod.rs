//! The words that the user reads, from one Fluent file for each language in `assets/languages/`. The planner and the
//! command line always get English.

mod catalogue_json;
#[cfg(test)]
mod tests;

use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};

#[cfg(test)]
pub use self::catalogue_json::MessagePart;

#[derive(rust_embed::Embed)]
#[folder = "assets/languages"]
struct Files;

struct Catalogue {
    /// Its file's name, which is also its word in the settings.
    id: String,
    resource: Arc<FluentResource>,
    bundle: FluentBundle<Arc<FluentResource>>,
}

/// English comes first.
static CATALOGUES: LazyLock<Vec<Catalogue>> = LazyLock::new(|| {
    let mut all: Vec<_> = Files::iter().filter_map(|file| Catalogue::read(&file)).collect();
    all.sort_by_key(|catalogue| catalogue.id != "english");
    all
});
static CURRENT: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    /// Outranks the window's language.
    static FORCED: Cell<Option<Language>> = const { Cell::new(None) };
}

impl Catalogue {
    fn read(file: &str) -> Option<Self> {
        let id = file.strip_suffix(".ftl")?.into();
        let source = String::from_utf8_lossy(&Files::get(file)?.data).into_owned();
        let resource = Arc::new(FluentResource::try_new(source).expect("a test has parsed each catalogue"));
        let mut catalogue = Self { id, bundle: FluentBundle::new_concurrent(Vec::new()), resource };
        catalogue.bundle.add_resource_overriding(catalogue.resource.clone());
        // The plural rules follow the tag, which is a message of the file itself.
        let tag = catalogue.format("language-tag", None)?.parse().ok()?;
        catalogue.bundle = FluentBundle::new_concurrent(vec![tag]);
        catalogue.bundle.add_resource_overriding(catalogue.resource.clone());
        // The interface shows marks of direction as faults, since a page could misuse them.
        catalogue.bundle.set_use_isolating(false);
        Some(catalogue)
    }

    fn format(&self, id: &str, arguments: Option<&FluentArgs>) -> Option<String> {
        let pattern = self.bundle.get_message(id)?.value()?;
        Some(self.bundle.format_pattern(pattern, arguments, &mut Vec::new()).into_owned())
    }
}

/// One of the catalogues. The default is English.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Language(usize);

impl Language {
    pub const ENGLISH: Self = Self(0);

    pub fn all() -> impl Iterator<Item = Self> {
        (0..CATALOGUES.len()).map(Self)
    }

    /// By its id, its tag or its own name for itself, in lower case.
    pub fn named(name: &str) -> Option<Self> {
        let has_name = |language: &Self| {
            language.id() == name
                || language.text("language-names", &[]).split(", ").any(|own| own.to_lowercase() == name)
        };
        Self::all().find(has_name)
    }

    /// For a locale such as `hi_IN.UTF-8`.
    pub fn of_locale(locale: &str) -> Self {
        let tag = locale.split(['_', '-', '.', ':']).next().unwrap_or_default();
        Self::all().find(|language| language.text("language-tag", &[]) == tag).unwrap_or(Self::ENGLISH)
    }

    pub fn current() -> Self {
        FORCED.get().unwrap_or_else(|| Self(CURRENT.load(Ordering::Relaxed)))
    }

    pub fn make_current(self) {
        CURRENT.store(self.0, Ordering::Relaxed);
    }

    pub fn id(self) -> &'static str {
        &CATALOGUES[self.0].id
    }

    /// Only the argument `count` is a number, and can choose a plural. A message that a language lacks comes in English.
    pub fn text(self, id: &str, arguments: &[(&str, String)]) -> String {
        let value = |name, text| if name == "count" { FluentValue::try_number(text) } else { FluentValue::from(text) };
        let arguments = arguments.iter().map(|(name, text)| (*name, value(*name, text.as_str()))).collect();
        let text =
            [self, Self::ENGLISH].into_iter().find_map(|language| CATALOGUES[language.0].format(id, Some(&arguments)));
        text.unwrap_or_else(|| id.into())
    }

    /// Whatever `work` words on this thread is in this language.
    pub fn during<T>(self, work: impl FnOnce() -> T) -> T {
        let before = FORCED.replace(Some(self));
        let result = work();
        FORCED.set(before);
        result
    }
}

/// A message in the current language: `tr!("do-type", text, target = name)`.
macro_rules! tr {
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
    ($id:expr $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $crate::language::Language::current()
            .text($id, &[$((stringify!($name), $crate::language::tr!(@value $name $($value)?).to_string())),*])
    };
}
pub(crate) use tr;

/// For the words that go to a planner.
pub fn in_english<T>(work: impl FnOnce() -> T) -> T {
    Language::ENGLISH.during(work)
}

/// An error's clause as a sentence of its own.
pub fn sentence(clause: &str) -> String {
    let stop = tr!("sentence", clause = "");
    let mut letters = clause.trim_end_matches(|letter| letter == '.' || stop.contains(letter)).chars();
    let clause: String = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
    tr!("sentence", clause)
}

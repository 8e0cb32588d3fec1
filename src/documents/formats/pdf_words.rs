//! The level words of a PDF's page, and what has been typed into its fields. Any other ink is left to vision.

use pdfium_render::prelude::{
    PdfFontWeight, PdfPage, PdfPageAnnotation, PdfPageAnnotationCommon, PdfPageTextChar, PdfPageTextRenderMode,
    PdfiumError,
};

use super::pdf_space::PageSpace;
use crate::documents::layout::{UNREAD_WORD, Word};
use crate::page::Rect;

/// In ems, from the baseline.
const ASCENT: f32 = 0.9;
const DESCENT: f32 = 0.25;
/// In ems. Letters that stand further apart are in two words.
const WIDEST_KERNING: f32 = 0.2;
/// In points. Smaller print cannot be read.
const SMALLEST: f32 = 2.0;
const FIELD_TEXT_HEIGHT: f32 = 12.0;

#[derive(Default)]
pub struct PageText {
    pub words: Vec<Word>,
    /// How many of them have letters for which the font names no character.
    pub unreadable: usize,
}

struct OpenWord {
    word: Word,
    /// PDFium's box of its last letter.
    last: Rect,
    is_readable: bool,
}

pub fn read(page: &PdfPage, space: PageSpace, whole: Rect) -> Result<PageText, PdfiumError> {
    let (mut found, mut open) = (PageText::default(), None::<OpenWord>);
    let mut close = |word: OpenWord| match word.is_readable {
        _ if word.word.rect.height < SMALLEST || word.word.rect.intersection(whole).is_none() => {}
        true => found.words.push(word.word),
        // A bullet from a font of symbols.
        false if word.word.text.chars().count() < 2 => {}
        false => {
            found.unreadable += 1;
            found.words.push(Word { text: UNREAD_WORD.into(), ..word.word })
        }
    };
    for glyph in page.text()?.chars().iter() {
        // PDFium marks a hyphen that ends a line with a code of its own.
        let letter = glyph
            .unicode_char()
            .map_or('\0', |letter| if matches!(letter, '\u{2}' | '\u{ad}' | '\u{fffe}') { '-' } else { letter });
        let rect = glyph.loose_bounds().ok().filter(|_| !letter.is_whitespace()).map(|bounds| space.rect(bounds));
        if let Some(ended) = open.take_if(|open| rect.is_none_or(|rect| !open.goes_on_with(letter, rect))) {
            close(ended);
        }
        let Some(rect) = rect else { continue };
        open = open.or_else(|| begin_word(&glyph, rect, space));
        if let Some(open) = &mut open {
            open.is_readable &= !letter.is_control() && !matches!(letter, '\u{e000}'..='\u{f8ff}' | '\u{fffd}');
            open.word.text.push(letter);
            open.word.rect.width = open.word.rect.width.max(rect.right() - open.word.rect.x);
            open.last = rect;
        }
    }
    open.into_iter().for_each(close);
    found.words.extend(field_values(page, space));
    Ok(found)
}

impl OpenWord {
    /// The letters of a ligature share one box, and a vowel sign may stand before its consonant.
    fn goes_on_with(&self, letter: char, rect: Rect) -> bool {
        let (word, em) = (self.word.rect, self.word.rect.height / (ASCENT + DESCENT));
        let is_level = (rect.centre().1 - self.last.centre().1).abs() < 0.6 * em;
        let ends_leader = letter != '.' && self.word.text.ends_with("....");
        // Fonts that came before the rupee's own character have it among their private ones.
        let ends_sign = !self.is_readable && self.word.text.chars().count() == 1 && letter.is_ascii_digit();
        is_level
            && !ends_sign
            && rect.x > self.last.x - em
            && rect.x - word.right() < WIDEST_KERNING * em
            && !ends_leader
    }
}

fn begin_word(glyph: &PdfPageTextChar, rect: Rect, space: PageSpace) -> Option<OpenWord> {
    let turned = space.inside(glyph.matrix().ok()?).0;
    let size = glyph.unscaled_font_size().value;
    if turned.a() * size <= 0.0 || turned.b().abs() > 0.05 * turned.a().abs() {
        return None;
    }
    let (em, baseline) = ((size * turned.d()).abs(), space.point(glyph.origin().ok()?).1);
    // A font that draws its own letters may give any size.
    let is_true = (0.6..3.0).contains(&(rect.height / em));
    let (top, height) = if is_true { (baseline - ASCENT * em, (ASCENT + DESCENT) * em) } else { (rect.y, rect.height) };
    let word = Word { text: String::new(), rect: Rect::new(rect.x, top, 0.0, height), is_bold: is_bold(glyph) };
    Some(OpenWord { word, last: rect, is_readable: true })
}

fn is_bold(glyph: &PdfPageTextChar) -> bool {
    let is_heavy = matches!(glyph.font_weight(), Some(PdfFontWeight::Weight700Bold));
    is_heavy
        || glyph.font_name().contains("Bold")
        || glyph.render_mode().is_ok_and(|mode| mode == PdfPageTextRenderMode::FilledThenStroked)
}

/// Each is one word as wide as its field, since nothing says where in the field it is drawn.
fn field_values(page: &PdfPage, space: PageSpace) -> Vec<Word> {
    let word = |annotation: PdfPageAnnotation| {
        let field = annotation
            .as_form_field()?
            .as_text_field()
            .filter(|field| !field.is_password() && !field.is_multiline())?;
        let (value, rect) = (field.value()?, space.rect(annotation.bounds().ok()?));
        let rect = rect.intersection(Rect {
            y: rect.centre().1 - FIELD_TEXT_HEIGHT / 2.0,
            height: FIELD_TEXT_HEIGHT,
            ..rect
        })?;
        let text = value.split_whitespace().collect::<Vec<_>>().join(" ");
        (!text.is_empty() && !annotation.is_hidden()).then_some(Word { text, rect, is_bold: false })
    };
    page.annotations().iter().filter_map(word).collect()
}

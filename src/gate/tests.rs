use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use image::{Rgb, RgbImage};

use super::{Gate, Verdict};
use crate::consent::testing::agreed;
use crate::detect::vision::HiddenArea;
use crate::detect::{Findings, Warning};
use crate::page::Rect;
use crate::protocol::{Category, HistoryEntry, PlanRequest, Rule, StepResult};
use crate::sanitize::testing::{TestPage, TestTask, holding};
use crate::sanitize::{Outgoing, Picture};

const PAN: &str = "BNZPM2501F";
const FACE: Rect = Rect::new(300.0, 20.0, 80.0, 80.0);

fn review(
    gate: &Gate,
    find: impl FnOnce(&mut Findings),
    tamper: impl FnOnce(&mut PlanRequest<Outgoing>, &mut Option<Picture>),
) -> Verdict {
    let mut task = TestTask::new("");
    let find = |findings: &mut Findings| {
        findings.areas.push(HiddenArea { rect: FACE, category: Category::Face, confidence: 0.9, rule: Rule::Face });
        find(findings);
    };
    let mut page = task.sanitize(TestPage::of(&[&format!("Yours is {PAN} now")]).drawn(), find).unwrap();
    page.tamper(tamper);
    gate.review(page, &task.sanitizer.vault, "")
}

fn picture(verdict: Verdict) -> Option<RgbImage> {
    let Verdict::Allow { sealed, .. } = verdict else { panic!("not allowed") };
    let bytes = STANDARD.decode(sealed.request().screenshot.as_ref()?.split_once(',')?.1).unwrap();
    Some(image::load_from_memory(&bytes).unwrap().into_rgb8())
}

#[test]
fn a_known_value_in_any_string_blocks_the_request_and_the_reason_does_not_repeat_it() {
    fn turn(target: Outgoing) -> HistoryEntry<Outgoing> {
        HistoryEntry {
            action: None,
            target: Some(target),
            result: StepResult { ok: true, message: None },
            notes: None,
            goal: None,
        }
    }
    let plants: [fn(&mut PlanRequest<Outgoing>); 8] = [
        |request| request.goal = Outgoing::unchecked(&PAN.to_lowercase()),
        |request| request.sanitized_context.url = Outgoing::unchecked("/x/BNZ%50M2501F"),
        |request| request.sanitized_context.title = Outgoing::unchecked(&STANDARD.encode(PAN)),
        |request| request.sanitized_context.elements[0].role = Outgoing::unchecked("BNZPM 2501 F"),
        |request| request.sanitized_context.elements[0].options = Some(vec![Outgoing::unchecked(&PAN[1..])]),
        |request| request.legend.get_mut("PAN_1").unwrap().label = Outgoing::unchecked(PAN),
        |request| request.history.push(turn(Outgoing::unchecked(PAN))),
        |request| {
            let message = Outgoing::from("The page said ").then(Outgoing::unchecked(PAN));
            request.last_step_result = Some(StepResult { ok: false, message: Some(message) });
        },
    ];
    for plant in plants {
        let Verdict::Block { reason } = review(&Gate::default(), |_| (), |request, _| plant(request)) else {
            panic!("not blocked")
        };
        assert!(reason.contains("(PAN)") && !reason.contains(PAN));
    }
}

#[test]
fn a_value_that_reads_like_the_privacy_level_does_not_block_the_request() {
    let test_page = TestPage::of(&[]).field(0, "Sector", holding("public")).field(2, "Loan", holding("personal"));
    assert_eq!(TestTask::new("").values(test_page), ["PRIVATE_1", "PRIVATE_2"]);
}

#[test]
fn masks_are_opaque_labelled_and_tight_and_faces_are_a_few_cells() {
    let sent = picture(review(&Gate::default(), |_| (), |_, _| ())).unwrap();
    let original = TestPage::of(&[]).drawn().0.snapshot.unwrap().pixels;
    let colours = |columns: std::ops::Range<u32>, rows: std::ops::Range<u32>| {
        let pixels = rows.flat_map(|y| columns.clone().map(move |x| (x, y)));
        pixels.map(|(x, y)| *sent.get_pixel(x, y)).collect::<std::collections::HashSet<_>>()
    };
    let mask = colours(72..152, 0..18);
    assert!(mask.len() > 2 && mask.iter().all(|Rgb([red, green, blue])| red >= green && green > blue));
    assert!(colours(300..380, 20..100).len() <= 16);
    assert!((0..64).chain(160..290).all(|x| sent.get_pixel(x, 9) == original.get_pixel(x, 9)));
}

#[test]
fn a_picture_with_an_unpainted_finding_is_left_out() {
    for (left, top) in [(100, 9), (310, 30)] {
        let scratch = |_: &mut PlanRequest<Outgoing>, picture: &mut Option<Picture>| {
            (0..20)
                .for_each(|x| picture.as_mut().unwrap().pixels_mut().put_pixel(left + x, top, Rgb([x as u8, 0, 200])));
        };
        assert!(picture(review(&Gate::default(), |_| (), scratch)).is_none());
    }
}

#[test]
fn each_cause_is_asked_about_until_it_is_accepted_and_then_never_again() {
    let mut gate = Gate::default();
    let failed = |findings: &mut Findings| findings.warnings.push(Warning::ModelFailed("out of memory".into()));
    let doubtful = |findings: &mut Findings| findings.lines[0][0].confidence = 0.2;
    assert!(matches!(review(&gate, failed, |_, _| ()), Verdict::Ask { .. }));
    let Verdict::Ask(held) = review(&gate, failed, |_, _| ()) else { panic!("not asked") };
    assert_eq!(held.reason(), "A model failed, so what it was to look at is masked: out of memory");
    gate.release(agreed(held));
    let reworded = |findings: &mut Findings| findings.warnings.push(Warning::ModelFailed("मॉडल विफल रहा।".into()));
    assert!(matches!(review(&gate, reworded, |_, _| ()), Verdict::Allow { .. }));
    assert!(matches!(review(&gate, failed, |_, _| ()), Verdict::Allow { .. }));
    assert!(matches!(review(&gate, doubtful, |_, _| ()), Verdict::Ask { .. }));
}

#[test]
fn text_that_could_not_be_checked_stops_the_step() {
    let failed = |findings: &mut Findings| findings.failure = Some("the tagger failed".into());
    assert!(TestTask::new("").sanitize(TestPage::of(&[PAN]), failed).is_err());
}

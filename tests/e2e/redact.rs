//! `privis redact`.

use std::fs;
use std::io::{BufRead, BufReader, Cursor, Write};
use std::path::Path;
use std::process::{Command, Output, Stdio};

use ab_glyph::{Font, FontRef, ScaleFont, point};
use image::{GenericImageView, ImageFormat, Rgba, RgbaImage};
use serde_json::{Value, json};

use crate::harness::{Child, document_fixture, pdf, pdf_page, privis};

fn command(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = privis(folder);
    command.current_dir(folder).arg("redact").args(arguments);
    command
}

/// Redacts a file named `input`.
fn redact(content: impl AsRef<[u8]>, arguments: &[&str]) -> Output {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("input"), content).unwrap();
    command(folder.path(), &["input"]).args(arguments).output().unwrap()
}

fn written(output: Output) -> String {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn complaint(output: &Output) -> String {
    assert_eq!(output.status.code(), Some(1));
    String::from_utf8_lossy(&output.stderr).into_owned()
}

#[test]
fn encodings_and_line_endings_make_no_difference() {
    let text = "PAN: ABCPK1234F\nDate of birth:\n14/03/1987\n\nagain abcpk1234f, not PAN_1\nOTP 482913";
    let plain = written(redact(text, &[]));
    let (hidden, look_alike) = plain.split_once(", not ").unwrap();
    assert_eq!(hidden, "PAN: PAN_1\nDate of birth:\nDOB_1\n\nagain PAN_1");
    assert!(!look_alike.contains("PAN_1") && look_alike.ends_with("\nOTP [SECRET]"), "{look_alike}");

    for ending in ["\r\n", "\r"] {
        let marked = format!("\u{feff}{}", text.replace('\n', ending));
        let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for content in [marked.into_bytes(), utf16] {
            assert_eq!(written(redact(content, &[])), plain.replace('\n', ending));
        }
    }
}

#[test]
fn records_have_offsets_in_code_points() {
    let input = "\u{feff}{\"text\": \"😀 आधार २३४५ ६७८९ ०१२४\", \"id\": 7}\r\n\r\n{\"text\": \"\"}";
    let output = written(redact(input, &["--jsonl"]));
    let records: Vec<Value> = output.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let first = json!({"text": "😀 आधार AADHAAR_1", "spans": [{"start": 7, "end": 21, "category": "AADHAAR"}]});
    assert_eq!(records, [first, json!({"text": "", "spans": []})]);
}

#[test]
fn each_line_is_answered_before_the_next_is_written() {
    let folder = tempfile::tempdir().unwrap();
    let mut child = Child(command(folder.path(), &[]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap());
    let mut answers = BufReader::new(child.0.stdout.take().unwrap()).lines();
    for (line, expected) in [("a@example.org", "EMAIL_1"), ("b@example.org a@example.org", "EMAIL_2 EMAIL_1")] {
        writeln!(child.0.stdin.as_ref().unwrap(), "{line}").unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), expected);
    }
}

#[test]
fn an_email_address_takes_in_no_word_beside_it() {
    let output = written(redact("oswin77@example.net\nofernandes oswin77@example.net\n", &[]));
    assert!(output.ends_with(" EMAIL_1\n"), "{output}");
}

#[test]
fn a_bad_line_is_named_and_not_quoted() {
    let cases: [(&[u8], &str); 4] = [
        (b"\"ABCPK1234F\"", "line 2 has no string named \"text\""),
        (b"{\"text\": ABCPK1234F}", "line 2 is not JSON"),
        (b"ABCPK1234F \xff", "line 2 is not UTF-8"),
        (b"ABCPK1234F \0", "line 2 is not text"),
    ];
    for (line, expected) in cases {
        let output = redact([b"{\"text\": \"ok\"}\n", line, b"\n"].concat(), &["--jsonl"]);
        let message = complaint(&output);
        assert!(message.contains("input") && message.contains(expected) && !message.contains("ABCPK"), "{message}");
        assert_eq!(output.stdout, b"{\"text\":\"ok\",\"spans\":[]}\n");
    }
    assert!(complaint(&redact(" ".repeat(9 << 20), &[])).contains("line 1 is longer than 8 MiB"));
    assert!(complaint(&redact("%PDF-1.7", &[])).contains("input: it is damaged"));
    assert!(complaint(&redact("\0\0\0\x18ftypheic", &[])).contains("input is a HEIC photo"));
}

#[test]
fn the_output_file_is_replaced_only_on_success() {
    let folder = tempfile::tempdir().unwrap();
    let notes = folder.path().join("notes.txt");
    fs::write(&notes, "mail: a@example.org\n").unwrap();
    let run = |arguments: &[&str]| command(folder.path(), arguments).output().unwrap();

    assert!(complaint(&run(&["absent.txt", "--out", "notes.txt"])).contains("cannot open absent.txt"));
    complaint(&run(&["notes.txt", "--jsonl", "--out", "notes.txt"]));
    assert_eq!(fs::read_to_string(&notes).unwrap(), "mail: a@example.org\n");
    written(run(&["notes.txt", "--out", "notes.txt"]));
    assert_eq!(fs::read_to_string(&notes).unwrap(), "mail: EMAIL_1\n");
}

/// Lines of coloured text, 60 pixels apart, on a transparent ground.
fn picture(lines: &[(&str, [u8; 3])], format: ImageFormat) -> Vec<u8> {
    let font = FontRef::try_from_slice(include_bytes!("../../assets/font/DejaVuSansCondensed-ASCII.ttf")).unwrap();
    let (font, mut image) = (font.as_scaled(30.0), RgbaImage::new(480, 140));
    for (row, &(text, [red, green, blue])) in lines.iter().enumerate() {
        let mut pen = point(20.0, 45.0 + 60.0 * row as f32);
        for mut glyph in text.chars().map(|letter| font.scaled_glyph(letter)) {
            glyph.position = pen;
            pen.x += font.h_advance(glyph.id);
            let Some(outline) = font.outline_glyph(glyph) else { continue };
            let corner = outline.px_bounds().min;
            outline.draw(|x, y, cover| {
                image.put_pixel(
                    corner.x as u32 + x,
                    corner.y as u32 + y,
                    Rgba([red, green, blue, (cover * 255.0) as u8]),
                );
            });
        }
    }
    let mut encoded = Cursor::new(Vec::new());
    image.write_to(&mut encoded, format).unwrap();
    encoded.into_inner()
}

#[test]
fn an_image_loses_its_personal_text_and_keeps_the_rest() {
    let lines = [("Opening hours and fees", [200, 0, 0]), ("asha.rao@example.org", [200, 0, 200])];
    let output = redact(picture(&lines, ImageFormat::Png), &[]);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let redacted = image::load_from_memory(&output.stdout).unwrap();
    let count =
        |[red, green, blue]: [u8; 3]| redacted.pixels().filter(|pixel| pixel.2.0 == [red, green, blue, 255]).count();
    assert_eq!((redacted.dimensions(), count(lines[1].1)), ((480, 140), 0));
    assert!(count(lines[0].1) > 200);
}

#[test]
fn a_bad_image_is_refused() {
    // Its header claims 400 megapixels and no pixels follow, so decoding would fail in another way.
    let mut huge = picture(&[], ImageFormat::Bmp)[..200].to_vec();
    huge[18..26].copy_from_slice(&[20_000_i32.to_le_bytes(); 2].concat());
    assert!(complaint(&redact(huge, &[])).contains("20000×20000 pixels, and the limit is 64 megapixels"));

    let whole = picture(&[("Fees", [0; 3])], ImageFormat::Png);
    assert!(complaint(&redact(&whole[..whole.len() / 2], &[])).contains("it is damaged or incomplete"));
    assert!(complaint(&redact(&whole, &["--out", "copy.txt"])).contains("must end in .pdf, .png"));
    assert_eq!(written(redact("BMW owners: 12", &[])), "BMW owners: 12");
}

/// All that a PDF gives as its text, by the program's own reader.
fn text_in(pdf: &[u8]) -> String {
    let mut reader = privis(&std::env::temp_dir());
    reader.args(["read-document", "english"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut reader = reader.spawn().unwrap();
    reader.stdin.take().unwrap().write_all(&[format!("[\"Open\",{}]\n", pdf.len()).as_bytes(), pdf].concat()).unwrap();
    let reply: Value = serde_json::from_slice(&reader.wait_with_output().unwrap().stdout).unwrap();
    let lines = reply[0]["Ok"]["pages"].as_array().unwrap().iter().flat_map(|page| page["lines"].as_array().unwrap());
    lines.map(|line| line["text"].as_str().unwrap()).collect::<Vec<_>>().join("\n")
}

#[test]
fn a_pdf_keeps_its_wording_and_none_of_its_values_in_any_layer() {
    let wording = "Opening hours and fees are shown at the counter of each branch";
    let first = pdf_page(&[wording, wording, wording, "Dear Bhandarkar"])
        + "BT 50 600 Td (A word under a box) Tj ET 45 590 200 25 re f BT 1 0 1 rg /Liar 14 Tf 50 500 Td (AKLPV4821R) Tj ET";
    let (file, folder) = (pdf(&[first, pdf_page(&["Name: Ishaan Bhandarkar"])]), tempfile::tempdir().unwrap());
    let redacted = redact(&file, &[]).stdout;
    let (text, bytes) = (text_in(&redacted), String::from_utf8_lossy(&redacted));
    assert!(text.contains(wording) && text.contains("Dear NAME_1"), "{text}");
    assert!(
        ["Bhandarkar", "Ishaan", "under", "AKLPV"].iter().all(|value| !text.contains(value) && !bytes.contains(value))
    );

    fs::write(folder.path().join("in.pdf"), &file).unwrap();
    let run = |out: &str| command(folder.path(), &["in.pdf", "--out", out]).output().unwrap();
    assert!(complaint(&run("out.png")).contains("it has several pages"));
    written(run("out.tif"));
    let pixels = image::open(folder.path().join("out.tif")).unwrap().into_rgb8();
    assert!(!pixels.pixels().any(|pixel| pixel[0] > 200 && pixel[1] < 120 && pixel[2] > 200));
}

#[test]
fn a_locked_pdf_takes_its_password_from_the_environment_and_a_tiff_keeps_its_pages() {
    let (locked, folder) = (document_fixture("locked.pdf"), tempfile::tempdir().unwrap());
    let mut unlocking = command(folder.path(), &[locked.to_str().unwrap()]);
    assert!(complaint(&unlocking.output().unwrap()).contains("set PRIVIS_PDF_PASSWORD"));
    assert!(complaint(&unlocking.env("PRIVIS_PDF_PASSWORD", "no").output().unwrap()).contains("the password is wrong"));
    assert!(
        String::from_utf8_lossy(&unlocking.env("PRIVIS_PDF_PASSWORD", "ISHA1404").output().unwrap().stdout)
            .contains("(PAN_1 )")
    );

    let scan = redact(fs::read(document_fixture("scan.tif")).unwrap(), &[]).stdout;
    assert!(tiff::decoder::Decoder::new(Cursor::new(scan)).unwrap().more_images());
}

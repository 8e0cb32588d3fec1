//! Small PDFs, made from the operators of their pages.

/// A4 pages in which `/F` is Helvetica. `/Liar` is too, but gives each letter's text as `e`.
pub fn pdf(pages: &[String]) -> Vec<u8> {
    let stream = |text: &str| format!("<</Length {}>>stream\n{text}\nendstream", text.len());
    let lies: String = (0x21..0x7f).map(|code| format!("<{code:x}> <0065>\n")).collect();
    let kids: String = (0..pages.len()).map(|page| format!("{} 0 R ", 7 + 2 * page)).collect();
    let mut objects = vec![
        "<</Type/Catalog/Pages 2 0 R>>".to_owned(),
        format!(
            "<</Type/Pages/Kids[{kids}]/Count {}/MediaBox[0 0 595 842]/Resources<</Font<</F 3 0 R/Liar 4 0 R>>>>>>",
            pages.len()
        ),
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>".into(),
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/ToUnicode 5 0 R>>".into(),
        stream(&format!(
            "begincmap 1 begincodespacerange <00> <ff> endcodespacerange 94 beginbfchar\n{lies}endbfchar endcmap"
        )),
        "<</Author(Written for Ishaan Bhandarkar)>>".into(),
    ];
    for page in pages {
        objects.push(format!("<</Type/Page/Parent 2 0 R/Contents {} 0 R>>", objects.len() + 2));
        objects.push(stream(page));
    }
    let (mut file, mut table) = ("%PDF-1.4\n".to_owned(), "0000000000 65535 f \n".to_owned());
    for (object, number) in objects.iter().zip(1..) {
        table += &format!("{:010} 00000 n \n", file.len());
        file += &format!("{number} 0 obj\n{object}\nendobj\n");
    }
    let (size, start) = (objects.len() + 1, file.len());
    format!("{file}xref\n0 {size}\n{table}trailer<</Size {size}/Root 1 0 R/Info 6 0 R>>\nstartxref\n{start}\n%%EOF\n")
        .into()
}

/// A page's operators for these lines from the top, each with `|` between its cells.
pub fn pdf_page(lines: &[impl AsRef<str>]) -> String {
    let row = |(line, row): (&_, usize)| {
        let cells = AsRef::<str>::as_ref(line).split('|').zip([50, 200, 400, 490]);
        cells.map(|(text, x)| format!("1 0 0 1 {x} {} Tm ({text}) Tj\n", 800 - 22 * row)).collect::<String>()
    };
    format!("BT /F 11 Tf\n{}ET\n", lines.iter().zip(0..).map(row).collect::<String>())
}

pub fn document_fixture(name: &str) -> std::path::PathBuf {
    std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/documents").join(name)
}

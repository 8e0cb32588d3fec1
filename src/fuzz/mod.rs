//! Fuzz targets for the code that reads outside input. Each panics where a promise is broken.
//!
//! An input's parts are set apart by a line `---`. The tests replay `fuzz/seeds/`.

mod detectors;
mod extractor;
mod placeholders;
mod planner;

type FuzzTarget = fn(&str);

const TARGETS: [(&str, FuzzTarget); 4] = [
    ("detectors", detectors::run),
    ("extractor", extractor::run),
    ("placeholders", placeholders::run),
    ("planner", planner::run),
];

#[cfg(not(test))]
libfuzzer_sys::fuzz_target!(|input: &str| run(&std::env::var("FUZZ_TARGET").expect("fuzz/run sets it"), input));

fn run(target: &str, input: &str) {
    TARGETS.iter().find(|(name, _)| *name == target).expect("a known target").1(input);
}

fn parts<const N: usize>(input: &str) -> [&str; N] {
    let mut parts = input.splitn(N, "\n---\n");
    std::array::from_fn(|_| parts.next().unwrap_or_default())
}

#[test]
fn every_seed_passes_its_target() {
    for (name, _) in TARGETS {
        let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("fuzz/seeds").join(name);
        let seeds = folder.read_dir().unwrap().map(|seed| std::fs::read_to_string(seed.unwrap().path()).unwrap());
        assert!(seeds.map(|seed| run(name, &seed)).count() >= 2, "{name}");
    }
}

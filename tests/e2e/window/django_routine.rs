//! A routine that is shown by hand on Django's admin, run for 50 rows, and killed at random moments on the way.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use super::accessibility_tree::state::ENABLED;
use super::desktop::{Desktop, Screen};
use super::mock_site_and_model::Model;
use crate::harness::Child;

const PASSWORD: &str = "plum-tree-by-the-gate";
const ROWS: usize = 50;
const KILLS: u64 = 8;

fn django(database: &Path, arguments: &[&str]) -> Command {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut command = Command::new(root.join(".tools/django/bin/python"));
    command.args(["-B", "-m", "django"]).args(arguments).current_dir(root.join("tests/sites"));
    command.env("DJANGO_SETTINGS_MODULE", "club_site.settings").env("SITE_DATABASE", database);
    command.env("DJANGO_SUPERUSER_PASSWORD", PASSWORD).stdout(Stdio::null()).stderr(Stdio::null());
    command
}

fn members(database: &Path) -> Vec<String> {
    let database = rusqlite::Connection::open(database).unwrap();
    let sql = "select full_name || ',' || email || ',' || locker || ',' || plan || ',' || newsletter from club_site_member order by id";
    database.prepare(sql).unwrap().query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
}

fn row(n: usize) -> String {
    let (first, last) = (["Farhan", "Tara", "Clive", "Lumina", "Oswin"][n % 5], ["Qureshi", "Ralte", "Marak"][n % 3]);
    format!("{first} {last},member{n}@example.org,{n:05},{},{}", ["gold", "silver"][n % 2], n % 2)
}

fn offers(screen: &Screen, button: &str) -> bool {
    screen.interface.find(|node| node.name == button && node.is(ENABLED)).is_some()
}

/// Answers as a user who looks at the site would, until a row begins or the run is over. Gives the number of doubts.
fn start_run(desktop: &Desktop, rows: &Path, database: &Path) -> usize {
    desktop.press("ctrl+shift+u");
    desktop.click("For each row of a file");
    desktop.choose_file(rows);
    for doubts in 0.. {
        let screen = desktop.until("a question", |screen| {
            offers(screen, "Yes") || offers(screen, "Start") || screen.says("rows are done")
        });
        let Some(doubt) = screen.question("A question for you").map(|card| card.words()) else {
            offers(&screen, "Start").then(|| desktop.click("Start"));
            return doubts;
        };
        let is_there =
            members(database).iter().any(|member| doubt.contains(&format!(" {} ", member.split(',').nth(1).unwrap())));
        desktop.click(if is_there { "Yes" } else { "No" });
        if !is_there {
            desktop.see("again?");
            desktop.click("Yes");
        }
        desktop.until("the question to go", |screen| screen.question("A question for you").is_none());
    }
    unreachable!()
}

#[test]
#[ignore = "run by `make test-routines`"]
fn fifty_rows_leave_fifty_records() {
    let folder = tempfile::tempdir().unwrap();
    let (database, rows) = (&folder.path().join("site.db"), &folder.path().join("rows.csv"));
    let user = ["createsuperuser", "--noinput", "--username", "hzutshi", "--email", "hemant.z@example.org"];
    for arguments in [&["migrate", "--run-syncdb"][..], &user] {
        assert!(django(database, arguments).status().expect("`make test-routines` installs Django").success());
    }
    let address = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string();
    let _site = Child(django(database, &["runserver", "--noreload", &address]).spawn().unwrap());
    let expected: Vec<_> = (1..=ROWS).map(row).collect();
    std::fs::write(rows, format!("Full name,Email,Locker,Plan,Newsletter\n{}", expected.join("\n"))).unwrap();

    let model = Model::start();
    let desktop = model.desktop().with_keyring();
    desktop.wait("Django", || std::net::TcpStream::connect(&address).ok());
    let mut desktop = desktop.start(&[&format!("http://{address}/admin/")]);
    desktop.see_page("Password");
    desktop.press("ctrl+shift+e");
    desktop.see("Finish recording");
    desktop.enter("Username", &format!("hzutshi\t{PASSWORD}\n"));
    desktop.click("Members");
    desktop.click("ADD MEMBER");
    desktop.enter("Full name", "Ishwari Gaikwad\tishwari.g@example.org\t00999\tG\t ");
    desktop.click("Save");
    desktop.see_page("was added successfully");
    desktop.click("Finish recording");
    desktop.enter("The routine’s name", "Enrol\n");
    desktop.see("For each row of a file");
    desktop.screenshot("django");
    assert_eq!(members(database), ["Ishwari Gaikwad,ishwari.g@example.org,00999,gold,1"]);

    let (seed, mut doubts) = (std::env::var("KILL_SEED").map_or(1, |seed| seed.parse().unwrap()), 0);
    for kill in 0..KILLS {
        doubts += start_run(&desktop, rows, database);
        let (chance, before) =
            (xxhash_rust::xxh3::xxh3_64_with_seed(&kill.to_le_bytes(), seed), members(database).len());
        desktop.wait("some records", || (members(database).len() > before + chance as usize % 4).then_some(()));
        // Every other kill comes just as a record is made, when only the site knows of it.
        std::thread::sleep(Duration::from_millis(kill % 2 * (chance % 3000)));
        desktop = desktop.kill().start(&[]);
        println!("killed with {} records", members(database).len() - 1);
    }
    doubts += start_run(&desktop, rows, database);
    for count in members(database).len()..=ROWS {
        desktop.wait("the next record", || (members(database).len() > count).then_some(()));
    }
    desktop.see("50 of 50 rows are done");
    println!("{doubts} rows were put to the user");
    assert_eq!(members(database)[1..], expected);
    assert!(!model.was_asked());
    let desktop = desktop.quit();
    for value in ["Gaikwad", "Qureshi", "member17", "00999", "hzutshi", PASSWORD] {
        assert!(desktop.files_holding(value).is_empty(), "{value} is in {:?}", desktop.files_holding(value));
    }
}

//! The values for each run of a routine: the rows of a file, people of the profile, or one set that the user gives.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::sync::Arc;

use chrono::NaiveDate;
use sha2::{Digest, Sha256};
use tempfile::TempDir;

use super::error::quoted;
use super::format::{Routine, Source, ValueKind, Variable};
use super::pattern::name_key;
use super::row_checks::fault_in;
use super::{MOST_ROWS, RoutineError};
use crate::documents::{Document, read_file};
use crate::language::tr;
use crate::page::Raw;
use crate::protocol::Category;
use crate::sanitize::{ProfileValue, has_part};
use crate::store::{ProfileError, ProfileFile};
use crate::{platform, tables};

const MOST_FAULTS_NAMED: usize = 20;
/// A title and some notes may stand above the headings.
const MOST_ROWS_ABOVE: usize = 50;

#[derive(Clone, Debug, Default)]
pub struct Given {
    pub text: Raw,
    /// Its column decides whether the day or the month comes first.
    pub date: Option<NaiveDate>,
}

#[derive(Clone, Debug, Default)]
pub struct Row {
    /// By the variables' names.
    pub values: BTreeMap<String, Given>,
    /// The same in another file, or in another place of this one.
    pub key: String,
}

#[derive(Clone, Debug, Default)]
pub struct Batch {
    pub rows: Vec<Row>,
    /// What the user should know before it starts.
    pub notes: Vec<String>,
    /// Holds the profile's documents for as long as they may be uploaded.
    _documents: Option<Arc<TempDir>>,
}

impl Row {
    /// The values in the routine's order.
    pub fn in_words(&self, routine: &Routine) -> Raw {
        let values = routine.inputs().filter_map(|variable| self.values.get(&variable.name));
        let texts: Vec<_> = values.map(|given| given.text.expose()).filter(|text| !text.is_empty()).collect();
        texts.join(" · ").into()
    }
}

impl Variable {
    /// What it has where a row gives nothing.
    pub fn fallback(&self, profile: &[ProfileValue]) -> Option<Raw> {
        self.in_profile(profile).map(|value| value.value.clone()).or(self.default.as_deref().map(Raw::from))
    }
}

impl Batch {
    pub async fn of_file(routine: &Routine, path: &Path, profile: &[ProfileValue]) -> Result<Self, RoutineError> {
        let file = read_file(path).map_err(RoutineError::Unreadable)?;
        let sheets = Document::start().cells(file).await.map_err(RoutineError::Unreadable)?;
        Self::of_sheets(routine, &sheets, path.parent().unwrap_or(Path::new("")), profile)
    }

    /// A file that a cell names is looked for from `folder`.
    pub fn of_sheets(
        routine: &Routine,
        sheets: &[Vec<Vec<Raw>>],
        folder: &Path,
        profile: &[ProfileValue],
    ) -> Result<Self, RoutineError> {
        let variable = |heading: &Raw| routine.inputs().find(|one| name_key(&one.name) == name_key(heading.expose()));
        let tables = sheets.iter().flat_map(|rows| (0..rows.len().min(MOST_ROWS_ABOVE)).map(|at| &rows[at..]));
        let named = |rows: &[Vec<Raw>]| rows[0].iter().filter_map(variable).count();
        // Of rows that name as many, the first.
        let table = tables.rev().max_by_key(|rows| named(rows)).ok_or(RoutineError::NoRows)?;
        let (headings, columns): (_, Vec<_>) = (&table[0], table[0].iter().map(variable).collect());
        let count = |wanted: &Variable| columns.iter().flatten().filter(|found| found.name == wanted.name).count();
        if let Some(twice) = routine.inputs().find(|variable| count(variable) > 1) {
            return Err(RoutineError::TwinColumns(twice.name.clone()));
        }
        let is_needed =
            |variable: &&Variable| named(table) == 0 || (!variable.optional && variable.fallback(profile).is_none());
        let missing = routine.inputs().filter(|variable| count(variable) == 0).filter(is_needed);
        match missing.map(|variable| variable.name.clone()).collect::<Vec<_>>() {
            missing if !missing.is_empty() => return Err(RoutineError::MissingColumns(missing)),
            _ if named(table) == 0 => return Err(RoutineError::NoVariables),
            _ => {}
        }

        let records = table[1..].iter().filter(|row| row.iter().any(|cell| !cell.is_empty()) && *row != headings);
        let (mut rows, mut faults) = (Vec::new(), Vec::new());
        let width = headings.iter().rposition(|heading| !heading.is_empty()).map_or(0, |last| last + 1);
        for (record, number) in records.zip(1..) {
            if record.iter().skip(width).any(|cell| !cell.is_empty()) {
                faults.push(tr!("row-too-wide", row = number));
            }
            let cell = |(at, variable): (usize, &Option<&Variable>)| {
                let (variable, text) = ((*variable)?, as_typed(record.get(at).map_or("", Raw::expose)));
                let is_file = variable.kind == ValueKind::File && !text.is_empty();
                Some((
                    variable.name.clone(),
                    if is_file { folder.join(text).to_string_lossy().into() } else { text.into() },
                ))
            };
            rows.push(columns.iter().enumerate().filter_map(cell).collect());
        }
        let unused = headings.iter().filter(|heading| !heading.is_empty() && variable(heading).is_none());
        let unused: Vec<_> = unused.map(|heading| heading.expose().to_owned()).collect();
        let mut batch = Self::checked(routine, rows, faults, profile)?;
        batch
            .notes
            .extend((!unused.is_empty()).then(|| tr!("rows-unused", count = unused.len(), names = quoted(&unused))));
        Ok(batch)
    }

    /// Each takes the place of the person whom the routine was recorded for. It may wait for the keyring.
    pub fn of_people(routine: &Routine, people: &[String], file: &ProfileFile) -> Result<Self, ProfileError> {
        let (profile, folder) = (file.load()?, platform::folder_in_memory().map_err(anyhow::Error::from)?);
        let values = profile.user_rules().profile_values;
        let person_of = |variable: &Variable| match &variable.source {
            Source::Profile { person, .. } => Some(person.clone()),
            _ => None,
        };
        let share = |person: &String| routine.inputs().filter(|one| person_of(one).as_ref() == Some(person)).count();
        let subject = routine.inputs().filter_map(person_of).max_by_key(share);
        let mut rows = Vec::new();
        for typed in people {
            let person = profile.person_named(typed).ok_or_else(|| RoutineError::UnknownPerson(typed.clone()))?;
            let own: Vec<_> = values.iter().filter(|value| value.owner == person.owner()).collect();
            let mut row = BTreeMap::new();
            for variable in routine.inputs().filter(|one| person_of(one).is_none() || person_of(one) == subject) {
                let value = match variable.kind {
                    ValueKind::File => file
                        .unpack_for(&profile, person, &variable.name, folder.path())?
                        .map(|path| path.to_string_lossy().into()),
                    _ => value_for(variable, routine, &own),
                };
                row.extend(
                    value.or(variable.default.is_none().then(Raw::default)).map(|value| (variable.name.clone(), value)),
                );
            }
            rows.push(row);
        }
        Ok(Self { _documents: Some(folder.into()), ..Self::checked(routine, rows, Vec::new(), &values)? })
    }

    pub fn of_one(
        routine: &Routine,
        values: BTreeMap<String, Raw>,
        profile: &[ProfileValue],
    ) -> Result<Self, RoutineError> {
        Self::checked(routine, vec![values], Vec::new(), profile)
    }

    fn checked(
        routine: &Routine,
        cells: Vec<BTreeMap<String, Raw>>,
        mut faults: Vec<String>,
        profile: &[ProfileValue],
    ) -> Result<Self, RoutineError> {
        match cells.len() {
            0 => return Err(RoutineError::NoRows),
            1..=MOST_ROWS => {}
            _ => return Err(RoutineError::TooManyRows),
        }
        let given = |row: BTreeMap<String, Raw>| row.into_iter().map(|(name, text)| (name, Given { text, date: None }));
        let rows = cells.into_iter().map(|row| Row { values: given(row).collect(), key: String::new() }).collect();
        let mut batch = Self { rows, ..Self::default() };
        let is_date = |one: &&Variable| one.kind == ValueKind::Date || one.category == Category::Dob;
        routine.inputs().filter(is_date).for_each(|variable| batch.read_dates(&variable.name));
        for (row, number) in batch.rows.iter().zip(1..) {
            for variable in routine.inputs() {
                let given = row.values.get(&variable.name);
                if given.is_some() || variable.fallback(profile).is_none() {
                    let Given { text, date } = &given.cloned().unwrap_or_default();
                    let fault = fault_in(variable, text.expose(), date.is_some())
                        .or_else(|| missing_part(routine, variable, text, *date));
                    let (name, value) = (&variable.name, text.expose().chars().take(60).collect::<String>());
                    faults.extend(fault.map(|fault| tr!("row-fault", row = number, name, value, fault)));
                }
            }
        }
        if !faults.is_empty() {
            let count = faults.len();
            return Err(RoutineError::FaultyRows(faults.into_iter().take(MOST_FAULTS_NAMED).collect(), count));
        }
        batch.give_keys(routine);
        Ok(batch)
    }

    fn read_dates(&mut self, name: &str) {
        let texts: Vec<_> =
            self.rows.iter().map(|row| row.values.get(name).map_or("", |given| given.text.expose())).collect();
        let column = tables::read_dates(&texts, name);
        self.notes.extend(column.order_is_guessed.then(|| tr!("rows-day-first", name)));
        for (row, date) in self.rows.iter_mut().zip(column.values) {
            row.values.entry(name.into()).and_modify(|given| given.date = date.map(|(date, _)| date));
        }
    }

    /// From the values that every file must give, so that a column more or less leaves a row the same.
    fn give_keys(&mut self, routine: &Routine) {
        let is_needed = |variable: &&Variable| variable.default.is_none() && !variable.optional;
        let has_needed = routine.inputs().any(|variable| is_needed(&variable));
        let (mut seen, mut first_of) = (HashMap::new(), HashMap::new());
        for (row, number) in self.rows.iter_mut().zip(1..) {
            let telling = routine.inputs().filter(|variable| variable.kind != ValueKind::File);
            let values =
                telling.filter(|one| is_needed(one) || !has_needed).filter_map(|one| row.values.get(&one.name));
            let spelled =
                |given: &Given| given.date.map_or_else(|| name_key(given.text.expose()), |date| date.to_string());
            let hash = Sha256::digest(values.map(spelled).collect::<Vec<_>>().join("\n"));
            let hash: String = hash[..16].iter().map(|byte| format!("{byte:02x}")).collect();
            row.key = format!("{hash}-{}", seen.entry(hash.clone()).and_modify(|count| *count += 1).or_insert(1));
            let first = *first_of.entry(row.in_words(routine)).or_insert(number);
            if first != number && self.notes.len() < MOST_FAULTS_NAMED {
                self.notes.push(tr!("rows-twins", row = number, first));
            }
        }
    }
}

/// Without the marks by which people keep a spreadsheet from dropping zeros.
fn as_typed(cell: &str) -> &str {
    let quoted = cell.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"'));
    quoted.or(cell.strip_prefix('\'').filter(|rest| !rest.starts_with(char::is_alphabetic))).unwrap_or(cell)
}

fn missing_part(routine: &Routine, variable: &Variable, value: &Raw, date: Option<NaiveDate>) -> Option<String> {
    let used = routine.steps.iter().flat_map(|step| step.variables()).filter(|(name, _)| *name == variable.name);
    let mut parts = used.filter_map(|(_, part)| part).filter(|_| !value.is_empty());
    parts.find(|part| !has_part(value.expose(), variable.category, date, part)).map(|part| tr!("cell-no-part", part))
}

/// By its field in the profile or its own name, or by its kind where the routine and the person each have one of that.
fn value_for(variable: &Variable, routine: &Routine, own: &[&ProfileValue]) -> Option<Raw> {
    let name = if let Source::Profile { field, .. } = &variable.source { field } else { &variable.name };
    let by_name = own.iter().find(|value| name_key(&value.label) == name_key(name));
    let is_alone = routine.inputs().filter(|other| other.category == variable.category).count() == 1;
    let is_telling = is_alone && variable.source == Source::Given && variable.category != Category::Private;
    let of_kind: Vec<_> = own.iter().filter(|value| is_telling && value.category == variable.category).collect();
    by_name.or(if let [only] = of_kind[..] { Some(only) } else { None }).map(|value| value.value.clone())
}

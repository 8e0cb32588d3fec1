//! Runs a planner's `SELECT` on the real cells. Whether it compiles depends on no cell, and is all that the planner learns.

use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::time::{Duration, Instant};

use regex::Regex;
use rusqlite::hooks::{AuthAction, AuthContext, Authorization};
use rusqlite::limits::Limit;
use rusqlite::types::Value as Sql;
use rusqlite::{Connection, ErrorCode, Statement, params_from_iter};

use super::exact_sums::{self, to_real};
use super::query_result::{Answer, QueryFault, Source};
use super::typed_table::{Cell, Table, Value};
use crate::protocol::{ColumnKind, ModelText};
use crate::sanitize::{BoundSql, Parameter};

const FUNCTIONS: &str = "abs avg ceil ceiling char coalesce concat concat_ws count cume_dist current_date date datetime \
    dense_rank exp first_value floor format glob group_concat ifnull iif instr julianday lag last_value lead length like ln \
    log log10 lower ltrim max min mod nth_value ntile nullif percent_rank pow power printf rank replace round row_number \
    rtrim sign sqrt strftime string_agg substr substring sum time total trim trunc typeof unixepoch upper";
/// A query can be stopped only between rows, so the work on one row is bounded: by the bytes that a text may have beyond
/// the longest row's, and by the number of calls. `trim` and its like take far longer than the others.
const SPARE_BYTES: i32 = 2_000;
const MOST_CALLS: usize = 150;
const CALLS_IN_A_TRIM: usize = 10;
/// What a query leaves of its time for its last row.
const LAST_ROW: Duration = Duration::from_millis(200);
const LONGEST_PATTERN: i32 = 300;
/// The heap's limit is the whole process's, and nothing else in it needs nearly as much.
const SETTINGS: &str = "PRAGMA temp_store = MEMORY; PRAGMA hard_heap_limit = 268435456";
/// A result may have twice the bytes of its tables and so many more, and so many rows more.
const SPARE_RESULT_BYTES: usize = 64 << 10;
const SPARE_ROWS: usize = 1_000;

/// A query of one table with no subquery. The group holds its condition.
static SIMPLE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?is)\bfrom\s+(t\d+\b.*?)(?:\b(?:group\s+by|order\s+by|limit)\b|;|$)").expect("a valid pattern")
});

pub struct Query {
    connection: Connection,
    sql: BoundSql,
    /// Those that it reads, each with the numbers of the columns that it reads.
    tables: Vec<(String, Arc<Table>, Vec<usize>)>,
}

/// How long work on so many cells may take. It depends only on what the planner knows.
pub fn time_for(cells: usize) -> Duration {
    Duration::from_millis(600) + Duration::from_micros(20) * cells as u32
}

impl Query {
    /// The error quotes nothing but the planner's own words.
    pub fn compile(sql: BoundSql, tables: Vec<(String, Arc<Table>)>) -> Result<Self, ModelText> {
        let in_words = |error| match error {
            rusqlite::Error::SqlInputError { msg, .. } => ModelText(msg),
            error => ModelText(error.to_string()),
        };
        let connection = open(&tables).map_err(in_words)?;
        let read = Arc::new(Mutex::new(BTreeSet::new()));
        let (noted, mut calls) = (read.clone(), 0);
        connection.authorizer(Some(move |context: AuthContext| match context.action {
            AuthAction::Read { table_name, column_name }
                if !table_name.starts_with("sqlite_") && !table_name.starts_with("pragma_") =>
            {
                noted
                    .lock()
                    .unwrap_or_else(PoisonError::into_inner)
                    .insert((table_name.to_lowercase(), column_name.to_owned()));
                Authorization::Allow
            }
            AuthAction::Function { function_name } if FUNCTIONS.split(' ').any(|name| name == function_name) => {
                calls += if function_name.ends_with("trim") { CALLS_IN_A_TRIM } else { 1 };
                if calls <= MOST_CALLS { Authorization::Allow } else { Authorization::Deny }
            }
            AuthAction::Select | AuthAction::Recursive => Authorization::Allow,
            _ => Authorization::Deny,
        }));
        let statement = connection.prepare(&sql.sql).map_err(in_words)?;
        if !statement.readonly() || statement.column_count() == 0 || statement.is_explain() != 0 {
            return Err(ModelText("only one SELECT is allowed".into()));
        }
        drop(statement);
        connection.authorizer(None::<fn(AuthContext) -> Authorization>);

        let read = read.lock().unwrap_or_else(PoisonError::into_inner);
        let with_columns = |(id, table): (String, Arc<Table>)| {
            let columns =
                (0..table.columns.len()).filter(|at| read.contains(&(id.clone(), format!("c{}", at + 1)))).collect();
            read.iter().any(|(name, _)| *name == id).then_some((id, table, columns))
        };
        Ok(Self { tables: tables.into_iter().filter_map(with_columns).collect(), connection, sql })
    }

    pub fn time_limit(&self) -> Duration {
        time_for(self.cells())
    }

    /// In the tables that it reads.
    pub fn cells(&self) -> usize {
        self.tables.iter().map(|(_, table, _)| table.rows.len() * table.columns.len()).sum()
    }

    pub fn run(self, deadline: Instant) -> Result<Answer, QueryFault> {
        self.load()?;
        self.connection
            .set_limit(Limit::SQLITE_LIMIT_LENGTH, SPARE_BYTES + self.row_sizes().max().unwrap_or(0) as i32)?;
        self.connection.progress_handler(10, Some(move || Instant::now() + LAST_ROW > deadline));
        let mut statement = self.prepare(&self.sql.sql)?;
        let names: Vec<String> = statement.column_names().into_iter().map(String::from).collect();
        let most_rows = SPARE_ROWS + self.tables.iter().map(|(_, table, _)| table.rows.len()).sum::<usize>();
        let most_bytes = SPARE_RESULT_BYTES + 2 * self.row_sizes().sum::<usize>();
        let (mut found, mut rows, mut bytes) = (statement.raw_query(), Vec::new(), 0);
        while let Some(row) = found.next()? {
            let values = (0..names.len()).map(|at| row.get(at)).collect::<Result<Vec<Sql>, _>>()?;
            bytes += values.iter().map(|value| if let Sql::Text(text) = value { text.len() } else { 8 }).sum::<usize>();
            if rows.len() == most_rows || bytes > most_bytes {
                return Err(QueryFault::TooLarge);
            }
            rows.push(values);
        }
        let picked = self.picked_rows();
        let source = |(_, table, columns): &(String, Arc<Table>, Vec<usize>)| Source {
            table: table.clone(),
            columns: columns.clone(),
            rows: picked.clone().unwrap_or_else(|| (0..table.rows.len()).collect()),
        };
        Ok(Answer::new(names, rows, self.tables.iter().map(source).collect(), self.sql.sql.contains('/')))
    }

    fn row_sizes(&self) -> impl Iterator<Item = usize> {
        let rows = self.tables.iter().flat_map(|(_, table, _)| &table.rows);
        rows.map(|row| row.iter().map(|cell| cell.text.expose().len() + 16).sum())
    }

    fn load(&self) -> rusqlite::Result<()> {
        let transaction = self.connection.unchecked_transaction()?;
        for (id, table, _) in &self.tables {
            let mut insert = transaction
                .prepare(&format!("INSERT INTO {id} VALUES ({})", vec!["?"; table.columns.len()].join(",")))?;
            for row in &table.rows {
                insert.execute(params_from_iter(
                    row.iter().zip(&table.columns).map(|(cell, column)| to_sql(cell, column.kind)),
                ))?;
            }
        }
        transaction.commit()
    }

    fn prepare(&self, sql: &str) -> rusqlite::Result<Statement<'_>> {
        let mut statement = self.connection.prepare(sql)?;
        for (number, parameter) in (1..=statement.parameter_count()).zip(&self.sql.parameters) {
            let value = match parameter {
                Parameter::Number(number) => Sql::Real(to_real(*number)),
                Parameter::Date(date) => Sql::Text(date.to_string()),
                Parameter::Text(text) => Sql::Text(text.expose().into()),
            };
            statement.raw_bind_parameter(number, value)?;
        }
        Ok(statement)
    }

    /// The rows that its condition picks, where it is simple enough to tell.
    fn picked_rows(&self) -> Option<Vec<usize>> {
        let is_simple = self.tables.len() == 1 && self.sql.sql.to_lowercase().matches("select").count() == 1;
        let from = SIMPLE.captures(&self.sql.sql).filter(|_| is_simple)?;
        let mut statement = self.prepare(&format!("SELECT rowid - 1 FROM {}", &from[1])).ok()?;
        let picked: Vec<usize> = statement.raw_query().mapped(|row| row.get(0)).collect::<Result<_, _>>().ok()?;
        Some(picked).filter(|picked| picked.iter().all(|at| *at < self.tables[0].1.rows.len()))
    }
}

fn open(tables: &[(String, Arc<Table>)]) -> rusqlite::Result<Connection> {
    let connection = Connection::open_in_memory()?;
    connection.execute_batch(SETTINGS)?;
    connection.set_limit(Limit::SQLITE_LIMIT_LIKE_PATTERN_LENGTH, LONGEST_PATTERN)?;
    exact_sums::install(&connection)?;
    for (id, table) in tables {
        let kind = |kind| if kind == ColumnKind::Number { "REAL" } else { "TEXT COLLATE NOCASE" };
        let columns: Vec<_> =
            table.columns.iter().zip(1..).map(|(column, n)| format!("c{n} {}", kind(column.kind))).collect();
        connection.execute_batch(&format!("CREATE TABLE {id} ({})", columns.join(",")))?;
    }
    Ok(connection)
}

fn to_sql(cell: &Cell, kind: ColumnKind) -> Sql {
    match &cell.value {
        Value::Number(number) => Sql::Real(to_real(*number)),
        Value::Date(date, _) => Sql::Text(date.to_string()),
        Value::Text if kind == ColumnKind::Text => Sql::Text(cell.text.expose().into()),
        Value::Text | Value::Empty => Sql::Null,
    }
}

impl From<rusqlite::Error> for QueryFault {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::OperationInterrupted) => Self::TooSlow,
            Some(ErrorCode::OutOfMemory | ErrorCode::TooBig) => Self::TooLarge,
            _ => Self::Failed(error.to_string().into()),
        }
    }
}

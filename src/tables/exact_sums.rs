//! `sum`, `total` and `avg` in decimals. SQLite's own add binary fractions, and lose paise over many rows.

use rusqlite::Connection;
use rusqlite::functions::{Aggregate, Context, FunctionFlags, WindowAggregate};
use rusqlite::types::{Value, ValueRef};
use rust_decimal::Decimal;

#[derive(Clone, Copy)]
enum Function {
    Sum,
    Total,
    Average,
}

#[derive(Default)]
struct Running {
    sum: Decimal,
    count: i64,
    has_real: bool,
}

pub fn install(connection: &Connection) -> rusqlite::Result<()> {
    for (name, function) in [("sum", Function::Sum), ("total", Function::Total), ("avg", Function::Average)] {
        connection.create_window_function(
            name,
            1,
            FunctionFlags::SQLITE_UTF8 | FunctionFlags::SQLITE_DETERMINISTIC,
            function,
        )?;
    }
    Ok(())
}

/// The shortest decimal that gives this number, which is the one that the cell had.
pub fn to_decimal(real: f64) -> Option<Decimal> {
    real.to_string().parse().ok()
}

pub fn to_real(decimal: Decimal) -> f64 {
    decimal.to_string().parse().expect("a decimal is a number")
}

impl Running {
    fn add(&mut self, context: &Context, sign: i64) -> rusqlite::Result<()> {
        let value = match context.get_raw(0) {
            ValueRef::Null => return Ok(()),
            ValueRef::Integer(integer) => Some(integer.into()),
            ValueRef::Real(real) => to_decimal(real),
            // SQLite would count it as nothing, and the sum would be wrong in silence.
            text => text.as_str().ok().and_then(|text| text.parse().ok()),
        };
        self.has_real |= !matches!(context.get_raw(0), ValueRef::Integer(_));
        self.count += sign;
        let sum = value.and_then(|value| self.sum.checked_add(value * Decimal::from(sign)));
        self.sum = sum.ok_or_else(|| rusqlite::Error::UserFunctionError("not a number that can be added".into()))?;
        Ok(())
    }
}

impl Aggregate<Running, Value> for Function {
    fn init(&self, _: &mut Context) -> rusqlite::Result<Running> {
        Ok(Running::default())
    }

    fn step(&self, context: &mut Context, running: &mut Running) -> rusqlite::Result<()> {
        running.add(context, 1)
    }

    fn finalize(&self, _: &mut Context, mut running: Option<Running>) -> rusqlite::Result<Value> {
        self.value(running.as_mut())
    }
}

impl WindowAggregate<Running, Value> for Function {
    fn value(&self, running: Option<&mut Running>) -> rusqlite::Result<Value> {
        Ok(match (self, running.filter(|running| running.count > 0)) {
            (Self::Total, None) => Value::Real(0.0),
            (_, None) => Value::Null,
            (Self::Average, Some(running)) => Value::Real(to_real(running.sum / Decimal::from(running.count))),
            (Self::Sum, Some(running)) if !running.has_real => {
                i64::try_from(running.sum).map_or(Value::Real(to_real(running.sum)), Value::Integer)
            }
            (_, Some(running)) => Value::Real(to_real(running.sum)),
        })
    }

    fn inverse(&self, context: &mut Context, running: &mut Running) -> rusqlite::Result<()> {
        running.add(context, -1)
    }
}

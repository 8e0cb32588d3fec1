//! The guard against proposals, with no page behind them.

//! Real models on pictures that the tests draw.

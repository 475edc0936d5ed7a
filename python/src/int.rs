//! Python's integers.

use hoopsnake::BigInt;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyBytes, PyInt};

use crate::errors::named;

/// An integer of any size, on its way to Python. It goes as bytes, since Python limits decimal text.
pub(crate) struct Int(BigInt);

impl<T: Into<BigInt>> From<T> for Int {
    fn from(number: T) -> Self {
        Self(number.into())
    }
}

impl<'py> IntoPyObject<'py> for Int {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let bytes = PyBytes::new(py, &self.0.to_signed_bytes_be());
        let signed = [("signed", true)].into_py_dict(py)?;
        py.get_type::<PyInt>().call_method("from_bytes", (bytes,), Some(&signed))
    }
}

/// A modulus, with the program's message if it is none.
pub(crate) fn modulus(number: u64) -> PyResult<hoopsnake::Modulus> {
    named(&number.to_string())
}

"""The compiled form of `instances.py`."""

from cpython.dict cimport PyDict_Update
from cpython.object cimport PyObject_GenericSetAttr, PyTypeObject

cdef extern from "Python.h":
    object PyType_GenericAlloc(PyTypeObject* kind, Py_ssize_t items)


cpdef holding(type kind, dict fields):
    made = PyType_GenericAlloc(<PyTypeObject*>kind, 0)
    PyObject_GenericSetAttr(made, "__dict__", fields)
    return made


cpdef copied(original, dict changes):
    fields = {}
    PyDict_Update(fields, original.__dict__)
    count = len(fields)
    for name, value in changes.items():
        fields[name] = value
    return holding(type(original), fields) if len(fields) == count else None

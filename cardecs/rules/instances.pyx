"""The compiled form of `instances.py`."""

from cpython.dict cimport PyDict_Update
from cpython.object cimport Py_TYPE, PyObject, PyObject_GenericSetAttr, PyTypeObject
from cpython.ref cimport Py_XINCREF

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


cpdef copied_slots(original, dict changes):
    cdef PyTypeObject* kind = Py_TYPE(original)
    made = PyType_GenericAlloc(kind, 0)
    # The slots are an array of references, straight after the object's header.
    cdef PyObject** source = <PyObject**>(<PyObject*>original + 1)
    cdef PyObject** target = <PyObject**>(<PyObject*>made + 1)
    cdef size_t slot
    for slot in range((kind.tp_basicsize - sizeof(PyObject)) // sizeof(PyObject*)):
        Py_XINCREF(source[slot])
        target[slot] = source[slot]
    for name, value in changes.items():
        PyObject_GenericSetAttr(made, name, value)
    return made

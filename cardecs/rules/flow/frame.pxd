cimport cython

@cython.final
@cython.freelist(32)
cdef class Frame:
    cdef readonly object step, seat, last
    cdef readonly Frame parent
    cdef readonly Py_ssize_t count

    @cython.locals(frame=Frame)
    cpdef list lineage(self)

@cython.locals(frame=Frame)
cpdef Frame new_frame(step, seat, Frame parent, Py_ssize_t count, last)

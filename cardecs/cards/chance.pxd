cimport cython

ctypedef unsigned long long Word

cdef Word _MASK, _STEP, _BLOCK
cdef double _SMALLEST

cdef class Chance:
    cdef public object seed
    cdef public Word draws, _start, _block
    cdef public bint _is_short
    cdef public bytes _bytes

    cpdef below(self, limit)
    @cython.locals(order=list, i=Py_ssize_t, j=Py_ssize_t)
    cpdef list shuffled(self, items)
    @cython.locals(draw=Word, state=Word, mixed=Word, word=Word, at=Py_ssize_t, place=Py_ssize_t)
    cpdef Word _word(self) except? 0

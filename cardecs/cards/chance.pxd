cimport cython

ctypedef unsigned long long Word

cdef Word _MASK, _STEP, _BLOCK
cdef double _SMALLEST

cdef class Chance:
    cdef public object seed, _block
    cdef public Word draws, _start
    cdef public bint _is_short
    cdef public tuple _words

    cpdef below(self, limit)
    @cython.locals(order=list, i=Py_ssize_t, j=Py_ssize_t)
    cpdef list shuffled(self, items)
    @cython.locals(draw=Word, state=Word, mixed=Word)
    cpdef Word _word(self) except? 0

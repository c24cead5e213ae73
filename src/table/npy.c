#include "table/npy.h"

#include <inttypes.h>

void gm_put_npy_header(gm_buffer *to, const char *type, uint64_t rows, size_t columns) {
    enum { PREFIX = 10 };
    static const char prefix[PREFIX] = {
        '\x93', 'N', 'U', 'M', 'P', 'Y', 1, 0, GM_NPY_HEADER - PREFIX, 0};
    size_t end = to->length + GM_NPY_HEADER;
    gm_put(to, prefix, PREFIX);
    gm_put_format(to, "{'descr': '%s', 'fortran_order': False, 'shape': (%" PRIu64 ",", type, rows);
    if (columns)
        gm_put_format(to, " %zu", columns);
    gm_put_string(to, "), }");
    gm_put_format(to, "%*s\n", to->failed ? 0 : (int)(end - to->length - 1), "");
}

/* A NumPy array of grids, as a package whose one member is text with a grid a line. */
#include <inttypes.h>
#include <stdlib.h>

#include "grid/shape.h"
#include "io/npy_header.h"
#include "io/package.h"

enum {
    SIGNATURE = 8, /* with the version in its last two bytes */
    LONGEST_HEADER = 1 << 12,
    BATCH_CELLS = 1 << 16, /* what is read at once; the first batch shows how cells are numbered */
    LARGEST_ITEM = 8,
    LARGEST_4X4_TOKEN = 5,
    NO_DIGIT = '@' /* for a value out of range: no layout takes it for a cell or a separator */
};

typedef struct array {
    gm_npy_header header;
    size_t cells;         /* of a grid */
    uint64_t grids, read; /* how many the header announces, and how many have been read */
    size_t held;          /* cells in `batch`, a byte each */
    bool has_begun;
    char symbol[256]; /* for each value of a cell */
    gm_span unread;   /* of `text` */
    uint8_t batch[BATCH_CELLS * LARGEST_ITEM];
    char text[2 * BATCH_CELLS];
} array;

static bool refuse(gm_package *package, const char *why) {
    return gm_fail(gm_package_failure(package), "cannot read the NumPy array %s: %s",
                   gm_package_name(package), why);
}

/* Returns less than `length` only at the end. */
static size_t read_fully(gm_package *package, void *to, size_t length) {
    size_t done = 0;
    for (size_t got = 1; got && done < length; done += got)
        got = gm_package_read(package, (char *)to + done, length - done);
    return done;
}

static bool read_header(gm_package *package, gm_npy_header *header) {
    uint8_t start[SIGNATURE + 4] = {0}, *size = start + SIGNATURE;
    char text[LONGEST_HEADER];
    read_fully(package, start, SIGNATURE);
    read_fully(package, size, start[SIGNATURE - 2] == 1 ? 2 : 4);
    size_t length = (size_t)(size[0] | size[1] << 8);
    if (!length || length > sizeof text || size[2] || size[3] ||
        read_fully(package, text, length) < length)
        return refuse(package, "its header is cut short or corrupt");
    const char *flaw = gm_read_npy_header((gm_span){text, text + length}, header);
    return !flaw || refuse(package, flaw);
}

/* Leaves a byte for each item. One that is negative or does not fit stays too large for a cell. */
static void narrow_items(array *own) {
    size_t size = own->header.item_size, lowest = own->header.is_big_endian ? size - 1 : 0;
    for (size_t i = 0; i < own->held && size > 1; i++) {
        const uint8_t *item = own->batch + i * size;
        uint8_t high = 0;
        for (size_t k = 0; k < size; k++)
            high |= k == lowest ? 0 : item[k];
        own->batch[i] = high ? UINT8_MAX : item[lowest];
    }
}

/* Reads whole grids, as many as there are and as fit. */
static void read_batch(gm_package *package) {
    array *own = package->own;
    size_t size = own->cells * own->header.item_size, wanted = BATCH_CELLS / own->cells;
    wanted = own->grids - own->read < wanted ? (size_t)(own->grids - own->read) : wanted;
    size_t grids = read_fully(package, own->batch, wanted * size) / size;
    own->read += grids;
    own->held = grids * own->cells;
    narrow_items(own);
}

/* Sets `grids` and `cells`, which stays 0 if the shape is not that of grids. */
static void measure(array *own) {
    const uint64_t *shape = own->header.shape;
    size_t dimensions = own->header.dimensions;
    uint64_t side = dimensions > 1 && shape[dimensions - 2] == shape[dimensions - 1]
                        ? gm_side(gm_shape_of_side(shape[dimensions - 1]))
                        : 0;
    own->grids = shape[0];
    if (!own->grids) {
        own->cells = 1;
    } else if (dimensions == 2 && gm_side_of_cells(shape[1])) {
        own->cells = shape[1];
    } else {
        own->cells = side * side;
        own->grids = dimensions == 2 ? 1 : own->grids;
    }
}

/* The shape (16, 16) is sixteen 4x4 grids, or one 16x16. */
static void settle_sixteen(array *own) {
    if (own->header.dimensions != 2 || own->grids != 16 || own->cells != 16 || own->read != 16)
        return;
    for (size_t i = 0; i < own->held; i++)
        if (own->batch[i] > LARGEST_4X4_TOKEN)
            own->cells = own->held;
}

/* HRM's tokens are the digits plus 1, and 1 is a blank. Such a grid has no 0, and shows by a value
 * above its side or by more ones than a digit has places. */
static bool holds_tokens(const array *own, size_t side) {
    size_t votes = 0;
    for (const uint8_t *grid = own->batch; grid < own->batch + own->held; grid += own->cells) {
        size_t ones = 0;
        for (size_t i = 0; i < own->cells; i++)
            ones += grid[i] == 1;
        votes += !memchr(grid, 0, own->cells) &&
                 (ones > side || memchr(grid, (int)side + 1, own->cells));
    }
    return 2 * votes * own->cells > own->held;
}

static bool open_array(gm_package *package) {
    array *own = package->own = calloc(1, sizeof *own);
    if (!own)
        return gm_fail_memory(gm_package_failure(package));
    if (!read_header(package, &own->header))
        return false;
    measure(own);
    if (!own->cells)
        return refuse(package, GM_NPY_NO_GRIDS);
    read_batch(package);
    settle_sixteen(own);
    size_t side = gm_side_of_cells(own->cells);
    bool has_tokens = holds_tokens(own, side);
    package->remark = has_tokens ? " with 1 for a blank and each digit plus 1" : NULL;
    memset(own->symbol, NO_DIGIT, sizeof own->symbol);
    memcpy(own->symbol + has_tokens, ".123456789ABCDEFGHIJKLMNOP", side + 1);
    return true;
}

static bool next_member(gm_package *package) {
    array *own = package->own;
    char extra;
    if (!own->has_begun)
        return own->has_begun = true;
    if (own->read < own->grids)
        return gm_fail(gm_package_failure(package),
                       "%s: the NumPy array is cut short after %" PRIu64 " of %" PRIu64
                       " grids; fetch or copy the file again",
                       gm_package_name(package), own->read, own->grids);
    return gm_package_read(package, &extra, 1) &&
           gm_fail(gm_package_failure(package), "%s: other bytes follow the NumPy array",
                   gm_package_name(package));
}

static void spell_batch(array *own) {
    char *to = own->text;
    for (size_t cells = own->cells, start = 0; start < own->held; start += cells) {
        for (size_t i = 0; i < cells; i++)
            *to++ = own->symbol[own->batch[start + i]];
        *to++ = '\n';
    }
    own->unread = (gm_span){own->text, to};
    own->held = 0;
}

static size_t read_text(gm_package *package, char *to, size_t room) {
    array *own = package->own;
    if (own->unread.at == own->unread.end) {
        if (!own->held)
            read_batch(package);
        spell_batch(own);
    }
    size_t length = gm_length(own->unread) < room ? gm_length(own->unread) : room;
    gm_take_bytes(&own->unread, to, length);
    return length;
}

static void close_array(gm_package *package) {
    free(package->own);
}

const gm_unpacker gm_npy_unpacker = {open_array, next_member, read_text, close_array};

/* From Python's objects to the members of a job. */
#include "python/core/job.h"

#include "dataset/dedup.h"
#include "dataset/split.h"

enum { FETCHED_AHEAD = 16 }; /* the strings of a shuffled list lie all over memory */

const char gm_not_text[] = "";

typedef struct keyword keyword;

/* Returns false with an exception set. */
typedef bool convert_fn(const keyword *key, PyObject *value, void *member);

struct keyword {
    const char *name;
    convert_fn *convert;
    size_t offset, size;
    uint64_t least, most; /* of a count; a maximum of 0 is all that fits */
    const char *choices;
};

static bool refuse_type(const keyword *key, PyObject *value, const char *wanted) {
    PyErr_Clear();
    PyObject *type = PyType_GetName(Py_TYPE(value));
    if (type)
        PyErr_Format(PyExc_TypeError, "%s must be %s, not %U", key->name, wanted, type);
    Py_XDECREF(type);
    return false;
}

static bool store(const keyword *key, uint64_t number, void *member) {
    if (key->size == sizeof(uint32_t))
        *(uint32_t *)member = (uint32_t)number;
    else
        *(uint64_t *)member = number;
    return true;
}

static bool as_count(const keyword *key, PyObject *value, void *member) {
    PyObject *whole = PyNumber_Index(value);
    if (!whole)
        return refuse_type(key, value, "an integer");
    unsigned long long number = PyLong_AsUnsignedLongLong(whole), least = key->least,
                       most = key->most ? key->most : UINT64_MAX >> (64 - 8 * key->size);
    Py_DECREF(whole);
    if (!PyErr_Occurred() && least <= number && number <= most)
        return store(key, number, member);
    PyErr_Clear();
    return PyErr_Format(PyExc_ValueError, "%s must be from %llu to %llu, not %S", key->name, least,
                        most, value);
}

static bool as_real(const keyword *key, PyObject *value, void *member) {
    *(double *)member = PyFloat_AsDouble(value);
    return !PyErr_Occurred() || refuse_type(key, value, "a number");
}

static bool as_flag(const keyword *key, PyObject *value, void *member) {
    (void)key;
    *(bool *)member = PyObject_IsTrue(value) > 0;
    return !PyErr_Occurred();
}

static bool as_text(const keyword *key, PyObject *value, void *member) {
    if (!PyUnicode_Check(value) && !PyBytes_Check(value))
        return refuse_type(key, value, "a string");
    return PyArg_Parse(value, PyBytes_Check(value) ? "y" : "s", member);
}

static bool as_choice(const keyword *key, PyObject *value, void *member) {
    const char *text = "";
    if (PyUnicode_Check(value) && !as_text(key, value, &text))
        return false;
    uint64_t index = 0;
    for (const char *at = key->choices, *end; *at; at = end + (*end != '\0'), index++)
        if (gm_is_same((gm_span){at, end = strchrnul(at, '|')}, gm_span_of(text)))
            return store(key, index, member);
    return PyErr_Format(PyExc_ValueError, "%s must be one of %s, not %R", key->name, key->choices,
                        value);
}

static bool check_setting(const keyword *key, PyObject *value, const char *link,
                          const char *fault) {
    return !fault || PyErr_Format(PyExc_ValueError, "%s %R%s %s", key->name, value, link, fault);
}

static bool as_box(const keyword *key, PyObject *value, void *member) {
    const char *text;
    return as_text(key, value, &text) &&
           check_setting(key, value, " is not", gm_read_box(text, member));
}

static bool as_pattern(const keyword *key, PyObject *value, void *member) {
    const char *text;
    return as_text(key, value, &text) &&
           check_setting(key, value, " is not", gm_read_pattern(text, member));
}

static bool as_alphabet(const keyword *key, PyObject *value, void *member) {
    const char *text;
    return as_text(key, value, &text) &&
           check_setting(key, value, ":", gm_read_alphabet(text, member));
}

static gm_string text_of(PyObject *item) {
    Py_ssize_t length = 0;
    const char *bytes = PyUnicode_Check(item) ? PyUnicode_AsUTF8AndSize(item, &length) : NULL;
    if (bytes)
        return (gm_string){bytes, (size_t)length};
    PyErr_Clear();
    return (gm_string){item == Py_None ? NULL : gm_not_text, 0};
}

/* A tuple keeps its items alive while the job runs, whatever other threads do. */
static void *room_for_items(PyObject *tuple, size_t item_size, size_t *count) {
    Py_ssize_t size = PyTuple_Size(tuple);
    void *items = size < 0 ? NULL : malloc(((size_t)size + 1) * item_size);
    if (!items && size >= 0)
        PyErr_NoMemory();
    *count = items ? (size_t)size : 0;
    return gm_with_huge_pages(items, *count * item_size);
}

static bool as_texts(const keyword *key, PyObject *value, void *member) {
    (void)key;
    text_list *list = member;
    list->items = room_for_items(value, sizeof(gm_string), &list->count);
    for (Py_ssize_t i = 0, count = (Py_ssize_t)list->count; i < count; i++) {
        if (i + FETCHED_AHEAD < count)
            __builtin_prefetch(PyTuple_GetItem(value, i + FETCHED_AHEAD));
        list->items[i] = text_of(PyTuple_GetItem(value, i));
    }
    return list->items;
}

static bool as_tables(const keyword *key, PyObject *value, void *member) {
    (void)key;
    table_list *list = member;
    list->items = room_for_items(value, sizeof(result_table *), &list->count);
    for (size_t i = 0; i < list->count && !PyErr_Occurred(); i++)
        list->items[i] = PyCapsule_GetPointer(PyTuple_GetItem(value, (Py_ssize_t)i), GM_TABLE);
    return !PyErr_Occurred();
}

static bool as_buffer(const keyword *key, PyObject *value, void *member) {
    (void)key;
    return PyObject_GetBuffer(value, member, PyBUF_STRIDES) == 0;
}

static bool as_reader(const keyword *key, PyObject *value, void *member) {
    (void)key;
    return (*(file_reader **)member = PyCapsule_GetPointer(value, GM_READER));
}

#define AT(member) .offset = offsetof(job, member), .size = sizeof(((job *)0)->member)
#define FLAG(name)                                                                                 \
    { #name, as_flag, AT(name) }

static const keyword keywords[] = {
    {"limit", as_count, AT(options.limit)},
    {"max_guesses", as_count, AT(options.max_guesses)},
    {"threads", as_count, AT(options.threads), .least = 1, .most = 1024},
    {"seed", as_count, AT(options.seed)},
    {"engine", as_text, AT(options.engine)},
    {"box", as_box, AT(hints.box)},
    {"alphabet", as_alphabet, AT(hints.alphabet)},
    {"rules", as_text, AT(hints.rules)},
    {"field", as_text, AT(hints.field)},
    {"symmetry", as_choice, AT(order.symmetry),
     .choices = "none|rotate180|rotate90|mirror|flip|diagonal|full"},
    {"min_clues", as_count, AT(order.min_clues)},
    {"max_clues", as_count, AT(order.max_clues), .least = 1},
    {"min_tenths", as_count, AT(order.min_rating)},
    {"max_tenths", as_count, AT(order.max_rating), .least = 1},
    {"grade", as_choice, AT(grade), .choices = "easy|medium|hard|diabolical|extreme"},
    {"pattern", as_pattern, AT(pattern)},
    {"count", as_count, AT(count), .most = UINT32_MAX},
    {"first_id", as_count, AT(first_id), .least = 1, .most = INT64_MAX - UINT32_MAX},
    {"copies", as_count, AT(copies), .least = 1, .most = UINT32_MAX},
    {"minus", as_count, AT(minus), .most = GM_MOST_CHANGES},
    {"plus", as_count, AT(plus), .most = GM_MOST_CHANGES},
    {"goal", as_choice, AT(mining.goal), .choices = "hard|few-clues"},
    {"rounds", as_count, AT(mining.rounds), .least = 1},
    {"seconds", as_real, AT(mining.seconds)},
    {"order", as_count, AT(magic_order), .least = 1, .most = GM_MAX_ORDER},
    {"until", as_choice, AT(until), .choices = "rating|pearl|diamond"},
    {"by", as_choice, AT(by), .choices = GM_DEDUP_BASES},
    {"split_by", as_choice, AT(by), .choices = GM_SPLIT_BASES},
    {"test", as_real, AT(test)},
    {"val", as_real, AT(val)},
    {"batch_size", as_count, AT(batch_size), .least = 1},
    {"path", as_text, AT(path)},
    {"kind", as_text, AT(kind)},
    {"texts", as_texts, AT(texts)},
    {"reasons", as_texts, AT(reasons)},
    {"names", as_texts, AT(names)},
    {"tables", as_tables, AT(tables)},
    {"array", as_buffer, AT(array)},
    {"mask", as_buffer, AT(mask)},
    {"shapes", as_buffer, AT(shapes)},
    {"reader", as_reader, .offset = offsetof(job, file)},
    FLAG(nested),
    FLAG(steps),
    FLAG(effort),
    FLAG(techniques),
    FLAG(extract),
    FLAG(has_seed),
    FLAG(uniform),
    FLAG(as_arrays),
    FLAG(is_one),
    FLAG(has_tokens),
    FLAG(is_big_endian),
    FLAG(redundant),
    FLAG(automorphisms),
    FLAG(trial_depth),
    FLAG(backdoors),
    FLAG(conflict),
    FLAG(suspects),
    FLAG(candidates),
    FLAG(expanded),
    FLAG(minimal),
};

static bool adopt(job *it, PyObject *name, PyObject *value) {
    const char *text = text_of(name).bytes;
    for (const keyword *key = keywords; text && key < keywords + GM_COUNT(keywords); key++)
        if (strcmp(key->name, text) == 0)
            return key->convert(key, value, (char *)it + key->offset);
    return PyErr_Format(PyExc_LookupError, "no keyword is called %S", name);
}

bool gm_adopt_keywords(job *it, PyObject *given) {
    PyObject *name, *value;
    for (Py_ssize_t at = 0; PyDict_Next(given, &at, &name, &value);)
        if (value != Py_None && !adopt(it, name, value))
            return false;
    return true;
}

void gm_release_keywords(job *it) {
    free(it->texts.items);
    free(it->reasons.items);
    free(it->names.items);
    free(it->tables.items);
    PyBuffer_Release(&it->array);
    PyBuffer_Release(&it->mask);
    PyBuffer_Release(&it->shapes);
}

#include "rating/names.h"

#include <string.h>

#include "rating/technique.h"

typedef struct cursor {
    const gm_technique *technique;
    size_t kind;
} cursor;

static const char *next_name(cursor *at) {
    const gm_technique *technique = at->technique;
    const char *name = technique->names ? technique->names[at->kind++] : technique->name;
    if (name && !(technique->names && technique->names[at->kind]))
        *at = (cursor){technique + 1, 0};
    return name;
}

const char *gm_step_name(size_t index) {
    cursor at = {gm_techniques, 0};
    const char *name = next_name(&at);
    for (; name && index; index--)
        name = next_name(&at);
    return name;
}

uint64_t gm_technique_bit(const char *name) {
    cursor at = {gm_techniques, 0};
    uint64_t bit = 1;
    for (const char *next; (next = next_name(&at)) != NULL; bit <<= 1)
        if (strcmp(next, name) == 0)
            return bit;
    return 0;
}

void gm_put_techniques(gm_buffer *to, uint64_t set) {
    cursor at = {gm_techniques, 0};
    for (const char *name; set && (name = next_name(&at)) != NULL; set >>= 1) {
        if (!(set & 1))
            continue;
        for (; *name; name++)
            gm_put_char(to, (char)(*name == ' ' ? '-' : *name));
        if (set > 1)
            gm_put_char(to, ' ');
    }
}

#include "commands/run/facts.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>

#include "base/escape.h"

static void begin(gm_facts *facts, const char *key) {
    if (facts->needs_comma)
        gm_put_string(&facts->json, ", ");
    if (key) {
        gm_put_json_text(&facts->json, gm_span_of(key));
        gm_put_string(&facts->json, ": ");
    }
    facts->needs_comma = true;
}

void gm_warn(gm_facts *facts, const char *format, ...) {
    char line[sizeof(gm_failure)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    gm_put_printable(&facts->warnings, gm_span_of(line));
    gm_put_char(&facts->warnings, '\n');
}

void gm_note_count(gm_facts *facts, const char *key, uint64_t count) {
    begin(facts, key);
    gm_put_count(&facts->json, count);
}

void gm_note_flag(gm_facts *facts, const char *key, bool flag) {
    begin(facts, key);
    gm_put_string(&facts->json, flag ? "true" : "false");
}

void gm_note_real(gm_facts *facts, const char *key, double value) {
    begin(facts, key);
    if (isfinite(value))
        gm_put_format(&facts->json, "%.9g", value);
    else
        gm_put_string(&facts->json, "null");
}

void gm_note_text(gm_facts *facts, const char *key, gm_span text) {
    begin(facts, key);
    gm_put_json_text(&facts->json, text);
}

void gm_tell_count(gm_facts *facts, const char *key, const char *label, uint64_t count) {
    gm_note_count(facts, key, count);
    gm_put_string(&facts->text, label);
    gm_put_grouped(&facts->text, count);
}

void gm_note_open(gm_facts *facts, const char *key, char bracket) {
    begin(facts, key);
    gm_put_char(&facts->json, bracket);
    facts->needs_comma = false;
}

void gm_note_close(gm_facts *facts, char bracket) {
    gm_put_char(&facts->json, bracket);
    facts->needs_comma = true;
}

void gm_put_grouped(gm_buffer *to, uint64_t count) {
    uint64_t power = 1;
    while (count / power >= 1000)
        power *= 1000;
    gm_put_count(to, count / power);
    while ((power /= 1000) != 0)
        gm_put_format(to, ",%03" PRIu64, count / power % 1000);
}

void gm_put_duration(gm_buffer *to, double ns) {
    static const struct {
        const char *name;
        double next;
    } units[] = {{"ns", 1000}, {"us", 1000}, {"ms", 1000}, {"s", 60}, {"min", 60}, {"h", INFINITY}};
    size_t unit = 0;
    for (; unit + 1 < GM_COUNT(units) && ns >= units[unit].next; unit++)
        ns /= units[unit].next;
    gm_put_format(to, "%.*f %s", ns >= 100 || !unit ? 0 : ns >= 10 ? 1 : 2, ns, units[unit].name);
}

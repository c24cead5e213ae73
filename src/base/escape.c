#include "base/escape.h"

#include "base/encoding.h"
#include "base/number.h"
#include "base/unicode.h"

/* A spreadsheet keeps 15 digits of a whole number, and a double is written with up to 17. */
enum { MOST_WHOLE_DIGITS = 15, MOST_DIGITS = 24 };

/* Takes a character off valid UTF-8 if a terminal would obey it and not show it: a control
 * character, or one that reorders text. Returns its number, or -1 and takes nothing. */
static int take_control(gm_span *text) {
    static const struct {
        const char *lead;
        uint8_t first, last; /* of the byte after the lead */
        int offset;          /* from that byte to the character's number */
    } controls[] = {{"", 0x00, 0x1f, 0},
                    {"", 0x7f, 0x7f, 0},
                    {"\xc2", 0x80, 0x9f, 0},
                    {"\xe2\x80", 0xaa, 0xae, 0x202a - 0xaa},
                    {"\xe2\x81", 0xa6, 0xa9, 0x2066 - 0xa6}};
    if (*text->at >= ' ' && *text->at <= '~')
        return -1;
    for (size_t i = 0; i < GM_COUNT(controls); i++) {
        if (!gm_starts_with(*text, controls[i].lead))
            continue;
        const char *at = text->at + strlen(controls[i].lead);
        if ((uint8_t)*at >= controls[i].first && (uint8_t)*at <= controls[i].last) {
            text->at = at + 1;
            return (uint8_t)*at + controls[i].offset;
        }
    }
    return -1;
}

/* Each of these takes a byte or a character off valid UTF-8, and writes it for its format. */
typedef void escape_fn(gm_buffer *to, gm_span *text);

static void escape_for_terminal(gm_buffer *to, gm_span *text) {
    int control = take_control(text);
    if (control < 0)
        gm_put_char(to, *text->at++);
    else if (control < ' ') /* the pictures are in order, from U+2400 */
        gm_put(to, (char[]){'\xe2', '\x90', (char)(0x80 + control)}, 3);
    else
        gm_put_string(to, control == 0x7f ? "␡" : GM_REPLACEMENT);
}

static void escape_for_csv(gm_buffer *to, gm_span *text) {
    text->at += gm_starts_with(*text, "\r\n");
    if (*text->at == '"')
        gm_put_char(to, '"');
    if (*text->at == '\n' || *text->at == '\t')
        gm_put_char(to, *text->at++);
    else
        escape_for_terminal(to, text);
}

static void escape_for_json(gm_buffer *to, gm_span *text) {
    static const char meanings[] = "\"\\\n\t", letters[] = "\"\\nt";
    const char *known = memchr(meanings, *text->at, strlen(meanings));
    int control = known ? -1 : take_control(text);
    if (known)
        gm_put(to, (char[]){'\\', letters[known - meanings]}, 2);
    else if (control >= 0)
        gm_put_format(to, "\\u%04x", (unsigned)control);
    else
        gm_put_char(to, *text->at);
    text->at += control < 0;
}

static void escape_for_html(gm_buffer *to, gm_span *text) {
    if (gm_is_one_of(*text->at, "<>&\"'"))
        gm_put_format(to, "&#%d;", *text->at++);
    else if (gm_starts_with(*text, "\xef\xbf\xbe") || gm_starts_with(*text, "\xef\xbf\xbf")) {
        gm_put_string(to, GM_REPLACEMENT); /* XML forbids U+FFFE and U+FFFF */
        text->at += 3;
    } else
        escape_for_terminal(to, text);
}

static void escape_for_latex(gm_buffer *to, gm_span *text) {
    static const char signs[] = "\\~^<>|`'\"";
    static const char *const commands[] = {"textbackslash",  "textasciitilde",  "textasciicircum",
                                           "textless",       "textgreater",     "textbar",
                                           "textasciigrave", "textquotesingle", "texttt{\\char34}"};
    /* TeX's usual fonts lack what gm_put_printable puts for a control character. */
    bool is_stand_in = gm_starts_with(*text, "\xe2\x90") || gm_starts_with(*text, GM_REPLACEMENT);
    if (is_stand_in || take_control(text) >= 0) {
        text->at += is_stand_in ? 3 : 0;
        gm_put_char(to, '?');
        return;
    }
    char c = *text->at++;
    const char *sign = strchr(signs, c);
    /* Braces keep [ and * from the \\ that ends the row before, and part ligatures such as --. */
    bool is_doubled = text->at < text->end && *text->at == c;
    if (sign)
        gm_put_format(to, "\\%s{}", commands[sign - signs]);
    else if (gm_is_one_of(c, "[*") || (is_doubled && gm_is_one_of(c, "-,")))
        gm_put_format(to, "{%c}{}", c);
    else
        gm_put_format(to, gm_is_one_of(c, "{}$&#_%") ? "\\%c" : "%c", c);
}

static inline void put_escaped(gm_buffer *to, gm_span text, escape_fn *escape) {
    gm_buffer store = {0};
    for (text = gm_as_utf8(text, &store); text.at < text.end;)
        escape(to, &text);
    to->failed |= store.failed;
    gm_buffer_free(&store);
}

/* Whether a number loses nothing in a program that reads it as one: no digit, no leading zero. */
static bool survives_as_number(const gm_numeral *number) {
    size_t whole = gm_length(number->whole);
    return whole && whole <= MOST_WHOLE_DIGITS && (whole == 1 || *number->whole.at != '0') &&
           whole + gm_length(number->fraction) <= MOST_DIGITS;
}

bool gm_is_json_number(gm_span text) {
    gm_numeral number;
    return gm_read_numeral(text, &number) && gm_suits_json(&number) && survives_as_number(&number);
}

static bool starts_a_formula(gm_span text) {
    gm_numeral number;
    if (*text.at == '\t' || *text.at == '\r')
        return true;
    text = gm_trim(text);
    return text.at < text.end && !gm_read_numeral(text, &number) &&
           gm_is_one_of(gm_take_folded(&text), "=+-@");
}

void gm_put_csv_text(gm_buffer *to, gm_span text) {
    gm_numeral number;
    if (text.at == text.end || (gm_read_numeral(text, &number) && survives_as_number(&number))) {
        gm_put_span(to, text);
        return;
    }
    gm_put_string(to, starts_a_formula(text) ? "\"'" : "\"");
    put_escaped(to, text, escape_for_csv);
    gm_put_char(to, '"');
}

void gm_put_json_text(gm_buffer *to, gm_span text) {
    gm_put_char(to, '"');
    put_escaped(to, text, escape_for_json);
    gm_put_char(to, '"');
}

void gm_put_html_text(gm_buffer *to, gm_span text) {
    put_escaped(to, text, escape_for_html);
}

void gm_put_latex_text(gm_buffer *to, gm_span text) {
    put_escaped(to, text, escape_for_latex);
}

void gm_put_printable(gm_buffer *to, gm_span text) {
    put_escaped(to, text, escape_for_terminal);
}

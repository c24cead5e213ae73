#include "parse/detect/steps.h"

#include "base/unicode.h"

/* The bars of one line, if they are evenly spaced. */
typedef struct bars {
    unsigned first, pitch, count; /* in columns; the pitch is 0 for a lone bar */
} bars;

static bars find_bars(gm_span line) {
    bars found = {0};
    for (unsigned column = 0; line.at < line.end; column++) {
        if (gm_take_folded(&line) != '|')
            continue;
        found.first = found.count ? found.first : column;
        found.pitch = found.count == 1 ? column - found.first : found.pitch;
        if (found.pitch == 1 || found.count > GM_MAX_SIDE ||
            column != found.first + found.count++ * found.pitch)
            return (bars){0};
    }
    return found;
}

static bool is_same(bars a, bars b) {
    return a.first == b.first && a.pitch == b.pitch && a.count == b.count;
}

gm_frame gm_detect_frame(const gm_span *lines, size_t count) {
    enum { LINES_TRIED = 64 };
    bars seen[LINES_TRIED], usual = {0};
    size_t kept = 0, most = 1, inside = 0;
    for (size_t i = 0; i < count && kept < LINES_TRIED; i++) {
        if (!(seen[kept] = find_bars(lines[i])).count)
            continue;
        gm_span trimmed = gm_trim(lines[i]);
        inside += gm_take_folded(&trimmed) == '|';
        size_t alike = 0;
        for (size_t k = 0; k <= kept; k++)
            alike += is_same(seen[k], seen[kept]);
        usual = alike > most ? seen[kept] : usual;
        most = alike > most ? alike : most;
        kept++;
    }
    if (!usual.count)
        return (gm_frame){0};
    /* Without outer bars, a row starts with one only if its first stack is empty. */
    if (usual.count > 2 && inside >= most)
        return (gm_frame){(int)usual.first, usual.pitch, usual.count - 1};
    unsigned pitch = usual.pitch ? usual.pitch : usual.first + 2;
    return (gm_frame){(int)usual.first - (int)pitch, pitch, usual.count + 1};
}

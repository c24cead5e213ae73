#include "cli/cli.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include "base/clock.h"

#define ERASE_LINE "\r\033[K"

enum { REDRAW_NS = 100 * 1000 * 1000, BAR_WIDTH = 20, USUAL_WIDTH = 80 };

static struct bar {
    uint64_t first_ns, first_records, drawn_ns;
    double first_share;
    bool is_drawn;
} bar;

static size_t terminal_width(void) {
    struct winsize size;
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col : USUAL_WIDTH;
}

void gm_draw_progress(uint64_t records, double share) {
    uint64_t now = gm_now_ns();
    if (records == GM_NO_MORE_PROGRESS) {
        gm_erase_progress();
        return;
    }
    if (!bar.first_ns)
        bar = (struct bar){now, records, now, share, false};
    if (now - bar.drawn_ns < REDRAW_NS)
        return;
    bar.drawn_ns = now;
    bar.is_drawn = true;

    double elapsed = (double)(now - bar.first_ns);
    gm_buffer line = {0};
    gm_put_string(&line, ERASE_LINE);
    if (share >= 0) {
        share = share < 1 ? share : 1;
        gm_put_char(&line, '[');
        for (int i = 0; i < BAR_WIDTH; i++)
            gm_put_char(&line, i < (int)(share * (double)BAR_WIDTH) ? '#' : '.');
        gm_put_format(&line, "] %3d%%  ", (int)(100 * share));
    }
    gm_put_grouped(&line, records);
    gm_put_string(&line, " done  ");
    gm_put_grouped(&line, (uint64_t)((double)(records - bar.first_records) * 1e9 / elapsed));
    gm_put_string(&line, "/s");
    if (share > bar.first_share && share < 1) {
        gm_put_string(&line, "  ");
        gm_put_duration(&line, elapsed * (1 - share) / (share - bar.first_share));
        gm_put_string(&line, " left");
    }
    size_t longest = strlen(ERASE_LINE) + terminal_width() - 1;
    line.length = line.length < longest ? line.length : longest;
    gm_show(gm_contents(&line));
    gm_buffer_free(&line);
}

void gm_erase_progress(void) {
    if (bar.is_drawn)
        gm_show(gm_span_of(ERASE_LINE));
    bar.is_drawn = false;
}

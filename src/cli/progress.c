/* The progress line. The pipeline redraws it as rows finish, and a thread of its own while none
 * does, so that no command has to think of it. */
#include "cli/cli.h"

#include <pthread.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/clock.h"

#define ERASE_LINE "\r\033[K"

enum {
    REDRAW_NS = 100 * 1000 * 1000,
    QUIET_NS =
        500 * 1000 * 1000, /* between rows on a terminal, the line is drawn only after this long */
    SECOND_NS = 1000 * 1000 * 1000,
    BAR_WIDTH = 20,
    USUAL_WIDTH = 80
};

static const char *const nouns[] = {[GM_SOLUTIONS] = "solutions",
                                    [GM_GUESSES] = "guesses",
                                    [GM_ATTEMPTS] = "attempts",
                                    [GM_STEPS] = "nested steps"};

/* How far the rows had come at some time. */
typedef struct mark {
    uint64_t ns, records;
    double share;
} mark;

static struct {
    const gm_run *run; /* NULL unless the line is shown */
    bool is_among_rows;
    pthread_t ticker;
    _Atomic uint64_t sums[GM_COUNT(nouns)];

    pthread_mutex_t lock; /* guards the rest, and the terminal */
    pthread_cond_t ended;
    mark first, last;
    uint64_t started_ns, due_ns;
    bool is_drawn, has_ended;
} bar = {.lock = PTHREAD_MUTEX_INITIALIZER, .ended = PTHREAD_COND_INITIALIZER};

static size_t terminal_width(void) {
    struct winsize size;
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col : USUAL_WIDTH;
}

static void put_bar(gm_buffer *line, double share) {
    gm_put_char(line, '[');
    for (int i = 0; i < BAR_WIDTH; i++)
        gm_put_char(line, i < (int)(share * (double)BAR_WIDTH) ? '#' : '.');
    gm_put_string(line, "] ");
}

/* The rate and the time left, once rows have finished twice; until then, the time so far. */
static void put_pace(gm_buffer *line, mark first, mark last, uint64_t now) {
    if (last.records == first.records) {
        gm_put_string(line, " in ");
        gm_put_duration(line, (double)(now - bar.started_ns));
        return;
    }
    double elapsed = (double)(now - first.ns);
    gm_put_string(line, "  ");
    gm_put_grouped(line, (uint64_t)((double)(last.records - first.records) * 1e9 / elapsed));
    gm_put_string(line, "/s");
    if (last.share > first.share && last.share < 1) {
        gm_put_string(line, "  ");
        gm_put_duration(line, elapsed * (1 - last.share) / (last.share - first.share));
        gm_put_string(line, " left");
    }
}

static void put_sums(gm_buffer *line) {
    for (size_t i = 0; i < GM_COUNT(nouns); i++) {
        if (!bar.sums[i])
            continue;
        gm_put_string(line, "  ");
        gm_put_grouped(line, bar.sums[i]);
        gm_put_format(line, " %s", nouns[i]);
    }
}

/* Call these three with the lock held. */

static void put_figures(gm_buffer *line, uint64_t now) {
    if (bar.last.share > 0)
        gm_put_format(line, "%3d%%  ", (int)(100 * bar.last.share));
    gm_put_grouped(line, bar.last.records);
    gm_put_string(line, " done");
    put_pace(line, bar.first, bar.last, now);
    if (bar.run->command->put_progress)
        bar.run->command->put_progress(bar.run, line);
    put_sums(line);
}

static void draw_if_due(void) {
    uint64_t now = gm_now_ns();
    if (now < bar.due_ns || bar.has_ended)
        return;
    bar.due_ns = now + REDRAW_NS;
    bar.is_drawn = true;

    gm_buffer figures = {0}, line = {0};
    put_figures(&figures, now);
    size_t room = terminal_width() - 1;
    gm_put_string(&line, ERASE_LINE);
    if (bar.last.share > 0 && figures.length + BAR_WIDTH + strlen("[] ") <= room)
        put_bar(&line, bar.last.share);
    figures.length = figures.length < room ? figures.length : room;
    gm_put_span(&line, gm_contents(&figures));
    gm_show(gm_contents(&line));
    gm_buffer_free(&line);
    gm_buffer_free(&figures);
}

static void erase(void) {
    if (bar.is_drawn)
        gm_show(gm_span_of(ERASE_LINE));
    bar.is_drawn = false;
}

static void *tick(void *unused) {
    pthread_mutex_lock(&bar.lock);
    while (!bar.has_ended) {
        struct timespec next;
        clock_gettime(CLOCK_REALTIME, &next);
        next.tv_sec += (next.tv_nsec + REDRAW_NS) / SECOND_NS;
        next.tv_nsec = (next.tv_nsec + REDRAW_NS) % SECOND_NS;
        pthread_cond_timedwait(&bar.ended, &bar.lock, &next);
        draw_if_due();
    }
    pthread_mutex_unlock(&bar.lock);
    return unused;
}

static void note_work(void *context, gm_measure measure, uint64_t more) {
    (void)context;
    if (bar.sums[measure] < INT64_MAX) /* it is a lower bound, and must not wrap */
        bar.sums[measure] += more;
}

static void note_rows(uint64_t records, double share) {
    if (records == GM_NO_MORE_PROGRESS) {
        gm_erase_progress();
        return;
    }
    pthread_mutex_lock(&bar.lock);
    bar.last = (mark){gm_now_ns(), records, share < 1 ? share : 1};
    bar.first = bar.first.ns ? bar.first : bar.last;
    draw_if_due();
    pthread_mutex_unlock(&bar.lock);
}

/* Nothing is drawn while a write waits, so a pager at the pipe's other end keeps its screen. */
static void hold(bool is_held) {
    if (is_held)
        pthread_mutex_lock(&bar.lock);
    if (bar.is_among_rows) {
        erase();
        bar.due_ns = gm_now_ns() + QUIET_NS;
    }
    if (!is_held)
        pthread_mutex_unlock(&bar.lock);
}

static bool reads_the_keyboard(const gm_pipeline *pipeline) {
    for (size_t i = 0; i < pipeline->input_count; i++)
        if (strcmp(pipeline->inputs[i].path, "-") == 0)
            return isatty(STDIN_FILENO);
    return false;
}

void gm_show_progress(gm_run *run) {
    gm_pipeline *pipeline = &run->pipeline;
    if (run->quiet || pipeline->is_interactive || !isatty(STDERR_FILENO) ||
        reads_the_keyboard(pipeline))
        return;
    bar.run = run;
    bar.is_among_rows = run->is_on_terminal && !run->command->concludes_with_table;
    bar.started_ns = gm_now_ns();
    bar.due_ns = bar.started_ns + REDRAW_NS;
    if (pthread_create(&bar.ticker, NULL, tick, NULL) != 0) {
        bar.run = NULL;
        return;
    }
    pipeline->progress = note_rows;
    pipeline->hold_progress = hold;
    run->solver.progress = note_work;
}

void gm_erase_progress(void) {
    if (!bar.run)
        return;
    pthread_mutex_lock(&bar.lock);
    erase();
    bar.has_ended = true;
    pthread_cond_signal(&bar.ended);
    pthread_mutex_unlock(&bar.lock);
    pthread_join(bar.ticker, NULL);
    bar.run = NULL;
}

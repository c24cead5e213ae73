/* --figures: an SVG and a CSV file for each figure, in a folder that then holds no figure of an
 * earlier study. */
#include <dirent.h>
#include <regex.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "commands/bench/figures.h"
#include "output/disk.h"

static const char *path_of(gm_buffer *path, const gm_study *study, size_t corpus, size_t figure,
                           const char *suffix) {
    path->length = 0;
    gm_put_format(path, "%s/", study->figures);
    if (study->corpus_count > 1)
        gm_put_format(path, "%zu-", corpus + 1);
    gm_put_figure_name(path, figure);
    gm_put_string(path, suffix);
    return gm_buffer_string(path);
}

bool gm_prepare_figures(gm_run *run, gm_failure *failure) {
    gm_study *study = run->own;
    study->named_files = (gm_guard){.read = run->guard.read, .written = run->guard.written};
    if (!*study->figures || strcmp(study->figures, "-") == 0)
        return gm_fail(failure, "--figures needs the name of a folder");
    gm_buffer path = {0};
    gm_put_format(&path, "%s/.", study->figures);
    gm_buffer_string(&path);
    bool is_safe = path.failed ? gm_fail_memory(failure)
                               : gm_make_folders_above(path.data, failure) &&
                                     (access(path.data, W_OK) == 0 ||
                                      gm_fail_system(failure, "write in", study->figures));
    for (size_t i = 0; i < study->corpus_count; i++)
        for (size_t k = 0; k < GM_FIGURES && is_safe; k++)
            is_safe =
                gm_guard_companion(run, strdup(path_of(&path, study, i, k, ".svg")), failure) &&
                gm_guard_companion(run, strdup(path_of(&path, study, i, k, ".csv")), failure);
    gm_buffer_free(&path);
    return is_safe;
}

static bool is_drawn_by_us(const char *path) {
    gm_buffer start = {0};
    struct stat status;
    bool is_ours = lstat(path, &status) == 0 && S_ISREG(status.st_mode) &&
                   gm_read_file(path, strlen(GM_SVG_START), &start, &(gm_failure){0}) &&
                   gm_starts_with(gm_contents(&start), GM_SVG_START);
    gm_buffer_free(&start);
    return is_ours;
}

/* Removes a figure and its points, but no file that the command line names. */
static void remove_figure(const gm_study *study, gm_buffer *path) {
    for (int i = 0; i < 2 && !path->failed; i++) {
        if (!gm_guard_knows(&study->named_files, gm_buffer_string(path)))
            unlink(gm_buffer_string(path));
        path->length -= strlen("svg");
        gm_put_string(path, "csv");
    }
}

static void remove_earlier(const gm_study *study, gm_failure *failure) {
    regex_t names;
    if (regcomp(&names, "^([0-9]+-)?" GM_FIGURE_NAMES "\\.svg$", REG_EXTENDED | REG_NOSUB)) {
        gm_fail_memory(failure);
        return;
    }
    gm_buffer path = {0};
    DIR *folder = opendir(study->figures);
    for (struct dirent *entry; folder && (entry = readdir(folder)) != NULL; path.length = 0) {
        gm_put_format(&path, "%s/%s", study->figures, entry->d_name);
        const char *name = gm_buffer_string(&path);
        if (regexec(&names, entry->d_name, 0, NULL, 0) == 0 && is_drawn_by_us(name))
            remove_figure(study, &path);
    }
    if (folder)
        closedir(folder);
    gm_buffer_free(&path);
    regfree(&names);
}

/* The earlier figures go first, so that the folder never mixes two studies. */
void gm_write_figures(const gm_study *study, gm_failure *failure) {
    gm_buffer path = {0};
    remove_earlier(study, failure);
    for (size_t i = 0; i < study->corpus_count; i++) {
        for (size_t k = 0; k < GM_FIGURES && !gm_has_failed(failure); k++) {
            gm_plot plot;
            if (!gm_draw_figure(&plot, study, &study->corpus[i], k))
                continue;
            if (plot.svg.failed || plot.csv.failed)
                gm_fail_memory(failure);
            else if (gm_write_file(path_of(&path, study, i, k, ".csv"), gm_contents(&plot.csv),
                                   failure))
                (void)!gm_write_file(path_of(&path, study, i, k, ".svg"), gm_contents(&plot.svg),
                                     failure);
            gm_plot_free(&plot);
        }
    }
    gm_buffer_free(&path);
}

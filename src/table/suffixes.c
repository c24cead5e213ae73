/* What the name of an output promises. */
#include "table/sinks.h"

#define CONVERT "name a .csv or .jsonl file, and convert that"
#define COMPRESS "end the name in .gz, or pipe the output through your compressor"

static const struct {
    const char *suffixes[12], *advice;
} foreign[] = {
    {{"parquet", "pq", "feather", "arrow", "orc", "avro", "h5", "hdf5", "sqlite", "pkl"}, CONVERT},
    {{"xml", "yaml", "yml", "toml", "db"}, CONVERT},
    {{"xlsx", "xls", "xlsm", "xlsb", "ods"}, "name a .csv file, which spreadsheets open"},
    {{"pdf", "docx", "odt", "rtf", "png", "jpg", "jpeg", "svg"},
     "write text or HTML, and print that"},
    {{"npy", "npz"}, "`gridmill dataset export` writes NumPy arrays"},
    {{"zip", "xz", "zst", "zstd", "bz2", "lz4", "lzma", "7z", "rar", "tar", "tgz"}, COMPRESS},
};

/* What follows the last dot; empty if there is none. */
static gm_span last_suffix(gm_span name) {
    const char *dot = memrchr(name.at, '.', gm_length(name));
    return (gm_span){dot ? dot + 1 : name.end, name.end};
}

static gm_span suffix_of(const char *name) {
    if (!name)
        return gm_span_of("");
    gm_span suffix = last_suffix(gm_span_of(name));
    return gm_is_word(suffix, "gz") ? last_suffix((gm_span){name, suffix.at - 1}) : suffix;
}

static bool is_among(gm_span suffix, const char *const *suffixes, size_t most) {
    for (size_t i = 0; i < most && suffixes[i]; i++)
        if (gm_is_word(suffix, suffixes[i]))
            return true;
    return false;
}

const gm_sink *gm_sink_promised_by(const char *name) {
    for (const gm_sink *sink = gm_sinks; sink < gm_sinks + GM_SINKS; sink++)
        if (is_among(suffix_of(name), sink->suffixes, GM_COUNT(sink->suffixes)))
            return sink;
    return NULL;
}

bool gm_check_name_suits(const char *name, const gm_sink *sink, gm_failure *failure) {
    const gm_sink *promised = gm_sink_promised_by(name);
    /* A value a line is a table of one column. */
    if (!promised || promised == sink || (promised->separator && sink == &gm_sinks[GM_LINE]))
        return true;
    return gm_fail(failure, "%s: this output has the format %s, not %s; end its name in .%s", name,
                   sink->name, promised->name, sink->suffixes[0] ? sink->suffixes[0] : "txt");
}

bool gm_check_output_name(const char *name, gm_failure *failure) {
    gm_span suffix = suffix_of(name);
    for (size_t i = 0; i < GM_COUNT(foreign); i++)
        if (is_among(suffix, foreign[i].suffixes, GM_COUNT(foreign[i].suffixes)))
            return gm_fail(failure, "%s: this output cannot be written as .%.*s; %s", name,
                           (int)gm_length(suffix), suffix.at, foreign[i].advice);
    return true;
}

/* What a build without libarchive says to an archive. */
#include "io/package.h"

static bool refuse(gm_package *package) {
    return gm_fail(gm_package_failure(package),
                   "%s is %s data, and this gridmill was built without libarchive; install "
                   "libarchive-dev and build again, or pipe it in with `%s FILE | gridmill ...`",
                   gm_package_name(package), package->format->name, package->format->command);
}

static void close_nothing(gm_package *package) {
    (void)package;
}

const gm_unpacker gm_archive_unpacker = {.open = refuse, .close = close_nothing};

/* What a condition other than distinctness leaves of its cells' candidates. */
#pragma once

#include "lab/network.h"

/* Sets `kept`, by position in the condition, to a mask that holds every digit that can still be
 * part of it. Returns false if the condition cannot hold; that is exact once each cell has one
 * candidate. No cell may be without candidates. */
bool gm_narrow(const gm_lab_network *network, const gm_condition *condition,
               const uint32_t *candidates, uint32_t *kept);

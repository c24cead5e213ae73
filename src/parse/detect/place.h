/* Finding where in the records the grid is, by trying each field. */
#pragma once

#include "parse/detect/sample.h"

/* `field` counts from 1, and 0 leaves it open. The dialect must have its number of fields. */
gm_choice gm_choose_place(const gm_sample *sample, unsigned field);

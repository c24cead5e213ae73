/* Accuracy as the summary tells it. */
#pragma once

#include "commands/run/facts.h"
#include "dataset/accuracy.h"

/* The figures of a whole run; and those of one group, as a line of a table. */
void gm_tell_accuracy(gm_facts *facts, const gm_accuracy *all);
void gm_tell_group(gm_facts *facts, const char *name, const gm_accuracy *group);

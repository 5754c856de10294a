/* The options that several commands share. */
#pragma once

#include "core/cli/command.h"

typedef enum {
    OPTIONS_NONE,
    OPTIONS_HOST, /* where plugins are */
    OPTIONS_PLAN, /* those, and what shapes a pipeline */
    OPTIONS_RUN,  /* those, and how it runs */
} OptionSet;

/* Start with {0}. */
typedef struct {
    char **plugin_path;
    char **settings;
    char *out;
    gint64 seed;
    gint64 jobs;
    gint64 time_limit;
    gint64 memory_limit;
    gboolean no_cache;
    gboolean isolate;
    gboolean quiet;
    BurghStatus status; /* to end with, if options_parse() returns false */
} Options;

void options_clear(Options *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)

typedef struct {
    OptionSet set;
    const GOptionEntry *extra; /* or NULL */
    int fewest_operands;
    int most_operands;
} Syntax;

/* Takes the options out of `arguments`, which leaves the command's name and its operands. False if
 * it has printed the help, or what is wrong. */
bool options_parse(Options *options, const Command *command, Syntax syntax, char ***arguments);

BurghHost *options_new_host(const Options *options);

/* Sets a run up as the options say. */
void options_apply(const Options *options, BurghRun *run);

/* The binary contract between the host and a plugin. Plugins include plugin.h, which wraps it.
 *
 * Every struct here starts with its own size and only ever grows at the end, and lists without a
 * count hold pointers and end with NULL. A host loads a plugin of its own major version and an
 * equal or older minor one. All strings are UTF-8. */
#ifndef BURGH_ABI_H
#define BURGH_ABI_H

#include "buffer.h"

#ifdef __cplusplus
extern "C" {
#endif

#define BURGH_ABI_MAJOR 1
#define BURGH_ABI_MINOR 1

/* Lets C++ that lists a struct's older members in order compile without a warning. It is no part
 * of the API. */
#if defined(__cplusplus) && __cplusplus >= 201402L
#define BURGH_MAY_BE_OMITTED = {}
#else
#define BURGH_MAY_BE_OMITTED
#endif

typedef struct BurghCall BurghCall;

/* ---- What a plugin declares. All of it is static and belongs to the plugin. ---- */

/* The bits of a rule's `traits`. */
enum {
    BURGH_ARRAY_OPTIONAL = 1 << 0, /* the array may be absent */
    BURGH_ARRAY_BLANKS = 1 << 1,   /* it may have missing values */
    BURGH_ARRAY_SINGLE = 1 << 2,   /* it has exactly one value */
    /* Its strings are distinct and identify its rows. A maker may list them in any order: a reader
     * gets them in burgh_compare_ids() order, with all that goes by those rows moved to match. */
    BURGH_ARRAY_KEY = 1 << 3,
};

/* What one array of a buffer must be. Since 1.1. */
typedef struct BurghArrayRule {
    size_t size;
    const char *name; /* "*" stands for each array of the role that no other rule names */
    BurghRole role;
    BurghKind kind; /* 0 takes any */
    uint32_t traits;
    const char *rows;    /* it has a value for each row of this field; or NULL */
    const char *indexes; /* each value is -1 or a row of this field; or NULL */
    const char *range;   /* for numbers, an interval such as "[0, inf)"; or NULL */
    const char *help;
} BurghArrayRule;

/* The arrays that a buffer must have: those of a type of your own, or what a port needs beyond a
 * built-in type, such as a table's columns. Further arrays are allowed. Since 1.1.
 *
 * The host checks an output against its port's layout after `run`, and an input before it, and
 * names the stage that made a malformed buffer. A reader finds the columns that the layout names
 * first, in the layout's order. */
typedef struct BurghLayout {
    size_t size;
    const char *name;            /* for `burgh describe`; the same name means the same layout */
    const BurghArrayRule *rules; /* `rule_count` of them, each `rules->size` bytes */
    int32_t rule_count;
} BurghLayout;

typedef struct BurghPort {
    size_t size;
    const char *name;
    const char *type; /* a buffer type; an input may take several ("table|points") or any ("*") */
    const char *help;
    bool optional; /* an input that may be left unwired, or an output that may be left out */
    bool list;     /* an input that takes several buffers */
    const BurghLayout *layout BURGH_MAY_BE_OMITTED; /* or NULL; since 1.1 */
} BurghPort;

typedef enum BurghParamType {
    BURGH_BOOLEAN = 1,
    BURGH_INTEGER = 2,
    BURGH_NUMBER = 3,
    BURGH_TEXT = 4,
    BURGH_INPUT_PATH = 5,  /* a file that the stage reads */
    BURGH_OUTPUT_PATH = 6, /* a file that it writes, inside the output folder */
    BURGH_STATE_PATH = 7,  /* a file that may be absent, and is replaced after a run succeeds */
} BurghParamType;

typedef struct BurghParam {
    size_t size;
    const char *name;
    BurghParamType type;
    const char *help;
    const char *fallback; /* the default, as a user would type it; NULL leaves it unset */
    const char *range;    /* for numbers, an interval such as "(0, 1]" or "[1, inf)"; or NULL */
    const char *choices;  /* for text, such as "single|average|ward"; or NULL */
    bool required;
} BurghParam;

typedef struct BurghStage {
    size_t size;
    const char *id;      /* "family.name" */
    const char *summary; /* one line */
    /* Does the work, on any thread, perhaps on several at once for different calls. It returns
     * false after it has said why. The same inputs, parameters and random streams must give the
     * same bytes, since results are cached. The C locale is in force. */
    bool (*run)(BurghCall *call);
    const BurghPort *const *inputs; /* each of these lists may be NULL */
    const BurghPort *const *outputs;
    const BurghParam *const *params;
} BurghStage;

typedef struct BurghPlugin {
    size_t size;
    uint32_t abi_major;
    uint32_t abi_minor;
    const BurghStage *const *stages;
} BurghPlugin;

/* The one symbol that a plugin exports. BURGH_PLUGIN() defines it. */
__attribute__((visibility("default"))) const BurghPlugin *burgh_plugin(void);

/* ---- What the host hands to a stage. The host owns it all, until `run` returns. ---- */

/* A parameter's value, already checked against its declaration. */
typedef struct BurghValue {
    size_t size;
    const char *text; /* any type as text, a path as messages should show it; NULL if unset */
    int64_t integer;  /* BURGH_INTEGER and BURGH_BOOLEAN */
    double number;    /* BURGH_NUMBER and BURGH_INTEGER */
    /* Input and state paths: the file's content, with a NUL after it. NULL if the parameter is
     * unset or the state file absent. */
    const char *bytes;
    int64_t length;
} BurghValue;

/* One buffer on an input port. */
typedef struct BurghInput {
    size_t size;
    const BurghBuffer *buffer; /* NULL only if `failure` is set */
    const char *label;         /* the label of its "each" entry, or else its stage's name */
    const char *failure;       /* why an "each" entry has no buffer, or NULL */
    double seconds;            /* an "each" entry's processor time, or else 0 */
    /* The notes on an "each" entry, with a newline after each; or NULL. Since 1.1. */
    const char *notes BURGH_MAY_BE_OMITTED;
} BurghInput;

/* An array for the host to add to an output. Its content comes from at most one of `strings`
 * and `source`; with neither it is zeroed, for the stage to fill. */
typedef struct BurghNewArray {
    size_t size;
    const char *name;
    BurghRole role;
    BurghKind kind;
    int64_t length;
    const char *const *strings; /* a NULL one is missing */
    int64_t string_count;
    const BurghArray *source;
    const int32_t *pick; /* row i is row pick[i] of the content, or missing if that is negative */
} BurghNewArray;

typedef enum BurghMessage {
    BURGH_MESSAGE_FAILURE = 1, /* why the stage fails; the first one is kept */
    BURGH_MESSAGE_NOTE = 2,    /* something that the user should know, such as a repair made */
    BURGH_MESSAGE_REPORT = 3,  /* a result for the user to read, in whole lines */
} BurghMessage;

typedef void (*BurghLoopBody)(void *data, int64_t begin, int64_t end);

/* A misuse, such as a name that the stage did not declare, fails the stage with a message. The host
 * copies what is passed in. What it returns is the host's, and valid until `run` returns. */
typedef struct BurghServices {
    size_t size;

    /* ---- From any thread ---- */

    /* A declared parameter. Never NULL: after a misuse it reads as unset. */
    const BurghValue *(*param)(BurghCall *call, const char *name);

    /* Item `index` of an input port, from 0; NULL past the last. A required port has an item 0. */
    const BurghInput *(*input)(BurghCall *call, const char *port, int64_t index);

    /* The state of a random stream, which depends on the run's seed, the stage's path in the
     * pipeline and `key` alone. Asking again gives the same state. */
    uint64_t (*stream)(BurghCall *call, const char *key);

    /* Records a message. Notes and reports are shown when the run ends, in the order given, and are
     * cached with the result. A failure fails the stage whatever `run` returns. In
     * "--set @.PARAM=VALUE", the host puts the stage's path in the pipeline for the "@". */
    void (*say)(BurghCall *call, BurghMessage message, const char *text);

    /* How much is done, from 0 to 1. A value below an earlier one is ignored. Cheap to call. */
    void (*progress)(BurghCall *call, double fraction);

    /* Whether the run was cancelled or this stage has failed; it then stays true. Cheap to call. */
    bool (*cancelled)(BurghCall *call);

    /* Calls `body` on [0, chunk), [chunk, 2 * chunk) and so on up to `count`, on this thread and
     * any that are idle, and waits for them. It may be nested. False if the stage was cancelled or
     * has failed, in which case some chunks may not have run. */
    bool (*parallel_for)(BurghCall *call, int64_t count, int64_t chunk, BurghLoopBody body,
                         void *data);

    /* ---- From the thread of `run` alone ---- */

    /* Makes an output exist, though it may have no array yet. Opening it again does nothing. */
    void (*open_output)(BurghCall *call, const char *port);

    /* Adds an array to an output, which it opens, and returns the values. Numbers may be written
     * from any thread until `run` returns. NULL if the request is wrong or memory is short: the
     * stage has then failed. */
    void *(*add_array)(BurghCall *call, const char *port, const BurghNewArray *array);

    /* Marks a row as missing in `values`, which add_array() returned for this port. */
    void (*set_missing)(BurghCall *call, const char *port, const void *values, int64_t row);

    /* Appends to the file that an output or state path names; nothing if the path is unset. The
     * host puts the file in place whole, and only if the stage succeeds. */
    void (*write)(BurghCall *call, const char *param, const void *bytes, size_t length);

    /* Holds a port that is no list to `layout`, as if the port had declared it, which costs nothing
     * if it did. Later calls of input() give the checked buffer. False if that is malformed: the
     * stage has then failed, with a message that names the maker. Since 1.1. */
    bool (*check_input)(BurghCall *call, const char *port, const BurghLayout *layout);

    /* The run's seed, for a report to state. Random numbers come from stream(). Since 1.1. */
    int64_t (*seed)(BurghCall *call);
} BurghServices;

/* One run of one stage. */
struct BurghCall {
    size_t size;
    const BurghServices *host;
};

#ifdef __cplusplus
}
#endif

#endif
